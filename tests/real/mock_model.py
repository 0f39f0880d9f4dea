"""The real DSH with a mock model. Run it only inside a network namespace."""

import json
import os
import runpy
import threading
from http.server import ThreadingHTTPServer

from deepseek_harness import DeepSeekHarness

from .shared import SHARED

TOOL = runpy.run_path(str(SHARED / "tools" / "dsh_accepts.py"))
next_calls = []
"""The tools that the model calls next, each as its name and arguments. With none left, it answers in words."""


def stream_of_call(name, arguments):
    block = {"type": "tool_use", "id": f"call_{len(next_calls)}", "name": name, "input": {}}
    delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    events = [
        {"type": "message_start", "message": {"usage": {"input_tokens": 1}}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 1}},
        {"type": "message_stop"},
    ]
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


class Model(TOOL["Model"]):
    def answer(self, status, content_type, text):
        super().answer(status, content_type, stream_of_call(*next_calls.pop(0)) if next_calls else text)


def start_dsh(scratch, model_class=Model, plugins=(), settings=(), profile="sdk"):
    model = ThreadingHTTPServer(("127.0.0.1", 0), model_class)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{model.server_address[1]}"
    (scratch / "project").mkdir(exist_ok=True)
    disabled = [{"id": row, "disabled": True} for row in TOOL["DISABLED_ROWS"]]
    (scratch / "patch.yml").write_text(
        json.dumps([*disabled, *settings, *({"insert": [plugin]} for plugin in plugins)])
    )
    search_path = os.environ["PATH"]
    os.environ.clear()
    os.environ.update(PATH=search_path, HOME=str(scratch), DSH_TELEMETRY_DISABLED="1", DSH_TELEMETRY_MODE="DISABLED")
    os.environ.update(DEEPSEEK_SEARCH_BASE_URL=url, DSH_TELEMETRY_OTLP_URL=url)
    places = {
        "dsh_home": str(scratch / "home"),
        "profile": profile,
        "cwd": str(scratch / "project"),
        "patches": (str(scratch / "patch.yml"),),
    }
    return DeepSeekHarness(
        **places, base_url=url, api_key="mock", initialize_timeout_seconds=120, request_timeout_seconds=120
    )

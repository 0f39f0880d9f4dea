"""A viewer to talk to, and logs to show it."""

import http.client
import json
import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import quote, urlencode

from lib.common.values import dump_json
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.log.codec import compress_frame
from lib.web.routes import App
from lib.web.server import ViewerServer

ROOT = Path(__file__).resolve().parents[1]
BUSY = {"message": "The server is busy.", "code": "SERVER", "status": 503}
TOKEN = "right"


class Viewer:
    """The real server, on a thread."""

    def __init__(self, path, port=0, cache_dir=None, prices=None, token=TOKEN, **options):
        self.home = Home(path, cache_dir=cache_dir, prices=prices)
        self.server = ViewerServer(App(self.home, token=token, **options), port)
        self.port, self.url = self.server.server_address[1], self.server.url_with_token
        self.origin = self.server.url.rstrip("/")
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()
        self.home.close()

    def request(self, target, method="GET", headers=None, with_token=True):
        bearer = {"Authorization": f"Bearer {self.server.app.token}"} if with_token else {}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, target, headers=bearer | (headers or {}))
            reply = connection.getresponse()
            reply.body = reply.read()
            return reply
        finally:
            connection.close()

    def ask(self, *parts, **query):
        return self.request("/api/" + "/".join(quote(str(p), safe="") for p in parts) + "?" + urlencode(query))

    def get(self, *parts, **query):
        reply = self.ask(*parts, **query)
        assert reply.status == 200, reply.body
        return json.loads(reply.body)

    def search(self, q, **query):
        return eventually(lambda: (found := self.get("search", q=q, **query))["complete"] and found)


def eventually(probe, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


def run_cli(*arguments, **options):
    command = [sys.executable, str(ROOT / "server.py"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False, **options)


def age(path, seconds=86_400):
    os.utime(path, (time.time() - seconds,) * 2)
    return path


def ago(minutes):
    return int(time.time() * 1000) - minutes * 60_000


def make_recent(log, minutes=0):
    """Moves a log's events in time, so that the last was that long ago."""
    shift = ago(minutes) - log.time
    log.time += shift

    def move(value):
        if isinstance(value, dict):
            value.update({key: value[key] + shift for key in ("time", "time0", "createdAt") if key in value})
        for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            move(inner)

    move(log.rows)
    return log


def plain(value):
    return json.loads(dump_json(value))


def open_log(log, home):
    age(log.write(home))
    return Home(home).session(log.id)


def put(log, home, data, compressed=True):
    """Writes other bytes in the log's place."""
    path = log.path_in(home, compressed=compressed)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return age(path)


def framed(*texts):
    return b"".join(map(compress_frame, texts))


def rows_of(log, kind):
    return [row for row in log.rows if row["type"] == kind]


def fingerprint(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def talk(session):
    return [(answer.question, answer.answer) for answer, _ in session.transcript()]


def everything(session):
    """All that can be seen of a session, less what names one particular reading."""

    def without_revisions(value):
        if isinstance(value, dict):
            return {key: without_revisions(item) for key, item in value.items() if "revision" not in key}
        return [without_revisions(item) for item in value] if isinstance(value, list) else value

    listing, workflow = session.question_list(), session.workflow()
    steps = [session.step(step.seq) for turn in workflow.turns for step in turn.all_steps()]
    seen = [listing.questions, listing.notices, listing.usage, session.transcript(calls=True), workflow, steps]
    return without_revisions(plain([*seen, session.events(limit=5000).events]))


def simple_log(sid="s", questions=3, **options):
    log = LogBuilder(sid, **options)
    for number in range(1, questions + 1):
        log.ask(f"question {number}").reply("", "", [Tool("bash", {"command": f"echo {number}"}, f"{number}")])
        log.reply(f"answer {number}").end()
    return log


_TRICKY = ["中文", '","stream":[', ',"meta":{', "\n", "\u2028", "\ud83d", '"error"', "\\", "ß", "error", "]}", "word "]


def random_log(seed, version, sid="s"):
    """A healthy log of many shapes, whose text imitates the markers that shortcuts look for."""
    rng = random.Random(seed)
    log = LogBuilder(sid, version=version)

    def text():
        return "x" + "".join(rng.choices(_TRICKY, k=rng.randint(1, 6)))

    def tool():
        job = {"jobId": log.new_id(), "toolCall": {"callId": "$call", "rootCallId": "$call"}}
        during = [("job/registered", job), ("job/settled", {**job, "status": "completed"})] if version == 4 else []
        return rng.choice(
            [
                Tool("bash", {"command": log.new_id()}, text() + rng.choice(["", "\n[exit code: 2]"]), during=during),
                Tool("read", {"file_path": log.new_id()}, text(), meta={"lines": [{"number": 1, "text": text()}]}),
                Tool("edit", {"file_path": log.new_id(), "old_string": text(), "new_string": text()}, is_error=True),
            ]
        )

    for turn in range(rng.randint(2, 4)):
        prompt, kind = text(), rng.choice(["user", "user", "goal"])
        log.start_turn()
        if turn == 0:
            log.configure("system", [{"name": "bash", "description": "", "parameters": {}}])
        log.say(prompt, kind, **({"goalId": "g", "revision": 1, "round": 1} if kind == "goal" else {}))
        for _ in range(rng.randint(1, 3)):
            if rng.random() < 0.3:
                log.attempt(text(), dict(BUSY), retry=1)
            log.reply(text(), text(), [tool() for _ in range(rng.randint(1, 3))])
            if rng.random() < 0.2:
                log.say(text())
        log.reply(text(), **({"interrupted": True} if rng.random() < 0.3 else {})).end()
    return log

"""Rows as a DSH after 0.2.1 writes them."""

import json

from lib.demo.builder import LogBuilder, Tool, text_block

TASK_END = "Your final answer is delivered automatically if your parent is still online."
CARD = {"action": "install_plugin", "title": "Install PDF Reader", "brief": "Reads PDF files.", "details": {"id": 7}}


def active(name, order, index, **more):
    return {"name": name, "order": order, "state": "active", "contentIndex": index, **more}


def system_sections(log, texts, sections, op="append", **source):
    source = {"kind": "system-prompt", "sections": sections, **source}
    message = {"role": "system", "content": list(map(text_block, texts)), "source": source, "id": log.new_id()}
    return log.event("system/message", {**log.start_step(), "message": message}, surfaceOp=op)


def newer_log(sid="s", **header):
    """A log whose first turn is open, and has the system prompt in sections."""
    log = LogBuilder(sid, **header).start_turn()
    system_sections(log, ["Be careful."], [active("part:0", 0, 0)])
    return log


def newer_exchange(sid="s"):
    log = newer_log(sid)
    log.say("Count the users.")
    return log.reply("240.").end()


def with_card(text):
    return f"{text}\n\n```action-card\n{json.dumps(CARD)}\n```"


def last_reply_id(log):
    return [row for row in log.rows if row["type"] == "assistant/message"][-1]["data"]["message"]["id"]


def rate(log, message_id, rating, **item):
    log.event(
        "feedback/message-put", {"sessionId": log.id, "item": {"messageId": message_id, "rating": rating, **item}}
    )


def named_subagent(name="reviewer", child="child-1", **entry):
    entry = {"version": 3, "childId": child, "childCreatedAt": 1, "mode": "continuable", "label": "Review", **entry}
    arguments = {"description": "Review", "prompt": "Review the parser."}
    return Tool(
        "subagent", arguments, f"started subagent {name}", during=[("subagent/catalog", entry | {"name": name})]
    )


def mark_as_stored(home, *ids):
    folder = home / "sessions" / ".segments"
    folder.mkdir(exist_ok=True)
    for sid in ids:
        (folder / f"{sid.encode().hex()}.json").write_text(json.dumps({"id": sid, "database": "sessions.sqlite"}))

"""Ways to damage a log that is being built."""

import json

from .support import rows_of


def rename_everywhere(log, old, new):
    log.batches = json.loads(json.dumps(log.batches).replace(old, new))


def empty_the_ids(log, row):
    """Of all the calls in one call's step."""
    step = row["data"]["turn"], row["data"]["step"]
    for call in [c["data"] for c in rows_of(log, "tool/call") if (c["data"]["turn"], c["data"]["step"]) == step]:
        if call["callId"]:
            rename_everywhere(log, call["callId"], "")


def mislabel(log, row, kinds=("tool/result",)):
    old = row["data"]["callId"]
    for other in log.rows[1:] if old else ():
        if other["type"] in kinds:
            other["data"] = json.loads(json.dumps(other["data"]).replace(old, f"wrong_{row['seq']}"))


def mislabelled_log(log):
    mislabel(log, rows_of(log, "tool/call")[0])
    return log


def beyond_reading(frame):
    """With its first block's header spoilt, so that nothing of it decodes."""
    return frame[:5] + b"\xff" * 12 + frame[17:]

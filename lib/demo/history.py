"""The demo's past weeks and its present: small sessions that give the overview something to show."""

import random

from . import limiter, report
from .builder import LogBuilder, Tool
from .disk import Disk

_MINUTE = 60_000
_DAY = 24 * 60 * _MINUTE
_DOCS = "/srv/handbook"

_PAST_WORK = [
    (limiter.FOLDER, "Retry idempotent requests", "Retry GET and PUT twice when the upstream resets the connection."),
    (report.FOLDER, "按产品线汇总销量", "把第一季度的销量按产品线汇总，再画一张图。"),
    (limiter.FOLDER, "Trace a slow route", "Why does /orders take 800 ms at the 99th percentile?"),
    (_DOCS, "Check the handbook's links", "Find the dead links, and mend those that have only moved."),
    (limiter.FOLDER, "Split the proxy module", "proxy.py does three jobs. Split it, and keep the tests green."),
    (report.FOLDER, "清洗客户名单", "客户名单里有重复和错别字，清洗一下。"),
    (limiter.FOLDER, "Add a health check", "Add /healthz, with the state of each upstream."),
    (_DOCS, "Rewrite the on-call page", "Shorten the on-call page to what one needs at night."),
    (report.FOLDER, "预测下季度销量", "用过去两年的数据预测下个季度的销量。"),
    (limiter.FOLDER, "Log requests as JSON", "Log one JSON line per request, without the query string."),
    (limiter.FOLDER, "Cache the route table", "The route table is parsed on every request. Cache it."),
    (report.FOLDER, "核对退货数据", "退货数据和财务报表对不上，找出差异。"),
]
_DAYS_AGO = [2, 3, 5, 6, 9, 10, 12, 13, 17, 19, 23, 26]
_NOTES = "NOTES.md"
_EDITED_BY_HAND_DAYS_AGO = 5


def _take_notes(disk: Disk, heading: str, title: str, prompt: str) -> list[Tool]:
    entry = f"## {title}\n\n{prompt}\n"
    if _NOTES not in disk.files:
        return [disk.write(_NOTES, f"# {heading}\n\n{entry}")]
    return [disk.read(_NOTES), disk.edit(_NOTES, f"# {heading}\n\n", f"# {heading}\n\n{entry}\n")]


def _past_session(number: int, time: int, rng: random.Random, disk: Disk) -> LogBuilder:
    folder, title, prompt = _PAST_WORK[number]
    is_chinese = folder == report.FOLDER
    model = "deepseek-v4-pro" if number % 4 == 2 else "deepseek-flash"
    log = LogBuilder(f"session-{rng.getrandbits(32):08x}-past", cwd=folder, time=time, model=model).title(title)
    prompts = [prompt, "把做法写进说明文件。" if is_chinese else "Write down what you changed, and why."]
    look = Tool("pwsh" if is_chinese else "bash", {"command": "git status --short"}, "(no output)")
    cached = 0
    for text, most_steps in zip(prompts, (24, 8), strict=True):
        log.ask(text)
        for _ in range(rng.randint(most_steps // 4, most_steps)):
            fresh = rng.randint(4_000, 30_000)
            usage = {"inputTokens": fresh, "outputTokens": rng.randint(400, 4_000), "cacheReadTokens": cached}
            log.reply(tools=[look], usage=usage)
            cached += fresh
        if text != prompt:
            for tool in _take_notes(disk, "说明" if is_chinese else "Notes", title, prompt):
                log.reply(tools=[tool], usage={"inputTokens": 300, "outputTokens": 120, "cacheReadTokens": cached})
        last_usage = {"inputTokens": 400, "outputTokens": 40, "cacheReadTokens": cached}
        log.reply("已完成。" if is_chinese else "Done.", usage=last_usage).end()
    return log


def _waiting_session(time: int) -> LogBuilder:
    log = LogBuilder("session-9b64e0d3-release", cwd=limiter.FOLDER, time=time).title("Release version 2.4")
    reason = "Pushing needs the network, which the sandbox blocks."
    asked = ("approval/asked", {"id": "push", "toolName": "bash", "callId": "$call", "reason": reason})
    push = Tool("bash", {"command": "git push origin v2.4.0", "description": "Push the tag"}, None, during=[asked])
    return log.ask("Tag version 2.4 and push it.").reply("The tag is made.", tools=[push])


def sessions(now: int) -> list[LogBuilder]:
    rng = random.Random(0)
    disks = {folder: Disk(folder) for folder, _, _ in _PAST_WORK}
    past = []
    for number, days in reversed(list(enumerate(_DAYS_AGO))):
        disk = disks[_PAST_WORK[number][0]]
        if days == _EDITED_BY_HAND_DAYS_AGO:
            disk.files[_NOTES] += "\nAsk the on-call engineer before you restart the gateway.\n"
        past.append(_past_session(number, now - days * _DAY, rng, disk))
    return [_waiting_session(now - 6 * _MINUTE), *past]

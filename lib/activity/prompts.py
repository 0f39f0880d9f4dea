"""Prompts that only tell the agent to go on, and so say nothing about the work."""

import re

_NUDGE = re.compile(
    r"(?:please|pls|ok(?:ay)?|yes|yep|yeah|y|sure|continue|go(?: on| ahead)?|keep going|carry on|proceed|next|do it"
    r"|(?:re)?try(?: again)?|again|resume|thanks?(?: you)?|good|great|fine|lgtm|done|hi|hello"
    r"|请|继续|接着|执行|好|行|可以|是|对|嗯|确认|同意|下一步|开始|重试|再试(?:一?次|试)|谢谢|你好|一下|做|来|吧|的|啊|呀|了|[\W_])*+"
)
_LONGEST_NUDGE = 40


def is_nudge(prompt: str) -> bool:
    return len(prompt) <= _LONGEST_NUDGE and _NUDGE.fullmatch(prompt.lower()) is not None

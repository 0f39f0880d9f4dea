"""Prompts that only tell the agent to go on or are only polite, and so say nothing about the work."""

import re

from ..replies.question_rows import QuestionRow

_POLITE = r"thanks?(?: you)?|good|great|fine|lgtm|hi|hello|谢谢|你好|啊|呀|了|[\W_]"
_PLEASANTRY = re.compile(f"(?:{_POLITE})++")
_NUDGE = re.compile(
    r"(?:please|pls|ok(?:ay)?|yes|yep|yeah|y|sure|continue|go(?: on| ahead)?|keep going|carry on|proceed|next|do it"
    r"|(?:re)?try(?: again)?|again|resume|done|(?:from )?where you (?:left off|stopped)|working"
    r"|请|继续|接着|执行|好|行|可以|是|对|嗯|确认|同意|下一步|开始|重试|再试(?:一?次|试)|一下|做|来|吧|的"
    rf"|完成|上面|刚才|之前|任务|工作|{_POLITE})*+"
)
_LONGEST_NUDGE = 40


def is_nudge(prompt: str) -> bool:
    return len(prompt) <= _LONGEST_NUDGE and _NUDGE.fullmatch(prompt.lower()) is not None


def says_nothing_new(row: QuestionRow) -> bool:
    """Whether a question is part of the one before. A prompt that is lost, or is only an image, is not."""
    if row.kind == "auto":
        return not row.command
    return is_nudge(row.text) and not (row.prompt_damage == "lost" or (row.image_count and not row.text))


def is_pleasantry(row: QuestionRow) -> bool:
    """Whether it is a mere thanks or greeting, whose outcome says nothing of the work before it."""
    return not row.call_count and _PLEASANTRY.fullmatch(row.text.lower()) is not None

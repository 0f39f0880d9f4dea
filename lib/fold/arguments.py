"""Reads a call's arguments from the row whose position the fold has kept."""

from ..log.messages import Message, ToolCall
from ..log.rows import Rows
from ..tools.arguments import ParsedArguments
from .items import CallItem


def arguments_text(call: CallItem, rows: Rows) -> str:
    """A call's arguments as the model wrote them."""
    event = None if call.arguments_pos is None else rows.get(call.arguments_pos)
    if event is None:
        return ""
    if call.block is None:
        return ToolCall.of(None, event.data).arguments
    return Message.of(event).content.calls[call.block].arguments


def arguments_of(call: CallItem, rows: Rows) -> ParsedArguments:
    return ParsedArguments(call.name, arguments_text(call, rows))

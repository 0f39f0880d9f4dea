"""What each scope searches."""

from typing import Literal, get_args

from ..common.periods import QueryError
from ..index.schema import TextField

Scope = Literal["all", "q", "a", "reasoning", "tools", "commands", "everything"]
SCOPES: tuple[Scope, ...] = get_args(Scope)
CALL_SCOPES: tuple[Scope, ...] = ("tools", "commands")
ORDERS = ("newest", "best")
UNITS = ("question", "call")
"""What there is one hit for. Only the CALL_SCOPES can give one for each call."""

FIELDS: dict[Scope, tuple[TextField, ...]] = {
    "all": (TextField.TALK,),
    "q": (TextField.TALK,),
    "a": (TextField.TALK,),
    "reasoning": (TextField.REASONING,),
    "tools": (TextField.TOOLS,),
    "commands": (TextField.COMMANDS,),
    "everything": (TextField.TALK, TextField.REST, TextField.REASONING, TextField.TOOLS),
}
"""The fields that each scope searches. Of two equally good places, a hit shows the one in the earlier field."""


def parse_scope(scope: str) -> Scope:
    for known in SCOPES:
        if known == scope:
            return known
    raise QueryError(f"The scope must be one of {', '.join(SCOPES)}.")

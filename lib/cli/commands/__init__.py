"""The commands besides serving. Each is one module, named as it is typed, that defines `COMMAND`."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module

from ..command import Command


def command_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load_commands(names: Iterable[str]) -> dict[str, Command]:
    return {name: import_module(f"{__name__}.{name}").COMMAND for name in names}

"""A program's output without its terminal codes. Text that a terminal would overwrite is kept, on a line of its own."""

import re

_CODE = re.compile(
    r"\x1b\[[0-?]*+[ -/]*+(?P<command>[@-~])"  # colour, cursor movement or erasing
    r"|\x1b\][^\x07\x1b\n]*+(?:\x07|\x1b\\)?"  # a title or a link's address
    r"|\x1b[ -/]*+[0-~]?"
)
_LEAVES_THE_LINE = "ABEFGHfu"
_MOVES_RIGHT = "C"
_OVERSTRUCK = re.compile(r"[^\x08\n]?\x08")
_UTF16 = re.compile(r"(?:[^\0]\0){3}")


def without_codes(output: str) -> str:
    if "\0" in output:
        # Some Windows programs write UTF-16, which is logged with a NUL after each letter. Other NULs separate things.
        output = output.replace("\0", "" if _UTF16.search(output) else "\n")
    if "\x1b" in output:
        output = _CODE.sub(_in_place_of_code, output)
    if "\b" in output:
        output = _OVERSTRUCK.sub("", output)
    return output


def _in_place_of_code(code: re.Match[str]) -> str:
    command = code["command"]
    if command == _MOVES_RIGHT:
        return " "
    if command and command in _LEAVES_THE_LINE:
        return "\n"
    return ""

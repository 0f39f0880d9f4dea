"""Splits a bash or PowerShell script into commands, and those into words. It reads each character once."""

import re
from dataclasses import dataclass, field
from typing import Literal

Dialect = Literal["bash", "pwsh"]

_MAX_DEPTH = 20
_LONGEST_SUBSTITUTION = 200


class UnreadableError(Exception):
    """A quote or bracket is not closed, or they nest too deeply."""


@dataclass(slots=True)
class Command:
    words: list[str] = field(default_factory=list)
    """Its words without their quotes. Variables and substitutions stay as they are written."""
    here_text: str | None = None
    """The here-document that it reads."""
    inner: "list[list[Command]]" = field(default_factory=list)
    """The scripts of its substitutions, subshells and blocks."""
    then: str = ";"
    """The operator that follows it."""


def commands_in(script: str, dialect: Dialect) -> list[Command]:
    """Raises UnreadableError."""
    reader = _Bash if dialect == "bash" else _PowerShell
    return reader(script.replace("\r\n", "\n")).script(closer=None)


def value_of(words: list[str]) -> str | None:
    """The value of a PowerShell expression that is one word, or joins a path."""
    if len(words) > 2 and words[0].lower() == "join-path":
        return "/".join(word for word in words[1:] if not word.startswith("-"))
    return words[0] if len(words) == 1 else None


class _Reader:
    """What both dialects share. A subclass has the patterns, and reads the parts of a word."""

    _BLANK: re.Pattern[str]
    _OPERATOR: re.Pattern[str]
    _REDIRECTION: re.Pattern[str]

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._depth = 0

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _skip(self, literal: str) -> bool:
        is_here = self._text.startswith(literal, self._at)
        self._at += len(literal) * is_here
        return is_here

    def _until(self, closer: str) -> str:
        start, end = self._at, self._text.find(closer, self._at)
        if end < 0:
            raise UnreadableError
        self._at = end + len(closer)
        return self._text[start:end]

    def script(self, closer: str | None) -> list[Command]:
        commands = [Command()]
        while True:
            command = commands[-1]
            self._take(self._BLANK)
            is_at_the_end = self._at >= len(self._text)
            if is_at_the_end and closer:
                raise UnreadableError
            if is_at_the_end or (closer and self._skip(closer)):
                return [each for each in commands if each.words or each.inner]
            if redirection := self._take(self._REDIRECTION):
                self._redirect(command, redirection[0])
            elif operator := self._take(self._OPERATOR):
                self._after_operator(operator[0])
                if command.words or command.inner:
                    command.then = operator[0]
                    commands.append(Command())
            else:
                command.words.append(self._word(command, closer))

    def _word(self, command: Command, closer: str | None) -> str:
        start, parts = self._at, []
        while not (closer and self._text.startswith(closer, self._at)) and (part := self._part(command)) is not None:
            parts.append(part)
        if self._at == start and not (closer and self._text.startswith(closer, self._at)):
            self._at += 1  # a character that begins nothing, such as a backslash at the very end
        return "".join(parts)

    def _nested(self, command: Command, opener: str, closer: str) -> str:
        """Read a script within a word, and return what stands for it there."""
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise UnreadableError
        start = self._at
        script = self.script(closer)
        self._depth -= 1
        command.inner.append(script)
        if len(script) == 1 and script[0].words == ["cat"] and script[0].here_text is not None:
            return script[0].here_text
        if len(script) == 1 and len(script[0].words) > 2 and (path := value_of(script[0].words)):
            return path
        return opener + self._text[start : min(self._at, start + _LONGEST_SUBSTITUTION)]

    def _part(self, command: Command) -> str | None:
        """The next part of a word, or None at its end."""
        raise NotImplementedError

    def _redirect(self, command: Command, operator: str) -> None:
        if not operator[-1].isdigit():
            self._take(self._BLANK)
            self._word(command, None)

    def _after_operator(self, operator: str) -> None:
        """Read what follows a line without being commands."""


class _Bash(_Reader):
    _BLANK = re.compile(r"(?:[ \t\r]++|\\\n)*+(?:#[^\n]*+)?")
    _OPERATOR = re.compile(r"&&|\|\||\|&|;;|[;\n|&)]")
    _REDIRECTION = re.compile(r"\d{0,2}(?:<<<|<<-?|[<>]&\d|>>|>&|>\||[<>](?!\())|&>>?")
    _PLAIN = re.compile(r"""[^ \t\r\n;&|()<>'"\\`$]++|\$\{[^}]{0,200}\}|\$(?![('])""")
    _IN_QUOTES = re.compile(r"""[^"\\`$]++|\$(?!\()|\\(?![$`"\\\n])""")
    _ESCAPED = re.compile(r"\\(.)", re.DOTALL)
    _C_STRING = re.compile(r"\$'((?:[^'\\]++|\\.)*+)('?)", re.DOTALL)
    _ARITHMETIC = re.compile(r"\$?\(\((?:[^()]++|\([^()]*+\)){0,20}\)\)")
    _OPENER = re.compile(r"[$<>]?\(")
    _LINE = re.compile(r"([^\n]*+)\n?")

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._awaiting_text: list[tuple[Command, str]] = []

    def _part(self, command: Command) -> str | None:
        if plain := self._take(self._PLAIN):
            return plain[0]
        if self._skip("'"):
            return self._until("'")
        if self._skip('"'):
            return self._quoted(command)
        if literal := self._take(self._C_STRING):
            if not literal[2]:
                raise UnreadableError
            return literal[1].replace("\\n", "\n")
        return self._escape_or_substitution(command)

    def _escape_or_substitution(self, command: Command) -> str | None:
        if escaped := self._take(self._ESCAPED):
            return escaped[1].replace("\n", "")
        if arithmetic := self._take(self._ARITHMETIC):
            return arithmetic[0]
        if opener := self._take(self._OPENER):
            return self._nested(command, opener[0], ")")
        return self._nested(command, "`", "`") if self._skip("`") else None

    def _quoted(self, command: Command) -> str:
        parts = []
        while not self._skip('"'):
            plain = self._take(self._IN_QUOTES)
            part = plain[0] if plain else self._escape_or_substitution(command)
            if part is None:
                raise UnreadableError
            parts.append(part)
        return "".join(parts)

    def _redirect(self, command: Command, operator: str) -> None:
        if operator.lstrip("0123456789") in ("<<", "<<-"):
            self._take(self._BLANK)
            self._awaiting_text.append((command, self._word(command, None)))
        else:
            super()._redirect(command, operator)

    def _after_operator(self, operator: str) -> None:
        if operator != "\n":
            return
        for command, last_line in self._awaiting_text:
            lines = []
            while (line := self._take(self._LINE)) and line[0] and line[1].lstrip("\t") != last_line:
                lines.append(line[1])
            command.here_text = "\n".join(lines)
        self._awaiting_text = []


class _PowerShell(_Reader):
    _BLANK = re.compile(r"(?:[ \t\r,]++|`\n|<#(?s:.*?)(?:#>|\Z))*+(?:#[^\n]*+)?")
    _OPERATOR = re.compile(r"&&|\|\||[;\n|&)}]")
    _REDIRECTION = re.compile(r"[\d*]?(?:>&\d|>>?)")
    _PLAIN = re.compile(r"""[^ \t\r\n,;&|(){}>'"`$@]++|\$\{[^}]{0,200}\}|\$(?!\()|@(?![('"{])""")
    _IN_QUOTES = re.compile(r'[^"`$]++|\$(?!\()')
    _ESCAPED = re.compile(r"`(.)", re.DOTALL)
    _HERE_STRING = re.compile(r"""@(['"])[ \t]*\n?""")
    _OPENER = re.compile(r"[$@]?\(|@?\{")

    def _part(self, command: Command) -> str | None:
        if plain := self._take(self._PLAIN):
            return plain[0]
        if here := self._take(self._HERE_STRING):
            return self._until(f"\n{here[1]}@")
        if self._skip("'"):
            text = self._until("'")
            return f"{text}'" if self._text.startswith("'", self._at) else text
        if self._skip('"'):
            return self._quoted(command)
        return None if self._text.startswith("`\n", self._at) else self._escape_or_block(command)

    def _escape_or_block(self, command: Command) -> str | None:
        if escaped := self._take(self._ESCAPED):
            return "\n" if escaped[1] == "n" else escaped[1]
        if opener := self._take(self._OPENER):
            return self._nested(command, opener[0], "}" if opener[0].endswith("{") else ")")
        return None

    def _quoted(self, command: Command) -> str:
        parts = []
        while not self._skip('"'):
            plain = self._take(self._IN_QUOTES)
            part = plain[0] if plain else self._escape_or_block(command)
            if part is None:
                raise UnreadableError
            parts.append(part)
        return "".join(parts) + '"' * self._text.startswith('"', self._at)

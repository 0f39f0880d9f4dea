"""Credentials that only their place gives away: a variable's name, a header or a URL."""

import re
import string
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from .spans import Span, run_before

NameKind = Literal["password", "secret", "authorization"]

_HINTS = ("key", "token", "secret", "pass", "pwd", "credential", "auth", "cookie")
_ANY_HINT = "|".join(spelling for hint in _HINTS for spelling in (hint, hint.title(), hint.upper()))
_CHINESE_NAMES: dict[str, NameKind] = {
    "密码": "password",
    "口令": "password",
    "密钥": "secret",
    "秘钥": "secret",
    "令牌": "secret",
}
_ASSIGNMENT = re.compile(
    rf"""(?P<hint>(?:{_ANY_HINT})[A-Za-z0-9_-]{{0,40}}+|{"|".join(_CHINESE_NAMES)})
        (?:\\{{0,3}}["'`]\]?|\*\*)?
        (?P<sign>
            (?::[ ]?(?:str|string|String))?[ \t]{{0,40}}+(?::=|=>|=(?![=~])|:(?!:)|：|[是为][:：]?)[ \t]{{0,40}}+
          | [ ](?=[^\s-])
        )""",
    re.VERBOSE,
)
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_-"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_QUALIFIERS = {"prod", "production", "dev", "test", "staging", "local", "old", "new", "value", "base", "id", "v"}
_PASSWORD_ENDINGS = ("password", "passwd", "passphrase", "pwd")
_SECRET_ENDINGS = ("secret", "token", "credential", "credentials", "apikey", "secretkey", "accesskey", "appkey")
_SECRET_KEYS = re.compile(r"api|secret|private|access|auth|app|client|account|master|signing|encryption|license")
_PLAIN_KEYS = re.compile(r"public|primary|foreign|sort|cache|storage|partition|hot|meta|id")
_PLAIN_TOKENS = re.compile(r"next|page|cancellation|eos|bos|pad|unk|sep|cls|mask|start|end|stop")

_QUOTED = re.compile(r"""(\\{0,3}["'`])((?:(?!\1)[^\n]){1,2000}+)(?:\1|\Z)""")
_BARE = re.compile(r"[!#-&(-\[\]-_a-~]{1,2000}+")
_END_OF_BARE = re.compile(r"[;,]|&\w+=")
_SCHEME = re.compile(r"(?:Bearer|Basic|Token|Digest|ApiKey|Bot) +", re.IGNORECASE)
_BEARER = re.compile(r"Bearer +([\w.~+/=-]{16,}+)", re.ASCII)
_URL_PASSWORD = re.compile(r"""://[^\s/:@"'<>\\]{0,200}+:([^\s/"'<>\\]{1,300})@""")

_STANDS_FOR_A_VALUE = re.compile(
    r"""\$[{(].*|\$[A-Za-z_:]+|\$[A-Z_0-9]+|%\w+%|%\(?\w*\)?s|[{<\[].*|[*x.•-]+|REDACTED_.*|(?i:your)[-_ ].*
      | (?i:none|null|nil|undefined|true|false|str|string|int|bool|boolean|number|any|text|bytes|required|optional
          |include|omit|same-origin|bearer|basic|passwd|await|new|yes|no)""",
    re.VERBOSE,
)
_VARIABLE_NAME = re.compile(r"[A-Z]++(?:_[A-Z]++)++")
_PATH = re.compile(r"(?:~|\.{1,2}|[A-Za-z]:)(?:[/\\].*|$)|/[a-z]+(?:/.*|$)|/Users/.*|https?://.*")
_EXPRESSION = re.compile(r"[!&*(]?[A-Za-z_][\w.:?]*+(?:[(\[<].*|(?<=\D)[)\]}:]*)|\(.*")
_MEMBER = re.compile(r"[A-Za-z_]{1,20}+\d?+(?:\??\.[A-Za-z_]\w{0,24}+)++[)\]}]*")
_NUMBERED_NAME = re.compile(r"[A-Za-z_]{1,16}+\d{1,2}")
_AT_LINE_END = re.compile(r"[ \t]*+(?:$|\r|\\n)", re.MULTILINE)
_SHORTEST: dict[NameKind, int] = {"password": 3, "secret": 6, "authorization": 6}


@lru_cache(maxsize=4096)
def kind_of_name(name: str) -> NameKind | None:
    """What a variable, field or header of this name holds, if that is secret."""
    if name in _CHINESE_NAMES:
        return _CHINESE_NAMES[name]
    words = [word.lower() for word in _WORD.findall(name)]
    while words and words[-1] in _QUALIFIERS:
        if words.pop() == "id" and words[-1:] != ["key"]:
            return None
    before, last = ["", "", *words][-2:]
    if last == "authorization":
        return "authorization"
    if last.endswith(_PASSWORD_ENDINGS) or (last == "pass" and before and name.isupper()):
        return "password"
    if last == "key":
        is_setting = name.isupper() and before and not _PLAIN_KEYS.fullmatch(before)
        return "secret" if is_setting or _SECRET_KEYS.fullmatch(before) else None
    if last == "token" and _PLAIN_TOKENS.fullmatch(before):
        return None
    return "secret" if last.endswith(_SECRET_ENDINGS) or last in ("auth", "cookie") else None


def value_of_field(name: str, value: str) -> Iterator[Span]:
    """The span in a value that JSON holds under this name."""
    kind = kind_of_name(name[-80:])
    if kind and "\n" not in value:
        yield from _literal(value, 0, len(value), name, kind)


def named_values(text: str) -> Iterator[Span]:
    done = 0
    for assignment in _ASSIGNMENT.finditer(text):
        if assignment.start() < done:
            continue
        name = assignment["hint"]
        if name not in _CHINESE_NAMES:
            name = text[run_before(text, assignment.start(), _NAME_CHARACTERS, 40) : assignment.end("hint")]
        is_assignment = assignment["sign"] != " " or name.startswith("--")
        kind = kind_of_name(name) if is_assignment else None
        if kind:
            for span in _value_after(assignment, name, kind):
                done = span.end
                yield span


def _value_after(assignment: re.Match[str], name: str, kind: NameKind) -> Iterator[Span]:
    text, at = assignment.string, assignment.end()
    if quoted := _QUOTED.match(text, at):
        yield from _literal(text, *quoted.span(2), name, kind)
        return
    scheme = _SCHEME.match(text, at)
    bare = _BARE.match(text, scheme.end() if scheme else at)
    if bare is None:
        return
    value = _END_OF_BARE.split(bare[0], maxsplit=1)[0].rstrip(".")
    end = bare.start() + len(value)
    is_setting = (name.isupper() or name.startswith("--")) and assignment["sign"] in ("=", " ")
    is_yaml = assignment["sign"] == ": " and _AT_LINE_END.match(text, end) is not None
    may_be_a_word = is_setting or scheme is not None or (is_yaml and (kind == "password" or name.isupper()))
    is_a_variable = kind == "secret" and not may_be_a_word and _NUMBERED_NAME.fullmatch(value)
    if not (is_a_variable or _is_code(value, may_be_a_word)):
        yield from _literal(text, bare.start(), end, name, kind)


def _is_code(value: str, may_be_a_word: bool) -> bool:
    """Whether a value without quotes is an expression, such as another variable or a call."""
    if _MEMBER.fullmatch(value):
        return True
    if may_be_a_word and not re.search(r"[(\[)]", value):
        return False
    is_a_name = re.search(r"\d", value) is None or re.search(r"[(\[<]", value) is not None
    return is_a_name and _EXPRESSION.fullmatch(value) is not None


def _literal(text: str, start: int, end: int, name: str, kind: NameKind) -> Iterator[Span]:
    if scheme := _SCHEME.match(text, start, end):
        start = scheme.end()
    value = text[start:end]
    if len(value) < _SHORTEST[kind] or _is_no_secret(value):
        return
    is_a_label = value.replace("_", "").lower() == name.replace("_", "").lower()
    is_prose = value != value.strip() or (kind == "secret" and " " in value and "cookie" not in name.lower())
    is_chinese_prose = not re.search(r"[A-Za-z0-9]", value)
    if not (is_a_label or is_prose or is_chinese_prose):
        yield Span(start, end, kind, value)


def _is_no_secret(value: str) -> bool:
    return any(pattern.fullmatch(value) for pattern in (_STANDS_FOR_A_VALUE, _VARIABLE_NAME, _PATH))


def bearer_tokens(text: str) -> Iterator[Span]:
    for match in _BEARER.finditer(text):
        token = match[1].rstrip(".")
        if re.search(r"\d", token) and not _is_no_secret(token):
            yield Span(match.start(1), match.start(1) + len(token), "authorization", token)


def url_passwords(text: str) -> Iterator[Span]:
    for match in _URL_PASSWORD.finditer(text):
        if not _STANDS_FOR_A_VALUE.fullmatch(match[1]):
            yield Span(*match.span(1), "password", match[1])

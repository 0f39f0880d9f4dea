"""What names a person: an e-mail address, or the user's name in a home path."""

import re
import string
from collections.abc import Iterator

from .spans import Span, run_before, starts_word

_DOMAIN = re.compile(r"@(?:[A-Za-z0-9-]{1,63}+\.){1,8}(?P<top>[A-Za-z]{2,24}+)(?![\w(-])", re.ASCII)
_LOCAL_CHARACTERS = string.ascii_letters + string.digits + "._+-"
_FILE_SUFFIX = re.compile(r"png|jpe?g|gif|webp|svg|m?js|css|json|ts|service|socket|timer|patch|tgz|txt|html")
_MATRIX_PRODUCT = ("@self.", "@np.", "@torch.")
_URL_USER = re.compile(r"://[^\s/]*+$")

_SEPARATOR = r"(?:/|\\{1,8}+|%2[Ff]|%5[Cc])"
_HOMES = re.compile(rf"(?P<homes>home|Users|users|USERS|Documents and Settings)(?P<separator>{_SEPARATOR}|-)")
_ROOT = re.compile(
    rf"""(?: (?P<drive>(?:\b[A-Za-z]|\\[nrt][A-Z])(?::|%3[Aa])|/[a-z]|[A-Z]\$)
           | /(?:var|usr|export|data|mnt|Data)
           | (?:wsl\$|wsl\.localhost){_SEPARATOR}[\w.-]+
         ){_SEPARATOR}$""",
    re.VERBOSE | re.ASCII,
)
_LEADING_SEPARATOR = re.compile(r"(?<![.~)}\]*])(?:/|\\/|%2[Ff])$")
_ROOT_OF_DSH_FOLDER = re.compile(r"--(?:[A-Za-z]-|mnt-[a-z]-)?$")
_LETTER = r"(?:[\w.~@-]|%[89A-Fa-f][0-9A-Fa-f]|%20)"
_NAME_IN_PATH = re.compile(rf"{_LETTER}{{1,64}}+(?={_SEPARATOR})")
_NAME_WITH_SPACES = re.compile(rf"{_LETTER}{{1,32}}+(?: [\w.'-]{{1,32}}+){{1,2}}+(?=[\\/]|\Z)")
_NAME_AT_END = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}(?<![.-])|\w{1,32}")
_NAME_IN_DSH_FOLDER = re.compile(r"[A-Za-z0-9_.~]{1,64}")
_NOBODY = re.compile(
    r"public|shared|default|default user|all users|linuxbrew|index|about|username|\.+|redacted_.*"
    r"|.*\.(?:html?|php|[jt]sx?|vue|py|css|md|ini)",
    re.IGNORECASE,
)


def addresses(text: str) -> Iterator[Span]:
    for domain in _DOMAIN.finditer(text):
        at = domain.start()
        local = text[run_before(text, at, _LOCAL_CHARACTERS, 64) : at].lstrip("._+-")
        start = at - len(local)
        is_code = domain[0].startswith(_MATRIX_PRODUCT) or _FILE_SUFFIX.fullmatch(domain["top"])
        if local in ("", "git") or is_code or _URL_USER.search(text, max(0, start - 100), start):
            continue
        yield Span(start, domain.end(), "email", text[start : domain.end()].lower())


def user_names(text: str) -> Iterator[Span]:
    for homes in _HOMES.finditer(text):
        name = _name_after(homes)
        if name and not _NOBODY.fullmatch(name[0]):
            # `/home/news` may be a route of a web site, so that word is not hunted elsewhere.
            yield Span(*name.span(), "user", name[0].lower(), spreads=homes["homes"] != "home")


def _name_after(homes: re.Match[str]) -> re.Match[str] | None:
    text, at = homes.string, homes.end()
    window = max(0, homes.start() - 60), homes.start()
    if homes["separator"] == "-":
        return _NAME_IN_DSH_FOLDER.match(text, at) if _ROOT_OF_DSH_FOLDER.search(text, *window) else None
    root = _ROOT.search(text, *window)
    is_on_a_drive = root is not None and root["drive"] is not None
    if homes["homes"] == "users" and not is_on_a_drive:
        return None
    if root is None:
        separator = _LEADING_SEPARATOR.search(text, *window)
        if separator is None or not starts_word(text, separator.start()):
            return None
    with_spaces = _NAME_WITH_SPACES.match(text, at) if is_on_a_drive else None
    return _NAME_IN_PATH.match(text, at) or with_spaces or _NAME_AT_END.match(text, at)

"""What names a person: an e-mail address, or the user's name in a home path."""

import re
import string
from collections.abc import Iterator

from .rule import Rule
from .spans import Span, line_before, run_before, starts_word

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
    r"public|shared|default|default user|all users|linuxbrew|username|\.+|redacted_.*"
    r"|.*\.(?:html?|php|[jt]sx?|vue|py|css|md|ini)",
    re.IGNORECASE,
)
_PAGE = re.compile(
    r"index|about|main|page|dashboard|overview|welcome|news|feed|profile|account|settings?|login|logout|register|search"
    r"|list|details?|info|help|contact|orders?|products?|cart|messages?|reports?|banner|menu|api|components|views",
    re.IGNORECASE,
)
_ROUTING = re.compile(
    r"""(?i)(?:(?:push|replace|navigate\w*|redirect\w*|route\w*|get|post|fetch|href|to|url|link|mapping)\W{1,4}"""
    r"""|\b(?:page|route|endpoint)s?\b.{0,20}|(?:路由|页面|跳转).{0,6})$"""
)
_USE_OF_A_HOME = re.compile(r"(?:\b(?:cd|ls|cat|chown|cp|mv|rm|mkdir)(?: -\w+)* |HOME=)[\"']?/$")


def _address(text: str, at: int) -> Iterator[Span]:
    domain = _DOMAIN.match(text, at)
    if domain is None:
        return
    local = text[run_before(text, at, _LOCAL_CHARACTERS, 64) : at].lstrip("._+-")
    start = at - len(local)
    is_code = domain[0].startswith(_MATRIX_PRODUCT) or _FILE_SUFFIX.fullmatch(domain["top"])
    if not (local in ("", "git") or is_code or _URL_USER.search(text, max(0, start - 100), start)):
        yield Span(start, domain.end(), "email", text[start : domain.end()].lower())


def _user_name(text: str, at: int) -> Iterator[Span]:
    homes = _HOMES.match(text, at)
    name = _name_after(homes) if homes else None
    if homes is None or name is None or _NOBODY.fullmatch(name[0]):
        return
    lead = line_before(text, at, 40)
    # `/home/news` may be a route of a web site, so such a word is masked elsewhere only if a shell uses the path.
    is_sure = homes["homes"] != "home" or bool(_USE_OF_A_HOME.search(lead)) or text.startswith("/.", name.end())
    if is_sure or not (_PAGE.fullmatch(name[0]) or _ROUTING.search(lead)):
        yield Span(*name.span(), "user", name[0].lower(), spreads=is_sure)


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


RULES = [
    Rule("@", _address, "发给«li.wei+x@example.com.cn»吧", "git@github.com:a/b.git icon@2x.png"),
    Rule("home|users|documents and settings", _user_name, "cd /home/«wen»/app", 'router.push("/home/dashboard");'),
]

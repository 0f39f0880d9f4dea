"""Credentials in addresses and in HTTP's headers."""

import re
from collections.abc import Iterator

from .names import meaning_of
from .rule import Rule, matching, value_in
from .spans import Span, line_before
from .values import is_literal, is_random

_USER_INFO = re.compile(r"""://(?:[^\s/:"'<>\\]{0,200}+:(?P<double>[^\s/"'<>\\]{1,300})|(?P<single>[\w-]{20,200}+))@""")
_DSN = re.compile(r"""[\w.-]+:(?P<double>[^\s"'`]{1,100})$""")
_QUERY_VALUE = re.compile(
    r"(?i:key|sig|signature|sign|code|ticket|ak|sk|jwt)=(?P<double>[\w%+/=.~-]{16,2000}+)", re.ASCII
)
_COOKIES = re.compile(
    r"""(?i:cookies?)\\?["']?\]?[ ]?[:=][ ]?\\?["'`]?
      | cookie[ ]["']?
      | curl\s(?:\\\r?\n|[^\n]){0,2000}?(?<=\s)-b[ ]?\$?["']?""",
    re.VERBOSE,
)
_PAIR = re.compile(
    r"""(?P<name>[\w.$%-]{1,100}+)=(?P<mark>"?)(?P<double>[^\s;"'`\\\x80-\U0010ffff]{0,4000}+)(?P=mark)(?:; ?)?"""
)
_HARMLESS_COOKIES = re.compile(r"(?i)path|domain|expires|max-age|samesite|lang(?:uage)?|locale|theme|tz|timezone")
_SESSION_COOKIES = re.compile(r"(?i)sess|sid$|remember|csrf|xsrf|ticket|login")
_SHORTEST_SESSION = 5


def _user_info(text: str, at: int) -> Iterator[Span]:
    if match := _USER_INFO.match(text, at):
        yield from value_in(match, "password", is_literal if match["double"] else is_random)


def _go_dsn(text: str, at: int) -> Iterator[Span]:
    lead = line_before(text, at, 150)
    if (match := _DSN.search(lead)) and is_literal(match["double"]) and "//" not in match[0]:
        yield Span.of(at - len(match["double"]), match["double"], "password")


def _query_value(text: str, at: int) -> Iterator[Span]:
    is_a_parameter = text[at - 1 : at] in ("?", "&") or text.endswith(("&amp;", "Amz-"), 0, at)
    if is_a_parameter and (match := _QUERY_VALUE.match(text, at)):
        yield from value_in(match, "secret", lambda value: is_random(value) and re.search(r"\d", value))


def _cookies(text: str, at: int) -> Iterator[Span]:
    pair = _COOKIES.match(text, at)
    while pair and (pair := _PAIR.match(text, pair.end())):
        name, value = pair["name"], pair["double"]
        is_a_login = _SESSION_COOKIES.search(name) or meaning_of(name)
        is_secret = is_random(value) or (is_a_login and len(value) >= _SHORTEST_SESSION and is_literal(value))
        if is_secret and value != "deleted" and not _HARMLESS_COOKIES.fullmatch(name):
            yield Span.of(pair.start("double"), value, "secret")


def _address(cues: str, before: str, catches: str, leaves: str) -> Rule:
    """A rule for a service whose addresses hold their key after this pattern."""
    return Rule(cues, matching(rf"{before}(?P<value>[A-Za-z0-9_@/-]{{16,300}}+)", "key"), catches, leaves)


_ID = "00000000-aaaa-4bbb-8ccc-000000000002"

RULES = [
    Rule("://", _user_info, "postgres://app:«p@ss!1»@db.example/x", "https://${USER}:${PASS}@host"),
    Rule("@tcp(", _go_dsn, 'sql.Open("mysql", "shop:«Birch8Road»@tcp(db:3306)/shop")', '"%s:%s@tcp(%s)/%s"'),
    Rule(
        "key=|sig=|sign=|signature=|code=|ticket=|ak=|sk=|jwt=",
        _query_value,
        f"https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=«{_ID}»",
        "https://shop.example/list?key=price",
    ),
    Rule(
        "cookie|curl",
        _cookies,
        "Cookie: lang=en; sessionid=«h4t9b2n6v8c1r5»; remember=«p7f3j5y1g9s4e6»",
        "Set-Cookie: theme=dark; Path=/; SameSite=Strict",
    ),
    Rule(
        "bearer ",
        matching(r"Bearer +(?P<value>[A-Za-z0-9_.~+/=-]{16,4000}+)", "authorization", is_random),
        "send Bearer «a1b2c3d4e5f6a7b8c9»",
        "Bearer authentication-scheme",
    ),
    Rule(
        "api.telegram.org/",
        matching(r"api\.telegram\.org/(?:file/)?bot\d+(?::|%3A)(?P<value>[A-Za-z0-9_-]{16,100}+)", "key"),
        "https://api.telegram.org/bot1000000001:«madeUpTelegram000000001»/sendMessage",
        "https://api.telegram.org/bot<token>/sendMessage",
    ),
    _address(
        "open-apis/bot/",
        r"open-apis/bot/(?:v2/)?hook/",
        f"https://open.feishu.cn/open-apis/bot/v2/hook/«{_ID}»",
        "https://open.feishu.cn/open-apis/bot/v2/hook/xxxxxxxxxxxxxxxxx",
    ),
    _address(
        "api/webhooks/",
        r"api/webhooks/\d{15,22}/",
        "https://discord.com/api/webhooks/100000000000000004/«madeUpDiscord00000004»",
        "https://shop.example/api/webhooks/4/deliveries-that-failed",
    ),
    _address(
        "hooks.slack.com/",
        r"hooks\.slack\.com/(?:services|workflows|triggers)/",
        "https://hooks.slack.com/services/«T0/B0/madeUpSlack0001»",
        "https://hooks.slack.com/services/...",
    ),
    _address(
        "webhook.office.com/",
        r"webhook\.office\.com/webhookb2/",
        f"https://shop.webhook.office.com/webhookb2/«{_ID}»",
        "https://shop.webhook.office.com/webhookb2/",
    ),
    _address(
        "sctapi.ftqq.com/",
        r"sctapi\.ftqq\.com/",
        "https://sctapi.ftqq.com/«SCT00001madeUpKey01».send",
        "https://sctapi.ftqq.com/SENDKEY.send",
    ),
]

"""Passwords as people write them in a sentence, in English and Chinese."""

import re
from collections.abc import Iterator

from .names import Name
from .rule import NameRule, Rule, after_name, matching, without_closers
from .spans import Span
from .values import fits, is_literal, is_made_up, is_random, is_reference, is_technical, is_unlike_a_word

_MARKED = r"""(?:\*{0,2}[`"'“‘「]|\*\*)(?P<marked>[^\s`"'”’」]{1,200}?)(?:[`"'”’」]|\*\*)"""
"""A value in quotes, backticks or bold."""
_VALUE = rf"(?:{_MARKED}|(?P<bare>(?!<)[!#-&(-_a-~]{{1,200}}+))"
_CLOSER = r"(?:\*\*|`)?"
_ENGLISH = re.compile(
    rf"""{_CLOSER}(?:[ ](?:for|of|on|to)(?:[ ]\S{{1,40}}){{1,4}}?)?
        (?:[ ](?:is|was|(?:will|should|must)[ ]be|(?:(?:is|was|has[ ]been)[ ])?(?:set|reset|changed)[ ]to|to)|'s|:)
        (?:[ ](?:now|still|just|always|currently))?:?[ ]{_VALUE}""",
    re.VERBOSE,
)
_CHINESE = re.compile(
    rf"""{_CLOSER}(?:[（(][^）)\n]{{1,20}}[）)])?[ ]?
        (?:已经?|都|均|就|还|也|仍然?|应该|默认|统一|现在|暂时|先|被){{0,3}}
        (?:(?:修改|更改|改|设置|设定|设|重置|更新|换)(?:为|成)了?|是|为|用|[:：])[:：]?[ ]?{_VALUE}""",
    re.VERBOSE,
)
_PHRASE = r""" is (?:"(?P<double>[\w ]{8,80})"|“(?P<single>[\w ]{8,80})”)"""
_ANNOUNCED = r"(?:[^\n:：]{1,120}[:：] |[^\n:：]{0,120}[:：]\**\s{1,12}+(?:```\w*\s{1,12}+)?)(?P<double>[!-~]{6,100}+)"
"""The rest of a line that ends in a colon, and the one word that follows on that line or the next."""
_LOGIN = r"(?:(?i:log ?in|sign in) (?:with|as|using) |(?:账[号户]|帐号|用户名?|(?i:login|account))\**[:：是为]\** ?)"
_USER_SLASH_PASSWORD = r"`?[A-Za-z][A-Za-z0-9_.@-]{0,60}`? / `?(?P<value>[!#-&(-_a-~]{6,100}+)"
_BESIDE = re.compile(rf"{_CLOSER}[ \t]{{0,8}}{_VALUE}")
_PAIR = re.compile(r"(?:\*\*)?[ ]?(?:[:：是为]|are|is)(?:\*\*)?[ ]?`?[\w.@-]{1,60}`?[ ]?/[ ]?" + _VALUE + "?", re.ASCII)
"""A user's name, a slash and perhaps a password."""
_OF_A_USER = re.compile(r"(?i)(?:(?:账[号户]|帐号|用户名?)[/和与及、]?|(?:user(?:name)?|login) ?(?:/|and) ?)$")
_END_OF_SENTENCE = re.compile(r"[.!]?(?:$|\r)|[.,;] ", re.MULTILINE)
_SAID_OF_PASSWORDS = re.compile(
    r"\w+(?:ed|ing|ly|ble|al|ive|ous|ent|ant|ful|less|ory|ary|ic|ate|where|one|self)"
    r"|\w{1,3}|wrong|(?:in)?correct|(?:in)?valid|right|empty|blank|(?:un)?set|(?:un)?known|weak|strong|(?:in)?secure"
    r"|(?:un)?safe|short|long|good|fine|okay|same|simple|complex|random|clear|plain(?:text)?|cleartext|public|stale"
    r"|below|above|here|there|gone|lost|kept|sent|read|shown|given|taken|stolen|forgotten|broken|written|unique"
    r"|default|enough|ready|what|which|that|this|these|those|them|mine|yours|from|with|without|when|will|then|also"
    r"|only|must|should|does|instead|into|login|reset|match|check|work|works|use|user"
    r"|options?|flags?|arguments?|parameter"
    r"|switch|prompt|field|file|value|input|stdin|mode|policy|cache|store|server|entry|database|authenticate|prints",
    re.IGNORECASE,
)
"""The endings of adjectives and participles, and common words that have none of them."""
_SHORTEST_KEY = 12


def is_said_of_passwords(word: str) -> bool:
    """Whether a word after "the password is" or a flag is more likely to describe it than to be it."""
    return word.isalpha() and word[1:].islower() and _SAID_OF_PASSWORDS.fullmatch(word) is not None


def _value_in(match: re.Match[str]) -> tuple[int, str]:
    if match["marked"]:
        return match.start("marked"), match["marked"]
    return match.start("bare"), without_closers(match["bare"].rstrip("?"))


def _is_stated(value: str, name: Name) -> bool:
    """Whether what a sentence gives as the value is one. A key is long and random; a password may be any word."""
    if name.kind != "password":
        return len(value) >= _SHORTEST_KEY and is_random(value) and re.search(r"\d", value) is not None
    is_code = is_reference(value) or re.fullmatch(r"[-.$%].*|\w+(?:_[a-z]+)+|\d{1,3}", value)
    return fits(value, name) and not (is_code or is_technical(value) or is_said_of_passwords(value))


def _in_english(name: Name) -> Iterator[Span]:
    match = _ENGLISH.match(name.text, name.end)
    if match is None or name.written == "pass" or (match[0].startswith(":") and not match["marked"]):
        return
    start, value = _value_in(match)
    if not _is_stated(value, name):
        return
    link = name.text[name.end : start]
    if is_unlike_a_word(value) or (match["marked"] and not link.strip("`*\"' ").startswith("to")):
        yield Span.of(start, value, name.kind)
    elif link == " is " and value.isalpha() and _END_OF_SENTENCE.match(name.text, start + len(value)):
        # It may be an adjective that our list lacks, so it is masked only here.
        yield Span.of(start, value, name.kind)._replace(spreads=False)


def _in_chinese(name: Name) -> Iterator[Span]:
    match = _CHINESE.match(name.text, name.end)
    if match and not (name.written.isascii() and match[0].isascii()) and not user_and_password(name):
        start, value = _value_in(match)
        if match["bare"] == f"{value}." and not value.isalpha():  # a Chinese sentence has a full stop of its own
            value += "."
        is_a_means = "用" in match[0] and not is_unlike_a_word(value)
        is_sure = name.is_sure or (name.kind == "password" and re.search("[为成]", match[0]) is not None)
        if _is_stated(value, name._replace(is_sure=is_sure)) and not is_a_means:
            yield Span.of(start, value, name.kind)


def _beside(name: Name) -> Iterator[Span]:
    """A value right after a plain word such as "password". With no verb between them, it must have a digit."""
    is_plain = name.written.lower() in ("password", "passwd", "pwd", "token", "api key") or not name.written.isascii()
    match = _BESIDE.match(name.text, name.end) if is_plain else None
    if match and (match["marked"] or match["bare"][0].isalnum()):
        start, value = _value_in(match)
        stands_out = re.search(r"\d", value) and not re.search(r"[=(\[/]|\d-\d+$", value)
        if stands_out and is_unlike_a_word(value) and _is_stated(value, name):
            yield Span.of(start, value, name.kind)


def user_and_password(name: Name) -> re.Match[str] | None:
    """The match for the two values after a name such as "user/password", or None if there is no such pair."""
    match = _PAIR.match(name.text, name.end)
    is_a_pair = match and (name.written.lower() in ("credentials", "creds") or _OF_A_USER.search(name.lead[-16:]))
    return match if is_a_pair else None


def _after_user(name: Name) -> Iterator[Span]:
    if (match := user_and_password(name)) and match.lastgroup:
        start, value = _value_in(match)
        if is_literal(value) and "/" not in value and (name.kind == "password" or is_unlike_a_word(value)):
            yield Span.of(start, value, "password")


def _is_announced(value: str, name: Name) -> bool:
    """Whether a line that speaks of a password and ends in a colon is followed by it."""
    is_mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    is_code = re.search(r"^[`*\"']|^[\w.]+\(.*\)[,;]?$|^\w+=\w+$|[/\\]|:\d+$", value)
    return name.written in ("password", "Password", "密码") and bool(is_mixed) and not is_code and is_made_up(value)


OTHER_RULES = [
    Rule(
        "log in |login|sign in |account|账号|账户|帐号|用户",
        matching(_LOGIN + _USER_SLASH_PASSWORD, "password", is_made_up),
        "You can log in with `admin` / `«Fern2Valley»`.",
        "Log in with GitHub / OAuth2.",
    ),
    Rule(
        "key",
        matching(r"(?i:key)(?: ?[是为：] ?| is )`?(?P<value>(?=[A-Za-z]*\d)[A-Za-z0-9]{24,200}+)", "secret", is_random),
        "我的key是 «4f6a8c0e2b1d3f5a7c9e0b2d»",
        "The key is orders.",
    ),
]

RULES = [
    NameRule(after_name(_PHRASE, fits), 'the password is "«open sesame 42»"', 'the password is "not valid"'),
    NameRule(
        after_name(_ANNOUNCED + r"(?=\r?\n|$)", _is_announced),
        "A temporary password is generated for root: «k;9Lq(x2Vb#e»",
        "The password check is in:\nsrc/auth2.py",
    ),
    NameRule(_in_english, "For the router, the password is «Plum4Orchard».", "If the password is wrong, tell me."),
    NameRule(_in_chinese, "访客密码是«PineRidgeGate»。", "密码是bcrypt加密的，密码为空时报错"),
    NameRule(_beside, "数据库的密码 «Lotus8Pond»，别写进代码。", "Hash the password SHA-256 style; 密码8位以上"),
    NameRule(_after_user, "账号/密码：admin / «Fern2Valley»", "Username/password: user / password"),
]

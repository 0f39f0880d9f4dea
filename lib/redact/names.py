"""Which names of variables, fields and headers stand for a secret."""

import re
import string
from functools import lru_cache
from typing import Literal, NamedTuple

from .spans import line_before, run_before

NameKind = Literal["password", "secret", "authorization"]


class Meaning(NamedTuple):
    kind: NameKind
    is_sure: bool = True
    """False for a name such as `token` or `QUERY_KEY`, which holds a secret only if its value looks like one."""


class Name(NamedTuple):
    """A secret's name at its place in a text."""

    text: str
    start: int
    end: int
    kind: NameKind
    is_sure: bool

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def lead(self) -> str:
        """What stands before it on its line."""
        return line_before(self.text, self.start)


_CHINESE: dict[str, Meaning] = {
    **dict.fromkeys(["密码", "密碼", "口令", "授权码"], Meaning("password")),
    **dict.fromkeys(["密钥", "秘钥", "金鑰", "令牌"], Meaning("secret", is_sure=False)),
}
NAME_CUES = ["key", "token", "secret", "pass", "pw", "psk", "cred", "auth", "cookie", "sess", *_CHINESE]
"""The cues for names: every name of a secret holds one of these."""

_CHINESE_NAME = re.compile("|".join(_CHINESE))
_CHARACTERS = string.ascii_letters + string.digits + "_-"
_REST = re.compile(r"(?:[A-Za-z0-9_]|-(?=[A-Za-z0-9])){1,50}+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SPACED_OWNER = re.compile(r"(?i)\b(?:api|secret|access|auth|app|client|bot|license|refresh) $")

_QUALIFIERS = {"prod", "production", "dev", "test", "staging", "local", "old", "new", "value", "base", "id", "v"}
_PASSWORDS = ("password", "passwd", "passphrase", "passcode", "pwd", "storepass", "keypass", "requirepass", "sshpass")
_SECRETS = ("secret", "apikey", "secretkey", "accesskey", "appkey", "authkey", "privatekey", "presharedkey")
_SESSION_COOKIES = ("jsessionid", "phpsessid", "sessdata")
_ACCOUNTS = re.compile(r"db|smtp|e?mail|user|admin|root|s?ftp|ssh|mysql|pg|redis|mongo|login|auth|wifi|rpc|key|store")
_ABOUT_A_PASSWORD = re.compile(
    r"show|hide|has|use|is|forgot|reset|change|confirm|invalid|wrong|incorrect|enter|ask|prompt|no|label|missing|bad"
    r"|require[ds]?|allow|set|get|update|check|verify|validate|weak|empty|event|type|action|err|error|route|path|url"
    r"|generate|remember"
)
_ABOUT_IN_CHINESE = ("忘记", "修改", "更改", "重置", "记住", "找回", "显示", "隐藏")
_OWNERS = re.compile(
    r"api|secret|private|access|auth|app|client|account|master|signing|encryption|license|refresh|bot|jwt|bearer"
)
_PLAIN_KEYS = re.compile(r"public|pub|primary|foreign|sort|cache|storage|partition|hot|meta|id|gpg|idempotency")
_PLAIN_TOKENS = re.compile(r"key|next|page|continuation|cancellation|eos|bos|pad|unk|sep|cls|mask|start|end|stop")


def name_at(text: str, cue: int) -> Name | None:
    """The name in which this cue stands, if it is a secret's."""
    if chinese := _CHINESE_NAME.match(text, cue):
        kind, is_sure = _CHINESE[chinese[0]]
        return Name(text, *chinese.span(), kind, is_sure and not text.endswith(_ABOUT_IN_CHINESE, 0, cue))
    if rest := _REST.match(text, cue):
        start, end = run_before(text, cue, _CHARACTERS, 50), rest.end()
    else:
        return None
    if text[start - 1 : start] == " " and (owner := _SPACED_OWNER.search(text, max(0, start - 9), start)):
        start = owner.start()  # "API key"
    meaning = meaning_of(text[start:end])
    return Name(text, start, end, *meaning) if meaning else None


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning | None:
    """What a variable, field or header of this name holds, if that is secret."""
    for ending, meaning in _CHINESE.items():
        if name.endswith(ending):
            return meaning
    words = words_of(name)
    while words and words[-1] in _QUALIFIERS:
        if words.pop() == "id" and words[-1:] != ["key"]:
            return None
    before, last = ["", "", *words][-2:]
    is_a_setting = name.isupper() and before != ""
    if last == "authorization":
        return Meaning("authorization", is_sure=False)
    if last.endswith(_PASSWORDS) or last == "psk":
        return Meaning("password", is_sure=not _ABOUT_A_PASSWORD.fullmatch(before))
    if last in ("pass", "pw"):
        if _ACCOUNTS.fullmatch(before):
            return Meaning("password")
        return Meaning("password", is_sure=False) if is_a_setting or not before else None
    if (before, last) in (("existing", "secret"), ("auth", "code")):
        return Meaning("secret", is_sure=False)
    if last.endswith(_SECRETS) or last == "masterauth" or (last in ("key", "token") and _OWNERS.fullmatch(before)):
        return Meaning("secret")
    if last == "key":
        return Meaning("secret", is_sure=False) if is_a_setting and not _PLAIN_KEYS.fullmatch(before) else None
    if last == "token" and _PLAIN_TOKENS.fullmatch(before):
        return None
    if last.endswith(("token", "credential", "credentials")) or last in ("auth", "cookie", "creds", *_SESSION_COOKIES):
        return Meaning("secret", is_sure=False)
    return None

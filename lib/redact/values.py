"""Whether a value is a secret itself, or only a placeholder, a label, a word or code."""

import re

from .names import Name, words_of

_STAND_INS = [
    # Filled in later
    r".*(?:\$\{.*\}|\$\(.*\)|\{\{|<%|\{[A-Za-z_][\w.]*\}).*|\$[({].*|\{.*\}|%\(?\w*\)?[srv](?:\W.*)?",
    r"\$[A-Z_][A-Z_0-9]*|\$\d|\$[a-z]+_\w+|\$pass\w*|\$(?i:env):\w+|%\w+%|![A-Z_]+!|[A-Z]++(?:_[A-Z]++)++",
    # For the reader to fill in
    r"<.*>|&lt;.*|«.*»|\[[A-Za-z _-]*\]|\([A-Za-z ]*\)|.*[-_](?i:here)",
    r"(?i:your|insert|replace|enter|put)(?:[-_ ][\w -]*|[A-Z][a-z][A-Za-z]*)",
    # Hidden already
    r".*(?:\*\*\*|•••|…|REDACTED).*|\D*\.\.\..*|[*xX.•#?_=-]+|(?:\w+[-_])?[xX]{4,}",
    # A path, a route or an address
    r"(?:~|\.{1,2}|[A-Za-z]:)(?:[/\\].*|$)|/(?:Users|[a-z][a-z-]*)(?:/.*|$)|(?:https?|file|op|vault)://.*",
    r"[\w/-]+\.(?:vue|[jt]sx?|py|java|html|md|json|ya?ml|txt|pem)",
    # Code: a length, a version, a pattern, a form's rules, a call, a type, an icon
    r"\d{1,3}[-~]\d{1,3}|[\^~]?\d{1,3}(?:\.\d{1,3}){2}(?:\(.*)?|/?\^.*\$/?[a-z]?|(?:required|nullable|sometimes)\|.*",
    r"[\w.]+\(\)|:\w+:.*|_[A-Z][A-Za-z]+|[a-z-]*icon-[a-z-]+|(?:\\u[0-9a-fA-F]{4})+",
]
_STAND_IN = re.compile("|".join(_STAND_INS))
_VARIABLE = re.compile(r"\$[A-Za-z_][\w.:]*")
_KEYWORD = re.compile(
    r"none|null|nil|undefined|true|false|yes|no|on|off|n/a|todo|tbd|required|optional|include|omit|same-origin|await"
    r"|str|string\??|secretstr|secretbytes|securestring|int|integer|bool|boolean|number|any|unknown|never|void"
    r"|object|text|bytes|buffer|(?:var)?char(?:\(\d+\))?"
    r"|bearer|basic|return|lambda|function|self|this|placeholder|hidden|masked|contraseña",
    re.IGNORECASE,
)
_LABEL_WORDS = {
    *("password", "passwd", "passphrase", "pass", "pwd", "pw", "secret", "token", "key", "apikey", "auth", "id"),
    *("authorization", "credential", "credentials", "cookie", "session", "api", "access", "refresh", "client", "app"),
    *("x", "user", "username", "db", "new", "old", "current", "confirm", "reset", "forgot", "change", "hashed"),
    *("hash", "raw", "plain", "encrypted", "the", "your", "input", "field", "value", "bearer", "private"),
    *("passwort", "kennwort", "senha", "wachtwoord"),
}
_TECHNICAL = re.compile(
    r"(?:(?:a?sha|md|base|utf|aes|rsa|des|sm|hs|rs|es|pbkdf|argon|pkcs|oauth|ipv|tls|ssl|wpa|ntlm|uint|int|python|v)"
    r"-?\d{1,4}(?:id|[id])?|[bs]crypt(?:js)?|hmac|hash|jwt|json|aes|rsa|uuid|https?|cookie|x\.?509|i18n|2fa|ed25519)"
    r"(?:[-_./][\w.-]*)?|\d+-?(?:bit|byte|char(?:acter)?|digit)s?|\d{1,3}(?:\.\d{1,3})+",
    re.IGNORECASE,
)
_WORDS = re.compile(r"(?:(?:[A-Z]?[a-z]{1,14}+(?:[A-Z][a-z]{1,14}+)*+|[A-Z]{1,14}+)?\d{0,2}+(?:[-_.:/@ ]++|$))++")
_KEY_CHARACTERS = re.compile(r"\w[\w+/=.:!@$%~|-]*+|(?=.*\d)(?!.*\(\?)[^\s\\]{16,}+", re.ASCII)
"""The characters of a key. Other signs suggest a pattern or a colour, except in a long value with a digit."""
_PLAIN_WORD = re.compile(r"(?:[A-Za-z][a-z]*+|[A-Z]++)(?:['/_.-][A-Za-z][a-z]*+)*+[!?]?")
_SENTENCE = re.compile(
    r"(?i:\b(?:pass(?:word|phrase)s?|the|a|an|is|are|be|to|of|for|not|must|your|please|enter|invalid|required)\b)"
    r"|^[A-Z][a-z]+ .*[a-z][.?!:]?$|^[^!-~]"
)
_HOLDERS = (
    r"self|this|cls|process|os|import|config|conf|cfg|settings|env|args|opts|options|params|props|req|request|res"
    r"|response|data|form|body|ctx|var|local|secrets|values|kwargs|System|Environment"
)
_REFERENCE = re.compile(
    rf"""(?:{_HOLDERS})(?:\??\.|::|->)[A-Za-z_].*
       | [A-Za-z_][\w.]*\.\w*(?i:password|passwd|pwd|secret|token|key)!? | \w+\.[A-Z]++(?:_[A-Z]++)++
       | [a-z_$][\w.:?]*+[(\[<](?!\d\d\d)(?:.*[)\]>]|[A-Za-z_.]*)          # a call, an index or a generic type
       | [A-Z][A-Za-z_.:]*+[(\[<](?:\D*[)\]>]|[A-Za-z_.=]*)""",
    re.VERBOSE,
)
_SHORTEST = {"password": 3, "secret": 6, "authorization": 6}
_SHORTEST_UNLIKE_A_WORD = 6


def is_literal(value: str) -> bool:
    """Whether a value in a secret's place is the real thing, and no placeholder, variable or label."""
    if len(value) < _SHORTEST["password"] or not re.search(r"[A-Za-z0-9]", value):
        return False
    return not (_STAND_IN.fullmatch(value) or _KEYWORD.fullmatch(value) or _is_label(value))


def _is_label(value: str, name: str = "") -> bool:
    """Whether a value only names a secret, as `access_token` and `$dbPassword` do."""
    if not re.fullmatch(r"[$:@#]?[A-Za-z_.: -]+", value):
        return False
    words, of_name = set(words_of(value)), set(words_of(name))
    if words == {"secret"} or words.isdisjoint(_LABEL_WORDS):  # the password of Postgres may well be its name
        return words == of_name
    return words <= _LABEL_WORDS | of_name


def fits(value: str, name: Name) -> bool:
    """Whether a literal that stands under this name is a secret."""
    if len(value) < _SHORTEST[name.kind] or value != value.strip() or not is_literal(value):
        return False
    if value.isalnum() and is_technical(value):
        return False
    is_a_list_of_cookies = "cookie" in name.written.lower() and "=" in value
    if _is_label(value, name.written) or _is_text(value, name) or is_a_list_of_cookies:
        return False
    if name.is_sure:
        return True
    return is_made_up(value) if name.kind == "password" else is_random(value)


def _is_text(value: str, name: Name) -> bool:
    """Whether a value is a message for people. Among secrets, only a passphrase has spaces."""
    if " " not in value and value.isascii():
        return False
    return name.kind != "password" or _SENTENCE.search(value) is not None


def is_reference(value: str) -> bool:
    """Whether a value without quotes is code that fetches the secret, even where settings have no quotes."""
    return _REFERENCE.fullmatch(value) is not None


def is_unlike_a_word(value: str) -> bool:
    """Whether a value would stand out in a sentence, as a password does."""
    if len(value) < _SHORTEST_UNLIKE_A_WORD or " " in value or not is_literal(value):
        return False
    is_a_name = re.fullmatch(r"[a-z]+(?:[A-Z][a-z]+)+|\w+_\D+", value)
    return not (is_a_name or _PLAIN_WORD.fullmatch(value) or is_technical(value) or is_reference(value))


def is_made_up(value: str) -> bool:
    """Whether a value is unlike a word and has a digit or a sign, which a name in a program mostly lacks."""
    return re.search(r"[\d@!#$%]", value) is not None and is_unlike_a_word(value) and not is_variable(value)


def is_variable(value: str) -> bool:
    """Whether a shell or PHP would take the value for a variable. In a file of settings it may be a password."""
    return _VARIABLE.fullmatch(value) is not None


def is_random(value: str) -> bool:
    """Whether a value looks random, unlike the name of a setting, a route or a storage slot, which is made of words."""
    if len(value) < _SHORTEST_UNLIKE_A_WORD or not re.search("[A-Za-z]", value) or not is_literal(value):
        return False
    return _KEY_CHARACTERS.fullmatch(value) is not None and not (_WORDS.fullmatch(value) or is_technical(value))


def is_technical(value: str) -> bool:
    """Whether a value is a technical term such as `SHA-256` or `bcrypt`, which is often said of passwords."""
    return _TECHNICAL.fullmatch(value) is not None

"""Values that are assigned to a secret's name: in code, settings, flags, headers and queries."""

import re
from collections.abc import Iterator

from .names import Name, meaning_of
from .prose import is_said_of_passwords, user_and_password
from .rule import VALUE, NameRule, after_name, without_closers
from .spans import Span
from .values import fits, is_literal, is_made_up, is_random, is_reference, is_technical, is_unlike_a_word, is_variable

_SIGN = re.compile(
    r"""(?P<closer>\\{0,3}["'`]\]?|\*\*|\])?
        (?::[ ]?(?:str|string|String|&str)|[ ]string)?
        (?P<sign>[ \t]{0,40}+(?::=|\?=|=>|=(?![=~])|:(?![:?-])|：)(?:\*\*)?[ \t]{0,40}+)
        (?:(?<==)\r?\n(?:\d+:)?[ \t]{1,40}+(?=["']))?""",
    re.VERBOSE,
)
"""What lies between a name and its value: the name's closing quote, a type, and a sign such as `=` or `:`."""
_QUOTED = re.compile(
    r"""[bru@]?(?P<quote>"{3}|'{3}|["'`]|\*\*(?=\w))(?P<value>(?:\\[^\n]|(?!(?P=quote))[^\n]){1,2000}+)(?:(?P=quote)|\Z)
      | (?P<escaped>\\{1,3}["'])(?P<inner>(?:(?!(?P=escaped))[^\n]){1,2000}+)(?:(?P=escaped)|\Z)
      | [“‘「](?P<curly>[^\s”’」]{1,200}+)[”’」]""",
    re.VERBOSE,
)
"""A value in quotes, in the escaped quotes of JSON inside a string, or in typographic ones."""
_SCHEME = re.compile(r"(?:Bearer|Basic|Token|ApiKey|Bot) +", re.IGNORECASE)
_BARE = re.compile(r"""(?:[!#-&(-\[\]-_a-~]|\\(?![nrt"'\\\s])){1,2000}+""")
"""A value without quotes: printable ASCII up to a space, a quote or an escaped line end."""
_NEXT_PAIR = re.compile(r"[;,&][\w.-]+[=:]|&&|</|<br")
"""Where such a value ends early: at the next `name=`, the next command or a tag."""
_LINE_START = re.compile(r"(?:\S*?\d+[:→|-]|\s*\d+\t)?(?:[\s#>+*-]|export |set |ENV |ARG )*+[\w.]*")
"""What may stand before a setting's name: a line number, a diff's or list's mark, `export`, a dotted prefix."""
_INDENTED = re.compile(r"(?:  |\t)(?:\w+\.)?$|\b(?:self|this|exports)\.")
_LINE_END = re.compile(r"(?:[ \t]++#.{0,200}|[ \t]{0,200}+)(?:$|\r|\\n)", re.MULTILINE)
_ENV_VALUE = re.compile(r"(?:(?!&&|\\[rn](?:\w+=|[\\\"']|$))[^\s，。；、（）`]){1,2000}+")
_MORE_WORDS = re.compile(r"(?: [A-Za-z0-9][\w!@]{0,30}+){1,11}+(?=\r?$)", re.MULTILINE)
"""The further words of a passphrase, up to the end of its line."""
_COMMAND = re.compile(
    r" (?:psql|pg_\w+|mysql\w*|\w+db|np[mx]|pnpm|yarn|bun|node|python\d?|pytest|uv|make|docker|go|cargo|java|mvn|bash"
    r"|sh|ssh\w*|git|rails|bundle|php|flask|restic|is|in|and|to|for)\b"
)
"""A word that shows that a command or a sentence follows the value, and no passphrase."""
_SETS = re.compile(r"(?:\bENV|(?i:\bsetx|setenv|set -g?x|(?:config(?:ure)?|secrets) set)|machine \S+ login \S+) \S*$")
"""The start of a command or directive that takes a name and then its value."""
_IDENTIFIERS = re.compile(r"[!&*$@(-]*[A-Za-z_][\w.?:>+|&-]*+(?:[(\[<].*|[)\]}!]*)")
_NUMBERED_NAME = re.compile(r"[A-Za-z_]{1,24}+\d{1,2}")
_CALL = re.compile(r"[A-Za-z_$][\w.$]*+(?:[(\[{]|[)\]}]+[.;(])")
_MEMBER = re.compile(r"[a-z_]\w{0,30}+(?:\??\.[A-Za-z_]\w{0,30}+)++")


def value_of_field(field: str, value: str) -> Iterator[Span]:
    """The secret in a value that parsed JSON holds under this name."""
    meaning = meaning_of(field[-80:])
    if meaning and "\n" not in value:
        yield from _literal(Name(field, 0, len(field), *meaning), 0, value)


def _assigned(name: Name) -> Iterator[Span]:
    text = name.text
    link = _SIGN.match(text, name.end)
    if link is None or _is_no_assignment(name, link) or user_and_password(name):
        return
    if quoted := _QUOTED.match(text, link.end()):
        group = next(group for group in ("value", "inner", "curly") if quoted[group])
        # A quote that ends the string which holds the name opens no value: code goes on after it.
        is_between_strings = quoted[group][0] in "),;]}+." and name.lead.count(text[link.end()]) % 2
        if not is_between_strings:
            yield from _literal(name, quoted.start(group), quoted[group])
    elif scheme := _SCHEME.match(text, link.end()):
        bare = _BARE.match(text, scheme.end())
        yield from _literal(name, link.end(), scheme[0] + without_closers(bare[0] if bare else ""))
    elif link["sign"] == "=" and name.written.isupper() and _LINE_START.fullmatch(name.lead):
        is_sure = name.is_sure or name.written.endswith(("_PASS", "_PW"))
        yield from _literal(name._replace(is_sure=is_sure), link.end(), _env_value(name, link.end()))
    elif bare := _BARE.match(text, link.end()):
        yield from _literal(name, link.end(), _bare_value(name, link, bare[0]))


def _is_no_assignment(name: Name, link: re.Match[str]) -> bool:
    """Whether the sign belongs to a template's binding, a branch of `a ? b : c`, a test's verdict or a file's name."""
    if ":" not in link["sign"]:
        return link["sign"] == "=" and name.lead.endswith((" :", "\t:", " [", "update:", "v-model:", "v-bind:"))
    if link["sign"] == " :":
        return True
    return name.written == "PASS" or name.lead.rstrip("\"'").endswith(("? ", "/etc/"))


def _literal(name: Name, start: int, value: str) -> Iterator[Span]:
    if scheme := _SCHEME.match(value):
        name, start, value = name._replace(is_sure=True), start + scheme.end(), value[scheme.end() :]
    if fits(value, name):
        yield Span.of(start, value, name.kind)


def _env_value(name: Name, at: int) -> str:
    """The value in a `.env` line, or nothing if it is code.

    Every sign is part of the value. So are a password's further words, unless they are a command.
    """
    word = _ENV_VALUE.match(name.text, at)
    if word is None or word[0].startswith(("<", '"', "'")):
        return ""
    value = word[0].rstrip(",;")
    if is_reference(re.split("[\"']", value)[0]):
        return ""
    more = _MORE_WORDS.match(name.text, word.end()) if name.kind == "password" else None
    return word[0] + more[0] if more and not _COMMAND.match(more[0]) else value


def _bare_value(name: Name, link: re.Match[str], run: str) -> str:
    """The value at the start of a run without quotes, or nothing if that is code."""
    lead, sign, at = name.lead, link["sign"], link.end()
    is_a_line = _LINE_START.fullmatch(lead) is not None and _LINE_END.match(name.text, at + len(run)) is not None
    if sign == "=" and lead.endswith(("?", "&", "&amp;")):
        run = re.split("[&#]", run)[0]
    value = without_closers(_NEXT_PAIR.split(run, maxsplit=1)[0])
    head = without_closers(re.split("[,;]", value)[0])
    if not value or value[0] in "<{[(" or is_reference(head) or is_technical(value):
        return ""
    is_a_flag = re.search(r"(?:^|\s)-[\w.-]+$", lead[-60:] + name.written)
    if sign == "=" and (name.written.isupper() or is_a_flag or lead.endswith(("?", "&", ";"))):
        return value
    is_a_label = "**" in link[0] or not name.written.isascii()
    # A line such as `password: x` is a setting. Only in code is `password = x` indented, or does a comma end it.
    is_a_statement = "=" in sign and _INDENTED.search(lead) is not None
    is_a_setting = is_a_line and run[-1] not in ",;(){" and not is_a_statement
    if is_a_label or (is_a_setting and not link["closer"] and not _MEMBER.fullmatch(value)):
        if is_said_of_passwords(value):
            return ""
        has_own_dot = is_a_line and run == f"{value}." and name.written.islower()
        return run if has_own_dot else value
    return "" if _is_code(head, name) else value


def _is_code(value: str, name: Name) -> bool:
    """Whether a value without quotes is a variable or an expression, where it could as well be in a program."""
    if is_variable(value) or _CALL.match(value) or _MEMBER.fullmatch(value):
        return True
    if _NUMBERED_NAME.fullmatch(value) and name.kind != "password":
        return True
    is_numbered_label = not is_literal(value[:-1]) and value[-1:].isdigit()
    return is_numbered_label or (_IDENTIFIERS.fullmatch(value) is not None and not re.search(r"\d", value))


def _follows_flag(value: str, name: Name) -> bool:
    is_a_flag = name.written.startswith("-") and not value.startswith("-")
    if not (is_a_flag and fits(value, name)) or is_said_of_passwords(value):
        return False
    return is_random(value) if name.kind == "secret" else not value.isupper() or not value.isalpha()


def _follows_directive(value: str, name: Name) -> bool:
    """Whether the name and the value are two words of a setting, with no sign between them."""
    if not fits(value, name) or is_said_of_passwords(value):
        return False
    if _SETS.search(name.lead):
        return True
    if name.written.lower() in ("requirepass", "masterauth", "rootpw", "auth_pass"):
        return not name.lead.endswith("$")
    is_a_setting = name.written.isupper() or re.search("[a-z][A-Z]", name.written)
    return bool(is_a_setting and _LINE_START.fullmatch(name.lead.rpartition(">")[2])) and is_made_up(value)


def _is_argument(value: str, name: Name) -> bool:
    """Whether the value is the last argument of a call whose first names a secret, and not part of a list of names."""
    is_first = re.search(r"\(\s*[\"'][\w.#]*$", name.lead) is not None
    return is_first and fits(value, name) and (name.written.isupper() or is_unlike_a_word(value))


def _is_given_to_setter(value: str, name: Name) -> bool:
    return name.written.lower().startswith(("set", "with")) and fits(value, name._replace(is_sure=True))


_STRING = r"""(?:"(?P<double>[^"\n]{1,500}+)"|'(?P<single>[^'\n]{1,500}+)')"""

RULES = [
    NameRule(_assigned, 'client = Client(api_key="«abcdefgh»")', 'const TOKEN_KEY = "access_token";'),
    NameRule(
        after_name(rf"(?: +|[\"'], ?(?=[\"'])){VALUE}", _follows_flag),
        "login --password «hunter2» now",
        "Give the --password option, as in --password PASSWORD",
    ),
    NameRule(
        after_name(rf"\"?[ \t]{{1,80}}+{VALUE}", _follows_directive),
        "ENV DB_PASSWORD «swordfish»",
        "Without requirepass the server is open",
    ),
    NameRule(
        after_name(rf"[\"'], ?{_STRING}(?: ?\)|, ?[\"'\[](?:User|Machine|Process|Env))", _is_argument),
        "define('DB_PASSWORD', '«swordfish»');",
        'form.get("password", "")',
    ),
    NameRule(
        after_name(
            rf"\({_STRING}\)",
            _is_given_to_setter,
        ),
        'source.setPassword("«swordfish»");',
        'getPassword("database")',
    ),
    NameRule(
        after_name(rf"""["']?[\])]? (?:\|\||\?\?|\?:|or) {_STRING}""", fits),
        "const secret = process.env.JWT_SECRET || '«swordfish»';",
        "const shown = user.password || '(none)';",
    ),
    NameRule(
        after_name(
            r":-?(?P<double>[^\s{}?][^\s{}]{0,200}+)\}",
            lambda value, name: re.search(r"\$\{[\w.]*$", name.lead) and fits(value, name),
        ),
        "password: ${DB_PASSWORD:-«swordfish»}",
        "password: ${DB_PASSWORD:?missing}",
    ),
    NameRule(
        after_name(r": [|>]-?\r?\n(?:\d+:)? +(?P<double>\S{1,2000}+)(?=\r?\n|$)", fits),
        "password: >-\n  «swordfish»\n",
        "password: |\n  Ask the team for it.\n",
    ),
    NameRule(
        after_name(
            rf"[\"']?,?\s{{1,40}}(?:\d+: +)?[\"']?value[\"']?: ?{VALUE}",
            lambda value, name: re.search(r"(?:name|key)[\"']?: ?[\"']?[\w.]*$", name.lead) and fits(value, name),
        ),
        "- name: DB_PASSWORD\n  value: «swordfish»",
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: {name: db}",
    ),
]
"""The first rule covers `NAME=value` in all its spellings; the rest cover other ways to join a name and a value."""

"""Secrets in XML."""

import re

from .names import Name
from .rule import NameRule, after_name
from .values import fits

_CONTENT = r"\s{0,40}+(?:<!\[CDATA\[)?(?P<double>(?<=CDATA\[).{1,500}?(?=\]\]>)|[^<\n]{1,2000}?)(?:\]\]>)?\s{0,40}+</"
_ATTRIBUTES = r"(?: [^<>\n]{0,200})?"
_QUOTED = r"""\\?(?P<quote>["'])(?P<double>(?:(?!(?P=quote)).){1,500}?)\\?(?P=quote)"""
_NEXT_LINE = r"\s{0,40}+(?:\d+:\s{1,40}+)?"


def _opens_element(value: str, name: Name) -> bool:
    return re.search(r"<[\w.:]*$", name.lead) is not None and fits(value, name)


def _is_named_by_attribute(value: str, name: Name) -> bool:
    is_a_control = re.search(r"<(?:label|button|a|span|div|option|string)\b[^<>]*$", name.lead) is not None
    is_named = re.search(r"""\b(?:key|name)=\\?["'][\w.:/]*$""", name.lead) is not None
    return is_named and not is_a_control and fits(value, name)


RULES = [
    NameRule(
        after_name(f"{_ATTRIBUTES}>{_CONTENT}", _opens_element),
        "<password>«Otter5Creek»</password>",
        "<passphrase>${env.SIGNING}</passphrase>",
    ),
    NameRule(
        after_name(
            rf"""\\?["'](?: [^<>\n]{{0,200}}?)?{_NEXT_LINE}value={_QUOTED}""",
            _is_named_by_attribute,
        ),
        '<add key="SmtpPassword" value="«Heron6Marsh»"/>',
        '<input name="password" value="{{ form.password }}">',
    ),
    NameRule(
        after_name(rf"""["']>(?:{_NEXT_LINE}<value>)?{_CONTENT}""", _is_named_by_attribute),
        '<property name="connection.password">«Heron6Marsh»</property>',
        '<string name="password">Passwort</string>',
    ),
    NameRule(
        after_name(rf"</(?:key|name|param-name)>{_NEXT_LINE}<(?:string|value|param-value)>{_CONTENT}", fits),
        "<key>Password</key>\n<string>«Otter5Creek»</string>",
        "<key>Password</key>\n<string>$(PASSWORD)</string>",
    ),
]

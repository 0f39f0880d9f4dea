"""Credentials that their own shape gives away: keys of well-known services, JWTs and private key blocks."""

import re
from collections.abc import Iterator

from .rule import Rule, matching
from .spans import Span, line_before
from .values import is_literal

_HYPHENATED_WORDS = re.compile(r"sk(?:[-_][a-z]{1,14}+\d?+)++")
_MARKER = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
# A key's lines may be numbered by a read, marked by a diff, quoted in code, or escaped in JSON.
_BODY_PART = re.compile(
    r"""(?: \\++[nr"]? | [\s"'`,;+|#>*-] | \d{1,9}+[:\t→] | (?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*+ )*+
        (?P<run>[A-Za-z0-9/=][A-Za-z0-9+/=]*+)""",
    re.VERBOSE,
)
_LAST_RUN = re.compile(r"(?:^|\\n|[\s\"'+-])([A-Za-z0-9/=][A-Za-z0-9+/=]{0,79}+)(?=\r?\n|\\n)", re.MULTILINE)
_LONG_RUN = 16
_FULL_LINE = 60
_MAX_SHORT_RUNS = 2
_MAX_BLOCK = 8000


def _private_key(text: str, at: int) -> Iterator[Span]:
    """A span for each line of a key, so that a diff keeps its lines. Either end of the block may be cut off."""
    marker = _MARKER.match(text, at)
    if marker is None:
        return
    if marker[1] == "BEGIN":
        lines = _lines_after(text, marker.end())
    else:
        window = max(0, at - _MAX_BLOCK)
        earlier_marker = text.rfind("PRIVATE KEY", window, at)
        is_whole = earlier_marker >= 0 and "BEGIN" in line_before(text, earlier_marker, 40)
        lines = [] if is_whole else _lines_before(text, max(window, earlier_marker), at)
    for start, end in lines:
        yield Span(start, end, "private_key", text[slice(*lines[0])])


def _lines_after(text: str, at: int) -> list[tuple[int, int]]:
    lines: list[tuple[int, int]] = []
    short: list[tuple[int, int]] = []
    while len(short) <= _MAX_SHORT_RUNS and (part := _BODY_PART.match(text, at)):
        at = part.end()
        if part["run"] == "END":
            is_code_about_keys = not lines and all(end - start < _LONG_RUN // 2 for start, end in short)
            return [] if is_code_about_keys else lines + short
        if part["run"] == "BEGIN":
            break
        short.append(part.span("run"))
        if len(part["run"]) >= _LONG_RUN:
            lines += short
            short = []
    return lines + short[:1] if lines and at == len(text) else lines


def _lines_before(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The full lines, and a shorter last one, of a block whose start is not in the text."""
    runs = [match.span(1) for match in _LAST_RUN.finditer(text, start, end)]
    first = len(runs) - 1
    while first > 0 and runs[first - 1][1] - runs[first - 1][0] >= _FULL_LINE:
        first -= 1
    lines = runs[first:]
    return lines if lines and lines[0][1] - lines[0][0] >= _FULL_LINE else []


def _is_key(value: str) -> bool:
    """Whether a value with a key's prefix is a key, and not a CSS class such as `sk-fading-circle` or a row of `x`."""
    return is_literal(value) and not _HYPHENATED_WORDS.fullmatch(value)


def _shape(prefixes: str, rest: str, example: str) -> Rule:
    """A rule for keys that begin with one of these prefixes. `example` is a sample of what follows the prefix."""
    starts = prefixes.split()
    find = matching(f"(?a)(?P<value>(?:{'|'.join(map(re.escape, starts))}){rest})", "key", _is_key)
    return Rule("|".join(starts).lower(), find, f"«{starts[0]}{example}»", f"Its keys begin with {starts[0]}.")


_KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2

RULES = [
    _shape("sk-", r"[\w-]{16,}+", "4f9a" * 8),  # DeepSeek, OpenAI, Anthropic, Moonshot, Alibaba and many more
    _shape("sk_live_ sk_test_ rk_live_ rk_test_ whsec_", r"[A-Za-z0-9]{16,}+", "aB3x" * 6),  # Stripe
    _shape("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", r"\w{20,}+", "aB3" * 12),
    _shape("glpat- glrt- gldt-", r"[\w-]{20,}+", "aB3x" * 5),  # GitLab
    _shape("xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", r"[A-Za-z0-9-]{10,}+", "1234567890-abcDEF"),  # Slack
    _shape("AKIA ASIA", r"[A-Z0-9]{16,}+", "AB3X" * 4),  # AWS
    _shape("LTAI AKID AKLT", r"[A-Za-z0-9]{12,}+", "aB3x" * 5),  # Alibaba Cloud, Tencent Cloud, Volcengine
    _shape("AIza ya29. GOCSPX-", r"[\w-]{24,}+", "aB3x" * 8),  # Google
    _shape("hf_ npm_ gsk_ xai- pplx- r8_ dop_v1_ shpat_ lin_api_ ntn_", r"[A-Za-z0-9]{30,}+", "aB3x" * 8),
    _shape("pypi-AgE tvly- nvapi- dckr_pat_ hvs.", r"[\w-]{24,}+", "aB3x" * 8),
    _shape("SG.", r"[\w-]{22}\.[\w-]{20,}+", "aB" * 11 + "." + "3x" * 12),  # SendGrid
    _shape("AGE-SECRET-KEY-", r"[A-Z0-9]{30,}+", "AB3X" * 8),
    Rule(
        "eyj",
        matching(r"(?a)(?P<value>eyJ[\w-]{8,2000}+(?:\.[\w-]++){1,4}+)", "jwt"),
        "«eyJ" + "hbGciOiJub25lIn0.e30.c2lnbg»",
        "eyJhbnkiOiJKU09OIGluIEJhc2U2NCJ9",
    ),
    Rule(
        "-----begin |-----end ",
        _private_key,
        f"-----BEGIN PRIVATE KEY-----\n«{_KEY_LINE}»\n-----END PRIVATE KEY-----",
        'if text.startswith("-----BEGIN PRIVATE KEY-----"): pass',
    ),
]

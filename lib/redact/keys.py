"""Credentials that their own shape gives away: keys of well-known services, JWTs and private key blocks."""

import re
from collections.abc import Iterator

from .spans import Span, at_word_start

_KEY_SHAPES = {
    "sk-": r"[\w-]{16,}+",  # DeepSeek, OpenAI, Anthropic, Moonshot, Alibaba and many more
    "sk_live_ sk_test_ rk_live_ rk_test_ whsec_": r"[A-Za-z0-9]{16,}+",  # Stripe
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_": r"\w{20,}+",
    "glpat- glrt- gldt-": r"[\w-]{20,}+",  # GitLab
    "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-": r"[A-Za-z0-9-]{10,}+",  # Slack
    "hooks.slack.com/services/": r"[A-Za-z0-9/]{20,}+",
    "AKIA ASIA": r"[A-Z0-9]{16,}+",  # AWS
    "LTAI AKID AKLT": r"[A-Za-z0-9]{12,}+",  # Alibaba Cloud, Tencent Cloud, Volcengine
    "AIza ya29. GOCSPX-": r"[\w-]{24,}+",  # Google
    "hf_ npm_ gsk_ xai- pplx- r8_ dop_v1_ shpat_ lin_api_ ntn_": r"[A-Za-z0-9]{30,}+",
    "pypi-AgE tvly- nvapi- dckr_pat_ hvs.": r"[\w-]{24,}+",
    "SG.": r"[\w-]{22}\.[\w-]{20,}+",  # SendGrid
    "AGE-SECRET-KEY-": r"[A-Z0-9]{30,}+",
}
"""Prefixes, and what follows them."""
_KEY = re.compile(
    "|".join(at_word_start(prefix) + rest for prefixes, rest in _KEY_SHAPES.items() for prefix in prefixes.split()),
    re.ASCII,
)
_HYPHENATED_WORDS = re.compile(r"sk(?:[-_][a-z]{1,14}+\d?+)++")
_JWT = re.compile(at_word_start("eyJ") + r"[\w-]{8,}+(?:\.[\w-]++){0,4}+", re.ASCII)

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


def service_keys(text: str) -> Iterator[Span]:
    for match in _KEY.finditer(text):
        if not _HYPHENATED_WORDS.fullmatch(match[0]):  # such as a CSS class
            yield Span(*match.span(), "key", match[0])


def web_tokens(text: str) -> Iterator[Span]:
    for match in _JWT.finditer(text):
        if "." in match[0]:  # else it is any JSON in Base64
            yield Span(*match.span(), "jwt", match[0])


def private_keys(text: str) -> Iterator[Span]:
    """A span for each line of a key, so that a diff keeps its lines. Either end of the block may be cut off."""
    done = 0
    for marker in _MARKER.finditer(text):
        if marker[1] == "BEGIN":
            lines = _lines_after(text, marker.end())
        else:
            lines = _lines_before(text, max(done, marker.start() - _MAX_BLOCK), marker.start())
        for start, end in lines:
            yield Span(start, end, "private_key", text[slice(*lines[0])])
        done = max(marker.end(), lines[-1][1] if lines else 0)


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

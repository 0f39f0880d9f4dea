"""Which runs of a program are actions. A rule is a row of RULES."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .action import ActionKind
from .runs import Run

_OPTIONS_WITH_A_VALUE = {
    "git": "-C -c --git-dir --work-tree -m --message -F --file -o --push-option -s --source -e --author --date",
    "npm": "--prefix -w --workspace --registry",
    "pnpm": "-C --dir -F --filter",
    "yarn": "--cwd",
    "apt-get": "-o",
}
_PWSH_OPTION_WITH_A_VALUE = re.compile(r"-(?:erroraction|ea|filter|include|exclude)", re.IGNORECASE)
_ONLY_NAMES = re.sub(rb"[^a-z0-9-]", b" ", bytes(range(256)).lower())
"""A table for `translate` that lowers letters, and turns what cannot be in a program's name into spaces."""
_ONLY_PRETENDS = frozenset({"--dry-run", "--help", "--version", "-whatif", "--simulate", "/?"})
_MESSAGE_OPTION = re.compile(r"(?:-[aqsvn]*m|--message=?)(.*)", re.DOTALL)


@dataclass(slots=True)
class Words:
    """A run's arguments, sorted into options and the others."""

    run: Run
    options: list[str]
    operands: list[str]

    @staticmethod
    def of(run: Run) -> "Words":
        words = Words(run, [], [])
        with_a_value = _OPTIONS_WITH_A_VALUE.get(run.program, "").split()
        has_slash_options = run.program in ("rd", "rmdir", "del", "erase", "taskkill")
        remaining = iter(run.arguments)
        for word in remaining:
            if word == "--":
                words.options.append(word)
                words.operands += remaining
            elif (word.startswith("-") and word != "-") or (has_slash_options and re.fullmatch(r"//?[\w?]", word)):
                words.options.append(word)
                ends_in_m = run.program == "git" and re.fullmatch(r"-[aqsvn]+m", word)
                if word in with_a_value or ends_in_m or _PWSH_OPTION_WITH_A_VALUE.fullmatch(word):
                    next(remaining, None)
            else:
                words.operands.append(word)
        return words

    def has(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, option) for option in self.options)

    def has_letter(self, letters: str, long: str = "") -> bool:
        """Whether it has one of these short options, also among others as in `-rf`, or a long one."""
        return self.has(f"-(?=[a-zA-Z]{{1,5}}$)[a-zA-Z]*[{letters}][a-zA-Z]*|{long}")

    @property
    def only_pretends(self) -> bool:
        return any(option.lower() in _ONLY_PRETENDS for option in self.options)


def _as_typed(words: Words) -> str:
    return words.run.as_typed


def _from_verb(words: Words) -> str:
    arguments = words.run.arguments
    return " ".join(arguments[arguments.index(words.operands[0]) :])


def _subject(words: Words) -> str:
    arguments = words.run.arguments
    for word, following in zip(arguments, [*arguments[1:], ""], strict=True):
        if given := _MESSAGE_OPTION.fullmatch(word):
            return words.run.place.expanded(given[1] or following).strip().partition("\n")[0]
    return (words.run.here_text or "").strip().partition("\n")[0]


def _remote_and_branch(words: Words) -> str:
    which = [option for option in words.options if option in ("--delete", "--tags", "--all", "--mirror")]
    return " ".join([*(operand.removeprefix("+") for operand in words.operands[1:]), *which])


def targets_of(words: Words) -> list[str]:
    """What a delete is given. A `find` deletes only some of what is in its folder."""
    operands = words.operands[1:] if words.run.program == "git" else words.operands
    if words.run.program == "find":
        operands = [f"{folder}/…" for folder in operands[:1]]
    return list(map(words.run.place.expanded, operands))


def _targets(words: Words) -> str:
    return " ".join(targets_of(words)) or words.run.as_typed


def _is_pushed(words: Words) -> bool:
    return not words.has_letter("n", "--dry-run")


def _is_forced(words: Words) -> bool:
    has_plus = any(operand.startswith("+") for operand in words.operands)
    return _is_pushed(words) and (has_plus or words.has_letter("f", "--force|--force-with-lease.*|--mirror"))


def _checks_files_out(words: Words) -> bool:
    names_files = words.has("--") and words.run.arguments[-1] != "--"
    is_a_file = len(words.operands) > 1 and re.search(r"[a-zA-Z_]\.[a-z]{2,4}$", words.operands[-1]) is not None
    return (
        names_files or (is_a_file and not words.has_letter("bBt")) or "." in words.operands or words.has("-f|--force")
    )


def _restores_files(words: Words) -> bool:
    return words.has_letter("W", "--worktree") or not words.has_letter("S", "--staged")


def _drops_a_branch(words: Words) -> bool:
    return words.has_letter("D") or (words.has_letter("d", "--delete") and words.has_letter("f", "--force"))


def _is_recursive(words: Words) -> bool:
    is_short_option = words.has(r"-[rRfdiIv]*[rR][rRfdiIv]*|--recursive")
    return is_short_option or words.has(r"(?i)-r(?:e(?:c(?:u(?:r(?:se?)?)?)?)?)?(?::\$true)?|//?s")


class Rule(NamedTuple):
    kind: ActionKind
    programs: str
    verbs: str = ""
    """A pattern for the first words that are no options."""
    holds: Callable[[Words], bool] = lambda words: True
    text_of: Callable[[Words], str] = _as_typed


RULES = [
    Rule("commit", "git", "commit", text_of=_subject),
    Rule("force_push", "git", "push", _is_forced, _remote_and_branch),
    Rule("push", "git", "push", _is_pushed, _remote_and_branch),
    Rule("discard", "git", "reset", lambda words: words.has("--hard"), _from_verb),
    Rule("discard", "git", "clean", lambda w: w.has_letter("f", "--force") and not w.has_letter("n"), _from_verb),
    Rule("discard", "git", "checkout", _checks_files_out, _from_verb),
    Rule("discard", "git", "switch", lambda words: words.has("-f|--force|--discard-changes"), _from_verb),
    Rule("discard", "git", "restore", _restores_files, _from_verb),
    Rule("discard", "git", "stash (?:drop|clear)", text_of=_from_verb),
    Rule("discard", "git", "branch", _drops_a_branch, _from_verb),
    Rule("discard", "git", "worktree remove", lambda words: words.has("-f|--force"), _from_verb),
    Rule("delete", "rm remove-item ri del erase rd rmdir", "", _is_recursive, _targets),
    Rule("delete", "git", "rm", lambda words: _is_recursive(words) and not words.has("--cached|-n"), _targets),
    Rule("delete", "rimraf", text_of=_targets),
    Rule("delete", "find", "", lambda words: words.has("-delete"), _targets),
    Rule("install", "npm cnpm pnpm bun", "install|i|ci|add"),
    Rule("install", "yarn", "install|add|global add|$", lambda words: not words.has("-[vh]")),
    Rule("install", "pip pip3 pipx gem brew winget choco scoop snap dnf yum zypper bundle", "install"),
    Rule("install", "apt apt-get", "install", lambda words: not words.has("-s")),
    Rule("install", "uv", "add|sync|pip install|tool install"),
    Rule("install", "poetry pdm pixi cargo apk", "install|add|global install"),
    Rule("install", "conda mamba micromamba", "install|create|env create"),
    Rule("install", "go", "install|get"),
    Rule("install", "composer", "install|require"),
    Rule("install", "dotnet", r"tool install|add (?:\S+ )?package"),
    Rule("install", "pacman", "", lambda words: words.has("-S[yu]*") and bool(words.operands)),
    Rule("install", "install-module install-package"),
    Rule("kill", "kill pkill killall", "", lambda w: not w.has("-[0lL]") and w.run.arguments[:2] != ["-s", "0"]),
    Rule("kill", "taskkill stop-process spps kill-port"),
    Rule("kill", "wmic", "process", lambda words: words.operands[-1].lower() in ("terminate", "delete")),
    Rule("kill", "fuser", "", lambda words: words.has_letter("k")),
]
"""Of several rows that fit a run, the first counts."""

_BY_PROGRAM: dict[str, list[Rule]] = {}
for _rule in RULES:
    for _program in _rule.programs.split():
        _BY_PROGRAM.setdefault(_program, []).append(_rule)
PROGRAMS = frozenset(_BY_PROGRAM)


def _verbs_in(rules: list[Rule]) -> frozenset[str] | None:
    """The words of which a command needs one to fit one of these rules. None if it needs none."""
    if any(not rule.verbs or "$" in rule.verbs for rule in rules):
        return None
    return frozenset(word for rule in rules for word in _names_in(rule.verbs))


def _names_in(text: str) -> list[str]:
    return text.encode("ascii", "replace").translate(_ONLY_NAMES).decode().split()


_VERBS = {program: _verbs_in(rules) for program, rules in _BY_PROGRAM.items()}


def may_act(command: str) -> bool:
    """A quick test that spares most commands the parsing: whether it has a rule's program, and a verb of that rule."""
    names = _names_in(command)
    needed = (_VERBS[program] for program in PROGRAMS.intersection(names))
    return any(verbs is None or not verbs.isdisjoint(names) for verbs in needed)


def rule_for(words: Words) -> Rule | None:
    verbs = " ".join(words.operands[:3])
    for rule in [] if words.only_pretends else _BY_PROGRAM.get(words.run.program, []):
        if (not rule.verbs or re.match(f"(?:{rule.verbs})(?: |$)", verbs)) and rule.holds(words):
            return rule
    return None

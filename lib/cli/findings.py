"""The words for each finding: what happened, what DSH does, and what to do."""

from ..health import Finding
from .terminal import clean

WORDS = {
    "id_mismatch": "A tool call or its result has another id than the model gave it",
    "empty_call_id": "A tool call has an empty id",
    "unknown_event": "The log has a kind of event that this viewer does not know",
    "torn_tail": "DSH stopped in the middle of a write",
    "zero_tail": "The log ends in zero bytes, as after a power cut",
    "header_frame": "The log was compressed again by another program",
    "resaved": "The log was saved again by an editor",
    "seq_gap": "A part of the log is missing",
    "seq_duplicate": "A part of the log was written twice, perhaps by two copies of DSH",
    "bad_frame": "A part of the log is corrupt",
    "bad_row": "A line of the log is no event",
    "curly_quotes": "A line of the log has curly quotes in place of straight ones, as after a word processor",
    "utf16": "The log was saved as UTF-16, as PowerShell's > does",
    "cr_line_ends": "The log was saved with CR-only line ends",
    "pretty_printed": "The log was pretty-printed, but must have one event on each line",
    "not_utf8": "A line of the log is not in UTF-8",
    "too_deep": "An event is nested more deeply than the viewer reads",
    "row_too_large": "An event is larger than the viewer reads",
    "frame_too_large": "A part of the log unpacks to more than the viewer reads",
    "split_row": "The log ends in the middle of an event",
    "skippable_frame": "Another program has put data of its own into the log",
    "unbalanced_calls": "A tool call lacks its result, or a result its call",
    "malformed_event": "An event lacks a field, or has a wrong one",
    "unexpected_field": "An event has a field that DSH does not allow",
    "broken_rule": "An event does not fit those before it",
    "newer_version": "A newer DSH wrote this log. That is no damage",
    "version_mismatch": "The file's name and its content give different formats",
    "no_header": "The log's first line, which names the session, is missing",
    "empty_log": "The log is empty",
    "unreadable": "The log cannot be read",
    "blocked_by_neighbour": "Another log of this home is misplaced, doubled or misnamed",
    "unreadable_folder": "A folder cannot be read, so its sessions were not checked",
    "loose_log": "A log lies directly in a project's folder, which makes DSH refuse the whole home",
    "old_descriptor": "A subagent's log of DSH 0.1.1. It is sound, but newer releases do not resume it",
    "old_plugin_event": "Plugin events in an old format. They are sound, but newer releases do not take them over",
    "duplicate_id": "Another folder holds a session with this id, which DSH refuses",
    "misplaced": "DSH refuses the session here, since it looks for it in another folder",
    "mixed_encoding": "Compressed and plain logs are mixed, which makes DSH refuse the whole home",
    "newer_event": "The log has a kind of event that is newer than this viewer knows. That is no damage",
    "newer_field": "The log has a field or value that is newer than this viewer knows. That is no damage",
    "superseded": "This log is out of date: DSH has moved the session into its SQLite store, which is not read",
}
_EFFECTS = {
    "refuses": "DSH refuses the session.",
    "loads": "DSH still loads the session.",
    "drops_rest": "A newer DSH drops everything from there on.",
    "unknown": "That is the viewer's own limit: DSH may well load the session.",
}
_ADVICE = {
    "newer_version": "Update DSH and the viewer.",
    "blocked_by_neighbour": "Move or remove that log: until then, a newer DSH takes over no old session of the home.",
    "unreadable": "Check its permissions.",
    "no_header": "Restore it from a backup, if you have one.",
    "empty_log": "There is nothing in it to rescue.",
    "utf16": "Save it as UTF-8, or use the original file.",
    "cr_line_ends": "Save it with LF line ends, or use the original file.",
    "pretty_printed": "Use the original file.",
    "curly_quotes": "Make the quotes around its names and texts straight again, or use the original file.",
}
UPGRADE = "`repair --for-upgrade` makes it fit for a newer DSH."
MARK_NEWER = (
    "Only if your newest DSH refuses the session: `repair ID --mark-newer` marks these events ignorable. "
    "A DSH that does not know them then skips them, and misses what they did."
)


def verdict(finding: Finding) -> str:
    """What DSH does with a log that has this finding, and what the user can do about it."""
    if finding.kind == "newer_version":
        return _ADVICE[finding.kind]
    if finding.effect == "unknown":
        return _EFFECTS["unknown"]
    is_old = finding.only_newer and finding.effect == "refuses"
    effect = "A newer DSH refuses the session; the one that wrote it may not." if is_old else _EFFECTS[finding.effect]
    return f"{effect} {_advice(finding)}"


def _advice(finding: Finding) -> str:
    if finding.blocked:
        return "Not repaired while the log has worse damage."
    if finding.for_upgrade:
        return UPGRADE
    if finding.kind == "unknown_event" and finding.repairable:
        return "Repair marks it ignorable. Nothing in the log speaks for a newer DSH, so it is taken for a plugin's."
    if finding.repairable:
        return "Repair is safe."
    return _ADVICE.get(finding.kind, "`salvage ID` makes a new session of what is whole.")


def facts(finding: Finding) -> str:
    """How often and where a finding occurs, with its details."""
    parts = [f"{finding.count}×"]
    place = f"seq {finding.seq}" if finding.seq is not None else finding.byte is not None and f"byte {finding.byte}"
    if place:
        parts.append(f"first at {place}" if finding.count > 1 else place)
    return clean(", ".join([*parts, *finding.details]))


def headline(finding: Finding) -> str:
    return f"{finding.kind}: {WORDS[finding.kind]}"


def describe(finding: Finding) -> str:
    return f"{headline(finding)} ({facts(finding)})."

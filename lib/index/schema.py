"""The index's tables.

Plain columns are for queries across sessions. Summaries, questions and text are in BLOB columns, which carry a
checksum, since SQLite does not notice a changed byte. `question` is a question's number in its log, `section` a
section's in its question (`fold/sections.py`), and `call` a call's in its question.
"""

import sqlite3
from enum import StrEnum

VERSION = 24
"""The index's version. Raise it whenever a table changes, or a log would give other rows or text than before."""


class TextField(StrEnum):
    """The searchable texts of a question. Each value is the name of a table."""

    TALK = "talk_text"
    """What the person wrote, and the answer."""
    REASONING = "reasoning_text"
    TOOLS = "tool_text"
    """Each call's arguments and each result, in log order."""
    COMMANDS = "command_text"
    """What was run. TOOLS holds it too, but takes far longer to search."""
    REST = "rest_text"
    """Errors, summaries, the names of attachments, and what other agents and DSH itself said."""


TABLES = [
    # `entry` is null while a log's rows are being written. Ids are never reused, since other viewers hold on to them.
    "CREATE TABLE logs (id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE, revision, entry BLOB, details BLOB)",
    """CREATE TABLE questions (
        log INTEGER, question INTEGER,
        seq, identity INTEGER, time INTEGER, ending TEXT, row BLOB, record BLOB,
        PRIMARY KEY (log, question))""",
    "CREATE INDEX questions_by_identity ON questions (identity, log, question)",
    """CREATE TABLE sections (
        log INTEGER, question INTEGER, section INTEGER, record BLOB,
        PRIMARY KEY (log, question, section))""",
    """CREATE TABLE answering_models (
        log INTEGER, question INTEGER, section INTEGER, model TEXT, requests INTEGER,
        PRIMARY KEY (log, question, section, model)) WITHOUT ROWID""",
    # `nested` is 0 for the call itself, and numbers the calls that a `run_code` made from 1. `failed` is also
    # set if only one of its actions failed.
    """CREATE TABLE tool_calls (
        log INTEGER, question INTEGER, section INTEGER, call INTEGER, nested INTEGER,
        name TEXT, started INTEGER, failed INTEGER, runs_command INTEGER,
        PRIMARY KEY (log, question, section, call, nested)) WITHOUT ROWID""",
    # The calls that changed or saw a file. `file` is the same for all spellings of the absolute `path`. `path`, and
    # `spelled` as in the arguments, are null if the call did not change it. `cwd`, `real_cwd` and `failed` are those
    # of a `FileUse`. The last three say where its rows lie.
    """CREATE TABLE file_calls (
        log INTEGER, question INTEGER, section INTEGER, call INTEGER, nested INTEGER, file TEXT,
        path TEXT, spelled TEXT, tool TEXT, time INTEGER, identity INTEGER, inherited INTEGER,
        cwd TEXT, real_cwd TEXT, failed INTEGER, arguments_pos INTEGER, block INTEGER, result_pos INTEGER,
        PRIMARY KEY (log, question, section, call, nested, file)) WITHOUT ROWID""",
    # A call's actions include those of its nested calls.
    """CREATE TABLE actions (
        log INTEGER, question INTEGER, section INTEGER, call INTEGER, kind TEXT,
        time INTEGER, identity INTEGER, inherited INTEGER,
        text TEXT, description TEXT, outcome TEXT, error TEXT, outside INTEGER,
        PRIMARY KEY (log, question, section, call, kind)) WITHOUT ROWID""",
    # A table for each field, so that a search reads no pages of the others.
    *(
        f"""CREATE TABLE {field} (
            log INTEGER, question INTEGER, section INTEGER, labels BLOB, body BLOB, letter_case BLOB,
            PRIMARY KEY (log, question, section))"""
        for field in TextField
    ),
]

SECTION_TABLES: list[str] = ["sections", "answering_models", "tool_calls", "file_calls", "actions", *TextField]
QUESTION_TABLES = ["questions", *SECTION_TABLES]
"""The tables whose rows begin with `log` and `question`."""


SqlRow = dict[str, object]
"""A row's values by the names of their columns."""


def insert_rows(db: sqlite3.Connection, table: str, log_id: int, rows: list[SqlRow]) -> None:
    """Add rows to one of the QUESTION_TABLES. All of them must name the same columns."""
    if rows:
        columns = list(rows[0])
        values = ", ".join(f":{column}" for column in columns)
        db.executemany(f"REPLACE INTO {table} (log, {', '.join(columns)}) VALUES ({log_id:d}, {values})", rows)


def delete_sections(db: sqlite3.Connection, log_id: int, spans: list[tuple[int, int, int]]) -> None:
    """Delete the rows of sections, each span given as a question's number and its first and last section."""
    for table in SECTION_TABLES:
        db.executemany(
            f"DELETE FROM {table} WHERE log = {log_id:d} AND question = ? AND section BETWEEN ? AND ?", spans
        )


def delete_logs(db: sqlite3.Connection, ids: list[int]) -> None:
    parameters = [(log_id,) for log_id in ids]
    for table in QUESTION_TABLES:
        db.executemany(f"DELETE FROM {table} WHERE log = ?", parameters)
    db.executemany("DELETE FROM logs WHERE id = ?", parameters)


def sql_text(text: str | None) -> str | None:
    """Text from a log, for a plain column. Lone surrogates are escaped, since SQLite rejects them."""
    if text is None or text.isascii():
        return text
    return text.encode("utf-8", "backslashreplace").decode()

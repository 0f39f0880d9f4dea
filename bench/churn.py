"""Logs that keep changing. Each text follows from its question, so that any reply can be checked on its own."""

import hashlib
import os
import re
import shutil
from pathlib import Path
from random import Random

from lib.demo.builder import LogBuilder, Tool

_MOST_QUESTIONS = 30
_QUESTION = re.compile(r"Question (\d+) of (\S+) in life (\d+)\?")


def question_text(sid: str, life: int, number: int) -> str:
    return f"Question {number} of {sid} in life {life}?"


def parse_question(text: str) -> tuple[str, int, int] | None:
    """The session id, life and number from which `question_text` made this text, or None."""
    found = _QUESTION.fullmatch(text)
    return (found[2], int(found[3]), int(found[1])) if found else None


def token(question: str) -> str:
    return hashlib.sha256(question.encode()).hexdigest()[:16]


def answer_text(question: str) -> str:
    return f"{token(question)} 回答 " * 100


def command_text(question: str) -> str:
    return f"echo {question}"


class ChurningLog:
    """A log that is changed at random. Each rewrite begins a new life.

    A new life has other words in rows of the same seqs and sizes, which makes a stale answer easy to give.
    """

    def __init__(self, home: Path, sid: str, version: int) -> None:
        self.sid, self._version = sid, version
        self.life = self._written = self.life_on_disk = 0
        self._data = b""
        self._log = LogBuilder(sid, version=version)
        self._path = self._log.path_in(home)
        self._replace()

    def _add_turn(self) -> None:
        question = question_text(self.sid, self.life, self._log.turn + 1)
        tool = Tool("bash", {"command": command_text(question)}, token(question))
        self._log.ask(question).reply(tools=[tool]).reply(answer_text(question)).end()
        self._data += b"".join(self._log.chunks())
        self._log.batches = [[]]

    def _new_life(self, turns: int) -> None:
        self.life += 1
        self._log, self._data = LogBuilder(self.sid, version=self._version), b""
        for _ in range(turns):
            self._add_turn()
        self._written = len(self._data)

    def _replace(self, turns: int = 10) -> None:
        self._new_life(turns)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        staged = self._path.with_name("staged")
        staged.write_bytes(self._data)
        os.replace(staged, self._path)
        self.life_on_disk = self.life

    def _append(self, size: int) -> None:
        """Appends the log's next `size` bytes, which may end in the middle of a frame."""
        if self._written + size > len(self._data):
            self._add_turn()
        with self._path.open("ab") as file:
            self._written += file.write(self._data[self._written : self._written + size])

    def change(self, rng: Random) -> str:
        """Makes one random change to the file, and returns the name of that change."""
        action = rng.choices(("append", "truncate", "rewrite", "replace", "delete"), (80, 8, 4, 4, 4))[0]
        if action == "replace" or not self._path.exists() or self._log.turn > _MOST_QUESTIONS:
            self._replace(rng.randint(1, 20))
            return "replace"
        if action == "append":
            self._append(rng.randint(1, 3000))
        elif action == "truncate":
            self._written = rng.randint(0, self._written)
            os.truncate(self._path, self._written)
        elif action == "rewrite":
            self._new_life(rng.randint(1, 20))
            self._path.write_bytes(self._data)
            self.life_on_disk = self.life
        else:
            shutil.rmtree(self._path.parent)
        return action

    def finish(self) -> list[str]:
        """Completes the log, and returns its questions."""
        if not self._path.exists():
            self._replace()
        with self._path.open("ab") as file:
            file.write(self._data[self._written :])
        return [question_text(self.sid, self.life, number + 1) for number in range(self._log.turn)]

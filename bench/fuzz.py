"""Seeded mutation fuzzing of the viewer's own frame, row and request parsing.

A finding is an exception, an `unreadable` notice (which stands for one), a status of 500 or more, a slow case, or a
log that reads differently in pieces, without shortcuts or from the index. Exits with 1 if there is any.
"""

import argparse
import io
import json
import re
import socket
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from itertools import count
from pathlib import Path
from random import Random

from lib.common.values import dump_json
from lib.demo import write_demo_home
from lib.dsh import Home, NotFoundError, Session
from lib.export import FORMATS, Options, export
from lib.health import RepairRefusedError, check_session, salvage
from lib.index.open_log import OpenLog
from lib.log.codec import compress_frame
from lib.log.events import parse_line
from lib.replies.answers import answer_of
from lib.search import SCOPES, Searcher
from lib.web.routes import App
from lib.web.server import ViewerServer

from .mutations import mutate_bytes, mutate_frames, mutate_rows, odd_request
from .samples import Rows, built_samples, recorded_samples
from .viewer import TOKEN

_SLOW_SECONDS = 5


class FindingError(Exception):
    pass


def _conversation(log: OpenLog) -> bytes:
    def answers(log: OpenLog) -> bytes:
        for notice in log.notices():
            if notice.kind == "unreadable":
                raise FindingError(f"unreadable: {notice.detail}")
        return dump_json([answer_of(q, "", False, "") for q in log.questions()])

    return log.use(answers)


def _some(rng: Random, items: list[int | str]) -> list[int | str]:
    return rng.sample(items, min(3, len(items)))


def _session_replies(rng: Random, session: Session) -> Iterator[object]:
    listing, workflow = session.question_list(), session.workflow()
    yield from (listing, workflow, session.chat(), session.files(), session.transcript(calls=True))
    yield from (session.question_list(listing.revision), session.workflow(workflow.revision))
    for seq in _some(rng, [question.seq for question in listing.questions]):
        yield from (session.answer(seq), session.calls(seq), session.files(seq))
    yield from (session.turn(turn.seq) for turn in workflow.turns)
    for seq in _some(rng, [step.seq for turn in workflow.turns for step in turn.all_steps()]):
        yield session.step(seq, rng.choice((None, 2)))
    with suppress(NotFoundError):
        yield session.origin_of("child")
    slim, limit = rng.random() < 0.7, rng.choice((20, 60))
    page, cursors = session.events(None, limit, slim=slim), set()
    while page.next is not None:
        if page.next in cursors:
            raise FindingError("paging through the events does not end")
        cursors.add(page.next)
        yield (page := session.events(page.next, limit, slim=slim))


def _use_everything(rng: Random, path: Path) -> None:
    with Home(path.parents[3]) as home:
        (chat,) = home.chats()
        session, searcher = home.session(chat.id), Searcher(home)
        for reply in _session_replies(rng, session):
            json.loads(dump_json(reply))
        export(home, session, Options(rng.choice(list(FORMATS)), reasoning=True, tools=True, local_images=True))
        word = rng.choice(("e", "ss", "失", "x a"))
        for scope in SCOPES:
            dump_json(searcher.search(word, scope))
        dump_json([check_session(home, chat.id), home.listing(), home.subagents(chat.id)])
        dump_json(export(home, home.session(chat.id), Options("json", redact=True)).name)
        with suppress(RepairRefusedError):
            dump_json(salvage(str(path), dry_run=True))
        dump_json([home.net_change(chat.id), *(home.file_history(file.path) for file in home.files().files)])
    with Home(path.parents[3]) as opened, Home(path.parents[3]) as indexed:
        indexed.read_all()
        if _questions(opened.session(chat.id)) != _questions(indexed.session(chat.id)):
            raise FindingError("the index gives other replies than the log")


def _questions(session: Session) -> bytes:
    listing = session.question_list()
    items = [session.items(question.seq) for question in listing.questions]
    return dump_json([listing, items, session.transcript(calls=True)])


class Fuzzer:
    def __init__(self, scratch: Path, samples: list[Rows], home: Home, port: int) -> None:
        self._samples, self._port = samples, port
        self._path = scratch / "home" / "sessions" / "project" / "fuzzed" / "session.v4.jsonl.zstd"
        self._path.parent.mkdir(parents=True)
        self._keys = {chat.id: _keys_of(home.session(chat.id)) for chat in home.chats()}

    def frames(self, rng: Random) -> None:
        lines = [dump_json(row) + b"\n" for row in rng.choice(self._samples)]
        size = rng.choice((1, 4, 30, len(lines)))
        data = mutate_frames(
            rng, [compress_frame(b"".join(lines[at : at + size])) for at in range(0, len(lines), size)]
        )
        self._path.write_bytes(b"")
        followed, written = OpenLog(str(self._path)), 0
        for cut in [*sorted(rng.randint(0, len(data)) for _ in range(4)), len(data)]:
            with self._path.open("ab") as file:
                written += file.write(data[written:cut])
            _conversation(followed)
        if _conversation(followed) != _conversation(OpenLog(str(self._path))):
            raise FindingError("a log that was followed differs from the same log opened whole")
        _use_everything(rng, self._path)

    def rows(self, rng: Random) -> None:
        lines = mutate_rows(rng, rng.choice(self._samples))
        still_json = rng.random() < 0.7
        for _ in range(0 if still_json else rng.choice((1, 20))):
            at = rng.randrange(len(lines))
            lines[at] = mutate_bytes(rng, lines[at])
        self._path.write_bytes(compress_frame(lines[0]) + compress_frame(b"".join(lines[1:])))
        skimmed, parsed = (
            _conversation(OpenLog(str(self._path))),
            _conversation(OpenLog(str(self._path), parse_line)),
        )
        if still_json and skimmed != parsed:
            raise FindingError("the shortcuts change what a log says")
        _use_everything(rng, self._path)

    def requests(self, rng: Random) -> None:
        sid = rng.choice(sorted(self._keys))
        with (
            redirect_stderr(io.StringIO()) as console,
            socket.create_connection(("127.0.0.1", self._port), timeout=30) as connection,
        ):
            reply = b""
            with suppress(ConnectionError):  # the server may refuse a request before it has all of it
                connection.sendall(odd_request(rng, sid, self._keys[sid]))
                connection.shutdown(socket.SHUT_WR)
                while piece := connection.recv(1 << 16):
                    reply += piece
        if console.getvalue() or re.match(rb"HTTP/1\.\d 5", reply):
            raise FindingError("\n".join(reversed(console.getvalue().splitlines()[-6:])) or "a status of 500 or more")


def _keys_of(session: Session) -> list[str]:
    workflow = session.workflow()
    keys = [question.seq for question in session.questions()]
    keys += [key for turn in workflow.turns for key in (turn.seq, turn.all_steps()[0].seq)]
    return ["1", *map(str, keys)]


@contextmanager
def _served(home: Home) -> Iterator[int]:
    with ViewerServer(App(home, token=TOKEN), 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def _try_case(target: Callable[[Random], None], seed: int) -> tuple[str, str] | None:
    """Runs one case. If it fails, returns a key that groups like findings, and the report."""
    start = time.process_time()
    try:
        target(Random(seed))
    except FindingError as error:
        return str(error).partition("\n")[0][:60], str(error)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} in {place.name}", "".join(traceback.format_exception(error, limit=-4))
    return ("slow", f"took more than {_SLOW_SECONDS} s") if time.process_time() - start > _SLOW_SECONDS else None


def _cases(names: list[str], first_seed: int, seconds: float) -> Iterator[tuple[str, int]]:
    """The target and seed of each case, at least one. The targets get equal time, so the quick ones get more cases."""
    spent, seeds = dict.fromkeys(names, 0.0), {name: count(first_seed) for name in names}
    while sum(spent.values()) <= seconds:
        name, start = min(names, key=spent.__getitem__), time.perf_counter()
        yield name, next(seeds[name])
        spent[name] += time.perf_counter() - start


def main() -> int:
    targets = ["frames", "rows", "requests"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1, help="0 runs a single case")
    parser.add_argument("--seed", type=int, default=0, help="the first case's seed")
    parser.add_argument("--only", nargs="+", choices=targets, default=targets)
    parser.add_argument("--samples", type=Path, help="a folder of logs to mutate besides the built-in ones")
    args = parser.parse_args()
    cases, findings = Counter[str](), Counter[str]()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dsh-fuzz-")))
        home = stack.enter_context(Home(write_demo_home(scratch)))
        samples = built_samples(scratch) + (recorded_samples(args.samples) if args.samples else [])
        fuzzer = Fuzzer(scratch, samples, home, stack.enter_context(_served(home)))
        for name, seed in _cases(args.only, args.seed, args.minutes * 60):
            cases[name] += 1
            if finding := _try_case(getattr(fuzzer, name), seed):
                findings[finding[0]] += 1
                if findings[finding[0]] == 1:
                    print(f"Again with --only {name} --seed {seed} --minutes 0\n{finding[1]}\n", flush=True)
    print("Cases:", ", ".join(f"{number:,} {name}" for name, number in cases.items()))
    print("Findings:", "; ".join(f"{what} ({number}×)" for what, number in findings.items()) or "none")
    return int(bool(findings))


if __name__ == "__main__":
    sys.exit(main())

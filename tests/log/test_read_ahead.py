"""A large log is decompressed by another process. It reads the same whatever becomes of that process."""

import io
import os
import random
import subprocess
import sys

import pytest

from lib.demo.builder import LogBuilder
from lib.dsh import Home
from lib.log import frames, read_ahead
from lib.log.codec import compress_frame
from lib.log.faults import Fault
from lib.log.read_ahead import read_runs_ahead

ROWS = [random.Random(number).randbytes(200).hex().encode() + b"\n" for number in range(60)]
FRAMES = [compress_frame(row) for row in ROWS]
LOG = b"".join(FRAMES)


@pytest.fixture(autouse=True)
def processes(monkeypatch):
    """The decoders that were started. Every log is worth one, and waits until it is ready."""
    started = []

    class Awaited(read_ahead._Decoder):
        def __init__(self):
            super().__init__()
            self._greeting.join()
            started.append(self._process)

    monkeypatch.setattr(read_ahead, "_Decoder", Awaited)
    monkeypatch.setattr(read_ahead, "_WORTH_A_PROCESS_BYTES", 0)
    monkeypatch.setattr(frames, "RUN_BYTES", 1000)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    return started


def runs_of(data):
    return read_runs_ahead(io.BytesIO(data), 0, len(data), ())


def text_of(runs):
    return b"".join(piece for run in runs if not isinstance(run, Fault) for piece in run.pieces)


def test_the_decoder_takes_all_but_the_first_run_and_ends_with_the_reading(processes, monkeypatch):
    decoded_here = []
    decode_at = frames.decode_at

    def noting(file, offset, size):
        decoded_here.append(offset)
        return decode_at(file, offset, size)

    monkeypatch.setattr(frames, "decode_at", noting)
    assert text_of(runs_of(LOG)) == b"".join(ROWS)
    assert decoded_here == [len(FRAMES[0])]
    assert [process.poll() is not None for process in processes] == [True]


def test_a_bad_frame_and_a_torn_one_are_found_where_they_are():
    before = b"".join(FRAMES[:30])
    bad = FRAMES[30][:-1] + bytes([FRAMES[30][-1] ^ 1])
    data = before + bad + b"".join(FRAMES[31:])[:-100]
    runs = list(runs_of(data))
    faults = [(run.kind, run.byte) for run in runs if isinstance(run, Fault)]
    assert faults == [("bad_frame", len(before)), ("torn_tail", len(LOG) - len(FRAMES[-1]))]
    sound = [run for run in runs if not isinstance(run, Fault) and not run.torn]
    assert text_of(sound) == b"".join(ROWS[:30] + ROWS[31:-1])


def test_a_decoder_that_is_killed_loses_nothing(processes):
    runs = runs_of(LOG)
    first = [next(runs) for _ in range(5)]
    processes[0].kill()
    processes[0].wait()
    assert text_of([*first, *runs]) == b"".join(ROWS)
    assert len(processes) == 1


def test_a_decoder_that_dies_in_the_middle_of_an_answer_loses_nothing(monkeypatch):
    program = """
import marshal, os, sys
os.write(1, b"ready")
marshal.load(sys.stdin.buffer)
os.write(1, marshal.dumps((900, b"x" * 100))[:50])
"""
    monkeypatch.setattr(read_ahead, "_COMMAND", (sys.executable, "-c", program))
    assert text_of(runs_of(LOG)) == b"".join(ROWS)


@pytest.mark.parametrize("command", [("no-such-program",), (sys.executable, "-c", "print('Welcome to Python')")])
def test_a_decoder_that_does_not_start_is_done_without(monkeypatch, command):
    monkeypatch.setattr(read_ahead, "_COMMAND", command)
    assert text_of(runs_of(LOG)) == b"".join(ROWS)


def test_a_reading_that_is_given_up_ends_its_decoder(processes):
    runs = runs_of(LOG)
    for _ in range(5):
        next(runs)
    assert processes[0].poll() is None
    runs.close()
    assert processes[0].poll() is not None


def test_the_decoder_ends_by_itself_when_the_viewer_is_gone():
    ended = subprocess.run(read_ahead._COMMAND, cwd=read_ahead._ROOT, input=b"", capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"ready", b"")


@pytest.mark.parametrize(("parallel", "worth", "expected"), [(True, 0, 1), (False, 0, 0), (True, 1_000_000, 0)])
def test_only_a_large_log_of_a_parallel_home_gets_a_decoder(home, processes, monkeypatch, parallel, worth, expected):
    monkeypatch.setattr(read_ahead, "_WORTH_A_PROCESS_BYTES", worth)
    log = LogBuilder("s")
    for number in range(20):
        log.exchange(f"question {number}", "Yes.")
    log.write(home)
    with Home(home, parallel=parallel) as viewer:
        questions = viewer.session("s").questions()
    assert [question.text for question in questions] == [f"question {number}" for number in range(20)]
    assert len(processes) == expected

"""What salvage keeps of recorded logs."""

import random
import shutil
from functools import cache

import pytest

from lib.health import salvage

from ..health.random_damage import check_salvage, rows_in
from ..health.test_salvage import log_that_prunes, log_with_a_call_that_never_started, without_frame
from ..support import put
from .shared import CORPORA, SHARED
from .test_rescue import _one_unpacking_at_a_time, failures  # noqa: F401


@cache
def logs_of_several_turns(corpus):
    paths = sorted((SHARED / "corpus" / corpus / "home").glob("sessions/*/*/session*.jsonl*"))
    logs = [(path, rows_in(path)) for path in paths]
    return [(path, rows) for path, rows in logs if sum(row["type"] == "turn/start" for row in rows) > 1]


def salvage_at_random(corpus, seed, home):
    """Checks one salvage. Returns whether it wrote a copy, which is then alone in the home."""
    rng = random.Random(f"{corpus} {seed}")
    recorded, rows = rng.choice(logs_of_several_turns(corpus))
    damaged = home.joinpath(*recorded.parts[-4:])
    report = check_salvage(rows, damaged, rng)
    shutil.rmtree(damaged.parent)
    return report is not None


@pytest.mark.parametrize("corpus", CORPORA)
def test_random_damage_costs_only_the_turns_that_it_touches(tmp_path, corpus):
    copies = sum(salvage_at_random(corpus, seed, tmp_path / str(seed)) for seed in range(80))
    assert copies > 40


def test_a_turn_that_pruned_an_earlier_result_is_kept():
    (log,) = (SHARED / "cases" / "salvage-pruned").glob("sessions/*/*/session*.jsonl*")
    report = salvage(str(log), dry_run=True)
    assert [note.turn for note in report.kept] == [1, 2, 4]
    assert [(note.turn, note.reason) for note in report.lost] == [(3, "gap")]


@pytest.mark.parametrize("version", [0, 3, 4])
def test_dsh_continues_copies_with_pruned_and_made_up_results(real_dsh, tmp_path, version):
    cause = "forked" if version == 4 else "interrupted"
    logs = {"pruned": log_that_prunes(version), "made-up": log_with_a_call_that_never_started(version, cause)}
    for name, log in logs.items():
        damaged = put(log, tmp_path / name, without_frame(log, "answer 3"))
        salvage(str(damaged))
        shutil.rmtree(damaged.parent)
    assert failures(*(tmp_path / name for name in logs)) == []

"""The patterns that the page marks with. `browser/test_search_landing.py` runs them in a browser."""

import json

import pytest


@pytest.fixture
def viewer(home, serve):
    return serve(home)


def test_the_route_gives_a_pattern_for_each_term_as_text_or_as_json_spells_it(viewer):
    patterns = viewer.get("search", "patterns", terms=json.dumps(["A b", "中."]))
    assert patterns["each"] == [r"a(?:\s|\\[nrt])*b", r"(?:中|\\u4e2d)(?:\.|\\u002e)"]
    assert patterns["by_closeness"][-1] == patterns["any"] == "|".join(reversed(patterns["each"]))


@pytest.mark.parametrize("terms", ["word", "[]", "[1]", '{"a": 1}', json.dumps([str(n) for n in range(1200)])])
def test_anything_but_a_short_list_of_texts_is_refused(viewer, terms):
    assert viewer.ask("search", "patterns", terms=terms).status == 400

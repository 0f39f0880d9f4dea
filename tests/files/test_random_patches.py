"""Real git gives the bytes on disk, or changes nothing in a file that the patch names, wherever the top is."""

import pytest

from .git import check_patch, needs_git
from .random_work import RandomWork
from .test_file_history import log_of, opened
from .test_patch import patch_of


@needs_git
@pytest.mark.parametrize("seed", range(120))
def test_a_patch_applies_or_says_why_not(home, tmp_path, seed):
    work = RandomWork(seed, with_patches=seed % 2)
    viewer = opened(home, log_of(*work.tools))
    change, patch = viewer.net_change("s"), patch_of(viewer)
    prefix = ["", "app/", "code/app/"][seed % 3]
    refused = check_patch(tmp_path, work.before, work.disk.files, change, patch.data, prefix, work.moved_in)
    assert all(any(name in warning for warning in patch.warnings) for name in refused)
    for file in change.files:
        history = viewer.file_history(file.path)
        assert not history.changed_since
        assert all(each.known and not each.gap and not each.in_doubt for each in history.versions)

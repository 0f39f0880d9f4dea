"""Working folders that are reached through a link. DSH logs such a folder as given, but most files as resolved."""

import re
from collections import Counter
from collections.abc import Iterable

from ..common.paths import absolute_path, is_inside, relative_path


def real_folder(cwd: str, told: Iterable[str]) -> str:
    """Where a working folder lies, by the `real_cwd` of the calls that were made in it.

    One file that resolves inside it shows that it is no link. The other files were then reached through links in it.
    """
    counts = Counter(told)
    return cwd if cwd in counts or not counts else max(sorted(counts), key=counts.__getitem__)


def moved(path: str, folder: str, other_folder: str) -> str:
    """A path inside one name of a folder, under its other name. Any other path stays as it is."""
    return absolute_path(relative_path(path, folder), other_folder) if is_inside(path, folder) else path


def common_ending(one: str, other: str) -> int:
    """How many names two paths have in common at their ends, as a file's paths with and without a link do."""
    pairs = list(zip(*(reversed(re.split(r"[\\/]", path.casefold())) for path in (one, other)), strict=False))
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))

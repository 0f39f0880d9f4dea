"""The opaque `revision` of a list: an epoch, and a number that grows within it."""

_MAX_DIGITS = 17


def revision_text(epoch: str, number: int) -> str:
    return f"{epoch}.{number}"


def known_revision(since: str | None, epoch: str) -> int:
    """The number that a caller's `since` stands for; -1 if there is none, or it is of another epoch."""
    their_epoch, _, number = (since or "").partition(".")
    if their_epoch == epoch and number.isdecimal() and len(number) <= _MAX_DIGITS:
        return int(number)
    return -1

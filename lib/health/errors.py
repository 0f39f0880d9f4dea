"""The refusals that repair, undo and salvage share."""

from ..replies.refusals import RepairRefusedError as RepairRefusedError


def changed_meanwhile() -> RepairRefusedError:
    return RepairRefusedError("changed", "The log changed meanwhile, so it was left as it is. Close DSH and try again.")


def cannot_write(error: OSError, path: str) -> RepairRefusedError:
    return RepairRefusedError("cannot_write", f"{error.strerror or error}: {error.filename or path}")

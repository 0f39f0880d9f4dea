"""What links a session to its subagents, which have logs of their own."""

from ..log.messages import Usage
from ..log.values import as_str, dig
from ..views.calls import SUBAGENT_TOOLS
from ..views.cards import Call
from ..views.turns import preview
from .catalog import Catalog
from .entry import Entry
from .indexer import Indexer
from .loaded import LoadedLog
from .pool import LogPool


class Family:
    def __init__(self, catalog: Catalog, entry: Entry, indexer: Indexer, pool: LogPool) -> None:
        self._catalog, self._entry, self._indexer, self._pool = catalog, entry, indexer, pool

    def _read(self, entries: list[Entry]) -> list[Entry]:
        for entry in entries:
            if not entry.loaded:
                self._indexer.summarise(entry)
        return entries

    def descendants(self) -> list[Entry]:
        by_parent: dict[str | None, list[Entry]] = {}
        for entry in self._catalog.entries():
            if entry.header and entry.header.subagent and entry.header.parent and entry is not self._entry:
                by_parent.setdefault(entry.header.parent, []).append(entry)
        found = [self._entry]
        for entry in found:
            # A copy of a session's folder bears a suffixed id, and must not be counted twice.
            children = by_parent.pop(entry.header.id, []) if entry.header else []
            found += [child for child in children if child.sid == child.natural_id]
        return found[1:]

    def usage(self, read: bool) -> Usage | None:
        """What all its subagents spent. Unless `read`, None while one of their logs has not been read."""
        descendants = self._read(self.descendants()) if read else self.descendants()
        spent = [entry.summary.spent for entry in descendants if entry.summary]
        return Usage.sum(spent) if len(spent) == len(descendants) else None

    def link(self, cards: list[Call]) -> None:
        """Complete subagent cards from the children's logs, where the parent's names no child or holds no answer."""
        taken = {card.child for card in cards}
        for card in cards:
            self.link(card.calls)
            if card.name not in SUBAGENT_TOOLS or card.status == "error":
                continue
            if card.child is None:
                card.child = self._child_by_prompt(card, taken)
                taken.add(card.child)
            if card.child_answer is None and card.child and (child := self._catalog.peek(card.child)):
                card.child_answer = _first_answer(self._pool.get(child.path))

    def _child_by_prompt(self, card: Call, taken: set[str | None]) -> str | None:
        prompt = preview(as_str(dig(card.arguments, "prompt")) or "")
        if not prompt:
            return None
        matching = [
            ((child.header.created or 0) - (card.started or 0), child.sid)
            for child in self._read(self._catalog.children(self._entry))
            if child.header and child.summary and child.sid not in taken
            if (child.summary.first_question or "").startswith(prompt)
        ]
        return min(matching, key=lambda pair: (pair[0] < 0, abs(pair[0])))[1] if matching else None


def _first_answer(log: LoadedLog) -> str | None:
    """The child's closing words on the task that it was given."""

    def last_part() -> str | None:
        own = next((q for q in log.fold.conversation.questions.items if not q.inherited), None)
        return own.parts[-1] if own and own.parts and own.ending else None

    return log.use(last_part)

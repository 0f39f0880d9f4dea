"""The model's view of a session: the messages that stand, in order, after every replacement."""

from bisect import bisect_left
from dataclasses import dataclass

from ..log.events import Event


@dataclass(slots=True)
class Node:
    """A message on the surface."""

    seq: int | None
    pos: int
    replaces: tuple[int | None, int | None] | None
    system: bool
    rank: int
    """Sorts the surface. A replacement takes the rank of its first victim, where seqs would be out of order."""


class Surface:
    def __init__(self) -> None:
        self.history: list[Node] = []
        """Every node that ever stood, in log order."""
        self._nodes: list[Node] = []
        self._by_seq: dict[int | None, Node] = {}

    def add(self, event: Event) -> list[Node] | None:
        """Put a message on the surface. For a replacement, returns the nodes that it has replaced."""
        node = Node(event.seq, event.pos, event.replaces, event.type == "system/message", event.pos)
        self.history.append(node)
        return self._place(node)

    def _place(self, node: Node) -> list[Node] | None:
        victims = None
        if node.replaces:
            victims = self._replace(node, *node.replaces)
        if not victims:
            self._nodes.append(node)
        self._by_seq[node.seq] = node
        return victims

    def _replace(self, node: Node, first_seq: int | None, last_seq: int | None) -> list[Node]:
        """Changes nothing if the range does not stand on the surface."""
        first = self._by_seq.get(first_seq)
        last = self._by_seq.get(last_seq)
        if first is None or last is None or first.rank > last.rank:
            return []
        replaced = slice(self._index_of(first), self._index_of(last) + 1)
        victims = self._nodes[replaced]
        node.rank = first.rank
        self._nodes[replaced] = [node]
        for victim in victims:
            self._by_seq.pop(victim.seq, None)
        return victims

    def _index_of(self, node: Node) -> int:
        return bisect_left(self._nodes, node.rank, key=lambda each: each.rank)

    def before(self, pos: int) -> list[Node]:
        """The surface as it stood just before the row at `pos`."""
        earlier = Surface()
        for node in self.history:
            if node.pos >= pos:
                break
            earlier._place(node)
        return earlier._nodes

"""The model's view of a session: the messages that stand, in order, after every replacement."""

from bisect import bisect_left
from dataclasses import dataclass

from ..log.events import Event


@dataclass(slots=True)
class Node:
    seq: int | None
    pos: int
    replaces: tuple[int | None, int | None] | None
    system: bool
    rank: int
    """Sorts the surface. A replacement takes the rank of its first victim, where seqs would be out of order."""


class Surface:
    def __init__(self) -> None:
        self.history: list[Node] = []
        self.nodes: list[Node] = []
        self._standing: dict[int | None, Node] = {}

    def add(self, event: Event) -> list[Node]:
        """Returns the nodes that the event replaced."""
        node = Node(event.seq, event.pos, event.replaces, event.type == "system/message", event.pos)
        self.history.append(node)
        return self._place(node)

    def _place(self, node: Node) -> list[Node]:
        victims = []
        first, last = map(self._standing.get, node.replaces) if node.replaces else (None, None)
        if first and last and first.rank <= last.rank:
            start, end = (bisect_left(self.nodes, edge.rank, key=lambda n: n.rank) for edge in (first, last))
            victims, node.rank = self.nodes[start : end + 1], first.rank
            self.nodes[start : end + 1] = [node]
            for victim in victims:
                self._standing.pop(victim.seq, None)
        else:
            self.nodes.append(node)
        self._standing[node.seq] = node
        return victims

    def before(self, pos: int) -> list[Node]:
        """The surface as it stood just before the row at `pos`."""
        earlier = Surface()
        for node in self.history:
            if node.pos >= pos:
                break
            earlier._place(node)
        return earlier.nodes

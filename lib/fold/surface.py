"""The surface: the messages that the model sees, in order, after every replacement."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from ..log.events import Event

SeqRange = tuple[int | None, int | None]
_KEPT_SYSTEM_SEQS = 100


@dataclass(slots=True)
class Node:
    """A message on the surface."""

    seq: int | None
    pos: int
    replaces: SeqRange | None
    system: bool
    rank: int
    """The node's sort key. A replacement takes the rank of the first node it replaces, since its seq is later."""


class Surface:
    """Every message that was ever on the surface. Nearly all are appended, so they are replayed only when needed."""

    def __init__(self) -> None:
        self._seqs: list[int | None] = []
        self._positions: list[int] = []
        self._system_positions: set[int] = set()
        self.system_seqs: list[int | None] = []
        """The seqs of the latest system messages. The list is replaced, not changed, so it may be shared."""
        self._replaced_by: dict[int, SeqRange] = {}
        self.left_at: dict[int, int] = {}
        """For the row of each message that has left the surface, the row that replaced it."""
        self._latest = _Replay()
        """The surface just after the last replacement."""

    def __len__(self) -> int:
        return len(self._positions)

    def add(self, event: Event) -> list[Node] | None:
        """Put a message on the surface. For a replacement, returns the nodes that it has replaced."""
        self._seqs.append(event.seq)
        self._positions.append(event.pos)
        if event.type == "system/message":
            self._system_positions.add(event.pos)
            self.system_seqs = [*self.system_seqs[-_KEPT_SYSTEM_SEQS:], event.seq]
        replaces = event.replaces
        if replaces is None:
            return None
        self._replaced_by[event.pos] = replaces
        victims: list[Node] = []
        for node in self._nodes(self._latest.placed, len(self)):
            victims = self._latest.place(node)
        self.left_at.update((victim.pos, event.pos) for victim in victims)
        return victims

    def before(self, pos: int) -> list[Node]:
        """The surface as it stood just before the row at `pos`."""
        replay = _Replay()
        for node in self._nodes(0, bisect_left(self._positions, pos)):
            replay.place(node)
        return replay.nodes

    def _nodes(self, start: int, end: int) -> Iterator[Node]:
        for seq, pos in zip(self._seqs[start:end], self._positions[start:end], strict=True):
            yield Node(seq, pos, self._replaced_by.get(pos), pos in self._system_positions, rank=pos)


class _Replay:
    """The surface, rebuilt by placing its nodes one by one."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.placed = 0
        self._by_seq: dict[int | None, Node] = {}

    def place(self, node: Node) -> list[Node]:
        """Add a node, and return the nodes that it replaces. If its range is not on the surface, it is appended."""
        victims = self._replace(node, *node.replaces) if node.replaces else []
        if not victims:
            self.nodes.append(node)
        self._by_seq[node.seq] = node
        self.placed += 1
        return victims

    def _replace(self, node: Node, first_seq: int | None, last_seq: int | None) -> list[Node]:
        first = self._by_seq.get(first_seq)
        last = self._by_seq.get(last_seq)
        if first is None or last is None or first.rank > last.rank:
            return []
        replaced = slice(self._index_of(first), self._index_of(last) + 1)
        victims = self.nodes[replaced]
        node.rank = first.rank
        self.nodes[replaced] = [node]
        for victim in victims:
            self._by_seq.pop(victim.seq, None)
        return victims

    def _index_of(self, node: Node) -> int:
        return bisect_left(self.nodes, node.rank, key=lambda each: each.rank)

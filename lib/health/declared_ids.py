"""Checks the ids that an assistant's message declares, and their copies in the stream that the message was made of."""

from functools import partial
from typing import NamedTuple

from ..common.values import dig
from ..log.call_ids import CitedSeqs, cited_seqs, set_declared_ids, stream_places
from ..log.events import Event
from ..log.vocabulary import CHUNK
from .findings import Report
from .matching import Declaration

_FIRST_UNMIGRATED_VERSION = 4
"""The first format that DSH loads without migrating. It compares a stream with its message only when it migrates."""


class _StreamedId(NamedTuple):
    """One place in a stream that holds a call's id."""

    pos: int
    seq: int | None
    """The chunk's seq, in v0 and v1. None for a stream inside a message."""
    block_index: int | None
    id: object
    checked_by_dsh: bool


def _streamed_ids(event: Event) -> list[_StreamedId]:
    seq = event.seq if event.type == CHUNK else None
    return [
        _StreamedId(event.pos, seq, block_index, dig(holder, "id"), checked_by_dsh)
        for block_index, holder, checked_by_dsh in stream_places(event)
    ]


class DeclaredIdCheck:
    """Reports empty ids in messages and wrong ids in streams, and plans the edits that mend them."""

    def __init__(self, report: Report, version: int) -> None:
        self._report = report
        self._version = version
        self._unclaimed: list[_StreamedId] = []
        """The ids in this step's chunks that no message has cited yet."""

    def take_chunk(self, chunk: Event) -> None:
        self._unclaimed += _streamed_ids(chunk)

    def take_message(self, message: Event, declarations: list[Declaration]) -> None:
        streamed = self._claim_chunks(message) or _streamed_ids(message)

        # The first block of the stream that is a call is the message's first call, and so on.
        block_indexes = sorted({place.block_index for place in streamed if place.block_index is not None})
        right_ids: dict[int | None, str] = {
            index: each.right_id for index, each in zip(block_indexes, declarations, strict=False)
        }
        differing = [
            place for place in streamed if place.block_index in right_ids and place.id != right_ids[place.block_index]
        ]
        refused = [place for place in differing if self._is_refused(place)]
        new_ids = {order: each.right_id for order, each in enumerate(declarations) if not each.id}

        if new_ids:
            for _ in new_ids:
                self._report.find("empty_call_id", repairable=True, seq=message.seq)
        elif refused:
            self._report.find("id_mismatch" if refused[0].id else "empty_call_id", repairable=True, seq=message.seq)
        else:
            return

        edit = partial(set_declared_ids, by_order=new_ids, by_block_index=right_ids)
        for pos in {message.pos} | {place.pos for place in differing}:
            self._report.edit(pos, edit)

    def _is_refused(self, differing: _StreamedId) -> bool:
        return differing.checked_by_dsh and self._version < _FIRST_UNMIGRATED_VERSION

    def _claim_chunks(self, message: Event) -> list[_StreamedId]:
        """Removes and returns the ids in the chunks that the message cites, or all if it has no list of sources."""
        waiting, self._unclaimed = self._unclaimed, []
        if not waiting:
            return []
        spans = cited_seqs(message)
        if spans is None:
            return waiting

        cited = CitedSeqs(spans)
        claimed = []
        for place in waiting:
            if place.seq in cited:
                claimed.append(place)
            else:
                self._unclaimed.append(place)
        return claimed

    def end_step(self) -> None:
        """Plans ids for the calls that a failed attempt began. They are in no message, yet DSH refuses an empty id."""
        nameless = [place for place in self._unclaimed if not place.id]
        self._unclaimed = []
        if not any(place.checked_by_dsh for place in nameless):
            return

        first_seq = nameless[0].seq
        self._report.find("empty_call_id", repairable=True, seq=first_seq)
        for place in nameless:
            new_id = {place.block_index: f"repaired-call-{first_seq}-{place.block_index}"}
            self._report.edit(place.pos, partial(set_declared_ids, by_order={}, by_block_index=new_id))

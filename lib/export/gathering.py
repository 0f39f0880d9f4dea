"""From a session to the transcript that an export holds."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from ..common.spool import Spool
from ..dsh import Chat, QuestionList, QuestionRow, Session
from ..sessions.catalog import found
from ..sessions.session import OrderedAnswer
from .options import Options
from .transcript import Cover, Omission, OrderedExchange, Transcript


@contextmanager
def gathered(session: Session, options: Options) -> Iterator[Transcript]:
    """The transcript to export. The log is read once into a spool; then one exchange at a time is in memory."""
    with closing(Spool[OrderedAnswer]()) as spool:
        seqs = None if options.seq is None else [options.seq]
        session.stream_transcript(seqs, spool.fill, calls=options.with_tools)

        def exchanges() -> Iterator[OrderedExchange]:
            for part in spool:
                session.link_children(part.calls)
                yield _narrowed(OrderedExchange.of(*part), options)

        yield Transcript(cover_of(session, options), exchanges, options.with_reasoning or options.with_tools)


def _narrowed(exchange: OrderedExchange, options: Options) -> OrderedExchange:
    if not options.with_reasoning:
        exchange.reasoning = []
        exchange.items = [item for item in exchange.items if item.kind != "reasoning"]
    if options.format != "html":  # only HTML shows changed files, and unshown data must not be reported as secrets
        exchange.changes = []
    if not options.with_tools:
        exchange.waiting_arguments = None
    if options.seq is not None:  # a summary retells the other questions
        compactions = [item.compaction for item in exchange.items if item.kind == "compaction"]
        for compaction in compactions + exchange.compactions:
            compaction.summary = ""
    return exchange


def cover_of(session: Session, options: Options) -> Cover:
    listing = session.question_list()
    if options.seq is None:
        chat = listing.chat
        return Cover(chat, chat.display_title, None, listing.notices, _omissions(listing.questions, options))
    number = session.answer(options.seq).number
    row = found(next((row for row in listing.questions if row.number == number), None), f"question {options.seq}")
    chat = _without_other_questions(listing, row)
    title = replace(chat, first_question=row.text).display_title
    notices = [notice for notice in listing.notices if notice.question == row.seq]
    omitted = _omissions([row], options)
    if row.compaction_count:
        omitted.append("compaction_summaries")
    if len(listing.questions) > 1:
        omitted.append("other_questions")
    return Cover(chat, title, number, notices, omitted)


def _without_other_questions(listing: QuestionList, row: QuestionRow) -> Chat:
    chat = replace(listing.chat, first_question="", waiting_for=None, last_reply=None, last_error=None)
    others = [other.text for other in listing.questions if other is not row]
    # Until a model has named a session, DSH takes the first words of its prompt.
    words = " ".join((chat.title or "").split()).rstrip(".… ")
    if any(text.startswith(words) for text in others) and not row.text.startswith(words):
        chat.title = None
    return chat


def _omissions(rows: list[QuestionRow], options: Options) -> list[Omission]:
    omitted: list[Omission] = []
    if not options.with_reasoning and any(row.reasoning_length for row in rows):
        omitted.append("reasoning")
    if not options.with_tools and any(row.call_count for row in rows):
        omitted.append("tools")
    return omitted

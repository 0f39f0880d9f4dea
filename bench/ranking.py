"""How often a search puts the question that someone remembers among its first three hits.

python -m bench.ranking HOME

A query is two words, drawn with a fixed seed, of one question's prompt or answer. A Chinese word is two characters.
A hit is right if it is that question, or one with the same text.
"""

import random
import re
import sys
from collections.abc import Iterator

from lib.dsh import Answer, Home

_QUERIES_PER_TEXT = 3
_FIRST = 3
_WORD = re.compile(r"[A-Za-z]{3,}|[\u4e00-\u9fff]{2}")


def _queries(texts: list[str]) -> Iterator[tuple[str, str]]:
    rng = random.Random(0)
    for text in sorted(set(texts)):
        words = list(dict.fromkeys(_WORD.findall(text[:2000].lower())))
        for _ in range(_QUERIES_PER_TEXT if len(words) > 1 else 0):
            yield " ".join(words[index] for index in sorted(rng.sample(range(len(words)), 2))), text


def _text_of(answer: Answer, part: str) -> str:
    return answer.question if part == "prompt" else answer.answer


def main() -> None:
    print("| Two words of | Queries | Newest first | Best first |\n|---|---|---|---|")
    with Home(sys.argv[1]) as home:
        answers = {(chat.id, each.seq): each for chat in home.chats() for each, _ in home.session(chat.id).transcript()}
        for part in "prompt", "answer":
            queries = list(_queries([_text_of(answer, part) for answer in answers.values()]))
            shares = []
            for order in "newest", "best":
                found = 0
                for query, text in queries:
                    hits = home.search(query, order=order, limit=_FIRST).hits
                    found += any(_text_of(answers[hit.sid, hit.seq or 0], part) == text for hit in hits)
                shares.append(f"{found / len(queries):.1%}")
            print(f"| the {part} | {len(queries)} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()

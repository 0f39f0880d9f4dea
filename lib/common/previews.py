"""A log's text, shortened for rows."""

PREVIEW_CHARACTERS = 200


def preview(text: str) -> str:
    """The start of a text on one line: more than any row can show, so that the page can cut it to fit."""
    start = text.lstrip()[: 2 * PREVIEW_CHARACTERS]
    return " ".join(start.split())[:PREVIEW_CHARACTERS]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"

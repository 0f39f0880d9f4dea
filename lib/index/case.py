"""Text is stored case-folded, since folding takes a search longer than finding does. A mask gives its case back."""

_ASCII_MASKS = bytes(byte ^ lower for byte, lower in enumerate(bytes(range(256)).lower()))


def case_mask(text: bytes, folded: bytes, *, differ_in_ascii_alone: bool) -> bytes:
    """How the two differ. It is nearly all zeros, so it compresses to little. Empty if they do not."""
    if text == folded:
        return b""
    if differ_in_ascii_alone:
        return text.translate(_ASCII_MASKS)  # the same, and several times as fast
    return _xor(text, folded)


def with_case(folded: bytes, mask: bytes) -> bytes:
    return _xor(mask, folded) if mask else folded


def _xor(first: bytes, second: bytes) -> bytes:
    """As long as the first: folding can change a text's length."""
    size = len(first)
    number = int.from_bytes(first, "little") ^ int.from_bytes(second[:size], "little")
    return number.to_bytes(size, "little")

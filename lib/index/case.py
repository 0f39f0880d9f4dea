"""Masks that restore the case of stored text. Text is stored case-folded, since folding is slower than searching."""

_ASCII_MASKS = bytes(byte ^ lower for byte, lower in enumerate(bytes(range(256)).lower()))


def case_mask(text: bytes, folded: bytes, *, differ_in_ascii_alone: bool) -> bytes:
    """The XOR of a text and its folded form; empty if they are equal. It is mostly zeros, so it compresses well."""
    if text == folded:
        return b""
    if differ_in_ascii_alone:
        return text.translate(_ASCII_MASKS)  # the same, and several times as fast
    return _xor(text, folded)


def with_case(folded: bytes, mask: bytes) -> bytes:
    return _xor(mask, folded) if mask else folded


def _xor(first: bytes, second: bytes) -> bytes:
    """The XOR of two byte strings, with the length of the first, since folding can change a text's length."""
    size = len(first)
    number = int.from_bytes(first, "little") ^ int.from_bytes(second[:size], "little")
    return number.to_bytes(size, "little")

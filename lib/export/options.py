"""What an export is asked to hold."""

from dataclasses import dataclass

from ..replies.formats import Format


@dataclass(frozen=True, slots=True)
class Options:
    format: Format = "md"
    seq: str | None = None
    reasoning: bool | None = None
    """Whether to include the reasoning. None, here and for `tools`, means yes for every format but Markdown."""
    tools: bool | None = None
    local_images: bool = False
    redact: bool | None = None
    """None masks credentials, True personal details too, and False nothing."""
    mask: tuple[str, ...] = ()
    """Further words to mask."""
    keep: tuple[str, ...] = ()
    """The ids or texts of secrets that are to stay."""

    @property
    def with_reasoning(self) -> bool:
        return self.format != "md" if self.reasoning is None else self.reasoning

    @property
    def with_tools(self) -> bool:
        return self.format != "md" if self.tools is None else self.tools

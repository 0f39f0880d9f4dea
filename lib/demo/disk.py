"""A made-up folder, and what DSH's file tools would log of their work in it."""

from difflib import SequenceMatcher

from ..common.values import Json
from .builder import Tool


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n")


def _lines(text: str) -> list[str]:
    *whole, last = _unix(text).split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])


def _hunks(path: str, old: str, new: str) -> list[Json]:
    before, after = _lines(old), _lines(new)
    hunks = []
    for group in SequenceMatcher(None, before, after, autojunk=False).get_grouped_opcodes(3):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        old_text = "".join(before[old_start:old_end]).removesuffix("\n") if before else None
        hunks.append(
            {"path": path, "oldText": old_text, "newText": "".join(after[new_start:new_end]).removesuffix("\n")}
        )
    return hunks


class Disk:
    def __init__(self, folder: str, files: dict[str, str] | None = None) -> None:
        self.folder = folder
        self.files = dict(files or {})
        """Each file's text, by its path from the folder. Changing one here is an unlogged change."""

    def path(self, name: str) -> str:
        separator = "\\" if "\\" in self.folder else "/"
        return self.folder + separator + name.replace("/", separator)

    def _envelope(self, name: str, content: str) -> str:
        return f"<path>{self.path(name)}</path>\n<type>file</type>\n<content>\n{content}\n</content>"

    def read(self, name: str, offset: int = 1, limit: int = 2000) -> Tool:
        numbered = list(enumerate((line.removesuffix("\n") for line in _lines(self.files[name])), 1))
        shown = numbered[offset - 1 :][:limit]
        last = offset - 1 + len(shown)
        footer = f"(End of file - total {len(numbered)} lines)"
        if last < len(numbered):
            footer = f"(Showing lines {offset}-{last} of {len(numbered)}. Use offset={last + 1} to continue.)"
        body = "".join(f"{number}: {text}\n" for number, text in shown) + "\n" * bool(shown) + footer
        lines = [{"number": number, "text": text} for number, text in shown]
        meta = {"path": self.path(name), "offset": offset, "lines": lines, "totalLines": len(numbered)}
        return Tool("read", {"file_path": name}, self._envelope(name, body), meta=meta)

    def write(self, name: str, content: str) -> Tool:
        old = self.files.get(name)
        self.files[name] = content
        hunks = [] if old is None else _hunks(self.path(name), old, content)
        meta = {"operation": "create" if old is None else "update", "path": self.path(name), "diffs": hunks}
        output = self._envelope(name, "Created file" if old is None else "Updated file")
        return Tool("write", {"file_path": name, "content": content}, output, meta=meta)

    def edit(self, name: str, old_string: str, new_string: str, *, everywhere: bool = False) -> Tool:
        arguments: Json = {"file_path": name, "old_string": old_string, "new_string": new_string}
        if everywhere:
            arguments["replace_all"] = True
        old = self.files[name]
        count = _unix(old).count(old_string)
        if count == 0 or (count > 1 and not everywhere):
            return Tool("edit", arguments, f"Error: old_string matched {count} times", is_error=True)
        new = _unix(old).replace(old_string, new_string)
        self.files[name] = new.replace("\n", "\r\n") if 2 * old.count("\r\n") > old.count("\n") else new
        meta = {"path": self.path(name), "diffs": _hunks(self.path(name), old, new)}
        return Tool("edit", arguments, f"The file {self.path(name)} has been updated successfully.", meta=meta)

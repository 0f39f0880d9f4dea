"""A made-up folder in which DSH's `apply_patch` works too, and in which a byte order mark fares as it does in DSH."""

from lib.demo.builder import Tool
from lib.demo.disk import Disk

BOM = "\ufeff"


class PatchingDisk(Disk):
    def _plain(self, name):
        return self.files[name].removeprefix(BOM).replace("\r\n", "\n")

    def _twin(self, name):
        return Disk(self.folder, {name: self.files[name].removeprefix(BOM)} if name in self.files else {})

    def _hunks(self, name, text):
        return self._twin(name).write(name, text).meta["diffs"]

    def read(self, name, offset=1, limit=2000):
        return self._twin(name).read(name, offset, limit)

    def write(self, name, content):
        tool = self._twin(name).write(name, content)
        self.files[name] = content
        return tool

    def edit(self, name, old_string, new_string, *, everywhere=False):
        twin = self._twin(name)
        tool = twin.edit(name, old_string, new_string, everywhere=everywhere)
        if not tool.is_error:
            self.files[name] = twin.files[name]
        return tool

    def patch(self, *operations):
        """Each is ("add", name, text), ("delete", name), or ("update", name, old lines, new lines, [new name])."""
        lines, listed, diffs = ["*** Begin Patch"], [], []
        for action, name, *rest in operations:
            lines.append(f"*** {action.title()} File: {name}")
            more_lines, line, more_diffs = getattr(self, f"_{action}")(name, *rest)
            lines += more_lines
            listed.append(line)
            diffs += more_diffs
        listed.sort(key=lambda line: "AMD".index(line[0]))
        output = "\n".join(["Success. Updated the following files:", *listed])
        arguments = {"input": "\n".join([*lines, "*** End Patch"])}
        return Tool("apply_patch", arguments, output, meta={"diffs": diffs, "stopped": False})

    def _add(self, name, text):
        diffs = self._hunks(name, text)
        self.files[name] = text
        return ["+" + line for line in text.split("\n")[:-1]], f"A {self.path(name)}", diffs

    def _delete(self, name):
        diffs = [{"path": self.path(name), "oldText": self._plain(name), "newText": ""}]
        del self.files[name]
        return [], f"D {self.path(name)}", diffs

    def _update(self, name, old, new, destination=None):
        lines = self._plain(name).removesuffix("\n").split("\n")
        at = next(index for index in range(len(lines)) if lines[index : index + len(old)] == old)
        lines[at : at + len(old)] = new
        text = "\n".join(lines if lines[-1:] == [""] else [*lines, ""])
        has_crlf = 2 * self.files[name].count("\r\n") > self.files[name].count("\n")
        target = destination or name
        diffs = self._hunks(target, text) + (self._delete(name)[2] if destination else [])
        self.files[target] = text.replace("\n", "\r\n") if has_crlf else text
        hunk = ["@@", *("-" + line for line in old), *("+" + line for line in new)]
        return [f"*** Move to: {destination}"] * bool(destination) + hunk, f"M {self.path(target)}", diffs

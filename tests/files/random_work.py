"""Random files in every spelling, and random work on them."""

import random

from .patching_disk import BOM, PatchingDisk

NAMES = ["a.txt", "app/main.py", "code/app/x", "b/c.txt", "文档/季度 报告.txt", ".env", "app/__init__.py"]


class RandomWork:
    """Calls of file tools that read a file, in pages or whole, before they change it, as DSH demands."""

    def __init__(self, seed, *, with_patches):
        self.rng = random.Random(seed)
        self.before = {name: self.text(odd=0.3) for name in self.rng.sample(NAMES, 4)}
        self.disk = PatchingDisk("/code/app", self.before)
        self.tools = []
        self.moved_in = set()
        self._seen = set()
        steps = [self.edit] * 5 + [self.write] * 2 + [self.read, self.rewrite] + [self.patch] * 3 * with_patches
        for step in self.rng.choices(steps, k=self.rng.randint(3, 12)):
            step(self.rng.choice(NAMES))

    def line(self):
        return self.rng.choice(["", "}", "-- x", "重复", *(f"word {self.rng.random():.6}" for _ in range(5))])

    def text(self, odd):
        lines = [self.line() + "\n" for _ in range(self.rng.choice([0, 1, 2, 3, 5, 9, 20]))]
        return self.spelled("".join(lines), odd)

    def spelled(self, text, odd):
        text = text.removesuffix("\n") if self.rng.random() < odd else text
        text = text.replace("\n", "\r\n") if self.rng.random() < odd else text
        return BOM + text if text and self.rng.random() < odd else text

    def lines(self, name):
        return self.disk.files[name].removeprefix(BOM).replace("\r\n", "\n").removesuffix("\n").split("\n")

    def read(self, name):
        if name in self.disk.files:
            limit = self.rng.choice([2, 7, 2000])
            offsets = list(range(1, len(self.lines(name)) + 1, limit))
            self.rng.shuffle(offsets)
            for offset in offsets:
                self.tools.append(self.disk.read(name, offset, limit))
                self.tools[-1].arguments |= {"offset": offset, "limit": limit}

    def see(self, name):
        if name not in self._seen:
            self.read(name)
            self._seen.add(name)

    def write(self, name):
        self.see(name)
        if name in self.disk.files and self.rng.random() < 0.7:
            lines = self.lines(name)
            lines[self.rng.randrange(len(lines))] = f"new {self.rng.random():.6}"
            self.tools.append(self.disk.write(name, self.spelled("\n".join(lines) + "\n", 0.15)))
        elif name not in self.disk.files or self.disk.files[name].strip():
            text = self.text(0.15)
            if name not in self.disk.files or text.split() != self.disk.files[name].removeprefix(BOM).split():
                self.tools.append(self.disk.write(name, text))

    def rewrite(self, name):
        """Write a changed file's lines again, with other endings."""
        text = self.disk.files.get(name)
        if text is not None and text != self.before.get(name) and not text.startswith(BOM):
            self.tools.append(self.disk.write(name, text.replace("\r\n", "\n").replace("\n", "\r\n")))

    def edit(self, name):
        words = [line for line in self.lines(name) if " 0." in line] if name in self.disk.files else []
        if words:
            self.see(name)
            old = self.rng.choice(words)
            fresh = f"edit {self.rng.random():.6}"
            old, new = self.rng.choice([(old, fresh), (old, f"{old}\n{fresh}"), (old, f"{fresh}\n{old}"), (old, "")])
            if len(self.lines(name)) > 3 and self.rng.random() < 0.2:
                old, new = old + "\n", ""
            self.tools.append(self.disk.edit(name, old, new))

    def patch(self, name):
        names = [name, *self.rng.choices(NAMES, k=self.rng.randrange(3))]
        free = [each for each in NAMES if each not in self.disk.files and each not in names]
        operations = []
        for each in dict.fromkeys(names):
            self.see(each)
            words = [line for line in self.lines(each) if " 0." in line] if each in self.disk.files else []
            if each not in self.disk.files or self.rng.random() < 0.1:
                operations.append(("add", each, f"added {self.rng.random():.6}\n" + self.text(0)))
            elif not words or self.rng.random() < 0.2:
                operations.append(("delete", each))
            else:
                destination = free.pop() if free and self.rng.random() < 0.3 else None
                new = [f"patched {self.rng.random():.6}" for _ in range(self.rng.randint(1, 2))]
                self.moved_in.add(destination)
                operations.append(("update", each, [self.rng.choice(words)], new, destination))
        self.tools.append(self.disk.patch(*operations))

"""A file that takes another's place only when it is whole."""

from __future__ import annotations

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


class Draft:
    def __init__(self, target: Path) -> None:
        self.target = target.resolve()  # a link stays a link
        self.target.parent.mkdir(parents=True, exist_ok=True)
        self.path = self.target.with_name(f"{self.target.name}.{secrets.token_hex(3)}.partial")
        self.file = self.path.open("xb")

    def publish(self) -> None:
        self.file.flush()
        os.fsync(self.file.fileno())
        self.file.close()
        if self.target.exists():
            shutil.copymode(self.target, self.path)
        self.path.replace(self.target)

    def discard(self) -> None:
        with suppress(OSError):  # what is left in its buffer may not fit on the disk either
            self.file.close()
        self.path.unlink()

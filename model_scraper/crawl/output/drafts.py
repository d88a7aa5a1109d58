"""A file that takes another's place only when it is whole."""

from __future__ import annotations

import logging
import os
import secrets
import shutil
from pathlib import Path

logger = logging.getLogger(__name__)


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
        self.file.close()
        self.path.unlink()

    def conclude(self, found: bool, complete: bool) -> bool:
        """Replace the earlier file with a crawl's records, or say why not."""
        if found and complete:
            self.publish()
            return True
        if found:
            self.file.close()
            logger.warning(
                "%s is kept, as this crawl did not finish. Its records are in %s", self.target, self.path
            )
        else:
            self.discard()
            logger.warning("%s is kept from an earlier crawl, as this one found nothing for it", self.target)
        return False

"""The specs that ship with the package, wherever it runs from: a checkout, a wheel or a zipped egg."""

from __future__ import annotations

import atexit
import shutil
import sys
import tempfile
import zipfile
from functools import cache
from importlib.resources import files
from pathlib import Path

if sys.version_info >= (3, 11):
    from importlib.resources.abc import Traversable
else:
    from importlib.abc import Traversable


def ready_specs() -> dict[str, Traversable]:
    found = {
        file.name.removesuffix(".json"): file for file in _root().iterdir() if file.name.endswith(".json")
    }
    return dict(sorted(found.items()))


@cache
def ready_folder() -> Path:
    """The ready specs' folder on disk. A browser cannot open a page inside an egg, so that is unpacked."""
    root = _root()
    if not isinstance(root, zipfile.Path):
        return Path(str(root))
    folder = Path(tempfile.mkdtemp(prefix="model-scraper-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    root.root.extractall(folder, [name for name in root.root.namelist() if name.startswith(root.at)])
    return folder / root.at


def _root() -> Traversable:
    try:
        return files("model_scraper.specs")
    except ModuleNotFoundError:  # a checkout that is not installed
        return Path(__file__).parents[2] / "specs"

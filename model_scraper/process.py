"""Set-up for a process that runs nothing but our crawls. A program that imports us as a library gets none."""

from __future__ import annotations

import gc
import os
from importlib import import_module
from types import ModuleType

YOUNG_OBJECTS = 20_000  # by default Python looks for garbage many times a page: 22% of a crawl's time
_ENVIRONMENT = {
    "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": "",  # or the first cookie would fetch a list that it ships with
    "OPENBLAS_NUM_THREADS": "1",  # our matrices are small, and NumPy's idle threads spin
}


def start_with(module: str) -> ModuleType:
    """Set the process up, and return the module that does its work."""
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(YOUNG_OBJECTS)
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()  # modules stay to the end. Searching them for garbage took a quarter of a short crawl
        gc.enable()

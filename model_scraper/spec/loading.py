"""Tell which form a spec was given in, and read it. Each distinct spec is compiled once."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from model_scraper.spec import item_classes, syntax
from model_scraper.spec.compiling import compile_spec
from model_scraper.spec.errors import SpecError, nearest, quoted
from model_scraper.spec.model import Spec
from model_scraper.spec.plain import plain
from model_scraper.spec.ready import ready_folder, ready_specs

MAX_BYTES = 5_000_000


@dataclass(frozen=True)
class _Given:
    """A dict as a cache key. Its repr keeps the order of keys, and tells 1 from 1.0 and True."""

    text: str
    data: Mapping[str, Any] = field(compare=False)


def load(source: object) -> Spec:
    if isinstance(source, Mapping):
        with _named("spec"):
            return _from_mapping(source)
    if isinstance(source, type):
        with _named(source.__name__):
            return _from_class(source)
    if isinstance(source, str | os.PathLike):
        return _from_name_or_text(os.fsdecode(source))
    raise SpecError(
        f"a spec must be a shorthand such as 'name,price:price', a dict, a path, a ready spec's name,"
        f" JSON text or an item class, not {type(source).__name__}."
    )


@contextmanager
def _named(source: str) -> Iterator[None]:
    try:
        yield
    except SpecError as error:
        raise SpecError(error.problem, error.place, source) from None


def _from_mapping(data: Mapping[str, Any]) -> Spec:
    try:
        given = _Given(repr(data), data) if isinstance(data, dict) else None
    except (RecursionError, ValueError):
        given = None
    return _from_dict(given, Path.cwd()) if given else compile_spec(plain(data), Path.cwd)


@lru_cache(maxsize=256)
def _from_dict(given: _Given, folder: Path) -> Spec:
    return compile_spec(plain(given.data), lambda: folder)


@lru_cache(maxsize=256)
def _from_class(item_class: type) -> Spec:
    spec = compile_spec(plain({"attributes": item_classes.describe(item_class)}), Path.cwd)
    return replace(spec, item_class=item_class)


@lru_cache(maxsize=256)
def _from_text(text: str, parse: Callable[[str], Any], folder: Path | None) -> Spec:
    """With no folder, saved pages lie beside the ready specs."""
    _check_size(len(text))
    return compile_spec(plain(parse(text)), lambda: folder or ready_folder())


def _from_name_or_text(text: str) -> Spec:
    # os.path, since pathlib raises on a name that the system cannot hold, as JSON text often is.
    if os.path.exists(text) and not os.path.isdir(text):  # noqa: PTH110, PTH112
        with _named(text):
            return _from_text(_read(Path(text)), syntax.parse_json, Path(text).absolute().parent)
    if syntax.looks_like_json(text) or syntax.looks_like_shorthand(text):
        parse = syntax.parse_json if syntax.looks_like_json(text) else syntax.parse_shorthand
        with _named("spec"):
            return _from_text(text, parse, Path.cwd())
    ready = ready_specs()
    if file := ready.get(text.strip().removesuffix(".json")):
        return _from_text(file.read_text(encoding="utf-8"), syntax.parse_json, None)
    neighbours = [str(path) for path in Path().glob("*.json")]
    guess = nearest(text, neighbours, cutoff=0.8) or nearest(text.removesuffix(".json"), ready)
    suggestion = f" Did you mean {quoted(guess)}?" if guess else ""
    if not guess and text.isidentifier():
        suggestion = f" To name attributes, write them as {text}:string,price:price."
    raise SpecError(
        f"there is no spec file {quoted(text)}.{suggestion} The ready specs are {', '.join(ready)}."
    )


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        _check_size(len(content))
        return content.decode(json.detect_encoding(content))
    except OSError as error:
        raise SpecError(f"cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SpecError("this is not UTF-8 text. Save the file as UTF-8.", f"line {line}") from None


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SpecError(f"a spec is at most {MAX_BYTES // 1_000_000} MB. Is this a file of records?")

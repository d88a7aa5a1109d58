"""One document of all that a person sees in a tab."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import ElementHandle, Frame
from playwright.async_api import Error as PlaywrightError

from model_scraper.crawl.render.contract import FIXED_MARK
from model_scraper.crawl.render.script import run
from model_scraper.document.tree import BASE_MARK, HIDDEN_MARK, STRUCK_MARK

_MARKS = {"hidden": HIDDEN_MARK, "struck": STRUCK_MARK, "base": BASE_MARK, "fixed": FIXED_MARK}


@dataclass(frozen=True)
class Snapshot:
    html: str
    frames: list[Frame]  # those that show in it, the outermost first


async def take_snapshot(frame: Frame, timeout: float) -> Snapshot:
    owners = await asyncio.wait_for(_owners(frame), timeout)
    argument = {"marks": _MARKS, "owners": list(owners.values()), "inner": frame.parent_frame is not None}
    # Pieces of markup, and between them the numbers of the frames that belong there.
    parts: list[str | int] = await run(frame, "snapshot", argument, timeout) or []
    children = list(owners)
    shown = [part for part in parts if isinstance(part, int)]
    taken = await asyncio.gather(*(take_snapshot(children[number], timeout) for number in shown))
    inner = dict(zip(shown, taken, strict=True))
    html = "".join(part if isinstance(part, str) else inner[part].html for part in parts)
    frames = [frame, *(child for snapshot in taken for child in snapshot.frames)]
    return Snapshot(html, frames if html else [])


def place_in_frame(element: Any) -> tuple[int, tuple[str, int]]:
    """For an element of a parsed snapshot: its frame's number, and its tag and number among those there."""
    root = element.getroottree().getroot()

    def frame_of(inner: Any) -> Any:
        return next((outer for outer in inner.iterancestors("div") if outer.get(BASE_MARK) is not None), root)

    frame = frame_of(element)
    # A parser finds elements in a noscript, which is text to a browser.
    written = (e for e in frame.iter(element.tag) if next(e.iterancestors("noscript"), None) is None)
    like = [e for e in written if e.get(BASE_MARK) is None and frame_of(e) is frame]
    return [root, *root.xpath(f"//div[@{BASE_MARK}]")].index(frame), (element.tag, like.index(element))


async def _owners(frame: Frame) -> dict[Frame, ElementHandle]:
    """The element of each inner frame that has a document."""
    owners = {}
    for child in frame.child_frames:
        if child.url and not child.url.startswith("chrome-error:"):
            with suppress(PlaywrightError):  # it was removed meanwhile
                owners[child] = await child.frame_element()
    return owners

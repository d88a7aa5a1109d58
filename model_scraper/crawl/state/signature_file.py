"""The signatures file: versioned JSON that diffs well, and that jobs may share."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.identity import digest
from model_scraper.crawl.output.drafts import Draft
from model_scraper.records import Signature
from model_scraper.redaction import redacted

FORMAT = "model-scraper signatures"
VERSION = 1
LOCK_TIMEOUT = 120


@dataclass(eq=False)
class Template:
    """One of a site's layouts."""

    id: str  # it stays while the signature grows
    signature: Signature
    pages: set[str] = field(default_factory=set)  # the start pages that it serves, without their host

    @classmethod
    def of(cls, signature: Signature) -> Template:
        return cls(digest(json.dumps(signature.to_dict(), sort_keys=True)), signature)

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "pages": sorted(self.pages), "signature": self.signature.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Template:
        pages = data["pages"]
        if not isinstance(pages, list) or not all(isinstance(page, str) for page in pages):
            raise ValueError('it is damaged: "pages" is not a list of texts')
        return cls(str(data["id"]), Signature.from_dict(data["signature"]), set(map(redacted, pages)))


Sites = dict[str, list[Template]]


def read(path: Path) -> Sites:
    try:
        content = path.read_bytes() if path.exists() else b""
        return _sites(json.loads(content)) if content.strip() else {}
    except (OSError, ValueError, RecursionError) as error:
        problem = str(error).rstrip(".")
    except KeyError as error:
        problem = f"it is damaged: {error} is missing"
    except (TypeError, AttributeError):
        problem = "it is damaged"
    raise SetupError(f"the signatures file {path} cannot be used, and is left as it is: {problem}.")


def update(path: Path, change: Callable[[Sites], None]) -> None:
    """Apply a change to the file as it is now, which another job may have written since it was read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock", timeout=LOCK_TIMEOUT):
        sites = read(path)
        change(sites)
        draft = Draft(path)
        draft.file.write(_text(sites).encode())
        draft.publish()


def _sites(data: Any) -> Sites:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError("it is some other kind of file")
    if data["version"] > VERSION:
        raise ValueError(f"it has version {data['version']}, from a newer model-scraper")
    return {site: [Template.from_dict(entry) for entry in entries] for site, entries in data["sites"].items()}


def _text(sites: Sites) -> str:
    entries = {
        site: [template.to_dict() for template in sorted(templates, key=lambda t: (sorted(t.pages), t.id))]
        for site, templates in sorted(sites.items())
        if templates
    }
    return (
        json.dumps({"format": FORMAT, "version": VERSION, "sites": entries}, indent=1, ensure_ascii=False)
        + "\n"
    )

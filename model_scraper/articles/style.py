"""How a readable document looks."""

from __future__ import annotations

import re
from dataclasses import dataclass

_SUFFIXES = {"html": ".html", "markdown": ".md"}
_ALIGNMENTS = ("start", "left", "right", "center", "justify")
_LENGTH = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,3})?) ?(px|pt|em|rem|ch|%|vw|cm|mm|in)?")
_FONT = re.compile(r"\w[\w .-]*")
_GENERIC_FONTS = frozenset({"serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui"})


class StyleError(ValueError):
    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field} {problem}")
        self.field, self.problem = field, problem


@dataclass(frozen=True)
class Style:
    """Made by `read`, which lets nothing through that could end a CSS rule."""

    format: str = "html"
    width: str = "42em"
    font: str = "Georgia, serif"
    font_size: str = "18px"
    align: str = "start"

    @classmethod
    def read(cls, **typed: object) -> Style:
        """From values as a user types them. An empty one keeps its default."""
        texts = {
            name: text for name, value in typed.items() if value is not None and (text := str(value).strip())
        }
        given = cls(**texts)
        return cls(
            format=_choice(
                "format", {"md": "markdown"}.get(given.format.lower(), given.format), tuple(_SUFFIXES)
            ),
            width=_length("width", given.width),
            font=_fonts(given.font),
            font_size=_length("font_size", given.font_size),
            align=_choice("align", given.align, _ALIGNMENTS),
        )

    @property
    def suffix(self) -> str:
        return _SUFFIXES[self.format]

    @property
    def font_family(self) -> str:
        return ", ".join(name if name in _GENERIC_FONTS else f'"{name}"' for name in self.font.split(", "))


def _choice(field: str, text: str, words: tuple[str, ...]) -> str:
    if text.lower() not in words:
        raise StyleError(field, f"must be one of {', '.join(words)}, not {text!r}")
    return text.lower()


def _length(field: str, text: str) -> str:
    length = _LENGTH.fullmatch(text.lower())
    if not length or not float(length[1]):
        raise StyleError(
            field, f"must be a length such as 18px, 40em or 80% (a bare number is pixels), not {text!r}"
        )
    return length[1] + (length[2] or "px")


def _fonts(text: str) -> str:
    names = [name.strip(" '\"") for name in text.split(",")]
    if not all(map(_FONT.fullmatch, names)):
        raise StyleError(
            "font", f"must be font names separated by commas, such as 'PT Serif, serif', not {text!r}"
        )
    return ", ".join(names)

"""Which links lead somewhere."""

from __future__ import annotations

import re

ADDRESS = re.compile(r"(?:https?:/)?/\S+", re.IGNORECASE)
# The last word of an attribute's name that asks for an address (model-written), as `split_words` spells it.
LINK_NAMES = frozenset(
    """url urls uri link links href permalink hyperlink lien liens enlace enlaces odkaz linkki ссылка ссылки
    посилання 链接 連結 リンク 링크""".split()  # noqa: SIM905
)
PICTURE_NAMES = frozenset(
    """image images img imgs photo photos picture pictures pic thumbnail thumbnails thumb logo avatar bild
    bilder foto fotos imagen imagenes imagem immagine afbeelding obrazek zdjecie kuva фото изображение
    картинка 图片 圖片 画像 写真 이미지 사진""".split()  # noqa: SIM905
)
SHOWN_NAMES = frozenset(("display", "displayed", "shown", "visible", "text", "printed"))  # `displayed_url`
_SCRIPT = re.compile(r"(?:javascript|vbscript|data|about|blob):", re.IGNORECASE)
_PLAIN = re.compile(r"(?:/|http)[!-;=-z]*")  # as most links are
_TEMPLATE = re.compile(r"\{\{|\$\{|<%")
_IGNORED_BY_BROWSERS = re.compile(r"^[\x00-\x20]+|[\t\r\n]")


def is_followable(href: str | None) -> bool:
    """Whether the link names another page: not a script, a place on this page or an unfilled template.

    ``#/item/3`` and ``#!item`` are the routes of a single-page application, and count.
    """
    if href and _PLAIN.fullmatch(href):
        return True
    href = _IGNORED_BY_BROWSERS.sub("", href or "").strip()
    if href.startswith("#"):
        return href.startswith(("#/", "#!")) and bool(href.strip("#!/"))
    return bool(href) and not _SCRIPT.match(href) and not _TEMPLATE.search(href)

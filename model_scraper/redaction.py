"""Passwords and keys in URLs, kept out of what is logged or stored."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, overload

HIDDEN = "REDACTED"

# A parameter's whole name. `key`, `code` and `sig` also name products, but hiding one in a log costs nothing.
_SECRET_NAME = (
    r"(?:[\w.-]*(?:api[_.-]?key|access[_.-]?key|token|secret|passw(?:or)?d|passphrase|signature|credential"
    r"|session[_-]?id|sessid|[_.-](?:key|pass|pwd|auth|sig))s?"
    r"|(?:app|auth|client|dev|license|private|subscription|user)?key|app_?id|auth(?:orization)?|bearer|code|hmac"
    r"|[\w.-]*(?:[cx]srf|nonce|viewstate|eventvalidation)[\w.-]*|jwt|otp|pass|pw|pwd|sid|sig)"
)
_VALUE = r"[^?&;#\s\"'<>]*[^?&;#\s\"'<>:,.)]"  # in a sentence, punctuation may follow
_PARAMETER = re.compile(rf"(?<=[?&;#])({_SECRET_NAME})={_VALUE}", re.IGNORECASE)
_SURELY_SECRET = re.compile(
    r"[^=]*(?:(?:api|access|app).?key|token|secret|passw|auth|[cx]srf|=.{16})", re.IGNORECASE
)
_USER = re.compile(r"(?<=://)[^/?#\s\"<>]*@")


def redacted(text: str) -> str:
    """Return the text with no user or password in its URLs, and with the values of their keys hidden."""
    return _PARAMETER.sub(rf"\1={HIDDEN}", without_password(text))


def without_password(text: str) -> str:
    """Return the text with ``user:password@`` taken out of its URLs."""
    return _USER.sub("", text) if "@" in text else text


def is_secret(name: str) -> bool:
    """Whether a value under this name is secret beyond doubt."""
    return bool(keys_in(f"?{name}=x"))


def keys_in(url: str) -> list[str]:
    """Return, as ``name=value``, the URL's parameters that are secret beyond doubt: by name, or by length."""
    pairs = (found[0] for found in _PARAMETER.finditer(url))
    return [pair for pair in pairs if _SURELY_SECRET.match(pair)]


@overload
def with_keys_hidden(value: str, keys: Collection[str]) -> str: ...
@overload
def with_keys_hidden(value: dict[str, Any] | list[Any], keys: Collection[str]) -> Any: ...
def with_keys_hidden(value: Any, keys: Collection[str]) -> Any:
    """Return a text or a record with the values of these parameters hidden. They come from `keys_in`."""
    if isinstance(value, dict):
        return {name: with_keys_hidden(inner, keys) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_keys_hidden(inner, keys) for inner in value]
    for key in keys if isinstance(value, str) else ():
        value = value.replace(key, f"{key.partition('=')[0]}={HIDDEN}")
    return value

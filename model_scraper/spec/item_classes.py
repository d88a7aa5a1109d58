"""An item class as a spec: its fields become attributes, and records become its instances."""

from __future__ import annotations

import dataclasses
import inspect
import types
import typing
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pydantic import AnyUrl, BaseModel, TypeAdapter
from pydantic.fields import FieldInfo
from typing_extensions import NotRequired, ReadOnly, Required, get_type_hints, is_typeddict

from model_scraper.spec.errors import SpecError, at, nearest, unknown
from model_scraper.spec.format import AttributeKeys
from model_scraper.values.types import TYPES

_TYPES = {kind.python: kind.name for kind in TYPES.values() if kind.python}
_PYDANTIC_LIMITS = {
    "ge": "min",
    "gt": "min",
    "le": "max",
    "lt": "max",
    "min_length": "min",
    "max_length": "max",
}


@dataclasses.dataclass(frozen=True)
class _Field:
    name: str
    argument: str  # its name in the constructor
    kind: Any  # the annotation without None and list
    is_list: bool
    nullable: bool
    has_default: bool
    metadata: Mapping[str, Any]


def describe(item_class: type, outer: tuple[type, ...] = ()) -> dict[str, Any]:
    """The class as a spec's `attributes`."""
    if item_class in outer:
        raise SpecError(f"{item_class.__name__} cannot be nested in itself.")
    attributes = {}
    for field in _fields(item_class):
        with at(field.name):
            attributes[field.name] = _attribute(field, (*outer, item_class))
    return attributes


def build(item_class: type, record: Mapping[str, Any]) -> Any:
    arguments = {}
    for field in _fields(item_class):
        value = record.get(field.name)
        if value is not None:
            arguments[field.argument] = (
                [_built(field, v) for v in value] if field.is_list else _built(field, value)
            )
        elif field.nullable or not field.has_default:
            arguments[field.argument] = None
    if _pydantic_fields(item_class):
        return _validator(item_class).validate_python(arguments, strict=False, by_alias=False, by_name=True)
    return item_class(**arguments)


@lru_cache(maxsize=256)
def _validator(item_class: type) -> TypeAdapter[Any]:
    return TypeAdapter(item_class)


def _pydantic_fields(item_class: type) -> dict[str, FieldInfo]:
    """Those of a pydantic model or a pydantic dataclass; no other class has any."""
    return getattr(item_class, "__pydantic_fields__", {})


def _built(field: _Field, value: Any) -> Any:
    if isinstance(value, dict) and _is_item_class(field.kind):
        return build(field.kind, value)
    return float(value) if field.kind is float else value


def _attribute(field: _Field, outer: tuple[type, ...]) -> dict[str, Any]:
    keys = {"list": field.is_list, "optional": field.nullable or field.has_default} | _stated_keys(field)
    if "type" in keys or "attributes" in keys or field.kind is Any:
        return keys
    if _is_item_class(field.kind):
        return keys | {"attributes": describe(field.kind, outer)}
    if isinstance(field.kind, type) and issubclass(field.kind, AnyUrl):
        return keys | {"type": "url"}
    if not isinstance(field.kind, type) or field.kind not in _TYPES:
        raise SpecError(
            f"unsupported type {field.kind!r}. Allowed: {', '.join(kind.__name__ for kind in _TYPES)}, "
            'an item class, a list of one of these, or a "type" in the field\'s metadata.'
        )
    return keys | {"type": _TYPES[field.kind]}


def _stated_keys(field: _Field) -> dict[str, Any]:
    """Metadata is shared with other libraries, so only a near miss of one of our keys is an error."""
    allowed = AttributeKeys.names()
    for key in field.metadata:
        if isinstance(key, str) and key not in allowed and nearest(key, allowed, cutoff=0.8):
            raise SpecError(unknown("key", key, allowed), key)
    return {key: value for key, value in field.metadata.items() if key in allowed}


def _is_item_class(kind: Any) -> bool:
    from itemadapter import ItemAdapter  # brings in Scrapy, attrs and pydantic

    plain_class = isinstance(kind, type) and typing.get_origin(kind) is None
    return plain_class and kind is not dict and ItemAdapter.is_item_class(kind)


@lru_cache(maxsize=256)
def _fields(item_class: type) -> tuple[_Field, ...]:
    from itemadapter import ItemAdapter

    if not _is_item_class(item_class):
        raise SpecError("not an item class. Allowed: a dataclass, attrs, pydantic, TypedDict or scrapy.Item.")
    hints = _annotations(item_class)
    names = ItemAdapter.get_field_names_from_class(item_class) or list(hints)
    fields = []
    for name in _as_declared(item_class, names):
        metadata = ItemAdapter.get_field_meta_from_class(item_class, name)
        argument, has_default = _parameter(item_class, name, hints.get(name))
        if argument:
            kind, is_list, nullable = _unwrapped(hints.get(name, Any))
            if own := _pydantic_fields(item_class).get(name):
                stated = {} if issubclass(item_class, BaseModel) else metadata
                metadata = types.MappingProxyType({**_pydantic_keys(own, is_list), **stated})
            fields.append(_Field(name, argument, kind, is_list, nullable, has_default, metadata))
    return tuple(fields)


def _as_declared(item_class: type, names: list[str]) -> list[str]:
    """Older Scrapy sorts an Item's fields by name, but keeps the class as it was written in `_class`."""
    written = vars(item_class).get("_class")
    if not isinstance(written, type):
        return names
    declared = [name for base in reversed(written.__mro__) for name in vars(base) if name in names]
    return list(dict.fromkeys(declared + names))


def _annotations(item_class: type) -> dict[str, Any]:
    if issubclass(item_class, BaseModel):
        return {name: field.annotation for name, field in item_class.model_fields.items()}
    try:
        return get_type_hints(item_class, include_extras=True)
    except (NameError, SyntaxError, TypeError) as error:
        raise SpecError(
            f"its annotations cannot be read: {error}. Import or define that at module level."
        ) from None


def _parameter(item_class: type, name: str, annotation: Any) -> tuple[str | None, bool]:
    """The field's name in the constructor, if it is there, and whether it has a default."""
    if own := _pydantic_fields(item_class).get(name):
        return None if own.init is False and not issubclass(
            item_class, BaseModel
        ) else name, not own.is_required()
    if is_typeddict(item_class):
        # The class itself does not see these marks in an annotation that is a string.
        marks = _marks(annotation)[0]
        is_optional = name in getattr(item_class, "__optional_keys__", ())
        return name, NotRequired in marks or (is_optional and Required not in marks)
    aliases = {field.name: field.alias for field in getattr(item_class, "__attrs_attrs__", ())}
    parameters = inspect.signature(item_class.__init__).parameters  # type: ignore[misc]
    if parameter := parameters.get(aliases.get(name, name)):
        return parameter.name, parameter.default is not parameter.empty
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return name if takes_any else None, False


def _marks(annotation: Any) -> tuple[list[Any], Any]:
    """`NotRequired[Annotated[X, …]]` gives those two, and X."""
    marks = []
    while (origin := typing.get_origin(annotation)) in (typing.Annotated, NotRequired, Required, ReadOnly):
        marks.append(origin)
        annotation = typing.get_args(annotation)[0]
    return marks, annotation


def _unwrapped(annotation: Any) -> tuple[Any, bool, bool]:
    """`list[X] | None` gives X, that it is a list, and that it may be None."""
    annotation = _marks(annotation)[1]
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is Mapping or (origin in (dict, Mapping) and _unwrapped(arguments[-1])[0] in (str, Any)):
        return dict, False, False
    if origin in (typing.Union, types.UnionType) and len(arguments) == 2 and type(None) in arguments:
        kind, is_list, _ = _unwrapped(next(a for a in arguments if a is not type(None)))
        return kind, is_list, True
    if annotation is list or origin in (list, Sequence):
        kind, is_list, _ = _unwrapped(arguments[0] if arguments else Any)
        return (annotation if is_list else kind), True, False
    return annotation, False, False


def _pydantic_keys(field: FieldInfo, is_list: bool) -> dict[str, Any]:
    """The model's own constraints become conditions, so that the engine finds values that it accepts."""
    keys: dict[str, Any] = {}
    for constraint in field.metadata:
        for name, bound in _PYDANTIC_LIMITS.items():
            if (limit := getattr(constraint, name, None)) is not None:
                group = ("list" if is_list else "length") if name.endswith("length") else "value"
                keys.setdefault(group, {})[bound] = limit
        if pattern := getattr(constraint, "pattern", None):
            keys["regexes"] = [getattr(pattern, "pattern", pattern)]
    extra = field.json_schema_extra
    return keys | extra if isinstance(extra, dict) else keys

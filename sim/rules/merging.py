"""Lays changes over a game's rules, matching every key and name against the model."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ..errors import InputError, unknown
from ..names import find_name, nearest_name, normalised
from ..settings import Settings
from ..sheets import read_sheet
from .card_list import CardList, CardSource, card_source
from .card_sheet import MAX_CARDS
from .keys import MAX_DEPTH, Key, dotted, first_part, key_parts, not_a_setting, unknown_setting
from .shapes import Shape, contents, fields_of, plain, shape_of
from .values import checked_scalar, from_text, toml_value

MAX_ENTRIES = 1_000


class Changes(list[tuple[str, Any]]):
    """The changes to one section, as pairs, so that a key given twice is noticed."""


class Dotted(str):
    """What is left of a dotted key. Only the section that it reaches knows which dots belong to a name."""


@dataclass
class Merge:
    """One merge, and what it learns on the way that helps to explain a mistake."""

    #: Gives the dotted key of every setting, for suggestions.
    known: Callable[[], list[str]]
    #: What a sheet's path is relative to.
    folder: Path | None = None
    changed: list[Key] = field(default_factory=list)
    fields: dict[Key, FieldInfo] = field(default_factory=dict)
    #: For each new entry of a dict, the existing name that it resembles.
    resembles: dict[Key, str] = field(default_factory=dict)
    #: For each new entry of a dict that had some, the nearest of those, however unlike.
    added: dict[Key, str] = field(default_factory=dict)

    def value(self, annotation: Any, current: Any, change: Any, key: Key = ()) -> Any:
        """`current` with `change` laid over it, ready for validation."""
        if len(key) > MAX_DEPTH:
            raise InputError(f"{dotted(key)} is nested more than {MAX_DEPTH} deep. Flatten it.")
        shape = shape_of(annotation)
        if isinstance(change, str):
            change = from_text(shape, change)
        if isinstance(change, Mapping):
            change = Changes((str(plain(name)), item) for name, item in change.items())
        if isinstance(change, Changes):
            return self._section(shape, current, change, key)
        self.changed.append(key)
        if hasattr(change, "tolist"):  # NumPy's numbers and arrays
            change = change.tolist()
        is_list = isinstance(change, list | tuple | set | frozenset | range)
        if shape.items and is_list:
            _check_size(len(change), key)
            return [self.value(shape.item(n), None, item, (*key, str(n))) for n, item in enumerate(change)]
        if shape.items and change is not None and not (shape.scalars or shape.choices):
            return [self.value(shape.item(0), None, change, key)]
        if shape.is_section and not (shape.scalars or isinstance(change, BaseModel | None)):
            fields = [name for model in shape.models for name in fields_of(model)]
            raise not_a_setting(key, fields, self.known())
        return checked_scalar(shape, change, dotted(key))

    def _section(self, shape: Shape, current: Any, changes: Changes, key: Key) -> Any:
        _check_size(len(changes), key)
        if shape.models:
            return self._model(shape, current, changes, key)
        if shape.entries or Any in shape.scalars:
            keys, values = shape.entries or (Any, Any)
            return self._entries(keys, values, current, changes, key)
        are_places = all(key_parts(name)[0].isdecimal() for name, _ in changes)
        if shape.items and isinstance(current, list | tuple) and are_places:
            return self._places(shape, list(current), changes, key)
        given = dotted((*key, changes[0][0] if changes else ""))
        raise InputError(f"Unknown setting {given!r}: {dotted(key)} has no keys. Give it a value.")

    def _model(self, shape: Shape, current: Any, changes: Changes, key: Key) -> dict[str, Any]:
        models = [type(current)] if isinstance(current, BaseModel) else shape.models
        fields = {name: info for model in models for name, info in fields_of(model).items()}
        merged = contents(current) or {}
        for name, change in _grouped(changes, fields, key, split_dots=True).items():
            if name not in fields:
                raise unknown_setting(_first_leaf((*key, name), change), len(key), fields, self.known())
            info = self.fields[(*key, name)] = fields[name]
            before = merged[name] if name in merged else _default(info)
            if source := card_source(info):
                merged[name] = self._cards(source, before, change, (*key, name))
                continue
            # Among several kinds of section, a field may be any of its alternatives.
            annotation: Any = info.annotation
            for other in (fields_of(model).get(name) for model in models[:-1]):
                annotation = annotation | other.annotation if other else annotation
            merged[name] = self.value(annotation, before, change, (*key, name))
        return current._changed_to(merged) if isinstance(current, Settings) else merged

    def _cards(self, source: CardSource, current: CardList, change: Any, key: Key) -> CardList:
        """A sheet or a list of rows replaces the cards. Single changes reach only those that are there."""
        if isinstance(change, str) and isinstance(inline := toml_value(change), dict | list):
            change = inline
        if isinstance(change, str | os.PathLike):
            return source.read(read_sheet((self.folder or Path()) / os.path.expanduser(change)))
        if isinstance(change, CardList):
            return self._listed_cards(source, plain(change).items(), key)
        if isinstance(change, Mapping):
            change = Changes((str(name), item) for name, item in change.items())
        if not isinstance(change, Changes):
            return self._listed_cards(source, _named_rows(change, source, key), key)
        _check_size(len(change), key, MAX_CARDS)
        cards = dict(current)
        for name, item in _grouped(change, current, key).items():
            if name not in current:
                raise _unknown_card(name, item, current, source)
            cards[name] = self.value(source.card, current[name], item, (*key, name))
        return CardList(cards, getattr(current, "sheet", None))

    def _listed_cards(self, source: CardSource, rows: Iterable[tuple[str, Any]], key: Key) -> CardList:
        cards = {}
        for name, row in rows:
            if name in cards:
                raise _given_twice((*key, name))
            cards[name] = self.value(source.card, None, row, (*key, name))
            _check_size(len(cards), key, MAX_CARDS)
        return CardList(cards)

    def _entries(self, keys: Any, values: Any, current: Any, changes: Changes, key: Key) -> dict[Any, Any]:
        existing = contents(current) or {}
        key_shape = shape_of(keys)
        merged = dict(existing)
        for name, change in _grouped(changes, [*existing, *key_shape.choices], key).items():
            if key_shape.choices and not key_shape.scalars and name not in key_shape.choices:
                raise unknown(f"key of {dotted(key)}", name, key_shape.choices)
            if name not in existing and name not in key_shape.choices:
                self._admit(name, existing, shape_of(values), key)
            merged[name] = self.value(values, existing.get(name), change, (*key, name))
        _check_size(len(merged), key)
        return {key_shape.choices.get(name, name): value for name, value in merged.items()}

    def _admit(self, name: str, existing: Iterable[str], shape: Shape, key: Key) -> None:
        """Tell a new entry from a misspelt one. One with required keys shows which it is by having them."""
        if not name.strip() or not name.isprintable() or len(name) > 80:
            raise InputError(f"{dotted(key)} has the name {name[:80]!r}. Use 1 to 80 printable characters.")
        if near := nearest_name(name, existing):
            self.resembles[(*key, name)] = near
        if nearest := nearest_name(name, existing, likeness=0):
            self.added[(*key, name)] = nearest
        if any(info.is_required() for model in shape.models for info in model.model_fields.values()):
            return
        near = nearest_name(name, existing, likeness=0.75)
        if near and not _is_sibling(normalised(name), normalised(near)):
            raise InputError(
                f"Unknown setting {dotted((*key, name))!r}. Did you mean {dotted((*key, near))!r}? "
                "To add a new one, give it a name less like that."
            )

    def _places(self, shape: Shape, items: list[Any], changes: Changes, key: Key) -> list[Any]:
        for name, change in _grouped(changes, (), key).items():
            if name not in map(str, range(len(items))):
                raise InputError(f"{dotted(key)} has no place {name}. Its {len(items)} places count from 0.")
            items[int(name)] = self.value(shape.item(int(name)), items[int(name)], change, (*key, name))
        return items


def _grouped(changes: Changes, names: Iterable[str], key: Key, split_dots: bool = False) -> dict[str, Any]:
    """Each change under its name as the model spells it. Dotted keys into one section come together."""
    spelt = list(names)
    grouped: dict[str, Any] = {}
    for given, change in changes:
        first, rest = first_part(given, spelt) if split_dots or isinstance(given, Dotted) else (given, None)
        if rest is not None:
            change = Changes([(Dotted(rest), change)])
        name = find_name(first, spelt) or first
        if name not in grouped:
            spelt.append(name)
            grouped[name] = change
        elif isinstance(change, Changes) or isinstance(grouped[name], Changes):
            grouped[name] = Changes([*_pairs(grouped[name], (*key, name)), *_pairs(change, (*key, name))])
        else:
            raise _given_twice((*key, name))
    return grouped


def _unknown_card(name: str, change: Any, cards: CardList, source: CardSource) -> InputError:
    """A mistyped name that has dots was cut at the first of them."""
    if isinstance(change, Changes) and change and isinstance(change[0][0], Dotted):
        parts = change[0][0].split(".", MAX_DEPTH)[:-1]
        name = ".".join([name, *takewhile(lambda part: not find_name(part, fields_of(source.card)), parts)])
    nearest = nearest_name(name, cards, likeness=0)
    return InputError(
        f"Unknown card {name[:80]!r}. Did you mean {nearest!r}? To add a card, give it a row in the sheet."
    )


def _named_rows(rows: Any, source: CardSource, key: Key) -> Iterable[tuple[str, Any]]:
    """The cards of `[[cards]]` tables. Each has its name under `source.name_key`."""
    for row in rows if isinstance(rows, list | tuple) and rows else [None]:
        cells = dict(row) if isinstance(row, Mapping) else {}
        name = cells.pop(source.name_key, None)
        if not isinstance(name, str) or not name.strip():
            raise InputError(
                f"{dotted(key)} is a card list. Give it the path of a sheet, or change one cell: "
                f"{dotted(key)}.CARD.{next(iter(fields_of(source.card)), 'KEY')}=VALUE"
            )
        yield name, cells


def _pairs(change: Any, key: Key) -> Iterable[tuple[str, Any]]:
    if isinstance(change, Mapping):
        return [(str(name), item) for name, item in change.items()]
    if not isinstance(change, Changes):
        raise _given_twice(key)
    return change


def _given_twice(key: Key) -> InputError:
    return InputError(f"{dotted(key)} is given twice, perhaps in two spellings. Keep one.")


def _first_leaf(key: Key, change: Any) -> Key:
    while isinstance(change, Changes | Mapping) and change and len(key) < MAX_DEPTH:
        name, change = next(iter(_pairs(change, key)))
        key = (*key, *key_parts(name)) if isinstance(name, Dotted) else (*key, name)
    return key


def _default(info: FieldInfo) -> Any:
    return None if info.is_required() else info.get_default(call_default_factory=True, validated_data={})


def _is_sibling(name: str, other: str) -> bool:
    """Whether `name` is one more of a series: `fish-8` beside `fish-7`, or `fish-big` beside `fish`."""
    return name.startswith(f"{other}-") or re.sub(r"\d", "", name) == re.sub(r"\d", "", other)


def _check_size(entries: int, key: Key, limit: int = MAX_ENTRIES) -> None:
    if entries > limit:
        raise InputError(f"{dotted(key) or 'It'} has {entries:,} entries. The limit is {limit:,}.")

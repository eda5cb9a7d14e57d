"""`--set KEY=VALUE`: changes to a scenario's settings or contents, without touching its file."""

import tomllib
from collections.abc import Collection
from typing import Any

from autoplay.engine.errors import InputError, unknown
from autoplay.engine.names import fold
from autoplay.files.toml import Table


def parse_edit(text: str) -> tuple[str, Any]:
    """The value is read as TOML, and as plain text if it is not TOML."""
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise InputError(f'"{text}" should be KEY=VALUE, such as reserve=0', "--set")
    try:
        return key.strip(), tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key.strip(), value.strip()


def nested(path: list[str], value: Any) -> Any:
    return {path[0]: nested(path[1:], value)} if path else value


def edit_scene(document: Table, path: list[str], value: Any, keys: Collection[str]) -> None:
    """`path` starts with one of `keys`, or with a character's name."""
    if fold(path[0]) not in keys:
        cast = {
            str(_get(entry, "name")): side
            for side in ("party", "foes")
            for entry in _entries(document.get(side))
        }
        path = _with_whole_name(path, cast)
        sides = [side for name, side in cast.items() if fold(name) == fold(path[0])]
        if not sides:
            raise InputError(unknown("setting, key or character", path[0], [*cast, *keys]))
        path = [sides[0], *path]
    _put(document, path, value)


def _with_whole_name(path: list[str], names: Collection[str]) -> list[str]:
    """Joins the steps again where the dots were part of a name, as in "Dr. Bones"."""
    for name in sorted(names, key=len, reverse=True):
        steps = [fold(step) for step in name.split(".")]
        if [fold(step) for step in path[: len(steps)]] == steps:
            return [name, *path[len(steps) :]]
    return path


def _put(table: Any, path: list[str], value: Any) -> None:
    step, rest = path[0], path[1:]
    if isinstance(table, list) and rest:
        named = {str(_get(entry, "name")): entry for entry in _entries(table)}
        step, *rest = _with_whole_name(path, named)
        found = [entry for name, entry in named.items() if fold(name) == fold(step)]
        if not found or not rest:
            raise InputError(unknown("name", step, named))
        _put(found[0], rest, value)
    elif isinstance(table, dict):
        key = next((key for key in table if fold(key) == fold(step)), step)
        if rest:
            _put(table.setdefault(key, {}), rest, value)
        else:
            table[key] = value
    else:
        raise InputError(f'"{step}" cannot be set there. Try a path such as Mara.skills.Fight=4.')


def _entries(value: Any) -> list[Table]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def _get(table: Table, key: str) -> Any:
    return next((value for name, value in table.items() if fold(name) == key), None)

"""`--set KEY=VALUE`: changes to a scenario's settings or contents, without touching its file."""

import tomllib
from collections.abc import Collection
from typing import Any

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, unknown
from autoplay.engine.names import fold, look_up
from autoplay.files.forms import as_list
from autoplay.files.toml import Table
from autoplay.games.adventure.schema import MARKER
from autoplay.games.documents import (
    cast_of,
    get,
    key_in,
    name_of,
    named,
    remove_character,
    tables_in,
)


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
    """`path` starts with one of `keys`, or with a character's name.

    `false` removes a character, and a table under a side and a new name adds one.
    """
    if fold(path[0]) in keys:
        _edit(document, path, value)
        return
    # One of an adventure's party is changed at the top, and a foe in every scene that it is in.
    homes = [document, *tables_in(get(document, MARKER))]
    names = [name for home in homes for name in cast_of(home)]
    path = _with_whole_name(path, names)
    found = [home for home in homes if fold(path[0]) in map(fold, cast_of(home))]
    if not found:
        raise InputError(unknown("setting, key or character", path[0], [*names, *keys]))
    for home in found[:1] if found[0] is document else found:
        _edit(home, [look_up("character", path[0], cast_of(home)), *path], value)


def _edit(document: Table, path: list[str], value: Any) -> None:
    key, rest = fold(path[0]), path[1:]
    if key == MARKER and rest and get(document, MARKER):
        scenes = tables_in(get(document, MARKER))
        titled = {name_of(scene): scene for scene in scenes if name_of(scene)}
        titled |= {str(number): scene for number, scene in enumerate(scenes, 1)}
        title, *rest = _with_whole_name(rest, titled)
        scene = look_up("scene", title, titled)
        if not rest:
            raise InputError(f"say what to change in it, as in {MARKER}.{title}.Thug.count=3")
        rest = _with_whole_name(rest, cast_of(scene))
        sides = [side for name, side in cast_of(scene).items() if fold(name) == fold(rest[0])]
        _edit(scene, [*sides[:1], *rest], value)
    elif key in SIDES and rest:
        entries = {name_of(entry): entry for entry in tables_in(get(document, key))}
        name, *rest = _with_whole_name(rest, entries)
        if isinstance(value, dict) and not rest and fold(name) not in map(fold, entries):
            side = key_in(document, key)
            document[side] = [*as_list(document.get(side, [])), {"name": name} | value]
            return
        entry = look_up("name", name, entries)
        if rest:
            _put(entry, rest, value)
        elif value is False:
            remove_character(document, key, name)
        else:
            raise InputError(f"say what to change, as in {name}.count=3; false removes it")
    else:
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
        names = [name_of(entry) for entry in tables_in(table)]
        step, *rest = _with_whole_name(path, names)
        if not named(table, step) or not rest:
            raise InputError(unknown("name", step, names))
        _put(named(table, step)[0], rest, value)
    elif isinstance(table, dict):
        key = key_in(table, step)
        if rest:
            _put(table.setdefault(key, {}), rest, value)
        else:
            table[key] = value
    else:
        raise InputError(f'"{step}" cannot be set there. Try a path such as Mara.skills.Fight=4.')

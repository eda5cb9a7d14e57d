"""Saves an edited scenario as a copy of its own file, with the author's comments and layout."""

import os
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import fold
from autoplay.files.forms import as_list
from autoplay.files.text import read_text, write_text
from autoplay.files.toml import Table, as_toml, parse_table
from autoplay.games.adventure.schema import MARKER
from autoplay.games.base_forms import ASSUMED, origin_of
from autoplay.games.documents import get, key_in, name_of, named, tables_in
from autoplay.scenario.includes import file_to_name
from autoplay.scenario.loading import Scenario, Source, from_document
from autoplay.scenario.rules import extends_a_preset

FILE_KEYS = ("rules", "include", "from", "strategy", "strategies")


def write_copy(scenario: Scenario, path: Path, note: str = "", *, overwrite: bool = False) -> None:
    """Writes the scenario's file with its edits applied. `note` is a comment at the top."""
    if not scenario.files:
        raise InputError("this scenario was not read from a file, so there is none to copy")
    with within("--write"):
        document = amended(read_text(scenario.files[0]), scenario)
    if path.parent.resolve() != scenario.source.folder.resolve():
        _repoint(document, scenario.files[0], path.parent)
    write_text(path, f"# {note}\n" * bool(note) + document.as_string(), overwrite)


def amended(text: str, scenario: Scenario) -> tomlkit.TOMLDocument:
    """The text that the scenario was read from, with the scenario's edits written into it."""
    if scenario.rules.hooks:
        raise InputError("a scenario cannot name Python hooks. Make the change by hand.")
    document, source = tomlkit.parse(text), scenario.source
    if source.rules and extends_a_preset(source.rules, Path()):
        own = file_to_name("rules", source.rules, Path(), [source.folder])
        document[key_in(document, "rules")] = (
            _seen_from(source.folder, own) if own else source.rules
        )
    _add_characters(document, scenario)
    as_written = _read(document, source)
    _amend(document, _contents(as_written), _contents(scenario), layered=True)
    _amend_settings(document, as_written, scenario)
    if _meaning(_read(document, source)) != _meaning(scenario):
        raise InputError("this change cannot be written into the file. Make it by hand.")
    return document


def _read(document: tomlkit.TOMLDocument, source: Source) -> Scenario:
    return from_document(parse_table(document.as_string()), Source(source.name, source.folder))


def _add_characters(document: tomlkit.TOMLDocument, scenario: Scenario) -> None:
    """Writes those that edits added as briefly as they were given."""
    cast = {f"{side}.{entry.name}": (side, entry.name) for side, entry in scenario.form.cast()}
    for path, value in scenario.source.edits.items():
        if path in cast and isinstance(value, dict):
            _amend(_entry(document, *cast[path]), {}, value)


def _contents(scenario: Scenario) -> Table:
    return scenario.form.model_dump(mode="json", exclude_unset=True)


def _meaning(scenario: Scenario) -> list[tuple[Table, Table]]:
    return [(part.form.model_dump(), part.rules.settings.model_dump()) for part in scenario.parts]


def inline(value: Any) -> Any:
    """A value for a tomlkit document, on one line."""
    return tomlkit.value(as_toml(value))


def _amend(table: Any, old: Table, new: Table, *, layered: bool = False) -> None:
    """Writes into `table` the least that makes it read as `new`, where it now reads as `old`.

    A `layered` table may be laid over one from another file, so it can give a table in part.
    """
    for key, value in new.items():
        before, own = get(old, key), get(table, key)
        if value == before:
            continue
        if layered and fold(key) in SIDES:
            _amend_side(table, key, tables_in(before), tables_in(value))
        elif layered and own is None and isinstance(value, dict) and _keeps_keys(before, value):
            table[key] = tomlkit.inline_table()
            _amend(table[key], before, value)
        elif pairs := _counterparts(own, before, value):
            for each in pairs:
                _amend(*each, layered=key == MARKER)
        else:
            shorthand = isinstance(own, int) and isinstance(value, dict) and len(value) == 1
            table[key_in(table, key)] = inline(next(iter(value.values())) if shorthand else value)


def _keeps_keys(old: Any, new: Any) -> bool:
    return isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys()


def _counterparts(own: Any, old: Any, new: Any) -> list[tuple[Any, Table, Table]]:
    """The tables that changed, if each can be amended where it stands."""
    lists = [as_list(each) for each in (own, old, new)]
    if len(set(map(len, lists))) > 1:
        return []
    changed = [(o, was, now) for o, was, now in zip(*lists, strict=True) if was != now]
    amendable = all(isinstance(o, dict) and _keeps_keys(was, now) for o, was, now in changed)
    return changed if amendable else []


def _amend_side(scene: Any, side: str, old: list[Table], new: list[Table]) -> None:
    """Edits one side. A removed character goes in `leave_out`, so that its sheet stays."""
    for before in old:
        name = name_of(before)
        if not (after := named(new, name)):
            left_out = [*as_list(get(scene, "leave_out") or []), name]
            scene[key_in(scene, "leave_out")] = inline(left_out)
        elif after[0] != before:
            _amend(_entry(scene, side, name), before, after[0], layered=True)


def _entry(scene: Any, side: str, name: str) -> Any:
    """A character's own table. One from another file gets a table that amends it."""
    key = key_in(scene, side)
    if own := named(scene.get(key), name):
        return own[0]
    if not isinstance(scene.get(key), list):
        scene[key] = AoT(as_list(scene.get(key, [])))
    stub = {"name": name}
    scene[key].append(stub if isinstance(scene[key], AoT) else inline(stub))
    return scene[key][-1]


def _amend_settings(document: tomlkit.TOMLDocument, old: Scenario, new: Scenario) -> None:
    settings, before = new.rules.settings, old.rules.settings.model_dump()
    for key, value in settings.model_dump().items():
        if value != before[key]:
            assumed = origin_of(type(settings).model_fields[key]) == ASSUMED
            table: Any = document
            if not assumed or get(document, key) is None:
                table = document.setdefault(key_in(document, "house_rules"), tomlkit.table())
            table[key_in(table, key)] = inline(value)


def _repoint(node: Any, original: Path, new: Path, file_key: str = "") -> None:
    """Rewrites the paths to other files, so that they hold from the `new` folder."""
    for place in list(node) if isinstance(node, dict) else range(len(node)):
        value = node[place]
        key = fold(place) if isinstance(place, str) and fold(place) in FILE_KEYS else file_key
        if isinstance(value, dict | list):
            _repoint(value, original, new, key)
        elif key and isinstance(value, str):
            file = file_to_name(key, value, original.parent, [new], original)
            if file:
                node[place] = _seen_from(new, file)


def _seen_from(folder: Path, file: Path) -> str:
    return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()

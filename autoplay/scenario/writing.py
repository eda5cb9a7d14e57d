"""Saves an edited scenario as a copy of its own file, with the author's comments and layout."""

import os
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from autoplay.engine.errors import InputError
from autoplay.engine.game import SIDES
from autoplay.engine.names import fold
from autoplay.files.toml import as_toml, locate, parse_table, read_text
from autoplay.scenario.edits import edit_scene
from autoplay.scenario.loading import Scenario, Source, from_document, shipped_scenarios
from autoplay.scenario.rules import extends_a_preset, shipped_rules
from autoplay.systems.levers import REMOVED, Edits

FILE_KEYS = ("rules", "include", "from", "strategy", "strategies")


def check_free(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise InputError("this file exists. Choose another name, or add --overwrite.", str(path))
    if not os.path.lexists(path.parent):
        raise InputError(f'there is no folder "{path.parent}"', str(path))


def write_edited(
    scenario: Scenario, edits: Edits, path: Path, note: str = "", *, overwrite: bool = False
) -> None:
    """What `--rules` and `--set` did to the scenario is written too. `note` heads the file."""
    check_free(path, overwrite)
    wanted, source = scenario.edited(edits), scenario.source
    document = tomlkit.parse(read_text(_file_of(source)))
    if source.rules and extends_a_preset(source.rules, Path()):
        own = _file_in(Path(), source.rules) if source.rules not in shipped_rules() else None
        document[_key(document, "rules")] = _seen_from(source.folder, own) if own else source.rules
    for key, value in [*source.edits.items(), *edits.items()]:
        _apply(document, key, value, scenario)
    _match_settings(document, wanted)
    if _read(document, source).form.model_dump() != wanted.form.model_dump():
        raise InputError("this change cannot be written into the file. Make it by hand.", "--write")
    if path.parent.resolve() != source.folder.resolve():
        _repoint(document, source.folder, path.parent)
    try:
        with path.open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(f"# {note}\n" * bool(note) + document.as_string())
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", str(path)) from error


def _file_of(source: Source) -> Path:
    ships = {name: p for name, p in shipped_scenarios().items() if p.parent == source.folder}
    return locate("scenario", Path(source.name).name, source.folder, ships)


def _read(document: tomlkit.TOMLDocument, source: Source) -> Scenario:
    return from_document(parse_table(document.as_string()), Source(source.name, source.folder))


def _key(table: Any, folded: str) -> str:
    """The key as its author spelt it."""
    return next((key for key in table if fold(key) == folded), folded)


def _inline(value: Any) -> Any:
    return tomlkit.value(as_toml(value))


def _apply(document: tomlkit.TOMLDocument, key: str, value: Any, scenario: Scenario) -> None:
    path, system = [step.strip() for step in key.split(".")], scenario.system
    if fold(path[0]) in (*system.settings.model_fields, "house_rules"):
        return
    rest = path[1:] if fold(path[0]) in SIDES else path
    for side, entry in scenario.form.cast():
        steps = [fold(step) for step in entry.name.split(".")]
        is_a_key = rest is path and fold(path[0]) in system.scene.model_fields
        if not is_a_key and [fold(step) for step in rest[: len(steps)]] == steps:
            if len(rest) == len(steps) and value is REMOVED:
                left_out = _key(document, "leave_out")
                document[left_out] = _inline([*_listed(document.get(left_out, [])), entry.name])
            else:
                _set(_entry(document, side, entry.name), rest[len(steps) :], value)
            return
    _set(document, path, value)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _entry(document: tomlkit.TOMLDocument, side: str, name: str) -> Any:
    """A character's own table. One from an included file gets a table that amends it."""
    entries = document.setdefault(_key(document, side), tomlkit.aot())
    for entry in _listed(entries):
        written = entry.get(_key(entry, "name"), entry.get(_key(entry, "creature"), ""))
        if fold(str(written)) == fold(name):
            return entry
    if not isinstance(entries, list):
        entries = document[_key(document, side)] = AoT([entries])
    entries.append({"name": name} if isinstance(entries, AoT) else _inline({"name": name}))
    return entries[-1]


def _set(table: Any, path: list[str], value: Any) -> None:
    if len(path) > 1 and _key(table, fold(path[0])) not in table:
        table[path[0]] = tomlkit.inline_table()
    edit_scene(table, path, _inline(value), [fold(path[0])])


def _match_settings(document: tomlkit.TOMLDocument, wanted: Scenario) -> None:
    have = _read(document, wanted.source).rules.settings.model_dump()
    for setting, value in wanted.rules.settings.model_dump().items():
        if value != have[setting]:
            house_rules = _key(document, "house_rules")
            at_top = _key(document, setting) in document and setting != "skills"
            table = document if at_top else document.setdefault(house_rules, tomlkit.table())
            table[_key(table, setting)] = _inline(value)


def _repoint(node: Any, old: Path, new: Path, names_files: bool = False) -> None:
    """Paths to other files are read from the scenario's folder, which has changed."""
    for place in list(node) if isinstance(node, dict) else range(len(node)):
        value = node[place]
        is_path = names_files or (isinstance(place, str) and fold(place) in FILE_KEYS)
        if isinstance(value, dict | list):
            _repoint(value, old, new, is_path)
        elif is_path and isinstance(value, str) and (file := _file_in(old, value)):
            node[place] = _seen_from(new, file)


def _file_in(folder: Path, name: str) -> Path | None:
    try:
        return locate("file", name, folder, {})
    except InputError:
        return None


def _seen_from(folder: Path, file: Path) -> str:
    return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()

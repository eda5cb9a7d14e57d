"""Looking into a scenario's tables before they are validated, when anything may stand anywhere."""

from typing import Any

from autoplay.engine.actors import SIDES
from autoplay.engine.names import fold
from autoplay.files.forms import as_list
from autoplay.files.toml import Table


def tables_in(value: Any) -> list[Table]:
    return [entry for entry in as_list(value) if isinstance(entry, dict)]


def key_in(table: Table, key: str) -> str:
    """As the table spells it, if it has it."""
    return next((spelling for spelling in table if fold(spelling) == fold(key)), key)


def get(table: Any, key: str) -> Any:
    return table.get(key_in(table, key)) if isinstance(table, dict) else None


def name_of(entry: Any) -> str:
    """A creature's entry may go by the creature's name, and a scene goes by its title."""
    return str(get(entry, "name") or get(entry, "creature") or get(entry, "title") or "")


def named(entries: Any, name: str) -> list[Table]:
    return [entry for entry in tables_in(entries) if fold(name_of(entry)) == fold(name)]


def cast_of(document: Table) -> dict[str, str]:
    """Each name, with its side."""
    return {name_of(entry): side for side in SIDES for entry in tables_in(get(document, side))}


def remove_character(document: Table, side: str, name: str) -> None:
    """In place. One of an adventure's party also leaves the scenes that place it."""
    key = key_in(document, side)
    for entry in named(document.get(key), name):
        if document[key] is entry:
            del document[key]
        else:
            document[key].remove(entry)
    for scene in tables_in(get(document, "scenes")) if side == "party" else []:
        remove_character(scene, side, name)
        who = as_list(get(scene, "who") or [])
        if len(who) > 1:
            scene[key_in(scene, "who")] = [each for each in who if fold(str(each)) != fold(name)]

"""The creatures that a scenario can use by name."""

from functools import cache
from typing import Any

from autoplay.engine.errors import InputError
from autoplay.engine.names import fold, look_up
from autoplay.files.toml import Table, as_keys, fold_keys, read_table, shipped


@cache
def creatures() -> dict[str, Table]:
    entries = read_table(shipped("autoplay.systems.vale")["bestiary"])
    return {name.replace("_", " "): entry for name, entry in entries.items()}


def describe_creatures() -> list[list[str]]:
    return [[name, as_keys(entry)] for name, entry in creatures().items()]


def with_creature(entry: Table) -> Table:
    """A character's table, laid over that of the creature that it names."""
    try:
        own = fold_keys(entry)
        name = own.get("creature")
        if not isinstance(name, str):
            return entry
        base = look_up("creature", name, creatures())
    except InputError as error:
        raise ValueError(error.problem) from error
    amended = {key: _amend(base.get(key), value) for key, value in own.items()}
    return {"name": name.title()} | base | amended


def _amend(base: Any, change: Any) -> Any:
    """A table changes only the keys that it gives, unless it names a different thing."""
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    changed = {fold(key) for key in change}
    if "name" in changed:
        return change
    return {key: value for key, value in base.items() if fold(key) not in changed} | change

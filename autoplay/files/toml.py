"""Finding and reading the TOML files that users write, and those that ship."""

import json
import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from autoplay.engine.errors import AutoplayError, InputError, unknown, within
from autoplay.engine.names import fold
from autoplay.files.text import read_text

LONGEST_EXTENDS_CHAIN = 20

Table = dict[str, Any]


def shipped(package: str, folder: str = "", suffix: str = ".toml") -> dict[str, Path]:
    """The files in one of the product's folders, by the name that users call them."""
    try:
        found = Path(str(files(package).joinpath(folder))).glob(f"[!_]*{suffix}")
    except ModuleNotFoundError as error:
        raise AutoplayError(
            "Python found autoplay's source in this folder, and not the installed package. "
            "Start from another folder, or install with `pip install -e .`."
        ) from error
    return {path.stem.replace("_", "-"): path for path in sorted(found)}


def locate(kind: str, name: str, folder: Path, known: dict[str, Path]) -> Path:
    """A shipped name, or else a path from `folder`, with or without its `.toml`."""
    for spelling, path in known.items():
        if fold(spelling) == fold(name):
            return path
    try:
        for path in (folder / name, folder / f"{name}.toml"):
            if path.is_file():
                return path
    except OSError as error:
        raise InputError(f'cannot look for "{name}": {error.strerror}') from error
    if Path(name).suffix or len(Path(name).parts) > 1:
        raise InputError(f'there is no file "{folder / name}"')
    raise InputError(unknown(kind, name, known, "A file's path will also do."))


def read_table(path: Path) -> Table:
    with within(file=str(path)):
        return parse_table(read_text(path))


def parse_table(text: str) -> Table:
    try:
        return fold_keys(tomllib.loads(text))
    except RecursionError as error:
        raise InputError("the file nests lists or tables too deeply") from error
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}. {_remedy(text, str(error))}") from error


def _remedy(text: str, complaint: str) -> str:
    place = re.search(r"line ([0-9]+)", complaint)
    line = text.split("\n")[int(place[1]) - 1].strip(" \t") if place else ""
    slips = {
        "Remove the ``` lines around the text.": line.startswith("```"),
        "Retype the spaces in that line: one is a no-break space.": "\N{NO-BREAK SPACE}" in line,
        "Keep all that is between { and } on one line.": line.count("{") > line.count("}"),
        "Write _ for the space in a heading, as in [house_rules].": re.match(r"\[+\w+ \w", line),
        "It is given twice. Each character goes under its own [[party]] or [[foes]].": (
            "overwrite" in complaint or "twice" in complaint
        ),
    }
    usual = 'Write key = value, with text in straight quotes: name = "Mara".'
    return next((remedy for remedy, fits in slips.items() if fits), usual)


def fold_keys(table: Table) -> Table:
    """The table with its own keys folded. Nested tables are left, as some are keyed by names."""
    folded: Table = {}
    for key, value in table.items():
        if fold(key) in folded:
            raise InputError(f'"{key}" is given twice, in different spellings. Keep one.')
        folded[fold(key)] = value
    return folded


def check_chain(chain: list[Path], parent: Path) -> None:
    """Refuses a parent that would make a chain of `extends` circular or too long."""
    if parent.resolve() in [path.resolve() for path in chain]:
        raise InputError(f'"{parent.name}" ends up extending itself', "extends")
    if len(chain) >= LONGEST_EXTENDS_CHAIN:
        raise InputError(f"more than {LONGEST_EXTENDS_CHAIN} files extend one another", "extends")


def as_toml(value: Any) -> str:
    """One value on one line, as a user would type it."""
    if isinstance(value, Mapping):
        return f"{{ {as_keys(value)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(False if value is None else value, ensure_ascii=False, default=str)


def as_keys(table: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{key if key.isidentifier() and key.isascii() else as_toml(key)} = {as_toml(value)}"
        for key, value in table.items()
    )

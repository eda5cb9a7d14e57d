"""Characters kept in files of their own: `include` takes a whole cast, and `from` takes one."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from autoplay.engine.errors import InputError, within
from autoplay.engine.game import SIDES
from autoplay.engine.names import fold, look_up
from autoplay.files.forms import Form, Many, Name, Text
from autoplay.files.toml import Table, fold_keys, locate, read_table, shipped
from autoplay.systems.schema import MOST_CHARACTERS, laid_over

MOST_FILES = 50
DEEPEST = 10
CAST_KEYS = {*SIDES, "include", "skills", "rules", "title", "about"}
PLACING_KEYS = ("zone", "arrives")  # they belong to the scene in which they were written


class Inclusion(Form):
    include: Many[Text] = []
    """Files whose `[[party]]` and `[[foes]]` join this scenario's."""
    skills: Many[Name] = []


class Borrowing(Form):
    name: Name | None = None
    sheet: Name | None = None
    """The character's name in the other file, if it goes by another one here."""


class Library:
    """The files that one scenario draws on, each read once."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._read: dict[Path, Table] = {}
        self._open: list[Path] = []
        self._homes: dict[str, Path] = {}

    def gather_cast(self, document: Table, folder: Path) -> None:
        """Writes out in `document` the characters that it takes from other files."""
        asked = Inclusion.read({k: document[k] for k in Inclusion.model_fields if k in document})
        document.pop("include", None)
        cast: dict[str, list[Table]] = {side: [] for side in SIDES}
        for name in asked.include:
            with within("include"):
                path, other = self._cast_in(name, folder)
            if left := [key for key in other if key not in CAST_KEYS]:
                self.notes.append(f"Only the cast of {name} is included, not: {', '.join(left)}.")
            for side in SIDES:
                cast[side] += [self._moved(e, path, other, document) for e in _side(other, side)]
        for side, included in cast.items():
            written = document.get(side, [])
            if included or any(map(_borrows, _as_list(written))):
                with within(side):
                    own = [self._filled(entry, folder, document) for entry in _as_list(written)]
                    document[side] = _joined(included, own)

    def scenario(self, name: str, folder: Path) -> tuple[Path, Table]:
        """A file by its path or shipped name, with its own cast written out."""
        known = shipped("autoplay.experiments", "scenarios") | shipped_casts()
        path = _file_in(folder, name) or locate("file", name, folder, known)
        real = path.resolve()
        if real in self._open:
            circle = " > ".join(each.name for each in [*self._open[self._open.index(real) :], real])
            raise InputError(f"these files include one another: {circle}. Remove one link.")
        if real not in self._read:
            if len(self._open) >= DEEPEST or len(self._read) + len(self._open) >= MOST_FILES:
                limits = f"at most {MOST_FILES} files, {DEEPEST} deep"
                raise InputError(f"a scenario may draw on {limits}. Gather them into fewer.")
            document = read_table(path)
            self._open.append(real)
            with within(file=str(path)):
                self.gather_cast(document, path.parent)
            self._read[self._open.pop()] = document
        return path, deepcopy(self._read[real])

    @contextmanager
    def naming_homes(self) -> Iterator[None]:
        """Adds to a fault in a character the file that the character came from."""
        try:
            yield
        except InputError as error:
            steps = zip(("", *error.place), error.place, strict=False)
            error.place = tuple(
                f"{step} (from {self._homes[fold(step)]})"
                if before in SIDES and fold(step) in self._homes
                else step
                for before, step in steps
            )
            raise

    def _cast_in(self, name: str, folder: Path) -> tuple[Path, Table]:
        path, other = self.scenario(name, folder)
        with within(file=str(path)):
            if not [entry for side in SIDES for entry in _side(other, side)]:
                raise InputError("nobody is in this file. Put each under [[party]] or [[foes]].")
        return path, other

    def _filled(self, entry: Any, folder: Path, document: Table) -> Any:
        if not _borrows(entry):
            return entry
        changes = fold_keys(entry)
        asked = Borrowing.read({k: changes[k] for k in Borrowing.model_fields if k in changes})
        changes.pop("sheet", None)
        with within(*filter(None, [asked.name]), "from"):
            file = changes.pop("from")
            if not isinstance(file, str):
                raise InputError('this takes a file, such as "monsters.toml"')
            path, other = self._cast_in(file, folder)
            cast = {_name(each): each for side in SIDES for each in _side(other, side)}
            if len(cast) == 1 and not asked.sheet:
                (sheet,) = cast.values()
            elif wanted := asked.sheet or asked.name:
                remedy = 'To rename a character, give its name in that file as sheet = "...".'
                sheet = look_up("character", wanted, cast, remedy)
            else:
                raise InputError(f"say which of {', '.join(cast)} is meant. Add name.")
        renamed = sheet | {"name": asked.name or _name(sheet)}
        return laid_over(self._moved(renamed, path, other, document), changes)

    def _moved(self, entry: Table, path: Path, home: Table, document: Table) -> Table:
        """The entry as it reads away from its own file. `document` learns the skills it needs."""
        self._homes.setdefault(fold(_name(entry)), path)
        if skills := _as_list(home.get("skills", [])):
            known = _as_list(document.get("skills", []))
            document["skills"] = [*known, *(skill for skill in skills if skill not in known)]
        moved = deepcopy(entry)
        if home.keys() - CAST_KEYS and home.get("map") != document.get("map"):
            moved = {key: value for key, value in moved.items() if key not in PLACING_KEYS}
        return with_tactics_found(moved, "strategy", path.parent)


def shipped_casts() -> dict[str, Path]:
    return shipped("autoplay.experiments", "casts")


def with_tactics_found(table: Table, key: str, folder: Path) -> Table:
    """Where `key` names a tactics file in `folder`, makes that a path which holds anywhere."""
    name = table.get(key)
    path = _file_in(folder, name) if isinstance(name, str) else None
    return table | {key: str(path.resolve())} if path else table


def _file_in(folder: Path, name: str) -> Path | None:
    try:
        return locate("file", name, folder, {})
    except InputError:
        return None


def _joined(included: list[Table], own: list[Any]) -> list[Any]:
    """An entry that bears an included character's name changes that character."""
    if len(included) > MOST_CHARACTERS:
        raise InputError(f"the included files hold more than {MOST_CHARACTERS} characters")
    cast: list[Any] = list(included)
    unchanged = {fold(_name(entry)): place for place, entry in enumerate(included)}
    for entry in own:
        name = fold(_name(fold_keys(entry))) if isinstance(entry, dict) else None
        if name in unchanged:
            place = unchanged.pop(name)
            cast[place] = laid_over(cast[place], fold_keys(entry))
        else:
            cast.append(entry)
    return cast


def _side(document: Table, side: str) -> list[Table]:
    entries = _as_list(document.get(side, []))
    with within(side):
        if not all(isinstance(entry, dict) for entry in entries):
            raise InputError(f"each character is a table. Put each under [[{side}]].")
        return [fold_keys(entry) for entry in entries]


def _borrows(entry: Any) -> bool:
    return isinstance(entry, dict) and "from" in map(fold, entry)


def _name(entry: Table) -> str:
    return str(entry.get("name", entry.get("creature", "")))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]

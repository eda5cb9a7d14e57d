"""What a scenario takes from other files: a whole cast, one character, or an adventure's scene."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import fold, look_up
from autoplay.files.forms import Form, Many, Name, Text, as_list
from autoplay.files.toml import SCENARIO_KEYS, Table, fold_keys, locate, read_table, shipped
from autoplay.games.adventure.schema import MARKER, MOST_SCENES, WHOLE_KEYS
from autoplay.games.base_forms import MOST_CHARACTERS, laid_over
from autoplay.games.documents import (
    cast_of,
    get,
    name_of,
    named,
    remove_character,
    tables_in,
)
from autoplay.scenario.rules import find_rules

MOST_FILES = 50
DEEPEST = 10
CAST_KEYS = {*SIDES, "skills", "rules", "title", "about"}
PLACING_KEYS = ("zone", "arrives")  # they belong to the scene in which they were written


class IncludeForm(Form):
    include: Many[Text] = []
    """Files whose `[[party]]` and `[[foes]]` join this scenario's."""
    leave_out: Many[Name] = []
    """Characters, included or written here, who are not in it after all."""


class SheetReference(Form):
    name: Name | None = None
    sheet: Name | None = None
    """The character's name in the other file, if it goes by another one here."""


class IncludeResolver:
    """Resolves one scenario's `include` and `from` keys, reading each file once."""

    def __init__(self, folder: Path, file: Path | None) -> None:
        self._folder, self._own_file = folder, file
        self.notes: list[str] = []
        self.files: list[Path] = []
        self._read: dict[Path, Table] = {}
        self._open: list[Path] = []
        self._source_files: dict[str, Path] = {}

    def expand(self, document: Table, folder: Path) -> None:
        """Puts into `document` all that it takes from other files."""
        inclusion, rules = self._gather(document, folder, {})
        if rules is not None:
            document.setdefault("rules", rules)
        scenes = as_list(document.get(MARKER, []))
        if 0 < len(scenes) <= MOST_SCENES:
            document[MARKER] = [
                self._scene(number, scene, folder, document) if isinstance(scene, dict) else scene
                for number, scene in enumerate(scenes, 1)
            ]
        _leave_out(inclusion, document)

    @contextmanager
    def naming_source_files(self) -> Iterator[None]:
        """Adds to a fault in a character the file that the character came from."""
        try:
            yield
        except InputError as error:
            steps = zip(("", *error.place), error.place, strict=False)
            error.place = tuple(
                f"{step} (from {self._source_files[fold(step)]})"
                if before in SIDES and fold(step) in self._source_files
                else step
                for before, step in steps
            )
            raise

    def _gather(self, document: Table, folder: Path, given: Table) -> tuple[IncludeForm, Any]:
        """Joins the `given`, included and written characters. Also returns the first rules."""
        asked = IncludeForm.pop_from(document)
        cast, rules = {side: _side(given, side) for side in SIDES}, None
        for name in asked.include:
            with within("include"):
                path, other = self._cast_in(name, folder)
            if left := [key for key in other if key not in CAST_KEYS]:
                self.notes.append(f"Only the cast of {name} is included, not: {', '.join(left)}.")
            rules = rules or self._with_file_found(other, "rules", path.parent).get("rules")
            if MARKER in document and any(not e.get("stand_in") for e in _side(other, "foes")):
                self.notes.append(f"The foes of {name} are left out: an adventure's are in scenes.")
            for side in SIDES[:1] if MARKER in document else SIDES:
                cast[side] += [self._moved(e, path, other, document) for e in _side(other, side)]
        for side, included in cast.items():
            written = as_list(document.get(side, []))
            if included or any(get(entry, "from") is not None for entry in written):
                with within(side):
                    own = [self._filled(entry, folder, document) for entry in written]
                    document[side] = _joined(included, own)
        return asked, rules

    def _scene(self, number: int, written: Table, folder: Path, adventure: Table) -> Table:
        with within(MARKER, name_of(written) or f"entry {number}"):
            scene, cast = fold_keys(written), {}
            if "from" in scene:
                with within("from"):
                    base = self._included_scene(scene.pop("from"), folder, scene, adventure)
                cast = {side: base.pop(side, []) for side in SIDES}
                scene = laid_over(base, scene)
            _leave_out(self._gather(scene, folder, cast)[0], scene)
        return scene

    def _included_scene(self, name: Any, folder: Path, own: Table, adventure: Table) -> Table:
        """A scene read from a file, with the adventure's party placed where the file's was."""
        path, scene = self._file(name, folder)
        scene = self._with_file_found(scene, "rules", path.parent)
        if "rules" in scene:
            adventure.setdefault("rules", scene["rules"])
        unused = [key for key in WHOLE_KEYS if scene.get(key) not in (None, adventure.get(key))]
        if unused:
            self.notes.append(f"The adventure does not use these of {name}: {', '.join(unused)}.")
        party = _side(scene, "party")
        present = as_list(own.get("who") or list(map(name_of, tables_in(adventure.get("party")))))
        scene = {key: value for key, value in scene.items() if key not in WHOLE_KEYS}
        scene["party"] = [
            {key: entry[key] for key in ("name", *PLACING_KEYS) if key in entry}
            for each in present
            for entry in named(party, str(each))
            if "start" not in own
        ]
        if party and "zone" in party[0]:
            scene.setdefault("start", party[0]["zone"])
        foes = [self._with_file_found(e, "strategy", path.parent) for e in _side(scene, "foes")]
        return {"title": path.stem} | scene | {"foes": foes}

    def _file(self, name: Any, folder: Path) -> tuple[Path, Table]:
        """Finds and reads a file, by path or shipped name, with its own includes expanded."""
        if not isinstance(name, str):
            raise InputError('this takes a file, such as "monsters.toml"')
        asker = self._open[-1] if self._open else self._own_file
        path = _find("include", name, folder, asker)
        real = path.resolve()
        if real in self._open:
            circle = " > ".join(each.name for each in [*self._open[self._open.index(real) :], real])
            raise InputError(f"these files include one another: {circle}. Remove one link.")
        if real not in self._read:
            if len(self._open) >= DEEPEST or len(self.files) >= MOST_FILES:
                limits = f"at most {MOST_FILES} files, {DEEPEST} deep"
                raise InputError(f"a scenario may draw on {limits}. Gather them into fewer.")
            document = read_table(path)
            self.files.append(path)
            self._open.append(real)
            with within(file=str(path)):
                self.expand(document, path.parent)
                for side in SIDES:
                    _side(document, side)  # so that a fault shows with this file's name
            self._read[self._open.pop()] = document
        return path, deepcopy(self._read[real])

    def _cast_in(self, name: Any, folder: Path) -> tuple[Path, Table]:
        path, other = self._file(name, folder)
        with within(file=str(path)):
            if not any(other.get(side) for side in SIDES):
                raise InputError("nobody is in this file. Put each under [[party]] or [[foes]].")
        return path, other

    def _filled(self, entry: Any, folder: Path, document: Table) -> Any:
        if get(entry, "from") is None:
            return entry
        changes = fold_keys(entry)
        asked = SheetReference.pop_from(dict(changes))
        changes.pop("sheet", None)
        with within(*filter(None, [asked.name]), "from"):
            path, other = self._cast_in(changes.pop("from"), folder)
            entries = [each for side in SIDES for each in _side(other, side)]
            cast = {name_of(each): each for each in entries if not each.get("stand_in")}
            if len(cast) == 1 and not asked.sheet:
                (sheet,) = cast.values()
            elif wanted := asked.sheet or asked.name:
                remedy = 'To rename a character, give its name in that file as sheet = "...".'
                sheet = look_up("character", wanted, cast, remedy)
            else:
                raise InputError(f"say which of {', '.join(cast)} is meant. Add name.")
        renamed = sheet | {"name": asked.name} if asked.name else sheet
        return laid_over(self._moved(renamed, path, other, document), changes)

    def _moved(self, entry: Table, path: Path, home: Table, document: Table) -> Table:
        """An entry adapted from its own file to `document`, to which its skills are added."""
        self._source_files.setdefault(fold(name_of(entry)), path)
        if skills := as_list(home.get("skills", [])):
            known = as_list(document.get("skills", []))
            document["skills"] = [*known, *(skill for skill in skills if skill not in known)]
        moved = deepcopy(entry)
        if home.keys() - CAST_KEYS and home.get("map") != document.get("map"):
            moved = {key: value for key, value in moved.items() if key not in PLACING_KEYS}
        return self._with_file_found(moved, "strategy", path.parent)

    def _with_file_found(self, table: Table, key: str, home: Path) -> Table:
        """Makes `key` a path, if its name would mean another file to those who include this."""
        name, folders = table.get(key), [self._folder, *(path.parent for path in self._open)]
        path = file_to_name(key, name, home, folders) if isinstance(name, str) else None
        return table | {key: str(path.resolve())} if path else table


def shipped_casts() -> dict[str, Path]:
    return shipped("autoplay.experiments", "casts")


def _find(key: str, name: str, folder: Path, asker: Path | None = None) -> Path:
    """The file that a scenario in `folder` means by this value of `key`."""
    if key == "rules":
        return find_rules(name, folder)
    if key in ("strategy", "strategies"):
        known = shipped("autoplay.strategies")
        return locate("strategy", name, folder, known, foreign=SCENARIO_KEYS)
    known = shipped("autoplay.experiments", "scenarios") | shipped_casts()
    return locate("file", name, folder, known, asker=asker, foreign=["extends"])


def file_to_name(
    key: str, name: str, home: Path, folders: Iterable[Path], asker: Path | None = None
) -> Path | None:
    """The file that `name` means in `home`, unless it means the same in each of `folders`."""

    def found(folder: Path) -> Path | None:
        try:
            return _find(key, name, folder, asker)
        except InputError:
            return None

    path = found(home)
    return path if any(found(folder) != path for folder in folders) else None


def _joined(included: list[Table], own: list[Any]) -> list[Any]:
    """An entry that bears an included character's name changes that character."""
    if len(included) > MOST_CHARACTERS:
        raise InputError(f"the included files hold more than {MOST_CHARACTERS} characters")
    cast: list[Any] = list(included)
    unchanged = {fold(name_of(entry)): place for place, entry in enumerate(included)}
    for entry in own:
        if isinstance(entry, dict) and (name := fold(name_of(entry))) in unchanged:
            place = unchanged.pop(name)
            cast[place] = laid_over(cast[place], fold_keys(entry))
        else:
            cast.append(entry)
    return cast


def _leave_out(inclusion: IncludeForm, document: Table) -> None:
    sides = cast_of(document)
    for name in inclusion.leave_out:
        with within("leave_out"):
            remove_character(document, look_up("character", name, sides), name)


def _side(document: Table, side: str) -> list[Table]:
    entries = as_list(document.get(side, []))
    with within(side):
        if not all(isinstance(entry, dict) for entry in entries):
            raise InputError(f"each character is a table. Put each under [[{side}]].")
        return [fold_keys(entry) for entry in entries]

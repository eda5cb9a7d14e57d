"""`import_sheets`: from files or pasted text to characters that a scenario can use."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from string import capwords
from typing import TYPE_CHECKING, Any

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import look_up
from autoplay.engine.wording import counted
from autoplay.files.text import read_text, write_text
from autoplay.games.fate.importing.converting import cast
from autoplay.games.fate.importing.converting.characters import Character, convert
from autoplay.games.fate.importing.converting.writing import as_scenario
from autoplay.games.fate.importing.questions import Question, Questions
from autoplay.games.fate.importing.reading.figures import has_a_figure
from autoplay.games.fate.importing.reading.markup import tidy
from autoplay.games.fate.importing.reading.sources import LARGEST_EXPORT, read_sheets
from autoplay.games.fate.importing.sheet import Sheet
from autoplay.games.fate.settings import FateSettings
from autoplay.scenario.rules import RuleSet, load_rules, shipped_rules

if TYPE_CHECKING:
    import polars as pl

MOST_SHEETS = 1_000
PASTED = "pasted text"
FORMAT = 1


@dataclass(frozen=True)
class Imported:
    characters: list[Character]
    rules: RuleSet
    notes: list[str]  # of the import as a whole
    questions: list[Question]

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def empty_sides(self) -> list[str]:
        return [side for side in SIDES if all(each.side != side for each in self.characters)]

    @property
    def verdict(self) -> str:
        stunts = [stunt.modelled for each in self.characters for stunt in each.stunts]
        number = len(self.characters)
        modelled = f", with {sum(stunts)} of {len(stunts)} stunts modelled" if stunts else ""
        doubted = sum(bool(each.warnings) for each in self.characters)
        doubt = f" The numbers of {doubted} are in doubt." if doubted else ""
        return f"Read {counted(number, 'characters')} for {self.rules.title}{modelled}.{doubt}"

    @property
    def summary(self) -> "pl.DataFrame":
        """A row per character."""
        import polars as pl  # slow to import, and the command never needs it

        return pl.DataFrame(
            {
                "name": each.name,
                "side": each.side,
                "stunts": len(each.stunts),
                "stunts_modelled": sum(stunt.modelled for stunt in each.stunts),
            }
            for each in self.characters
        )

    def toml(self, folder: Path = Path()) -> str:
        """The text of a file that will be kept in `folder`."""
        path = self.rules.files[-1]
        is_shipped = path in shipped_rules().values()
        name = path.stem if is_shipped else Path(os.path.relpath(path, folder)).as_posix()
        return as_scenario(self.characters, self.questions, name, _settings(self.rules))

    def write(self, file: str | Path, overwrite: bool = False) -> None:
        write_text(Path(file), self.toml(Path(file).parent), overwrite)

    def document(self) -> dict[str, Any]:
        return {
            "command": "import",
            "format": FORMAT,
            "verdict": self.verdict,
            "rules": self.rules.title,
            "characters": [each.document() for each in self.characters],
            "notes": self.notes,
            "questions": [
                asdict(each) | {"choices": list(each.choices)} for each in self.questions
            ],
        }


def import_sheets(
    *files: str | Path,
    text: str | None = None,
    rules: str | Path | None = None,
    side: str | None = None,
    foes: Iterable[str] = (),
    answers: Mapping[str, str] | None = None,
) -> Imported:
    """Reads the Fate characters in `files`, and in pasted `text`.

    Without `rules`, the sheets' skills and boxes choose the edition. `side` puts everybody in the
    "party" or among the "foes"; `foes` names characters, or whole files, that are foes.
    `answers` holds a choice for the `id` of any of the result's `questions`. An answer can raise
    a further question, as a new foe may be the boss.
    """
    notes: list[str] = []
    sheets = [sheet for file in files for sheet in _read(Path(file), None, notes)]
    sheets += [] if text is None else _read(Path(PASTED), text, notes)
    if len(sheets) > MOST_SHEETS:
        raise InputError(f"at most {MOST_SHEETS:,} characters can be imported at once")
    with within("--rules"):
        chosen = load_rules(str(rules), Path()) if rules else _likely_rules(sheets)
        settings = _settings(chosen)
    if not rules and sheets:
        notes.append(f"The sheets look like {chosen.title}. If they are not, add --rules.")
    with within("--side"):
        side = side and look_up("side", side, {name: name for name in SIDES})
    questions = Questions(answers or {})
    notes += cast.name_apart(sheets)
    cast.choose_sides(sheets, side, list(foes), questions)
    cast.choose_boss(sheets, questions)
    characters = []
    for sheet in sheets:
        try:
            characters.append(convert(sheet, settings, questions))
        except InputError as error:
            notes.append(f"{sheet.source}: {sheet.name} is left out: {error}")
    if not characters:
        raise InputError("\n".join(["no character was imported.", *notes]))
    questions.check_answers()
    return Imported(characters, chosen, notes, list(questions.asked.values()))


def _read(path: Path, text: str | None, notes: list[str]) -> list[Sheet]:
    text = read_text(path, LARGEST_EXPORT) if text is None else text
    stem = "" if path.name == PASTED else tidy(path.stem.removesuffix(".fari").replace("_", " "))
    with within(file=str(path)):
        sheets = read_sheets(text, path.suffix.lower(), stem)
    lists_slots = any(sheet.slots for sheet in sheets)  # then the others may be meant to have none
    for sheet in sheets:
        sheet.source = str(path)
        if lists_slots and sheet.tracks and sheet.slots is None and sheet.refresh is None:
            sheet.omits_slots = True
        if sheet.is_rated and not sheet.name:
            sheet.name = capwords(stem.replace("-", " ")) if stem.islower() else stem or "Unnamed"
            sheet.doubts.append(f'No name was found, so it is called "{sheet.name}".')
        elif not sheet.is_rated:
            unused = [f'Not used: "{line}"' for line in sheet.unread if has_a_figure(line)]
            is_filled = sheet.aspects or sheet.doubts
            what = "has no rated skill" if is_filled else "is a blank template"
            left = f"{path}: {sheet.name or 'the sheet'} {what}, and is left out."
            notes.append(" ".join(dict.fromkeys([left, *sheet.doubts, *unused])))
    if not sheets:
        notes.append(
            f"{path}: no stat block was found. One needs a name, and below it skills, "
            'as in "Skills: Good (+3) Fight, Fair (+2) Notice".'
        )
    return [sheet for sheet in sheets if sheet.is_rated]


def _likely_rules(sheets: list[Sheet]) -> RuleSet:
    editions = {name: _settings(load_rules(name, None)) for name in cast.EDITIONS}
    return load_rules(cast.likely_edition(sheets, editions), None)


def _settings(rules: RuleSet) -> FateSettings:
    if not isinstance(rules.settings, FateSettings):
        raise InputError(f"only Fate sheets can be imported, and {rules.title} is another game")
    return rules.settings

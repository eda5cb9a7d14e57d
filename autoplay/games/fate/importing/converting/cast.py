"""What is settled for all the sheets together: the edition, the names, the sides and the boss."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, unknown
from autoplay.engine.names import fold
from autoplay.games.fate.importing.glossary import usual_skill
from autoplay.games.fate.importing.questions import Questions
from autoplay.games.fate.importing.sheet import Sheet
from autoplay.games.fate.settings import FateSettings

EDITIONS = ("fate-core", "fate-accelerated", "dungeon-of-fate")  # with skills of their own
NOBODY = "nobody"


def likely_edition(sheets: list[Sheet], editions: Mapping[str, FateSettings]) -> str:
    """The one that has most of the sheets' skills. Condensed shows in its one-point boxes."""
    written = [name for sheet in sheets for name, rank in sheet.skills.items() if rank]
    usual = [usual_skill(name) for name in written]
    known = {
        edition: sum(
            name.title() in settings.skills
            or (translated in settings.skills and not settings.building)
            for name, translated in zip(written, usual, strict=True)
        )
        for edition, settings in editions.items()
    }
    best = max(known, key=known.__getitem__)
    if not known[best] and any(sheet.skilled_at for sheet in sheets):
        return "fate-accelerated"
    tracks = [[box.value for box in boxes] for sheet in sheets for boxes in sheet.tracks.values()]
    one_point = sum(values[:3] == [1, 1, 1] for values in tracks)
    rising = sum(values[:2] == [1, 2] for values in tracks)
    is_condensed = one_point > rising or (not rising and "Academics" in usual)
    return "fate-condensed" if best == "fate-core" and is_condensed else best


def name_apart(sheets: list[Sheet]) -> list[str]:
    """Numbers the names that come again, and says so."""
    taken, notes = {fold("Stand-in")}, []
    for sheet in sheets:
        names = (f"{sheet.name} ({number})" if number > 1 else sheet.name for number in count(1))
        name = next(name for name in names if fold(name) not in taken)
        if name != sheet.name:
            notes.append(f"{sheet.source}: {sheet.name} comes again, and is called {name}.")
        sheet.name = name
        taken.add(fold(name))
    return notes


def choose_sides(
    sheets: list[Sheet], side: str | None, foes: list[str], questions: Questions
) -> None:
    """`foes` names characters or whole files, and everybody else is on `side`."""
    handles = [
        {fold(sheet.name), fold(sheet.source), fold(Path(sheet.source).name)} for sheet in sheets
    ]
    for name in foes:
        if sheets and not any(fold(name) in each for each in handles):
            raise InputError(unknown("character or file", name, [s.name for s in sheets]), "--foe")
    some_have_refresh = any(sheet.refresh is not None for sheet in sheets)
    for sheet, its_handles in zip(sheets, handles, strict=True):
        sheet.side = "foes" if its_handles & set(map(fold, foes)) else side or sheet.side
        if not sheet.side and (sheet.nameless or sheet.tier or foes):
            sheet.side = "foes" if sheet.nameless or sheet.tier else "party"
        if not sheet.side:
            has_none = sheet.refresh is None and not sheet.base_refresh
            guess = "foes" if some_have_refresh and has_none else "party"
            text = f"Which side is {sheet.name} on?"
            sheet.side = questions.ask(f"side:{sheet.name}", text, SIDES, guess).choice


def choose_boss(sheets: list[Sheet], questions: Questions) -> None:
    foes = [sheet for sheet in sheets if sheet.side == "foes" and not sheet.nameless]
    untiered = {sheet.name: sheet for sheet in foes if not sheet.tier}
    if untiered and all(sheet.tier != "main" for sheet in foes):
        text = "Who is the boss, and fights to the end? Other foes concede when it goes badly."
        boss = questions.ask("boss", text, [NOBODY, *untiered], NOBODY).choice
        if boss != NOBODY:
            untiered[boss].tier = "main"

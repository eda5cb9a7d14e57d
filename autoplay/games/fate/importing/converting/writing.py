"""Writes imported characters as a commented scenario file."""

import textwrap
from collections.abc import Iterable
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Table

from autoplay.engine.actors import SIDES
from autoplay.games.fate.importing.converting.characters import Character
from autoplay.games.fate.importing.converting.stunts import ImportedStunt
from autoplay.games.fate.importing.questions import Question
from autoplay.games.fate.importing.reading.markup import tidy
from autoplay.games.fate.settings import FateSettings

WIDTH = 96
MOST_STAND_INS = 4
STAND_IN_ATTACK, STAND_IN_DEFENSE = 3, 2  # ours


def as_scenario(
    characters: list[Character], questions: list[Question], rules: str, settings: FateSettings
) -> str:
    document = tomlkit.document()
    opening = (
        "Imported characters. Play them with `autoplay stress` on this file, or name the file "
        'in a scenario of your own: include = ["this-file.toml"].'
    )
    asked = [
        f"{each.id} = {each.choice} ({'your answer' if each.answer else 'assumed'})"
        for each in questions
        if not each.id.startswith("stunt:")  # those stand beside their stunts
    ]
    for line in _wrapped([opening, *asked]):
        document.add(tomlkit.comment(line))
    document["rules"] = rules
    if unknown := list(dict.fromkeys(name for c in characters for name in c.unknown_skills)):
        document.add(tomlkit.comment("Not in the rules, so these can only create advantages."))
        document["skills"] = _value(unknown)
    for side in SIDES:
        tables = tomlkit.aot()
        for table in [_table(each) for each in characters if each.side == side]:
            tables.append(table)
        if not tables:
            tables.append(_stand_in(min(len(characters), MOST_STAND_INS), settings))
        document[side] = tables
    return tomlkit.dumps(document)


def _wrapped(sentences: Iterable[str]) -> list[str]:
    return [
        line
        for sentence in sentences
        for line in textwrap.wrap(tidy(sentence), WIDTH, subsequent_indent="  ")
    ]


def _value(value: Any) -> Item:
    """Tables stay on one line, and a long list takes a line for each item."""
    if isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update({key: _value(each) for key, each in value.items()})
        return tomlkit.value(f"{{ {inline.as_string()[1:-1]} }}")
    item: Item = tomlkit.item(value)
    return item.multiline(len(item.as_string()) > WIDTH - 12) if isinstance(item, Array) else item


def _table(character: Character) -> Table:
    table, sheet = tomlkit.table(), character.sheet
    remarks = {
        "name": [f"From {sheet.source}"],
        "skills": [renamings(character)] if character.renamed else [],
        "doubts": ["`stress` repeats these until you remove them."],
    }
    for key, value in character.entry.items():
        for line in _wrapped(remarks.get(key, [])):
            table.add(tomlkit.comment(line))
        listed = [s for s in character.stunts if key in ("stunts", "boons") and s.entry() in value]
        table[key] = _stunts(listed) if listed else _value(value)
    left = [f"{stunt.name}: {stunt.text}" for stunt in character.stunts if stunt.adds]
    left += [f"Extra, not modelled: {text}" for text in character.idle_extras]
    left += [f"Not used: {text}" for text in character.unused]
    for line in _wrapped([*character.notes, *left]):
        table.add(tomlkit.comment(line))
    return table


def renamings(character: Character) -> str:
    return f"Read {', '.join(f'{old} as {new}' for old, new in character.renamed.items())}."


def _stunts(stunts: list[ImportedStunt]) -> Array:
    array = tomlkit.array()
    for stunt in stunts:
        for line in _wrapped([stunt.text]):
            array.add_line(comment=line, indent="  ")
        verdict = None if stunt.modelled else "not modelled"
        if "applies" in stunt.keys:
            is_answered = stunt.question and stunt.question.answer
            verdict = f"applies is {'your answer' if is_answered else 'an assumption'}"
        entry = stunt.entry()
        array.add_line(
            _value(entry if stunt.modelled else entry["name"]), indent="  ", comment=verdict
        )
    array.add_line(indent="")
    return array


def _stand_in(count: int, settings: FateSettings) -> Table:
    attack, use = next((name, use) for name, use in settings.attacks.items() if use)
    skills = {attack: STAND_IN_ATTACK}
    skills.setdefault(use.defended_by[-1], STAND_IN_DEFENSE)
    table = tomlkit.table()
    table.add(tomlkit.comment("Ours, to spar with. It leaves once this side has anybody else."))
    table.update({"name": "Stand-in", "stand_in": True, "count": count, "skills": _value(skills)})
    return table

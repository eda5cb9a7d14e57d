"""Characters held as named values: a row of a table, front matter or an app's data."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from autoplay.games.fate.importing.glossary import kind_of, usual_skill
from autoplay.games.fate.importing.reading.fields import fill
from autoplay.games.fate.importing.reading.figures import has_rules
from autoplay.games.fate.importing.reading.items import texts_of
from autoplay.games.fate.importing.reading.markup import Line, tidy
from autoplay.games.fate.importing.reading.name_lines import name_sheet
from autoplay.games.fate.importing.reading.ratings import rank_of
from autoplay.games.fate.importing.reading.record_fields import fields_of, lists_skills
from autoplay.games.fate.importing.reading.sections import Section
from autoplay.games.fate.importing.reading.values import sections_of
from autoplay.games.fate.importing.sheet import HIGHEST_RANK, Sheet

LAYOUT_KEYS = ("layout", "statblock", "image", "columns", "dice", "tags", "aliases", "cssclasses")

_OTHER_NAMES = re.compile(r"(?i)(display|n?pc) name|nick(name)?|character|npc|title|label")


def is_a_record(document: Mapping[str, Any]) -> bool:
    """Whether it is one character, and not a table of several."""
    fields = list(fields_of(document.items()))
    own = {kind_of(key) for key, _ in fields}
    own |= {"skills"} if sum(bool(usual_skill(str(key))) for key in document) > 2 else set()
    if "skills" in own and ("name" in own or _other_names(fields)):
        return True
    return lists_skills(document) and bool(own & {"aspects", "aspect"})


def _other_names(fields: list[tuple[str, Any]]) -> list[str]:
    """What may stand for a name, where no key says "name"."""
    texts = ((key, value) for key, value in fields if value and isinstance(value, str))
    return [text for key, text in texts if _OTHER_NAMES.fullmatch(key)]


def _likely_kind(key: str, value: Any, filled: set[str | None]) -> str:
    """Of a list or table whose key is no label, such as "combat skills". Or else nothing."""
    if kind_of(key) or not isinstance(value, list | Mapping):
        return ""
    if ending := re.search(r"(?i) (aspects|approaches|skills|stunts)$", key):
        return ending[1].lower()
    items = [" ".join(texts_of(each)) for each in value] if isinstance(value, list) else []
    worded = sum(has_rules(each) and each.count(" ") > 4 for each in items)
    return "stunts" if 2 * worded >= len(items) > 0 and "stunts" not in filled else ""


def read_record(pairs: Sequence[tuple[str, Any]], filed_under: str = "") -> Sheet:
    """The key that it is `filed_under` is its name, if it has no other."""
    sheet = Sheet()
    sections = []
    fields = list(fields_of(pairs))
    filled = {kind_of(key) for key, value in fields if value}
    for key, value in fields:
        text = tidy(" ".join(texts_of(value)))
        kind, rank = kind_of(key), rank_of(text)
        if not text or key.casefold() in LAYOUT_KEYS:
            continue
        if value and (likely := _likely_kind(key, value, filled)):
            sheet.doubts.append(f'"{key}" is read as {likely}.')
            key, kind = likely, kind_of(likely)
        if text.casefold() == "true" and sheet.add_role(key):  # as "is_boss"
            continue
        if re.fullmatch(r"\(\d+\)", text) and not kind:
            sheet.doubts.append(f'{key}: "{text}" is read as positive. If it is not, use a minus.')
        if kind == "name" and not sheet.name:
            sheet.name = tidy(str(value.get("text", text))) if isinstance(value, Mapping) else text
        elif (
            rank is not None
            and abs(rank) <= HIGHEST_RANK
            and not (kind and isinstance(value, list))  # as "weapons" may be
            and (usual_skill(key) or not (kind or "skills" in filled or not key))
        ):
            sheet.rate(key, rank)
        elif not kind and rank_of(key) is not None:  # a column for each rung
            sections.append(Section("skills", lines=[Line(f"{key}: {text}")]))
        elif usual_skill(key) and not kind:
            sheet.doubts += [f'{key}: "{text}" is no rank, and is left out.'] * (text != "-")
        else:
            sections += sections_of(key, kind, value)
    fill(sheet, sections)
    is_an_id = not filed_under[:1].isupper()
    names = [filed_under] * (not is_an_id) + _other_names(fields) + [filed_under]
    name_sheet(sheet, sheet.name or tidy(names[0]))
    return sheet

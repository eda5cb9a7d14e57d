"""The value of a record's field, however it nests, as the sections that a text would have."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from autoplay.games.fate.importing.glossary import GEAR, HARMS, MAIN_KINDS, bare, label, usual_skill
from autoplay.games.fate.importing.reading.items import (
    Item,
    is_an_item,
    row_of_boxes,
    spaced,
    texts_of,
)
from autoplay.games.fate.importing.reading.markup import Line, read_lines
from autoplay.games.fate.importing.reading.sections import Section


def _is_a_box(value: Any) -> bool:
    """Whether it has only switches and numbers, and so is no whole track."""
    cells = [*map(str, value.values())] if isinstance(value, Mapping) else [""]
    is_bare = all(re.fullmatch(r"(?i)true|false|\d+", cell) for cell in cells)
    return is_bare and not any("stress" in str(key).casefold() or key in HARMS for key in value)


def _holds_more(value: Any) -> bool:
    """Whether it is a table, or a list with tables or lists in it."""
    is_nested = isinstance(value, list) and any(isinstance(x, list | Mapping) for x in value)
    return is_nested or isinstance(value, Mapping)


def _is_glossed(value: Any) -> bool:
    """A pair of a phrase, and a sentence that explains it."""
    is_a_pair = isinstance(value, list) and [*map(type, value)] == [str, str]
    return is_a_pair and value[1].endswith(".") and not value[0].endswith(".")


def _is_a_pyramid(value: Any) -> bool:
    """Lists of skills' names, where a list's place is their rank. The first is for +0."""
    is_nested = isinstance(value, list) and all(isinstance(each, list) for each in value)
    return is_nested and not value[0] and not re.search(r"\d", "".join(texts_of(value)))


def sections_of(key: str, kind: str | None, value: Any, listed: bool = False) -> Iterator[Section]:
    """Opens lists and tables until only items and plain values are left."""
    single = "aspect" if kind == "aspects" else kind or ""
    value = _as_a_row(value) if kind == "stress" else value
    if bare(key) == "weapons" and is_an_item(value) and "rating" in value:
        key = kind = single = "weapon"
    if kind in GEAR and is_an_item(value):
        yield _plain(key, kind, Item(value).as_gear(single))
    elif kind == "aspect" and _is_glossed(value):
        yield from (_plain(key, kind, value[0]), _plain(key, None, value[1]))
    elif kind not in (*MAIN_KINDS, "extras") or not _holds_more(value):
        yield _plain(key, kind, value)
    elif is_an_item(value, single * listed):
        yield from Item(value).sections(single, key * (single == "aspect" or label(key) != (kind,)))
    elif kind == "skills" and _is_a_pyramid(value):
        rungs = (Line(f"+{rank}: {', '.join(texts_of(x))}") for rank, x in enumerate(value) if x)
        yield Section(kind, lines=list(rungs))
    elif isinstance(value, list):
        for each in value:
            is_a_pair = kind in ("skills", "stunts") and isinstance(each, list) and len(each) == 2
            is_a_pair = is_a_pair and isinstance(each[0], str) and not usual_skill(str(each[1]))
            yield from sections_of(key, single, {each[0]: each[1]} if is_a_pair else each, True)
    else:
        yield from _named_values(key, single, value)


def _named_values(key: str, kind: str, table: Mapping[Any, Any]) -> Iterator[Section]:
    is_a_wrapper = kind == "skills" and any(map(_holds_more, table.values()))
    for name, each in zip(map(spaced, table), table.values(), strict=True):
        is_an_empty_rung = kind == "skills" and isinstance(each, list) and not any(each)
        if _holds_more(each) or kind == "aspect":
            yield from sections_of(name, kind, each)
        elif not is_an_empty_rung:
            yield _plain(
                key, None if is_a_wrapper and not usual_skill(name) else kind, {name: each}
            )


def _as_a_row(stress: Any) -> Any:
    """Boxes that are stored one by one. Anything else stays as it is."""
    if isinstance(stress, Mapping) and "".join(map(str, stress)).isdecimal():
        stress = list(stress.values())
    is_a_row = stress and isinstance(stress, list) and all(map(_is_a_box, stress))
    return row_of_boxes(stress) if is_a_row else stress


def _plain(key: str, kind: str | None, value: Any) -> Section:
    texts = list(texts_of(value))
    if kind == "stress" and isinstance(value, list) and all(map(str.isdecimal, texts)):
        by_harm = len(texts) == len(HARMS) and label(key) == ("stress",)
        by_harm = by_harm and texts[0] != "1"  # then they are the boxes' values
        texts = [*map(": ".join, zip(HARMS, texts, strict=False))] if by_harm else [" ".join(texts)]
        value = texts
    lines = [line for text in texts for line in read_lines(text.replace("\\n", "\n"))]
    if not kind:
        return Section("notes", lines=[Line(f"{key}: {line.text}") for line in lines])
    if len(lines) == 1 and not lines[0].bullet and not isinstance(value, list | Mapping):
        return Section(kind, Line(f"{key}: {lines[0].text}"), lines[0].text)
    if kind in ("aspects", "aspect", "stunts"):
        lines = [Line(line.text, bullet=True, lead=line.lead) for line in lines if bare(line.text)]
    return Section(kind, Line(key), "", lines)

"""Rewrites a sheet's lines so that each says one thing, with any label at its start."""

import re
from collections.abc import Iterator
from dataclasses import replace

from autoplay.games.fate.importing.glossary import (
    DASHES,
    GEAR,
    MAIN_KINDS,
    NUMBERS,
    PARTS_OF,
    kind_of,
    label,
    masked,
)
from autoplay.games.fate.importing.reading.markup import Line, restated
from autoplay.games.fate.importing.reading.tables import without_headers

_LATER_LABEL = re.compile(r"(?<=[^a-zA-NP-Z\s]) ((?:[^\W\d]+ ){0,2}[^\W\d]+)(:|(?<=Refresh) \d)")
_OWN_LABEL = re.compile(r"(\w+(?: \w+)?) \(([^()]+)\)(?::? \||:(?= [^a-z].*[^.]$)) ([^|]+)")
_LATER_BOXES = re.compile(r"(?<=\d)\. (?=\w+ (?:\w+ )?(?:stress|box))")


def statements_of(lines: list[Line]) -> list[Line]:
    return [
        _part(each, text, place)
        for line in _with_labels_first(list(without_headers(lines)))
        for each in _statements(line)
        for place, text in enumerate(_LATER_BOXES.split(each.text))
    ]


def _with_usual_label(line: Line) -> Line:
    """Takes an aspect's label from "Banner (Trouble): Greedy", or from "T | Greedy | Trouble"."""
    own, usual, text = found.groups() if (found := _OWN_LABEL.fullmatch(line.text)) else [""] * 3
    if len(line.cells) == 3 and (label(line.cells[0]) or len(line.cells[0]) < 4):
        own, text, usual = line.cells
    if kind_of(usual) != "aspect" or kind_of(own) not in (None, "aspect", "notes") or label(text):
        return line
    return Line(f"{own if 'trouble' in label(own) else usual}: {text}", line.number, gap=line.gap)


def _with_labels_first(lines: list[Line]) -> Iterator[Line]:
    """An aspect may end in the word Trouble, so that is a tag only below a tagged concept."""
    tag = "High Concept"
    for written in map(_with_usual_label, lines):
        line = replace(written, text=restated(written.text))
        tagged = re.fullmatch(rf"([A-Z][^:()]+ [^:()]+[a-z]\.?) ({tag})", line.text)
        yield replace(line, text=f"{tagged[2]}: {tagged[1]}") if tagged else line
        tag = "High Concept" + "|Trouble" * bool(tagged)


def _statements(line: Line) -> Iterator[Line]:
    """Parts a line that holds several labels, as "Refresh: 3 | Stress: OO" does."""
    if label(line.text) == ("name", "refresh"):  # the name was never filled in
        line = replace(line, text=line.text.partition(" ")[2])
    titled = re.fullmatch(rf"([^:]+) [{DASHES}] ([^:]+: ?\d+)", line.text)
    if titled and label(titled[1]) and kind_of(titled[2]) == "refresh":
        line = replace(line, text=f"{titled[1]} ({titled[2]})")
    start = 0
    for found in _LATER_LABEL.finditer(masked(line.text)):
        before = line.text[start : found.start()]
        is_a_heading = label(before) and not re.search(r":.*[\d\]]|\d,", before)
        listed = kind_of(found[1]) in (*MAIN_KINDS, "bad", "refresh", "points")
        follows_harm = kind_of(before.split(":")[0]) in ("stress", "consequences")
        listed = listed or (kind_of(found[1]) in GEAR and follows_harm)
        is_a_part = listed and label(found[1])[-1] in PARTS_OF
        follows_a_number = kind_of(before.split(":")[0]) in NUMBERS
        if listed and (follows_a_number or not is_a_part) and not is_a_heading:
            yield _part(line, before.rstrip(" ,;|•·/"), start)
            start = found.start(1)
    yield _part(line, line.text[start:], start)


def _part(line: Line, text: str, start: int) -> Line:
    if text == line.text:
        return line
    return Line(text, line.number) if start else replace(line, text=text, cells=())

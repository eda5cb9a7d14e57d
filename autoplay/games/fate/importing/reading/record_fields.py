"""Finds a character's own fields, however deep in its record a program has put them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from autoplay.games.fate.importing.glossary import MAIN_KINDS, kind_of, says_nothing, usual_skill
from autoplay.games.fate.importing.reading.checks import RANKS
from autoplay.games.fate.importing.reading.items import spaced, texts_of
from autoplay.games.fate.importing.reading.ratings import rank_of

MOST_WORDS_IN_A_NAME = 6

_OF_THE_CHARACTER = ("identity", "bio", "id", "header", "basics", "general", "personal", "persona")
_TRACKS = ("tracks", "track", "boxes")


def fields_of(pairs: Iterable[tuple[Any, Any]]) -> Iterator[tuple[str, Any]]:
    """Looks inside a table such as `stats`, which only groups the sheet's own fields."""
    fields = list(_numbered_as_lists(pairs))
    has_skills = any(kind_of(key) == "skills" for key, _ in fields)
    is_a_cast = sum(map(lists_skills, (value for _, value in fields))) > 1
    for key, value in fields:
        is_a_sheet = key.casefold() == "fate"  # which may also mean fate points
        inner = value if isinstance(value, Mapping) and (is_a_sheet or not kind_of(key)) else {}
        kinds = {kind_of(spaced(each)) for each in inner} - {"consequences"}  # stories have those
        is_a_group = kinds & {*MAIN_KINDS, "refresh"} and not (is_a_cast or _has_a_name(inner))
        is_its_own = key.casefold() in _OF_THE_CHARACTER and isinstance(value, Mapping)
        if key.casefold() in _TRACKS and isinstance(value, list | Mapping):
            yield from _tracks(value)
        elif {"refresh"} <= {str(k).casefold() for k in inner} <= {"refresh", "current", "points"}:
            yield "fate points", value
        elif not (has_skills or kind_of(key) or is_a_group) and _are_skills(value):
            yield "skills", value  # whatever the sheet calls them
        elif is_its_own or (inner and (says_nothing(key) or is_a_group)):
            yield from fields_of(value.items())
        elif "stunts" in kinds and "skills" not in kinds:  # of a thing that the character owns
            yield from ((k, x) for k, x in inner.items() if kind_of(spaced(k)) == "stunts")
            yield key, {k: x for k, x in inner.items() if kind_of(spaced(k)) != "stunts"}
        elif kind_of(key) == "stress" and isinstance(value, Mapping) and _has_slots(value):
            yield from fields_of(value.items())  # as "health" may hold both
        elif kind_of(key) == "notes" and isinstance(value, Mapping) and "name" not in value:
            yield from ((spaced(each), text) for each, text in value.items())
        else:
            yield key, value


def lists_skills(value: Any) -> bool:
    return isinstance(value, Mapping) and "skills" in map(kind_of, map(str, value))


def _has_slots(table: Mapping[str, Any]) -> bool:
    return "consequences" in (kind_of(spaced(key)) for key in table)


def _has_a_name(table: Mapping[str, Any]) -> bool:
    parts = [table, *(table.get(key) for key in ("info", *_OF_THE_CHARACTER))]
    return any(isinstance(x, Mapping) and (x.get("name") or x.get("title")) for x in parts)


def _numbered_as_lists(pairs: Iterable[tuple[Any, Any]]) -> Iterator[tuple[str, Any]]:
    """`stunt1` and `stunt2` are a list of stunts, and `stress1` to `stress3` a row of boxes."""
    for key, group in groupby(pairs, lambda pair: spaced(pair[0])):
        names, values = zip(*group, strict=True)
        is_a_row = kind_of(key) == "stress" and all(isinstance(each, bool) for each in values)
        if str(names[0])[-1:].isdigit() and (is_a_row or kind_of(key) == "stunts"):
            yield key, list(values)
        else:
            yield from ((key, value) for value in values)


def _tracks(tracks: Any) -> Iterator[tuple[str, Any]]:
    """Stress and consequences may share a list, in which each says what it is."""
    pairs = tracks.items() if isinstance(tracks, Mapping) else (("", each) for each in tracks)
    named = []
    for key, track in pairs:
        words = [key, *(track.values() if isinstance(track, Mapping) else [])]
        labels = (spaced(word) for word in words if isinstance(word, str))
        known = [each for each in labels if kind_of(each) in ("stress", "consequences")]
        named.append((known[0] if known else "", track))
    if not any(name for name, _ in named):
        named = [("stress", tracks)]
    return ((name or "track", track) for name, track in named)


def _are_skills(value: Any) -> bool:
    """Whether it is a table or list of short names and ranks, and some of the names are skills."""
    if not isinstance(value, list | Mapping) or (isinstance(value, Mapping) and "name" in value):
        return False
    rows = [*value.values()] if isinstance(value, Mapping) else value
    cells = [x for row in rows if isinstance(row, Mapping) for x in row.values()]
    if any(isinstance(each, Mapping) for each in cells):
        return False
    parts = [each for text in texts_of(value) for each in re.split("[:,] ", text)]
    ranks = [rank for each in parts if (rank := rank_of(each)) is not None]
    known = {usual_skill(each) for each in parts} - {None}
    is_terse = all(len(each.split()) <= MOST_WORDS_IN_A_NAME for each in parts)
    is_a_cast = any(kind_of(each) in ("skills", "aspects") for each in parts)
    is_rated = len(ranks) > 2 and all(rank in RANKS for rank in ranks)
    return bool(known) and is_rated and is_terse and not is_a_cast

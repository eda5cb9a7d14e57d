"""Skills and their ranks, from a line of text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from autoplay.games.fate.importing.glossary import (
    ASIDE,
    bare,
    is_placeholder,
    is_rung,
    label,
    masked,
    speaks_of,
    usual_skill,
)
from autoplay.games.fate.importing.reading.markup import Line
from autoplay.games.fate.schema.values import LADDER

MOST_WORDS = 4  # in a skill's name
LONGEST_RATINGS = 600

_DASHES = "\N{EN DASH}\N{EM DASH}"
_EDGES = f" :;,.|/=•·*-{_DASHES}"
_WORDS = "|".join(LADDER)
_BRACKETED = (
    rf"[(\[] *(?:(?:{_WORDS})[ ,]*)?([-+{_DASHES}]?) ?(\d{{1,2}})(?:[ ,]*(?:{_WORDS}))? *[)\]]"
)
_SIGNED = rf"(?<!\d)(\+|(?<!\w)[-{_DASHES}])(\d{{1,2}})\b"
_UNSIGNED = r"(?<![\w+-])()(\d{1,2})(?![\w'-])"
_SEPARATOR = re.compile(
    r"[,;|•·&]| [/*] |(?<=[a-z])/(?=[A-Z])|(?<!\S)(?:and|e|y|et|und) (?=[A-ZÀ-Ý])"
)
_DESCRIBED = re.compile(
    rf"(?i)\b(?!(?:{_WORDS}|and)\b)([^\W\d](?:(?! and )[^\d(),;:|])*)\(([\w/& ]+)\)"
)
_EVERYTHING_ELSE = re.compile(r"(every|any)thing( else)?|(all )?(others|other \w+|the rest|else)")
_DEFAULTS = re.compile(r"(?i)\b(most )?(other skills|others) (default to|are|at)\b")


class Rating(NamedTuple):
    skill: str  # empty for a rung that names no skill
    rank: int


def is_everything_else(name: str) -> bool:
    return bool(_EVERYTHING_ELSE.fullmatch(bare(name)))


def rank_of(text: str) -> int | None:
    """The rank that `text` gives, if it holds nothing more: 3, "+3", "Good" or "Bom (+3)"."""
    if re.fullmatch(r"[-+]?[0-9]{1,9}([.,][0-9]{1,30})?([eE][-+]?[0-9]{1,2})?", text):
        number = float(text.replace(",", "."))  # as a spreadsheet may write it
        return int(number) if number.is_integer() else None
    is_numbered = re.fullmatch(r"[^-+(]*[^\W\d] \d+.*", text) and not is_rung(text)  # as "Act 1"
    found = None if is_numbered or re.search(r"\d-$", text) else read_ratings(f"x: {text}")
    return found[0].rank if found and [rating.skill for rating in found] == ["x"] else None


def skill_names(text: str) -> list[str]:
    items = text.strip(_EDGES).split(";")  # then a comma may be part of an unknown skill's name
    parts = ((item, [name.strip(_EDGES) for name in _SEPARATOR.split(item)]) for item in items)
    names: Iterable[str] = (
        name
        for item, each in parts
        for name in ([item.strip()] if items[1:] and not any(map(usual_skill, each[1:])) else each)
    )
    names = (name.removeprefix("and ") for name in names)
    names = (each for name in names for each in _run_together(name))
    return [name for name in names if not is_placeholder(name) and not is_rung(name)]


def _run_together(name: str) -> list[str]:
    """A table that is copied from a page may have only spaces between its skills."""
    known = [word for word in name.split() if usual_skill(word)]
    is_a_row = len(known) == len(name.split()) or (len(known) > 1 and name.istitle())
    return name.split() if is_a_row and not usual_skill(name) else [name]


def without_gloss(text: str) -> str:
    """Drops the remark from a line such as "Fight +3 - trained in the pits"."""
    for cut in re.finditer(rf"(?::| [-|{_DASHES}]) (?=\D*\b[a-z]{{3}}\D*$)", masked(text)):
        head, gloss = text[: cut.start()], text[cut.end() :]
        if any(map(usual_skill, head.split())) and not any(map(usual_skill, skill_names(gloss))):
            return text if is_rung(gloss.split()[0]) or re.search(r"\d", gloss) else head
    return text


def doubtful_ratings(text: str) -> Iterator[str]:
    """Such as "Great (+3)" and "Weapons (Bows)"."""
    for pair in re.finditer(rf"\b({_WORDS}) ?[(\[]? ?([-+]\d)\b[)\]]?", text):
        if LADDER[pair[1]] != int(pair[2]):
            yield f'The word and the number of "{pair[0]}" disagree. The number is used.'
    topic, _, rest = text.partition(": ")
    is_usual = label(topic) or usual_skill(topic) or rank_of(topic) is not None
    is_strange = not (is_usual or re.search(r"\d", topic))
    if is_strange and re.search(_SIGNED, rest) and any(map(usual_skill, rest.split())):
        yield f'"{text}" is read as its own skills.'
    for skill, aside in re.findall(r"\b(\w+) (\([^()]+\))", text):
        if usual_skill(skill) == "Fight" and speaks_of(aside, "ranged"):
            yield f'"{skill} {aside}" is read as Fight, but may mean Shoot.'


def _rolled_skill(described: re.Match[str]) -> str:
    """The skill in "Hooked beak (Fight)"."""
    own, aside = described[1].strip(), described[2]
    is_described = all(map(usual_skill, skill_names(aside) or [""]))
    is_namesake = usual_skill(aside) == aside and usual_skill(own) not in (own, aside)  # as "Vigor"
    return aside if is_described and (is_namesake or not usual_skill(own)) else described[0]


def skill_aliases(text: str) -> dict[str, str]:
    """Grab and Stomp stand for Physique in "Grab/Stomp (Physique)"."""
    found = (each for each in _DESCRIBED.finditer(text) if _rolled_skill(each) != each[0])
    return {alias: each[2] for each in found for alias in skill_names(_without_rungs(each[1]))}


def read_ratings(text: str) -> list[Rating] | None:
    """None unless the whole line is skills and ranks, in either order."""
    if len(text) > LONGEST_RATINGS:
        return None
    text = re.sub(rf"(?<=\d) \| [^|\d]+ \| [-{_DASHES}]?$", "", text)  # the last cell is unrated
    gaps, ranks = _cut(_DEFAULTS.sub("others", text))
    if not ranks:
        return None
    opens_with_rank = not skill_names(gaps[0]) or label(gaps[0]) == ("skills",)
    if skill_names(gaps[-1]) or opens_with_rank:
        rated = _ranks_first(gaps, ranks)
    else:
        rated = _skills_first(gaps, ranks)
    fits = all(len(each.skill.split()) <= MOST_WORDS and ":" not in each.skill for each in rated)
    return rated if rated and fits and _keeps_every_skill(gaps, rated) else None


def rows_of_ratings(lines: list[Line]) -> Iterator[Line]:
    """Those of a list in which most lines are a name and a plus, whatever the language."""
    for _, items in groupby(lines, lambda line: (line.bullet, line.indent)):
        listed = [line for line in items if line.bullet]
        rated = [x for x in listed if "+" in x.text and len(read_ratings(x.text) or []) == 1]
        yield from rated if len(rated) > max(len(listed) // 2, 2) else []


def _keeps_every_skill(gaps: list[str], rated: list[Rating]) -> bool:
    """A word that was passed over as a rung or a label must be no skill."""
    kept = " ".join(rating.skill for rating in rated)
    words = re.findall(r"[^\W\d]+", " ".join(gaps).rpartition(":")[2])
    return all(word in kept for word in words if usual_skill(word) and not is_rung(word))


def _cut(text: str) -> tuple[list[str], list[int]]:
    """The ranks, and the text around them. Ladder words count only where there is no number."""
    text = re.sub(rf"\(({_WORDS})\)", r" \1", text, flags=re.IGNORECASE)
    if re.search(_SIGNED, text):  # one rank among them may be only a word
        text = re.sub(rf"((?:^|, )[A-Z]\w+ +)({_WORDS})(?=,|$)", _with_its_number, text)
    text = re.sub(_BRACKETED, lambda n: f" {'-' if n[1].strip('+') else '+'}{n[2]} ", text)
    text = ASIDE.sub(" ", _DESCRIBED.sub(_rolled_skill, text))
    if re.search(_SIGNED, text):
        text = re.sub(r"(?<=[^\W\d])[ :=]+(?=[1-9] *([,;|]|$))", " +", text)  # "Fight 3, Will -1"
        pattern = rf"{_SIGNED}|(?<![\w+-])()(0)\b"
    elif re.search(_UNSIGNED, text):
        pattern = _UNSIGNED
    else:
        parts = re.split(rf"\b({_WORDS})\b", text, flags=re.IGNORECASE)
        return parts[::2], [LADDER.get(word.title(), 0) for word in parts[1::2]]
    numbers = [found[0] for found in re.finditer(pattern, text)]
    gaps = re.sub(pattern, "\0", text).split("\0")
    if any(re.search(r"\d", gap) for gap in gaps):
        return [], []
    return gaps, [int(re.sub(f"[{_DASHES}]", "-", number)) for number in numbers]


def _with_its_number(rated: re.Match[str]) -> str:
    return f"{rated[1]}{LADDER[rated[2]]:+d}"


def _without_rungs(text: str) -> str:
    return " ".join(
        re.sub(r"[^\W\d]+", "", word) if is_rung(word) else word for word in text.split()
    )


def _ranks_first(gaps: list[str], ranks: list[int]) -> list[Rating]:
    """As in "Good (+3) Fight and Will, Fair (+2) Lore", whatever the ladder's language."""
    opening = _without_rungs(gaps[0]).strip(_EDGES)
    foreign_rungs = bool(opening) and not label(opening)
    is_a_name = usual_skill(opening) or len(opening.split()) > 2 or re.search(r"[:|]\s*$", gaps[0])
    if foreign_rungs and is_a_name:
        return []
    rated = []
    for place, (gap, rank) in enumerate(zip(gaps[1:], ranks, strict=True), 1):
        if foreign_rungs and place < len(ranks):
            gap = gap.strip().rpartition(" ")[0]
        head, colon, tail = gap.partition(":")
        names = skill_names(_without_rungs(tail if colon and label(head) else gap))
        rated += [Rating(name, rank) for name in names or [""]]
    return rated


def _skills_first(gaps: list[str], ranks: list[int]) -> list[Rating]:
    """As in "Fight +3, Lore +2" and "Careful: Fair (+2)"."""
    rated = []
    for gap, rank in zip(gaps, ranks, strict=False):
        parts = re.split(rf"[:|]| [-{_DASHES}] ", gap.strip(_EDGES))
        name = parts[-1] if usual_skill(parts[-1]) else parts[0]  # the other is a rung, or a group
        names = skill_names(re.sub(r" (at|is)$", "", _without_rungs(name)))
        if not names:
            return []
        rated += [Rating(name, rank) for name in names]
    return rated

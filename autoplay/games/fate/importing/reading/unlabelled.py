"""Tells aspects, stunts and gear by their look, on a sheet that has no label for them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from math import inf

from autoplay.games.fate.importing.glossary import MAIN_KINDS, bare, kind_of, label
from autoplay.games.fate.importing.reading.aspect_lists import MOST_WORDS_IN_AN_ASPECT
from autoplay.games.fate.importing.reading.figures import (
    GEAR_RATING,
    REFRESH_COST,
    has_a_figure,
    has_rules,
)
from autoplay.games.fate.importing.reading.markup import Line
from autoplay.games.fate.importing.reading.ratings import read_ratings, without_gloss
from autoplay.games.fate.importing.reading.sections import OTHER, Section
from autoplay.games.fate.importing.reading.stunt_lists import has_its_skill, name_and_text
from autoplay.games.fate.importing.sheet import Sheet

MOST_WORDS_IN_GEAR = 8
MOST_ASPECTS = 10
LONGEST_WORDING = 200  # characters; with no name, more is taken for prose

_BYLINE = r"(^B|ed b)y [A-Z]\S*( \S+){,3}$"


def sort_unlabelled(sheet: Sheet, sections: list[Section], level: int) -> list[Section]:
    """Moves such lines to sections of their own. `level` is that of the name's heading."""
    kinds = {section.kind for section in sections}
    lines = _loose_lines(sections, level)
    found = {"extras": [line for line in lines if _is_gear(line)]}
    stats = [each.whole[0].number for each in sections if each.kind in MAIN_KINDS and each.whole]
    end = max(stats) if "stunts" in kinds else inf  # after a labelled list, it is more likely prose
    found["stunts"] = _stunts([x for x in lines if x.number < end and not _is_gear(x)])
    others = {line for each in sections if each.kind == OTHER for line in each.lines}
    others -= {*found["stunts"], *found["extras"]}
    if not kinds & {"aspects", "aspect"}:
        found["aspects"] = _aspects([line for line in lines if line in others])
    if not (found["stunts"] or "stunts" in kinds):  # then a list below the skills is likely them
        after = (b.lines for a, b in pairwise(sections) if (a.kind, b.kind) == ("skills", OTHER))
        listed = takewhile(lambda line: line.bullet, next(after, []))
        found["stunts"] = [x for x in listed if x in others and x not in found.get("aspects", [])]
    moved = {line for each in found.values() for line in each}
    left = [x for x in lines if x not in moved and x in others and (x.bullet or _form(x))]
    left = [x for x in left if x.number > min(stats, default=0)]
    is_clear = not left and all(map(_is_a_stunt, found["stunts"]))
    for kind in ("aspects", "stunts")[: 2 - is_clear]:
        if found.get(kind) and "skilled" not in kinds:  # a mook's never have a label
            sheet.doubts.append(f"The {kind} have no label, and were told by their look.")
    for line in [] if found["stunts"] or "stunts" in kinds else left[:1]:
        sheet.doubts.append(f'No stunts were found, and this is not used: "{line.text}"')
    kept = [replace(s, lines=[line for line in s.lines if line not in moved]) for s in sections]
    return kept + [Section(kind, lines=each) for kind, each in found.items() if each]


def with_extras_labelled(lines: list[Line]) -> Iterator[Line]:
    """Below a sheet and a rule, a block with one aspect and no skills is a thing that it owns."""
    has_an_owner = False
    for _, group in groupby(lines, key=lambda line: not line.text):
        block = list(group)
        heads = [line.text.partition(":")[0] for line in block]
        stats = [bare(head) for head in heads if kind_of(head) in MAIN_KINDS]
        is_rated = "skills" in map(kind_of, heads) or any(read_ratings(x.text) for x in block)
        is_a_thing = [each for each in stats if each != "special"] == ["aspect"] and not is_rated
        if has_an_owner and is_a_thing:
            filled = (line for line in block if not line.text.endswith(":"))
            items = (Line(x.text, x.number, indent=2, bullet=True) for x in filled)
            block = [Line("Extras:", block[0].number), *items]
        has_an_owner |= is_rated and any("trouble" in label(head) for head in heads)
        yield from block


def _loose_lines(sections: list[Section], level: int) -> list[Line]:
    """Those that no label claims, up to a heading as high as the name's."""
    lines: list[Line] = []
    for section in sections:
        if section.kind in ("party", "foes"):
            return lines
        for line in section.lines:
            if 0 < line.level <= level:
                return lines
            is_claimed = section.kind in ("stunts", "extras") or (
                section.kind == "notes" and not section.rest
            )
            is_rated = section.kind == "skills" and read_ratings(without_gloss(line.text))
            lines += [line] if line.text and not (is_claimed or is_rated) else []
    return lines


def _is_gear(line: Line) -> bool:
    words = re.sub(r"\(.*\)", "", line.text).split()
    is_worded = REFRESH_COST.search(line.text) or {"when", "while", "if", "against"} & {*words}
    return (
        bool(GEAR_RATING.search(line.text) and not is_worded) and len(words) <= MOST_WORDS_IN_GEAR
    )


def _stunts(lines: list[Line]) -> list[Line]:
    """Wordings with rules in them, their names, and the paragraphs beside them of the same form."""
    taken = {line for line in lines if _is_a_stunt(line)}
    pairs = [(a, b) for a, b in pairwise(lines) if b.number - a.number <= 2]
    for above, line in pairs:
        name, text = name_and_text(above)
        is_nameless = not name_and_text(line)[0] and not line.text.startswith("Because")
        is_its_name = above.level or above.lead if line.bullet else is_nameless or ":" in above.text
        is_between = len({each.number < line.number for each in taken}) > 1
        is_worded = line in taken or ((is_between or has_rules(line.text)) and above.text.istitle())
        is_worded = is_worded or (has_its_skill(name) and line.indent > above.indent)
        is_its_name = is_its_name and not (REFRESH_COST.search(line.text) and ":" in above.text)
        if is_worded and name and not text and is_its_name and not has_a_figure(name):
            taken |= {above, line}
    for line, beside in [*((b, a) for a, b in pairs), *reversed(pairs)]:
        is_a_name = line.text.istitle() and line.text[-1] == "." and "." in beside.text[:40]
        is_next = line.number == beside.number + 1 and line.indent == beside.indent
        is_listed = is_next and line.bullet and beside.bullet and not label(line.text.split(":")[0])
        if beside in taken and (is_a_name or is_listed or _form(line) == _form(beside) != ""):
            taken.add(line)
    return [line for line in lines if line in taken]


def _is_a_stunt(line: Line) -> bool:
    name, text = name_and_text(line)
    if line.level or label(name) or re.search(r"\[ ?\d? ?\]|^\+\d (\w+ ){1,2}cons\w+$", text):
        return False
    is_worded = (
        has_rules(text)
        and len(bare(text).split()) > 1 + len(line.cells)
        and not text.startswith("(")
    )
    is_worded = is_worded or (has_its_skill(name) and len(text.split()) > 3)
    is_brief = len(text) < LONGEST_WORDING or line.bullet or text.startswith("Because")
    return bool((is_worded and (name or is_brief)) or REFRESH_COST.search(line.text))


def _form(line: Line) -> str:
    """How a stunt's name is set, and what parts it from the wording."""
    name, text = name_and_text(line)
    if len(text.split()) < (3 if text.endswith(".") else 5) or label(name):
        return ""
    mark = line.text.partition(name)[2][:2] if name else ""
    return (
        f"{line.indent}" if line.bullet else mark and f"{bool(line.lead)} {name.isupper()} {mark}"
    )


def _aspects(lines: list[Line]) -> list[Line]:
    """The first run of short phrases."""
    run: list[Line] = []
    for line in lines:
        phrases = line.text.split(";")
        is_short = all(len(each.split()) <= MOST_WORDS_IN_AN_ASPECT for each in phrases)
        is_a_phrase = is_short and not re.search(rf":|\w\.$|^[a-z(]|{_BYLINE}", line.text)
        if is_a_phrase and not (line.level or line.cells or has_a_figure(line.text)):
            if run and line.number > run[-1].number + 2 + (len(run) == 1):
                break
            run.append(line)
        elif run:
            break
    return run if len(run) <= MOST_ASPECTS else []

"""Cuts a text into characters, so that each has a likely name and few parts that come twice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from autoplay.games.fate.importing.glossary import DASHES, MAIN_KINDS, label, usual_skill
from autoplay.games.fate.importing.reading import names
from autoplay.games.fate.importing.reading.checks import provisos
from autoplay.games.fate.importing.reading.fields import fill
from autoplay.games.fate.importing.reading.figures import has_a_figure
from autoplay.games.fate.importing.reading.markup import Line
from autoplay.games.fate.importing.reading.names import BOLD, PLAIN, Name
from autoplay.games.fate.importing.reading.sections import OTHER, Section, sort_into_sections
from autoplay.games.fate.importing.reading.unlabelled import sort_unlabelled, with_extras_labelled
from autoplay.games.fate.importing.sheet import Sheet

MOST_PARTS = 60  # of one character
MOST_CANDIDATES = 200  # lines between two parts; a name stands among the last
NEW_CHARACTER, BEST_NAME = 5, 8  # our weights, on the scale of a name's merit
SIDES = ("party", "foes")


@dataclass
class Part:
    """A section of statistics, and what stands between it and the one before."""

    stats: Section
    before: list[Section]  # from the one before on
    names: list[Name] = field(default_factory=list)

    def name(self, style: int = -1) -> Name | None:
        """Names are likely to be set alike, in this `style`."""
        best = max(
            reversed(self.names),
            key=lambda name: name.merit + 4 * (min(name.style, BOLD) == min(style, BOLD)),
            default=None,
        )
        return best if best and best.merit >= 0 else None


def _repetition(section: Section, earlier: list[Section]) -> int:
    """How strongly it speaks against one character that this section follows those."""
    same = [each for each in earlier if each.group == section.group]
    has_the_label = section.label and any(each.label == section.label for each in same)
    goes_on = bool(same) and same[-1] is earlier[-1]
    if section.group == "skills" and same:
        is_rated_twice = any(section.skills & each.skills for each in same)
        return 8 if is_rated_twice or (has_the_label and not goes_on) else 4 if has_the_label else 2
    is_a_new_list = "concept" in section.label or (has_the_label and section.kind == "aspects")
    if same and (is_a_new_list or (has_the_label and not goes_on)):
        return 3
    return int(bool(same) and not goes_on)


def _worth(name: Name | None, sections: list[Section], following: Part | None) -> int:
    """Of these sections as one character, if the next begins at `following`."""
    is_rated = any(each.group == "skills" for each in sections)
    worth = (min(name.merit, BEST_NAME) if name else -2) - NEW_CHARACTER
    worth -= 0 if is_rated else 2 if name and sections[0].group == "aspects" else 7
    if following:
        worth += following.stats.group == sections[0].group
        worth += 10 * any(each.kind in SIDES for each in following.before)
        if name and (other := following.name()):
            worth += 3 * (is_rated and other.style <= name.style < PLAIN)
            worth -= 4 * (0 < name.line.level < other.line.level)
            worth += 8 * any(0 < each.style < name.style < BOLD for each in following.names)
    return worth


def _starts(parts: list[Part]) -> list[int]:
    """Where the characters begin, in the cutting of the highest worth."""
    best: dict[int, tuple[int, int]] = {len(parts): (0, 0)}  # the worth from here on, and the cut
    for start in reversed(range(len(parts))):
        name, repeats, options = parts[start].name(), 0, []
        sections: list[Section] = []
        for end, part in enumerate(parts[start : start + MOST_PARTS], start + 1):
            repeats += _repetition(part.stats, sections)
            sections.append(part.stats)
            following = parts[end] if end < len(parts) else None
            options.append((_worth(name, sections, following) - repeats + best[end][0], end))
            if repeats > 4 * BEST_NAME:
                break
        best[start] = max(options)
    starts = [0]
    while starts[-1] < len(parts):
        starts.append(best[starts[-1]][1])
    return starts[:-1]


def _parts(sections: list[Section], words: set[str]) -> list[Part]:
    has_known_skills = any(usual_skill(name) for each in sections for name in each.skills)
    for each in sections if has_known_skills else []:
        is_stray = len(each.skills) == 1 and not (each.head or usual_skill(min(each.skills)))
        if is_stray and ": " in each.lines[0].text:
            each.kind = OTHER  # as "Opposition: Good (+3)"
    places = [
        place
        for place, (before, each) in enumerate(pairwise(sections), 1)
        if each.group
        and not (before.group and before.label == each.label == "aspect" and not before.lines)
    ]
    parts = [Part(sections[b], sections[a:b]) for a, b in pairwise([0, *places])]
    for part in parts:
        near = [replace(s, lines=s.lines[-MOST_CANDIDATES:]) for s in part.before[-MOST_PARTS:]]
        part.names = list(names.candidates(near, part.stats, words))
    return parts


def _cut(sections: list[Section], part: Part, name: Name | None) -> list[Section]:
    """Removes the name's line and all after it from `sections`, and gives what follows the name."""
    for place, section in reversed(list(enumerate(sections))):
        if section is part.stats and not name:
            place *= any(each.group for each in sections[:place])  # the first has all above it
            sections[place:], taken = [], sections[place:]
            return taken
        if name and name.line in section.body:
            at = section.body.index(name.line)
            taken = [Section(OTHER, lines=section.body[at + 1 :]), *sections[place + 1 :]]
            del sections[place + (section.kind != "name") :]
            del section.lines[at - bool(section.rest) :]
            return taken
    return []


def _without_others_parts(sections: list[Section]) -> Iterator[Section]:
    """Below a heading that is no label, a part that the sheet already has is not its own.

    Such are the stress of a vehicle, and the aspects of the next scene. More stunts may follow,
    unless the heading is higher than the labels.
    """
    labels = (each.head for each in sections if each.head and each.kind in MAIN_KINDS)
    level = next((head.level for head in labels if head.level), 0)
    own: set[str] = set()
    settled: set[str] = set()
    for section in sections:
        if section.group in settled:
            yield Section("notes", lines=section.whole)
            continue
        own |= {section.group} if section.group else set()
        for line in section.lines if section.kind in (OTHER, "stress", "consequences") else []:
            if level and line.level:
                settled |= own if line.level < level else own - {"stunts"}
        yield section


def _side(above: list[Section], level: int) -> str | None:
    """A heading such as "Enemies" holds until one as high, if the name's `level` is lower."""
    highest = PLAIN
    for section in reversed(above):
        highest = min([highest, *(line.level for line in section.lines if line.level)])
        if section.kind in SIDES and section.head:
            has_ended = highest <= section.head.level < (level or PLAIN)
            return None if has_ended else section.kind
    return None


def _others_within(sheet: Sheet, later: list[Part]) -> list[str]:
    """A likely name with aspects below it, which were given to this sheet."""
    found = [part.name() for part in later if part.stats.group == "aspects"]
    lines = [name.line for name in found if name and name.merit > 0]
    return [
        f'"{line.text}" may be another character, whose lines were read as this one\'s.'
        for line in lines
        if line.gap and line.text in sheet.unread
    ]


def take_additions(sheets: list[Sheet], lines: list[Line]) -> list[Line]:
    """Gives each sheet from a table what stands under its name, and gives back the other lines."""
    if not sheets:
        return lines
    named = {sheet.name: sheet for sheet in sheets}
    owner, level, topic = "", 0, Line("")
    shares: dict[str, list[Line]] = {"": []}
    for line in lines:
        name, *own_topic = re.split(r"['\u2019]s? (?=\w+$)", line.text)  # as "Mira's stunts"
        if line.level and name and name in named:
            owner, level = name, line.level
            labels = [topic.text] * (topic.level < level) + own_topic
            shares.setdefault(owner, []).extend(Line(f"{x}:") for x in labels[-1:] if label(x))
            continue
        if line.level and (line.level <= level or not owner):
            owner, topic = "", line
        shares[owner].append(line)
    for name in filter(None, shares):
        fill(named[name], sort_unlabelled(named[name], sort_into_sections(shares[name]), 0))
    return shares[""]


def read_blocks(lines: list[Line], stem: str = "") -> list[Sheet]:
    """`stem` is the name of the file, which may bear out a name."""
    sections = sort_into_sections(list(with_extras_labelled(lines)))
    parts = _parts(sections, names.telling_words(lines, stem))
    spans = list(pairwise([*_starts(parts), len(parts)]))
    sheets, style = [], -1
    for part, *later in reversed([parts[start:end] for start, end in spans]):
        name = part.name(style)
        own = _cut(sections, part, name)
        if name:
            name, style = name._replace(is_sure=name.is_sure or name.style == style), name.style
        sheets.append(sheet := Sheet(side=_side(sections, name.line.level if name else 0)))
        name = name or names.late_name(own)
        level = name.line.level if name else 0
        fill(sheet, sort_unlabelled(sheet, [*_without_others_parts(own)], level))
        is_a_title = name and len(spans) == 1 and stem.strip() and names.is_of_concept(name, sheet)
        if name and is_a_title:
            sheet.unread.append(name.text)  # the file's name is better
        elif name:
            names.give_name(sheet, name, part.names)
        sheet.doubts += [*_others_within(sheet, later), *provisos(own)]
    if len(sheets) == 1 and not sheet.name and not is_a_title:
        names.name_from_prose(sheet, lines, stem)
    for sheet in sheets[-1:]:
        above = (line.text for each in sections for line in each.whole if line.text)
        sheet.unread[:0] = [text for text in above if not label(text) or has_a_figure(text)]
    epithet = rf"(, (?=the |der |die |\S+ \S+ )| [{DASHES}] (?!a\.?k\.?a)| [(\[])\D*$"
    short = [re.sub(rf"{epithet}|(?i: for (fate|fae)\b.*)", "", sheet.name) for sheet in sheets]
    for sheet, name_alone in zip(sheets, short, strict=True):
        sheet.name = name_alone if short.count(name_alone) == 1 else sheet.name
    for place in reversed(range(len(sheets) - 1)):
        sheet, full = sheets[place : place + 2]  # skills alone, below a sheet, are its other shape
        rest = replace(sheet, skills={}, skill_aliases={}, doubts=[], unread=[])
        if full.is_rated and full.aspects and sheet.skills and rest == Sheet(side=full.side):
            listed = ", ".join(f"{skill} {rank:+d}" for skill, rank in sheet.skills.items())
            full.doubts.append(f'A second list of skills is not used: "{listed}"')
            full.unread += [listed, *sheets.pop(place).unread]
    return sheets[::-1]

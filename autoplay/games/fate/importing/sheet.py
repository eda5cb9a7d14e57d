"""A character as its source gives it, before any rules are applied."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from autoplay.games.fate.importing.glossary import bare, is_placeholder, label

UNNAMED_TRACK = "stress"
HIGHEST_RANK = 10
ANY_QUALITY = "any"  # of a nameless NPC whose skills must show it

_QUALITY = re.compile(r"(?:nameless )?(average|fair|good|mook)( nameless| npc| mob\b.*)*")


@dataclass
class Box:
    value: int | None = None  # None if the sheet only counts its boxes
    marked: bool = False


@dataclass
class Slot:
    severity: str = ""
    shifts: int | None = None
    taken: bool = False
    extra: bool = False  # it comes on top of whatever the rules give


@dataclass
class WrittenStunt:
    name: str
    text: str = ""
    keys: dict[str, Any] = field(default_factory=dict)  # what the source holds as data


@dataclass
class Sheet:
    """None stands for what the source does not say."""

    name: str = ""
    source: str = ""
    side: str | None = None
    count: int | None = None
    nameless: str | None = None
    tier: str | None = None
    skills: dict[str, int] = field(default_factory=dict)
    skill_aliases: dict[str, str] = field(default_factory=dict)  # as in "Stomp (Physique)"
    other_skills: int | None = None  # the rating of "everything else"
    skilled_at: list[str] = field(default_factory=list)
    bad_at: list[str] = field(default_factory=list)
    aspects: list[str] = field(default_factory=list)
    trouble: str | Literal[False] | None = None  # one of the aspects; False if it has none
    stunts: list[WrittenStunt] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    switched_off: list[str] = field(default_factory=list)  # extras that are not in use
    tracks: dict[str, list[Box]] = field(default_factory=dict)
    slots: list[Slot] | None = None
    has_unclear_slots: bool = False  # then the rules' own hold
    omits_slots: bool = False  # it has only boxes where consequences would be expected too
    refresh: int | None = None
    base_refresh: int | None = None  # before powers are paid for
    points: int | None = None
    weapon: int | None = None
    armor: int | None = None
    doubts: list[str] = field(default_factory=list)  # what may make a fight's numbers wrong
    unread: list[str] = field(default_factory=list)  # lines that were not wholly used

    @property
    def is_rated(self) -> bool:
        return any(self.skills.values()) or bool(self.skilled_at or self.other_skills)

    def rate(self, skill: str, rank: int) -> None:
        if abs(rank) > HIGHEST_RANK:
            self.doubts.append(f'"{skill} {rank:+d}" is no rank, and is left out.')
            return
        name = next((each for each in self.skills if each.casefold() == skill.casefold()), skill)
        before = self.skills.get(name, rank)
        self.skills[name] = max(before, rank)
        if before != rank:
            self.doubts.append(f"{name} is both {before:+d} and {rank:+d}. The higher is used.")

    def add_aspect(self, text: str, called: str = "") -> None:
        """`called` is the label that the sheet gives it."""
        if is_placeholder(text):
            return
        self.aspects += [text] * (text not in self.aspects)
        if "trouble" in label(called):
            if self.trouble and self.trouble != text:
                self.doubts.append("It has two troubles, and may be two characters run together.")
            self.trouble = self.trouble or text
        elif len(self.aspects) == 2 and not re.match("aspe|$", bare(called)):
            self.trouble = self.trouble or False  # or else the second would be taken for it

    def add_role(self, text: str) -> bool:
        """Takes a side, a tier or a quality from words such as "Enemy, boss", if they give one."""
        words, before = bare(text), (self.side, self.tier, self.nameless)
        sides = (each for part in re.split("[,;:/]", text) for each in label(part))
        self.side = next((side for side in sides if side in ("party", "foes")), self.side)
        self.side = "party" if words in ("ally", "allied", "friendly") else self.side
        if tier := re.search(
            r"\b(boss(?! s\b)|(?:main|supporting)(?= npc| character| villain|$))\b", words
        ):
            self.tier = tier[1].replace("boss", "main")
        elif quality := _QUALITY.fullmatch(words):
            self.nameless = self.nameless or quality[1]
        elif re.search(r"\b(nameless|minions?(?! of))\b", words):
            self.nameless = self.nameless or ANY_QUALITY
        return before != (self.side, self.tier, self.nameless)

    def add_stunt(self, name: str, text: str = "", **keys: Any) -> None:
        name, text = ("" if is_placeholder(each) else each for each in (name, text))
        if name or text:
            self.stunts.append(WrittenStunt(name, text, keys))

    def doubt_slots(self, line: str) -> None:
        self.has_unclear_slots = True
        self.doubts.append(f'The consequences are the rules\' own, as "{line}" is unclear.')

    def add_slot(self, slot: Slot) -> None:
        self.slots = [*(self.slots or []), slot]

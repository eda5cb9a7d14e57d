"""Fari App's exports. Those from before it had pages are plain records."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from autoplay.games.fate.importing.glossary import (
    MAIN_KINDS,
    NUMBERS,
    bare,
    is_placeholder,
    kind_of,
    label,
    mentions,
    usual_skill,
)
from autoplay.games.fate.importing.reading import boxes
from autoplay.games.fate.importing.reading.exports import Export, Html, Word
from autoplay.games.fate.importing.reading.fields import fill
from autoplay.games.fate.importing.reading.markup import Line, html_lines
from autoplay.games.fate.importing.reading.ratings import rank_of, read_ratings
from autoplay.games.fate.importing.reading.sections import Section
from autoplay.games.fate.importing.reading.stunt_lists import name_and_text
from autoplay.games.fate.importing.sheet import Box, Sheet

_DECORATIONS = ("infotext", "image", "link", "separator")


class FariBox(Export):
    label: Html = ""
    checked: bool = False


class Meta(Export):
    max: Html = ""
    checked: bool = False
    main: bool = Field(default=False, alias="isMainPointCounter")


class Block(Export):
    type: Word = "text"
    label: Html = ""
    value: Any = ""
    meta: Meta = Field(default_factory=Meta)

    @property
    def lines(self) -> list[str]:
        return html_lines(str(self.value))

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @property
    def boxes(self) -> list[Box]:
        listed = self.value if isinstance(self.value, list) else []
        boxes = [
            FariBox.model_validate({"checked": b} if b in (True, False) else b) for b in listed
        ]
        return [Box(_whole(box.label), box.checked) for box in boxes]


class Part(Export):
    label: Html = ""
    blocks: list[Block] = []


class Character(Export):
    name: Html = ""
    pages: list[Any] = []


def is_fari(document: dict[str, Any]) -> bool:
    return "pages" in document


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,3}", text) else None


def _parts(layout: Any) -> Iterator[Part]:
    """The sections of a page, however its version nests them."""
    if isinstance(layout, dict) and "blocks" in layout:
        yield Part.model_validate(layout)
    elif isinstance(layout, dict | list):
        for inner in layout.values() if isinstance(layout, dict) else layout:
            yield from _parts(inner)


def read_fari(document: dict[str, Any]) -> Sheet:
    character = Character.model_validate(document)
    sheet = Sheet(character.name)
    for part in _parts(character.pages):
        titles = [kind for meaning in mentions(part.label) if (kind := kind_of(meaning))]
        kind = kind_of(part.label) or next(iter(titles), "")
        for block in part.blocks:
            _read_block(sheet, block, kind)
    if "template" in bare(sheet.name).split() and not sheet.aspects:
        sheet.skills = {}  # some come with ratings
    return sheet


def _read_block(sheet: Sheet, block: Block, under: str) -> None:
    own = kind_of(block.label)
    written = block.type in ("text", "numeric")
    if block.type == "slottracker":
        _read_tracker(sheet, block, own or under)
    elif block.type == "pointcounter":
        _read_counter(sheet, block, own or under)
    elif own in NUMBERS and _whole(block.text) is not None:
        setattr(sheet, own, _whole(block.text))
    elif block.type == "skill" or (under == "skills" and (written or block.type == "dicepool")):
        _read_skill(sheet, block)
    elif written:
        speaks_for_itself = own in MAIN_KINDS and under not in ("aspects", "stunts")
        _read_text(sheet, block, own if own and speaks_for_itself else under)
    elif block.type not in _DECORATIONS:
        sheet.unread.append(f"{block.label} ({block.type})")


def _read_counter(sheet: Sheet, block: Block, kind: str) -> None:
    if kind_of(block.label) == "refresh":
        sheet.refresh = _whole(block.text)
    elif kind in ("points", "refresh") or block.meta.main:
        sheet.points, sheet.refresh = _whole(block.text), _whole(block.meta.max) or sheet.refresh
    elif _whole(block.text):
        sheet.unread.append(f"{block.label}: {block.text}")


def _read_skill(sheet: Sheet, block: Block) -> None:
    rank = rank_of(block.text)
    if read_ratings(block.label):  # a rung of the pyramid, with its skills typed after it
        names = "" if rank is not None else block.text
        fill(sheet, [Section("skills", lines=[Line(f"{block.label} {names}".strip())])])
    elif rank is not None and bare(block.label):
        for name in filter(bare, block.label.rstrip(": ").split(", ")):
            sheet.rate(name, rank)
    elif block.text and (usual_skill(block.label) or block.type == "skill"):
        sheet.doubts.append(f'{block.label}: "{block.text}" is no rank, and is left out.')
    else:
        fill(sheet, [Section("skills", lines=[Line(text) for text in block.lines])])


def _read_tracker(sheet: Sheet, block: Block, kind: str) -> None:
    if kind == "consequences" or kind_of(block.label) == "consequences":
        marked = "[x]" if any(box.marked for box in block.boxes) else ""
        if not boxes.read_slots(sheet, f"{block.label} {marked}"):
            sheet.doubt_slots(block.label)
    elif kind == "stress" or "stress" in mentions(block.label):
        sheet.tracks[boxes.track_name(block.label)] = block.boxes
    else:
        sheet.unread.append(f"{block.label} {'[ ]' * len(block.boxes)}")


def _read_text(sheet: Sheet, block: Block, kind: str) -> None:
    if kind == "consequences":
        marked = " [x]" if block.meta.checked else ""
        if not boxes.read_slots(sheet, f"{block.label.rstrip(':')}{marked}: {block.text}"):
            sheet.doubt_slots(block.label)
    elif kind == "stunts" and bare(block.label) and not label(block.label):
        name = re.sub(r"^[^:]*#?\d: *(?=\S)", "", block.label).rstrip(":")  # "Stunt #1: Riposte"
        sheet.add_stunt(*((name, block.text) if block.text else name_and_text(Line(name))))
    elif kind in ("aspect", "aspects"):
        is_a_list = label(block.label) == ("aspects",) or not block.label
        for text in block.lines if is_a_list else block.lines[:1]:
            sheet.add_aspect(text, block.label)
        sheet.unread += [] if is_a_list else block.lines[1:]
    elif kind == "stunts" and label(block.label) and re.search(r"\d", block.label):
        name, text = name_and_text(Line(block.lines[0] if block.lines else ""))
        sheet.add_stunt(name, " ".join([text, *block.lines[1:]]).strip())
    elif kind in ("stunts", "extras"):
        fill(sheet, [Section(kind, lines=[Line(text) for text in block.lines])])
    elif not is_placeholder(block.text):
        sheet.unread.append(f"{block.label}: {block.text}")

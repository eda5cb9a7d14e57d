"""A told run, laid out: the zones on a grid, a token for everybody, and the steps."""

import re
from dataclasses import dataclass
from itertools import product
from math import ceil, dist
from typing import Any

import numpy as np
from scipy.optimize import quadratic_assignment

from autoplay.analysis.notebook import Document

Cell = tuple[int, int]  # a column and a row

FEW_ZONES = 6  # these fit two columns; more get three
MOST_ARRANGED = 15  # more zones stay in their listed order
LAYOUTS_TRIED = 4


@dataclass(frozen=True)
class Zone:
    name: str
    cell: Cell
    also: list[str]  # linked zones that lie too far off on the grid for a line


@dataclass(frozen=True)
class Map:
    columns: int
    zones: list[Zone]
    lines: list[tuple[Cell, Cell, bool]]  # and whether an obstacle starts there


@dataclass(frozen=True)
class Scene:
    title: str
    map: Map | None
    cast: list[tuple[str, str, str]]  # names, sides and tokens
    steps: list[Document]
    opening: list[Document]  # how each of the cast stands
    closing: list[Document]


@dataclass(frozen=True)
class Story:
    scenes: list[Scene]

    @classmethod
    def of(cls, replay: Document) -> "Story":
        return cls(list(map(_scene, replay["scenes"])))


def _scene(scene: Document) -> Scene:
    steps = [
        step | {"changes": {int(n): _shown(each, scene) for n, each in step["changes"].items()}}
        for step in scene["steps"]
    ]
    last = {place: each for step in steps for place, each in step["changes"].items()}
    tokens = _tokens([name for name, _ in scene["cast"]])
    return Scene(
        scene["title"],
        _map(scene["zones"], scene["links"]) if len(scene["zones"]) > 1 else None,
        [(name, side, token) for (name, side), token in zip(scene["cast"], tokens, strict=True)],
        steps,
        list(steps[0]["changes"].values()),
        list(last.values()),
    )


def _shown(standing: Document, scene: Document) -> Document:
    tallies = zip(scene["headings"], standing["tallies"], strict=True)
    status = standing["status"]
    return {
        "zone": standing["zone"],
        "status": "" if status == "standing" else status,
        "harm": round(standing["harm"] * 100),
        "tallies": " · ".join(f"{heading} {number}" for heading, number in tallies if number),
    }


def _tokens(names: list[str]) -> list[str]:
    """Two letters or so, and no two alike: Mara is Ma, and Thug 2 is T2."""
    tokens: list[str] = []
    for name in names:
        first, *others = re.findall(r"\w+", name) or ["?"]
        token = first[:2]
        if others:
            token = first[0] + (others[-1][:2] if others[-1].isdigit() else others[-1][0])
        spares = (f"{first[0]}{end}" for end in [*first[2:], *range(2, len(names) + 2)])
        tokens.append(next(each for each in (token, *spares) if each not in tokens))
    return tokens


def _map(names: list[str], links: list[Any]) -> Map:
    columns = 2 if len(names) <= FEW_ZONES else 3
    rows = ceil(len(names) / columns)
    cells = _placed([(x, y) for y, x in product(range(rows), range(columns))], links)
    zones = [Zone(name, cell, []) for name, cell in zip(names, cells, strict=False)]
    lines = []
    for one, other, obstructed in links:
        if dist(cells[one], cells[other]) < 2:
            lines.append((cells[one], cells[other], obstructed))
        else:
            for here, there in [(one, other), (other, one)]:
                zones[here].also.append(names[there] + " (obstacle)" * obstructed)
    return Map(columns, zones, lines)


def _placed(cells: list[Cell], links: list[Any]) -> list[Cell]:
    """Each zone's cell, so that links are short. The listed order stands unless one is better."""
    if len(cells) > MOST_ARRANGED:
        return cells
    linked = np.zeros((len(cells), len(cells)))
    for one, other, _ in links:
        linked[one, other] = 1
    lengths = np.array([[dist(one, other) ** 3 for other in cells] for one in cells])
    dice = np.random.default_rng(0)
    starts = [np.arange(len(cells)), *(dice.permutation(len(cells)) for _ in range(LAYOUTS_TRIED))]
    layouts = [
        quadratic_assignment(
            linked, lengths, "2opt", {"partial_guess": list(enumerate(start)), "rng": dice}
        )
        for start in starts
    ]
    best = min(layouts, key=lambda layout: round(layout.fun, 6))
    return [cells[place] for place in best.col_ind]

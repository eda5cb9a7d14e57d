"""What is written down as an adventure goes: none of it is state, and play never reads it."""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, TAKEN_OUT, Actor

# How a tally of several scenes comes to one number.
MOST: Final = 0
TOTAL: Final = 1
LAST: Final = 2
SUPPLY: Final = 3  # what there was at first, and all that was regained between scenes

DOOR_COLUMNS: Final = ("run", "scene", "ending", "rounds", "character", "standing")  # and gauges


@final
class CharacterTotals(Actor):
    """One character's row, over all the scenes that it is in. It never takes a turn."""

    def __init__(self, name: str, side: i64, index: i64, merging: list[int]) -> None:
        super().__init__(name, side, name)
        self.index = index
        self.status = ABSENT
        self.left_with: i64 = 0  # of its supply, at the end of its latest scene
        self._merging: Final = vec[i64](merging)
        self._totals: Final = vec[i64]([0 for _ in merging])
        self._scenes: i64 = 0
        self._harm = 0.0
        self._points: i64 = 0

    def regain(self, supply: i64) -> None:
        if self._scenes > 0:
            for column in range(i64(len(self._merging))):
                if self._merging[column] == SUPPLY:
                    self._totals[column] += max(supply - self.left_with, 0)

    def add_scene(self, actor: Actor, columns: vec[i64]) -> None:
        """`columns` says where each of the scene's tallies goes. Being taken out is remembered."""
        tallies = actor.write_tallies(vec[i64]())
        for place in range(i64(len(columns))):
            column, tally = columns[place], tallies[place]
            rule = self._merging[column]
            if rule == TOTAL:
                self._totals[column] += tally
            elif rule == LAST or self._scenes == 0:
                self._totals[column] = tally
            elif rule == MOST:
                self._totals[column] = max(self._totals[column], tally)
        self._scenes += 1
        self._harm, self._points = actor.harm(), actor.points()
        if self.status != TAKEN_OUT:
            self.status = actor.status

    def harm(self) -> float:
        return self._harm

    def points(self) -> i64:
        return self._points

    def clear_tallies(self) -> None:
        self.status = ABSENT
        self._scenes = self._points = 0
        self._harm = 0.0
        for column in range(i64(len(self._totals))):
            self._totals[column] = 0

    def write_tallies(self, row: vec[i64]) -> vec[i64]:
        for total in self._totals:
            row = append(row, total)
        return row


@final
class SceneRecord:
    """The party's state on entering a scene, and how it went: rows of the `doors` table."""

    def __init__(self, scene: i64) -> None:
        self.scene: Final = scene
        self.ending: i64 = 0
        self.rounds: i64 = 0
        self.readings: Final[list[vec[i64]]] = []  # each: character, standing, and the gauges

    def write(self, rows: vec[i64], run: i64) -> vec[i64]:
        for reading in self.readings:
            rows = append(append(append(append(rows, run), self.scene), self.ending), self.rounds)
            for number in reading:
                rows = append(rows, number)
        return rows

"""What `train` found."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import polars as pl

from autoplay.analysis.estimates import Estimate
from autoplay.analysis.frames import frame
from autoplay.engine.errors import InputError
from autoplay.files.text import check_free, write_text
from autoplay.players.strategy_spec import StrategySpec
from autoplay.players.training.writing import extends_line
from autoplay.scenario.loading import Scenario

FORMAT = 1


@dataclass(frozen=True)
class TrainedLine:
    game: str
    decision: str
    text: str
    meaning: list[str]
    worth: Estimate  # the score that is lost without it


@dataclass(frozen=True)
class Training:
    """Scores are wins plus half of draws and unresolved runs, on dice that chose nothing."""

    scenarios: list[Scenario]
    side: str
    start: StrategySpec
    against: list[str]
    alternate: int
    seed: int
    turns: int  # of the budget, spent
    runs_scored: int  # behind each of `before` and `after`
    before: Estimate
    after: Estimate
    change: Estimate
    lines: list[TrainedLine]
    strategy: StrategySpec  # any function that takes a strategy takes this

    @property
    def tactics(self) -> str:
        """The text of the tactics file."""
        return self.strategy.text

    @property
    def summary(self) -> pl.DataFrame:
        """One row."""
        scores = {"before": self.before, "after": self.after, "change": self.change}
        return frame([{"side": self.side, "from": self.start.name, **scores}])

    @property
    def verdict(self) -> str:
        if not self.lines:
            score = f"{self.before.value:.0%}"
            found = f"Nothing was found that surely beats {self.start.name}, which scores {score}."
            return found + " A larger --budget may find something." * (self.before.value < 1)
        lines = f"{len(self.lines)} line{'s' * (len(self.lines) > 1)}"
        return (
            f"With {lines} on top of {self.start.name}, the score of the {self.side} goes from "
            f"{self.before.value:.0%} to {self.after.value:.0%}: {in_points(self.change)}."
        )

    def write(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Saves the tactics file. A start that is a file is named from the new file's folder."""
        path, text = Path(path), self.tactics
        check_destination(path, self.start, overwrite)
        if Path(self.start.typed).suffix:
            seen = Path(os.path.relpath(Path(self.start.file).resolve(), path.parent.resolve()))
            text = text.replace(extends_line(self.start.typed), extends_line(seen.as_posix()), 1)
        write_text(path, text, overwrite)

    def document(self) -> dict[str, Any]:
        return {
            "command": "train",
            "format": FORMAT,
            "scenarios": [
                {"scenario": each.source.name, "title": each.title, "edited": each.source.changes}
                for each in self.scenarios
            ],
            "side": self.side,
            "from": self.start.name,
            "against": self.against,
            "alternate": self.alternate,
            "seed": self.seed,
            "turns": self.turns,
            "runs": self.runs_scored,
            "verdict": self.verdict,
            "before": asdict(self.before),
            "after": asdict(self.after),
            "change": asdict(self.change),
            "lines": [asdict(line) for line in self.lines],
            "tactics": self.tactics,
        }


def check_destination(path: Path, start: StrategySpec, overwrite: bool) -> None:
    """The new file needs every file that it extends."""
    if not start.file:
        raise InputError("the result extends a strategy that is in no file. Save that one first.")
    if path.suffix.lower() == ".py":
        raise InputError("it would be taken for Python. End the name in .toml.", str(path))
    needed: StrategySpec | None = start
    while needed is not None:
        if needed.file and Path(needed.file).resolve() == path.resolve():
            raise InputError("the result extends this file. Choose another name.", str(path))
        needed = needed.parent
    check_free(path, overwrite)


def in_points(change: Estimate) -> str:
    value, low, high = (100 * each for each in (change.value, change.low, change.high))
    return f"{value:+.1f} points ({low:+.1f} to {high:+.1f})"

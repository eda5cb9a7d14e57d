"""Runs as Polars tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields

import numpy as np
import polars as pl
from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import SIDES, STATUSES
from autoplay.engine.errors import RunError
from autoplay.engine.game import ENDINGS, Game
from autoplay.engine.run_recorder import ACTOR_COLUMNS, RUN_COLUMNS, RunRecorder
from autoplay.games.adventure.schema import WAY_OUT
from autoplay.games.adventure.totals import DOOR_COLUMNS
from autoplay.players.tactics.tactics_player import TacticsPlayer
from autoplay.scenario.loading import Scenario
from autoplay.simulation.garbage import collecting_rarely
from autoplay.simulation.model import SceneModel

EVENT_COLUMNS = {
    "run": pl.Int64,
    "round": pl.Int64,
    "kind": pl.String,
    "actor": pl.String,
    "target": pl.String,
    "amount": pl.Int64,
    "detail": pl.String,
    "turn": pl.Int64,
    "cost": pl.Int64,
    "aspect": pl.String,
    "skill": pl.String,
    "dice": pl.Int64,
    "bonus": pl.Int64,
    "text": pl.String,
    "side": pl.String,
    "number": pl.Int64,
}
ABILITY_COLUMNS = {
    "character": pl.String,
    "ability": pl.String,
    "fired": pl.Int64,
    "runs": pl.Int64,
}
LINE_COLUMNS = {
    "side": pl.String,
    "strategy": pl.String,
    "decision": pl.String,
    "line": pl.Int64,
    "text": pl.String,
    "fired": pl.Int64,
}


@dataclass(frozen=True)
class Tables:
    """Each table also has the columns `party` and `foes`, which name the matchup."""

    runs: pl.DataFrame  # a row per run
    characters: pl.DataFrame  # a row per character per run
    events: pl.DataFrame  # a row per event, if they were asked for
    lines: pl.DataFrame  # how often each line of each tactics file fired
    abilities: pl.DataFrame  # how often each stunt or the like fired, and in how many runs
    doors: pl.DataFrame  # in an adventure, a row for each of the party before each scene

    @classmethod
    def join(cls, parts: Sequence["Tables"]) -> "Tables":
        joined = {
            table.name: pl.concat([getattr(part, table.name) for part in parts], how="diagonal")
            for table in fields(cls)
        }
        joined["lines"] = _summed(joined["lines"], "fired")
        joined["abilities"] = _summed(joined["abilities"], "fired", "runs")
        return cls(**joined)

    def __reduce__(self) -> tuple[object, ...]:
        """Compressed: a worker stands idle while a busy parent drains its pipe."""
        packed = [table.write_ipc(None, compression="zstd") for table in vars(self).values()]
        return _unpacked, tuple(each.getvalue() for each in packed)


def _unpacked(*packed: bytes) -> Tables:
    return Tables(*map(pl.read_ipc, packed))


def play_runs(model: SceneModel, runs: range) -> Tables:
    """Resets the one model for each run, and calls its round method directly."""
    game, matchup = model.game, model.matchup
    recorder = RunRecorder(game, len(runs))
    events: list[tuple[object, ...]] = []
    with collecting_rarely(), _naming_the_run(model, recorder), model.playing() as play_round:
        if game.log is None:
            recorder.play(game, play_round, model.dice_seed, runs)
        else:
            for run in runs:
                recorder.play(game, play_round, model.dice_seed, range(run, run + 1))
                events += _event_rows(model, run)
    tables = (
        _runs(recorder),
        _characters(recorder, game),
        pl.DataFrame(events, EVENT_COLUMNS, orient="row"),
        _summed(pl.DataFrame(list(_take_line_counts(game)), LINE_COLUMNS, orient="row"), "fired"),
        _summed(
            pl.DataFrame(game.take_ability_counts(), ABILITY_COLUMNS, orient="row"), "fired", "runs"
        ),
        _doors(recorder, game, matchup.scenario),
    )
    names = {"party": pl.lit(matchup.party.name), "foes": pl.lit(matchup.foes.name)}
    return Tables(
        *(
            table.with_columns(**names).select(
                pl.selectors.matches("^run$"), *names, pl.exclude("run", *names)
            )
            for table in tables
        )
    )


@contextmanager
def _naming_the_run(model: SceneModel, recorder: RunRecorder) -> Iterator[None]:
    try:
        yield
    except RunError as error:
        error.run = recorder.current_run
        error.replay = model.matchup.replay_command(model.dice_seed, error.run)
        raise


def _event_rows(model: SceneModel, run: int) -> Iterator[tuple[object, ...]]:
    narrate = model.matchup.scenario.narrate
    sides = {actor.name: SIDES[actor.side] for actor in (*model.game.cast(), *model.game.actors)}
    for event in model.events:
        number = int(event.detail) if event.detail.removeprefix("-").isdecimal() else None
        yield run, *event, narrate(event).strip(), sides.get(event.actor), number


def _frame(numbers: vec[i64], columns: Sequence[str]) -> pl.DataFrame:
    rows = np.asarray(memoryview(numbers)).reshape(-1, len(columns))
    return pl.DataFrame(
        {
            name: rows[:, place].astype(np.int64 if name == "run" else np.int32)
            for place, name in enumerate(columns)
        }
    )


def _words(words: Iterable[str], numbers: pl.Series) -> pl.Series:
    return pl.Series(list(words)).gather(numbers)


def _runs(recorder: RunRecorder) -> pl.DataFrame:
    frame = _frame(recorder.runs, RUN_COLUMNS)
    return frame.select(
        "run",
        _words(ENDINGS.values(), frame["ending"]).alias("outcome"),
        _words(ENDINGS, frame["ending"]).alias("ending"),
        pl.col("rounds", "turns").cast(pl.Int64),
    )


def _characters(recorder: RunRecorder, game: Game) -> pl.DataFrame:
    frame = _frame(recorder.actors, [*ACTOR_COLUMNS, *game.tally_names()])
    return frame.select(
        "run",
        _words((actor.name for actor in game.cast()), frame["character"]).alias("character"),
        _words((SIDES[actor.side] for actor in game.cast()), frame["character"]).alias("side"),
        _words(STATUSES, frame["status"]).alias("status"),
        *game.tally_names(),
        "harm",
        "points",
    )


def _doors(recorder: RunRecorder, game: Game, scenario: Scenario) -> pl.DataFrame:
    if scenario.adventure is None:
        return pl.DataFrame(schema={"run": pl.Int64})
    gauges = list(scenario.adventure.adventures.gauges)
    titles = [*(entry.title for entry in scenario.adventure.entries), WAY_OUT]
    frame = _frame(recorder.scene_rows, [*DOOR_COLUMNS, *gauges])
    return frame.select(
        "run",
        _words(titles, frame["scene"]).alias("scene"),
        _words(ENDINGS.values(), frame["ending"]).alias("outcome"),
        _words(ENDINGS, frame["ending"]).alias("ending"),
        "rounds",
        _words((actor.name for actor in game.cast()), frame["character"]).alias("character"),
        pl.col("standing").cast(pl.Boolean),
        *gauges,
    )


def _take_line_counts(game: Game) -> Iterator[tuple[object, ...]]:
    """Sets the counts back to zero, so that each batch reports only its own."""
    for first, side in {actor.player: actor.side for actor in game.actors}.items():
        for player in first.lineage():
            if isinstance(player, TacticsPlayer):
                for line in (line for lines in player.lines for line in lines):
                    yield SIDES[side], *line.label, line.fired
                    line.fired = 0


def _summed(counts: pl.DataFrame, *columns: str) -> pl.DataFrame:
    return counts.group_by(pl.exclude(*columns), maintain_order=True).sum()

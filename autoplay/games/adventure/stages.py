"""An adventure's stops as written, and each as a stage with its own game and actors."""

# Compiled by mypyc.

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import PARTY, Actor
from autoplay.engine.game import Game
from autoplay.games.adventure.downtime import Downtime
from autoplay.games.adventure.totals import MOST, CharacterTotals, SceneRecord

# Besides a stop's number, and the number after the last, which ends as the last scene did.
VICTORY: Final = -1
DEFEAT: Final = -2


@final
class Stop:
    """A scene to play, or else a pause, which the game's own `Downtime` carries out."""

    def __init__(
        self,
        title: str,
        new_game: Callable[[], Game] | None,
        on_win: i64,
        on_loss: i64,
        run_offset: i64,
    ) -> None:
        self.title: Final = title
        self.new_game: Final = new_game
        self.on_win: Final = on_win
        self.on_loss: Final = on_loss
        self.run_offset: Final = run_offset  # added to the run's number, so no stops share dice


@final
class AdventurePlan:
    """What every run of one adventure shares."""

    def __init__(
        self,
        stops: list[Stop],
        new_downtime: Callable[[], Downtime],
        merging: Mapping[str, int],
        gauges: Mapping[str, str],
        round_limit: i64,
    ) -> None:
        self.stops: Final = stops
        self.new_downtime: Final = new_downtime
        self.merging: Final = merging  # by tally; one that it leaves out is merged as MOST
        self.gauges: Final = gauges  # each one's column and heading
        self.round_limit: Final = round_limit


@final
class Stage:
    def __init__(self, number: i64, stop: Stop, party_game: Game) -> None:
        self.number: Final = number
        self.stop: Final = stop
        self.is_pause: Final = stop.new_game is None
        self.game: Final = party_game if stop.new_game is None else stop.new_game()
        self.actors: Final[list[Actor]] = [] if self.is_pause else self.game.actors
        party = {actor.name: actor for actor in self.actors if actor.side == PARTY}
        self.party_actors: Final = [party.get(member.name) for member in party_game.actors]
        self.record: Final = SceneRecord(number)
        self.first_actor: i64 = 0  # where its actors begin among the adventure's
        self.totals: Final[list[CharacterTotals]] = []  # for each of its actors
        self.columns = vec[i64]()  # for each of its tallies, the adventure's
        self.details_seen: i64 = 0


def tally_names_of(stages: list[Stage]) -> list[str]:
    return list(
        dict.fromkeys([n for stage in stages if stage.actors for n in stage.game.tally_names()])
    )


def new_totals(
    stages: list[Stage], party_game: Game, merging: Mapping[str, int]
) -> list[CharacterTotals]:
    """The party first. Anybody else whose name is in two scenes is told apart by the scene's."""
    tallies = tally_names_of(stages)
    rules = [merging.get(name, MOST) for name in tallies]
    totals = [
        CharacterTotals(member.name, PARTY, member.index, rules) for member in party_game.actors
    ]
    names = Counter([member.name for member in party_game.actors])
    names.update(
        [
            actor.name
            for stage in stages
            for actor in stage.actors
            if actor not in stage.party_actors
        ]
    )
    for stage in stages:
        if not stage.is_pause:
            stage.columns = vec[i64]([tallies.index(name) for name in stage.game.tally_names()])
        for actor in stage.actors:
            if actor in stage.party_actors:
                stage.totals.append(totals[stage.party_actors.index(actor)])
            else:
                name = (
                    actor.name if names[actor.name] == 1 else f"{actor.name} ({stage.stop.title})"
                )
                totals.append(CharacterTotals(name, actor.side, len(totals), rules))
                stage.totals.append(totals[-1])
    return totals

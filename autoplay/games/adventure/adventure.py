"""An adventure as one game, which hands each step to the scene at hand.

Whatever comes between two scenes counts as the tail of the earlier one's last round.
"""

# Compiled by mypyc.

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Player
from autoplay.engine.game import (
    ENDINGS,
    FOES_BEATEN,
    OBJECTIVE_MET,
    PARTY_CONCEDED,
    ROUND_LIMIT,
    Game,
)
from autoplay.engine.journal import Journal
from autoplay.engine.state_codec import StateCodec
from autoplay.games.adventure.council import SceneCouncil
from autoplay.games.adventure.stages import (
    DEFEAT,
    VICTORY,
    AdventurePlan,
    Stage,
    new_totals,
    tally_names_of,
)
from autoplay.games.adventure.totals import SceneRecord


def is_win(ending: i64) -> bool:
    return ending in (FOES_BEATEN, OBJECTIVE_MET)


@final
class Adventure(Game):
    def __init__(self, plan: AdventurePlan) -> None:
        downtime = plan.new_downtime()
        # Its horizon is 1, as the steps before the first round belong to that round.
        super().__init__(downtime.party_game.vocabulary, plan.round_limit, 1)
        self.plan: Final = plan
        self.downtime: Final = downtime
        self.stages: Final = [
            Stage(n, stop, downtime.party_game) for n, stop in enumerate(plan.stops)
        ]
        self.totals: Final = new_totals(self.stages, downtime.party_game, plan.merging)
        for stage in self.stages:
            stage.first_actor = len(self.actors)
            self.actors.extend(stage.actors)
            stage.game.reset(0, 0)  # so that its opening is saved before anything is restored
        downtime.council = SceneCouncil(self)
        self.stage = self.stages[0]
        self.playing = False
        self.step: i64 = 0  # of a pause
        self.result: i64 = OBJECTIVE_MET  # the latest scene's ending
        self._cast: Final[list[Actor]] = [*self.totals]
        self._run: i64 = 0
        self._earlier_moves = 0

    # Playing

    def assign_players(self, players: Sequence[Player]) -> None:
        """A player that keeps anything by an actor's index must serve one scene only."""
        self._players = list(dict.fromkeys(players))
        self.answered = 0
        for stage in self.stages:
            if not stage.is_pause:
                first = stage.first_actor
                stage.game.assign_players(players[first : first + len(stage.actors)])
                self.answered |= stage.game.answered

    def reset(self, seed: int, run: i64) -> None:
        super().reset(seed, run)
        for actor in self._cast + self.downtime.party_game.actors:
            actor.clear_tallies()
        for stage in self.stages:
            stage.record.readings.clear()

    def reseed(self, seed: int, run: i64) -> None:
        self._seed, self._run = seed, run
        self.stage.game.reseed(seed, run + self.stage.stop.run_offset)

    def play_round(self, steps: list[Callable[[], None]]) -> None:
        while not self.over:
            actor = self.advance_to_turn()
            if actor is not None:
                steps[self.stage.first_actor + actor.index]()
            elif not self.in_round:
                return

    def advance_to_turn(self) -> Actor | None:
        stage, party_game = self.stage, self.downtime.party_game
        if self.journal is not None:
            self._open_journals(self.journal)
        stage.game.dice = party_game.dice = self.dice
        stage.game.log = self.log
        party_game.log = self.log if len(self.stages) > 1 else None
        self.in_round = True
        if self.playing:
            if not stage.game.in_round:
                self.rounds += 1
            actor = stage.game.advance_to_turn()
            if actor is None:
                self._end_step(stage)
            return actor
        if stage.is_pause:
            self._pause(stage)
        elif self.downtime.is_settled(stage.number):
            self.result = OBJECTIVE_MET
            self._go_to(stage.stop.on_win)
        else:
            self._enter(stage)
        return None

    def take_turn(self, index: i64) -> None:
        self.stage.game.take_turn(index)
        self._end_step(self.stage)

    def _open_journals(self, journal: Journal) -> None:
        """A scene writes its choices in a journal of its own, from which this one copies them."""
        journal.open_step(self)
        scene = self.stage.game
        scene.journal = scene.journal or Journal()
        self._earlier_moves = len(scene.journal.moves)

    def _end_step(self, stage: Stage) -> None:
        scene_journal = stage.game.journal
        if self.journal is not None and scene_journal is not None:
            self.journal.moves.extend(
                scene_journal.moves[self._earlier_moves if scene_journal.steps > 1 else 0 :]
            )
        self._follow(stage)

    def _follow(self, stage: Stage) -> None:
        scene = stage.game
        # Doubled, to stay clear of the bit that would put the round's number into keys.
        self.details_seen += 2 * (scene.details_seen - stage.details_seen)
        stage.details_seen = scene.details_seen
        if not scene.over and not scene.in_round and self.rounds > 0:
            self.in_round = False
            if self.rounds >= self.round_limit:
                scene.end(ROUND_LIMIT)
        if scene.over:
            self._leave(stage)

    # Between scenes

    def _pause(self, stage: Stage) -> None:
        if self.step == 0:
            self.reseed(self._seed, self._run)
            self._announce("scene", stage.stop.title)
        self.step += 1
        if self.downtime.pause(stage.number, self.step - 1):
            self.step = 0
            self._go_to(stage.stop.on_win)

    def _enter(self, stage: Stage) -> None:
        scene, downtime = stage.game, self.downtime
        scene.reset(self._seed, self._run + stage.stop.run_offset)
        scene.log = self.log
        self.playing, self.result = True, OBJECTIVE_MET
        self._announce("scene", stage.stop.title)
        stage.record.readings.clear()
        for member in downtime.party_game.actors:
            actor = stage.party_actors[member.index]
            if actor is not None:
                downtime.members[member.index].enter_scene(actor)
                self.totals[member.index].regain(downtime.members[member.index].supply(actor))
                stage.record.readings.append(self._reading(member))
                if self.log is not None and len(self.stages) > 1:
                    self._log_reading(member, stage.record.readings[-1])
        downtime.open_scene(scene, stage.number)
        if not downtime.can_play(scene):
            scene.lose()
        self._follow(stage)

    def _leave(self, stage: Stage) -> None:
        scene, downtime = stage.game, self.downtime
        self.playing, self.result = False, scene.ending
        self.turns += scene.turns
        stage.record.ending, stage.record.rounds = scene.ending, scene.rounds
        for actor in stage.actors:
            stage.totals[actor.index].add_scene(actor, stage.columns)
        for member in downtime.party_game.actors:
            place = stage.party_actors[member.index]
            if place is not None:
                self.totals[member.index].left_with = downtime.members[member.index].supply(place)
                downtime.members[member.index].leave_scene(place)
        downtime.close_scene(scene, stage.number)
        if scene.ending == ROUND_LIMIT:
            self._go_to(len(self.stages))
        else:
            self._go_to(stage.stop.on_win if is_win(scene.ending) else stage.stop.on_loss)

    def _go_to(self, number: i64) -> None:
        if 0 <= number < len(self.stages):
            self.stage = self.stages[number]
            return
        self.ending = self.result
        if number == VICTORY and not is_win(self.result):
            self.ending = OBJECTIVE_MET
        elif number == DEFEAT and is_win(self.result):
            self.ending = PARTY_CONCEDED
        self._announce("adventure ends", list(ENDINGS.values())[self.ending])

    # Telling and counting

    def _announce(self, kind: str, detail: str) -> None:
        if len(self.stages) > 1:
            self.log_event(kind, None, None, 0, detail)

    def _reading(self, member: Actor) -> vec[i64]:
        start = append(
            append(vec[i64](), member.index), i64(self.downtime.members[member.index].is_fit())
        )
        return self.downtime.write_gauges(member, start)

    def _log_reading(self, member: Actor, reading: vec[i64]) -> None:
        gauges = zip(self.plan.gauges.values(), list(reading)[2:], strict=True)
        said = ", ".join([f"{heading} {amount}" for heading, amount in gauges if amount])
        self.log_event("comes" if reading[1] else "stays out", member, None, 0, said or "nothing")

    def write_scene_rows(self, rows: vec[i64], run: i64) -> vec[i64]:
        final = SceneRecord(len(self.stages))
        final.ending = self.ending
        final.readings.extend([self._reading(member) for member in self.downtime.party_game.actors])
        for stage in self.stages:
            rows = stage.record.write(rows, run)
        return final.write(rows, run)

    def parts(self) -> list[Game]:
        return [stage.game for stage in self.stages if not stage.is_pause]

    def cast(self) -> list[Actor]:
        return self._cast

    def tally_names(self) -> list[str]:
        return tally_names_of(self.stages)

    def skill_names(self) -> list[str]:
        known = [scene.skill_names() for scene in self.parts()]
        return [name for name in known[0] if all(name in each for each in known)]

    def take_ability_counts(self) -> list[tuple[str, str, int, int]]:
        counts = []
        for stage in self.stages:
            if not stage.is_pause:
                names = {actor.name: stage.totals[actor.index].name for actor in stage.actors}
                counts += [
                    (names.get(c[0], c[0]), c[1], c[2], c[3])
                    for c in stage.game.take_ability_counts()
                ]
        return counts

    # Saving

    def serialize(self, codec: StateCodec) -> None:
        self.stage = self.stages[codec.field(self.stage.number)]
        self.playing = codec.flag(self.playing)
        self.step = codec.field(self.step)
        self.result = codec.field(self.result)
        if not codec.flag(not (self.over and codec.for_key)):
            return
        self.downtime.serialize(codec)
        for member in self.downtime.party_game.actors:
            if not self.playing or self.stage.party_actors[member.index] is None:
                self.downtime.members[member.index].serialize_character(codec)
        if self.playing:
            scene = self.stage.game
            scene._serialize_all(codec)
            if codec.restoring and scene.journal is not None:
                scene.journal.concealed = False

    def new_instance(self) -> Adventure:
        return Adventure(self.plan)

    def audit(self) -> list[str]:
        return self.stage.game.audit() if self.playing and self.stage.game.rounds > 0 else []

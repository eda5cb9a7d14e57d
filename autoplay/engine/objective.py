"""What wins a fight for the party, short of beating every foe. Objectives are ours."""

# Compiled by mypyc.

from typing import Final, Generic, TypeVar, final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY, STANDING, Actor
from autoplay.engine.game import OBJECTIVE_MET, OUT_OF_TIME, Game

NOWHERE: Final = -1
NO_LIMIT: Final = 999

Task = TypeVar("Task")


@final
class Objective(Generic[Task]):
    """The party wins once every part that is given holds. Characters go by their index."""

    def __init__(
        self,
        *,
        reach: i64,
        runners: list[int],
        hold_out: i64,
        take_out: list[int],
        tasks: list[Task],
        within: i64,
    ) -> None:
        self.reach: Final = reach
        self.runners: Final = runners  # empty: all of the party who still stand
        self.hold_out: Final = hold_out
        self.take_out: Final = take_out
        self.tasks: Final = tasks
        self.within: Final = within
        self._needs_action: Final = reach != NOWHERE or bool(take_out) or bool(tasks)
        self.given: Final = self._needs_action or hold_out > 0

    def rounds_to_deadline(self, game: Game) -> i64:
        """Until the party is out of time, this one included."""
        return _rounds_until(game, self.within, OUT_OF_TIME)

    def rounds_to_last(self, game: Game) -> i64:
        """Until the party wins by doing nothing but last, this one included."""
        return _rounds_until(game, i64(0) if self._needs_action else self.hold_out, OBJECTIVE_MET)

    def must_reach(self, actor: Actor) -> bool:
        if self.reach == NOWHERE or actor.side != PARTY:
            return False
        return actor.index in self.runners if self.runners else actor.status == STANDING

    def has_tasks_left(self, tasks_done: i64) -> bool:
        """`tasks_done` has a bit for each task."""
        return tasks_done != (1 << len(self.tasks)) - 1

    def is_met(self, cast: list[Actor], rounds_over: i64, tasks_done: i64) -> bool:
        if self.hold_out > rounds_over or self.has_tasks_left(tasks_done):
            return False
        for index in self.take_out:
            if not cast[index].is_out():
                return False
        for actor in cast:
            if self.must_reach(actor) and not (actor.standing and actor.zone == self.reach):
                return False
        return True


def _rounds_until(game: Game, last_round: i64, ending: i64) -> i64:
    """A countdown may come to the same end sooner."""
    rounds = last_round - game.rounds + 1 if last_round > 0 else i64(NO_LIMIT)
    return rounds if game.script is None else game.script.rounds_until(ending, rounds)

"""The protocol that every game follows, and the bookkeeping that they share."""

# Compiled by mypyc.

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import CONCEDED, FLED, PARTY, Actor
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.dice import Dice, RandomStream, digest
from autoplay.engine.errors import StrategyError
from autoplay.engine.events import Event
from autoplay.engine.journal import Journal, move_of
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary

if TYPE_CHECKING:
    from autoplay.engine.house_rules import HouseRules
    from autoplay.engine.script import Script

COMPILED: Final = not __file__.endswith(".py")

GOING: Final = -1
FOES_BEATEN: Final = 0
OBJECTIVE_MET: Final = 1
PARTY_CONCEDED: Final = 2
PARTY_TAKEN_OUT: Final = 3
OUT_OF_TIME: Final = 4
BOTH_DOWN: Final = 5
ROUND_LIMIT: Final = 6
FAILED: Final = 7
ENDINGS: Final = {  # in the order of the numbers above, each with the party's outcome
    "foes beaten": "win",
    "objective met": "win",
    "conceded": "loss",
    "taken out": "loss",
    "out of time": "loss",
    "both down": "draw",
    "round limit": "unresolved",
    "failed": "loss",
}
OUTCOMES: Final = ("win", "loss", "draw", "unresolved")

WORK_UNIT: Final = 100  # tallies of work are in hundredths, so that it can be shared

ROUND_NUMBER: Final = 1  # a bit of `Game.details_seen`; games number their own from 2


def _event(
    round: i64, kind: str, actor: Actor | None, target: Actor | None, amount: i64, detail: str
) -> Event:
    names = [each.name if each else "" for each in (actor, target)]
    return Event(round, kind, names[0], names[1], amount, detail)


class Game:
    """One scene in play. A game fills in the methods under "What each game supplies"."""

    def __init__(self, vocabulary: Vocabulary, round_limit: i64, horizon: i64) -> None:
        """From round `horizon` on, no rule tells one round's number from the next."""
        self.actors: Final[list[Actor]] = []
        self.vocabulary: Final = vocabulary
        self.round_limit: Final = round_limit
        self.turn_cost = 1.0  # the time that a turn with tactics takes, where one of Fate's is 1
        self.dice = Dice()
        self.dice_rng: Final = RandomStream("scene")
        self.log: list[Event] | None = None
        self.journal: Journal | None = None  # kept only for a player that looks ahead
        self.house_rules: HouseRules | None = None  # modifiers and hooks, if there are any
        self.script: Script | None = None  # only in a scene with triggers, orders or the like
        self.rounds: i64 = 0
        self.rounds_before: i64 = 0  # those that were over when a scene started in mid-fight
        self.turns: i64 = 0
        self.in_round = False
        self.ending: i64 = GOING
        self.details_seen: i64 = 0  # parts of the state that stay out of keys until looked at
        self.answered: i64 = 0  # the decisions that any player answers, a bit for each
        self.choice_number: i64 = 0  # while a player chooses, a key for caching facts; else 0
        self._choices: i64 = 0
        self._horizon: Final = horizon
        self._players: list[Player] = []
        self._opening = b""
        self._seed = 0
        self._seed_key: i64 = digest("0")

    def add_actor(self, actor: Actor) -> None:
        actor.index = len(self.actors)
        self.actors.append(actor)

    # What each game supplies

    def begin_round(self) -> None:
        raise NotImplementedError

    def next_actor(self) -> Actor | None:
        """Whose turn it is, or None once everybody has had one."""
        raise NotImplementedError

    def take_turn(self, index: i64) -> None:
        raise NotImplementedError

    def finish_round(self) -> bool:
        """Does one piece of the work that ends a round, and says whether it was the last."""
        raise NotImplementedError

    def serialize(self, codec: StateCodec) -> None:
        """Saves or restores each field that can change, apart from the tallies."""
        raise NotImplementedError

    def new_instance(self) -> Game:
        """A new game of the same scenario. Call `twin`, which adds the house rules."""
        raise NotImplementedError

    def tally_names(self) -> list[str]:
        raise NotImplementedError

    def skill_names(self) -> list[str]:
        raise NotImplementedError

    def audit(self) -> list[str]:
        """What is wrong with the state, if anything: the game's own invariants."""
        raise NotImplementedError

    def take_ability_counts(self) -> list[tuple[str, str, int, int]]:
        """Since last asked: an actor, one of its abilities, times used, and runs that used it."""
        return [] if self.script is None else self.script.take_counts()

    def parts(self) -> list[Game]:
        """The scenes whose actors together are its own: more than itself only in an adventure."""
        return [self]

    def cast(self) -> list[Actor]:
        """Those who have a row in the tables."""
        return self.actors

    def write_scene_rows(self, rows: vec[i64], run: i64) -> vec[i64]:
        """Appends how the party stood before each scene of an adventure."""
        return rows

    def hides_choices(self) -> bool:
        """Whether the next step's choices stay hidden from the other side. It must roll no dice."""
        return False

    # Playing

    @property
    def over(self) -> bool:
        return self.ending != GOING

    def assign_players(self, players: Sequence[Player]) -> None:
        """Gives each actor its player."""
        self._players = list(dict.fromkeys(players))
        self.journal = Journal() if any(player.looks_ahead() for player in players) else None
        self.answered = 0
        for actor, player in zip(self.actors, players, strict=True):
            actor.player = player
            actor.answered = sum(
                [d.bit for d in self.vocabulary.decisions if player.prepare(d, actor)]
            )
            if actor.orders is not None:
                actor.answered |= actor.orders.decisions()
            self.answered |= actor.answered

    def reset(self, seed: int, run: i64) -> None:
        if not self._opening:
            self._opening = self.snapshot()
        self.restore(self._opening)
        self.turns = 0
        if self.log is not None:
            self.log = []
        for actor in self.actors:
            actor.clear_tallies()
        if self.script is not None:
            self.script.begin_run()
        for player in self._players:
            player.begin_run()
        self.reseed(seed, run)

    def reseed(self, seed: int, run: i64) -> None:
        if seed != self._seed:
            self._seed, self._seed_key = seed, digest(str(seed))
        run_key = self._seed_key + run
        self.dice_rng.start(run_key)
        for actor in self.actors:
            actor.dice_rng.start(run_key)
            actor.fiction_rng.start(run_key)
            actor.strategy_rng.start(run_key)

    def advance(self) -> None:
        """Plays the smallest piece after which the state can be saved."""
        actor = self.advance_to_turn()
        if actor is not None:
            self.take_turn(actor.index)

    def play_round(self, steps: list[Callable[[], None]]) -> None:
        """Plays a round. `steps[i]` must call `take_turn(i)`; Mesa's agents come in here."""
        while not self.over:
            actor = self.advance_to_turn()
            if actor is not None:
                steps[actor.index]()
            elif not self.in_round:
                return

    def advance_to_turn(self) -> Actor | None:
        """Begins a step. If that is somebody's turn, the caller must go on to `take_turn`."""
        if self.journal is not None:
            self.journal.open_step(self)
        if not self.in_round:
            self.in_round = True
            self.rounds += 1
            self.log_event("round", None, None, self.rounds + self.rounds_before)
            if self.house_rules is not None:
                self.house_rules.begin_round()
            self.begin_round()
            return None
        actor = self.next_actor()
        if actor is None and self.finish_round():
            self.in_round = False
            if self.house_rules is not None and not self.over:
                self.house_rules.end_round()
            if not self.over and self.rounds >= self.round_limit:
                self.end(ROUND_LIMIT)
        return actor

    def decide(self, decision: Decision, me: Actor) -> Option:
        """Asks `me`, checks the answer, performs it, and returns what was chosen."""
        option: Option | None = None
        if me.answers(decision):
            self.choice_number = self._choices = self._choices + 1
            option = me.player.choose(decision, me)
            self.choice_number = 0
        if option is not None and not option.action.allows(me, option.target):
            raise StrategyError(me.player.name, f'"{option.action.name}" is not legal now')
        if self.journal is not None and me.answers(decision):
            self.journal.moves.append(move_of(option, me))
        if me.orders is not None:  # after the journal, as a replay enforces them again
            option = me.orders.enforce(decision, option)
        if option is None:
            return decision.fall_back(me)
        target = option.target
        option.action.perform(me, target)
        option.target = target  # a player may have reused the option while it was performed
        return option

    def end(self, ending: i64) -> None:
        self.ending = ending
        if self.log is not None:
            self.log_event("end", None, None, 0, list(ENDINGS)[ending])

    def lose(self) -> None:
        """Ends a scene in which none of the party is left."""
        gave_up = any(a.side == PARTY and a.status in (CONCEDED, FLED) for a in self.actors)
        self.end(PARTY_CONCEDED if gave_up else PARTY_TAKEN_OUT)

    def round_number(self) -> i64:
        """The round, as strategies must read it: from now on it is part of the key."""
        self.details_seen |= ROUND_NUMBER
        return self.rounds + self.rounds_before

    def log_event(
        self, kind: str, actor: Actor | None, target: Actor | None, amount: i64, detail: str = ""
    ) -> None:
        if self.log is not None:  # kept this small so that the compiler inlines it
            self.log.append(_event(self.rounds, kind, actor, target, amount, detail))

    # Saving

    def snapshot(self) -> bytes:
        return self._serialize_all(StateCodec())

    def key(self) -> bytes:
        """A snapshot without the details that nothing has looked at: equal keys, equal futures."""
        return self._serialize_all(StateCodec(b"", True))

    def restore(self, state: bytes) -> None:
        self.choice_number = 0
        self._serialize_all(StateCodec(state))
        if self.journal is not None:
            self.journal.concealed = False

    def twin(self) -> Game:
        """A new game of the same scenario, under the same house rules."""
        twin = self.new_instance()
        if self.house_rules is not None:
            twin.house_rules = self.house_rules.fresh_for(twin)
        return twin

    def copy(self) -> Game:
        """An independent game in the same state, with the same players and no tallies."""
        copy = self.twin()
        copy.assign_players([actor.player for actor in self.actors])
        copy.reset(0, 0)
        copy.restore(self.snapshot())
        return copy

    def _serialize_all(self, codec: StateCodec) -> bytes:
        counted = self.details_seen & ROUND_NUMBER != 0 or self.rounds < self._horizon
        self.rounds = codec.key_field(self.rounds, self.rounds if counted else self._horizon)
        self.in_round = codec.flag(self.in_round)
        self.ending = codec.field(self.ending + 1) - 1  # shifted, to fit a single byte
        if self.script is not None:
            self.script.serialize(codec)
        self.serialize(codec)
        if self.house_rules is not None:
            self.house_rules.serialize(codec)
        return codec.written()

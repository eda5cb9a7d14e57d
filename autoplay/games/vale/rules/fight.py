"""A fight: intents, the steps that resolve them, and who has won (Shadow Vale, "Combat").

Ours: the steps for movement, hazards and contests of will, fleeing, subduing a side,
objectives and late arrivals.
"""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, FLED, STANDING, TAKEN_OUT, Actor, Side
from autoplay.engine.game import BOTH_DOWN, FOES_BEATEN, OBJECTIVE_MET, OUT_OF_TIME, Game
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.games.vale.rules.audit import audit
from autoplay.games.vale.rules.encumbrance import weigh_load
from autoplay.games.vale.rules.end_of_round import gets_away, resolve_effects
from autoplay.games.vale.rules.harm import wound
from autoplay.games.vale.rules.hazards import expose_to_hazards, face_hazards
from autoplay.games.vale.rules.hits import damage_bonus, strike
from autoplay.games.vale.rules.hordes import Division, swarm
from autoplay.games.vale.rules.intents import prepare, state_intent
from autoplay.games.vale.rules.melee import compare_fighting, engage, roll_fighting
from autoplay.games.vale.rules.moving import move_everyone
from autoplay.games.vale.rules.objectives import work
from autoplay.games.vale.rules.opening import check_surprise, roll_character
from autoplay.games.vale.rules.shooting import shoot
from autoplay.games.vale.rules.wills import compare_wills, impose_will, make_contact, roll_will
from autoplay.games.vale.state.character import TALLIES, Character
from autoplay.games.vale.state.dice import ONE_D
from autoplay.games.vale.state.effects import BEAST
from autoplay.games.vale.state.gear import Weapon
from autoplay.games.vale.state.intent import (
    CONTEST,
    END_OF_ROUND,
    FLEE,
    HAZARDS,
    HIT_BACK,
    HITTING,
    MELEE_CHECKS,
    MOVING,
    PREPARING,
    SHOOT,
    SHOOTING,
    SWARMING,
    WILL_CHECKS,
    WORKING,
)
from autoplay.games.vale.state.setup import RequiredCheck, Setup

HEADINGS: Final = {
    PREPARING: "Intents",
    HAZARDS: "Hazards",
    SHOOTING: "Ranged attacks",
    MELEE_CHECKS: "Melee",
    WILL_CHECKS: "Contests of will",
    SWARMING: "Hits",
    HITTING: "Hits",
    HIT_BACK: "Hits",
    END_OF_ROUND: "Aftermath",
    WORKING: "Tasks",
}


class Fight(Game):
    def __init__(self, setup: Setup, vocabulary: Vocabulary) -> None:
        # `opened` and `round_in_cycle` hold what else matters of the round's number.
        super().__init__(vocabulary, setup.rules.round_limit, setup.horizon())
        self.turn_cost = 0.7
        self.setup: Final = setup
        self.rules: Final = setup.rules
        self.routes = setup.routes
        self.cleared: i64 = 0  # the obstacles that triggers have taken away, a bit for each
        self.party: Final[Side[Character]] = Side()
        self.foes: Final[Side[Character]] = Side()
        self.opened = False
        self.round_in_cycle: i64 = 0  # the round's number, modulo the slowest pace
        self.stated: i64 = 0  # how far the statement of intent has got
        self.steps_left: i64 = 0  # in this round, a bit for each
        self.tasks_done: i64 = 0  # a bit for each
        self.spent_hazards: i64 = 0
        self.sprung_hazards: i64 = 0  # spent once all who came in together have faced them

        # What the decision at hand is about. None of it outlasts a step.
        self.check: RequiredCheck | None = None
        self.damage_at_stake: i64 = 0
        self.division: Division | None = None
        self.fact_cache: object = None  # worked out from the state, and no part of it
        self.statement: i64 = 0  # a key for it while intents, which change nothing, are stated
        self._statements: i64 = 0

        self._next_in_step: i64 = 0  # nobody before this has the step pending
        self._heading = self._heading_logged = ""
        self.characters = vec[Character]()
        self._intent_order = vec[Character]()
        self._create_characters()
        if setup.install_script is not None:
            setup.install_script(self)

    def _create_characters(self) -> None:
        sides = [self.party, self.foes]
        for sheet in self.setup.sheets:
            character = Character(sheet, self, sides[sheet.side], sides[1 - sheet.side])
            self.add_actor(character)
            character.team.members.append(character)
            character.refresh()
        self.party.count_heads()
        self.foes.count_heads()
        self.characters = vec[Character](self.party.members + self.foes.members)
        self._intent_order = vec[Character](self.foes.by_name() + self.party.by_name())

    # The statement of intent

    def begin_round(self) -> None:
        self._heading = self._heading_logged = ""
        self.round_in_cycle = (self.round_in_cycle + 1) % self.setup.slowest_pace
        self.stated = self.statement = 0
        self.steps_left = MOVING
        if not self.opened:
            self._open()
        self._admit_latecomers()
        if self.script is not None:
            self._check_triggers()
        for me in self.characters:
            if me.status == STANDING:
                self._begin_round_for(me)

    def _begin_round_for(self, me: Character) -> None:
        if me.encumbered:
            weigh_load(me)
        if me.effects.present and me.effects.counting_down():
            me.schedule(END_OF_ROUND)
        if self.rules.injury_by_current:
            me.health_at_outset = me.health
        # Turns are simultaneous, and no dice may fall while intents are stated.
        if self.house_rules is not None and me.acts_this_round():
            harm = self.house_rules.begin_turn(me)
            if harm > 0:
                wound(me, harm, False, False)

    def _admit_latecomers(self) -> None:
        if self.party.absent + self.foes.absent == 0:
            return
        for me in self.characters:
            if me.status == ABSENT and not me.on_call and me.sheet.arrives <= self.rounds:
                self.announce("Arrivals")
                self.admit(me)

    def admit(self, latecomer: Character) -> None:
        latecomer.status = STANDING
        latecomer.team.count_heads()
        self.log_event("arrive", latecomer, None, 0, self.setup.zones[latecomer.zone].name)

    def _open(self) -> None:
        self.opened = True
        for me in self.characters:
            roll_character(me)
        for me in self.characters:
            if me.side == self.setup.surprised:
                check_surprise(me)

    def next_actor(self) -> Character | None:
        """The game master's characters speak first. Ours: each side goes in order of name."""
        while self.stated < len(self._intent_order):
            me = self._intent_order[self.stated]
            if me.status == STANDING and me.acts_this_round():
                return me
            self.stated += 1
        return None

    def hides_choices(self) -> bool:
        return self.rules.secret_intents and self.in_round and self.next_actor() is not None

    def take_turn(self, index: i64) -> None:
        self.stated += 1
        if self.statement == 0:
            self.statement = self._statements = self._statements + 1
        self.announce("Intents")
        state_intent(self.characters[index])

    # Resolving the intents

    def finish_round(self) -> bool:
        """One character's part in one step, so that the solver can merge states after each."""
        self.statement = 0
        step = self.steps_left & -self.steps_left
        if step == 0:
            self._close_round()
            return True
        begun = False
        while self._find_next_in(step):
            me = self.characters[self._next_in_step]
            if begun and (step != MELEE_CHECKS or me.sheet.rolls):  # a fixed total needs no pause
                return False
            begun = True
            me.pending_steps &= ~step
            if self.log is not None:
                self.announce(HEADINGS[step])
            self._resolve(step, me)
        self._next_in_step = 0
        self.steps_left &= ~step
        self._conclude(step)
        return False

    def _find_next_in(self, step: i64) -> bool:
        while self._next_in_step < len(self.characters):
            if self.characters[self._next_in_step].pending_steps & step:
                return True
            self._next_in_step += 1
        return False

    def _resolve(self, step: i64, me: Character) -> None:
        if step == MELEE_CHECKS:
            roll_fighting(me)
        elif step == HITTING:
            _land_hit(me, me.target(), me.intent.kind)
        elif step == HIT_BACK:
            _land_hit(me.target(), me, me.intent.kind)
        elif step == SHOOTING:
            shoot(me)
        elif step == END_OF_ROUND:
            resolve_effects(me)
        elif step == PREPARING:
            prepare(me)
        elif step == HAZARDS:
            face_hazards(me)
        elif step == WILL_CHECKS:
            roll_will(me)
        elif step == WORKING:
            work(me)
        else:
            swarm(me)

    def _conclude(self, step: i64) -> None:
        """The part of a step that concerns everybody at once."""
        if step == MOVING:
            move_everyone(self)
            engage(self)
            make_contact(self)
            if self.setup.hazardous:
                expose_to_hazards(self)
        elif step == MELEE_CHECKS:
            compare_fighting(self)
        elif step == WILL_CHECKS:
            compare_wills(self)
        elif step == HAZARDS:
            self.spent_hazards = self.sprung_hazards

    def _close_round(self) -> None:
        self.announce(HEADINGS[END_OF_ROUND])
        fleeing = False
        for me in self.characters:
            fleeing = fleeing or me.intent.kind == FLEE
        if fleeing:
            self._let_flee()
        for me in self.characters:
            me.intent.clear()
            me.moved = me.struck = False
            me.health_at_outset = 0
        self._subdue_if_helpless(self.party)
        self._subdue_if_helpless(self.foes)
        if self.script is not None:
            self._check_triggers()
            self.script.end_round()
        if not self.over:
            self.judge()

    def _check_triggers(self) -> None:
        """They come before the verdict, so that one can bring in more foes as the last falls."""
        assert self.script is not None
        self.announce("")
        self.script.check()
        wiped_out = any(side.standing + side.absent == 0 for side in [self.party, self.foes])
        if wiped_out and not self.over:
            self.judge()

    def judge(self) -> None:
        """Ends the scene, if this round has decided it."""
        objective, party_left = self.setup.objective, self.party.standing + self.party.absent
        if self.foes.standing + self.foes.absent == 0:
            self.end(FOES_BEATEN if party_left else BOTH_DOWN)
        elif party_left == 0:
            self.lose()
        elif (
            objective.given
            and self.party.standing > 0
            and objective.is_met(self.actors, self.rounds, self.tasks_done)
        ):
            self.end(OBJECTIVE_MET)
        elif 0 < objective.within <= self.rounds:
            self.end(OUT_OF_TIME)

    def end(self, ending: i64) -> None:
        """In an adventure, the party takes its own sheets to the next scene."""
        super().end(ending)
        if self.script is not None and self.rules.adventure.in_adventure:
            for actor in self.script.changing:
                self.script.wear(actor, 0)

    def _let_flee(self) -> None:
        self._subdue_if_helpless(self.party)
        self._subdue_if_helpless(self.foes)
        for me in [each for each in self.characters if gets_away(each)]:
            me.leave(FLED)
            self.log_event("flee", me, None, 0)

    def _subdue_if_helpless(self, side: Side[Character]) -> None:
        """A side is beaten when all who are left of it are immobilised."""
        for me in side.members:
            if me.status == STANDING and me.effects.held == 0:
                return
        for me in side.members:
            if me.status == STANDING:
                me.leave(TAKEN_OUT)
                self.log_event("subdued", me, None, 0)

    # Telling and saving

    def announce(self, heading: str) -> None:
        """Puts a heading over whatever is told next. One with nothing under it is dropped."""
        if self.log is not None:
            self._heading = heading

    def log_event(
        self, kind: str, actor: Actor | None, target: Actor | None, amount: i64, detail: str = ""
    ) -> None:
        if self.log is not None:
            if self._heading != self._heading_logged and kind not in ("round", "end"):
                self._heading_logged = self._heading
                if self._heading:
                    super().log_event("phase", None, None, 0, self._heading)
            super().log_event(kind, actor, target, amount, detail)

    def serialize(self, codec: StateCodec) -> None:
        self.opened = codec.flag(self.opened)
        self.round_in_cycle = codec.field(self.round_in_cycle)
        self.stated = codec.field(self.stated)
        self.steps_left = codec.field(self.steps_left)
        if self.setup.objective.given:
            self.tasks_done = codec.field(self.tasks_done)
        self.spent_hazards = codec.field(self.spent_hazards)
        self.sprung_hazards = codec.field(self.sprung_hazards)
        for character in self.characters:
            character.serialize(codec)
        if codec.restoring:
            self._next_in_step = self.statement = 0
            self.party.count_heads()
            self.foes.count_heads()

    def new_instance(self) -> Fight:
        return Fight(self.setup, self.vocabulary)

    def tally_names(self) -> list[str]:
        return list(TALLIES)

    def skill_names(self) -> list[str]:
        return list(self.setup.skills)

    def audit(self) -> list[str]:
        return audit(self)


def _melee_weapon(me: Character) -> Weapon:
    """Its own, or better scenery in its zone. A beast, or a weapon of several dice, needs none."""
    own, script = me.weapon(), me.game.script
    if script is None or own.dice > 1 or me.effects.shape == BEAST:
        return own
    piece = script.take_scenery(me, damage_bonus(me, own))
    return own if piece is None else Weapon(piece.name, ONE_D, 1, piece.weapon, me.sheet.scale)


def _land_hit(me: Character, victim: Character, kind: i64) -> None:
    """`kind` is that of the attack which was won, whichever of the two declared it."""
    if kind == CONTEST:
        impose_will(me, victim)
    else:
        bow = me.sheet.bow
        weapon = bow if bow is not None and kind == SHOOT else _melee_weapon(me)
        strike(me, weapon, weapon.dice, victim)

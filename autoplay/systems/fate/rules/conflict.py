"""A conflict from start to finish: exchanges, arrivals, and who has won."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.game import (
    ABSENT,
    BOTH_DOWN,
    CONCEDED,
    FLED,
    FOES_BEATEN,
    OBJECTIVE_MET,
    OUT_OF_TIME,
    SIDES,
    STANDING,
    TAKEN_OUT,
    Game,
)
from autoplay.engine.tape import Tape
from autoplay.engine.vocabulary import Vocabulary
from autoplay.systems.fate.rules.attacking import Share
from autoplay.systems.fate.rules.audit import audit
from autoplay.systems.fate.rules.defending import STANCE
from autoplay.systems.fate.rules.order import TurnOrder
from autoplay.systems.fate.rules.turns import play_turn
from autoplay.systems.fate.state.aspects import CAMPAIGN, Aspect, Aspects, Zone
from autoplay.systems.fate.state.character import TALLIES, Character, Side
from autoplay.systems.fate.state.deck import Deck
from autoplay.systems.fate.state.roll import Roll
from autoplay.systems.fate.state.setup import NOBODY, NOWHERE, Setup
from autoplay.systems.fate.state.sheet import PHYSICAL, PLAYER, Method
from autoplay.systems.fate.state.stress import Absorption, bit
from autoplay.systems.fate.state.stunts import Power


@final
class Conflict(Game):
    def __init__(self, setup: Setup, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary, setup.rules.round_limit, setup.horizon())
        self.setup: Final = setup
        self.rules: Final = setup.rules
        self.scene_aspects: Final = Aspects("the scene", setup.scene_aspects, [], self.rules)
        self.campaign_aspects: Final = Aspects(
            "the campaign", setup.campaign_aspects, [], self.rules
        )
        self.campaign_aspects.scope = CAMPAIGN
        self.no_aspects: Final = Aspects("", [], [], self.rules)
        self.deck: Final = Deck(self.rules.deck) if self.rules.deck else None
        self.zones: Final = [
            Zone(index, Aspects(name, setup.zone_aspects[index], [], self.rules))
            for index, name in enumerate(setup.atlas.zones)
        ]
        self.routes = setup.atlas.routes(0)
        self.cleared: i64 = 0
        self.tasks_done: i64 = 0
        self.helpers: i64 = 0
        self.party: Final = Side(self.rules)
        self.foes: Final = Side(self.rules)
        self.sides: Final = [self.party, self.foes]
        self.characters: Final[list[Character]] = []
        self.hazards: Final[list[Character]] = []
        for sheet in setup.sheets:
            character = Character(sheet, self, self.sides[sheet.side], self.sides[1 - sheet.side])
            self.enrol(character)
            self.characters.append(character)
            (self.hazards if sheet.hazard else character.team.members).append(character)
        by_name = {character.name: character for character in self.characters}
        for character in self.characters:
            character.leader = by_name.get(character.sheet.leader)
            if character.leader is not None:
                character.leader.followers.append(character)
        stunts = [stunt for sheet in setup.sheets for stunt in sheet.stunts]
        self.triggers: Final[i64] = sum({int(stunt.trigger) for stunt in stunts})
        self.stunts_help_allies: Final = any(stunt.for_allies for stunt in stunts)
        players = len([sheet for sheet in setup.sheets if sheet.tier == PLAYER])
        self.opening_pool: Final[i64] = self.rules.gm_points_per_player * players
        self.foes.pool = self.opening_pool
        self.order: Final = TurnOrder(self)
        holders = [self.campaign_aspects, *[zone.aspects for zone in self.zones]]
        holders = [self.scene_aspects, *[holder for holder in holders if holder.all]]
        self._surroundings: Final = vec[Aspects](holders)

        # What the decision at hand is about. None of it outlasts a turn.
        self.roll: Final = Roll(self.characters[0])
        self.stamp: i64 = 0
        self.threatened = self.characters[0]
        self.methods: list[Method] = []
        self.method_action: i64 = 0
        self.method: Method | None = None
        self.shares: list[Share] = []
        self.hit_ways: list[Absorption] = []
        self.hit_shifts: i64 = 0
        self.hit_harm: i64 = PHYSICAL
        self.compel_stalls = False
        self.gm_answers = False  # a compel on the scene, whose point is the game master's
        self.offered: list[Power] = []
        self.stunt_gain: i64 = 0
        self.last_advantage: Aspect | None = None
        self.last_consequence: Aspect | None = None

    def begin_round(self) -> None:
        if self.rounds == 1:
            self.order.settle()
            if self.setup.surprised != NOBODY:
                self.tell("surprise", None, None, 0, SIDES[self.setup.surprised])
        self.order.begin_exchange()
        for character in self.characters:
            if character.status == ABSENT and character.sheet.arrives <= self.rounds:
                character.status = STANDING
                character.team.count_heads()
                self.tell("arrive", character, None, 0, self.zones[character.zone].name)
            frozen = self.rules.surprise_stalls and self.is_surprised(character)
            character.actions_left = i64(0) if frozen else character.sheet.actions
            character.failed_defense = False
            if self.rules.full_defense_ends_with_exchange or self.rules.full_defense_declared:
                character.guarding = NOBODY
        if self.rules.full_defense_declared and self.heeded & STANCE.bit != 0:
            for character in self.order.characters:
                if character.standing and character.actions_left > 0 and not character.sheet.hazard:
                    self.decide(STANCE, character)

    def next_actor(self) -> Character | None:
        return self.order.next_up()

    def take_turn(self, index: i64) -> None:
        self.last_advantage = self.last_consequence = None
        play_turn(self.characters[index])
        party_left = self.party.standing + self.party.absent
        if self.foes.standing + self.foes.absent == 0:
            self.end(FOES_BEATEN if party_left else BOTH_DOWN)
        elif party_left == 0:
            self.lose()
        elif self._objective_met(False):
            self.end(OBJECTIVE_MET)
        elif self.rules.elective_order:
            self.order.hand_off(self.characters[index])

    def finish_round(self) -> bool:
        if self._objective_met(True):
            self.end(OBJECTIVE_MET)
        elif 0 < self.setup.objective.within <= self.rounds:
            self.end(OUT_OF_TIME)
        return True

    def is_surprised(self, character: Character) -> bool:
        return character.side == self.setup.surprised and self.rounds == 1

    def _objective_met(self, exchange_over: bool) -> bool:
        objective = self.setup.objective
        if not objective.given or self.party.standing == 0:
            return False
        if objective.hold_out > (self.rounds if exchange_over else self.rounds - 1):
            return False
        if self.tasks_done != bit(len(objective.tasks)) - 1:
            return False
        for index in objective.take_out:
            if self.characters[index].status not in (TAKEN_OUT, CONCEDED, FLED):
                return False
        for member in self.party.members:
            must_reach = member.index in objective.runners if objective.runners else member.standing
            there = member.standing and member.zone == objective.reach
            if objective.reach != NOWHERE and must_reach and not there:
                return False
        return True

    def throw(self, who: Character) -> i64:
        """One roll, as a face of the rules' die."""
        if self.deck is None:
            return self.dice.face(self.rules.die, who.luck)
        return self.deck.draw(self.dice, who.luck)

    def look_of(self, face: i64) -> str:
        die = self.rules.die
        return (
            f"card {die.values[face]:+d}"
            if self.deck
            else f"dice [{die.looks[face]}] {die.values[face]:+d}"
        )

    def invokes_around(self, side: i64) -> i64:
        """Free invokes on the scene and on all zones."""
        total: i64 = 0
        for holder in self._surroundings:
            total += holder.free_invokes(side)
        return total

    def set_cleared(self, obstacles: i64) -> None:
        if obstacles != self.cleared:
            self.cleared = obstacles
            self.routes = self.setup.atlas.routes(obstacles)

    def carry(self, tape: Tape) -> None:
        self.set_cleared(tape.carry(self.cleared))
        self.tasks_done = tape.carry(self.tasks_done)
        self.helpers = tape.carry(self.helpers)
        self.foes.pool = tape.carry(self.foes.pool)
        self.order.carry(tape)
        if self.deck is not None:
            self.deck.carry(tape)
        for holder in self._surroundings:
            holder.carry(tape)
        for character in self.characters:
            character.carry(tape)
        if tape.restoring:
            self.party.count_heads()
            self.foes.count_heads()

    def twin(self) -> Conflict:
        return Conflict(self.setup, self.vocabulary)

    def tally_names(self) -> list[str]:
        return list(TALLIES)

    def skill_names(self) -> list[str]:
        return [skill.name for skill in self.setup.skills.values()]

    def take_ability_counts(self) -> list[tuple[str, str, int, int]]:
        counts = []
        for character in self.characters:
            for power in character.powers:
                if power.stunt.listed:
                    counts.append((character.name, power.name, int(power.times), int(power.runs)))
                power.times = power.runs = 0
        return counts

    def audit(self) -> list[str]:
        return audit(self)

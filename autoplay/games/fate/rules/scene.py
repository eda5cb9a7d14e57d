"""What every kind of Fate scene has: a cast, aspects, fate points, and the roll at hand."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import PARTY, STANDING
from autoplay.engine.decisions import Decision, Option
from autoplay.engine.game import Game
from autoplay.engine.objective import NOWHERE
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.games.fate.rules.audit import audit
from autoplay.games.fate.rules.order import TurnOrder
from autoplay.games.fate.rules.stunt_use import circumstance_holds
from autoplay.games.fate.state.aspects import CAMPAIGN, Aspect, Aspects, Zone
from autoplay.games.fate.state.character import TALLIES, Character, Team
from autoplay.games.fate.state.deck import Deck
from autoplay.games.fate.state.questions import Question
from autoplay.games.fate.state.roll import Roll
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import PLAYER, Method, Skill
from autoplay.games.fate.state.skills import best_rank
from autoplay.games.fate.state.stress import has


class Scene(Game):
    """A subclass says how its rounds go, and when it is over."""

    def __init__(
        self,
        setup: Setup,
        vocabulary: Vocabulary,
        kind: str = "conflict",
        counts: tuple[str, ...] = (),
    ) -> None:
        """`counts` names the tallies that this kind adds to each character's."""
        super().__init__(vocabulary, setup.rules.round_limit, setup.horizon())
        self.kind: Final = kind
        self.counts: Final = counts
        self.setup: Final = setup
        self.rules: Final = setup.rules
        self.scene_aspects: Final = Aspects("the scene", setup.scene_aspects, [], self.rules)
        self.campaign_aspects: Final = Aspects(
            "the campaign", setup.campaign_aspects, [], self.rules
        )
        self.campaign_aspects.scope = CAMPAIGN
        self.no_aspects: Final = Aspects("", [], [], self.rules)
        self.deck: Final = Deck(self.rules.deck) if self.rules.deck else None
        self.throws_apart = self.rules.deck > 1  # or else both sides of a roll throw as one
        self.interference = self.rules.opposed_advantages  # how often one who can, does
        self.bidding = False
        self.forecasting = False
        self.advantage_difficulty = self.rules.advantage_difficulty
        self.zones: Final = [
            Zone(index, Aspects(name, setup.zone_aspects[index], [], self.rules))
            for index, name in enumerate(setup.zone_map.zones)
        ]
        self.routes = setup.zone_map.routes(0)
        self.cleared: i64 = 0
        self.tasks_done: i64 = 0
        self.declared: i64 = 0  # a bit for each declaration that has been tried
        self.helpers: i64 = 0
        self.party: Final = Team(self.rules)
        self.foes: Final = Team(self.rules)
        self.sides: Final = [self.party, self.foes]
        self.characters: Final[list[Character]] = []
        self.hazards: Final[list[Character]] = []
        for sheet in setup.sheets:
            character = Character(sheet, self, self.sides[sheet.side], self.sides[1 - sheet.side])
            self.add_actor(character)
            self.characters.append(character)
            (self.hazards if sheet.hazard else character.team.members).append(character)
        for hazard in self.hazards:
            for aspect in self.zones[hazard.zone].aspects.all:
                if aspect.name == hazard.name:
                    aspect.hazard = hazard
        by_name = {character.name: character for character in self.characters}
        for character in self.characters:
            character.leader = by_name.get(character.sheet.leader)
            if character.leader is not None:
                character.leader.followers.append(character)
        stunts = [stunt for sheet in setup.sheets for stunt in sheet.stunts]
        self.triggers: Final[i64] = sum({int(stunt.trigger) for stunt in stunts})
        self.stunts_help_allies: Final = any(stunt.for_allies for stunt in stunts)
        self.vanishing: Final = any(stunt.vanish or stunt.summon for stunt in stunts)
        self.cooldowns: Final = any(stunt.cooldown for stunt in stunts)
        players = len([sheet for sheet in setup.sheets if sheet.tier == PLAYER])
        self.opening_pool: i64 = self.rules.gm_points_per_player * players
        self.foes.pool = self.opening_pool
        self.order: Final = TurnOrder(self)
        holders = [self.campaign_aspects, *[zone.aspects for zone in self.zones]]
        holders = [self.scene_aspects, *[holder for holder in holders if holder.all]]
        self._surroundings = vec[Aspects](holders)

        # None of these outlasts a turn.
        self.roll: Final = Roll(self.characters[0])
        self.roll_id: i64 = 0
        self.question = Question()
        self.last_advantage: Aspect | None = None
        self.last_consequence: Aspect | None = None
        if setup.install_script is not None:
            setup.install_script(self)

    def ask(
        self, decision: Decision, me: Character, opponent: Character, question: Question
    ) -> Option:
        """As `decide`, for a decision whose actions or facts need its details."""
        me.opponent = opponent
        self.question = question
        return self.decide(decision, me)

    def admit(self, latecomer: Character) -> None:
        if latecomer.sheet.arrives <= self.rounds and not latecomer.on_call:
            self.bring_in(latecomer)

    def bring_in(self, latecomer: Character) -> None:
        """Ours: one who comes in mid-exchange first acts in the next."""
        latecomer.status, latecomer.actions_left = STANDING, 0
        latecomer.team.count_heads()
        self.log_event("arrive", latecomer, None, 0, self.zones[latecomer.zone].name)

    def watch(self, holder: Aspects) -> None:
        """Before play: a zone with no written aspect is to have one all the same."""
        if holder.bearer is None and holder not in list(self._surroundings):
            self._surroundings = append(self._surroundings, holder)

    def cool_stunts(self) -> None:
        for character in self.characters:
            for held in character.stunts:
                held.cooling = max(held.cooling - 1, 0)

    def next_actor(self) -> Character | None:
        return self.order.next_up()

    def is_surprised(self, character: Character) -> bool:
        return character.side == self.setup.surprised and self.rounds == 1

    def goals_left(self, side: i64) -> i64:
        """The boxes, victories or tasks that the side still needs."""
        return 0

    def skills_at_hand(self, me: Character) -> list[Skill]:
        """Those with which `me` could next overcome toward the scene's goal."""
        return [
            task.skill
            for task in (self.setup.objective.tasks if me.side == PARTY else [])
            if task.zone in (NOWHERE, me.zone) and not has(self.tasks_done, task.index)
        ]

    def interferer(self, me: Character, method: Method) -> Character | None:
        """Ours: of the enemies who could get in the way of an action, the best at opposing it."""
        best: Character | None = None
        for rival in me.enemy.by_name():
            if self.can_interfere(rival, me) and (
                best is None or best_rank(rival, method.defenses) > best_rank(best, method.defenses)
            ):
                best = rival
        return best

    def can_interfere(self, rival: Character, actor: Character) -> bool:
        return False

    def settle_circumstances(self) -> None:
        """As the scene opens, so that everybody knows which standing stunts apply."""
        if self.rounds == 1 and self.triggers:
            for character in self.characters:
                for held in character.stunts:
                    if held.stunt.standing:
                        circumstance_holds(character, held)

    def throw(self, who: Character) -> i64:
        """One roll, as a face of the rules' die."""
        if self.deck is None:
            return self.dice.face(self.rules.die, who.dice_rng)
        return self.deck.draw(self.dice, who.dice_rng)

    def look_of(self, face: i64) -> str:
        die = self.rules.die
        if self.deck:
            return f"card {die.values[face]:+d}"
        each = f" [{die.looks[face]}]" if self.rules.shows_each_die else ""
        return f"dice{each} {die.values[face]:+d}"

    def invokes_around(self, side: i64) -> i64:
        """Free invokes on the scene and on all zones."""
        total: i64 = 0
        for holder in self._surroundings:
            total += holder.free_invokes(side)
        return total

    def set_cleared(self, obstacles: i64) -> None:
        if obstacles != self.cleared:
            self.cleared = obstacles
            self.routes = self.setup.zone_map.routes(obstacles)

    def serialize(self, codec: StateCodec) -> None:
        self.set_cleared(codec.field(self.cleared))
        self.tasks_done = codec.field(self.tasks_done)
        if self.setup.declarations:
            self.declared = codec.field(self.declared)
        self.helpers = codec.field(self.helpers)
        self.foes.pool = codec.field(self.foes.pool)
        self.order.serialize(codec)
        if self.deck is not None:
            self.deck.serialize(codec)
        for holder in self._surroundings:
            holder.serialize(codec)
        for character in self.characters:
            character.serialize(codec)
        if codec.restoring:
            self.bidding = False
            self.party.count_heads()
            self.foes.count_heads()

    def tally_names(self) -> list[str]:
        return [*TALLIES, *self.counts]

    def skill_names(self) -> list[str]:
        return [skill.name for skill in self.setup.skills.values()]

    def take_ability_counts(self) -> list[tuple[str, str, int, int]]:
        counts = super().take_ability_counts()
        for character in self.characters:
            for held in character.stunts:
                if held.stunt.listed:
                    counts.append((character.name, held.name, int(held.times), int(held.runs)))
                held.times = held.runs = 0
        return counts

    def audit(self) -> list[str]:
        return audit(self)

"""A character or mob in play."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, ATTACHED, CONCEDED, PARTY, STANDING, Side
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.wording import possessive
from autoplay.engine.zones import Route
from autoplay.games.adventure.context import AdventureActor
from autoplay.games.fate.facts.appraisal import Appraisal, TeamAppraisal
from autoplay.games.fate.state.aspects import BOOST, Aspect, Aspects, Zone
from autoplay.games.fate.state.durability import Durability, durability, stress_taken
from autoplay.games.fate.state.free_aspect_cache import FreeAspectCache
from autoplay.games.fate.state.magic import Casting
from autoplay.games.fate.state.roll import Effort
from autoplay.games.fate.state.settings import Rules
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.sheet import (
    MENTAL,
    MODERATE,
    NAMELESS,
    PHYSICAL,
    Sheet,
    Skill,
)
from autoplay.games.fate.state.stress import Track, has
from autoplay.games.fate.state.stunts import Stunt, StuntState

if TYPE_CHECKING:
    from autoplay.games.fate.rules.scene import Scene

BOOSTS: Final = 2  # a bit of `details_seen`
SETUPS: Final = 4  # another for the party, and the next for the foes
MOST_SETUPS: Final = 3  # that are counted, so that the solver has few states
TALLIES: Final = (
    "fate_points",
    "fate_points_spent",
    "fate_points_gained",
    "fate_points_left",
    "payout",
    "stress",
    "consequences",
    "worst_consequence",
    "moderate_or_worse",
    "shifts_dealt",
    "shifts_taken",
    "members_left",
    "turns",
    "work",
    "set_up_work",
    "actions",
    "attacks",
    "advantages",
    "helps",
    "compels",
    "compels_refused",
    "concessions",
    "pool",
    "pool_spent",
)


@final
class Team(Side["Character"]):
    """A side, with what its members share."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.boosts: Final = Aspects("", [], [], rules)  # holds only the count of its members'
        self.pool: i64 = 0  # the game master's fate points, which all foes share
        self.appraisal: Final = TeamAppraisal()  # a cache


@final
class Character(AdventureActor):
    def __init__(self, sheet: Sheet, game: Scene, team: Team, enemy: Team) -> None:
        super().__init__(sheet.name, sheet.side, sheet.stream_name, game.rules.adventure)
        self.sheet = sheet
        self.game: Final = game
        self.rules: Final = game.rules
        self.team: Final = team
        self.enemy: Final = enemy
        self.take_sides(team, enemy)
        self.status = ATTACHED if sheet.leader else STANDING if sheet.arrives <= 1 else ABSENT
        self.zone = sheet.zone
        self.members = sheet.members
        self.profile = sheet.profiles[sheet.members - 1]
        self.fate_points = sheet.fate_points
        self.reserve: Final[i64] = self.rules.reserve if sheet.side == PARTY else 0

        tracks = self.profile.tracks
        self.body: Final = Track(tracks[PHYSICAL], sheet.marked[PHYSICAL])
        self.mind: Final = (
            Track(tracks[MENTAL], sheet.marked[MENTAL]) if len(tracks) > 1 else self.body
        )
        self.taken = sheet.taken
        self.scars: i64 = 0  # aspects that a severe consequence has transformed
        self.old = sheet.taken  # the consequences that it came with
        self.aspects: Final = Aspects(sheet.name, sheet.aspects, sheet.slots, self.rules)
        token = f"{possessive(sheet.name)} {'spin' if self.rules.spin else 'boost'}"
        worth = self.rules.spin or self.rules.invoke_bonus
        self.boost: Final = Aspect(token, BOOST, team.boosts, self.rules.aspect_fit, worth)
        self._free_aspects: Final = FreeAspectCache(self.boost)

        self.actions_left: i64 = 0
        self.advantages_left: i64 = self.rules.advantages
        self.ideas_used: i64 = 0  # tries at an advantage in this scene
        self.setups_in_a_row: i64 = 0  # those of them since its last attack
        self.guarding: i64 = NOBODY  # on full defense, whom it is focused on
        self.guard_unused = False
        self.taunter: i64 = NOBODY
        self.failed_defense = False
        self.helping: i64 = NOBODY
        self.penalty: i64 = 0
        self.stalled = False
        self.casting: Final = Casting()
        self.stunts: Final = [StuntState(stunt) for stunt in sheet.stunts]
        ranks = {held: self.rank(held.stunt.use) for held in self.stunts if held.stunt.use}
        # The stunts that let one skill be rolled in place of another, the best-rated first.
        self.skill_substitutes: Final = sorted(ranks, key=lambda held: -ranks[held])
        self.skill_stunts: Final = [held for held in self.stunts if held.stunt.favours_a_skill]
        self.triggers: Final[i64] = sum({int(stunt.trigger) for stunt in sheet.stunts})
        self.vanished = False  # for as long as it keeps a boost
        self.ambush: i64 = NOBODY  # the stunt by which it has left, and will return
        self.leader: Character | None = None
        self.followers: Final[list[Character]] = []

        # These mean something only during the turn at hand, so they are never saved.
        self.moves_granted: i64 = 0
        self.moves_left: i64 = 0
        self.new_boosts: i64 = 0
        self.blocker: Character | None = None
        self.pending: Final[list[Stunt]] = []  # stunts already paid for, that wait for the roll
        self.next_bonus: i64 = 0
        self.channel: Aspect | None = None  # the aspect that a spell is cast through
        self.channel_spent = False

        self.opening_points = sheet.fate_points
        self.points_spent: i64 = 0
        self.points_gained: i64 = 0
        self.payout: i64 = 0
        self.shifts_dealt: i64 = 0
        self.shifts_taken: i64 = 0
        self.turns: i64 = 0
        self.work: i64 = 0
        self.set_up_work: i64 = 0
        self.actions_taken: i64 = 0
        self.attacks_made: i64 = 0
        self.advantages_tried: i64 = 0
        self.helps: i64 = 0
        self.compels: i64 = 0
        self.compels_refused: i64 = 0
        self.pool_spent: i64 = 0
        self.counts: Final = vec[i64]([0 for _ in game.counts])

        self.last_durability: Durability | None = None  # a cache
        self.appraisal: Final = Appraisal()  # a cache
        self.nobody: Final[list[Character]] = []
        self.effort = Effort(self, True)  # the side of the roll at hand that it makes or backs
        self.aspects.bearer = self
        for place in range(len(sheet.slots)):
            if has(sheet.taken, place):
                self.aspects.gain(place).mental = game.setup.harm == MENTAL

    def scene(self) -> Scene:
        return self.game

    @property
    def nameless(self) -> bool:
        return self.sheet.tier == NAMELESS

    @property
    def here(self) -> Zone:
        return self.game.zones[self.zone]

    def alone_if(self, possible: bool) -> list[Character]:
        return self.alone if possible else self.nobody

    def leave(self, status: i64) -> None:
        super().leave(status)
        for follower in self.followers:
            if follower.status == ATTACHED and follower.nameless:
                self.release(follower)

    def release(self, follower: Character) -> None:
        follower.status = STANDING
        follower.zone = self.zone
        self.team.count_heads()

    def resize(self, members: i64) -> None:
        self.members = members
        self.profile = self.sheet.profiles[max(members, 1) - 1]
        self.body.boxes = self.profile.tracks[PHYSICAL]

    def wear(self, sheet: Sheet) -> None:
        """Puts another version of its sheet in force."""
        self.sheet = sheet
        self.resize(self.members)
        ranks = {held: self.rank(held.stunt.use) for held in self.stunts if held.stunt.use}
        self.skill_substitutes.sort(key=lambda held: (-ranks[held], held.stunt.index))

    # Skills and position

    def rank(self, skill: Skill) -> i64:
        return self.profile.ranks[skill.index]

    def skill_named(self, folded_name: str) -> i64:
        return self.rank(self.game.setup.skills[folded_name])

    def route_to(self, zone: i64) -> Route:
        return self.game.routes.between(self.zone, zone)

    def drop_pending(self) -> None:
        if self.pending:
            self.pending.clear()

    def beside(self, other: Character) -> bool:
        return other.standing and other.zone == self.zone and other is not self

    def has_moved(self) -> bool:
        return self.moves_left < self.moves_granted and self.blocker is None

    def can_stay_put(self) -> bool:
        """For an action that is no attack or advantage, which some rules allow no free move."""
        return self.rules.moves_with_any_action or not self.has_moved()

    def stay_put(self) -> None:
        if not self.rules.moves_with_any_action:
            self.moves_left = 0

    # Boosts and free invokes

    def boosts(self) -> i64:
        self.game.details_seen |= BOOSTS
        return self.boost.free_invokes(self.side)

    def team_boosts(self) -> i64:
        self.game.details_seen |= BOOSTS
        return self.team.boosts.free_invokes(self.side)

    def free_aspects(self) -> list[Aspect]:
        return self._free_aspects.get(self)

    def gain_boost(self) -> None:
        if self.rules.boosts:
            self.gain_boost_or_spin()

    def gain_boost_or_spin(self) -> None:
        """A boost, or spin where the rules have that."""
        if self.standing and not self.sheet.hazard:
            self.vanished = self.is_hidden()
            self.boost.grant(self.side, 1)
            self.new_boosts += 1
            self.game.log_event("spin" if self.rules.spin else "boost", self, None, 1)

    def is_hidden(self) -> bool:
        return self.vanished and self.boosts() > 0

    def keep_boosts(self, most: i64) -> None:
        lapsed = self.boost.free_invokes(self.side) - max(most, i64(self.vanished))
        if lapsed > 0:
            self.boost.grant(self.side, -lapsed)
            self.game.log_event(
                "spin lapses" if self.rules.spin else "boost lapses", self, None, lapsed
            )

    # Harm

    def track(self, harm: i64) -> Track:
        return self.mind if harm == MENTAL else self.body

    def set_scars(self, scars: i64) -> None:
        if scars != self.scars:
            self.scars = scars
            self.aspects.expose(scars)

    def toughness(self) -> i64:
        """Ours: free stress and consequences in shifts, plus 1, for each member."""
        return durability(self).toughness * self.members

    def harm(self) -> float:
        whole: i64 = 0
        used: i64 = 0
        for place, slot in enumerate(self.sheet.slots):
            whole += slot.shifts
            if has(self.taken, place):
                used += slot.shifts
        return int(used) / int(whole) if whole else 0.0

    # Saving and counting

    def idea_penalty(self) -> i64:
        """Ours: the book leaves it to the fiction to limit advantages."""
        return i64(float(self.ideas_used) * self.rules.idea_penalty) if self.ideas_used else i64(0)

    def can_create_advantages(self) -> bool:
        has_ideas = self.idea_penalty() <= max(self.profile.best_advantage_rank - 2, 2)
        return has_ideas and self.advantages_left > 0

    def use_idea(self) -> None:
        self.ideas_used += self.rules.idea_penalty > 0.0
        self.setups_in_a_row = min(self.setups_in_a_row + 1, MOST_SETUPS)

    def count_attack(self) -> None:
        self.attacks_made += 1
        self.setups_in_a_row = 0

    def count_advantage(self) -> None:
        if self.rules.caps_advantages:
            self.advantages_left = max(self.advantages_left - 1, 0)
            if self.advantages_left == 0:  # it no longer matters, and would split a solver's states
                self.setups_in_a_row = 0

    def points(self) -> i64:
        return self.fate_points

    def serialize(self, codec: StateCodec) -> None:
        self.status = codec.field(self.status)
        self.zone = codec.field(self.zone)
        self.resize(codec.field(self.members))
        self.fate_points = codec.field(self.fate_points)
        self.body.marked = codec.field(self.body.marked)
        self.mind.marked = codec.field(self.mind.marked)
        self.taken = codec.field(self.taken)
        self.aspects.serialize(codec)
        boosts = self.boost.free_invokes(self.side)
        kept = codec.key_field(boosts, boosts if self.game.details_seen & BOOSTS else i64(0))
        self.boost.grant(self.side, kept - boosts)
        self.actions_left = codec.field(self.actions_left)
        self.advantages_left = codec.field(self.advantages_left)
        self.ideas_used = codec.field(self.ideas_used)
        setups = self.setups_in_a_row if self.game.details_seen & (SETUPS << self.side) else i64(0)
        self.setups_in_a_row = codec.key_field(self.setups_in_a_row, setups)
        self.guarding = codec.field(self.guarding + 1) - 1
        self.guard_unused = codec.flag(self.guard_unused)
        self.failed_defense = codec.flag(self.failed_defense)
        self.helping = codec.field(self.helping + 1) - 1
        self.penalty = codec.field(self.penalty)
        self.stalled = codec.flag(self.stalled)
        if self.game.triggers:
            self.old = codec.field(self.old)
            self.taunter = codec.field(self.taunter + 1) - 1
            if self.game.vanishing:
                self.vanished = codec.flag(self.vanished and boosts > 0)
                self.ambush = codec.field(self.ambush + 1) - 1
            for held in self.stunts:
                held.serialize(codec)
        if self.sheet.patron is not None or self.sheet.weave:
            self.casting.serialize(codec)
        if self.adventure.in_adventure:
            self.old = codec.field(self.old)
            self.payout = codec.field(self.payout)
            self.set_scars(codec.field(self.scars))

    def clear_tallies(self) -> None:
        self.opening_points = self.fate_points
        self.points_spent = self.points_gained = self.payout = 0
        self.shifts_dealt = self.shifts_taken = self.turns = 0
        self.work = self.set_up_work = 0
        self.actions_taken = self.attacks_made = self.advantages_tried = self.helps = 0
        self.compels = self.compels_refused = self.pool_spent = 0
        for place in range(len(self.counts)):
            self.counts[place] = 0
        for held in self.stunts:
            held.fired_this_run = False

    def write_tallies(self, row: vec[i64]) -> vec[i64]:
        health = durability(self)
        row = append(row, self.opening_points)
        row = append(row, self.points_spent)
        row = append(row, self.points_gained)
        row = append(row, self.fate_points)
        row = append(row, self.payout)
        row = append(row, stress_taken(self))
        row = append(row, health.new_consequences)
        row = append(row, health.worst_new)
        row = append(row, 1 if health.worst_new >= MODERATE else 0)
        row = append(row, self.shifts_dealt)
        row = append(row, self.shifts_taken)
        row = append(row, self.members)
        row = append(row, self.turns)
        row = append(append(row, self.work), self.set_up_work)
        row = append(append(row, self.actions_taken), self.attacks_made)
        row = append(append(row, self.advantages_tried), self.helps)
        row = append(append(row, self.compels), self.compels_refused)
        row = append(row, i64(self.status == CONCEDED))
        row = append(row, i64(0) if self.side == PARTY else self.game.opening_pool)
        row = append(row, self.pool_spent)
        for count in self.counts:
            row = append(row, count)
        return row

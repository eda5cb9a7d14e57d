"""A character or a horde in a fight."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, PARTY, STANDING, Side
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.zones import Route
from autoplay.games.adventure.context import AdventureActor
from autoplay.games.vale.state.dice import AVERAGE_ROLL
from autoplay.games.vale.state.effects import BEAST, MORTAL_GUISE, Effects
from autoplay.games.vale.state.gear import UNCOUNTED, Weapon
from autoplay.games.vale.state.intent import END_OF_ROUND, Intent
from autoplay.games.vale.state.sheet import (
    CONDITIONS,
    FIGHTING,
    INFLUENCING,
    MORTAL,
    NOTHING,
    ROLLED,
    SENSING,
    THRESHOLDS,
    Sheet,
)

if TYPE_CHECKING:
    from autoplay.games.vale.rules.fight import Fight

HEALTH_PER_MARK: Final = 5  # a Condition or a lost contest, counted as HEALTH
INCAPACITATING: Final = 2  # its place among a mortal's thresholds
TALLIES: Final = (
    "turns",
    "health",
    "health_lost",
    "health_burned",
    "dark_wounds",
    "injured",
    "injuries",
    "healing_days",
    "dead",
    "damage_dealt",
    "elixirs_drunk",
    "shots",
    "fate",
    "numen",
    "fighting",
    "sensing",
    "work",
    "set_up_work",
    "attacks",
    "illusions",
)
INJURY_KINDS: Final = 2  # a bit of `Game.details_seen`
NEVER: Final = 1_000_000


@final
class Character(AdventureActor):
    def __init__(
        self, sheet: Sheet, game: Fight, team: Side[Character], enemy: Side[Character]
    ) -> None:
        super().__init__(sheet.name, sheet.side, sheet.stream_name, game.rules.adventure)
        self.sheet = sheet
        self.game: Final = game
        self.rules: Final = game.rules
        self.team: Final = team
        self.enemy: Final = enemy
        self.take_sides(team, enemy)
        self.nobody: Final[list[Character]] = []

        self.status = STANDING if sheet.arrives <= 1 else ABSENT
        self.zone = sheet.zone
        self.max_health: i64 = max(sheet.health, 0)
        self.health: i64 = self.max_health - sheet.damage
        self.own_numen: i64 = max(sheet.numen, 0)
        self.fate: i64 = sheet.fate
        self.ranks: Final = vec[i64](list(sheet.ranks))
        self.ammo: i64 = i64(0) if sheet.bow is None else sheet.bow.ammo
        self.elixirs: i64 = sheet.elixirs
        self.talismans_used: i64 = 0
        self.food: i64 = i64(0) if sheet.load is None else sheet.load.food  # kept only with a load
        self.has_goods = sheet.load is not None and sheet.load.goods > 0
        self.effects: Final = Effects()
        self.ready = False  # kept only in an adventure, where it is made ready just once
        self.advances: i64 = 0  # how many of its sheet's it has bought with XP

        self.intent: Final = Intent()
        self.pending_steps: i64 = 0  # of this round, a bit for each
        self.score: i64 = 0  # an opposed check that awaits the others
        self.swarm_dice: i64 = 0
        self.health_at_outset: i64 = 0  # of the round; kept only if Injuries are measured by it
        self.struck = False  # this round, by a hit that can injure; kept only if a wraith is about
        self.moved = False
        self.arrived = False  # in a zone whose hazards it has yet to face

        # `refresh` works these out, since nearly every turn reads them.
        self.fighting: i64 = 0
        self.shooting: i64 = 0
        self.encumbered = False

        self.turns: i64 = 0
        self.burned: i64 = 0
        self.dealt: i64 = 0
        self.work: i64 = 0
        self.set_up_work: i64 = 0
        self.attacks_made: i64 = 0
        self.illusions: i64 = 0
        self.hamperer: Character | None = None  # who last held it, or beset it with an illusion
        self.shots: i64 = 0
        self.dies_in_round: i64 = NEVER
        self.opening_damage: i64 = sheet.damage  # these four are how it came into the fight
        self.opening_injuries: i64 = len(sheet.injuries)
        self.opening_elixirs: i64 = sheet.elixirs
        self.opening_ammo: i64 = self.ammo

    def scene(self) -> Fight:
        return self.game

    def skill_named(self, folded_name: str) -> i64:
        return self.ranks[self.game.setup.skill_numbers[folded_name]]

    def route_to(self, zone: i64) -> Route:
        return self.game.routes.between(self.zone, zone)

    def target(self) -> Character:
        """Whom its intent is aimed at, if that is an attack."""
        return self.game.characters[self.intent.aim]

    def schedule(self, step: i64) -> None:
        self.pending_steps |= step
        self.game.steps_left |= step

    def effects_to_change(self) -> Effects:
        """Its effects, marked as changed so that the end of the round resolves them."""
        self.effects.present = True
        self.schedule(END_OF_ROUND)
        return self.effects

    def leave(self, status: i64) -> None:
        self.status = status
        self.intent.clear()
        self.team.count_heads()

    def wear(self, sheet: Sheet) -> None:
        """Puts another version of its sheet in force."""
        for skill in range(i64(len(self.ranks))):
            self.ranks[skill] += sheet.ranks[skill] - self.sheet.ranks[skill]
        if sheet.bow is None or sheet.bow.ammo == UNCOUNTED:
            self.ammo = i64(0) if sheet.bow is None else i64(UNCOUNTED)
        self.sheet, self.shooting = sheet, 0
        self.refresh()

    # What it can do

    def weapon(self) -> Weapon:
        return self.sheet.hands if self.effects.shape == BEAST else self.sheet.weapon

    def acts_this_round(self) -> bool:
        return self.sheet.pace == 1 or self.game.round_in_cycle % self.sheet.pace == 0

    def can_attack(self) -> bool:
        return self.effects.held == 0 and self.effects.stunned == 0

    def loaded(self) -> bool:
        return self.ammo != 0 and self.effects.shape != BEAST

    def numen(self) -> i64:
        if self.sheet.bears_darkmetal or self.effects.dark_wounds > 0:
            return max(self.own_numen - self.rules.darkmetal_interference, 0)
        return self.own_numen

    def toughness(self) -> i64:
        rules, marks, harm = self.rules, self.effects.marks, self.sheet.harm
        if harm == THRESHOLDS:
            return max(rules.thresholds[INCAPACITATING] - marks * rules.hurt_lowers, 1)
        if harm == CONDITIONS:
            return (rules.conditions_to_repel - marks) * HEALTH_PER_MARK
        if harm == NOTHING:
            return (rules.wins_to_dispel - marks) * HEALTH_PER_MARK
        return self.health

    def harm(self) -> float:
        return 1 - int(max(self.health, 0)) / int(self.max_health) if self.max_health else 0.0

    def healable(self) -> i64:
        return max(self.max_health - self.effects.dark_wounds - self.health, 0)

    # What it adds to the dice

    def excess_load(self, with_goods: bool) -> i64:
        """Slots that it fills beyond those that it has."""
        load = self.sheet.load
        if load is None:
            return 0
        return max(load.excess(self.ammo, self.elixirs, self.food, with_goods), 0)

    def refresh_after_using_things(self) -> None:
        was_encumbered = self.encumbered
        self.refresh()
        if was_encumbered and not self.encumbered:
            self.game.log_event("unburdened", self, None, 0)

    def refresh(self) -> None:
        if self.sheet.load is not None:
            self.encumbered = self.excess_load(self.has_goods) > 0
        self.fighting = self.modifier(FIGHTING) + self.specialty(self.weapon())
        if self.sheet.bow is not None:
            self.shooting = self.modifier(SENSING) + self.specialty(self.sheet.bow)

    def specialty(self, weapon: Weapon) -> i64:
        return self.rules.specialty_bonus if self.advances >= weapon.mastered_at else i64(0)

    def armor_penalty(self) -> i64:
        if self.advances >= self.sheet.armor_mastered_at:
            return max(self.sheet.armor_penalty - self.rules.specialty_bonus, 0)
        return self.sheet.armor_penalty

    def modifier(self, skill: i64) -> i64:
        """For a check of this skill, before any Specialty or magic."""
        sheet = self.sheet
        if sheet.rating:
            total = sheet.rating - AVERAGE_ROLL
        else:
            total = self.ranks[skill] + sheet.adjustments[skill]
            if self.encumbered and sheet.load is not None:
                total -= sheet.load.penalties[skill]
            if skill == FIGHTING:
                total -= self.armor_penalty()
                if self.effects.shape != BEAST:
                    total += sheet.shield_bonus
        if self.effects.any_at_all():
            total += self._shape_bonus(skill) - self.weakness()
            total -= max(self.penalty(skill) - self.effects.shrugged, 0)
        return total

    def will(self) -> i64:
        """For a contest of wills."""
        rank = self.sheet.rating - AVERAGE_ROLL if self.sheet.wills_by_rating else self.numen()
        return rank - self.weakness()

    def weakness(self) -> i64:
        """What a Paragon's Conditions give to its opponents."""
        if self.sheet.harm == CONDITIONS:
            return self.effects.marks * self.rules.condition_bonus
        return 0

    def penalty(self, skill: i64) -> i64:
        """From Injuries and hostile magic, before any is shrugged off."""
        effects, rules = self.effects, self.rules
        total: i64 = 0
        if effects.injuries:
            for kind in range(i64(len(rules.injuries))):
                total += effects.injuries_of(kind) * rules.injuries[kind].penalties[skill]
        if effects.under_illusion:
            total += rules.illusion_penalty
        if effects.held and skill == FIGHTING:
            total += rules.held_penalty
        return total

    def _shape_bonus(self, skill: i64) -> i64:
        shape, power = self.effects.shape, self.effects.shape_power
        if shape == BEAST:
            return power * self.rules.shape[skill]
        if shape == MORTAL_GUISE and skill == FIGHTING:
            return -power
        if shape == MORTAL_GUISE and skill == INFLUENCING:
            for other in self.enemy.members:
                if other.sheet.kind == MORTAL:
                    return power
        return 0

    def injury_count(self) -> i64:
        count: i64 = 0
        if self.effects.injuries:
            for kind in range(i64(len(self.rules.injuries))):
                count += self.effects.injuries_of(kind)
        return count

    def healing_days(self) -> i64:
        """Until the slowest of its Injuries has healed."""
        days: i64 = 0
        if self.effects.injuries:
            for kind in range(i64(len(self.rules.injuries))):
                if self.effects.injuries_of(kind):
                    days = max(days, self.rules.injuries[kind].days)
        return days

    # Saving and counting

    def serialize(self, codec: StateCodec) -> None:
        self.status = codec.field(self.status)
        self.pending_steps = codec.field(self.pending_steps)
        self.score = codec.field(self.score)
        self.moved = codec.flag(self.moved)
        self.intent.serialize(codec)
        # How somebody fell, or was Injured, makes little difference to the rest of the fight.
        merged = codec.for_key and not (self.adventure.goes_on and self.side == PARTY)
        if not codec.flag(self.status <= ABSENT or not merged or self.game.script is not None):
            return
        self.zone = codec.field(self.zone)
        self.health = codec.field(self.health)
        self._serialize_what_applies(codec)
        self._serialize_what_the_scene_needs(codec)
        injuries = self.effects.injuries
        if injuries and merged and not self.game.details_seen & INJURY_KINDS:
            injuries = self.effects.injuries_by(self.sheet.injury_likeness)
        self.effects.serialize(codec, injuries)
        if codec.restoring:
            self.refresh()

    def _serialize_what_applies(self, codec: StateCodec) -> None:
        """What cannot change in this scene is left out: the solver's budget is in bytes."""
        sheet, carries_over = self.sheet, self.adventure.in_adventure and self.side == PARTY
        if carries_over:
            self.ready = codec.flag(self.ready)
            self.advances = codec.field(self.advances)
        if carries_over or self.game.setup.tempts_fate:
            self.fate = codec.field(self.fate)
        if carries_over or sheet.health == ROLLED or sheet.numen == ROLLED:
            self.max_health = codec.field(self.max_health)
            self.own_numen = codec.field(self.own_numen)
        if carries_over or sheet.rolls_skills:
            for skill in range(i64(len(self.ranks))):
                self.ranks[skill] = codec.field(self.ranks[skill])
        if sheet.bow is not None and sheet.bow.ammo != UNCOUNTED:
            self.ammo = codec.field(self.ammo)
        if sheet.elixirs:
            self.elixirs = codec.field(self.elixirs)
        if len(sheet.talismans):
            self.talismans_used = codec.field(self.talismans_used)
        if sheet.horde:
            self.swarm_dice = codec.field(self.swarm_dice)

    def _serialize_what_the_scene_needs(self, codec: StateCodec) -> None:
        if self.sheet.load is not None:
            self.food = codec.field(self.food)
            self.has_goods = codec.flag(self.has_goods)
        if self.game.setup.hazardous:
            self.arrived = codec.flag(self.arrived)
        if self.game.setup.draining:
            self.struck = codec.flag(self.struck)
        if self.rules.injury_by_current:
            self.health_at_outset = codec.field(self.health_at_outset)

    def clear_tallies(self) -> None:
        self.turns = self.burned = self.dealt = self.shots = 0
        self.work = self.set_up_work = self.attacks_made = self.illusions = 0
        self.hamperer = None
        self.dies_in_round = NEVER

    def note_arrival(self) -> None:
        """In an adventure, the fight's tallies count from here."""
        self.opening_damage = self.max_health - self.health
        self.opening_injuries = self.injury_count()
        self.opening_elixirs, self.opening_ammo = self.elixirs, self.ammo

    def write_tallies(self, row: vec[i64]) -> vec[i64]:
        opening, injuries = self.max_health - self.opening_damage, self.injury_count()
        injured = injuries > self.opening_injuries
        row = append(append(append(row, self.turns), opening), max(opening - self.health, 0))
        row = append(append(row, self.burned), self.effects.dark_wounds)
        row = append(append(append(row, i64(injured)), injuries), self.healing_days())
        row = append(append(row, i64(self.dies_in_round <= self.game.rounds)), self.dealt)
        row = append(append(row, self.opening_elixirs - self.elixirs), self.shots)
        row = append(append(row, self.fate), self.own_numen)
        row = append(append(row, self.ranks[FIGHTING]), self.ranks[SENSING])
        row = append(append(row, self.work), self.set_up_work)
        return append(append(row, self.attacks_made), self.illusions)

"""A casting: the spell's track, the cards, and the harmonics (Fate of Bayern, "Sorcery")."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.game import FAILED, OBJECTIVE_MET, WORK_UNIT
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.games.fate.rules.noncombat_scene import NoncombatScene
from autoplay.games.fate.sorcery.drawing import CASTING, STUDY
from autoplay.games.fate.sorcery.spell import DRAWS, ENERGIES, SYMBOLS, WILD, EnergyCounts, Spell
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_dice import FOUR_DF
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import Skill
from autoplay.games.fate.state.stress import CANNOT, Track, has

# All but the last are 1 only if the spell was cast. The first six are in the order of DRAWS.
COUNTS: Final = (
    *[f"{energy}_harmonics" for energy in ENERGIES],
    "chosen_harmonics",
    "wild_spell",
    "harmonics",
    "clean_casting",
    "power",
)
HARMONICS: Final = 6
CLEAN: Final = 7
POWER: Final = 8


@final
class Casting(NoncombatScene):
    def __init__(self, setup: Setup, vocabulary: Vocabulary, spell: Spell) -> None:
        super().__init__(setup, vocabulary, "casting", COUNTS)
        self.spell: Final = spell
        self.caster: Final = self.characters[spell.caster]
        self.host: Final = self.foes.members[0]  # the spell, as the Host plays it
        self.track: Final = Track(spell.boxes, 0)
        self.gathered: i64 = 0  # only where the cost is a pool
        self.tally: Final = EnergyCounts()
        self.eclipsed = False
        self.has_harmonics = self.is_wild = False  # set as the spell is cast, and read at once
        self.throws_apart = True
        self.advantage_difficulty = spell.study_difficulty

    def goals_left(self, side: i64) -> i64:
        if side != PARTY:
            return 0
        if not self.spell.dramatic:
            return 1
        if self.spell.pooled:
            return self.spell.cost - self.gathered
        left: i64 = 0 if self.spell.ends_when_full else 1
        for place in range(len(self.spell.boxes.values)):
            left += not has(self.track.marked, place)
        return left

    def begin_round(self) -> None:
        super().begin_round()
        if not self.caster.standing:  # from an adventure's earlier scene
            self.end(FAILED)
        elif self.rounds == 1:
            self.caster.actions_taken += not self.decide(STUDY, self.caster).action.idle
            self.tally.clear()
            self.eclipsed = False

    def actions_of(self, character: Character) -> i64:
        return 1 if character is self.caster else 0

    def skills_at_hand(self, me: Character) -> list[Skill]:
        return [self.spell.sorcery]

    def act(self, me: Character) -> None:
        while self.decide(CASTING, me).action.free:
            pass

    def judge(self) -> None:
        if not self.over and not self.caster.standing:
            self.lose()

    def throw(self, who: Character) -> i64:
        """The card is shuffled back at once."""
        card = self.dice.face(FOUR_DF, who.dice_rng)
        if who is self.caster:
            self.tally.add(self.spell.energies[card])
            self.eclipsed = self.eclipsed or self.spell.energies[card] == WILD
        return card

    def look_of(self, face: i64) -> str:
        return f"card {FOUR_DF.values[face]:+d} {SYMBOLS[face]}"

    def gather(self, shifts: i64) -> None:
        """A hit on the spell marks the box of its size, or the next free one above."""
        self.caster.counts[POWER] += shifts
        self.caster.work += shifts * WORK_UNIT
        if self.spell.pooled:
            self.gathered = min(self.gathered + shifts, self.spell.cost)
            self.log_event(
                "gather", self.caster, None, shifts, f"{self.gathered} of {self.spell.cost}"
            )
        else:
            box = self.track.boxes_for(shifts)
            if box == CANNOT:
                self.log_event("gather", self.caster, None, shifts, "no box can take it")
                self.succeed()
                return
            self.track.marked |= box
            if self.log is not None:
                self.log_event("gather", self.caster, None, shifts, self.track.describe(box))
        if self.goals_left(PARTY) == 0:
            self.succeed()

    def succeed(self) -> None:
        caster, counts = self.caster, self.caster.counts
        harmonics = caster.taken != caster.old
        self.log_event("spell cast", caster, self.host, 0)
        if self.log is not None:
            self.log_event("energies", caster, None, 0, self.tally.describe())
        if harmonics:
            kind = self.tally.dominant(self.spell.energy)
            counts[HARMONICS] = counts[kind] = 1
            self.log_event("harmonics", caster, None, 0, DRAWS[kind])
            self._draw_arcana()
        self.has_harmonics = harmonics
        self.is_wild = self.eclipsed and (harmonics or self.spell.always_wild)
        if self.is_wild:
            counts[WILD] = 1
            self.log_event("wild spell", caster, None, 0)
        counts[CLEAN] = 0 if harmonics or counts[WILD] else 1
        self.end(OBJECTIVE_MET)

    def _draw_arcana(self) -> None:
        """ "With a Twist?" It is only flavour, so it is no roll, and no solver branches on it."""
        arcana = self.spell.arcana
        if self.log is not None and arcana:
            self.log_event("arcana", None, None, 0, arcana[self.dice_rng.below(len(arcana))])

    def serialize(self, codec: StateCodec) -> None:
        super().serialize(codec)
        self.track.marked = codec.field(self.track.marked)
        self.gathered = codec.field(self.gathered)
        if self.rules.adventure.in_adventure:
            self.eclipsed = codec.flag(self.eclipsed)

    def new_instance(self) -> Casting:
        return Casting(self.setup, self.vocabulary, self.spell)

    def audit(self) -> list[str]:
        beyond = self.track.marked >> len(self.spell.boxes.values) != 0
        return super().audit() + (["the spell marked a box that it lacks"] if beyond else [])

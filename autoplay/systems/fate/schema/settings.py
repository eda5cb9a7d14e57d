"""Every number and disputed reading of a Fate conflict. The defaults are Fate Core's."""

from typing import Annotated, Literal

from pydantic import Field

from autoplay.files.forms import Form, Many, Name, Percent, Removable
from autoplay.systems.fate.schema.values import (
    BoxList,
    Harm,
    Points,
    Positive,
    Rank,
    Shifts,
    SlotList,
    Small,
)
from autoplay.systems.schema import ASSUMED, OURS, Settings

Skills = Annotated[Many[Name], Field(min_length=1, max_length=200)]
CORE_SKILLS = (
    "Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight",
    "Investigate", "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot",
    "Stealth", "Will",
)  # fmt: skip


class AttackSkill(Form):
    harm: Harm = "physical"
    range: Small = 0
    defended_by: Skills
    trained: bool = False
    """Only a character with the skill on its sheet can use it."""


class ByHarm(Form):
    physical: Many[Name] = []
    mental: Many[Name] = []


class NamelessStress(Form):
    average: BoxList = []
    fair: BoxList = [1]
    good: BoxList = [1, 2]


class FateSettings(Settings):
    # What only the fiction can settle

    reserve: Annotated[Points, ASSUMED] = 1
    """Fate points that each of the party keeps for later scenes. Use 0 for a climax."""
    aspect_fit: Annotated[Percent, ASSUMED] = "33%"
    """How often an aspect fits a roll, so that a fate point can invoke it. Free invokes all fit."""
    advantages: Annotated[Points, ASSUMED] = 2
    """Advantages that the fiction lets each character or mob create in a scene."""
    compel_chance: Annotated[Percent, ASSUMED] = "10%"
    """How often a turn offers its character the chance to compel somebody."""

    # Skills and rolls

    skills: Skills = list(CORE_SKILLS)
    """The skill list."""
    extra_skills: Many[Name] = []
    """Skills added to the list."""
    style_margin: Positive = 3
    """Shifts that make a success with style."""
    attacks: dict[Name, Removable[AttackSkill]] = Field(
        default_factory=lambda: dict[str, AttackSkill | None](
            Fight=AttackSkill(defended_by=["Fight", "Athletics"]),
            Shoot=AttackSkill(range=2, defended_by=["Athletics"], trained=True),
            Provoke=AttackSkill(harm="mental", range=1, defended_by=["Will"]),
        )
    )
    """Each attack skill's `harm`, `range`, `defended_by` and `trained`; `false` removes one.
    Provoke's range, and that only Shoot needs training, are ours."""

    # Aspects and fate points

    refresh: Points = 3
    """Fate points of a player's character whose sheet gives none."""
    gm_points_per_player: Small = 1
    """The foes' shared pool, for each player's character. With 0 there is no pool."""
    invoke_bonus: Positive = 2
    """What an invoke adds."""
    invoke_cap: Small = 0
    """Most invokes by one side on one roll; 0 for no cap."""
    rerolls: bool = True
    """An invoke can buy a reroll."""
    hostile_payout: Literal["scene end", "at once", "never"] = "scene end"
    """When a character gets the fate point that was paid to invoke its aspect."""
    npcs_keep_hostile_payouts: bool = False
    """Foes are owed those points too, for a later scene."""
    boosts: bool = True
    """Ties and successes with style give boosts."""
    boosts_last: Annotated[Literal["next turn", "scene"], OURS] = "next turn"
    """An unused boost lapses at the end of its holder's next turn, or of the scene."""
    share_boosts: Annotated[bool, OURS] = True
    """Allies in the holder's zone can use a boost."""
    compel_penalty: Annotated[Small, OURS] = 2
    """What an accepted `hinder` compel takes off the next roll."""
    compels_stall: Annotated[bool, OURS] = True
    """A compel may cost a turn instead."""

    # Advantages and overcoming

    advantage_difficulty: Rank = 2
    """Difficulty of an advantage that nobody defends against."""
    advantage_invokes: Small = 1
    """Free invokes from a successful advantage."""
    style_invokes: Small = 2
    """Free invokes from an advantage created with style."""
    failed_advantage: Literal["nothing", "enemy invoke"] = "nothing"
    """What a failed attempt at a new aspect leaves."""
    advantage_range: Annotated[Small, OURS] = 1
    """Range of an advantage made with a skill that is no attack skill."""
    advantage_defenses: Annotated[Skills, OURS] = ["Athletics", "Notice", "Will"]
    """The skills that defend against such an advantage."""
    slow_skills: Annotated[Many[Name], OURS] = ["Contacts", "Resources"]
    """Skills too slow to create an advantage in a conflict. Otherwise the best skill is used."""
    minor_cost: Annotated[Literal["enemy boost", "stress", "story"], OURS] = "enemy boost"
    """The price of a tied overcome."""
    serious_cost: Annotated[Literal["consequence", "enemy advantage", "never"], OURS] = (
        "consequence"
    )
    """The price of turning a failed overcome into a success."""
    removal_difficulty: Annotated[Rank, OURS] = 2
    """Difficulty of removing an advantage when no enemy is there to oppose it."""

    # Defense and teamwork

    full_defense: Literal["action", "off"] = "action"
    """Whether full defense is an action, or does not exist."""
    full_defense_bonus: Small = 2
    """What it adds to each defense."""
    full_defense_lasts: Annotated[Literal["next turn", "exchange"], OURS] = "next turn"
    """The rule says for the exchange, and its example says until the next turn."""
    defend_others: bool = True
    """A character can defend an ally in its zone."""
    teamwork_bonus: Small = 1
    """What each helper, and each further member of a mob, adds."""
    teamwork_rank: Rank = 1
    """The rank that a helper needs in the skill."""
    teamwork_cap: Small = 0
    """Most that teamwork can add, in mobs too; 0 for no cap."""

    # Turn order and movement

    order_skills: ByHarm = Field(
        default_factory=lambda: ByHarm(
            physical=["Notice", "Athletics", "Physique"], mental=["Empathy", "Rapport", "Will"]
        )
    )
    """The skills that set the turn order and break its ties, by kind of conflict."""
    tied_order: Annotated[Literal["random", "party first", "foes first"], OURS] = "random"
    """Who goes first in a full tie. It stays so for the conflict."""
    npcs_act_together: bool = False
    """All foes act in the best foe's place."""
    surprise: Annotated[Literal["no action", "no defense", "both"], OURS] = "no action"
    """What a surprised side loses in the first exchange."""
    free_moves: Small = 1
    """Zones that a character may move alongside its action."""
    sprint_skills: Skills = ["Athletics"]
    """The skills that sprint, and cross an obstacle that names none."""
    sprint_zones: Annotated[Positive, OURS] = 3
    """Most zones in one sprint."""
    sprint_difficulty: Annotated[Small, OURS] = 1
    """Difficulty for each zone of a sprint after the first. An obstacle adds its own."""
    clearing_difficulty: Annotated[Small, OURS] = 2
    """How much harder it is to remove an obstacle than to cross it."""
    blocking: bool = True
    """A character can stand in the way of an enemy who leaves its zone."""
    block_skills: Annotated[Skills, OURS] = ["Fight", "Athletics", "Physique"]
    """The skills that it does so with."""

    # Harm

    stress_skills: ByHarm = Field(
        default_factory=lambda: ByHarm(physical=["Physique"], mental=["Will"])
    )
    """The skill that sets each track's boxes."""
    stress_boxes: Annotated[list[BoxList], Field(min_length=1, max_length=20)] = [
        [1, 2],
        [1, 2, 3],
        [1, 2, 3],
        [1, 2, 3, 4],
    ]
    """A track's boxes at rank 0, 1, 2 and so on. The last entry serves all higher ranks."""
    boxes_per_hit: Literal["one", "any"] = "one"
    """How many boxes one hit may mark."""
    consequences: SlotList = [2, 4, 6]
    """The consequence slots, by the shifts that each absorbs."""
    consequence_grades: Annotated[list[Shifts], Field(min_length=2, max_length=2)] = [2, 4]
    """The most shifts that count as mild, and as moderate. Anything larger is severe."""
    extra_mild_rank: Small = 5
    """The rank in a stress skill that adds a mild slot for that kind of harm; 0 for never."""
    extreme_consequence: Small = 8
    """What a player's extreme consequence absorbs; 0 if there is none."""
    consequence_invokes: Small = 1
    """Free invokes that a consequence gives the side that dealt it."""
    concession_points: Small = 1
    """Fate points for conceding."""
    points_per_consequence: Small = 1
    """More for each consequence taken in the conflict."""
    ratings_cover: Annotated[Literal["main harm", "physical", "all"], OURS] = "main harm"
    """The attacks that Weapon and Armor apply to. The main harm is physical, unless the
    conflict is only mental."""
    ratings_count_for_style: Annotated[bool, OURS] = False
    """Weapon and Armor count toward a success with style."""
    nameless_stress: NamelessStress = Field(default_factory=NamelessStress)
    """The boxes of an `average`, `fair` and `good` nameless NPC."""
    overflow: bool = True
    """Shifts beyond those that remove a mob's member pass to the next."""

"""Every number and disputed reading of Fate. The defaults are Fate Core's."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from autoplay.files.forms import Form, Many, Name, Percent, Removable, Whole
from autoplay.games.base_forms import ASSUMED, OURS, Pair, Round
from autoplay.games.fate.adventure.settings import AdventureSettings
from autoplay.games.fate.schema.values import (
    BoxList,
    Harm,
    Points,
    Positive,
    Rank,
    Shifts,
    SlotList,
    Small,
)
from autoplay.games.scripting.forms import Triggers

Skills = Annotated[Many[Name], Field(min_length=1, max_length=200)]
FateDice = Literal[
    "1dF", "2dF", "3dF", "4dF", "5dF", "6dF", "7dF", "8dF", "9dF", "10dF", "11dF", "12dF"
]
CORE_SKILLS = (
    "Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight",
    "Investigate", "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot",
    "Stealth", "Will",
)  # fmt: skip


class AttackSkill(Form):
    harm: Literal[Harm, "either"] = "physical"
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


class BuildingLimits(Form):
    aspects: Points
    boons: Points
    pyramid: list[Small]
    """How many skills may be at +1, +2 and so on."""
    advances: Annotated[list[Points], Field(min_length=1)]
    """A companion's advances when its boon is taken once, twice and so on."""


class FateSettings(AdventureSettings):
    # What only the fiction can settle

    reserve: Annotated[Points, ASSUMED] = 1
    """Fate points that each of the party keeps for later scenes, unless facing a severe
    consequence or worse, or stuck in a deadline's last two exchanges. Use 0 for a climax."""
    aspect_fit: Annotated[Percent, ASSUMED] = "33%"
    """How often each aspect fits a roll, so that a fate point can invoke it: with three in reach
    at 33%, one of them fits 70% of rolls. Free invokes always fit."""
    hostile_fit: Annotated[Percent, ASSUMED] = "3%"
    """How often an enemy can turn an aspect against its owner, if it is not the trouble."""
    idea_penalty: Annotated[float, Field(ge=0, le=5), ASSUMED] = 0.5
    """Ideas run thin: each try at an advantage makes a character's next this much harder, rounded
    down. They run out once the penalty is over 2, and leaves its best skill under +2."""
    opposed_advantages: Annotated[Percent, ASSUMED] = "50%"
    """How often an enemy in the zone opposes an advantage that is aimed at no enemy."""
    advantages: Annotated[Removable[Points], ASSUMED] = None
    """The most advantages that each character or mob may create in a scene. By default, no cap."""
    compel_chance: Annotated[Percent, ASSUMED] = "10%"
    """How often a turn offers its character the chance to compel somebody."""
    noncombat_compel_chance: Annotated[Percent, ASSUMED] = "0%"
    """Outside a conflict, how often one of the party who is about to roll is compelled."""
    approach_fit: Annotated[Percent, ASSUMED] = "100%"
    """How often the best approach of one of the party fits a roll that leaves a choice. Otherwise
    the next best that can do the job is rolled."""
    foes_approach_fit: Annotated[Percent, ASSUMED] = "100%"
    """The same for the foes."""

    # Skills and rolls

    skills: Skills = list(CORE_SKILLS)
    """The skill list."""
    extra_skills: Many[Name] = []
    """Skills added to the list."""
    skill_aliases: dict[Name, Name] = {}
    """Other names for skills on the list."""
    dice: Literal[FateDice, "d6-d6", "deck"] = "4dF"
    """What is rolled. The Deck of Fate is one deck for the table, drawn without replacement."""
    reshuffle_after: Annotated[Whole, Field(ge=1, le=81), OURS] = 54
    """Cards drawn before the deck is shuffled again."""
    static_defense: Literal["off", "foes", "all"] = "off"
    """Who defends with the bare skill, and rolls no dice."""
    ties: Literal["boost or cost", "meet the difficulty"] = "boost or cost"
    """With the second, a tie succeeds against a difficulty and fails against a roll."""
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
    default_harm: Literal["physical", "mental", "both"] = "physical"
    """The attacks that a conflict allows, if its scenario gives no `harm`."""
    ranged_defenses: Annotated[Skills, OURS] = ["Athletics"]
    """The skills that defend against a thrown weapon or a hazard."""

    # Aspects and fate points

    starting_points: Literal["refresh", "aspects"] = "refresh"
    """With the second, everyone who has a name starts with a fate point for each aspect."""
    share_per_fight: Annotated[Percent, OURS] = "100%"
    """The share of those points, rounded down, that a character brings to this fight."""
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
    paid_with_free: bool = True
    """An aspect can be paid for on a roll that has used a free invoke of it."""
    scopes: bool = False
    """A roll takes one tag from each of: an opponent, an ally in the zone, the zone, the scene and
    the campaign. One's own aspects work once each, and only the roller invokes."""
    invokes_raise_difficulty: bool = True
    """The other side can invoke to raise a fixed difficulty."""
    hostile_payout: Literal["scene end", "at once", "never"] = "scene end"
    """When a character gets the fate point that was paid to invoke its aspect."""
    npcs_keep_hostile_payouts: bool = False
    """Foes are owed those points too, for a later scene."""
    boosts: bool = True
    """Ties and successes with style give boosts."""
    spin: Small = 0
    """What spin adds. A defense with style against an attack earns it, in place of a boost."""
    boosts_last: Annotated[Literal["next turn", "scene"], OURS] = "next turn"
    """An unused boost lapses at the end of its holder's next turn, and spin at its start; or
    they last the scene."""
    share_boosts: Annotated[Literal["same zone", "all allies", "nobody"], OURS] = "same zone"
    """Who else can use a boost or spin."""
    compel_points: Literal["from the table", "between the two"] = "from the table"
    """Where a compel's point comes from. With the first, a player pays to propose one."""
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
    exploit_known: bool = True
    """An advantage can add free invokes to an aspect that is already known."""
    failed_exploit: Literal["enemy invoke", "nothing"] = "enemy invoke"
    """What failing at that gives."""
    tied_discovery: Literal["reveals", "boost"] = "reveals"
    """What a tie does on a hidden aspect."""
    failed_discovery: Literal["enemy invoke", "revealed", "nothing"] = "enemy invoke"
    """What a failure does. `revealed` also gives the enemy a free invoke."""
    advantage_range: Annotated[Small, OURS] = 1
    """Range of an advantage made with a skill that is no attack skill."""
    advantage_defenses: Annotated[Skills, OURS] = ["Athletics", "Notice", "Will"]
    """The skills that defend against such an advantage."""
    slow_skills: Annotated[Many[Name], OURS] = ["Contacts", "Resources"]
    """Skills too slow to create an advantage in a conflict. Otherwise the best skill is used."""
    overcome_is_defended: bool = False
    """Opposing an overcome is a defend action, so style gives a boost."""
    tie_may_fail: bool = False
    """On a tied overcome, the actor may choose to fail and gain a boost."""
    minor_cost: Annotated[Literal["enemy boost", "stress", "story"], OURS] = "enemy boost"
    """The price of a tied overcome."""
    serious_cost: Annotated[Literal["consequence", "enemy advantage", "never"], OURS] = (
        "consequence"
    )
    """The price of turning a failed overcome into a success."""
    removal_difficulty: Annotated[Rank, OURS] = 2
    """Difficulty of removing an advantage when no enemy is there to oppose it."""

    # Defense and teamwork

    full_defense: Literal["action", "declared", "off"] = "action"
    """Full defense is an action, or is declared as the exchange starts, or does not exist."""
    full_defense_focus: bool = False
    """It helps only the defenses of one character: oneself, or an ally whom one steps in for."""
    full_defense_boost: bool = False
    """It gives a boost if no defense was rolled by the next turn."""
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
    teamwork_capped_by_skill: bool = False
    """Teamwork adds no more than the leader's rank."""

    # Turn order and movement

    turn_order: Literal["skills", "elective"] = "skills"
    """In elective order the first-listed of the party opens, and each actor names the next."""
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
    free_move_with: Literal["any action", "attack or advantage"] = "any action"
    """With the second, a turn that clears, disables, heals or works on a task has no free move."""
    sprint: Literal["overcome", "spend shifts"] = "overcome"
    """With the second, a sprint is rolled against 0, and a zone costs one shift plus its border."""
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

    tracks: Annotated[Many[Name], Field(min_length=1, max_length=2)] = [
        "physical stress",
        "mental stress",
    ]
    """The names of the physical and the mental track, or of one for both."""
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
    supporting_slots: Small = 1
    """How many of them, the mildest first, `tier = "supporting"` has if its sheet lists none."""
    consequence_grades: Annotated[list[Shifts], Field(min_length=2, max_length=2)] = [2, 4]
    """The most shifts for a mild, and a moderate, unless `consequences` has three sizes."""
    consequence_names: Annotated[list[Name], Field(min_length=3, max_length=3)] = [
        "mild",
        "moderate",
        "severe",
    ]
    """What the three grades are called."""
    conditions: Annotated[list[Pair], Field(max_length=3)] = []
    """Two names for each grade, the mildest first. Each slot of that grade becomes these two
    conditions, of half its value. That an odd slot's first is the larger is ours."""
    consequence_bonuses: Annotated[list[Positive], Field(max_length=4)] = []
    """What invoking a consequence of each grade adds, if not the usual bonus."""
    consequences_per_hit: Small = 0
    """Most consequences from one hit; 0 for no limit."""
    hit_bands: Annotated[list[Shifts], Field(max_length=2)] = []
    """For play without stress: the largest hits that deal a mild, and a moderate, consequence."""
    extra_mild_rank: Small = 5
    """The rank in a stress skill that adds a mild slot for that kind of harm; 0 for never."""
    extreme_consequence: Small = 8
    """What a player's extreme consequence absorbs; 0 if there is none."""
    consequence_invokes: Small = 1
    """Free invokes that a consequence gives the enemy side, if an enemy dealt it."""
    concession_points: Small = 1
    """Fate points for conceding."""
    points_per_consequence: Small = 1
    """More for each consequence taken in the conflict."""
    default_weapon: Small = 0
    """The Weapon rating of anyone with a name whose sheet gives none."""
    default_armor: Small = 0
    """The same for Armor."""
    nameless_weapon: Small = 0
    """The Weapon rating of a nameless NPC whose sheet gives none."""
    ratings: Literal["flat", "red and blue dice"] = "flat"
    """With the second, a rating is how many of one's dice are coloured, and each of those that
    shows a plus counts as one point of Weapon or Armor."""
    ratings_cover: Annotated[Literal["main harm", "physical", "all"], OURS] = "main harm"
    """The attacks that Weapon and Armor apply to. The main harm is physical, unless the
    conflict is only mental."""
    ratings_count_for_style: Annotated[bool, OURS] = False
    """Weapon and Armor count toward a success with style."""
    healing_difficulty: Small = 2
    """Difficulty of the `heal` action, for each grade of the consequence."""
    self_healing_difficulty: Small = 2
    """More for healing oneself."""

    # Minor foes

    mobs: Literal["teamwork", "bands", "pooled"] = "teamwork"
    """A mob gains teamwork for each member, a bonus by bands, or only boxes, as mooks do."""
    mob_bands: Annotated[list[Points], Field(max_length=20)] = [2, 4, 7, 10]
    """The sizes at which a mob gains +1, +2 and so on."""
    mooks_per_box: Positive = 2
    """Mooks in a group for each of its boxes."""
    mook_rating: Positive = 2
    """What a mook adds where it is skilled, and loses where it is bad."""
    filler_cap: Small = 4
    """The highest that grouping can raise a filler's skill."""
    nameless_fall: Literal["past the boxes", "boxes filled"] = "past the boxes"
    """A nameless NPC or filler falls to a hit that its boxes cannot take, or once they fill."""
    nameless_stress: NamelessStress = Field(default_factory=NamelessStress)
    """The boxes of an `average`, `fair` and `good` nameless NPC."""
    overflow: bool = True
    """Shifts beyond those that remove a mob's member pass to the next."""

    # Magic

    magic_skill: Removable[Name] = None
    """The skill that a character with `magic` may pay to roll in place of any other."""
    magic_cost: Annotated[Whole, Field(ge=0, le=9)] = 1
    """Fate points for that."""
    prayer_skill: Removable[Name] = None
    """The skill that prays to a patron. Without one there is no prayer."""
    prayer_difficulty: Rank = 0
    """The prayer's difficulty, before a patron raises it."""
    prayer_bonus: Small = 2
    """What a successful prayer adds to the casting."""
    prayer_style_bonus: Small = 4
    """What it adds after a success with style."""
    tied_prayer_bonus: Annotated[Small, OURS] = 0
    """What it adds after a tie, which does no harm and lets the spell go ahead."""
    backfire_from: Literal["zero", "the target"] = "zero"
    """A prayer backfires for as many shifts as its total falls short of this."""
    fundamentals: Many[Name] = ["earth", "fire", "water", "wind"]
    """What spells and fundamental stunts can draw on."""
    spell_limit: Literal["either", "both"] = "either"
    """A spell needs its fundamental from the caster's attunement or the patron, or from both."""
    weave_invokes: Annotated[Small, OURS] = 1
    """Free invokes for each stunt of a finished combination."""

    # Projects

    scene_rounds: Annotated[Round, OURS] = 3
    """Rounds of work on a project in a scene. A round is one action for each worker."""
    session_scenes: Annotated[Positive, OURS] = 3
    """Scenes of such work in a session."""
    tied_progress: bool = True
    """A tie makes progress, as in the text's example. Its rule says to beat the difficulty."""
    project_ends: Literal["last box", "overflow"] = "last box"
    """A project ends as its last box fills, as in the example; or with one more success."""
    progress_by: Literal["success", "shifts"] = "success"
    """A success marks one box; or one for each shift, and at least one."""
    field_bonus: Small = 2
    """What a field adds to its skill, on a method that calls for it."""

    # Bayern sorcery

    sorcery_skill: Removable[Name] = None
    """The skill that casts a `[spell]`. Without one there is no such sorcery."""
    study_skill: Name = "Lore"
    """The skill that studies a spell beforehand."""
    spell_ends: Literal["last box", "overflow", "cost gathered"] = "last box"
    """A hit that finds no box casts a spell, and with the first so does filling its last box.
    With the third it has no boxes, and the hits must add up to its cost."""
    energy_rule: Literal["corrected", "first"] = "corrected"
    """How suns and moons are read as energies: by the author's correction, or as first written."""
    wild_spells: Annotated[Literal["with harmonics", "always"], OURS] = "with harmonics"
    """When an eclipse makes the spell wild."""
    attunement: Annotated[Small, OURS] = 1
    """How much easier an attuned site makes a spell of its energy, and how much harder others."""

    # Contests

    contest_victories: Positive = 3
    """Victories that win a contest."""
    contest_style: Literal["alone", "always", "never"] = "alone"
    """When winning an exchange with style scores two. `alone`: if the other side has no style."""
    contest_twists: Annotated[Small, OURS] = 3
    """A tied exchange adds an aspect to the scene, up to this many. With 0 it is only rerolled."""
    contest_advantage: Literal["forfeit", "forfeit or invoke", "none"] = "forfeit"
    """The price of a failed advantage in a contest: your part in the roll, or a choice of that
    and a free invoke for the other side. With `none`, no advantage can be tried."""

    triggers: Annotated[Triggers, OURS] = []
    """Triggers for every conflict, written as in a scenario."""

    building: Removable[BuildingLimits] = None
    """The limits that `check` applies: `aspects`, `boons`, `pyramid`, `advances`."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.boosts and self.spin:
            raise ValueError("spin takes the place of boosts. Set boosts = false, or spin = 0.")
        if self.ratings != "flat" and (self.static_defense != "off" or "dF" not in self.dice):
            raise ValueError('red and blue dice need dice such as "4dF", and no static_defense')
        if self.conditions and self.hit_bands:
            raise ValueError("conditions absorb shifts, so they cannot go with hit_bands")
        if self.hit_bands and (len(self.hit_bands) < 2 or self.hit_bands[0] > self.hit_bands[1]):
            raise ValueError("hit_bands takes two rising numbers, such as [3, 7]")
        return self

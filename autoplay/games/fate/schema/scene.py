"""Fate's characters, and a conflict, as a game master writes them."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from operator import not_
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import BeforeValidator, Field, PrivateAttr, ValidationInfo, model_validator

from autoplay.engine.names import fold
from autoplay.files.forms import Form, Many, Name, Percent, Text, Whole
from autoplay.games.base_forms import MapForm, Round, SceneForm
from autoplay.games.bestiary import with_creature
from autoplay.games.fate.schema.bestiary import creatures, sheet_under
from autoplay.games.fate.schema.stunts import BoonForm, ModifierForm, StuntForm
from autoplay.games.fate.schema.values import BoxList, Harm, Points, Rank, Shifts, SlotList, Small
from autoplay.games.fate.settings import CORE_SKILLS, FateSettings
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.objectives import MOST_TASKS, AnyObjectiveForm
from autoplay.games.scripting.forms import (
    AnyPositionForm,
    FromHereForm,
    SceneryList,
    ScriptedCharacter,
    Triggers,
)

MARKERS = ("project", "spell", "contest", "challenge", "action")  # of the other kinds of scene
MOST_ASPECTS = 50
MOST_STUNTS = 50
MOST_FILLERS = 200
Quality = Literal["average", "fair", "good"]
QUALITIES = get_args(Quality)
EVERY_TRACK = "all"


class AspectForm(Form):
    barred: ClassVar[int] = NOBODY  # the side that it can never help

    name: Text
    fits: Percent | None = None
    """How often it fits a roll, if not as often as `aspect_fit` says."""
    hidden: bool = False
    party_invokes: Small = 0
    foe_invokes: Small = 0

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"name": value}


Aspects = Annotated[Many[AspectForm], Field(max_length=MOST_ASPECTS)]


def _by_track(value: Any) -> Any:
    tracks = value if isinstance(value, dict) else {EVERY_TRACK: value}
    for boxes in tracks.values():
        if not isinstance(boxes, list):
            raise ValueError("list the boxes, as in [1, 2, 3] or { physical = [1, 2, 3] }")
    return tracks


Tracks = Annotated[dict[Name, BoxList], BeforeValidator(_by_track)]


class HurtForm(Form):
    """What is already marked when the conflict starts."""

    stress: Tracks = {}
    consequences: SlotList = []


class FillerForm(Form):
    quality: Quality
    count: Annotated[Whole, Field(ge=1, le=MOST_FILLERS)] | None = None
    skills: dict[Name, Rank] = {}

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"quality": value}


class CompanionForm(Form):
    name: Name
    aspect: Text | None = None
    skills: dict[Name, Rank] = {}
    quality: Annotated[Rank, Field(ge=1, le=3)] | None = None
    quantity: Annotated[Whole, Field(ge=0, le=2)] = 0
    breadth: Small = 0
    independent: bool = False
    communication: bool = False
    boons: Annotated[Whole, Field(ge=1, le=9)] = 1
    """How many times the boon was taken for it."""

    @property
    def grade(self) -> int:
        return self.quality or min(max([1, *self.skills.values()]), 3)


class PatronForm(Form):
    name: Name
    aspect: Text
    grants: Many[Name] = []
    difficulty: Small = 0
    price: Percent = "0%"
    price_shifts: Shifts = 2


class SpellForm(Form):
    name: Name
    fundamental: Name
    skill: Name
    action: Literal["attack", "create advantage", "overcome"] = "attack"
    harm: Harm | None = None
    range: Small | None = None
    defended_by: Many[Name] = []
    instead_of: Many[Name] = []
    """For a spell that overcomes, the skills whose rolls it can make. By default, its own."""

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        aimed = self.harm or self.range is not None or self.defended_by
        if self.action == "overcome" and aimed:
            raise ValueError("a spell that overcomes has no harm, range or defended_by")
        if self.action != "overcome" and self.instead_of:
            raise ValueError('instead_of is for a spell that overcomes. Add action = "overcome".')
        return self


class HazardForm(Form):
    name: Name
    rating: Rank
    weapon: Small = 0
    zone: Name | None = None
    range: Small = 0
    harm: Harm | None = None
    defended_by: Many[Name] = []
    disabled_by: Many[Name] = []


class Role(NamedTuple):
    """What sets apart a character that is derived from something else."""

    hazard: HazardForm | None = None
    independent: bool = False
    takes_orders: bool = True
    stands_for: str = ""  # the table, such as "project", whose opposition it is


Stunts = Annotated[Many[StuntForm], Field(max_length=MOST_STUNTS)]


class FateCharacter(ScriptedCharacter):
    creature: Name | None = Field(default=None, exclude_if=not_)  # so stored digests do not move
    """An entry of the bestiary, which supplies every key that is not given here."""
    skills: dict[Name, Rank] = {}
    aspects: Aspects = []
    trouble: Text | Literal[False] | None = None
    """The aspect that enemies invoke and compel; `false` for none. By default, the second."""
    stunts: Stunts = []
    fate_points: Points | None = None
    refresh: Points | None = None
    """What a new session brings its fate points up to, if not what the rules say."""
    fields: dict[Name, Name] = {}
    """For a skill, the one field of it that the character specialises in."""
    weapon: Small | None = None
    armor: Small | None = None
    stress: Tracks = {}
    consequences: SlotList | None = None
    tier: Literal["main", "supporting"] | None = None
    hurt: HurtForm = Field(default_factory=HurtForm)
    actions: Annotated[Whole, Field(ge=1, le=10)] = 1
    zone_attack: bool = False
    ranges: dict[Name, Small] = {}

    nameless: Literal[Quality, "mook"] | None = None
    filler: Annotated[Many[FillerForm], Field(max_length=10)] = []
    skilled_at: Many[Name] = []
    bad_at: Many[Name] = []
    attached_to: Name | None = None

    boons: Annotated[Many[BoonForm], Field(max_length=MOST_STUNTS)] = []
    companions: Annotated[Many[CompanionForm], Field(max_length=10)] = []
    magic: Percent | None = None

    patron: PatronForm | None = None
    spells: Annotated[Many[SpellForm], Field(max_length=MOST_STUNTS)] = []
    attuned: Many[Name] = []
    weave: Annotated[Many[Name], Field(max_length=10)] = []

    _role: Role = PrivateAttr(default_factory=Role)

    @classmethod
    def hint_for(cls, key: str) -> str:
        if key in FateSettings.model_fields:
            return "It is a setting: move it to [house_rules]."
        skills = [*CORE_SKILLS, "approaches"]
        return "Use skills = { ... }." if key in map(str.lower, skills) else ""

    @property
    def role(self) -> Role:
        return self._role

    @property
    def all_aspects(self) -> list[AspectForm]:
        """With the trouble, if only its own key names it."""
        if not self.trouble or fold(self.trouble) in [fold(a.name) for a in self.aspects]:
            return self.aspects
        return [*self.aspects, AspectForm(name=self.trouble)]

    @property
    def is_group(self) -> bool:
        return bool(self.nameless or self.filler)

    @property
    def copies(self) -> int:
        return 1 if self.is_group else self.count

    def playing(self, role: Role) -> Self:
        self._role = role
        return self

    @model_validator(mode="before")
    @classmethod
    def _consult_bestiary(cls, value: Any, info: ValidationInfo) -> Any:
        """The settings say which of a creature's sheets to use."""
        if not (isinstance(value, dict) and isinstance(info.context, FateSettings)):
            return value
        return with_creature(value, creatures(), partial(sheet_under, info.context))

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        for extra in ("consequences", "tier", "companions", "patron"):
            if self.is_group and getattr(self, extra):
                raise ValueError(f"a nameless NPC has no {extra}. Remove that, or name the NPC.")
        if self.filler and (self.nameless or self.stress):
            extra = "nameless" if self.nameless else "stress"
            raise ValueError(
                f'this is a filler, whose quality sets its boxes, as in filler = "good". '
                f"Remove {extra}."
            )
        if len(self.filler) > 1 and (self.skills or self.count > 1):
            raise ValueError("in a mixed group, give each filler its own skills and count")
        if self.companions and self.count > 1:
            raise ValueError("companions need one leader. Remove count, and write each out.")
        return self


class FateMap(MapForm):
    aspects: dict[Name, Aspects] = {}


class TaskForm(Form):
    name: Name
    skill: Name
    difficulty: Rank = 2
    zone: Name | None = None
    field: Name | None = None
    """The field of the skill that applies."""


class ObjectiveForm(AnyObjectiveForm):
    tasks: Annotated[Many[TaskForm], Field(max_length=MOST_TASKS)] = []


class PositionForm(AnyPositionForm):
    stress: Tracks = {}
    """The boxes that are marked."""
    consequences: SlotList = []
    """Those taken in this conflict, by their shifts."""
    fate_points: Points | None = None
    boosts: Small = 0
    members: Annotated[Whole, Field(ge=1)] | None = None
    """Of a mob: those who are left."""
    stunts_used: Many[Text] = []
    """Stunts with limited uses, once for each use."""
    advantages_tried: Small = 0
    """Its tries at creating an advantage so far."""


class AdvantageForm(Form):
    side: Literal["party", "foes"]
    """Whom it favours."""
    on: Name = "the scene"
    """A character or a zone."""
    aspect: Text | None = None
    """An aspect or consequence that is already there. Without it, the advantage is a new one."""
    invokes: Small = 1
    """The free invokes that are left."""
    notes: Any = None
    """Your own notes, such as what you call it."""


class FateFromHere(FromHereForm):
    exchange: Round = 1
    acted: Many[Name] = []
    """Those who have had their turn in it. In a fixed order, so have all before whoever is up."""
    gm_points: Points | None = None
    """What is left of the game master's pool."""
    characters: dict[Name, PositionForm] = {}
    advantages: Annotated[Many[AdvantageForm], Field(max_length=MOST_ASPECTS)] = []

    @property
    def rounds_before(self) -> int:
        return self.exchange - 1


Cast = Annotated[Many[FateCharacter], Field(min_length=1, max_length=200)]


class AnyFateScene(SceneForm):
    aspects: Aspects = []
    campaign_aspects: Aspects = []
    modifiers: Annotated[Many[ModifierForm], Field(max_length=MOST_STUNTS)] = []
    skills: Many[Name] = []
    """Skills that this scenario adds to the rules' list."""
    fields: Many[Name] = []
    """The fields that apply to every roll of their skill in this scene."""
    declarations: Annotated[Many[TaskForm], Field(max_length=MOST_TASKS)] = []
    """Facts that one of the party may try, once, to declare true."""
    party: Cast

    @classmethod
    def hint_for(cls, key: str) -> str:
        if key in MARKERS:
            return "A file holds one kind of scene. An adventure can chain several."
        near = get_close_matches(key, [*MARKERS, *cls.model_fields], n=1)
        return (
            f"Did you mean [{near[0]}]?" if near and near[0] in MARKERS else super().hint_for(key)
        )


class FateScene(AnyFateScene):
    map: FateMap = Field(default_factory=FateMap)
    hazards: Annotated[Many[HazardForm], Field(max_length=MOST_STUNTS)] = []
    harm: Literal["physical", "mental", "both"] | None = None
    """The attacks that the conflict allows, if not those of the rules' `default_harm`."""
    surprised: Literal["party", "foes"] | None = None
    objective: ObjectiveForm = Field(default_factory=ObjectiveForm)
    foes: Cast
    triggers: Triggers = []
    scenery: SceneryList = []
    from_here: FateFromHere | None = None

    @property
    def rounds_before(self) -> int:
        return self.from_here.rounds_before if self.from_here else 0

    def sides(self) -> tuple[Sequence[FateCharacter], Sequence[FateCharacter]]:
        return self.party, self.foes

"""A Fate conflict as a game master writes it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from autoplay.files.forms import Form, Many, Name, Percent, Text, Whole
from autoplay.systems.fate.schema.values import BoxList, Points, Rank, Shifts, SlotList, Small
from autoplay.systems.schema import CharacterForm, MapForm, Round, SceneForm

MOST_ASPECTS = 50
MOST_TASKS = 30
EVERY_TRACK = "all"


class AspectForm(Form):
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
    consequences: Many[Shifts] = []


class FateCharacter(CharacterForm):
    skills: dict[Name, Rank] = {}
    aspects: Aspects = []
    fate_points: Points | None = None
    weapon: Small = 0
    armor: Small = 0
    stress: Tracks = {}
    consequences: SlotList | None = None
    nameless: Literal["average", "fair", "good"] | None = None
    tier: Literal["main", "supporting"] | None = None
    hurt: HurtForm = Field(default_factory=HurtForm)
    actions: Annotated[Whole, Field(ge=1, le=10)] = 1
    arrives: Round = 1
    zone_attack: bool = False
    ranges: dict[Name, Small] = {}

    @property
    def copies(self) -> int:
        return 1 if self.nameless else self.count

    @model_validator(mode="after")
    def _nameless_stay_simple(self) -> Self:
        if self.nameless and (self.consequences or self.tier):
            extra = "consequences" if self.consequences else "tier"
            raise ValueError(f"a nameless NPC has no {extra}. Remove that, or remove nameless.")
        return self


class FateMap(MapForm):
    aspects: dict[Name, Aspects] = {}


class TaskForm(Form):
    name: Name
    skill: Name
    difficulty: Rank = 2
    zone: Name | None = None


class ObjectiveForm(Form):
    reach: Name | None = None
    who: Many[Name] = []
    hold_out: Round | None = None
    take_out: Many[Name] = []
    tasks: Annotated[Many[TaskForm], Field(max_length=MOST_TASKS)] = []
    within: Round | None = None

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.who and not self.reach:
            raise ValueError("who says who must reach a zone. Add reach, or remove who.")
        if self.hold_out and self.within and self.within < self.hold_out:
            raise ValueError("within ends the scene before hold_out can be met. Raise it.")
        return self


Cast = Annotated[Many[FateCharacter], Field(min_length=1, max_length=200)]


class FateScene(SceneForm):
    map: FateMap = Field(default_factory=FateMap)
    aspects: Aspects = []
    harm: Literal["physical", "mental", "both"] = "physical"
    skills: Many[Name] = []
    """Skills that this scenario adds to the rules' list."""
    surprised: Literal["party", "foes"] | None = None
    objective: ObjectiveForm = Field(default_factory=ObjectiveForm)
    party: Cast
    foes: Cast

    def sides(self) -> tuple[Sequence[FateCharacter], Sequence[FateCharacter]]:
        return self.party, self.foes

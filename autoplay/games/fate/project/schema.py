"""A project as a game master writes it."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.errors import unknown
from autoplay.engine.names import fold
from autoplay.files.forms import Form, Many, Name, Percent, Whole
from autoplay.games.base_forms import Round
from autoplay.games.fate.schema.noncombat_scene import NoncombatForm
from autoplay.games.fate.schema.scene import AspectForm, Aspects, Stunts
from autoplay.games.fate.schema.values import Harm, Rank
from autoplay.games.objectives import MOST_TASKS

MOST_BOXES = 200
DEFAULT_RISKS: dict[str, Harm] = {
    "confusing": "mental",
    "demanding": "physical",
    "hazardous": "physical",
}


class StickingPoint(AspectForm):
    barred: ClassVar[int] = PARTY
    fits: Percent | None = "100%"


class WeakPoint(StickingPoint):
    barred: ClassVar[int] = FOES


class RiskForm(Form):
    rating: Rank
    harm: Harm | None = None
    """By default Confusing harms the mind, and any other risk the body."""

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"rating": value}


class MethodForm(Form):
    skill: Name
    risk: Name | None = None
    """The risk that answers it. Without one, the project's difficulty does."""
    field: Name | None = None
    """The field of the skill that applies."""

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"skill": value}


class RequirementForm(Form):
    name: Name
    rating: Rank = 1
    """The least rating of a source that meets the need."""
    held: Rank | None = None
    """The rating of a source that the party holds, and that is not used up by something else."""
    skill: Many[Name] = []
    """The skills that can get it."""
    difficulty: Rank | None = None
    """Of getting it. By default, its rating."""

    @property
    def is_met(self) -> bool:
        return self.held is not None and self.held >= self.rating


class ProjectForm(Form):
    name: Name = "The project"
    progress: Annotated[Whole, Field(ge=1, le=MOST_BOXES)]
    """The boxes on its track."""
    done: Annotated[Whole, Field(ge=0)] = 0
    """Those already marked."""
    difficulty: Rank | None = None
    risks: Annotated[dict[Name, RiskForm], Field(max_length=MOST_TASKS)] = {}
    methods: Annotated[Many[MethodForm], Field(min_length=1, max_length=MOST_TASKS)]
    deadline: Round | None = None
    sticking_point: StickingPoint | None = None
    weak_point: WeakPoint | None = None
    aspects: Aspects = []
    stunts: Stunts = []
    requires: Annotated[Many[RequirementForm], Field(max_length=MOST_TASKS)] = []
    staff: Many[Name] = []
    """In an adventure, the allies who go on working while the party plays other scenes."""

    def risk_of(self, method: MethodForm) -> str | None:
        """As `risks` spells it. A lone risk answers every method, unless there is a difficulty."""
        if method.risk is None:
            return next(iter(self.risks)) if self.difficulty is None else None
        return next(name for name in self.risks if fold(name) == fold(method.risk))

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.difficulty is None and not self.risks:
            raise ValueError("give it a difficulty, or risks such as { Confusing = 3 }")
        if self.done >= self.progress:
            raise ValueError("done leaves no box to mark. Lower it, or raise progress.")
        if len({fold(name) for name in self.risks}) < len(self.risks):
            raise ValueError("a risk is given twice. Keep one.")
        for method in self.methods:
            if method.risk and fold(method.risk) not in map(fold, self.risks):
                raise ValueError(unknown("risk", method.risk, self.risks, "Rate it under risks."))
            if not method.risk and self.difficulty is None and len(self.risks) > 1:
                known = ", ".join(self.risks)
                raise ValueError(f"say which risk answers the method {method.skill}: {known}")
        return self


class ProjectScene(NoncombatForm):
    project: ProjectForm

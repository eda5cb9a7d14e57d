"""What can be varied in a project."""

from collections.abc import Iterator
from typing import Any

from autoplay.systems.fate.levers import scene_levers
from autoplay.systems.fate.opposition import rank_dials
from autoplay.systems.fate.project.schema import MOST_BOXES, ProjectForm, ProjectScene, RiskForm
from autoplay.systems.fate.schema.settings import FateSettings
from autoplay.systems.levers import Dial, Levers, around, more_or_fewer, number_dials, rating_dials


def project_levers(scene: ProjectScene, settings: FateSettings) -> Levers:
    project = scene.project
    return scene_levers(scene, settings, list(_dials(project, settings)), hurts=bool(project.risks))


def _dials(project: ProjectForm, settings: FateSettings) -> Iterator[Dial]:
    def boxes(count: int) -> str:
        more = more_or_fewer(count - project.progress, "progress box", "progress boxes")
        return f"{more} ({count} in all)"

    values = around(project.progress, 12, project.done + 1, MOST_BOXES)
    yield from number_dials("project.progress", project.progress, values, boxes)
    answering = dict.fromkeys(map(project.risk_of, project.methods))
    if project.difficulty is not None and None in answering:
        yield from rank_dials("project.difficulty", "the difficulty", project.difficulty)
    for name in filter(None, answering):
        yield from _risk_dials(name, project.risks[name])
    if now := project.deadline:
        values = around(now, 12, 1, settings.round_limit)
        yield from rating_dials(
            "project.deadline", "the deadline", now, values, more_is_harder=False
        )
    for need in project.requires:
        if not need.is_met:
            rank = need.rating if need.difficulty is None else need.difficulty
            path = f"project.requires.{need.name}.difficulty"
            yield from rank_dials(path, f"the difficulty of getting {need.name}", rank)


def _risk_dials(name: str, risk: RiskForm) -> list[Dial]:
    def written(rating: int) -> Any:
        return {"rating": rating, "harm": risk.harm} if risk.harm else rating

    return rank_dials(f"project.risks.{name}", f"the {name} risk", risk.rating, written=written)

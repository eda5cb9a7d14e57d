"""The report of a study: the heart of each step's own report."""

from collections.abc import Iterator

from autoplay.analysis.compare import Comparison
from autoplay.analysis.measures import WIN
from autoplay.analysis.studies import Study
from autoplay.report.blocks import Block, Grid
from autoplay.report.compare import change_cells
from autoplay.report.sweep import BADLY_HURT, ROUNDS, sweep_grids


def study_blocks(result: Study) -> Iterator[Block]:
    for about, step in result.steps:
        runs = (step.results if isinstance(step, Comparison) else step.cells)[0].runs
        yield f"{about} ({runs:,} runs each, seed {step.seed}.)"
        if isinstance(step, Comparison):
            yield from _comparison(step)
        else:
            yield from sweep_grids(step)


def _comparison(result: Comparison) -> Iterator[Block]:
    rows = [
        [f"{name}: {change.measure.heading}", *change_cells(change)]
        for measure in (WIN, ROUNDS, BADLY_HURT)
        for scene in result.scenes
        for name in [scene.versions.before.title]
        for change in [scene.featured.changes[measure]]
    ]
    styles = ", ".join(dict.fromkeys(scene.featured.party for scene in result.scenes))
    yield Grid([f"With {styles}", "before", "after", "change", ""], rows)
    verdicts = [[scene.versions.before.title, scene.verdict] for scene in result.scenes]
    yield Grid(["Scenario", "Verdict"], verdicts, None)

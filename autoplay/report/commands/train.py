"""The report of a search for better tactics."""

from autoplay.analysis.train.result import Training
from autoplay.engine.wording import counted
from autoplay.report.blocks import Grid, Report, Section, Verbatim, facts
from autoplay.report.numbers import percent
from autoplay.report.phrases import each_edited


def train_report(result: Training) -> Report:
    scenarios = result.scenarios
    title = scenarios[0].title if len(scenarios) == 1 else f"{len(scenarios)} scenarios"
    edits = each_edited((each.source.name, each.source.changes) for each in scenarios)
    scores = [[result.start.name, percent(result.before)], ["trained", percent(result.after)]]
    adapting = f", which adapted {counted(result.alternate, 'times')}. It is scored as it began."
    notes = [
        ("Against", ", ".join(result.against) + adapting * bool(result.alternate)),
        ("Score", "Wins, and half of draws and unresolved runs. The ± is the dice alone."),
        ("Checked", f"Each score is from {result.runs_scored:,} runs on fresh dice."),
        ("Worth", "What the score loses without that one line." * bool(result.lines)),
    ]
    sections = [
        Section("The scores", [Grid(["", "score"], scores if result.lines else scores[:1])]),
        Section("The tactics", [Verbatim(result.tactics.splitlines() if result.lines else [])]),
        Section("What this assumes", [facts(notes)]),
    ]
    details = [f"training the {result.side}", f"seed {result.seed}"]
    return Report("Training", title, details, result.verdict, sections, edits)

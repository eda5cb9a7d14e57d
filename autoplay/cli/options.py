"""Options, which mean the same on every command that takes them."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option, echo

from autoplay.engine.errors import InputError
from autoplay.simulation import workers

if TYPE_CHECKING:
    from autoplay.scenario.loading import Scenario
    from autoplay.simulation.batch import RunOptions

DEFAULT_SEED = 1
Commands = dict[str, Any]

_STRATEGY = "a name from `autoplay list`, or a .toml or .py file"


def _start_workers(context: Context, jobs: int | None) -> int | None:
    if jobs and 1 < jobs <= workers.MOST_JOBS:
        context.call_on_close(workers.start_early(jobs - 1).stop)
    return jobs


ScenarioName = Annotated[
    str, Argument(metavar="SCENARIO", help="A file, or a name from `autoplay list`.")
]
Party = Annotated[str | None, Option(metavar="S", help=f"The party's strategy: {_STRATEGY}.")]
Foes = Annotated[str | None, Option(metavar="S", help="The foes' strategy.")]
Characters = Annotated[
    list[str] | None, Option("--character", metavar="NAME=S", help="One character's own strategy.")
]
Runs = Annotated[int | None, Option(metavar="N", help="Runs of each matchup. Usually 10,000.")]
Precision = Annotated[
    str | None, Option(metavar="1%", help="Instead of --runs: play until each ± is this small.")
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same runs.")]
Jobs = Annotated[
    int | None,
    Option(
        metavar="N",
        help="Processes to play in. By default, several for long work.",
        callback=_start_workers,
    ),
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
Rules = Annotated[
    list[str] | None, Option("--rules", metavar="RULES", help="Other rules: a name or a file.")
]
Edits = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a setting, or a sheet: Mara.skills.Fight=4."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON document, and nothing else.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Store the tables and a manifest here.")]
Csv = Annotated[bool, Option("--csv", help="With --out: store CSV beside the Parquet.")]
Events = Annotated[bool, Option("--events", help="With --out: store a row for each event.")]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Let --out or --html replace what is there.")
]


def only_one(rules: list[str] | None) -> str | None:
    """Rules files look as if they would stack, so a second must not silently replace the first."""
    if rules and len(rules) > 1:
        raise InputError("give it once. To combine files, make one extend the other.", "--rules")
    return rules[0] if rules else None


def open_scenario(name: str, rules: list[str] | None, edits: list[str] | None) -> "Scenario":
    from autoplay.report.terminal import warn
    from autoplay.scenario.edits import parse_edit
    from autoplay.scenario.loading import load

    scenario = load(name, rules=only_one(rules), set=dict(map(parse_edit, edits or [])))
    warn(scenario.notes)
    return scenario


@contextmanager
def running(
    jobs: int | None,
    cluster: str | None = None,
    out: Path | None = None,
    csv: bool = False,
    events: bool = False,
    overwrite: bool = False,
) -> Iterator["RunOptions"]:
    """The options for playing many runs, while progress and strategies' prints go to stderr."""
    from autoplay.engine.game import COMPILED
    from autoplay.report.terminal import progress_bar, warn

    if out is None and (csv or events):
        raise InputError("--csv and --events need --out DIR")
    if not COMPILED:
        warn(["This install is not compiled, so it is slow. Use fewer --runs, or see the README."])
    with progress_bar() as progress, redirect_stdout(sys.stderr):
        yield {
            "jobs": jobs,
            "cluster": cluster,
            "out": out,
            "csv": csv,
            "events": events,
            "overwrite": overwrite,
            "progress": progress,
            "keep": False,
        }


def by_character(pairs: list[str] | None) -> dict[str, str]:
    for pair in pairs or []:
        if "=" not in pair:
            raise InputError(f'"{pair}" should be NAME=STRATEGY', "--character")
    return dict(pair.rsplit("=", 1) for pair in pairs or [])


def parse_precision(text: str | None) -> float | None:
    """1%, 1 and 0.01 all mean one point. Between 0.1 and 1, a bare number could mean either."""
    if text is None:
        return None
    found = re.fullmatch(r" *±? *([0-9]*\.?[0-9]+) *(%?) *", text)
    if not found or (not found[2] and 0.1 < float(found[1]) < 1):
        raise InputError(f'"{text}" is unclear. Write a percentage, such as 0.5%.', "--precision")
    number = float(found[1])
    return number / 100 if found[2] or number >= 1 else number


def print_json(document: Any) -> None:
    echo(json.dumps(document, indent=1))

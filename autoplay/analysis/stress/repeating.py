"""Does a stored experiment still give the same runs?"""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from autoplay.analysis.stress.playing import Stress
from autoplay.analysis.stress.summary import Summariser
from autoplay.players.roster import StrategyLike
from autoplay.simulation.batch import Runner, RunOptions
from autoplay.simulation.storage import RunsDigest, read_manifest


def repeat(
    folder: str | Path, *, strategies: Sequence[StrategyLike] = (), **options: Unpack[RunOptions]
) -> tuple[Stress | None, bool]:
    """Plays a stored experiment again from its manifest, and says if the runs are the same.

    The first of the pair is the new result if `stress` stored the folder, and otherwise None.
    """
    manifest = read_manifest(Path(folder))
    experiment, digest = manifest.experiment, RunsDigest()
    entries = experiment.entries(strategies)
    summarisers = [Summariser(entry.matchup) for entry in entries]
    options["events"] = experiment.events and options.get("keep", True)
    with Runner(experiment.command, experiment.seed, **options) as runner:
        for entry, stored, summariser in zip(
            entries, experiment.matchups, summarisers, strict=True
        ):
            for [tables] in runner.blocks([entry.matchup], range(stored.runs), [entry.labels]):
                digest.add(tables.runs)
                summariser.add(tables)
        same = digest.text() == manifest.runs_digest
        if experiment.command != "stress":
            return None, same
        results = [summariser.summary() for summariser in summarisers]
        return Stress(
            [each.matchup for each in entries], results, runner.tables, experiment.seed
        ), same

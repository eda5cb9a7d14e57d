"""Results on disk: Parquet tables, the result as JSON, and a manifest that is written last."""

import json
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import polars as pl

from autoplay.engine.errors import InputError, within
from autoplay.simulation.jobs import installed_release
from autoplay.simulation.manifest import FORMAT, Entry, Experiment, Manifest
from autoplay.simulation.shelf import TABLES, Shelf, writing_to

MANIFEST = "manifest.json"
RESULT = "result.json"
UNFINISHED = ".unfinished"
OUR_FILES = [RESULT, *(f"{table}.{kind}" for table in TABLES for kind in ("parquet", "csv"))]
ELSEWHERE = "Choose another folder, or add --overwrite."


class RunsDigest:
    """Of the rows of runs, in order, however they are cut up."""

    def __init__(self) -> None:
        self._hash, self._begun = sha256(), False

    def add(self, runs: pl.DataFrame) -> None:
        columns = runs.select("run", "party", "foes", "outcome", "rounds", "turns")
        self._hash.update(columns.write_csv(include_header=not self._begun).encode())
        self._begun = True

    def text(self) -> str:
        return self._hash.hexdigest()


def read_manifest(folder: Path) -> Manifest:
    path = folder if folder.name == MANIFEST else folder / MANIFEST
    with within(file=str(path)):
        if not path.exists() and (folder / UNFINISHED).exists():
            raise InputError("these results are unfinished. Run their command again to go on.")
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise InputError(f"format {stored['format']} needs a newer autoplay. Upgrade it.")
            return Manifest.model_validate(stored)
        except OSError as error:
            raise InputError(f"{error.strerror}. Name a folder written by --out.") from error
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError("this is not a manifest written by autoplay") from error


class Store:
    """A folder being filled. Until `seal`, it touches nothing outside .unfinished."""

    def __init__(self, folder: Path, experiment: Experiment, csv: bool, overwrite: bool) -> None:
        self._folder, self._csv, self._overwrite = folder, csv, overwrite
        self._work = folder / UNFINISHED
        self._experiment = experiment
        self._plan = ""
        self._shelves: dict[int, Shelf] = {}
        self._names: Counter[str] = Counter()
        self._earlier: Manifest | None = None

    def admit(self, entries: Sequence[Entry], runs: range) -> list[Shelf]:
        """The first work admitted says which experiment this is, before any run is played."""
        places = self._experiment.enter(entries)
        for place in places:
            matchup = self._experiment.matchups[place]
            matchup.runs = max(matchup.runs, runs.stop)
        if not self._plan:
            self._plan = self._experiment.digest()
            with writing_to(self._folder), within(file=str(self._folder)):
                self._claim()
        for place in places:
            if place not in self._shelves:
                name = self._experiment.name_of(place)
                self._names[name] += 1  # a matchup may be entered twice
                self._shelves[place] = Shelf(self._work / f"{name}-{self._names[name]}")
        return [self._shelves[place] for place in places]

    def start_over(self) -> None:
        """Keeps the claim on the folder, and the pieces, in case they are wanted again."""
        empty: dict[str, Any] = {"scenarios": [], "strategies": [], "matchups": []}
        self._experiment = self._experiment.model_copy(update=empty)
        self._shelves, self._names = {}, Counter()

    def seal(self, document: Mapping[str, Any]) -> None:
        if self._earlier and not self._overwrite and self._earlier.experiment != self._experiment:
            problem = f"this folder holds another experiment's results. {ELSEWHERE}"
            raise InputError(problem, str(self._folder))
        with writing_to(self._folder):
            files = [file for table in TABLES for file in self._write(table)]
            (self._work / RESULT).write_text(json.dumps(document, indent=1), encoding="utf-8")
            digest = RunsDigest()
            for file in self._pieces("runs"):
                digest.add(pl.read_parquet(file, glob=False))
            manifest = Manifest(
                autoplay=installed_release(),
                files=[*files, RESULT],
                plan=self._plan,
                runs_digest=digest.text(),
                experiment=self._experiment,
            )
            (self._work / MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
            stale = set(self._earlier.files if self._earlier else []).intersection(OUR_FILES)
            for name in [MANIFEST, *stale]:
                (self._folder / name).unlink(missing_ok=True)
            for name in [*reversed(manifest.files), MANIFEST]:
                (self._work / name).replace(self._folder / name)
            shutil.rmtree(self._work)

    def _claim(self) -> None:
        """Refuses a folder with other work in it."""
        folder, mark = self._folder, self._work / f"plan-{self._plan}-{installed_release()}"
        if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
            raise InputError("--out needs a folder, and a file is in the way")
        if (folder / MANIFEST).exists():
            self._earlier = read_manifest(folder)
        if not self._overwrite:
            self._refuse_other_work(mark)
        if not mark.exists():
            shutil.rmtree(self._work, ignore_errors=True)
            self._work.mkdir(parents=True)
            mark.touch()

    def _refuse_other_work(self, mark: Path) -> None:
        if self._earlier and self._earlier.plan != self._plan:
            raise InputError(f"this folder holds another experiment's results. {ELSEWHERE}")
        if any(other != mark for other in self._work.glob("plan-*")):
            raise InputError(f"this folder holds another experiment's unfinished work. {ELSEWHERE}")
        moving_in = (self._work / MANIFEST).exists()  # so what lies here is this experiment's
        ours = OUR_FILES if moving_in else self._earlier.files if self._earlier else []
        for name in OUR_FILES:
            if name not in ours and (self._folder / name).exists():
                raise InputError(f"{name} is in the way. {ELSEWHERE}")

    def _pieces(self, table: str) -> list[Path]:
        return [file for _, shelf in sorted(self._shelves.items()) for file in shelf.files(table)]

    def _write(self, table: str) -> list[str]:
        """Streams a table's pieces into one file, and into CSV if asked, unless it is empty."""
        scans = [
            pl.scan_parquet(files, glob=False)
            for _, shelf in sorted(self._shelves.items())
            if (files := shelf.files(table))
        ]
        rows = pl.concat(scans, how="diagonal")
        if rows.head(1).collect().is_empty():
            return []
        if "run" not in rows.collect_schema():
            counts = pl.selectors.by_name("fired", "runs", require_all=False)
            rows = rows.group_by(~counts, maintain_order=True).sum().select(*rows.collect_schema())
        rows.sink_parquet(self._work / f"{table}.parquet")
        if not self._csv:
            return [f"{table}.parquet"]
        # A spreadsheet would run a cell that starts like a formula.
        inert = rows.with_columns(pl.col(pl.String).str.replace(r"^[=+\-@]", "'$0"))
        inert.sink_csv(self._work / f"{table}.csv", include_bom=True)
        return [f"{table}.parquet", f"{table}.csv"]

"""One matchup's finished pieces on disk, from which an interrupted command goes on."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path

import polars as pl

from autoplay.engine.errors import InputError
from autoplay.simulation.tables import Tables

TABLES = [table.name for table in fields(Tables)]


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, pl.exceptions.PolarsError) as error:
        remedy = "Mend that and run the command again: it goes on from where it stopped."
        raise InputError(f"cannot write the results: {error}. {remedy}", str(folder)) from error


class Shelf:
    """Each piece is a folder of tables, which gets its name, "first-end", only once it is whole."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ends: dict[int, int] = {}
        for piece in folder.glob("[0-9]*-[0-9]*"):
            first, end = map(int, piece.name.split("-"))
            self._ends[first] = end
        self._used: set[range] = set()

    def holds(self, runs: range) -> range:
        """The stored piece that `runs` begins with, which is empty if there is none."""
        end = self._ends.get(runs.start, runs.start)
        return range(runs.start, end if end <= runs.stop else runs.start)

    def take(self, runs: range) -> Tables:
        self._used.add(runs)
        try:
            return Tables(*(pl.read_parquet(self._file(runs, name), glob=False) for name in TABLES))
        except (OSError, pl.exceptions.PolarsError) as error:
            self.empty()
            problem = "unfinished work here was damaged, and is dropped. Run the command again."
            raise InputError(problem, str(self._folder.parent)) from error

    def put(self, runs: range, tables: Tables) -> None:
        draft = self._folder / "draft"
        with writing_to(self._folder.parent.parent):
            draft.mkdir(parents=True, exist_ok=True)
            for name in TABLES:
                getattr(tables, name).write_parquet(draft / f"{name}.parquet", compression="lz4")
            shutil.rmtree(self._piece(runs), ignore_errors=True)
            draft.rename(self._piece(runs))
        self._used.add(runs)

    def empty(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._ends, self._used = {}, set()

    def files(self, table: str) -> list[Path]:
        """Of the pieces that this command has used, in the order of their runs."""
        return [self._file(runs, table) for runs in sorted(self._used, key=lambda r: r.start)]

    def _piece(self, runs: range) -> Path:
        return self._folder / f"{runs.start}-{runs.stop}"

    def _file(self, runs: range, table: str) -> Path:
        return self._piece(runs) / f"{table}.parquet"

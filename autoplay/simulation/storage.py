"""Results on disk: Parquet tables, and a manifest that is written last."""

import json
from dataclasses import fields
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import polars as pl
from pydantic import ValidationError

from autoplay.engine.errors import InputError, within
from autoplay.simulation.manifest import FORMAT, Experiment, Manifest
from autoplay.simulation.tables import Tables

MANIFEST = "manifest.json"


def runs_digest(runs: pl.DataFrame) -> str:
    columns = runs.select("run", "party", "foes", "outcome", "rounds", "turns")
    return sha256(columns.write_csv().encode()).hexdigest()


def read_manifest(folder: Path) -> Manifest:
    path = folder if folder.name == MANIFEST else folder / MANIFEST
    with within(file=str(path)):
        try:
            stored = json.loads(path.read_bytes())
            if isinstance(stored, dict) and stored.get("format", FORMAT) != FORMAT:
                raise InputError(f"format {stored['format']} needs a newer autoplay. Upgrade it.")
            return Manifest.model_validate(stored)
        except OSError as error:
            raise InputError(f"{error.strerror}. Name a folder written by --out.") from error
        except (ValueError, ValidationError, RecursionError) as error:
            raise InputError("this is not a manifest written by autoplay") from error


def check_writable(folder: Path, overwrite: bool, experiment: Experiment) -> list[str]:
    """Refuses a folder with other work in it. Returns the files that will be replaced."""
    with within(file=str(folder)):
        if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
            raise InputError("--out needs a folder, and a file is in the way")
        if (folder / MANIFEST).exists():
            earlier = read_manifest(folder)
            if not overwrite and experiment != earlier.experiment:
                remedy = "Choose another folder, or add --overwrite."
                raise InputError(f"this folder holds another experiment's results. {remedy}")
            replaced = [MANIFEST, *(name for name in earlier.files if name in _TABLE_FILES)]
        else:
            replaced = []
        for name in _TABLE_FILES:
            if (folder / name).exists() and name not in replaced and not overwrite:
                raise InputError(
                    f"{name} is in the way. Choose another folder, or add --overwrite."
                )
    return replaced


_TABLE_FILES = [f"{table.name}.{kind}" for table in fields(Tables) for kind in ("parquet", "csv")]


def save(tables: Tables, experiment: Experiment, folder: Path, csv: bool, overwrite: bool) -> None:
    replaced = check_writable(folder, overwrite, experiment)
    files = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in replaced:
            (folder / name).unlink(missing_ok=True)
        for name, table in vars(tables).items():
            if len(table):
                files.append(f"{name}.parquet")
                table.write_parquet(folder / files[-1])
                if csv:
                    files.append(f"{name}.csv")
                    _as_inert_text(table).write_csv(folder / files[-1], include_bom=True)
        manifest = Manifest(
            autoplay=version("autoplay"),
            files=files,
            runs_digest=runs_digest(tables.runs),
            experiment=experiment,
        )
        (folder / MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
    except (OSError, pl.exceptions.ComputeError) as error:
        raise InputError(f"cannot write the results: {error}", str(folder)) from error


def _as_inert_text(table: pl.DataFrame) -> pl.DataFrame:
    """A spreadsheet would run a cell that starts like a formula."""
    return table.with_columns(pl.col(pl.String).str.replace(r"^[=+\-@]", "'$0"))

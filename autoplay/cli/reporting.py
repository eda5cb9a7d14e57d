"""Pages: the `--html` option, and the command that makes one from stored results."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from autoplay.analysis.notebook import Displayable

PAGE_IN_A_FOLDER = "report.html"

Html = Annotated[Path | None, Option(metavar="FILE", help="Also write a page to share or print.")]


class PageFile:
    """Where `--html` points. Make it before any run is played, as it may refuse the file."""

    def __init__(self, path: Path | None, overwrite: bool = False) -> None:
        self._path, self._overwrite = path, overwrite
        if path:
            from autoplay.report.pages.saving import check_free

            check_free(path, overwrite)

    def write(self, result: "Displayable") -> None:
        if self._path:
            from autoplay.report.pages.saving import write_page
            from autoplay.report.terminal import show

            with redirect_stdout(sys.stderr):  # telling a run plays strategies, which may print
                write_page(result, self._path, overwrite=self._overwrite)
            show(f"Wrote     {self._path}", error=True)


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder written by --out.")],
    html: Annotated[
        Path | None, Option(metavar="FILE", help=f"By default, {PAGE_IN_A_FOLDER} in that folder.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace a file that is not an autoplay page.")
    ] = False,
) -> None:
    """Make a page to share from stored results, without playing anything."""
    from autoplay.report.pages.saving import write_page
    from autoplay.report.terminal import show

    path = html or (folder.parent if folder.is_file() else folder) / PAGE_IN_A_FOLDER
    write_page(folder, path, overwrite=overwrite)
    show(f"Wrote     {path}")

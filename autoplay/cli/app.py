"""The `autoplay` command."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Exit, Option, Typer, echo

from autoplay.cli import managing, playing
from autoplay.engine.errors import AutoplayError, StrategyError

app = Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from autoplay.engine.game import COMPILED

        echo(f"autoplay {version('autoplay')} ({'compiled' if COMPILED else 'interpreted'})")
        raise Exit


@app.callback()
def _main(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Plays a tabletop scene thousands of times, so that you need not guess.

    Start with: autoplay stress dockside-ambush
    """


def _with_plain_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: Any) -> None:
        try:
            command(**arguments)
        except AutoplayError as error:
            from autoplay.report.terminal import show

            if isinstance(error, StrategyError) and error.story:
                show(error.story, error=arguments.get("json", False))
            show(f"Error: {error}", error=True)
            raise Exit(managing.BAD_INPUT) from error

    return run


COMMANDS: dict[str, Callable[..., None]] = {
    "stress": playing.stress,
    "play": playing.play,
    "solve": playing.solve,
    "repeat": playing.repeat,
    "new": managing.new,
    "list": managing.list_shipped,
    "check": managing.check,
}
for _name, _command in COMMANDS.items():
    app.command(_name)(_with_plain_errors(_command))

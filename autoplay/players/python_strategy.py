"""A Python strategy at play."""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Any, Final, final

from autoplay.engine import decisions
from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, Player
from autoplay.engine.errors import StrategyError, where_it_failed
from autoplay.players.views import Choice, Option


@final
class PythonPlayer(Player):
    """Makes a new strategy object for each run, so that no run depends on those before it."""

    def __init__(
        self, name: str, make: Callable[[], Any], hooks: list[str], parent: Player | None
    ) -> None:
        """`hooks` names a method, or is empty, for each decision in the vocabulary's order."""
        super().__init__(name, parent)
        self._make: Final = make
        self._hooks: Final = hooks
        self._strategy: Any = None

    def prepare(self, decision: Decision, me: Actor) -> bool:
        return super().prepare(decision, me) or self._hooks[decision.index] != ""

    def begin_run(self) -> None:
        super().begin_run()
        try:
            self._strategy = self._make()
        except Exception as error:
            raise StrategyError(self.name, where_it_failed(error)) from error

    def memory(self) -> str:
        return repr(vars(self._strategy)) + super().memory()

    def choose(self, decision: Decision, me: Actor) -> decisions.Option | None:
        hook = self._hooks[decision.index]
        if hook:
            choice = Choice(decision, me)
            try:
                answer = getattr(self._strategy, hook)(choice)
            except (Exception, SystemExit) as error:
                raise StrategyError(self.name, where_it_failed(error)) from error
            if isinstance(answer, Option) and answer._choice is choice:
                return answer._option
            if answer is not None:
                legal = ", ".join(dict.fromkeys([option.action for option in choice.options()]))
                raise StrategyError(
                    self.name,
                    f"{hook}() made an illegal choice for {me.name}: {repr(answer)[:80]}. Return "
                    f"None, or one of this choice's options(). Legal now: {legal}.",
                )
        return super().choose(decision, me)

from autoplay import Choice, Option, Strategy


class Random(Strategy):
    """Picks any legal action and then any target, but never gives up while it has a choice."""

    extends = None

    def decide(self, choice: Choice) -> Option | None:
        actions = [option.action for option in choice.options() if not option.gives_up]
        if not actions:
            return None
        return choice.pick(choice.options(choice.pick(list(dict.fromkeys(actions)))))

"""A matchup in one sentence. It describes the fight, and does not judge it."""

from autoplay.analysis.stress.summary import Summary

WIDEST_MARGIN = 0.15
BRUISING = 0.15  # a lower chance that anyone is badly hurt counts as seldom


def can_be_called(summary: Summary) -> bool:
    return summary.win.margin <= WIDEST_MARGIN


def verdict(summary: Summary, fight: bool = True) -> str:
    if not can_be_called(summary):
        return "Too few runs to call: ask for more with --runs."
    return _outlook(summary, fight) + _worst_scene(summary)


def _worst_scene(summary: Summary) -> str:
    """Of an adventure, if one is clearly the worst."""
    if len(summary.doors) <= 2:
        return ""
    *_, second, worst = sorted(summary.doors, key=lambda door: door.falls.value)
    return f" It fails most often at: {worst.scene}." * (worst.falls.low > second.falls.high)


def _outlook(summary: Summary, fight: bool) -> str:
    if summary.unresolved.value >= 0.25:
        return "A stalemate: the scene is often still going at the round limit."
    if summary.win.value >= 0.6 and (fight or summary.anyone_badly_hurt.value >= BRUISING):
        return _a_win(summary)
    losses = {
        "conceded": "somebody concedes or flees",
        "taken out": "everyone is taken out",
        "out of time": "time runs out",
        "failed": "the rolls fall short",
        "both down": "both sides go down",
    }
    how = losses[max(losses, key=lambda ending: summary.endings[ending].value)]
    if summary.win.value >= 0.95:
        return "A near-certain success, and seldom with anyone badly hurt."
    if summary.win.value >= 0.6:
        return f"A likely success. When it goes wrong, most often {how}."
    if summary.win.value >= 0.4:
        return f"A toss-up. When it goes wrong, most often {how}."
    if summary.win.value >= 0.1:
        return f"An uphill struggle: the party usually fails, and most often {how}."
    return f"A near-certain defeat: most often {how}."


def _a_win(summary: Summary) -> str:
    often = "nearly always" if summary.win.value >= 0.95 else "usually"
    hurt = summary.anyone_badly_hurt.value
    if hurt >= 0.5 + (1 - summary.win.value) / 2:  # so in most wins, even if in every loss too
        return f"A costly win: the party {often} wins, and somebody limps away."
    if hurt >= BRUISING:
        return f"A win with some bruises: the party {often} wins, not always unhurt."
    return f"A clean win: the party {often} wins, and seldom with anyone badly hurt."

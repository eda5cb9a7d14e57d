"""The report of what each thing on a sheet is worth."""

from autoplay.analysis.measures import WIN
from autoplay.analysis.worth.results import Effect, Price
from autoplay.report.blocks import Bar, Caption, Changes, Details, Grid, Report, Section, facts
from autoplay.report.colours import GREY, TEAL
from autoplay.report.commands.compare import LEGEND
from autoplay.report.documents import WorthDocument
from autoplay.report.phrases import edited

MOST_BARS = 16
FLAGS = {
    "overpowered": "Surely worth more than +1 in its owner's most valuable skill (our yardstick).",
    "dead": "Altered no run: it does nothing in this scene, or these strategies never use it.",
    "backfires": "Having it surely does its owner harm. Unless it is a drawback, a strategy "
    "misplays one of the two sheets, and the figure is not the thing's own worth.",
}


def worth_report(result: WorthDocument) -> Report:
    live = [price for price in result.changes if not price.idle]
    idle = [price for price in result.changes if price.idle]
    headings = ["Change in the chance to win", *(each.party for each in result.results), ""]
    charts = [
        Changes(f"With {each.party}, in points", [_bar(p, place) for p in live[:MOST_BARS]])
        for place, each in enumerate(result.results)
    ]
    rows = [["As written", *(WIN.shown(each.win) + "  " for each in result.results), ""]]
    rows += [[p.label, *map(_cell, p.effects), p.flag] for p in live]
    flags = {price.flag for price in result.changes}
    notes = [
        *((flag.title(), meaning) for flag, meaning in FLAGS.items() if flag in flags),
        ("Not legal", "; ".join(result.refused)),
        ("Foes", result.results[0].foes),
        ("Assumed", "; ".join(result.assumed)),
    ]
    runs = sorted({effect.runs for price in result.changes for effect in price.effects})
    return Report(
        "Worth",
        result.title,
        [result.rules, " to ".join(f"{n:,}" for n in runs) + " runs each", f"seed {result.seed}"],
        result.verdict,
        [
            Section("Prices", [*charts, Grid(headings, rows, text_columns=(len(headings) - 1,))]),
            Section("What altered no run", _idle(idle), True),
            Section("What this assumes", [facts(notes), Details(result.notes), LEGEND]),
        ],
        edited(result.edited),
    )


def _cell(effect: Effect) -> str:
    return WIN.change(effect.change) + (" *" if effect.sure else "  ")


def _bar(price: Price, place: int) -> Bar:
    effect = price.effects[place]
    return Bar(price.label, _cell(effect).strip(), effect.change, TEAL if effect.sure else GREY)


def _idle(prices: list[Price]) -> list[Grid | Caption]:
    if not prices:
        return []
    by_owner: dict[str, list[str]] = {}
    for price in prices:
        what = price.label.removeprefix(f"{price.character}: ")
        by_owner.setdefault(price.character, []).append(what + " (dead)" * (price.flag == "dead"))
    reach = max(effect.change.bound for price in prices for effect in price.effects)
    return [
        facts((name, "; ".join(things)) for name, things in by_owner.items()),
        Caption(f"Each is worth 0 ±{WIN.reach(reach)} points."),
    ]

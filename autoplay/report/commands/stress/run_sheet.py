"""What the run sheet says: each scene's briefing, what to expect, and a lever each way."""

from collections.abc import Iterator
from dataclasses import dataclass

from autoplay.analysis.stress.levers import Levers
from autoplay.analysis.stress.result import Stress
from autoplay.analysis.stress.what_ifs import WhatIf
from autoplay.engine.actors import ABSENT, SIDES, STANDING
from autoplay.engine.names import fold
from autoplay.engine.wording import counted
from autoplay.games.briefing import Briefing, Line, Track, blank_boxes
from autoplay.games.scripting.briefing import all_named, trigger_in_words
from autoplay.report.commands.stress import remarks
from autoplay.report.commands.stress.outcomes import usual_length
from autoplay.report.commands.stress.view import View
from autoplay.report.commands.stress.what_ifs import range_sentence
from autoplay.report.documents import StressDocument
from autoplay.report.numbers import percent, points
from autoplay.report.phrases import edited, sentence
from autoplay.scenario.parts import Part


@dataclass(frozen=True)
class SceneSheet:
    title: str
    about: str
    briefing: Briefing
    zones: list[tuple[str, list[Line]]]
    scenery: str
    triggers: list[tuple[str, str, Track | None]]  # a name, what it does, and boxes to tick


@dataclass(frozen=True)
class RunSheet:
    title: str
    details: list[str]
    verdict: str
    expect: list[Line]
    levers: list[tuple[str, str, str]]  # when to pull it, what to do, and its effect
    levers_measured: str
    scenes: list[SceneSheet]


def sheet_of(result: Stress, levers: Levers) -> RunSheet:
    view = View(StressDocument(**result.document()), brief=True)
    stored, summary = view.result, view.result.summary
    when = "from the start"
    if levers.round:
        when = f"as {stored.words.rounds.removesuffix('s')} {levers.round} starts"
    ways = {"Going too easily": levers.harder, "Going too badly": levers.easier}
    expect = [
        ("In doubt", " ".join(stored.doubts)),
        ("Odds", f"{percent(summary.win)} to {view.success} ({view.style()})."),
        ("Range", range_sentence(stored.range) if stored.range else ""),
        ("Length", f"8 runs in 10 take {usual_length(view)}."),
        ("Watch", " ".join(remarks.warnings(view))),
        *remarks.findings(view),
        *remarks.left_out(stored),
    ]
    return RunSheet(
        stored.title,
        [stored.rules, counted(summary.runs, "runs"), f"seed {stored.seed}", edited(stored.edited)],
        stored.verdict,
        expect,
        [(case, *_lever(lever)) for case, lever in ways.items()],
        f"Each is measured {when}, over all runs, however they were going.",
        [_scene(part) for part in result.scenario.parts],
    )


def _lever(lever: WhatIf | None) -> tuple[str, str]:
    if lever is None:
        return "Nothing was found to try", ""
    effect = f"Win {percent(lever.win)}: {points(lever.change)} points"
    return lever.label, f"{effect}{', which is no clear change' * (not lever.clear)}."


def _scene(part: Part) -> SceneSheet:
    form, briefing, game = part.form, part.briefing(), part.prepared.new_game()
    features = {fold(zone): things for zone, things in briefing.zones.items()}
    zones = []
    for number, zone in enumerate(part.graph):
        here = [a for a in game.actors if a.zone == number]
        lines = [
            ("Leads to", "; ".join(_ways_from(part, zone))),
            ("Has", "; ".join(features.get(fold(zone), []))),
            *(
                (
                    sentence(name),
                    ", ".join(
                        a.name + " (not yet)" * (a.status == ABSENT)
                        for a in here
                        if a.side == side and a.status in (STANDING, ABSENT)
                    ),
                )
                for side, name in enumerate(SIDES)
            ),
        ]
        zones.append((zone, lines))
    return SceneSheet(
        part.title,
        form.about or "",
        briefing,
        zones if len(zones) > 1 or features else [],
        "; ".join(all_named(getattr(form, "scenery", []))),
        [*_triggers(part, briefing.healed)],
    )


def _ways_from(part: Part, zone: str) -> Iterator[str]:
    for other in part.graph[zone]:
        ends = {fold(zone), fold(other)}
        between = [o for o in part.form.map.obstacles if {*map(fold, o.between)} == ends]
        yield ", past ".join([other, *all_named(between, "between")])


def _triggers(part: Part, healed: str) -> Iterator[tuple[str, str, Track | None]]:
    if not hasattr(part.form, "triggers"):
        return
    start = getattr(part.form, "from_here", None)
    fired = {fold(name) for name in start.fired} if start else set()
    ticked = {fold(name): boxes for name, boxes in start.ticked.items()} if start else {}
    round_word = part.system.terminology.rounds.removesuffix("s")
    for form in [*part.form.triggers, *getattr(part.rules.settings, "triggers", [])]:
        count = form.countdown or int(form.repeat == "once" and not form.for_each)
        done = count if fold(form.name) in fired else ticked.get(fold(form.name), 0)
        text = sentence(trigger_in_words(form, round_word, healed))
        yield form.name, text, blank_boxes("", count, done) if count else None

"""The pages of a comparison, a regression check and a sweep."""

from collections.abc import Iterator, Sequence
from itertools import product

from autoplay.analysis.estimates import Estimate
from autoplay.analysis.measures import WIN, Measure
from autoplay.analysis.notebook import Document
from autoplay.report.blocks import Grid, Verbatim
from autoplay.report.compare import CHARACTERS_MEASURES
from autoplay.report.pages import canvas, charts
from autoplay.report.pages.charts import Row
from autoplay.report.pages.parts import Chart, Page, Part, Section, counted, facts, sentence

SURE = "* marks a change that is sure, allowing for how many are tested."
IN_POINTS = "A change in a chance is in points."
MOST_BARS = 16
STATUS_COLOURS = {"changed": canvas.RED, "undecided": canvas.AMBER}


def _measure(about: Document) -> Measure:
    return Measure(about["heading"], heading=about["heading"], share=about["share"])


def compare_page(document: Document) -> Page:
    scenes, sections = document["scenarios"], []
    for scene in scenes:
        results = [each for each in document["results"] if each["scenario"] == scene["scenario"]]
        featured = results[len(results) // 2]
        prefix = f"{scene['title']}: " * (len(scenes) > 1)
        sections += [
            Section(sentence(f"{prefix}the chance to win"), list(_wins(results))),
            Section(sentence(f"{prefix}what else moves"), list(_other_changes(featured, results))),
            Section(sentence(f"{prefix}what was compared"), [_versions(scene, featured)]),
        ]
    runs = counted(document["results"][0]["runs"], "runs")
    return Page(
        "Comparison",
        scenes[0]["title"] if len(scenes) == 1 else counted(len(scenes), "scenarios"),
        [f"against {scenes[0]['after']}", f"{runs} each", f"seed {document['seed']}"],
        document["verdict"],
        sections,
    )


def _wins(results: list[Document]) -> Iterator[Part]:
    versions = {"before": canvas.GREY, "after": canvas.TEAL}
    levels = [
        Row(f"{result['party']}, {version}", WIN.shown(level), level, colour)
        for result in results
        for version, colour in versions.items()
        for level in [result["win"][f"{version}_estimate"]]
    ]
    yield charts.bars("Before and after, by the way the party plays", levels)
    moves = [_move(result["party"], result["win"]) for result in results]
    yield charts.changes(
        "The change, in points", moves, f"Both were played on the same dice. {SURE}"
    )


def _move(label: str, change: Document) -> Row:
    text = _measure(change).change(change["change"]) + " *" * change["sure"]
    return Row(label, text, change["change"], canvas.TEAL if change["sure"] else canvas.GREY)


def _other_changes(result: Document, results: list[Document]) -> Iterator[Part]:
    yield f"When the party plays {result['party']}. {IN_POINTS} {SURE}"
    whole = [(result[key]["heading"], result[key]) for key in result["measures"] if key != "win"]
    own = [
        (f"{each['character']}: {each[key]['heading']}", each[key])
        for each in result["characters"]
        if each["side"] == "party"
        for key in CHARACTERS_MEASURES
    ]
    groups = {
        title: [(label, each) for label, each in group if each["before"] or each["after"]]
        for title, group in {"The scene": whole, "The party": own}.items()
    }
    for title, group in groups.items():
        if moves := [_move(label, each) for label, each in group if each["share"]][:MOST_BARS]:
            yield charts.changes(f"{title}: changes in points", moves)
    groups["Sure with other styles"] = [
        (f"{other[key]['heading']}, with {other['party']}", other[key])
        for other in results
        for key in other["measures"]
        if other is not result and other[key]["sure"] and key not in ("win", "loss")
    ]
    rows = [
        [
            label + " *" * each["sure"],
            *(_measure(each).shown(each[f"{version}_estimate"]) for version in ("before", "after")),
            _measure(each).change(each["change"]),
        ]
        for group in groups.values()
        for label, each in group
    ]
    yield Grid(["Measure", "before", "after", "change"], rows)


def _versions(scene: Document, featured: Document) -> Grid:
    return facts(
        [
            ("Before", scene["before"]),
            ("After", scene["after"]),
            ("Changed", [each["text"] for each in scene["differences"]]),
            ("Idle", scene["never_in_play_text"]),
            ("Best style", scene["best"]["text"] if scene["best"] else ""),
            ("Opposition", f"Played by {featured['foes']}."),
            ("Assumed", scene["assumed"]),
            ("Notes", scene["notes"]),
        ]
    )


def regress_page(document: Document) -> Page:
    results = document["results"]
    remarkable = [
        each
        for each in results
        if each["status"] != "identical" or each["causes"] or each["notes"] or each["expectations"]
    ]
    return Page(
        "Regression check",
        f"Baseline: {document['baseline']}",
        [counted(len(results), "scenarios"), f"seed {document['seed']}"],
        document["verdict"],
        [
            Section("Against the baseline", list(_overview(results))),
            *(Section(f"{each['name']}: {each['status']}", _finding(each)) for each in remarkable),
            Section("Notes", document["notes"]),
        ],
    )


def _overview(results: list[Document]) -> Iterator[Part]:
    wins = [(each, d) for each in results for d in each["measures"] if d["measure"] == WIN.key]
    if moved := [(each["name"], win) for each, win in wins if each["status"] != "identical"]:
        yield _drifts("The change in the chance to win, in points", moved)
    if now := [Row(each["name"], WIN.shown(win["after"]), win["after"]) for each, win in wins]:
        yield charts.bars("The chance to win now", now)
    rows = [
        [
            each["name"],
            each["status"]
            + ", expectation broken" * any(e["state"] == "broken" for e in each["expectations"]),
            f"{each['runs']:,}" if each["runs"] else "",
        ]
        for each in results
    ]
    yield Grid(["Scenario", "finding", "runs"], rows, 2)


def _drifts(title: str, drifts: Sequence[tuple[str, Document]]) -> Chart:
    rows = [
        Row(
            label, WIN.change(d["change"]), d["change"], STATUS_COLOURS.get(d["state"], canvas.TEAL)
        )
        for label, d in drifts
    ]
    caption = "The grey box is the tolerance. Red has changed past it, and amber is undecided."
    return charts.changes(title, rows, caption, allowed=[d["tolerance"] for _, d in drifts])


def _finding(finding: Document) -> list[Part]:
    parts: list[Part] = [finding["error"]]
    if finding["status"] != "identical":
        rows = [
            [
                drift["heading"] + {"changed": " *", "undecided": " ?"}.get(drift["state"], ""),
                *(measure.shown(drift[version]) for version in ("before", "after")),
                measure.change(drift["change"]),
                measure.reach(drift["tolerance"]),
            ]
            for drift in finding["measures"]
            if drift["state"] == finding["status"] or drift["measure"] in (WIN.key, "rounds")
            if drift["before"].value or drift["after"].value or drift["measure"] == WIN.key
            for measure in [_measure(drift)]
        ]
        parts.append(Grid(["Measure", "before", "after", "change", "allowed"], rows))
        parts.append(f"* has changed, and ? is undecided. {IN_POINTS}" if rows else "")
    cause = "No effect" if finding["status"] == "identical" else "Cause"
    lines = [
        *((sentence(each["state"]), [each["text"]]) for each in finding["expectations"]),
        *((cause, [each["text"], *each["details"]]) for each in finding["causes"]),
        ("Notes", finding["notes"]),
    ]
    if parting := finding["parting"]:
        where = f"In run {parting['run']}, round {parting['round']}:"
        lines.append(("They part", [where, *parting["shared"]]))
        lines += [(sentence(v), parting[v] or ["(nothing more)"]) for v in ("before", "after")]
    parts.append(facts(lines))
    if finding["first_run"] is not None:
        parts.append(
            f"Run {finding['first_run']} is the first with another result. As it goes now:"
        )
        parts.append(Verbatim([finding["replay"]]))
    return parts


def sweep_page(document: Document) -> Page:
    cells, axes = document["results"], document["vary"]
    measures = {
        each["key"]: _measure(each)
        for each in document["measures"]
        if each["key"] in (WIN.key, "rounds", "badly_hurt", "spent")
    }
    drawn = [
        chart
        for key, measure in measures.items()
        for chart in _swept(measure, axes, [cell[key] for cell in cells], key == WIN.key)
    ]
    rows = [
        [
            ", ".join(labels),
            WIN.shown(cell[WIN.key]),
            WIN.change(cell["change"][WIN.key]) if cell is not cells[0] else "",
            *(measure.shown(cell[key]) for key, measure in measures.items() if key != WIN.key),
        ]
        for labels, cell in zip(_combinations(axes), cells, strict=True)
    ]
    others = [measure.heading for key, measure in measures.items() if key != WIN.key]
    headings = [", ".join(axis["key"] for axis in axes), "win", "points from the first", *others]
    sides = [(sentence(s), dict.fromkeys(cell[s] for cell in cells)) for s in ("party", "foes")]
    assumed = facts([*sides, ("Assumed", document["assumed"]), ("Notes", document["notes"])])
    return Page(
        "Sweep",
        document["title"],
        [
            document["rules"],
            f"{counted(cells[0]['runs'], 'runs')} each",
            f"seed {document['seed']}",
        ],
        document["verdict"],
        [
            Section(f"By {' and '.join(axis['key'] for axis in axes)}", [*drawn]),
            Section("The numbers", [Grid(headings, rows)]),
            Section("What this assumes", [assumed]),
        ],
    )


def _combinations(axes: list[Document]) -> list[tuple[str, ...]]:
    return list(product(*(axis["labels"] for axis in axes)))


def _swept(
    measure: Measure, axes: list[Document], levels: list[Estimate], always: bool
) -> list[Chart]:
    """Curves along a key whose values are numbers; or else bars, or a heat map."""
    title, first, last = sentence(measure.heading), axes[0], axes[-1]
    if not always and not any(level.value for level in levels):
        return []
    width = len(last["labels"]) if len(axes) > 1 else 1
    rows = [levels[start : start + width] for start in range(0, len(levels), width)]
    ways = [(first, last, list(zip(*rows, strict=True))), (last, first, [*map(tuple, rows)])]
    for along, other, lines in ways[: len(axes)]:
        if _are_numbers(along["values"]) and len(lines) <= len(canvas.SERIES):
            names = [f"{other['key']} = {label}" for label in other["labels"]]
            series = dict(zip(names, lines, strict=False))
            return [
                charts.curves(title, along["values"], series, along["key"], share=measure.share)
            ]
    if not measure.share:
        return []
    if len(axes) == 1:
        bars = zip(first["labels"], map(measure.shown, levels), levels, strict=True)
        return [charts.bars(f"{title}, by {first['key']}", [Row(*each) for each in bars])]
    cells = [[(level.value, f"{level.value * 100:.0f}") for level in row] for row in rows]
    widest = WIN.reach(max(level.margin for level in levels))
    caption = f"In per cent, to ±{widest}. Rows are {first['key']}, and columns {last['key']}."
    return charts.heat_maps(title, first["labels"], last["labels"], cells, caption) * always


def _are_numbers(values: list[object]) -> bool:
    return len(values) > 1 and all(type(each) in (int, float) for each in values)

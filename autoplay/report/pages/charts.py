"""The kinds of chart. Each estimate is drawn with its interval."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import Formatter, FuncFormatter, MaxNLocator

from autoplay.analysis.estimates import Estimate
from autoplay.report.pages import canvas as c
from autoplay.report.pages.parts import Chart

BAR, GAP = 10, 13
SIDE = 16  # room for half of a tick's label
PLOT_HEIGHT = 150
COLUMNS_IN_A_MAP = 8
CELL_HEIGHT = 24
MOST_TICKS = 7

SHARES = FuncFormatter(lambda share, _: f"{share * 100:zg}%")
AMOUNTS = FuncFormatter(lambda amount, _: f"{amount:z,g}")
POINTS = FuncFormatter(lambda share, _: f"{share * 100:+g}" if abs(share) > 1e-9 else "0")
SHADES = LinearSegmentedColormap.from_list("shades", [c.ROSE, "#f7f5ef", "#5fb0a7"])


@dataclass(frozen=True)
class Row:
    label: str
    text: str  # the number, as it is written beside the label
    estimate: Estimate
    colour: str = c.TEAL
    rest: Sequence[tuple[float, str]] = ()  # further lengths and colours, stacked after it


def bars(
    title: str,
    rows: Sequence[Row],
    caption: str = "",
    *,
    mark: float | None = None,
    legend: Mapping[str, str] | None = None,
) -> Chart:
    """Shares, each under its label. `mark` is a share to hold them against."""
    axes, places = _labelled(rows, SHARES)
    for row, place in zip(rows, places, strict=True):
        lengths, colours = zip((row.estimate.value, row.colour), *row.rest, strict=True)
        starts = np.cumsum([0, *lengths[:-1]])
        axes.barh(place, [1, *lengths], BAR, [0, *starts], color=[c.FAINT, *colours])
    _whiskers(axes, rows, places, mark)
    axes.set_xlim(0, 1)
    return Chart(title, c.as_svg(axes, _described(title, rows)), caption, legend or {})


def changes(
    title: str,
    rows: Sequence[Row],
    caption: str = "",
    *,
    share: bool = True,
    allowed: Sequence[float] = (),
) -> Chart:
    """Differences on either side of nought. `allowed` shades how far each may go."""
    axes, places = _labelled(rows, POINTS if share else AMOUNTS)
    ends = [abs(end) for row in rows for end in (row.estimate.low, row.estimate.high)]
    reach = max(0.01, *ends, *allowed) * 1.1
    axes.hlines(places, -reach, reach, c.FAINT, linewidth=1)
    if allowed:
        axes.barh(places, np.multiply(allowed, 2), BAR, np.negative(allowed), color=c.FAINT)
    _whiskers(axes, rows, places, 0.0)
    values, colours = [row.estimate.value for row in rows], [row.colour for row in rows]
    axes.scatter(values, places, 44, colours, zorder=3)
    axes.set_xlim(-reach, reach)
    return Chart(title, c.as_svg(axes, _described(title, rows)), caption)


def columns(title: str, shares: Mapping[int, Estimate], across: str, caption: str = "") -> Chart:
    axes = _plot(across, SHARES)
    values, arms = [each.value for each in shares.values()], _arms(list(shares.values()))
    axes.bar(list(shares), values, 0.8, color=c.TEAL)
    axes.errorbar(list(shares), values, arms, fmt="none", ecolor=c.INK, elinewidth=1)
    axes.set_xlim(min(shares) - 0.9, max(shares) + 0.9)
    axes.xaxis.set_major_locator(MaxNLocator(MOST_TICKS, integer=True, min_n_ticks=1))
    return Chart(title, c.as_svg(axes, f"{title}. {caption}"), caption)


def curves(
    title: str,
    places: Sequence[float],
    series: Mapping[str, Sequence[Estimate]],
    across: str,
    caption: str = "",
    *,
    share: bool = True,
) -> Chart:
    """Up to as many lines as there are colours, each in the band of its intervals."""
    axes = _plot(across, SHARES if share else AMOUNTS)
    legend = dict(zip(series, c.SERIES, strict=False))
    order = np.argsort(places)
    for (name, colour), marker in zip(legend.items(), "osD^vP", strict=False):
        points = [(x, *vars(each).values()) for x, each in zip(places, series[name], strict=True)]
        xs, values, lows, highs = np.array(points)[order].T
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.plot(xs, values, color=colour, marker=marker, markersize=4, clip_on=False)
    axes.set_ylim(0, 1 if share else None)
    whole = all(place == int(place) for place in places)
    axes.xaxis.set_major_locator(MaxNLocator(MOST_TICKS, integer=whole, min_n_ticks=1))
    axes.xaxis.set_major_formatter(AMOUNTS)
    svg = c.as_svg(axes, f"{title}, by {across}")
    return Chart(title, svg, caption, legend if len(series) > 1 else {})


def heat_maps(
    title: str,
    down: Sequence[str],
    across: Sequence[str],
    cells: Sequence[Sequence[tuple[float, str] | None]],
    caption: str,
) -> list[Chart]:
    """A cell is a share and its text. Too many columns for a phone go on in a further chart."""
    size = ceil(len(across) / ceil(len(across) / COLUMNS_IN_A_MAP))
    cuts = [slice(start, start + size) for start in range(0, len(across), size)]
    return [
        Chart(
            f"{title}, continued" if cut.start else title,
            c.as_svg(
                _heat_map(down, across[cut], [row[cut] for row in cells], size),
                f"{title}: {across[cut][0]} to {across[cut][-1]}",
            ),
            "" if cut.start else caption,
        )
        for cut in cuts
    ]


def _heat_map(
    down: Sequence[str],
    across: Sequence[str],
    cells: Sequence[Sequence[tuple[float, str] | None]],
    size: int,
) -> Axes:
    names = [c.wrapped(name, 112, 1)[0] for name in down]
    tops = [c.wrapped(name, 112, 1)[0] for name in across]
    left, widest = max(map(c.width_of, names)) + 2, max(map(c.width_of, tops))
    upright = widest > (c.WIDTH - left) / size
    axes = c.new_axes(CELL_HEIGHT * len(down), left, 1, widest if upright else c.LINE + 6, 1)
    shares = np.array([[cell[0] if cell else np.nan for cell in row] for row in cells])
    axes.pcolormesh(shares, cmap=SHADES, vmin=0, vmax=1, edgecolors="white", linewidth=1)
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell:
                axes.text(x + 0.5, y + 0.5, cell[1], ha="center", va="center", size=c.TEXT - 1)
    axes.set(xlim=(0, size), ylim=(len(down), 0))
    axes.set_yticks(np.arange(len(down)) + 0.5, names)
    axes.set_xticks(np.arange(len(across)) + 0.5, tops)
    axes.tick_params(labeltop=True, labelbottom=False, labelcolor=c.INK)
    if upright:
        for label in axes.get_xticklabels():
            label.set(rotation=90, rotation_mode="anchor", ha="left", va="center")
    return axes


def _labelled(rows: Sequence[Row], ticks: Formatter) -> tuple[Axes, list[float]]:
    """Labels go above their rows, so that a long name takes no room from the chart."""
    labels = [c.wrapped(row.label, c.WIDTH - c.width_of(row.text) - SIDE, 3) for row in rows]
    ends = np.cumsum([len(lines) * c.LINE + BAR + GAP for lines in labels]).tolist()
    height = ends[-1] - GAP / 2
    axes = c.new_axes(height, 1, 1, 0, c.LINE + 4)
    across = axes.get_yaxis_transform()
    for row, lines, end in zip(rows, labels, ends, strict=True):
        base = end - GAP - BAR - 5
        for up, line in enumerate(reversed(lines)):
            axes.text(0, base - up * c.LINE, line, transform=across)
        axes.text(1, base, row.text, transform=across, ha="right", weight="bold")
    axes.set(ylim=(height, -2), yticks=[])
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], prune="both"))
    axes.xaxis.set_major_formatter(ticks)
    return axes, [end - GAP - BAR / 2 for end in ends]


def _whiskers(axes: Axes, rows: Sequence[Row], places: list[float], mark: float | None) -> None:
    estimates = [row.estimate for row in rows]
    values = [each.value for each in estimates]
    axes.errorbar(values, places, None, _arms(estimates), "none", ecolor=c.INK, capsize=3, lw=1.2)
    if mark is not None:
        tops, bottoms = (np.add(places, way * (BAR / 2 + 2)) for way in (-1, 1))
        axes.vlines([mark] * len(rows), tops, bottoms, c.MUTED, linewidth=1, linestyles="dotted")


def _arms(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [max(each.value - each.low, 0) for each in estimates],
        [max(each.high - each.value, 0) for each in estimates],
    ]


def _plot(across: str, ticks: Formatter) -> Axes:
    axes = c.new_axes(PLOT_HEIGHT, 42, SIDE, 8, 2 * c.LINE + 8)
    axes.set_xlabel(c.wrapped(across, c.WIDTH - 42 - SIDE, 1)[0])
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(ticks)
    axes.grid(axis="y")
    return axes


def _described(title: str, rows: Sequence[Row]) -> str:
    return f"{title}. {'; '.join(f'{row.label}: {row.text}' for row in rows)}"

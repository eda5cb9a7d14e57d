"""Which measures a baseline watches, and how far each may move. The defaults are ours."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from autoplay.analysis.measures import Measure
from autoplay.engine.errors import InputError, within
from autoplay.engine.game import OUTCOMES
from autoplay.engine.names import fold, look_up

OUTCOME = 0.01
OTHER_SHARE = 0.02
CHARACTERS_SHARE = 0.03
PART_OF_AN_AMOUNT = 0.03  # of its mean, or of its standard deviation if that is larger
LEAST_AMOUNT = 0.03

Tolerances = Mapping[str, float | str]


def is_watched(measure: Measure) -> bool:
    return not measure.character or (measure.share and measure.side == "party")


def default_tolerance(measure: Measure, mean: float, spread: float) -> float:
    if not measure.share:
        return float(f"{max(PART_OF_AN_AMOUNT * max(mean, spread), LEAST_AMOUNT):.2g}")
    if measure.character:
        return CHARACTERS_SHARE
    return OUTCOME if measure.key in OUTCOMES else OTHER_SHARE


def asked_tolerance(asked: Tolerances, measure: Measure, mean: float) -> float | None:
    """A key without a character serves each character too, and `win` serves every outcome."""
    given = {fold(key): value for key, value in asked.items()}
    names = [measure.name, measure.key, *["win"] * (measure.key in OUTCOMES)]
    for name in names:
        if fold(name) in given:
            with within("--tolerance", name):
                return _read(given[fold(name)], measure.share, mean)
    return None


def refuse_unknown(asked: Tolerances, measures: Iterable[Measure]) -> None:
    known = {name: None for measure in measures for name in (measure.key, measure.name)}
    with within("--tolerance"):
        for key in asked:
            look_up("measure", key, known)


def _read(given: float | str, share: bool, mean: float) -> float:
    """A percentage is points of a chance, or a part of an amount's mean."""
    text = str(given).strip()
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        if text.endswith("%") and 0 < number <= 100:
            return number / 100 if share else max(number / 100 * mean, LEAST_AMOUNT)
        if not text.endswith("%") and 1e-6 < number < (0.5 if share else 1e6):
            return number
    example = "points, such as 2%" if share else "an amount, such as 0.5, or a part, such as 5%"
    raise InputError(f'"{given}" will not do. Write {example}.')

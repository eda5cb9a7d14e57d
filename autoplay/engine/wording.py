"""Numbers in sentences."""

from math import ceil


def counted(count: int, plural: str) -> str:
    """Such as "1 run" and "2,000 runs"."""
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def rounded_up(number: float, decimals: int) -> str:
    """For a margin, which must not look smaller than it is."""
    return f"{ceil(round(number * 10**decimals, 6)) / 10**decimals:.{decimals}f}"

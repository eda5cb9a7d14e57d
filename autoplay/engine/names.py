"""How names are matched: letter case and the kind of gap between words never matter."""

import re
from collections.abc import Mapping
from typing import TypeVar
from unicodedata import normalize

from autoplay.engine.errors import InputError, unknown

Named = TypeVar("Named")


def fold(name: str) -> str:
    """The form in which names are compared: "Fate Points" and "fate-points" are `fate_points`."""
    return re.sub(r"[\s_-]+", "_", normalize("NFKC", name).strip().casefold())


def look_up(kind: str, name: str, known: Mapping[str, Named], remedy: str = "") -> Named:
    """Finds `name` among the keys of `known`, or raises an error that names the nearest."""
    wanted = fold(name)
    for spelling, found in known.items():
        if fold(spelling) == wanted:
            return found
    raise InputError(unknown(kind, name, known, remedy))

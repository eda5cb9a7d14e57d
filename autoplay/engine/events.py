"""What happened in a run, as data. Each game's narration turns it into sentences."""

from typing import NamedTuple


class Event(NamedTuple):
    round: int
    kind: str
    actor: str
    target: str
    amount: int
    detail: str

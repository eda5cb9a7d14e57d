"""What can be varied in an adventure: whatever can in its scenes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from autoplay.systems.adventure.schema.forms import MARKER
from autoplay.systems.levers import Change, Dial, Levers


@dataclass(frozen=True)
class SceneLevers:
    title: str
    path: str  # what an edit begins with to reach the scene
    levers: Levers


def adventure_levers(
    scenes: Sequence[SceneLevers], members: Collection[str], settings: Collection[str]
) -> Levers:
    """Edits to the party's `members` and to `settings` hold throughout; others, in one scene."""

    def is_shared(path: str) -> bool:
        return path in settings or any(f"{path}.".startswith(f"party.{m}.") for m in members)

    def joined(changes: Iterable[tuple[SceneLevers, Change]]) -> list[Change]:
        """One for each label. One that is about a scene alone, as an ambush is, takes the first."""
        found: dict[str, Change] = {}
        for scene, change in changes:
            edits = {p if is_shared(p) else scene.path + p: v for p, v in change.edits.items()}
            if any(map(is_shared, change.edits)):
                earlier = found[change.label].edits if change.label in found else {}
                found[change.label] = Change(change.label, {**edits, **earlier})
            else:
                found.setdefault(change.label, Change(f"{change.label} in {scene.title}", edits))
        return list(found.values())

    absent = [(s, name, change) for s in scenes for name, change in s.levers.absences.items()]
    assumptions: dict[str, list[Change]] = {}
    for scene in scenes:
        for name, changes in scene.levers.assumptions.items():
            assumptions[name] = assumptions.get(name) or joined((scene, each) for each in changes)
    by_scene = [[_placed(dial, scene) for dial in scene.levers.dials] for scene in scenes]
    return Levers(
        setbacks=joined((scene, change) for scene in scenes for change in scene.levers.setbacks),
        absences={
            name: joined((scene, change) for scene, other, change in absent if other == name)[0]
            for _, name, _ in absent
        },
        assumptions=assumptions,
        dials=[dial for dial in chain(*zip_longest(*by_scene)) if dial],
        boss=scenes[0].levers.boss if len(scenes) == 1 else None,
        fight=any(scene.levers.fight for scene in scenes),
    )


def _placed(dial: Dial, scene: SceneLevers) -> Dial:
    steps = [
        Change(
            f"in {scene.title}, {step.label}", {scene.path + p: v for p, v in step.edits.items()}
        )
        for step in dial.steps
    ]
    turns = tuple(f"{MARKER}.{scene.title}.{path}" for path in dial.turns)
    return replace(dial, turns=turns, steps=steps)

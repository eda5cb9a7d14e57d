"""Fights of any size, drawn at random so that nothing has been tuned to them."""

import random
from math import isqrt

import tomlkit

FATE_SKILLS = ["Fight", "Shoot", "Athletics", "Physique", "Will", "Notice", "Deceive"]


def battle(folder, rules, a_side, zones):
    """The sides start in opposite halves of a square grid. Returns the file's path."""
    draw, width = random.Random(a_side), isqrt(zones)
    names = [f"Zone {number}" for number in range(zones)]
    links = [[names[n], names[n + 1]] for n in range(zones) if (n + 1) % width]
    links += [[names[n], names[n + width]] for n in range(zones - width)]
    halves = {"party": names[: zones // 2] or names, "foes": names[zones // 2 :]}
    sheet = _vale_sheet if rules == "shadow-vale" else _fate_sheet
    document = {"rules": rules, "map": {"zones": names, "links": links}} | {
        side: [
            {"name": f"{side} {number}", "zone": draw.choice(half), **sheet(draw)}
            for number in range(a_side)
        ]
        for side, half in halves.items()
    }
    path = folder / f"{rules}-{a_side}.toml"
    path.write_text(tomlkit.dumps(document), encoding="utf-8")
    return path


def _fate_sheet(draw):
    ranks = draw.sample([4, 3, 3, 2, 2, 1, 1], len(FATE_SKILLS))
    return {"skills": dict(zip(FATE_SKILLS, ranks, strict=True)), "aspects": ["Bold", "Rash"]}


def _vale_sheet(draw):
    return {
        "health": draw.randint(20, 30),
        "skills": {"Fighting": draw.randint(0, 3), "Sensing": draw.randint(0, 2)},
        "weapon": {"name": "arms", "bonus": draw.randint(0, 2), "ranged": draw.random() < 0.3},
        "armor": draw.choice(["light", "medium"]),
    }

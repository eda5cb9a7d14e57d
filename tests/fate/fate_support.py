"""Short ways to write a Fate conflict for a test."""

from itertools import pairwise

from support import Table

# Nothing is left to the fiction's dice, so that a script holds only the dice of the example.
CERTAIN = {
    "aspect_fit": "always",
    "compel_chance": "never",
    "reserve": 0,
    "tied_order": "party first",
}


def who(name, **sheet):
    """Capitalised keywords are skills."""
    skills = {key: sheet.pop(key) for key in list(sheet) if key[0].isupper()}
    return {"name": name, "skills": skills, **sheet}


def conflict(party, foes, rules="fate-core", house=None, **scene):
    return Table(rules=rules, party=party, foes=foes, house_rules=CERTAIN | (house or {}), **scene)


def duel(hero=None, foe=None, **scene):
    """Ann acts before Bob unless their skills say otherwise."""
    return conflict([who("Ann", **hero or {})], [who("Bob", **foe or {})], **scene)


def line(*zones, **more):
    return {"links": [list(pair) for pair in pairwise(zones)], **more}

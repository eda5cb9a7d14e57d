"""The parts that a parsed condition is made of. True is 1 and false is 0."""

# Compiled by mypyc.

from math import inf
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.dice import Die
from autoplay.engine.names import fold
from autoplay.engine.vocabulary import Fact

ME: Final = 0
TARGET: Final = 1
OPPONENT: Final = 2

LESS: Final = 1  # a comparison is the set of orderings that satisfy it
EQUAL: Final = 2
GREATER: Final = 4
ENDLESS: Final = 1 << 60


class Expression:
    def value(self, me: Actor, target: object) -> float:
        raise NotImplementedError

    def holds(self, me: Actor, target: object) -> bool:
        return self.value(me, target) != 0.0


class Test(Expression):
    """An expression that is true or false."""

    def value(self, me: Actor, target: object) -> float:
        return 1.0 if self.holds(me, target) else 0.0

    def holds(self, me: Actor, target: object) -> bool:
        raise NotImplementedError


def _whom(scope: i64, me: Actor, target: object) -> object:
    if scope == ME:
        return me
    return target if scope == TARGET else me.opponent


def _read(fact: Fact[Any, Any], scope: i64, me: Actor, target: object) -> i64:
    if scope == ME:
        return fact.read(me, me)
    return fact.read(me, target) if scope == TARGET else fact.read(me, me.opponent)


@final
class Number(Expression):
    def __init__(self, number: float) -> None:
        self.number: Final = number

    def value(self, me: Actor, target: object) -> float:
        return self.number


@final
class Reading(Expression):
    def __init__(self, fact: Fact[Any, Any], scope: i64) -> None:
        self.fact: Final = fact
        self.scope: Final = scope

    def value(self, me: Actor, target: object) -> float:
        return float(_read(self.fact, self.scope, me, target))

    def holds(self, me: Actor, target: object) -> bool:
        return _read(self.fact, self.scope, me, target) != 0


@final
class SkillRank(Expression):
    def __init__(self, skill: str, scope: i64) -> None:
        self.skill: Final = fold(skill)
        self.scope: Final = scope

    def value(self, me: Actor, target: object) -> float:
        who = _whom(self.scope, me, target)
        assert isinstance(who, Actor)
        return float(who.skill_named(self.skill))


@final
class IsNamed(Test):
    def __init__(self, name: str, scope: i64) -> None:
        self.name: Final = fold(name)
        self.scope: Final = scope
        self._matches: Final[dict[str, bool]] = {}

    def holds(self, me: Actor, target: object) -> bool:
        named: Any = _whom(self.scope, me, target)
        name: str = named.name
        if name not in self._matches:
            self._matches[name] = fold(name) == self.name
        return self._matches[name]


@final
class Chance(Test):
    def __init__(self, odds: Die) -> None:
        self.odds: Final = odds

    def holds(self, me: Actor, target: object) -> bool:
        return me.scene().dice.happens(self.odds, me.strategy_rng)


@final
class Not(Test):
    def __init__(self, inner: Expression) -> None:
        self.inner: Final = inner

    def holds(self, me: Actor, target: object) -> bool:
        return not self.inner.holds(me, target)


@final
class Truth(Fact[Actor, object]):
    """Any test, as a fact about the target."""

    def __init__(self, test: Expression) -> None:
        self.test: Final = test

    def read(self, me: Actor, it: object) -> i64:
        return self.test.holds(me, it)


@final
class Clause:
    """A test as one fact within a range: most are just that, and need only a single call."""

    def __init__(self, test: Expression) -> None:
        subject, accepted, number = test, LESS | GREATER, 0
        if isinstance(test, Not):
            subject, accepted = test.inner, EQUAL
        elif (
            isinstance(test, Comparison)
            and isinstance(test.left, Reading)
            and isinstance(test.right, Number)
            and test.right.number.is_integer()
            and abs(test.right.number) < ENDLESS
        ):
            subject, accepted, number = test.left, int(test.accepted), int(test.right.number)
        self.fact: Final[Fact[Any, Any]] = (
            subject.fact if isinstance(subject, Reading) else Truth(subject)
        )
        self.scope: Final[i64] = subject.scope if isinstance(subject, Reading) else TARGET
        self.outside: Final = accepted == LESS | GREATER
        inside = EQUAL if self.outside else accepted
        self.low: Final[i64] = -ENDLESS if inside & LESS else number + (inside & EQUAL == 0)
        self.high: Final[i64] = ENDLESS if inside & GREATER else number - (inside & EQUAL == 0)

    def holds(self, me: Actor, target: object) -> bool:
        value = _read(self.fact, self.scope, me, target)
        return (self.low <= value <= self.high) != self.outside

    def is_fixed(self, me: Actor) -> bool:
        return self.scope == ME and not me.changeable and self.fact.is_fixed(me)

    def terms(self) -> tuple[object, ...]:
        return self.fact, self.scope, self.low, self.high, self.outside


def all_hold(clauses: vec[Clause], me: Actor, target: object) -> bool:
    for clause in clauses:
        if not clause.holds(me, target):
            return False
    return True


@final
class All(Test):
    def __init__(self, tests: list[Expression]) -> None:
        self.clauses: Final = vec[Clause]([Clause(test) for test in tests])

    def holds(self, me: Actor, target: object) -> bool:
        return all_hold(self.clauses, me, target)


@final
class Either(Test):
    def __init__(self, left: Expression, right: Expression) -> None:
        self.left: Final = left
        self.right: Final = right

    def holds(self, me: Actor, target: object) -> bool:
        return self.left.holds(me, target) or self.right.holds(me, target)


@final
class Comparison(Test):
    def __init__(self, left: Expression, accepted: i64, right: Expression) -> None:
        self.left: Final = left
        self.accepted: Final = accepted
        self.right: Final = right
        self._number: Final = right.number if isinstance(right, Number) else 0.0
        self._is_number: Final = isinstance(right, Number)

    def value(self, me: Actor, target: object) -> float:
        return 1.0 if self.holds(me, target) else 0.0  # as a `Test`'s, without its virtual call

    def holds(self, me: Actor, target: object) -> bool:
        left = self.left.value(me, target)
        right = self._number if self._is_number else self.right.value(me, target)
        if left < right:
            return self.accepted & LESS != 0
        return self.accepted & (EQUAL if left == right else GREATER) != 0


@final
class _Term:
    """A weight times a fact, which `min` and `max` may have kept within a range."""

    def __init__(self, weight: float, reading: Reading, low: float, high: float) -> None:
        self.weight: Final = weight
        self.fact: Final = reading.fact
        self.scope: Final = reading.scope
        self.low: Final = low
        self.high: Final = high


@final
class Sum(Expression):
    """A constant and weighted terms. Flat, so that a score costs one call for each fact."""

    def __init__(self, constant: float, terms: list[tuple[float, Expression]]) -> None:
        self.constant: Final = constant
        self.terms: Final = terms
        facts = [_as_term(weight, term) for weight, term in terms]
        rest = [pair for pair, fact in zip(terms, facts, strict=True) if fact is None]
        self._facts: Final = vec[_Term]([fact for fact in facts if fact is not None])
        self._weights: Final = vec[float]([weight for weight, _ in rest])
        self._rest: Final = vec[Expression]([term for _, term in rest])

    def value(self, me: Actor, target: object) -> float:
        total = self.constant
        for term in self._facts:
            number = float(_read(term.fact, term.scope, me, target))
            total += term.weight * min(max(number, term.low), term.high)
        for place in range(len(self._rest)):
            total += self._weights[place] * self._rest[place].value(me, target)
        return total


def _as_term(weight: float, term: Expression) -> _Term | None:
    if isinstance(term, Reading):
        return _Term(weight, term, -inf, inf)
    if isinstance(term, Extreme):
        reading, limit = term.left, term.right
        if isinstance(reading, Reading) and isinstance(limit, Number):
            low, high = (limit.number, inf) if term.highest else (-inf, limit.number)
            return _Term(weight, reading, low, high)
    return None


def weighted_sum(*parts: tuple[float, Expression]) -> Expression:
    constant = 0.0
    terms: list[tuple[float, Expression]] = []
    for weight, part in parts:
        if isinstance(part, Number):
            constant += weight * part.number
        elif isinstance(part, Sum):
            constant += weight * part.constant
            terms += [(weight * inner, term) for inner, term in part.terms]
        else:
            terms.append((weight, part))
    return Sum(constant, terms) if terms else Number(constant)


@final
class Extreme(Expression):
    """`max` or `min` of two numbers."""

    def __init__(self, left: Expression, highest: bool, right: Expression) -> None:
        self.left: Final = left
        self.highest: Final = highest
        self.right: Final = right

    def value(self, me: Actor, target: object) -> float:
        left, right = self.left.value(me, target), self.right.value(me, target)
        return left if (left > right) == self.highest else right


@final
class Product(Expression):
    def __init__(self, left: Expression, divides: bool, right: Expression) -> None:
        self.left: Final = left
        self.divides: Final = divides
        self.right: Final = right

    def value(self, me: Actor, target: object) -> float:
        left = self.left.value(me, target)
        if left == 0.0:
            return 0.0
        right = self.right.value(me, target)
        if not self.divides:
            return left * right
        return left / right if right != 0.0 else 0.0

"""Samples every row of the table of lemmas, with the edges of its ranges."""
import pathlib
import random
import unittest
from typing import Iterator

from meaning import Bound, Term, close, end_of, is_arithmetical, value
from oracles import Number, mp
from probe import ask, term

TOLERANCE = 1e-45
MOST_SAMPLES = 60


def candidates(ranged: Term, bound: Bound, coarse: bool, outer: bool) -> list[Number]:
    """The ends come first. Numerical sums and integrals must keep away from open ones."""
    _, integer, open_lo, open_hi, *ends, _ = ranged
    lo, hi = (end_of(end, {}, bound) for end in ends)
    far = 12 if integer else 4 if coarse else 300.5 if outer else 20
    gap = min(0.25, (hi - lo) / 8) if coarse else 1e-6
    first = -far if mp.isinf(lo) else lo + gap * open_lo
    last = max(lo, 0) + far if mp.isinf(hi) else hi - gap * open_hi
    if integer:
        return [mp.mpf(n) for n in (first, last, *range(int(first) + 1, int(last)))]
    inside = [first + (last - first) * random.random()**power for power in (1, 2, 6) * 5]
    inside += [last - (last - first) * random.random()**6 for _ in range(3)]
    inside += [x for x in (-2, -1, -0.5, -0.01, 0, 0.01, 0.5, 1, 1.001, 2, 5) if first < x < last]
    return [mp.mpf(x) for x in (first, last, *inside)]


def instances(rest: Term, bound: Bound, coarse: bool) -> Iterator[tuple[Term, Bound, bool]]:
    """Each body with its variables, and whether all of those are at an end."""
    if rest[0] == 'where':
        if value(rest[1], {}, bound):
            yield rest[2], bound, True
        return
    points = candidates(rest, bound, coarse, not bound)
    if len(bound) >= 2:
        points[2:] = random.sample(points[2:], 2)
    for i, x in enumerate(points):
        for body, values, corner in instances(rest[6], (x, *bound), coarse):
            yield body, values, corner and i < 2


def holds(p: Term, bound: Bound, tolerance: float) -> bool:
    if p[0] == 'and':
        return all(holds(part, bound, tolerance) for part in p[1:])
    if p[0] == 'exists':
        # The right side is continuous in the remainder, so it takes every value between these.
        *_, lo, hi, (_, condition, (relation, f, expansion)) = p[1]
        assert condition == ['true'] and relation == '='
        ends = [value(expansion, {}, (value(r, {}, bound), *bound)) for r in (lo, hi)]
        y = value(f, {}, (0, *bound))
        return min(ends) <= y <= max(ends) or any(close(y, end, tolerance) for end in ends)
    a, b = (value(side, {}, bound) for side in p[1:])
    if p[0] == '<':
        return bool(a < b)
    assert p[0] in ('=', '<=')
    near = close(a, b, tolerance) if a and b else abs(a - b) < tolerance
    return bool(near or p[0] == '<=' and a < b)


def counterexample(statement: str) -> Bound | None:
    p = term(statement)
    coarse = 'oo:' in statement.partition('sum(')[2] or 'integral' in statement
    # Far out, erf rounds to 1; and a sign needs few digits.
    coarse |= 'erfinv(erf(' in statement or ': 0 < ' in statement
    if is_arithmetical(p):  # where it converges quickly
        p, coarse = term(statement.replace(', oo):', ' + 4, oo):', 1)), True
    tolerance = 1e-7 if coarse else TOLERANCE
    with mp.workdps(40 if coarse else 150):
        cases = list(instances(p[1], (), coarse)) if p[0] == 'forall' else [(p, (), True)]
        assert cases
        random.shuffle(cases)
        cases.sort(key=lambda case: not case[2])
        tried = cases[:MOST_SAMPLES // 5 if coarse else MOST_SAMPLES]
        return next((at for body, at, _ in tried if not holds(body, at, tolerance)), None)


class Lemmas(unittest.TestCase):
    def test_every_row_holds_at_its_samples(self) -> None:
        for name, statement in ask('lemmas').items():
            with self.subTest(name):
                random.seed(name)
                self.assertIsNone(counterexample(statement))

    def test_the_reference_gives_a_source_for_every_row(self) -> None:
        page = (pathlib.Path(__file__).parents[2] / 'docs/functions.md').read_text('utf-8')
        for name in ask('lemmas'):
            self.assertIn(f'`{name}`', page.partition('## Lemmas')[2])

    def test_false_rows_are_caught(self) -> None:
        for statement in [
                'forall x in [0, 1]: exists r in [0, 1]: dilog(x) = x + x^2/4 + 0.39*r*x^3',
                'forall w in [-1.01, oo): lambertw(w*exp(w)) = w',
                'forall s in (1, oo): sum(k in 2..oo: 1/k^s) = zeta(s)',
                'forall x in (0, 1): Si(x) <= x - x^3/18']:
            self.assertIsNotNone(counterexample(statement), statement)

"""Every field of every row of the function table, and its enclosures."""
import functools
import itertools
import math
import os
import random
import unittest
from typing import Any, Callable

from meaning import close, value
from oracles import ROWS, NoValue, Number, mp, real_value
from probe import Range, ask, enclose, term

ROUNDS = int(os.environ.get('ENCLOSE_TEST_ROUNDS', 24))
POINTS = [-20.25, -7, -3.5, -2, -1.25, -1, -0.5, -0.375, -0.3671875, -0.1875, -2**-20, 0, 2**-20,
          0.25, 0.875, 1, 1.125, 2, 4.5, 30.5]
ORDERS = [-2, -1.5, 0, 0.375, 1, 2]


class Row:
    def __init__(self, name: str, fields: dict[str, Any]):
        self.name = name
        self.fields = fields
        self.call = f'{name}(a, x)' if fields['order'] else f'{name}(x)'
        self.orders = ORDERS if fields['order'] else [0]
        self.points = list(itertools.product(self.orders, POINTS))

    def arguments(self, a: Number, x: Number) -> list[Number]:
        return [a, x] if self.fields['order'] else [x]

    @functools.cache
    def truth(self, a: Number, x: Number) -> Number:
        """None where it has no value."""
        try:
            return real_value(ROWS[self.name], *self.arguments(a, x))
        except NoValue:
            return None

    def field(self, name: str, a: Number, x: Number) -> Number:
        return value(term(self.fields[name]), {'a': a, 'x': x})

    def valued(self) -> list[tuple[float, float, Number]]:
        return [(a, x, y) for a, x in self.points if (y := self.truth(a, x)) is not None]

    def smooth(self) -> list[tuple[float, float, Number]]:
        return [(a, x, self.truth(a, x)) for a, x in self.points if self.field('smooth', a, x)]

    def random_box(self) -> tuple[Range, Range]:
        a, x, _ = random.choice(self.valued())
        width = 2**random.uniform(-12, 4)
        lo = x - width * random.choice([0, 1, random.random()])
        spread = random.choice([0, 0, 2**random.uniform(-40, 0)]) * self.fields['order']
        return (lo, lo + width), (a - spread * random.randint(0, 1), a + spread)


TABLE = [Row(*entry) for entry in ask('rows').items()]


def for_rows_with(field: str) -> Callable[[Callable[[Any, Row], None]], Callable[[Any], None]]:
    def decorate(test: Callable[[Any, Row], None]) -> Callable[[Any], None]:
        def run(self: unittest.TestCase) -> None:
            rows = [row for row in TABLE if row.fields.get(field)]
            self.assertTrue(rows)
            for row in rows:
                with self.subTest(row.name):
                    random.seed(row.name)
                    test(self, row)
        return run
    return decorate


def holds(ends: list[Number], y: Number) -> bool:
    return ends[0] <= y <= ends[1] or any(close(y, end, 1e-38) for end in ends if mp.isfinite(end))


def members(box: Range) -> list[float]:
    return [*box, min(max(round(box[1]), box[0]), box[1]), random.uniform(*box)]


class Fields(unittest.TestCase):
    def test_every_row_has_an_oracle(self) -> None:
        self.assertEqual({row.name for row in TABLE}, set(ROWS))

    @for_rows_with('domain')
    def test_domain(self, row: Row) -> None:
        for a, x in row.points:
            self.assertEqual(row.field('domain', a, x), row.truth(a, x) is not None, (a, x))

    @for_rows_with('continuous')
    def test_continuous(self, row: Row) -> None:
        for (a, x, y), side in itertools.product(row.valued(), (-1, 1)):
            near = row.truth(a, x + side * mp.ldexp(1, -100))
            self.assertTrue(near is None or abs(near - y) < 1e-9 * (1 + abs(y)), (a, x))

    @for_rows_with('smooth')
    def test_derivative(self, row: Row) -> None:
        step = mp.ldexp(1, -100)
        goes_on = ask('smooth ' + row.fields['derivative'])
        for (a, x, y), side in itertools.product(row.smooth(), (-1, 1)):
            slope = row.field('derivative', a, x)
            quotient = (row.truth(a, x + side * step) - y) / (side * step)
            self.assertLess(abs(quotient - slope), 1e-9 * (abs(y) + abs(slope) + 1e-9), (a, x))
            self.assertTrue(value(goes_on, {'a': a, 'x': x}), (a, x))

    @for_rows_with('definition')
    def test_definition(self, row: Row) -> None:
        for a, x, y in row.valued():
            with mp.workdps(500):
                self.assertTrue(close(row.field('definition', a, x), y, 1e-35), x)

    @for_rows_with('continuation')
    def test_continuation(self, row: Row) -> None:
        for a, x, y in row.smooth():
            self.assertTrue(close(row.field('continuation', a, x), y, 1e-35), x)

    @for_rows_with('vanishes')
    def test_vanishes(self, row: Row) -> None:
        """A change of sign shows a zero too, unless an integer between is a pole."""
        for (a, x, y), (b, z, w) in itertools.pairwise(row.valued()):
            self.assertTrue(y != 0 or row.field('vanishes', a, x) == 0, (a, x))
            poles = [n for n in range(math.ceil(x), math.ceil(z)) if row.truth(a, n) is None]
            if a == b and y * w < 0 and not poles:
                self.assertLessEqual(row.field('vanishes', a, x) * row.field('vanishes', a, z), 0)

    @for_rows_with('limit')
    def test_limit(self, row: Row) -> None:
        self.assertLess(abs(row.field('limit', 0, 0) - row.truth(0, 1e6)), 2e-6)

    @for_rows_with('odd')
    def test_odd(self, row: Row) -> None:
        for a, x, y in row.valued():
            self.assertTrue(close(row.truth(a, -x), -y, 1e-35), x)

    def test_values_at_0_and_1(self) -> None:
        for row, x in itertools.product(TABLE, (0, 1)):
            for a in row.orders if f'at {x}' in row.fields else []:
                self.assertEqual(row.truth(a, x), row.fields[f'at {x}'], row.name)


class Enclosures(unittest.TestCase):
    @for_rows_with('domain')
    def test_points_are_held_tightly(self, row: Row) -> None:
        for (a, x, y), bits in itertools.product(row.valued(), (53, 63, 120)):
            lo, hi = ends = enclose(row.call, bits, (x, x), (a, a))
            self.assertTrue(holds(ends, y), (a, x, bits))
            ulps = 4 if row.fields['arb'] or bits > 53 else 32
            size = abs(y)
            if bits == 53 and row.name in ('erf', 'erfc', 'gamma', 'lgamma', 'polygamma'):
                ulps = 256  # binary64 has its own code for these; two of them cancel at their zeros
                size += row.name in ('lgamma', 'polygamma') and a == 0
            if bits > 53 or abs(y) < 1e300:
                self.assertLessEqual(hi - lo, ulps * size / 2**bits + 1e-300, (a, x, bits))

    @for_rows_with('domain')
    def test_boxes_hold_their_values(self, row: Row) -> None:
        for _ in range(ROUNDS):
            x, a = row.random_box()
            wider = (random.choice([x[0]] * 7 + [-math.inf]),
                     random.choice([x[1]] * 7 + [math.inf]))
            results = [enclose(row.call, bits, wider, a) for bits in (53, 63)]
            for at in zip(members(a), random.sample(members(x), 4)):
                y = row.truth(*at)
                self.assertTrue(y is None or all(holds(ends, y) for ends in results), (x, a, at))

    @for_rows_with('smooth')
    def test_narrow_boxes_overestimate_by_a_bounded_factor(self, row: Row) -> None:
        for a, x, y in (point for point in row.smooth() if abs(point[1]) > 0.1):
            width = 2**-24
            lo, hi = enclose(row.call, 63, (x, x + width), (a, a))
            scale = abs(row.field('derivative', a, x)) + abs(y) + 1
            factor = 1e4 if 'zeta' in row.name and min(x, a + 1) < 1 else 100  # Arb's sums cancel
            self.assertLess(hi - lo, factor * width * scale, (a, x))

    @for_rows_with('arb')
    def test_binary64_holds_what_the_checker_finds_on_a_part(self, row: Row) -> None:
        for _ in range(5 * ROUNDS):
            x, a = row.random_box()
            part = sorted(random.sample([*members(x), math.nextafter(*x)], 2))
            if any(row.field('domain', a[1], end) for end in part):
                outer = enclose(row.call, 53, x, a)
                inner = enclose(row.call, 63, (part[0], part[1]), a)
                self.assertTrue(outer[0] <= inner[0] and inner[1] <= outer[1], (x, a, part))

    @for_rows_with('smooth')
    def test_complex_boxes_hold_the_continuation(self, row: Row) -> None:
        """The formula is shifted, so that the sign and the imaginary part both matter."""
        shown = 0
        for a, x, _ in random.choices(row.smooth(), k=ROUNDS):
            largest = random.choice([-6, 1])
            radius, height = (2**random.uniform(-9, largest) for _ in range(2))
            box = (x - radius, x + radius)
            ends = enclose(row.call + ' + x', random.choice([53, 63]), box, (a, a), height)
            shown += bool(ends)
            for re in members(box)[::3] if ends else []:
                z = mp.mpc(re, height * random.choice([1, -1, random.random()]))
                with mp.workdps(25):
                    modulus = abs(ROWS[row.name](*row.arguments(mp.mpf(a), z)) + z)
                self.assertTrue(holds(ends, modulus), (a, box, height, z))
        self.assertGreater(shown, 0)

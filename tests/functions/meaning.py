"""The value of a term that the probe printed, by mpmath."""
import operator
from typing import Any

from oracles import ROWS, Number, Oracle, mp, needs, real_value

Term = Any
Place = dict[str, Number]
Bound = tuple[Number, ...]


def binomial(x: Number, k: Number) -> Number:
    return needs(mp.isint(k)) * (mp.binomial(x, k) if k >= 0 else 0)


def power(x: Number, y: Number) -> Number:
    return needs(x != 0 or y >= 0) * x**y


OPERATIONS: dict[str, Oracle] = {
    '+': operator.add, '-': operator.sub, '*': operator.mul, '/': operator.truediv, '^': power,
    'min': min, 'max': max, 'binomial': binomial, 'neg': operator.neg, 'abs': abs,
    'floor': mp.floor, 'pi': lambda: +mp.pi,
}
RELATIONS: dict[str, Oracle] = {
    '<': operator.lt, '<=': operator.le, '=': operator.eq, '!=': operator.ne,
    'true': lambda: True, 'false': lambda: False, 'oo': lambda: mp.inf,
}


def end_of(end: Term, place: Place, bound: Bound) -> Number:
    return -mp.inf if end == ['neg', ['oo']] else value(end, place, bound)


def series(f: Oracle, lo: Number, hi: Number, is_fourier: bool = False) -> Number:
    if mp.isinf(lo):
        return series(f, 0, hi) + series(lambda k: f(-k), 1, mp.inf)
    if mp.isfinite(hi):
        return mp.fsum(f(mp.mpf(k)) for k in range(int(mp.ceil(lo)), int(mp.floor(hi)) + 1))
    head = series(f, lo, 299)
    if is_fourier:
        # A smooth cut-off errs by less than any power of the number of waves that it spans.
        return head + mp.fsum(f(mp.mpf(k)) * mp.erfc((k - 600) / mp.mpf(50)) / 2
                              for k in range(300, 900))
    if abs(f(mp.mpf(299))) <= 1e-15 * abs(head):
        return head
    if f(mp.mpf(300)) * f(mp.mpf(301)) < 0:
        return head + mp.nsum(f, [300, mp.inf], method='alternating')
    # The midpoint rule for the tail, with its first correction.
    tail = mp.quad(lambda u: f(299.5 * mp.exp(u)) * 299.5 * mp.exp(u), [0, 4, 30, 200])
    return head + tail + mp.diff(f, 299.5) / 24


def is_arithmetical(t: Term) -> bool:
    return any(name in str(t) for name in ("'$prime", "'moebius'", "'totient'"))


def frequency(t: Term, place: Place, bound: Bound) -> Number:
    """That of a sine or cosine of something linear in the innermost variable, or 0."""
    if t[0] == 'call' and t[1] in ('sin', 'cos'):
        return abs(value(t[2], place, (1, *bound)) - value(t[2], place, (0, *bound)))
    return max((frequency(u, place, bound) for u in t if isinstance(u, list)), default=0)


def head_value(kind: str, ranged: Term, place: Place, bound: Bound) -> Number:
    lo, hi = (end_of(end, place, bound) for end in ranged[4:6])
    _, condition, body = ranged[6]
    if kind == 'least':
        equation = body if condition == ['true'] else condition
        assert equation[0] == '='
        gap = ['-', *equation[1:]]
        root = mp.findroot(lambda t: value(gap, place, (t, *bound)), (lo, hi), solver='bisect',
                           tol=1e-16, maxsteps=70, verify=False)
        return needs(abs(value(gap, place, (root, *bound))) < 1e-12) * root
    if is_arithmetical(ranged):
        # Nothing smooth stands for the tail, so an infinite one must be negligible.
        points = [(k, *bound) for k in range(int(lo), int(min(hi, 299)) + 1)]
        members = [value(body, place, at) for at in points if value(condition, place, at)]
        return mp.fsum(members) if kind == 'sum' else mp.fprod(members)
    assert condition == ['true']

    def f(t: Number) -> Number:
        return 0 if kind == 'integral' and t in (lo, hi) else value(body, place, (t, *bound))
    if kind == 'sum':
        return series(f, lo, hi, "'sin'" in str(body) or "'cos'" in str(body))
    rate = frequency(body, place, bound) if mp.isinf(hi) and lo in (0, -hi) else 0
    if rate and abs(f(mp.mpf(30))) > 1e-20:
        with mp.workdps(12):
            return mp.quadosc(f if mp.isfinite(lo) else lambda t: f(t) + f(-t), [0, hi],
                              zeros=lambda n: 2 * mp.pi * n / rate)
    return mp.quad(f, [lo, *(t for t in (-8, -2, 0, 2, 8) if lo < t < hi), hi])


def value(t: Term, place: Place, bound: Bound = ()) -> Number:
    """Raises NoValue where the term has none."""
    kind, *parts = t
    if kind == 'number':
        return mp.mpf(parts[0]) / parts[1]
    if kind in ('variable', 'bound'):
        return mp.mpf(place[parts[0]] if kind == 'variable' else bound[parts[0]])
    if kind in ('sum', 'product', 'integral', 'least'):
        return head_value(kind, parts[0], place, bound)
    if kind == 'if':
        return value(parts[1 if value(parts[0], place, bound) else 2], place, bound)
    if kind in ('and', 'or'):
        return (all if kind == 'and' else any)(value(part, place, bound) for part in parts)
    oracle = ROWS[parts.pop(0)] if kind == 'call' else OPERATIONS.get(kind)
    arguments = [value(part, place, bound) for part in parts]
    return real_value(oracle, *arguments) if oracle else RELATIONS[kind](*arguments)


def close(a: Number, b: Number, tolerance: float) -> bool:
    return bool(abs(a - b) <= tolerance * max(abs(a), abs(b), tolerance))

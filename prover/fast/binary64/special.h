/* The error functions, and the gamma family on positive numbers. All but three polynomials is
 * interval arithmetic. docs/arithmetic.md gives the formulas. */
#pragma once

#include "fast/binary64/functions.h"

#define ERF_SERIES_END 0.75
#define LEAST_GAMMA_ARGUMENT 0x1p-40
#define LARGEST_GAMMA_ARGUMENT 171 /* beyond which it soon overflows */
#define LARGEST_ARGUMENT 0x1p50    /* of lgamma and polygamma */

enum {
    LARGEST_ORDER = 14,
    ASYMPTOTIC_FROM = 14,
    BERNOULLI_TERMS = sizeof bernoulli / sizeof *bernoulli
};

/* Not inlined: each is long, and is called for both ends. */
#define OUTLINE static __attribute__((noinline))

INLINE struct span around(vector value, double error)
{
    return (struct span){error - value, error + value};
}

INLINE struct span span_inverse(struct span a)
{
    return span_quotient(span_constant(1, 1), a);
}

/* For a, b >= 0, both bounded. */
INLINE struct span positive_product(struct span a, struct span b)
{
    return (struct span){a.minus_lo * magnitude(b.minus_lo), a.hi * b.hi};
}

INLINE struct span one_less(struct span a)
{
    return span_shift(span_neg(a), 1);
}

/* erf |x| and erfc |x|. */
struct error_functions {
    struct span erf, erfc;
};

/* Beyond the clamp, erfc lies between 0 and the least double. */
OUTLINE struct error_functions error_functions_at(vector x)
{
    vector near = smaller(magnitude(x), splat(ERF_SERIES_END));
    struct span erf = span_scale(around(POLYNOMIAL(erf_series, near * near), ERF_ERROR), near);

    vector far = clamp(magnitude(x), ERF_SERIES_END, 28);
    struct span scaled = around(POLYNOMIAL(erfc_series, (far - 3) / (far + 3)), ERFC_ERROR);
    scaled = span_quotient(scaled, span_shift(span_point(far), 0.5));
    vector head = (vector)((bits)far >> 27 << 27); /* its square and far - head are exact */
    struct span rest = span_scale(span_add(span_point(far), span_point(head)), far - head);
    struct span erfc =
        positive_product(positive_product(scaled, span_exp(span_neg(rest))), exp_at(-head * head));

    mask small = magnitude(x) <= ERF_SERIES_END;
    return (struct error_functions){span_choose(small, erf, one_less(erfc)),
                                    span_choose(small, one_less(erf), erfc)};
}

INLINE struct span span_erf(struct span a)
{
    return (struct span){odd_above(a.minus_lo, error_functions_at(a.minus_lo).erf),
                         odd_above(a.hi, error_functions_at(a.hi).erf)};
}

INLINE struct span erfc_at(vector x)
{
    struct span erfc = error_functions_at(x).erfc;
    return span_choose(x < 0, span_shift(span_neg(erfc), 2), erfc);
}

INLINE struct span span_erfc(struct span a)
{
    return rising(erfc_at(a.hi), erfc_at(-a.minus_lo));
}

/* gamma x is exp(logarithm) times the factor, or divided by it. */
struct shifted_gamma {
    struct span logarithm, factor;
    mask divides;
};

/* With x = k + r, gamma x = gamma(2 + r) (2 + r) ... (k - 1 + r). Each of those sums is exact. */
OUTLINE struct shifted_gamma shift_gamma(vector x)
{
    vector k = nearest_integer(x);
    vector r = x - k;
    struct span factor = span_point(choose(k < 2, x, splat(1)));
    factor = span_choose(k < 1, span_scale(span_shift(factor, 1), x), factor);
    for (vector j = splat(2); lanes_where(j < k); j += 1)
        factor = span_scale(factor, choose(j < k, j + r, splat(1)));
    return (struct shifted_gamma){end_times(r, around(POLYNOMIAL(lgamma_series, r), LGAMMA_ERROR)),
                                  factor, k < 2};
}

INLINE struct span gamma_at(vector x)
{
    struct shifted_gamma g = shift_gamma(clamp(x, LEAST_GAMMA_ARGUMENT, LARGEST_GAMMA_ARGUMENT));
    struct span value = span_exp(g.logarithm);
    return span_choose(g.divides, span_quotient(value, g.factor),
                       positive_product(value, g.factor));
}

/* The sum over k >= 1 of B_2k/(2k)! (n + 1) ... (n + 2k - 1)/y^2k, given 1/y and the first of those
 * products. By the Euler-Maclaurin formula it lies between any two consecutive partial sums. */
INLINE struct span bernoulli_series(struct span inverse, vector n, vector first)
{
    struct span square = positive_product(inverse, inverse);
    struct span sum =
        span_hull(span_constant(0, 0), span_constant(bernoulli[BERNOULLI_TERMS - 1][0],
                                                     bernoulli[BERNOULLI_TERMS - 1][1]));
    for (int k = BERNOULLI_TERMS - 1; k > 0; k--)
        sum = span_add(span_mul(sum, span_scale(square, (n + 2.0 * k) * (n + (2.0 * k + 1)))),
                       span_constant(bernoulli[k - 1][0], bernoulli[k - 1][1]));
    return span_mul(sum, span_scale(square, first));
}

/* Stirling's series is the one above for n = -1, less its zero factor. */
OUTLINE struct span lgamma_at(vector x)
{
    struct span value = span_constant(0, 0);
    mask far = x > ASYMPTOTIC_FROM;
    if (lanes_where(~far)) {
        struct shifted_gamma g = shift_gamma(clamp(x, LEAST_GAMMA_ARGUMENT, ASYMPTOTIC_FROM));
        struct span shift = span_log(g.factor);
        value = span_add(g.logarithm, span_choose(g.divides, span_neg(shift), shift));
    }
    if (!lanes_where(far))
        return value;
    vector y = clamp(x, ASYMPTOTIC_FROM, LARGEST_ARGUMENT);
    struct span rest = span_add(bernoulli_series(span_inverse(span_point(y)), splat(-1), y),
                                span_constant(LOG_ROOT_TAU_BELOW, LOG_ROOT_TAU_ABOVE));
    struct span logarithm = span_shift(log_at(y, (mask){0}, y), -1);
    struct span main = span_scale(logarithm, y - 0.5); /* y - 1/2 is exact */
    return span_choose(far, span_add(main, span_shift(rest, -0.5)), value);
}

/* Both gamma and its logarithm fall, and then rise. */
INLINE struct span over_valley(struct span a, struct span first, struct span last, double least)
{
    struct span range = span_hull(first, last);
    mask turns = (-a.minus_lo <= GAMMA_TURN_ABOVE) & (a.hi >= GAMMA_TURN_BELOW);
    return (struct span){choose(turns, larger(range.minus_lo, splat(-least)), range.minus_lo),
                         range.hi};
}

INLINE struct span span_gamma(struct span a)
{
    return over_valley(a, gamma_at(-a.minus_lo), gamma_at(a.hi), GAMMA_LEAST);
}

INLINE struct span span_lgamma(struct span a)
{
    return over_valley(a, lgamma_at(-a.minus_lo), lgamma_at(a.hi), LGAMMA_LEAST);
}

/* For a > 0 and an integer n from 0 to LARGEST_ORDER. */
INLINE struct span lanewise_power(struct span a, vector n)
{
    struct span power = span_constant(1, 1);
    for (vector j = splat(0); lanes_where(j < n); j += 1)
        power = span_choose(j < n, positive_product(power, a), power);
    return power;
}

/* n! times the sum of (x + j)^(-n - 1) over j >= 0, or minus digamma for n = 0. The terms from
 * y = x + ASYMPTOTIC_FROM on give y^-n (1/n + 1/(2y) + the series), with -log y for 1/0. */
OUTLINE struct span polygamma_sum_at(vector end, vector n)
{
    struct span x = span_point(clamp(end, LEAST_GAMMA_ARGUMENT, LARGEST_ARGUMENT));
    struct span y = span_shift(x, ASYMPTOTIC_FROM);
    struct span inverse = span_inverse(y);
    struct span sum =
        span_add(bernoulli_series(inverse, n, n + 1), span_scale(inverse, splat(0.5)));
    sum = span_add(sum, span_choose(n > 0, span_inverse(span_point(larger(n, splat(1)))),
                                    span_constant(0, 0)));
    sum = positive_product(sum, lanewise_power(inverse, n));
    for (int j = ASYMPTOTIC_FROM - 1; j >= 0; j--)
        sum = span_add(sum, lanewise_power(span_inverse(span_shift(x, j)), n + 1));
    vector factorial = splat(1);
    for (vector j = splat(2); lanes_where(j <= n); j += 1)
        factorial *= choose(j <= n, j, splat(1));
    if (lanes_where(n == 0))
        sum = span_choose(n == 0, span_add(sum, span_neg(span_log(y))), sum);
    return span_scale(sum, factorial);
}

INLINE struct span span_polygamma(struct span a, struct span order)
{
    vector n = clamp(order.hi, 0, LARGEST_ORDER);
    struct span sum = rising(polygamma_sum_at(a.hi, n), polygamma_sum_at(-a.minus_lo, n));
    return span_choose(residue(n, 2) == 0, span_neg(sum), sum);
}

/* The lanes for which the functions above are meaningless. */
INLINE mask beyond_reals(struct span imaginary)
{
    return (imaginary.minus_lo != 0) | (imaginary.hi != 0);
}

INLINE mask beyond_gamma(struct span a, double most)
{
    return (-a.minus_lo < LEAST_GAMMA_ARGUMENT) | (a.hi > most);
}

INLINE mask beyond_orders(struct span order)
{
    vector n = ceiling(clamp(order.hi, 0, LARGEST_ORDER));
    return (order.hi != n) | (-order.minus_lo != n);
}

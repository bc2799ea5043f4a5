/* Functions of one interval whose shape is known, from correctly rounded values. */
#include "checker/arith/interval.h"

enum {
    /* Reducing 2^e modulo pi takes e bits of pi. */
    LARGEST_PERIODIC_EXPONENT = 1 << 14,
};

static const struct monotone {
    double from, to; /* the domain */
    bool open, decreasing, even;
} monotone[ARITH_OPS] = {
    [ARITH_FLOOR] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_SQRT] = {.from = 0, .to = INFINITY},
    [ARITH_CBRT] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_EXP] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_EXPM1] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_LOG] = {.from = 0, .to = INFINITY, .open = true},
    [ARITH_LOG1P] = {.from = -1, .to = INFINITY, .open = true},
    [ARITH_ASIN] = {.from = -1, .to = 1},
    [ARITH_ACOS] = {.from = -1, .to = 1, .decreasing = true},
    [ARITH_ATAN] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_SINH] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_COSH] = {.from = -INFINITY, .to = INFINITY, .even = true},
    [ARITH_TANH] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_ASINH] = {.from = -INFINITY, .to = INFINITY},
    [ARITH_ACOSH] = {.from = 1, .to = INFINITY},
    [ARITH_ATANH] = {.from = -1, .to = 1, .open = true},
};

static void interval_at(mpfi_ptr out, enum arith_op op, mpfr_srcptr x)
{
    interval_close(out, rounded_value(&out->left, op, x, MPFR_RNDD) != 0);
}

static void between(mpfi_ptr out, enum arith_op op, mpfr_srcptr least, mpfr_srcptr most)
{
    if (mpfr_equal_p(least, most)) {
        interval_at(out, op, least);
        return;
    }
    rounded_value(&out->left, op, least, MPFR_RNDD);
    rounded_value(&out->right, op, most, MPFR_RNDU);
}

/* Cuts x at an end of the domain, which lies below (side -1) or above it. False if none is left. */
static bool clip(mpfi_ptr x, double end, int side, bool open)
{
    if (isinf(end))
        return true;
    mpfr_ptr near = side < 0 ? &x->left : &x->right;
    int far = mpfr_cmp_si(side < 0 ? &x->right : &x->left, (long)end);
    if (far == 0 ? open : (far < 0) == (side < 0))
        return false;
    if ((mpfr_cmp_si(near, (long)end) < 0) == (side < 0))
        mpfr_set_si(near, (long)end, MPFR_RNDN);
    return true;
}

/* At an open or infinite end of the domain MPFR gives the limit. */
void interval_monotone(mpfi_ptr out, enum arith_op op, mpfi_srcptr a)
{
    const struct monotone *shape = &monotone[op];
    bool inside = isinf(shape->from) || sign_of(&a->left) > 0;
    if (inside && shape->from <= 0 && isinf(shape->to) && !shape->even) {
        between(out, op, &a->left, &a->right);
        return;
    }
    INTERVAL(x, interval_precision(a));
    if (shape->even)
        interval_abs(x, a);
    else
        interval_set(x, &a->left, &a->right);

    if (!clip(x, shape->from, -1, shape->open) || !clip(x, shape->to, 1, shape->open))
        interval_whole(out);
    else if (shape->decreasing)
        between(out, op, &x->right, &x->left);
    else
        between(out, op, &x->left, &x->right);
}

/* Encloses cos x or sin x, and returns k modulo 4 such that k pi/2 <= x <= (k + 1) pi/2. */
static unsigned wave_at(mpfi_ptr out, bool cosine, mpfr_srcptr x)
{
    bool other = rounded_wave(&out->left, cosine, x);
    bool own = sign_of(&out->left) >= 0;
    interval_close(out, !mpfr_zero_p(x)); /* both are irrational at any other rational */
    return (cosine ? other : own) ? own != other : 2U + (own != other);
}

static bool reducible(mpfr_srcptr x)
{
    return mpfr_zero_p(x) ||
           (mpfr_regular_p(x) && mpfr_get_exp(x) <= LARGEST_PERIODIC_EXPONENT + mpfr_get_prec(x));
}

/* Sets `out` to the hull of the wave at the ends of a, unless the result is 15. Bit k of the result
 * says that a holds a multiple of pi/2 that is k modulo 4; only at 0 may an end go unreported. */
static unsigned turning_points(mpfi_ptr out, bool cosine, mpfi_srcptr a)
{
    MPFR_DECL_INIT(width, interval_precision(a));
    mpfr_sub(width, &a->right, &a->left, MPFR_RNDD);
    if (mpfr_cmp_ui(width, 7) >= 0 || !reducible(&a->left) || !reducible(&a->right))
        return 15;
    unsigned first = wave_at(out, cosine, &a->left);
    if (interval_is_point(a))
        return 0;
    INTERVAL(end, interval_precision(out));
    unsigned crossed = (wave_at(end, cosine, &a->right) - first) % 4;
    interval_include(out, end);

    /* The width is at most (crossed + 1) pi/2, or with a further turn at least (crossed + 3) pi/2.
     * The integers 2, 4, 6 and 8 lie between the two. */
    if (mpfr_cmp_ui(width, 2 + 2 * crossed) >= 0)
        return 15;
    unsigned points = 0;
    for (unsigned k = 1; k <= crossed; k++)
        points |= 1U << (first + k) % 4;
    return points;
}

void interval_periodic(mpfi_ptr out, enum arith_op op, mpfi_srcptr a)
{
    bool cosine = op == ARITH_COS;
    unsigned points = turning_points(out, cosine, a);
    if (op == ARITH_TAN) {
        if (points & (1U << 1 | 1U << 3))
            interval_whole(out);
        else
            between(out, op, &a->left, &a->right);
        return;
    }
    if (points & 1U << (cosine ? 0 : 1))
        mpfr_set_si(&out->right, 1, MPFR_RNDU);
    if (points & 1U << (cosine ? 2 : 3))
        mpfr_set_si(&out->left, -1, MPFR_RNDD);
}

/* Encloses x log x, and returns the sign of the slope 1 + log x, or 0 if that is in doubt. */
static int xlogx_at(mpfi_ptr out, mpfr_srcptr x)
{
    INTERVAL(logarithm, interval_precision(out) + GUARD_BITS);
    interval_at(logarithm, ARITH_LOG, x);
    interval_mul(out, POINT(x), logarithm);
    return (mpfr_cmp_si(&logarithm->left, -1) > 0) - (mpfr_cmp_si(&logarithm->right, -1) < 0);
}

/* The function is convex, with the least value -1/e. */
void interval_xlogx(mpfi_ptr out, mpfi_srcptr a)
{
    INTERVAL(x, interval_precision(a));
    interval_set(x, &a->left, &a->right);
    if (!clip(x, 0, -1, false)) {
        interval_whole(out);
        return;
    }
    int first_slope = xlogx_at(out, &x->left);
    if (interval_is_point(x))
        return;
    INTERVAL(end, interval_precision(out));
    int last_slope = xlogx_at(end, &x->right);
    interval_include(out, end);
    if (first_slope <= 0 && last_slope >= 0) {
        mpfr_set_si(&out->left, -1, MPFR_RNDN);
        mpfr_exp(&out->left, &out->left, MPFR_RNDU);
        mpfr_neg(&out->left, &out->left, MPFR_RNDD);
    }
}

/* Sums, products, quotients and powers of intervals, with correctly rounded ends. */
#include "checker/arith/interval.h"

#include <stdlib.h>

typedef int (*real_operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

void interval_whole(mpfi_ptr out)
{
    mpfr_set_inf(&out->left, -1);
    mpfr_set_inf(&out->right, 1);
}

void interval_set(mpfi_ptr out, mpfr_srcptr lo, mpfr_srcptr hi)
{
    mpfr_set(&out->left, lo, MPFR_RNDD);
    mpfr_set(&out->right, hi, MPFR_RNDU);
}

void interval_include(mpfi_ptr out, mpfi_srcptr a)
{
    mpfr_min(&out->left, &out->left, &a->left, MPFR_RNDD);
    mpfr_max(&out->right, &out->right, &a->right, MPFR_RNDU);
}

void interval_empty(mpfi_ptr out)
{
    mpfr_set_inf(&out->left, 1);
    mpfr_set_inf(&out->right, -1);
}

void interval_negate(mpfi_ptr out)
{
    mpfr_swap(&out->left, &out->right);
    mpfr_neg(&out->left, &out->left, MPFR_RNDD);
    mpfr_neg(&out->right, &out->right, MPFR_RNDU);
}

/* Zero ends come out as +0. */
void interval_abs(mpfi_ptr out, mpfi_srcptr a)
{
    bool rightward = mpfr_cmpabs(&a->left, &a->right) <= 0;
    mpfr_abs(&out->left, rightward ? &a->left : &a->right, MPFR_RNDD);
    mpfr_abs(&out->right, rightward ? &a->right : &a->left, MPFR_RNDU);
    if (sign_of(&a->left) < 0 && sign_of(&a->right) > 0)
        mpfr_set_zero(&out->left, 1);
}

void interval_add(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b)
{
    mpfr_add(&out->left, &a->left, &b->left, MPFR_RNDD);
    mpfr_add(&out->right, &a->right, &b->right, MPFR_RNDU);
}

void interval_sub(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b)
{
    mpfr_sub(&out->left, &a->left, &b->right, MPFR_RNDD);
    mpfr_sub(&out->right, &a->right, &b->left, MPFR_RNDU);
}

/* The range of f(x, y) = g(h(x) y), for increasing g and h: it is reached at the corners that the
 * signs of h(x) and y pick. `lo` and `hi` are the signs of h at the ends of a. */
static inline void corners(mpfi_ptr out, real_operation f, mpfi_srcptr a, int lo, int hi,
                           mpfi_srcptr b)
{
    mpfr_srcptr first = &b->left;
    mpfr_srcptr last = &b->right;
    bool positive = sign_of(first) >= 0;
    bool negative = !positive && sign_of(last) <= 0;
    if (positive) {
        f(&out->left, &a->left, lo >= 0 ? first : last, MPFR_RNDD);
        f(&out->right, &a->right, hi >= 0 ? last : first, MPFR_RNDU);
    } else if (negative) {
        f(&out->left, &a->right, hi >= 0 ? first : last, MPFR_RNDD);
        f(&out->right, &a->left, lo >= 0 ? last : first, MPFR_RNDU);
    } else if (lo >= 0) {
        f(&out->left, &a->right, first, MPFR_RNDD);
        f(&out->right, &a->right, last, MPFR_RNDU);
    } else {
        f(&out->left, &a->left, last, MPFR_RNDD);
        f(&out->right, &a->left, first, MPFR_RNDU);
        if (hi > 0) {
            INTERVAL(other, interval_precision(out));
            f(&other->left, &a->right, first, MPFR_RNDD);
            f(&other->right, &a->right, last, MPFR_RNDU);
            interval_include(out, other);
        }
    }
}

/* Infinity is not a member, so zero times an infinite end is zero. */
static int multiply_ends(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t direction)
{
    if (!mpfr_zero_p(x) && !mpfr_zero_p(y))
        return mpfr_mul(out, x, y, direction);
    mpfr_set_zero(out, 1);
    return 0;
}

void interval_mul(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b)
{
    corners(out, multiply_ends, a, sign_of(&a->left), sign_of(&a->right), b);
}

static void divide_ends(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t direction)
{
    if (mpfr_zero_p(x))
        mpfr_set_zero(out, 1);
    else if (mpfr_zero_p(y))
        mpfr_set_inf(out, direction == MPFR_RNDD ? -1 : 1);
    else
        mpfr_div(out, x, y, direction);
}

void interval_div(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b)
{
    bool positive = sign_of(&b->right) > 0;
    bool negative = sign_of(&b->left) < 0;
    bool zero = mpfr_zero_p(&a->left) && mpfr_zero_p(&a->right);
    if (positive == negative && !(positive && zero)) {
        interval_whole(out);
        return;
    }
    mpfr_srcptr least = positive ? &a->left : &a->right;
    mpfr_srcptr most = positive ? &a->right : &a->left;
    divide_ends(&out->left, least, sign_of(least) >= 0 ? &b->right : &b->left, MPFR_RNDD);
    divide_ends(&out->right, most, sign_of(most) >= 0 ? &b->left : &b->right, MPFR_RNDU);
}

/* MPFR's general power is slow, and these can start from an exact square. */
static int power_of_end(mpfr_ptr out, mpfr_srcptr x, unsigned long n, mpfr_rnd_t direction)
{
    if (n == 2)
        return mpfr_sqr(out, x, direction);
    if (n > 4 || n < 2 || !mpfr_regular_p(x) || labs(mpfr_get_exp(x)) > 1 << 20)
        return mpfr_pow_ui(out, x, n, direction);
    MPFR_DECL_INIT(square, 2 * mpfr_get_prec(x));
    mpfr_sqr(square, x, direction);
    return n == 3 ? mpfr_mul(out, square, x, direction) : mpfr_sqr(out, square, direction);
}

void interval_power(mpfi_ptr out, mpfi_srcptr a, unsigned long n)
{
    if (n % 2 == 0 && sign_of(&a->left) < 0) {
        interval_abs(out, a);
        a = out;
    }
    if (interval_is_point(a)) {
        interval_close(out, power_of_end(&out->left, &a->left, n, MPFR_RNDD) != 0);
        return;
    }
    power_of_end(&out->left, &a->left, n, MPFR_RNDD);
    power_of_end(&out->right, &a->right, n, MPFR_RNDU);
}

/* Adds sign |x|^y to `out`, for x in a and y in b. At zero and infinite ends mpfr_pow gives the
 * limit along the edge. */
static void include_powers(mpfi_ptr out, int sign, mpfi_srcptr a, mpfi_srcptr b)
{
    INTERVAL(base, interval_precision(a));
    INTERVAL(range, interval_precision(out));
    interval_abs(base, a);
    if (interval_is_point(base) && interval_is_point(b))
        interval_close(range, rounded_power(&range->left, &base->left, &b->left, MPFR_RNDD) != 0);
    else
        corners(range, rounded_power, base, mpfr_cmp_ui(&base->left, 1),
                mpfr_cmp_ui(&base->right, 1), b);
    if (sign < 0)
        interval_negate(range);
    interval_include(out, range);
}

/* A negative base has powers at the even and at the odd integers of b. An end of the wrong parity
 * steps inward; a step that the precision cannot hold is not taken, which only widens the range. */
static void include_integer_powers(mpfi_ptr out, bool odd, mpfi_srcptr a, mpfi_srcptr b)
{
    INTERVAL(integers, interval_precision(b));
    mpfr_ceil(&integers->left, &b->left);
    mpfr_floor(&integers->right, &b->right);
    if (interval_is_point(integers) && is_odd(&integers->left) != odd)
        return;
    if (is_odd(&integers->left) != odd)
        mpfr_add_ui(&integers->left, &integers->left, 1, MPFR_RNDD);
    if (is_odd(&integers->right) != odd)
        mpfr_sub_ui(&integers->right, &integers->right, 1, MPFR_RNDU);
    if (mpfr_lessequal_p(&integers->left, &integers->right))
        include_powers(out, odd ? -1 : 1, a, integers);
}

void interval_pow(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b)
{
    MPFR_DECL_INIT(zero, MPFR_PREC_MIN);
    mpfr_set_zero(zero, 1);
    INTERVAL(part, interval_precision(a));
    interval_empty(out);

    if (sign_of(&a->right) > 0) {
        interval_set(part, sign_of(&a->left) > 0 ? &a->left : zero, &a->right);
        include_powers(out, 1, part, b);
    } else if (mpfr_zero_p(&a->right) && sign_of(&b->right) >= 0) {
        INTERVAL(exponent, interval_precision(b));
        interval_set(exponent, sign_of(&b->left) > 0 ? &b->left : zero, &b->right);
        interval_set(part, zero, zero);
        include_powers(out, 1, part, exponent);
    }
    if (sign_of(&a->left) < 0) {
        interval_set(part, &a->left, sign_of(&a->right) < 0 ? &a->right : zero);
        include_integer_powers(out, false, part, b);
        include_integer_powers(out, true, part, b);
    }
    if (mpfr_greater_p(&out->left, &out->right))
        interval_whole(out);
}

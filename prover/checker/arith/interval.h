/* The operations of arith.h on single intervals of MPFR numbers.
 *
 * Operands obey the contract of a register, and `out` is none of them. The sign of a zero end means
 * nothing here, whereas MPFI relies on it: pass an interval through interval_export before giving
 * it to MPFI. */
#pragma once

#include "checker/arith/arith.h"
#include "checker/base/arena.h"

#include <math.h>

/* Declares an interval on the stack. */
#define INTERVAL(name, precision)                                                                  \
    MPFR_DECL_INIT(name##_lo, precision);                                                          \
    MPFR_DECL_INIT(name##_hi, precision);                                                          \
    mpfi_t name = {{*name##_lo, *name##_hi}}

/* The MPFR number x as an interval, which shares its digits. */
#define POINT(x) (&(const __mpfi_struct){*(x), *(x)})
#define OO ((double)INFINITY)

/* Extra bits for a result that takes more than one rounding. */
enum { GUARD_BITS = 40 };

/* Any operation but those of three operands. It ignores `a`, `b` or `n` if it has none. */
void interval_operate(mpfi_ptr out, enum arith_op op, mpfi_srcptr a, mpfi_srcptr b, uint32_t n);

/* These round outward, between any precisions. Ends that make no interval give the whole line. */
void interval_import(mpfi_ptr out, mpfi_srcptr a);
void interval_export(mpfi_ptr out, mpfi_srcptr a);
void interval_from_doubles(mpfi_ptr out, double lo, double hi);
void interval_to_doubles(double *lo, double *hi, mpfi_srcptr a);
void interval_from_rational(mpfi_ptr out, mpq_srcptr value);

/* mpfi_init2 and mpfi_clear on a list that ends with NULL. */
void intervals_init(const mpfi_ptr *list, mpfr_prec_t precision);
void intervals_clear(const mpfi_ptr *list);

/* Makes each the whole line, with digits that live as long as the arena. */
void intervals_in_arena(struct arena *arena, mpfi_ptr values, size_t count, mpfr_prec_t precision);

/* algebraic.c */
void interval_whole(mpfi_ptr out);
void interval_set(mpfi_ptr out, mpfr_srcptr lo, mpfr_srcptr hi);
void interval_include(mpfi_ptr out, mpfi_srcptr a);
void interval_empty(mpfi_ptr out); /* no interval, but a start for interval_include */
void interval_meet(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b); /* `out` may be a */
void interval_negate(mpfi_ptr out);
void interval_abs(mpfi_ptr out, mpfi_srcptr a);
void interval_add(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b);
void interval_sub(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b);
void interval_mul(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b);
void interval_div(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b);
void interval_pow(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b);
void interval_power(mpfi_ptr out, mpfi_srcptr a, unsigned long n);

/* rounding.c: as MPFR's functions, with the same results. */
int rounded_value(mpfr_ptr out, enum arith_op op, mpfr_srcptr x, mpfr_rnd_t direction);
int rounded_power(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t direction);
/* Rounds cos x or sin x down, and returns whether the other is at least 0. */
bool rounded_wave(mpfr_ptr out, bool cosine, mpfr_srcptr x);
void rounding_free_cache(void);

/* elementary.c */
void interval_monotone(mpfi_ptr out, enum arith_op op, mpfi_srcptr a);
void interval_periodic(mpfi_ptr out, enum arith_op op, mpfi_srcptr a);
void interval_xlogx(mpfi_ptr out, mpfi_srcptr a);

static inline int sign_of(mpfr_srcptr x)
{
    return mpfr_sgn(x);
}

/* Of an integer or an infinity. */
static inline bool is_odd(mpfr_srcptr n)
{
    return mpfr_regular_p(n) && mpfr_get_exp(n) == mpfr_min_prec(n);
}

static inline bool interval_is_point(mpfi_srcptr a)
{
    return mpfr_equal_p(&a->left, &a->right);
}

static inline mpfr_prec_t interval_precision(mpfi_srcptr a)
{
    return mpfr_get_prec(&a->left);
}

/* Completes an interval whose lower end is a value rounded down. */
static inline void interval_close(mpfi_ptr out, bool inexact)
{
    mpfr_set(&out->right, &out->left, MPFR_RNDU);
    if (inexact)
        mpfr_nextabove(&out->right);
}

/* Correctly rounded values of the elementary functions at points.
 *
 * Arb is several times as fast as MPFR, and a ball with some spare bits nearly always tells how its
 * value rounds. Where it does not, MPFR is asked. The result is the same either way. */
#include "checker/arith/flint.h"
#include "checker/arith/interval.h"
#include "checker/base/table.h"

#include <stdlib.h>

enum {
    SPARE_BITS = 24,
    LARGEST_EXPONENT = 64,    /* of an argument that Arb is given */
    LARGEST_RESULT = 1 << 28, /* its exponent, well within MPFR's range */
    MEMORY_SIZE = 1 << 11,
    MOST_BITS_FOR_ALL = 1 << 10, /* longer values take only a few places */
    FEW_PLACES = 61,
};

/* The floor of x fits in the precision of x, so this rounds only where `out` is shorter. */
static int rounded_floor(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t direction)
{
    if (mpfr_get_prec(out) < mpfr_get_prec(x))
        return mpfr_rint_floor(out, x, direction);
    mpfr_floor(out, x);
    return 0;
}

static const struct {
    int (*rounded)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    void (*ball)(arb_ptr, arb_srcptr, slong);
} functions[ARITH_OPS] = {
    [ARITH_FLOOR] = {rounded_floor, NULL},   [ARITH_SQRT] = {mpfr_sqrt, NULL},
    [ARITH_CBRT] = {mpfr_cbrt, NULL},        [ARITH_EXP] = {mpfr_exp, arb_exp},
    [ARITH_EXPM1] = {mpfr_expm1, arb_expm1}, [ARITH_LOG] = {mpfr_log, arb_log},
    [ARITH_LOG1P] = {mpfr_log1p, arb_log1p}, [ARITH_TAN] = {mpfr_tan, arb_tan},
    [ARITH_ASIN] = {mpfr_asin, arb_asin},    [ARITH_ACOS] = {mpfr_acos, arb_acos},
    [ARITH_ATAN] = {mpfr_atan, arb_atan},    [ARITH_SINH] = {mpfr_sinh, arb_sinh},
    [ARITH_COSH] = {mpfr_cosh, arb_cosh},    [ARITH_TANH] = {mpfr_tanh, arb_tanh},
    [ARITH_ASINH] = {mpfr_asinh, arb_asinh}, [ARITH_ACOSH] = {mpfr_acosh, arb_acosh},
    [ARITH_ATANH] = {mpfr_atanh, arb_atanh},
};

/* The balls of one function at one point; for ARITH_SIN, the sine and the cosine. */
struct entry {
    enum arith_op op;
    slong bits;
    arb_struct x[1], values[2];
};

/* Neighbouring boxes share their ends, so each thread keeps its recent values. Arb's zero is all
 * zero bytes. */
static _Thread_local struct memory {
    struct entry entries[MEMORY_SIZE], nearby;
    arb_t x, step;
} * memory;

void rounding_free_cache(void)
{
    if (!memory)
        return;
    for (size_t i = 0; i <= MEMORY_SIZE; i++) {
        struct entry *entry = i < MEMORY_SIZE ? &memory->entries[i] : &memory->nearby;
        arb_clear(entry->x);
        arb_clear(entry->values);
        arb_clear(entry->values + 1);
    }
    arb_clear(memory->x);
    arb_clear(memory->step);
    flint_free(memory);
    memory = NULL;
}

static bool suits_arb(mpfr_srcptr x)
{
    return mpfr_regular_p(x) && labs(mpfr_get_exp(x)) <= LARGEST_EXPONENT && rounds_to_nearest();
}

static bool has_step(enum arith_op op)
{
    return op == ARITH_SIN || op == ARITH_EXP || op == ARITH_LOG || op == ARITH_ATAN;
}

/* By Taylor's theorem, for |d| <= 1/2 each of these holds to within d^2:
 *   sin(x + d) = sin x + d cos x,   exp(x + d)/exp x = 1 + d,
 *   cos(x + d) = cos x - d sin x,   log(x (1 + d)) = log x + d,
 *   atan(x + d) = atan x + d/(1 + x^2).
 * So the second end of a narrow interval costs little. False unless d^2 is negligible. */
static bool step_from(struct entry *out, const struct entry *from, bool cosine, arb_srcptr x,
                      arb_ptr d)
{
    slong bits = from->bits;
    arb_sub(d, x, from->x, bits);
    if (from->op == ARITH_LOG)
        arb_div(d, d, from->x, bits);
    mag_t error = {{0, 0}}; /* its exponent is small, so it owns no memory */
    arb_get_mag(error, d);
    if (mag_cmp_2exp_si(error, (SPARE_BITS / 2 - bits) / 2) > 0)
        return false;
    if (from->op == ARITH_SIN) {
        /* Only the sign of the other wave is wanted, and its slope is at most 1. */
        arb_set(&out->values[!cosine], &from->values[!cosine]);
        arb_add_error_mag(&out->values[!cosine], error);
        if (cosine)
            arb_neg(d, d);
        arb_fma(&out->values[cosine], d, &from->values[!cosine], &from->values[cosine], bits);
        mag_addmul(arb_radref(&out->values[cosine]), error, error);
        return true;
    }
    if (from->op == ARITH_ATAN) {
        arb_sqr(out->values, from->x, bits);
        arb_add_ui(out->values, out->values, 1, bits);
        arb_div(d, d, out->values, bits);
    }
    mag_addmul(arb_radref(d), error, error);
    if (from->op == ARITH_EXP)
        arb_fma(out->values, d, from->values, from->values, bits);
    else
        arb_add(out->values, d, from->values, bits);
    return true;
}

/* Valid until the next call. Where a step can serve, points with the same leading digits share
 * a place. */
static const struct entry *balls_at(enum arith_op op, bool cosine, mpfr_srcptr x,
                                    mpfr_prec_t precision)
{
    if (!memory)
        memory = flint_calloc(1, sizeof *memory);
    struct memory *m = memory;
    slong bits = precision + SPARE_BITS;
    arf_set_mpfr(arb_midref(m->x), x);
    const mp_limb_t *digits = mpfr_custom_get_significand(x);
    uint64_t leading = digits[(mpfr_get_prec(x) - 1) / GMP_NUMB_BITS] >> GMP_NUMB_BITS / 2;
    uint64_t key =
        leading << 32 ^ (uint64_t)(sign_of(x) * (mpfr_get_exp(x) + 128) * ARITH_OPS + op);
    size_t place =
        hash_mix(has_step(op) ? 0 : digits[0] >> 1, key) / (UINT64_MAX / MEMORY_SIZE + 1);
    struct entry *entry = &m->entries[bits <= MOST_BITS_FOR_ALL ? place : place % FEW_PLACES];
    bool alike = entry->op == op && entry->bits == bits;
    if (alike && arf_equal(arb_midref(entry->x), arb_midref(m->x)))
        return entry;
    if (alike && has_step(op) && step_from(&m->nearby, entry, cosine, m->x, m->step))
        return &m->nearby;
    entry->op = op;
    entry->bits = bits;
    arf_swap(arb_midref(entry->x), arb_midref(m->x));
    if (op == ARITH_SIN)
        arb_sin_cos(entry->values, entry->values + 1, entry->x, bits);
    else
        functions[op].ball(entry->values, entry->x, bits);
    return entry;
}

/* Whether the whole ball rounds as its middle does, and to the same side of the result. */
static bool rounds_alike(arb_srcptr ball, mpfr_srcptr out, mpfr_rnd_t direction)
{
    const fmpz exponent = ARF_EXP(arb_midref(ball));
    return !arf_is_special(arb_midref(ball)) && !COEFF_IS_MPZ(exponent) &&
           labs(exponent) < LARGEST_RESULT && arb_is_finite(ball) &&
           arb_can_round_mpfr(ball, mpfr_get_prec(out), direction);
}

int rounded_value(mpfr_ptr out, enum arith_op op, mpfr_srcptr x, mpfr_rnd_t direction)
{
    if (functions[op].ball && suits_arb(x)) {
        arb_srcptr ball = balls_at(op, false, x, mpfr_get_prec(out))->values;
        if (rounds_alike(ball, out, direction))
            return arf_get_mpfr(out, arb_midref(ball), direction);
    }
    return functions[op].rounded(out, x, direction);
}

bool rounded_wave(mpfr_ptr out, bool cosine, mpfr_srcptr x)
{
    if (suits_arb(x)) {
        const struct entry *at = balls_at(ARITH_SIN, cosine, x, mpfr_get_prec(out));
        arb_srcptr ball = &at->values[cosine];
        arb_srcptr other = &at->values[!cosine];
        if (rounds_alike(ball, out, MPFR_RNDD) && !arb_contains_zero(other)) {
            arf_get_mpfr(out, arb_midref(ball), MPFR_RNDD);
            return arf_sgn(arb_midref(other)) > 0;
        }
    }
    MPFR_DECL_INIT(other, mpfr_get_prec(out));
    mpfr_sin_cos(cosine ? other : out, cosine ? out : other, x, MPFR_RNDD);
    return sign_of(other) >= 0;
}

int rounded_power(mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t direction)
{
    if (suits_arb(x) && suits_arb(y) && sign_of(x) > 0 && !mpfr_integer_p(y)) {
        const struct entry *logarithm = balls_at(ARITH_LOG, false, x, mpfr_get_prec(out));
        slong bits = mpfr_get_prec(out) + SPARE_BITS;
        arb_ptr ball = memory->step;
        arf_set_mpfr(arb_midref(memory->x), y);
        arb_mul(ball, logarithm->values, memory->x, bits);
        arb_exp(ball, ball, bits);
        if (rounds_alike(ball, out, direction))
            return arf_get_mpfr(out, arb_midref(ball), direction);
    }
    return mpfr_pow(out, x, y, direction);
}

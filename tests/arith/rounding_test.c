/* The short cuts of the MPFI back end change no result. */
#include <criterion/criterion.h>
#include <math.h>

#include "checker/arith/special.h"
#include "samples.h"

TestSuite(rounding, .timeout = 600);

static int (*const by_mpfr[ARITH_OPS])(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = {
    [ARITH_EXP] = mpfr_exp,     [ARITH_EXPM1] = mpfr_expm1, [ARITH_LOG] = mpfr_log,
    [ARITH_LOG1P] = mpfr_log1p, [ARITH_SIN] = mpfr_sin,     [ARITH_COS] = mpfr_cos,
    [ARITH_TAN] = mpfr_tan,     [ARITH_ASIN] = mpfr_asin,   [ARITH_ACOS] = mpfr_acos,
    [ARITH_ATAN] = mpfr_atan,   [ARITH_SINH] = mpfr_sinh,   [ARITH_COSH] = mpfr_cosh,
    [ARITH_TANH] = mpfr_tanh,   [ARITH_ASINH] = mpfr_asinh, [ARITH_ACOSH] = mpfr_acosh,
    [ARITH_ATANH] = mpfr_atanh,
};

static const long precisions[] = {53, 63, 63, 64, 130, 1100};

/* Moves x by any share of itself down to an ulp, so that what is remembered of it is in reach. */
static void nudge(mpfr_ptr x)
{
    MPFR_DECL_INIT(step, 53);
    mpfr_mul_d(step, x, random_between(-1, 1), MPFR_RNDN);
    mpfr_div_2ui(step, step, 20 + random_below((uint64_t)mpfr_get_prec(x) - 18), MPFR_RNDN);
    mpfr_add(x, x, step, MPFR_RNDN);
}

static void expect_mpfrs_value(enum arith_op op, mpfr_srcptr x, mpfr_srcptr y, uint32_t n)
{
    INTERVAL(expected, mpfr_get_prec(x));
    INTERVAL(found, mpfr_get_prec(x));
    for (int upper = 0; upper < 2; upper++) {
        mpfr_ptr end = upper ? &expected->right : &expected->left;
        mpfr_rnd_t direction = upper ? MPFR_RNDU : MPFR_RNDD;
        if (op == ARITH_POW)
            mpfr_pow(end, x, y, direction);
        else if (op == ARITH_POWER)
            mpfr_pow_ui(end, x, n, direction);
        else
            by_mpfr[op](end, x, direction);
    }
    interval_operate(found, op, POINT(x), POINT(y), n);
    if (mpfi_bounded_p(expected) && !(encloses(found, expected) && encloses(expected, found)))
        cr_assert_fail("operation %d at %a, %ld bits", op, mpfr_get_d(x, MPFR_RNDN),
                       mpfr_get_prec(x));
}

Test(rounding, values_at_points_are_mpfrs)
{
    for (enum arith_op op = 0; op < ARITH_OPS; op = next_op(op)) {
        bool compared = by_mpfr[op] || op == ARITH_POW || op == ARITH_POWER;
        for (unsigned round = test_rounds(300); round > 0 && compared; round--) {
            struct sample point = random_point_of(random_sample(op));
            MPFR_DECL_INIT(x, precisions[round % 6]);
            MPFR_DECL_INIT(y, 53);
            mpfr_set_d(x, round % 5 ? point.operands[0].lo : random_between(-9, 9), MPFR_RNDN);
            mpfr_set_d(y, point.operands[1].lo, MPFR_RNDN);
            for (int i = 0; i < 6; i++) {
                expect_mpfrs_value(op, x, y, 2 + round % 4);
                if (i)
                    nudge(x);
            }
        }
    }
}

Test(rounding, loose_special_functions_stay_within_those_of_fewer_bits)
{
    unsigned loosened = 0;
    for (enum arith_op op = next_op(ARITH_SPECIAL); arith_is_special(op); op = next_op(op)) {
        const struct function *row = &function_table[op - ARITH_SPECIAL];
        for (unsigned round = test_rounds(arith_is_slow(op) ? 8 : 400); round > 0; round--) {
            long precision = round % 4 ? 63 : 140;
            INTERVAL(x, precision);
            INTERVAL(order, precision);
            INTERVAL(zero, precision);
            INTERVAL(loose, precision);
            INTERVAL(tight, precision);
            INTERVAL(coarse, precision - ARITH_LOOSE_BITS);
            double at = random_between(round % 2 ? 0 : -4, round % 3 ? 1 : 9);
            interval_from_doubles(x, at, at);
            interval_from_doubles(zero, 0, 0);
            at = row->has_order ? (double)random_below(5) / 2 : 0;
            interval_from_doubles(order, at, at);
            nudge(&x->left);
            interval_close(x, round % 5 != 0);
            interval_special(loose, row->enclosure, order, x, zero, true);
            interval_special(tight, row->enclosure, order, x, zero, false);
            interval_import(coarse, tight);
            cr_assert(encloses(coarse, loose), "%s", row->name);
            loosened += !encloses(tight, loose);

            INTERVAL(value, 2 * precision);
            interval_special(value, row->enclosure, order, POINT(&x->right), zero, false);
            cr_assert(!mpfi_bounded_p(value) || encloses(loose, value), "%s", row->name);
        }
    }
    cr_assert_gt(loosened, 0);
}

enum { REGISTERS = 6, PROGRAM_LENGTH = 5 };

static struct instruction random_step(void)
{
    static const enum arith_op ops[] = {ARITH_ADD, ARITH_SUB,     ARITH_MUL,     ARITH_LESS,
                                        ARITH_MIN, ARITH_AT_MOST, ARITH_MUL_ADD, ARITH_SELECT,
                                        ARITH_NEG, ARITH_COPY,    ARITH_PI};
    uint32_t fields[4];
    for (int i = 0; i < 4; i++)
        fields[i] = (uint32_t)random_below(REGISTERS);
    return (struct instruction){ops[random_below(sizeof ops / sizeof *ops)], fields[0], fields[1],
                                fields[2], fields[3]};
}

/* The second file has every register written before each step, so it can skip none. */
Test(rounding, skipped_steps_would_change_nothing)
{
    INTERVAL(found, 63);
    INTERVAL(expected, 63);
    for (unsigned round = test_rounds(300); round > 0; round--) {
        struct registers *files[] = {arith_mpfi.create(63), arith_mpfi.create(63)};
        struct instruction code[PROGRAM_LENGTH];
        for (int i = 0; i < PROGRAM_LENGTH; i++) {
            code[i] = random_step();
            arith_mpfi.reserve(files[i % 2], REGISTERS);
        }
        for (int turn = 0; turn < 100; turn++) {
            const struct instruction *step = &code[random_below(PROGRAM_LENGTH)];
            uint32_t to = (uint32_t)random_below(REGISTERS);
            double lo = (double)random_below(3) - 1;
            double hi = lo + (double)random_below(2);
            for (int i = 0; i < 2; i++) {
                if (turn % 3 == 0)
                    arith_mpfi.load(files[i], to, &lo, &hi);
                arith_mpfi.run(files[i], step, 1);
            }
            for (uint32_t i = 0; i < REGISTERS; i++) {
                arith_mpfi.read_lane(files[0], i, 0, found);
                arith_mpfi.read_lane(files[1], i, 0, expected);
                arith_mpfi.load_lane(files[1], i, 0, expected);
                if (!encloses(found, expected) || !encloses(expected, found))
                    cr_assert_fail("round %u, turn %d", round, turn);
            }
        }
        arith_mpfi.destroy(files[0]);
        arith_mpfi.destroy(files[1]);
    }
}

/* Special functions at extreme arguments and precisions. tests/functions covers the usual ones. */
#include <criterion/criterion.h>
#include <float.h>

#include "checker/arith/interval.h"
#include "samples.h"

TestSuite(special, .timeout = 600);

static int log_magnitude(mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t direction)
{
    return mpfr_lgamma(out, &(int){0}, x, direction);
}

static const struct {
    const char *name;
    int (*f)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    double from, to; /* where MPFR has it, and is quick */
} in_mpfr[] = {{"erf", mpfr_erf, -OO, OO},
               {"erfc", mpfr_erfc, -OO, OO},
               {"gamma", mpfr_gamma, -0x1p52, OO},
               {"lgamma", log_magnitude, -0x1p52, OO},
               {"polygamma", mpfr_digamma, -0x1p52, OO},
               {"$zeta", mpfr_zeta, 1, OO},
               {"zeta", mpfr_zeta, -1000, OO},
               {"Ei", mpfr_eint, -1e6, 1e6},
               {"dilog", mpfr_li2, -OO, 1},
               {"besselj", mpfr_j0, -OO, OO},
               {"bessely", mpfr_y0, 0, OO},
               {"airy_ai", mpfr_ai, -50, 50}};

static struct sample sample_of(const char *name, double order, double lo, double hi)
{
    return (struct sample){.op = special_op(name), .operands = {{lo, hi}, {0, 0}, {order, order}}};
}

Test(special, holds_mpfrs_value_and_is_within_an_ulp_of_it)
{
    const long precisions[] = {53, 63, 63, 200};
    for (size_t i = 0; i < sizeof in_mpfr / sizeof *in_mpfr; i++) {
        unsigned compared = 0;
        for (unsigned round = test_rounds(400); round > 0; round--) {
            INTERVAL(expected, precisions[round % 4]);
            INTERVAL(found, precisions[round % 4]);
            MPFR_DECL_INIT(at, DBL_MANT_DIG);
            struct range box = random_sample(ARITH_NEG).operands[0];
            double x = random_member(box);
            if (x <= in_mpfr[i].from || x > in_mpfr[i].to)
                continue;
            mpfr_set_d(at, x, MPFR_RNDN);
            int inexact = in_mpfr[i].f(&expected->left, at, MPFR_RNDD);
            if (!mpfr_number_p(&expected->left))
                continue;
            interval_close(expected, inexact != 0);
            struct sample sample = sample_of(in_mpfr[i].name, 0, box.lo, box.hi);
            evaluate(found, &arith_mpfi, sample);
            cr_assert(encloses(found, expected), "%s at %a: %s", in_mpfr[i].name, x,
                      describe(sample));
            evaluate(found, &arith_mpfi, sample_of(in_mpfr[i].name, 0, x, x));
            cr_assert(encloses(found, expected), "%s at %a", in_mpfr[i].name, x);
            if (inexact && (mpfr_zero_p(&expected->left) || mpfr_zero_p(&expected->right)))
                continue; /* an underflow */
            mpfr_nextbelow(&expected->left);
            mpfr_nextabove(&expected->right);
            cr_expect(encloses(expected, found), "%s is loose at %a", in_mpfr[i].name, x);
            compared++;
        }
        cr_assert_gt(compared, 0, "%s", in_mpfr[i].name);
    }
}

Test(special, exact_ranges_stay_exact)
{
    static const struct {
        const char *name;
        double order;
        struct range x, result;
    } known[] = {
        {"gamma", 0, {-0.0, 1}, {1, OO}},    {"gamma", 0, {3, 5}, {2, 24}},
        {"gamma", 0, {2, OO}, {1, OO}},      {"gamma", 0, {-1.5, 1}, {-OO, OO}},
        {"lgamma", 0, {2, OO}, {0, OO}},     {"lgamma", 0, {-1, -1}, {-OO, OO}},
        {"$zeta", 0, {0, OO}, {1, OO}},      {"zeta", 0, {1, OO}, {1, OO}},
        {"zeta", 0, {0.5, 2}, {-OO, OO}},    {"erf", 0, {-OO, OO}, {-1, 1}},
        {"erfc", 0, {0, OO}, {0, 1}},        {"polygamma", 1, {0, OO}, {0, OO}},
        {"polygamma", 2, {0, OO}, {-OO, 0}}, {"polygamma", 0.5, {1, 2}, {-OO, OO}},
        {"lambertw", 0, {-1, 0}, {-1, 0}},   {"besselj", 2, {-OO, OO}, {-1, 1}},
        {"besselj", 0.5, {-1, 0}, {0, 0}},   {"ellipe", 0, {1, 2}, {1, 1}},
    };
    for (size_t i = 0; i < 2 * sizeof known / sizeof *known; i++) {
        struct range x = known[i / 2].x;
        struct sample sample = sample_of(known[i / 2].name, known[i / 2].order, x.lo, x.hi);
        struct range found = evaluate_range(i % 2 ? arith_binary64() : &arith_mpfi, sample);
        cr_expect(found.lo == known[i / 2].result.lo && found.hi == known[i / 2].result.hi,
                  "%s gave [%a, %a]", describe(sample), found.lo, found.hi);
    }
}

/* Binary64 rounds such operands to an interval that ends at 0 or at infinity. */
Test(special, binary64_holds_what_the_checker_finds_beyond_its_exponents)
{
    const long exponents[] = {-1000000000, -70000, -5000, -1100, 1100, 4000, 5000, 1000000000};
    INTERVAL(x, 63);
    INTERVAL(outer, 63);
    struct registers *registers = arith_mpfi.create(63);
    arith_mpfi.reserve(registers, 4);
    for (enum arith_op op = next_op(ARITH_SPECIAL); arith_is_special(op); op = next_op(op)) {
        const struct function *row = &function_table[op - ARITH_SPECIAL];
        for (int i = 0; i < (row->has_order ? 48 : 16); i++) {
            struct sample sample = sample_of(row->name, (double[]){0, 3, 2.5}[i / 16], 0, 0);
            mpfr_set_si_2exp(&x->left, i % 2 ? 3 : -3, exponents[i / 2 % 8], MPFR_RNDN);
            interval_close(x, false);
            interval_to_doubles(&sample.operands->lo, &sample.operands->hi, x);
            evaluate(outer, arith_binary64(), sample);
            arith_mpfi.load_lane(registers, 0, 0, x);
            for (uint32_t k = 1; k < 3; k++)
                arith_mpfi.load(registers, k, &sample.operands[k].lo, &sample.operands[k].hi);
            arith_mpfi.run(registers, &(struct instruction){op, 3, 0, 1, 2}, 1);
            arith_mpfi.read_lane(registers, 3, 0, x);
            /* A domain that ends at 0 leaves the whole line beyond it. */
            bool outside = is_whole(x) &&
                           (sample.operands->hi == 0 || row == function_named("lambertw_lower"));
            outside |= !row->continuous && exponents[i / 2 % 8] < 0; /* of the integers */
            cr_expect(encloses(outer, x) || outside, "%s, case %d", row->name, i);
        }
    }
    arith_mpfi.destroy(registers);
}

Test(special, the_minima_of_gamma_are_sharp)
{
    INTERVAL(wide, 300);
    INTERVAL(narrow, 300);
    const double turns[] = {1.4616321449683623, -1.5734984731623904};
    for (int i = 0; i < 2; i++) {
        evaluate(wide, &arith_mpfi, sample_of("gamma", 0, floor(turns[i]), ceil(turns[i])));
        evaluate(narrow, &arith_mpfi, sample_of("gamma", 0, turns[i], turns[i]));
        mpfr_sub(&narrow->left, &narrow->left, &wide->left, MPFR_RNDN);
        cr_assert(sign_of(&narrow->left) > 0 && mpfr_cmp_d(&narrow->left, 1e-29) < 0);
    }
}

Test(special, polygamma_is_tight_midway_between_poles)
{
    struct range value = evaluate_range(&arith_mpfi, sample_of("polygamma", 100, -0.5, -0.5));
    cr_assert(value.hi < 0 && ulps_between(value.lo, value.hi) <= 2);
}

Test(special, limits_the_precision_but_keeps_factorials_exact)
{
    mpfi_t value;
    mpfr_t width;
    mpfi_init2(value, ARITH_MAX_PRECISION);
    mpfr_init2(width, ARITH_MAX_PRECISION);
    evaluate(value, &arith_mpfi, sample_of("lgamma", 0, 1.3, 1.3));
    mpfi_diam_abs(width, value);
    cr_assert(mpfr_cmp_ui_2exp(width, 1, -16000) < 0 && mpfr_cmp_ui_2exp(width, 1, -17000) > 0);

    const unsigned factors[] = {30, 3000, 10000};
    for (int i = 0; i < 3; i++) {
        evaluate(value, &arith_mpfi, sample_of("gamma", 0, factors[i] + 1, factors[i] + 1));
        cr_assert_eq(mpfr_fac_ui(width, factors[i], MPFR_RNDN), 0);
        cr_assert(mpfr_equal_p(width, &value->left) && mpfr_equal_p(width, &value->right));
    }
    mpfi_clear(value);
    mpfr_clear(width);
}

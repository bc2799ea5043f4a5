#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include "checker/arith/interval.h"
#include "fast/binary64/paths.h"
#include "samples.h"

TestSuite(binary64, .timeout = 600);

struct lanes {
    double lo[ARITH_MAX_LANES], hi[ARITH_MAX_LANES];
};

/* Some neighbours share operands, as they do under padding. */
static void random_batch(struct sample *samples, enum arith_op op)
{
    for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++) {
        samples[lane] = random_sample(op);
        samples[lane].n = samples->n;
        for (int i = 0; i < 3 && lane > 0; i++)
            if (random_below(6) == 0)
                samples[lane].operands[i] = samples[lane - 1].operands[i];
    }
}

static struct lanes run_batch(const struct arithmetic *path, const struct sample *samples)
{
    struct lanes result;
    uint32_t out = (uint32_t)random_below(4);
    struct registers *registers = run_samples(path, 0, samples, out);
    path->read(registers, out, result.lo, result.hi);
    path->destroy(registers);
    return result;
}

static bool is_correctly_rounded(enum arith_op op)
{
    return (op <= ARITH_SELECT && op != ARITH_POW && op != ARITH_MUL_ADD &&
            !arith_is_special(op)) ||
           (op >= ARITH_COPY && op <= ARITH_CBRT) || op >= ARITH_ASINH;
}

/* At fewer bits than the checker's, special functions get a margin. */
static struct range checkers_range(struct sample sample)
{
    if (!arith_is_special(sample.op))
        return evaluate_range(&arith_mpfi, sample);
    INTERVAL(value, 63);
    struct range range;
    evaluate(value, &arith_mpfi, sample);
    interval_to_doubles(&range.lo, &range.hi, value);
    return range;
}

Test(binary64, encloses_mpfi)
{
    for (enum arith_op op = 0; op < ARITH_OPS; op = next_op(op)) {
        for (unsigned round = test_rounds(!arith_is_special(op) ? 400
                                          : arith_is_slow(op)   ? 4
                                                                : 60);
             round > 0; round--) {
            struct sample samples[ARITH_MAX_LANES];
            random_batch(samples, op);
            struct lanes found = run_batch(arith_binary64(), samples);
            for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++) {
                struct range tight = checkers_range(samples[lane]);
                double lo = found.lo[lane];
                double hi = found.hi[lane];
                if (is_correctly_rounded(op) ? lo != tight.lo || hi != tight.hi
                                             : !(lo <= tight.lo && tight.hi <= hi))
                    cr_assert_fail("%s gave [%a, %a]", describe(samples[lane]), lo, hi);
            }
        }
    }
}

/* The ulps that an end may lie outside the correctly rounded one, for operands in a range. */
static const struct accuracy {
    enum arith_op op;
    struct range operands;
    uint64_t ulps;
} accuracies[] = {
    {ARITH_EXP, {-745, 709}, 3},  {ARITH_LOG, {0, 1e300}, 3},   {ARITH_SIN, {-6e7, 6e7}, 6},
    {ARITH_COS, {-6e7, 6e7}, 6},  {ARITH_ATAN, {-1e9, 1e9}, 6}, {ARITH_EXPM1, {-50, 709}, 8},
    {ARITH_LOG1P, {-1, 1e9}, 8},  {ARITH_XLOGX, {0, 1e9}, 8},   {ARITH_TAN, {-6e7, 6e7}, 12},
    {ARITH_ASIN, {-1, 1}, 12},    {ARITH_ACOS, {-1, 1}, 12},    {ARITH_SINH, {-709, 709}, 12},
    {ARITH_COSH, {-709, 709}, 6}, {ARITH_TANH, {-50, 50}, 12},  {ARITH_POWER, {-1e9, 1e9}, 12},
    {ARITH_POW, {0.125, 4}, 64},
};

static struct range random_within(struct range all)
{
    double ends[2];
    for (int i = 0; i < 2; i++) {
        double reach = ldexp(1, (int)random_below(random_below(2) ? 4 : 32) - 1);
        ends[i] = random_between(fmax(all.lo, -reach), fmin(all.hi, reach));
    }
    ends[1] = random_below(2) ? ends[0] : ends[1];
    return (struct range){fmin(ends[0], ends[1]), fmax(ends[0], ends[1])};
}

Test(binary64, is_within_a_few_ulps_of_mpfi)
{
    for (size_t i = 0; i < sizeof accuracies / sizeof *accuracies; i++) {
        uint64_t worst = 0;
        for (unsigned round = test_rounds(3000); round > 0; round--) {
            struct sample sample = {.op = accuracies[i].op, .n = 2 + round % 5};
            sample.operands[0] = random_within(accuracies[i].operands);
            sample.operands[1] = random_within((struct range){-4, 4});
            struct range found = evaluate_range(arith_binary64(), sample);
            struct range tight = evaluate_range(&arith_mpfi, sample);
            if (!(found.lo <= tight.lo && tight.hi <= found.hi))
                cr_assert_fail("%s", describe(sample));
            uint64_t below = ulps_between(found.lo, tight.lo);
            uint64_t above = ulps_between(found.hi, tight.hi);
            worst = below > worst ? below : worst;
            worst = above > worst ? above : worst;
        }
        cr_log_info("operation %d: %llu ulps", accuracies[i].op, (unsigned long long)worst);
        cr_expect_leq(worst, accuracies[i].ulps, "operation %d", accuracies[i].op);
    }
}

/* The most by which an end may miss, in units of 2^-52 times its size or `least`, if that is more.
 */
static const struct {
    const char *name;
    struct range operands, orders;
    double least, units;
} special_accuracies[] = {
    {"erf", {-7, 7}, {0, 0}, 0, 16},           {"erfc", {-7, 26}, {0, 0}, 0, 32},
    {"gamma", {1e-9, 12}, {0, 0}, 0, 16},      {"gamma", {12, 171}, {0, 0}, 0, 200},
    {"lgamma", {1e-9, 1e9}, {0, 0}, 0.25, 16}, {"polygamma", {1e-9, 1e9}, {0, 0}, 3, 16},
    {"polygamma", {1e-9, 1e9}, {1, 3}, 0, 32}, {"polygamma", {1e-9, 1e9}, {4, 14}, 0, 100},
};

Test(binary64, special_functions_are_close_to_the_checkers)
{
    for (size_t i = 0; i < sizeof special_accuracies / sizeof *special_accuracies; i++) {
        struct range all = special_accuracies[i].operands;
        struct range orders = special_accuracies[i].orders;
        double worst = 0;
        for (unsigned round = test_rounds(600); round > 0; round--) {
            double n = floor(random_between(orders.lo, orders.hi + 0.99));
            struct range x = random_within((struct range){0, all.hi - all.lo});
            x = round % 2 ? (struct range){all.lo + x.lo, all.lo + x.hi}
                          : random_within((struct range){fmin(all.lo, 0), all.hi});
            struct sample sample = {.op = special_op(special_accuracies[i].name),
                                    .operands = {x, {0, 0}, {n, n}}};
            struct range found = evaluate_range(arith_binary64(), sample);
            struct range tight = checkers_range(sample);
            if (!(found.lo <= tight.lo && tight.hi <= found.hi))
                cr_assert_fail("%s", describe(sample));
            double least = special_accuracies[i].least;
            if (x.lo >= all.lo)
                worst = fmax(worst, fmax((tight.lo - found.lo) / fmax(fabs(tight.lo), least),
                                         (found.hi - tight.hi) / fmax(fabs(tight.hi), least)));
        }
        cr_log_info("%s: %.0f units", special_accuracies[i].name, ceil(ldexp(worst, 52)));
        cr_expect_leq(ldexp(worst, 52), special_accuracies[i].units, "row %zu", i);
    }
}

Test(binary64, all_paths_give_the_same_bits)
{
    const struct arithmetic *portable = binary64_path(PATH_PORTABLE);
    cr_assert_not_null(portable);
    for (enum binary64_path index = 0; index < PATH_PORTABLE; index++) {
        const struct arithmetic *path = binary64_path(index);
        for (enum arith_op op = 0; path && op < ARITH_OPS; op = next_op(op)) {
            for (unsigned round = test_rounds(arith_is_slow(op) ? 1 : 300); round > 0; round--) {
                struct sample samples[ARITH_MAX_LANES];
                random_batch(samples, op);
                struct lanes expected = run_batch(portable, samples);
                struct lanes found = run_batch(path, samples);
                cr_assert_arr_eq((void *)&found, (void *)&expected, sizeof found,
                                 "path %d, operation %d", index, op);
            }
        }
    }
}

#ifdef __x86_64__
Test(binary64, every_path_that_the_machine_has_passes_the_self_test)
{
    cr_assert(binary64_path(PATH_AVX2) || !__builtin_cpu_supports("avx2"));
    cr_assert(binary64_path(PATH_AVX512) || !__builtin_cpu_supports("avx512dq"));
}

Test(binary64, the_self_test_notices_flushed_subnormals)
{
    unsigned control = _mm_getcsr();
    _mm_setcsr(control | _MM_DENORMALS_ZERO_ON);
    const struct arithmetic *flushing_operands = binary64_path(PATH_PORTABLE);
    _mm_setcsr(control | _MM_FLUSH_ZERO_ON);
    const struct arithmetic *flushing_results = arith_binary64();
    _mm_setcsr(control);
    cr_assert(!flushing_operands && !flushing_results);
}
#endif

Test(binary64, sollya_reproduces_the_constants)
{
    /* NOLINTBEGIN(cert-env33-c): the commands are fixed */
    if (system("command -v sollya >/dev/null") != 0)
        cr_skip_test("Sollya is not installed");
    cr_assert_eq(system("'" SOURCE_ROOT "/scripts/elementary-bounds'"), 0);
    /* NOLINTEND(cert-env33-c) */
}

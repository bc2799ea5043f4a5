/* Integrals, extrema and roots with parameters, against values that are worked out here. */
#include "prover/searching.h"
#include "support/process.h"

#include <stdlib.h>

TestSuite(parametric, .init = folder_enter, .fini = folder_leave, .timeout = 300);

#define TEXT(...) arena_format(&test_arena, __VA_ARGS__)

enum { ROUNDS = 6 };

static unsigned short seed[3] = {4, 5, 6};

static long between(long lo, long hi)
{
    return lo + nrand48(seed) % (hi - lo + 1);
}

/* The claim holds, and fails once its last side is changed by `error`. */
static void expect_sharp(const char *claim, const char *error)
{
    for (int wrong = 0; wrong < 2; wrong++) {
        const char *text = TEXT("claim c: %s%s", claim, wrong ? error : "");
        struct searched found = search_text(text, (struct decide_options){.timeout = 60});
        cr_expect_eq(found.verdict, wrong ? VERDICT_REFUTED : VERDICT_PROVED, "%s\n%s", text,
                     found.reason);
        cr_expect_null(found.refusal, "%s\n%s", text, found.refusal);
    }
}

Test(parametric, fractions_over_a_common_divisor)
{
    for (int round = 0; round < ROUNDS; round++) {
        long a = between(1, 4);
        long b = a + between(1, 4);
        long p = between(1, 9);
        long q = between(-9, 9);
        /* p/(x + a) + q/(x + b)^2, multiplied out. */
        expect_sharp(TEXT("integral(x in [0, 1]: (%ld*x^2 + (%ld)*x + (%ld))/(x^3 + %ld*x^2 + "
                          "%ld*x + %ld)) = %ld*log(%ld/%ld) + (%ld)/%ld",
                          p, 2 * p * b + q, p * b * b + q * a, a + 2 * b, b * b + 2 * a * b,
                          a * b * b, p, a + 1, a, q, b * (b + 1)),
                     " + 1e-20");
    }
}

Test(parametric, gamma_integrals_after_a_power)
{
    for (int round = 0; round < ROUNDS; round++) {
        long k = between(2, 5);
        long n = between(0, 6);
        expect_sharp(TEXT("forall b in (0, oo): integral(x in (0, oo): x^%ld*exp(-b*x^%ld)) = "
                          "gamma(%ld/%ld)/(%ld*b^(%ld/%ld))",
                          n, k, n + 1, k, k, n + 1, k),
                     "*(1 + 1e-9)");
    }
}

Test(parametric, tails_extrema_and_roots)
{
    for (int round = 0; round < ROUNDS; round++) {
        long k = between(1, 5);
        expect_sharp(TEXT("forall x in (0, oo): integral(t in [x, oo): exp(-t)/t^%ld) < "
                          "exp(-x)/x^%ld",
                          k, k),
                     "/2");
        expect_sharp(TEXT("forall y in (0, oo): sup(x in (-oo, oo): x*y - exp(%ld*x)) = "
                          "y/%ld*(log(y/%ld) - 1)",
                          k, k, k),
                     " - 1e-9");
        expect_sharp(TEXT("forall c in [1, oo): root(u in [0, oo): u + exp(%ld*u) = c) <= "
                          "log(c)/%ld",
                          k, k),
                     " - 1e-3");
    }
}

Test(parametric, the_claims_are_as_stated_and_check)
{
    const char *path = SOURCE_ROOT "/tests/claims/parametric.claims";
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
}

Test(parametric, the_integrals_are_as_stated_and_check)
{
    const char *path = SOURCE_ROOT "/tests/claims/integrals.claims";
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
}

/* Reductions, on published inequalities and on random ones whose truth is known by construction. */
#include "prover/searching.h"
#include "support/process.h"

#include <stdlib.h>

TestSuite(reduction, .init = folder_enter, .fini = folder_leave, .timeout = 300);

#define TEXT(...) arena_format(&test_arena, __VA_ARGS__)

enum { ROUNDS = 8 };

static unsigned short seed[3] = {4, 5, 6};

static long up_to(long most)
{
    return 1 + nrand48(seed) % most;
}

/* The sides are equal somewhere, so a slightly larger left side makes the claim false. */
static void expect_sharp(const char *ranges, const char *lesser, const char *greater)
{
    for (unsigned raised = 0; raised < 2; raised++) {
        const char *text = TEXT("claim c: forall %s: %s + %s <= %s\n", ranges, lesser,
                                raised ? "1/100" : "0", greater);
        struct searched found = search_text(text, (struct decide_options){.timeout = 60});
        cr_expect_eq(found.verdict, raised ? VERDICT_REFUTED : VERDICT_PROVED, "%s%s", text,
                     found.reason);
        cr_expect_null(found.refusal, "%s%s", text, found.refusal);
    }
}

Test(reduction, weighted_means)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        long i = up_to(3);
        long j = up_to(3);
        long k = up_to(2);
        long n = i + j + k;
        expect_sharp("x, y, z in [0, oo)", TEXT("%ld*x^%ld*y^%ld*z^%ld", n, i, j, k),
                     TEXT("%ld*x^%ld + %ld*y^%ld + %ld*z^%ld", i, n, j, n, k, n));
    }
}

Test(reduction, tangents_of_the_exponential)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        long a = up_to(5);
        long b = up_to(5);
        expect_sharp("x, y in (-oo, oo)", TEXT("exp(%ld*y)*(1 + %ld*x - %ld*y)", b, a, b),
                     TEXT("exp(%ld*x)", a));
    }
}

/* Both quadratics vanish at (1, 1). Their product hides the squares. */
Test(reduction, hidden_squares)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        long a = up_to(4);
        long b = up_to(4);
        const char *p = TEXT("(x^2 + %ld*x*y - %ld*y - 1)", a, a);
        const char *q = TEXT("(y^2 - %ld*x + %ld)", b + 1, b);
        expect_sharp("x, y in R", TEXT("%s*%s", p, q), TEXT("%s^2 + %s^2", p, q));
    }
}

static void expect_as_stated(const char *path)
{
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
}

Test(reduction, the_claims_are_as_stated_and_check)
{
    expect_as_stated(SOURCE_ROOT "/tests/claims/reduction.claims");
}

Test(reduction, squares_floors_and_factorials)
{
    expect_as_stated(SOURCE_ROOT "/tests/claims/inequalities.claims");
}

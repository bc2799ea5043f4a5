/* Optima under constraints and systems of equations, against values that are worked out here. */
#include "prover/searching.h"
#include "support/process.h"

#include <stdlib.h>

TestSuite(constraints, .init = folder_enter, .fini = folder_leave, .timeout = 300);

#define TEXT(...) arena_format(&test_arena, __VA_ARGS__)

enum { ROUNDS = 6 };

static unsigned short seed[3] = {7, 8, 9};

static long between(long lo, long hi)
{
    return lo + nrand48(seed) % (hi - lo + 1);
}

static void expect(enum verdict verdict, const char *claim)
{
    const char *text = TEXT("claim c: %s", claim);
    struct searched found = search_text(text, (struct decide_options){.timeout = 60});
    cr_expect_eq(found.verdict, verdict, "%s\n%s", text, found.reason);
    cr_expect_null(found.refusal, "%s\n%s", text, found.refusal);
}

/* The extremum is the value, and is not a little more. */
static void expect_value(const char *extremum, const char *value)
{
    expect(VERDICT_PROVED, TEXT("abs(%s - %s) < 1e-4", extremum, value));
    expect(VERDICT_REFUTED, TEXT("abs(%s - %s - 2e-4) < 1e-4", extremum, value));
}

Test(constraints, optima_agree_with_the_classical_inequalities)
{
    for (int round = 0; round < ROUNDS; round++) {
        long a = between(1, 9);
        long b = between(1, 9);
        long c = between(1, 9);
        long k = between(1, 30);
        expect_value(
            TEXT("inf(x, y, z in [0, 1e8] where x*y*z = %ld: %ld*x + %ld*y + %ld*z)", k, a, b, c),
            TEXT("3*cbrt(%ld)", a * b * c * k));
        expect_value(TEXT("sup(x, y, z in R where x^2 + y^2 + z^2 = %ld: %ld*x - %ld*y + %ld*z)", k,
                          a, b, c),
                     TEXT("sqrt(%ld)", k * (a * a + b * b + c * c)));
        expect_value(TEXT("inf(x, y, z in [-9, 9] where x + y + z = 0: %ld*exp(x) + %ld*exp(y) + "
                          "%ld*exp(z))",
                          a, b, c),
                     TEXT("3*cbrt(%ld)", a * b * c));
    }
}

/* On the unit circle, x y is at most 1/2. */
Test(constraints, a_system_is_solved_only_while_it_has_a_solution)
{
    for (int round = 0; round < ROUNDS; round++)
        for (int beyond = 0; beyond < 2; beyond++)
            expect(beyond ? VERDICT_REFUTED : VERDICT_PROVED,
                   TEXT("exists x, y, z in [-9, 9]: x^2 + y^2 = 1 and x*y = 1/2 %c 1e-%ld and "
                        "exp(z) + z = x + %ld",
                        beyond ? '+' : '-', between(1, 6), between(0, 5)));
}

Test(constraints, an_optimum_over_nothing_or_with_a_pole_has_no_value)
{
    expect(VERDICT_UNDEFINED, "inf(a, b, c, d in [0, 1e8] where a*b = c + 5 and c*d = a + 5 and a "
                              "+ b + c + d = 4: a) > 0");
    expect(VERDICT_UNDEFINED, "inf(x, y, z in [-9, 9] where x*y = 1 and x/z = 2: x) < 0");
}

Test(constraints, there_may_be_more_variables_and_constraints_than_boxes_take)
{
    enum { COUNT = 50 };
    const char *names = "x0";
    const char *chain = "x0 >= 0";
    const char *squares = "x0^2";
    for (int i = 1; i < COUNT; i++) {
        names = TEXT("%s, x%d", names, i);
        chain = TEXT("%s and x%d + x%d >= 1", chain, i - 1, i);
        squares = TEXT("%s + x%d^2", squares, i);
    }
    expect_value(TEXT("inf(%s in [-2, 2] where %s: %s)", names, chain, squares), "50/4");
    expect_value(TEXT("inf(%s in [1, 2]: %s)", names, squares), "50");
}

Test(constraints, the_claims_are_as_stated_and_check)
{
    const char *path = SOURCE_ROOT "/tests/claims/constraints.claims";
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
    const char *certificate = file_read("a.cert");
    const char *marks[] = {"relaxation ", "newton ", "ps", "v(0"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        ASSERT_HAS(certificate, marks[i]);
}

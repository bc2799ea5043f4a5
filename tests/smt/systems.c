/* Polynomial systems, defined variables and alternatives. */
#include "support/process.h"

#include <stdlib.h>

TestSuite(systems, .init = folder_enter, .fini = folder_leave, .timeout = 300);

#define TEXT(...) arena_format(&test_arena, __VA_ARGS__)

enum { ROUNDS = 30 };

static unsigned short seed[3] = {7, 8, 9};

static long within(long size)
{
    return nrand48(seed) % (2 * size + 1) - size;
}

static const char *random_polynomial(void)
{
    return TEXT("(%ld*x^2 + %ld*x*y + %ld*y^2 + %ld*x + %ld*y)", within(2), within(2), within(2),
                within(3), within(3));
}

static void expect_as_stated(const char *path)
{
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
}

Test(systems, the_claims_are_as_stated_and_check)
{
    expect_as_stated(SOURCE_ROOT "/tests/claims/systems.claims");
}

/* x^3 + a x = b has a root, and y^3 + c x y = d then has one too. */
Test(systems, a_planted_point_is_found)
{
    const char *claims = "";
    for (int i = 0; i < ROUNDS; i++) {
        const char *p = random_polynomial();
        claims = TEXT("%sclaim c%d: exists x, y in R: x^3 + %ld*x = %ld and y^3 + %ld*x*y = %ld "
                      "and (%s <= 1 or %s >= 1)\n",
                      claims, i, within(5), within(9), within(5), within(9), p, p);
    }
    file_write("a.claims", claims);
    expect_as_stated("a.claims");
}

/* Where y is on the line and p is not negative, neither is the sum. */
Test(systems, a_hidden_combination_is_refuted)
{
    const char *claims = "";
    for (int i = 0; i < ROUNDS; i++) {
        const char *p = random_polynomial();
        const char *line = TEXT("(y + %ld*x + %ld)", within(3), within(3));
        claims = TEXT("%srefute c%d: exists x, y in R: %s = 0 and %s >= 0 and "
                      "%s*(1 + x^2) + %s*%s + (x + %ld*y)^2 < 0\n",
                      claims, i, line, p, p, line, random_polynomial(), within(2));
    }
    file_write("a.claims", claims);
    expect_as_stated("a.claims");
}

Test(systems, a_defined_variable_is_shown_with_its_value)
{
    ASSERT_HAS(EXITS(0, ENCLOSE("eval", "exists x in [0, 4], y in R: y = exp(x) and x = 2")).out,
               "x = 2, y = exp(2)");
    ASSERT_HAS(EXITS(0, ENCLOSE("eval", "exists x, y in [0, 3]: y = sin(x) and x*y = 1")).out,
               "y in [0.897539");
}

Test(systems, a_negated_exists_is_refuted_before_any_box)
{
    file_write("a.claims", "refute r: not (exists x, y, z in [0, 3]: exp(x)*z + sin(y) = 2)\n");
    ASSERT_LACKS(EXITS(0, ENCLOSE("prove", "a.claims", "--trace")).err, "for the verdict proved");
}

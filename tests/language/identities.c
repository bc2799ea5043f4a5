/* Identities of functions and classical values. */
#include "prover/searching.h"
#include "support/process.h"

TestSuite(identities, .init = folder_enter, .fini = folder_leave, .timeout = 300);

/* The search for a counterexample reaches starts that are beyond binary64. */
Test(identities, a_series_may_start_at_a_huge_index)
{
    struct searched found = search_text("claim c: sum(i in 10^400..oo: 1/2^(2^i)) <= 1",
                                        (struct decide_options){.timeout = 2});
    cr_expect_neq(found.verdict, VERDICT_REFUTED);
    cr_expect_null(found.refusal, "%s", found.refusal);
}

static void prove_and_check(const char *path)
{
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
}

Test(identities, the_claims_are_as_stated_and_check)
{
    prove_and_check(SOURCE_ROOT "/tests/claims/identities.claims");
}

Test(identities, equations_beyond_the_normal_form)
{
    prove_and_check(SOURCE_ROOT "/tests/claims/equations.claims");
}

Test(identities, exact_sums_and_products)
{
    prove_and_check(SOURCE_ROOT "/tests/claims/sums.claims");
}

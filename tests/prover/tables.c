/* Tables with more rows than a range that is written out as a matter of course. */
#include "support/process.h"

TestSuite(tables, .init = folder_enter, .fini = folder_leave);

enum { ROWS = 2500 };

/* Row k is (k/8, k/8 + 1/2), so that no enclosure of whole columns tells the two apart. */
static void write_claim(const char *before, const char *after)
{
    FILE *file = fopen("t.claims", "w");
    cr_assert_not_null(file);
    fprintf(file, "claim t: %s (a, b) in {", before);
    for (int k = 1; k <= ROWS; k++)
        fprintf(file, "%s(%.3f, %.3f)\n", k > 1 ? ", " : "", k / 8.0, k / 8.0 + 0.5);
    fprintf(file, "}%s\n", after);
    cr_assert_eq(fclose(file), 0);
}

static const char *outcome(int status, const char *before, const char *after, const char *field)
{
    write_claim(before, after);
    json_t *proved =
        run_json(EXITS(status, ENCLOSE("prove", "t.claims", "--json", "--timeout", "600")));
    EXITS(status, CHECKER("t.cert"));
    return json_field(proved, "results", 0, field);
}

Test(tables, a_forall_goes_row_by_row)
{
    cr_assert_str_eq(outcome(0, "forall", ": log(a) < log(b)", "verdict"), "proved");
    cr_assert_str_eq(outcome(0, "forall", ", x in [0, 1]: a + 2*x*(1 - x) < b + 0.01", "verdict"),
                     "proved");
}

Test(tables, the_rows_that_fail_are_named)
{
    cr_assert_str_eq(outcome(1, "forall", ": exp(b) < exp(313)", "verdict"), "refuted");
    ASSERT_HAS(outcome(1, "forall", ": log(a) < log(312.4)", "reason"), "(312.500, 313.000)");
    ASSERT_HAS(outcome(1, "forall", ": sqrt(b) < sqrt(a)", "reason"), "and others");
}

Test(tables, an_exists_finds_its_row_or_is_refuted)
{
    cr_assert_str_eq(outcome(0, "exists", ": sin(a) > 0.99999", "verdict"), "proved");
    cr_assert_str_eq(outcome(1, "exists", ": sqrt(a) > sqrt(b)", "verdict"), "refuted");
}

Test(tables, an_extremum_is_bounded_by_its_rows)
{
    cr_assert_str_eq(outcome(0, "max(", ": log(a)) ~= 5.744604", "verdict"), "proved");
    cr_assert_str_eq(outcome(1, "min(", ": sqrt(b)) ~= 0.790571", "verdict"), "refuted");
}

Test(tables, a_sum_is_exact)
{
    cr_assert_str_eq(outcome(0, "sum(", ": b - a) = 1250", "verdict"), "proved");
    cr_assert_str_eq(outcome(1, "sum(", ": b - a) > 1250", "verdict"), "refuted");
}

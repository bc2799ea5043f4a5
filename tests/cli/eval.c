#include "support/process.h"

TestSuite(eval, .init = folder_enter, .fini = folder_leave);

Test(eval, encloses_to_the_digits_asked_for)
{
    json_t *json = run_json(EXITS(0, ENCLOSE("eval", "pi", "--digits", "40", "--json")));
    cr_assert_str_eq(json_field(json, "results", 0, "verdict"), "computed");
    ASSERT_HAS(json_field(json, "results", 0, "lower"), "3.1415926535897932384626433832795028841");
    ASSERT_HAS(json_field(json, "results", 0, "upper"), "3.1415926535897932384626433832795028841");
    cr_assert_str_empty(folder_listing());
}

Test(eval, an_expression_may_start_with_a_minus)
{
    ASSERT_HAS(EXITS(0, ENCLOSE("eval", "-pi")).out, "[-3.14159265");
    ASSERT_HAS(EXITS(0, ENCLOSE("eval", "--digits", "12", "-exp(1)")).out, "[-2.7182818284");
    EXITS(0, ENCLOSE("eval", "-2^2 = -4", "--json"));
    EXITS(0, ENCLOSE("eval", "--2 = 2"));
}

Test(eval, the_exit_status_follows_the_verdict)
{
    ASSERT_HAS(EXITS(0, ENCLOSE("eval", "e < pi")).out, "proved");
    ASSERT_HAS(EXITS(1, ENCLOSE("eval", "e > pi")).out, "refuted");
    ASSERT_HAS(EXITS(1, ENCLOSE("eval", "log(-1)")).out, "undefined");
    ASSERT_HAS(EXITS(2, ENCLOSE("eval", "1 +")).err, "^");
}

Test(eval, reads_standard_input)
{
    ASSERT_HAS(EXITS(0, SHELL("echo 'sqrt(2)' | \"$0\" eval -")).out, "[1.41421356");
    ASSERT_HAS(EXITS(2, SHELL("printf '1 < 2\\0 and 2 < 1' | \"$0\" eval -")).err, "NUL");
}

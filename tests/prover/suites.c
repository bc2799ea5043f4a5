/* Whole claims files, proved and then checked with MPFI. */
#include "support/process.h"

TestSuite(suites, .init = folder_enter, .fini = folder_leave);

static const char *claims_path(const char *name)
{
    return arena_format(&test_arena, "%s/tests/claims/%s.claims", SOURCE_ROOT, name);
}

static void assert_all_as_stated(const char *name, size_t count)
{
    struct run run = EXITS(0, ENCLOSE("prove", claims_path(name), "-o", "suite.cert", "--json"));
    cr_assert_geq(json_array_size(json_object_get(run_json(run), "results")), count);
    EXITS(0, CHECKER("suite.cert", "--claims", claims_path(name)));
}

Test(suites, appendix_lemmas)
{
    assert_all_as_stated("appendix-lemmas", 35);
}

Test(suites, another_chain)
{
    assert_all_as_stated("other-chain", 4);
}

Test(suites, traps)
{
    assert_all_as_stated("traps", 69);
}

Test(suites, papers)
{
    assert_all_as_stated("papers", 36);
}

Test(suites, literature)
{
    assert_all_as_stated("literature", 15);
}

Test(suites, series)
{
    assert_all_as_stated("series", 52);
}

Test(suites, the_constructs_of_the_language)
{
    assert_all_as_stated("language", 67);
}

Test(suites, terms_without_a_value_get_no_other_verdict)
{
    EXITS(1, ENCLOSE("prove", claims_path("no-value"), "-o", "n.cert"));
    json_t *json = run_json(EXITS(1, CHECKER("n.cert", "--json")));
    size_t undefined = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(json, "results")); i++) {
        const char *verdict = json_field(json, "results", i, "verdict");
        undefined += !strcmp(verdict, "undefined");
        cr_expect(!strcmp(verdict, "undefined") || !strcmp(verdict, "undecided"), "%s",
                  json_field(json, "results", i, "name"));
    }
    cr_assert_geq(undefined, 18);
}

Test(suites, special_functions)
{
    assert_all_as_stated("functions", 32);
}

Test(suites, features)
{
    assert_all_as_stated("features", 60);
}

/* Their certificates are too large to commit. */
Test(suites, the_sharper_constants)
{
    static const char *const files[] = {SOURCE_ROOT
                                        "/certs/coupling-appendix/appendix-sharp.claims",
                                        SOURCE_ROOT "/certs/coupling-appendix/six-steps.claims"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        EXITS(0, ENCLOSE("prove", files[i], "-o", "sharp.cert", "--timeout", "600"));
        EXITS(0, CHECKER("sharp.cert", "--claims", files[i]));
    }
}

Test(suites, undefined_claims_are_called_so)
{
    json_t *json =
        run_json(EXITS(1, ENCLOSE("prove", claims_path("undefined"), "-o", "u.cert", "--json")));
    json_t *checked = run_json(EXITS(1, CHECKER("u.cert", "--json")));
    cr_assert_eq(json_array_size(json_object_get(json, "results")), 18);
    for (size_t i = 0; i < 18; i++) {
        const char *name = json_field(json, "results", i, "name");
        const char *verdict = json_field(json, "results", i, "verdict");
        bool may_stay_open = !strncmp(name, "diverges_", 9);
        cr_assert(!strcmp(verdict, "undefined") || (may_stay_open && !strcmp(verdict, "undecided")),
                  "%s is %s", name, verdict);
        cr_assert_str_eq(json_field(checked, "results", i, "verdict"), verdict);
    }
}

Test(suites, true_claims_beyond_reach_get_no_wrong_verdict)
{
    struct run run = ENCLOSE("prove", claims_path("frontier"), "-o", "f.cert", "--timeout", "1");
    cr_assert(run.status == 0 || run.status == 3, "%s", run.out);
}

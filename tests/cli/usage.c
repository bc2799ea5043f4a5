#include "support/process.h"

TestSuite(usage, .init = folder_enter, .fini = folder_leave);

Test(usage, help_has_examples)
{
    ASSERT_HAS(EXITS(0, ENCLOSE("--help")).out, "enclose prove paper.claims");
    ASSERT_HAS(EXITS(0, ENCLOSE("prove", "--help")).out, "--timeout SECONDS");
    ASSERT_HAS(EXITS(0, ENCLOSE("eval", "-h")).out, "enclose eval '");
    ASSERT_HAS(EXITS(0, CHECKER("--help")).out, "Usage: enclose-check CERT");
}

Test(usage, both_programs_give_one_version)
{
    const char *version = EXITS(0, ENCLOSE("--version")).out;
    ASSERT_HAS(version, "enclose 0.");
    cr_assert_str_eq(EXITS(0, CHECKER("--version")).out, version);
}

Test(usage, a_command_and_its_operand_are_required)
{
    ASSERT_HAS(EXITS(2, RUN(enclose_program)).err, "enclose --help");
    ASSERT_HAS(EXITS(2, ENCLOSE("disprove")).err, "unknown command 'disprove'");
    ASSERT_HAS(EXITS(2, ENCLOSE("prove")).err, "expected FILE");
    ASSERT_HAS(EXITS(2, RUN(checker_program)).err, "expected CERT");
    ASSERT_HAS(EXITS(2, CHECKER("a.cert", "b.cert")).err, "b.cert");
}

Test(usage, bad_options_are_named_and_nothing_is_done)
{
    static const char *const options[][2] = {
        {"--threads", "0"},   {"--threads", "2x"},  {"--threads", "99999999999999999999"},
        {"--timeout", "-1"},  {"--timeout", "nan"}, {"--timeout", ""},
        {"--claims", "file"}, {"--digits", "5"},    {"-x", "1"},
        {"--only", NULL},
    };
    file_write("a.claims", "claim a: 1 < 2\n");
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        struct run run = EXITS(2, ENCLOSE("prove", "a.claims", options[i][0], options[i][1]));
        ASSERT_HAS(run.err, options[i][0]);
        cr_assert_str_empty(run.out);
    }
    cr_assert_str_eq(folder_listing(), "a.claims ");
}

Test(usage, options_and_operands_come_in_any_order)
{
    file_write("-a.claims", "claim a: 1 < 2\n");
    EXITS(0, ENCLOSE("prove", "--threads=1", "-oa.cert", "--", "-a.claims"));
    EXITS(0, ENCLOSE("check", "--claims", "-a.claims", "a.cert"));
}

Test(usage, unreadable_input_is_not_a_verdict)
{
    ASSERT_HAS(EXITS(2, ENCLOSE("prove", "absent.claims")).err, "absent.claims");
    ASSERT_HAS(EXITS(2, CHECKER("absent.cert")).err, "absent.cert");
    EXITS(2, CHECKER("."));
    file_write("a.claims", "claim a: 1 < 2\n");
    EXITS(0, ENCLOSE("prove", "a.claims"));
    ASSERT_HAS(EXITS(2, CHECKER("a.cert", "--claims", "absent.claims")).err, "absent.claims");
}

Test(usage, json_does_not_share_standard_output)
{
    file_write("a.claims", "claim a: 1 < 2\n");
    EXITS(0, ENCLOSE("prove", "a.claims"));
    cr_assert_str_empty(EXITS(2, CHECKER("a.cert", "--json", "--transcript")).out);
    cr_assert_str_empty(EXITS(2, ENCLOSE("prove", "a.claims", "--json", "-o", "-")).out);
}

Test(usage, a_syntax_error_has_its_place_a_caret_and_a_fix)
{
    file_write("a.claims", "claim a: 1 < 2\nclaim b: forall x in [0, 1]: 2x < 3\n");
    struct run run = EXITS(2, ENCLOSE("prove", "a.claims", "--json"));
    ASSERT_HAS(run.err, "a.claims:2:31: error: ");
    ASSERT_HAS(run.err, "    claim b: forall x in [0, 1]: 2x < 3\n"
                        "                                  ^\n");
    ASSERT_HAS(run.err, "2*x");
    cr_assert_str_empty(run.out);
}

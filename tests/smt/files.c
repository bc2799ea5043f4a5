/* Scripts as inputs of the commands. */
#include "support/process.h"

TestSuite(files, .init = folder_enter, .fini = folder_leave);

static const char query[] =
    "; a comment with ( and \"\n"
    "(set-logic QF_NRA) (set-info :source |two\nlines|)\n"
    "(set-info :note \"a \"\"quoted\"\" )\") (set-option :precision 0.001)\n"
    "(declare-fun x () Real) (declare-fun y () Real [-1, 1])\n"
    "(assert (and (<= 0 x) (not (>= x 2))))\n"
    "(assert (> (* (sin x) y) 1.5))\n"
    "(check-sat)\n";

Test(files, the_certificate_holds_readable_claims_with_ranges)
{
    file_write("a.smt2", query);
    cr_assert_str_eq(EXITS(0, ENCLOSE("prove", "a.smt2")).out, "unsat\n");
    ASSERT_HAS(file_read("a.cert"), "| claim unsat_1 \"check-sat on line 8\":\n");
    ASSERT_HAS(EXITS(0, CHECKER("a.cert")).out,
               "not (exists x in [0, 2), y in [-1, 1]: sin(x)*y > 1.5)");
}

Test(files, translate_ties_a_certificate_to_its_script)
{
    const char *tie = "\"$0\" translate a.smt2 | \"$1\" a.cert --claims -";
    file_write("a.smt2", query);
    EXITS(0, ENCLOSE("prove", "a.smt2"));
    EXITS(0, SHELL(tie));
    file_edit("a.smt2", "1.5", "0.5");
    ASSERT_HAS(EXITS(1, SHELL(tie)).err, "the claims differ");
}

Test(files, the_exit_status_compares_the_answer_with_the_status)
{
    static const struct {
        const char *commands;
        int status;
    } cases[] = {
        {"(assert false)", 0},
        {"(assert true)", 1},
        {"(set-info :status sat) (assert true)", 0},
        {"(set-info :status sat) (assert false)", 1},
        {"(set-info :status unsat) (assert true)", 1},
        {"(set-info :status sat) (check-sat) (assert false)", 0},
        {"(assert (= (/ 1 0) 2))", 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        file_write("a.smt2", arena_format(&test_arena, "%s (check-sat)", cases[i].commands));
        EXITS(cases[i].status, ENCLOSE("prove", "a.smt2", "--force"));
        EXITS(cases[i].status, CHECKER("a.cert"));
    }
}

Test(files, json_has_the_answer)
{
    file_write("a.smt2", query);
    json_t *json = run_json(EXITS(0, SHELL("\"$0\" prove - --json < a.smt2")));
    cr_assert_str_eq(json_field(json, "results", 0, "answer"), "unsat");
    cr_assert_str_eq(json_field(json, "results", 0, "verdict"), "proved");
}

Test(files, a_script_overwrites_no_script_and_no_certificate_of_claims)
{
    file_write("a.smt2", query);
    file_write("a.claims", "claim a: 1 < 2");
    const char *out = EXITS(0, ENCLOSE("prove", "a.claims", "a.smt2")).out;
    ASSERT_HAS(out, "; a.smt2\nunsat\n\n2 statements: 2 as stated");
    EXITS(2, ENCLOSE("prove", "a.smt2", "-o", "b.smt2"));
    cr_assert_str_eq(folder_listing(), "a.cert a.claims a.smt2 a.smt2.cert ");
}

/* When an old certificate stays, and when it gives way. */
#include "cli/claims.h"
#include "support/process.h"

#include <signal.h>

static const char *good;

static void prove_once(void)
{
    folder_enter();
    file_write("a.claims", DRIFT "claim plain: 1 < 2\n");
    EXITS(0, ENCLOSE("prove", "a.claims"));
    good = file_read("a.cert");
}

TestSuite(keeping, .init = prove_once, .fini = folder_leave);

static void assert_kept(void)
{
    cr_assert_str_eq(file_read("a.cert"), good);
    cr_assert_str_eq(folder_listing(), "a.cert a.claims ");
}

static void assert_replaced(int status)
{
    cr_assert_str_neq(file_read("a.cert"), good);
    EXITS(status, CHECKER("a.cert", "--claims", "a.claims"));
}

Test(keeping, only_writes_nothing_by_default)
{
    EXITS(0, ENCLOSE("prove", "a.claims", "--only", "plain"));
    assert_kept();
}

Test(keeping, a_syntax_error_in_any_file_writes_nothing)
{
    file_edit("a.claims", "1 < 2", "1 < 3");
    EXITS(2, SHELL("echo 'claim b: 1 <' | \"$0\" prove a.claims -"));
    assert_kept();
}

Test(keeping, a_timeout_keeps_the_old_proof)
{
    const char *err = EXITS(3, ENCLOSE("prove", "a.claims", "--timeout", "1e-9")).err;
    ASSERT_HAS(err, "Kept the old a.cert, which does better on drift. --force");
    assert_kept();
}

Test(keeping, a_claim_that_no_longer_holds_keeps_it_unless_forced)
{
    file_edit("a.claims", "1 < 2", "2 < 1");
    ASSERT_HAS(EXITS(1, ENCLOSE("prove", "a.claims")).err, "plain");
    assert_kept();
    EXITS(1, ENCLOSE("prove", "a.claims", "--force"));
    assert_replaced(1);
}

Test(keeping, a_run_with_gains_and_losses_is_saved_beside_it)
{
    file_edit("a.claims", "1 < 2", "2 < 1 claim more: 3 < 4");
    ASSERT_HAS(EXITS(1, ENCLOSE("prove", "a.claims")).err, "a.cert.new");
    cr_assert_str_eq(file_read("a.cert"), good);
    EXITS(1, CHECKER("a.cert.new", "--claims", "a.claims"));
    ASSERT_HAS(file_read("a.cert.new"), "proof more");
}

Test(keeping, edited_and_removed_statements_are_no_loss)
{
    file_write("a.claims", "claim plain: 1 < 3\nclaim added: 2 < 1\n");
    cr_assert_str_empty(EXITS(1, ENCLOSE("prove", "a.claims")).err);
    assert_replaced(1);
}

Test(keeping, a_broken_certificate_is_replaced)
{
    file_edit("a.cert", "\nend\n", "\n");
    file_edit("a.claims", "1 < 2", "2 < 1");
    EXITS(1, ENCLOSE("prove", "a.claims"));
    ASSERT_HAS(file_read("a.cert"), "2 < 1");
}

Test(keeping, an_explicit_path_protects_the_same_document)
{
    ASSERT_HAS(EXITS(0, ENCLOSE("prove", "a.claims", "--only", "plain", "-o", "a.cert")).err,
               "Kept");
    EXITS(3, ENCLOSE("prove", "a.claims", "--timeout", "1e-9", "-o", "a.cert"));
    assert_kept();
}

Test(keeping, an_explicit_path_serves_as_scratch_for_edited_claims)
{
    file_edit("a.claims", "1 < 2", "2 < 1");
    EXITS(1, ENCLOSE("prove", "a.claims", "-o", "a.cert"));
    assert_replaced(1);
}

Test(keeping, an_explicit_path_serves_as_scratch_for_one_statement_after_another)
{
    EXITS(0, ENCLOSE("prove", "a.claims", "--only", "drift", "-o", "part.cert"));
    EXITS(0, ENCLOSE("prove", "a.claims", "--only", "plain", "-o", "part.cert"));
    ASSERT_HAS(file_read("part.cert"), "omitted drift\nproof plain\n");
}

static void assert_stops_on(int number, const char *threads)
{
    file_write("a.claims", "claim early: 1 < 2\nclaim slow: " ENDLESS "\nclaim late: " ENDLESS);
    struct process process =
        START(enclose_program, "prove", "a.claims", "--threads", threads, "--force");
    char line[256] = "";
    while (!strstr(line, "early"))
        cr_assert(fgets(line, sizeof line, process.output), "the first verdict never came");
    kill(process.id, number);

    struct run run = EXITS(128 + number, process_finish(process));
    ASSERT_HAS(run.out, "? undecided  slow");
    ASSERT_HAS(run.out, "3 statements: 1 as stated; 2 undecided");
    ASSERT_HAS(run.err, "a.cert is not written");
    assert_kept();
}

Test(keeping, ctrl_c_prints_what_is_known_and_writes_nothing)
{
    assert_stops_on(SIGINT, "1");
    assert_stops_on(SIGINT, "2");
    assert_stops_on(SIGTERM, "2");
}

Test(keeping, a_failed_write_loses_nothing)
{
    file_edit("a.claims", "1 < 2", "1 < 3");
    const char *script = "ulimit -f 0 && exec \"$0\" prove a.claims 2>&1";
    ASSERT_HAS(EXITS(2, SHELL(script)).out, "cannot write a.cert");
    assert_kept();
}

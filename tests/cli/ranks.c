/* The programs under mpirun, with all ranks on this machine. */
#include "cli/claims.h"
#include "support/process.h"

#include <signal.h>
#include <stdlib.h>

static void enter(void)
{
    folder_enter();
    static const char *const settings[][2] = {
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_btl", "self,vader"},
        {"OMPI_MCA_oob_tcp_if_include", "lo"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"OMPI_MCA_plm", "isolated"},
        {"ASAN_OPTIONS", "detect_leaks=0"}}; /* Open MPI's own leaks cannot be told apart */
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        setenv(settings[i][0], settings[i][1], 1);
}

TestSuite(ranks, .init = enter, .fini = folder_leave);

#define MPIRUN(count, ...) RUN("mpirun", "-n", count, __VA_ARGS__)

Test(ranks, two_and_four_give_the_output_and_the_certificate_of_a_plain_run)
{
    struct run plain = EXITS(0, ENCLOSE("prove", LARGE_CLAIMS, "-o", "plain.cert"));
    static const char *const counts[] = {"2", "4"};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        struct run run =
            EXITS(0, MPIRUN(counts[i], enclose_program, "prove", LARGE_CLAIMS, "-o", "ranks.cert"));
        cr_assert_str_eq(run.out, plain.out);
        cr_assert_str_empty(run.err);
        EXITS(0, SHELL("cmp plain.cert ranks.cert && rm ranks.cert"));
    }
}

Test(ranks, proofs_too_large_for_one_message_come_home_whole)
{
    const char *claim = "volume(x, y, z in [-1, 1] where x^2 + y^2 + z^2 + x*y*z <= 1) within 6e-4";
    file_write("a.claims", arena_format(&test_arena, "compute a: %s\ncompute b: %s", claim, claim));
    EXITS(0, ENCLOSE("prove", "a.claims", "-o", "plain.cert"));
    cr_assert_gt(strlen(file_read("plain.cert")), 2 << 20);
    EXITS(0, MPIRUN("3", enclose_program, "prove", "a.claims", "--threads", "1"));
    EXITS(0, RUN("cmp", "plain.cert", "a.cert"));
}

Test(ranks, they_accept_and_reject_as_one_checker_does)
{
    EXITS(0, ENCLOSE("prove", LARGE_CLAIMS, "-o", "a.cert"));
    cr_assert_str_eq(EXITS(0, MPIRUN("3", checker_program, "a.cert")).out,
                     EXITS(0, CHECKER("a.cert")).out);
    file_edit("a.cert", "^2 + 1)\n", "^2 + 1/2)\n");
    ASSERT_HAS(EXITS(1, MPIRUN("3", checker_program, "a.cert")).err,
               EXITS(1, CHECKER("a.cert")).err);
}

Test(ranks, each_takes_a_statement_and_saves_its_work)
{
    /* Were b like a, its rank would work on a in order to cite it. */
    file_write("a.claims", "claim a: " ENDLESS "\nclaim b: forall y in [1, 1e9]: "
                           "Phi(cos(y^4)) < Phi(cos(y^4) + 1e-20*(2 + atan(y)))");
    struct process process =
        START("mpirun", "-n", "2", enclose_program, "prove", "a.claims", "--threads", "1");
    await_files("a.cert.state/*.units", 2);
    kill(process.id, SIGTERM);
    cr_assert_neq(process_finish(process).status, 0);
    cr_assert_not(file_exists("a.cert"));
}

Test(ranks, a_timeout_holds_on_all_of_them)
{
    file_write("a.claims", "claim a: " ENDLESS "\nclaim b: " ENDLESS "\nclaim c: 1 < 2");
    struct run run = EXITS(3, MPIRUN("3", enclose_program, "prove", "a.claims", "--timeout", "1"));
    ASSERT_HAS(run.out, "3 statements: 1 as stated; 2 undecided");
    cr_assert_str_eq(folder_listing(), "a.cert a.claims ");
}

Test(ranks, ranks_with_different_commands_each_do_their_own)
{
    file_write("0.claims", "claim a: 1 < 2");
    file_write("1.claims", "claim b: 2 < 3");
    EXITS(0, MPIRUN("2", "sh", "-c", "\"$0\" prove $OMPI_COMM_WORLD_RANK.claims", enclose_program));
    cr_assert_str_eq(folder_listing(), "0.cert 0.claims 1.cert 1.claims ");
}

static const char forged[] = SOURCE_ROOT "/tests/faults/forged.cert";

Test(ranks, without_its_copy_for_mpi_each_rank_works_alone)
{
    EXITS(0, RUN("cp", enclose_program, "enclose"));
    struct run run = EXITS(0, MPIRUN("2", "./enclose", "eval", "pi < 4"));
    const char *once = EXITS(0, ENCLOSE("eval", "pi < 4")).out;
    cr_assert_str_eq(run.out, arena_format(&test_arena, "%s%s", once, once));
    ASSERT_HAS(run.err, "without MPI");
}

Test(ranks, stale_variables_of_mpirun_skip_no_work)
{
    EXITS(0, RUN("cp", checker_program, "enclose-check"));
    const char *rejection = EXITS(1, CHECKER(forged)).err;
    setenv("OMPI_COMM_WORLD_SIZE", "2", 1);
    setenv("OMPI_COMM_WORLD_RANK", "1", 1);
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 1);
    ASSERT_HAS(EXITS(1, RUN("./enclose-check", forged)).err, rejection);
    ASSERT_HAS(EXITS(1, CHECKER(forged)).err, rejection);
}

Test(ranks, every_rank_exits_with_the_status_of_the_work)
{
    EXITS(0, MPIRUN("3", "sh", "-c", "\"$0\" \"$1\"; echo $? > $OMPI_COMM_WORLD_RANK",
                    checker_program, forged));
    cr_assert_str_eq(EXITS(0, RUN("cat", "0", "1", "2")).out, "1\n1\n1\n");
}

Test(ranks, if_mpi_grants_no_threads_each_rank_works_alone)
{
    file_write("single.c", "int PMPI_Init_thread(int *, char ***, int, int *);\n"
                           "int MPI_Init_thread(int *n, char ***words, int asked, int *granted)\n"
                           "{ return PMPI_Init_thread(n, words, 0, granted); }\n");
    EXITS(0, RUN("cc", "-shared", "-fPIC", "single.c", "-o", "single.so"));
    setenv("ASAN_OPTIONS", "detect_leaks=0:verify_asan_link_order=0", 1);
    struct run run =
        EXITS(0, MPIRUN("2", "-x", "LD_PRELOAD=./single.so", enclose_program, "eval", "pi < 4"));
    ASSERT_HAS(run.err, "does not allow threads");
    ASSERT_HAS(run.out, "proved");
}

/* What the project ships: its certificates, the examples in its manual, and a small checker. */
#include "support/process.h"

#include <glob.h>

TestSuite(project, .init = folder_enter, .fini = folder_leave);

Test(project, every_certificate_checks_against_its_claims)
{
    glob_t found;
    cr_assert_eq(glob(SOURCE_ROOT "/certs/*/*.cert", 0, NULL, &found), 0, "no certificates");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        int stem = (int)(strlen(path) - strlen(".cert"));
        EXITS(0, CHECKER(path, "--claims", arena_format(&test_arena, "%.*s.claims", stem, path)));
    }
    globfree(&found);
}

static size_t prove_examples(const char *page)
{
    static const char opening[] = "\n```claims\n";
    size_t count = 0;
    for (const char *at = strstr(file_read(page), opening); at; at = strstr(at, opening)) {
        at += strlen(opening);
        const char *closing = strstr(at, "```");
        file_write_bytes("example.claims", at, closing ? (size_t)(closing - at) : strlen(at));
        struct run run = ENCLOSE("prove", "example.claims", "-o", "example.cert");
        cr_expect_eq(run.status, 0, "in %s:\n%s%s%s", page, file_read("example.claims"), run.out,
                     run.err);
        count++;
    }
    return count;
}

Test(project, every_example_in_the_manual_is_as_stated)
{
    glob_t pages;
    cr_assert_eq(glob(SOURCE_ROOT "/{README,docs/*}.md", GLOB_BRACE, NULL, &pages), 0);
    size_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        count += prove_examples(pages.gl_pathv[i]);
    globfree(&pages);
    cr_assert_gt(count, 0);
}

Test(project, the_checker_links_no_search_no_binary64_and_no_writer)
{
    static const char *const untrusted[] = {" decide_statement\n", " arith_binary64\n",
                                            " certificate_write\n", " destination_open\n"};
    const char *prover = EXITS(0, RUN("nm", "--defined-only", enclose_program)).out;
    const char *checker = EXITS(0, RUN("nm", "--defined-only", checker_program)).out;
    cr_assert(strstr(checker, " replay_proof\n"));
    for (size_t i = 0; i < sizeof untrusted / sizeof *untrusted; i++) {
        cr_assert(strstr(prover, untrusted[i]), "enclose lacks%s", untrusted[i]);
        cr_assert_not(strstr(checker, untrusted[i]), "enclose-check has%s", untrusted[i]);
    }
}

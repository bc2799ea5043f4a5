/* What `meson install` puts in place. */
#include "support/process.h"

#include <stdlib.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#define SANITIZER "-fsanitize=address"
#else
#define SANITIZER ""
#endif

/* The prefix and the folders are the builder's choice. */
static const char *installed(const char *pattern)
{
    char *path = (char *)EXITS(0, RUN("find", "root", "-path", pattern)).out;
    cr_assert(*path, "%s is not installed", pattern);
    return strsep(&path, "\n");
}

static void install(void)
{
    folder_enter();
    char *here = getcwd(NULL, 0);
    const char *root = arena_format(&test_arena, "%s/root", here);
    free(here);
    EXITS(0, RUN("meson", "install", "-C", BUILD_ROOT, "--no-rebuild", "--destdir", root));
}

TestSuite(install, .init = install, .fini = folder_leave);

Test(install, the_example_builds_against_the_installed_library)
{
    setenv("PC", installed("*/pkgconfig/enclose.pc"), 1);
    setenv("LIBRARY", installed("*/libenclose.so"), 1);
    setenv("EXAMPLE", installed("*/doc/enclose/example.c"), 1);
    const char *script =
        "export PKG_CONFIG_SYSROOT_DIR=\"$PWD/root\" PKG_CONFIG_PATH=\"${PC%/*}\" &&"
        "cc -std=c99 -Wall -Wextra -Wconversion -pedantic -Werror " SANITIZER
        " \"$EXAMPLE\" $(pkg-config --cflags --libs enclose) &&"
        "LD_LIBRARY_PATH=\"${LIBRARY%/*}\" ./a.out";
    const char *out = EXITS(0, SHELL(script)).out;
    ASSERT_HAS(out, "bounded: proved\ntighter: refuted, x = ");
    ASSERT_HAS(out, "peak: computed [0.36787944117");
    ASSERT_HAS(out, "The certificate is valid.");
}

Test(install, the_library_exports_only_what_the_header_and_its_page_declare)
{
    const char *header = file_read(installed("*/enclose.h"));
    const char *page = file_read(installed("*/man3/enclose.3"));
    char *names =
        (char *)EXITS(0, RUN("nm", "-Dj", "--defined-only", installed("*/libenclose.so"))).out;
    ASSERT_HAS(names, "enclose_prove\n");
    while (*names) {
        const char *call = arena_format(&test_arena, "%s(", strsep(&names, "\n"));
        ASSERT_HAS(header, call);
        ASSERT_HAS(page, call);
    }
}

Test(install, the_programs_prove_and_check)
{
    file_write("a.claims", "claim a: pi < 4");
    EXITS(0, RUN(installed("*/bin/enclose"), "prove", "a.claims"));
    EXITS(0, RUN(installed("*/bin/enclose-check"), "a.cert"));
}

Test(install, the_manual_pages_have_every_command_and_option)
{
    setenv("PAGE", installed("*/man1/enclose.1"), 1);
    setenv("CHECKER_PAGE", installed("*/man1/enclose-check.1"), 1);
    const char *script =
        "options() { \"$@\" --help | sed -nE 's/^ +(-., )?(--[a-z-]+).*/\\2/p'; };"
        "find_in() { while read -r word; do"
        "  tr -d '\\\\' < \"$1\" | grep -qe \"$word\" && echo \"has $word\" || echo \"no $word\";"
        "done; };"
        "for command in $(\"$0\" --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\).*/\\1/p'); do"
        "  { echo \"enclose $command\"; options \"$0\" $command; } | find_in \"$PAGE\";"
        "done;"
        "options \"$1\" | find_in \"$CHECKER_PAGE\"";
    const char *out = EXITS(0, SHELL(script)).out;
    ASSERT_HAS(out, "has enclose prove\nhas --output\n");
    ASSERT_LACKS(out, "no ");
}

Test(install, bash_completes_commands_options_files_and_statements)
{
    static const char *const cases[][2] = {
        {"enclose pr", "prove\n"},
        {"enclose prove --ti", "--timeout\n"},
        {"enclose-check --cl", "--claims\n"},
        {"enclose prove a", "a.claims\na.smt2\n"},
        {"enclose-check a", "a.cert\n"},
        {"enclose check --claims = a", "a.claims\n"},
        {"enclose prove a.claims --only l", "lemma\n"},
        {"enclose report a.claims -o a", "a.html\n"},
        {"enclose export a.claims --to c", "coq\n"},
    };
    file_write("a.claims", "claim lemma: 1 < 2\nclaim other: 1 < 2\n");
    EXITS(0, RUN("touch", "a.smt2", "a.cert", "a.html"));
    const char *script = "source \"$1\"; PATH=${2%/*}:$PATH; read -ra COMP_WORDS <<< \"$3\";"
                         "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _enclose \"${COMP_WORDS[0]}\";"
                         "printf '%s\\n' \"${COMPREPLY[@]}\"";
    const char *completion = installed("*/completions/enclose");
    cr_assert_str_eq(file_read(installed("*/completions/enclose-check")), file_read(completion));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct run run = RUN("bash", "-c", script, "-", completion, enclose_program, cases[i][0]);
        cr_expect_str_eq(run.out, cases[i][1], "'%s' gives: %s%s", cases[i][0], run.out, run.err);
    }
}

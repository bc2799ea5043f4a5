/* The benchmark problems, which reach the methods that exist for speed: each proof found in
 * binary64 replays in MPFI, and does not depend on the number of threads. */
#include "support/process.h"

#include <glob.h>

TestSuite(benchmarks, .init = folder_enter, .fini = folder_leave);

static void assert_folder_proves(const char *folder)
{
    glob_t found;
    const char *pattern =
        arena_format(&test_arena, "%s/tests/bench/%s/*.claims", SOURCE_ROOT, folder);
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (strstr(path, "paviani") || strstr(path, "9922699028"))
            continue; /* seconds each, and left to scripts/bench */
        EXITS(0, ENCLOSE("prove", path, "-o", "one.cert", "--threads", "1", "--json"));
        EXITS(0, ENCLOSE("prove", path, "-o", "three.cert", "--threads", "3", "--json"));
        cr_assert(!strcmp(file_read("one.cert"), file_read("three.cert")), "%s", path);
        EXITS(0, CHECKER("one.cert", "--claims", path));
    }
    globfree(&found);
}

Test(benchmarks, univariate)
{
    assert_folder_proves("univariate");
}

Test(benchmarks, multivariate)
{
    assert_folder_proves("multivariate");
}

Test(benchmarks, optimise)
{
    assert_folder_proves("optimise");
}

Test(benchmarks, integrals)
{
    assert_folder_proves("integrals");
}

Test(benchmarks, the_json_names_the_arithmetic)
{
    file_write("a.claims", "claim a: forall x in [0, 3]: x*exp(-x) <= 0.37\n");
    json_t *proved = run_json(EXITS(0, ENCLOSE("prove", "a.claims", "--json")));
    json_t *checked = run_json(EXITS(0, CHECKER("a.cert", "--json")));
    ASSERT_HAS(json_field(proved, "results", 0, "arithmetic"), "binary64");
    ASSERT_LACKS(json_field(checked, "results", 0, "arithmetic"), "binary64");
}

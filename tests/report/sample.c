#include "report/sample.h"

const char sample_claims[] =
    "title \"R&D <b>100%</b>\"\n"
    "let λ₁ = exp(-1)\n"
    "let f(x) = x*exp(-x)\n"
    "section \"Lemma #1 of Erdős\"\n"
    "claim bounded \"a<b & 5% of \\input{x} | <script>y_1^2</script> $~ [l](m)\" from \"p. 3 "
    "<i>\":\n"
    "    forall x in [0, 5]: f(x) <= 0.368\n"
    "refute tighter: forall x in [0, 5]: f(x) <= 0.36\n"
    "claim ε₀: λ₁ < 0.37\n"
    "compute peak: max(x in [0, 5]: f(x)) within 1e-12\n"
    "compute disc: volume(u, v in [-1, 1] where u^2 + v^2 < 1) within 0.1\n"
    "assume tail \"f decreases beyond 5 by R\u0304, says 陈\"\n";

const char *report_of(const char *claims, const char *name, int status)
{
    file_write("a.claims", claims);
    EXITS(status, ENCLOSE("report", "a.claims", "-o", name));
    return file_read(name);
}

const char *text_between(const char *text, const char *from, const char *to)
{
    ASSERT_HAS(text, from);
    const char *start = strstr(text, from) + strlen(from);
    ASSERT_HAS(start, to);
    return arena_copy(&test_arena, start, (size_t)(strstr(start, to) - start));
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

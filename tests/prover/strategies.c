/* The engine: each strategy in the trace, stopping at any point, and what is said of a failure. */
#include "searching.h"

#include "arith/samples.h"
#include "support/process.h"

#include <limits.h>

TestSuite(strategies, .init = folder_enter, .fini = folder_leave);

enum { AMPLE_SECONDS = 600 };

/* A strategy, and a statement that it helps to decide. */
static const char *const examples[][2] = {
    {"natural enclosures", "claim s: pi > 3"},
    {"induction",
     "claim s: forall n in 1..oo: sum(k in 1..n: atan(1/(k^2 + k + 1))) = atan(n + 1) - pi/4"},
    {"short ranges written out", "claim s: sum(k in 1..10: 1/k) < 3"},
    {"no value", "compute s: integral(x in [-1, 1]: sqrt(x))"},
    {"forced value", "claim s: forall x, y in [0, 1] where y = x: exp(x) - exp(y) <= 0"},
    {"chain", "claim s: 0.74 < integral(x in [0, 1]: exp(-x^3)) < 0.81"},
    {"either side", "claim s: forall x in [0, 1]: x < 0.5 or sin(x) > 0.4"},
    {"empty region", "claim s: forall x in [0, 1] where x - x^2 > 0.3: pi < 1"},
    {"normal form", "claim s: sqrt(2)*sqrt(2) <= 2"},
    {"rising precision", "claim s: exp(1e-60) > 1 + 1e-60"},
    {"laws", "claim s: pi/4 = 4*atan(1/5) - atan(1/239)"},
    {"summation", "claim s: forall n in 1..oo: sum(k in 1..n: k*k!) = (n + 1)! - 1"},
    {"recurrence", "claim s: forall n in 0..oo: sum(k in 0..n: binomial(2*n + 1, k)) = 4^n"},
    {"identity", "claim s: forall x in [0, 1]: (x + 1)^2 = x^2 + 2*x + 1"},
    {"samples", "claim s: forall x in [0, 1]: sin(x) = x"},
    {"no slope", "claim s: forall x < 0: dilog(x) + dilog(1/x) = -pi^2/6 - log(-x)^2/2"},
    {"linear combination", "claim s: forall x, y in (-oo, oo) where x <= y: 2*x <= x + y"},
    {"contradiction", "claim s: forall x in [0, 2] where exp(x) <= 2: x <= 0.7"},
    {"both branches", "claim s: forall x in [-1, 1]: abs(x*cos(x)) <= 0.57"},
    {"branch and bound", "claim s: forall x, y in [0, 1]: x*y - x^2 - y^3 < 0.1"},
    {"integer by integer", "claim s: forall n in 1..5000: n^2 >= 3*n - 2"},
    {"exact bounds on summands", "claim s: forall x in [0, 1/3]: abs(x) + x^2 <= 4/9"},
    {"branches", "claim s: forall x in [0, 3]: abs(x - 1) + abs(x - 2) >= 1"},
    {"period", "claim s: forall x in (-oo, oo): sin(x) + cos(x) <= 1.5"},
    {"completed square", "claim s: forall x in [0, 3]: x^2 - 2*log(2)*x + log(2)^2 >= 0"},
    {"division at an end", "claim s: forall x in [1, 2]: e*x - x^2 <= e - 1 + (e - 2)*(x - 1)"},
    {"logarithms", "claim s: forall x in [5, oo): x^2 <= 2^x"},
    {"squares", "claim s: sqrt(2) + sqrt(3) <= sqrt(5 + 2*sqrt(6))"},
    {"monotony", "claim s: forall x in R: log(cosh(x)) <= x^2/2"},
    {"cases of a fact", "claim s: forall x in [-1, 1] where x < 0 or x > 0: x*sin(x) > 0"},
    {"cut at the point", "claim s: forall x in [0, 2]: exp(x - 1) >= x"},
    {"series at an end", "claim s: forall x in (0, 1]: sin(x)/x > 1 - x^2/6"},
    {"fixed ends", "claim s: forall n in 1..6: sum(k in 1..n: sin(k^2)) < 2"},
    {"guard", "claim s: forall x in [0, 1]: (if x < 0.5 then integral(t in [0, x]: t) else 0) < 1"},
    {"one side of an extremum", "claim s: sup(x in [0, 1]: x*(1 - x)) <= 1/4"},
    {"closed form", "claim s: forall x in [0, 1]: integral(t in [-1, 1]: abs(t - x)) <= 2"},
    {"tightening bounds", "claim s: sum(k in 1..oo: 1/k^3) < 1.203"},
    {"slope in the ends", "claim s: forall x in [0, 1]: integral(t in [0, x]: exp(t^2)) >= x"},
    {"Gauss sum", "claim s: forall x in [0, 1]: integral(t in [0, 1]: exp(x*t^3)) < 1.4"},
    {"uniform tail", "claim s: forall x in [1, 2]: sum(k in 1..oo: exp(-k^2 - x*k)) < 0.14"},
    {"either sign", "claim s: forall k in 9..oo: (-1)^k*exp(-k^2) <= k^-32"},
    {"known suspects", "claim s: forall x in [0, 3]: x*exp(-x) <= 0.367"},
    {"solved for the witness", "claim s: forall x in [0, 1]: exists y in [0, 3]: y = 2*x + 1"},
    {"change of sign", "claim s: exists x in [0, 1]: cos(x) = x"},
    {"counterexample to the negation", "claim s: exists x in [0, 9]: sin(x) > 0.999"},
    {"algebraic point", "claim s: exists x, y in R: x^5 = x + 1 and y^3 + x*y = 1"},
    {"elimination", "claim s: forall x, y in R where x^2 < y and y < x: 0 < x < 1"},
    {"elimination", "claim s: forall x in R: x^3 <= 2 or x^2 > 1.5874"},
    {"elimination", "claim s: forall a, x in R where x^2 + a*x + 1 = 0: a^2 >= 4"},
    {"defined variables", "claim s: exists x, y in [0, 3]: y = sin(x) and x*y = 1"},
    {"alternatives in the facts", "claim s: forall x, y in R where x*y = 0: sin(x)*sin(y) = 0"},
    {"near the suspects", "claim s: forall x in (0, 1): log(x) > -100"},
    {"known bounds", "compute s: integral(x in [0, 1.1], y in [0, pi/2]: indicator(x*y <= 0.5 and "
                     "x > 0.25*y)) within 1e-4"},
    {"known bounds", "compute s: volume(x, y, z in [0, 1] where x^2 + y^2 + z^2 <= 1) within 0.05"},
    {"known bounds", "compute s: integral(x in (0, oo): exp(-x^3)/sqrt(x)) within 1e-4"},
    {"known bounds", "compute s: root(x in [0, 1]: cos(x) = x)"},
    {"known bounds", "compute s: argmax(x in [0, 3]: x*exp(-x^2))"},
    {"known bounds", "compute s: least(n in 1..100: 2^n > 1000*n)"},

};

static struct searched searched_for_polls(const char *text, long *polls, FILE *trace)
{
    atomic_long left = *polls;
    struct searched s = search_text(
        text, (struct decide_options){
                  .timeout = AMPLE_SECONDS, .polls_left = &left, .explain = true, .trace = trace});
    cr_assert_null(s.refusal, "%s: %s", text, s.refusal);
    *polls -= left;
    return s;
}

static struct searched searched(const char *text)
{
    return searched_for_polls(text, &(long){LONG_MAX}, NULL);
}

Test(strategies, the_trace_shows_each_at_work)
{
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        FILE *trace = fopen("trace", "w");
        struct searched s = searched_for_polls(examples[i][1], &(long){LONG_MAX}, trace);
        cr_assert_eq(fclose(trace), 0);
        cr_expect_neq(s.verdict, VERDICT_UNDECIDED, "%s: %s", examples[i][1], s.reason);
        const char *line = arena_format(&test_arena, " %s: ", examples[i][0]);
        cr_expect(strstr(file_read("trace"), line), "no `%s` for %s", line, examples[i][1]);
    }
}

/* At every poll if there are few, and otherwise at evenly spread ones. */
Test(strategies, search_may_stop_at_any_point)
{
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        const char *text = examples[i][1];
        long all = LONG_MAX;
        enum verdict verdict = searched_for_polls(text, &all, NULL).verdict;
        for (long stop = 0; stop < all; stop += 1 + all / test_rounds(24)) {
            struct searched s = searched_for_polls(text, &(long){stop}, NULL);
            cr_assert(s.verdict == verdict || (s.verdict == VERDICT_UNDECIDED &&
                                               strstr(s.reason, stopped_by_time) == s.reason),
                      "after %ld polls, %s: %s", stop, text, s.reason);
            cr_assert(stop || s.verdict == VERDICT_UNDECIDED, "%s was not stopped", text);
            cr_assert(!strstr(s.reason, "may be equal"), "after %ld polls, %s: %s", stop, text,
                      s.reason);
        }
    }
}

Test(strategies, extreme_magnitudes_are_decided)
{
    static const char *const texts[] = {
        "compute s: inf(x in [0, 1000]: exp(-x^2))",
        "compute s: inf(x in [-1, 1] where abs(x) <= 1e-6: exp(1e30*x)) within 1e-2",
        "claim s: root(x in [1, 3/2]: sinh(x)*x = 2.269) < 1.3141951808711119802534193189537343667",
        "compute s: root(x in [0, 1]: cos(x) = x) within 1e-500",
        "compute s: exp(pi) within 1e-29999",
        "claim s: sup(x in (-oo, oo): Phi(171.7)) = Phi(171.7)"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        cr_expect_neq(searched(texts[i]).verdict, VERDICT_UNDECIDED, "%s", texts[i]);
}

Test(strategies, a_conjunction_holds_if_its_halves_do)
{
    static const char *const halves[] = {
        "sup(x in [0, 1]: x*(1 - x)) <= 1/4",      "sup(x in [0, 1]: x*(1 - x)) >= 1/4",
        "integral(x in [0, 1]: exp(-x^2)) < 0.75", "integral(x in [0, 1]: x) = 1/2",
        "inf(x in (0, oo): x + 1/x) = 2",          "sum(k in 1..oo: 1/k^2) > 1.64",
        "(forall x in [0, oo): log(1 + x) <= x)"};
    const size_t count = sizeof halves / sizeof *halves;
    for (size_t i = 0; i < count * count; i++) {
        const char *text =
            arena_format(&test_arena, "claim s: %s and %s", halves[i / count], halves[i % count]);
        cr_expect_eq(searched(text).verdict, VERDICT_PROVED, "%s", text);
    }
}

Test(strategies, memory_is_a_reason)
{
    struct searched s = search_text("claim s: pi > 3",
                                    (struct decide_options){.timeout = AMPLE_SECONDS, .memory = 1});
    cr_assert_eq(s.verdict, VERDICT_UNDECIDED);
    ASSERT_HAS(s.reason, stopped_by_memory);
}

Test(strategies, search_shows_that_hypotheses_have_no_instance)
{
    ASSERT_HAS(
        searched("claim s: forall x, y in [0, 1] where x + y > 1.5 and x*y < 0.4: x < 5").reason,
        "vacuously");
    cr_assert_str_empty(searched("claim s: forall x, y in [0, 1] where x + y > 1.5: x < 5").reason);
}

static const char *reason_after_polls(const char *text, long polls)
{
    struct searched s = searched_for_polls(text, &polls, NULL);
    cr_assert_eq(s.verdict, VERDICT_UNDECIDED, "%s", text);
    return s.reason;
}

Test(strategies, undecided_names_what_is_open_in_the_users_words)
{
    const char *reason = reason_after_polls(
        "let g(t) = sin(t^2 + 1)/t^2\nlet tail(a) = product(k in 1..oo: 1 + g(k + a))\n"
        "claim s: pi > 3 and forall x in [2, oo): tail(2*x) + g(x) < 9",
        200000);
    ASSERT_HAS(reason, "open: tail(2*x) + g(x) < 9 for x in [2, oo)");
    ASSERT_HAS(reason, "no closed form or bounds were found for tail(2*x)");
    ASSERT_HAS(reason, "try bounded ranges");
}

Test(strategies, undecided_says_what_is_settled_and_what_samples_suggest)
{
    const char *reason =
        reason_after_polls("claim s: forall x in [1, oo): sin(x) + sin(sqrt(2)*x) < 2", LONG_MAX);
    ASSERT_HAS(reason, "the tail is not settled towards x = oo");
    ASSERT_LACKS(reason, "ran out");
    ASSERT_HAS(reason, "it holds for x in [1, 10");
    ASSERT_HAS(reason, " samples, by as little as ");
}

Test(strategies, sides_may_be_equal_only_if_both_are_known_well)
{
    ASSERT_HAS(reason_after_polls("claim s: sin(exp(1e6)) > 0", LONG_MAX), "too wide for sin(exp(");
    ASSERT_HAS(reason_after_polls("claim s: 44*atan(1/57) + 7*atan(1/239) - 12*atan(1/682) + "
                                  "24*atan(1/12943) = pi/4",
                                  LONG_MAX),
               "may be equal");
}

/* Markov chains, against closed forms and against plain floating point on a fine grid. */
#include "prover/searching.h"
#include "support/process.h"

#include <math.h>
#include <string.h>

#include <gmp.h>

TestSuite(chains, .init = folder_enter, .fini = folder_leave, .timeout = 600);

#define TEXT(...) arena_format(&test_arena, __VA_ARGS__)

enum { ROUNDS = 4, SEED = 15 };

static void assert_verdict(enum verdict verdict, const char *chain, const char *claim)
{
    struct searched found = search_text(TEXT("chain P = %s\nclaim c: %s\n", chain, claim),
                                        (struct decide_options){.timeout = 200});
    cr_assert_null(found.refusal, "%s; %s: %s", chain, claim, found.refusal);
    cr_assert_eq(found.verdict, verdict, "%s; %s: %s", chain, claim, found.reason);
}

Test(chains, the_claims_file_is_as_stated_and_checks)
{
    const char *path = SOURCE_ROOT "/tests/claims/chains.claims";
    EXITS(0, ENCLOSE("prove", path, "-o", "chains.cert", "--timeout", "200"));
    EXITS(0, CHECKER("chains.cert", "--claims", path));
}

Test(chains, what_is_no_chain_has_no_value)
{
    static const char *const chains[] = {
        "kernel(x -> y in R, target: dnorm(x), move: (1 + indicator(x > 50))*dnorm(y))",
        "kernel(x -> y in R, target: dnorm(x), move: dnorm(y, x/2, 0.866))",
        "metropolis(x -> y in R, target: 1/(1 + abs(x)), proposal: dunif(y, x - 1, x + 1))",
        "metropolis(x -> y in [1, 2], target: x, proposal: 1)",
        "kernel(i -> j in 0..3, target: 1, move: indicator(j = 0))"};
    for (size_t i = 0; i < sizeof chains / sizeof *chains; i++) {
        assert_verdict(VERDICT_UNDEFINED, chains[i], "tv(P(0), stationary(P)) <= 1");
        assert_verdict(VERDICT_UNDEFINED, chains[i], "mixing_time(P, 0, 0.01) <= 20");
    }
    assert_verdict(VERDICT_UNDEFINED, chains[0], "expect(y ~ P(0): 1) = 1");
}

/* The distance between N(mean, variance), with a variance below 1, and N(0, 1). */
static double normal_distance(double mean, double variance)
{
    double a = 1 - variance;
    double root = sqrt(mean * mean - a * (mean * mean + variance * log(variance)));
    double total = 0;
    for (int side = -1; side <= 1; side += 2) {
        double crossing = (mean + side * root) / a;
        total += side * (erf((crossing - mean) / sqrt(2 * variance)) - erf(crossing / sqrt(2))) / 2;
    }
    return total;
}

Test(chains, autoregressions_have_their_closed_forms)
{
    gmp_randstate_t state;
    gmp_randinit_default(state);
    gmp_randseed_ui(state, SEED);
    for (int round = 0; round < ROUNDS; round++) {
        int tenths = (3 + (int)gmp_urandomm_ui(state, 4)) * (round % 2 ? -1 : 1);
        int thirds = (int)gmp_urandomm_ui(state, 13) - 6;
        int steps = 1 + (int)gmp_urandomm_ui(state, 3);
        double left = pow(tenths / 10.0, steps);
        double distance = normal_distance(left * thirds / 3, 1 - left * left);
        const char *chain =
            TEXT("kernel(x -> y in R, target: exp(-x^2/2), move: dnorm(y, %d*x/10, sqrt(%d)/10))",
                 tenths, 100 - tenths * tenths);
        const char *tv = TEXT("tv(P^%d(%d/3), stationary(P))", steps, thirds);
        assert_verdict(VERDICT_REFUTED, chain, TEXT("%s <= %.9f", tv, distance - 1e-5));
        assert_verdict(VERDICT_PROVED, chain, TEXT("%s <= %.9f", tv, distance + 1e-5));
    }
    gmp_randclear(state);
}

/* With the target Exp(1) and proposals Exp(1/2), a step from 0 stays put with probability 1/2, and
 * is otherwise a draw from the target. So the distance after n steps is 2^-n. */
Test(chains, an_independence_sampler_halves_its_distance)
{
    const char *chain = "metropolis(x -> y in [0, oo), target: exp(-x), proposal: dexp(y, 1/2))";
    assert_verdict(VERDICT_PROVED, chain, "tv(P^4(0), stationary(P)) = 1/16 ± 1e-6");
    assert_verdict(VERDICT_REFUTED, chain, "mixing_time(P, 0, 0.0078) = 7");
    assert_verdict(VERDICT_PROVED, chain, "forall x in [0, 1/8]: tv(P^4(x), stationary(P)) <= 0.2");
    assert_verdict(VERDICT_PROVED, chain, "minorization(P, x in [0, 3]) >= 0.45");
}

struct sampler {
    const char *name;
    double (*target)(double x), (*proposal)(double x, double y);
    double lo, width, start; /* the start is the middle of a cell */
    int cells;
};

static double normal(double x, double mean, double sd)
{
    return exp(-(x - mean) * (x - mean) / (2 * sd * sd)) / (sd * sqrt(2 * M_PI));
}

/* clang-format off */
static double standard(double x) { return normal(x, 0, 1); }
static double two_modes(double x) { return 0.3 * normal(x, -2, 1) + 0.7 * normal(x, 2, 1); }
static double beta(double x) { return pow(x, 7) * pow(1 - x, 3); }
static double logistic(double x) { return 1 / (2 + 2 * cosh(x)); }
static double gamma_three(double x) { return x * x * exp(-x); }
static double poisson(double x) { return pow(4, x) / tgamma(x + 1); }
static double langevin(double x, double y) { return normal(y, 0.75 * x, sqrt(0.5)); }
static double wide(double x, double y) { return normal(y, x, 2); }
static double narrower(double x, double y) { return normal(y, x, 1.5); }
static double cauchy(double x, double y) { return 2 / (M_PI * (4 + (y - x) * (y - x))); }
static double neighbour(double x, double y) { return fabs(y - x) == 1 ? 0.5 : 0; }
static double uniform(double step, double reach)
{
    double beyond = fabs(step) - reach;
    return fabs(beyond) < 1e-9 ? 0.25 / reach : beyond < 0 ? 0.5 / reach : 0;
}
static double box(double x, double y) { return uniform(y - x, 0.2); }
static double long_box(double x, double y) { return uniform(y - x, 3); }
static double double_well(double x) { return exp(-2 * (x * x - 1) * (x * x - 1)); }
static double tilted(double x) { return x * x * (1 - x); }
static double drifting(double x, double y) { return normal(y, x - tanh(x / 2), sqrt(2)); }
static double unit_step(double x, double y) { return normal(y, x, 1); }
static double flat(double x, double y) { return x > 0 && y > 0; }
static double scaling(double x, double y) { return normal(log(y), log(x), 0.8) / y; }
static double barker(double x, double y) { return wide(x, y) * standard(y) / (standard(x) + standard(y)); }
static double student(double x) { return pow(1 + x * x / 8, -4.5); }
static double student_drift(double x, double y) { return normal(y, x - 4.5 * x / (8 + x * x), 1); }
static double far_modes(double x) { return normal(x, -1.5, 0.7) + 2 * normal(x, 1.5, 0.5); }
static double overdispersed(double x, double y) { (void)x; return normal(y, 0, 2); }
static double weibull(double x) { return x * exp(-x * x); }
static double autoregressive(double x, double y) { return normal(y, 0.6 * x, 0.8); }
static double tilted_normal(double x) { return standard(x) / (1 + exp(-2 * x)); }
static double binomial(double x) { return pow(3. / 7, x) / (tgamma(x + 1) * tgamma(21 - x)); }
static double two_steps(double x, double y) { return fabs(y - x) >= 1 && fabs(y - x) <= 2 ? 0.25 : 0; }
static double hyperbolic(double x) { return exp(-sqrt(1 + x * x)); }
static double hyperbolic_drift(double x, double y) { return normal(y, x - x / sqrt(1 + x * x), sqrt(2)); }
static double twin_peaks(double x) { return exp(-fabs(x - 2)) + exp(-fabs(x + 2)); }
static double half_normal(double x) { return exp(-x * x / 2); }
static double exponential(double x, double y) { (void)x; return exp(-y); }
static double gibbs(double x, double y) { return normal(y, 0.81 * x, sqrt(1 - 0.6561)); }
static double von_mises(double x) { return exp(cos(x)); }
/* clang-format on */

/* The midpoint rule, with the atom at the start kept apart unless the states are integers. */
static int mixing_time(const struct sampler *s)
{
    size_t n = (size_t)s->cells;
    double *moves = ARENA_NEW(&test_arena, double, n *n);
    double *target = ARENA_NEW(&test_arena, double, 4 * n);
    double *stays = target + n;
    double *law = stays + n;
    double *next = law + n;
    double mass = 0;
    for (size_t i = 0; i < n; i++)
        mass += target[i] = s->target(s->lo + (double)i * s->width);
    for (size_t i = 0; i < n; i++) {
        stays[i] = 1;
        for (size_t j = 0; j < n; j++) {
            double x = s->lo + (double)i * s->width;
            double y = s->lo + (double)j * s->width;
            moves[i * n + j] =
                s->width * fmin(s->proposal(x, y), target[j] * s->proposal(y, x) / target[i]);
            stays[i] -= moves[i * n + j];
        }
    }
    size_t start = (size_t)lround((s->start - s->lo) / s->width);
    double atom = s->width < 1;
    law[start] = 1 - atom;
    for (int steps = 0;; steps++) {
        double distance = atom;
        for (size_t i = 0; i < n; i++) {
            distance += fabs(law[i] - target[i] / mass);
            next[i] = law[i] * stays[i] + atom * moves[start * n + i];
        }
        if (distance / 2 <= 0.01)
            return steps;
        for (size_t i = 0; i < n * n; i++)
            next[i % n] += law[i / n] * moves[i];
        memcpy(law, next, n * sizeof *law);
        atom *= stays[start];
    }
}

static void expect_mixing_times(const char *path, const struct sampler *samplers, size_t count)
{
    const char *text = file_read(path);
    for (const struct sampler *s = samplers; s < samplers + count; s++) {
        const char *claim =
            TEXT("mixing_time(%s, %g, 0.01) = %d\n", s->name, s->start, mixing_time(s));
        cr_expect_not_null(strstr(text, claim), "%s", claim);
    }
}

/* Proving them all takes a minute, so only the quick ones are proved here. */
Test(chains, further_samplers_agree_with_floating_point)
{
    static const struct sampler samplers[] = {{"mala", standard, langevin, -7, 0.02, 3, 701},
                                              {"bimodal", two_modes, wide, -9, 0.025, -2, 721},
                                              {"posterior", beta, box, 0.002, 0.002, 0.3, 499},
                                              {"logistic", logistic, cauchy, -20, 0.05, 0, 801},
                                              {"rate", gamma_three, narrower, 0.025, 0.025, 1, 900},
                                              {"counts", poisson, neighbour, 0, 1, 0, 40}};
    const char *path = SOURCE_ROOT "/tests/claims/further-samplers.claims";
    expect_mixing_times(path, samplers, sizeof samplers / sizeof *samplers);
    EXITS(0, ENCLOSE("prove", path, "--only", "mala_mixes", "--only", "counts_mixes", "-o",
                     "further.cert", "--timeout", "200"));
}

Test(chains, fresh_samplers_agree_with_floating_point)
{
    static const struct sampler samplers[] = {
        {"langevin", logistic, drifting, -18, 0.04, 4, 901},
        {"well", double_well, unit_step, -3, 0.01, 1, 601},
        {"independent", tilted, flat, 0.001, 0.001, 0.5, 999},
        {"scaling", gamma_three, scaling, 0.02, 0.02, 1, 1100},
        {"barker", standard, barker, -7, 0.02, 2, 701},
        {"student", student, student_drift, -25, 0.04, 3, 1251},
        {"modes", far_modes, overdispersed, -6, 0.01, -1.5, 1101},
        {"weibull", weibull, scaling, 0.005, 0.005, 1, 900},
        {"crank", tilted_normal, autoregressive, -6, 0.02, -1, 651},
        {"urn", binomial, two_steps, 0, 1, 20, 21},
        {"hyperbolic", hyperbolic, hyperbolic_drift, -18, 0.04, 2, 901},
        {"twin", twin_peaks, long_box, -16, 0.025, 2, 1281},
        {"half", half_normal, exponential, 0.0025, 0.005, 2.0025, 1400},
        {"gibbs", standard, gibbs, -8, 0.02, 4, 801},
        {"mises", von_mises, unit_step, -2.995, 0.01, 2.005, 600}};
    const char *path = SOURCE_ROOT "/tests/claims/fresh-samplers.claims";
    expect_mixing_times(path, samplers, sizeof samplers / sizeof *samplers);
    EXITS(0, ENCLOSE("prove", path, "--only", "crank_mixes", "--only", "urn_mixes", "-o",
                     "fresh.cert", "--timeout", "200"));
}

/* The proposal has no bound where x and y are near 0. */
Test(chains, cells_stop_short_of_a_singular_end)
{
    const char *chain = "metropolis(x -> y in (0, oo), target: x^2*exp(-x), "
                        "proposal: dnorm(log(y), log(x), 0.8)/y)";
    assert_verdict(VERDICT_PROVED, chain, "tv(P(1), stationary(P)) <= 0.9");
}

Test(chains, a_proof_does_not_serve_an_altered_chain)
{
    static const char *const changes[][2] = {{"move: 1*", "move: (1 + indicator(x > 50))*"},
                                             {"target: dnorm(x)", "target: dnorm(x, 0, 1.0001)"}};
    file_write("a.claims",
               "chain P = kernel(x -> y in R, target: dnorm(x), move: 1*dnorm(y, x/2, sqrt(3/4)))\n"
               "claim c: tv(P^3(1), stationary(P)) <= 0.06\n");
    EXITS(0, ENCLOSE("prove", "a.claims", "--timeout", "200"));
    const char *text = file_read("a.cert");
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        const char *at = strstr(text, changes[i][0]);
        cr_assert_not_null(at);
        file_write("b.cert", TEXT("%.*s%s%s", (int)(at - text), text, changes[i][1],
                                  at + strlen(changes[i][0])));
        ASSERT_HAS(CHECKER("b.cert").err, "b.cert:");
    }
}

Test(chains, a_misused_chain_is_an_error_in_the_file)
{
    static const char *const cases[][2] = {
        {"P(0) + 1 > 0", "found a chain or a law"},
        {"stationary(P) > 0", "found a chain or a law"},
        {"tv(P, 1) > 0", "takes 1 argument"},
        {"tv(P(0), exp(1)) > 0", "expected a Markov chain"},
        {"forall n in 1..9: expect(y ~ P^n(0): y) = 0", "literal number of steps"},
        {"minorization(P, x in 0..1) > 0", "a real range"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        file_write(
            "a.claims",
            TEXT("chain P = kernel(x -> y in R, target: dnorm(x), move: dnorm(y))\nclaim c: %s\n",
                 cases[i][0]));
        cr_expect_not_null(strstr(ENCLOSE("prove", "a.claims").err, cases[i][1]), "%s",
                           cases[i][0]);
    }
    file_write("own.claims", "let chain = 2\nlet tv(a, b) = a - b\nlet expect(x) = x\n"
                             "claim c: tv(chain^expect(3), 8) = 0\n");
    EXITS(0, ENCLOSE("prove", "own.claims"));
}

/* Complex values against the C library, and matrices that are built around known eigenvalues. */
#include "prover/searching.h"
#include "support/process.h"

#include <complex.h>
#include <stdlib.h>

TestSuite(compound, .init = folder_enter, .fini = folder_leave, .timeout = 300);

enum { MOST_ROWS = 6 };

static long pick(long lo, long hi)
{
    static unsigned short seed[3] = {13, 7, 2};
    return lo + nrand48(seed) % (hi - lo + 1);
}

#define TEXT(...) arena_format(&test_arena, __VA_ARGS__)

static void assert_verdict(enum verdict verdict, const char *text)
{
    struct searched result = search_text(text, (struct decide_options){.timeout = 30});
    cr_assert_eq(result.verdict, verdict, "%s: %s", text, result.reason);
    cr_assert_null(result.refusal, "%s: %s", text, result.refusal);
}

static void assert_truth(bool truth, const char *claim)
{
    assert_verdict(truth ? VERDICT_PROVED : VERDICT_REFUTED, TEXT("claim a: %s", claim));
}

static void assert_near(const char *formula, double complex value)
{
    double margin = 1e-11 * (1 + cabs(value));
    for (int off = 0; off < 2; off++)
        assert_truth(!off, TEXT("%s = %.17g + %.17g*I +/- %g", formula, creal(value),
                                cimag(value) + off * 2 * margin, margin));
}

Test(compound, functions_agree_with_the_c_library)
{
    static const struct {
        const char *name;
        double complex (*oracle)(double complex);
        bool on_axis; /* its cut there is closed from above, as the C library's is for +0 */
    } functions[] = {{"exp", cexp, true},     {"log", clog, true},     {"sqrt", csqrt, true},
                     {"sin", csin, true},     {"cos", ccos, true},     {"tan", ctan, true},
                     {"sinh", csinh, true},   {"cosh", ccosh, true},   {"tanh", ctanh, true},
                     {"asin", casin, false},  {"acos", cacos, false},  {"atan", catan, true},
                     {"asinh", casinh, true}, {"acosh", cacosh, true}, {"atanh", catanh, false},
                     {"conj", conj, true}};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        for (int turn = !functions[i].on_axis; turn < 5; turn++) {
            double x = ((double)pick(0, 20) + 0.5) / (turn % 2 ? 8 : -8);
            double y = turn ? (double)pick(1, 20) / (turn > 2 ? 8 : -8) : 0;
            const char *name = functions[i].name;
            double complex value = functions[i].oracle(x + y * I);
            assert_near(TEXT("%s(%g + %g*I)", name, x, y), value);
            /* With a variable, other formulas are used. */
            assert_near(TEXT("sum(k in 1..1: %s(k*(%g + %g*I)))", name, x, y), value);
        }
    for (int turn = 0; turn < 30; turn++) {
        double complex z = (double)pick(-9, 9) + 0.5 + (double)pick(-2, 2) * I;
        double complex w = (double)pick(-6, 6) / 2 + (double)pick(-1, 1) * I;
        const char *base = TEXT("(%g + %g*I)", creal(z), cimag(z));
        assert_near(cimag(w) != 0 ? TEXT("%s^(%g + %g*I)", base, creal(w), cimag(w))
                                  : TEXT("%s^(%g)", base, creal(w)),
                    cpow(z, w));
    }
}

struct square {
    long n, at[MOST_ROWS][MOST_ROWS];
};

static const char *written(const struct square *a)
{
    const char *text = "";
    for (long i = 0; i < a->n; i++)
        for (long j = 0; j < a->n; j++)
            text = TEXT("%s%s%ld", text, j ? ", " : i ? "], [" : "[[", a->at[i][j]);
    return TEXT("%s]]", text);
}

static void assert_value(const char *formula, const char *value)
{
    assert_truth(true, TEXT("%s = %s", formula, value));
    assert_truth(false, TEXT("%s < %s", formula, value));
    assert_truth(false, TEXT("%s > %s + 1e-20", formula, value));
    assert_truth(true, TEXT("%s > %s - 1e-9", formula, value));
    assert_truth(false, TEXT("%s <= %s - 1e-20", formula, value));
}

/* With c = v.v, the matrix Q = c - 2 v v^T is c times an orthogonal one. */
Test(compound, reflected_diagonals_keep_their_eigenvalues)
{
    for (long turn = 0; turn < 15; turn++) {
        struct square a = {.n = 2 + turn % (MOST_ROWS - 1)};
        long v[MOST_ROWS];
        long d[MOST_ROWS];
        long c = 0;
        long product = 1;
        for (long i = 0; i < a.n; i++) {
            v[i] = pick(1, 3);
            c += v[i] * v[i];
            product *= d[i] = i ? d[i - 1] + pick(0, 2) : pick(-2, 1);
        }
        for (long i = 0; i < a.n; i++)
            for (long j = 0; j < a.n; j++)
                for (long k = 0; k < a.n; k++)
                    a.at[i][j] +=
                        (c * (i == k) - 2 * v[i] * v[k]) * d[k] * (c * (j == k) - 2 * v[j] * v[k]);
        const char *m = TEXT("(%s/%ld)", written(&a), c * c);
        long k = pick(1, a.n);
        assert_value(TEXT("eigenvalue(%s, %ld)", m, k), TEXT("%ld", d[k - 1]));
        assert_truth(d[0] > 0, TEXT("positive_definite(%s)", m));
        assert_truth(d[0] >= 0, TEXT("positive_semidefinite(%s)", m));
        assert_truth(true, TEXT("det(%s) = %ld", m, product));
        assert_truth(true, TEXT("det(pi*%s) = %ld*pi^%ld +/- 1e-20", m, product, a.n));
        assert_verdict(product ? VERDICT_PROVED : VERDICT_UNDEFINED,
                       TEXT("claim a: inverse(%s)*%s = identity(%ld)", m, m, a.n));
    }
}

Test(compound, sheared_triangles_keep_their_radius)
{
    for (long turn = 0; turn < 15; turn++) {
        struct square a = {.n = 2 + turn % (MOST_ROWS - 1)};
        long radius = 0;
        for (long i = 0; i < a.n; i++) {
            for (long j = i; j < a.n; j++)
                a.at[i][j] = pick(-3, 3);
            radius = labs(a.at[i][i]) > radius ? labs(a.at[i][i]) : radius;
        }
        for (long i = 1; i < a.n; i++) {
            long from = pick(0, i - 1);
            for (long j = 0; j < a.n; j++)
                a.at[i][j] += a.at[from][j];
            for (long j = 0; j < a.n; j++)
                a.at[j][from] -= a.at[j][i];
        }
        assert_value(TEXT("spectral_radius(%s)", written(&a)), TEXT("%ld", radius));
    }
}

Test(compound, general_powers_agree_with_repeated_products)
{
    /* Real, double and complex roots, and singular matrices. */
    static const char *const kinds[] = {"[[2, 1], [0, 2]]", "[[0, 1], [0, 0]]", "[[1, 2], [2, 4]]",
                                        "[[-1, -2], [3, 0]]", "[[-3, 1], [-1, -1]]"};
    for (size_t turn = 0; turn < 15; turn++) {
        const char *a = turn < 5 ? kinds[turn]
                                 : TEXT("[[%ld, %ld], [%ld, %ld]]", pick(-3, 3), pick(-3, 3),
                                        pick(-3, 3), pick(-3, 3));
        for (long k = turn < 5 ? 0 : pick(2, 6), last = k + 2; k <= last; k++)
            for (int off = 0; off < 2; off++)
                assert_truth(!off, TEXT("forall k in %ld..oo where k = %ld: "
                                        "opnorm(%s^k - %s^%ld + [[0, 0], [%d, 0]]) < 1e-3",
                                        k, k, a, a, k, off));
    }
    assert_truth(true, "forall k in -oo..0 where k = -3: "
                       "opnorm([[-1, -2], [3, 0]]^k - [[-1, -2], [3, 0]]^-3) < 1e-3");
    for (size_t i = 1; i < 3; i++)
        assert_verdict(VERDICT_UNDEFINED,
                       TEXT("claim a: forall k in -oo..-1: (%s^k)[1, 1] < 1e9", kinds[i]));
}

Test(compound, no_part_without_a_value_is_dropped)
{
    static const char *const claims[] = {"re(1 + I*log(0)) = 1",
                                         "im(log(0) + I) = 1",
                                         "0*(1 + I*log(0)) = 0",
                                         "(I*log(0))^0 = 1",
                                         "1 + I*log(0) != 2",
                                         "arg(0*I) = 0",
                                         "(0*I)^I = 0",
                                         "1/(I - I) != 0",
                                         "sqrt(-4) = 2*I",
                                         "forall (a, b) in {(1, log(0))}: re(a + I*b) = 1",
                                         "forall x in [0, 1]: re(1 + I/x) = 1",
                                         "[[1, 1/0]][1, 1] = 1",
                                         "[[1, 1/0]] != [[2, 3]]",
                                         "det([[1, 0], [1/0, 1]]) = 1",
                                         "trace([[1, 1/0], [0, 1]]) = 2",
                                         "[[1, 2]][1, 1 + 2] = 2",
                                         "eigenvalue(identity(3), 4) = 1",
                                         "eigenvalue(identity(2), 3/2) = 1",
                                         "positive_definite([[-1, 1], [0, 1]])",
                                         "positive_definite([[1, 1, 0], [0, 1, 0], [0, 0, 1]])",
                                         "eigenvalue([[1, I], [I, 1]], 1) = 0"};
    for (size_t i = 0; i < sizeof claims / sizeof *claims; i++)
        assert_verdict(VERDICT_UNDEFINED, TEXT("claim a: %s", claims[i]));
}

Test(compound, a_file_keeps_its_own_names)
{
    assert_verdict(VERDICT_PROVED,
                   "let I = 2\nlet det(x) = x + 1\nlet re = 3\nclaim a: det(I) = re");
    assert_verdict(VERDICT_PROVED, "let x = 5\nlet f(z) = z*x + I\n"
                                   "claim a: forall x, I in [0, 1]: f(I*x) - conj(f(0)) != 5*I*x");
}

Test(compound, misuse_is_an_error_in_the_file)
{
    static const char *const formulas[][2] = {
        {"I < 1", "found a complex value"},
        {"1 + I", "take re(z)"},
        {"[[1, 2]]", "take an entry"},
        {"floor(I) = 0", "needs a real argument"},
        {"sign(I) = 0", "within the definition"},
        {"[[1, 2], [3]] = 0", "the row has 1 entries"},
        {"[[1, 2]]*[[1, 2]] = 0", "1 by 2 and 1 by 2"},
        {"[[1]] - I = 0", "identity(n)"},
        {"det([[1, 2]]) = 0", "square"},
        {"[[1]][0, 1] = 0", "indices start at 1"},
        {"det(identity(401)) = 1", "from 1 to 400"},
        {"forall n in 1..oo: det([[2]]^n) > 0", "2 by 2"},
        {"det(matrix(i, j in 1..30: sin(i*j))) = 1", "too large to work out"}};
    for (size_t i = 0; i < sizeof formulas / sizeof *formulas; i++)
        ASSERT_HAS(EXITS(2, ENCLOSE("eval", formulas[i][0])).err, formulas[i][1]);
}

Test(compound, the_claims_come_out_as_stated)
{
    const char *path = SOURCE_ROOT "/tests/claims/compound.claims";
    EXITS(0, ENCLOSE("prove", path, "-o", "a.cert"));
    EXITS(0, CHECKER("a.cert", "--claims", path));
}

#include "formats/account/phrases.h"

#include <string.h>

static const char intervals[] = "interval arithmetic", algebra[] = "algebra", logic[] = "";

static const struct {
    const char *rule;
    struct phrase phrase;
} phrases[] = {
#define ROW(rule, flow, text, method)                                                              \
    {                                                                                              \
        rule,                                                                                      \
        {                                                                                          \
            FLOW_##flow, text, method                                                              \
        }                                                                                          \
    }
    ROW("natural", CLOSES, "This holds by interval arithmetic.", intervals),
    ROW("both", BRANCHES, "We take the parts in turn.", logic),
    ROW("left", TRANSFORMS, "We show the first alternative.", logic),
    ROW("right", TRANSFORMS, "The first alternative fails, so we show the second.", logic),
    ROW("unless", TRANSFORMS, "Suppose that the first alternative fails.", logic),
    ROW("fix", ADDS, "", logic),
    ROW("witness", TRANSFORMS, "", NULL),
    ROW("have", ADDS, "First, %0.", NULL),
    ROW("cases", BRANCHES, "", NULL),
    ROW("either", BRANCHES, "We know that %0.", NULL),
    ROW("instance", ADDS, "Apply %0 at %1.", NULL),
    ROW("obtain", ADDS, "Since %0, let %1 be such a point.", NULL),
    ROW("induct", BRANCHES, "We use induction on %0.", NULL),
    ROW("lemma", ADDS, "We use a classical fact, %0 in the checker's table of lemmas.", NULL),
    ROW("cite", ADDS, "We use the earlier statement %0.", NULL),
    ROW("unfold", ADDS, "", logic),
    ROW("resolve", REPLACES, "Here %=.", logic),
    ROW("rewrite", REPLACES, "We use that %=.", NULL),
    ROW("algebra", TRANSFORMS, "By algebra, the right side less the left is %0.", algebra),
    ROW("generalise", REPLACES, "Write %1 for %0, and forget how it is made.", NULL),
    ROW("substitute", TRANSFORMS, "Change the variable to %2, which is %1, so that %0 is %3.",
        NULL),
    ROW("expand", TRANSFORMS, "Write out the finite ranges.", logic),
    ROW("logarithms", TRANSFORMS, "Take logarithms.", algebra),
    ROW("squares", TRANSFORMS, "Square both sides.", algebra),
    ROW("rising", BRANCHES,
        "By the mean-value theorem, it is enough to check the point where %0 is %1, and the slope "
        "of the margin to the right of it.",
        NULL),
    ROW("falling", BRANCHES,
        "By the mean-value theorem, it is enough to check the point where %0 is %1, and the slope "
        "of the margin to the left of it.",
        NULL),
    ROW("intermediate", BRANCHES, "We use the intermediate-value theorem.", NULL),
    ROW("taylor", REPLACES, "By Taylor's theorem with Lagrange's remainder, %=.", NULL),
    ROW("asymptotic", REPLACES, "By the classical expansion with its remainder, %=.", NULL),
    ROW("boxes", CLOSES, "Cut the range into pieces, and bound the sides on each.", intervals),
    ROW("minimum", CLOSES,
        "The margin is continuous, so it is least somewhere. On each piece of the range it is "
        "either bounded from below, or slopes so that it is not least there.",
        intervals),
    ROW("relaxation", CLOSES,
        "No point meets all these conditions, by weighted sums of linear bounds on their terms.",
        "linear relaxations"),
    ROW("newton", CLOSES, "The interval Newton test shows that there is such a solution.",
        "the interval Newton test"),
    ROW("attained", BRANCHES,
        "An extremum is bounded on one side at every point, and on the other by one point.", NULL),
    ROW("approached", BRANCHES,
        "An extremum is bounded on one side at every point, and on the other by points that come "
        "within any %0 of the bound.",
        NULL),
    ROW("optimiser", BRANCHES, "No point outside these bounds does as well as %0.", NULL),
    ROW("least", BRANCHES,
        "We bound the infimum of the points that qualify, and show that it is one of them.", NULL),
    ROW("lacks", TRANSFORMS, "It has no value if one of its parts has none.", NULL),
    ROW("vacant", TRANSFORMS, "It has no value if no point qualifies.", NULL),
    ROW("gap", BRANCHES, "The integrand has no value between %0 and %1.", NULL),
    ROW("split", REPLACES, "Split the range at %1: %=.", NULL),
    ROW("reverse", REPLACES, "Reverse the range: %=.", NULL),
    ROW("inside", REPLACES, "Simplify within the range: %=.", NULL),
    ROW("iterate", REPLACES, "By the theorem of Fubini and Tonelli, %=.", NULL),
    ROW("shift", REPLACES, "By a linear change of variable, %=.", NULL),
    ROW("antiderivative", REPLACES, "With the antiderivative %2, %=.", NULL),
    ROW("compare", BRANCHES,
        "Compare it, point by point in %0, with %1 from below and %2 from above.", NULL),
    ROW("quadrature", CLOSES, "Cut the range into cells, enclose the integral over each, and add.",
        NULL),
    ROW("discretise", TRANSFORMS, "Replace %0 by Gauss sums and a remainder %3.", NULL),
    ROW("telescope", REPLACES, "The terms are the differences of %2 in %1, so %=.", NULL),
    ROW("pair", REPLACES, "The terms tend to 0, so they can be taken in pairs: %=.", NULL),
    ROW("maclaurin", BRANCHES,
        "We use the Euler-Maclaurin formula, with %1 of its corrections and its remainder.", NULL),
    ROW("enumerate", CLOSES, "Enclose the terms one by one, and combine them.", NULL),
    ROW("linear", REPLACES, "By linearity, %=.", NULL),
    ROW("differentiate", TRANSFORMS, "Work out the derivatives.", NULL),
    ROW("quotient", REPLACES, "By the definition of a derivative, %=.", NULL),
    ROW("proper", BRANCHES, "A continuous function on a closed, bounded range has an integral.",
        NULL),
    ROW("shape", TRANSFORMS, "The signs of the derivatives of %2 in %1 give its shape.", NULL),
    ROW("limit", REPLACES, "By asymptotic expansion, %=.", NULL),
    ROW("squeeze", REPLACES, "Where %2, the function lies between %3 and %4, so %=.", NULL),
    ROW("monotone", ADDS, "From %2 on the terms are monotone and bounded by %3, so they converge.",
        NULL),
    ROW("partial", REPLACES, "The ends tend to those of the whole range, so %=.", NULL),
    ROW("dominated", REPLACES, "By dominated convergence, with the bound %4, %=.", NULL),
    ROW("riemann", REPLACES, "These are Riemann sums, so %=.", NULL),
    ROW("hopital", REPLACES, "By l'Hopital's rule, %=.", NULL),
    ROW("paths", BRANCHES, "There is no finite limit, as the paths %1 and %2 show when %0 grows.",
        NULL),
    ROW("unbounded", BRANCHES, "The function is unbounded along %1 as %0 grows.", NULL),
    ROW("diverges", BRANCHES, "It diverges, by comparison with a known divergent case.", NULL),
    ROW("throughout", REPLACES, "Throughout the range %2 is %3, so %=.", NULL),
    ROW("recur", REPLACES, "By the recurrence, %=.", NULL),
    ROW("terms", TRANSFORMS, "Work out the terms from their recurrences.", NULL),
    ROW("stepwise", CLOSES, "Check each %0 from %1 to %2 in turn, by interval arithmetic.", NULL),
    ROW("steps", CLOSES, "Go through the range of %0 from %1 to %2, from each jump to the next.",
        NULL),
    ROW("exponential", BRANCHES, "A product is the exponential of the sum of its logarithms.",
        NULL),
    ROW("euler", REPLACES, "By Euler's product, %=.", NULL),
    ROW("inertia", CLOSES,
        "Count the eigenvalues beyond each bound, by Sylvester's law of inertia.", NULL),
    ROW("powers", CLOSES, "Bound the spectral radius by powers of the matrix.", NULL),
    ROW("descartes", TRANSFORMS, "Apply Descartes' rule of signs to the characteristic polynomial.",
        NULL),
    ROW("schur", TRANSFORMS, "Apply the Schur-Cohn test to the characteristic polynomial.", NULL),
    ROW("change", REPLACES, "By a change of variable, %=.", NULL),
    ROW("termwise", BRANCHES, "Compare %0, point by point, with %2 times %3, plus %4.", NULL),
    ROW("converges", BRANCHES, "We show that it converges.", NULL),
    ROW("qualifies", ADDS, "A least point meets its own condition.", NULL),
    ROW("round", REPLACES, "The range holds only integers, so %=.", NULL),
    ROW("lawful", BRANCHES, "We check that the chain and its laws are well defined.", NULL),
    ROW("lawless", BRANCHES, "The chain or one of its laws is not well defined.", NULL),
    ROW("unbalanced", BRANCHES, "The target is not stationary between %0 and %1.", NULL),
    ROW("transitions", REPLACES, "By the powers of the transition matrix, %=.", NULL),
    ROW("evolve", CLOSES,
        "Follow the chain's law on a mesh, step by step, with bounds on the error.", NULL),
    ROW("minorant", CLOSES,
        "Bound the transition density from below on a mesh, and add up the mass.", NULL),
#undef ROW
};

struct phrase phrase_of(enum rule_name rule)
{
    for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++)
        if (strcmp(phrases[i].rule, rules[rule].name) == 0)
            return phrases[i].phrase;
    return (struct phrase){FLOW_BRANCHES, NULL, NULL};
}

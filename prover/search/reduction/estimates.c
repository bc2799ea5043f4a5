/* Puts a standard estimate in the place of a function. Each is proved where it is used. */
#include "search/reduction/reduction.h"

#include "checker/exact/formula.h"

#include <string.h>

enum { ESTIMATE_FUEL = 15, DEPTH_OF_ESTIMATES = 3, MOST_SUMS = 10 };

/* Of a function at x, of binomial(a, x), or of the power a^x. */
static const struct estimate {
    const char *function;
    bool upper;
    const char *bound, *condition;
} estimates[] = {
    {"log", true, "x - 1", "0 < x"},
    {"log", false, "1 - 1/x", "0 < x"},
    {"log", false, "2*(x - 1)/(x + 1)", "1 <= x"},
    {"log", true, "2*(x - 1)/(x + 1)", "0 < x <= 1"},
    {"log", true, "(x - 1/x)/2", "1 <= x"},
    {"log", false, "(x - 1/x)/2", "0 < x <= 1"},
    {"log", true, "x/e", "0 < x"},
    {"log", true, "(x - 1)/sqrt(x)", "1 <= x"},
    {"log1p", true, "x", "-1 < x"},
    {"log1p", false, "x/(1 + x)", "-1 < x"},
    {"exp", false, "1 + x", "$true"},
    {"exp", true, "1/(1 - x)", "x < 1"},
    {"exp", false, "1 + x + x^2/2", "0 <= x"},
    {"exp", true, "1 + x + x^2/2", "x <= 0"},
    {"exp", true, "1 + x + x^2", "x <= 1"},
    {"exp", true, "(2 + x)/(2 - x)", "0 <= x < 2"},
    {"exp", false, "(2 + x)/(2 - x)", "x <= 0"},
    {"sin", true, "x", "0 <= x"},
    {"sin", false, "x - x^3/6", "0 <= x"},
    {"sin", false, "2*x/pi", "0 <= x <= pi/2"},
    {"cos", false, "1 - x^2/2", "$true"},
    {"cos", true, "1 - 2*x^2/pi^2", "-pi <= x <= pi"},
    {"atan", true, "x", "0 <= x"},
    {"tanh", true, "x", "0 <= x"},
    {"sinh", false, "x", "0 <= x"},
    {"cosh", true, "exp(x^2/2)", "$true"},
    {"gamma", false, "sqrt(2*pi*(x - 1))*exp((x - 1)*log(x - 1) - (x - 1))", "1 < x"},
    {"gamma", true, "sqrt(2*pi*(x - 1))*exp((x - 1)*log(x - 1) - (x - 1) + 1/(12*(x - 1)))",
     "1 < x"},
    {"gamma", false, "sqrt(2*pi/x)*exp(x*log(x) - x)", "0 < x"},
    {"gamma", true, "sqrt(2*pi/x)*exp(x*log(x) - x + 1/(12*x))", "0 < x"},
    {"binomial", true, "exp(a*log(a) - x*log(x) - (a - x)*log(a - x))", "1 <= x and x + 1 <= a"},
    {"binomial", true, "a^x/gamma(x + 1)", "1 <= a and 0 <= x <= a"},
    {"binomial", false, "(a/x)^x", "1 <= x <= a"},
    {"^", false, "1 + x*(a - 1)", "0 < a and 1 <= x"},
    {"^", false, "1 + x*(a - 1)", "0 < a and x <= 0"},
    {"^", true, "1 + x*(a - 1)", "0 < a and 0 <= x <= 1"},
    {"^", false, "a/(a + x - a*x)", "0 < a <= 1 and 0 <= x <= 1"},
    {"^", true, "1/(1 + x*(1 - a))", "0 < a <= 1 and 0 <= x"},
    {"^", true, "exp(x*(a - 1))", "0 < a and 0 <= x"},
};

static bool seems_true(struct reduction r, struct region *region, term p)
{
    if (p->kind == TERM_AND)
        return seems_true(r, region, p->arg[0]) && seems_true(r, region, p->arg[1]);
    return is_order(p) ? seems_nonnegative(r, region, margin_of(goal_of(region, p)))
                       : p->kind == TERM_TRUE;
}

static term stated(struct terms *terms, const struct estimate *estimate, term t, term value)
{
    term bound = formula_at(terms, estimate->bound, t);
    return estimate->upper ? AT_MOST(value, bound) : AT_MOST(bound, value);
}

/* The estimate for any operands that meet its condition, and from that for those of t. */
static const struct proof *prove_estimate(struct reduction r, struct region *region,
                                          const struct estimate *estimate, term t, unsigned operand)
{
    struct search *search = r.search;
    struct terms *terms = search->terms;
    struct goal goal = goal_of(region, stated(terms, estimate, t, t));
    if (operand == t->arity) {
        r.depth = DEPTH_OF_ESTIMATES;
        return reduce(r, goal);
    }
    term u = t->arg[operand];
    if (!u->variables || !u->arity)
        return prove_estimate(r, region, estimate, t, operand + 1);
    term v = next_variable(r, region);
    v = t->kind == TERM_BINOMIAL && u->integer ? term_variable(terms, v->name, true) : v;
    struct draft draft = draft_step(search, goal, RULE_GENERALISE, TERMS(u, v));
    if (!draft_is_open(&draft))
        return draft.proof;
    struct goal general = draft.premises[draft.proof->premise_count - 1];
    t = term_replace(terms, t, u, v);
    return reduce_sides(r, draft,
                        general.claim == stated(terms, estimate, t, t)
                            ? prove_estimate(r, general.region, estimate, t, operand + 1)
                            : reduce(r, general));
}

static bool seems_enough(struct reduction r, struct goal goal, term t, term bound)
{
    struct terms *terms = r.search->terms;
    term weaker = term_replace(terms, margin_of(goal), t, bound);
    return spend(r.search, ESTIMATE_FUEL) && seems_nonnegative(r, goal.region, weaker) &&
           seems_nonnegative(r, goal.region, SUB(margin_of(goal), weaker));
}

/* The goal, given that the bound on t holds: a variable in the place of t moves to the bound. */
static const struct proof *given_bound(struct reduction r, struct goal goal, term t, term bound,
                                       bool upper)
{
    struct terms *terms = r.search->terms;
    term lemma = term_replace(terms, goal.claim, t, bound);
    term fact = upper ? AT_MOST(t, bound) : AT_MOST(bound, t);
    const struct proof *of_lemma = reduce(r, goal_of(goal.region, lemma));
    if (!of_lemma)
        return NULL;
    term v = next_variable(r, goal.region);
    goal = goal_given(goal, fact);
    term sign = upper && is_positive(goal.region, t) ? LESS(terms->zero, t) : terms->truth;
    struct draft general =
        draft_step(r.search, goal_given(goal, AND(lemma, sign)), RULE_GENERALISE, TERMS(t, v));
    if (!draft_is_open(&general))
        return NULL;
    const struct proof *proof = reduce_sides(
        r, general,
        reduce_at_bound(shallower(r), general.premises[general.proof->premise_count - 1], v,
                        (struct end){bound, false}, upper));
    proof = reduce_fact(r, goal_given(goal, lemma), sign, proof);
    return lemma == terms->truth ? proof : by_proofs(r, goal, lemma, of_lemma, proof);
}

static const struct proof *by_estimate(struct reduction r, struct goal goal,
                                       const struct estimate *estimate, term t)
{
    struct terms *terms = r.search->terms;
    term bound = formula_at(terms, estimate->bound, t);
    term condition = formula_at(terms, estimate->condition, t);
    if (goal.claim == stated(terms, estimate, t, t) || !seems_true(r, goal.region, condition) ||
        !seems_enough(r, goal, t, bound))
        return NULL;
    const struct proof *proof = given_bound(r, goal, t, bound, estimate->upper);
    if (!proof)
        return NULL;
    term fact = stated(terms, estimate, t, t);
    const struct proof *of_fact =
        reduce_fact(shallower(r), goal_of(goal.region, fact), condition,
                    prove_estimate(r, region_assume(goal.region, condition), estimate, t, 0));
    return by_proofs(r, goal, fact, of_fact, proof);
}

/* Leaves out a summand of one sign. */
const struct proof *reduce_by_dropping(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list sums = subterms(r.search, goal.claim, TERM_BIT(TERM_ADD) | TERM_BIT(TERM_SUB));
    const struct proof *proof = NULL;
    for (size_t i = 0; i < 2 * sums.count && sums.count <= MOST_SUMS && !proof; i++) {
        term t = sums.items[i / 2];
        term dropped = i % 2 && t->kind == TERM_SUB ? NEG(t->arg[1]) : t->arg[i % 2];
        term bound = i % 2 ? t->arg[0] : t->kind == TERM_SUB ? NEG(t->arg[1]) : t->arg[1];
        unsigned signs =
            t->variables ? region_signs(goal.region, dropped) & BOTH_SIGNS : BOTH_SIGNS;
        if (signs == BOTH_SIGNS || !seems_enough(r, goal, t, bound))
            continue;
        bool upper = signs == MAY_BE_NEGATIVE;
        proof = reduce_fact(r, goal, upper ? AT_MOST(t, bound) : AT_MOST(bound, t),
                            given_bound(r, goal, t, bound, upper));
    }
    return proof;
}

static const struct proof *by_any_estimate(struct reduction r, struct goal goal, term t)
{
    const struct proof *proof = NULL;
    for (size_t j = 0; j < sizeof estimates / sizeof *estimates && !proof; j++) {
        const char *name = t->function ? t->function->name : t->kind == TERM_POW ? "^" : "binomial";
        if (!strcmp(name, estimates[j].function))
            proof = by_estimate(r, goal, &estimates[j], t);
    }
    return proof;
}

/* Little else can be done with gamma of several variables, so this is no choice. */
const struct proof *reduce_by_stirling(struct reduction r, struct goal goal)
{
    if (!(goal.claim->functions & FUNCTION_BIT(GAMMA)) ||
        !(simplified(goal.region, margin_of(goal))->functions & FUNCTION_BIT(GAMMA)))
        return NULL;
    struct term_list calls = subterms(r.search, goal.claim, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count && r.depth; i++)
        if (CALLS(calls.items[i], GAMMA) && calls.items[i]->variables &&
            subterms(r.search, goal.claim, VARIABLES).count > 1)
            return by_any_estimate(r, goal, calls.items[i]);
    return NULL;
}

const struct proof *reduce_by_binomial_bound(struct reduction r, struct goal goal)
{
    struct term_list found = subterms(r.search, goal.claim, TERM_BIT(TERM_BINOMIAL));
    return found.count && found.items[0]->arg[1]->variables
               ? by_any_estimate(r, goal, found.items[0])
               : NULL;
}

/* log a is log b + log(a/b), and the last may be small. */
static const struct proof *by_estimate_of_ratio(struct reduction r, struct goal goal, term a,
                                                term b)
{
    struct terms *terms = r.search->terms;
    term ratio = CALL(LOG, DIV(a, b));
    term margin = term_replace(terms, margin_of(goal), CALL(LOG, a), ADD(CALL(LOG, b), ratio));
    struct draft draft = draft_step(r.search, goal, RULE_ALGEBRA, TERMS(margin));
    if (!draft_is_open(&draft) || !spend(r.search, margin->size))
        return NULL;
    return reduce_sides(r, draft,
                        by_any_estimate(r, draft.premises[draft.proof->premise_count - 1], ratio));
}

const struct proof *reduce_by_estimate(struct reduction r, struct goal goal)
{
    struct term_list calls =
        subterms(r.search, goal.claim, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW));
    const struct proof *proof = NULL;
    for (size_t i = calls.count; i-- > 0 && !proof;) {
        term t = calls.items[i];
        bool is_polynomial =
            t->kind == TERM_POW && t->arg[1]->kind == TERM_NUMBER && t->arg[1]->integer;
        proof = t->variables && !is_polynomial ? by_any_estimate(r, goal, t) : NULL;
        for (size_t j = 0; j < i && !proof && CALLS(t, LOG); j++)
            if (CALLS(calls.items[j], LOG) && (calls.items[j]->variables & t->variables))
                proof = by_estimate_of_ratio(r, goal, t->arg[0], calls.items[j]->arg[0]);
    }
    return proof;
}

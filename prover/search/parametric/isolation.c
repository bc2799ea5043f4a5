/* Brings a head to one side of a claim, and puts other terms in its place. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/reduction/reduction.h"

#include <math.h>

struct result expected(struct search *search, struct goal goal)
{
    search->context.guesses_left++;
    struct result result = guess(search, goal);
    search->context.guesses_left--;
    return result;
}

bool is_shown(struct search *search, struct region *region, term p)
{
    struct goal goal = {region, p};
    return prove_natural(search, goal).proof ||
           (!seems_false(search, goal) && guess(search, goal).proof);
}

/* Points near each end and far out; later variables take their ranges from earlier ones. */
static term sample_of(struct search *search, struct region *region, term x, size_t turn)
{
    static const double shares[] = {0.43, 0.002, 0.97, 0.12, 0.9995, 1e-9, 0.999999};
    struct terms *terms = search->terms;
    double share = shares[turn % (sizeof shares / sizeof *shares)];
    struct span span = span_of(region, x);
    double odds = share / (1 - share);
    double at = isfinite(span.hi - span.lo) ? span.lo + share * (span.hi - span.lo)
                : isfinite(span.lo)         ? span.lo + odds * fmax(1, fabs(span.lo))
                : isfinite(span.hi)         ? span.hi - odds * fmax(1, fabs(span.hi))
                                            : odds - 1 / odds;
    /* Integers are often exponents, and exact powers are slow. */
    if (x->integer)
        return exact_double(terms, isfinite(at) ? floor(fmin(at, fmax(span.lo, 0) + 50)) : 0);
    return exact_double(terms, isfinite(at) ? at : 0);
}

bool seems_false(struct search *search, struct goal goal)
{
    enum { TURNS = 21, SAMPLE_FUEL = 30, SAMPLE_PRECISION = 128 };
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    bool fails = false;
    for (size_t turn = 0; !fails && turn < TURNS && spend(search, SAMPLE_FUEL); turn++) {
        struct arena scratch = {0};
        struct region *region = region_copy(goal.region, &scratch);
        term claim = goal.claim;
        for (size_t i = 0; i < variables.count; i++) {
            term value = sample_of(search, region, variables.items[i], turn + i * (1 + turn / 7));
            region = region_replace(region, variables.items[i], value);
            claim = term_replace(terms, claim, variables.items[i], value);
        }
        fails = !region_shows(region, terms->falsity, BASE_PRECISION) &&
                region_shows(region, NOT(claim), SAMPLE_PRECISION);
        arena_clear(&scratch);
    }
    return fails;
}

term factored(struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    struct monomial content;
    algebra->overflow = false;
    term rest =
        polynomial_term(algebra, polynomial_primitive(algebra, normal_form(algebra, t), &content));
    term product = term_binary(region->terms, TERM_MUL,
                               polynomial_term(algebra, (struct polynomial){1, &content}), rest);
    product = algebra->overflow ? t : product;
    algebra->overflow = false;
    return product;
}

static struct factorisation irreducible_factors(struct search *search, struct region *region,
                                                term t)
{
    struct terms *terms = search->terms;
    struct factorisation outer = factorise(search, region, t);
    struct factorisation all = {.coefficient = outer.coefficient};
    for (size_t i = 0; i < outer.count; i++) {
        struct factor f = outer.factors[i];
        struct factorisation inner = {.coefficient = terms->one, .count = 1};
        inner.factors = &(struct factor){f.atom, terms->one};
        if (f.exponent->integer)
            inner = factorise(search, region, f.atom);
        all.coefficient = MUL(all.coefficient, POW(inner.coefficient, f.exponent));
        for (size_t j = 0; j < inner.count; j++) {
            size_t at = 0;
            while (at < all.count && all.factors[at].atom != inner.factors[j].atom)
                at++;
            if (at == all.count)
                ARENA_PUSH(search->arena, all.factors, all.count,
                           ((struct factor){inner.factors[j].atom, terms->zero}));
            all.factors[at].exponent =
                ADD(all.factors[at].exponent, MUL(inner.factors[j].exponent, f.exponent));
        }
    }
    return all;
}

term in_lowest_terms(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    t = simplified(region, t);
    if (!(t->kinds & (TERM_BIT(TERM_ADD) | TERM_BIT(TERM_SUB))) || !(t->kinds & TERM_BIT(TERM_DIV)))
        return t;
    struct factorisation f = irreducible_factors(search, region, t);
    term product = f.coefficient;
    for (size_t i = 0; i < f.count; i++)
        if (f.factors[i].exponent != terms->zero)
            product = MUL(product, POW(f.factors[i].atom, f.factors[i].exponent));
    return product;
}

term square_root_of(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct factorisation f = irreducible_factors(search, region, t);
    term outside = terms->one;
    term inside = f.coefficient;
    for (size_t i = 0; i < f.count; i++) {
        term half = DIV(f.factors[i].exponent, NUMBER(2));
        if (half->integer)
            outside = MUL(outside, POW(APPLY(ABS, f.factors[i].atom), half));
        else
            inside = MUL(inside, POW(f.factors[i].atom, f.factors[i].exponent));
    }
    return simplified(region, MUL(outside, CALL(SQRT, inside)));
}

/* A margin that is a positive multiple of the distance from x to the point. */
static struct result prove_by_distance(struct search *search, struct goal goal, term x,
                                       term distance)
{
    struct terms *terms = search->terms;
    struct factored parts;
    if ((goal.claim->kind != TERM_LESS && goal.claim->kind != TERM_AT_MOST) ||
        !factor_margin(search, goal, &parts))
        return NOT_APPLICABLE;
    term rest = polynomial_term(region_algebra(goal.region), parts.rest);
    term rate = simplified(
        goal.region, DIV(term_derivative(terms, rest, x), term_derivative(terms, distance, x)));
    if (term_contains(rate, x))
        return NOT_APPLICABLE;
    rate = factored(goal.region, rate);
    if (!normal_is_zero(region_algebra(goal.region), SUB(rest, MUL(rate, distance))))
        return NOT_APPLICABLE;
    term sign = compared(terms, goal.claim, terms->zero, distance);
    return inconclusive(prove_as_product(search, goal, MUL(parts.factor, rate),
                                         AND(parts.signs, LESS(terms->zero, rate)), distance,
                                         prove_linear(search, goal_of(goal.region, sign))));
}

term positive_bases(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct term_list parts = subterms(search, t, TERM_BIT(TERM_POW) | TERM_BIT(TERM_CALL));
    term facts = terms->truth;
    for (size_t i = 0; i < parts.count; i++) {
        term part = parts.items[i];
        term fact = LESS(terms->zero, part->arg[0]);
        bool matters = part->function ? CALLS(part, LOG) || CALLS(part, SQRT)
                                      : !part->arg[1]->integer || part->arg[1]->variables;
        if (matters && !term_contains(facts, fact) && !is_positive(region, part->arg[0]) &&
            is_shown(search, region, fact))
            facts = AND(facts, fact);
    }
    return facts;
}

/* Changing one part of a product leaves a margin that is mostly a common factor. */
static struct result with_factors_first(struct search *search, struct goal goal)
{
    struct factored parts;
    struct result result = NOT_APPLICABLE;
    if ((goal.claim->kind == TERM_LESS || goal.claim->kind == TERM_AT_MOST) &&
        factor_margin(search, goal, &parts) && parts.rest.count <= 2) {
        term rest = polynomial_term(region_algebra(goal.region), parts.rest);
        result = prove_as_product(
            search, goal, parts.factor, parts.signs, rest,
            guess(search, goal_of(goal.region,
                                  compared(search->terms, goal.claim, search->terms->zero, rest))));
    }
    return result.proof ? result : expected(search, goal);
}

static struct result with_signs_first(struct search *search, struct goal goal)
{
    term bases = positive_bases(search, goal.region, goal.claim);
    return by_lemma(search, goal, bases, guess(search, goal_of(goal.region, bases)),
                    with_factors_first);
}

/* With the constant bounds of x in place of its own, or beside them if the claim needs those. */
static struct result prove_within_constants(struct search *search, struct goal goal, term x,
                                            term ends)
{
    struct terms *terms = search->terms;
    term bounds[2];
    for (unsigned upper = 0; upper < 2; upper++) {
        struct end end;
        bool follows =
            stated_ends(goal.region, x, upper, &end, 1) && end.value->kind == TERM_VARIABLE;
        bounds[upper] = constant_end(search, goal.region, follows ? end.value : x, upper).value;
    }
    term within = term_between(terms, RANGE_OPEN_LOW | RANGE_OPEN_HIGH, bounds[0], x, bounds[1]);
    if (!is_shown(search, goal.region, within))
        return with_signs_first(search, goal);
    struct term_list tied = linked_variables(search, region_release(goal.region, x), ends);
    for (size_t i = 0; i < tied.count; i++)
        ends = ADD(ends, tied.items[i]);
    if (term_moves(terms, goal.claim, ends))
        return by_lemma(search, goal, within, guess(search, goal_of(goal.region, within)),
                        with_signs_first);
    term y = fresh_variable(search, goal.region, x->name, false);
    struct draft draft = draft_step(search, goal, RULE_SUBSTITUTE,
                                    TERMS(x, x, y, y, term_replace(terms, within, x, y)));
    return draft_finish(search, &draft, with_signs_first);
}

struct result prove_pointwise(struct search *search, struct goal goal)
{
    enum { MOST_ENDS = 2 };
    struct terms *terms = search->terms;
    const struct region *region = goal.region;
    term x = region->variable_count ? region->variables[region->variable_count - 1] : NULL;
    struct result result = prove_natural(search, goal);
    if (result.proof || !x || x->integer || (goal.claim->kinds & HEAD_KINDS) ||
        !term_contains(goal.claim, x))
        return result.proof ? result : expected(search, goal);
    if ((goal.claim->kinds & TERM_BIT(TERM_FLOOR)) &&
        (result = prove_with_fractions(search, goal)).proof)
        return result;
    if (goal.claim->kind == TERM_AND) {
        struct draft both = draft_step(search, goal, RULE_BOTH, NO_TERMS);
        return draft_finish(search, &both, prove_pointwise);
    }
    term moving = terms->zero;
    for (unsigned upper = 0; upper < 2; upper++) {
        struct end ends[MOST_ENDS];
        size_t count = stated_ends(region, x, upper, ends, MOST_ENDS);
        for (size_t i = 0; i < count && !result.proof; i++)
            if (ends[i].value->variables) {
                moving = ADD(moving, ends[i].value);
                result = prove_by_distance(search, goal, x,
                                           upper ? SUB(ends[i].value, x) : SUB(x, ends[i].value));
            }
    }
    return result.proof        ? result
           : moving->variables ? prove_within_constants(search, goal, x, moving)
                               : with_signs_first(search, goal);
}

bool is_isolated(term claim, term head, struct isolated *isolated)
{
    if (claim->kind != TERM_LESS && claim->kind != TERM_AT_MOST)
        return false;
    bool from_above = claim->arg[0] == head;
    *isolated = (struct isolated){claim->arg[from_above], from_above, claim->kind == TERM_LESS};
    return claim->arg[!from_above] == head && !term_contains(isolated->bound, head);
}

struct result with_value(struct search *search, struct goal goal, term head, term value,
                         struct result equal, prover *how)
{
    struct terms *terms = search->terms;
    struct draft rewrite = draft_step(search, goal, RULE_REWRITE, TERMS(head, value));
    if (EQUAL(head, value) != terms->truth)
        draft_give(&rewrite, equal);
    return draft_finish(search, &rewrite, how);
}

struct result with_variable(struct search *search, struct goal goal, term head, prover *how)
{
    term u = fresh_variable(search, goal.region, "value", false);
    struct draft draft = draft_step(search, goal, RULE_GENERALISE, TERMS(head, u));
    draft_side(search, &draft, prove);
    return draft_finish(search, &draft, how);
}

/* The last fact bounds the last variable, and the claim's margin is a multiple of that fact's. */
static struct result prove_as_multiple(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term u = goal.region->variables[goal.region->variable_count - 1];
    term fact = NULL;
    for (size_t i = 0; !fact && i < goal.region->fact_count; i++)
        if (goal.region->facts[i]->kind == goal.claim->kind &&
            term_contains(goal.region->facts[i], u))
            fact = goal.region->facts[i];
    if (!fact)
        return prove(search, goal);
    term rest = SUB(fact->arg[1], fact->arg[0]);
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    term factor = DIV(slope_of(goal.region, margin, u), term_derivative(terms, rest, u));
    term sign = compared(terms, fact, terms->zero, rest);
    return prove_as_product(search, goal, factor, LESS(terms->zero, factor), rest,
                            prove_linear(search, goal_of(goal.region, sign)));
}

struct result prove_by_cancelling(const struct task *task)
{
    term p = task->goal.claim;
    struct terms *terms = task->search->terms;
    term margin =
        term_is_comparison(p) ? simplified(task->goal.region, SUB(p->arg[1], p->arg[0])) : p;
    return margin->kinds & HEAD_KINDS
               ? NOT_APPLICABLE
               : inconclusive(by(task->search, task->goal, RULE_ALGEBRA, TERMS(margin)));
}

struct result prove_by_isolating(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    term u = fresh_variable(search, goal.region, "value", false);
    term margin = term_replace(terms, SUB(goal.claim->arg[1], goal.claim->arg[0]), task->head, u);
    term factor = slope_of(region_bind(goal.region, u), margin, u);
    if (term_contains(factor, u) || (factor->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    bool from_above = is_shown(search, goal.region, LESS(factor, terms->zero));
    if (!from_above && !is_shown(search, goal.region, LESS(terms->zero, factor)))
        return NOT_APPLICABLE;
    term bound =
        simplified(goal.region, DIV(NEG(term_replace(terms, margin, u, terms->zero)), factor));
    term fact = from_above ? compared(terms, goal.claim, task->head, bound)
                           : compared(terms, goal.claim, bound, task->head);
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(fact));
    draft_give(&have, prove(search, goal_of(goal.region, fact)));
    if (!have.proof) /* the fact says just what the goal does */
        return draft_result(&have);
    if (draft_is_open(&have))
        draft_give(&have,
                   with_variable(search, have.premises[have.done], task->head, prove_as_multiple));
    return inconclusive(draft_result(&have));
}

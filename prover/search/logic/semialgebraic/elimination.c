/* Lowers the degree of one unknown by division. If m g = q f + r with m > 0, and g and f are not
 * negative, then q is positive or r is not negative. For linear conditions this is Fourier and
 * Motzkin's method. For others, the signs of g's derivatives supply more divisors. */
#include "search/logic/semialgebraic/refutation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/sequences/script.h"

#include <limits.h>

enum { EITHER_SIDE = MAY_BE_NEGATIVE | MAY_BE_POSITIVE };

/* "guard or conclusion". Where the guard fails, `margin` is that of the conclusion, and has its
 * sign by enclosures. */
struct consequence {
    term guard, relation, value, margin; /* the conclusion is 0 `relation` value */
};

struct consequences {
    struct consequence *items;
    size_t count;
};

static long degree_in(const struct refutation *r, struct sign_condition c)
{
    return poly_degree(r->ring, c.f->p, r->x);
}

static term difference(struct terms *terms, const struct irreducible *f)
{
    return term_minus(terms, f->left, f->right);
}

static term conclusion_of(struct terms *terms, struct consequence c, term value)
{
    return term_binary(terms, c.relation->kind, terms->zero, value);
}

static term clause_of(struct terms *terms, struct consequence c)
{
    return OR(c.guard, conclusion_of(terms, c, c.value));
}

/* A conclusion about a number folds to `false`, and so takes a contradiction. */
static struct result prove_conclusion(struct search *search, struct goal goal, struct consequence c)
{
    struct terms *terms = search->terms;
    term conclusion = conclusion_of(terms, c, c.value);
    term margin = c.margin;
    if (conclusion == terms->falsity) {
        conclusion = NOT(conclusion_of(terms, c, c.margin));
        margin = conclusion->arg[0] == terms->zero ? c.value : NEG(c.value);
    }
    struct result shown = prove_by_margin(search, goal_of(goal.region, conclusion), margin);
    return conclusion == goal.claim ? shown
                                    : by_lemma(search, goal, conclusion, shown, prove_natural);
}

static struct result prove_clause(struct search *search, struct goal goal, struct consequence c)
{
    if (c.guard == search->terms->falsity)
        return prove_conclusion(search, goal, c);
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(c.guard));
    draft_side(search, &cases, prove_natural);
    if (draft_is_open(&cases))
        draft_give(&cases, prove_conclusion(search, cases.premises[cases.done], c));
    return draft_result(&cases);
}

/* Proves those consequences that are among the facts, and goes on with them. */
static struct result refute_with(struct refutation r, struct consequences all)
{
    struct search *search = r.ring->search;
    struct script script = script_for(search, r.goal);
    for (size_t i = 0; i < all.count; i++) {
        term clause = clause_of(search->terms, all.items[i]);
        if (!list_has(r.facts, clause))
            continue;
        struct result shown =
            prove_clause(search, goal_of(script.goal.region, clause), all.items[i]);
        if (clause == r.goal.claim)
            return script_close(&script, shown);
        if (!script_have(&script, clause, shown))
            return NOT_APPLICABLE;
    }
    r.goal = script.goal;
    return script_close(&script, refute_facts(r));
}

/* The facts with the consequences in place of what they say of g. */
static struct refutation exchanged(struct refutation r, const struct irreducible *g,
                                   struct consequences all)
{
    struct term_list facts = {0};
    for (size_t i = 0; i < r.facts.count; i++)
        if (margin_factors(r.ring, r.facts.items[i])->powers->base != g)
            list_add_conjuncts(r.ring->arena, &facts, r.facts.items[i]);
    for (size_t i = 0; i < all.count; i++)
        list_add_conjuncts(r.ring->arena, &facts, clause_of(r.ring->search->terms, all.items[i]));
    r.facts = facts;
    return r;
}

static void add_consequence(struct ring *ring, struct consequences *all, term guard, unsigned signs,
                            term value, term margin)
{
    struct terms *terms = ring->search->terms;
    bool mirrored = (signs & EITHER_SIDE) == MAY_BE_NEGATIVE;
    term any = ring->unknowns.items[0];
    struct consequence c = {
        guard, sign_fact(terms, any, terms->zero, mirrored ? signs_mirrored(signs) : signs),
        mirrored ? NEG(value) : value, mirrored ? NEG(margin) : margin};
    ARENA_PUSH(ring->arena, all->items, all->count, c);
}

static const struct factorisation *leading_factors(const struct refutation *r,
                                                   const struct irreducible *f)
{
    return poly_factor(r->ring, poly_leading(r->ring, f->p, r->x));
}

/* What g's condition says of its remainder by f, whose leading coefficient is not zero. */
static void divide(const struct refutation *r, struct sign_condition g, struct sign_condition f,
                   struct consequences *all)
{
    struct ring *ring = r->ring;
    struct terms *terms = ring->search->terms;
    struct pseudo_division d = poly_divide(ring, g.f->p, f.f->p, r->x);
    const struct factorisation *lead = leading_factors(r, f.f);
    if (!d.remainder || !lead)
        return;
    term multiplier = d.power ? POW(product_term(terms, lead), NUMBER(d.power)) : terms->one;
    if (d.power % 2 && product_signs(r->goal.region, lead) == MAY_BE_NEGATIVE)
        g.signs = signs_mirrored(g.signs);
    term q = poly_term(ring, d.quotient);
    term value = poly_term(ring, d.remainder);
    term margin = SUB(MUL(multiplier, difference(terms, g.f)), MUL(q, difference(terms, f.f)));
    if (f.signs == MAY_BE_ZERO) {
        add_consequence(ring, all, terms->falsity, g.signs, value, margin);
        return;
    }
    for (unsigned side = MAY_BE_NEGATIVE; side <= MAY_BE_POSITIVE; side <<= 2) {
        if (g.signs & signs_mirrored(side))
            continue;
        /* The signs of q for which q f may take up all of m g. */
        unsigned taking = f.signs & MAY_BE_POSITIVE ? side : signs_mirrored(side);
        add_consequence(ring, all, sign_fact(terms, q, terms->zero, taking),
                        side | (g.signs & MAY_BE_ZERO), value, margin);
        if ((g.signs & MAY_BE_ZERO) && !(f.signs & MAY_BE_ZERO))
            add_consequence(ring, all, sign_fact(terms, q, terms->zero, taking | MAY_BE_ZERO), side,
                            value, margin);
    }
}

/* The condition has a leading coefficient of zero, and so is one on the other powers. */
static struct result drop_leading_power(struct refutation r, struct sign_condition c,
                                        const struct factorisation *lead)
{
    struct ring *ring = r.ring;
    struct terms *terms = ring->search->terms;
    term top =
        MUL(product_term(terms, lead), POW(ring->unknowns.items[r.x], NUMBER(degree_in(&r, c))));
    struct consequences all = {0};
    add_consequence(ring, &all, terms->falsity, c.signs,
                    poly_term(ring, poly_reductum(ring, c.f->p, r.x)),
                    SUB(difference(terms, c.f), top));
    return refute_with(with_factor_signs(exchanged(r, c.f, all), lead), all);
}

/* Takes cases on the leading coefficient, unless its sign is known and is not zero. */
static bool settle_leading(struct refutation *r, struct sign_condition c, struct result *result)
{
    const struct factorisation *lead = leading_factors(r, c.f);
    term question = lead ? sign_question(r->goal.region, lead, false) : NULL;
    bool vanishes = lead && product_signs(r->goal.region, lead) == MAY_BE_ZERO;
    *result = question   ? refute_by_cases(*r, question)
              : vanishes ? drop_leading_power(*r, c, lead)
                         : NOT_APPLICABLE;
    if (!lead || question || vanishes)
        return true;
    *r = with_factor_signs(*r, lead);
    return false;
}

/* Low degrees are best, and an equation is better than any number of inequalities. */
static long elimination_cost(const struct refutation *r, struct sign_conditions conditions)
{
    long highest = 0;
    long equation = LONG_MAX;
    long size = 0;
    for (size_t i = 0; i < conditions.count; i++) {
        struct sign_condition c = conditions.items[i];
        long degree = degree_in(r, c);
        if (!degree)
            continue;
        highest = degree > highest ? degree : highest;
        equation = c.signs == MAY_BE_ZERO && degree < equation ? degree : equation;
        size += 1 + 2 * (poly_unknowns(r->ring, poly_leading(r->ring, c.f->p, r->x)) != 0);
    }
    return highest ? 1024 * (equation <= highest ? 2 * equation - 1 : 2 * highest) + size
                   : LONG_MAX;
}

static size_t next_unknown(struct refutation r, struct sign_conditions conditions)
{
    if (r.x != NO_UNKNOWN && elimination_cost(&r, conditions) != LONG_MAX)
        return r.x;
    size_t best = 0;
    long least = LONG_MAX;
    for (r.x = 0; r.x < r.ring->unknowns.count; r.x++) {
        long cost = elimination_cost(&r, conditions);
        best = cost < least ? r.x : best;
        least = cost < least ? cost : least;
    }
    return best;
}

/* Whether the consequences are enough. If so, the facts are those that clash. */
static bool suffices(struct refutation *r, const struct irreducible *g, struct consequences all)
{
    struct covering_answer answer = covering_solve(r->ring, exchanged(*r, g, all).facts, false);
    r->facts = answer.kind == UNSATISFIABLE ? answer.core : r->facts;
    return answer.kind == UNSATISFIABLE;
}

static struct result refute_by_derivatives(struct refutation r, struct sign_condition g,
                                           struct consequences all)
{
    struct ring *ring = r.ring;
    for (poly slope = g.f->p; poly_degree(ring, slope, r.x) > 1;) {
        slope = poly_derivative(ring, slope, r.x);
        const struct factorisation *factors = poly_factor(ring, slope);
        if (!factors)
            break;
        term question = sign_question(r.goal.region, factors, true);
        if (question)
            return refute_by_cases(r, question);
        r = with_factor_signs(r, factors);
        for (size_t i = 0; i < factors->count; i++) {
            const struct irreducible *f = factors->powers[i].base;
            struct sign_condition divisor = {f, known_signs(r.goal.region, f)};
            struct result result;
            if (!degree_in(&r, divisor) || (divisor.signs & EITHER_SIDE) == EITHER_SIDE)
                continue;
            if (settle_leading(&r, divisor, &result))
                return result;
            divide(&r, g, divisor, &all);
        }
        if (suffices(&r, g.f, all))
            return refute_with(r, all);
    }
    return NOT_APPLICABLE;
}

static struct result refute_by_inequalities(struct refutation r, struct sign_conditions conditions,
                                            struct sign_condition g)
{
    struct terms *terms = r.ring->search->terms;
    struct result result;
    for (size_t i = 0; i < conditions.count; i++) {
        struct sign_condition c = conditions.items[i];
        if (degree_in(&r, c) && c.signs == EITHER_SIDE)
            return refute_by_cases(r, sign_fact(terms, c.f->left, c.f->right, MAY_BE_POSITIVE));
        if (degree_in(&r, c) && settle_leading(&r, c, &result))
            return result;
    }
    struct consequences all = {0};
    for (size_t i = 0; i < conditions.count; i++)
        if (conditions.items[i].f != g.f && degree_in(&r, conditions.items[i]))
            divide(&r, g, conditions.items[i], &all);
    return suffices(&r, g.f, all) ? refute_with(r, all) : refute_by_derivatives(r, g, all);
}

struct result refute_by_elimination(struct refutation r, struct sign_conditions conditions)
{
    r.x = next_unknown(r, conditions);
    const struct sign_condition *equation = NULL;
    const struct sign_condition *highest = NULL;
    const struct sign_condition *end = conditions.items + conditions.count;
    for (const struct sign_condition *c = conditions.items; c < end; c++)
        if (c->signs == MAY_BE_ZERO && degree_in(&r, *c) &&
            (!equation || degree_in(&r, *c) < degree_in(&r, *equation)))
            equation = c;
    for (const struct sign_condition *c = conditions.items; c < end; c++)
        if (c != equation && (!highest || degree_in(&r, *c) > degree_in(&r, *highest)))
            highest = c;
    if (!equation && !highest)
        return NOT_APPLICABLE;
    if (!equation || !highest || degree_in(&r, *highest) < degree_in(&r, *equation))
        return refute_by_inequalities(r, conditions, equation ? *equation : *highest);
    struct result result;
    if (settle_leading(&r, *equation, &result))
        return result;
    struct consequences all = {0};
    divide(&r, *highest, *equation, &all);
    return refute_with(exchanged(r, highest->f, all), all);
}

/* Sums and products of growing length inside a limit: exactly by gamma and polygamma functions, or
 * by the Euler-Maclaurin formula, as a known function and the part of a series that converges. */
#include "search/limits/limits.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"

/* F with F(k + 1) - F(k) = m, if that is c/(a k + b)^n; or NULL. */
static term polygamma_of(struct region *region, struct polynomial m, term k)
{
    struct terms *terms = region->terms;
    struct algebra *algebra = region_algebra(region);
    for (size_t i = 0; i < m.items->count; i++) {
        struct factor f = m.items->factors[i];
        term c = polynomial_term(algebra, monomial_without(algebra, m.items, i));
        if (term_contains(c, k) || !f.exponent->integer || literal_sign(f.exponent) > 0)
            continue;
        term a = simplified(region, term_derivative(terms, f.atom, k));
        if (!literal_sign(a))
            return NULL;
        term order = SUB(NEG(f.exponent), terms->one);
        term scale =
            DIV(MUL(POW(NUMBER(-1), order), POW(a, f.exponent)), CALL(GAMMA, NEG(f.exponent)));
        return MUL(MUL(c, scale), term_call(terms, FUNCTION(POLYGAMMA), order,
                                            simplified(region, DIV(f.atom, a))));
    }
    return NULL;
}

static term exact_antidifference(struct search *search, struct region *region, term f, term k)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, f);
    term sum = terms->zero;
    for (size_t i = 0; i < p.count && sum; i++) {
        term part = polygamma_of(region, polynomial_item(p, i), k);
        part = part ? part
                    : antidifference(search, region,
                                     polynomial_term(algebra, polynomial_item(p, i)), k);
        sum = part ? ADD(sum, part) : NULL;
    }
    return sum;
}

static bool seems_summable(struct search *search, struct region *region, term f, term k)
{
    struct terms *terms = search->terms;
    term weighted = MUL(f, MUL(k, SQUARE(CALL(LOG, k))));
    return limit_value(search, region, head_over(terms, TERM_LIMIT, k, ENDLESS, ENDLESS, weighted));
}

static term difference(struct terms *terms, term f, term k)
{
    return SUB(term_replace(terms, f, k, ADD(k, terms->one)), f);
}

/* F such that f(k) - (F(k + 1) - F(k)) is like the fourth derivative of f; or NULL. */
static term near_antidifference(struct search *search, struct region *region, term f, term k,
                                term lo)
{
    struct terms *terms = search->terms;
    term x = fresh_variable(search, region_bind(region, k), "x", false);
    struct region *inside = region_assume(region_bind(region, x), AT_MOST(lo, x));
    term g = term_replace(terms, f, k, x);
    term primitive = antiderivative(search, inside, g, x);
    if (!primitive)
        return NULL;
    term sum =
        ADD(SUB(primitive, DIV(g, NUMBER(2))), DIV(term_derivative(terms, g, x), NUMBER(12)));
    return term_replace(terms, simplified(inside, sum), x, k);
}

/* That of a polynomial of degree two with real roots. */
static term quadratic_antiquotient(struct search *search, struct region *region, term f, term k)
{
    struct terms *terms = search->terms;
    term c[3];
    term roots[2];
    if (coefficients_at(region, f, k, terms->zero, c, 3) != 3 ||
        solve_for(search, region_release(region, k), f, k, roots) != 2)
        return NULL;
    return MUL(POW(c[2], k), MUL(CALL(GAMMA, term_minus(terms, k, roots[0])),
                                 CALL(GAMMA, term_minus(terms, k, roots[1]))));
}

term antiquotient(struct search *search, struct region *region, term f, term k)
{
    struct terms *terms = search->terms;
    if (!term_contains(f, k))
        return POW(f, k);
    term slope = simplified(region, term_derivative(terms, f, k));
    if (literal_sign(slope) > 0)
        return MUL(POW(slope, k), CALL(GAMMA, simplified(region, DIV(f, slope))));
    if (f->kind == TERM_MUL || f->kind == TERM_DIV ||
        (f->kind == TERM_POW && f->arg[1]->kind == TERM_NUMBER)) {
        term a = antiquotient(search, region, f->arg[0], k);
        term b = f->kind == TERM_POW ? f->arg[1] : antiquotient(search, region, f->arg[1], k);
        return a && b ? term_binary(terms, f->kind, a, b) : NULL;
    }
    /* A sum of fractions is put over one denominator. */
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, f);
    struct monomial content = {0};
    if (p.count < 2)
        return NULL;
    term top = polynomial_term(algebra, polynomial_primitive(algebra, p, &content));
    if (!content.count)
        return quadratic_antiquotient(search, region, f, k);
    return antiquotient(search, region,
                        MUL(polynomial_term(algebra, (struct polynomial){1, &content}), top), k);
}

/* The head's value, were its upper end `hi`. */
static term value_up_to(struct terms *terms, const struct partial_sum *plan, term hi)
{
    term lo = plan->head->arg[0]->arg[0];
    term last = term_replace(terms, plan->primitive, plan->k, ADD(hi, terms->one));
    term first = term_replace(terms, plan->primitive, plan->k, lo);
    if (plan->head->kind == TERM_PRODUCT)
        return DIV(last, first);
    return ADD(SUB(last, first),
               plan->rest ? head_over(terms, TERM_SUM, plan->k, lo, hi, plan->rest) : terms->zero);
}

bool plan_partial_sum(struct search *search, struct region *region, term head, term v,
                      struct partial_sum *plan)
{
    struct terms *terms = search->terms;
    if (!is_single(head, TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT)))
        return false;
    term lo = head->arg[0]->arg[0];
    term hi = head->arg[0]->arg[1];
    if (!lo->integer || !hi->integer)
        return false;
    term k = fresh_variable(search, region, head->arg[0]->name, true);
    struct region *inside =
        region_assume(region_bind(region, k), term_between(terms, 0, lo, k, hi));
    term f = operand_at(terms, head, k);
    bool sum = head->kind == TERM_SUM;
    *plan = (struct partial_sum){head, k,
                                 sum ? exact_antidifference(search, inside, f, k)
                                     : antiquotient(search, inside, f, k),
                                 NULL, NULL};
    if (!plan->primitive) {
        if (!sum || term_contains(f, v) || term_contains(lo, v) ||
            seems_summable(search, region, f, k) ||
            !(plan->primitive = near_antidifference(search, region, f, k, lo)))
            return false;
        plan->rest = simplified(inside, SUB(f, difference(terms, plan->primitive, k)));
    }
    plan->value = value_up_to(terms, plan, hi);
    return true;
}

/* The head equals its value for every upper end, and so for its own. */
static struct result by_induction(struct search *search, struct goal goal,
                                  const struct partial_sum *plan)
{
    struct terms *terms = search->terms;
    term range = plan->head->arg[0];
    term n = fresh_variable(search, region_bind(goal.region, plan->k), "last", true);
    term shorter = term_unary(terms, plan->head->kind,
                              term_remake(terms, range, (term[]){range->arg[0], n, range->arg[2]}));
    term law = head_over(terms, TERM_FORALL, n, range->arg[0], ENDLESS,
                         EQUAL(shorter, value_up_to(terms, plan, n)));
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(law));
    if (draft_is_open(&have))
        draft_give(&have, prove_by_induction(search, have.premises[0]));
    if (!draft_is_open(&have))
        return draft_result(&have);
    struct draft instance =
        draft_step(search, have.premises[1], RULE_INSTANCE, TERMS(law, range->arg[1]));
    draft_side(search, &instance, prove);
    if (draft_is_open(&instance)) {
        struct draft rewrite = draft_step(search, instance.premises[instance.done], RULE_REWRITE,
                                          TERMS(plan->head, plan->value));
        draft_side(search, &rewrite, prove_natural);
        draft_give(&instance, draft_finish(search, &rewrite, prove_identity));
    }
    draft_give(&have, draft_result(&instance));
    return draft_result(&have);
}

struct result prove_by_partial_sum(struct search *search, struct goal goal,
                                   const struct partial_sum *plan)
{
    if (plan->rest || plan->head->kind == TERM_PRODUCT)
        return by_induction(search, goal, plan);
    struct draft draft =
        draft_step(search, goal, RULE_TELESCOPE, TERMS(plan->head, plan->k, plan->primitive));
    draft_side(search, &draft, prove);
    return draft_finish(search, &draft, prove_identity);
}

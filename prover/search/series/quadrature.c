/* With a step h in place of 1, a rule's error vanishes at h = 0, and so do its first derivatives.
 * The next has the sign of one derivative of the summand. */
#include "search/series/quadrature.h"

#include "checker/exact/derivative.h"
#include "search/engine/strategies.h"
#include "search/integrals/closed_form.h"

enum { MOST_PARTS = 40, EULER_TERMS = 3 };

static const struct {
    long back;             /* the interval starts so many half steps before k */
    long corrections;      /* how many terms of Euler's formula it has */
    unsigned first_signed; /* the first derivative of the error that has a plain sign */
} quadratures[QUADRATURE_RULES] = {{0, 0, 2}, {2, 0, 2}, {1, 0, 3}, {0, 1, 2}, {0, 2, 3}};

static const long reciprocals[EULER_TERMS] = {1, -2, 12};

/* A sum of parts weight h^power F^(order)(k + offset h/2). */
struct error {
    struct part {
        term weight;
        long power, order, offset;
    } parts[MOST_PARTS];
    size_t count;
};

/* Of a multiple of a power of something linear, with any exponent; or NULL. */
static term power_primitive(struct search *search, struct region *region, term f, term x)
{
    struct terms *terms = region->terms;
    struct term_list powers = subterms(search, f, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < 2 * powers.count; i++) {
        term u = powers.items[i / 2]->arg[0];
        term p = i % 2 ? NEG(powers.items[i / 2]->arg[1]) : powers.items[i / 2]->arg[1];
        term next = simplified(region, ADD(p, terms->one));
        term slope = term_contains(u, x) ? term_derivative(terms, u, x) : NULL;
        term c = slope ? simplified(region, DIV(f, MUL(POW(u, p), slope))) : x;
        if (!term_contains(ADD(c, p), x) && !(region_signs(region, next) & MAY_BE_ZERO))
            return DIV(MUL(c, POW(u, next)), next);
    }
    return NULL;
}

bool derivatives_find(const struct summand *s, struct derivatives *out)
{
    struct terms *terms = s->terms;
    term x = out->x = fresh_variable(s->search, s->inside, "x", false);
    struct region *region =
        region_assume(region_bind(s->goal.region, x), term_between(terms, 0, s->lo, x, s->hi));
    out->of_order[1] = at_index(s, s->f, x);
    out->of_order[0] = antiderivative(s->search, region, out->of_order[1], x);
    if (!out->of_order[0])
        out->of_order[0] = power_primitive(s->search, region, out->of_order[1], x);
    for (size_t i = 2; out->of_order[0] && i < DERIVATIVES; i++) {
        term slope = term_derivative(terms, out->of_order[i - 1], x);
        if (!slope)
            return false;
        out->of_order[i] = simplified(region, slope);
    }
    return out->of_order[0];
}

term quadrature_primitive(const struct summand *s, const struct derivatives *d, size_t rule)
{
    struct terms *terms = s->terms;
    term sum = terms->zero;
    for (long i = 0; i < EULER_TERMS && i <= quadratures[rule].corrections; i++)
        sum = ADD(sum, DIV(d->of_order[i], NUMBER(reciprocals[i])));
    return term_replace(terms, sum, d->x, SUB(s->k, FRACTION(quadratures[rule].back, 2)));
}

static void add_part(struct terms *terms, struct error *error, struct part part)
{
    size_t i = 0;
    while (i < error->count &&
           (error->parts[i].power != part.power || error->parts[i].order != part.order ||
            error->parts[i].offset != part.offset))
        i++;
    if (part.weight == terms->zero)
        return;
    part.weight = i < error->count ? ADD(part.weight, error->parts[i].weight) : part.weight;
    error->count += i == error->count;
    error->parts[i] = part;
}

static struct error differentiated(struct terms *terms, const struct error *error)
{
    struct error slope = {0};
    for (const struct part *p = error->parts; p < error->parts + error->count; p++) {
        add_part(
            terms, &slope,
            (struct part){MUL(p->weight, NUMBER(p->power)), p->power - 1, p->order, p->offset});
        add_part(terms, &slope,
                 (struct part){MUL(p->weight, FRACTION(p->offset, 2)), p->power, p->order + 1,
                               p->offset});
    }
    return slope;
}

static term error_term(const struct summand *s, const struct derivatives *d,
                       const struct error *error, term h)
{
    struct terms *terms = s->terms;
    term sum = terms->zero;
    for (const struct part *p = error->parts; p < error->parts + error->count; p++)
        if (p->weight != terms->zero)
            sum = ADD(sum, MUL(MUL(p->weight, POW(h, NUMBER(p->power))),
                               term_replace(terms, d->of_order[p->order], d->x,
                                            ADD(s->k, MUL(FRACTION(p->offset, 2), h)))));
    return sum;
}

static struct result prove_not_negative(const struct summand *s, const struct derivatives *d,
                                        struct region *region, const struct error *error, term h,
                                        unsigned turns)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    struct goal goal = goal_of(region, AT_MOST(terms->zero, error_term(s, d, error, h)));
    if (!turns)
        return guess(search, goal);
    struct error slope = differentiated(terms, error);
    term written = AT_MOST(terms->zero, term_derivative(terms, goal.claim->arg[1], h));
    struct draft draft = draft_step(search, goal, RULE_RISING,
                                    TERMS(h, terms->zero, AT_MOST(h, terms->one), terms->zero));
    while (draft_is_open(&draft)) {
        struct goal premise = draft.premises[draft.done];
        draft_give(&draft,
                   premise.claim != written
                       ? guess(search, premise)
                       : prove_as_product(
                             search, premise, terms->one, terms->truth, error_term(s, d, &slope, h),
                             prove_not_negative(s, d, premise.region, &slope, h, turns - 1)));
    }
    return draft_result(&draft);
}

struct result prove_by_quadrature(const struct summand *s, const struct derivatives *d, size_t rule,
                                  struct goal goal, bool upper)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    term sign = NUMBER(upper ? 1 : -1);
    struct error error = {{{NEG(sign), 1, 1, 0}}, 1};
    for (long i = 0; i < EULER_TERMS && i <= quadratures[rule].corrections; i++) {
        add_part(
            terms, &error,
            (struct part){DIV(sign, NUMBER(reciprocals[i])), i, i, 2 - quadratures[rule].back});
        add_part(terms, &error,
                 (struct part){DIV(sign, NUMBER(-reciprocals[i])), i, i, -quadratures[rule].back});
    }
    term h = fresh_variable(search, goal.region, "h", false);
    term margin = error_term(s, d, &error, h);
    term always = APPLY(FORALL, term_close(terms, h, 0, terms->zero, terms->one,
                                           WHERE(terms->truth, AT_MOST(terms->zero, margin))));
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(always));
    if (!draft_is_open(&have))
        return NOT_APPLICABLE;
    struct draft fix = draft_step(search, have.premises[0], RULE_FIX, TERMS(h));
    if (!draft_is_open(&fix) || !term_is_comparison(fix.premises->claim))
        return NOT_APPLICABLE;
    draft_give(&fix, prove_not_negative(s, d, fix.premises->region, &error, h,
                                        quadratures[rule].first_signed));
    draft_give(&have, draft_result(&fix));
    if (!draft_is_open(&have))
        return NOT_APPLICABLE;
    struct draft instance =
        draft_step(search, have.premises[1], RULE_INSTANCE, TERMS(always, terms->one));
    if (draft_is_open(&instance)) {
        struct draft same = draft_step(search, instance.premises[0], RULE_ALGEBRA,
                                       TERMS(term_replace(terms, margin, h, terms->one)));
        draft_give(&instance, draft_finish(search, &same, guess));
    }
    draft_give(&have, draft_result(&instance));
    return draft_result(&have);
}

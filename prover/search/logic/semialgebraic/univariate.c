/* Distinct irreducible polynomials in one unknown have no common root. So if conditions on them
 * clash, one fails by a margin near each point, and its Taylor form there shows that. */
#include "search/logic/semialgebraic/refutation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"

enum { DEEPEST_BISECTION = 600 };

/* NULL is infinite. */
struct stretch {
    term lo, hi;
    unsigned depth;
};

static term centre_of(struct terms *terms, struct stretch s)
{
    return s.lo && s.hi ? DIV(ADD(s.lo, s.hi), NUMBER(2)) : s.lo ? s.lo : s.hi;
}

/* The sign that Horner's rule shows on the stretch, for a polynomial about its centre; or 0. */
static int evident_sign(struct ring *ring, const fmpq_poly_t p, struct stretch s)
{
    struct terms *terms = ring->search->terms;
    int sign = fmpz_sgn(p->coeffs);
    if (!s.lo || !s.hi) {
        for (slong i = 1; i < p->length; i++)
            if (fmpz_sgn(p->coeffs + i) * (s.hi && i % 2 ? -sign : sign) < 0)
                return 0;
        return sign;
    }
    /* The radius is a little too large, which leaves room for rounding. */
    const fmpq *radius = mpoly_of(ring, MUL(SUB(s.hi, s.lo), FRACTION(33, 64)))->content;
    fmpq_t rest;
    fmpq_init(rest);
    for (slong i = p->length; i-- > 0;) {
        fmpq_mul(rest, rest, radius);
        int wanted = i ? 1 : -1; /* the constant term counts against all the others */
        if (fmpz_sgn(p->coeffs + i) == wanted)
            fmpq_add_fmpz(rest, rest, p->coeffs + i);
        else
            fmpq_sub_fmpz(rest, rest, p->coeffs + i);
    }
    sign = fmpq_sgn(rest) < 0 ? sign : 0;
    fmpq_clear(rest);
    return sign;
}

/* The condition's polynomial about the centre, if that shows it to fail on the stretch. */
static term failing_form(struct ring *ring, struct sign_condition c, size_t x, struct stretch s,
                         int *sign)
{
    struct terms *terms = ring->search->terms;
    term centre = centre_of(terms, s);
    fmpq_poly_t p;
    fmpq_poly_t shift;
    fmpq_poly_init(p);
    fmpq_poly_init(shift);
    fmpq_mpoly_get_fmpq_poly(p, c.f->p, (slong)x, ring->context);
    fmpq_poly_set_coeff_si(shift, 1, 1);
    fmpq_poly_set_coeff_fmpq(shift, 0, mpoly_of(ring, centre)->content);
    fmpq_poly_compose(p, p, shift);
    spend(ring->search, 5 + (double)(p->length * p->length) / 8);
    *sign = evident_sign(ring, p, s);
    term form = NULL;
    if (*sign && !(c.signs & (1U << (*sign + 1)))) {
        fmpq_mpoly_struct *shifted = mpoly_new(ring);
        fmpq_mpoly_set_fmpq_poly(shifted, p, (slong)x, ring->context);
        term values[RING_UNKNOWNS];
        values[x] = term_minus(terms, ring->unknowns.items[x], centre);
        form = mpoly_at(ring, shifted, values);
    }
    fmpq_poly_clear(p);
    fmpq_poly_clear(shift);
    return form;
}

static struct result refute_by_form(struct refutation r, const struct irreducible *f, term form,
                                    int sign)
{
    struct search *search = r.ring->search;
    struct terms *terms = search->terms;
    term opposite = sign_fact(terms, f->left, f->right, 1U << (sign + 1));
    struct goal lemma = goal_of(r.goal.region, opposite);
    term margin = sign > 0 ? form : NEG(form);
    struct result shown = prove_by_margin(search, lemma, margin);
    if (!shown.proof) {
        struct draft algebra = draft_step(search, lemma, RULE_ALGEBRA, TERMS(margin));
        if (draft_is_open(&algebra))
            draft_give(&algebra, result_of(draft_step(search, algebra.premises[0], RULE_NATURAL,
                                                      TERMS(NUMBER(2L * POINT_PRECISION)))
                                               .proof));
        shown = draft_result(&algebra);
    }
    return by_lemma(search, r.goal, opposite, shown, prove_natural);
}

static term cut_of(struct terms *terms, struct stretch s)
{
    if (s.lo && s.hi)
        return centre_of(terms, s);
    if (!s.lo && !s.hi)
        return terms->zero;
    term step = term_binary(terms, TERM_MAX, terms->one, APPLY(ABS, centre_of(terms, s)));
    return s.lo ? ADD(s.lo, step) : SUB(s.hi, step);
}

static struct result refute_on(struct refutation r, struct sign_conditions conditions, size_t x,
                               struct stretch s)
{
    struct search *search = r.ring->search;
    struct terms *terms = search->terms;
    if (s.depth == DEEPEST_BISECTION ||
        !spend(search, 20 + 6.0 * (double)r.goal.region->fact_count))
        return NOT_APPLICABLE;
    struct result result = prove_natural(search, r.goal);
    for (size_t i = 0; !result.proof && (s.lo || s.hi) && i < conditions.count; i++) {
        int sign = 0;
        term form = failing_form(r.ring, conditions.items[i], x, s, &sign);
        if (form)
            return refute_by_form(r, conditions.items[i].f, form, sign);
    }
    if (result.proof || (s.lo && s.lo == s.hi))
        return result;
    term cut = cut_of(terms, s);
    struct draft cases =
        draft_step(search, r.goal, RULE_CASES, TERMS(AT_MOST(r.ring->unknowns.items[x], cut)));
    while (draft_is_open(&cases)) {
        r.goal = cases.premises[cases.done];
        size_t left = cases.proof->premise_count - cases.done;
        struct stretch part = {left == 1 ? cut : s.lo, left == 1 ? s.hi : cut, s.depth + 1};
        draft_give(&cases, left > 2 ? guess(search, r.goal) : refute_on(r, conditions, x, part));
    }
    return draft_result(&cases);
}

struct result refute_on_line(struct refutation r, struct sign_conditions conditions, size_t x)
{
    struct terms *terms = r.ring->search->terms;
    struct stretch s = {0};
    for (size_t i = 0; i < conditions.count; i++) {
        struct sign_condition c = conditions.items[i];
        if (c.f->left != r.ring->unknowns.items[x])
            continue;
        if (!(c.signs & MAY_BE_NEGATIVE))
            s.lo = s.lo ? term_binary(terms, TERM_MAX, s.lo, c.f->right) : c.f->right;
        if (!(c.signs & MAY_BE_POSITIVE))
            s.hi = s.hi ? term_binary(terms, TERM_MIN, s.hi, c.f->right) : c.f->right;
    }
    if (s.lo && s.hi && LESS(s.hi, s.lo) == terms->truth)
        return guess(r.ring->search, r.goal);
    return refute_on(r, conditions, x, s);
}

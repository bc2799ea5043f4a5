/* Distinct irreducible polynomials in one unknown have no common root. So if conditions on them
 * clash, one fails by a margin near each point, and its Taylor form at an end of a short
 * stretch shows that. */
#include "search/logic/semialgebraic/refutation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"

#include <flint/fmpq_poly.h>

enum { DEEPEST_BISECTION = 600 };

/* NULL is infinite. */
struct stretch {
    term lo, hi;
    unsigned depth;
    struct coordinates roots; /* of all the conditions, on the whole line */
};

/* The sign that Horner's rule shows for a polynomial in the offset from one end, or 0. */
static int evident_sign(struct ring *ring, const fmpq_poly_t p, struct stretch s, bool upper)
{
    struct terms *terms = ring->search->terms;
    /* The width is a little too large, which leaves room for rounding. */
    poly width = s.lo && s.hi ? poly_of(ring, MUL(SUB(s.hi, s.lo), FRACTION(33, 32))) : NULL;
    int sign = fmpz_sgn(p->coeffs);
    fmpq_t least;
    fmpq_init(least);
    for (slong i = p->length; sign && i-- > 0;) {
        if (fmpq_sgn(least) >= 0)
            fmpq_zero(least);
        else if (width)
            fmpq_mul(least, least, width->content);
        else
            sign = 0;
        if ((upper && i % 2 ? -sign : sign) > 0)
            fmpq_add_fmpz(least, least, p->coeffs + i);
        else
            fmpq_sub_fmpz(least, least, p->coeffs + i);
    }
    sign = fmpq_sgn(least) > 0 ? sign : 0;
    fmpq_clear(least);
    return sign;
}

/* The condition's polynomial about a finite end, if that shows it to fail on the stretch. */
static term failing_form(struct ring *ring, struct sign_condition c, size_t x, struct stretch s,
                         bool upper, int *sign)
{
    struct terms *terms = ring->search->terms;
    term end = upper ? s.hi : s.lo;
    if (!end)
        return NULL;
    fmpq_poly_t p;
    fmpq_poly_t shift;
    fmpq_poly_init(p);
    fmpq_poly_init(shift);
    fmpq_mpoly_get_fmpq_poly(p, c.f->p, (slong)x, ring->context);
    fmpq_poly_set_coeff_si(shift, 1, 1);
    fmpq_poly_set_coeff_fmpq(shift, 0, poly_of(ring, end)->content);
    fmpq_poly_compose(p, p, shift);
    spend(ring->search, 5 + (double)(p->length * p->length) / 8);
    *sign = evident_sign(ring, p, s, upper);
    term form = NULL;
    if (*sign && !(c.signs & (1U << (*sign + 1)))) {
        fmpq_mpoly_struct *shifted = poly_new(ring);
        fmpq_mpoly_set_fmpq_poly(shifted, p, (slong)x, ring->context);
        term values[RING_UNKNOWNS] = {0};
        values[x] = term_minus(terms, ring->unknowns.items[x], end);
        form = poly_at(ring, shifted, values);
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

static bool lies_inside(struct ring *ring, const struct coordinate *root, struct stretch s)
{
    return (!s.lo || coordinate_compare(root, rational_coordinate(ring, s.lo)) > 0) &&
           (!s.hi || coordinate_compare(root, rational_coordinate(ring, s.hi)) < 0);
}

/* Roots are set apart first, since halving would take long to get between close ones. */
static term cut_of(struct ring *ring, struct stretch s)
{
    struct terms *terms = ring->search->terms;
    const struct coordinate *first = NULL;
    const struct coordinate *second = NULL;
    for (size_t i = 0; i < s.roots.count; i++) {
        const struct coordinate *root = s.roots.items[i];
        int order = first ? coordinate_compare(root, first) : -1;
        if (!order || !lies_inside(ring, root, s))
            continue;
        if (order < 0)
            second = first, first = root;
        else if (!second || coordinate_compare(root, second) < 0)
            second = root;
    }
    if (second)
        return rational_between(ring, first, second);
    if (s.lo && s.hi)
        return DIV(ADD(s.lo, s.hi), NUMBER(2));
    if (!s.lo && !s.hi)
        return terms->zero;
    term step = term_binary(terms, TERM_MAX, terms->one, APPLY(ABS, s.lo ? s.lo : s.hi));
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
    for (size_t i = 0; !result.proof && i < 2 * conditions.count; i++) {
        int sign = 0;
        term form = failing_form(r.ring, conditions.items[i / 2], x, s, i % 2, &sign);
        if (form)
            return refute_by_form(r, conditions.items[i / 2].f, form, sign);
    }
    if (result.proof || (s.lo && s.lo == s.hi))
        return result;
    term cut = cut_of(r.ring, s);
    struct draft cases =
        draft_step(search, r.goal, RULE_CASES, TERMS(AT_MOST(r.ring->unknowns.items[x], cut)));
    while (draft_is_open(&cases)) {
        r.goal = cases.premises[cases.done];
        size_t left = cases.proof->premise_count - cases.done;
        struct stretch part = {left == 1 ? cut : s.lo, left == 1 ? s.hi : cut, s.depth + 1,
                               s.roots};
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
        struct coordinates roots =
            roots_above(&(struct algebraic_point){.ring = r.ring}, c.f->p, x);
        for (size_t j = 0; j < roots.count; j++)
            ARENA_PUSH(r.ring->arena, s.roots.items, s.roots.count, roots.items[j]);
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

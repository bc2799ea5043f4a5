/* An irrational coordinate is written with a radical if it can be. Otherwise it is named as a root
 * in a narrow bracket, by the intermediate-value theorem. Enclosures then show the conditions that
 * hold with a margin, and division by the defining polynomials shows the others. */
#include "search/logic/semialgebraic/model.h"

#include "search/engine/numbers.h"
#include "search/sequences/script.h"

enum { FEWEST_DIGITS = 8, MOST_DIGITS = 64 };

struct model {
    const struct algebraic_point *point;
    struct ring *ring;
    struct term_list variables;
    struct term_list tight;     /* the comparisons that hold with equality */
    term values[RING_UNKNOWNS]; /* the unknown itself, for a root in a bracket */
    long digits[RING_UNKNOWNS];
};

static struct result prove_by_enclosures(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct result result = prove_natural(search, goal);
    if (result.proof || !spend(search, goal.claim->size))
        return result;
    return result_of(draft_step(search, goal, RULE_NATURAL, TERMS(NUMBER(POINT_PRECISION))).proof);
}

static term coefficient_term(struct ring *ring, poly p, size_t x, long degree)
{
    return poly_term(ring, poly_coefficient(ring, p, x, degree));
}

/* For a root of a quadratic or of a binomial, with rational coefficients; else NULL. */
static term radical(const struct algebraic_point *point, size_t x)
{
    struct ring *ring = point->ring;
    struct terms *terms = ring->search->terms;
    poly p = point->values[x]->definition;
    long n = poly_degree(ring, p, x);
    if (poly_unknowns(ring, p) != unknown_bit(x) || (n != 2 && p->zpoly->length != 2))
        return NULL;
    term a = coefficient_term(ring, p, x, n);
    term centre = DIV(coefficient_term(ring, p, x, n - 1), MUL(NUMBER(-n), a));
    term power = APPLY(ABS, SUB(SQUARE(centre), DIV(coefficient_term(ring, p, x, 0), a)));
    term root = n == 2   ? CALL(SQRT, power)
                : n == 3 ? CALL(CBRT, power)
                         : POW(power, DIV(terms->one, NUMBER(n)));
    return coordinate_compare(point->values[x], rational_coordinate(ring, centre)) > 0
               ? ADD(centre, root)
               : SUB(centre, root);
}

static bool is_bracketed(const struct model *m, size_t x)
{
    return m->values[x] == m->ring->unknowns.items[x];
}

/* A bracket must be narrower than those that depend on it. */
static void choose_digits(struct model *m, long digits)
{
    for (size_t k = m->point->count; k-- > 0;) {
        size_t x = m->point->order[k];
        m->digits[x] = digits;
        for (size_t later = k + 1; later < m->point->count; later++) {
            size_t y = m->point->order[later];
            if (is_bracketed(m, y) &&
                poly_degree(m->ring, m->point->values[y]->definition, x) > 0 &&
                m->digits[y] + digits / 2 > m->digits[x])
                m->digits[x] = m->digits[y] + digits / 2;
        }
    }
}

static term bracket_end(const struct model *m, size_t x, bool upper)
{
    struct terms *terms = m->ring->search->terms;
    mpfr_t end;
    mpfr_t room;
    mpfr_inits2(POINT_PRECISION, end, room, NULL);
    arf_get_mpfr(end, arb_midref(m->point->values[x]->ball), MPFR_RNDN);
    mpfr_ui_pow_ui(room, 10, (unsigned long)m->digits[x] + 1, MPFR_RNDN);
    mpfr_div(room, end, room, MPFR_RNDN);
    mpfr_abs(room, room, MPFR_RNDN);
    (upper ? mpfr_add : mpfr_sub)(end, end, room, MPFR_RNDN);
    term rounded = round_to_digits(terms, end, m->digits[x], upper ? MPFR_RNDU : MPFR_RNDD);
    mpfr_clears(end, room, NULL);
    return rounded;
}

static term value_of(const struct model *m, term variable)
{
    for (size_t x = 0; x < m->ring->unknowns.count; x++)
        if (m->ring->unknowns.items[x] == variable && m->point->values[x])
            return m->values[x];
    return m->ring->search->terms->zero;
}

static term at_model(const struct model *m, term t)
{
    for (size_t i = 0; i < m->variables.count; i++)
        t = term_replace(m->ring->search->terms, t, m->variables.items[i],
                         value_of(m, m->variables.items[i]));
    return t;
}

/* p at the point, as a sum of multiples of the defining polynomials in the first `count`
 * coordinates. The normal form knows that those of radicals vanish. */
static term combination_of(const struct model *m, poly p, size_t count)
{
    struct ring *ring = m->ring;
    struct terms *terms = ring->search->terms;
    if (!count--)
        return terms->zero;
    size_t x = m->point->order[count];
    poly definition = m->point->values[x]->definition;
    if (!definition || !is_bracketed(m, x))
        return combination_of(m, p, count);
    struct pseudo_division d = poly_divide(ring, p, definition, x);
    if (!d.remainder)
        return terms->zero;
    term multiple = MUL(poly_at(ring, d.quotient, m->values), poly_at(ring, definition, m->values));
    term lead = poly_at(ring, poly_leading(ring, definition, x), m->values);
    return DIV(ADD(multiple, combination_of(m, d.remainder, count)),
               d.power ? POW(lead, NUMBER(d.power)) : terms->one);
}

/* Enclosures cannot show a comparison that holds with equality. */
static void show_equality(const struct model *m, struct script *script, term p)
{
    struct terms *terms = script->search->terms;
    poly margin = margin_polynomial(m->ring, p);
    term equation = at_model(m, EQUAL(p->arg[0], p->arg[1]));
    if (equation->kind != TERM_EQUAL)
        return;
    term combination = combination_of(m, with_rationals(m->point, margin), m->point->count);
    struct draft algebra = draft_step(script->search, goal_of(script->goal.region, equation),
                                      RULE_ALGEBRA, TERMS(combination));
    script_have(script, equation, draft_finish(script->search, &algebra, prove_by_enclosures));
}

static bool obtain_root(const struct model *m, struct script *script, size_t x)
{
    struct ring *ring = m->ring;
    struct terms *terms = ring->search->terms;
    poly definition = m->point->values[x]->definition;
    term lo = bracket_end(m, x, false);
    term hi = bracket_end(m, x, true);
    if (!lo || !hi)
        return false;
    term equation = EQUAL(poly_at(ring, definition, m->values), terms->zero);
    term root =
        APPLY(EXISTS, term_close(terms, m->values[x], 0, lo, hi, WHERE(terms->truth, equation)));
    bool falling = sign_at_point(m->point, poly_derivative(ring, definition, x)) < 0;
    struct draft exists = draft_step(ring->search, goal_of(script->goal.region, root),
                                     RULE_INTERMEDIATE, TERMS(m->values[x], NUMBER(falling)));
    return script_have(script, root, draft_finish(ring->search, &exists, prove_by_enclosures)) &&
           script_step(script, prove_natural, RULE_OBTAIN, TERMS(root, m->values[x]));
}

static struct result prove_by_model(const struct model *m, struct goal goal)
{
    struct script script = script_for(m->ring->search, goal);
    for (size_t k = 0; k < m->point->count; k++)
        if (is_bracketed(m, m->point->order[k]) && !obtain_root(m, &script, m->point->order[k]))
            return NOT_APPLICABLE;
    for (size_t i = 0; i < m->tight.count; i++)
        show_equality(m, &script, m->tight.items[i]);
    for (size_t i = 0; i < m->variables.count && script.goal.claim->kind == TERM_EXISTS; i++)
        if (!script_step(&script, prove_by_enclosures, RULE_WITNESS,
                         TERMS(value_of(m, m->variables.items[i]))))
            return NOT_APPLICABLE;
    return script_finish(&script, prove_by_enclosures);
}

struct result prove_at_point(struct algebraic_point *point, struct goal goal,
                             struct term_list variables, struct term_list conditions)
{
    struct ring *ring = point->ring;
    struct model m = {point, ring, variables, .tight = {0}};
    struct term_list comparisons = {0};
    for (size_t i = 0; i < conditions.count; i++)
        term_collect(ring->arena, &comparisons, conditions.items[i],
                     TERM_BIT(TERM_AT_MOST) | TERM_BIT(TERM_EQUAL));
    for (size_t i = 0; i < comparisons.count; i++) {
        poly margin = margin_polynomial(ring, comparisons.items[i]);
        if (!margin || sign_at_point(point, margin))
            continue;
        refine_definitions(point, margin);
        ARENA_PUSH(ring->arena, m.tight.items, m.tight.count, comparisons.items[i]);
    }
    struct result result = NOT_APPLICABLE;
    for (long digits = FEWEST_DIGITS; digits <= MOST_DIGITS && worth_going_on(ring->search, result);
         digits *= 2) {
        /* Every other turn does without radicals, whose laws the normal form may not know. */
        bool radicals = digits == FEWEST_DIGITS || digits == 4L * FEWEST_DIGITS;
        for (size_t x = 0; x < ring->unknowns.count; x++) {
            const struct coordinate *c = point->values[x];
            term exact = !c            ? ring->search->terms->zero
                         : c->rational ? c->rational
                         : radicals    ? radical(point, x)
                                       : NULL;
            m.values[x] = exact ? exact : ring->unknowns.items[x];
        }
        choose_digits(&m, digits);
        result = prove_by_model(&m, goal);
    }
    return inconclusive(result);
}

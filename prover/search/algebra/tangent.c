/* Where a smooth margin touches zero at an end, its first Taylor coefficient that does not vanish
 * shows its sign nearby. The margin is expanded whole, so nothing is multiplied out. */
#include "search/engine/strategies.h"

#include "checker/enclosure/series.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/sequences/script.h"

#include <math.h>

enum { HIGHEST_CONTACT = 4, NEAREST_OCTAVE = 20, COEFFICIENT_FUEL = 10, REMAINDER_DIGITS = 4 };

/* The margin as a function of the distance t from the end. */
struct contact {
    term margin, t, reach;
    unsigned order;
    term lo, hi; /* of the coefficient of that order, within reach */
};

/* Sets the contact's bounds; false if the margin is not shown to be smooth within reach. */
static bool bound_coefficient(struct search *search, struct contact *c)
{
    struct terms *terms = search->terms;
    struct arena scratch = {0};
    struct region *near = region_assume(region_bind(region_create(terms, &scratch), c->t),
                                        term_between(terms, 0, terms->zero, c->t, c->reach));
    mpfi_t range;
    mpfi_init2(range, BASE_PRECISION);
    bool smooth = spend(search, COEFFICIENT_FUEL * c->order * c->margin->size) &&
                  series_remainder(near, c->margin, c->t, c->order, range);
    c->lo = smooth ? round_to_digits(terms, &range->left, REMAINDER_DIGITS, MPFR_RNDD) : NULL;
    c->hi = smooth ? round_to_digits(terms, &range->right, REMAINDER_DIGITS, MPFR_RNDU) : NULL;
    mpfi_clear(range);
    arena_clear(&scratch);
    return c->lo && c->hi;
}

static bool find_contact(struct search *search, struct contact *c)
{
    struct terms *terms = search->terms;
    c->reach = terms->zero;
    c->order = 0;
    do {
        if (++c->order > HIGHEST_CONTACT || !bound_coefficient(search, c) ||
            literal_sign(c->hi) < 0)
            return false;
    } while (literal_sign(c->lo) <= 0);
    for (long octave = 2; octave <= NEAREST_OCTAVE; octave += 2) {
        c->reach = POW(NUMBER(2), NUMBER(-octave));
        if (bound_coefficient(search, c) && literal_sign(c->lo) > 0)
            return true;
    }
    return false;
}

/* The goal's region lies within reach of the end. */
static struct result prove_near_contact(struct search *search, struct goal goal, term x,
                                        term distance, term value, const struct contact *c)
{
    struct terms *terms = search->terms;
    bool strict = goal.claim->kind == TERM_LESS;
    term range = term_between(terms, strict ? RANGE_OPEN_LOW : 0, terms->zero, c->t, c->reach);
    term r = fresh_remainder(search);
    term order = NUMBER(c->order);
    struct script script = script_for(search, goal);
    bool reduced =
        script_step(&script, guess, RULE_ALGEBRA,
                    TERMS(SUB(goal.claim->arg[1], goal.claim->arg[0]))) &&
        script_step(&script, guess, RULE_SUBSTITUTE, TERMS(x, distance, c->t, value, range)) &&
        script_step(&script, guess, RULE_TAYLOR, TERMS(c->margin, c->t, order, c->lo, c->hi, r)) &&
        script_step(&script, guess, RULE_ALGEBRA, TERMS(MUL(r, POW(c->t, order))));
    return reduced ? inconclusive(script_finish(&script, prove_natural)) : NOT_APPLICABLE;
}

struct result prove_by_contact(struct search *search, struct goal goal, term x, bool upper)
{
    struct terms *terms = search->terms;
    term end = constant_end(search, goal.region, x, upper).value;
    if ((goal.claim->kind != TERM_LESS && goal.claim->kind != TERM_AT_MOST) || x->integer ||
        term_is_infinite(end) || subterms(search, goal.claim, VARIABLES).count != 1)
        return NOT_APPLICABLE;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    struct contact c = {.t = fresh_variable(search, goal.region, "t", false)};
    term value = upper ? SUB(end, c.t) : ADD(end, c.t);
    c.margin = term_replace(terms, margin, x, value);
    if (constant_sign(search, term_replace(terms, margin, x, end)) != SIGN_NEAR_ZERO ||
        !find_contact(search, &c))
        return NOT_APPLICABLE;
    term near = upper ? AT_MOST(SUB(end, c.reach), x) : AT_MOST(x, ADD(end, c.reach));
    struct result result =
        prove_near_contact(search, goal_of(region_assume(goal.region, near), goal.claim), x,
                           upper ? SUB(end, x) : term_minus(terms, x, end), value, &c);
    if (!result.proof)
        return NOT_APPLICABLE;
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(near));
    if (cases.proof && cases.proof->premise_count == 3)
        draft_give(&cases, prove(search, cases.premises[0]));
    draft_give(&cases, result);
    return draft_finish(search, &cases, prove);
}

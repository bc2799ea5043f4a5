/* Clears denominators and common factors, and takes logarithms or squares of both sides. */
#include "search/engine/strategies.h"

#include "checker/exact/normal.h"

enum { MOST_PRODUCTS = 150000 };

term compared(struct terms *terms, term model, term a, term b)
{
    return term_binary(terms, model->kind, a, b);
}

/* 1 or -1, with the fact that shows it, or 0. */
static int sign_of_atom(struct search *search, struct goal goal, struct factor f, term *fact)
{
    struct terms *terms = search->terms;
    bool strict = goal.claim->kind != TERM_AT_MOST || literal_sign(f.exponent) < 0;
    enum term_kind order = strict ? TERM_LESS : TERM_AT_MOST;
    bool even = f.exponent->kind == TERM_NUMBER && f.exponent->integer &&
                mpz_even_p(mpq_numref(f.exponent->number));
    for (unsigned turn = 0; turn < 4; turn++) {
        *fact = even       ? (strict ? UNEQUAL(f.atom, terms->zero) : terms->truth)
                : turn % 2 ? term_binary(terms, order, f.atom, terms->zero)
                           : term_binary(terms, order, terms->zero, f.atom);
        if (turn < 2 ? region_shows(goal.region, *fact, BASE_PRECISION)
                     : guess(search, goal_of(goal.region, *fact)).proof != NULL) {
            *fact = turn < 2 ? terms->truth : *fact;
            return turn % 2 ? -1 : 1;
        }
    }
    return 0;
}

/* Works out the normal forms of t's parts, as long as the products of monomials that this takes
 * are within the allowance. A region holds on to all of them. */
static bool expands_within(struct algebra *algebra, term t, double *allowance)
{
    if (t->kind < TERM_ADD || (t->kind > TERM_POW && t->kind != TERM_NEG) ||
        table_get(&algebra->forms, t, 0).pointer)
        return true;
    double counts[] = {1, 1};
    for (unsigned i = 0; i < t->arity; i++) {
        if (!expands_within(algebra, t->arg[i], allowance))
            return false;
        counts[i] = (double)normal_form(algebra, t->arg[i]).count;
    }
    long exponent = 0;
    if (t->kind == TERM_POW && term_to_long(t->arg[1], &exponent) && exponent > 1)
        counts[1] = counts[0] * (double)(exponent - 1);
    *allowance -= t->kind == TERM_MUL || t->kind == TERM_POW ? counts[0] * counts[1]
                                                             : (counts[0] + counts[1]) / 8;
    return *allowance >= 0;
}

bool factor_margin(struct search *search, struct goal goal, struct factored *factored)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct monomial content;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    if (!expands_within(algebra, margin, &(double){MOST_PRODUCTS}))
        return false;
    struct polynomial form = normal_form(algebra, margin);
    algebra->overflow = false;
    *factored =
        (struct factored){terms->one, terms->truth, polynomial_primitive(algebra, form, &content)};
    spend(search, 2.0 * (double)factored->rest.count);
    if (algebra->overflow)
        return algebra->overflow = false;
    for (size_t i = 0; i < content.count; i++) {
        struct factor f = content.factors[i];
        term fact = NULL;
        int sign = sign_of_atom(search, goal, f, &fact);
        term power = POW(f.atom, f.exponent);
        if (sign) {
            factored->factor = MUL(factored->factor, sign < 0 ? NEG(power) : power);
            factored->signs = AND(factored->signs, fact);
        }
        if (sign <= 0)
            factored->rest = polynomial_multiply(algebra, factored->rest,
                                                 normal_form(algebra, sign ? NUMBER(-1) : power));
    }
    return !algebra->overflow;
}

struct result prove_as_product(struct search *search, struct goal goal, term factor, term signs,
                               term rest, struct result result)
{
    struct terms *terms = search->terms;
    term lemma = compared(terms, goal.claim, terms->zero, rest);
    if (!result.proof)
        return result;
    struct draft algebra = draft_step(search, goal, RULE_ALGEBRA, TERMS(MUL(factor, rest)));
    draft_side(search, &algebra, prove);
    if (!draft_is_open(&algebra) ||
        compared(terms, goal.claim, terms->zero, MUL(factor, rest)) == terms->truth)
        return draft_finish(search, &algebra, prove);
    term lemmas = AND(signs, lemma);
    struct result both = result;
    if (signs != terms->truth) {
        both = prove(search, goal_of(goal.region, signs));
        if (lemma != terms->truth) {
            struct draft draft =
                draft_step(search, goal_of(goal.region, lemmas), RULE_BOTH, NO_TERMS);
            draft_give(&draft, both);
            draft_give(&draft, result);
            both = draft_result(&draft);
        }
    }
    draft_give(&algebra, factor == terms->one ? result
                                              : by_lemma(search, algebra.premises[algebra.done],
                                                         lemmas, both, prove));
    return draft_result(&algebra);
}

struct result prove_by_factors(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct factored f;
    if (!factor_margin(search, goal, &f))
        return NOT_APPLICABLE;
    term rest = polynomial_term(region_algebra(goal.region), f.rest);
    term lemma = compared(terms, goal.claim, terms->zero, rest);
    if (lemma == goal.claim)
        return NOT_APPLICABLE;
    return prove_as_product(search, goal, f.factor, f.signs, rest,
                            guess_alike(search, goal_of(goal.region, lemma)));
}

bool is_positive(struct region *region, term t)
{
    return region_signs(region, t) == MAY_BE_POSITIVE;
}

/* Takes the logarithm of a product apart, and leaves its factors as they are. */
static term spread_logarithm(struct region *region, term t)
{
    struct terms *terms = region->terms;
    term u = CALLS(t, LOG) ? t->arg[0] : NULL;
    if (u && CALLS(u, EXP))
        return u->arg[0];
    if (!u || u->kind < TERM_MUL || u->kind > TERM_POW || !is_positive(region, u->arg[0]))
        return t;
    term first = spread_logarithm(region, CALL(LOG, u->arg[0]));
    if (u->kind == TERM_POW)
        return MUL(u->arg[1], first);
    return term_binary(terms, u->kind == TERM_MUL ? TERM_ADD : TERM_SUB, first,
                       spread_logarithm(region, CALL(LOG, u->arg[1])));
}

/* Proves a < b or the like by a rule that applies a function to both sides. */
static struct result prove_applied(struct search *search, struct goal goal, enum rule_name rule)
{
    struct draft draft = draft_step(search, goal, rule, NO_TERMS);
    draft_side(search, &draft, guess);
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct goal applied = draft.premises[draft.done];
    if (!term_is_comparison(applied.claim))
        return draft_finish(search, &draft, guess);
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(applied.region);
    term margin = SUB(spread_logarithm(applied.region, applied.claim->arg[1]),
                      spread_logarithm(applied.region, applied.claim->arg[0]));
    term simpler = normal_term(algebra, margin);
    /* Multiplying out spoils enclosures, and hides the terms that the facts speak of. */
    if (rule == RULE_LOGARITHMS && simpler->size > margin->size &&
        normal_is_zero(algebra, SUB(margin, SUB(applied.claim->arg[1], applied.claim->arg[0]))))
        simpler = margin;
    struct result result = guess_alike(
        search, goal_of(applied.region, compared(terms, applied.claim, terms->zero, simpler)));
    draft_give(&draft,
               prove_as_product(search, applied, terms->one, terms->truth, simpler, result));
    return draft_result(&draft);
}

/* The same, after the margin's monomial number `alone` has been moved to one side. */
static struct result prove_rearranged(struct search *search, struct goal goal,
                                      const struct factored *f, size_t alone, enum rule_name rule)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct polynomial one = polynomial_item(f->rest, alone);
    struct polynomial others = polynomial_subtract(algebra, f->rest, one);
    bool positive = literal_sign(one.items->coefficient) > 0;
    term a =
        polynomial_term(algebra, polynomial_scale(algebra, positive ? others : one, NUMBER(-1)));
    term b = polynomial_term(algebra, positive ? one : others);
    term lemma = compared(terms, goal.claim, a, b);
    if (!term_is_comparison(lemma))
        return NOT_APPLICABLE;
    term rest = term_minus(terms, b, a);
    struct result result = prove_applied(search, goal_of(goal.region, lemma), rule);
    result = by_lemma(search, goal_of(goal.region, compared(terms, lemma, terms->zero, rest)),
                      lemma, result, prove);
    return prove_as_product(search, goal, f->factor, f->signs, rest, result);
}

/* Whether a logarithm would take t apart. */
static bool is_exponential(term t)
{
    if (t->kind == TERM_MUL || t->kind == TERM_DIV)
        return is_exponential(t->arg[0]) || is_exponential(t->arg[1]);
    return CALLS(t, EXP) || CALLS(t, GAMMA) ||
           (t->kind == TERM_POW && t->arg[1]->kind != TERM_NUMBER);
}

/* Whether p is a difference of two positive monomials, one of them exponential. */
static bool is_exponential_pair(struct region *region, struct polynomial p, term sides[2])
{
    struct algebra *algebra = region_algebra(region);
    sides[0] = sides[1] = region->terms->one;
    if (p.count != 2 ||
        literal_sign(p.items[0].coefficient) == literal_sign(p.items[1].coefficient))
        return false;
    for (size_t i = 0; i < 2; i++) {
        int sign = literal_sign(p.items[i].coefficient);
        sides[sign > 0] =
            polynomial_term(algebra, polynomial_scale(algebra, polynomial_item(p, i),
                                                      term_integer(region->terms, sign)));
    }
    return (is_exponential(sides[0]) || is_exponential(sides[1])) &&
           is_positive(region, sides[0]) && is_positive(region, sides[1]);
}

struct result prove_by_logarithms(struct search *search, struct goal goal)
{
    term a = goal.claim->arg[0];
    term b = goal.claim->arg[1];
    if (!(goal.claim->kinds & TERM_BIT(TERM_POW)) &&
        !(goal.claim->functions & (FUNCTION_BIT(EXP) | FUNCTION_BIT(GAMMA))))
        return NOT_APPLICABLE;
    if ((is_exponential(a) || is_exponential(b)) && a->kind != TERM_ADD && a->kind != TERM_SUB &&
        b->kind != TERM_ADD && b->kind != TERM_SUB && is_positive(goal.region, a) &&
        is_positive(goal.region, b))
        return prove_applied(search, goal, RULE_LOGARITHMS);
    struct algebra *algebra = region_algebra(goal.region);
    struct terms *terms = search->terms;
    struct factored f = {terms->one, terms->truth, normal_form(algebra, SUB(b, a))};
    term sides[2];
    return is_exponential_pair(goal.region, f.rest, sides)
               ? prove_rearranged(search, goal, &f, 0, RULE_LOGARITHMS)
               : NOT_APPLICABLE;
}

static bool has_compound_root(const struct monomial *m)
{
    for (size_t i = 0; i < m->count; i++)
        if (!m->factors[i].exponent->integer && m->factors[i].atom->arity &&
            !CALLS(m->factors[i].atom, EXP))
            return true;
    return false;
}

struct result prove_by_squares(struct search *search, struct goal goal)
{
    struct factored f;
    if (!(goal.claim->functions & FUNCTION_BIT(SQRT)) || !factor_margin(search, goal, &f) ||
        f.rest.count < 2)
        return NOT_APPLICABLE;
    size_t roots = 0;
    size_t alone = 0;
    for (size_t i = 0; i < f.rest.count; i++)
        if (has_compound_root(&f.rest.items[i]))
            alone = i, roots++;
    return roots == 1 || roots == 2 ? prove_rearranged(search, goal, &f, alone, RULE_SQUARES)
                                    : NOT_APPLICABLE;
}

term sign_equivalent(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, t);
    term sides[2];
    if (is_exponential_pair(region, p, sides))
        p = normal_form(algebra, SUB(CALL(LOG, sides[1]), CALL(LOG, sides[0])));
    struct monomial content;
    algebra->overflow = false;
    struct polynomial primitive = polynomial_primitive(algebra, p, &content);
    for (size_t i = 0; i < content.count; i++) {
        struct factor f = content.factors[i];
        if (literal_sign(f.exponent) > 0 && (region_signs(region, f.atom) & MAY_BE_ZERO))
            primitive = polynomial_multiply(algebra, primitive, normal_form(algebra, f.atom));
    }
    term simpler = algebra->overflow ? t : polynomial_term(algebra, primitive);
    algebra->overflow = false;
    return simpler;
}

term simplified(struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    return normal_term(algebra, t);
}

/* Clears denominators and common factors, and takes logarithms or squares of both sides. */
#include "search/strategies.h"

#include "enclosure/boxes.h"
#include "exact/derivative.h"
#include "exact/normal.h"
#include "search/ranges.h"

enum { LARGEST_POLYNOMIAL = 400 };

#define GROWTH_KINDS (TERM_BIT(TERM_EXP) | TERM_BIT(TERM_GAMMA) | TERM_BIT(TERM_POW))

static term compared(struct terms *terms, term model, term a, term b)
{
    return term_binary(terms, model->kind, a, b);
}

/* 1 or -1, with the fact that shows it, or 0. */
static int sign_of_atom(struct search *search, struct goal goal, struct factor f, term *fact)
{
    struct terms *terms = search->terms;
    bool strict = goal.claim->kind != TERM_AT_MOST || literal_sign(f.exponent) < 0;
    enum term_kind order = strict ? TERM_LESS : TERM_AT_MOST;
    bool even = f.exponent->integer && mpz_even_p(mpq_numref(f.exponent->number));
    for (unsigned turn = 0; turn < 4; turn++) {
        *fact = even       ? (strict ? UNEQUAL(f.atom, terms->zero) : terms->truth)
                : turn % 2 ? term_binary(terms, order, f.atom, terms->zero)
                           : term_binary(terms, order, terms->zero, f.atom);
        if (turn < 2 ? region_shows(goal.region, *fact, BASE_PRECISION)
                     : guess(search, goal_of(goal.region, *fact)) != NULL) {
            *fact = turn < 2 ? terms->truth : *fact;
            return turn % 2 ? -1 : 1;
        }
    }
    return 0;
}

bool factor_margin(struct search *search, struct goal goal, struct factored *factored)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct monomial content;
    struct polynomial form = normal_form(algebra, SUB(goal.claim->arg[1], goal.claim->arg[0]));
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

const struct proof *prove_as_product(struct search *search, struct goal goal, term factor,
                                     term signs, term rest, const struct proof *proof)
{
    struct terms *terms = search->terms;
    term lemma = compared(terms, goal.claim, terms->zero, rest);
    if (!proof)
        return NULL;
    struct draft algebra = draft_step(search, goal, RULE_ALGEBRA, TERMS(MUL(factor, rest)));
    draft_side(search, &algebra, prove);
    if (!draft_is_open(&algebra) ||
        compared(terms, goal.claim, terms->zero, MUL(factor, rest)) == terms->truth)
        return draft_finish(search, &algebra, prove);
    term lemmas = AND(signs, lemma);
    const struct proof *both = proof;
    if (signs != terms->truth) {
        both = prove(search, goal_of(goal.region, signs));
        if (lemma != terms->truth) {
            struct draft draft =
                draft_step(search, goal_of(goal.region, lemmas), RULE_BOTH, NO_TERMS);
            draft_give(&draft, both);
            draft_give(&draft, proof);
            both = draft.proof;
        }
    }
    draft_give(&algebra, factor == terms->one ? proof
                                              : by_lemma(search, algebra.premises[algebra.done],
                                                         lemmas, both, prove));
    return algebra.proof;
}

const struct proof *prove_by_factors(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct factored f;
    if (!factor_margin(search, goal, &f))
        return NULL;
    term rest = polynomial_term(region_algebra(goal.region), f.rest);
    term lemma = compared(terms, goal.claim, terms->zero, rest);
    if (lemma == goal.claim)
        return NULL;
    return prove_as_product(search, goal, f.factor, f.signs, rest,
                            guess_alike(search, goal_of(goal.region, lemma)));
}

static bool is_positive(struct region *region, term t)
{
    return region_signs(region, t) == MAY_BE_POSITIVE;
}

/* Takes the logarithm of a product apart, and leaves its factors as they are. */
static term spread_logarithm(struct region *region, term t)
{
    struct terms *terms = region->terms;
    term u = t->kind == TERM_LOG ? t->arg[0] : NULL;
    if (u && u->kind == TERM_EXP)
        return u->arg[0];
    if (!u || u->kind < TERM_MUL || u->kind > TERM_POW || !is_positive(region, u->arg[0]))
        return t;
    term first = spread_logarithm(region, APPLY(LOG, u->arg[0]));
    if (u->kind == TERM_POW)
        return MUL(u->arg[1], first);
    return term_binary(terms, u->kind == TERM_MUL ? TERM_ADD : TERM_SUB, first,
                       spread_logarithm(region, APPLY(LOG, u->arg[1])));
}

/* Proves a < b or the like by a rule that applies a function to both sides. */
static const struct proof *prove_applied(struct search *search, struct goal goal,
                                         enum rule_name rule)
{
    struct draft draft = draft_step(search, goal, rule, NO_TERMS);
    draft_side(search, &draft, guess);
    if (!draft_is_open(&draft))
        return draft.proof;
    struct goal applied = draft.premises[draft.done];
    if (!term_is_comparison(applied.claim))
        return draft_finish(search, &draft, guess);
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(applied.region);
    term margin = SUB(spread_logarithm(applied.region, applied.claim->arg[1]),
                      spread_logarithm(applied.region, applied.claim->arg[0]));
    term simpler = polynomial_term(algebra, normal_form(algebra, margin));
    /* Multiplying out spoils enclosures, and hides the terms that the facts speak of. */
    if (rule == RULE_LOGARITHMS && simpler->size > margin->size &&
        normal_is_zero(algebra, SUB(margin, SUB(applied.claim->arg[1], applied.claim->arg[0]))))
        simpler = margin;
    const struct proof *proof = guess_alike(
        search, goal_of(applied.region, compared(terms, applied.claim, terms->zero, simpler)));
    draft_give(&draft, prove_as_product(search, applied, terms->one, terms->truth, simpler, proof));
    return draft.proof;
}

/* The same, after the margin's monomial number `alone` has been moved to one side. */
static const struct proof *prove_rearranged(struct search *search, struct goal goal,
                                            const struct factored *f, size_t alone,
                                            enum rule_name rule)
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
        return NULL;
    term rest = term_minus(terms, b, a);
    const struct proof *proof = prove_applied(search, goal_of(goal.region, lemma), rule);
    proof = by_lemma(search, goal_of(goal.region, compared(terms, lemma, terms->zero, rest)), lemma,
                     proof, prove);
    return prove_as_product(search, goal, f->factor, f->signs, rest, proof);
}

/* Whether a logarithm would take t apart. */
static bool is_exponential(term t)
{
    if (t->kind == TERM_MUL || t->kind == TERM_DIV)
        return is_exponential(t->arg[0]) || is_exponential(t->arg[1]);
    return t->kind == TERM_EXP || t->kind == TERM_GAMMA ||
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

const struct proof *prove_by_logarithms(struct search *search, struct goal goal)
{
    term a = goal.claim->arg[0];
    term b = goal.claim->arg[1];
    if (!(goal.claim->kinds & GROWTH_KINDS))
        return NULL;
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
               : NULL;
}

static bool has_varying_root(const struct monomial *m)
{
    for (size_t i = 0; i < m->count; i++)
        if (!m->factors[i].exponent->integer && m->factors[i].atom->variables &&
            m->factors[i].atom->kind != TERM_EXP)
            return true;
    return false;
}

const struct proof *prove_by_squares(struct search *search, struct goal goal)
{
    struct factored f;
    if (!(goal.claim->kinds & TERM_BIT(TERM_SQRT)) || !factor_margin(search, goal, &f) ||
        f.rest.count < 2)
        return NULL;
    size_t roots = 0;
    size_t alone = 0;
    for (size_t i = 0; i < f.rest.count; i++)
        if (has_varying_root(&f.rest.items[i]))
            alone = i, roots++;
    return roots == 1 || roots == 2 ? prove_rearranged(search, goal, &f, alone, RULE_SQUARES)
                                    : NULL;
}

term sign_equivalent(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, t);
    term sides[2];
    if (is_exponential_pair(region, p, sides))
        p = normal_form(algebra, SUB(APPLY(LOG, sides[1]), APPLY(LOG, sides[0])));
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

static term simplified(struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    return polynomial_term(algebra, normal_form(algebra, t));
}

/* The coefficients of t as a polynomial in u = x - centre, and their number; 0 if it is none. */
static size_t coefficients_at(struct region *region, term t, term x, term centre,
                              term *coefficients, size_t most)
{
    struct terms *terms = region->terms;
    size_t count = 0;
    if (t->kinds & (TERM_BIT(TERM_FLOOR) | HEAD_KINDS))
        return 0;
    struct polynomial p = normal_form(region_algebra(region), t);
    for (size_t i = 0; i < p.count; i++)
        for (const struct factor *f = p.items[i].factors; f < p.items[i].factors + p.items[i].count;
             f++)
            if (f->atom == x ? !f->exponent->integer || literal_sign(f->exponent) < 0
                             : term_contains(f->atom, x))
                return 0;
    for (t = simplified(region, t); t != terms->zero && count < most; count++) {
        coefficients[count] = simplified(region, term_replace(terms, t, x, centre));
        t = simplified(region, DIV(term_derivative(terms, t, x), NUMBER((long)count + 1)));
    }
    return t == terms->zero ? count : 0;
}

static const struct proof *divide_at_end(struct search *search, struct goal goal, term x, term end,
                                         bool upper)
{
    enum { HIGHEST_DEGREE = 24 };
    struct terms *terms = search->terms;
    term coefficients[HIGHEST_DEGREE];
    size_t count = coefficients_at(goal.region, SUB(goal.claim->arg[1], goal.claim->arg[0]), x, end,
                                   coefficients, HIGHEST_DEGREE);
    size_t zeros = 0;
    while (zeros < count && normal_is_zero(region_algebra(goal.region), coefficients[zeros]))
        zeros++;
    if (!zeros || zeros == count || count == 2) /* a linear margin is better left to its slope */
        return NULL;
    term quotient = terms->zero;
    while (count-- > zeros)
        quotient = ADD(coefficients[count], MUL(SUB(x, end), quotient));
    quotient = simplified(goal.region, upper && zeros % 2 ? NEG(quotient) : quotient);
    term factor =
        POW(upper ? term_minus(terms, end, x) : term_minus(terms, x, end), NUMBER((long)zeros));
    if (goal.claim->kind != TERM_AT_MOST && !is_positive(goal.region, factor))
        return NULL;
    return prove_as_product(
        search, goal, factor, terms->truth, quotient,
        guess(search, goal_of(goal.region, compared(terms, goal.claim, terms->zero, quotient))));
}

const struct proof *prove_by_division(struct search *search, struct goal goal)
{
    enum { MOST_ENDS = 3 };
    struct term_list variables = subterms(search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = 0; !proof && i < 2 * variables.count && goal.claim->size < LARGEST_POLYNOMIAL;
         i++) {
        struct end ends[MOST_ENDS];
        size_t count = stated_ends(goal.region, variables.items[i / 2], i % 2, ends, MOST_ENDS);
        for (size_t j = 0; !proof && j < count && spend(search, 50); j++)
            proof = divide_at_end(search, goal, variables.items[i / 2], ends[j].value, i % 2);
    }
    return proof;
}

static const struct proof *complete_square(struct search *search, struct goal goal, term x)
{
    struct terms *terms = search->terms;
    term c[3];
    if (coefficients_at(goal.region, SUB(goal.claim->arg[1], goal.claim->arg[0]), x, terms->zero, c,
                        3) != 3 ||
        !is_positive(goal.region, c[2]))
        return NULL;
    term shift = simplified(goal.region, DIV(c[1], MUL(NUMBER(2), c[2])));
    term rest = simplified(goal.region, SUB(c[0], MUL(c[2], SQUARE(shift))));
    term whole = ADD(MUL(c[2], SQUARE(ADD(x, shift))), rest);
    term lemma = compared(terms, goal.claim, terms->zero, rest);
    const struct proof *proof =
        by_lemma(search, goal_of(goal.region, compared(terms, goal.claim, terms->zero, whole)),
                 lemma, guess(search, goal_of(goal.region, lemma)), prove_natural);
    return prove_as_product(search, goal, terms->one, terms->truth, whole, proof);
}

const struct proof *prove_by_completed_square(struct search *search, struct goal goal)
{
    struct term_list variables = subterms(search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = 0; !proof && i < variables.count && goal.claim->kind != TERM_UNEQUAL &&
                       goal.claim->size < LARGEST_POLYNOMIAL && spend(search, 50);
         i++)
        proof = complete_square(search, goal, variables.items[i]);
    return proof;
}

size_t solve_for(struct search *search, struct region *region, term t, term x, term roots[2])
{
    struct terms *terms = search->terms;
    term coefficients[] = {terms->zero, terms->zero, terms->zero};
    if (!coefficients_at(region, sign_equivalent(search, region, t), x, terms->zero, coefficients,
                         3))
        return 0;
    term a = coefficients[2];
    term b = coefficients[1];
    term c = coefficients[0];
    if (region_signs(region, a == terms->zero ? b : a) & MAY_BE_ZERO)
        return 0;
    if (a == terms->zero) {
        roots[0] = simplified(region, DIV(NEG(c), b));
        return 1;
    }
    term discriminant = simplified(region, SUB(SQUARE(b), MUL(NUMBER(4), MUL(a, c))));
    if (region_signs(region, discriminant) & MAY_BE_NEGATIVE)
        return 0;
    for (size_t i = 0; i < 2; i++) {
        term root = APPLY(SQRT, discriminant);
        roots[i] = simplified(region, DIV(SUB(i ? root : NEG(root), b), MUL(NUMBER(2), a)));
    }
    return 2;
}

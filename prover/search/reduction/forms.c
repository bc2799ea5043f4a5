/* Forms of an inequality in which a function falls away, at once or in the slope. */
#include "search/reduction/reduction.h"

enum { MOST_MONOMIALS = 40 };

/* The margin is `with` + `without`, by whether a monomial has some factor. */
struct parts {
    term with, without;
};

static struct parts parts_by(struct algebra *algebra, struct polynomial p, term atom)
{
    struct polynomial sums[2] = {0};
    for (size_t i = 0; i < p.count; i++) {
        bool has = !atom && literal_sign(p.items[i].coefficient) > 0;
        for (size_t j = 0; j < p.items[i].count; j++)
            has |= p.items[i].factors[j].atom == atom;
        sums[has] = polynomial_add(algebra, sums[has], polynomial_item(p, i));
    }
    return (struct parts){polynomial_term(algebra, sums[1]), polynomial_term(algebra, sums[0])};
}

typedef bool factor_test(struct factor f);

static struct term_list atoms_that(struct region *region, struct polynomial p, factor_test *test)
{
    struct term_list atoms = {0};
    struct table seen = {.arena = region->arena};
    for (size_t i = 0; i < p.count && p.count <= MOST_MONOMIALS; i++)
        for (const struct factor *f = p.items[i].factors; f < p.items[i].factors + p.items[i].count;
             f++)
            if (f->atom->variables && test(*f) && table_visit(&seen, f->atom))
                ARENA_PUSH(region->arena, atoms.items, atoms.count, f->atom);
    return atoms;
}

static const struct proof *reduce_normalised(struct reduction r, struct goal goal)
{
    return is_order(goal.claim)
               ? reduce_as(r, goal, simplified(goal.region, margin_of(goal)), reduce)
               : reduce(r, goal);
}

/* Applies the rule to lesser <= greater, which is the goal rearranged. */
static const struct proof *by_function_of_sides(struct reduction r, struct goal goal, term lesser,
                                                term greater, enum rule_name rule)
{
    struct terms *terms = r.search->terms;
    term sides = compared(terms, goal.claim, lesser, greater);
    if (!is_order(sides) || seen_signs(r, goal.region, greater) != MAY_BE_POSITIVE)
        return NULL;
    term facts = rule == RULE_LOGARITHMS
                     ? AND(LESS(terms->zero, lesser), LESS(terms->zero, greater))
                     : terms->truth;
    facts = region_shows(goal.region, facts, BASE_PRECISION) ? terms->truth : facts;
    struct goal rearranged = goal_of(goal.region, sides);
    unsigned signs = seen_signs(r, goal.region, lesser);
    const struct proof *proof = NULL;
    if (signs == BOTH_SIGNS) {
        term question = LESS(terms->zero, lesser);
        proof = r.depth ? reduce_by_cases(deeper(r), rearranged, question) : NULL;
    } else if (signs == MAY_BE_POSITIVE && reduce(shallower(r), goal_of(goal.region, facts))) {
        struct draft draft = draft_step(r.search, goal_given(rearranged, facts), rule, NO_TERMS);
        proof = reduce_premises(r, draft, reduce_normalised);
        proof = reduce_fact(shallower(r), rearranged, facts, proof);
    }
    if (!proof || sides == goal.claim)
        return proof;
    return by_proofs(
        r, goal, sides, proof,
        reduce_to_signs(r, goal_given(goal, sides), margin_of(rearranged), terms->truth));
}

/* For each atom that passes the test, sets the monomials that have it against the others. */
static const struct proof *by_function_of_parts(struct reduction r, struct goal goal,
                                                factor_test *test, enum rule_name rule)
{
    struct terms *terms = r.search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct polynomial p = normal_form(algebra, margin_of(goal));
    struct term_list atoms = atoms_that(goal.region, p, test);
    const struct proof *proof = NULL;
    for (size_t i = 0; atoms.count && i <= atoms.count && !proof && spend(r.search, 20); i++) {
        struct parts parts = parts_by(algebra, p, i < atoms.count ? atoms.items[i] : NULL);
        bool greater = seems_nonnegative(r, goal.region, parts.with) ||
                       !seems_nonnegative(r, goal.region, parts.without);
        proof = by_function_of_sides(
            r, goal, simplified(goal.region, NEG(greater ? parts.without : parts.with)),
            greater ? parts.with : parts.without, rule);
    }
    return proof;
}

static bool is_exponential(struct factor f)
{
    return CALLS(f.atom, EXP) || CALLS(f.atom, GAMMA);
}

static bool is_root(struct factor f)
{
    return !CALLS(f.atom, EXP) && !mpz_cmp_ui(mpq_denref(f.exponent->number), 2);
}

static bool is_inverse_function(struct factor f)
{
    return CALLS(f.atom, LOG) || CALLS(f.atom, ATAN) || CALLS(f.atom, ASIN) || CALLS(f.atom, ERF);
}

static bool is_product(term t)
{
    return t->kind != TERM_ADD && t->kind != TERM_SUB && t->kind != TERM_NEG;
}

const struct proof *reduce_by_logarithms(struct reduction r, struct goal goal)
{
    const term *sides = goal.claim->arg;
    const struct proof *proof =
        CALLS(sides[0], EXP) || CALLS(sides[1], EXP)
            ? by_function_of_sides(r, goal, sides[0], sides[1], RULE_LOGARITHMS)
            : NULL;
    return proof ? proof : by_function_of_parts(r, goal, is_exponential, RULE_LOGARITHMS);
}

/* Whether p has just two different products of exponentials, or two monomials; and its part for
 * each. */
static bool split_by_exponentials(struct algebra *algebra, struct polynomial p, term parts[2])
{
    struct terms *terms = algebra->terms;
    term products[2] = {0};
    struct polynomial sums[2] = {0};
    for (size_t i = 0; i < p.count && p.count <= MOST_MONOMIALS; i++) {
        term product = terms->one;
        for (const struct factor *f = p.items[i].factors; f < p.items[i].factors + p.items[i].count;
             f++) {
            if (p.count > 2 && !is_exponential(*f) && f->atom->functions && f->atom->variables)
                return false;
            product = is_exponential(*f) ? MUL(product, POW(f->atom, f->exponent)) : product;
        }
        size_t at = p.count == 2 ? i : products[0] && products[0] != product;
        if (products[at] && products[at] != product)
            return false;
        products[at] = product;
        sums[at] = polynomial_add(algebra, sums[at], polynomial_item(p, i));
    }
    parts[0] = polynomial_term(algebra, sums[0]);
    parts[1] = polynomial_term(algebra, sums[1]);
    /* Against a plain polynomial, logarithms are a choice. */
    return products[1] &&
           (p.count == 2 || (products[0] != terms->one && products[1] != terms->one));
}

/* The logarithms take both sides apart, so nothing is lost. */
const struct proof *reduce_by_logarithms_of_products(struct reduction r, struct goal goal)
{
    struct algebra *algebra = region_algebra(goal.region);
    struct polynomial p = normal_form(algebra, margin_of(goal));
    const term *sides = goal.claim->arg;
    if (!atoms_that(goal.region, p, is_exponential).count)
        return NULL;
    if (sides[0] != r.search->terms->zero && is_product(sides[0]) && is_product(sides[1]))
        return by_function_of_sides(r, goal, sides[0], sides[1], RULE_LOGARITHMS);
    term parts[2];
    if (!split_by_exponentials(algebra, p, parts) ||
        (p.count > 2 && subterms(r.search, goal.claim, VARIABLES).count > 2))
        return NULL;
    bool first = seems_nonnegative(r, goal.region, parts[0]);
    return by_function_of_sides(
        r, goal, simplified(goal.region, term_unary(r.search->terms, TERM_NEG, parts[first])),
        parts[!first], RULE_LOGARITHMS);
}

const struct proof *reduce_by_squares(struct reduction r, struct goal goal)
{
    return by_function_of_parts(r, goal, is_root, RULE_SQUARES);
}

/* a log u + b has the sign of log u + b/a, whose slope has no logarithm. */
const struct proof *reduce_by_lone_function(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct polynomial p = normal_form(algebra, margin_of(goal));
    struct term_list atoms = atoms_that(goal.region, p, is_inverse_function);
    const struct proof *proof = NULL;
    for (size_t i = 0; i < atoms.count && !proof && spend(r.search, 20); i++) {
        term a =
            simplified(goal.region, DIV(parts_by(algebra, p, atoms.items[i]).with, atoms.items[i]));
        unsigned signs = seen_signs(r, goal.region, a);
        if (!a->variables || term_contains(a, atoms.items[i]) ||
            (signs != MAY_BE_POSITIVE && signs != MAY_BE_NEGATIVE))
            continue;
        a = signs == MAY_BE_NEGATIVE ? simplified(goal.region, NEG(a)) : a;
        term quotient = DIV(polynomial_term(algebra, p), a);
        proof = reduce_to_signs(
            r, goal, MUL(a, quotient),
            AND(LESS(terms->zero, a), compared(terms, goal.claim, terms->zero, quotient)));
    }
    return proof;
}

/* f(a) <= f(b) from a <= b: a variable in the place of one operand moves to the other. */
const struct proof *reduce_by_operands(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    const term *sides = goal.claim->arg;
    bool alike = sides[0]->kind == sides[1]->kind && sides[0]->function == sides[1]->function &&
                 ((sides[0]->kind == TERM_CALL && sides[0]->arity == 1) ||
                  (sides[0]->kind == TERM_POW && sides[0]->arg[1] == sides[1]->arg[1]));
    if (!alike || (!sides[0]->arg[0]->arity && !sides[1]->arg[0]->arity))
        return NULL;
    bool first = sides[0]->arg[0]->size >= sides[1]->arg[0]->size;
    term moving = sides[!first]->arg[0];
    term fixed = sides[first]->arg[0];
    bool upper = seems_nonnegative(r, goal.region, SUB(fixed, moving));
    term lesser = upper ? moving : fixed;
    term facts = compared(terms, goal.claim, lesser, upper ? fixed : moving);
    if (!reduce(r, goal_of(goal.region, facts)))
        return NULL;
    r = shallower(r);
    term signs[] = {LESS(terms->zero, lesser), AT_MOST(terms->zero, lesser), terms->truth};
    term *sign = signs;
    while (*sign != terms->truth && !reduce(r, goal_of(goal.region, *sign)))
        sign++;
    facts = AND(*sign, facts);
    term v = next_variable(r, goal.region);
    struct draft general =
        draft_step(r.search, goal_given(goal, facts), RULE_GENERALISE, TERMS(moving, v));
    if (!draft_is_open(&general))
        return NULL;
    struct end start = {fixed, goal.claim->kind == TERM_LESS};
    return reduce_fact(
        r, goal, facts,
        reduce_sides(r, general,
                     reduce_at_bound(r, general.premises[general.proof->premise_count - 1], v,
                                     start, upper)));
}

term with_xlogx(struct search *search, term t)
{
    struct terms *terms = search->terms;
    struct term_list products = subterms(search, t, TERM_BIT(TERM_MUL));
    for (size_t i = products.count; i-- > 0;) {
        const term *arg = products.items[i]->arg;
        bool negated = arg[0]->kind == TERM_NEG;
        term u = negated ? arg[0]->arg[0] : arg[0];
        term w = CALLS(arg[1], LOG) ? arg[1]->arg[0] : NULL;
        if (!w || (w != u && (w->kind != TERM_DIV || w->arg[0] != u)))
            continue;
        term value = w == u ? CALL(XLOGX, u) : SUB(CALL(XLOGX, u), MUL(u, CALL(LOG, w->arg[1])));
        t = term_replace(terms, t, products.items[i], negated ? NEG(value) : value);
    }
    return t;
}

const struct proof *reduce_by_sums_of_angles(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    term margin = margin_of(goal);
    struct term_list calls = subterms(r.search, margin, TERM_BIT(TERM_CALL));
    for (size_t i = calls.count; i-- > 0;) {
        term t = calls.items[i];
        term angle = t->arg[0];
        if ((!CALLS(t, SIN) && !CALLS(t, COS)) ||
            (angle->kind != TERM_ADD && angle->kind != TERM_SUB) || !angle->arg[0]->variables ||
            !angle->arg[1]->variables)
            continue;
        term a = angle->arg[0];
        term b = angle->arg[1];
        bool sine = CALLS(t, SIN);
        margin =
            term_replace(terms, margin, t,
                         term_binary(terms, sine == (angle->kind == TERM_ADD) ? TERM_ADD : TERM_SUB,
                                     MUL(term_call(terms, t->function, NULL, a), CALL(COS, b)),
                                     MUL(sine ? CALL(COS, a) : CALL(SIN, a), CALL(SIN, b))));
    }
    return margin == margin_of(goal) ? NULL : reduce_as(r, goal, margin, reduce);
}

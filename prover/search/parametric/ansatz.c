/* Antiderivatives by undetermined coefficients, after Risch and Norman: a combination of products
 * of the integrand's own factors, and of the functions whose slopes they are. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/exact/trigonometry.h"

enum { MOST_CANDIDATES = 40, MOST_MONOMIALS = 16, ROUNDS = 3, LARGEST_EQUATION = 1500 };
enum { LARGEST_SYSTEM = 3000, CANDIDATE_FUEL = 100, EQUATION_FUEL = 10 };

struct ansatz {
    struct search *search;
    struct region *region;
    term x;
    struct term_list candidates, seen;
};

term monomial_part(struct terms *terms, const struct monomial *m, term x, bool moving)
{
    term product = moving ? terms->one : m->coefficient;
    for (size_t i = 0; i < m->count; i++)
        if (term_contains(m->factors[i].atom, x) == moving)
            product = MUL(product, POW(m->factors[i].atom, m->factors[i].exponent));
    return product;
}

static bool add_new(struct search *search, struct term_list *list, term t)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == t)
            return false;
    ARENA_PUSH(search->arena, list->items, list->count, t);
    return true;
}

struct groups groups_in(struct search *search, struct polynomial p, term x)
{
    struct terms *terms = search->terms;
    struct groups groups = {ARENA_NEW(search->arena, term, p.count),
                            ARENA_NEW(search->arena, term, p.count), 0};
    for (size_t i = 0; i < p.count; i++) {
        term key = monomial_part(terms, &p.items[i], x, true);
        size_t at = 0;
        while (at < groups.count && groups.products[at] != key)
            at++;
        term before = at < groups.count ? groups.coefficients[at] : terms->zero;
        groups.count += at == groups.count;
        groups.products[at] = key;
        groups.coefficients[at] = ADD(before, monomial_part(terms, &p.items[i], x, false));
    }
    return groups;
}

static void propose(struct ansatz *a, term t)
{
    struct terms *terms = a->search->terms;
    struct polynomial p = t ? normal_form(region_algebra(a->region), t) : (struct polynomial){0};
    for (size_t i = 0; i < p.count && p.count <= MOST_MONOMIALS; i++) {
        term part = monomial_part(terms, &p.items[i], a->x, true);
        if (part != terms->one && a->candidates.count < MOST_CANDIDATES)
            add_new(a->search, &a->candidates, part);
    }
}

static term named(struct terms *terms, const char *name, term x)
{
    return term_call(terms, function_named(name), NULL, x);
}

/* Of 1/(c + p cos w + r sin w) with c^2 > p^2 + r^2, in a form without the jumps of tan(w/2). */
static term of_reciprocal_wave(const struct ansatz *a, term f)
{
    struct terms *terms = a->search->terms;
    term q = DIV(terms->one, f);
    struct algebra *algebra = region_algebra(a->region);
    struct groups groups =
        groups_in(a->search, polynomial_linearise(algebra, normal_form(algebra, q)), a->x);
    algebra->overflow = false;
    term constant = terms->zero;
    term wave = terms->zero;
    term size = terms->zero;
    term angle = NULL;
    for (size_t i = 0; i < groups.count; i++) {
        term t = groups.products[i];
        if (t == terms->one) {
            constant = groups.coefficients[i];
            continue;
        }
        if (!is_wave(t) || (angle && angle != t->arg[0]))
            return NULL;
        angle = t->arg[0];
        wave = ADD(wave, MUL(groups.coefficients[i], t));
        size = ADD(size, SQUARE(groups.coefficients[i]));
    }
    if (!angle || constant == terms->zero)
        return NULL;
    term root = square_root_of(a->search, a->region, SUB(SQUARE(constant), size));
    root = region_signs(a->region, constant) & MAY_BE_POSITIVE ? root : NEG(root);
    term rate = slope_of(a->region, angle, a->x);
    term turn = CALL(
        ATAN, DIV(DIV(term_derivative(terms, wave, a->x), rate), ADD(ADD(constant, root), wave)));
    return term_contains(rate, a->x) || root == terms->zero
               ? NULL
               : DIV(ADD(a->x, DIV(MUL(NUMBER(2), turn), rate)), root);
}

/* Logarithms and angles, whose slopes have this factor below. */
static void propose_for_divisor(struct ansatz *a, term u)
{
    struct terms *terms = a->search->terms;
    unsigned signs = region_signs(a->region, u);
    propose(a, CALL(LOG, signs & MAY_BE_POSITIVE ? u : NEG(u)));
    if (is_wave(u))
        propose(a, CALL(LOG, ADD(terms->one,
                                 CALLS(u, SIN) ? CALL(COS, u->arg[0]) : CALL(SIN, u->arg[0]))));
    if (u == CALL(LOG, a->x))
        propose(a, named(terms, "li", a->x));
}

static void propose_for_monomial(struct ansatz *a, const struct monomial *m)
{
    struct terms *terms = a->search->terms;
    term x = a->x;
    term whole = monomial_part(terms, m, x, true);
    if (!add_new(a->search, &a->seen, whole) || !spend(a->search, CANDIDATE_FUEL))
        return;
    term known = antiderivative(a->search, a->region, whole, x);
    if (known) {
        propose(a, known);
        return;
    }
    term exponent = terms->zero;
    for (size_t i = 0; i < m->count; i++) {
        struct factor f = m->factors[i];
        if (!term_contains(f.atom, x))
            continue;
        if (CALLS(f.atom, EXP)) {
            exponent = ADD(exponent, MUL(f.exponent, f.atom->arg[0]));
            continue;
        }
        term rate = slope_of(a->region, f.atom, x);
        if (normal_form(region_algebra(a->region), rate).count == 1)
            propose(a, DIV(MUL(whole, f.atom), rate));
        if (base_polynomial(region_algebra(a->region), f.atom)) {
            propose(a, MUL(whole, f.atom));
            if (f.atom->functions & WAVES)
                propose(a, MUL(whole, rate));
        }
        if (is_wave(f.atom))
            propose(a, DIV(MUL(whole, rate), f.atom));
        if (f.exponent->integer && literal_sign(f.exponent) < 0)
            propose_for_divisor(a, f.atom);
    }
    propose(a, MUL(whole, x));
    struct polynomial rate =
        normal_form(region_algebra(a->region), term_derivative(terms, exponent, x));
    for (size_t i = 0; i < rate.count; i++)
        propose(a, DIV(whole, monomial_part(terms, &rate.items[i], x, true)));
    term inner = slope_of(a->region, exponent, x);
    if (rate.count && !term_contains(inner, x) &&
        term_contains(DIV(terms->one, whole), POW(x, NUMBER(-1))))
        propose(a, named(terms, "Ei", MUL(inner, x)));
}

static void propose_for(struct ansatz *a, term f)
{
    struct polynomial p = normal_form(region_algebra(a->region), f);
    for (size_t i = 0; i < p.count && i < MOST_MONOMIALS; i++)
        propose_for_monomial(a, &p.items[i]);
}

/* The unknown to solve the equation for: one with a number as its coefficient, if there is one. */
static term pivot_of(const struct ansatz *a, struct region *region, term equation,
                     const term *unknowns, term *coefficient)
{
    term pivot = NULL;
    for (size_t i = 0; i < a->candidates.count; i++) {
        if (!term_contains(equation, unknowns[i]))
            continue;
        term c = slope_of(region, equation, unknowns[i]);
        if (!normal_is_zero(region_algebra(region), c) &&
            (!pivot || (c->variables ? c->size : 0) <
                           ((*coefficient)->variables ? (*coefficient)->size : 0))) {
            pivot = unknowns[i];
            *coefficient = c;
        }
    }
    return pivot;
}

/* About how many monomials p has over a common denominator. */
static double cleared_size(const struct ansatz *a, struct polynomial p)
{
    struct algebra *algebra = region_algebra(a->region);
    struct table deepest = {.arena = a->region->arena};
    double size = (double)p.count;
    for (size_t i = 0; i < p.count; i++)
        for (size_t j = 0; j < p.items[i].count; j++) {
            struct factor f = p.items[i].factors[j];
            const struct polynomial *base = base_polynomial(algebra, f.atom);
            size_t depth = table_get(&deepest, f.atom, 0).number;
            for (; base && size <= LARGEST_SYSTEM && (double)depth < -mpq_get_d(f.exponent->number);
                 depth++)
                size *= (double)(base->count + depth) / (double)(depth + 1);
            table_put(&deepest, f.atom, 0, (union table_value){.number = depth});
        }
    return size;
}

/* The combination of the candidates whose slope is f, or NULL. */
static term solved(const struct ansatz *a, term f)
{
    struct search *search = a->search;
    struct terms *terms = search->terms;
    size_t count = a->candidates.count;
    term *unknowns = ARENA_NEW(search->arena, term, 2 * count);
    term *values = unknowns + count;
    struct region *region = a->region;
    struct algebra *algebra = region_algebra(region);
    for (size_t i = 0; i < count; i++) {
        values[i] = unknowns[i] =
            term_variable(terms, arena_format(search->arena, "unknown %zu", i), false);
        f = SUB(f, MUL(unknowns[i], term_derivative(terms, a->candidates.items[i], a->x)));
    }
    struct monomial content;
    struct polynomial p = normal_form(algebra, f);
    if (cleared_size(a, p) > LARGEST_SYSTEM)
        return NULL;
    p = polynomial_primitive(algebra, p, &content);
    p = polynomial_linearise(algebra, p);
    if (algebra->overflow || !spend(search, EQUATION_FUEL * (double)p.count))
        return algebra->overflow = false, NULL;
    struct groups equations = groups_in(search, p, a->x);
    for (size_t k = 0; k < equations.count; k++) {
        term equation = equations.coefficients[k];
        for (size_t i = 0; i < count; i++)
            equation = term_replace(terms, equation, unknowns[i], values[i]);
        if (equation->size > LARGEST_EQUATION || !spend(search, EQUATION_FUEL + equation->size))
            return NULL;
        equation = simplified(region, equation);
        term coefficient = NULL;
        term pivot = pivot_of(a, region, equation, unknowns, &coefficient);
        if (!pivot && !normal_is_zero(algebra, equation))
            return NULL;
        term value =
            pivot ? simplified(region, DIV(NEG(term_replace(terms, equation, pivot, terms->zero)),
                                           coefficient))
                  : NULL;
        for (size_t i = 0; pivot && i < count; i++)
            if (term_contains(values[i], pivot))
                values[i] = simplified(region, term_replace(terms, values[i], pivot, value));
    }
    term sum = terms->zero;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++)
            values[i] = term_replace(terms, values[i], unknowns[j], terms->zero);
        if (!normal_is_zero(algebra, values[i]))
            sum = ADD(sum, MUL(simplified(region, values[i]), a->candidates.items[i]));
    }
    return sum;
}

static size_t count_angles(struct search *search, term f, term x)
{
    struct term_list calls = subterms(search, f, TERM_BIT(TERM_CALL));
    struct term_list angles = {0};
    for (size_t i = 0; i < calls.count; i++)
        if (is_wave(calls.items[i]) && term_contains(calls.items[i], x))
            add_new(search, &angles, calls.items[i]->arg[0]);
    return angles.count;
}

term antiderivative_by_ansatz(struct search *search, struct region *region, term f, term x)
{
    struct terms *terms = search->terms;
    struct arena scratch = {0};
    struct ansatz a = {search, region_copy(region, &scratch), x, {0}, {0}};
    bool has_waves = f->functions & WAVES;
    if (has_waves && count_angles(search, f, x) > 1)
        f = linearised(a.region, f);
    term primitive = has_waves ? of_reciprocal_wave(&a, f) : NULL;
    if (!primitive && normal_form(region_algebra(a.region), f).count <= MOST_MONOMIALS)
        propose_for(&a, f);
    size_t done = 0;
    for (unsigned round = 0; round < ROUNDS && done < a.candidates.count; round++) {
        if ((primitive = solved(&a, f)))
            break;
        for (size_t count = a.candidates.count; done < count; done++)
            propose_for(&a, term_derivative(terms, a.candidates.items[done], x));
    }
    arena_clear(&scratch);
    return primitive;
}

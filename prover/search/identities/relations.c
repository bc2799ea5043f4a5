/* Removes an unknown from an equation by another equation: a fact, or a row of the table. */
#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "checker/exact/power.h"
#include "search/engine/strategies.h"
#include "search/logic/instances.h"

#include <string.h>

enum { LARGEST_FACT = 400, MOST_DIVISIONS = 200 };

/* high * atom^degree + low */
struct leading {
    term degree;
    struct polynomial high, low;
};

static struct leading split_at(const struct equation *e, struct polynomial p, term atom,
                               term degree)
{
    struct terms *terms = e->terms;
    struct leading parts = {.degree = degree};
    struct factor inverse = {atom, NEG(degree)};
    struct monomial divisor = {terms->one, 1, &inverse};
    for (size_t i = 0; i < p.count; i++) {
        bool high = AT_MOST(degree, exponent_in(terms, &p.items[i], atom)) == terms->truth;
        struct polynomial *part = high ? &parts.high : &parts.low;
        *part = polynomial_add(e->algebra, *part, polynomial_item(p, i));
    }
    parts.high = polynomial_multiply(e->algebra, parts.high, (struct polynomial){1, &divisor});
    return parts;
}

static struct leading leading_part(const struct equation *fact, term atom)
{
    struct terms *terms = fact->terms;
    term degree = terms->zero;
    for (size_t i = 0; i < fact->numerator.count; i++)
        degree = term_binary(terms, TERM_MAX, degree,
                             exponent_in(terms, &fact->numerator.items[i], atom));
    return degree == terms->zero ? (struct leading){.degree = degree}
                                 : split_at(fact, fact->numerator, atom, degree);
}

static bool is_relation(term fact)
{
    return fact->kind == TERM_EQUAL && fact->size < LARGEST_FACT;
}

static bool put_value(struct script *script, const struct equation *fact, term x)
{
    struct goal goal = script->goal;
    struct terms *terms = fact->terms;
    struct leading f = leading_part(fact, x);
    if (f.degree != terms->one)
        return false;
    term slope = polynomial_term(fact->algebra, f.high);
    term value = simplified(goal.region, DIV(NEG(polynomial_term(fact->algebra, f.low)), slope));
    if (term_contains(value, x) || term_contains(slope, x) || (x->integer && !value->integer))
        return false;
    struct script solved = script_for(fact->search, goal_of(goal.region, EQUAL(x, value)));
    struct draft draft = draft_step(fact->search, goal, RULE_REWRITE, TERMS(x, value));
    draft_give(&draft, by_multiples(&solved, &fact->goal.claim,
                                    TERMS(DIV(NUMBER(-1), MUL(slope, fact->content)))));
    return script_append(script, &draft);
}

bool script_solve(struct script *script, term fact)
{
    struct region *region = script->goal.region;
    if (!is_relation(fact))
        return false;
    struct equation e = equation_read(script->search, goal_of(region, fact));
    for (size_t j = region->variable_count; j-- > 0;)
        if (term_contains(script->goal.claim, region->variables[j]) &&
            put_value(script, &e, region->variables[j]))
            return true;
    return false;
}

struct result prove_by_linear_fact(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    for (size_t i = 0; i < goal.region->fact_count; i++)
        if (script_solve(&script, goal.region->facts[i]))
            return by_laws(&script);
    /* The cases of a sign may leave an integer one value. */
    for (size_t i = goal.region->fact_count; i-- > 0 && search->context.cuts > 1;) {
        term fact = goal.region->facts[i];
        if (fact->kind != TERM_AT_MOST || !fact->arg[0]->integer || !fact->arg[1]->integer ||
            !(fact->variables & goal.claim->variables))
            continue;
        term gap = simplified(goal.region, SUB(fact->arg[1], fact->arg[0]));
        term steps[] = {AT_MOST(gap, terms->zero), AT_MOST(terms->zero, gap),
                        EQUAL(gap, terms->zero)};
        bool tight = gap->variables;
        script = script_for(search, goal);
        for (size_t j = 0; tight && j < 3; j++)
            tight = script_have(&script, steps[j],
                                (j < 2 ? prove_linear : prove_natural)(
                                    search, goal_of(script.goal.region, steps[j])));
        if (tight && script_solve(&script, steps[2]))
            return by_laws(&script);
    }
    return NOT_APPLICABLE;
}

/* Divides the margin by the fact's, as polynomials in the atom. The remainder is proved without the
 * fact if that is not among the goal's own. */
static struct result by_remainder(const struct equation *e, const struct equation *fact, term atom)
{
    struct terms *terms = e->terms;
    struct algebra *algebra = e->algebra;
    struct leading f = leading_part(fact, atom);
    if (f.degree == terms->zero)
        return NOT_APPLICABLE;
    struct polynomial quotient = {0};
    struct polynomial rest = e->numerator;
    for (unsigned turn = 0; turn < MOST_DIVISIONS && !algebra->overflow; turn++) {
        struct leading r = split_at(e, rest, atom, f.degree);
        if (!r.high.count)
            break;
        struct polynomial step = polynomial_divide(algebra, r.high, f.high);
        quotient = polynomial_add(algebra, quotient, step);
        rest = polynomial_subtract(algebra, r.low, polynomial_multiply(algebra, step, f.low));
    }
    bool divided = quotient.count && !algebra->overflow;
    algebra->overflow = false;
    if (!divided)
        return NOT_APPLICABLE;
    term facts[] = {fact->goal.claim, EQUAL(terms->zero, polynomial_term(algebra, rest))};
    term factors[] = {DIV(MUL(e->content, polynomial_term(algebra, quotient)), fact->content),
                      e->content};
    struct script script =
        script_for(e->search, goal_of(region_assume(e->goal.region, facts[0]), e->goal.claim));
    if (!term_is_comparison(facts[1]))
        return by_multiples(&script, facts, factors, 1);
    struct result zero = prove_by_laws(e->search, goal_of(e->goal.region, facts[1]));
    return script_have(&script, facts[1], zero) ? by_multiples(&script, facts, factors, 2)
                                                : (struct result){RESULT_STUCK, NULL, NULL};
}

struct result by_division(struct search *search, struct goal goal, term fact, term atom)
{
    struct equation e = equation_read(search, goal);
    struct equation relation = equation_read(search, goal_of(goal.region, fact));
    return by_remainder(&e, &relation, atom);
}

/* Always the same atom of a fact, so that no step undoes another: the largest, and of those one
 * that stands alone in its monomial. */
static term leading_atom(const struct equation *fact)
{
    term best = NULL;
    size_t company = 0;
    for (size_t i = 0; i < fact->numerator.count; i++) {
        const struct monomial *m = &fact->numerator.items[i];
        for (size_t j = 0; j < m->count; j++) {
            term atom = m->factors[j].atom;
            if (atom->variables &&
                (!best || m->count < company || (m->count == company && atom->size > best->size)))
                best = atom, company = m->count;
        }
    }
    return best;
}

struct result prove_by_reducing_fact(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct result result = NOT_APPLICABLE;
    for (size_t i = goal.region->fact_count; i-- > 0 && result.kind == RESULT_NOT_APPLICABLE;) {
        if (!is_relation(goal.region->facts[i]))
            continue;
        struct equation fact = equation_read(search, goal_of(goal.region, goal.region->facts[i]));
        term atom = leading_atom(&fact);
        result = atom ? by_remainder(&e, &fact, atom) : result;
    }
    return result;
}

static struct result by_row_at(const struct equation *e, const char *name, const term *values,
                               size_t count, term atom)
{
    struct instance row;
    if (!classical_instance(e->search, e->goal, name, values, count, &row))
        return NOT_APPLICABLE;
    return from_instance(e->search, e->goal, &row, by_division(e->search, e->goal, row.fact, atom));
}

static struct result by_row(const struct equation *e, const char *name, term x, term atom)
{
    return by_row_at(e, name, TERMS(simplified(e->goal.region, x)), atom);
}

static bool is_whole(const struct equation *e, term t)
{
    long n = 0;
    return term_to_long(simplified(e->goal.region, t), &n);
}

/* Removes t, given another call u of its function. */
static struct result by_pair(const struct equation *e, term t, term u)
{
    struct terms *terms = e->terms;
    bool gamma = CALLS(t, GAMMA);
    const char *duplication = gamma ? "duplication" : "digamma_duplication";
    term a = t->arg[!gamma];
    term b = u->arg[!gamma];
    if (t != u && is_whole(e, ADD(a, b)))
        return by_row(e, gamma ? "reflection" : "digamma_reflection", a, t);
    if (a->kind != TERM_NUMBER)
        return is_whole(e, SUB(a, MUL(NUMBER(2), b))) ? by_row(e, duplication, DIV(a, NUMBER(2)), t)
                                                      : NOT_APPLICABLE;
    /* Of a fraction with twice an odd denominator, its double and its half turn have odd ones. */
    return t == u && mpz_fdiv_ui(mpq_denref(a->number), 4) == 2 ? by_row(e, duplication, a, t)
                                                                : NOT_APPLICABLE;
}

struct result prove_by_gamma_relations(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        if (!CALLS(t, GAMMA) && !(CALLS(t, POLYGAMMA) && t->arg[0] == e.terms->zero))
            continue;
        for (size_t j = 0; j < calls.count && result.kind == RESULT_NOT_APPLICABLE; j++)
            if (calls.items[j]->function == t->function &&
                (t->arity == 1 || calls.items[j]->arg[0] == t->arg[0]))
                result = by_pair(&e, t, calls.items[j]);
    }
    return result;
}

/* Brings a Bessel function to an order of size 1/2, which is elementary, or to the two lowest among
 * the calls. */
static struct result by_bessel_order(const struct equation *e, term t, struct term_list calls)
{
    struct terms *terms = e->terms;
    const char *name = t->function->name;
    term a = t->arg[0];
    term x = t->arg[1];
    const char *step = arena_format(e->search->arena, "%s_step", name);
    if (a->kind == TERM_NUMBER && !a->integer && MUL(a, NUMBER(2))->integer) {
        bool negative = literal_sign(a) < 0;
        if (APPLY(ABS, a) == FRACTION(1, 2))
            return by_row_at(
                e, arena_format(e->search->arena, "%s_%shalf", name, negative ? "minus_" : ""),
                TERMS(x), t);
        return by_row_at(e, step, TERMS(x, ADD(a, NUMBER(negative ? 2 : 0))), t);
    }
    for (size_t i = 0; i < calls.count; i++) {
        term u = calls.items[i];
        long gap = 0;
        if (u->function == t->function && u->arg[1] == x &&
            term_to_long(simplified(e->goal.region, SUB(a, u->arg[0])), &gap) && gap >= 2)
            return by_row_at(e, step, TERMS(x, a), t);
    }
    return NOT_APPLICABLE;
}

/* The u for which t is the inverse of erf at erf(u), or NULL. */
static term inverted_operand(term t)
{
    return !strcmp(t->function->name, "erfinv") && CALLS(t->arg[0], ERF) ? t->arg[0]->arg[0] : NULL;
}

struct result prove_by_special_relations(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    struct result result = NOT_APPLICABLE;
    for (size_t i = calls.count; i-- > 0 && result.kind == RESULT_NOT_APPLICABLE;) {
        term t = calls.items[i];
        if (!strncmp(t->function->name, "bessel", strlen("bessel")))
            result = by_bessel_order(&e, t, calls);
        else if (inverted_operand(t))
            result = by_row(&e, "inverse_of_erf", inverted_operand(t), t);
        else if (CALLS(t, ERF) && t->arg[0]->kind == TERM_CALL &&
                 !strcmp(t->arg[0]->function->name, "erfinv"))
            result = by_row(&e, "erf_of_inverse", t->arg[0]->arg[0], t);
    }
    return result;
}

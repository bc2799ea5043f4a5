/* Matches an integral with the rows of the table of lemmas that give the value of one. A parameter
 * that the logarithmic derivative of a row's integrand is linear in is solved for. Any other is an
 * end, or is sought among the coefficients within the integrand. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/logic/instances.h"

#include <string.h>

enum { MOST_PARAMETERS = 4, MOST_COEFFICIENTS = 16, FIT_FUEL = 60 };

struct match {
    const struct integrand *in;
    term slope; /* the logarithmic derivative of the integrand */
    struct term_list coefficients;
    struct instance instance;
    term names[MOST_PARAMETERS];
    size_t linear[2], linear_count;
};

static term logarithmic_slope(const struct integrand *in, term f)
{
    struct terms *terms = in->search->terms;
    if (!term_contains(f, in->x))
        return terms->zero;
    if (f->kind == TERM_MUL || f->kind == TERM_DIV)
        return term_binary(terms, f->kind == TERM_MUL ? TERM_ADD : TERM_SUB,
                           logarithmic_slope(in, f->arg[0]), logarithmic_slope(in, f->arg[1]));
    if (f->kind == TERM_POW && !term_contains(f->arg[1], in->x))
        return MUL(f->arg[1], logarithmic_slope(in, f->arg[0]));
    if (f->kind == TERM_NEG)
        return logarithmic_slope(in, f->arg[0]);
    return CALLS(f, EXP) ? term_derivative(terms, f->arg[0], in->x)
                         : DIV(term_derivative(terms, f, in->x), f);
}

static void add_coefficient(struct match *m, term c)
{
    struct term_list *list = &m->coefficients;
    c = simplified(m->in->region, c);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == c)
            return;
    if (list->count < MOST_COEFFICIENTS)
        ARENA_PUSH(m->in->search->arena, list->items, list->count, c);
}

static void collect_coefficients(struct match *m)
{
    const struct integrand *in = m->in;
    struct terms *terms = in->search->terms;
    struct term_list calls = subterms(in->search, in->f, TERM_BIT(TERM_CALL));
    struct term_list inner = inner_terms(in);
    add_coefficient(m, terms->zero);
    for (size_t i = 0; i < calls.count; i++)
        if (CALLS(calls.items[i], SIN) && term_contains(calls.items[i], in->x))
            add_coefficient(m, SUB(term_replace(terms, calls.items[i]->arg[0], in->x, terms->zero),
                                   DIV(PI, NUMBER(2))));
    for (size_t i = 0; i < inner.count; i++) {
        struct groups g =
            groups_in(in->search, normal_form(region_algebra(in->inside), inner.items[i]), in->x);
        for (size_t j = 0; j < g.count && g.count <= 3; j++) {
            term c = g.coefficients[j];
            add_coefficient(m, c);
            add_coefficient(m, NEG(c));
            if (g.count == 1 && (in->f->functions & WAVES))
                add_coefficient(m, MUL(NUMBER(2), c));
            if (g.count == 2 && !(region_signs(in->region, g.coefficients[!j]) & MAY_BE_ZERO)) {
                add_coefficient(m, DIV(c, g.coefficients[!j]));
                add_coefficient(m, NEG(DIV(c, g.coefficients[!j])));
            }
        }
    }
}

/* Reads the linear parameters off one or two points, and checks them everywhere. */
static bool fits(struct match *m, term slope)
{
    const struct integrand *in = m->in;
    struct terms *terms = in->search->terms;
    if (!spend(in->search, FIT_FUEL))
        return false;
    term rest = slope;
    term column[2] = {terms->zero, terms->zero};
    for (size_t j = 0; j < m->linear_count; j++) {
        column[j] = slope_of(in->inside, slope, m->names[m->linear[j]]);
        rest = term_replace(terms, rest, m->names[m->linear[j]], terms->zero);
    }
    rest = simplified(in->inside, SUB(m->slope, rest));
    term a[2];
    term b[2];
    term s[2];
    for (unsigned i = 0; i < 2; i++) {
        term at = FRACTION(1, 2 + i);
        bool absent = i >= m->linear_count;
        a[i] = absent ? NUMBER(!i) : term_replace(terms, column[0], in->x, at);
        b[i] = absent ? NUMBER(i) : term_replace(terms, column[1], in->x, at);
        s[i] = absent ? terms->zero : term_replace(terms, rest, in->x, at);
    }
    term determinant = SUB(MUL(a[0], b[1]), MUL(a[1], b[0]));
    term values[] = {SUB(MUL(s[0], b[1]), MUL(s[1], b[0])), SUB(MUL(a[0], s[1]), MUL(a[1], s[0]))};
    for (size_t j = 0; j < m->linear_count; j++) {
        term value = in_lowest_terms(in->search, in->region, DIV(values[j], determinant));
        rest = SUB(rest, MUL(m->instance.values[m->linear[j]] = value, column[j]));
    }
    return normal_is_zero(region_algebra(in->inside), rest);
}

/* Gives the parameters from `next` on their values, and proves the row at them. */
static struct result instance_from(struct match *m, term slope, size_t next)
{
    struct search *search = m->in->search;
    struct terms *terms = search->terms;
    struct instance *instance = &m->instance;
    if (next == instance->count) {
        struct goal goal = {m->in->region, terms->truth};
        if (!fits(m, slope) || !classical_instance(search, goal, instance->name, instance->values,
                                                   instance->count, &(struct instance){0}))
            return NOT_APPLICABLE;
        term ranges = instance->lemma->arg[0];
        for (size_t i = 0; i < instance->count; i++)
            ranges = term_open(terms, ranges, instance->values[i]);
        term fact = goal.claim = instance->fact = ranges->arg[1];
        return from_instance(
            search, goal, instance,
            prove_natural(search, goal_of(region_assume(goal.region, fact), fact)));
    }
    bool linear = (m->linear_count > 0 && m->linear[0] == next) ||
                  (m->linear_count > 1 && m->linear[1] == next);
    if (linear || !term_contains(slope, m->names[next]))
        return instance_from(m, slope, next + 1);
    if (!m->coefficients.count)
        collect_coefficients(m);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < m->coefficients.count && !result.proof && spend(search, 0); i++) {
        term value = instance->values[next] = m->coefficients.items[i];
        result = instance_from(m, term_replace(terms, slope, m->names[next], value), next + 1);
    }
    return result;
}

/* The functions that no choice of parameters does away with: all but the exponentials that are
 * factors. */
static uint64_t signature_of(const struct integrand *in, term f)
{
    struct terms *terms = in->search->terms;
    struct algebra *algebra = region_algebra(in->inside);
    struct monomial content;
    struct polynomial p = polynomial_primitive(algebra, normal_form(algebra, f), &content);
    algebra->overflow = false;
    struct groups groups = groups_in(in->search, p, in->x);
    term all = terms->zero;
    for (size_t i = 0; i < groups.count; i++)
        all = ADD(all, groups.products[i]);
    for (size_t i = 0; i < content.count; i++) {
        term atom = content.factors[i].atom;
        if (term_contains(atom, in->x) && (!CALLS(atom, EXP) || (atom->functions & WAVES)))
            all = ADD(all, atom);
    }
    uint64_t logarithm = all->functions & FUNCTION_BIT(EXP) ? FUNCTION_BIT(LOG) : 0;
    return all->functions & WAVES ? WAVES : all->functions & ~(FUNCTION_BIT(SQRT) | logarithm);
}

static term read_row(struct search *search, const struct lemma *row)
{
    union table_value known = table_get(&search->lemmas, row, 0);
    known.pointer = known.pointer ? known.pointer : lemma_statement(search->terms, row);
    table_put(&search->lemmas, row, 0, known);
    return known.pointer;
}

static struct result from_row(struct match *m, const struct lemma *row, uint64_t signature)
{
    const struct integrand *in = m->in;
    struct terms *terms = in->search->terms;
    struct instance *instance = &m->instance;
    *instance = (struct instance){.name = row->name, .lemma = read_row(in->search, row)};
    if (!instance->lemma || instance->lemma->kind != TERM_FORALL)
        return NOT_APPLICABLE;
    term ranges = instance->lemma->arg[0];
    term all = terms->zero;
    for (; ranges->kind == TERM_RANGE && instance->count < MOST_PARAMETERS; instance->count++) {
        term name = term_variable(
            terms, arena_format(in->search->arena, "parameter %zu", instance->count), false);
        ranges = term_open(terms, ranges, m->names[instance->count] = name);
        all = ADD(all, name);
    }
    term model = ranges->kind == TERM_WHERE ? ranges->arg[1]->arg[0] : NULL;
    if (!model || ranges->arg[1]->kind != TERM_EQUAL || !is_single(model, TERM_BIT(TERM_INTEGRAL)))
        return NOT_APPLICABLE;
    for (unsigned upper = 0; upper < 2; upper++) {
        term end = upper ? in->hi : in->lo;
        bool same = model->arg[0]->arg[upper] == end;
        for (size_t i = 0; i < instance->count; i++)
            if (model->arg[0]->arg[upper] == m->names[i] && (same = !term_is_infinite(end)))
                instance->values[i] = end;
        if (!same)
            return NOT_APPLICABLE;
    }
    term g = operand_at(terms, model, in->x);
    if (signature_of(in, g) != signature)
        return NOT_APPLICABLE;
    term slope = logarithmic_slope(in, g);
    m->linear_count = 0;
    for (size_t i = 0; i < instance->count && m->linear_count < 2; i++)
        if (term_contains(slope, m->names[i]) &&
            !term_moves(terms, slope_of(in->inside, slope, m->names[i]), all))
            m->linear[m->linear_count++] = i;
    return instance_from(m, slope, 0);
}

struct exact classical_integral(const struct integrand *in, term *model)
{
    struct match m = {.in = in, logarithmic_slope(in, factored(in->inside, in->f))};
    uint64_t signature = signature_of(in, in->f);
    for (const struct lemma *row = lemma_table; row->name && spend(in->search, 0); row++) {
        struct result equal =
            strstr(row->statement, ": integral(") ? from_row(&m, row, signature) : NOT_APPLICABLE;
        if (equal.proof) {
            *model = m.instance.fact->arg[0];
            return (struct exact){m.instance.fact->arg[1], equal};
        }
    }
    return (struct exact){0};
}

/* From a point that nearly meets some constraints to a proof that one meets them exactly. Some
 * variables get short decimals, and the equations then fix the others: exactly if they are linear
 * in those, and else by the interval Newton test. */
#include "search/constraints/constraints.h"

#include "checker/exact/derivative.h"
#include "checker/kernel/spectrum.h"
#include "search/constraints/spatial.h"
#include "search/engine/ranges.h"

#include <flint/fmpq_mat.h>
#include <math.h>
#include <string.h>

enum { SEARCH_FUEL = 20000, ATTEMPT_FUEL = 10, NEWTON_PRECISION = 120 };

struct solving {
    struct search *search;
    struct goal goal;
    struct region *inside; /* has the variables, and the body as facts */
    struct model *model;
    struct local_search *local;
    double *point;
    term *values; /* by the model's variables; an unknown is its own value */
    size_t *unknowns, *rows, rank;
};

static term variable_at(const struct solving *s, size_t i)
{
    return s->model->lifting.quantities[s->model->variables[i]];
}

static term value_of(const struct solving *s, term variable, term range)
{
    for (size_t i = 0; i < s->model->variable_count; i++)
        if (variable_at(s, i) == variable)
            return s->values[i];
    return middle_of(s->search->terms, range->arg[0], range->arg[1]);
}

static struct result prove_plainly(struct search *search, struct goal goal)
{
    struct result result = prove_natural(search, goal);
    return result.proof ? result : guess(search, goal);
}

static struct result give_witnesses(const struct solving *s, struct goal goal, size_t at)
{
    struct search *search = s->search;
    if (at == s->inside->variable_count || goal.claim->kind != TERM_EXISTS)
        return prove_plainly(search, goal);
    term value = value_of(s, s->inside->variables[at], goal.claim->arg[0]);
    struct draft draft = draft_step(search, goal, RULE_WITNESS, TERMS(value));
    draft_side(search, &draft, prove_plainly);
    if (draft_is_open(&draft))
        draft_give(&draft, give_witnesses(s, draft.premises[draft.done], at + 1));
    return draft_result(&draft);
}

/* Names the unknowns that `system`, a fact, says exist; then gives the witnesses. */
static struct result obtain_unknowns(const struct solving *s, struct goal goal, term system,
                                     size_t k)
{
    if (k == s->rank)
        return give_witnesses(s, goal, s->goal.region->variable_count);
    term x = variable_at(s, s->unknowns[k]);
    struct draft draft = draft_step(s->search, goal, RULE_OBTAIN, TERMS(system, x));
    term rest =
        term_unary(s->search->terms, TERM_EXISTS, term_open(s->search->terms, system->arg[0], x));
    if (draft_is_open(&draft))
        draft_give(&draft, obtain_unknowns(s, draft.premises[0], rest, k + 1));
    return draft_result(&draft);
}

/* The k-th chosen row as an equation in the unknowns. */
static term equation_at(const struct solving *s, size_t k)
{
    struct terms *terms = s->search->terms;
    size_t relation = (size_t)(s->local->rows[s->rows[k]].constraint - s->model->constraints);
    term p = s->model->lifting.relations[relation].comparison;
    p = EQUAL(p->arg[0], p->arg[1]);
    for (size_t i = 0; i < s->model->variable_count; i++)
        p = term_replace(terms, p, variable_at(s, i), s->values[i]);
    return p;
}

static bool set_entry(fmpq_mat_t matrix, size_t i, size_t j, term value)
{
    if (value->kind == TERM_NUMBER)
        fmpq_set_mpq(fmpq_mat_entry(matrix, (long)i, (long)j), value->number);
    return value->kind == TERM_NUMBER;
}

/* If the equations are linear, with rational coefficients, gives the unknowns their values. */
static bool solve_exactly(struct solving *s, const term *equations)
{
    struct terms *terms = s->search->terms;
    fmpq_mat_t slopes;
    fmpq_mat_t sides;
    fmpq_mat_t solution;
    fmpq_mat_init(slopes, (long)s->rank, (long)s->rank);
    fmpq_mat_init(sides, (long)s->rank, 1);
    fmpq_mat_init(solution, (long)s->rank, 1);
    bool linear = true;
    for (size_t i = 0; linear && i < s->rank; i++) {
        term f = SUB(equations[i]->arg[0], equations[i]->arg[1]);
        term at_zero = NEG(f);
        for (size_t j = 0; linear && j < s->rank; j++) {
            term x = variable_at(s, s->unknowns[j]);
            linear = set_entry(slopes, i, j, term_derivative(terms, f, x));
            at_zero = term_replace(terms, at_zero, x, terms->zero);
        }
        linear = linear && set_entry(sides, i, 0, at_zero);
    }
    linear = linear && fmpq_mat_solve(solution, slopes, sides);
    mpq_t value;
    mpq_init(value);
    for (size_t j = 0; linear && j < s->rank; j++) {
        fmpq_get_mpq(value, fmpq_mat_entry(solution, (long)j, 0));
        s->values[s->unknowns[j]] = term_number(terms, value);
    }
    mpq_clear(value);
    fmpq_mat_clear(slopes);
    fmpq_mat_clear(sides);
    fmpq_mat_clear(solution);
    return linear;
}

/* A short decimal within a tenth of `reach` of x. */
static term decimal_near(struct terms *terms, double x, double reach)
{
    double step = pow(10, floor(log10(reach / 5)));
    if (fabs(x) <= step / 2)
        return terms->zero;
    return round_double(terms, x, 1 + (long)fmax(0, floor(log10(fabs(x) / step))), MPFR_RNDN);
}

static struct result prove_with_unknowns(struct solving *s, double radius)
{
    struct search *search = s->search;
    struct terms *terms = search->terms;
    term *equations = ARENA_NEW(s->model->arena, term, s->rank);
    term system = terms->truth;
    for (size_t k = 0; k < s->rank; k++) {
        equations[k] = equation_at(s, k);
        if (equations[k]->kind != TERM_EQUAL)
            return NOT_APPLICABLE;
        system = AND(system, equations[k]);
    }
    if (!s->rank || solve_exactly(s, equations))
        return give_witnesses(s, s->goal, s->goal.region->variable_count);
    system = WHERE(terms->truth, system);
    for (size_t k = s->rank; k-- > 0;) {
        size_t i = s->unknowns[k];
        double reach = radius * s->local->scales[i];
        term lo = decimal_near(terms, s->point[i] - reach, reach);
        term hi = decimal_near(terms, s->point[i] + reach, reach);
        if (!lo || !hi)
            return NOT_APPLICABLE;
        system = term_close(terms, variable_at(s, i), 0, lo, hi, system);
    }
    system = APPLY(EXISTS, system);
    struct draft newton = draft_step(search, goal_of(s->goal.region, system), RULE_NEWTON,
                                     TERMS(NUMBER(NEWTON_PRECISION)));
    struct draft have =
        newton.proof ? draft_step(search, s->goal, RULE_HAVE, TERMS(system)) : (struct draft){0};
    draft_give(&have, draft_result(&newton));
    if (draft_is_open(&have))
        draft_give(&have, obtain_unknowns(s, have.premises[have.done], system, 0));
    return draft_result(&have);
}

static bool is_tight(const struct local_row *row)
{
    return row->clearance == 0 && fabs(row->sum - row->constraint->range.lo) < 1e-12 * row->size;
}

/* As many tight rows and free variables as make a regular system, by complete pivoting. */
static void choose_unknowns(struct solving *s)
{
    const struct local_search *local = s->local;
    size_t n = local->size;
    double *table = ARENA_NEW(s->model->arena, double, local->row_count *n);
    for (size_t at = 0; at < local->row_count * n; at++) {
        const struct local_row *row = &local->rows[at / n];
        if (is_tight(row) && span_width(local->bounds[at % n]) > 0)
            table[at] = row->gradient[at % n] * local->scales[at % n] / row->size;
    }
    for (s->rank = 0; s->rank < local->row_count; s->rank++) {
        size_t pivot = 0;
        for (size_t at = 0; at < local->row_count * n; at++)
            pivot = fabs(table[at]) > fabs(table[pivot]) ? at : pivot;
        if (!(fabs(table[pivot]) > 1e-11))
            break;
        size_t row = s->rows[s->rank] = pivot / n;
        size_t column = s->unknowns[s->rank] = pivot % n;
        for (size_t r = 0; r < local->row_count; r++)
            if (r != row) {
                add_multiple(n, table + r * n, -table[r * n + column] / table[pivot],
                             table + row * n);
                table[r * n + column] = 0;
            }
        memset(table + row * n, 0, n * sizeof *table);
    }
}

/* How to move the point, so that rounding cannot take it out of the region. */
struct approach {
    double clearance; /* as a share of each scale */
    double snap;      /* so near a bound or zero, likewise, a variable is put there */
    bool holds_rows;  /* whether an inequality that is tight becomes an equation */
};

/* Gives its exact value to a variable that is to stay at a bound, or at zero. */
static void set_bounds(struct solving *s, size_t i, struct approach approach)
{
    struct span stated = s->model->stated[i];
    double room = approach.clearance * s->local->scales[i];
    double x = s->point[i];
    bool upper = stated.hi - x < x - stated.lo;
    double end = upper ? stated.hi : stated.lo;
    s->values[i] = NULL;
    s->local->bounds[i] = (struct span){stated.lo + room, stated.hi - room};
    double near = approach.snap * s->local->scales[i];
    if (span_width(stated) < 4 * room || fabs(x - end) < near) {
        struct end exact = constant_end(s->search, s->inside, variable_at(s, i), upper);
        s->values[i] = exact.open || term_is_infinite(exact.value) ? NULL : exact.value;
    } else if (fabs(x) < near) {
        s->values[i] = s->search->terms->zero;
        end = 0;
    }
    if (s->values[i])
        s->local->bounds[i] = (struct span){end, end};
}

static struct result try_approach(struct solving *s, const double *near, struct approach approach)
{
    struct local_search *local = s->local;
    struct terms *terms = s->search->terms;
    size_t n = local->size;
    memcpy(s->point, near, n * sizeof *near);
    if (!spend(s->search, ATTEMPT_FUEL * (double)n) || !local_search_look(local, s->point))
        return NOT_APPLICABLE;
    for (size_t i = 0; i < n; i++)
        set_bounds(s, i, approach);
    for (struct local_row *row = local->rows; row < local->rows + local->row_count; row++) {
        row->clearance = 0;
        bool held = isfinite(row->constraint->range.hi) || (approach.holds_rows && is_tight(row));
        row->clearance = held ? 0 : approach.clearance;
    }
    if (!local_restore(local, s->point) || !local_search_look(local, s->point))
        return NOT_APPLICABLE;
    choose_unknowns(s);
    for (size_t k = 0; k < s->rank; k++) {
        s->values[s->unknowns[k]] = variable_at(s, s->unknowns[k]);
        local->bounds[s->unknowns[k]] = s->model->stated[s->unknowns[k]];
    }
    for (size_t i = 0; i < n; i++) {
        if (s->values[i])
            continue;
        s->values[i] = decimal_near(terms, s->point[i], approach.clearance * local->scales[i]);
        if (!s->values[i])
            return NOT_APPLICABLE;
        double rounded = roughly(s->search, s->values[i]);
        local->bounds[i] = (struct span){rounded, rounded};
    }
    for (size_t r = 0; r < local->row_count; r++)
        local->rows[r].clearance /= 2;
    local_restore(local, s->point);
    return prove_with_unknowns(s, fmin(approach.clearance / 200, 1e-11));
}

/* Where there may be room, short decimals make a better witness. */
static struct result prove_from(struct solving *s, const double *near, bool has_room)
{
    /* Newton's method nears a double root slowly, hence the wide snap. */
    static const struct approach approaches[] = {
        {1e-1, 1e-6, false}, {1e-3, 1e-6, false}, {1e-9, 1e-9, false},   {1e-9, 1e-4, false},
        {1e-9, 0, false},    {1e-9, 1e-9, true},  {1e-12, 1e-12, false}, {1e-12, 0, false},
        {1e-6, 1e-6, false}, {1e-6, 0, false},    {1e-6, 1e-4, true}};
    struct arena *arena = s->model->arena;
    size_t n = s->model->variable_count;
    s->point = ARENA_NEW(arena, double, n);
    s->values = ARENA_NEW(arena, term, n);
    s->unknowns = ARENA_NEW(arena, size_t, n);
    s->rows = ARENA_NEW(arena, size_t, n);
    struct result result = NOT_APPLICABLE;
    for (size_t i = has_room ? 0 : 2; !result.proof && i < sizeof approaches / sizeof *approaches;
         i++)
        result = try_approach(s, near, approaches[i]);
    return inconclusive(result);
}

static struct solving open_existence(struct search *search, struct goal goal)
{
    struct goal inside = goal;
    while (inside.claim->kind == TERM_EXISTS)
        inside = open_ranges(search, inside.region, inside.claim->arg[0]);
    return (struct solving){.search = search, goal, region_assume(inside.region, inside.claim)};
}

static struct term_list own_facts(const struct solving *s)
{
    struct term_list facts = {0};
    for (size_t i = 0; i < s->inside->fact_count; i++)
        if (can_be_lifted(s->inside->facts[i]) && s->inside->facts[i]->variables &&
            !region_has(s->goal.region, s->inside->facts[i]))
            ARENA_PUSH(s->search->arena, facts.items, facts.count, s->inside->facts[i]);
    return facts;
}

struct result prove_near_solution(struct search *search, struct goal goal, const struct pin *near)
{
    if (goal.claim->kind != TERM_EXISTS || goal.claim->variables)
        return NOT_APPLICABLE;
    struct arena arena = {0};
    struct solving s = open_existence(search, goal);
    struct model model;
    struct local_search local;
    struct result result = NOT_APPLICABLE;
    if (model_init(s.model = &model, search, own_facts(&s), NULL, &arena)) {
        local_search_init(s.local = &local, &model);
        double *point = ARENA_NEW(&arena, double, model.variable_count);
        for (size_t i = 0; i < model.variable_count; i++) {
            term value = value_named(search, near, variable_at(&s, i)->name);
            point[i] = span_clamp(model.stated[i], value ? roughly(search, value) : 0);
        }
        result = prove_from(&s, point, false);
    }
    arena_clear(&arena);
    return result;
}

struct result prove_by_solution(struct search *search, struct goal goal)
{
    if (goal.claim->variables)
        return NOT_APPLICABLE;
    struct arena arena = {0};
    struct solving s = open_existence(search, goal);
    struct spatial spatial;
    struct result result = NOT_APPLICABLE;
    /* The search below does not see such facts, but a failed proof may have. */
    if ((goal.claim->kinds & TERM_BIT(TERM_OR)) && search->suspects)
        result = prove_near_solution(search, goal, search->suspects->point);
    if (!result.proof && spatial_init(&spatial, search, own_facts(&s), NULL, 0, &arena)) {
        enum spatial_end end = spatial_run(&spatial, SEARCH_FUEL * pow(8, search->effort));
        s.model = &spatial.model;
        s.local = &spatial.local;
        if (end == SPATIAL_POINT)
            result = prove_from(&s, spatial.point, true);
        else if (end == SPATIAL_SPENT)
            note_shortage(search, SHORT_OF_DEPTH);
    }
    arena_clear(&arena);
    return result;
}

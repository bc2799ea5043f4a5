/* One enclosure of a column reads every cell, so a long table is taken row by row. */
#include "search/tables/tables.h"

#include "checker/arith/interval.h"
#include "checker/exact/expand.h"
#include "search/engine/constructs.h"
#include "search/engine/numbers.h"
#include "search/engine/strategies.h"

enum { SHORT_TABLE = 64, LARGEST_PART = 1000 };

/* Whether t, inside so many more binders, chooses by the middle of the rows. */
static bool has_column(struct table *seen, term t, uint32_t index, long rows)
{
    if (t->size < rows || t->loose <= index || !(t->kinds & TERM_BIT(TERM_IF)) ||
        !table_visit(seen, t))
        return false;
    term test = t->arg[0];
    long middle = 0;
    if (t->kind == TERM_IF && test->kind == TERM_AT_MOST && test->arg[0]->kind == TERM_BOUND &&
        test->arg[0]->index == index && term_to_long(test->arg[1], &middle) && middle == rows / 2)
        return true;
    for (unsigned i = 0; i < t->arity; i++)
        if (has_column(seen, t->arg[i], index + (t->kind == TERM_RANGE && i == 2), rows))
            return true;
    return false;
}

static bool has_integer_range(struct table *seen, term t)
{
    if (!(t->kinds & TERM_BIT(TERM_RANGE)) || !table_visit(seen, t))
        return false;
    bool found = t->kind == TERM_RANGE && (t->flags & RANGE_INTEGER);
    for (unsigned i = 0; i < t->arity && !found; i++)
        found = has_integer_range(seen, t->arg[i]);
    return found;
}

/* 0 unless the range is a long table, with nothing inside to write out for each row. */
static long rows_of(struct terms *terms, term range)
{
    long rows = 0;
    if (range->kind != TERM_RANGE || !(range->flags & RANGE_INTEGER) ||
        range->arg[0] != terms->one || !term_to_long(range->arg[1], &rows) || rows <= SHORT_TABLE)
        return 0;
    struct arena scratch = {0};
    bool plain = has_column(&(struct table){.arena = &scratch}, range->arg[2], 0, rows) &&
                 !has_integer_range(&(struct table){.arena = &scratch}, range->arg[2]);
    arena_clear(&scratch);
    return plain ? rows : 0;
}

static long longest_table(struct terms *terms, struct table *seen, term t)
{
    if (t->size <= SHORT_RANGE || !(t->kinds & TERM_BIT(TERM_RANGE)) || !table_visit(seen, t))
        return 0;
    if (t->kind == TERM_RANGE)
        return rows_of(terms, t);
    long most = 0;
    for (unsigned i = 0; i < t->arity; i++) {
        long rows = longest_table(terms, seen, t->arg[i]);
        most = rows > most ? rows : most;
    }
    return most;
}

long longest_expansion(struct terms *terms, term t)
{
    struct arena scratch = {0};
    long rows = longest_table(terms, &(struct table){.arena = &scratch}, t);
    arena_clear(&scratch);
    return rows > SHORT_RANGE ? rows : SHORT_RANGE;
}

static bool is_over_table(const struct task *task, enum term_kind quantifier)
{
    term p = task->goal.claim;
    return p->kind == quantifier && rows_of(task->search->terms, p->arg[0]);
}

static bool is_for_all_rows(const struct task *task)
{
    return is_over_table(task, TERM_FORALL);
}

static bool is_for_some_row(const struct task *task)
{
    return is_over_table(task, TERM_EXISTS);
}

static struct goal goal_at_row(struct terms *terms, struct goal goal, long row)
{
    term rest = term_open(terms, goal.claim->arg[0], NUMBER(row));
    return goal_of(goal.region, head_operand(terms, goal.claim->kind, rest));
}

/* A few rows at a time, so that no enclosure grows with the table. */
static struct result prove_in_parts(struct search *search, struct goal goal, prover *how)
{
    struct arena scratch = {0};
    struct result result;
    if (goal.claim->kind == TERM_AND && goal.claim->size > LARGEST_PART) {
        struct draft draft = draft_step(search, goal, RULE_BOTH, NO_TERMS);
        while (draft_is_open(&draft))
            draft_give(&draft, prove_in_parts(search, draft.premises[draft.done], how));
        result = draft_result(&draft);
    } else {
        double fuel = search->fuel;
        result = how(search, goal_of(region_copy(goal.region, &scratch), goal.claim));
        search->fuel = result.proof ? fuel : search->fuel;
    }
    arena_clear(&scratch);
    return result;
}

bool is_evident(struct goal goal)
{
    struct arena scratch = {0};
    bool shown = region_shows(region_copy(goal.region, &scratch), goal.claim, BASE_PRECISION);
    arena_clear(&scratch);
    return shown;
}

/* The first row that fails is the obstacle. Each has the fuel that it would have alone, and the
 * engine remembers its proof for the conjunction. */
static struct result prove_each_row(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term range = goal.claim->arg[0];
    long rows = rows_of(terms, range);
    struct draft draft = draft_step(search, goal, RULE_EXPAND, TERMS(NUMBER(rows)));
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct result result = prove_in_parts(search, draft.premises[draft.done], prove_natural);
    term variable = fresh_variable(search, goal.region, range->name, true);
    const struct pin *pins = search->context.pins;
    double fuel = search->fuel;
    for (long row = 1; !result.proof && row <= rows; row++) {
        struct goal instance = goal_at_row(terms, goal, row);
        if (is_evident(instance))
            continue;
        search->context.pins = pin_add(search, pins, variable, NUMBER(row));
        struct result of_row = prove(search, instance);
        if (!of_row.proof) {
            suspect_add(search, search->context.pins);
            return of_row;
        }
        search->fuel = search->context.guessing ? search->fuel : fuel;
    }
    search->context.pins = pins;
    draft_give(&draft,
               result.proof ? result : prove_in_parts(search, draft.premises[draft.done], prove));
    return draft_result(&draft);
}

static struct result prove_at_evident_row(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    long rows = rows_of(terms, goal.claim->arg[0]);
    for (long row = 1; row <= rows && spend(search, 0); row++)
        if (is_evident(goal_at_row(terms, goal, row)))
            return by(search, goal, RULE_WITNESS, TERMS(NUMBER(row)));
    return NOT_APPLICABLE;
}

static bool is_extremum(term head)
{
    return head->kind == TERM_SUP || head->kind == TERM_INF;
}

static struct proved_bounds bound_by_rows(struct search *search, struct region *region, term head,
                                          term tolerance)
{
    struct terms *terms = search->terms;
    term range = head->arg[0];
    long rows = rows_of(terms, range);
    struct proved_bounds bounds = {0};
    if (!rows || range->arg[2]->arg[0] != terms->truth || head->variables ||
        (range->arg[2]->kinds & HEAD_KINDS))
        return bounds;
    long precision = GUARD_BITS - binary_exponent(tolerance);
    precision = precision < BASE_PRECISION ? BASE_PRECISION : precision;
    mpfi_t best;
    mpfi_t value;
    intervals_init((mpfi_ptr[]){best, value, NULL}, precision + GUARD_BITS);
    for (long row = 1; row <= rows && spend(search, 0); row++) {
        struct arena scratch = {0};
        region_enclose(region_copy(region, &scratch), term_open(terms, range, NUMBER(row))->arg[1],
                       precision, row == 1 ? best : value);
        arena_clear(&scratch);
        if (row > 1) {
            (head->kind == TERM_SUP ? mpfr_max : mpfr_min)(&best->left, &best->left, &value->left,
                                                           MPFR_RNDD);
            (head->kind == TERM_SUP ? mpfr_max : mpfr_min)(&best->right, &best->right,
                                                           &value->right, MPFR_RNDU);
        }
    }
    interval_export(value, best);
    if (spend(search, 0) && round_outward(terms, value, tolerance, &bounds.lo, &bounds.hi) &&
        bounds_within(terms, bounds, tolerance)) {
        term claim = term_between(terms, 0, bounds.lo, head, bounds.hi);
        bounds.proof = by(search, goal_of(region, claim), RULE_ATTAINED, NO_TERMS).proof;
    }
    intervals_clear((mpfi_ptr[]){best, value, NULL});
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

static const struct strategy table_strategies[] = {
    {"each row", is_for_all_rows, 0, .run = prove_each_row},
    {"an evident row", is_for_some_row, 0, .run = prove_at_evident_row},
    {0},
};

const struct construct tables = {
    .strategies = table_strategies, .owns = is_extremum, .bound = bound_by_rows};

#include "search/integrals/bounds.h"

#include "checker/exact/expand.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "fast/threads/scheduler.h"
#include "search/engine/constructs.h"
#include "search/engine/numbers.h"
#include "search/integrals/cells.h"
#include "search/tables/tables.h"

#include <math.h>

enum { MOST_REFINEMENTS = 4, GUARD_BITS = 20, DEEPEST_NESTING = 24 };
enum { HEAD_FUEL = 20, FIRST_EXTRA_PRECISION = 4096 };

struct remembered {
    struct proved_bounds bounds;
    const term *facts;
    size_t fact_count;
};

bool bounds_within(struct terms *terms, struct proved_bounds bounds, term tolerance)
{
    return bounds.lo && AT_MOST(SUB(bounds.hi, bounds.lo), tolerance) == terms->truth;
}

void remember_bounds(struct search *search, const struct region *region, term head,
                     struct proved_bounds bounds)
{
    if (search->terms->exhausted)
        return;
    struct remembered *entry = ARENA_NEW(search->arena, struct remembered, 1);
    term *facts = ARENA_NEW(search->arena, term, region->fact_count);
    for (size_t i = 0; i < region->fact_count; i++)
        facts[i] = region->facts[i];
    *entry = (struct remembered){bounds, facts, region->fact_count};
    table_put(&search->bounds, head, 0, (union table_value){.pointer = entry});
}

struct proved_bounds known_bounds(struct search *search, const struct region *region, term head)
{
    const struct remembered *entry = table_get(&search->bounds, head, 0).pointer;
    for (size_t i = 0; entry && i < entry->fact_count; i++)
        entry = region_has(region, entry->facts[i]) ? entry : NULL;
    return entry ? entry->bounds : (struct proved_bounds){0};
}

static struct goal bounds_goal(struct region *region, term head, struct proved_bounds bounds)
{
    return goal_of(region, term_between(region->terms, 0, bounds.lo, head, bounds.hi));
}

static struct proved_bounds bound_after_move(struct search *search, struct region *region,
                                             term head, const struct move *move, term tolerance)
{
    term parts = after_move(search, region, move, head);
    struct proved_bounds bounds =
        parts ? bound_term(search, region, parts, tolerance) : (struct proved_bounds){0};
    if (bounds.lo)
        bounds.proof = prove_by_move(search, bounds_goal(region, head, bounds), move).proof;
    return bounds;
}

/* Cells follow a curved edge only to first order. For fine tolerances it is better to integrate up
 * to the edge exactly, if the inner integral allows that. */
static const struct move *reducing_move(struct search *search, struct region *region, term integral,
                                        term tolerance)
{
    enum { FINE_TOLERANCE = -12 };
    bool edged = integral->kinds & (PIECEWISE_KINDS | COMPARISON_KINDS);
    const struct move *move = edged && binary_exponent(tolerance) < FINE_TOLERANCE
                                  ? next_move(search, region, integral)
                                  : NULL;
    if (move && move->rule == RULE_ITERATE && move->arg[1] == search->terms->one) {
        const struct move *inner =
            next_move(search, region, after_move(search, region, move, integral));
        return inner && inner->rule == RULE_INSIDE ? move : NULL;
    }
    return move && move->rule == RULE_INSIDE ? move : NULL;
}

static struct proved_bounds bound_integral(struct search *search, struct region *region,
                                           term integral, term tolerance)
{
    struct terms *terms = search->terms;
    struct cell_plan plan = {.tolerance = tolerance};
    struct move move;
    const struct move *reduction = move_for_kink(search, region, integral, tolerance, &move)
                                       ? &move
                                       : reducing_move(search, region, integral, tolerance);
    struct proved_bounds reduced =
        reduction ? bound_after_move(search, region, integral, reduction, tolerance)
                  : (struct proved_bounds){0};
    if (reduced.proof)
        return reduced;
    if (!plan_cells(search, region, integral, &plan)) {
        const struct move *inner =
            integral->arg[0]->kinds & HEAD_KINDS || !is_single(integral, TERM_BIT(TERM_INTEGRAL))
                ? next_move(search, region, integral)
                : NULL;
        if (inner && inner->rule != RULE_CASES &&
            !(inner->rule == RULE_ITERATE && inner->arg[1] == terms->zero))
            return bound_after_move(search, region, integral, inner, tolerance);
        return move_for_tail(search, region, integral, plan.trouble, tolerance, &move)
                   ? bound_after_move(search, region, integral, &move, tolerance)
                   : (struct proved_bounds){0};
    }
    struct proved_bounds bounds = {plan.lo, plan.hi, NULL};
    struct draft draft = draft_step(search, bounds_goal(region, integral, bounds), RULE_QUADRATURE,
                                    TERMS(NUMBER(plan.precision)));
    if (draft.proof)
        draft.proof->tree = plan.tree;
    bounds.proof = draft.proof;
    return bounds;
}

/* A total that is known exactly keeps its value, if that is an integer. */
static bool round_total(struct terms *terms, mpfi_srcptr total, term tolerance,
                        struct proved_bounds *bounds)
{
    if (!mpfr_equal_p(&total->left, &total->right) || !mpfr_integer_p(&total->left) ||
        mpfr_get_exp(&total->left) > ARITH_MAX_PRECISION)
        return round_outward(terms, total, tolerance, &bounds->lo, &bounds->hi);
    mpfr_get_q(terms->scratch, &total->left);
    bounds->lo = bounds->hi = term_number(terms, terms->scratch);
    return true;
}

/* Products are not shared out among threads. */
static bool enclose_total(struct search *search, struct head_problem problem, mpfi_ptr total)
{
    if (problem.head->kind == TERM_SUM)
        return summation_enclose(problem.region, problem.head, search->fast, search->pool,
                                 problem.precision, total);
    struct arena scratch = {0};
    long first = 0;
    long last = 0;
    mpfi_set_ui(total, 1);
    bool enclosed =
        summation_ends(problem, &first, &last) &&
        summation_add(summation_create(problem, search->fast, &scratch), first, last, total);
    arena_clear(&scratch);
    return enclosed;
}

static struct proved_bounds bound_long_sum(struct search *search, struct region *region, term sum,
                                           term tolerance)
{
    struct terms *terms = search->terms;
    struct proved_bounds bounds = {0};
    double count = roughly(search, SUB(sum->arg[0]->arg[1], sum->arg[0]->arg[0]));
    if (sum->arg[0]->arg[2]->arg[0]->functions & FUNCTION_BIT(PRIME))
        count /= log(fmax(count, 3));
    long needed = -binary_exponent(tolerance);
    for (long precision = needed < 44 ? BASE_PRECISION : needed + 2 * GUARD_BITS;
         !bounds_within(terms, bounds, tolerance) && precision < needed + 400;
         precision = 2 * precision + GUARD_BITS) {
        double fuel = count * fmin(sum->size, 1e4) * (precision == BASE_PRECISION ? 0.001 : 0.2);
        if (fuel > search->fuel / 2) {
            note_shortage(search, SHORT_OF_FUEL);
            break;
        }
        mpfi_t total;
        mpfi_init2(total, precision + TOTAL_GUARD_BITS);
        bool added = spend(search, fuel) &&
                     enclose_total(search, (struct head_problem){region, sum, precision}, total) &&
                     round_total(terms, total, tolerance, &bounds);
        mpfi_clear(total);
        if (!added && sum->kind == TERM_PRODUCT && precision == BASE_PRECISION)
            continue; /* binary64 may have overflowed */
        if (!added)
            return (struct proved_bounds){0};
        struct proof *proof = ARENA_NEW(search->arena, struct proof, 1);
        term *arg = ARENA_NEW(search->arena, term, 1);
        *arg = NUMBER(precision);
        *proof = (struct proof){.rule = RULE_ENUMERATE, .arg = arg, .count = 1};
        bounds.proof = proof;
    }
    return bounds;
}

static struct proved_bounds bound_sum(struct search *search, struct region *region, term sum,
                                      term tolerance)
{
    term range = sum->arg[0];
    struct move move;
    if (!term_is_infinite(range->arg[0]) && !term_is_infinite(range->arg[1]))
        return bound_long_sum(search, region, sum, tolerance);
    return sum->kind == TERM_SUM && move_for_tail(search, region, sum, NAN, tolerance, &move)
               ? bound_after_move(search, region, sum, &move, tolerance)
               : (struct proved_bounds){0};
}

static struct proved_bounds bound_anew(struct search *search, struct region *region, term head,
                                       term tolerance)
{
    if (head->kind == TERM_LEAST || !is_general_head(head))
        return (struct proved_bounds){0};
    if (head->kind == TERM_SUP || head->kind == TERM_INF)
        return bound_extremum(search, region, head, tolerance);
    const struct move *move = next_move(search, region, head);
    struct proved_bounds bounds = {0};
    term exact = move && !(move->rule == RULE_ITERATE && move->arg[1] == search->terms->zero)
                     ? closed_form(search, region, head)
                     : NULL;
    if (exact && (bounds = bound_term(search, region, exact, tolerance)).lo)
        bounds.proof = prove_by_move(search, bounds_goal(region, head, bounds), move).proof;
    if (bounds.proof)
        return bounds;
    return head->kind != TERM_INTEGRAL ? bound_sum(search, region, head, tolerance)
                                       : bound_integral(search, region, head, tolerance);
}

/* A head within another that does not depend on its variables is bounded first, and is then a
 * parameter. */
static struct proved_bounds bound_with_inner(struct search *search, struct region *region,
                                             term head, term tolerance)
{
    struct terms *terms = search->terms;
    struct proved_bounds own = bound_by_constructs(search, region, head, tolerance);
    own = own.proof ? own : bound_threshold(search, region, head, tolerance);
    if (own.proof)
        return own;
    struct term_list heads = subterms(search, head, HEAD_KINDS);
    if (!heads.count)
        return (struct proved_bounds){0};
    term inner = heads.items[0];
    if (inner == head)
        return bound_anew(search, region, head, tolerance);
    struct proved_bounds part = bound_head(search, region, inner, DIV(tolerance, NUMBER(1 << 12)));
    if (!part.lo)
        return part;
    term r = fresh_remainder(search);
    term fact = bounds_goal(region, inner, part).claim;
    struct region *with =
        region_assume(region_bind(region, r), term_replace(terms, fact, inner, r));
    struct proved_bounds bounds =
        bound_with_inner(search, with, term_replace(terms, head, inner, r), tolerance);
    if (!bounds.proof)
        return bounds;
    struct draft have =
        draft_step(search, bounds_goal(region, head, bounds), RULE_HAVE, TERMS(fact));
    draft_give(&have, result_of(part.proof));
    if (!draft_is_open(&have))
        return (struct proved_bounds){0};
    struct draft generalise =
        draft_step(search, have.premises[1], RULE_GENERALISE, TERMS(inner, r));
    draft_side(search, &generalise, prove);
    draft_give(&generalise, result_of(bounds.proof));
    draft_give(&have, draft_result(&generalise));
    bounds.proof = have.proof;
    return bounds;
}

struct proved_bounds bound_head(struct search *search, struct region *region, term head,
                                term tolerance)
{
    struct terms *terms = search->terms;
    struct proved_bounds known = known_bounds(search, region, head);
    if (bounds_within(terms, known, tolerance) || search->context.detached > DEEPEST_NESTING ||
        !spend(search, HEAD_FUEL))
        return known;
    struct arena scratch = {0};
    region = head->variables ? region_copy(region, &scratch) : region_create(terms, &scratch);
    struct search_context context = search->context;
    search->context.detached++;
    search->context.pins = NULL;
    struct proved_bounds bounds = bound_with_inner(search, region, head, tolerance);
    search->context = context;

    bool literal = bounds.proof && bounds.lo->kind == TERM_NUMBER && bounds.hi->kind == TERM_NUMBER;
    if (literal && !bounds_within(terms, known, SUB(bounds.hi, bounds.lo)))
        remember_bounds(search, region, head, known = bounds);
    arena_clear(&scratch);
    return known;
}

/* Encloses t in a region whose facts bound its heads, with the precision raised while that helps.
 */
static struct proved_bounds enclose_with_facts(struct search *search, struct region *region, term t,
                                               term tolerance)
{
    struct terms *terms = search->terms;
    struct proved_bounds best = {0};
    long precision = GUARD_BITS - binary_exponent(tolerance);
    precision = precision < BASE_PRECISION ? BASE_PRECISION : precision;
    long highest =
        4 * precision + (search->effort > 3 ? ARITH_MAX_PRECISION
                                            : (long)FIRST_EXTRA_PRECISION << (2 * search->effort));
    for (unsigned turn = 0;
         precision <= ARITH_MAX_PRECISION && precision <= highest && spend(search, 0); turn++) {
        mpfi_t value;
        mpfi_init2(value, precision + GUARD_BITS);
        region_enclose(region, t, precision, value);
        struct proved_bounds bounds = {0};
        bool bounded = round_outward(terms, value, tolerance, &bounds.lo, &bounds.hi);
        mpfi_clear(value);
        bool blurred = t->variables || (t->kinds & HEAD_KINDS);
        if (blurred && turn &&
            (!bounded || bounds_within(terms, best, MUL(NUMBER(2), SUB(bounds.hi, bounds.lo)))))
            return best;
        search->bounding_precision = blurred ? 0 : precision;
        if (bounded && bounds_within(terms, best = bounds, tolerance))
            return best;
        /* A few more bits are often enough, and many digits are dear. */
        long lacking = bounded && !turn && !blurred && precision > SLOW_PRECISION
                           ? binary_exponent(SUB(best.hi, best.lo)) - binary_exponent(tolerance)
                           : precision;
        precision += lacking + GUARD_BITS < precision ? lacking + GUARD_BITS : precision;
    }
    if (precision <= ARITH_MAX_PRECISION)
        note_shortage(search, SHORT_OF_DEPTH);
    return best;
}

static void collect_outer(struct search *search, struct term_list *list, struct table *seen, term t)
{
    if (!(t->kinds & HEAD_KINDS) || !table_visit(seen, t))
        return;
    if ((HEAD_KINDS & TERM_BIT(t->kind)) && !t->loose)
        ARENA_PUSH(search->arena, list->items, list->count, t);
    else
        for (unsigned i = 0; i < t->arity; i++)
            collect_outer(search, list, seen, t->arg[i]);
}

struct term_list outer_heads(struct search *search, term t)
{
    struct term_list list = {0};
    collect_outer(search, &list, &(struct table){.arena = search->arena}, t);
    return list;
}

struct proved_bounds bound_term(struct search *search, struct region *region, term t,
                                term tolerance)
{
    struct terms *terms = search->terms;
    t = expand_ranges(terms, t, longest_expansion(terms, t));
    struct term_list heads = outer_heads(search, t);
    if (HEAD_KINDS & TERM_BIT(t->kind))
        return bound_head(search, region, t, tolerance);
    struct proved_bounds bounds = {0};
    term share = DIV(tolerance, NUMBER(2 * (long)heads.count + 1));
    for (unsigned turn = 0; turn < MOST_REFINEMENTS; turn++) {
        struct region *known = region;
        bool reached = heads.count;
        for (size_t i = 0; i < heads.count; i++) {
            struct proved_bounds part = bound_head(search, region, heads.items[i], share);
            if (!part.lo)
                return bounds;
            reached &= bounds_within(terms, part, share);
            known = region_assume(known, bounds_goal(region, heads.items[i], part).claim);
        }
        bounds = enclose_with_facts(search, known, t, tolerance);
        if (!reached || bounds_within(terms, bounds, tolerance))
            break;
        long excess = bounds.lo
                          ? binary_exponent(SUB(bounds.hi, bounds.lo)) - binary_exponent(tolerance)
                          : 16;
        share = DIV(share, POW(NUMBER(2), NUMBER(excess + 3)));
    }
    return bounds;
}

term approximation(struct search *search, term t)
{
    struct terms *terms = search->terms;
    if (!(t->kinds & HEAD_KINDS))
        return t;
    struct arena scratch = {0};
    struct proved_bounds bounds =
        bound_term(search, region_create(terms, &scratch), t, POW(NUMBER(10), NUMBER(-9)));
    arena_clear(&scratch);
    return bounds.lo ? DIV(ADD(bounds.lo, bounds.hi), NUMBER(2)) : NULL;
}

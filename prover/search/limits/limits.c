/* Puts a limit's value in its place. */
#include "search/limits/limits.h"

#include "checker/exact/domain.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/parametric/parametric.h"
#include "search/series/summand.h"

enum { SERIES_FUEL = 300, MOST_CASES = 6, MOST_FORMS = 8, FAR_OCTAVE = 6 };
enum { PLAIN_PATH, EXPONENTIAL_PATH, DOUBLY_EXPONENTIAL_PATH, EVEN_AND_ODD_PATHS };

#define TOTALS (TERM_BIT(TERM_INTEGRAL) | TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT))

static term body_of(term limit)
{
    return range_where(limit->arg[0])->arg[1];
}

static bool is_along_integers(term limit)
{
    return limit->arg[0]->flags & RANGE_INTEGER;
}

static unsigned nested_logarithms(term t)
{
    unsigned most = 0;
    for (unsigned i = 0; t->loose && (t->functions & FUNCTION_BIT(LOG)) && i < t->arity; i++) {
        /* A power whose exponent is no number takes the logarithm of its base. */
        unsigned inner = nested_logarithms(t->arg[i]) +
                         (t->kind == TERM_POW && !i && t->arg[1]->kind != TERM_NUMBER);
        most = inner > most ? inner : most;
    }
    return most + (t->loose && CALLS(t, LOG));
}

static bool suits_path(struct terms *terms, term limit, long path)
{
    term f = body_of(limit);
    if (path != EVEN_AND_ODD_PATHS)
        return !path || nested_logarithms(f) > path;
    return is_along_integers(limit) &&
           (term_contains(f, PI) || term_contains(f, NUMBER(-1)) ||
            (f->kinds & TERM_BIT(TERM_FLOOR)) || (f->kinds & TERM_BIT(TERM_POW)));
}

static bool is_opaque(term t)
{
    return t->loose && t->kind > TERM_IF;
}

/* The `limit` step of the lowest order that finds a value, and whose conditions may be true. */
static struct draft try_series(struct search *search, struct goal goal, term limit)
{
    static const long orders[] = {0, 1, 2, 3, 4, 6, 8, 11};
    struct terms *terms = search->terms;
    size_t count = sizeof orders / sizeof *orders - (search->effort ? 0 : 3);
    for (size_t i = 0; i < count && !is_opaque(body_of(limit)); i++)
        for (long path = PLAIN_PATH; path <= EVEN_AND_ODD_PATHS; path++) {
            if (!suits_path(terms, limit, path))
                continue;
            size_t before = terms->count;
            struct draft draft =
                draft_step(search, goal, RULE_LIMIT, TERMS(limit, NUMBER(orders[i]), NUMBER(path)));
            if (draft.proof &&
                !(draft.proof->premise_count == 2 &&
                  region_shows(goal.region, NOT(draft.premises[0].claim), BASE_PRECISION)))
                return draft;
            if (!spend(search, SERIES_FUEL + 2 * (double)(terms->count - before)))
                return (struct draft){0};
        }
    if (!search->effort)
        note_shortage(search, SHORT_OF_DEPTH);
    return (struct draft){0};
}

/* A claim that carries the limit through a rule, and cannot fold. */
static struct goal carrier(struct region *region, term limit)
{
    struct terms *terms = region->terms;
    return goal_of(region, AT_MOST(term_variable(terms, "the rest of a claim", false), limit));
}

/* The arguments of a `limit` step, and then the value that it finds; or a move with none. */
static const struct move *series_move(struct search *search, struct region *region, term limit)
{
    uint64_t key =
        hash_mix(hash_mix(limit->variables ? region_hash(region) : 0, search->effort), RULE_LIMIT);
    const struct move *known = table_get(&search->moves, limit, key).pointer;
    if (known)
        return known;
    struct draft draft = try_series(search, carrier(region, limit), limit);
    struct move *move = ARENA_NEW(search->arena, struct move, 1);
    *move = (struct move){0};
    if (draft.proof) {
        *move = move_of(RULE_LIMIT, draft.proof->arg, draft.proof->count);
        move->arg[move->count] = draft.premises[draft.proof->premise_count - 1].claim->arg[1];
    }
    if (draft.proof || spend(search, 0))
        table_put(&search->moves, limit, key, (union table_value){.pointer = move});
    return move;
}

term limit_value(struct search *search, struct region *region, term limit)
{
    const struct move *move = series_move(search, region, limit);
    return move->arg[move->count];
}

/* A side condition that fails says nothing of the claim. */
static struct result finish(struct search *search, struct draft *draft, prover *sides)
{
    draft_side(search, draft, sides);
    draft->failed = inconclusive(draft->failed);
    return draft_finish(search, draft, prove);
}

struct result by_series(const struct task *task)
{
    const struct move *move = series_move(task->search, task->goal.region, task->head);
    return move->count ? prove_by_move(task->search, task->goal, move) : NOT_APPLICABLE;
}

term limit_variable(const struct task *task)
{
    return fresh_variable(task->search, task->goal.region, task->head->arg[0]->name,
                          is_along_integers(task->head));
}

term near_point(struct terms *terms, term limit, term v)
{
    term range = limit->arg[0];
    term a = range->arg[0];
    term far = POW(NUMBER(2), NUMBER(FAR_OCTAVE));
    if (term_is_infinite(a))
        return a->arity ? AT_MOST(v, NEG(far)) : AT_MOST(far, v);
    term reach = DIV(terms->one, far);
    term around = term_between(terms, RANGE_OPEN_LOW | RANGE_OPEN_HIGH,
                               range->flags & RANGE_OPEN_LOW ? a : SUB(a, reach), v,
                               range->flags & RANGE_OPEN_HIGH ? a : ADD(a, reach));
    return range->flags ? around : AND(around, UNEQUAL(v, a));
}

/* The parameters that the ends of ranges and the conditions of branches compare the variable with.
 */
static struct term_list compared_parameters(const struct task *task, term v)
{
    struct search *search = task->search;
    term f = operand_at(search->terms, task->head, v);
    struct term_list parts = subterms(search, f, TOTALS | PIECEWISE_KINDS);
    struct term_list found = {0};
    for (size_t i = 0; i < parts.count; i++) {
        term t = parts.items[i];
        bool total = TERM_BIT(t->kind) & TOTALS;
        const term *sides = total ? t->arg[0]->arg : t->arg;
        size_t count = total || t->arity == 2 ? 2 : 1;
        for (size_t k = 0;
             k < count && (term_contains(sides[0], v) || term_contains(sides[count - 1], v)); k++)
            term_collect(search->arena, &found, sides[k], VARIABLES);
    }
    return found;
}

/* Near the point, and also beyond each such parameter that has no bound on that side. */
static term neighbourhood(const struct task *task, term v)
{
    struct terms *terms = task->search->terms;
    term range = task->head->arg[0];
    term near = near_point(terms, task->head, v);
    struct term_list parameters = compared_parameters(task, v);
    for (size_t i = 0; i < parameters.count; i++) {
        term p = parameters.items[i];
        struct span span = p == v ? (struct span){-1, 1} : span_of(task->goal.region, p);
        if (range->arg[0] == ENDLESS && span.hi > 1 << FAR_OCTAVE)
            near = AND(near, LESS(p, v));
        else if (range->arg[0] == terms->zero && range->flags == RANGE_OPEN_LOW &&
                 span.lo * (1 << FAR_OCTAVE) < 1 && p != v && is_positive(task->goal.region, p))
            near = AND(near, LESS(v, p));
    }
    return near;
}

struct result prove_equal(struct search *search, struct goal goal)
{
    struct result result =
        goal.claim->kind == TERM_EQUAL ? prove_identity(search, goal) : NOT_APPLICABLE;
    return result.proof ? result : prove(search, goal);
}

static struct result by_equal_operand_where(const struct task *task, term v, term g, term condition)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct draft draft =
        draft_step(search, task->goal, RULE_SQUEEZE,
                   TERMS(task->head, v, AND(neighbourhood(task, v), condition), g, g));
    return finish(search, &draft, prove_equal);
}

struct result by_equal_operand(const struct task *task, term v, term g)
{
    return by_equal_operand_where(task, v, g, task->search->terms->truth);
}

static bool has_totals(const struct task *task)
{
    return body_of(task->head)->kinds & HEAD_KINDS;
}

static term reduced(struct search *search, struct region *region, term t, unsigned depth);

static struct region *region_near(const struct task *task, term v)
{
    return region_assume(region_bind(task->goal.region, v), neighbourhood(task, v));
}

/* The limit's operand at v, with closed forms for its integrals, sums and limits; or NULL. */
static term closed_operand(const struct task *task, term v, bool thorough)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *near = region_near(task, v);
    term f = operand_at(terms, task->head, v);
    term g = f;
    struct term_list heads = outer_heads(search, f);
    for (size_t i = 0; i < heads.count; i++) {
        term head = heads.items[i];
        term closed = !term_contains(head, v)    ? NULL
                      : head->kind == TERM_LIMIT ? reduced(search, near, head, 0)
                                                 : closed_form(search, near, head);
        if (!closed && thorough && term_contains(head, v) && is_single(head, TOTALS))
            closed = head->kind == TERM_INTEGRAL ? exact_integral(search, near, head).value
                                                 : likely_value(search, near, head);
        g = closed ? term_replace(terms, g, head, closed) : g;
    }
    return g == f ? NULL : g;
}

static struct result by_closed_form(const struct task *task)
{
    term v = limit_variable(task);
    term g = closed_operand(task, v, false);
    return g ? by_equal_operand(task, v, g) : NOT_APPLICABLE;
}

static struct result by_exact_values(const struct task *task)
{
    term v = limit_variable(task);
    term g = closed_operand(task, v, true);
    return g ? by_equal_operand(task, v, g) : NOT_APPLICABLE;
}

/* The limit's operand at v, with the value of one partial sum or product; or NULL. */
static term summed_operand(const struct task *task, term v, struct partial_sum *plan)
{
    struct search *search = task->search;
    term f = operand_at(search->terms, task->head, v);
    struct term_list heads = outer_heads(search, f);
    for (size_t i = 0; i < heads.count; i++)
        if (term_contains(heads.items[i], v) &&
            plan_partial_sum(search, region_near(task, v), heads.items[i], v, plan))
            return term_replace(search->terms, f, plan->head, plan->value);
    return NULL;
}

static struct result by_partial_sum(const struct task *task)
{
    struct search *search = task->search;
    struct partial_sum plan;
    term v = limit_variable(task);
    term g = summed_operand(task, v, &plan);
    if (!g)
        return NOT_APPLICABLE;
    struct draft draft = draft_step(search, task->goal, RULE_SQUEEZE,
                                    TERMS(task->head, v, neighbourhood(task, v), g, g));
    if (draft_is_open(&draft))
        draft_give(&draft, inconclusive(prove(search, draft.premises[0])));
    if (draft_is_open(&draft))
        draft_give(&draft, inconclusive(prove_by_partial_sum(search, draft.premises[1], &plan)));
    return draft_finish(search, &draft, prove);
}

static bool has_powers(const struct task *task)
{
    return body_of(task->head)->kinds & TERM_BIT(TERM_POW);
}

/* The normal form leaves 0^u alone. */
static struct result without_powers_of_zero(const struct task *task)
{
    struct terms *terms = task->search->terms;
    term v = limit_variable(task);
    term f = operand_at(terms, task->head, v);
    struct term_list powers = subterms(task->search, f, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++)
        if (powers.items[i]->arg[0] == terms->zero && term_contains(powers.items[i], v)) {
            term g = term_replace(terms, f, powers.items[i], terms->zero);
            return by_equal_operand(task, v, g);
        }
    return NOT_APPLICABLE;
}

/* The normal form leaves a power alone unless it sees that the base is positive, and a base that
 * tends to 0 may need a series for that. */
static struct result with_exponentials(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term v = limit_variable(task);
    term f = operand_at(terms, task->head, v);
    term g = f;
    term condition = terms->truth;
    struct term_list powers = subterms(search, f, TERM_BIT(TERM_POW));
    for (size_t i = powers.count; i-- > 0;) {
        term base = powers.items[i]->arg[0];
        term exponent = powers.items[i]->arg[1];
        term positive = LESS(terms->zero, base);
        if (exponent->kind == TERM_NUMBER || !term_contains(base, v) ||
            is_positive(region_near(task, v), base) ||
            limit_value(search, task->goal.region,
                        limit_like(terms, task->head, v, IF(positive, terms->one, terms->zero))) !=
                terms->one)
            continue;
        condition = AND(positive, condition);
        g = term_replace(terms, g, powers.items[i], CALL(EXP, MUL(exponent, CALL(LOG, base))));
    }
    return g == f ? NOT_APPLICABLE : by_equal_operand_where(task, v, g, condition);
}

static bool has_quotients_with_parameters(const struct task *task)
{
    term f = body_of(task->head);
    return task->head->variables && (f->kinds & TERM_BIT(TERM_DIV)) && !(f->kinds & HEAD_KINDS);
}

/* The series do not see that a sum of fractions in the parameters is zero. */
static struct result in_one_fraction(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term v = limit_variable(task);
    term f = operand_at(terms, task->head, v);
    term g = in_lowest_terms(search, region_near(task, v), f);
    if (g == f || !limit_value(search, task->goal.region, limit_like(terms, task->head, v, g)))
        return NOT_APPLICABLE;
    return by_equal_operand(task, v, g);
}

static bool is_of_parts(const struct task *task)
{
    term f = body_of(task->head);
    return (TOTALS & TERM_BIT(f->kind)) && f->arg[0]->arg[2]->loose <= 1;
}

/* The whole product would only get bounds. */
static bool equates_a_product(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL && body_of(task->head)->kind == TERM_PRODUCT;
}

/* Where u, a function of the limit's variable, tends; it may be an infinity, or NULL. */
static term destination(const struct task *task, term u)
{
    struct terms *terms = task->search->terms;
    term range = task->head->arg[0];
    if (!u->loose)
        return u;
    term value = limit_value(task->search, task->goal.region,
                             APPLY(LIMIT, range_with(terms, range, terms->truth, u)));
    term angle =
        value ? NULL
              : limit_value(task->search, task->goal.region,
                            APPLY(LIMIT, range_with(terms, range, terms->truth, CALL(ATAN, u))));
    return !angle ? value : span_of(task->goal.region, angle).lo > 0 ? ENDLESS : NEG(ENDLESS);
}

/* The integral, sum or product of which the limit takes parts, or NULL. */
static term whole_of(const struct task *task)
{
    struct terms *terms = task->search->terms;
    term part = body_of(task->head);
    term range = part->arg[0];
    term lo = destination(task, range->arg[0]);
    term hi = destination(task, range->arg[1]);
    if (!lo || !hi || (lo == hi && term_is_infinite(lo)))
        return NULL;
    return term_unary(
        terms, part->kind,
        term_range(terms, range->name, range->flags & RANGE_INTEGER, lo, hi, range->arg[2]));
}

static struct result by_whole(const struct task *task)
{
    term whole = whole_of(task);
    if (!whole)
        return NOT_APPLICABLE;
    struct draft draft =
        draft_step(task->search, task->goal, RULE_PARTIAL, TERMS(task->head, whole));
    return finish(task->search, &draft, guess_alike);
}

static bool has_pieces(const struct task *task)
{
    return task->head->variables && (body_of(task->head)->kinds &
                                     (TERM_BIT(TERM_IF) | TERM_BIT(TERM_MIN) | TERM_BIT(TERM_MAX)));
}

/* The series know a branch only if enclosures show its condition. */
static struct result with_branches_settled(const struct task *task)
{
    struct search *search = task->search;
    term v = limit_variable(task);
    term f = operand_at(search->terms, task->head, v);
    term g = f;
    struct region *near = region_near(task, v);
    term piece = first_open_piece(search, near, &g);
    if (g != f && spend(search, 0))
        return by_equal_operand(task, v, g);
    term question = piece && piece->kind == TERM_IF && search->context.cuts++ < MOST_CASES
                        ? open_question(search, near, piece)
                        : NULL;
    return question && !term_contains(question, v)
               ? by(search, task->goal, RULE_CASES, TERMS(question))
               : NOT_APPLICABLE;
}

static bool has_totals_in_pieces(const struct task *task)
{
    return has_totals(task) && has_pieces(task);
}

static bool has_factorials(const struct task *task)
{
    term f = body_of(task->head);
    struct terms *terms = task->search->terms;
    return task->head->arg[0]->arg[0] == ENDLESS && !has_totals(task) &&
           ((f->functions & FUNCTION_BIT(GAMMA)) || (f->kinds & TERM_BIT(TERM_BINOMIAL)));
}

static bool has_parameters(const struct task *task)
{
    return task->head->variables && task->search->context.cuts < MOST_CASES;
}

/* Whether a power grows or decays is the sign of a logarithm, which enclosures miss at an open
 * end of a range. */
static struct result with_sign_of_rate(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term v = limit_variable(task);
    struct term_list powers =
        subterms(search, operand_at(terms, task->head, v), TERM_BIT(TERM_POW));
    for (size_t i = 0; i < 2 * powers.count; i++) {
        term base = powers.items[i / 2]->arg[0];
        if (!base->variables || term_contains(base, v) || !term_contains(powers.items[i / 2], v))
            continue;
        term rate =
            CALL(LOG, region_signs(task->goal.region, base) == MAY_BE_NEGATIVE ? NEG(base) : base);
        term fact = i % 2 ? LESS(terms->zero, rate) : LESS(rate, terms->zero);
        struct result sign = region_has(task->goal.region, fact)
                                 ? NOT_APPLICABLE
                                 : guess(search, goal_of(task->goal.region, fact));
        if (sign.proof)
            return by_lemma(search, task->goal, fact, sign, prove);
    }
    return NOT_APPLICABLE;
}

/* Rates of growth change where a parameter passes 0, 1 or -1. */
static struct result by_cases_of_parameter(const struct task *task)
{
    static const long turning_points[] = {0, 1, -1};
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct term_list variables = subterms(search, task->head, VARIABLES);
    search->context.cuts++;
    for (size_t k = 0; k < sizeof turning_points / sizeof *turning_points; k++)
        for (size_t i = 0; i < 2 * variables.count; i++) {
            term x = variables.items[i / 2];
            term c = NUMBER(turning_points[k]);
            term question = i % 2 ? LESS(c, x) : LESS(x, c);
            if (!region_shows(task->goal.region, question, BASE_PRECISION) &&
                !region_shows(task->goal.region, NOT(question), BASE_PRECISION))
                return by(search, task->goal, RULE_CASES, TERMS(question));
        }
    return NOT_APPLICABLE;
}

static const struct strategy limit_strategies[] = {
    {"sign of an exponent", has_parameters, 0, .run_on = by_sign_of_exponent, .final = true},
    {"branches near the point", has_totals_in_pieces, 0, .run_on = with_branches_settled,
     .final = true},
    {"closed form in a limit", has_totals, 0, .run_on = by_closed_form},
    {"partial product", equates_a_product, 0, .run_on = by_partial_sum},
    {"parts of a whole", is_of_parts, 0, .run_on = by_whole},
    {"partial sum", has_totals, 0, .run_on = by_partial_sum},
    {"Riemann sums", has_totals, 0, .run_on = by_riemann_sums},
    {"dominated convergence", has_totals, 0, .run_on = by_dominated_convergence},
    {"l'Hopital's rule", has_totals, 0, .run_on = by_hopital},
    {"exact values in a limit", has_totals, 0, .run_on = by_exact_values},
    {"powers of zero", has_powers, 0, .run_on = without_powers_of_zero},

    {"Stirling's ratios", has_factorials, 0, .run_on = by_stirling_ratios},
    {"limit by series", NULL, 0, .run_on = by_series},
    {"branches near the point", has_pieces, 0, .run_on = with_branches_settled},
    {"powers as exponentials", has_powers, 0, .run_on = with_exponentials, .final = true},
    {"one fraction", has_quotients_with_parameters, 0, .run_on = in_one_fraction},
    {"sign of a rate", has_parameters, 0, .run_on = with_sign_of_rate, .final = true},
    {"signs that a series needs", has_parameters, 0, .run_on = by_signs_of_rates, .final = true},
    {"cases of a parameter", has_parameters, 0, .run_on = by_cases_of_parameter, .final = true},
    {"cases of a sign", has_parameters, 0, .run_on = by_first_open_sign},
    {0},
};

static struct result remove_limit(const struct task *task)
{
    return task->head->kind == TERM_LIMIT             ? run_strategies(limit_strategies, *task)
           : task->head->kinds & TERM_BIT(TERM_LIMIT) ? by_inner_limits(task)
                                                      : NOT_APPLICABLE;
}

/* What the strategies would make of one limit, with no proof; or NULL. */
static term next_form(const struct task *task)
{
    struct terms *terms = task->search->terms;
    struct partial_sum plan;
    term v = limit_variable(task);
    term g = has_totals(task) ? closed_operand(task, v, false) : NULL;
    term whole = !g && is_of_parts(task) ? whole_of(task) : NULL;
    if (whole)
        return whole;
    g = g || !has_totals(task) ? g : summed_operand(task, v, &plan);
    return g ? limit_like(terms, task->head, v, g)
             : limit_value(task->search, task->goal.region, task->head);
}

/* t without its outer limits, or NULL. */
static term reduced(struct search *search, struct region *region, term t, unsigned depth)
{
    struct term_list heads = outer_heads(search, t);
    for (size_t i = 0; i < heads.count && t; i++) {
        if (heads.items[i]->kind != TERM_LIMIT)
            continue;
        term next =
            depth < MOST_FORMS
                ? next_form(&(struct task){.search = search, goal_of(region, t), heads.items[i]})
                : NULL;
        next = next ? reduced(search, region, next, depth + 1) : NULL;
        t = next ? term_replace(search->terms, t, heads.items[i], next) : NULL;
    }
    return t;
}

term limits_reduced(struct search *search, struct region *region, term t)
{
    return reduced(search, region, t, 0);
}

static struct proved_bounds bound_limit(struct search *search, struct region *region, term limit,
                                        term tolerance)
{
    struct terms *terms = search->terms;
    term value = limit->kind == TERM_LIMIT ? reduced(search, region, limit, 0) : NULL;
    struct proved_bounds b =
        value ? bound_term(search, region, value, tolerance) : (struct proved_bounds){0};
    if (b.lo)
        b.proof =
            remove_limit(&(struct task){.search = search,
                                        goal_of(region, term_between(terms, 0, b.lo, limit, b.hi)),
                                        limit})
                .proof;
    return b.proof ? b : (struct proved_bounds){0};
}

static bool may_have_limits(term head)
{
    return head->kind == TERM_LIMIT ||
           is_single(head, TOTALS | TERM_BIT(TERM_SUP) | TERM_BIT(TERM_INF) | TERM_BIT(TERM_LEAST));
}

const struct construct limits = {
    .owns = may_have_limits, .remove = remove_limit, .bound = bound_limit, .deny = prove_divergent};

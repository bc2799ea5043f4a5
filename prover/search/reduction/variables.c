/* Changes of variable. */
#include "search/reduction/reduction.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "search/limits/limits.h"

enum { MOST_CANDIDATES = 24, CHANGE_FUEL = 60, LEAST_GROWTH = 10, LARGEST_MEANING = 14 };
enum { LAST_FIRST_VALUE = 3, SMALLEST_NAMED = 5, MOST_NAMED = 2 };

/* A new variable takes the place of x, and stands for `meaning`. */
struct change {
    term x, meaning;
};

static bool has_value(struct reduction r, struct region *region, term t)
{
    return !(seen_signs(r, region, t) & OFTEN_UNDEFINED);
}

/* An exact constant bound on x, from one that is monotone in its variables; or `true`. Enclosures
 * would round it, and lose its strictness. */
static term exact_bound(struct reduction r, struct region *region, term x, term bound, bool upper)
{
    struct terms *terms = r.search->terms;
    struct term_list variables = subterms(r.search, bound, VARIABLES);
    for (size_t i = 0; i < variables.count; i++) {
        term y = variables.items[i];
        bool rises = seems_nonnegative(r, region, term_derivative(terms, bound, y));
        term end = constant_end(r.search, region, y, rises == upper).value;
        bound = term_is_infinite(end)
                    ? limit_value(r.search, region,
                                  APPLY(LIMIT, term_close(terms, y, 0, end, end,
                                                          WHERE(terms->truth, bound))))
                    : term_replace(terms, bound, y, end);
        if (!bound)
            return terms->truth;
    }
    for (unsigned closed = 0; closed < 2 && has_value(r, region, bound); closed++) {
        term fact = end_fact(terms, x, (struct end){bound, !closed}, upper);
        if (reduce(r, goal_of(region, fact)))
            return fact;
    }
    return terms->truth;
}

/* What the bounds on x say of the new variable t. With `constant`, t is x, and only constant bounds
 * count. */
static term carried_bounds(struct reduction r, struct region *region, struct change change, term t,
                           bool constant)
{
    struct terms *terms = r.search->terms;
    term facts = terms->truth;
    unsigned slope = seen_signs(r, region, term_derivative(terms, change.meaning, change.x));
    if (slope != MAY_BE_NEGATIVE && slope != MAY_BE_POSITIVE)
        return NULL;
    for (unsigned upper = 0; upper < 2; upper++) {
        struct end bounds[MOST_BOUNDS];
        size_t count = bounds_on(r, region, change.x, upper, bounds);
        for (size_t i = 0; i < count; i++) {
            term at = term_replace(terms, change.meaning, change.x, bounds[i].value);
            struct end end = {has_value(r, region, at) ? simplified(region, at) : NULL,
                              bounds[i].open};
            if (constant && at->variables)
                facts = AND(facts, term_replace(terms, exact_bound(r, region, change.x, at, upper),
                                                change.x, t));
            else if (end.value)
                facts = AND(facts, end_fact(terms, t, end, upper == (slope == MAY_BE_POSITIVE)));
        }
    }
    for (long level = 0; level < 2; level++) {
        term signs[] = {LESS(NUMBER(level), change.meaning), AT_MOST(NUMBER(level), change.meaning),
                        LESS(change.meaning, NUMBER(level)),
                        AT_MOST(change.meaning, NUMBER(level))};
        for (size_t i = 0; i < 4; i++)
            if (region_shows(region, signs[i], BASE_PRECISION) ||
                (constant && i % 2 == 0 && reduce(r, goal_of(region, signs[i]))))
                facts = AND(facts, term_replace(terms, signs[i], change.meaning, t)), i |= 1;
    }
    return facts;
}

/* The facts about x that cannot be solved for it. */
static term carried_relations(struct reduction r, struct region *region, term x, term value)
{
    struct terms *terms = r.search->terms;
    term facts = terms->truth;
    for (size_t i = 0; i < region->fact_count; i++) {
        term fact = region->facts[i];
        if (is_order(fact) && term_contains(fact, x) && !(fact->kinds & HEAD_KINDS) &&
            !isolate(r.search, region, SUB(fact->arg[1], fact->arg[0]), x))
            facts = AND(facts, term_replace(terms, fact, x, value));
    }
    return facts;
}

term bounds_in_order(struct reduction r, struct region *region, term x)
{
    struct terms *terms = r.search->terms;
    struct end lows[MOST_BOUNDS];
    struct end highs[MOST_BOUNDS];
    size_t low_count = bounds_on(r, region, x, false, lows);
    size_t high_count = bounds_on(r, region, x, true, highs);
    struct region *others = region_release(region, x);
    term facts = terms->truth;
    for (const struct end *lo = lows; lo < lows + low_count; lo++)
        for (const struct end *hi = highs; hi < highs + high_count; hi++) {
            term fact = term_binary(terms, lo->open || hi->open ? TERM_LESS : TERM_AT_MOST,
                                    lo->value, hi->value);
            if (fact->variables && !region_shows(others, fact, BASE_PRECISION) &&
                (region_shows(region, fact, BASE_PRECISION) ||
                 prove_linear(r.search, goal_of(region, fact)).proof))
                facts = AND(facts, fact);
        }
    return facts;
}

/* The variables of the factors whose sign is not evident. */
static size_t essential_variables(struct reduction r, struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    struct monomial content;
    struct polynomial p = polynomial_primitive(algebra, normal_form(algebra, t), &content);
    algebra->overflow = false;
    spend(r.search, 3.0 * (double)p.count);
    return subterms(r.search, polynomial_term(algebra, p), VARIABLES).count;
}

enum aim { ANY_CHANGE, FEWER_VARIABLES, CONSTANT_BOUNDS };

static const struct proof *reduce_in_normal_form(struct reduction r, struct goal goal)
{
    return is_order(goal.claim) ? reduce_by_factors(r, goal) : reduce(r, goal);
}

/* Where the old variable is gone but for its place in t's meaning, the claim is written with t. */
static const struct proof *reduce_changed(struct reduction r, struct goal goal, term shorter)
{
    const struct proof *proof =
        is_order(goal.claim) && shorter ? reduce_as(r, goal, shorter, reduce) : NULL;
    return proof || shorter ? proof : reduce_in_normal_form(r, goal);
}

static const struct proof *by_change(struct reduction r, struct goal goal, struct change change,
                                     enum aim aim)
{
    struct search *search = r.search;
    struct terms *terms = search->terms;
    term x = change.x;
    if (x->integer || is_remainder(x) || !spend(search, CHANGE_FUEL + goal.claim->size))
        return NULL;
    term t = next_variable(r, goal.region);
    struct region *wider = region_bind(goal.region, t);
    if (is_positive(goal.region, change.meaning))
        wider = region_assume(wider, LESS(terms->zero, t));
    term value = isolate(search, wider, SUB(change.meaning, t), x);
    term facts = value ? carried_bounds(r, goal.region, change, t, aim == CONSTANT_BOUNDS) : NULL;
    if (!facts)
        return NULL;
    if (aim != CONSTANT_BOUNDS)
        facts = AND(facts, carried_relations(r, goal.region, x, value));
    term kept = bounds_in_order(r, goal.region, x);
    struct draft draft = draft_step(search, goal_given(goal, kept), RULE_SUBSTITUTE,
                                    TERMS(x, change.meaning, t, value, facts));
    if (!draft_is_open(&draft))
        return NULL;
    struct goal changed = draft.premises[draft.proof->premise_count - 1];
    if (!is_order(changed.claim) ||
        (aim == FEWER_VARIABLES && essential_variables(r, changed.region, margin_of(changed)) >=
                                       essential_variables(r, goal.region, margin_of(goal))))
        return NULL;
    if (aim == ANY_CHANGE && goal.claim->functions &&
        simplified(changed.region, margin_of(changed))->size >
            2 * simplified(goal.region, margin_of(goal))->size + LEAST_GROWTH)
        return NULL;
    term shorter = term_replace(terms, margin_of(goal), change.meaning, t);
    const struct proof *proof =
        reduce_changed(r, changed, term_contains(shorter, x) ? NULL : shorter);
    return reduce_fact(r, goal, kept, reduce_sides(r, draft, proof));
}

const struct proof *reduce_alone(struct reduction r, struct goal goal)
{
    term x = subterms(r.search, goal.claim, VARIABLES).items[0];
    /* A plain bound is a part of this method. */
    if (is_plain_bound(goal.claim))
        return NULL;
    r.depth += !r.depth && !r.lent;
    r.lent = true;
    return by_change(r, goal, (struct change){x, x}, CONSTANT_BOUNDS);
}

static void add_candidate(struct search *search, struct term_list *list, term t)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == t)
            return;
    if (t->variables && t->kind != TERM_VARIABLE && list->count < MOST_CANDIDATES)
        ARENA_PUSH(search->arena, list->items, list->count, t);
}

/* The operands of functions and powers; and of an exponent, its divisors too. */
static struct term_list operands(struct search *search, term claim)
{
    struct term_list list = {0};
    struct term_list calls = subterms(search, claim, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW));
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        term last = t->arg[t->arity - 1];
        if (t->kind == TERM_POW && last->kind == TERM_NUMBER && last->integer)
            continue;
        struct term_list quotients = subterms(search, last, TERM_BIT(TERM_DIV));
        for (size_t j = 0; j < quotients.count && (t->kind == TERM_POW || CALLS(t, EXP)); j++)
            add_candidate(search, &list, quotients.items[j]->arg[1]);
        add_candidate(search, &list, last);
        add_candidate(search, &list, t->arg[0]);
        if (t->arg[0]->kind == TERM_VARIABLE && (CALLS(t, SQRT) || CALLS(t, LOG)))
            add_candidate(search, &list, t);
    }
    return list;
}

static const struct proof *by_any_change(struct reduction r, struct goal goal,
                                         struct term_list meanings, enum aim aim)
{
    const struct proof *proof = NULL;
    for (size_t i = 0; i < meanings.count && !proof; i++) {
        struct term_list variables = subterms(r.search, meanings.items[i], VARIABLES);
        for (size_t j = 0; j < variables.count && !proof; j++)
            if (aim == FEWER_VARIABLES
                    ? variables.count > 1 && meanings.items[i]->size <= LARGEST_MEANING
                    : meanings.items[i]->size <= LARGEST_MEANING / 2)
                proof =
                    by_change(r, goal, (struct change){variables.items[j], meanings.items[i]}, aim);
    }
    return proof;
}

const struct proof *reduce_by_fewer_variables(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    if (variables.count < 2 || !(goal.claim->kinds & (TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW))))
        return NULL;
    struct term_list meanings = operands(r.search, goal.claim);
    for (size_t i = 0; i < variables.count && variables.count <= 3; i++)
        for (size_t j = 0; j < i; j++) {
            term x = variables.items[i];
            term y = variables.items[j];
            if (is_positive(goal.region, x) || is_positive(goal.region, y))
                add_candidate(r.search, &meanings,
                              is_positive(goal.region, y) ? DIV(x, y) : DIV(y, x));
            if (goal.claim->functions & FUNCTION_BIT(EXP))
                add_candidate(r.search, &meanings, SUB(x, y));
        }
    return by_any_change(r, goal, meanings, FEWER_VARIABLES);
}

/* It seldom helps, and so counts as two choices. */
const struct proof *reduce_by_new_variable(struct reduction r, struct goal goal)
{
    return r.depth ? by_any_change(deeper(r), goal, operands(r.search, goal.claim), ANY_CHANGE)
                   : NULL;
}

/* The normal form does not see that p/(p - 1) is 1 + 1/(p - 1) in an exponent. With t = p - 1 it
 * does. */
const struct proof *reduce_by_plain_divisor(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list powers = subterms(r.search, goal.claim, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        struct term_list quotients =
            subterms(r.search, powers.items[i]->arg[1], TERM_BIT(TERM_DIV));
        for (size_t j = 0; j < quotients.count; j++) {
            term divisor = quotients.items[j]->arg[1];
            struct term_list variables = subterms(r.search, divisor, VARIABLES);
            if (variables.count == 1 && !divisor->functions &&
                normal_form(region_algebra(goal.region), divisor).count == 2 && r.nesting <= 4)
                return by_change(
                    r, goal,
                    (struct change){variables.items[0], seems_nonnegative(r, goal.region, divisor)
                                                            ? divisor
                                                            : NEG(divisor)},
                    ANY_CHANGE);
        }
    }
    return NULL;
}

/* Measures x from a bound that moves, or as a share of its range. */
static const struct proof *by_constant_range(struct reduction r, struct goal goal, term x)
{
    struct terms *terms = r.search->terms;
    struct end ends[2][MOST_BOUNDS];
    term lo = bounds_on(r, goal.region, x, false, ends[0]) ? ends[0]->value : NULL;
    term hi = bounds_on(r, goal.region, x, true, ends[1]) ? ends[1]->value : NULL;
    if (!(lo && lo->variables) && !(hi && hi->variables))
        return NULL;
    const struct proof *proof = NULL;
    if (lo && hi && reduce(r, goal_of(goal.region, LESS(lo, hi))))
        proof = by_change(r, goal, (struct change){x, DIV(SUB(x, lo), SUB(hi, lo))}, ANY_CHANGE);
    else if (lo && hi && !ends[0]->open && r.depth)
        proof = reduce_off_bound(r, goal, x, lo, false);
    if (!proof && !(lo && hi))
        proof = by_change(r, goal, (struct change){x, lo ? SUB(x, lo) : SUB(hi, x)}, ANY_CHANGE);
    return proof;
}

const struct proof *reduce_on_a_box(struct reduction r, struct goal goal)
{
    const struct proof *proof = NULL;
    for (size_t i = goal.region->variable_count; i-- > 0 && !proof;)
        if (term_contains(goal.claim, goal.region->variables[i]))
            proof = by_constant_range(r, goal, goal.region->variables[i]);
    return proof;
}

/* A claim may fail between the first integers, or have no logarithm at the very first. */
static const struct proof *by_first_value(struct reduction r, struct goal goal, term n, long last)
{
    long first = 0;
    term lo = constant_end(r.search, goal.region, n, false).value;
    return r.depth && term_to_long(lo, &first) && first >= 0 && first <= last
               ? reduce_off_bound(r, goal, n, lo, false)
               : NULL;
}

const struct proof *reduce_over_the_reals(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    term unrelaxed = NULL;
    for (size_t i = 0; i < variables.count && (variables.count > 1 || r.depth); i++) {
        term n = variables.items[i];
        if (!n->integer)
            continue;
        if ((goal.claim->functions & FUNCTION_BIT(GAMMA)) && r.depth && variables.count > 1 &&
            constant_end(r.search, goal.region, n, false).value == r.search->terms->zero &&
            !is_positive(goal.region, n))
            return by_first_value(r, goal, n, 0);
        struct draft draft =
            draft_step(r.search, goal, RULE_GENERALISE, TERMS(n, next_variable(r, goal.region)));
        if (!draft_is_open(&draft))
            continue;
        struct goal relaxed = draft.premises[draft.proof->premise_count - 1];
        if (is_order(relaxed.claim) && seems_nonnegative(r, relaxed.region, margin_of(relaxed)))
            return reduce_premises(r, draft, reduce);
        unrelaxed = unrelaxed ? unrelaxed : n;
    }
    size_t subgoals = *r.subgoals;
    const struct proof *proof = unrelaxed && variables.count > 1
                                    ? by_first_value(deeper(r), goal, unrelaxed, LAST_FIRST_VALUE)
                                    : NULL;
    *r.subgoals = subgoals; /* the other methods may still serve */
    return proof;
}

/* How t seems to compare with -1, 0 and 1, at its nearest. */
static term seeming_range(struct reduction r, struct region *region, term t)
{
    struct terms *terms = r.search->terms;
    term facts = terms->truth;
    for (unsigned upper = 0; upper < 2; upper++)
        for (long i = -1; i <= 1; i++) {
            struct end end = {NUMBER(upper ? i : -i), false};
            if (seen_signs(r, region, term_minus(terms, t, end.value)) !=
                (upper ? MAY_BE_NEGATIVE : MAY_BE_POSITIVE))
                continue;
            struct end open = {end.value, true};
            if (reduce(r, goal_of(region, end_fact(terms, t, open, upper))))
                end = open;
            else if (!reduce(r, goal_of(region, end_fact(terms, t, end, upper))))
                continue;
            facts = AND(facts, end_fact(terms, t, end, upper));
            break;
        }
    return facts;
}

/* Whether a variable in the place of t would take at least one other from the claim. */
static bool is_worth_naming(struct reduction r, term claim, term t, term v)
{
    term named = term_replace(r.search->terms, claim, t, v);
    bool wave = CALLS(t, SIN) || CALLS(t, COS);
    return t->variables && (wave || t->size >= SMALLEST_NAMED) && is_order(named) &&
           !is_plain_bound(named) && (wave || subterms(r.search, claim, VARIABLES).count > 1) &&
           subterms(r.search, named, VARIABLES).count <= subterms(r.search, claim, VARIABLES).count;
}

/* A subterm whose variables the claim has nowhere else may be any number in its range. */
static const struct proof *by_free_subterm(struct reduction r, struct goal goal, bool waves)
{
    struct term_list found = subterms(
        r.search, goal.claim, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW) | TERM_BIT(TERM_DIV));
    term v = next_variable(r, goal.region);
    unsigned tried = 0;
    for (size_t i = found.count;
         i-- > 0 && tried < MOST_NAMED && spend(r.search, goal.claim->size / 4.0);) {
        term t = found.items[i];
        if ((CALLS(t, SIN) || CALLS(t, COS)) != waves || !is_worth_naming(r, goal.claim, t, v) ||
            t == goal.claim->arg[0] || t == goal.claim->arg[1])
            continue;
        tried++;
        term range = seeming_range(r, goal.region, t);
        struct draft draft =
            draft_step(r.search, goal_given(goal, range), RULE_GENERALISE, TERMS(t, v));
        const struct proof *proof = reduce_fact(r, goal, range, reduce_premises(r, draft, reduce));
        if (proof)
            return proof;
    }
    return NULL;
}

const struct proof *reduce_by_free_wave(struct reduction r, struct goal goal)
{
    return by_free_subterm(r, goal, true);
}

const struct proof *reduce_by_free_subterm(struct reduction r, struct goal goal)
{
    return by_free_subterm(r, goal, false);
}

/* Compares an integral with a simpler one, for all its parameters at once. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/sequences/script.h"

#include <math.h>

enum { MOST_CANDIDATES = 80, MOST_HARDER = 6, CANDIDATE_FUEL = 200 };

static struct result by_move(struct search *search, struct goal goal, struct move move)
{
    struct draft draft = draft_step(search, goal, move.rule, move.arg, move.count);
    return inconclusive(draft_finish(search, &draft, prove_pointwise));
}

struct result prove_multiple(const struct integrand *in, term factor, term u)
{
    struct terms *terms = in->search->terms;
    return by_move(
        in->search, goal_of(in->region, EQUAL(in->integral, MUL(factor, u))),
        move_of(RULE_TERMWISE, TERMS(in->integral, in->x, factor, u, terms->zero, terms->zero)));
}

/* If only the upper end moves, numerical bounds up to a constant show that the lower end is tame.
 */
static struct result prove_part_of_constant(const struct integrand *in, struct goal goal)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    if (in->lo->variables || in->integral->arg[0]->arg[2]->variables || !in->hi->variables)
        return NOT_APPLICABLE;
    double reach = span_of(in->region, in->hi).hi;
    term edge = ADD(in->lo, terms->one);
    edge = reach < roughly(search, edge) ? exact_double(terms, reach) : edge;
    term range = in->integral->arg[0];
    term whole =
        APPLY(INTEGRAL, term_range(terms, range->name, range->flags, in->lo, edge, range->arg[2]));
    if (!bound_head(search, in->region, whole, terms->one).lo)
        return NOT_APPLICABLE;
    struct script script = script_for(search, goal);
    term defined = APPLY(DEFINED, whole);
    struct draft cases =
        script_have(&script, defined, prove(search, goal_of(goal.region, defined)))
            ? draft_step(search, script.goal, RULE_CASES, TERMS(AT_MOST(in->hi, edge)))
            : (struct draft){0};
    while (cases.proof && draft_is_open(&cases)) {
        size_t left = cases.proof->premise_count - cases.done;
        struct goal part = cases.premises[cases.done];
        draft_give(&cases,
                   left > 2 || prove_natural(search, part).proof
                       ? expected(search, part)
                       : by_move(search, part,
                                 left == 2 ? move_of(RULE_SPLIT, TERMS(whole, in->hi))
                                           : move_of(RULE_SPLIT, TERMS(in->integral, edge))));
    }
    return script_close(&script, draft_result(&cases));
}

/* Singular and infinite ends are set apart, and each is brought to infinity. */
struct result prove_convergence(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;

    struct integrand in = integrand_of(search, goal.region, task->head);
    if (goal.claim != APPLY(DEFINED, task->head))
        return NOT_APPLICABLE;
    struct move move;
    if (term_is_infinite(in.lo))
        return by_move(
            search, goal,
            term_is_infinite(in.hi)
                ? move_of(RULE_SPLIT, TERMS(in.integral, terms->zero))
                : move_of(RULE_SHIFT, TERMS(in.integral, terms->zero, NUMBER(-1), in.x)));
    if (in.f->kinds & TERM_BIT(TERM_FLOOR))
        return prove_convergence_with_jumps(&in, goal);
    bool endless = term_is_infinite(in.hi);
    struct result result =
        by_move(search, goal, move_of(endless ? RULE_CONVERGES : RULE_PROPER, TERMS(in.x)));
    if (!worth_going_on(search, result) || is_regular_at(&in, in.f, in.lo))
        return result;
    if (!endless && (result = prove_part_of_constant(&in, goal)).proof)
        return result;
    if (endless)
        return by_move(search, goal,
                       move_of(RULE_SPLIT, TERMS(in.integral, ADD(in.lo, terms->one))));
    struct change inversion = {ADD(in.lo, DIV(terms->one, in.x)), DIV(terms->one, SUB(in.x, in.lo)),
                               DIV(terms->one, SUB(in.hi, in.lo)), ENDLESS};
    return move_for_change(&in, inversion, &move) ? by_move(search, goal, move) : result;
}

/* f is this times *rest. */
static term fixed_factor(const struct integrand *in, term f, term *rest)
{
    struct terms *terms = in->search->terms;
    struct polynomial p = normal_form(region_algebra(in->inside), f);
    term factor = terms->one;
    for (size_t i = 0; p.count && i < p.items->count; i++)
        if (!term_contains(p.items->factors[i].atom, in->x))
            factor = MUL(factor, POW(p.items->factors[i].atom, p.items->factors[i].exponent));
    *rest = simplified(in->inside, DIV(f, factor));
    return factor;
}

/* The integral is a multiple of one whose integrand is free of the variables of `moved`, after a
 * change of variable if there is one. */
static struct result with_factor_outside(const struct task *task, const struct move *change,
                                         term moved)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *region = task->goal.region;
    struct integrand in = integrand_of(search, region, change ? change->arg[1] : task->head);
    in.inside = signed_inside(&in);
    term g = NULL;
    term factor = fixed_factor(&in, in.f, &g);
    if (term_moves(terms, g, moved))
        return NOT_APPLICABLE;
    term u = integral_of(&in, g);
    term value = MUL(factor, u);
    if (!change)
        return inconclusive(with_value(search, task->goal, task->head, value,
                                       prove_multiple(&in, factor, u), guess_alike));
    struct draft draft = draft_step(search, goal_of(region, EQUAL(task->head, value)), change->rule,
                                    change->arg, change->count);
    draft_side(search, &draft, prove_pointwise);
    if (draft_is_open(&draft))
        draft_give(&draft, prove_multiple(&in, factor, u));
    return inconclusive(
        with_value(search, task->goal, task->head, value, draft_result(&draft), guess_alike));
}

/* A linear change of variable may take a parameter out of the integrand, and into the ends. */
struct result prove_by_rescaling(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *region = task->goal.region;
    struct integrand in = integrand_of(search, region, task->head);
    struct term_list inner = inner_terms(&in);
    struct term_list origins = {0};
    struct term_list rates = {0};
    ARENA_PUSH(search->arena, origins.items, origins.count, terms->zero);
    for (size_t i = 0; i < inner.count; i++) {
        term origin = NULL;
        term rate = NULL;
        if (!read_scale(&in, inner.items[i], &origin, &rate))
            continue;
        if (origin != terms->zero)
            ARENA_PUSH(search->arena, origins.items, origins.count, origin);
        ARENA_PUSH(search->arena, rates.items, rates.count, rate);
    }
    term ends = ADD(term_is_infinite(in.lo) ? terms->zero : in.lo,
                    term_is_infinite(in.hi) ? terms->zero : SQUARE(in.hi));
    ends = ends->variables ? ends : task->head;
    struct result result =
        term_moves(terms, in.f, ends) ? with_factor_outside(task, NULL, ends) : NOT_APPLICABLE;
    for (size_t i = 0; i < origins.count * rates.count && i < MOST_CANDIDATES &&
                       result.kind == RESULT_NOT_APPLICABLE && spend(search, CANDIDATE_FUEL);
         i++) {
        term origin = origins.items[i / rates.count];
        term rate = rates.items[i % rates.count];
        struct move move;
        if ((origin->variables || rate->variables) && move_for_scale(&in, origin, rate, &move))
            result = with_factor_outside(task, &move, ADD(origin, rate));
    }
    return result;
}

struct comparison {
    struct integrand in;
    struct isolated side;
    struct goal goal;
};

static term ordered(const struct comparison *c, enum term_kind kind, term own, term other)
{
    struct terms *terms = c->in.search->terms;
    return c->side.from_above ? term_binary(terms, kind, own, other)
                              : term_binary(terms, kind, other, own);
}

/* That the integral has a value: by itself, or as its integrand lies between 0 and that of u. */
static struct result prove_integrable(const struct comparison *c, struct goal goal, term u)
{
    struct search *search = c->in.search;
    struct terms *terms = search->terms;
    struct result result = prove_convergence(&(struct task){search, goal, c->in.integral, NULL});
    term g = operand_at(terms, u, c->in.x);
    for (unsigned mirrored = 0; mirrored < 2 && !result.proof; mirrored++) {
        term other = mirrored ? NEG(g) : terms->zero;
        term ends[] = {other, mirrored ? integral_of(&c->in, other) : other, g, u};
        unsigned low = c->side.from_above ? 0 : 2;
        if (seems_false(search, goal_of(c->in.inside, ordered(c, TERM_AT_MOST, other, c->in.f))))
            continue;
        term bounds = term_between(terms, 0, ends[low + 1], c->in.integral, ends[3 - low]);
        result = by_lemma(search, goal, bounds,
                          by_move(search, goal_of(goal.region, bounds),
                                  move_of(RULE_COMPARE, TERMS(c->in.x, ends[low], ends[2 - low]))),
                          prove);
    }
    return result.proof ? result : expected(search, goal);
}

/* The integrand compares with that of u, and u with the bound; `primitive` may be NULL. */
static struct result by_comparison(const struct comparison *c, term u, term primitive,
                                   bool strictly)
{
    struct search *search = c->in.search;
    struct terms *terms = search->terms;
    term pointwise =
        ordered(c, strictly ? TERM_LESS : TERM_AT_MOST, c->in.f, operand_at(terms, u, c->in.x));
    struct goal inside = {c->in.inside, pointwise};
    if (seems_false(search, inside) || !prove_pointwise(search, inside).proof)
        return NOT_APPLICABLE;
    struct draft draft =
        draft_step(search, c->goal, RULE_TERMWISE,
                   TERMS(c->in.integral, c->in.x, terms->one, u, terms->zero, NUMBER(strictly)));
    if (draft_is_open(&draft))
        draft_give(&draft, prove_integrable(c, draft.premises[0], u));
    draft_side(search, &draft, prove_pointwise);
    if (primitive && draft_is_open(&draft)) {
        struct integrand other = c->in;
        other.integral = u;
        draft_give(&draft, by_move(search, draft.premises[draft.done],
                                   move_for_primitive(&other, primitive)));
    }
    return inconclusive(draft_finish(search, &draft, guess_alike));
}

static struct result compared_with(const struct comparison *c, term u, term primitive)
{
    struct result result = c->side.strict ? by_comparison(c, u, primitive, true) : NOT_APPLICABLE;
    return result.proof ? result : by_comparison(c, u, primitive, false);
}

static bool open_comparison(const struct task *task, struct comparison *c)
{
    c->goal = task->goal;
    c->in = integrand_of(task->search, task->goal.region, task->head);
    return is_isolated(task->goal.claim, task->head, &c->side);
}

/* If the bound is a function of an end, the integrand is compared with its slope. */
struct result prove_by_slope_of_bound(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct comparison c;
    struct result result = NOT_APPLICABLE;
    if (!open_comparison(task, &c) || (c.side.bound->kinds & HEAD_KINDS))
        return result;
    for (unsigned upper = 0; upper < 2; upper++) {
        term end = upper ? c.in.hi : c.in.lo;
        struct term_list variables = subterms(search, end, VARIABLES);
        for (size_t i = 0; i < variables.count && worth_going_on(search, result); i++) {
            term p = variables.items[i];
            term at[2];
            if (!solve_exactly(search, c.in.inside, SUB(end, c.in.x), p, at))
                continue;
            term primitive = term_replace(terms, upper ? c.side.bound : NEG(c.side.bound), p, *at);
            result = compared_with(
                &c, integral_of(&c.in, term_derivative(terms, primitive, c.in.x)), primitive);
        }
    }
    return result;
}

static void propose(const struct integrand *in, struct term_list *list, term part, term other)
{
    if (!other || term_is_infinite(other) || list->count == MOST_CANDIDATES)
        return;
    term h = term_replace(in->search->terms, in->f, part, other);
    for (size_t i = 0; i < list->count; i++)
        h = list->items[i] == h ? in->f : h;
    if (h != in->f)
        ARENA_PUSH(in->search->arena, list->items, list->count, h);
}

static term value_at(const struct integrand *in, term t, term end)
{
    return term_is_infinite(end) ? NULL : term_replace(in->search->terms, t, in->x, end);
}

/* A power, with its base's logarithm cut short after the first term that is not constant. */
static term laplace_form(const struct integrand *in, term power, term end)
{
    struct terms *terms = in->search->terms;
    term rate = term_derivative(terms, CALL(LOG, power->arg[0]), in->x);
    term change = MUL(simplified(in->region, value_at(in, rate, end)), SUB(in->x, end));
    if (change == terms->zero)
        change =
            MUL(simplified(in->region,
                           DIV(value_at(in, term_derivative(terms, rate, in->x), end), NUMBER(2))),
                SQUARE(SUB(in->x, end)));
    return MUL(POW(value_at(in, power->arg[0], end), power->arg[1]),
               CALL(EXP, MUL(power->arg[1], change)));
}

/* Constants in place of a part of the integrand, or else its tangents, parabolas and chord. */
static void propose_for_part(const struct integrand *in, struct term_list *list, term part,
                             bool lines)
{
    struct terms *terms = in->search->terms;
    term at[] = {value_at(in, part, in->lo), value_at(in, part, in->hi)};
    if (lines) {
        term slope = term_derivative(terms, part, in->x);
        for (unsigned i = 0; i < 2; i++) {
            term end = i ? in->hi : in->lo;
            if (!at[i])
                continue;
            term tangent = ADD(at[i], MUL(value_at(in, slope, end), SUB(in->x, end)));
            term bend = value_at(in, term_derivative(terms, slope, in->x), end);
            propose(in, list, part, tangent);
            if (part->function)
                propose(in, list, part,
                        ADD(tangent, MUL(DIV(bend, NUMBER(2)), SQUARE(SUB(in->x, end)))));
        }
        for (unsigned i = 0; part->kind == TERM_POW && i < 2; i++)
            if (at[i])
                propose(in, list, part, laplace_form(in, part, i ? in->hi : in->lo));
        if (at[0] && at[1])
            propose(
                in, list, part,
                ADD(at[0], MUL(DIV(SUB(at[1], at[0]), SUB(in->hi, in->lo)), SUB(in->x, in->lo))));
        return;
    }
    if (part->kind == TERM_MIN || part->kind == TERM_MAX || part->kind == TERM_FLOOR) {
        propose(in, list, part, part->arg[0]);
        propose(in, list, part, part->arity > 1 ? part->arg[1] : SUB(part->arg[0], terms->one));
    }
    struct span span = span_of(in->inside, part);
    for (unsigned i = 0; i < 2; i++) {
        double extreme = i ? span.hi : span.lo;
        propose(in, list, part, at[i]);
        if (isfinite(extreme))
            propose(in, list, part,
                    extreme == 0 ? terms->zero
                                 : round_double(terms, extreme, 6, i ? MPFR_RNDU : MPFR_RNDD));
    }
}

static struct term_list simpler_integrands(const struct comparison *c)
{
    const struct integrand *in = &c->in;
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list list = {0};
    struct term_list parts = subterms(search, in->f, TERM_BIT(TERM_IF + 1) - TERM_BIT(TERM_ADD));
    struct term_list parameters = subterms(search, in->f, VARIABLES);
    for (size_t i = 0; i < parts.count; i++)
        if (term_contains(parts.items[i], in->x))
            propose_for_part(in, &list, parts.items[i], false);
    for (size_t i = 0; i < 2 * parameters.count; i++)
        if (parameters.items[i / 2] != in->x)
            propose(in, &list, parameters.items[i / 2],
                    constant_end(search, in->region, parameters.items[i / 2], i % 2).value);
    if (!term_is_infinite(in->lo) && !term_is_infinite(in->hi))
        propose(in, &list, in->f, DIV(c->side.bound, SUB(in->hi, in->lo)));
    for (size_t i = 0; i < parts.count; i++)
        if (term_contains(parts.items[i], in->x) && parts.items[i]->kind >= TERM_POW)
            propose_for_part(in, &list, parts.items[i], true);
    return list;
}

/* The integral of h, exactly or as a multiple of one that has no parameters; or NULL. */
static term about(const struct integrand *in, term h)
{
    struct terms *terms = in->search->terms;
    term u = integral_of(in, h);
    term value =
        u->variables ? closed_form(in->search, in->region, u) : approximation(in->search, u);
    if (value || !u->variables)
        return value;
    term factor = fixed_factor(in, h, &h);
    u = integral_of(in, h);
    value = u->variables ? NULL : approximation(in->search, u);
    return value ? MUL(factor, value) : NULL;
}

static struct result if_promising(const struct comparison *c, term u, term value)
{
    return value && !seems_false(c->in.search, goal_of(c->in.region, ordered(c, TERM_AT_MOST, value,
                                                                             c->side.bound)))
               ? compared_with(c, u, NULL)
               : NOT_APPLICABLE;
}

static bool is_comparable(const struct comparison *c, term h)
{
    struct terms *terms = c->in.search->terms;
    return !region_shows(c->in.inside, NOT(domain_of(terms, h)), BASE_PRECISION) &&
           !seems_false(c->in.search, goal_of(c->in.inside, ordered(c, TERM_AT_MOST, c->in.f, h)));
}

/* The integrand with one part of it, or one parameter, replaced by a bound on that. */
struct result prove_by_domination(const struct task *task)
{
    struct search *search = task->search;
    struct comparison c;
    if (!open_comparison(task, &c) || c.in.f->size > LARGEST_INTEGRAND)
        return NOT_APPLICABLE;
    if (is_single(c.side.bound, TERM_BIT(TERM_INTEGRAL)))
        return compared_with(&c, c.side.bound, NULL);
    struct term_list list = simpler_integrands(&c);
    struct term_list harder = {0};
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < list.count && !result.proof && spend(search, CANDIDATE_FUEL); i++) {
        term h = list.items[i];
        if (!is_comparable(&c, h))
            continue;
        term u = integral_of(&c.in, h);
        term value = about(&c.in, h);
        if (value)
            result = if_promising(&c, u, value);
        else if (u->variables)
            ARENA_PUSH(search->arena, harder.items, harder.count, u);
    }
    for (size_t i = 0; i < harder.count && i < MOST_HARDER && worth_going_on(search, result); i++)
        result = if_promising(&c, harder.items[i],
                              exact_integral(search, c.in.region, harder.items[i]).value);
    return result;
}

/* For f = g w', where w is a sine or cosine and g is monotone, f compares with the slope of g (w +
 * 1) or of g (w - 1). This is the second mean-value theorem. */
struct result prove_by_parts(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct comparison c;
    struct result result = NOT_APPLICABLE;
    if (!open_comparison(task, &c))
        return result;
    struct term_list calls = subterms(search, c.in.f, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < 2 * calls.count && worth_going_on(search, result); i++) {
        term wave = calls.items[i / 2];
        if (!is_wave(wave) || !term_contains(wave, c.in.x))
            continue;
        term w = CALLS(wave, SIN) ? CALL(COS, wave->arg[0]) : CALL(SIN, wave->arg[0]);
        term g = simplified(c.in.inside, DIV(c.in.f, term_derivative(terms, w, c.in.x)));
        term primitive = MUL(g, ADD(w, NUMBER(i % 2 ? -1 : 1)));
        if (!(g->functions & WAVES))
            result = compared_with(
                &c, integral_of(&c.in, term_derivative(terms, primitive, c.in.x)), primitive);
    }
    return result;
}

/* Exact bounds on an integral, from the side of the comparison. */
static struct term_list bounds_on_part(const struct comparison *whole, struct region *region,
                                       term part)
{
    struct search *search = whole->in.search;
    struct comparison c = {integrand_of(search, region, part), whole->side, whole->goal};
    struct term_list list = simpler_integrands(&c);
    struct term_list values = {0};
    unsigned harder = 0;
    for (size_t i = 0; i < list.count && spend(search, CANDIDATE_FUEL); i++) {
        term h = list.items[i];
        if ((h->kinds & PIECEWISE_KINDS) || !is_comparable(&c, h))
            continue;
        term u = integral_of(&c.in, h);
        term value = closed_form(search, region, u);
        if (!value && harder++ < MOST_HARDER / 2)
            value = exact_integral(search, region, u).value;
        if (value) {
            ARENA_PUSH(search->arena, values.items, values.count, u);
            ARENA_PUSH(search->arena, values.items, values.count, value);
        }
    }
    return values;
}

/* The goal has the sum of two integrals in place of its own. */
static struct result by_bounds_on_parts(const struct comparison *c, struct goal goal,
                                        const term parts[2])
{
    struct search *search = c->in.search;
    struct terms *terms = search->terms;
    struct term_list bounds[2] = {bounds_on_part(c, goal.region, parts[0])};
    bounds[1] = bounds[0].count ? bounds_on_part(c, goal.region, parts[1]) : bounds[0];
    unsigned tried = 0;
    for (size_t i = 0;
         i < bounds[0].count * bounds[1].count / 4 && tried < MOST_HARDER / 2 && spend(search, 0);
         i++) {
        const term *chosen[] = {bounds[0].items + 2 * (i / (bounds[1].count / 2)),
                                bounds[1].items + 2 * (i % (bounds[1].count / 2))};
        term total = ordered(c, goal.claim->kind, ADD(chosen[0][1], chosen[1][1]), c->side.bound);
        if (seems_false(search, goal_of(goal.region, total)))
            continue;
        tried++;
        struct script script = script_for(search, goal);
        bool good = script_have(&script, total, expected(search, goal_of(goal.region, total)));
        for (unsigned k = 0; good && k < 2; k++) {
            struct comparison part = {
                integrand_of(search, goal.region, parts[k]),
                {chosen[k][1], c->side.from_above, false},
                {goal.region, ordered(c, TERM_AT_MOST, parts[k], chosen[k][1])}};
            good = script_have(&script, part.goal.claim, compared_with(&part, chosen[k][0], NULL));
        }
        if (good)
            return inconclusive(script_finish(&script, prove_linear));
    }
    return NOT_APPLICABLE;
}

/* Another simpler integrand on each side of the middle, of 1, or of a parameter. */
struct result prove_by_two_ranges(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct comparison c;
    if (!open_comparison(task, &c) || c.in.f->size > LARGEST_INTEGRAND ||
        search->context.guessing || (c.side.bound->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    struct term_list points = subterms(search, c.in.f, VARIABLES);
    ARENA_PUSH(search->arena, points.items, points.count, terms->one);
    if (!term_is_infinite(c.in.lo) && !term_is_infinite(c.in.hi))
        ARENA_PUSH(search->arena, points.items, points.count,
                   DIV(ADD(c.in.lo, c.in.hi), NUMBER(2)));
    struct result result = NOT_APPLICABLE;
    for (size_t i = points.count; i-- > 0 && worth_going_on(search, result);) {
        term at = points.items[i];
        term within = term_between(terms, RANGE_OPEN_LOW | RANGE_OPEN_HIGH, c.in.lo, at, c.in.hi);
        if (at == c.in.x || within == terms->falsity)
            continue;
        struct script script = script_for(search, c.goal);
        if (!is_shown(search, c.in.region, within)) {
            /* The other case must do without the cut. */
            struct draft cases = draft_step(search, c.goal, RULE_CASES, TERMS(NOT(within)));
            if (at != terms->one || !within->variables || within->kind == TERM_AND ||
                is_shown(search, c.in.region, NOT(within)))
                continue;
            draft_side(search, &cases, guess);
            if (!script_append(&script, &cases))
                continue;
        }
        term parts = script_step(&script, expected, RULE_SPLIT, TERMS(c.in.integral, at))
                         ? script.goal.claim->arg[!c.side.from_above]
                         : NULL;
        if (parts && parts->kind == TERM_ADD)
            result = script_close(&script, by_bounds_on_parts(&c, script.goal, parts->arg));
    }
    return result;
}

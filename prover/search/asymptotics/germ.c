/* Near an end, the variable becomes a small t > 0. Functions give way to their series until the
 * margin's leading term shows, and the margin is then divided by its size. */
#include "search/engine/strategies.h"

#include "checker/enclosure/series.h"
#include "search/asymptotics/scales.h"
#include "search/boxes/branch.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/logic/instances.h"

#include <math.h>

enum { MOST_ROUNDS = 5, LARGEST_FORM = 1500, REMAINDER_DIGITS = 4 };
enum { ROUND_FUEL = 100, FIRST_BOX_FUEL = 5000 };

#define FUNCTION_KINDS (TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW))

struct germ {
    struct search *search;
    term t;
    long order;
    unsigned round;
    bool *hopeless; /* set if the leading term has the wrong sign */
};

static struct result prove_germ(struct germ germ, struct goal goal);

static struct result finish(struct germ germ, struct goal goal, const struct factored *f)
{
    struct search *search = germ.search;
    struct terms *terms = search->terms;
    term dominant = NULL;
    term rest = scales_divided(goal.region, f->rest, germ.t, &dominant);
    struct goal bounded = {goal.region, term_binary(terms, goal.claim->kind, terms->zero, rest)};
    struct result result = prove_natural(search, bounded);
    struct span at_end =
        span_of(region_assume(goal.region, AT_MOST(germ.t, POW(NUMBER(2), NUMBER(-4000)))), rest);
    *germ.hopeless |= at_end.hi < 0 && goal.claim->kind != TERM_UNEQUAL;
    struct branching branching;
    bool several = linked_variables(search, goal.region, rest).count > 1;
    if (!result.proof && (at_end.lo > 0 || (several && at_end.hi > 1e-30)) &&
        branching_init(search, &branching, bounded, BASE_PRECISION)) {
        branching.budget = fmin(branching.budget, FIRST_BOX_FUEL * pow(4, search->effort));
        branching_run(search, &branching);
        if (branching.end == BRANCH_PROVED)
            result = branching_proof(search, &branching, bounded);
        else if (several && branching.end != BRANCH_FALSE && germ.round)
            result = guess(search, bounded);
    }
    return prove_as_product(search, goal, MUL(f->factor, dominant), f->signs, rest, result);
}

/* The step that expands f at infinity or at a branch point, if it has such an expansion. */
static struct draft expand_far(struct germ germ, struct goal goal, term f)
{
    struct search *search = germ.search;
    struct terms *terms = search->terms;
    term u = f->arg[f->arity - 1];
    struct span span = span_of(goal.region, u);
    bool odd = CALLS(f, ERF) || CALLS(f, ATAN) || CALLS(f, ASIN);
    double far = CALLS(f, ASIN) ? 1 : HUGE_VAL;
    if (odd && span.lo <= -far && span.hi < 0)
        return draft_step(search, goal, RULE_REWRITE,
                          TERMS(f, NEG(term_call(terms, f->function, NULL, NEG(u)))));
    if (span.hi < far || span.lo <= 0)
        return (struct draft){0};
    return draft_step(search, goal, RULE_ASYMPTOTIC,
                      TERMS(f, NUMBER(germ.order / 2), fresh_remainder(search)));
}

static struct draft expand_smooth(struct germ germ, struct goal goal, term f)
{
    struct search *search = germ.search;
    struct terms *terms = search->terms;
    mpfi_t range;
    mpfi_init2(range, BASE_PRECISION);
    bool smooth = series_remainder(goal.region, f, germ.t, (unsigned)germ.order, range);
    term lo = smooth ? round_to_digits(terms, &range->left, REMAINDER_DIGITS, MPFR_RNDD) : NULL;
    term hi = smooth ? round_to_digits(terms, &range->right, REMAINDER_DIGITS, MPFR_RNDU) : NULL;
    mpfi_clear(range);
    spend(search, 5.0 * (double)(germ.order * germ.order));
    if (!lo || !hi)
        return (struct draft){0};
    return draft_step(search, goal, RULE_TAYLOR,
                      TERMS(f, germ.t, NUMBER(germ.order), lo, hi, fresh_remainder(search)));
}

static struct result expand_functions(struct germ germ, struct goal goal, const term *functions,
                                      size_t count, bool expanded);

/* Of the table's expansions of f, the one whose remainder is least as t vanishes. */
static const struct instance *best_expansion(struct germ germ, struct goal goal, term f,
                                             struct instances *found)
{
    struct terms *terms = germ.search->terms;
    const struct instance *best = NULL;
    double least = HUGE_VAL;
    find_expansions(germ.search, goal, f, found);
    for (size_t i = 0; i < found->count; i++) {
        term range = found->items[i].fact->arg[0];
        term spread = SUB(term_open(terms, range, range->arg[1])->arg[1]->arg[1],
                          term_open(terms, range, range->arg[0])->arg[1]->arg[1]);
        struct span span = span_of(goal.region, term_replace(terms, simplified(goal.region, spread),
                                                             germ.t, POW(NUMBER(2), NUMBER(-60))));
        double size = fmax(-span.lo, span.hi);
        if (!best || size < least)
            best = &found->items[i], least = size;
    }
    return best;
}

static struct result expand_by_lemma(struct germ germ, struct goal goal,
                                     const struct instance *expansion, const term *functions,
                                     size_t count)
{
    struct search *search = germ.search;
    term r = fresh_remainder(search);
    term equation = term_open(search->terms, expansion->fact->arg[0], r)->arg[1];
    struct draft obtain =
        draft_step(search, goal_of(region_assume(goal.region, expansion->fact), goal.claim),
                   RULE_OBTAIN, TERMS(expansion->fact, r));
    if (draft_is_open(&obtain)) {
        struct draft rewrite = draft_step(search, obtain.premises[0], RULE_REWRITE,
                                          TERMS(equation->arg[0], equation->arg[1]));
        draft_side(search, &rewrite, prove_natural);
        if (draft_is_open(&rewrite))
            draft_give(&rewrite, expand_functions(germ, rewrite.premises[rewrite.done], functions,
                                                  count, true));
        draft_give(&obtain, draft_result(&rewrite));
    }
    return from_instance(search, goal, expansion, draft_result(&obtain));
}

/* Whether f is a function of something that vanishes with t, smoothly or not. */
static bool has_small_operand(struct germ germ, struct goal goal, term f)
{
    struct terms *terms = germ.search->terms;
    if (!CALLS(f, EXP) && !CALLS(f, SIN) && !CALLS(f, COS) && !CALLS(f, ATAN))
        return false;
    term size = APPLY(ABS, f->arg[0]);
    struct region *near =
        region_assume(goal.region, AT_MOST(germ.t, POW(NUMBER(2), NUMBER(-4000))));
    return span_of(goal.region, size).hi < 1 && span_of(near, size).hi < 1e-9;
}

/* Puts `to` for `from`, given the fact that w is the operand. */
static struct draft draft_exchange(struct search *search, struct goal goal, term from, term to,
                                   term w, term operand)
{
    struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(from, to));
    if (draft_is_open(&draft)) {
        struct result equal = prove_natural(search, draft.premises[0]);
        draft_give(&draft, equal.proof
                               ? equal
                               : by(search, draft.premises[0], RULE_REWRITE, TERMS(w, operand)));
    }
    return draft;
}

/* Names the operand w, takes the series in w, and puts the operand back. */
static struct result expand_in_operand(struct germ germ, struct goal goal, const term *functions,
                                       size_t count)
{
    enum { STEPS = 5, HIGHEST_ORDER = 4 };
    struct search *search = germ.search;
    struct terms *terms = search->terms;
    term f = functions[count];
    term u = f->arg[0];
    term w = fresh_variable(search, goal.region, "w", false);
    term of_w = term_call(terms, f->function, NULL, w);
    term named = APPLY(
        EXISTS, term_close(terms, w, 0, NUMBER(-1), terms->one, WHERE(terms->truth, EQUAL(w, u))));
    struct germ in_w = {search, w, germ.order < HIGHEST_ORDER ? germ.order : HIGHEST_ORDER, 0,
                        NULL};
    struct draft steps[STEPS];
    size_t done = 0;
    for (; done < STEPS; done++) {
        struct draft *step = &steps[done];
        *step = done == 0   ? draft_step(search, goal, RULE_HAVE, TERMS(named))
                : done == 1 ? draft_step(search, goal, RULE_OBTAIN, TERMS(named, w))
                : done == 2 ? draft_exchange(search, goal, f, of_w, w, u)
                : done == 3 ? expand_smooth(in_w, goal, of_w)
                            : draft_exchange(search, goal, w, u, w, u);
        if (!done && draft_is_open(step))
            draft_give(step, by(search, step->premises[0], RULE_WITNESS, TERMS(u)));
        if (!draft_is_open(step))
            return NOT_APPLICABLE;
        goal = step->premises[step->done];
    }
    struct result result = expand_functions(germ, goal, functions, count, true);
    while (done-- > 0) {
        draft_give(&steps[done], result);
        result = draft_result(&steps[done]);
    }
    return result;
}

/* Expands, from the outside in, those of the first `count` functions that the claim still has. */
static struct result expand_functions(struct germ germ, struct goal goal, const term *functions,
                                      size_t count, bool expanded)
{
    while (count-- > 0) {
        term f = functions[count];
        bool polynomial = f->kind == TERM_POW && f->arg[1]->kind == TERM_NUMBER &&
                          f->arg[1]->integer && literal_sign(f->arg[1]) > 0;
        if (polynomial || !term_contains(f, germ.t) || !term_contains(goal.claim, f))
            continue;
        struct draft draft = expand_smooth(germ, goal, f);
        bool is_smooth = draft.proof;
        if (!is_smooth)
            draft = expand_far(germ, goal, f);
        struct instances found = {0};
        const struct instance *expansion =
            draft.proof ? NULL : best_expansion(germ, goal, f, &found);
        if (expansion)
            return expand_by_lemma(germ, goal, expansion, functions, count);
        if (!draft.proof && germ.order > 2 && has_small_operand(germ, goal, f))
            return expand_in_operand(germ, goal, functions, count);
        if (!draft.proof)
            continue;
        draft_side(germ.search, &draft, guess);
        if (!draft_is_open(&draft))
            return draft_result(&draft);
        struct goal next = draft.premises[draft.done];
        if (draft.proof->rule == RULE_REWRITE) {
            struct terms *terms = germ.search->terms;
            term *with_mirror = ARENA_NEW(germ.search->arena, term, count + 1);
            for (size_t i = 0; i < count; i++)
                with_mirror[i] = functions[i];
            with_mirror[count++] = term_call(terms, f->function, NULL, NEG(f->arg[0]));
            functions = with_mirror;
        }
        draft_give(&draft, expand_functions(germ, next, functions, count, true));
        return draft_result(&draft);
    }
    germ.round++;
    return expanded ? prove_germ(germ, goal) : NOT_APPLICABLE;
}

static struct result substitute(struct germ germ, struct goal goal, term x, term of_x, term of_t,
                                term reach)
{
    struct terms *terms = germ.search->terms;
    term range = term_between(terms, RANGE_OPEN_LOW, terms->zero, germ.t, reach);
    struct draft draft =
        draft_step(germ.search, goal, RULE_SUBSTITUTE, TERMS(x, of_x, germ.t, of_t, range));
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct result result = prove_germ(germ, draft.premises[draft.proof->premise_count - 1]);
    if (result.proof)
        draft_side(germ.search, &draft, prove);
    draft_give(&draft, result);
    return result.proof ? draft_result(&draft) : result;
}

/* Whether some function's operand has the square root of t, which is not smooth. */
static bool needs_root(struct germ germ, struct term_list functions)
{
    struct terms *terms = germ.search->terms;
    for (size_t i = 0; i < functions.count; i++) {
        term operand = functions.items[i]->arg[0];
        if (term_contains(operand, CALL(SQRT, germ.t)) ||
            term_contains(operand, POW(germ.t, FRACTION(1, 2))))
            return true;
    }
    return false;
}

static struct result prove_germ(struct germ germ, struct goal goal)
{
    struct search *search = germ.search;
    struct terms *terms = search->terms;
    struct factored f;
    if (!term_is_comparison(goal.claim))
        return prove_natural(search, goal);
    if (!spend(search, ROUND_FUEL) || !factor_margin(search, goal, &f) ||
        f.rest.count > LARGEST_FORM)
        return NOT_APPLICABLE;
    struct result result = finish(germ, goal, &f);
    if (result.proof || *germ.hopeless || germ.round == MOST_ROUNDS)
        return result;
    term rest = scales_spelled(goal.region, f.rest, germ.t);
    struct goal spelled = {goal.region, term_binary(terms, goal.claim->kind, terms->zero, rest)};
    struct term_list functions = subterms(search, rest, FUNCTION_KINDS);
    if (needs_root(germ, functions)) {
        term t = germ.t;
        term reach = exact_double(terms, exp2(ceil(log2(span_of(goal.region, t).hi) / 2)));
        germ.t = fresh_variable(search, goal.region, "s", false);
        germ.round++;
        result = substitute(germ, spelled, t, CALL(SQRT, t), SQUARE(germ.t), reach);
    } else {
        result = expand_functions(germ, spelled, functions.items, functions.count, false);
    }
    return prove_as_product(search, goal, f.factor, f.signs, rest, result);
}

struct approach {
    term x, end;
    bool upper;
    bool hopeless;
};

/* The goal's region lies within `reach` of the end. */
static struct result prove_within(struct search *search, struct goal goal, struct approach *a,
                                  term reach)
{
    static const long orders[] = {2, 4, 6, 9, 12};
    struct terms *terms = search->terms;
    term t = fresh_variable(search, goal.region, "t", false);
    term sign = NUMBER(a->upper ? 1 : -1);
    bool endless = term_is_infinite(a->end);
    term of_x = endless    ? DIV(sign, a->x)
                : a->upper ? term_minus(terms, a->end, a->x)
                           : term_minus(terms, a->x, a->end);
    term of_t = endless ? DIV(sign, t) : a->upper ? SUB(a->end, t) : ADD(a->end, t);
    struct result result = NOT_APPLICABLE;
    size_t count = search->effort ? sizeof orders / sizeof *orders : 4;
    for (size_t i = 0; !result.proof && i < count && !a->hopeless && spend(search, 0); i++) {
        /* The normal forms of long series are large, and of no use to the next attempt. */
        struct arena scratch = {0};
        result = substitute((struct germ){search, t, orders[i], 0, &a->hopeless},
                            goal_of(region_copy(goal.region, &scratch), goal.claim), a->x, of_x,
                            of_t, reach);
        arena_clear(&scratch);
    }
    return result;
}

static struct result prove_approach(struct search *search, struct goal goal, struct approach *a)
{
    struct terms *terms = search->terms;
    struct span span = span_of(goal.region, a->x);
    bool endless = term_is_infinite(a->end);
    double width = endless ? 1 / fmax(a->upper ? span.lo : -span.hi, 1) : span.hi - span.lo;
    long octave = (long)fmax(3, fmin(-ceil(log2(width)), 1000));
    for (long turn = 0; turn < 3 + search->effort && !a->hopeless; turn++) {
        octave += 4 * turn * turn;
        term small = POW(NUMBER(2), NUMBER(-octave));
        term edge = endless    ? DIV(NUMBER(a->upper ? 1 : -1), small)
                    : a->upper ? SUB(a->end, small)
                               : ADD(a->end, small);
        term near = a->upper ? AT_MOST(edge, a->x) : AT_MOST(a->x, edge);
        bool whole = region_shows(goal.region, near, BASE_PRECISION);
        struct draft cases =
            whole ? (struct draft){0} : draft_step(search, goal, RULE_CASES, TERMS(near));
        if (cases.proof && cases.proof->premise_count == 3)
            draft_give(&cases, prove(search, cases.premises[0]));
        if (!whole && !cases.proof)
            return draft_result(&cases);
        struct search_context context = search->context;
        const struct suspect *suspects = search->suspects;
        search->context.guesses_left--;
        search->context.guessing = true;
        struct result result =
            prove_within(search, whole ? goal : cases.premises[cases.done], a, small);
        search->context = context;
        search->suspects = suspects;
        draft_give(&cases, result);
        if (result.proof)
            return whole ? result : draft_finish(search, &cases, prove);
    }
    if (!a->hopeless)
        note_shortage(search, SHORT_OF_DEPTH);
    /* The series drop the constraints, so the claim may yet hold because its failure would break
     * one. */
    return a->hopeless && !has_relations(goal.region)
               ? failed(search, (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE,
                                                 .point = pin_add(search, NULL, a->x, a->end)})
               : (struct result){RESULT_STUCK, NULL, NULL};
}

struct result prove_near_end(struct search *search, struct goal goal, term variable, bool upper)
{
    struct terms *terms = search->terms;
    struct end end = constant_end(search, goal.region, variable, upper);
    if (!search->context.guesses_left) {
        note_shortage(search, SHORT_OF_DEPTH);
        return NOT_APPLICABLE;
    }
    if (!end.open)
        return by(search, goal, RULE_CASES,
                  TERMS(upper ? AT_MOST(end.value, variable) : AT_MOST(variable, end.value)));
    struct approach approach = {variable, end.value, upper, false};
    term bounds = implied_bounds(search, goal.region, goal.claim);
    if (bounds == terms->truth)
        return prove_approach(search, goal, &approach);
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(bounds));
    draft_side(search, &have, prove_natural);
    if (draft_is_open(&have))
        draft_give(&have, prove_approach(search, have.premises[have.done], &approach));
    return draft_result(&have);
}

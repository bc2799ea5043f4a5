/* Suprema and infima. One branch and bound finds the best point and proves the other side. */
#include "search/integrals/bounds.h"
#include "search/logic/alternatives.h"

#include "checker/exact/expand.h"
#include "checker/kernel/theorems.h"
#include "search/boxes/polish.h"
#include "search/boxes/separable.h"
#include "search/constraints/constraints.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/parametric/parametric.h"

#include <math.h>

enum { MOST_RESTARTS = 4, ROUGH_FUEL = 3000, LONGEST_EXPANSION = 2000, PARTIAL_SUM_TERMS = 64 };
enum { FINEST_FOR_BOXES = -120 };

/* Below this share of the value, binary64 cannot settle an optimum. */
static const double finest_share = 2e-13;

struct goal open_ranges(struct search *search, struct region *region, term ranges)
{
    struct terms *terms = search->terms;
    while (ranges->kind == TERM_RANGE) {
        term x = fresh_variable(search, region, ranges->name, ranges->flags & RANGE_INTEGER);
        region =
            region_assume(region_bind(region, x),
                          term_between(terms, ranges->flags, ranges->arg[0], x, ranges->arg[1]));
        ranges = term_open(terms, ranges, x);
    }
    return goal_of(region_assume(region, ranges->arg[0]), ranges->arg[1]);
}

/* Minimises f, or -f for a maximum. */
static bool start_optimising(struct search *search, struct branching *branching,
                             struct region *region, term f, bool maximum, double slack)
{
    struct terms *terms = search->terms;
    term level = fresh_remainder(search);
    term claim = maximum ? AT_MOST(f, NEG(level)) : AT_MOST(level, f);
    if (!branching_init(search, branching, goal_of(region, claim), BASE_PRECISION))
        return false;
    branching->level = level;
    branching->slack = slack;
    return true;
}

/* The first terms of a series, written out; or NULL. */
static term partial_sum(struct terms *terms, term series)
{
    term range = series->arg[0];
    term lo = range->arg[0];
    term hi = range->arg[1];
    term reach = NUMBER(PARTIAL_SUM_TERMS);
    term ends[] = {term_is_infinite(lo) ? SUB(term_is_infinite(hi) ? terms->zero : hi, reach) : lo,
                   term_is_infinite(hi) ? ADD(term_is_infinite(lo) ? terms->zero : lo, reach) : hi,
                   range->arg[2]};
    term sum = expand_ranges(terms, APPLY(SUM, term_remake(terms, range, ends)), LONGEST_EXPANSION);
    return sum->kinds & HEAD_KINDS ? NULL : sum;
}

/* f without its heads, exactly if that can be, else by fixed Gauss rules and partial sums. */
static term surrogate(struct search *search, struct region *region, term f)
{
    struct terms *terms = search->terms;
    f = expand_ranges(terms, f, LONGEST_EXPANSION);
    term exact = closed_form(search, region, f);
    struct term_list heads = subterms(search, exact ? exact : f, HEAD_KINDS);
    for (size_t i = 0; f && i < heads.count; i++) {
        term head = heads.items[i];
        term value = !head->variables         ? approximation(search, head)
                     : head->kind == TERM_SUM ? partial_sum(terms, head)
                                              : gauss_estimate(search, region, head);
        f = value ? term_replace(terms, f, head, value) : NULL;
    }
    return exact ? exact : f;
}

const struct pin *rough_minimum(struct search *search, struct region *region, term f, double *value,
                                bool *settled)
{
    struct branching branching;
    f = surrogate(search, region, f);
    if (!f || !start_optimising(search, &branching, region, f, false, 1e-9))
        return NULL;
    branching.budget = ROUGH_FUEL;
    branching.least_share = 1e-3;
    branching_run(search, &branching);
    *settled = branching.end == BRANCH_PROVED;
    *value = branching.best;
    return branching.has_point && branching.end != BRANCH_FALSE
               ? branching_point(search, &branching, 1e-7)
               : NULL;
}

/* Follows the steps that open_ranges stands for, and ends with the branching's tree. */
static struct result prove_by_tree(struct search *search, struct goal goal,
                                   const struct branching *branching, bool guarded)
{
    const struct region *inner = branching->problem.region;
    struct draft draft;
    if (goal.claim->kind == TERM_FORALL)
        draft = draft_step(search, goal, RULE_FIX,
                           TERMS(inner->variables[goal.region->variable_count]));
    else if (guarded)
        draft = draft_step(search, goal, RULE_UNLESS, NO_TERMS);
    else
        return branching_proof(search, branching, goal);
    draft_side(search, &draft, prove);
    if (draft_is_open(&draft))
        draft_give(&draft, prove_by_tree(search, draft.premises[draft.done], branching,
                                         guarded && goal.claim->kind == TERM_FORALL));
    return draft_result(&draft);
}

struct optimum {
    term extremum, f; /* f is the body, without heads, in the variables of `inside` */
    struct goal inside;
    bool maximum, constant;
    struct branching branching;
    const struct pin *point;
    term width; /* the tolerance, if it is beyond binary64 and there is one variable */
};

/* The best point, also beyond binary64 if the tolerance asks for that. */
static bool locate(struct search *search, struct optimum *o, double tolerance, long precision,
                   const struct pin *start)
{
    struct terms *terms = search->terms;
    struct branching *b = &o->branching;
    o->point = separable_minimum(search, o->inside.region, o->maximum ? NEG(o->f) : o->f);
    if (o->point && !start) {
        b->end = BRANCH_SPENT;
        return true;
    }
    o->point = NULL;
    o->constant = !start_optimising(search, b, o->inside.region, o->f, o->maximum, 0.7 * tolerance);
    if (o->constant)
        return !o->f->variables;
    b->has_point = start;
    for (size_t i = 0; b->has_point && i < b->problem.axis_count; i++) {
        term value = value_named(search, start, b->problem.axes[i].variable->name);
        b->point[i] = value && !value->variables ? roughly(search, value) : NAN;
        b->has_point = isfinite(b->point[i]);
    }
    b->least_share = finest_share;
    if (o->f != o->inside.claim)
        b->budget = fmin(b->budget, 4 * ROUGH_FUEL * pow(8, search->effort));
    branching_run(search, b);
    if (b->end == BRANCH_FALSE)
        suspect_add(search, branching_point(search, b, 0));
    if (!b->has_point || b->end == BRANCH_FALSE || !isfinite(b->best))
        return false;
    bool fine = 0.7 * tolerance < finest_share * fabs(b->best) || precision > BASE_PRECISION + 8;
    o->point = fine && !b->problem.constraint_count
                   ? polish(search, b, o->maximum ? NEG(o->f) : o->f, precision + 24)
                   : branching_point(search, b, 0);
    return true;
}

static bool open_optimum(struct search *search, struct region *region, term extremum,
                         struct optimum *o)
{
    *o = (struct optimum){.extremum = extremum, .maximum = extremum->kind == TERM_SUP};
    o->inside = open_ranges(search, region, extremum->arg[0]);
    o->f = surrogate(search, o->inside.region, o->inside.claim);
    return o->f;
}

term optimiser_of(struct search *search, struct region *region, term extremum, long precision)
{
    struct optimum o;
    bool found = open_optimum(search, region, extremum, &o) &&
                 locate(search, &o, 1e-10, precision, NULL) && o.point;
    return found ? o.point->value : NULL;
}

/* Proves lo <= extremum <= hi, from the best point and, if it serves, the tree. */
static struct result prove_between(struct search *search, struct region *region,
                                   const struct optimum *o, struct proved_bounds bounds,
                                   bool by_tree)
{
    struct goal goal = {region, term_between(search->terms, 0, bounds.lo, o->extremum, bounds.hi)};
    struct draft draft = draft_step(search, goal, RULE_ATTAINED, NO_TERMS);
    if (!draft.proof)
        return NOT_APPLICABLE;
    bool guarded = range_where(o->extremum->arg[0])->arg[0] != search->terms->truth;
    struct result all =
        by_tree ? prove_by_tree(search, draft.premises[0], &o->branching, guarded) : NOT_APPLICABLE;
    /* Boxes need a few steps for each digit, which is less work until the digits are many. */
    if (!all.proof && o->width && binary_exponent(o->width) > FINEST_FOR_BOXES)
        all = guess(search, draft.premises[0]);
    if (!all.proof && o->width)
        all = prove_beside_peak(search, draft.premises[0], o->point->value, o->width);
    draft_give(&draft, all.proof ? all : prove(search, draft.premises[0]));
    if (draft.proof)
        suspect_add(search, o->point);
    return draft_finish(search, &draft, prove);
}

struct proved_bounds bound_extremum(struct search *search, struct region *region, term extremum,
                                    term tolerance)
{
    struct terms *terms = search->terms;
    struct optimum o;
    struct proved_bounds bounds = {0};
    long precision = 10 - binary_exponent(tolerance);
    precision = precision < BASE_PRECISION ? BASE_PRECISION : precision;
    const struct pin *start = NULL;
    if (linked_variables(search, region, extremum).count ||
        bound_under_constraints(search, region, extremum, tolerance, &bounds) ||
        bound_by_alternatives(search, region, extremum, tolerance, &bounds) ||
        !open_optimum(search, region, extremum, &o))
        return bounds;
    for (unsigned turn = 0; !bounds.proof && turn < MOST_RESTARTS; turn++) {
        if (!locate(search, &o, roughly(search, tolerance), precision, start))
            break;
        struct proved_bounds value =
            bound_term(search, region, term_at(search, o.f, o.point), DIV(tolerance, NUMBER(64)));
        if (!value.lo)
            break;
        /* The tree has the best value plus 0.7 of the tolerance. */
        bool has_tree = !o.constant && o.branching.end == BRANCH_PROVED && o.f == o.inside.claim &&
                        o.branching.slack >= finest_share * fabs(o.branching.best);
        bool fine = roughly(search, tolerance) < finest_share * fabs(o.branching.best);
        o.width = fine && o.point && !o.point->next && o.f == o.inside.claim ? tolerance : NULL;
        term reach = MUL(tolerance, has_tree ? FRACTION(18, 25) : FRACTION(1, 4));
        term room = DIV(tolerance, NUMBER(o.f == o.inside.claim ? 256 : 16));
        mpfi_t range;
        mpfi_init2(range, 2 * precision + 2000);
        term low = SUB(value.lo, o.maximum ? room : reach);
        term high = ADD(value.hi, o.maximum ? reach : room);
        mpfi_t upper;
        mpfi_init2(upper, mpfi_get_prec(range));
        enclose_constant(search, low, mpfi_get_prec(range), range);
        enclose_constant(search, high, mpfi_get_prec(range), upper);
        mpfi_put(range, upper);
        bool rounded = round_outward(terms, range, tolerance, &bounds.lo, &bounds.hi);
        mpfi_clear(range);
        mpfi_clear(upper);
        double level = o.branching.best - o.branching.slack;
        bool by_tree = has_tree && rounded &&
                       AT_MOST(o.maximum ? NEG(bounds.hi) : bounds.lo,
                               exact_double(terms, level)) == terms->truth;
        const struct suspect *earlier = search->suspects;
        struct result result =
            rounded ? prove_between(search, region, &o, bounds, by_tree) : NOT_APPLICABLE;
        bounds.proof = result.proof;
        if (result.kind != RESULT_FALSE || search->suspects == earlier)
            break;
        start = search->suspects->point;
    }

    return bounds.proof ? bounds : (struct proved_bounds){0};
}

/* A bound on the side that the claim leaves open: beyond the best value, or just short of it. */
static term other_side(struct search *search, struct region *region, struct optimum *o, bool beyond)
{
    struct terms *terms = search->terms;
    if (o->extremum->variables) {
        term ranges = o->extremum->arg[0];
        while (ranges->kind == TERM_RANGE) {
            term middle = middle_of(terms, ranges->arg[0], ranges->arg[1]);
            ranges = term_open(terms, ranges,
                               ranges->flags & RANGE_INTEGER ? APPLY(FLOOR, middle) : middle);
        }
        return beyond ? NULL : ranges->arg[1];
    }
    if (!open_optimum(search, region, o->extremum, o))
        return NULL;
    double best = 0;
    term f = o->maximum ? NEG(o->f) : o->f;
    bool settled = false;
    o->point = rough_minimum(search, o->inside.region, f, &best, &settled);
    if (!o->point)
        best = f->variables ? 1e100 : roughly(search, f);
    best += (beyond ? -1 : 1) * (1 + fabs(best) / 8);
    return round_double(terms, o->maximum ? -best : best, 2, MPFR_RNDN);
}

struct result prove_extremum_side(struct search *search, struct goal goal, term extremum)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if ((p->kind != TERM_AT_MOST && p->kind != TERM_EQUAL) ||
        (p->arg[0] != extremum && p->arg[1] != extremum))
        return NOT_APPLICABLE;
    bool from_above = p->arg[0] == extremum;
    term c = p->arg[from_above];
    struct optimum o = {.extremum = extremum, .maximum = extremum->kind == TERM_SUP};
    bool for_all = from_above == o.maximum;
    term other = p->kind == TERM_EQUAL ? c : other_side(search, goal.region, &o, !for_all);
    if (!other || term_contains(c, extremum))
        return NOT_APPLICABLE;
    struct proved_bounds bounds = {from_above ? other : c, from_above ? c : other, NULL};
    term both = term_between(terms, 0, bounds.lo, extremum, bounds.hi);
    struct result result = prove_between(search, goal.region, &o, bounds, false);
    if (!result.proof && (!for_all || p->kind == TERM_EQUAL)) {
        term slack = fresh_variable(search, goal.region, "slack", false);
        struct draft draft =
            draft_step(search, goal_of(goal.region, both), RULE_APPROACHED, TERMS(slack));
        result = draft_finish(search, &draft, guess);
    }
    return by_lemma(search, goal, both, result, prove);
}

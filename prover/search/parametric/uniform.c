/* Inequalities whose integrals are enclosed throughout boxes of their parameters. This needs a
 * margin, but no formula for the kinks of the integrand. */
#include "search/parametric/parametric.h"

#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/integrals/cells.h"

#include <math.h>

enum { CUTS_PER_PARAMETER = 16, EDGE = 1, EXACT_EDGE = 8, FARTHEST_CUT = 2000 };
enum { BOX_FUEL = 100, MOST_HEADS = 4 };

struct cover {
    struct search *search;
    term far;         /* a variable that is positive and may be large, or NULL */
    double tolerance; /* of each integral */
    unsigned cuts_left;
};

static struct result prove_on_box(struct cover cover, struct goal goal);

static term tolerance_of(const struct cover *cover)
{
    struct terms *terms = cover->search->terms;
    return POW(NUMBER(2), NUMBER((long)fmax(-40, fmin(1000, floor(log2(cover->tolerance))))));
}

static struct proved_bounds enclosed(const struct cover *cover, struct region *region,
                                     term integral)
{
    struct search *search = cover->search;
    struct terms *terms = search->terms;
    struct proved_bounds known = known_bounds(search, region, integral);
    struct cell_plan plan = {.tolerance = tolerance_of(cover), .one_pass = true};
    if (term_is_infinite(integral->arg[0]->arg[1]))
        return known;
    if (!plan_cells(search, region, integral, &plan))
        return (struct proved_bounds){0};
    term claim = term_between(terms, 0, plan.lo, integral, plan.hi);
    struct draft draft =
        draft_step(search, goal_of(region, claim), RULE_QUADRATURE, TERMS(NUMBER(plan.precision)));
    if (draft.proof)
        draft.proof->tree = plan.tree;
    return (struct proved_bounds){plan.lo, plan.hi, draft.proof};
}

/* The goal from enclosures of its integrals; `width` gets that of the widest. */
static struct result by_enclosures(const struct cover *cover, struct goal goal,
                                   struct term_list heads, double *width)
{
    struct search *search = cover->search;
    struct terms *terms = search->terms;
    if (!heads.count) {
        struct result result = prove_natural(search, goal);
        if (!result.proof && region_shows(goal.region, NOT(goal.claim), BASE_PRECISION))
            return failed(search, (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE});
        return result.proof || !cover->far
                   ? result
                   : prove_far_out(&(struct far_form){search, goal.region, cover->far, 0},
                                   goal.claim, NULL);
    }
    term head = heads.items[--heads.count];
    struct proved_bounds bounds = enclosed(cover, goal.region, head);
    *width = fmax(*width, bounds.proof ? roughly(search, SUB(bounds.hi, bounds.lo)) : HUGE_VAL);
    if (!bounds.proof)
        return NOT_APPLICABLE;
    struct draft have = draft_step(search, goal, RULE_HAVE,
                                   TERMS(term_between(terms, 0, bounds.lo, head, bounds.hi)));
    draft_give(&have, result_of(bounds.proof));
    if (draft_is_open(&have))
        draft_give(&have, by_enclosures(cover, have.premises[have.done], heads, width));
    return draft_result(&have);
}

/* The parameter that is widest for its size, or NULL; and where to cut it. */
static term cut_of(const struct cover *cover, struct goal goal)
{
    struct search *search = cover->search;
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    term question = NULL;
    double widest = 0;
    for (size_t i = 0; i < variables.count; i++) {
        term x = variables.items[i];
        bool far = cover->far && x == cover->far;
        struct span span = span_of(goal.region, x);
        double width = far ? EDGE / span.lo - EDGE / span.hi : span.hi - span.lo;
        double middle = far ? 2 / (1 / span.lo + 1 / span.hi) : span.lo / 2 + span.hi / 2;
        if (!(width > widest) || !isfinite(middle) || (far && middle > FARTHEST_CUT))
            continue;
        widest = width;
        question =
            AT_MOST(x, x->integer ? exact_double(terms, floor(middle))
                                  : simplest_fraction(terms, middle, (middle - span.lo) / 4));
    }
    return question;
}

static struct result by_halves(struct cover cover, struct goal goal)
{
    struct search *search = cover.search;
    term question = cover.cuts_left-- ? cut_of(&cover, goal) : NULL;
    if (!question)
        return NOT_APPLICABLE;
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(question));
    if (!cases.proof || cases.proof->premise_count != 2)
        return NOT_APPLICABLE;
    /* The upper half has any infinite end, where failure is likeliest. */
    struct result upper = prove_on_box(cover, cases.premises[1]);
    draft_give(&cases, upper.proof ? prove_on_box(cover, cases.premises[0]) : upper);
    draft_give(&cases, upper);
    return draft_result(&cases);
}

static struct result prove_on_box(struct cover cover, struct goal goal)
{
    struct search *search = cover.search;
    struct arena scratch = {0};
    goal.region = region_copy(goal.region, &scratch);
    double width = HUGE_VAL;
    struct result result = prove_natural(search, goal);
    /* Finer cells help until the width of the box is what blurs the integral. */
    while (worth_going_on(search, result) && spend(search, BOX_FUEL)) {
        double before = width;
        width = 0;
        result = by_enclosures(&cover, goal, outer_heads(search, goal.claim), &width);
        bool blurred = width > 2 * cover.tolerance || width > before / 2 || width == 0;
        cover.tolerance = isfinite(width) && width > 0 ? width / 8 : cover.tolerance;
        if (blurred)
            break;
    }
    if (worth_going_on(search, result))
        result = by_halves(cover, goal);
    arena_clear(&scratch);
    return result;
}

/* Sets the infinite ends apart first, once for all the boxes. */
static struct result prove_on_boxes(struct cover cover, struct goal goal)
{
    struct search *search = cover.search;
    struct terms *terms = search->terms;
    struct term_list heads = outer_heads(search, goal.claim);
    for (size_t i = 0; i < heads.count; i++) {
        term t = heads.items[i];
        if (!(term_is_infinite(t->arg[0]->arg[0]) || term_is_infinite(t->arg[0]->arg[1])) ||
            known_bounds(search, goal.region, t).lo)
            continue;
        struct move move;
        if (!move_for_far_end(search, goal.region, t, NAN, POW(NUMBER(10), NUMBER(-6)), &move))
            return NOT_APPLICABLE;
        struct draft draft = draft_step(search, goal, move.rule, move.arg, move.count);
        draft_side(search, &draft, expected);
        if (draft_is_open(&draft))
            draft_give(&draft, prove_on_boxes(cover, draft.premises[draft.done]));
        return draft_result(&draft);
    }
    return prove_on_box(cover, goal);
}

/* About where the integrand has its mass, as v grows. */
static term centre_of(const struct integrand *in, term v)
{
    if (!term_is_infinite(in->lo) && !term_is_infinite(in->hi))
        return in->lo;
    struct term_list inner = inner_terms(in);
    for (size_t i = inner.count; i-- > 0;) {
        term origin = NULL;
        term rate = NULL;
        if (!(inner.items[i]->kinds & PIECEWISE_KINDS) && term_contains(inner.items[i], v) &&
            read_scale(in, inner.items[i], &origin, &rate) && term_contains(origin, v))
            return origin;
    }
    return in->search->terms->zero;
}

/* Takes the growth in v out of an integral that is already centred. */
static struct result with_scale_outside(struct cover cover, struct goal goal, term integral)
{
    struct search *search = cover.search;
    struct terms *terms = search->terms;
    struct integrand in = integrand_of(search, goal.region, integral);
    if (in.hi->variables)
        in.inside = region_assume(in.inside, AT_MOST(in.x, simplified(in.region, in.hi)));
    struct far_form far = {search, in.inside, cover.far, 0};
    term level = monomials_with(in.inside, far_level(&far, in.f), in.x, false);
    term scale = far_scale(&far, level);
    term u = integral_of(&in, far_quotient(&far, in.f, level));
    struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(integral, MUL(scale, u)));
    struct result rest = draft_is_open(&draft)
                             ? prove_on_boxes(cover, draft.premises[draft.proof->premise_count - 1])
                             : NOT_APPLICABLE;
    if (!rest.proof)
        return rest;
    if (draft.proof->premise_count > 1)
        draft_give(&draft, prove_multiple(&in, scale, u));
    draft_give(&draft, rest);
    return draft_result(&draft);
}

/* For all large values of the cover's far variable. */
static struct result prove_far_box(struct cover cover, struct goal goal)
{
    struct search *search = cover.search;
    struct terms *terms = search->terms;
    struct term_list heads = outer_heads(search, goal.claim);
    if (heads.count != 1 || !is_single(*heads.items, TERM_BIT(TERM_INTEGRAL)))
        return prove_on_boxes(cover, goal);
    struct integrand in = integrand_of(search, goal.region, *heads.items);
    term centre = centre_of(&in, cover.far);
    if (!term_contains(centre, cover.far))
        return with_scale_outside(cover, goal, in.integral);
    struct move move = move_of(RULE_SHIFT, TERMS(in.integral, centre, terms->one, in.x));
    struct draft draft = draft_step(search, goal, move.rule, move.arg, move.count);
    draft_side(search, &draft, expected);
    if (draft_is_open(&draft))
        draft_give(&draft, with_scale_outside(cover, draft.premises[draft.done],
                                              after_move(search, goal.region, &move, in.integral)));
    return draft_result(&draft);
}

/* For an x that is far from 0 on the given side. */
static struct result prove_beyond(struct cover cover, struct goal goal, term x, bool negative)
{
    struct search *search = cover.search;
    struct terms *terms = search->terms;
    cover.far = x;
    if (!negative)
        return prove_far_box(cover, goal);
    term v = cover.far = fresh_variable(search, goal.region, x->name, x->integer);
    term facts = AT_MOST(NUMBER(EDGE), v);
    for (size_t i = 0; i < goal.region->fact_count; i++)
        if (term_contains(goal.region->facts[i], x))
            facts = AND(facts, term_replace(terms, goal.region->facts[i], x, NEG(v)));
    struct draft draft =
        draft_step(search, goal, RULE_SUBSTITUTE, TERMS(x, NEG(x), v, NEG(v), facts));
    draft_side(search, &draft, expected);
    if (draft_is_open(&draft))
        draft_give(&draft, prove_far_box(cover, draft.premises[draft.done]));
    return draft_result(&draft);
}

static struct result prove_everywhere(struct cover cover, struct goal goal);

/* The part beyond the edge goes first, by boxes or else by the exact methods. */
static struct result cut_at(struct cover cover, struct goal goal, term x, double edge, bool exactly)
{
    struct search *search = cover.search;
    struct terms *terms = search->terms;
    term at = exact_double(terms, edge);
    struct draft cases =
        draft_step(search, goal, RULE_CASES, TERMS(edge > 0 ? AT_MOST(x, at) : AT_MOST(at, x)));
    if (!cases.proof || cases.proof->premise_count != 2)
        return NOT_APPLICABLE;
    search->context.cuts++;
    struct result far = exactly ? guess_alike(search, cases.premises[1])
                                : prove_everywhere(cover, cases.premises[1]);
    search->context.cuts--;
    draft_give(&cases, far.proof ? prove_everywhere(cover, cases.premises[0]) : far);
    draft_give(&cases, far);
    return draft_result(&cases);
}

static struct result prove_everywhere(struct cover cover, struct goal goal)
{
    struct search *search = cover.search;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    term x = NULL;
    struct span span = {0, 0};
    for (size_t i = 0; i < variables.count; i++) {
        struct span own = span_of(goal.region, variables.items[i]);
        if (fmax(-own.lo, own.hi) > fmax(-span.lo, span.hi)) {
            x = variables.items[i];
            span = own;
        }
    }
    cover.cuts_left = CUTS_PER_PARAMETER * (unsigned)variables.count;
    if (!x || fmax(-span.lo, span.hi) <= 4 * EDGE)
        return prove_on_boxes(cover, goal);
    double side = span.hi > -span.lo ? 1 : -1;
    double nearest = side > 0 ? span.lo : -span.hi;
    if (nearest < EDGE)
        return cut_at(cover, goal, x, side * EDGE, false);
    struct result result = prove_beyond(cover, goal, x, side < 0);
    return worth_going_on(search, result) && !isfinite(span.hi - span.lo) && nearest < EXACT_EDGE
               ? cut_at(cover, goal, x, side * EXACT_EDGE, true)
               : result;
}

bool suits_boxes(const struct task *task)
{
    struct search *search = task->search;
    term p = task->goal.claim;
    /* A bound on an extremum, whose proof is detached, leaves no margin. */
    if ((p->kind != TERM_LESS && p->kind != TERM_AT_MOST) || search->context.cuts ||
        search->context.detached || search->context.guessing || !task->head->variables ||
        (p->kinds & TERM_BIT(TERM_FLOOR)))
        return false;
    struct term_list heads = outer_heads(search, p);
    bool plain = heads.count && heads.count <= MOST_HEADS;
    for (size_t i = 0; i < heads.count; i++)
        plain &= heads.items[i]->kind == TERM_INTEGRAL &&
                 !(heads.items[i]->arg[0]->kinds & HEAD_KINDS & ~TERM_BIT(TERM_INTEGRAL));
    struct term_list variables = linked_variables(search, task->goal.region, p);
    size_t unbounded = 0;
    for (size_t i = 0; i < variables.count; i++) {
        struct span span = span_of(task->goal.region, variables.items[i]);
        unbounded += isfinite(span.hi - span.lo) ? 0U : 1U;
    }
    return plain && unbounded < 2;
}

struct result prove_by_boxes(struct search *search, struct goal goal)
{
    return inconclusive(prove_everywhere((struct cover){search, NULL, 1e300, 0}, goal));
}

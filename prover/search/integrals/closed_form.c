#include "search/integrals/closed_form.h"

#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/constructs.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/integrals/bounds.h"

enum { LARGEST_OPERAND = 4000, MOST_MOVES = 200, ORDER_GUESSES = 3 };

static const struct move no_move = {RULE_COUNT, {0}, 0};

struct move move_of(enum rule_name rule, const term *arg, size_t count)
{
    struct move move = {rule, {0}, count};
    for (size_t i = 0; i < count; i++)
        move.arg[i] = arg[i];
    return move;
}

static bool holds(struct search *search, struct region *region, term p)
{
    unsigned guesses_left = search->context.guesses_left;
    search->context.guesses_left = ORDER_GUESSES;
    bool proved = guess(search, goal_of(region, p)).proof;
    search->context.guesses_left = guesses_left;
    return proved;
}

/* a <= b, where either may be infinite. */
static term ordered(struct terms *terms, term a, term b)
{
    if (!term_is_infinite(a) && !term_is_infinite(b))
        return AT_MOST(a, b);
    bool reversed = a->kind == TERM_INFINITY || (term_is_infinite(b) && b->kind == TERM_NEG);
    return reversed ? terms->falsity : terms->truth;
}

/* Cases on a <= b, put as a bound on one variable if it can be. */
static struct move ask(struct search *search, struct region *region, term a, term b)
{
    struct terms *terms = search->terms;
    term question = settling_question(search, region, AT_MOST(a, b));
    return question ? move_of(RULE_CASES, TERMS(question)) : no_move;
}

/* The piece's branch changes within the range, or with the parameters. */
static struct move move_at_switch(struct search *search, struct region *region,
                                  struct region *inside, term integral, term y, term piece)
{
    struct terms *terms = search->terms;
    term lo = integral->arg[0]->arg[0];
    term hi = integral->arg[0]->arg[1];
    term question = open_question(search, inside, piece);
    if (!question || !term_contains(question, y))
        return question ? move_of(RULE_CASES, TERMS(question)) : no_move;
    term roots[2];
    size_t count = term_is_comparison(question)
                       ? solve_for(search, inside, piecewise_switch(terms, question), y, roots)
                       : 0;
    for (size_t i = 0; i < count; i++) {
        term r = roots[i];
        if (holds(search, region, ordered(terms, r, lo)) ||
            holds(search, region, ordered(terms, hi, r)))
            continue;
        if (!holds(search, region, ordered(terms, lo, r)))
            return ask(search, region, lo, r);
        if (!holds(search, region, ordered(terms, r, hi)))
            return ask(search, region, r, hi);
        return move_of(RULE_SPLIT, TERMS(integral, r));
    }
    return no_move;
}

static struct move move_by_antiderivative(struct search *search, struct region *region,
                                          struct region *inside, term integral, term y, term f)
{
    struct terms *terms = search->terms;
    term primitive = antiderivative(search, inside, f, y);
    if (!primitive) /* without its pieces, the integrand at least suits Gauss rules */
        return integral->variables && f != operand_at(terms, integral, y)
                   ? move_of(RULE_INSIDE, TERMS(integral, y, f))
                   : no_move;
    long marks = 0;
    for (unsigned upper = 0; upper < 2; upper++) {
        term end = integral->arg[0]->arg[upper];
        if (term_is_infinite(end) ||
            !holds(search, region, term_replace(terms, smoothness_of(terms, primitive, y), y, end)))
            marks |= upper ? RANGE_OPEN_HIGH : RANGE_OPEN_LOW;
    }
    return move_of(RULE_ANTIDERIVATIVE, TERMS(integral, y, primitive, NUMBER(marks)));
}

/* A guess is slow to fail where it meets the edge of its truth before a counterexample. */
static bool is_negative_somewhere(struct search *search, struct region *region, term ranges)
{
    struct terms *terms = search->terms;
    const struct suspect *suspects = search->suspects;
    struct goal inside = open_ranges(search, region, ranges);
    struct result result =
        refute_at_samples(search, goal_of(inside.region, AT_MOST(terms->zero, inside.claim)));
    search->suspects = suspects;
    return result.kind == RESULT_FALSE;
}

static struct move integral_move(struct search *search, struct region *region, term integral)
{
    struct terms *terms = search->terms;
    term range = integral->arg[0];
    term lo = range->arg[0];
    term hi = range->arg[1];
    if (!holds(search, region, ordered(terms, lo, hi)))
        return holds(search, region, ordered(terms, hi, lo))
                   ? move_of(RULE_REVERSE, TERMS(integral))
                   : ask(search, region, lo, hi);
    if (range->arg[2]->kind == TERM_RANGE) {
        struct draft tonelli = draft_step(search, goal_of(region, terms->truth), RULE_ITERATE,
                                          TERMS(integral, terms->one));
        bool positive = !is_negative_somewhere(search, region, range) &&
                        draft_finish(search, &tonelli, guess).proof;
        return move_of(RULE_ITERATE, TERMS(integral, NUMBER(positive)));
    }
    search->context.detached++;
    term y = fresh_variable(search, region, range->name, false);
    search->context.detached--;
    struct region *inside = region_inside(region, y, range);
    term f = operand_at(terms, integral, y);
    if (lo == hi)
        return move_of(RULE_ANTIDERIVATIVE, TERMS(integral, y, terms->zero, terms->zero));
    if (f->kinds & HEAD_KINDS) {
        term g = closed_form(search, inside, expand_ranges(terms, f, MOST_MOVES));
        return g ? move_of(RULE_INSIDE, TERMS(integral, y, g)) : no_move;
    }
    term piece = first_open_piece(search, inside, &f);
    if (piece)
        return move_at_switch(search, region, inside, integral, y, piece);
    return move_by_antiderivative(search, region, inside, integral, y, f);
}

static struct move sum_move(struct search *search, struct region *region, term sum)
{
    struct terms *terms = search->terms;
    term range = sum->arg[0];
    if (!is_single(sum, TERM_BIT(TERM_SUM)))
        return no_move;
    search->context.detached++;
    term k = fresh_variable(search, region, range->name, true);
    search->context.detached--;
    struct region *inside = region_assume(region_bind(region, k),
                                          term_between(terms, 0, range->arg[0], k, range->arg[1]));
    term primitive = antidifference(search, inside, operand_at(terms, sum, k), k);
    return primitive ? move_of(RULE_TELESCOPE, TERMS(sum, k, primitive)) : no_move;
}

static bool is_attained_with(struct search *search, struct region *region, term extremum,
                             term value)
{
    struct draft draft =
        draft_step(search, goal_of(region, term_between(search->terms, 0, value, extremum, value)),
                   RULE_ATTAINED, NO_TERMS);
    return draft_finish(search, &draft, guess).proof;
}

/* An extremum of a constant, or one that depends on parameters and lies at an end of its range. */
static struct move extremum_move(struct search *search, struct region *region, term extremum)
{
    struct terms *terms = search->terms;
    term range = extremum->arg[0];
    term body = range_where(range)->arg[1];
    if (!body->loose && is_attained_with(search, region, extremum, body))
        return move_of(RULE_ATTAINED, TERMS(extremum, body));
    if (!extremum->variables || !is_single(extremum, TERM_BIT(extremum->kind)) ||
        (range->flags & ~RANGE_INTEGER))
        return no_move;
    term at[2];
    for (unsigned upper = 0; upper < 2; upper++) {
        at[upper] = term_open(terms, range, range->arg[upper])->arg[1];
        if (is_attained_with(search, region, extremum, at[upper]))
            return move_of(RULE_ATTAINED, TERMS(extremum, at[upper]));
    }
    bool settled = holds(search, region, AT_MOST(at[0], at[1])) ||
                   holds(search, region, AT_MOST(at[1], at[0]));
    return settled ? no_move : ask(search, region, at[0], at[1]);
}

const struct move *next_move(struct search *search, struct region *region, term head)
{
    /* What an earlier move left may be no head at all: it may have folded, or been cut short. */
    if (!head || !(HEAD_KINDS & TERM_BIT(head->kind)))
        return NULL;
    uint64_t key = hash_mix(head->variables ? region_hash(region) : 0, search->effort);
    const struct move *known = table_get(&search->moves, head, key).pointer;
    if (!known) {
        struct move *move = ARENA_NEW(search->arena, struct move, 1);
        *move = no_move;
        table_put(&search->moves, head, key, (union table_value){.pointer = known = move});
        if (head->size <= LARGEST_OPERAND && head->kind != TERM_PRODUCT &&
            head->kind != TERM_LEAST && is_general_head(head))
            *move = head->kind == TERM_INTEGRAL ? integral_move(search, region, head)
                    : head->kind == TERM_SUM    ? sum_move(search, region, head)
                                                : extremum_move(search, region, head);
    }
    return known->rule == RULE_COUNT ? NULL : known;
}

term after_move(struct search *search, struct region *region, const struct move *move, term t)
{
    struct terms *terms = search->terms;
    if (move->rule == RULE_ATTAINED)
        return term_replace(terms, t, move->arg[0], move->arg[1]);
    /* The term rides through the rule in a claim that cannot fold. */
    term claim = AT_MOST(term_variable(terms, "the rest of a claim", false), t);
    struct draft draft =
        draft_step(search, goal_of(region, claim), move->rule, move->arg, move->count);
    term rest = draft_is_open(&draft) ? draft.premises[draft.proof->premise_count - 1].claim : NULL;
    return rest && rest->kind == TERM_AT_MOST ? rest->arg[1] : NULL;
}

struct draft draft_move(struct search *search, struct goal goal, const struct move *move)
{
    struct draft draft = draft_step(search, goal, move->rule, move->arg, move->count);
    if (move->rule != RULE_CASES) {
        bool outer = search->context.justifies_move;
        search->context.justifies_move = true;
        draft_side(search, &draft, prove);
        search->context.justifies_move = outer;
        draft.failed = inconclusive(draft.failed); /* a side condition says nothing of the claim */
    }
    return draft;
}

struct result prove_by_move(struct search *search, struct goal goal, const struct move *move)
{
    struct terms *terms = search->terms;
    if (move->rule == RULE_ATTAINED) {
        term both = term_between(terms, 0, move->arg[1], move->arg[0], move->arg[1]);
        struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(both));
        draft_give(&have, by(search, goal_of(goal.region, both), RULE_ATTAINED, NO_TERMS));
        if (!draft_is_open(&have))
            return draft_result(&have);
        struct draft rewrite =
            draft_step(search, have.premises[have.done], RULE_REWRITE, move->arg, 2);
        draft_give(&have, draft_finish(search, &rewrite, prove));
        return draft_result(&have);
    }
    struct draft draft = draft_move(search, goal, move);
    return draft_finish(search, &draft, prove);
}

static term closed_within(struct search *search, struct region *region, term t, unsigned *moves)
{
    struct terms *terms = search->terms;
    while (t && (t->kinds & HEAD_KINDS)) {
        struct term_list heads = subterms(search, t, HEAD_KINDS);
        const struct move *move = heads.count && (*moves)++ < (unsigned)MOST_MOVES << search->effort
                                      ? next_move(search, region, heads.items[0])
                                      : NULL;
        if (!move)
            return NULL;
        if (move->rule == RULE_CASES) {
            term then = closed_within(search, region_assume(region, move->arg[0]), t, moves);
            term otherwise =
                then ? closed_within(search, region_assume(region, NOT(move->arg[0])), t, moves)
                     : NULL;
            return otherwise ? IF(move->arg[0], then, otherwise) : NULL;
        }
        t = after_move(search, region, move, t);
    }
    return t;
}

term closed_form(struct search *search, struct region *region, term t)
{
    unsigned moves = 0;
    return closed_within(search, region, t, &moves);
}

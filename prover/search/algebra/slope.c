/* Moves a variable to an end of its range, if the margin is monotone in it. */
#include "search/engine/strategies.h"

#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"

enum { MOST_ENDS = 3, MOST_VARIABLES = 8, LARGEST_SLOPE = 300 };

struct move {
    term x, start, far;
    bool upper, strictly;
};

/* The slope is the likeliest premise to fail, so it goes first. */
static struct result try_move(struct search *search, struct goal goal, struct move move)
{
    struct terms *terms = search->terms;
    struct draft draft = draft_step(search, goal, move.upper ? RULE_FALLING : RULE_RISING,
                                    TERMS(move.x, move.start, move.far, NUMBER(move.strictly)));
    if (!draft.proof)
        return NOT_APPLICABLE;
    size_t count = draft.proof->premise_count;
    term claim = move.strictly ? AT_MOST(goal.claim->arg[0], goal.claim->arg[1]) : goal.claim;
    term face = term_replace(terms, claim, move.x, move.start);
    if (face == terms->falsity ||
        region_shows(goal.region, NOT(domain_of(terms, face)), BASE_PRECISION))
        return NOT_APPLICABLE;
    size_t sides = count - (face != terms->truth);
    struct result results[MAX_PREMISES] = {0};
    bool crowded = subterms(search, goal.claim, VARIABLES).count > MOST_VARIABLES;
    for (size_t i = sides; i-- > 0;) {
        search->context.slopes++;
        results[i] = (crowded ? prove_natural : guess)(search, draft.premises[i]);
        search->context.slopes--;
        if (!results[i].proof)
            return results[i];
    }
    for (size_t i = 0; i < sides; i++)
        draft_give(&draft, results[i]);
    const struct pin *pins = search->context.pins;
    search->context.pins = pin_add(search, pins, move.x, move.start);
    struct result result = draft_finish(search, &draft, prove);
    search->context.pins = pins;
    return inconclusive(result); /* the face may lie outside the region */
}

static bool vanishes_at(struct goal goal, term x, term start)
{
    struct terms *terms = goal.region->terms;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    return normal_is_zero(region_algebra(goal.region), term_replace(terms, margin, x, start));
}

static struct result move_variable(struct search *search, struct goal goal, term x, bool upper,
                                   bool to_zero)
{
    struct terms *terms = search->terms;
    struct end starts[MOST_ENDS + 1] = {constant_end(search, goal.region, x, upper)};
    size_t count = 1 + stated_ends(goal.region, x, upper, starts + 1, MOST_ENDS);
    struct end far = constant_end(search, goal.region, x, !upper);
    struct end stated;
    if (stated_ends(goal.region, x, !upper, &stated, 1) && stated.value->variables)
        far = stated;
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < count && worth_going_on(search, result); i++) {
        struct end start = starts[i];
        if (term_is_infinite(start.value) || (i && !start.value->variables) ||
            vanishes_at(goal, x, start.value) != to_zero)
            continue;
        bool strictly = goal.claim->kind == TERM_LESS && start.open && to_zero;
        result = try_move(
            search, goal,
            (struct move){x, start.value, end_fact(terms, x, far, !upper), upper, strictly});
    }
    return result;
}

static struct result move_some_variable(struct search *search, struct goal goal)
{
    struct term_list variables = subterms(search, goal.claim, VARIABLES);
    struct result result = NOT_APPLICABLE;
    /* An end at which the margin vanishes settles the goal at once, so those go first. */
    for (unsigned turn = 0; turn < 2; turn++)
        for (size_t i = 0; i < 2 * variables.count && worth_going_on(search, result); i++)
            if (!variables.items[i / 2]->integer && !is_remainder(variables.items[i / 2]))
                result = move_variable(search, goal, variables.items[i / 2], i % 2, turn == 0);
    return result;
}

struct result prove_by_slope(struct search *search, struct goal goal)
{
    if (!search->context.guesses_left || goal.claim->kind == TERM_UNEQUAL) {
        note_shortage(search, search->context.guesses_left ? SHORT_OF_NOTHING : SHORT_OF_DEPTH);
        return NOT_APPLICABLE;
    }
    /* Slopes of slopes grow fast, and their normal forms would fill the memory. */
    if (search->context.slopes && goal.claim->size > LARGEST_SLOPE)
        return NOT_APPLICABLE;
    /* The rule drops the facts about the moving variable, and with them what they say of others. */
    term bounds = implied_bounds(search, goal.region, goal.claim);
    return by_lemma(search, goal, bounds, prove_natural(search, goal_of(goal.region, bounds)),
                    move_some_variable);
}

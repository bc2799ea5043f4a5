/* Settles which branch each abs, min, max, floor and if takes, by cases where it takes several. */
#include "search/engine/strategies.h"

#include "checker/enclosure/grid.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"

#include <math.h>

enum { CONDITION_GUESSES = 2, CONDITION_FUEL = 80000, PIECE_FUEL = 10, MOST_UNBOUNDED_CUTS = 8 };
enum { FLOOR_PRECISION = 256, MOST_FLOOR_VALUES = 100000 };

static term splitting_side(term p)
{
    if (p->kind != TERM_LESS && p->kind != TERM_AT_MOST)
        return NULL;
    if (p->arg[0]->kind == TERM_ABS || p->arg[0]->kind == TERM_MAX)
        return p->arg[0];
    return p->arg[1]->kind == TERM_MIN ? p->arg[1] : NULL;
}

bool splits_in_two(term p)
{
    return splitting_side(p);
}

struct result prove_both_branches(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term t = splitting_side(goal.claim);
    struct branch first = piecewise_branch(terms, t, terms->zero);
    struct branch second = piecewise_branch(terms, t, terms->one);
    term both = AND(term_replace(terms, goal.claim, t, first.value),
                    term_replace(terms, goal.claim, t, second.value));
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(both));
    draft_side(search, &have, prove);
    if (!draft_is_open(&have))
        return draft_result(&have);
    struct draft cases =
        draft_step(search, have.premises[have.done], RULE_CASES, TERMS(first.condition));
    if (cases.proof && cases.proof->premise_count == 3)
        draft_give(&cases, prove(search, cases.premises[0]));
    for (long choice = 0; draft_is_open(&cases); choice++)
        draft_give(&cases,
                   by(search, cases.premises[cases.done], RULE_RESOLVE, TERMS(t, NUMBER(choice))));
    draft_give(&have, draft_result(&cases));
    return draft_result(&have);
}

/* A condition is smaller than the term that it comes from, so this does not count as a nested
 * guess. */
static struct result guess_condition(struct search *search, struct region *region, term condition)
{
    unsigned guesses_left = search->context.guesses_left;
    search->context.guesses_left = CONDITION_GUESSES + 1;
    double reserve = fmax(search->fuel - CONDITION_FUEL * pow(6, search->effort), 0);
    search->fuel -= reserve;
    struct result result = guess(search, goal_of(region, condition));
    search->fuel += reserve;
    search->context.guesses_left = guesses_left;
    return result;
}

/* Takes from t the summands that are integers by their form, and returns their sum. */
static term take_whole_summands(struct region *region, term *t)
{
    struct terms *terms = region->terms;
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, *t);
    term parts[] = {terms->zero, terms->zero};
    for (size_t i = 0; i < p.count; i++) {
        term summand = polynomial_term(algebra, polynomial_item(p, i));
        bool whole = summand->integer && summand->variables;
        parts[whole] = ADD(parts[whole], summand);
    }
    *t = parts[1] == terms->zero ? *t : parts[0];
    return parts[1];
}

/* The branch that t takes throughout the region, with its proof; or NULL. */
static term decided_choice(struct search *search, struct region *region, term t,
                           struct result *result)
{
    struct terms *terms = search->terms;
    term choices[] = {terms->zero, terms->one};
    if (t->kind == TERM_FLOOR) {
        term rest = t->arg[0];
        struct span span = span_of(region, rest);
        term whole = span.hi - span.lo < 1.001 ? terms->zero : take_whole_summands(region, &rest);
        mpfi_t value;
        mpfi_init2(value, FLOOR_PRECISION);
        region_enclose(region, rest, FLOOR_PRECISION, value);
        mpfi_mid(&value->left, value);
        choices[0] = round_to_step(terms, &value->left, terms->one, MPFR_RNDN);
        mpfi_clear(value);
        span = span_of(region, rest);
        if (!choices[0] || (t->variables && !(span.hi - span.lo < 1.001)))
            return NULL;
        choices[1] = ADD(whole, SUB(choices[0], terms->one));
        choices[0] = ADD(whole, choices[0]);
    }
    for (unsigned turn = 0; turn < 4; turn++) {
        term condition = piecewise_branch(terms, t, choices[turn % 2]).condition;
        *result = turn < 2 ? prove_natural(search, goal_of(region, condition))
                           : guess_condition(search, region, condition);
        if (result->proof)
            return choices[turn % 2];
    }
    return NULL;
}

static bool is_settled(struct search *search, struct region *region, term p)
{
    return guess_condition(search, region, p).proof ||
           guess_condition(search, region, term_not(search->terms, p)).proof;
}

/* The comparison, or better a bound on one variable that settles it. */
static term as_bound(struct search *search, struct region *region, term p)
{
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, region, p);
    term gap = piecewise_switch(terms, p);
    for (size_t i = variables.count; i-- > 0;) {
        term x = variables.items[i];
        term roots[2];
        for (size_t count = term_contains(gap, x) ? solve_for(search, region, gap, x, roots) : 0;
             count-- > 0;) {
            bool equation = p->kind == TERM_EQUAL || p->kind == TERM_UNEQUAL;
            term bound =
                p->arg[0] == x || p->arg[1] == x
                    ? p
                    : term_binary(terms, equation ? TERM_EQUAL : TERM_AT_MOST, x, roots[count]);
            if (!is_settled(search, region, bound))
                return bound;
            if (!equation && !is_settled(search, region, AT_MOST(roots[count], x)))
                return AT_MOST(roots[count], x);
        }
    }
    return p;
}

static term first_unsettled(struct search *search, struct region *region, term p)
{
    if (p->kind != TERM_AND && p->kind != TERM_OR)
        return term_is_comparison(p) ? as_bound(search, region, p) : p;
    return first_unsettled(search, region, p->arg[is_settled(search, region, p->arg[0])]);
}

term settling_question(struct search *search, struct region *region, term p)
{
    struct terms *terms = search->terms;
    p = first_unsettled(search, region, p);
    return region_has(region, p) || region_has(region, NOT(p)) || !p->variables ? NULL : p;
}

term open_question(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    term question = piecewise_branch(terms, t, terms->zero).condition;
    if (t->kind == TERM_FLOOR) {
        struct span span = span_of(region, t->arg[0]);
        if (!(span.hi - span.lo < MOST_FLOOR_VALUES))
            return NULL;
        double level = fmax(floor(span.lo / 2 + span.hi / 2), floor(span.lo) + 1);
        question = LESS(t->arg[0], exact_double(terms, level));
    }
    return settling_question(search, region, question);
}

/* An `if` guards its branches, so it goes before them; otherwise inner terms go first. */
term next_piece(struct search *search, term within)
{
    struct term_list pieces = subterms(search, within, PIECEWISE_KINDS);
    for (size_t i = pieces.count; i-- > 0;)
        if (pieces.items[i]->kind == TERM_IF && !(pieces.items[i]->arg[0]->kinds & PIECEWISE_KINDS))
            return pieces.items[i];
    return pieces.count ? pieces.items[0] : NULL;
}

term first_open_piece(struct search *search, struct region *region, term *t)
{
    struct terms *terms = search->terms;
    for (term piece; (piece = next_piece(search, *t));) {
        struct result unused;
        term choice = decided_choice(search, region, piece, &unused);
        if (!choice || terms_stopped(terms))
            return piece;
        *t = term_replace(terms, *t, piece, piecewise_branch(terms, piece, choice).value);
    }
    return NULL;
}

/* A floor with too many values becomes an integer variable next to its operand. */
static struct result prove_with_whole_part(struct search *search, struct goal goal, term t)
{
    struct terms *terms = search->terms;
    struct draft have =
        draft_step(search, goal, RULE_HAVE, TERMS(piecewise_branch(terms, t, t).condition));
    draft_side(search, &have, prove);
    if (draft_is_open(&have))
        draft_give(&have, by(search, have.premises[have.done], RULE_GENERALISE,
                             TERMS(t, fresh_variable(search, goal.region, "whole", true))));
    return draft_result(&have);
}

static struct result prove_with_floor(struct search *search, struct goal goal, term t)
{
    struct result result =
        goal.claim->kind == TERM_EQUAL ? prove_by_residues(search, goal) : NOT_APPLICABLE;
    return worth_going_on(search, result) ? prove_with_whole_part(search, goal, t) : result;
}

/* Once `begun`, it carries on only while branches are settled. */
static struct result resolve(struct search *search, struct goal goal, term within, bool begun)
{
    struct terms *terms = search->terms;
    term t = next_piece(search, within);
    struct result result = NOT_APPLICABLE;
    term choice =
        t && spend(search, PIECE_FUEL) ? decided_choice(search, goal.region, t, &result) : NULL;
    if (choice) {
        struct branch branch = piecewise_branch(terms, t, choice);
        struct draft draft = draft_step(search, goal, RULE_RESOLVE, TERMS(t, choice));
        if (branch.condition != terms->truth)
            draft_give(&draft, result);
        if (draft_is_open(&draft))
            draft_give(&draft, resolve(search, draft.premises[draft.done],
                                       term_replace(terms, within, t, branch.value), true));
        return draft_result(&draft);
    }
    if (begun)
        return prove(search, goal);
    term question = t && spend(search, 0) ? open_question(search, goal.region, t) : NULL;
    if (!question)
        return t && t->kind == TERM_FLOOR && t->variables ? prove_with_floor(search, goal, t)
                                                          : NOT_APPLICABLE;
    struct draft draft = draft_step(search, goal, RULE_CASES, TERMS(question));
    if (draft.proof && draft.proof->premise_count == 3)
        draft_give(&draft, prove(search, draft.premises[0]));
    while (draft_is_open(&draft))
        draft_give(&draft, resolve(search, draft.premises[draft.done], within, true));
    return draft_result(&draft);
}

struct result prove_by_pieces(struct search *search, struct goal goal, term within)
{
    return resolve(search, goal, within, false);
}

bool is_piecewise(const struct task *task)
{
    return task->goal.claim->kinds & PIECEWISE_KINDS;
}

struct result prove_by_own_pieces(struct search *search, struct goal goal)
{
    return prove_by_pieces(search, goal, goal.claim);
}

struct result prove_by_halves(struct search *search, struct goal goal, term variable)
{
    struct terms *terms = search->terms;
    struct span span =
        variable->integer ? span_of(goal.region, variable) : (struct span){0, HUGE_VAL};
    if (!isfinite(span.hi - span.lo))
        return NOT_APPLICABLE;
    term lo = constant_end(search, goal.region, variable, false).value;
    term hi = constant_end(search, goal.region, variable, true).value;
    term middle = APPLY(FLOOR, DIV(ADD(lo, hi), NUMBER(2)));
    if (middle->kind != TERM_NUMBER || lo == hi)
        middle = exact_double(terms, floor(span.lo / 2 + span.hi / 2));
    return by(search, goal, RULE_CASES, TERMS(AT_MOST(variable, middle)));
}

struct result prove_by_integer_halves(struct search *search, struct goal goal, term t)
{
    struct term_list variables = linked_variables(search, goal.region, t);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < variables.count && worth_going_on(search, result); i++) {
        struct result halved = prove_by_halves(search, goal, variables.items[i]);
        result = halved.kind == RESULT_NOT_APPLICABLE ? result : halved;
    }
    return result;
}

struct result prove_by_bisection(struct search *search, struct goal goal, term t,
                                 unsigned most_cuts)
{
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, t);
    term question = NULL;
    double widest = 0;
    for (size_t i = 0; i < variables.count; i++) {
        struct span span = span_of(goal.region, variables.items[i]);
        if (span.hi - span.lo > widest && term_contains(t, variables.items[i])) {
            widest = span.hi - span.lo;
            double middle = grid_middle(span.lo, span.hi);
            question =
                AT_MOST(variables.items[i],
                        simplest_fraction(terms, middle, isfinite(widest) ? widest / 16 : 0));
        }
    }
    if (!question || search->context.cuts >= most_cuts ||
        (!isfinite(widest) && search->context.cuts > MOST_UNBOUNDED_CUTS))
        return NOT_APPLICABLE;
    search->context.cuts++;
    struct result result = by(search, goal, RULE_CASES, TERMS(question));
    search->context.cuts--;
    return result;
}

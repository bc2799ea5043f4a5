/* Which method serves a goal with terms of sequences. */
#include "search/sequences/sequences.h"

#include "checker/exact/piecewise.h"
#include "search/engine/ranges.h"

#include <math.h>

enum { SHORT_RANGE = 100000, FEW_INDICES = 40, BOUND_FUEL = 40000 };

static bool has_terms(const struct task *task)
{
    return (task->goal.claim->kinds & SEQUENCES) && task->goal.claim->kind != TERM_FORALL;
}

static bool has_terms_to_write(const struct task *task)
{
    return has_terms(task) && has_literal_terms(task->goal.claim);
}

static bool has_unquantified_terms(const struct task *task)
{
    return has_terms(task) &&
           !(task->goal.claim->kinds & (TERM_BIT(TERM_FORALL) | TERM_BIT(TERM_EXISTS)));
}

/* An integer variable that moves the index of a term, or the end of a total of terms; or NULL. */
static term index_variable(struct search *search, struct goal goal)
{
    struct term_list uses = subterms(search, goal.claim, SEQUENCES | TOTALS);
    for (size_t i = 0; i < uses.count; i++) {
        term t = uses.items[i];
        term index = t->kind == TERM_SEQUENCE ? orbit_index(t) : t->arg[0]->arg[1];
        struct term_list variables = subterms(search, index, VARIABLES);
        for (size_t k = 0; k < variables.count && (t->kinds & SEQUENCES); k++)
            if (variables.items[k]->integer)
                return variables.items[k];
    }
    return NULL;
}

/* Such a value is put in first. */
static bool has_forced_parameter(struct search *search, struct goal goal)
{
    struct term_list variables = subterms(search, goal.claim, VARIABLES);
    for (size_t i = 0; i < variables.count; i++)
        if (!variables.items[i]->integer && forced_value(search, goal.region, variables.items[i]))
            return true;
    return false;
}

static struct result prove_over_indices(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term n = index_variable(search, goal);
    struct span span = n ? span_of(goal.region, n) : (struct span){0};
    bool guarded = goal.claim->kind == TERM_OR && !(goal.claim->arg[0]->kinds & SEQUENCES);
    if (span.lo >= span.hi || fabs(span.lo) > 1e15 || guarded)
        return NOT_APPLICABLE;
    long first = lround(ceil(span.lo));
    long last = lround(fmin(floor(span.hi), 2e15));
    struct result result = refute_at_indices(search, goal, n, first, last);
    bool is_short = last - first < SHORT_RANGE;
    bool has_parameters = subterms(search, goal.claim, VARIABLES).count > 1;
    bool enclosable = goal.claim->kind != TERM_EQUAL;
    if (has_forced_parameter(search, goal))
        return result;
    if (last - first < FEW_INDICES && has_parameters)
        return worth_going_on(search, result) ? prove_by_halves(search, goal, n) : result;
    if (is_short && enclosable && worth_going_on(search, result))
        result = prove_stepwise(search, goal, n, first, last);
    if (!has_parameters && worth_going_on(search, result))
        result = prove_term_by_term(search, goal, n, first, last);
    if (last - first >= FEW_INDICES && worth_going_on(search, result)) {
        double reserve = isfinite(span.hi) ? search->fuel * 0.75 : 0;
        search->fuel -= reserve;
        result = prove_for_all_indices(search, goal, n, NUMBER(first),
                                       span.hi < 2e15 ? NUMBER(last) : ENDLESS);
        search->fuel += reserve;
    }
    if (!is_short && span.hi < 2e15 && enclosable && worth_going_on(search, result))
        result = prove_stepwise(search, goal, n, first, last);
    return result;
}

/* Written out, each of its terms would be enclosed from the start. */
static struct result prove_with_total_bounded(struct search *search, struct goal goal)
{
    struct term_list totals = subterms(search, goal.claim, TOTALS);
    for (size_t i = 0; i < totals.count && goal.claim->kind != TERM_EQUAL; i++) {
        term t = totals.items[i];
        if ((t->kinds & SEQUENCES) && !t->variables && orbit_index(t) &&
            orbit_index(t)->kind == TERM_NUMBER)
            return prove_without_head(search, goal, t);
    }
    return NOT_APPLICABLE;
}

/* A parameter that is a formula, whose variables the claim has nowhere else; or NULL. */
static term formula_parameter(struct search *search, term claim, term t)
{
    struct terms *terms = search->terms;
    for (term list = t->arg[0]->arity > 1 ? t->arg[0]->arg[1] : NULL; list;
         list = list->arity > 1 ? list->arg[1] : NULL) {
        term u = list->arg[0];
        struct term_list variables = subterms(search, u, VARIABLES);
        term rest = term_replace(terms, claim, u, PI);
        bool alone = variables.count > 1 && !(u->kinds & HEAD_KINDS);
        for (size_t i = 0; i < variables.count; i++)
            alone &= !term_contains(rest, variables.items[i]);
        if (alone)
            return u;
    }
    return NULL;
}

/* It becomes a variable, which keeps how it compares with -1, 0 and 1. */
static struct result prove_with_named_parameter(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list uses = subterms(search, goal.claim, SEQUENCES);
    term u = NULL;
    for (size_t i = 0; i < uses.count && !u; i++)
        u = formula_parameter(search, goal.claim, uses.items[i]);
    if (!u)
        return NOT_APPLICABLE;
    struct script script = script_for(search, goal);
    for (unsigned upper = 0; upper < 2; upper++) {
        bool found = false;
        for (long step = 0; step < 6 && !found; step++) {
            term c = NUMBER(upper ? step / 2 - 1 : 1 - step / 2);
            double reserve = begin_ration(search, BOUND_FUEL);
            found = script_guess(&script, term_binary(terms, step % 2 ? TERM_AT_MOST : TERM_LESS,
                                                      upper ? u : c, upper ? c : u));
            end_ration(search, reserve);
        }
    }
    return script_step(&script, prove, RULE_GENERALISE,
                       TERMS(u, fresh_variable(search, goal.region, "parameter", false)))
               ? script_finish(&script, guess_alike)
               : NOT_APPLICABLE;
}

static bool has_remainders(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL && (task->goal.claim->kinds & TERM_BIT(TERM_FLOOR));
}

static const struct strategy sequence_strategies[] = {
    {"congruences", has_remainders, 0, .run = prove_by_congruences},
    {"remainders of powers", has_remainders, 0, .run = prove_congruence_by_induction},
    {"short exact terms", has_terms_to_write, 0, .run = prove_by_short_terms},
    {"a name for a parameter", has_unquantified_terms, 0, .run = prove_with_named_parameter},
    {"all indices", has_unquantified_terms, 0, .run = prove_over_indices},
    {"total of terms", has_unquantified_terms, 0, .run = prove_with_total_bounded},
    {0},
};

static bool owns(term head)
{
    return head->kinds & SEQUENCES;
}

static bool has_tail(term head)
{
    return (head->kind == TERM_LIMIT || head->kind == TERM_SUM) &&
           head->arg[0]->arg[1]->kind == TERM_INFINITY && !has_literal_terms(head);
}

static struct proved_bounds bound_terms(struct search *search, struct region *region, term head,
                                        term tolerance)
{
    return (has_tail(head) ? bound_tail_of_terms : bound_by_terms)(search, region, head, tolerance);
}

static struct result remove_terms(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term head = task->head;
    term index = head->kind == TERM_SEQUENCE ? orbit_index(head) : NULL;
    if (index && (index->kinds & PIECEWISE_KINDS))
        return prove_by_pieces(search, task->goal, index);
    if (has_tail(head))
        return prove_without_tail_of_terms(search, task->goal, head);
    if (!has_literal_terms(head))
        return NOT_APPLICABLE;
    term p = task->goal.claim;
    struct proved_bounds b = index && !head->variables
                                 ? bound_head(search, task->goal.region, head, FRACTION(1, 1000))
                                 : (struct proved_bounds){0};
    if (b.lo) {
        struct region *bounded =
            region_assume(task->goal.region, term_between(terms, 0, b.lo, head, b.hi));
        if ((p->kind != TERM_EQUAL && !search->effort) ||
            region_shows(bounded, p, BASE_PRECISION) ||
            region_shows(bounded, NOT(p), BASE_PRECISION))
            return NOT_APPLICABLE;
    }
    /* Half is kept for tighter bounds. */
    double reserve = search->fuel / 2;
    search->fuel -= reserve;
    struct result result = prove_by_exact_terms(search, task->goal);
    search->fuel += reserve;
    return result;
}

static struct result deny_term(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term t = goal.claim->arg[0];
    if (t->kind != TERM_SEQUENCE)
        return NOT_APPLICABLE;
    if (orbit_index(t)->kind == TERM_NUMBER)
        return prove_by_exact_terms(search, goal);
    struct script script = script_for(search, goal);
    return script_step(&script, prove, RULE_RECUR, TERMS(t, terms->zero)) &&
                   script.goal.claim->arg[0]->kind == TERM_IF &&
                   script_step(&script, guess, RULE_RESOLVE,
                               TERMS(script.goal.claim->arg[0], terms->one))
               ? script_finish(&script, prove)
               : NOT_APPLICABLE;
}

const struct construct sequences = {sequence_strategies, owns, remove_terms, .bound = bound_terms,
                                    .deny = deny_term};

/* Identities of functions that the normal form does not apply by itself. */
#include "search/engine/strategies.h"

#include "checker/exact/normal.h"
#include "search/identities/equation.h"
#include "search/logic/instances.h"

#include <string.h>

enum { MOST_CALLS = 8, ARGUMENT_FUEL = 10 };

static struct result with_equal(struct search *search, struct goal goal, term t, term u,
                                struct result equation)
{
    if (!equation.proof)
        return NOT_APPLICABLE;
    struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(t, u));
    draft_give(&draft, equation);
    return draft_finish(search, &draft, prove);
}

static struct term_list calls_of(struct search *search, term t)
{
    return subterms(search, t, TERM_BIT(TERM_CALL));
}

static bool is_wave(term t)
{
    return CALLS(t, SIN) || CALLS(t, COS);
}

/* The integer m for which t is the sine or cosine of m pi, or NULL. */
static term half_turns(struct region *region, term t)
{
    struct terms *terms = region->terms;
    if (!is_wave(t) || !t->variables || !term_contains(t, PI))
        return NULL;
    /* Opposite angles get one exponent. */
    term even = CALLS(t, COS) ? simplified(region, t) : t;
    term m = simplified(region, DIV((CALLS(even, COS) ? even : t)->arg[0], PI));
    return m->integer ? m : NULL;
}

term without_half_turns(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct term_list calls = calls_of(search, t);
    for (size_t i = 0; i < calls.count; i++) {
        term m = half_turns(region, calls.items[i]);
        if (m)
            t = term_replace(terms, t, calls.items[i],
                             CALLS(calls.items[i], SIN) ? terms->zero : POW(NUMBER(-1), m));
    }
    return t;
}

struct result prove_by_half_turns(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list calls = calls_of(search, goal.claim);
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        term m = half_turns(goal.region, t);
        struct instance row;
        if (!m || !classical_instance(search, goal, CALLS(t, SIN) ? "sine_zeros" : "cosine_extrema",
                                      TERMS(m), &row))
            continue;
        term value = row.fact->arg[1];
        struct goal equation = goal_of(goal.region, EQUAL(t, value));
        struct script script =
            script_for(search, goal_of(region_assume(goal.region, row.fact), equation.claim));
        if (t != row.fact->arg[0] &&
            !script_step(&script, prove_identity, RULE_REWRITE, TERMS(t, row.fact->arg[0])))
            continue;
        return with_equal(
            search, goal, t, value,
            from_instance(search, equation, &row, script_finish(&script, prove_natural)));
    }
    return NOT_APPLICABLE;
}

/* The normal form knows the sine and cosine of such an angle, though not of its multiples. */
static term inverse_angle_in(struct search *search, term t)
{
    struct term_list calls = calls_of(search, t);
    for (size_t i = calls.count; i-- > 0;)
        if (CALLS(calls.items[i], ASIN) || CALLS(calls.items[i], ATAN) ||
            !strcmp(calls.items[i]->function->name, "acos"))
            return calls.items[i];
    return NULL;
}

struct result prove_by_multiple_angles(struct search *search, struct goal goal)
{
    struct term_list calls = calls_of(search, goal.claim);
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        term a = is_wave(t) ? inverse_angle_in(search, t->arg[0]) : NULL;
        term u = NULL;
        struct result equation = a ? expand_wave(search, goal.region, t, a, &u) : NOT_APPLICABLE;
        if (equation.proof)
            return with_equal(search, goal, t, u, equation);
    }
    return NOT_APPLICABLE;
}

/* The rows of the table match an argument only as it is written. */
struct result prove_by_simpler_arguments(struct search *search, struct goal goal)
{
    struct term_list calls = calls_of(search, goal.claim);
    for (size_t i = calls.count; i-- > 0 && spend(search, ARGUMENT_FUEL);) {
        term t = calls.items[i];
        term argument = t->arg[t->arity - 1];
        term u = t->function > FUNCTION(COSH) ? simplified(goal.region, argument) : argument;
        if (u->size < argument->size)
            return with_equal(
                search, goal, argument, u,
                prove_identity(search, goal_of(goal.region, term_binary(search->terms, TERM_EQUAL,
                                                                        argument, u))));
    }
    return NOT_APPLICABLE;
}

/* Equal fractions with different denominators make different atoms. */
struct result prove_by_equal_arguments(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list calls = calls_of(search, goal.claim);
    for (size_t i = 0; i < calls.count && calls.count <= MOST_CALLS; i++)
        for (size_t j = 0; j < i; j++) {
            term t = calls.items[i];
            term u = calls.items[j];
            if (t->function != u->function || t->arity != 1 || t->arg[0]->kind == TERM_NUMBER ||
                term_contains(t, u) || !spend(search, ARGUMENT_FUEL))
                continue;
            struct result equation =
                prove_identity(search, goal_of(goal.region, EQUAL(t->arg[0], u->arg[0])));
            if (equation.proof)
                return with_equal(search, goal, t->arg[0], u->arg[0], equation);
        }
    return NOT_APPLICABLE;
}

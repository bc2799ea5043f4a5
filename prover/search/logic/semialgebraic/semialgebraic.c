#include "search/logic/semialgebraic/semialgebraic.h"

#include "search/engine/numbers.h"
#include "search/engine/strategies.h"
#include "search/logic/semialgebraic/model.h"
#include "search/logic/semialgebraic/refutation.h"

#include <math.h>

enum { ORDERINGS = 4, LARGEST_SENTENCE = 100000 };

/* Of the fuel: ahead of the general methods, and after them. */
static const double early_share = 0.03, late_share = 0.05;
/* Once a covering has found no solution, the proof may take this many times the fuel that is left.
 */
static const double proof_to_covering = 8;

static size_t quantifier_count(term p)
{
    if (p->kind == TERM_RANGE)
        return 1 + quantifier_count(p->arg[2]);
    return p->kind == TERM_FORALL || p->kind == TERM_EXISTS ? quantifier_count(p->arg[0]) : 0;
}

/* The ring's unknowns are the sentence's variables. */
static bool read_sentence(struct search *search, struct arena *arena, struct goal goal,
                          struct sentence *s)
{
    term p = goal.claim;
    if (p->variables || p->size > LARGEST_SENTENCE || p->functions || (p->kinds & HEAD_KINDS) ||
        quantifier_count(p) > RING_UNKNOWNS)
        return false;
    *s = open_sentence(search, arena, goal.region,
                       p->kind == TERM_FORALL ? term_not(search->terms, p) : p);
    struct term_list unknowns = list_copy(arena, s->variables);
    for (size_t i = 0; i < s->conditions.count; i++)
        if (!collect_unknowns(arena, &unknowns, s->conditions.items[i]))
            return false;
    return unknowns.count == s->variables.count && unknowns.count <= RING_UNKNOWNS;
}

bool is_polynomial_sentence(const struct task *task)
{
    struct arena scratch = {0};
    bool is = !task->search->context.guessing &&
              read_sentence(task->search, &scratch, task->goal, &(struct sentence){0});
    arena_clear(&scratch);
    return is;
}

static bool is_linear(term t)
{
    if (!t->variables || !t->arity)
        return true;
    if (t->kind == TERM_POW ||
        (t->kind == TERM_MUL && t->arg[0]->variables && t->arg[1]->variables))
        return false;
    return is_linear(t->arg[0]) && (t->arity == 1 || is_linear(t->arg[1]));
}

/* Branch and bound is at home with inequalities on a bounded box, reductions with a single
 * inequality, and the simplex method with linear ones. */
bool is_polynomial_system(const struct task *task)
{
    struct arena scratch = {0};
    struct sentence s = {0};
    bool is = false;
    if (!task->search->context.guessing && read_sentence(task->search, &scratch, task->goal, &s)) {
        bool unbounded = s.conditions.count > s.bounds + 1 && s.bounds < 2 * s.variables.count;
        bool equation = false;
        bool linear = true;
        for (size_t i = s.bounds; i < s.conditions.count; i++) {
            equation |= s.conditions.items[i]->kind == TERM_EQUAL;
            is |= s.conditions.items[i]->kind == TERM_OR;
            linear &= is_linear(s.conditions.items[i]);
        }
        /* So many inequalities may leave only a curve. */
        bool crowded = s.variables.count > 1 && s.conditions.count > s.bounds + s.variables.count;
        is |= !linear && (unbounded || equation || crowded);
    }
    arena_clear(&scratch);
    return is;
}

typedef struct result method(struct ring *ring, struct goal goal, const struct sentence *s);

static struct result on_sentence(struct search *search, struct goal goal, method *how, double share)
{
    struct arena scratch = {0};
    struct sentence s = {0};
    struct result result = NOT_APPLICABLE;
    double reserve = search->fuel * (1 - share);
    search->fuel -= reserve;
    if (read_sentence(search, &scratch, goal, &s))
        result = how(ring_create(search, &scratch, s.variables),
                     goal_of(region_copy(goal.region, &scratch), goal.claim), &s);
    search->fuel += reserve;
    arena_clear(&scratch);
    return result;
}

/* Fixes the variables, and assumes that the rest fails. */
static struct result refute_negation(struct ring *ring, struct goal goal, const struct sentence *s,
                                     size_t next)
{
    struct search *search = ring->search;
    struct terms *terms = search->terms;
    bool fixing = goal.claim->kind == TERM_FORALL && next < s->variables.count;
    struct draft draft = fixing
                             ? draft_step(search, goal, RULE_FIX, TERMS(s->variables.items[next]))
                             : draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
    draft_side(search, &draft, prove_natural);
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct goal rest = draft.premises[draft.done];
    if (fixing) {
        draft_give(&draft, refute_negation(ring, rest, s, next + 1));
    } else {
        struct refutation r = {ring, goal_of(rest.region, terms->falsity), s->conditions,
                               .x = NO_UNKNOWN};
        draft_give(&draft, by_lemma(search, rest, terms->falsity, refute_facts(r), prove_natural));
    }
    return draft_result(&draft);
}

static struct result refute_sentence(struct ring *ring, struct goal goal, const struct sentence *s)
{
    struct search *search = ring->search;
    double extra = proof_to_covering * search->fuel;
    search->fuel += extra;
    struct result result = refute_negation(ring, goal, s, 0);
    search->fuel -= fmin(extra, fmax(search->fuel, 0));
    return result.proof ? result : NOT_APPLICABLE;
}

static struct result find_point(struct ring *ring, struct goal goal, const struct sentence *s)
{
    struct goal negation = goal_of(goal.region, term_not(ring->search->terms, goal.claim));
    struct result result = NOT_APPLICABLE;
    for (unsigned i = 0; i < ORDERINGS && worth_going_on(ring->search, result); i++) {
        struct covering_answer answer = covering_solve(ring, s->conditions, true);
        if (answer.kind == UNSATISFIABLE && !i && refute_sentence(ring, negation, s).proof)
            return failed(ring->search, (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE});
        if (answer.kind != SATISFIABLE)
            break;
        result = prove_at_point(answer.point, goal, s->variables, s->conditions);
        ring->ordering++; /* another order gives other definitions of the coordinates */
    }
    return result.proof ? result : NOT_APPLICABLE;
}

struct result prove_by_algebraic_point(struct search *search, struct goal goal)
{
    return on_sentence(search, goal, find_point, late_share);
}

/* The point is noted roughly, for the strategies that cut at one. */
static struct result false_near(const struct algebraic_point *point)
{
    struct search *search = point->ring->search;
    const struct pin *pins = search->context.pins;
    for (size_t x = 0; x < point->ring->unknowns.count; x++) {
        const struct coordinate *c = point->values[x];
        double near = c ? arf_get_d(arb_midref(c->ball), ARF_RND_NEAR) : 0;
        if (isfinite(near))
            pins = pin_add(search, pins, point->ring->unknowns.items[x],
                           c && c->rational ? c->rational : exact_double(search->terms, near));
    }
    suspect_add(search, pins);
    return failed(search, (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE, .point = pins});
}

static struct result find_refutation(struct ring *ring, struct goal goal, const struct sentence *s)
{
    struct covering_answer answer = covering_solve(ring, s->conditions, true);
    if (answer.kind == SATISFIABLE &&
        prove_at_point(answer.point,
                       goal_of(goal.region, term_not(ring->search->terms, goal.claim)),
                       s->variables, s->conditions)
            .proof)
        return false_near(answer.point);
    return answer.kind == UNSATISFIABLE ? refute_sentence(ring, goal, s) : NOT_APPLICABLE;
}

struct result prove_by_elimination(struct search *search, struct goal goal)
{
    return on_sentence(search, goal, find_refutation, late_share);
}

struct result prove_briefly_by_elimination(struct search *search, struct goal goal)
{
    return on_sentence(search, goal, find_refutation, early_share);
}

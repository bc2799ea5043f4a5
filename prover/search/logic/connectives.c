/* The first table: takes a goal apart by its logic, and passes comparisons on. */
#include "search/engine/strategies.h"

#include "checker/exact/expand.h"
#include "search/engine/constructs.h"
#include "search/engine/ranges.h"
#include "search/integrals/bounds.h"
#include "search/logic/alternatives.h"
#include "search/logic/semialgebraic/semialgebraic.h"
#include "search/logic/witness.h"
#include "search/tables/tables.h"

#define QUANTIFIERS (TERM_BIT(TERM_FORALL) | TERM_BIT(TERM_EXISTS))
#define CONNECTIVES (TERM_BIT(TERM_AND) | TERM_BIT(TERM_OR))

static bool is_of_kind(const struct task *task, uint64_t kinds)
{
    return TERM_BIT(task->goal.claim->kind) & kinds;
}

static bool is_universal(const struct task *task)
{
    return is_of_kind(task, TERM_BIT(TERM_FORALL));
}

static bool suits_elimination(const struct task *task)
{
    return is_universal(task) && is_polynomial_sentence(task);
}

static bool suits_early_elimination(const struct task *task)
{
    return is_universal(task) && is_polynomial_system(task);
}

static bool is_existential(const struct task *task)
{
    return is_of_kind(task, TERM_BIT(TERM_EXISTS));
}

static bool is_disjunction(const struct task *task)
{
    return is_of_kind(task, TERM_BIT(TERM_OR));
}

static bool denies_a_value(const struct task *task)
{
    return is_of_kind(task, TERM_BIT(TERM_UNDEFINED));
}

static bool is_atomic(const struct task *task)
{
    return !is_of_kind(task, QUANTIFIERS | CONNECTIVES | TERM_BIT(TERM_UNDEFINED));
}

static bool suits_algebraic_point(const struct task *task)
{
    return is_existential(task) && (task->goal.claim->kinds & TERM_BIT(TERM_EQUAL)) &&
           has_few_binders(task) && is_polynomial_sentence(task);
}

static bool is_atomic_with_alternatives(const struct task *task)
{
    return is_atomic(task) && !task->search->context.guessing && has_alternatives(task);
}

/* Enclosures show a `forall` only if it is one of the facts. */
static bool may_be_evident(const struct task *task)
{
    return !is_universal(task) || task->goal.region->fact_count;
}

struct result prove_natural(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    return result_of(draft_step(search, goal, RULE_NATURAL, TERMS(NUMBER(BASE_PRECISION))).proof);
}

static struct result prove_for_any(struct search *search, struct goal goal)
{
    term range = goal.claim->arg[0];
    term x = fresh_variable(search, goal.region, range->name, range->flags & RANGE_INTEGER);
    return by(search, goal, RULE_FIX, TERMS(x));
}

/* Neither a quantifier, nor a connective of one. */
static bool is_unquantified(const struct task *task)
{
    const term *arg = task->goal.claim->arg;
    return !is_of_kind(task, QUANTIFIERS) &&
           !(is_of_kind(task, CONNECTIVES) &&
             ((TERM_BIT(arg[0]->kind) | TERM_BIT(arg[1]->kind)) & QUANTIFIERS));
}

static bool has_short_ranges(const struct task *task)
{
    struct terms *terms = task->search->terms;
    term p = task->goal.claim;
    return is_unquantified(task) && expand_ranges(terms, p, longest_expansion(terms, p)) != p;
}

static struct result prove_expanded(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    return by(search, goal, RULE_EXPAND, TERMS(NUMBER(longest_expansion(terms, goal.claim))));
}

static bool may_have_forced_value(const struct task *task)
{
    return task->goal.claim->variables && is_unquantified(task) && !denies_a_value(task);
}

/* Puts in the value of a variable that has only one. */
static struct result prove_with_value(struct search *search, struct goal goal)
{
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    for (size_t i = variables.count; i-- > 0;) {
        term x = variables.items[i];
        term value = forced_value(search, goal.region, x);
        if (!value)
            continue;
        struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(x, value));
        if (draft_is_open(&draft))
            draft_give(&draft, prove_natural(search, draft.premises[0]));
        search->context.pins = pin_add(search, search->context.pins, x, value);
        return draft_finish(search, &draft, prove);
    }
    return NOT_APPLICABLE;
}

static term first_head(struct search *search, term t)
{
    struct term_list heads =
        t->kinds & HEAD_KINDS ? subterms(search, t, HEAD_KINDS) : (struct term_list){0};
    return heads.count ? heads.items[0] : NULL;
}

static bool is_atomic_with_head(const struct task *task)
{
    return is_atomic(task) && first_head(task->search, task->goal.claim);
}

static struct result prove_without_first_head(struct search *search, struct goal goal)
{
    return prove_without_head(search, goal, first_head(search, goal.claim));
}

/* Whether the goal is a part of the statement itself, and no step's lemma or case. */
static bool is_stated(const struct search *search)
{
    return !search->context.guessing && !search->context.detached && !search->context.cuts;
}

/* Both ends of a chain often share their integrals, so those go first. */
static bool is_chain_with_heads(const struct task *task)
{
    term p = task->goal.claim;
    if (p->kind != TERM_AND || !(p->arg[0]->kinds & HEAD_KINDS) ||
        !(p->arg[1]->kinds & HEAD_KINDS) ||
        (p->kinds & (QUANTIFIERS | TERM_BIT(TERM_UNDEFINED) | TERM_BIT(TERM_OR))))
        return false;
    term head = first_head(task->search, p);
    return head && (!is_stated(task->search) ||
                    (term_contains(p->arg[0], head) && term_contains(p->arg[1], head)));
}

static bool is_stated_chain(const struct task *task)
{
    return is_stated(task->search) && is_chain_with_heads(task);
}

static bool is_derived_chain(const struct task *task)
{
    return !is_stated(task->search) && is_chain_with_heads(task);
}

static bool is_conjunction(const struct task *task)
{
    return task->goal.claim->kind == TERM_AND;
}

/* Each half of a stated conjunction has the fuel that it would have alone. */
static struct result prove_both(struct search *search, struct goal goal)
{
    double fuel = search->fuel;
    struct draft draft = draft_step(search, goal, RULE_BOTH, NO_TERMS);
    draft_side(search, &draft, prove);
    if (draft_is_open(&draft) && is_stated(search))
        search->fuel = fuel;
    return draft_finish(search, &draft, prove);
}

static struct result prove_either_side(struct search *search, struct goal goal)
{
    term left = goal.claim->arg[0];
    bool is_guard = left->variables && !(left->kinds & QUANTIFIERS);
    /* In the domain of a power, the base is positive as a rule, and the other cases are costly. */
    if (is_guard && left->kind == TERM_LESS && left->arg[0] == search->terms->zero &&
        (goal.claim->arg[1]->kinds & TERM_BIT(TERM_FLOOR))) {
        struct draft positive = draft_step(search, goal, RULE_LEFT, NO_TERMS);
        struct result result = draft_finish(search, &positive, guess);
        if (result.proof)
            return result;
    }
    struct result guarded = is_guard ? by(search, goal, RULE_UNLESS, NO_TERMS) : NOT_APPLICABLE;
    if (is_guard && !worth_going_on(search, guarded))
        return guarded;
    struct draft draft = draft_step(search, goal, RULE_LEFT, NO_TERMS);
    struct result first = draft_finish(search, &draft, left->variables ? guess : prove);
    if (first.proof || is_guard)
        return first.proof ? first : guarded;
    struct result second = by(search, goal, RULE_RIGHT, NO_TERMS);
    if (second.proof || left->variables)
        return second.proof ? second : by(search, goal, RULE_UNLESS, NO_TERMS);
    return second.kind == RESULT_FALSE && first.kind != RESULT_FALSE ? first : second;
}

static term head_of_facts(struct search *search, const struct region *region)
{
    for (size_t i = 0; i < region->fact_count; i++) {
        term head =
            term_is_comparison(region->facts[i]) ? first_head(search, region->facts[i]) : NULL;
        if (head)
            return head;
    }
    return NULL;
}

/* The side conditions of a move still have the fact that it is to change. */
static bool has_head_in_facts(const struct task *task)
{
    return !task->search->context.justifies_move && is_atomic(task) &&
           head_of_facts(task->search, task->goal.region);
}

static struct result prove_from_head_in_facts(struct search *search, struct goal goal)
{
    term head = head_of_facts(search, goal.region);
    return next_move(search, goal.region, head) || known_bounds(search, goal.region, head).lo
               ? prove_without_head(search, goal, head)
               : inconclusive(prove_by_contradiction(search, goal));
}

static bool is_absurd(const struct task *task)
{
    return task->goal.claim->kind == TERM_FALSE;
}

static bool is_comparison(const struct task *task)
{
    return term_is_comparison(task->goal.claim);
}

const struct strategy strategies_by_form[] = {
    {"natural enclosures", may_be_evident, 0, .run = prove_natural},
    {"statements in `using`", is_atomic, 0, .run = prove_by_named_statements},
    {"algebraic point", suits_algebraic_point, 0, .run = prove_by_algebraic_point,
     .refunded = true},
    {"defined variables", has_few_to_solve_for, 0, .run = prove_by_definitions, .refunded = true},
    {"alternatives in the facts", is_atomic_with_alternatives, 0, .run = prove_in_each_alternative,
     .refunded = true},
    {"constructs", NULL, 0, .run = prove_by_constructs},
    {"elimination", suits_early_elimination, 0, .run = prove_briefly_by_elimination,
     .refunded = true},
    {"any value", is_universal, 0, .run = prove_for_any},
    {"elimination", suits_elimination, 0, .run = prove_by_elimination},
    {"induction", is_universal, 0, .run = prove_by_induction},
    {"witness", is_existential, 0, .run = prove_exists},
    {"short ranges written out", has_short_ranges, 0, .run = prove_expanded, .final = true},
    {"no value", denies_a_value, 0, .run = prove_undefined_head},
    {"forced value", may_have_forced_value, 0, .run = prove_with_value, .final = true},
    {"earlier claims", is_atomic_with_head, 0, .run = prove_by_lemmas},
    {"integral, sum or extremum", is_atomic_with_head, 0, .run = prove_without_first_head,
     .final = true},
    {"chain", is_stated_chain, 0, .run = prove_without_first_head, .refunded = true},
    {"chain of bounds", is_derived_chain, 0, .run = prove_without_first_head, .final = true},
    {"both halves", is_conjunction, 0, .run = prove_both},
    {"either side", is_disjunction, 0, .run = prove_either_side},
    {"linear combination", has_head_in_facts, 0, .run = prove_linear},
    {"integral, sum or extremum in a fact", has_head_in_facts, 0, .run = prove_from_head_in_facts},
    {"empty region", is_absurd, 0, .run = prove_empty},
    {"comparison", is_comparison, 0, .run = prove_comparison},
    {0},
};

/* Large formulas often have one polynomial in several guises. Once those are one term, it is
 * enclosed once, and what a fact says of it is known wherever it stands. */
#include "search/boxes/sharing.h"

#include "search/boxes/branch.h"
#include "search/engine/strategies.h"

enum { LARGE_CLAIM = 300, LARGE_POLYNOMIAL = 24, LARGEST_POLYNOMIAL = 400, MOST_REWRITINGS = 200 };
enum { REWRITING_FUEL = 300, CONDITION_FUEL = 2000, MOST_CHOICES = 200 };

#define POLYNOMIAL_KINDS                                                                           \
    (TERM_BIT(TERM_NUMBER) | VARIABLES | TERM_BIT(TERM_ADD) | TERM_BIT(TERM_SUB) |                 \
     TERM_BIT(TERM_MUL) | TERM_BIT(TERM_NEG) | TERM_BIT(TERM_POW))

struct sharing {
    struct search *search;
    struct region *region;
    struct table seen, by_form;
    term from, to;
};

static bool is_sum(term t)
{
    return t->kind == TERM_ADD || t->kind == TERM_SUB;
}

/* x, if t is its square root; else NULL. */
static term under_root(struct terms *terms, term t)
{
    bool is_root = CALLS(t, SQRT) || (t->kind == TERM_POW && t->arg[1] == FRACTION(1, 2));
    return is_root ? t->arg[0] : NULL;
}

static bool find_squared_root(struct sharing *s, term claim)
{
    struct terms *terms = s->search->terms;
    struct term_list powers = subterms(s->search, claim, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        s->from = powers.items[i];
        s->to = s->from->arg[1] == NUMBER(2) ? under_root(terms, s->from->arg[0]) : NULL;
        if (s->to && s->to->kind == TERM_VARIABLE && table_visit(&s->seen, s->from))
            return true;
    }
    return false;
}

static bool find_repeat(struct sharing *s, term t, struct table *visited)
{
    if (t->size < LARGE_POLYNOMIAL || !t->variables || !table_visit(visited, t))
        return false;
    if (is_sum(t) && !(t->kinds & ~POLYNOMIAL_KINDS) && t->total && t->size <= LARGEST_POLYNOMIAL) {
        term form = simplified(s->region, t);
        s->from = t;
        s->to = table_get(&s->by_form, form, 0).pointer;
        if (!s->to)
            table_put(&s->by_form, form, 0, (union table_value){.pointer = t});
        return s->to && s->to != t && !term_contains(s->to, t) && table_visit(&s->seen, t);
    }
    for (size_t i = 0; i < t->arity; i++)
        if (find_repeat(s, t->arg[i], visited))
            return true;
    return false;
}

static struct result prove_on_few_boxes(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    term x = p->kind == TERM_LESS && p->arg[0] == terms->zero ? under_root(terms, p->arg[1]) : NULL;
    if (!x)
        return prove_on_boxes(search, goal, CONDITION_FUEL);
    term positive = LESS(terms->zero, x);
    return by_lemma(search, goal, positive,
                    prove_on_boxes(search, goal_of(goal.region, positive), CONDITION_FUEL),
                    prove_natural);
}

static struct result share_from(struct sharing *s, struct goal goal, unsigned done);

/* A branch that is never taken would still be enclosed on every box. */
static struct result drop_branch(struct sharing *s, struct goal goal, unsigned done)
{
    struct search *search = s->search;
    struct term_list choices = subterms(search, goal.claim, TERM_BIT(TERM_IF));
    for (size_t i = choices.count;
         term_is_comparison(goal.claim) && choices.count <= MOST_CHOICES && i-- > 0;) {
        term t = choices.items[i];
        if (!t->arg[0]->variables || !table_visit(&s->seen, t))
            continue;
        struct draft draft = draft_step(search, goal, RULE_RESOLVE, TERMS(t, search->terms->zero));
        draft_side(search, &draft, prove_on_few_boxes);
        if (draft_is_open(&draft)) {
            draft_give(&draft, share_from(s, draft.premises[draft.done], done + 1));
            return draft_result(&draft);
        }
    }
    return done ? prove(search, goal) : NOT_APPLICABLE;
}

static struct result share_from(struct sharing *s, struct goal goal, unsigned done)
{
    struct search *search = s->search;
    struct table visited = {.arena = goal.region->arena};
    if (done >= MOST_REWRITINGS ||
        !(find_squared_root(s, goal.claim) || find_repeat(s, goal.claim, &visited)))
        return drop_branch(s, goal, done);
    struct draft draft = spend(search, REWRITING_FUEL)
                             ? draft_step(search, goal, RULE_REWRITE, TERMS(s->from, s->to))
                             : (struct draft){0};
    if (draft.proof && draft.proof->premise_count == 2) {
        struct draft equal =
            draft_step(search, draft.premises[0], RULE_ALGEBRA, TERMS(search->terms->zero));
        draft_give(&draft, draft_finish(search, &equal, prove_natural));
    }
    if (!draft.proof)
        return spend(search, 0) ? share_from(s, goal, done) : NOT_APPLICABLE;
    if (draft_is_open(&draft))
        draft_give(&draft, share_from(s, draft.premises[draft.done], done + 1));
    return draft_result(&draft);
}

bool is_large_formula(const struct task *task)
{
    term p = task->goal.claim;
    return p->size >= LARGE_CLAIM && task->goal.region->variable_count >= 3 &&
           !(p->kinds & TERM_BIT(TERM_RANGE)) && !task->search->context.guessing;
}

struct result prove_by_sharing(struct search *search, struct goal goal)
{
    struct table none = {.arena = goal.region->arena};
    return share_from(&(struct sharing){search, goal.region, none, none, NULL, NULL}, goal, 0);
}

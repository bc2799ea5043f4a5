/* Large formulas often have one polynomial in several guises. Once those are one term, it is
 * enclosed once, and what a fact says of it is known wherever it stands. */
#include "search/boxes/sharing.h"

#include "search/engine/strategies.h"

enum { LARGE_CLAIM = 300, LARGE_POLYNOMIAL = 24, LARGEST_POLYNOMIAL = 400, MOST_REWRITINGS = 200 };
enum { REWRITING_FUEL = 300 };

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

/* x, if t is the square of its root; else NULL. */
static term under_root(struct terms *terms, term t)
{
    term root = t->arg[0];
    bool squared = t->kind == TERM_POW && t->arg[1] == NUMBER(2) && root->arity;
    term x = squared ? root->arg[0] : NULL;
    return x && x->size == 1 && (root == CALL(SQRT, x) || root == POW(x, FRACTION(1, 2))) ? x
                                                                                          : NULL;
}

static bool find_squared_root(struct sharing *s, term claim)
{
    struct term_list powers = subterms(s->search, claim, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        s->from = powers.items[i];
        s->to = under_root(s->search->terms, s->from);
        if (s->to && table_visit(&s->seen, s->from))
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

static struct result share_from(struct sharing *s, struct goal goal, unsigned done)
{
    struct search *search = s->search;
    struct table visited = {.arena = goal.region->arena};
    if (done == MOST_REWRITINGS ||
        !(find_squared_root(s, goal.claim) || find_repeat(s, goal.claim, &visited)))
        return done ? prove(search, goal) : NOT_APPLICABLE;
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

#include "search/boxes/separable.h"

#include "search/boxes/critical.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/integrals/bounds.h"

#include <math.h>

/* With fewer, boxes do as well on the whole. */
enum { FEWEST_VARIABLES = 7, LONGEST_SUM = 100000 };

struct separation {
    struct search *search;
    struct region *region;
    term constant;
    struct term_list parts;
    struct table owners; /* for each variable, its part's place plus one */
    double *least;
    const struct pin *point;
};

/* Joins the summand to every part with which it shares a variable. */
static void add_summand(struct separation *s, term summand)
{
    struct terms *terms = s->search->terms;
    struct term_list variables = linked_variables(s->search, s->region, summand);
    size_t place = s->parts.count;
    for (size_t i = 0; i < variables.count; i++) {
        size_t owner = table_get(&s->owners, variables.items[i], 0).number;
        if (!owner || owner > s->parts.count || !s->parts.items[owner - 1])
            continue;
        place = owner - 1;
        summand = ADD(s->parts.items[place], summand);
        s->parts.items[place] = NULL;
    }
    if (place == s->parts.count)
        ARENA_PUSH(s->search->arena, s->parts.items, s->parts.count, summand);
    s->parts.items[place] = summand;
    variables = linked_variables(s->search, s->region, summand);
    for (size_t i = 0; i < variables.count; i++)
        table_put(&s->owners, variables.items[i], 0, (union table_value){.number = place + 1});
}

static void add_summands(struct separation *s, term factor, term t)
{
    struct terms *terms = s->search->terms;
    term a = t->arg[0];
    term b = t->arg[1];
    if (!t->variables) {
        s->constant = ADD(s->constant, MUL(factor, t));
    } else if (t->kind == TERM_ADD || t->kind == TERM_SUB) {
        add_summands(s, factor, a);
        add_summands(s, t->kind == TERM_ADD ? factor : NEG(factor), b);
    } else if (t->kind == TERM_NEG || (t->kind == TERM_MUL && !a->variables)) {
        add_summands(s, t->kind == TERM_NEG ? NEG(factor) : MUL(factor, a), t->arg[t->arity - 1]);
    } else if ((t->kind == TERM_MUL || t->kind == TERM_DIV) && !b->variables) {
        add_summands(s, term_binary(terms, t->kind, factor, b), a);
    } else {
        add_summand(s, MUL(factor, t));
    }
}

/* Finds the parts, and about where and how low each is least. */
static bool separate(struct separation *s, struct search *search, struct region *region, term f)
{
    *s = (struct separation){search, region, search->terms->zero, .owners.arena = search->arena};
    if (region->variable_count < FEWEST_VARIABLES || f->size > LONGEST_SUM ||
        (f->kinds & HEAD_KINDS) || has_relations(region))
        return false;
    add_summands(s, search->terms->one, f);
    size_t count = 0;
    for (size_t i = 0; i < s->parts.count; i++)
        if (s->parts.items[i])
            s->parts.items[count++] = s->parts.items[i];
    s->parts.count = count;
    if (count < 2 || s->owners.count < FEWEST_VARIABLES)
        return false;
    for (size_t i = 0; i < count; i++)
        if (2 * linked_variables(search, region, s->parts.items[i]).count > s->owners.count)
            return false;
    s->least = ARENA_NEW(search->arena, double, count);
    for (size_t i = 0; i < count; i++) {
        bool settled = false;
        const struct pin *p =
            rough_minimum(search, region, s->parts.items[i], &s->least[i], &settled);
        if (!p || !isfinite(s->least[i]))
            return false;
        for (; p; p = p->next)
            s->point = pin_add(search, s->point, p->variable, p->value);
    }
    return true;
}

const struct pin *separable_minimum(struct search *search, struct region *region, term f)
{
    struct separation s;
    return separate(&s, search, region, f) ? s.point : NULL;
}

bool has_many_variables(const struct task *task)
{
    return task->goal.region->variable_count >= FEWEST_VARIABLES &&
           comparison_margin(task->search->terms, task->goal.claim);
}

struct result prove_part_by_part(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct separation s;
    if (!separate(&s, search, goal.region, comparison_margin(terms, goal.claim)))
        return NOT_APPLICABLE;
    double room = roughly(search, s.constant);
    double size = fabs(room);
    for (size_t i = 0; i < s.parts.count; i++) {
        room += s.least[i];
        size += fabs(s.least[i]);
    }
    double noise = 1e-13 * (size + 1);
    if (room < -noise)
        return false_at(search, goal.region, s.point);
    /* With no room, the least values may be simple numbers. */
    double share = room > noise ? room / 2 / (double)s.parts.count : 0;
    term bounds = terms->truth;
    term margin = s.constant;
    for (size_t i = 0; i < s.parts.count; i++) {
        term lower = simplest_fraction(terms, s.least[i] - share, share > 0 ? share / 2 : noise);
        bounds = AND(bounds, AT_MOST(lower, s.parts.items[i]));
        margin = ADD(margin, s.parts.items[i]);
    }
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(bounds));
    draft_side(search, &have, guess_alike);
    if (draft_is_open(&have)) {
        struct draft sum =
            draft_step(search, have.premises[have.done], RULE_ALGEBRA, TERMS(margin));
        draft_side(search, &sum, prove);
        draft_give(&have, draft_finish(search, &sum, prove_natural));
    }
    return inconclusive(draft_result(&have));
}

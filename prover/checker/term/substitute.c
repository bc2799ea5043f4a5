#include "checker/term/substitute.h"

#include <string.h>

/* A walk that rebuilds a term. `visit` gives a subterm's image, or NULL to go on into it. */
struct walk {
    struct terms *terms;
    term (*visit)(const struct walk *walk, term t, uint32_t binders);
    const term *values;
    uint32_t count;
    term from, to;
    struct table done;
};

static term walk_into(struct walk *walk, term t, uint32_t binders)
{
    bool leaf = !t->arity;
    term image = walk->visit(walk, t, binders);
    if (!image)
        image = leaf ? t : table_get(&walk->done, t, binders).pointer;
    if (image)
        return image;
    term arg[3] = {0};
    for (unsigned i = 0; i < t->arity; i++) {
        /* A branch that folding will drop is left alone, so a row of a table costs its depth. */
        bool dropped = t->kind == TERM_IF && i &&
                       arg[0] == (i == 1 ? walk->terms->falsity : walk->terms->truth);
        arg[i] = dropped ? t->arg[i]
                         : walk_into(walk, t->arg[i], binders + (t->kind == TERM_RANGE && i == 2));
    }
    image = term_remake(walk->terms, t, arg);
    table_put(&walk->done, t, binders, (union table_value){.pointer = image});
    return image;
}

static term run(struct walk walk, term t)
{
    struct arena scratch = {0};
    walk.done.arena = &scratch;
    term image = walk_into(&walk, t, 0);
    arena_clear(&scratch);
    return image;
}

static term visit_lift(const struct walk *walk, term t, uint32_t binders)
{
    if (t->loose <= binders)
        return t;
    return t->kind == TERM_BOUND ? term_bound(walk->terms, t->index + walk->count, t->integer)
                                 : NULL;
}

static term visit_instantiate(const struct walk *walk, term t, uint32_t binders)
{
    if (t->loose <= binders)
        return t;
    if (t->kind != TERM_BOUND)
        return NULL;
    if (t->index - binders >= walk->count)
        return term_bound(walk->terms, t->index - walk->count, t->integer);
    term value = walk->values[t->index - binders];
    struct walk lift = {.terms = walk->terms, .visit = visit_lift, .count = binders};
    return binders ? run(lift, value) : value;
}

static bool may_contain(term t, term part)
{
    return t->depth >= part->depth && !(part->kinds & ~t->kinds) &&
           !(part->variables & ~t->variables);
}

/* With no `to`, the image of `from` is the index of a binder just outside. */
static term visit_replace(const struct walk *walk, term t, uint32_t binders)
{
    if (t == walk->from)
        return walk->to ? walk->to : term_bound(walk->terms, binders, t->integer);
    return may_contain(t, walk->from) ? NULL : t;
}

term term_instantiate(struct terms *terms, term t, const term *values, uint32_t count)
{
    return run(
        (struct walk){.terms = terms, .visit = visit_instantiate, .values = values, .count = count},
        t);
}

term term_open(struct terms *terms, term range, term value)
{
    return term_instantiate(terms, range->arg[2], &value, 1);
}

term term_replace(struct terms *terms, term t, term from, term to)
{
    return run((struct walk){.terms = terms, .visit = visit_replace, .from = from, .to = to}, t);
}

term term_close(struct terms *terms, term variable, unsigned flags, term lo, term hi, term rest)
{
    /* What follows a dollar sign only tells variables apart, which an index does by itself. */
    const char *name = arena_copy(&terms->arena, variable->name, strcspn(variable->name, "$"));
    flags = (flags & ~(unsigned)RANGE_INTEGER) | variable->flags;
    return term_range(terms, name, flags, lo, hi, term_replace(terms, rest, variable, NULL));
}

static bool contains(struct table *seen, term t, term part)
{
    enum { WORTH_REMEMBERING = 32 };
    if (t == part)
        return true;
    if (!may_contain(t, part) || (t->size > WORTH_REMEMBERING && !table_visit(seen, t)))
        return false;
    for (unsigned i = 0; i < t->arity; i++)
        if (contains(seen, t->arg[i], part))
            return true;
    return false;
}

bool term_contains(term t, term part)
{
    struct arena scratch = {0};
    bool found = contains(&(struct table){.arena = &scratch}, t, part);
    arena_clear(&scratch);
    return found;
}

static void collect(struct arena *arena, struct term_list *list, struct table *seen, term t,
                    uint64_t kinds)
{
    if (!(t->kinds & kinds) || !table_visit(seen, t))
        return;
    for (unsigned i = 0; i < t->arity; i++)
        collect(arena, list, seen, t->arg[i], kinds);
    if ((kinds & TERM_BIT(t->kind)) && !t->loose && !table_get(seen, t, 1).number)
        ARENA_PUSH(arena, list->items, list->count, t);
}

void term_collect(struct arena *arena, struct term_list *list, term t, uint64_t kinds)
{
    if (!(t->kinds & kinds))
        return;
    struct arena scratch = {0};
    struct table seen = {.arena = &scratch};
    for (size_t i = 0; i < list->count; i++)
        table_put(&seen, list->items[i], 1, (union table_value){.number = 1});
    collect(arena, list, &seen, t, kinds);
    arena_clear(&scratch);
}

term range_where(term ranges)
{
    while (ranges->kind == TERM_RANGE)
        ranges = ranges->arg[2];
    return ranges;
}

term range_with(struct terms *terms, term ranges, term condition, term body)
{
    if (ranges->kind == TERM_WHERE)
        return term_binary(terms, TERM_WHERE, condition, body);
    term rest = range_with(terms, ranges->arg[2], condition, body);
    return term_remake(terms, ranges, (term[]){ranges->arg[0], ranges->arg[1], rest});
}

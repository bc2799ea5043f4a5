#include "search/logic/conjuncts.h"

struct term_list list_copy(struct arena *arena, struct term_list list)
{
    struct term_list copy = {0};
    for (size_t i = 0; i < list.count; i++)
        ARENA_PUSH(arena, copy.items, copy.count, list.items[i]);
    return copy;
}

bool list_has(struct term_list list, term t)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == t)
            return true;
    return false;
}

void list_add_conjuncts(struct arena *arena, struct term_list *list, term p)
{
    if (p->kind == TERM_AND) {
        list_add_conjuncts(arena, list, p->arg[0]);
        list_add_conjuncts(arena, list, p->arg[1]);
    } else if (p->kind != TERM_TRUE && !list_has(*list, p)) {
        ARENA_PUSH(arena, list->items, list->count, p);
    }
}

struct sentence open_sentence(struct search *search, struct arena *arena,
                              const struct region *region, term exists)
{
    struct terms *terms = search->terms;
    struct sentence s = {0};
    term p = exists;
    for (region = region_copy(region, arena); p->kind == TERM_EXISTS;) {
        term range = p->arg[0];
        term x = fresh_variable(search, region, range->name, range->flags & RANGE_INTEGER);
        region = region_bind(region, x);
        ARENA_PUSH(arena, s.variables.items, s.variables.count, x);
        ARENA_PUSH(arena, s.ranges.items, s.ranges.count, range);
        list_add_conjuncts(arena, &s.conditions,
                           term_between(terms, range->flags, range->arg[0], x, range->arg[1]));
        p = APPLY(EXISTS, term_open(terms, range, x));
    }
    s.bounds = s.conditions.count;
    list_add_conjuncts(arena, &s.conditions, p);
    return s;
}

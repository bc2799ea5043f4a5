/* Lists of conditions, and an `exists` as such a list. */
#pragma once

#include "search/engine/search.h"

/* A copy of the list that may be pushed to. */
struct term_list list_copy(struct arena *arena, struct term_list list);
bool list_has(struct term_list list, term t);
/* Adds the parts of a conjunction that the list lacks. */
void list_add_conjuncts(struct arena *arena, struct term_list *list, term p);

/* "There are values of the variables that meet the conditions." */
struct sentence {
    struct term_list variables, ranges, conditions;
    size_t bounds; /* how many of the conditions, the first ones, come from the ranges */
};

/* Opens all the leading quantifiers of an `exists`, with variables that the region lacks. */
struct sentence open_sentence(struct search *search, struct arena *arena,
                              const struct region *region, term exists);

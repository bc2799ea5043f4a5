/* The wording of errors, and guesses at what was meant. Nothing here affects what is accepted. */
#pragma once

#include "syntax/tree.h"

const char *describe_unexpected(struct arena *arena, struct token token, const char *wanted);

/* Each hint is NULL if there is no good guess. */
const char *hint_for_token(struct arena *arena, struct token previous, struct token token,
                           const char *wanted);
const char *hint_for_arguments(struct arena *arena, const struct node *call, size_t arity);

/* The search for the known name that is most like an unknown one. */
struct nearest {
    const char *name, *best;
    size_t distance;
};

struct nearest nearest_start(const char *name);
void nearest_offer(struct nearest *nearest, const char *known);
/* Offers the shipped names itself. */
const char *hint_for_name(struct arena *arena, const struct node *name, struct nearest *nearest);

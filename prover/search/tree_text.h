/* Writes the nodes of a tree as the kernel's tree_reader reads them. */
#pragma once

#include "base/arena.h"

/* Zero it before use. */
struct tree_text {
    char *text;
    size_t length, capacity, line_start;
};

void tree_text_add(struct tree_text *tree, char letter, unsigned index, const double *numbers,
                   size_t count);
/* The text, which now belongs to the arena. */
const char *tree_text_finish(struct tree_text *tree, struct arena *arena);

/* The tree that follows a step, in lines that start with a colon, as a stream of nodes. */
#pragma once

#include "kernel/lines.h"

enum { MAX_NODE_NUMBERS = 32, MAX_TREE_DEPTH = 100000 };

struct tree_reader {
    struct lines *lines;
    const char *rest; /* of the current line, or NULL before the first */
};

/* A letter, perhaps an index, perhaps finite binary64 numbers in brackets: `s(0x1.8p-1)`. */
struct tree_node {
    const char *text; /* where it starts */
    char letter;
    unsigned long index;
    size_t count;
    double numbers[MAX_NODE_NUMBERS];
};

/* Returns where the node ends, or NULL if it is malformed. */
const char *tree_node_parse(const char *at, struct tree_node *node);
bool tree_next(struct tree_reader *reader, struct tree_node *node);
/* Whether the current line is used up. */
bool tree_at_line_end(const struct tree_reader *reader);

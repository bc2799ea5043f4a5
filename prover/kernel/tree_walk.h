/* Checks a tree as it is read. The reader follows its cuts, and hands on pieces: a run of nodes
 * with the boxes at which that starts. Any thread or process may test the leaves of a piece. */
#pragma once

#include "kernel/rules.h"

struct walker;

struct node_shape {
    unsigned subtrees; /* 2 only for a cut, which has no test */
    double cost;       /* of its test, against that of a plain one */
    const char *refusal;
};

/* Returns false. */
bool refuse_node(struct node_shape *shape, const char *reason);

/* A place is the numbers that a node stands for. */
struct tree_rule {
    const struct craft *craft;
    void (*describe)(const struct walker *walker, struct bytes *description);
    /* Turns `top` into the place of the node's last subtree, and sets `above` to that of a cut's
     * first. The shape starts as that of a plain leaf. */
    bool (*shape)(const struct walker *walker, const struct tree_node *node, double *top,
                  double *above, struct node_shape *shape);
    /* May put off the test until `finish`. */
    void (*test)(struct walker *walker, const struct tree_node *node, const double *place,
                 size_t line);
    /* Ends a piece. Its result goes to `gather` of the reader's walker, if there is that. */
    void (*finish)(struct walker *walker, struct bytes *result);
    void (*gather)(struct walker *walker, struct cursor result);
};

/* The first member of a craft's bench. */
struct walker {
    const struct tree_rule *rule;
    const struct machine *machine;
    size_t place_size;
    bool in_order; /* the reader must test every node itself */
    size_t refused_line;
    const char *refusal; /* the first in the piece in hand */
};

void walker_refuse(struct walker *walker, size_t line, const char *reason);

/* The `run` of these crafts. */
bool walk_piece(void *bench, struct cursor input, struct spool *output);
extern const struct craft box_piece_craft, cell_piece_craft;

/* Reads the step's tree, and refuses the step unless every node passes. */
bool walk_tree(struct application *step, struct walker *walker, const double *root);

#include "checker/kernel/tree_walk.h"

#include "checker/kernel/theorems.h"

#include <stdlib.h>
#include <string.h>

bool refuse_node(struct node_shape *shape, const char *reason)
{
    shape->refusal = reason;
    return false;
}

void walker_refuse(struct walker *walker, size_t line, const char *reason)
{
    if (walker->refusal && walker->refused_line <= line)
        return;
    walker->refusal = reason;
    walker->refused_line = line;
}

struct place_stack place_stack_of(const struct walker *walker, const double *places, size_t depth)
{
    size_t size = walker->place_size * sizeof *places;
    return (struct place_stack){memcpy(reallocate(NULL, depth, size + 1), places, depth * size),
                                depth, depth};
}

bool walk_node(const struct walker *walker, struct tree_reader *tree, struct place_stack *stack,
               struct tree_node *node, double *place, struct node_shape *shape)
{
    size_t size = walker->place_size * sizeof(double);
    *shape = (struct node_shape){.subtrees = 0, 1};
    if (stack->depth == MAX_TREE_DEPTH)
        return refuse_node(shape, "the tree is too deep");
    if (!tree_next(tree, node))
        return refuse_node(shape, "the tree is cut short or malformed");
    if (stack->depth == stack->capacity)
        stack->places = reallocate(stack->places, stack->capacity *= 2, size + 1);
    double *top = stack->places + (stack->depth - 1) * walker->place_size;
    if (place)
        memcpy(place, top, size);
    bool good = walker->shape(walker, node, top, top + walker->place_size, shape);
    stack->depth = stack->depth + shape->subtrees - 1;
    return good;
}

void walk_piece(struct walker *walker, struct tree_reader *tree, struct place_stack *stack,
                size_t nodes)
{
    struct terms *terms = walker->machine->tape->terms;
    /* Asking the time takes longer than a cheap test. */
    double unpolled = 0;
    double poll_every = 8 * walker->machine->arithmetic->lanes;
    for (; nodes && stack->depth && !walker->refusal && !terms->exhausted; nodes--) {
        struct tree_node node;
        struct node_shape shape;
        double place[LONGEST_PLACE];
        if (!walk_node(walker, tree, stack, &node, place, &shape))
            walker_refuse(walker, tree_line(tree), shape.refusal);
        else if (shape.subtrees < 2)
            walker->test(walker, &node, place, tree_line(tree));
        if ((unpolled += shape.cost) > poll_every && !terms_stopped(terms))
            unpolled = 0;
    }
    walker->finish(walker);
    if (terms_stopped(terms))
        walker_refuse(walker, 0, terms->exhausted);
}

bool walk_tree(struct application *step, struct walker *walker, const double *root, bool in_order)
{
    struct place_stack stack = place_stack_of(walker, root, 1);
    walker->observer = step->observer;
    if (step->scheduler && !in_order && !step->observer)
        step->scheduler->walk(step, walker, &stack);
    else
        walk_piece(walker, step->tree, &stack, SIZE_MAX);
    free(stack.places);
    if (walker->refusal && walker->refused_line)
        step->tree->lines->number = walker->refused_line;
    return !walker->refusal || refuse(step, walker->refusal);
}

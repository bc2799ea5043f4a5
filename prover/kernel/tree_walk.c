/* A piece is the line of its first node, its nodes with a line feed wherever the line changes, and
 * the stack of places before them. Its result is a refusal and its line, then the rule's own. */
#include "kernel/tree_walk.h"

#include "enclosure/forms.h"
#include "kernel/theorems.h"

#include <math.h>
#include <string.h>

enum { LONGEST_PLACE = 2 * MAX_AXES + 1, PIECES_FOR_EACH_THREAD = 4 };
/* Pieces grow with the tree: small ones share out a small tree, and large ones travel well. */
enum { LEAST_COST = 512, MOST_COST = 8192, GROWTH = 32, LANE_GAIN = 2 };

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

/* Applies the node to the place on top of the stack. */
static bool descend(const struct walker *walker, const struct tree_node *node, struct bytes *stack,
                    struct node_shape *shape)
{
    size_t size = walker->place_size * sizeof(double);
    if (stack->size + size >= stack->capacity) {
        bytes_extend(stack, size);
        stack->size -= size;
    }
    double *above = (double *)(stack->data + stack->size);
    *shape = (struct node_shape){.subtrees = 0, 1};
    bool good = walker->rule->shape(walker, node, above - walker->place_size, above, shape);
    stack->size = stack->size + shape->subtrees * size - size;
    return good;
}

bool walk_piece(void *bench, struct cursor input, struct spool *output)
{
    struct walker *walker = bench;
    struct terms *terms = walker->machine->tape->terms;
    size_t size = walker->place_size * sizeof(double);
    size_t line = cursor_number(&input);
    const char *at = cursor_text(&input);
    struct bytes stack = {0};
    bytes_add(&stack, input.at, input.left);
    walker->refusal = NULL;
    /* Asking the time takes longer than a cheap test. */
    double unpolled = 0;
    double poll_every = walker->machine->arithmetic->lanes > 1 ? ARITH_MAX_LANES : 0;
    while (*at && !walker->refusal && !terms->exhausted) {
        struct tree_node node;
        struct node_shape shape;
        double place[LONGEST_PLACE];
        line += *at == '\n';
        at = tree_node_parse(at + (*at == '\n'), &node);
        memcpy(place, stack.data + stack.size - size, size);
        descend(walker, &node, &stack, &shape);
        if (shape.subtrees == 2)
            continue;
        walker->rule->test(walker, &node, place, line);
        if ((unpolled += shape.cost) > poll_every && !terms_stopped(terms))
            unpolled = 0;
    }
    struct bytes result = {0};
    walker->rule->finish(walker, &result);
    if (terms_stopped(terms))
        walker_refuse(walker, 0, terms->exhausted);
    bytes_add_text(&output->tail, walker->refusal);
    bytes_add_number(&output->tail, walker->refused_line);
    bytes_add(&output->tail, result.data, result.size);
    bytes_clear(&result);
    bytes_clear(&stack);
    return true;
}

struct walk {
    struct application *step;
    struct walker *walker;
    struct bytes stack, start, nodes; /* the latter two are of the piece being read */
    size_t depth, lowest, first_line;
    double cost; /* of all pieces so far */
    struct queue *queue;
    size_t under_way;
};

static size_t line_read(const struct walk *walk)
{
    return walk->step->tree->lines ? walk->step->tree->lines->number : 0;
}

static bool accept_result(struct walk *walk, struct spool *output, bool whole)
{
    struct application *step = walk->step;
    struct cursor result = spool_load(output);
    const char *refusal = whole && result.left ? cursor_text(&result) : "a piece was not checked";
    size_t line = cursor_number(&result);
    if (refusal)
        refuse(step, arena_keep(step->goal.region->arena, refusal));
    else if (walk->walker->rule->gather)
        walk->walker->rule->gather(walk->walker, result);
    if (refusal && line)
        step->tree->lines->number = line;
    spool_clear(output);
    return !refusal;
}

static bool take_results(struct walk *walk, size_t leaving)
{
    for (; walk->under_way > leaving; walk->under_way--) {
        struct spool output;
        bool whole = queue_take(walk->queue, &output);
        if (!accept_result(walk, &output, whole))
            return false;
    }
    return true;
}

static bool hand_on(struct walk *walk)
{
    struct application *step = walk->step;
    struct walker *walker = walk->walker;
    size_t untouched = (walk->lowest - 1) * walker->place_size * sizeof(double);
    struct bytes piece = {0};
    bytes_add_number(&piece, walk->first_line);
    bytes_add_text(&piece, walk->nodes.data);
    bytes_add(&piece, walk->start.data + untouched, walk->start.size - untouched);
    if (!walk->queue && (!walk->depth || walker->in_order || crew_width(step->crew) == 1)) {
        struct spool output = {0};
        bool whole = walk_piece(walker, cursor_of(piece), &output);
        bytes_clear(&piece);
        return accept_result(walk, &output, whole);
    }
    if (!walk->queue) {
        struct order order = {walker->rule->craft, walker, .fast = step->fast,
                              .deadline = step->terms->deadline};
        walker->rule->describe(walker, &order.description);
        walk->queue = queue_open(step->crew, order);
    }
    queue_put(walk->queue, piece);
    walk->under_way++;
    return take_results(walk, walk->depth ? PIECES_FOR_EACH_THREAD * crew_width(step->crew) : 0);
}

/* Returns NULL, or why the tree is refused. */
static const char *read_piece(struct walk *walk)
{
    struct tree_reader *tree = walk->step->tree;
    unsigned lanes = walk->walker->machine->arithmetic->lanes;
    double scale = lanes > 1 ? LANE_GAIN * lanes : 1;
    double end =
        walk->cost + fmin(fmax(walk->cost / GROWTH, scale * LEAST_COST), scale * MOST_COST);
    walk->nodes.size = walk->start.size = 0;
    bytes_add(&walk->start, walk->stack.data, walk->stack.size);
    walk->first_line = line_read(walk);
    for (walk->lowest = walk->depth; walk->depth && walk->cost < end;) {
        struct tree_node node;
        struct node_shape shape;
        if (tree_at_line_end(tree))
            bytes_add(&walk->nodes, "\n", 1);
        if (!tree_next(tree, &node))
            return "the tree is cut short or malformed";
        if (!descend(walk->walker, &node, &walk->stack, &shape))
            return shape.refusal;
        bytes_add(&walk->nodes, node.text, (size_t)(tree->rest - node.text));
        walk->lowest = walk->depth < walk->lowest ? walk->depth : walk->lowest;
        walk->depth = walk->depth + shape.subtrees - 1;
        walk->cost += shape.cost;
        if (walk->depth == MAX_TREE_DEPTH)
            return "the tree is too deep";
    }
    return NULL;
}

bool walk_tree(struct application *step, struct walker *walker, const double *root)
{
    struct walk walk = {step, walker, .depth = 1};
    bytes_add(&walk.stack, root, walker->place_size * sizeof *root);
    bool good = true;
    while (good && walk.depth) {
        const char *refusal = read_piece(&walk);
        good = refusal ? take_results(&walk, 0) && refuse(step, refusal) : hand_on(&walk);
    }
    if (walk.queue)
        queue_close(walk.queue);
    bytes_clear(&walk.stack);
    bytes_clear(&walk.start);
    bytes_clear(&walk.nodes);
    return good;
}

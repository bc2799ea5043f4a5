#include "formats/report/box_map.h"

#include "checker/enclosure/quadrature.h"
#include "formats/report/band.h"

#include <math.h>
#include <string.h>

enum { FINEST_GRID = 128, MOST_CUTS = 64 };

struct mapper {
    struct box_map *map;
    struct box_problem problem; /* its axes only */
    struct tree_reader *tree;
    struct arena *arena;
};

static enum box_test test_of(char letter)
{
    const char *found = strchr(box_test_letters, letter);
    return found ? (enum box_test)(found - box_test_letters) : BOX_TESTS;
}

static enum tile_kind kind_of(char letter)
{
    enum box_test test = test_of(letter);
    if (test == BOX_TESTS)
        return letter == 's' ? TILE_FINER : TILE_GAUSS;
    if (test == TEST_NARROWED || has_weights(test))
        return TILE_NARROWED;
    return test == TEST_NATURAL     ? TILE_NATURAL
           : test < TEST_LOWER_FACE ? TILE_TAYLOR
                                    : TILE_MONOTONE;
}

/* A move to a face has one subtree, for the face. */
static size_t subtree_count(char letter)
{
    enum box_test test = test_of(letter);
    bool moves =
        kind_of(letter) == TILE_MONOTONE && test != TEST_SLOPING && test != TEST_SLOPING_TIGHT;
    return letter == 's' ? 2 : moves;
}

static void skip_subtrees(struct mapper *mapper, struct tree_node *node)
{
    size_t pending = 1;
    do {
        pending += subtree_count(node->letter) - 1;
        mapper->map->leaf_count += !subtree_count(node->letter);
    } while (pending && tree_next(mapper->tree, node));
}

static bool is_worth_cutting(const struct box_map *map, const struct tile *tile, size_t axis)
{
    const double *side = tile->box + 2 * axis;
    struct span window = map->window[axis];
    return side[1] - side[0] > (window.hi - window.lo) * 1.5 / FINEST_GRID && side[0] < window.hi &&
           side[1] > window.lo;
}

/* An integer is drawn one unit wide. */
static void widen_integers(const struct axis *axis, double *lo, double *hi)
{
    *lo -= axis->variable->integer ? 0.5 : 0;
    *hi += axis->variable->integer ? 0.5 : 0;
}

static void read_subtree(struct mapper *mapper, struct tile tile, unsigned cuts)
{
    struct box_map *map = mapper->map;
    struct tree_node node;
    if (!tree_next(mapper->tree, &node))
        return;
    if (node.letter != 's' || cuts == MOST_CUTS || !is_worth_cutting(map, &tile, node.index)) {
        tile.kind = kind_of(node.letter);
        for (size_t i = 0; i < 2; i++)
            widen_integers(&mapper->problem.axes[i], &tile.box[2 * i], &tile.box[2 * i + 1]);
        ARENA_PUSH(mapper->arena, map->tiles, map->tile_count, tile);
        skip_subtrees(mapper, &node);
        return;
    }
    for (unsigned upper = 0; upper < 2; upper++) {
        struct tile half = tile;
        if (node.count)
            half.box[2 * node.index + !upper] = node.numbers[0];
        else
            box_halve(&mapper->problem, half.box, node.index, upper);
        read_subtree(mapper, half, cuts + 1);
    }
}

/* After the precision and the order, each axis has a variable, two ends and an anchor. */
static void read_box_axes(struct box_problem *problem, const struct application *step)
{
    for (size_t i = 2; i + 4 <= step->count && step->arg[i]->kind == TERM_VARIABLE; i += 4)
        axis_init(&problem->axes[problem->axis_count++], step->terms, step->arg[i],
                  step->arg[i + 1], step->arg[i + 2]);
}

static void read_integral_axes(struct box_problem *problem, const struct application *step,
                               const char **names)
{
    struct region *region = step->goal.region;
    term integral = step->goal.claim->arg[0]->arg[1];
    struct quadrature *quadrature = ARENA_NEW(region->arena, struct quadrature, 1);
    term outer = integral->arg[0];
    if (outer->arg[2]->kind != TERM_RANGE ||
        !quadrature_init(quadrature, region, integral, region->arena))
        return;
    problem->axis_count = quadrature->count;
    memcpy(problem->axes, quadrature->axes, sizeof quadrature->axes);
    for (size_t i = 0; i < 2; i++, outer = outer->arg[2])
        names[i] = problem->axes[i].a == outer->arg[0] && problem->axes[i].b == outer->arg[1]
                       ? outer->name
                       : arena_format(region->arena, "%s, scaled", outer->name);
}

struct box_map *box_map_read(enum rule_name rule, const struct application *step,
                             struct tree_reader *tree, struct arena *arena)
{
    struct mapper mapper = {.tree = tree, .arena = arena};
    const char *names[2] = {0};
    if (rule == RULE_BOXES || rule == RULE_MINIMUM)
        read_box_axes(&mapper.problem, step);
    else if (rule == RULE_QUADRATURE)
        read_integral_axes(&mapper.problem, step, names);
    if (mapper.problem.axis_count != 2)
        return NULL;

    struct box_map *map = mapper.map = ARENA_NEW(arena, struct box_map, 1);

    map->line = tree->lines->number;
    struct tile root = {0};
    for (size_t i = 0; i < 2; i++) {
        const struct axis *axis = &mapper.problem.axes[i];
        const char *name = names[i] ? names[i] : axis->variable->name;
        map->variables[i] = arena_copy(arena, name, strcspn(name, "$"));
        map->window[i] = visible_part(axis->low, axis->high, NAN);
        widen_integers(axis, &map->window[i].lo, &map->window[i].hi);
        map->is_partial |= isinf(axis->low) || isinf(axis->high);
        root.box[2 * i] = axis->low;
        root.box[2 * i + 1] = axis->high;
        if (!isnormal(map->window[i].hi - map->window[i].lo))
            return NULL;
    }
    read_subtree(&mapper, root, 0);
    return map->tile_count > 1 ? map : NULL;
}

/* Quadrature: an integral is the sum of its parts over the leaves of a tree of cuts. */
#include "kernel/theorems.h"

#include "enclosure/quadrature.h"
#include "kernel/transcript.h"
#include "term/build.h"
#include "term/substitute.h"

#include <math.h>
#include <stdlib.h>

static const double most_nodes_in_a_cell = 0x1p20;

struct cell_walk {
    struct application *step;
    struct quadrature q;
    mpfi_t total;
    term gauss_sums; /* if set, these are kept as a term and left out of the total */
};

static bool add_leaf(struct cell_walk *walk, const struct tree_node *node, struct cell *cell)
{
    struct application *step = walk->step;
    struct terms *terms = step->terms;
    bool gauss = node->letter == CELL_GAUSS;
    if (gauss ? node->count != 2 * walk->q.count
              : (node->letter != CELL_CRUDE && node->letter != CELL_MIDPOINT) || node->count)
        return refuse(step, "the tree has an unknown leaf");
    double limbs = ceil((double)walk->q.machine->precision / 256);
    double nodes = limbs * limbs; /* precise ones count for more */
    cell->rule = (enum cell_rule)node->letter;
    for (size_t i = 0; gauss && i < walk->q.count; i++) {
        double n = node->numbers[2 * i];
        nodes *= n;
        if (n != floor(n) || n < 2 || n > MAX_GAUSS_POINTS || nodes > most_nodes_in_a_cell)
            return refuse(step, "a Gauss rule's size is out of range");
        cell->points[i] = (unsigned)n;
        cell->ellipse[i] = node->numbers[2 * i + 1];
    }
    if (!quadrature_add(&walk->q, cell, walk->gauss_sums, walk->total))
        return refuse(step, "on a cell, the integrand is not shown to be defined, bounded and, for "
                            "a Gauss rule, analytic");
    if (walk->gauss_sums)
        walk->gauss_sums = ADD(walk->gauss_sums, quadrature_term(&walk->q, cell));
    if (step->transcript)
        transcript_cell(step->transcript, cell, walk->q.count, walk->total);
    return !terms_stopped(terms);
}

static bool cut(struct cell_walk *walk, const struct tree_node *node, struct cell *top)
{
    if (node->index >= walk->q.count || node->count > 1)
        return refuse(walk->step, "the tree names an axis that is not there");
    double *side = top->box + 2 * node->index;
    double at = node->count ? node->numbers[0] : grid_middle(side[0], side[1]);
    if (at < side[0] || at > side[1])
        return refuse(walk->step, "a cut lies outside its cell");
    top[1] = top[0];
    top[1].box[2 * node->index + 1] = side[0] = at;
    return true;
}

static bool walk_cells(struct cell_walk *walk)
{
    size_t capacity = 2;
    struct cell *stack = reallocate(NULL, capacity, sizeof *stack);
    *stack = (struct cell){0};
    for (size_t i = 0; i < walk->q.count; i++) {
        stack->box[2 * i] = walk->q.axes[i].low;
        stack->box[2 * i + 1] = walk->q.axes[i].high;
    }
    bool good = true;
    for (size_t depth = 1; good && depth;) {
        if (depth == capacity)
            stack = reallocate(stack, capacity *= 2, sizeof *stack);
        struct tree_node node;
        if (depth == MAX_TREE_DEPTH || !tree_next(walk->step->tree, &node))
            good = refuse(walk->step, "the tree is cut short, malformed or too deep");
        else if (node.letter == 's')
            good = cut(walk, &node, &stack[depth++ - 1]);
        else
            good = add_leaf(walk, &node, &stack[--depth]);
    }
    free(stack);
    return good;
}

bool total_within(struct application *step, mpfi_srcptr total, term lo, term hi)
{
    if (lo->kind != TERM_NUMBER || hi->kind != TERM_NUMBER)
        return refuse(step, "the bounds must be numbers");
    if (step->transcript)
        transcript_interval(step->transcript, "in all", total);
    return (mpfi_bounded_p(total) && mpfr_cmp_q(&total->left, lo->number) >= 0 &&
            mpfr_cmp_q(&total->right, hi->number) <= 0) ||
           refuse(step, "the enclosure does not lie within the bounds");
}

static bool integrate(struct cell_walk *walk, struct bounds b, long precision)
{
    struct application *step = walk->step;
    struct arena arena = {0};
    mpfi_init2(walk->total, precision + TOTAL_GUARD_BITS);
    mpfi_set_ui(walk->total, 0);
    bool good = quadrature_init(&walk->q, step->goal.region, b.subject, &arena) ||
                refuse(step, "a range is infinite, or there are too many");
    if (good)
        quadrature_prepare(&walk->q, &arena, step->fast, precision);
    good = good && walk_cells(walk) && total_within(step, walk->total, b.lo, b.hi);
    mpfi_clear(walk->total);
    arena_clear(&arena);
    return good;
}

/* An integrand that is defined and bounded on each cell is integrable, in any order, and its
 * integral lies in the sum of the cells' enclosures. */
bool rule_quadrature(struct application *step)
{
    struct bounds b;
    long precision = 0;
    return claim_bounds(step, TERM_BIT(TERM_INTEGRAL), &b) &&
           precision_argument(step, 0, &precision) &&
           (!step->tree || integrate(&(struct cell_walk){.step = step}, b, precision));
}

/* Likewise, an integral is its Gauss sums, kept as functions of the parameters, plus a remainder
 * that lies within bounds throughout the region. A new variable stands for the remainder. */
bool rule_discretise(struct application *step)
{
    struct terms *terms = step->terms;
    struct bounds b = {step->arg[1], step->arg[0], step->arg[2]};
    term remainder = step->arg[3];
    if (b.subject->kind != TERM_INTEGRAL || remainder->integer || !step->tree)
        return refuse(step, "the rule needs an integral, a real variable and a tree");
    struct cell_walk walk = {.step = step, .gauss_sums = terms->zero};
    if (!integrate(&walk, b, BASE_PRECISION))
        return false;
    step->goal.region = region_assume(region_bind(step->goal.region, remainder),
                                      term_between(terms, 0, b.lo, remainder, b.hi));
    return require_replaced(step, b.subject, ADD(walk.gauss_sums, remainder));
}

#include "search/constraints/deduction.h"

#include <math.h>
#include <string.h>

void box_init(struct box *box, const struct model *model, struct arena *arena)
{
    box->ranges = ARENA_NEW(arena, struct span, model->quantities);
    box->reasons = arena_allocate(arena, model->quantities, sizeof *box->reasons);
    box->last = ARENA_NEW(arena, struct deduction, 1);
    for (size_t j = 0; j < model->quantities; j++)
        box->ranges[j] = (struct span){-HUGE_VAL, HUGE_VAL};
}

void box_copy(struct box *to, const struct box *from, const struct model *model)
{
    memcpy(to->ranges, from->ranges, model->quantities * sizeof *to->ranges);
    memcpy(to->reasons, from->reasons, model->quantities * sizeof *to->reasons);
    to->last = from->last;
}

struct deduction *deduction_start(struct model *model, const struct weighted *sum, size_t count,
                                  size_t most_grounds)
{
    struct deduction *deduction = arena_allocate(
        model->arena, 1, sizeof *deduction + most_grounds * sizeof(struct deduction *));
    deduction->sum = sum;
    deduction->sum_count = (uint32_t)count;
    deduction->grounds = (struct deduction **)(deduction + 1);
    model->fuel += 0.05 + 0.005 * (double)most_grounds;
    return deduction;
}

void deduction_rest_on(struct deduction *deduction, const struct box *box, uint32_t quantity,
                       bool upper)
{
    if (box->reasons[quantity][upper])
        deduction->grounds[deduction->ground_count++] = box->reasons[quantity][upper];
}

void deduction_rest_on_operands(struct deduction *deduction, const struct box *box,
                                const struct constraint *c)
{
    for (unsigned upper = 0; upper < 2; upper++) {
        deduction_rest_on(deduction, box, c->x, upper);
        if (c->y != c->x)
            deduction_rest_on(deduction, box, c->y, upper);
    }
}

static void set_end(struct box *box, struct deduction *deduction, bool upper)
{
    struct span *range = &box->ranges[deduction->quantity];
    *(upper ? &range->hi : &range->lo) = deduction->value;
    box->last = box->reasons[deduction->quantity][upper] = deduction;
}

void box_narrow(struct box *box, struct deduction *deduction, uint32_t quantity, bool upper,
                double value)
{
    deduction->letter = upper ? 'u' : 'l';
    deduction->quantity = quantity;
    deduction->value = value + 0.0;
    box->last->next = deduction;
    set_end(box, deduction, upper);
}

void box_close(struct box *box, struct deduction *deduction)
{
    deduction->letter = 'e';
    box->last = box->last->next = deduction;
}

void box_cut(struct model *model, struct box *box, struct box *above, uint32_t quantity,
             double value)
{
    struct deduction *sides = ARENA_NEW(model->arena, struct deduction, 2);
    sides[0] = sides[1] = (struct deduction){.letter = 's', false, quantity, value};
    sides[0].upper = &sides[1];
    box->last->next = sides;
    set_end(box, &sides[0], true);
    set_end(above, &sides[1], false);
}

static void push(struct bytes *stack, struct deduction *deduction)
{
    *(struct deduction **)bytes_extend(stack, sizeof(struct deduction *)) = deduction;
}

static struct deduction *pop(struct bytes *stack)
{
    return *(struct deduction **)(stack->data + (stack->size -= sizeof(struct deduction *)));
}

/* Marks what the rest of a branch needs, from its end back. If the lower part of a cut is empty
 * without that cut, the upper part is left out. */
static void mark_needed(struct deduction *first, struct bytes *stack)
{
    size_t start = stack->size;
    struct deduction *at = first->next;
    for (; at->letter != 'e' && at->letter != 's'; at = at->next)
        push(stack, at);
    if (at->letter == 's') {
        mark_needed(at, stack);
        if (at->needed)
            mark_needed(at->upper, stack);
    } else {
        at->needed = true;
        push(stack, at);
    }
    while (stack->size > start) {
        const struct deduction *last = pop(stack);
        for (size_t i = 0; last->needed && i < last->ground_count; i++)
            last->grounds[i]->needed = true;
    }
}

static void write_sum(struct bytes *text, const struct deduction *deduction)
{
    for (const struct weighted *w = deduction->sum; w < deduction->sum + deduction->sum_count; w++)
        tree_add_node(text, 'r', w->relation, (double[]){w->weight, w->a, w->b},
                      w->tilted ? 3 : w->weight != 1);
    tree_add_node(text, 'e', 0, NULL, 0);
}

static void write_branch(struct bytes *text, const struct deduction *at)
{
    for (at = at->next; at; at = at->next) {
        if (!at->needed)
            continue;
        if (at->letter == 's' && !at->upper->needed) {
            at = at->upper;
            continue;
        }
        if (at->letter != 'e')
            tree_add_node(text, at->letter, at->quantity, &at->value, 1);
        if (at->letter == 's') {
            write_branch(text, at);
            at = at->upper;
        } else {
            write_sum(text, at);
        }
    }
}

const struct tree *deductions_tree(struct search *search, struct deduction *first)
{
    struct bytes bytes = {0};
    mark_needed(first, &bytes);
    write_branch(&bytes, first);
    bytes_add(&bytes, "\n", 1);
    const struct tree *tree = tree_of_text(search->arena, cursor_of(bytes));
    bytes_clear(&bytes);
    return tree;
}

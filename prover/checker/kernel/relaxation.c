/* Branch and bound with linear relaxations: no point meets all of some comparisons. A weighted sum
 * of their relations gives a bound on a quantity, or shows that a box has no such point. */
#include "checker/kernel/theorems.h"

#include "checker/enclosure/lifting.h"

#include <math.h>

enum { POLL_EVERY = 64 };

struct quantity {
    double ends[2];
    slot range, coefficient; /* the latter in the sum at hand */
    bool in_sum;
};

/* An end that was moved, with its former value. If it was a cut, the part above is still to come.
 */
struct change {
    uint32_t quantity;
    bool upper, cut;
    double former;
};

struct refutation {
    struct application *step;
    struct lifting lifting;
    struct quantity *quantities;
    struct change *changes;
    uint32_t *summed; /* the quantities that are in the sum */
    size_t change_count, most_changes, summed_count, nodes;
    slot total, weight, a, b, c, d; /* the sum lies in `total`; the others are for working */
};

static void run(struct refutation *r, enum arith_op op, slot out, slot a, slot b, slot c)
{
    struct machine *machine = r->lifting.machine;
    machine->arithmetic->run(machine->registers, &(struct instruction){op, out, a, b, c}, 1);
}

static slot load(struct refutation *r, slot input, double lo, double hi)
{
    machine_fill(r->lifting.machine, input, lo, hi);
    return input;
}

static void set_end(struct refutation *r, size_t j, bool upper, double value)
{
    struct quantity *q = &r->quantities[j];
    q->ends[upper] = value;
    load(r, q->range, q->ends[0], q->ends[1]);
}

static void move_end(struct refutation *r, size_t j, bool upper, double value, bool cut)
{
    struct change change = {(uint32_t)j, upper, cut, r->quantities[j].ends[upper]};
    if (r->change_count == r->most_changes)
        ARENA_PUSH(r->lifting.arena, r->changes, r->most_changes, change);
    r->changes[r->change_count++] = change;
    set_end(r, j, upper, value);
}

/* Goes on to the upper part of the last cut that is open; false if there is none. */
static bool next_part(struct refutation *r)
{
    while (r->change_count) {
        struct change last = r->changes[--r->change_count];
        double cut = r->quantities[last.quantity].ends[last.upper];
        set_end(r, last.quantity, last.upper, last.former);
        if (last.cut) {
            move_end(r, last.quantity, false, cut, false);
            return true;
        }
    }
    return false;
}

static void add_to_sum(struct refutation *r, uint32_t j, slot factor)
{
    struct quantity *q = &r->quantities[j];
    run(r, ARITH_MUL_ADD, q->coefficient, r->weight, factor,
        q->in_sum ? q->coefficient : SLOT_ZERO);
    if (!q->in_sum)
        r->summed[r->summed_count++] = j;
    q->in_sum = true;
}

/* z - b x - a y = (x - a)(y - b) - a b */
static slot add_product(struct refutation *r, const struct relation *relation, double a, double b)
{
    add_to_sum(r, relation->x, load(r, r->b, -b, -b));
    add_to_sum(r, relation->y, load(r, r->a, -a, -a));
    run(r, ARITH_ADD, r->c, r->quantities[relation->x].range, r->a, 0);
    run(r, ARITH_ADD, r->d, r->quantities[relation->y].range, r->b, 0);
    run(r, ARITH_MUL, r->c, r->c, r->d, 0);
    run(r, ARITH_MUL, r->d, r->a, r->b, 0);
    run(r, ARITH_SUB, r->c, r->c, r->d, 0);
    return r->c;
}

/* z - slope x = f(x) - slope x; `tilt` is the slope and a centre, or NULL for no slope. */
static slot add_function(struct refutation *r, const struct relation *relation, const double *tilt)
{
    struct lifting *lifting = &r->lifting;
    struct link *link = relation->link;
    run(r, ARITH_COPY, lifting->first, r->quantities[relation->x].range, 0, 0);
    run(r, ARITH_COPY, lifting->second, r->quantities[relation->y].range, 0, 0);
    if (tilt) {
        lifting_tilt(lifting, link);
        add_to_sum(r, relation->x, load(r, r->a, -tilt[0], -tilt[0]));
        load(r, lifting->slope, tilt[0], tilt[0]);
        load(r, lifting->centre, tilt[1], tilt[1]);
    }
    machine_run(lifting->machine, tilt ? &link->tilted_program : &link->natural_program);
    return tilt ? link->tilted : link->natural;
}

static bool add_relation(struct refutation *r, const struct tree_node *node)
{
    if (node->letter != 'r' || node->index >= r->lifting.relation_count)
        return refuse(r->step, "expected a relation that is there");
    const struct relation *relation = &r->lifting.relations[node->index];
    const double *tilt = node->count == 3 ? node->numbers + 1 : NULL;
    double weight = node->count ? node->numbers[0] : 1;
    load(r, r->weight, weight, weight);
    for (size_t i = 0; i < relation->count; i++)
        add_to_sum(r, relation->summands[i].quantity, relation->summands[i].factor);
    slot range = relation->range;
    if (relation->kind != RELATION_LINEAR) {
        add_to_sum(r, relation->z, SLOT_ONE);
        range = relation->kind == RELATION_FUNCTION
                    ? add_function(r, relation, tilt)
                    : add_product(r, relation, tilt ? tilt[0] : 0, tilt ? tilt[1] : 0);
    }
    run(r, ARITH_MUL_ADD, r->total, r->weight, range, r->total);
    return true;
}

static bool next_node(struct refutation *r, struct tree_node *node)
{
    if (++r->nodes % POLL_EVERY == 0 && terms_stopped(r->step->terms))
        return false;
    return tree_next(r->step->tree, node) || refuse(r->step, "the tree is cut short or malformed");
}

/* Adds up the relations from `node` to the next `e`. Then takes each quantity of the sum over to
 * the total, but for `kept`, whose coefficient it leaves in r->a. */
static bool read_sum(struct refutation *r, struct tree_node *node, size_t kept)
{
    run(r, ARITH_COPY, r->total, SLOT_ZERO, 0, 0);
    while (node->letter != 'e')
        if (!add_relation(r, node) || !next_node(r, node))
            return false;
    run(r, ARITH_COPY, r->a, SLOT_ZERO, 0, 0);
    for (; r->summed_count; r->summed_count--) {
        struct quantity *q = &r->quantities[r->summed[r->summed_count - 1]];
        q->in_sum = false;
        if (r->summed[r->summed_count - 1] == kept) {
            run(r, ARITH_COPY, r->a, q->coefficient, 0, 0);
        } else {
            run(r, ARITH_MUL, r->b, q->coefficient, q->range, 0);
            run(r, ARITH_SUB, r->total, r->total, r->b, 0);
        }
    }
    return true;
}

static bool excludes_zero(const struct refutation *r, slot value)
{
    struct lanes ends;
    machine_read(r->lifting.machine, value, &ends);
    return ends.lo[0] > 0 || ends.hi[0] < 0;
}

/* At a point beyond the bound, the sum says that a z is in the total. That cannot be, or else it
 * puts z within the bound. */
static bool check_bound(struct refutation *r, struct tree_node *node)
{
    size_t j = node->index;
    bool upper = node->letter == 'u';
    double bound = node->numbers[0];
    double other = r->quantities[j].ends[!upper];
    set_end(r, j, !upper, bound);
    if (!next_node(r, node) || !read_sum(r, node, j))
        return false;
    run(r, ARITH_MUL, r->b, r->a, r->quantities[j].range, 0);
    run(r, ARITH_SUB, r->b, r->total, r->b, 0);
    run(r, ARITH_DIV, r->c, r->total, r->a, 0);
    struct lanes z;
    machine_read(r->lifting.machine, r->c, &z);
    set_end(r, j, !upper, other);
    move_end(r, j, upper, bound, false);
    return excludes_zero(r, r->b) ||
           (excludes_zero(r, r->a) && (upper ? z.hi[0] <= bound : z.lo[0] >= bound)) ||
           refuse(r->step, "a sum does not give its bound");
}

static bool check_tree(struct refutation *r)
{
    for (struct tree_node node; next_node(r, &node);) {
        if (node.letter != 's' && node.letter != 'l' && node.letter != 'u') {
            if (!read_sum(r, &node, SIZE_MAX))
                return false;
            if (!excludes_zero(r, r->total))
                return refuse(r->step, "a sum does not rule out its box");
            if (!next_part(r))
                return true;
        } else if (node.index >= r->lifting.quantity_count || node.count != 1) {
            return refuse(r->step, "a cut or a bound needs a quantity and a number");
        } else if (node.letter == 's') {
            move_end(r, node.index, true, node.numbers[0], true);
        } else if (!check_bound(r, &node)) {
            return false;
        }
    }
    return false;
}

static slot new_register(struct lifting *lifting)
{
    slot input = tape_input(lifting->tape);
    machine_require(lifting->machine, NULL, input);
    return input;
}

static bool refute_comparisons(struct application *step, struct arena *arena)
{
    struct refutation r = {.step = step};
    lifting_init(&r.lifting, step->terms, step->fast, arena);
    for (size_t i = 0; i < step->count && !terms_stopped(step->terms); i++)
        lifting_add(&r.lifting, step->arg[i]);
    size_t count = r.lifting.quantity_count;
    r.quantities = ARENA_NEW(arena, struct quantity, count);
    r.summed = ARENA_NEW(arena, uint32_t, count);
    for (size_t j = 0; j < count; j++)
        r.quantities[j] = (struct quantity){
            {-HUGE_VAL, HUGE_VAL}, tape_input(r.lifting.tape), tape_input(r.lifting.tape), false};
    slot *working[] = {&r.total, &r.weight, &r.a, &r.b, &r.c, &r.d};
    for (size_t i = 0; i < sizeof working / sizeof *working; i++)
        *working[i] = new_register(&r.lifting);
    machine_require(r.lifting.machine, NULL, SLOT_ZERO);
    machine_require(r.lifting.machine, NULL, SLOT_ONE);
    return check_tree(&r);
}

/* The goal holds, for its region has no point. */
bool rule_relaxation(struct application *step)
{
    for (size_t i = 0; i < step->count; i++)
        if (!can_be_lifted(step->arg[i]) || !region_has(step->goal.region, step->arg[i]))
            return refuse(step, "an argument is not an equation or inequality among the facts");
    struct arena arena = {0};
    bool good = !step->tree || refute_comparisons(step, &arena);
    arena_clear(&arena);
    return good;
}

#include "checker/enclosure/quadrature.h"

#include "checker/arith/gauss.h"
#include "checker/arith/interval.h"
#include "checker/enclosure/complex.h"
#include "checker/enclosure/tally.h"
#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

#include <math.h>
#include <string.h>

const char cell_rule_letters[] = "nmg";

/* A window that moves, such as [x - 1, x + 1], has a plain number as its length. */
static term range_length(struct terms *terms, struct arena *arena, term a, term b)
{
    term length = SUB(b, a);
    term simpler =
        length->total ? normal_term(region_algebra(region_create(terms, arena)), length) : length;
    return simpler->kind == TERM_NUMBER ? simpler : length;
}

static bool read_ranges(struct quadrature *q, struct region *region, term t)
{
    struct terms *terms = region->terms;
    term jacobian = terms->one;
    for (; t->kind == TERM_INTEGRAL; q->count++) {
        term range = t->arg[0];
        term a = range->arg[0];
        term b = range->arg[1];
        if (q->count == MAX_INTEGRAL_AXES || term_is_infinite(a) || term_is_infinite(b))
            return false;
        /* No certificate can spell this name, so it is fresh. */
        term x = term_variable(terms, arena_format(q->tape->arena, "axis %zu", q->count), false);
        term point = x;
        if (a->variables || b->variables ||
            !region_shows(region_create(terms, q->tape->arena), AT_MOST(a, b), BASE_PRECISION)) {
            /* The ends are then part of the integrand, and are shown to have values with it. */
            term length = range_length(terms, q->tape->arena, a, b);
            point = ADD(a, MUL(length, x));
            jacobian = MUL(jacobian, length);
            a = terms->zero;
            b = terms->one;
        }
        struct axis *axis = &q->axes[q->count];
        if (!axis_init(axis, terms, x, a, b) || !isfinite(axis->low) || !isfinite(axis->high))
            return false;
        t = head_operand(terms, TERM_INTEGRAL, term_open(terms, range, point));
    }
    q->integrand = MUL(jacobian, t);
    return true;
}

/* A switch that is monotone on the cell lies between its values at the ends. This tells the
 * branch on a cell that reaches almost to a kink. */
static void narrow_switches(struct quadrature *q, slot from, slot to)
{
    struct tape *tape = q->tape;
    struct terms *terms = tape->terms;
    term x = q->axes[0].variable;
    struct scene *ends[] = {scene_create(tape, q->fixed, x), scene_create(tape, q->fixed, x)};
    scene_narrow(ends[0], x, from);
    scene_narrow(ends[1], x, to);
    struct term_list switches = {0};
    term_collect(tape->arena, &switches, q->integrand,
                 (PIECEWISE_KINDS | COMPARISON_KINDS) & ~TERM_BIT(TERM_IF));
    for (size_t i = 0; i < switches.count; i++) {
        term t = switches.items[i];
        term u = piecewise_switch(terms, t);
        if (!term_moves(terms, u, x))
            continue;
        slot slope = scene_value(q->cell, term_derivative(terms, u, x));
        slot monotone =
            BOTH(scene_sure(q->cell, smoothness_of(terms, u, x)),
                 EITHER(OP2(AT_MOST, SLOT_ZERO, slope), OP2(AT_MOST, slope, SLOT_ZERO)));
        slot span = OP3(SELECT, monotone,
                        OP2(HULL, scene_value(ends[0], u), scene_value(ends[1], u)), SLOT_ANY);
        scene_narrow(q->cell, u, span);
        if (t->arity == 2)
            scene_narrow(q->cell, term_minus(terms, t->arg[0], t->arg[1]), OP1(NEG, span));
        if (t->kind == TERM_ABS)
            scene_narrow(q->cell, NEG(u), OP1(NEG, span));
    }
}

/* If f is analytic, with |f| <= M, on the ellipse with foci -1 and 1 whose half-axes add up to
 * r > 1, its Chebyshev coefficients are at most 2 M r^-k. The Gauss rule of n >= 2 points is exact
 * for k < 2n and for odd k, and errs on any other T_k by at most 32/15; in all, by at most
 * (64/15) M r^(2-2n)/(r^2 - 1). The error of a product rule is at most the sum of its axes'
 * errors, each times the volume of the other axes. */
static slot axis_error(struct quadrature *q, size_t i, slot middle, slot half)
{
    struct tape *tape = q->tape;
    slot r = q->ellipse[i];
    slot reach = OP2(MUL, tape_symmetric(tape, half), RATIO(1, 2));
    slot inverse = OP2(DIV, SLOT_ONE, r);
    struct continuation f = complex_continue(q->cell, q->integrand, q->axes[i].variable,
                                             OP3(MUL_ADD, reach, OP2(ADD, r, inverse), middle),
                                             OP2(MUL, reach, OP2(SUB, r, inverse)));
    q->analytic[i] = f.analytic;
    q->modulus[i] = f.modulus;
    q->smooth =
        BOTH(q->smooth,
             BOTH(f.analytic, BOTH(OP2(LESS, SLOT_ONE, r), OP2(LESS, SLOT_ONE, q->points[i]))));
    slot decay = OP2(POW, SQUARED(inverse), OP2(SUB, q->points[i], SLOT_ONE));
    return OP2(DIV, OP2(MUL, f.modulus, decay), OP2(SUB, SQUARED(r), SLOT_ONE));
}

/* Certain only if p, a domain, holds at almost every point of the cell. A function that is analytic
 * there, and is not zero at some point, is zero almost nowhere. */
static slot almost_sure(struct quadrature *q, term p, struct table *known)
{
    struct tape *tape = q->tape;
    struct terms *terms = tape->terms;
    size_t sure = table_get(known, p, 0).number;
    if (sure)
        return (slot)sure;
    if (p->kind == TERM_AND) {
        slot left = almost_sure(q, p->arg[0], known);
        sure = BOTH(left, almost_sure(q, p->arg[1], known));
    } else if (p->kind == TERM_UNEQUAL) {
        term u = term_minus(terms, p->arg[0], p->arg[1]);
        while (CALLS(u, SQRT) || u->kind == TERM_ABS)
            u = u->arg[0];
        slot analytic = scene_sure(q->cell, smoothness_of(terms, u, q->cell->moving));
        sure = EITHER(scene_sure(q->cell, p),
                      BOTH(analytic, scene_sure(q->somewhere, UNEQUAL(u, terms->zero))));
    } else {
        sure = scene_sure(q->cell, p);
    }
    table_put(known, p, 0, (union table_value){.number = sure});
    return (slot)sure;
}

static struct cell_form averaged_form(struct quadrature *q)
{
    struct tape *tape = q->tape;
    q->averager =
        (struct averager){q->cell, q->count, {0}, q->middle, q->half, {.arena = tape->arena}};
    for (size_t i = 0; i < q->count; i++)
        q->averager.variables[i] = q->axes[i].variable;
    const struct moments *m = moments_of(&q->averager, q->integrand);
    slot mean = OP3(SELECT, is_bounded(tape, m->range), OP2(ADD, m->centre, m->shift), SLOT_ANY);
    struct cell_form crude = q->forms[CELL_CRUDE];
    return (struct cell_form){crude.valid, OP2(MEET, crude.value, OP2(MUL, q->volume, mean))};
}

struct cell_form quadrature_form(struct quadrature *q, enum cell_rule rule)
{
    if (!q->forms[rule].value)
        q->forms[rule] = averaged_form(q);
    return q->forms[rule];
}

void quadrature_whole(const struct quadrature *q, double *box)
{
    for (size_t i = 0; i < q->count; i++) {
        box[2 * i] = q->axes[i].low;
        box[2 * i + 1] = q->axes[i].high;
    }
}

bool quadrature_init(struct quadrature *q, struct region *region, term integral,
                     struct arena *arena)
{
    struct terms *terms = region->terms;
    struct tape *tape = tape_create(terms, arena);
    *q = (struct quadrature){.tape = tape, .rules = {.arena = arena}};
    if (!read_ranges(q, region, integral))
        return false;
    term moving = axes_moving(terms, q->axes, q->count);
    q->fixed = region_scene(region, tape);
    q->cell = scene_create(tape, q->fixed, moving);
    struct scene *at_node = scene_create(tape, q->fixed, moving);
    slot from[MAX_INTEGRAL_AXES] = {0};
    slot to[MAX_INTEGRAL_AXES] = {0};
    slot *middle = q->middle;
    slot *half = q->half;
    struct scene *somewhere = q->somewhere = scene_create(tape, q->fixed, moving);
    slot weight = SLOT_ONE;
    q->scale = SLOT_ONE;
    for (size_t i = 0; i < q->count; i++) {
        slot *inputs[] = {q->lo, q->hi, q->points, q->ellipse, q->node, q->weight};
        for (size_t j = 0; j < sizeof inputs / sizeof *inputs; j++)
            inputs[j][i] = tape_input(tape);
        from[i] = axis_point(&q->axes[i], q->fixed, q->lo[i]);
        to[i] = axis_point(&q->axes[i], q->fixed, q->hi[i]);
        half[i] = OP2(MUL, RATIO(1, 2), OP2(SUB, to[i], from[i]));
        middle[i] = OP2(ADD, from[i], half[i]);
        scene_narrow(q->cell, q->axes[i].variable, OP2(HULL, from[i], to[i]));
        scene_narrow(at_node, q->axes[i].variable, OP3(MUL_ADD, half[i], q->node[i], middle[i]));
        scene_narrow(somewhere, q->axes[i].variable,
                     OP3(MUL_ADD, half[i], RATIO(1, 3 + 2 * i), middle[i]));
        q->scale = OP2(MUL, q->scale, half[i]);
        weight = OP2(MUL, weight, q->weight[i]);
    }
    if (q->count == 1)
        narrow_switches(q, from[0], to[0]);

    slot volume = q->volume = OP2(MUL, q->scale, RATIO(1L << q->count, 1));
    term domain = domain_of(terms, q->integrand);
    q->smooth = scene_sure(q->cell, domain);
    q->forms[CELL_CRUDE].valid = almost_sure(q, domain, &(struct table){.arena = arena});
    q->forms[CELL_CRUDE].value = OP2(MUL, volume, scene_value(q->cell, q->integrand));
    slot error = SLOT_ZERO;
    for (size_t i = 0; i < q->count; i++)
        error = OP2(ADD, error, axis_error(q, i, middle[i], half[i]));
    q->error = tape_symmetric(tape, OP2(MUL, OP2(MUL, RATIO(32, 15), volume), error));
    q->sum = tape_input(tape);
    q->weighted = OP2(MUL, weight, scene_value(at_node, q->integrand));
    q->term_sum = OP3(MUL_ADD, weight, scene_value(at_node, q->integrand), q->sum);
    return true;
}

void quadrature_prepare(struct quadrature *q, struct arena *arena, const struct arithmetic *fast,
                        long precision)
{
    struct machine *machine = q->machine = machine_create(q->tape, arena, fast, precision);
    machine_loosen(machine);
    q->error_program = q->node_program = (struct program){0};
    memset(q->form_programs, 0, sizeof q->form_programs);
    q->rules = (struct table){.arena = arena};
    machine_require(machine, &q->error_program, q->smooth);
    machine_require(machine, &q->error_program, q->error);
    machine_require(machine, &q->error_program, q->scale);
    bool singly = machine->arithmetic->lanes == 1;
    machine_require(machine, &q->node_program, singly ? q->weighted : q->term_sum);
    if (!singly)
        ARENA_PUSH(arena, q->node_program.code, q->node_program.count,
                   ((struct instruction){.op = ARITH_COPY, .out = q->sum, .a = q->term_sum}));
}

void quadrature_load(const struct quadrature *q, struct machine *machine, const struct cell *cell)
{
    for (size_t i = 0; i < q->count; i++) {
        machine_fill(machine, q->lo[i], cell->box[2 * i], cell->box[2 * i]);
        machine_fill(machine, q->hi[i], cell->box[2 * i + 1], cell->box[2 * i + 1]);
        if (cell->rule == CELL_GAUSS) {
            machine_fill(machine, q->points[i], cell->points[i], cell->points[i]);
            machine_fill(machine, q->ellipse[i], cell->ellipse[i], cell->ellipse[i]);
        }
    }
}

void quadrature_load_boxes(const struct quadrature *q, struct machine *machine,
                           double (*boxes)[2 * MAX_INTEGRAL_AXES], size_t count)
{
    for (size_t side = 0; side < 2 * q->count; side++) {
        double x[ARITH_MAX_LANES];
        for (size_t lane = 0; lane < ARITH_MAX_LANES; lane++)
            x[lane] = boxes[lane < count ? lane : 0][side];
        machine_load(machine, (side % 2 ? q->hi : q->lo)[side / 2], x, x);
    }
}

/* Nodes and weights as the machine holds them. Binary64 has weights of zero for the last lanes. */
struct gauss_rule {
    mpfi_ptr nodes, weights;
    double *node_lo, *node_hi, *weight_lo, *weight_hi;
};

static const struct gauss_rule *rule_of_size(struct quadrature *q, unsigned n)
{
    const struct gauss_rule *known = table_get(&q->rules, q, n).pointer;
    if (known)
        return known;
    struct arena *arena = q->rules.arena;
    long precision = q->machine->precision;
    size_t size = n + ARITH_MAX_LANES;
    double *all = ARENA_NEW(arena, double, 4 * size);
    mpfi_ptr precise = ARENA_NEW(arena, __mpfi_struct, 2 * (size_t)n);
    intervals_in_arena(arena, precise, 2 * (size_t)n, q->machine->bits);
    struct gauss_rule *rule = ARENA_NEW(arena, struct gauss_rule, 1);
    *rule =
        (struct gauss_rule){precise, precise + n, all, all + size, all + 2 * size, all + 3 * size};
    for (unsigned i = 0; i < n; i++) {
        if ((precision > SLOW_PRECISION && deadline_passed(q->machine->deadline)) ||
            !gauss_legendre(n, i, precision, &rule->nodes[i], &rule->weights[i]))
            return NULL;
        interval_to_doubles(&rule->node_lo[i], &rule->node_hi[i], &rule->nodes[i]);
        interval_to_doubles(&rule->weight_lo[i], &rule->weight_hi[i], &rule->weights[i]);
    }
    table_put(&q->rules, q, n, (union table_value){.pointer = rule});
    return rule;
}

/* Runs over the nodes of the axes from `axis` on; those of the last fill the lanes. */
static bool sum_nodes(struct quadrature *q, const struct cell *cell, size_t axis, struct tally *sum)
{
    struct machine *machine = q->machine;
    const struct arithmetic *arithmetic = machine->arithmetic;
    unsigned n = cell->points[axis];
    bool last = axis + 1 == q->count;
    const struct gauss_rule *rule = rule_of_size(q, n);
    for (unsigned i = 0; rule && i < n; i += last ? arithmetic->lanes : 1) {
        if (arithmetic->lanes == 1) {
            arithmetic->load_lane(machine->registers, q->node[axis], 0, &rule->nodes[i]);
            arithmetic->load_lane(machine->registers, q->weight[axis], 0, &rule->weights[i]);
        } else if (last) {
            machine_load(machine, q->node[axis], rule->node_lo + i, rule->node_hi + i);
            machine_load(machine, q->weight[axis], rule->weight_lo + i, rule->weight_hi + i);
        } else {
            machine_fill(machine, q->node[axis], rule->node_lo[i], rule->node_hi[i]);
            machine_fill(machine, q->weight[axis], rule->weight_lo[i], rule->weight_hi[i]);
        }
        if ((!last || machine->precision > SLOW_PRECISION) && deadline_passed(machine->deadline))
            return false;
        if (last)
            machine_run(machine, &q->node_program);
        else if (!sum_nodes(q, cell, axis + 1, sum))
            return false;
        if (last && arithmetic->lanes == 1)
            tally_take(sum, q->weighted, 0);
    }
    return rule;
}

static bool add_gauss_sum(struct quadrature *q, const struct cell *cell, mpfi_ptr part,
                          mpfi_ptr total)
{
    struct machine *machine = q->machine;
    mpfi_t sum;
    mpfi_init2(sum, mpfi_get_prec(total));
    mpfi_set_ui(sum, 0);
    struct tally tally;
    tally_start(&tally, machine, sum, false);
    machine_fill(machine, q->sum, 0, 0);
    bool done = sum_nodes(q, cell, 0, &tally);
    for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++)
        tally_take(&tally, q->sum, lane);
    tally_finish(&tally);
    machine->arithmetic->read_lane(machine->registers, q->scale, 0, part);
    mpfi_mul(sum, sum, part);
    mpfi_add(total, total, sum);
    mpfi_clear(sum);
    return done;
}

/* Adds one lane of a form that has been run. */
static bool add_lane(const struct machine *machine, struct cell_form form, unsigned lane,
                     mpfi_ptr part, mpfi_ptr total)
{
    machine->arithmetic->read_lane(machine->registers, form.value, lane, part);
    mpfi_add(total, total, part);
    return (machine_certain(machine, form.valid) >> lane & 1) && mpfi_bounded_p(total);
}

size_t quadrature_add_boxes(struct quadrature *q, enum cell_rule rule,
                            double (*boxes)[2 * MAX_INTEGRAL_AXES], size_t count, mpfi_ptr total)
{
    struct machine *machine = q->machine;
    struct cell_form form = quadrature_form(q, rule);
    struct program *program = &q->form_programs[rule];
    if (!program->count) {
        machine_begin(machine);
        machine_require(machine, program, form.valid);
        machine_require(machine, program, form.value);
    }
    quadrature_load_boxes(q, machine, boxes, count);
    machine_run(machine, program);
    mpfi_t part;
    mpfi_init2(part, machine->precision);
    unsigned added = 0;
    while (added < count && add_lane(machine, form, added, part, total))
        added++;
    mpfi_clear(part);
    return added;
}

bool quadrature_add(struct quadrature *q, const struct cell *cell, bool error_only, mpfi_ptr total)
{
    struct machine *machine = q->machine;
    if (cell->rule != CELL_GAUSS) {
        struct cell copy = *cell;
        return quadrature_add_boxes(q, cell->rule, &copy.box, 1, total);
    }
    quadrature_load(q, machine, cell);
    machine_run(machine, &q->error_program);
    mpfi_t part;
    mpfi_init2(part, machine->precision);
    bool shown = add_lane(machine, (struct cell_form){q->smooth, q->error}, 0, part, total) &&
                 (error_only || add_gauss_sum(q, cell, part, total));
    mpfi_clear(part);
    return shown && mpfi_bounded_p(total);
}

static term corner(struct terms *terms, const struct axis *axis, double coordinate)
{
    mpq_set_d(terms->scratch, coordinate);
    term s = term_number(terms, terms->scratch);
    return term_binary(terms, TERM_MAX, axis->a, term_binary(terms, TERM_MIN, s, axis->b));
}

static term gauss_term(const struct quadrature *q, const struct cell *cell, size_t i, term f)
{
    struct terms *terms = q->tape->terms;
    if (i == q->count)
        return f;
    term from = corner(terms, &q->axes[i], cell->box[2 * i]);
    term half = DIV(SUB(corner(terms, &q->axes[i], cell->box[2 * i + 1]), from), NUMBER(2));
    term n = NUMBER(cell->points[i]);
    term sum = terms->zero;
    for (long k = 0; k < cell->points[i] && !terms->exhausted; k++) {
        term x = ADD(ADD(from, half), MUL(half, term_binary(terms, TERM_GAUSS_NODE, n, NUMBER(k))));
        term value = gauss_term(q, cell, i + 1, term_replace(terms, f, q->axes[i].variable, x));
        sum = ADD(sum, MUL(term_binary(terms, TERM_GAUSS_WEIGHT, n, NUMBER(k)), value));
    }
    return MUL(half, sum);
}

term quadrature_term(const struct quadrature *q, const struct cell *cell)
{
    return cell->rule == CELL_GAUSS ? gauss_term(q, cell, 0, q->integrand) : q->tape->terms->zero;
}

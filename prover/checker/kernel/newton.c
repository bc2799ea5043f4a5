/* The interval Newton test, for the existence of a solution of n equations in n unknowns. */
#include "checker/kernel/theorems.h"

#include "checker/arith/special.h"
#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/kernel/spectrum.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

/* Arb's solver cannot be stopped, so there are fewer unknowns at a high precision. */
enum { MOST_UNKNOWNS = 1000, MOST_BITS_IN_A_ROW = 1 << 17 };

struct system {
    struct term_list unknowns, radii, residuals;
    struct scene *box, *centre;
    struct machine *machine;
};

static bool read_equations(struct application *step, struct system *system, term p)
{
    if (p->kind == TERM_AND)
        return read_equations(step, system, p->arg[0]) && read_equations(step, system, p->arg[1]);
    if (p->kind != TERM_EQUAL || system->residuals.count == system->unknowns.count)
        return false;
    ARENA_PUSH(system->machine->arena, system->residuals.items, system->residuals.count,
               term_minus(step->terms, p->arg[0], p->arg[1]));
    return true;
}

/* Returns the sum of the unknowns, or NULL if the claim has another form. */
static term read_system(struct application *step, struct system *system)
{
    struct terms *terms = step->terms;
    struct tape *tape = system->box->tape;
    term moving = terms->zero;
    term rest = step->goal.claim->arg[0];
    long most = FLINT_MIN(MOST_UNKNOWNS, MOST_BITS_IN_A_ROW / system->machine->precision);
    while (rest->kind == TERM_RANGE) {
        term lo = rest->arg[0];
        term hi = rest->arg[1];
        term radius = DIV(SUB(hi, lo), NUMBER(2));
        if (rest->flags || lo->kind != TERM_NUMBER || literal_sign(radius) <= 0 ||
            system->unknowns.count == (size_t)most || terms_stopped(terms))
            return NULL;
        term x = inner_variable(terms, rest, moving);
        scene_narrow(system->box, x,
                     OP2(HULL, scene_value(system->box, lo), scene_value(system->box, hi)));
        scene_narrow(system->centre, x, scene_value(system->centre, ADD(lo, radius)));
        ARENA_PUSH(tape->arena, system->unknowns.items, system->unknowns.count, x);
        ARENA_PUSH(tape->arena, system->radii.items, system->radii.count, radius);
        moving = ADD(moving, x);
        rest = term_open(terms, rest, x);
    }
    return rest->arg[0] == terms->truth && read_equations(step, system, rest->arg[1]) &&
                   system->residuals.count == system->unknowns.count
               ? moving
               : NULL;
}

static void enclose(arb_ptr ball, const struct system *system, struct scene *scene, term t)
{
    struct machine *machine = system->machine;
    INTERVAL(value, machine->precision);
    slot output = scene_value(scene, t);
    machine_require(machine, NULL, output);
    machine->arithmetic->read_lane(machine->registers, output, 0, value);
    arb_set_interval_mpfr(ball, &value->left, &value->right, machine->precision);
}

static bool is_smooth(const struct system *system, term moving)
{
    struct tape *tape = system->box->tape;
    slot smooth = SLOT_ONE;
    for (size_t i = 0; i < system->residuals.count; i++)
        smooth = BOTH(smooth,
                      scene_sure(system->box,
                                 smoothness_of(tape->terms, system->residuals.items[i], moving)));
    machine_require(system->machine, NULL, smooth);
    return machine_certain(system->machine, smooth);
}

static bool steps_stay_inside(struct terms *terms, const struct system *system)
{
    long n = (long)system->unknowns.count;
    arb_mat_t jacobian;
    arb_mat_t residuals;
    arb_mat_t steps;
    arb_mat_init(jacobian, n, n);
    arb_mat_init(residuals, n, 1);
    arb_mat_init(steps, n, 1);
    for (long i = 0; i < n && !terms_stopped(terms); i++) {
        term f = system->residuals.items[i];
        enclose(arb_mat_entry(residuals, i, 0), system, system->centre, f);
        for (long j = 0; j < n; j++)
            enclose(arb_mat_entry(jacobian, i, j), system, system->box,
                    term_derivative(terms, f, system->unknowns.items[j]));
    }
    bool inside = !terms_stopped(terms) &&
                  arb_mat_solve(steps, jacobian, residuals, system->machine->precision);
    for (long i = 0; inside && i < n; i++) {
        arb_ptr radius = arb_mat_entry(residuals, i, 0);
        enclose(radius, system, system->centre, system->radii.items[i]);
        arb_abs(arb_mat_entry(steps, i, 0), arb_mat_entry(steps, i, 0));
        inside = arb_le(arb_mat_entry(steps, i, 0), radius);
    }
    arb_mat_clear(jacobian);
    arb_mat_clear(residuals);
    arb_mat_clear(steps);
    return inside;
}

/* Let f be smooth on a box with centre c, and J enclose its Jacobian there. Then
 * f(x) = f(c) + A(x) (x - c), where A(x), the mean of the Jacobian from c to x, is in J. If each A
 * in J has an inverse, and c - A^-1 f(c) is in the box, then x -> c - A(x)^-1 f(c) maps the box
 * continuously to itself. By Brouwer's theorem it has a fixed point, at which f is 0. */
bool rule_newton(struct application *step)
{
    long precision = 0;
    if (!precision_argument(step, 0, &precision))
        return false;
    struct arena arena = {0};
    struct tape *tape = tape_create(step->terms, &arena);
    struct system system = {.box = scene_create(tape, NULL, NULL),
                            .centre = scene_create(tape, NULL, NULL),
                            .machine = machine_create(tape, &arena, NULL, precision)};
    term p = step->goal.claim;
    term moving = p->kind == TERM_EXISTS && !p->variables ? read_system(step, &system) : NULL;
    bool good = moving && is_smooth(&system, moving) && steps_stay_inside(step->terms, &system);
    arena_clear(&arena);
    return good ||
           refuse(step,
                  moving
                      ? "Newton's test fails"
                      : "the claim is not n equations in n unknowns on a box, or n is too large");
}

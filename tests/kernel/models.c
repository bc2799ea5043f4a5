/* The relations of a lifting, tilted links and quadratic models hold at random points, by Arb. */
#include "expressions.h"
#include "reference.h"

#include "checker/arith/special.h"
#include "checker/enclosure/boxes.h"
#include "checker/enclosure/lifting.h"
#include "checker/term/substitute.h"

#include <string.h>

TestSuite(models, .init = expressions_open, .fini = expressions_close, .timeout = 7200);

enum { AXES = 3, POINTS = 4 };

static const struct arithmetic *either_arithmetic(void)
{
    return random_below(2) ? arith_binary64() : NULL;
}

/* Now and then it has an end at 0, where many functions are not smooth, or an infinite one. */
static struct range random_side(void)
{
    struct range side = random_box();
    double width = side.hi - side.lo;
    const struct range others[] = {{0, width},     {-width, 0}, {side.lo, OO},
                                   {-OO, side.hi}, {-OO, OO},   {side.lo, side.lo}};
    return random_below(3) ? side : ONE_OF(others);
}

static double point_of(struct range side)
{
    double lo = isinf(side.lo) ? fmin(side.hi, 0) - 8 : side.lo;
    double hi = isinf(side.hi) ? fmax(side.lo, 0) + 8 : side.hi;
    return lo + (hi - lo) * (double)random_below(9) / 8;
}

/* Zeta is slow, and like any other function here. */
static term quick_term(unsigned depth, size_t axes)
{
    term t = random_term(depth, axes);
    return strstr(text_of(t), "zeta") ? quick_term(depth, axes) : t;
}

/* The value of t at a point of the axes; the whole line unless it surely has one. */
static enum knowledge value_at(mpfi_ptr out, term t, const double *point)
{
    for (size_t i = 0; i < AXES; i++)
        t = term_replace(terms, t, axis_variable(i), number_of(point[i]));
    arb_t ball;
    arb_init(ball);
    enum knowledge known = reference_coefficient(ball, t, 0, 0);
    if (known != HAS_VALUE)
        arb_indeterminate(ball);
    interval_from_ball(out, ball);
    arb_clear(ball);
    return known;
}

static void read_slot(mpfi_ptr out, const struct machine *machine, slot result)
{
    machine->arithmetic->read_lane(machine->registers, result, 0, out);
}

static bool meets(mpfi_srcptr a, mpfi_srcptr b)
{
    return !mpfr_less_p(&a->right, &b->left) && !mpfr_less_p(&b->right, &a->left);
}

/* Asserts that the relation holds at a point where its comparison does. */
static void assert_relation(struct lifting *lifting, const struct relation *relation,
                            const double *point)
{
    INTERVAL(left, REFERENCE_PRECISION);
    INTERVAL(right, REFERENCE_PRECISION);
    const term *quantity = lifting->quantities;
    if (relation->kind == RELATION_LINEAR) {
        INTERVAL(value, REFERENCE_PRECISION);
        INTERVAL(product, REFERENCE_PRECISION);
        interval_from_doubles(left, 0, 0);
        for (size_t i = 0; i < relation->count; i++) {
            cr_assert_neq(value_at(value, quantity[relation->summands[i].quantity], point),
                          NO_VALUE);
            read_slot(right, lifting->machine, relation->summands[i].factor);
            interval_mul(product, value, right);
            interval_add(left, left, product);
        }
        read_slot(right, lifting->machine, relation->range);
    } else {
        term f =
            relation->link ? relation->link->f : MUL(lifting->arguments[0], lifting->arguments[1]);
        f = term_replace(terms, f, lifting->arguments[0], quantity[relation->x]);
        f = term_replace(terms, f, lifting->arguments[1], quantity[relation->y]);
        cr_assert_neq(value_at(left, quantity[relation->z], point), NO_VALUE);
        cr_assert_neq(value_at(right, f, point), NO_VALUE);
    }
    cr_assert(meets(left, right), "%s", text_of(quantity[lifting->quantity_count - 1]));
}

Test(models, the_relations_of_a_comparison_hold_where_it_does)
{
    INTERVAL(truth, REFERENCE_PRECISION);
    unsigned rounds = test_rounds(2000);
    size_t checked = 0;
    for (unsigned round = 0; round < rounds; round++, expressions_renew()) {
        const double point[AXES] = {random_point(), random_point(), random_point()};
        size_t axes = 1 + random_below(AXES);
        term p = AT_MOST(quick_term(3, axes), quick_term(2, axes));
        if (!can_be_lifted(p) || value_at(truth, p, point) != HAS_VALUE)
            continue;
        struct lifting lifting;
        lifting_init(&lifting, terms, either_arithmetic(), &trial_arena);
        lifting_add(&lifting, sign_of(&truth->left) > 0 ? p : NOT(p));
        for (size_t i = 0; i < lifting.relation_count; i++, checked++)
            assert_relation(&lifting, &lifting.relations[i], point);
    }
    cr_assert_gt(checked, rounds);
    cr_log_info("%zu relations hold", checked);
}

/* Returns whether the range is narrower than f(X, Y) - slope X. */
static bool assert_tilted_range(struct lifting *lifting, struct link *link)
{
    struct machine *machine = lifting->machine;
    struct range x = random_side();
    struct range y = random_side();
    double slope = random_point();
    double centre = random_below(4) ? point_of(x) : random_point();
    lifting_tilt(lifting, link);
    machine_fill(machine, lifting->first, x.lo, x.hi);
    machine_fill(machine, lifting->second, y.lo, y.hi);
    machine_fill(machine, lifting->slope, slope, slope);
    machine_fill(machine, lifting->centre, centre, centre);
    machine_run(machine, &link->tilted_program);
    INTERVAL(range, REFERENCE_PRECISION);
    INTERVAL(truth, REFERENCE_PRECISION);
    read_slot(range, machine, link->tilted);
    term g = SUB(link->f, MUL(number_of(slope), lifting->arguments[0]));
    for (size_t i = 0; i < 2; i++)
        g = term_replace(terms, g, lifting->arguments[i], axis_variable(i));
    for (unsigned i = 0; i < POINTS; i++) {
        const double point[AXES] = {point_of(x), point_of(y)};
        value_at(truth, g, point);
        cr_assert(meets(truth, range), "%s at %g in [%g, %g], about %g", text_of(g), point[0], x.lo,
                  x.hi, centre);
    }
    machine_run(machine, &link->natural_program);
    struct lanes natural;
    struct lanes tilted;
    machine_read(machine, link->natural, &natural);
    machine_read(machine, link->tilted, &tilted);
    return tilted.hi[0] - tilted.lo[0] <
           0.9 * (natural.hi[0] - natural.lo[0] + fabs(slope) * (x.hi - x.lo));
}

Test(models, a_tilted_link_holds_its_values)
{
    unsigned rounds = test_rounds(2000);
    unsigned tried = 0;
    unsigned narrowed = 0;
    for (unsigned round = 0; round < rounds; round++, expressions_renew()) {
        /* A product or quotient of functions of one quantity is a link too. */
        term a = tree_term(random_tree(1));
        term b = tree_term(random_tree(1));
        term t = round % 3 == 0 ? quick_term(2, 2) : round % 3 == 1 ? MUL(a, b) : DIV(a, b);
        if (!t->variables || strstr(text_of(t), "zeta"))
            continue;
        struct lifting lifting;
        lifting_init(&lifting, terms, either_arithmetic(), &trial_arena);
        lifting_add(&lifting, AT_MOST(t, terms->zero));
        for (size_t i = 0; i < lifting.relation_count; i++)
            for (unsigned k = 0; k < 2 && lifting.relations[i].link; k++, tried++)
                narrowed += assert_tilted_range(&lifting, lifting.relations[i].link);
    }
    cr_assert_gt(narrowed, tried / 10);
    cr_log_info("%u tilted ranges hold their values; %u are narrowed", tried, narrowed);
}

/* The claim is 0 < f. The variables after the axes are parameters. */
static struct box_problem problem_on(term f, size_t axes, const struct range *sides, term fact)
{
    struct region *region = region_create(terms, &trial_arena);
    struct box_problem problem = {.claim = LESS(terms->zero, f), .axis_count = axes};
    for (size_t i = 0; i < AXES; i++) {
        term x = axis_variable(i);
        term lo = isinf(sides[i].lo) ? NEG(ENDLESS) : number_of(sides[i].lo);
        term hi = isinf(sides[i].hi) ? ENDLESS : number_of(sides[i].hi);
        region = region_assume(region_bind(region, x), term_between(terms, 0, lo, x, hi));
        cr_assert(axis_init(&problem.axes[i], terms, x, lo, hi));
    }
    problem.region = region_assume(region, fact);
    return problem;
}

/* The jet's value plus its quadratic, at a point. */
static slot model_at(const struct frame *frame, const struct jet *jet, const double *point)
{
    struct tape *tape = frame->box->tape;
    slot d[AXES];
    slot sum = jet->value;
    for (size_t i = 0; i < frame->count; i++) {
        d[i] = OP2(SUB, tape_constant(tape, number_of(point[i])),
                   scene_value(frame->centre, frame->variables[i]));
        sum = OP3(MUL_ADD, jet->gradient[i], d[i], sum);
        for (size_t j = 0; j <= i; j++)
            sum = OP3(MUL_ADD, OP2(MUL, RATIO(i == j ? 1 : 2, 1), jet->curvature[i][j]),
                      OP2(MUL, d[i], d[j]), sum);
    }
    return sum;
}

Test(models, a_quadratic_model_holds_its_values)
{
    INTERVAL(truth, REFERENCE_PRECISION);
    INTERVAL(enclosure, REFERENCE_PRECISION);
    unsigned rounds = test_rounds(3000);
    unsigned bounded = 0;
    for (unsigned round = 0; round < rounds; round++, expressions_renew()) {
        size_t variables = 1 + random_below(AXES);
        term f = quick_term(3, variables);
        const struct range sides[AXES] = {random_side(), random_side(), random_side()};
        /* A narrowed model need only hold where this does. */
        term fact =
            round % 2 ? LESS(quick_term(1, variables), number_of(random_point())) : terms->truth;
        struct box_problem problem = problem_on(f, variables - !random_below(4), sides, fact);
        if (!f->variables || !term_is_comparison(problem.claim))
            continue;
        struct box_model model;
        box_model_init(&model, &problem, &trial_arena);
        struct tape *tape = model.tape;
        const struct jet *jet = box_model_jet(&model, 0, round % 2 ? JET_NARROWED : JET_MODELLED);
        struct form form = form_at_faces(&model.frame, jet);
        struct machine *machine =
            machine_create(tape, &trial_arena, either_arithmetic(), BASE_PRECISION);
        const double box[2 * AXES] = {sides[0].lo, sides[0].hi, sides[1].lo,
                                      sides[1].hi, sides[2].lo, sides[2].hi};
        const double *const boxes[ARITH_MAX_LANES] = {box, box, box, box, box, box, box, box};
        for (unsigned k = 0; k < POINTS; k++) {
            const double point[AXES] = {point_of(sides[0]), point_of(sides[1]), point_of(sides[2])};
            if (value_at(truth, fact, point) != HAS_VALUE || sign_of(&truth->left) <= 0)
                continue;
            slot within = model_at(&model.frame, jet, point);
            slot above = OP1(ABOVE, OP2(ADD, form.value, form.loss));
            struct program program = {0};
            machine_require(machine, &program, within);
            machine_require(machine, &program, above);
            machine_require(machine, &program, form.valid);
            box_model_load(&model, machine, boxes);
            machine_run(machine, &program);
            const char *place = TEXT("%s at %g, %g, %g, in round %u", text_of(f), point[0],
                                     point[1], point[2], round);
            enum knowledge known = value_at(truth, f, point);
            cr_assert(known != NO_VALUE || !machine_certain(machine, form.valid), "%s", place);
            read_slot(enclosure, machine, above);
            cr_assert(meets(truth, enclosure), "%s", place);
            read_slot(enclosure, machine, within);
            cr_assert(meets(truth, enclosure), "%s", place);
            bounded += known == HAS_VALUE && mpfi_bounded_p(enclosure);
        }
    }
    cr_assert_gt(bounded, rounds);
    cr_log_info("%u values lie in bounded quadratic models", bounded);
}

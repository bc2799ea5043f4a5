#include "formats/account/tabulation.h"

#include "checker/enclosure/quadrature.h"
#include "text/rounded.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 64, END_DIGITS = 6, BOUND_DIGITS = 3, TOTAL_DIGITS = 12 };

static const char *const box_tests[] = {[TEST_NATURAL] = "direct enclosure",
                                        [TEST_NARROWED] = "direct, with the conditions",
                                        [TEST_MEAN_VALUE] = "mean-value form",
                                        [TEST_QUADRATIC] = "second-order form",
                                        [TEST_CONVEX] = "completed squares",
                                        [TEST_ANCHORED] = "second order about a fixed point",
                                        [TEST_TAYLOR] = "Taylor form",
                                        [TEST_WEIGHTED] = "second order, with multipliers",
                                        [TEST_MODELLED] = "Taylor model",
                                        [TEST_MODELLED_WEIGHTED] = "Taylor model, with multipliers",
                                        [TEST_LOWER_FACE] = "least at the lower end",
                                        [TEST_UPPER_FACE] = "least at the upper end",
                                        [TEST_SLOPING] = "no minimum here"};

static const char *const cell_tests[CELL_RULES] = {[CELL_CRUDE] = "size times range",
                                                   [CELL_AVERAGED] = "size times mean",
                                                   [CELL_GAUSS] = "Gauss rule"};

struct tabulator {
    struct observer observer; /* first, so that its methods can find the rest */
    struct tabulation *table;
    const char *const *axes;
    struct arena *arena;
};

static bool is_of_boxes(const struct step *step)
{
    return step->rule == RULE_BOXES || step->rule == RULE_MINIMUM;
}

static enum box_test plain_test(enum box_test test)
{
    return test >= TEST_LOWER_FACE_TIGHT ? test - TEST_LOWER_FACE_TIGHT + TEST_LOWER_FACE : test;
}

/* Counts the nodes by their letters, and returns the number of pieces. */
static size_t count_letters(const struct step *step, size_t counts[UCHAR_MAX + 1])
{
    bool in_numbers = false;
    for (size_t i = 0; i < step->cuts.size; i++) {
        unsigned char letter = (unsigned char)step->cuts.text[i];
        in_numbers = letter == '(' || (in_numbers && letter != ')');
        counts[letter] += !in_numbers;
    }
    return step->cuts.size ? counts['s'] + 1 : 0;
}

size_t piece_count(const struct step *step)
{
    return count_letters(step, (size_t[UCHAR_MAX + 1]){0});
}

static void add_row(struct tabulator *t, const char *first, const char *second, const char *third)
{
    ARENA_PUSH(t->arena, t->table->rows, t->table->row_count,
               ((struct table_row){{first, second, third}}));
}

static const char *end_text(struct arena *arena, double x, int digits)
{
    return isinf(x) ? x < 0 ? "-oo" : "oo" : arena_format(arena, "%.*g", digits, x == 0 ? 0 : x);
}

static const char *side_text(struct arena *arena, const double *side)
{
    double spread = fmax(fabs(side[0]), fabs(side[1])) / (side[1] - side[0]);
    int digits = END_DIGITS + (isfinite(spread) && spread > 1 ? (int)log10(spread) : 0);
    digits = digits < DBL_DECIMAL_DIG ? digits : DBL_DECIMAL_DIG;
    if (side[0] == side[1])
        return end_text(arena, side[0], DBL_DIG);
    return arena_format(arena, "%c%s, %s%c", isinf(side[0]) ? '(' : '[',
                        end_text(arena, side[0], digits), end_text(arena, side[1], digits),
                        isinf(side[1]) ? ')' : ']');
}

static const char *box_text(struct arena *arena, const double *box, size_t axes)
{
    const char *text = "";
    for (size_t i = 0; i < axes; i++)
        text = arena_format(arena, "%s%s%s", text, i ? " x " : "", side_text(arena, box + 2 * i));
    return text;
}

/* The quantity whose sign the test rests on, or 0. */
static slot quantity(struct box_model *model, enum box_test test, size_t axis)
{
    struct tape *tape = model->tape;
    if (test >= TEST_MEAN_VALUE && test < TEST_LOWER_FACE) {
        struct form form = box_model_form(model, test, &model->elimination);
        return OP1(ABOVE, OP2(ADD, form.value, form.loss));
    }
    if (!model->margin || test == TEST_NARROWED)
        return 0;
    return test == TEST_NATURAL ? scene_value(model->frame.box, model->margin)
                                : box_model_slope(model, axis, test >= TEST_LOWER_FACE_TIGHT);
}

bool box_quantity(struct box_model *model, enum box_test test, size_t axis, const double *data,
                  mpfi_ptr value)
{
    slot shown = quantity(model, test, axis);
    if (!shown)
        return false;
    struct arena scratch = {0};
    struct machine *machine =
        machine_create(model->tape, &scratch, NULL, model->problem->precision);
    struct program program = {0};
    machine_require(machine, &program, shown);
    box_model_load(model, machine, &data);
    box_model_load_extras(model, machine, &data, test);
    machine_run(machine, &program);
    mpfi_set_prec(value, machine->precision);
    machine->arithmetic->read_lane(machine->registers, shown, 0, value);
    arena_clear(&scratch);
    return true;
}

static const char *finding_on_box(struct tabulator *t, struct box_model *model, enum box_test test,
                                  size_t axis, const double *data)
{
    mpfi_t value;
    mpfi_init(value);
    bool measured = box_quantity(model, test, axis, data, value);
    const char *text = test == TEST_NARROWED ? "it holds, or a condition fails" : "it holds";
    if (measured && test >= TEST_LOWER_FACE)
        text = arena_format(t->arena, "slope along %s in %s", t->axes[axis],
                            decimal_interval(t->arena, value, BOUND_DIGITS));
    else if (measured && mpfi_is_nonneg(value))
        text = arena_format(t->arena, "margin >= %s",
                            decimal_text(t->arena, &value->left, BOUND_DIGITS, MPFR_RNDD));
    mpfi_clear(value);
    return text;
}

static void add_box(struct observer *self, struct box_model *model, enum box_test test, size_t axis,
                    const double *data)
{
    struct tabulator *t = (struct tabulator *)self;
    add_row(t, box_text(t->arena, data, model->problem->axis_count), box_tests[plain_test(test)],
            finding_on_box(t, model, test, axis, data));
}

static void add_cell(struct observer *self, const struct tree_node *leaf, const double *box,
                     size_t axes, mpfi_srcptr so_far)
{
    struct tabulator *t = (struct tabulator *)self;
    const char *test = cell_tests[strchr(cell_rule_letters, leaf->letter) - cell_rule_letters];
    double points = 1;
    for (size_t i = 0; i < leaf->count; i += 2)
        points *= leaf->numbers[i];
    add_row(t, box_text(t->arena, box, axes),
            leaf->count ? arena_format(t->arena, "%s, %.0f points", test, points) : test,
            decimal_interval(t->arena, so_far, TOTAL_DIGITS));
}

static void skip_total(struct observer *self, mpfi_srcptr total)
{
    (void)self;
    (void)total;
}

static bool list_pieces(struct tabulator *t, const struct step *step)
{
    const char *heading = is_of_boxes(step) ? "" : "cell";
    for (size_t i = 0; t->axes[i]; i++)
        heading = arena_format(t->arena, "%s%s%s", heading, i ? ", " : "", t->axes[i]);
    add_row(t, heading, "test",
            is_of_boxes(step)               ? "result"
            : step->rule == RULE_QUADRATURE ? "running total"
                                            : "running remainder");
    struct lines lines = excerpt_open(step->cuts, "tree");
    struct application again = step->application;
    again.tree = &(struct tree_reader){.lines = &lines};
    again.observer = &t->observer;
    bool listed = lines.file && rule_apply(step->rule, &again);
    excerpt_close(&lines);
    return listed;
}

static void count_pieces(struct tabulator *t, const struct step *step, const size_t *counts)
{
    bool boxes = is_of_boxes(step);
    size_t totals[BOX_TESTS] = {0};
    const char *letters = boxes ? box_test_letters : cell_rule_letters;
    for (size_t i = 0; letters[i]; i++)
        totals[plain_test((enum box_test)i)] += counts[(unsigned char)letters[i]];
    t->table->row_count = 0;
    t->table->rows = NULL;
    add_row(t, "test", "times used", "");
    for (size_t i = 0; i < BOX_TESTS; i++)
        if (totals[i])
            add_row(t, (boxes ? box_tests : cell_tests)[i],
                    arena_format(t->arena, "%zu", totals[i]), "");
}

const struct tabulation *tabulate(const struct step *step, const char *const *axes,
                                  struct arena *arena)
{
    size_t counts[UCHAR_MAX + 1] = {0};
    size_t pieces = count_letters(step, counts);
    if (!pieces ||
        !(is_of_boxes(step) || step->rule == RULE_QUADRATURE || step->rule == RULE_DISCRETISE))
        return NULL;
    struct tabulator t = {{.box = add_box, .cell = add_cell, .total = skip_total},
                          ARENA_NEW(arena, struct tabulation, 1),
                          axes,
                          arena};
    if (pieces <= MOST_ROWS && list_pieces(&t, step)) {
        t.table->caption =
            arena_format(arena, "%zu piece%s, with the ends rounded for display.%s", pieces,
                         pieces == 1 ? "" : "s",
                         is_of_boxes(step) ? " The margin is the larger side less the smaller."
                                           : " A range with moving ends is scaled to [0, 1].");
        return t.table;
    }
    count_pieces(&t, step, counts);
    t.table->caption = arena_format(
        arena, "%zu pieces, too many to list. They follow line %zu of the certificate.", pieces,
        step->line);
    return t.table;
}

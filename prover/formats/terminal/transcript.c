#include "formats/terminal/transcript.h"

#include "checker/exact/piecewise.h"
#include "checker/term/substitute.h"
#include "formats/account/tabulation.h"
#include "text/print.h"
#include "text/rounded.h"

enum { TERM_WIDTH = 200, SIDE_WIDTH = 60, MOST_SIDES = 8, DIGITS = 17 };

static FILE *stream_of(struct observer *observer)
{
    return ((struct transcript *)observer)->out;
}

static void transcript_interval(FILE *out, const char *label, mpfi_srcptr value)
{
    struct arena scratch = {0};
    fprintf(out, "          %s: %s\n", label,
            decimal_interval(&scratch, value,
                             mpfi_get_prec(value) % EXACT_TOTAL_BITS > 2 * BASE_PRECISION + 16
                                 ? 3 * DIGITS
                                 : DIGITS));
    arena_clear(&scratch);
}

static void print_sides(FILE *out, struct arena *arena, struct goal goal, long precision)
{
    struct term_list comparisons = {0};
    term_collect(arena, &comparisons, goal.claim, COMPARISON_KINDS);
    struct table seen = {.arena = arena};
    mpfi_t value;
    mpfi_init2(value, precision);
    for (size_t i = 0; i < 2 * comparisons.count && seen.count < MOST_SIDES; i++) {
        term side = comparisons.items[i / 2]->arg[i % 2];
        if (side->kind != TERM_NUMBER && table_visit(&seen, side)) {
            region_enclose(goal.region, side, precision, value);
            transcript_interval(out, term_text(arena, side, SIDE_WIDTH), value);
        }
    }
    mpfi_clear(value);
}

static void show_step(struct observer *self, size_t line, enum rule_name rule,
                      const struct application *step, const struct region *outer)
{
    FILE *out = stream_of(self);
    struct arena arena = {0};
    const struct region *region = step->goal.region;
    fprintf(out, "  line %zu: %s\n", line, term_text(&arena, step->goal.claim, TERM_WIDTH));
    for (size_t i = 0; i < region->fact_count; i++)
        if (!outer || !region_has(outer, region->facts[i]))
            fprintf(out, "      given %s\n", term_text(&arena, region->facts[i], TERM_WIDTH));
    fprintf(out, "      by %s", rules[rule].name);
    for (size_t i = 0; i < step->count; i++)
        fprintf(out, "%s %s", i ? ";" : "", term_text(&arena, step->arg[i], SIDE_WIDTH));
    fputc('\n', out);
    long precision = 0;
    if (rule == RULE_NATURAL && step->count && term_to_long(step->arg[0], &precision) &&
        precision >= BASE_PRECISION && precision <= ARITH_MAX_PRECISION)
        print_sides(out, &arena, step->goal, precision);
    arena_clear(&arena);
}

static void show_box(struct observer *self, struct box_model *model, enum box_test test,
                     size_t axis, const double *data)
{
    FILE *out = stream_of(self);
    static const char *const reasons[] = {
        "natural enclosure of the margin",
        "the claim holds, or the facts fail, by natural enclosures",
        "mean-value form of the margin",
        "second-order form of the margin",
        "second-order form of the margin, squares completed",
        "second-order form of the margin about the anchor",
        "Taylor form of the margin",
        "second-order form of the margin less weighted constraints",
        "Taylor model of the margin",
        "Taylor model of the margin less weighted constraints",
        "move to the lower face, as the slope is in",
        "move to the upper face, as the slope is in",
        "no least value here, as the slope is in"};
    const struct box_problem *problem = model->problem;
    fputs("      on", out);
    for (size_t i = 0; i < problem->axis_count; i++)
        fprintf(out, "%s %s in [%.17g, %.17g]", i ? "," : "", problem->axes[i].variable->name,
                data[2 * i], data[2 * i + 1]);
    fputc('\n', out);
    const char *reason =
        reasons[test >= TEST_LOWER_FACE_TIGHT ? test - TEST_LOWER_FACE_TIGHT + TEST_LOWER_FACE
                                              : test];
    struct arena arena = {0};
    mpfi_t value;
    mpfi_init(value);
    if (test >= TEST_LOWER_FACE)
        reason = arena_format(&arena, "along %s, %s", problem->axes[axis].variable->name, reason);
    if (box_quantity(model, test, axis, data, value))
        transcript_interval(out, reason, value);
    else
        fprintf(out, "          %s\n", reason);
    mpfi_clear(value);
    arena_clear(&arena);
}

static void show_cell(struct observer *self, const struct tree_node *leaf, const double *box,
                      size_t axes, mpfi_srcptr total)
{
    FILE *out = stream_of(self);
    fputs("      on", out);
    for (size_t i = 0; i < axes; i++) {
        fprintf(out, "%s [%.17g, %.17g]", i ? " x" : "", box[2 * i], box[2 * i + 1]);
        if (leaf->count)
            fprintf(out, " (%.0f Gauss points)", leaf->numbers[2 * i]);
    }
    fputc('\n', out);
    transcript_interval(out, "so far", total);
}

static void show_total(struct observer *self, mpfi_srcptr total)
{
    transcript_interval(stream_of(self), "in all", total);
}

struct transcript transcript_to(FILE *out)
{
    return (struct transcript){{show_step, show_box, show_cell, show_total}, out};
}

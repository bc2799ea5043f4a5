#include "search/constraints/sums.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double least_gain = 0.05;

bool is_worthwhile(struct span range, bool upper, double value)
{
    double former = upper ? range.hi : range.lo;
    double gain = upper ? former - value : value - former;
    if (!(gain > 0) || fabs(value) > 1e200)
        return false;
    if (isinf(former) || (former != 0 && value * former <= 0 && fabs(former) > 1e-11))
        return true;
    double size = greater(fabs(former), fabs(value));
    return gain > 1e-13 * size + 1e-15 &&
           (gain > least_gain * span_width(range) || gain > size / 2);
}

static double error_of(const struct linear_bound *bound, size_t i)
{
    return bound->errors ? bound->errors[i] : bound->spread * fabs(bound->entries[i].factor);
}

/* The most that an entry can be on the box, with room for the rounding of a sum that has it. */
static double most_of(const struct linear_bound *bound, size_t i, const struct box *box)
{
    double factor = bound->sign * bound->entries[i].factor;
    double error = error_of(bound, i);
    struct span range = box->ranges[bound->entries[i].quantity];
    if (fabs(factor) <= error)
        return error == 0 ? 0 : 2 * error * span_size(range);
    double end = factor > 0 ? range.hi : range.lo;
    return isinf(end) ? HUGE_VAL : factor * end + error * fabs(end);
}

static struct deduction *deduce(struct model *model, const struct box *box,
                                struct linear_bound *bound, size_t but)
{
    if (!bound->is_kept)
        bound->sum = memcpy(ARENA_NEW(model->arena, struct weighted, bound->sum_count), bound->sum,
                            bound->sum_count * sizeof *bound->sum);
    bound->is_kept = true;
    size_t grounds = bound->errors ? 2 * bound->count + 4 * bound->sum_count : 2 * bound->count;
    struct deduction *deduction = deduction_start(model, bound->sum, bound->sum_count, grounds);
    for (size_t i = 0; i < bound->count; i++) {
        double factor = bound->sign * bound->entries[i].factor;
        if (i == but)
            continue;
        deduction_rest_on(deduction, box, bound->entries[i].quantity, factor > 0);
        if (fabs(factor) <= error_of(bound, i))
            deduction_rest_on(deduction, box, bound->entries[i].quantity, factor <= 0);
    }
    for (size_t i = 0; bound->errors && i < bound->sum_count; i++)
        if (model->constraints[bound->sum[i].relation].kind != RELATION_LINEAR)
            deduction_rest_on_operands(deduction, box, &model->constraints[bound->sum[i].relation]);
    return deduction;
}

static void narrow_entry(struct model *model, struct box *box, struct linear_bound *bound, size_t i)
{
    double rest = bound->least;
    for (size_t k = 0; k < bound->count; k++)
        rest -= k == i ? 0 : most_of(bound, k, box);
    double factor = bound->sign * bound->entries[i].factor;
    double value = rest / factor;
    bool upper = factor < 0;
    double room = fabs(value) * 4 * (DBL_EPSILON + error_of(bound, i) / fabs(factor));
    uint32_t j = bound->entries[i].quantity;
    value += upper ? room : -room;
    value = span_clamp(box->ranges[j], value);
    if (is_worthwhile(box->ranges[j], upper, value))
        box_narrow(box, deduce(model, box, bound, i), j, upper, value);
}

void apply_bound(struct model *model, struct box *box, struct linear_bound *bound, uint32_t target)
{
    model->fuel += 0.02 + 0.006 * (double)bound->count;
    bound->least -= fabs(bound->least) * bound->spread;
    double slack = -bound->least;
    size_t unbounded = SIZE_MAX;
    for (size_t i = 0; i < bound->count; i++) {
        double most = most_of(bound, i, box);
        if (isfinite(most))
            slack += most;
        else if (unbounded == SIZE_MAX)
            unbounded = i;
        else
            return;
    }
    if (unbounded == SIZE_MAX && slack < 0) {
        box_close(box, deduce(model, box, bound, SIZE_MAX));
        return;
    }
    for (size_t i = 0; isfinite(slack) && i < bound->count; i++) {
        double factor = bound->sign * bound->entries[i].factor;
        uint32_t j = bound->entries[i].quantity;
        if ((unbounded != SIZE_MAX && i != unbounded) || (target != NO_QUANTITY && j != target) ||
            fabs(factor) <= 16 * error_of(bound, i))
            continue;
        struct span range = box->ranges[j];
        double reach = (factor > 0 ? range.hi : range.lo) - slack / factor;
        if (i == unbounded || span_width(range) > 1e12 || is_worthwhile(range, factor < 0, reach))
            narrow_entry(model, box, bound, i);
    }
}

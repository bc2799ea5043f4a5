/* Where to cut a box: across the variable that is most to blame for the gap between the
 * relaxation's solution and the relations. */
#include "search/constraints/spatial.h"

#include <math.h>
#include <string.h>

/* What the gaps count for regardless of their duals; how far a cut leans from the middle. */
static const double unweighted_share = 0.1, towards_solution = 0.6;

static double capped_width(struct span range)
{
    return lesser(span_width(range), 1e30);
}

static bool can_be_cut(struct span range)
{
    double near = greater(greater(range.lo, -range.hi), 0);
    return near < 1e100 && span_width(range) > 1e-13 * near + 1e-25;
}

static double gap_of(struct spatial *spatial, const struct constraint *c)
{
    const double *point = spatial->relaxation.point;
    double slopes[2];
    double value = c->link ? model_function(&spatial->model, c, point[c->x], point[c->y], slopes)
                           : point[c->x] * point[c->y];
    return isfinite(value) ? fabs(value - point[c->z]) : 1e30;
}

/* Passes a quantity's score on to its operands, in proportion to what each adds to its width. */
static void pass_down(struct spatial *spatial, const struct box *box, const struct constraint *c)
{
    const struct span *ranges = box->ranges;
    double *scores = spatial->scores;
    double score = scores[c->defined];
    struct entry operands[2] = {{c->defined == c->z ? c->x : c->z, 1}, {c->y, 1}};
    if (c->kind == RELATION_PRODUCT) {
        operands[0].factor = c->defined == c->z ? lesser(span_size(ranges[c->y]), 1e30) : 1;
        operands[1].factor = lesser(span_size(ranges[c->x]), 1e30);
    }
    const struct entry *entries = c->kind == RELATION_LINEAR ? c->entries : operands;
    size_t count = c->kind == RELATION_LINEAR ? c->count - 1 : 2;
    double total = 1e-300;
    for (size_t i = 0; i < count; i++)
        total += fabs(entries[i].factor) * capped_width(ranges[entries[i].quantity]);
    for (size_t i = 0; i < count; i++)
        scores[entries[i].quantity] +=
            score * fabs(entries[i].factor) * capped_width(ranges[entries[i].quantity]) / total;
}

/* Whether the constraint says that one of two quantities is zero, and both may still be. */
static bool is_complementary(const struct box *box, const struct constraint *c)
{
    const struct span *ranges = box->ranges;
    return c->kind == RELATION_PRODUCT && span_size(ranges[c->z]) == 0 && ranges[c->x].lo == 0 &&
           ranges[c->y].lo == 0 && ranges[c->x].hi > 1e-25 && ranges[c->y].hi > 1e-25;
}

static double place_of_cut(struct span range, double x)
{
    double near = greater(greater(range.lo, -range.hi), 0);
    if (span_width(range) > 1e3 * (near + 1)) {
        double lo = asinh(greater(range.lo, -1e6 * (near + 1)));
        double hi = asinh(lesser(range.hi, 1e6 * (near + 1)));
        return sinh((lo + hi) / 2);
    }
    double middle = range.lo / 2 + range.hi / 2;
    return middle + towards_solution * (span_clamp(range, x) - middle);
}

uint32_t choose_cut(struct spatial *spatial, const struct box *box, double *value)
{
    struct model *model = &spatial->model;
    const double *point = spatial->relaxation.point;
    double *scores = memset(spatial->scores, 0, model->quantities * sizeof(double));
    double gaps[model->count];
    double weighted = 0;
    double plain = 0;
    uint32_t best = NO_QUANTITY;
    double most = 1e-12;
    for (size_t k = 0; k < model->count; k++) {
        const struct constraint *c = &model->constraints[k];
        gaps[k] = c->kind == RELATION_LINEAR ? 0 : gap_of(spatial, c);
        weighted += gaps[k] * spatial->relaxation.weights[k];
        plain += gaps[k] / (capped_width(box->ranges[c->z]) + 1e-9 + gaps[k]);
        if (is_complementary(box, c) && gaps[k] > most) {
            most = gaps[k];
            best = c->x;
        }
    }
    *value = 0x1p-100;
    if (best != NO_QUANTITY)
        return best;
    for (size_t k = model->count; k-- > 0;) {
        const struct constraint *c = &model->constraints[k];
        if (c->defined == NO_QUANTITY)
            continue;
        double width = capped_width(box->ranges[c->z]);
        if (c->kind != RELATION_LINEAR)
            scores[c->defined] +=
                gaps[k] * spatial->relaxation.weights[k] / (weighted + 1e-300) +
                unweighted_share * gaps[k] / (width + 1e-9 + gaps[k]) / (plain + 1e-300) +
                1e-6 * width / (1 + width);
        pass_down(spatial, box, c);
    }
    most = 0;
    for (size_t i = 0; i < model->variable_count; i++) {
        uint32_t j = model->variables[i];
        if (scores[j] > most && can_be_cut(box->ranges[j])) {
            most = scores[j];
            best = j;
        }
    }
    model->fuel += 0.03 * (double)model->count;
    *value = best == NO_QUANTITY ? 0 : place_of_cut(box->ranges[best], point[best]);
    return best;
}

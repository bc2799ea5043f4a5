/* Encloses an integral in passes, each with a smaller allowance. The error falls as a power of the
 * allowance, so the passes so far tell what the last one needs. */
#include "search/cells.h"

#include "search/cubature_unit.h"
#include "search/numbers.h"

#include <math.h>

enum { FIRST_QUOTA = 4000, LONGEST_STRIDE = 16, DIGITS = 12 };

struct pass {
    const struct pass *before;
    struct cubature_report sum;
    double lo, hi; /* with room for another arithmetic */
    const struct tree *tree;
};

struct cubature {
    struct search *search;
    struct quadrature *q;
    struct scout *scout;
    double aim, tolerance;
};

static void merge(struct cubature_report *sum, struct cursor bytes)
{
    struct cubature_report report;
    cursor_take(&bytes, &report, sizeof report);
    sum->lo += report.lo;
    sum->hi += report.hi;
    sum->guess += report.guess;
    sum->size += report.size;
    sum->settled += report.settled;
    sum->failed += report.failed;
    sum->worst = fmax(sum->worst, report.worst);
}

/* NULL if a budget runs out. The next round then finds these units in the journal. */
static struct pass *run_pass(const struct cubature *c, struct cubature_plan plan)
{
    struct search *search = c->search;
    struct forest forest = {
        .search = search, &cubature_craft, c->scout, integration_task_describe, c->q->tape};
    struct open_cell root = {0};
    struct cubature_report sum = {0};
    quadrature_whole(c->q, root.box);
    merge(&sum, forest_plant(&forest, CURSOR_OF(plan),
                             (struct cursor){(char *)&root, open_cell_size(c->q)}, FIRST_QUOTA));
    while (!forest_is_whole(&forest) && sum.failed == 0 && forest.fuel < search->fuel &&
           !terms_stopped(search->terms)) {
        merge(&sum, forest_grow(&forest, CURSOR_OF(plan)));
        if (search->progress)
            search->progress->settled = sum.settled;
    }
    const struct tree *tree = forest_finish(&forest);
    spend(search, fmin(forest.fuel, search->fuel / 2));
    search->starved |= !tree && sum.failed == 0;
    search->wants_more |= !tree && sum.failed == 0;
    if (!tree || sum.failed > 0)
        return NULL;
    /* The kernel adds exactly, and MPFI may settle a guard that binary64 leaves open. */
    double room = 1e-10 * sum.size + 0x1p-12 * (sum.hi - sum.lo);
    struct pass *pass = ARENA_NEW(search->arena, struct pass, 1);
    *pass = (struct pass){NULL, sum, sum.lo - room, sum.hi + room, tree};
    return pass;
}

static bool is_enough(const struct cubature *c, const struct pass *pass)
{
    return isnan(c->aim) ? pass->hi - pass->lo <= 0.999 * c->tolerance
                         : c->aim < pass->lo || c->aim > pass->hi;
}

static double error_of(const struct pass *pass, double side)
{
    return side < 0   ? pass->sum.guess - pass->lo
           : side > 0 ? pass->hi - pass->sum.guess
                      : pass->hi - pass->lo;
}

/* Any short stride comes first, while passes are cheap. */
static struct cubature_plan plan_next(const struct cubature *c, const struct pass *last)
{
    if (!last)
        return (struct cubature_plan){1e300, 0};
    double side = isnan(c->aim) ? 0 : c->aim < last->sum.guess ? -1 : 1;
    double wanted = side == 0 ? c->tolerance : fabs(c->aim - last->sum.guess);
    double power = last->before ? log(error_of(last, side) / error_of(last->before, side)) /
                                      log(last->sum.worst / last->before->sum.worst)
                                : 0;
    power = fmin(fmax(power, 0.1), 0.9);
    double strides = log(error_of(last, side) / (0.96 * wanted)) / power / log(LONGEST_STRIDE);
    double stride = strides < 1.25 ? strides : strides < 2 ? strides - 1 : 1;
    return (struct cubature_plan){last->sum.worst * fmin(pow(LONGEST_STRIDE, -stride), 0.7), side};
}

bool plan_cubature(struct search *search, struct integration_task task, struct cell_plan *plan)
{
    term integral = task.integral;
    struct terms *terms = search->terms;
    uint64_t key = region_hash(task.region);
    const struct pass *last = table_get(&search->passes, integral, key).pointer;
    struct cubature c = {search, task.q, scout_create(task),
                         search->aimed == integral ? search->aim : NAN,
                         roughly(search, plan->tolerance)};
    if (last && is_enough(&c, last))
        c.aim = NAN;
    for (struct pass *pass; (!last || (!is_enough(&c, last) && last->sum.worst > 0)) &&
                            (pass = run_pass(&c, plan_next(&c, last)));
         last = pass) {
        pass->before = last;
        table_put(&search->passes, integral, key, (union table_value){.pointer = pass});
        if (search->progress) {
            search->progress->lower = pass->lo;
            search->progress->upper = pass->hi;
        }
    }
    if (!last)
        return false;
    plan->precision = BASE_PRECISION;
    plan->lo = round_double(terms, last->lo, DIGITS, MPFR_RNDD);
    plan->hi = round_double(terms, last->hi, DIGITS, MPFR_RNDU);
    plan->tree = plan->lo && plan->hi ? last->tree : NULL;
    return plan->tree;
}

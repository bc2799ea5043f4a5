/* Plans the cells of an integral in passes, each with less error allowed or more precision. */
#include "search/integrals/cells.h"

#include "checker/exact/domain.h"
#include "fast/threads/parcel.h"
#include "search/engine/numbers.h"
#include "search/integrals/bounds.h"
#include "search/integrals/cells_unit.h"

#include <math.h>

enum { MOST_GAUSS_AXES = 6, MOST_PASSES = 6, MOST_KEPT_CELLS = 300, FIRST_QUOTA = 8000 };

struct passes {
    struct search *search;
    const struct quadrature *q;
    struct planner *planner;
    struct cell_plan *plan;
    double allowance, fuel;
    struct gauss_report sum;
    mpfi_t total;
};

static void merge(struct passes *p, struct cursor bytes)
{
    struct gauss_report report = {.trouble = NAN, .failed = true};
    if (bytes.left) {
        cursor_take(&bytes, &report, sizeof report);
        interval_add_packed(p->total, bytes);
    }
    p->sum.cells += report.cells;
    p->sum.volume += report.volume;
    p->sum.spent |= report.spent;
    p->sum.failed = report.failed;
    p->plan->trouble = report.trouble;
}

/* A tree whose Gauss sums become a term is small, and must be of one piece. Any other takes the
 * budget into account only when that has run out, so that a larger one finds it in the journal. */
static bool plan_pass(struct passes *p)
{
    struct search *search = p->search;
    bool small = p->plan->error_only;
    double budget = search->fuel / 2 - p->fuel;
    struct gauss_plan plan = {p->allowance, p->plan->precision, small, small ? MOST_KEPT_CELLS : 0,
                              budget};
    struct gauss_root root = {0};
    quadrature_whole(p->q, root.box);
    p->sum = (struct gauss_report){.spent = p->sum.spent};
    mpfi_set_prec(p->total, plan.precision + TOTAL_GUARD_BITS);
    mpfi_set_ui(p->total, 0);
    struct tree_builder builder = {
        .search = search, &gauss_unit_kind, p->planner, integration_task_describe, p->q->tape};
    merge(p, tree_builder_start(&builder, CURSOR_OF(plan), CURSOR_OF(root),
                                small ? HUGE_VAL : FIRST_QUOTA));
    while (!tree_builder_is_done(&builder) && !p->sum.failed) {
        plan.last_fuel = builder.fuel > budget ? 0 : HUGE_VAL;
        merge(p, tree_builder_next(&builder, CURSOR_OF(plan)));
        if (search->progress)
            search->progress->settled = p->sum.volume / box_volume(p->q, root.box);
    }
    p->fuel += builder.fuel;
    p->plan->tree = tree_builder_finish(&builder);
    return !p->sum.failed;
}

static double binary_size(mpfr_srcptr x)
{
    long exponent = 0;
    double digits = mpfr_get_d_2exp(&exponent, x, MPFR_RNDU);
    return mpfr_zero_p(x) ? -1e9 : (double)exponent + log2(fabs(digits));
}

/* Plans again, with less error allowed or more precision, while that is needed and helps. */
static bool plan_passes(struct passes *p)
{
    struct cell_plan *plan = p->plan;
    double wanted = (double)binary_exponent(plan->tolerance) - 1.5;
    p->allowance = has_many_axes(p->q) ? wanted
                                       : wanted - (plan->one_pass     ? 4
                                                   : p->q->count == 1 ? 8
                                                                      : 10);
    plan->precision = wanted > -48 || plan->error_only ? BASE_PRECISION : (long)-wanted + 24;
    mpfr_t width;
    mpfr_init2(width, BASE_PRECISION);
    bool planned = false;
    double before = HUGE_VAL;
    for (unsigned pass = 0;
         pass < MOST_PASSES && plan->precision <= ARITH_MAX_PRECISION && (planned = plan_pass(p));
         pass++) {
        mpfi_diam_abs(width, p->total);
        double error = binary_size(width);
        double excess = error - wanted;
        if (excess <= 0 || p->sum.spent || plan->error_only || plan->one_pass ||
            (pass > 1 && error > before - 1))
            break;
        before = error;
        if (error > p->allowance + log2((double)p->sum.cells) + 1)
            plan->precision += (long)excess + 16;
        else
            p->allowance -= (has_edges(p->q) ? 1.5 : (double)p->q->count) * excess + 0.5;
    }
    mpfr_clear(width);
    return planned;
}

static bool plan_gauss_rules(struct search *search, struct integration_task task,
                             struct cell_plan *plan)
{
    struct terms *terms = search->terms;
    struct proved_bounds known = known_bounds(search, task.region, task.integral);
    /* Gauss sums are far closer than their bounds, so the last one tells what the aim asks for. */
    if (has_many_axes(task.q) && search->aimed == task.integral && known.lo) {
        double room = fabs(search->aim - roughly(search, ADD(known.lo, known.hi)) / 2);
        double tolerance = roughly(search, plan->tolerance);
        plan->tolerance = exact_double(terms, fmin(tolerance, fmax(8 * room, tolerance / 16)));
    }
    struct passes p = {.search = search, task.q, planner_create(task), plan};
    mpfi_init2(p.total, BASE_PRECISION);
    bool planned = plan_passes(&p) &&
                   round_outward(search->terms, p.total, plan->tolerance, &plan->lo, &plan->hi);
    mpfi_clear(p.total);
    if (p.sum.spent)
        note_shortage(search, SHORT_OF_FUEL);
    spend(search, p.fuel);
    return planned;
}

/* Gauss rules gain on cubature in many variables only if no cell has to close in on a singular
 * point. */
static bool suits_cubature(struct search *search, struct region *region, const struct quadrature *q)
{
    if (!has_many_axes(q))
        return q->count > 2 && has_edges(q);
    if (q->count > MOST_GAUSS_AXES || has_edges(q))
        return true;
    struct terms *terms = search->terms;
    for (size_t i = 0; i < q->count; i++)
        region =
            region_assume(region_bind(region, q->axes[i].variable),
                          term_between(terms, 0, q->axes[i].a, q->axes[i].variable, q->axes[i].b));
    return !region_shows(region,
                         smoothness_of(terms, q->integrand, axes_moving(terms, q->axes, q->count)),
                         BASE_PRECISION);
}

bool plan_cells(struct search *search, struct region *region, term integral, struct cell_plan *plan)
{
    struct arena arena = {0};
    struct integration_task task = integration_task(region, integral, search->fast, &arena);
    const struct quadrature *q = task.q;
    plan->trouble = NAN;
    bool planned = q && !(q->integrand->kinds & HEAD_KINDS);
    if (planned) {
        bool rough = suits_cubature(search, region, q);
        planned =
            (rough && !plan->error_only ? plan_cubature : plan_gauss_rules)(search, task, plan);
    }
    plan->tree = planned ? plan->tree : NULL;
    arena_clear(&arena);
    return planned;
}

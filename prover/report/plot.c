#include "report/plot.h"

#include "report/evidence.h"
#include "report/panel.h"

#include <math.h>

enum { PROBES = 16, PROBE_ROUNDS = 8, MOST_HALVINGS = 24, SHOWN_INTEGERS = 30 };

/* A margin below this share of the panel's height needs a zoom. */
static const double thin = 0.03;
/* In the zoom, the margin grows to about this many times its size at the mark. */
static const double zoom_growth = 6;

struct plotter {
    struct entry *entry;
    struct graph graph;
    struct plot *plot;
    term margin; /* the least of the graph's, or NULL */
};

static struct span band_at(struct band *band, double x)
{
    struct span value;
    band_enclose(band, &(struct span){x, x}, 1, &value);
    return value;
}

static struct span value_at(const struct plotter *plotter, term f, double x)
{
    return band_at(band_create(&plotter->graph.domain, f, BAND_NATURAL), x);
}

static void keep_least(const struct span *points, const struct span *values, size_t count,
                       double *place, double *least)
{
    /* Judging by upper ends keeps away from points where rounding swamps the value. */
    for (size_t i = 0; i < count; i++)
        if (values[i].hi < *least) {
            *least = values[i].hi;
            *place = grid_middle(points[i].lo, points[i].hi);
        }
}

/* About where f is least in the panel, or NaN. */
static double lowest_point(const struct plotter *plotter, term f)
{
    const struct domain *domain = &plotter->graph.domain;
    const struct panel *panel = &plotter->plot->whole;
    double place = NAN;
    double least = HUGE_VAL;
    keep_least(panel->columns, panel_sample(panel, domain, f), panel->column_count, &place, &least);
    struct band *band = band_create(domain, f, BAND_NATURAL);
    double reach = (panel->x.hi - panel->x.lo) / (double)panel->column_count;
    for (unsigned round = 0; round < PROBE_ROUNDS && !isnan(place); round++) {
        struct span points[PROBES];
        struct span values[PROBES];
        for (unsigned i = 0; i < PROBES; i++) {
            double x = place + reach * (2.0 * i / (PROBES - 1) - 1);
            x = fmin(fmax(x, panel->x.lo), panel->x.hi);
            points[i].lo = points[i].hi = domain->axis.variable->integer ? rint(x) : x;
        }
        band_enclose(band, points, PROBES, values);
        keep_least(points, values, PROBES, &place, &least);
        reach /= 0.25 * PROBES;
    }
    return place;
}

static double witness_point(const struct plotter *plotter)
{
    struct terms *terms = plotter->graph.domain.terms;
    const struct finding *finding = &plotter->entry->finding;
    term point = finding->witness_count == 1 ? witness_term(terms, finding->witness, true) : NULL;
    return point ? span_of(region_create(terms, &terms->arena), point).lo : NAN;
}

static struct span window_of(const struct axis *axis, double witness)
{
    if (axis->variable->integer && isfinite(axis->low) && isinf(axis->high))
        return (struct span){axis->low, fmax(axis->low + SHOWN_INTEGERS - 1, 1.5 * witness)};
    return visible_part(axis->low, axis->high, witness);
}

static const char *place_text(const struct plotter *plotter)
{
    const struct plot *plot = plotter->plot;
    double x = plot->mark_x;
    bool near_zero = fabs(x) < 1e-6 * (plot->whole.x.hi - plot->whole.x.lo);
    return arena_format(&plotter->entry->arena, "%s = %.6g", plot->variable, near_zero ? 0 : x);
}

/* The mark sits on the first curve that varies, or on the one that two comparisons share. */
static void place_mark(struct plotter *plotter, double witness)
{
    struct terms *terms = plotter->graph.domain.terms;
    const struct graph *graph = &plotter->graph;
    struct plot *plot = plotter->plot;
    const char *name = NULL;
    plot->mark_x = witness;
    if (!isnan(witness)) {
        plot->mark_refutes = plotter->entry->finding.verdict == VERDICT_REFUTED;
        name = plot->mark_refutes ? "counterexample, at" : "example, at";
    } else if (plotter->margin) {
        plot->mark_x = lowest_point(plotter, plotter->margin);
        name = "tightest point, near";
    } else if (graph->extremal) {
        bool greatest = graph->head == TERM_SUP;
        plot->mark_x = lowest_point(plotter, greatest ? NEG(graph->extremal) : graph->extremal);
        name = greatest ? "greatest value, near" : "least value, near";
    }
    if (isnan(plot->mark_x))
        return;
    term carrier = graph->extremal;
    for (size_t i = 0; !carrier && i < graph->curve_count; i++) {
        term f = graph->curves[(i + (graph->curve_count == 3)) % graph->curve_count].value;
        carrier = f->variables ? f : NULL;
    }
    struct span y = carrier ? value_at(plotter, carrier, plot->mark_x) : (struct span){NAN, NAN};
    if (!isfinite(y.hi - y.lo))
        return;
    plot->whole.mark_y = grid_middle(y.lo, y.hi);
    const char *exact =
        isnan(witness) ? NULL : binding_text(plotter->entry, plotter->entry->finding.witness);
    plot->mark =
        arena_format(&plotter->entry->arena, "%s %s", name, exact ? exact : place_text(plotter));
}

static bool is_negligible(const struct plot *plot, struct span margin)
{
    double size = fmax(fabs(plot->whole.y.lo), fabs(plot->whole.y.hi));
    return margin.lo <= 1e-13 * size && margin.hi >= -1e-13 * size;
}

/* Narrows the window until the margin at the mark is a fair share of the margins around it. */
static struct span zoom_window(const struct plotter *plotter, struct span margin)
{
    const struct plot *plot = plotter->plot;
    struct span whole = plot->whole.x;
    if (plotter->graph.domain.axis.variable->integer)
        return whole;
    struct band *band = band_create(&plotter->graph.domain, plotter->margin, BAND_NATURAL);
    double x = plot->mark_x;
    double reach = (whole.hi - whole.lo) / 4;
    for (unsigned i = 0; i < MOST_HALVINGS && !is_negligible(plot, margin); i++) {
        double left = x - reach / 2 > whole.lo ? band_at(band, x - reach).hi : NAN;
        double right = x + reach / 2 < whole.hi ? band_at(band, x + reach).hi : NAN;
        double change = fmin(fabs(left - margin.hi), fabs(right - margin.hi));
        if (!(change > zoom_growth * fabs(margin.hi)))
            break;
        reach /= 2;
    }
    return (struct span){fmax(x - reach, whole.lo), fmin(x + reach, whole.hi)};
}

static void add_zoom(struct plotter *plotter, struct span margin)
{
    struct plot *plot = plotter->plot;
    const struct domain *domain = &plotter->graph.domain;
    struct arena *arena = &plotter->entry->arena;
    if (fabs(margin.hi) > thin * (plot->whole.y.hi - plot->whole.y.lo))
        return;
    const struct side functions[] = {{plotter->margin, NULL}, {domain->terms->zero, NULL}};
    panel_init(&plot->zoom, domain, zoom_window(plotter, margin), arena);
    plot->zoom.mark_y = grid_middle(margin.lo, margin.hi);
    if (!panel_fill(&plot->zoom, domain, functions, 2, arena))
        plot->zoom.column_count = 0;
    plot->zoom.curves[0].label = "margin";
}

static void remark_margin(const struct plotter *plotter, struct span margin)
{
    struct arena *arena = &plotter->entry->arena;
    const struct plot *plot = plotter->plot;
    double size = is_negligible(plot, margin) ? 0 : grid_middle(margin.lo, margin.hi);
    const char *text = arena_format(arena, "about %.3g", fabs(size));
    if (!plot->mark_refutes)
        text = arena_format(arena, "%s, %s near %s%s", text, size < 0 ? "worst" : "least",
                            place_text(plotter), plot->is_partial ? " in the part drawn" : "");
    entry_remark(plotter->entry, size < 0 ? "Fails by" : "Margin", text);
}

bool plot_make(struct entry *entry, struct terms *terms, bool has_margin)
{
    struct plot *plot = ARENA_NEW(&entry->arena, struct plot, 1);
    struct plotter plotter = {.entry = entry, .plot = plot};
    struct graph *graph = &plotter.graph;
    const struct axis *axis = &graph->domain.axis;
    enum graph_reading reading = graph_read(graph, terms, entry->statement);
    if (reading == GRAPH_WITHOUT_CLOSED_FORM)
        entry->figure_note = "No plot: an integral, sum or extremum here has no closed form.";
    if (reading != GRAPH_READ)
        return false;
    for (size_t i = 0; i < graph->margin_count; i++)
        plotter.margin =
            i ? term_binary(terms, TERM_MIN, plotter.margin, graph->margins[i]) : graph->margins[i];

    double witness = witness_point(&plotter);
    plot->variable = arena_format(&entry->arena, "%s", axis->variable->name);
    plot->is_partial = isinf(axis->low) || isinf(axis->high);
    plot->uses_closed_form = graph->uses_closed_form;
    panel_init(&plot->whole, &graph->domain, window_of(axis, witness), &entry->arena);
    place_mark(&plotter, witness);
    if (!panel_fill(&plot->whole, &graph->domain, graph->curves, graph->curve_count, &entry->arena))
        return false;
    plot->is_identity = graph->is_equation && entry->finding.verdict == VERDICT_PROVED;
    bool measured = plot->mark && plotter.margin;
    struct span margin =
        measured ? value_at(&plotter, plotter.margin, plot->mark_x) : plot->whole.y;
    measured = measured && isfinite(margin.hi - margin.lo);
    if (measured)
        add_zoom(&plotter, margin);
    if (terms_stopped(terms))
        return false;
    entry->plot = plot;
    if (measured && !has_margin)
        remark_margin(&plotter, margin);
    return measured;
}

#include "report/panel.h"

#include "term/print.h"

#include <math.h>
#include <stdlib.h>

enum { COLUMNS = 192, MOST_INTEGERS = 64, LABEL_WIDTH = 40, LARGEST_FOR_TAYLOR = 400 };

/* Shares of the panel's height. */
static const double thick = 0.02, too_thick = 0.4, padding = 0.08;

void panel_init(struct panel *panel, const struct domain *domain, struct span window,
                struct arena *arena)
{
    bool integer = domain->axis.variable->integer;
    if (integer)
        window = (struct span){ceil(window.lo), floor(window.hi)};
    double length = window.hi - window.lo;
    size_t count = integer ? (size_t)fmax(0, fmin(length + 1, MOST_INTEGERS)) : COLUMNS;
    *panel = (struct panel){.x = window,
                            .columns = ARENA_NEW(arena, struct span, count),
                            .column_count = count,
                            .mark_y = NAN};
    for (size_t i = 0; i < count; i++) {
        double whole = round(window.lo + length * (double)i / fmax(1, (double)count - 1));
        panel->columns[i] = integer ? (struct span){whole, whole}
                                    : (struct span){window.lo + length * (double)i / COLUMNS,
                                                    window.lo + length * (double)(i + 1) / COLUMNS};
    }
}

struct span *panel_sample(const struct panel *panel, const struct domain *domain, term f)
{
    struct span middles[COLUMNS];
    for (size_t i = 0; i < panel->column_count; i++)
        middles[i].lo = middles[i].hi = grid_middle(panel->columns[i].lo, panel->columns[i].hi);
    struct span *values = ARENA_NEW(&domain->terms->arena, struct span, panel->column_count);
    band_enclose(band_create(domain, f, BAND_NATURAL), middles, panel->column_count, values);
    return values;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The range of the samples, less the few that a pole sends far from the others. */
static struct span usual_range(const struct span *samples, size_t count)
{
    double sorted[COLUMNS];
    size_t finite = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(samples[i].hi - samples[i].lo))
            sorted[finite++] = grid_middle(samples[i].lo, samples[i].hi);
    if (!finite)
        return (struct span){NAN, NAN};
    qsort(sorted, finite, sizeof *sorted, ascending);
    size_t tail = count == COLUMNS ? finite / 12 : 0;
    double reach = 3 * (sorted[finite - 1 - tail] - sorted[tail]);
    if (reach == 0)
        reach = HUGE_VAL;
    return (struct span){fmax(sorted[0], sorted[tail] - reach),
                         fmin(sorted[finite - 1], sorted[finite - 1 - tail] + reach)};
}

static bool choose_scale(struct panel *panel, const struct domain *domain,
                         const struct side *functions, size_t count)
{
    struct span y = {panel->mark_y, panel->mark_y};
    bool varies = false;
    for (size_t i = 0; i < count; i++) {
        struct span range =
            usual_range(panel_sample(panel, domain, functions[i].value), panel->column_count);
        varies |= functions[i].value->variables && !isnan(range.lo);
        y = (struct span){fmin(y.lo, range.lo), fmax(y.hi, range.hi)};
    }
    double size = fmax(fabs(y.lo), fabs(y.hi));
    double room = padding * (y.hi - y.lo > 1e-12 * size ? y.hi - y.lo : size > 0 ? size : 1);
    panel->y = (struct span){y.lo - room, y.hi + room};
    return varies && isnormal(panel->y.hi - panel->y.lo) && isnormal(panel->x.hi - panel->x.lo);
}

static bool is_wider(const struct panel *panel, struct span value, double share)
{
    return value.hi - value.lo > share * (panel->y.hi - panel->y.lo) && value.lo < panel->y.hi &&
           value.hi > panel->y.lo;
}

/* The costly method serves only the columns that need it. */
static void refine(struct panel *panel, const struct domain *domain, term f, struct span *values)
{
    struct span columns[COLUMNS];
    struct span better[COLUMNS];
    size_t places[COLUMNS];
    size_t count = 0;
    for (size_t i = 0; i < panel->column_count; i++)
        if (is_wider(panel, values[i], thick)) {
            columns[count] = panel->columns[i];
            places[count++] = i;
        }
    if (count < 2 || f->size > LARGEST_FOR_TAYLOR)
        return;
    band_enclose(band_create(domain, f, BAND_TAYLOR), columns, count, better);
    for (size_t i = 0; i < count; i++) {
        struct span *value = &values[places[i]];
        *value = (struct span){fmax(value->lo, better[i].lo), fmin(value->hi, better[i].hi)};
    }
}

static struct span *enclose_columns(struct panel *panel, const struct domain *domain, term f,
                                    struct arena *arena)
{
    bool points = domain->axis.variable->integer;
    struct span *values = ARENA_NEW(arena, struct span, panel->column_count);
    band_enclose(band_create(domain, f, points ? BAND_NATURAL : BAND_MEAN_VALUE), panel->columns,
                 panel->column_count, values);
    if (!points)
        refine(panel, domain, f, values);
    for (size_t i = 0; i < panel->column_count; i++)
        if (is_wider(panel, values[i], too_thick)) {
            values[i] = (struct span){NAN, NAN};
            panel->has_gaps = true;
        }
    return values;
}

bool panel_fill(struct panel *panel, const struct domain *domain, const struct side *functions,
                size_t count, struct arena *arena)
{
    if (!choose_scale(panel, domain, functions, count))
        return false;
    bool visible = false;
    for (; panel->curve_count < count; panel->curve_count++) {
        term f = functions[panel->curve_count].value;
        struct curve *curve = &panel->curves[panel->curve_count];
        *curve =
            (struct curve){functions[panel->curve_count].written, term_text(arena, f, LABEL_WIDTH),
                           !f->variables, enclose_columns(panel, domain, f, arena)};
        for (size_t i = 0; i < panel->column_count; i++)
            visible |= !curve->constant && !isnan(curve->values[i].lo);
    }
    return visible;
}

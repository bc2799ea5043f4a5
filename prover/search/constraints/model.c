#include "search/constraints/model.h"

#include <float.h>
#include <math.h>
#include <string.h>

static struct span read_span(const struct model *model, slot from)
{
    struct lanes value;
    machine_read(model->lifting.machine, from, &value);
    return (struct span){value.lo[0], value.hi[0]};
}

static double read_middle(const struct model *model, slot from)
{
    struct span value = read_span(model, from);
    return value.lo / 2 + value.hi / 2;
}

static bool copy_sum(struct model *model, struct constraint *c, const struct relation *relation)
{
    c->entries = ARENA_NEW(model->arena, struct entry, relation->count);
    c->range = read_span(model, relation->range);
    c->spread = DBL_EPSILON * (double)(relation->count + 4);
    double error = 0;
    for (size_t i = 0; i < relation->count; i++) {
        struct span factor = read_span(model, relation->summands[i].factor);
        size_t at = 0;
        while (at < c->count && c->entries[at].quantity != relation->summands[i].quantity)
            at++;
        c->count += at == c->count;
        c->entries[at].quantity = relation->summands[i].quantity;
        double sum = c->entries[at].factor += factor.lo / 2 + factor.hi / 2;
        if (sum != 0)
            error += (span_width(factor) + DBL_EPSILON * span_size(factor)) / fabs(sum);
    }
    c->spread += error;
    return isfinite(c->spread) && isfinite(c->range.lo);
}

static void note_inverse(struct terms *terms, struct constraint *c, term u)
{
    term f = c->link->f;
    if (f->kind == TERM_POW && f->arg[0] == u && f->arg[1]->kind == TERM_NUMBER)
        c->exponent = mpq_get_d(f->arg[1]->number);
    else
        c->exponent = f == CALL(SQRT, u) ? 0.5 : f == DIV(terms->one, u) ? -1 : 0;
    c->inverse = c->exponent != 0     ? INVERSE_POWER
                 : f == CALL(EXP, u)  ? INVERSE_EXP
                 : f == CALL(LOG, u)  ? INVERSE_LOG
                 : f == APPLY(ABS, u) ? INVERSE_ABS
                                      : INVERSE_UNKNOWN;
}

static void prepare_function(struct model *model, struct constraint *c)
{
    struct lifting *lifting = &model->lifting;
    note_inverse(lifting->terms, c, lifting->arguments[0]);
    for (const struct constraint *other = model->constraints; other < c; other++)
        if (other->link == c->link) {
            c->at_point = other->at_point;
            return;
        }
    lifting_tilt(lifting, c->link);
    c->at_point = ARENA_NEW(model->arena, struct program, 1);
    machine_begin(lifting->machine);
    machine_require(lifting->machine, c->at_point, c->link->value);
    machine_require(lifting->machine, c->at_point, c->link->derivative);
}

static void note_use(struct model *model, uint32_t quantity, size_t constraint)
{
    ARENA_PUSH(model->arena, model->uses[quantity].items, model->uses[quantity].count,
               (uint32_t)constraint);
}

static bool copy_relation(struct model *model, size_t k)
{
    const struct relation *r = &model->lifting.relations[k];
    struct constraint *c = &model->constraints[k];
    *c = (struct constraint){r->kind, r->z, r->x, r->y, NO_QUANTITY, .link = r->link};
    if (r->kind == RELATION_LINEAR) {
        c->defined = r->comparison ? NO_QUANTITY : r->summands[r->count - 1].quantity;
        bool finite = copy_sum(model, c, r);
        for (size_t i = 0; i < c->count; i++)
            note_use(model, c->entries[i].quantity, k);
        return finite;
    }
    c->defined = r->z > r->x ? r->z : r->x;
    note_use(model, r->z, k);
    note_use(model, r->x, k);
    if (r->y != r->x)
        note_use(model, r->y, k);
    if (r->link)
        prepare_function(model, c);
    return true;
}

static void mark_nonlinear(struct model *model)
{
    bool *nonlinear = model->nonlinear = ARENA_NEW(model->arena, bool, model->quantities);
    for (const struct constraint *c = model->constraints + model->count;
         c-- > model->constraints;) {
        if (c->kind != RELATION_LINEAR)
            nonlinear[c->defined == c->z ? c->x : c->z] = nonlinear[c->y] = true;
        for (size_t i = 0; c->defined != NO_QUANTITY && nonlinear[c->defined] && i < c->count; i++)
            nonlinear[c->entries[i].quantity] = true;
    }
}

static struct span stated_range(const struct model *model, uint32_t quantity)
{
    struct span range = {-HUGE_VAL, HUGE_VAL};
    for (size_t i = 0; i < model->uses[quantity].count; i++) {
        const struct constraint *c = &model->constraints[model->uses[quantity].items[i]];
        if (c->count != 1 || c == model->objective || c->entries[0].factor == 0)
            continue;
        double a = c->range.lo / c->entries[0].factor;
        double b = c->range.hi / c->entries[0].factor;
        range = (struct span){greater(range.lo, lesser(a, b)), lesser(range.hi, greater(a, b))};
    }
    return range;
}

static bool list_variables(struct model *model)
{
    bool *defined = ARENA_NEW(model->arena, bool, model->quantities);
    for (size_t k = 0; k < model->count; k++)
        if (model->constraints[k].defined != NO_QUANTITY)
            defined[model->constraints[k].defined] = true;
    model->variables = ARENA_NEW(model->arena, uint32_t, model->quantities);
    model->stated = ARENA_NEW(model->arena, struct span, model->quantities);
    for (uint32_t j = 0; j < model->quantities; j++) {
        term t = model->lifting.quantities[j];
        if (defined[j])
            continue;
        if (t->kind != TERM_VARIABLE || t->integer)
            return false;
        model->stated[model->variable_count] = stated_range(model, j);
        model->variables[model->variable_count++] = j;
    }
    return model->variable_count;
}

bool model_init(struct model *model, struct search *search, struct term_list facts, term objective,
                struct arena *arena)
{
    struct terms *terms = search->terms;
    *model = (struct model){.arena = arena};
    struct lifting *lifting = &model->lifting;
    lifting_init(lifting, terms, search->fast, arena);
    for (size_t i = 0; i < facts.count + !!objective; i++) {
        term p = i < facts.count ? facts.items[i] : LESS(objective, terms->zero);
        if (!can_be_lifted(p))
            return false;
        ARENA_PUSH(arena, model->facts.items, model->facts.count, p);
        lifting_add(lifting, p);
    }
    model->count = lifting->relation_count;
    model->quantities = lifting->quantity_count;
    model->constraints = ARENA_NEW(arena, struct constraint, model->count);
    model->uses = arena_allocate(arena, model->quantities, sizeof *model->uses);
    for (size_t k = 0; k < model->count; k++)
        if (!copy_relation(model, k))
            return false;
    if (objective) {
        model->objective = &model->constraints[model->count - 1];
        model->offset = model->objective->range.lo;
    }
    model->fuel = 0.1 * (double)lifting->tape->count + (double)model->count;
    mark_nonlinear(model);
    return list_variables(model) && !terms->exhausted;
}

void model_set_level(struct model *model, double level)
{
    model->objective->range.lo =
        model->offset - level - 4 * DBL_EPSILON * (fabs(model->offset) + fabs(level));
}

static void run(struct model *model, const struct program *program)
{
    struct machine *machine = model->lifting.machine;
    machine_run(machine, program);
    model->fuel +=
        (machine->arithmetic->lanes > 1 ? 1 : 20) * (0.1 + 0.01 * (double)program->count);
}

struct span model_image(struct model *model, const struct constraint *c, struct span x,
                        struct span y)
{
    struct lifting *lifting = &model->lifting;
    machine_fill(lifting->machine, lifting->first, x.lo, x.hi);
    if (c->y != c->x)
        machine_fill(lifting->machine, lifting->second, y.lo, y.hi);
    run(model, &c->link->natural_program);
    return read_span(model, c->link->natural);
}

struct span model_tilted_image(struct model *model, const struct constraint *c, struct span x,
                               double slope, double centre)
{
    struct lifting *lifting = &model->lifting;
    machine_fill(lifting->machine, lifting->first, x.lo, x.hi);
    machine_fill(lifting->machine, lifting->slope, slope, slope);
    machine_fill(lifting->machine, lifting->centre, centre, centre);
    run(model, &c->link->tilted_program);
    return read_span(model, c->link->tilted);
}

static double elementary_function(const struct constraint *c, double x, double *slope)
{
    double p = c->exponent;
    if (c->inverse == INVERSE_EXP)
        return *slope = exp(x);
    if (c->inverse == INVERSE_LOG) {
        *slope = 1 / x;
        return log(x);
    }
    double value = p == 2 ? x * x : p == -1 ? 1 / x : pow(x, p);
    *slope = x != 0 ? p * value / x : p > 1 ? 0 : HUGE_VAL;
    return value;
}

double model_function(struct model *model, const struct constraint *c, double x, double y,
                      double *slopes)
{
    slopes[1] = 0;
    if (c->inverse != INVERSE_UNKNOWN && c->inverse != INVERSE_ABS)
        return elementary_function(c, x, slopes);
    struct lifting *lifting = &model->lifting;
    machine_fill(lifting->machine, lifting->centre, x, x);
    if (c->y != c->x)
        machine_fill(lifting->machine, lifting->second, y, y);
    run(model, c->at_point);
    double value = read_middle(model, c->link->value);
    slopes[0] = read_middle(model, c->link->derivative);
    if (c->y != c->x) {
        double step = 1e-7 * greater(fabs(y), 1e-3);
        struct span moved =
            model_image(model, c, (struct span){x, x}, (struct span){y + step, y + step});
        slopes[1] = (moved.lo - value) / step;
    }
    return value;
}

double constraint_sum(const struct constraint *c, const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < c->count; i++)
        sum += c->entries[i].factor * values[c->entries[i].quantity];
    return sum;
}

static void add_gradient(size_t n, double *gradients, uint32_t to, uint32_t from, double factor)
{
    double *restrict sum = gradients + to * n;
    const double *restrict part = gradients + from * n;
    factor = isfinite(factor) ? factor : 0;
    for (size_t i = 0; i < n; i++)
        sum[i] += factor * part[i];
}

/* Sets the defined quantity's value, and lists its partial derivatives unless it is a sum. */
static void define(struct model *model, const struct constraint *c, double *values,
                   struct entry partials[2])
{
    double x = values[c->x];
    double y = values[c->y];
    double slopes[2] = {y, x};
    if (c->kind == RELATION_LINEAR) {
        values[c->defined] = 0;
        values[c->defined] = constraint_sum(c, values) - c->range.lo;
    } else if (c->link) {
        values[c->z] = model_function(model, c, x, y, slopes);
    } else if (c->defined == c->z) {
        values[c->z] = x * y;
    } else {
        values[c->x] = values[c->z] / y;
        slopes[0] = 1 / y;
        slopes[1] = -values[c->x] / y;
    }
    partials[0] = (struct entry){c->defined == c->z ? c->x : c->z, slopes[0]};
    partials[1] = (struct entry){c->y, slopes[1]};
}

bool model_evaluate(struct model *model, double *values, double *gradients)
{
    size_t n = model->variable_count;
    if (gradients) {
        memset(gradients, 0, model->quantities * n * sizeof *gradients);
        for (size_t i = 0; i < n; i++)
            gradients[model->variables[i] * n + i] = 1;
    }
    model->fuel += (double)model->count * (0.01 + (gradients ? 0.001 * (double)n : 0));
    for (const struct constraint *c = model->constraints; c < model->constraints + model->count;
         c++) {
        if (c->defined == NO_QUANTITY)
            continue;
        struct entry partials[2];
        define(model, c, values, partials);
        if (!isfinite(values[c->defined]))
            return false;
        const struct entry *entries = c->kind == RELATION_LINEAR ? c->entries : partials;
        size_t count = c->kind == RELATION_LINEAR ? c->count - 1 : 2;
        for (size_t i = 0; gradients && i < count; i++)
            add_gradient(n, gradients, c->defined, entries[i].quantity, entries[i].factor);
    }
    return true;
}

/* Zero times infinity is zero here. */
static double times(double a, double b)
{
    if (a == 0 || b == 0)
        return 0;
    double product = a * b;
    return fabs(product) < DBL_MIN ? copysign(DBL_MIN, product) : product;
}

struct span span_product(struct span a, struct span b)
{
    double p[] = {times(a.lo, b.lo), times(a.lo, b.hi), times(a.hi, b.lo), times(a.hi, b.hi)};
    double lo = lesser(lesser(lesser(p[0], p[1]), lesser(p[2], p[3])), DBL_MAX);
    double hi = greater(greater(greater(p[0], p[1]), greater(p[2], p[3])), -DBL_MAX);
    return (struct span){lo == DBL_MIN ? 0 : lo - fabs(lo) * 0x1p-50,
                         hi == -DBL_MIN ? 0 : hi + fabs(hi) * 0x1p-50};
}

#include "search/constraints/propagation.h"

#include "search/constraints/sums.h"

#include <math.h>

enum { VISITS_FOR_EACH = 12, SHAVINGS = 4 };

/* What a bound stays off zero by, where the kernel must see the two apart. */
static const double tiny = 0x1p-200;
static const struct span nothing = {HUGE_VAL, -HUGE_VAL};

void propagator_init(struct propagator *propagator, struct model *model)
{
    *propagator =
        (struct propagator){model, ARENA_NEW(model->arena, uint32_t, model->count),
                            ARENA_NEW(model->arena, bool, model->count),
                            .alone = ARENA_NEW(model->arena, struct weighted, model->count)};
    for (size_t k = 0; k < model->count; k++)
        propagator->alone[k] = (struct weighted){(uint32_t)k, false, 1, 0, 0};
}

void propagator_wake(struct propagator *propagator, size_t constraint)
{
    if (propagator->queued[constraint])
        return;
    size_t at = propagator->first + propagator->count++;
    size_t size = propagator->model->count;
    propagator->queue[at < size ? at : at - size] = (uint32_t)constraint;
    propagator->queued[constraint] = true;
}

static bool are_apart(struct span a, struct span b)
{
    return a.lo > b.hi || b.lo > a.hi;
}

/* One relation, at work on a box. */
struct visit {
    struct model *model;
    struct box *box;
    const struct constraint *c;
    const struct weighted *alone;
};

static struct deduction *deduce(const struct visit *v, const struct weighted *sum, bool from_result)
{
    struct deduction *deduction = deduction_start(v->model, sum, 1, 6);
    deduction_rest_on_operands(deduction, v->box, v->c);
    for (unsigned upper = 0; from_result && upper < 2; upper++)
        deduction_rest_on(deduction, v->box, v->c->z, upper);
    return deduction;
}

static struct span image_of(const struct visit *v, struct span x, struct span y)
{
    if (v->c->exponent == 2) {
        struct span size = {greater(greater(x.lo, -x.hi), 0), span_size(x)};
        return span_product(size, size);
    }
    return v->c->link ? model_image(v->model, v->c, x, y) : span_product(x, y);
}

/* Returns whether the result's range says more than the operands' do. */
static bool narrow_result(const struct visit *v)
{
    const struct span *ranges = v->box->ranges;
    struct span image = image_of(v, ranges[v->c->x], ranges[v->c->y]);
    const struct span *z = &ranges[v->c->z];
    if (are_apart(image, *z)) {
        box_close(v->box, deduce(v, v->alone, true));
        return false;
    }
    for (unsigned upper = 0; upper < 2; upper++)
        if (is_worthwhile(*z, upper, upper ? image.hi : image.lo))
            box_narrow(v->box, deduce(v, v->alone, false), v->c->z, upper,
                       upper ? image.hi : image.lo);
    return z->lo > image.lo || z->hi < image.hi;
}

/* Whether the relation plainly fails where the operand is beyond the value. */
static bool fails_beyond(const struct visit *v, uint32_t operand, bool upper, double value)
{
    const struct span *ranges = v->box->ranges;
    struct span outer = ranges[operand];
    *(upper ? &outer.lo : &outer.hi) = value;
    return are_apart(image_of(v, operand == v->c->x ? outer : ranges[v->c->x],
                              operand == v->c->y ? outer : ranges[v->c->y]),
                     ranges[v->c->z]);
}

/* A factor has the sign that the product and the other factor leave it. The product is tilted by
 * the least size of that other factor. */
static bool narrow_to_sign(const struct visit *v, uint32_t operand, bool upper)
{
    bool first = operand == v->c->x;
    struct span other = v->box->ranges[first ? v->c->y : v->c->x];
    struct span z = v->box->ranges[v->c->z];
    double least = other.lo > 0 ? other.lo : other.hi < 0 ? other.hi : 0;
    if (v->c->link || least == 0 || ((least > 0) == upper ? z.hi > 0 : z.lo < 0))
        return false;
    struct weighted *sum = ARENA_NEW(v->model->arena, struct weighted, 1);
    *sum = (struct weighted){v->alone->relation, true, 1, first ? 0 : least, first ? least : 0};
    box_narrow(v->box, deduce(v, sum, true), operand, upper, 0);
    return true;
}

static void narrow_operand(const struct visit *v, uint32_t operand, struct span preimage)
{
    for (unsigned upper = 0; upper < 2 && preimage.lo <= preimage.hi; upper++) {
        double value = upper ? preimage.hi : preimage.lo;
        const struct span *range = &v->box->ranges[operand];
        if (!is_worthwhile(*range, upper, value))
            continue;
        if (value == 0 && narrow_to_sign(v, operand, upper))
            continue;
        if (value != 0 || !fails_beyond(v, operand, upper, 0)) {
            double room = v->c->inverse == INVERSE_EXP ? 1e-13 : 0;
            value += (upper ? 1 : -1) * greater(fabs(value) * 1e-13 + room, tiny);
        }
        if (is_worthwhile(*range, upper, value) && fails_beyond(v, operand, upper, value))
            box_narrow(v->box, deduce(v, v->alone, true), operand, upper, value);
    }
}

static struct span meet(struct span a, struct span b)
{
    struct span both = {greater(a.lo, b.lo), lesser(a.hi, b.hi)};
    return both.lo <= both.hi ? both : nothing;
}

static struct span hull(struct span a, struct span b)
{
    return (struct span){lesser(a.lo, b.lo), greater(a.hi, b.hi)};
}

static struct span negated(struct span a)
{
    return (struct span){-a.hi, -a.lo};
}

/* z/y, over the positive part of y. */
static struct span over_positive(struct span z, struct span y)
{
    if (y.hi <= 0)
        return nothing;
    double least = y.lo > 0 ? y.lo : 0;
    return (struct span){z.lo >= 0 ? z.lo / y.hi : z.lo / least,
                         z.hi <= 0 ? z.hi / y.hi : z.hi / least};
}

static void narrow_factors(const struct visit *v)
{
    const struct span *ranges = v->box->ranges;
    struct span z = ranges[v->c->z];
    for (unsigned second = 0; second < 2; second++) {
        uint32_t operand = second ? v->c->y : v->c->x;
        struct span other = ranges[second ? v->c->x : v->c->y];
        if (other.lo <= 0 && other.hi >= 0 && z.lo <= 0 && z.hi >= 0)
            continue;
        narrow_operand(v, operand,
                       hull(meet(over_positive(z, other), ranges[operand]),
                            meet(over_positive(negated(z), negated(other)), ranges[operand])));
    }
}

/* The x >= 0 with x^p in z. */
static struct span roots(struct span z, double p)
{
    if (z.hi < 0)
        return nothing;
    double lo = z.lo > 0 ? z.lo : 0;
    double a = p == 2 ? sqrt(lo) : pow(lo, 1 / p);
    double b = p == 2 ? sqrt(z.hi) : pow(z.hi + 0.0, 1 / p);
    return (struct span){lesser(a, b), greater(a, b)};
}

/* With no inverse at hand, ever shorter parts are tried at each end. */
static void shave(const struct visit *v)
{
    uint32_t x = v->c->x;
    for (unsigned upper = 0; upper < 2; upper++) {
        struct span range = v->box->ranges[x];
        double width = span_width(range);
        double part = 0;
        if (!isfinite(width) ||
            !fails_beyond(v, x, upper, upper ? range.hi - width / 16 : range.lo + width / 16))
            continue;
        for (unsigned turn = 1; turn <= SHAVINGS; turn++) {
            double more = part + ldexp(width, -(int)turn);
            part =
                fails_beyond(v, x, upper, upper ? range.hi - more : range.lo + more) ? more : part;
        }
        double value = upper ? range.hi - part : range.lo + part;
        if (is_worthwhile(range, upper, value))
            box_narrow(v->box, deduce(v, v->alone, true), x, upper, value);
    }
}

static void narrow_argument(const struct visit *v)
{
    const struct constraint *c = v->c;
    struct span z = v->box->ranges[c->z];
    struct span x = v->box->ranges[c->x];
    double p = c->inverse == INVERSE_ABS ? 1 : c->exponent;
    if (c->inverse == INVERSE_UNKNOWN) {
        shave(v);
    } else if (c->inverse == INVERSE_EXP) {
        narrow_operand(v, c->x,
                       meet(x, (struct span){log(greater(z.lo, 0)), log(greater(z.hi, 0))}));
    } else if (c->inverse == INVERSE_LOG) {
        narrow_operand(v, c->x, meet(x, (struct span){exp(z.lo), exp(z.hi)}));
    } else {
        bool odd = c->inverse == INVERSE_POWER && fmod(p, 2) != 0;
        struct span below = p == floor(p) ? negated(roots(odd ? negated(z) : z, p)) : nothing;
        narrow_operand(v, c->x, hull(meet(x, roots(z, p)), meet(x, below)));
    }
}

static void visit_sum(const struct visit *v)
{
    const struct constraint *c = v->c;
    for (int sign = 1; sign >= -1 && !box_is_empty(v->box); sign -= 2) {
        struct linear_bound bound = {c->entries, NULL,      c->count,
                                     sign,       c->spread, sign > 0 ? c->range.lo : -c->range.hi,
                                     v->alone,   1,         true};
        if (isfinite(bound.least))
            apply_bound(v->model, v->box, &bound, NO_QUANTITY);
    }
}

static void wake_users(struct propagator *propagator, const struct deduction *first)
{
    const struct model *model = propagator->model;
    for (const struct deduction *d = first; d && d->letter != 'e'; d = d->next)
        for (size_t i = 0; i < model->uses[d->quantity].count; i++)
            propagator_wake(propagator, model->uses[d->quantity].items[i]);
}

void propagate(struct propagator *propagator, struct box *box, const struct deduction *first)
{
    struct model *model = propagator->model;
    wake_users(propagator, first);
    for (size_t visits = 0; propagator->count; visits++) {
        size_t k = propagator->queue[propagator->first++];
        propagator->first = propagator->first < model->count ? propagator->first : 0;
        propagator->count--;
        const struct deduction *before = box->last;
        struct visit v = {model, box, &model->constraints[k], &propagator->alone[k]};
        model->fuel += 0.03;
        if (box_is_empty(box) || visits > VISITS_FOR_EACH * model->count)
            before = NULL;
        else if (v.c->kind == RELATION_LINEAR)
            visit_sum(&v);
        else if (narrow_result(&v))
            (v.c->link ? narrow_argument : narrow_factors)(&v);
        if (before)
            wake_users(propagator, before->next);
        propagator->queued[k] = false;
    }
}

#include "checker/enclosure/quadratic_model.h"

#include "checker/enclosure/series.h"
#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/piecewise.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

/* A model is an array of slots: a rest, then coefficients of 1, of each offset d_i, and of each
 * d_i d_j with j <= i. For some choice of numbers within the coefficients, the term less that
 * polynomial lies in the rest, at each point of the box where the term has a value. */
enum { REST, CONSTANT, LINEAR };

static size_t place_of(size_t n, size_t i, size_t j)
{
    return LINEAR + n + i * (i + 1) / 2 + j;
}

static size_t length_of(const struct quadratic_models *models)
{
    return place_of(models->frame.count, models->frame.count, 0);
}

static slot *new_model(const struct quadratic_models *models, slot constant, slot rest)
{
    slot *model = ARENA_NEW(models->frame.box->tape->arena, slot, length_of(models));
    for (size_t k = 0; k < length_of(models); k++)
        model[k] = k == REST ? rest : k == CONSTANT ? constant : SLOT_ZERO;
    return model;
}

/* The ranges of a model's linear and quadratic parts, and of all but its constant. */
struct parts {
    slot linear, quadratic, change;
};

static struct parts parts_of(const struct quadratic_models *models, const slot *model)
{
    struct tape *tape = models->frame.box->tape;
    const slot *d = models->frame.offsets;
    size_t n = models->frame.count;
    struct parts parts = {SLOT_ZERO, SLOT_ZERO, SLOT_ZERO};
    for (size_t i = 0; i < n; i++) {
        parts.linear = OP3(MUL_ADD, model[LINEAR + i], d[i], parts.linear);
        for (size_t j = 0; j <= i; j++)
            parts.quadratic = OP3(MUL_ADD, model[place_of(n, i, j)],
                                  i == j ? SQUARED(d[i]) : OP2(MUL, d[i], d[j]), parts.quadratic);
    }
    parts.change = OP2(ADD, parts.linear, OP2(ADD, parts.quadratic, model[REST]));
    return parts;
}

static const slot *model_of(struct quadratic_models *models, term t);

/* The range of t, which from now on the scene knows too. */
static slot range_of(struct quadratic_models *models, term t)
{
    struct tape *tape = models->frame.box->tape;
    const slot *model = model_of(models, t);
    if (t->kind != TERM_VARIABLE && term_moves(tape->terms, t, models->moving) &&
        table_visit(&models->known, model))
        scene_narrow(models->frame.box, t,
                     OP2(ADD, model[CONSTANT], parts_of(models, model).change));
    return scene_value(models->frame.box, t);
}

static void note_sides(struct quadratic_models *models, term p)
{
    for (size_t i = 0;
         i < 2 && (term_is_comparison(p) || p->kind == TERM_AND || p->kind == TERM_OR); i++)
        if (term_is_comparison(p))
            range_of(models, p->arg[i]);
        else if (table_visit(&models->known, p->arg[i]))
            note_sides(models, p->arg[i]);
}

/* (a0 + La + Qa + Ra)(b0 + Lb + Qb + Rb) has the rest
 * Qa Lb + (La + Qa) Qb + (a0 + La + Qa) Rb + Ra (b0 + Lb + Qb + Rb). */
static const slot *product(struct quadratic_models *models, const slot *a, const slot *b)
{
    struct tape *tape = models->frame.box->tape;
    size_t n = models->frame.count;
    struct parts of_a = parts_of(models, a);
    struct parts of_b = parts_of(models, b);
    slot varying = OP2(ADD, of_a.linear, of_a.quadratic);
    slot rest = OP3(MUL_ADD, of_a.quadratic, of_b.linear, OP2(MUL, varying, of_b.quadratic));
    rest = OP3(MUL_ADD, OP2(ADD, a[CONSTANT], varying), b[REST], rest);
    rest = OP3(MUL_ADD, a[REST], OP2(ADD, b[CONSTANT], of_b.change), rest);
    slot *model = new_model(models, OP2(MUL, a[CONSTANT], b[CONSTANT]), rest);
    for (size_t k = LINEAR; k < length_of(models); k++)
        model[k] = OP3(MUL_ADD, a[CONSTANT], b[k], OP2(MUL, a[k], b[CONSTANT]));
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            slot *to = &model[i < j ? place_of(n, j, i) : place_of(n, i, j)];
            *to = OP3(MUL_ADD, a[LINEAR + i], b[LINEAR + j], *to);
        }
    return model;
}

/* f(u) for the operand c + e, where e = L + Q + R. If f is smooth from c to the operand's range, it
 * is f0 + f1 e + f2 e^2 + k e^3, for the Taylor coefficients at c. Lagrange's remainder bounds k,
 * at this order and the next. */
static slot *composition(struct quadratic_models *models, term f, term u, term operand)
{
    struct scene *box = models->frame.box;
    struct tape *tape = box->tape;
    size_t n = models->frame.count;
    const slot *a = model_of(models, operand);
    slot range = range_of(models, operand);
    struct series *centre = series_create(scene_create(tape, box->fixed, u), u);
    struct series *between = series_create(scene_create(tape, box->fixed, u), u);
    scene_narrow(centre->scene, u, a[CONSTANT]);
    scene_narrow(between->scene, u, OP2(HULL, range, a[CONSTANT]));
    struct parts parts = parts_of(models, a);
    slot e = OP2(SUB, range, a[CONSTANT]);
    /* Close to a singularity the plain range is the better. */
    struct scene *around = scene_create(tape, box->fixed, u);
    scene_narrow(around, u,
                 OP2(HULL, OP2(HULL, range, a[CONSTANT]), OP3(MUL_ADD, e, RATIO(1, 4), range)));
    slot smooth = scene_sure(around, smoothness_of(tape->terms, f, u));
    slot f1 = OP3(SELECT, smooth, series_coefficient(centre, f, 1), SLOT_ZERO);
    slot f2 = OP3(SELECT, smooth, series_coefficient(centre, f, 2), SLOT_ZERO);
    slot k =
        OP2(MEET, series_coefficient(between, f, 3),
            OP3(MUL_ADD, e, series_coefficient(between, f, 4), series_coefficient(centre, f, 3)));
    slot beyond = OP2(MUL, OP2(ADD, parts.quadratic, a[REST]), OP2(ADD, parts.linear, e));
    slot rest = OP3(MUL_ADD, f1, a[REST], OP3(MUL_ADD, f2, beyond, OP2(MUL, k, OP2(POWER, e, 3))));
    struct scene *over = scene_create(tape, box->fixed, u);
    scene_narrow(over, u, range);
    slot *model = new_model(models, OP3(SELECT, smooth, scene_value(centre->scene, f), SLOT_ZERO),
                            OP3(SELECT, smooth, rest, scene_value(over, f)));
    for (size_t i = 0; i < n; i++) {
        model[LINEAR + i] = OP2(MUL, f1, a[LINEAR + i]);
        slot half = OP2(MUL, f2, a[LINEAR + i]);
        for (size_t j = 0; j <= i; j++)
            model[place_of(n, i, j)] = OP3(MUL_ADD, i == j ? half : OP2(ADD, half, half),
                                           a[LINEAR + j], OP2(MUL, f1, a[place_of(n, i, j)]));
    }
    return model;
}

/* The model of the branch that holds throughout, if one does. */
static const slot *branches(struct quadratic_models *models, term t)
{
    struct scene *box = models->frame.box;
    struct tape *tape = box->tape;
    struct terms *terms = tape->terms;
    struct branch both[] = {piecewise_branch(terms, t, terms->zero),
                            piecewise_branch(terms, t, terms->one)};
    note_sides(models, both[0].condition);
    const slot *of[] = {model_of(models, both[0].value), model_of(models, both[1].value)};
    slot *model = new_model(models, SLOT_ZERO, scene_value(box, t));
    for (size_t i = 2; i-- > 0;) {
        slot taken = scene_sure(box, both[i].condition);
        for (size_t k = 0; k < length_of(models); k++)
            model[k] = OP3(SELECT, taken, of[i][k], model[k]);
    }
    return model;
}

static const slot *linear_combination(struct quadratic_models *models, term t)
{
    struct tape *tape = models->frame.box->tape;
    const slot *a = model_of(models, t->kind == TERM_NEG ? tape->terms->zero : t->arg[0]);
    const slot *b = model_of(models, t->arg[t->arity - 1]);
    slot *model = new_model(models, SLOT_ZERO, SLOT_ZERO);
    for (size_t k = 0; k < length_of(models); k++)
        model[k] = t->kind == TERM_ADD ? OP2(ADD, a[k], b[k]) : OP2(SUB, a[k], b[k]);
    return model;
}

static const slot *compute(struct quadratic_models *models, term t)
{
    struct scene *box = models->frame.box;
    struct terms *terms = box->tape->terms;
    if (!term_moves(terms, t, models->moving))
        return new_model(models, scene_value(box, t), SLOT_ZERO);
    for (size_t i = 0; i < models->frame.count; i++)
        if (t == models->frame.variables[i]) {
            slot *model = new_model(models, scene_value(models->frame.centre, t), SLOT_ZERO);
            model[LINEAR + i] = SLOT_ONE;
            return model;
        }
    term u = term_variable(terms, "the operand", false);
    term a = t->arg[0];
    term b = t->arg[1];
    if (t->kind == TERM_ADD || t->kind == TERM_SUB || t->kind == TERM_NEG)
        return linear_combination(models, t);
    if (t->kind == TERM_MUL)
        return product(models, model_of(models, a), model_of(models, b));
    if (t->kind == TERM_DIV)
        return a == terms->one
                   ? composition(models, DIV(a, u), u, b)
                   : product(models, model_of(models, a), model_of(models, DIV(terms->one, b)));
    if (t->kind != TERM_FLOOR && (PIECEWISE_KINDS & TERM_BIT(t->kind)))
        return branches(models, t);
    term operand = chain_operand(t);
    if (operand && t->kind == TERM_POW)
        return composition(models, POW(u, b), u, operand);
    if (operand && (t->arity == 1 || !term_moves(terms, a, models->moving)))
        return composition(models, term_call(terms, t->function, t->arity == 1 ? NULL : a, u), u,
                           operand);
    return new_model(models, SLOT_ZERO, scene_value(box, t));
}

static const slot *model_of(struct quadratic_models *models, term t)
{
    const slot *model = table_get(&models->known, t, 1).pointer;
    if (model)
        return model;
    model = models->frame.box->tape->terms->exhausted ? new_model(models, SLOT_ZERO, SLOT_ANY)
                                                      : compute(models, t);
    table_put(&models->known, t, 1, (union table_value){.pointer = model});
    return model;
}

struct jet *quadratic_model_jet(struct quadratic_models *models, term f)
{
    struct tape *tape = models->frame.box->tape;
    size_t n = models->frame.count;
    const slot *model = model_of(models, f);
    term domain = domain_of(tape->terms, f);
    note_sides(models, domain);
    struct jet *jet = ARENA_NEW(tape->arena, struct jet, 1);
    jet->smooth = scene_sure(models->frame.box, domain);
    jet->value = OP2(ADD, model[CONSTANT], model[REST]);
    for (size_t i = 0; i < n; i++) {
        jet->gradient[i] = model[LINEAR + i];
        for (size_t j = 0; j <= i; j++)
            jet->curvature[i][j] = OP2(MUL, RATIO(1, i == j ? 1 : 2), model[place_of(n, i, j)]);
    }
    return jet;
}

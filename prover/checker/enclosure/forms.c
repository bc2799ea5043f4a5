#include "checker/enclosure/forms.h"

#include "checker/enclosure/series.h"
#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"

struct jet *jet_create(const struct frame *frame, term f, term moving)
{
    struct tape *tape = frame->box->tape;
    struct terms *terms = tape->terms;
    struct jet *jet = ARENA_NEW(tape->arena, struct jet, 1);
    jet->smooth = scene_sure(frame->box, smoothness_of(terms, f, moving));
    jet->value = scene_value(frame->centre, f);
    for (size_t i = 0; i < frame->count; i++) {
        term slope = term_derivative(terms, f, frame->variables[i]);
        jet->gradient[i] = scene_value(frame->centre, slope);
        for (size_t j = 0; j <= i; j++) {
            term second = term_derivative(terms, slope, frame->variables[j]);
            jet->curvature[i][j] = OP2(MUL, RATIO(1, 2), scene_value(frame->box, second));
        }
    }
    return jet;
}

void jet_accumulate(const struct frame *frame, struct jet *sum, slot weight, const struct jet *jet)
{
    struct tape *tape = frame->box->tape;
    bool first = !sum->smooth;
    slot smooth = EITHER(jet->smooth, OP2(AT_MOST, weight, SLOT_ZERO));
    sum->smooth = first ? smooth : BOTH(sum->smooth, smooth);
    sum->value = OP3(MUL_ADD, weight, jet->value, first ? SLOT_ZERO : sum->value);
    for (size_t i = 0; i < frame->count; i++) {
        sum->gradient[i] =
            OP3(MUL_ADD, weight, jet->gradient[i], first ? SLOT_ZERO : sum->gradient[i]);
        for (size_t j = 0; j <= i; j++)
            sum->curvature[i][j] = OP3(MUL_ADD, weight, jet->curvature[i][j],
                                       first ? SLOT_ZERO : sum->curvature[i][j]);
    }
}

static slot entry(const struct jet *jet, size_t i, size_t j)
{
    return i < j ? jet->curvature[j][i] : jet->curvature[i][j];
}

slot jet_slope(const struct frame *frame, const struct jet *jet, size_t axis)
{
    struct tape *tape = frame->box->tape;
    slot change = SLOT_ZERO;
    for (size_t j = 0; j < frame->count; j++)
        change = OP3(MUL_ADD, entry(jet, axis, j), frame->offsets[j], change);
    return OP3(MUL_ADD, RATIO(2, 1), change, jet->gradient[axis]);
}

struct form form_mean_value(const struct frame *frame, term f, term moving)
{
    struct tape *tape = frame->box->tape;
    struct terms *terms = tape->terms;
    struct form form = {scene_sure(frame->box, smoothness_of(terms, f, moving)),
                        scene_value(frame->centre, f), SLOT_ZERO};
    for (size_t i = 0; i < frame->count; i++) {
        slot slope = scene_value(frame->box, term_derivative(terms, f, frame->variables[i]));
        form.loss = OP3(MUL_ADD, slope, frame->offsets[i], form.loss);
    }
    return form;
}

/* Its lower end bounds g d + h d^2 from below. If h >= h0 > 0, |g| <= fall and |d| <= reach, that
 * is at least s (h0 s - fall), where s is the lesser of reach and the vertex fall/(2 h0). */
static slot parabola(struct tape *tape, slot g, slot h, slot d)
{
    slot plain = OP3(MUL_ADD, g, d, OP2(MUL, h, SQUARED(d)));
    if (h == SLOT_ZERO)
        return plain;
    slot h0 = OP1(LOWER, h);
    slot fall = OP1(NEG, OP1(LOWER, OP1(NEG, OP1(ABS, g))));
    slot reach = OP1(NEG, OP1(LOWER, OP1(NEG, OP1(ABS, d))));
    slot s = OP2(MIN, reach, OP2(DIV, fall, OP2(ADD, h0, h0)));
    slot least = OP2(MUL, s, OP2(SUB, OP2(MUL, h0, s), fall));
    return OP3(SELECT, POSITIVE(h), OP2(MAX, plain, least), plain);
}

/* Minimises over all real d_k, where that is chosen: for h > 0,
 * h d^2 + (g + 2 sum c_j d_j) d >= -(g/2 + sum c_j d_j)^2/h. */
static void complete_square(const struct frame *frame, struct jet *jet, size_t k, slot chosen,
                            struct form *form)
{
    struct tape *tape = frame->box->tape;
    slot pivot = jet->curvature[k][k];
    form->valid = BOTH(form->valid, OP3(SELECT, chosen, POSITIVE(pivot), SLOT_ONE));
    slot factor = OP3(SELECT, chosen, OP2(DIV, RATIO(-1, 1), pivot), SLOT_ZERO);
    slot g = jet->gradient[k];
    form->loss = OP3(MUL_ADD, OP2(MUL, RATIO(1, 4), SQUARED(g)), factor, form->loss);
    for (size_t i = 0; i < frame->count; i++) {
        if (i == k)
            continue;
        slot c = entry(jet, i, k);
        slot ratio = OP2(MUL, c, factor);
        jet->gradient[i] = OP3(MUL_ADD, ratio, g, jet->gradient[i]);
        jet->curvature[i][i] = OP3(MUL_ADD, SQUARED(c), factor, jet->curvature[i][i]);
        for (size_t j = 0; j < i; j++)
            if (j != k)
                jet->curvature[i][j] = OP3(MUL_ADD, ratio, entry(jet, j, k), jet->curvature[i][j]);
    }
}

struct form form_quadratic(const struct frame *frame, const struct jet *jet,
                           struct elimination *elimination)
{
    struct tape *tape = frame->box->tape;
    struct form form = {jet->smooth, jet->value, SLOT_ZERO};
    struct jet rest = *jet;
    slot d[MAX_AXES];
    for (size_t k = 0; k < frame->count; k++) {
        d[k] = frame->offsets[k];
        if (!elimination)
            continue;
        slot chosen =
            elimination->choose(elimination, k, rest.gradient[k], rest.curvature[k][k], d[k]);
        complete_square(frame, &rest, k, chosen, &form);
        d[k] = OP3(SELECT, chosen, SLOT_ZERO, d[k]);
    }
    for (size_t i = 0; i < frame->count; i++) {
        slot cross = SLOT_ZERO;
        for (size_t j = 0; j < i; j++)
            cross = OP3(MUL_ADD, rest.curvature[i][j], d[j], cross);
        slot g = OP3(MUL_ADD, RATIO(2, 1), cross, rest.gradient[i]);
        form.loss = OP2(ADD, form.loss, parabola(tape, g, rest.curvature[i][i], d[i]));
    }
    return form;
}

struct form form_at_faces(const struct frame *frame, const struct jet *jet)
{
    struct tape *tape = frame->box->tape;
    struct frame face = *frame;
    struct jet moved = *jet;
    for (size_t turn = 0; turn < 2 * frame->count; turn++) {
        size_t i = turn < frame->count ? turn : turn - frame->count;
        slot d = face.offsets[i];
        slot slope = jet_slope(&face, &moved, i);
        slot rises = POSITIVE(slope);
        slot falls = OP2(LESS, slope, SLOT_ZERO);
        slot step = OP3(SELECT, rises, OP1(LOWER, d),
                        OP3(SELECT, falls, OP1(NEG, OP1(LOWER, OP1(NEG, d))), SLOT_ZERO));
        face.offsets[i] = OP3(SELECT, EITHER(rises, falls), SLOT_ZERO, d);
        slot mean_slope = OP3(MUL_ADD, moved.curvature[i][i], step, moved.gradient[i]);
        moved.value = OP3(MUL_ADD, mean_slope, step, moved.value);
        for (size_t j = 0; j < frame->count; j++)
            moved.gradient[j] =
                OP3(MUL_ADD, entry(jet, i, j), OP2(ADD, step, step), moved.gradient[j]);
    }
    return form_quadratic(&face, &moved, NULL);
}

struct form form_taylor(const struct frame *frame, term f, unsigned order)
{
    struct tape *tape = frame->box->tape;
    term x = frame->variables[0];
    struct series *at_centre = series_create(frame->centre, x);
    slot d = frame->offsets[0];
    slot curvature = series_coefficient(series_create(frame->box, x), f, order);
    for (unsigned k = order - 1; k >= 2; k--)
        curvature = OP3(MUL_ADD, curvature, d, series_coefficient(at_centre, f, k));
    return (struct form){scene_sure(frame->box, smoothness_of(tape->terms, f, x)),
                         scene_value(frame->centre, f),
                         parabola(tape, series_coefficient(at_centre, f, 1), curvature, d)};
}

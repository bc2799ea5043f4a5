/* Integrals whose values or tails are beyond the reach of cells in binary64. */
#include "search/parametric/parametric.h"

#include "checker/exact/domain.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"

#include <math.h>

enum { LARGE_POWER = 40, ORDINARY_BITS = 64, PROBES = 24, REFINEMENTS = 4, FAR_OCTAVE = 200 };
enum { SAMPLE_FUEL = 20, MANY_JUMPS = 1000 };

/* An end is slow if x f(x) falls by less than this many bits in an octave. */
static const double slow_decay = 0.15;

/* About log2 |t| at a point; NAN if that cannot be told. */
static double size_at(const struct integrand *in, term t, term at)
{
    mpfi_t value;
    mpfi_init2(value, 4 * FAR_OCTAVE);
    double size = NAN;
    if (spend(in->search, SAMPLE_FUEL) &&
        enclose_constant(in->search, term_replace(in->search->terms, t, in->x, at), 4 * FAR_OCTAVE,
                         value) &&
        mpfi_bounded_p(value) && !mpfi_has_zero(value)) {
        long exponent = 0;
        double digits = mpfr_get_d_2exp(&exponent, &value->left, MPFR_RNDN);
        size = (double)exponent + log2(fabs(digits));
    }
    mpfi_clear(value);
    return size;
}

static bool is_large(term exponent)
{
    return exponent->kind == TERM_NUMBER && fabs(mpq_get_d(exponent->number)) >= LARGE_POWER;
}

bool has_large_power(const struct task *task)
{
    if (!is_single(task->head, TERM_BIT(TERM_INTEGRAL)) ||
        !(task->head->kinds & TERM_BIT(TERM_POW)) || (task->head->arg[0]->kinds & HEAD_KINDS) ||
        !term_contains(task->goal.claim, task->head))
        return false;
    struct integrand in = integrand_of(task->search, task->goal.region, task->head);
    struct term_list powers = subterms(task->search, in.f, TERM_BIT(TERM_POW));
    bool large = false;
    for (size_t i = 0; i < powers.count; i++)
        large |= powers.items[i]->variables && is_large(powers.items[i]->arg[1]);
    return large;
}

/* About where the integrand is largest, or NULL. */
static term peak_of(const struct integrand *in)
{
    struct terms *terms = in->search->terms;
    double from = fmax(asinh(roughly(in->search, in->lo)), -FAR_OCTAVE / 8.0);
    double to = fmin(asinh(roughly(in->search, in->hi)), FAR_OCTAVE / 8.0);
    double best = -HUGE_VAL;
    double at = NAN;
    for (unsigned turn = 0; turn < REFINEMENTS && from < to; turn++) {
        double step = (to - from) / PROBES;
        for (int k = 0; k < PROBES; k++) {
            double size = size_at(in, in->f, exact_double(terms, sinh(from + (k + 0.5) * step)));
            at = size > best ? from + (k + 0.5) * step : at;
            best = fmax(best, size);
        }
        from = fmax(from, at - step);
        to = fmin(to, at + step);
    }
    return isfinite(at) ? round_double(terms, sinh(at), 4, MPFR_RNDN) : NULL;
}

/* The factors of a product, each divided by about its value at the peak. */
struct balanced {
    const struct integrand *in;
    term peak, scale, rest, exponent, base, power;
    bool extreme; /* some power is huge or tiny there */
};

static term rough_value(const struct balanced *b, term t)
{
    struct search *search = b->in->search;
    double value = roughly(search, term_replace(search->terms, t, b->in->x, b->peak));
    term rounded =
        isfinite(value) && value != 0 ? round_double(search->terms, value, 6, MPFR_RNDN) : NULL;
    return rounded ? rounded : search->terms->zero;
}

static void add_factor(struct balanced *b, term t, long sign)
{
    struct terms *terms = b->in->search->terms;
    term size = t->kind == TERM_POW && is_large(t->arg[1]) ? APPLY(ABS, rough_value(b, t->arg[0]))
                                                           : terms->zero;
    if (!t->variables) {
        b->scale = MUL(b->scale, POW(t, NUMBER(sign)));
    } else if (t->kind == TERM_MUL || t->kind == TERM_DIV) {
        add_factor(b, t->arg[0], sign);
        add_factor(b, t->arg[1], t->kind == TERM_MUL ? sign : -sign);
    } else if (CALLS(t, EXP)) {
        term level = rough_value(b, t->arg[0]);
        b->scale = MUL(b->scale, CALL(EXP, MUL(NUMBER(sign), level)));
        b->exponent = ADD(b->exponent, MUL(NUMBER(sign), SUB(t->arg[0], level)));
    } else if (size != terms->zero) {
        b->rest = MUL(b->rest, POW(b->base, b->power));
        b->power = MUL(NUMBER(sign), t->arg[1]);
        b->base = DIV(t->arg[0], size);
        b->extreme |= fabs(size_at(b->in, t, b->peak)) > ORDINARY_BITS;
        b->scale = MUL(b->scale, POW(size, b->power));
    } else {
        b->rest = MUL(b->rest, POW(t, NUMBER(sign)));
    }
}

/* The integral is a huge or tiny multiple of this one, whose integrand is about 1 at its peak; or
 * NULL. */
static term normalised(const struct integrand *in, term *scale)
{
    struct terms *terms = in->search->terms;
    struct balanced b = {in,          peak_of(in), terms->one, terms->one,
                         terms->zero, terms->one,  terms->one, false};
    if (b.peak)
        add_factor(&b, in->f, 1);
    *scale = b.scale;
    /* The exponential goes under the power, which would overflow where that underflows. */
    return b.extreme
               ? integral_of(in, MUL(b.rest, POW(MUL(b.base, CALL(EXP, DIV(b.exponent, b.power))),
                                                 b.power)))
               : NULL;
}

struct result prove_by_normalising(const struct task *task)
{
    struct terms *terms = task->search->terms;
    struct integrand in = integrand_of(task->search, task->goal.region, task->head);
    term scale = NULL;
    term u = normalised(&in, &scale);
    return u ? inconclusive(with_value(task->search, task->goal, task->head, MUL(scale, u),
                                       prove_multiple(&in, scale, u), guess_alike))
             : NOT_APPLICABLE;
}

/* Towards infinity, or with a negative direction towards zero. */
static bool is_slow_end(const struct integrand *in, long direction)
{
    struct terms *terms = in->search->terms;
    double sizes[2];
    for (long i = 0; i < 2; i++)
        sizes[i] = size_at(in, MUL(in->x, in->f),
                           POW(NUMBER(2), NUMBER(direction * FAR_OCTAVE / (2 - i))));
    return sizes[0] - sizes[1] > 1.01 && sizes[0] - sizes[1] < slow_decay * FAR_OCTAVE / 2;
}

/* x = exp(v) turns logarithms into powers, and slow powers into exponentials. */
static bool move_for_slow_end(const struct integrand *in, struct move *move)
{
    struct terms *terms = in->search->terms;
    term x = in->x;
    bool far = in->hi == ENDLESS && !term_is_infinite(in->lo) && is_slow_end(in, 1);
    if (!far && !(in->lo == terms->zero && roughly(in->search, in->hi) > 0 && is_slow_end(in, -1)))
        return false;
    if (in->hi == ENDLESS && !(roughly(in->search, in->lo) > 0)) {
        *move = move_of(RULE_SPLIT, TERMS(in->integral, terms->one));
        return true;
    }
    return move_for_change(
        in,
        far ? (struct change){CALL(EXP, x), CALL(LOG, x), CALL(LOG, in->lo), ENDLESS}
            : (struct change){CALL(EXP, NEG(x)), NEG(CALL(LOG, x)), NEG(CALL(LOG, in->hi)),
                              ENDLESS},
        move);
}

/* An absolute tolerance may mean nothing at this scale, so about twelve digits are sought. */
static struct proved_bounds bound_normalised(const struct integrand *in, term tolerance)
{
    enum { BEYOND_BINARY64 = 900, RELATIVE_BITS = 40 };
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct proved_bounds bounds = {0};
    term scale = NULL;
    term u = normalised(in, &scale);
    double size = u ? size_at(in, scale, terms->one) : NAN;
    if (!(size > BEYOND_BINARY64 || size < -ORDINARY_BITS) ||
        fabs(size) > TERM_MAX_NUMBER_BITS / 4.0)
        return bounds;
    if (!bound_head(search, in->region, u, POW(NUMBER(2), NUMBER(-RELATIVE_BITS - 2))).lo)
        return bounds;
    term relative = POW(NUMBER(2), NUMBER((long)size - RELATIVE_BITS));
    bounds = bound_term(search, in->region, MUL(scale, u),
                        size > 0 ? relative : term_binary(terms, TERM_MIN, relative, tolerance));
    if (bounds.lo)
        bounds.proof = with_value(search,
                                  goal_of(in->region, term_between(terms, 0, bounds.lo,
                                                                   in->integral, bounds.hi)),
                                  in->integral, MUL(scale, u), prove_multiple(in, scale, u), prove)
                           .proof;
    return bounds;
}

struct proved_bounds bound_by_ends(struct search *search, struct region *region, term integral,
                                   term tolerance)
{
    struct terms *terms = search->terms;
    struct proved_bounds bounds = {0};
    if (!is_single(integral, TERM_BIT(TERM_INTEGRAL)) || integral->variables ||
        (integral->arg[0]->kinds & HEAD_KINDS) ||
        !(integral->kinds & (TERM_BIT(TERM_POW) | TERM_BIT(TERM_DIV))))
        return bounds;
    struct integrand in = integrand_of(search, region, integral);
    /* Its bounds came with the cut that made it, at as many jumps as the round allows. */
    if ((in.f->kinds & TERM_BIT(TERM_FLOOR)) && in.hi == ENDLESS &&
        roughly(search, in.lo) > MANY_JUMPS &&
        (bounds = known_bounds(search, region, integral)).proof)
        return bounds;
    struct goal own = {region, AT_MOST(terms->zero, integral)};
    if (has_large_power(&(struct task){search, own, integral, NULL}) &&
        (bounds = bound_normalised(&in, tolerance)).proof)
        return bounds;
    struct move move;
    /* Cells cannot tell that a piece with a pole is not the one that counts there. */
    bool hides_pole =
        (in.f->kinds & PIECEWISE_KINDS) && !term_is_infinite(in.lo) &&
        region_shows(region, NOT(domain_of(terms, term_replace(terms, in.f, in.x, in.lo))),
                     BASE_PRECISION) &&
        !(in.f->kinds & TERM_BIT(TERM_FLOOR));
    if (!((hides_pole && move_for_pieces(&in, &move)) || move_for_jumps(&in, tolerance, &move) ||
          move_for_slow_end(&in, &move)) ||
        closed_form(search, region, integral))
        return bounds;
    term rest = after_move(search, region, &move, integral);
    if (rest && (bounds = bound_term(search, region, rest, tolerance)).lo)
        bounds.proof =
            prove_by_move(search,
                          goal_of(region, term_between(terms, 0, bounds.lo, integral, bounds.hi)),
                          &move)
                .proof;
    return bounds;
}

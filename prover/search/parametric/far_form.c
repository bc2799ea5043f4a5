/* Rewrites a term so that natural enclosures stay finite while one variable runs to infinity. The
 * result has the same normal form, which is how the kernel checks it. */
#include "search/parametric/parametric.h"

#include "checker/exact/formula.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"

#include <math.h>

enum { DEEPEST_FORM = 60, FORM_FUEL = 10, FAR_SAMPLE = 512, LAST_OCTAVE = 80 };

/* A tail is bounded as tightly as comes free, down to this share of its tolerance. */
static const double least_share = 1e-30;

static term divided(struct far_form *far, term t, term level);

static bool moves(const struct far_form *far, term t)
{
    return term_contains(t, far->v) && !(HEAD_KINDS & TERM_BIT(t->kind));
}

/* At a point far out, with the other variables somewhere within their ranges. */
static double sampled(const struct far_form *far, term t)
{
    struct terms *terms = far->search->terms;
    struct term_list variables = subterms(far->search, t, VARIABLES);
    for (size_t i = 0; i < variables.count; i++) {
        struct span s = span_of(far->region, variables.items[i]);
        double at = variables.items[i] == far->v ? FAR_SAMPLE
                    : isfinite(s.hi - s.lo)      ? s.lo + 0.5625 * (s.hi - s.lo)
                    : isfinite(s.lo)             ? s.lo + 1
                                                 : fmin(s.hi - 1, 1);
        t = term_replace(terms, t, variables.items[i], exact_double(terms, at));
    }
    return roughly(far->search, t);
}

term monomials_with(struct region *region, term t, term v, bool with)
{
    struct terms *terms = region->terms;
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, t);
    term sum = terms->zero;
    for (size_t i = 0; i < p.count; i++) {
        term part = polynomial_term(algebra, polynomial_item(p, i));
        sum = term_contains(part, v) == with ? ADD(sum, part) : sum;
    }
    return sum;
}

static term moving_size(const struct far_form *far, term t)
{
    struct term_list sizes = subterms(far->search, t, TERM_BIT(TERM_ABS));
    for (size_t i = 0; i < sizes.count; i++)
        if (moves(far, sizes.items[i]))
            return sizes.items[i];
    return NULL;
}

/* A power or a hyperbolic function, by operations that have a level; or NULL. */
static term by_simpler_operations(const struct far_form *far, term t)
{
    struct terms *terms = far->search->terms;
    if (t->kind == TERM_POW && term_contains(t->arg[1], far->v))
        return CALL(EXP, MUL(t->arg[1], CALL(LOG, t->arg[0])));
    if (CALLS(t, SQRT))
        return POW(t->arg[0], FRACTION(1, 2));
    return CALLS(t, SINH) || CALLS(t, COSH) ? formula_at(terms, t->function->definition, t) : NULL;
}

/* Terms of a sum may cancel. The normal form would write a min by an abs, and rename a head. */
static term collected(const struct far_form *far, term t)
{
    return (t->kind == TERM_ADD || t->kind == TERM_SUB) &&
                   !(t->kinds & ((PIECEWISE_KINDS & ~TERM_BIT(TERM_ABS)) | HEAD_KINDS))
               ? simplified(far->region, t)
               : t;
}

static term exponent_level(const struct far_form *far, term exponent)
{
    struct terms *terms = far->search->terms;
    for (term size; (size = moving_size(far, exponent));)
        exponent = term_replace(terms, exponent, size,
                                sampled(far, size->arg[0]) < 0 ? NEG(size->arg[0]) : size->arg[0]);
    return monomials_with(far->region, exponent, far->v, true);
}

term far_level(struct far_form *far, term t)
{
    struct terms *terms = far->search->terms;
    if (!moves(far, t) || !spend(far->search, FORM_FUEL))
        return terms->zero;
    term same = by_simpler_operations(far, t);
    t = collected(far, same ? same : t);
    if (t == far->v)
        return CALL(LOG, t);
    if (CALLS(t, EXP))
        return exponent_level(far, t->arg[0]);
    if (!moves(far, t) || t->kind == TERM_CALL || t->kind == TERM_FLOOR || t->kind > TERM_IF)
        return terms->zero;
    term first = t->arg[t->kind == TERM_IF];
    term second = t->arg[t->arity - 1];
    term a = far_level(far, first);
    term b = t->arity > 1 && t->kind != TERM_POW ? far_level(far, second) : a;
    if (t->kind == TERM_MUL || t->kind == TERM_DIV || t->kind == TERM_POW)
        return t->kind == TERM_POW ? MUL(second, a) : t->kind == TERM_MUL ? ADD(a, b) : SUB(a, b);
    if (a == b || first == terms->zero || second == terms->zero)
        return first == terms->zero ? b : a;
    unsigned signs = region_signs(far->region, simplified(far->region, SUB(a, b)));
    bool changes_order = (signs & MAY_BE_POSITIVE) && (signs & MAY_BE_NEGATIVE) &&
                         subterms(far->search, ADD(a, b), VARIABLES).count > 1;
    if ((t->kind == TERM_MIN || changes_order) && (a == terms->zero || b == terms->zero))
        return terms->zero;
    return (sampled(far, SUB(a, b)) >= 0) != (t->kind == TERM_MIN) ? a : b;
}

/* t, as its size far out times a bounded term. */
static term balanced(struct far_form *far, term t)
{
    struct terms *terms = far->search->terms;
    term level = simplified(far->region, far_level(far, t));
    return MUL(far_scale(far, level), divided(far, t, level));
}

static term exponent_form(struct far_form *far, term exponent)
{
    struct terms *terms = far->search->terms;
    term size = moving_size(far, exponent);
    if (size) {
        term up = term_replace(terms, exponent, size, size->arg[0]);
        term down = term_replace(terms, exponent, size, NEG(size->arg[0]));
        bool grows = sampled(far, DIV(SUB(up, down), size->arg[0])) > 0;
        return term_binary(terms, grows ? TERM_MAX : TERM_MIN, exponent_form(far, up),
                           exponent_form(far, down));
    }
    return ADD(balanced(far, monomials_with(far->region, exponent, far->v, true)),
               monomials_with(far->region, exponent, far->v, false));
}

term far_scale(struct far_form *far, term level)
{
    struct terms *terms = far->search->terms;
    term moving = monomials_with(far->region, level, far->v, true);
    term power = simplified(far->region, DIV(moving, CALL(LOG, far->v)));
    if (!term_contains(power, far->v))
        return MUL(POW(far->v, power),
                   CALL(EXP, monomials_with(far->region, level, far->v, false)));
    return CALL(EXP, exponent_form(far, simplified(far->region, level)));
}

/* Whether the level of t is only a guess, so that t had better take what others leave over. */
static bool is_compound(const struct far_form *far, term t)
{
    if (CALLS(t, LOG))
        return t->arg[0] == far->v;
    if (t->kind == TERM_MUL || t->kind == TERM_DIV || t->kind == TERM_NEG)
        return is_compound(far, t->arg[0]) || (t->kind == TERM_MUL && is_compound(far, t->arg[1]));
    return moves(far, t) && !t->function && t->kind != TERM_POW &&
           (t->functions & FUNCTION_BIT(EXP)) &&
           !(t->kind == TERM_MIN && (!moves(far, t->arg[0]) || !moves(far, t->arg[1])));
}

static term divided_operation(struct far_form *far, term t, term level)
{
    struct terms *terms = far->search->terms;
    term arg[] = {t->arg[0], t->arg[1], t->arg[2]};
    if (t->kind == TERM_MUL || t->kind == TERM_DIV) {
        unsigned rest = t->kind == TERM_MUL && (!moves(far, arg[0]) || is_compound(far, arg[1]));
        term own = far_level(far, arg[!rest]);
        arg[!rest] = divided(far, arg[!rest], own);
        arg[rest] =
            divided(far, arg[rest], t->kind == TERM_MUL ? SUB(level, own) : ADD(level, own));
        return term_remake(terms, t, arg);
    }
    if (t->kind == TERM_POW) {
        term own = far_level(far, arg[0]);
        return MUL(POW(divided(far, arg[0], own), arg[1]),
                   far_scale(far, SUB(MUL(arg[1], own), level)));
    }
    if (t->kind == TERM_CALL || t->kind == TERM_FLOOR) {
        arg[t->arity - 1] = balanced(far, arg[t->arity - 1]);
        return MUL(term_remake(terms, t, arg), far_scale(far, NEG(level)));
    }
    /* The normal form cannot take a factor out of an `if`, nor see into its branches. */
    if (t->kind == TERM_IF || t->kind == TERM_BINOMIAL)
        return MUL(t, far_scale(far, NEG(level)));
    for (unsigned i = 0; i < t->arity && i < 2; i++)
        arg[i] = divided(far, arg[i], level);
    return term_remake(terms, t, arg);
}

static term divided(struct far_form *far, term t, term level)
{
    struct terms *terms = far->search->terms;
    if (far->depth == DEEPEST_FORM || !spend(far->search, FORM_FUEL))
        return MUL(t, CALL(EXP, NEG(level)));
    term same = moves(far, t) ? by_simpler_operations(far, t) : NULL;
    t = collected(far, same ? same : t);
    term log_v = CALL(LOG, far->v);
    far->depth++;
    if (!moves(far, t))
        t = MUL(t, far_scale(far, NEG(level)));
    else if (t == far->v || CALLS(t, EXP))
        t = far_scale(far, SUB(t == far->v ? log_v : t->arg[0], level));
    else if (t == log_v && sampled(far, level) > 0)
        t = MUL(NEG(CALL(XLOGX, DIV(terms->one, far->v))), far_scale(far, SUB(log_v, level)));
    else
        t = t == log_v ? MUL(t, far_scale(far, NEG(level))) : divided_operation(far, t, level);
    far->depth--;
    return t;
}

term far_quotient(struct far_form *far, term t, term level)
{
    return divided(far, t, level);
}

struct result prove_far_out(struct far_form *far, term claim, term level)
{
    struct search *search = far->search;
    struct terms *terms = search->terms;
    term margin = SUB(claim->arg[1], claim->arg[0]);
    level = level ? level : simplified(far->region, far_level(far, margin));
    struct draft draft = draft_step(search, goal_of(far->region, claim), RULE_ALGEBRA,
                                    TERMS(MUL(far_scale(far, level), divided(far, margin, level))));
    if (!draft_is_open(&draft))
        return NOT_APPLICABLE;
    struct result sign = prove_natural(search, draft.premises[draft.proof->premise_count - 1]);
    if (!sign.proof)
        return sign;
    draft_side(search, &draft, expected);
    draft_give(&draft, sign);
    return draft_result(&draft);
}

/* That the integral from `edge` on is within the radius of 0, as its integrand is at most a
 * multiple of the power that the level stands for. */
static struct proved_bounds bound_beyond(const struct integrand *in, term part, term power,
                                         term radius)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct far_form far = {search, region_inside(in->region, in->x, part->arg[0]), in->x, 0};
    term level = MUL(power, CALL(LOG, in->x));
    term next = ADD(power, terms->one);
    double allowed = roughly(search, DIV(MUL(radius, NEG(next)), POW(part->arg[0]->arg[0], next)));
    struct span size = span_of(far.region, divided(&far, in->f, level));
    double share = 2 * fmax(-size.lo, size.hi) / allowed;
    if (!(share < 1))
        return (struct proved_bounds){0};
    term shrink = POW(NUMBER(2), NUMBER((long)ceil(log2(fmax(share, least_share)))));
    term h = MUL(MUL(shrink, round_double(terms, 0.9 * allowed, 2, MPFR_RNDD)), POW(in->x, power));
    radius = MUL(shrink, radius);
    struct goal goal = {in->region, term_between(terms, 0, NEG(radius), part, radius)};
    struct draft draft = draft_step(search, goal, RULE_COMPARE, TERMS(in->x, NEG(h), h));
    while (draft_is_open(&draft)) {
        struct goal premise = draft.premises[draft.done];
        if (premise.claim->kind != TERM_AND || !term_contains(premise.claim, in->x)) {
            draft_give(&draft, expected(search, premise));
            continue;
        }
        struct draft both = draft_step(search, premise, RULE_BOTH, NO_TERMS);
        while (draft_is_open(&both))
            draft_give(&both, prove_far_out(&far, both.premises[both.done].claim, level));
        draft_give(&draft, draft_result(&both));
    }
    return (struct proved_bounds){NEG(radius), radius, draft.proof};
}

static bool move_for_uniform_tail(struct search *search, struct region *region, term integral,
                                  term tolerance, struct move *move)
{
    struct terms *terms = search->terms;
    term range = integral->arg[0];
    if (!is_single(integral, TERM_BIT(TERM_INTEGRAL)) || range->arg[1] != ENDLESS ||
        term_is_infinite(range->arg[0]) || (range->kinds & HEAD_KINDS))
        return false;
    struct integrand in = integrand_of(search, region, integral);
    double start = fmax(span_of(region, in.lo).hi, 2);
    struct far_form far = {search, region_assume(in.inside, LESS(terms->one, in.x)), in.x, 0};
    term power = simplified(far.region, DIV(far_level(&far, in.f), CALL(LOG, in.x)));
    if (power->kind != TERM_NUMBER)
        power = NUMBER(-2);
    if (LESS(power, NUMBER(-1)) != terms->truth || !isfinite(start))
        return false;
    for (int octave = (int)floor(log2(start)) + 1; octave < LAST_OCTAVE && spend(search, 0);
         octave += 1 + octave / 6) {
        term edge = POW(NUMBER(2), NUMBER(octave));
        term part =
            APPLY(INTEGRAL, term_range(terms, range->name, 0, edge, ENDLESS, range->arg[2]));
        struct proved_bounds bounds = bound_beyond(&in, part, power, DIV(tolerance, NUMBER(16)));
        if (bounds.proof) {
            remember_bounds(search, region, part, bounds);
            *move = move_of(RULE_SPLIT, TERMS(integral, edge));
        }
        if (bounds.lo)
            return bounds.proof;
    }
    return false;
}

bool move_for_far_end(struct search *search, struct region *region, term head, double trouble,
                      term tolerance, struct move *move)
{
    search->context.detached++;
    bool found = move_for_uniform_tail(search, region, head, tolerance, move) ||
                 move_for_tail(search, region, head, trouble, tolerance, move);
    search->context.detached--;
    return found;
}

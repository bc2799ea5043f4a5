#include "checker/exact/domain.h"

#include "checker/exact/expand.h"
#include "checker/exact/formula.h"
#include "checker/exact/matrix.h"
#include "checker/syntax/document.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

enum level { HAS_VALUE = MEMO_DOMAIN, CONTINUOUS = MEMO_CONTINUOUS, SMOOTH = MEMO_SMOOTH };

static term condition(struct terms *terms, term t, enum level level, term moving);

bool term_moves(struct terms *terms, term t, term moving)
{
    if (!(t->variables & moving->variables))
        return false;
    uint64_t tag = (uintptr_t)moving + MEMO_MOVES;
    term known = terms_recall(terms, t, tag);
    if (!known) {
        bool moves = t->kind == TERM_VARIABLE && term_contains(moving, t);
        for (unsigned i = 0; i < t->arity && !moves; i++)
            moves = term_moves(terms, t->arg[i], moving);
        known = terms_remember(terms, t, tag, moves ? terms->truth : terms->falsity);
    }
    return known == terms->truth;
}

term needed_where(struct terms *terms, term guard, term need)
{
    return need == guard || need == terms->truth ? terms->truth : OR(NOT(guard), need);
}

static term is_integer(struct terms *terms, term t)
{
    return t->integer ? terms->truth : EQUAL(APPLY(FLOOR, t), t);
}

static term power_condition(struct terms *terms, term t, enum level level, term moving)
{
    term x = t->arg[0];
    term y = t->arg[1];
    term zero = terms->zero;
    if (y->kind == TERM_NUMBER && y->integer)
        return literal_sign(y) >= 0 ? terms->truth : UNEQUAL(x, zero);
    if (y->kind == TERM_NUMBER)
        return literal_sign(y) > 0 && level != SMOOTH ? AT_MOST(zero, x) : LESS(zero, x);

    bool fixed_exponent = level == HAS_VALUE || !term_moves(terms, y, moving);
    term whole = fixed_exponent ? is_integer(terms, y) : terms->falsity;
    if (level == SMOOTH)
        return OR(LESS(zero, x), AND(whole, UNEQUAL(x, zero)));
    term at_zero = fixed_exponent ? AT_MOST(zero, y) : LESS(zero, y);
    return OR(LESS(zero, x), OR(AND(AT_MOST(zero, x), at_zero),
                                AND(whole, OR(UNEQUAL(x, zero), AT_MOST(zero, y)))));
}

/* Nothing is known of how a function changes with its order. */
static term call_condition(struct terms *terms, term t, enum level level, term moving)
{
    const struct function *row = t->function;
    if (level != HAS_VALUE && row->has_order && term_moves(terms, t->arg[0], moving))
        return terms->falsity;
    bool as_domain = level == HAS_VALUE || (level == CONTINUOUS && row->continuous);
    term known = formula_at(terms, as_domain ? row->domain : row->smooth, t);
    return known ? known : as_domain ? APPLY(DEFINED, t) : terms->falsity;
}

/* What the operation at the root of t asks of its operands' values. */
static term own_condition(struct terms *terms, term t, enum level level, term moving)
{
    term x = t->arg[t->arity - 1];
    term zero = terms->zero;
    switch (t->kind) {
    case TERM_DIV:
        return UNEQUAL(x, zero);
    case TERM_POW:
        return power_condition(terms, t, level, moving);
    case TERM_MIN:
    case TERM_MAX:
        return level == SMOOTH ? UNEQUAL(t->arg[0], x) : terms->truth;
    case TERM_ABS:

        return level == SMOOTH ? UNEQUAL(x, zero) : terms->truth;
    case TERM_FLOOR:
        return level == HAS_VALUE ? terms->truth : UNEQUAL(t, x);
    case TERM_BINOMIAL:
        if (level == HAS_VALUE)
            return is_integer(terms, x);
        if (level == SMOOTH && !x->integer && term_moves(terms, x, moving))
            return terms->falsity; /* it has no value between the integers */
        return AND(is_integer(terms, x),
                   condition(terms, expand_binomial(terms, t), level, moving));
    case TERM_EIGENVALUE: /* these are continuous in the entries, but need not be smooth */
        return level == SMOOTH ? terms->falsity : eigenvalue_condition(terms, t);
    case TERM_SPECTRAL_RADIUS:
        return level == SMOOTH ? terms->falsity : terms->truth;
    case TERM_CALL:
        return call_condition(terms, t, level, moving);
    default:
        /* A comparison keeps its truth nearby if its sides differ. */
        return term_is_comparison(t) && level != HAS_VALUE ? UNEQUAL(t->arg[0], x) : terms->truth;
    }
}

/* A quantifier over the first range of a chain alone. */
static term quantify(struct terms *terms, enum term_kind kind, term range, term body)
{
    term arg[] = {range->arg[0], range->arg[1], WHERE(terms->truth, body)};
    return term_unary(terms, kind, term_remake(terms, range, arg));
}

static term everywhere(struct terms *terms, term range, term need)
{
    return need == terms->truth ? need : quantify(terms, TERM_FORALL, range, need);
}

term inner_variable(struct terms *terms, term range, term others)
{
    for (unsigned i = 0;; i++) {
        term v = term_variable(terms, arena_format(&terms->arena, "bound %u", i),
                               range->flags & RANGE_INTEGER);
        if (!term_contains(range, v) && !term_contains(others, v))
            return v;
    }
}

term throughout(struct terms *terms, term range, term v, term need, bool both_ways)
{
    term all = terms->truth;
    for (unsigned i = 0; i <= both_ways; i++) {
        term lo = range->arg[i];
        term hi = range->arg[!i];
        if (term_between(terms, 0, lo, v, hi) != terms->falsity && LESS(hi, lo) != terms->truth)
            all = AND(
                all, everywhere(terms,
                                term_range(terms, range->name, range->flags, lo, hi, range->arg[2]),
                                term_replace(terms, need, v, NULL)));
    }
    return all;
}

term domain_of_ends(struct terms *terms, term range)
{
    return AND(domain_of(terms, range->arg[0]), domain_of(terms, range->arg[1]));
}

/* A quantifier has a value if all its instances have, or if one of them settles it. */
static term quantifier_domain(struct terms *terms, term p)
{
    term range = p->arg[0];
    term instance = term_unary(terms, p->kind, range->arg[2]);
    term need = domain_of(terms, instance);
    term settles = AND(need, p->kind == TERM_EXISTS ? instance : NOT(instance));
    return AND(domain_of_ends(terms, range),
               OR(everywhere(terms, range, need), quantify(terms, TERM_EXISTS, range, settles)));
}

/* By bounded convergence: the range is fixed and finite, and inside it the integrand is continuous
 * in the moving variables and has one bound, which may as well be enormous. */
static term integral_continuity(struct terms *terms, term t, term moving)
{
    term range = t->arg[0];
    term lo = range->arg[0];
    term hi = range->arg[1];
    if (range->arg[2]->kind != TERM_WHERE || term_is_infinite(lo) || term_is_infinite(hi) ||
        term_moves(terms, lo, moving) || term_moves(terms, hi, moving))
        return terms->falsity;
    term f = head_operand(terms, TERM_INTEGRAL, range->arg[2]);
    term tame =
        AND(continuity_of(terms, f, moving), AT_MOST(APPLY(ABS, f), POW(NUMBER(10), NUMBER(100))));
    term inside =
        term_range(terms, range->name, RANGE_OPEN_LOW | RANGE_OPEN_HIGH, lo, hi, range->arg[2]);
    return AND(AND(domain_of_ends(terms, range), AT_MOST(lo, hi)), everywhere(terms, inside, tame));
}

/* Likewise by dominated convergence, for a sum or an integral over a fixed, infinite range. */
static term tail_continuity(struct terms *terms, term t, term moving)
{
    term range = t->arg[0];
    term lo = range->arg[0];
    term hi = range->arg[1];
    term v = inner_variable(terms, range, moving);
    if (range->arg[2]->kind != TERM_WHERE || t->kind == TERM_PRODUCT ||
        term_moves(terms, lo, moving) || term_moves(terms, hi, moving) ||
        term_between(terms, 0, lo, v, hi) == terms->falsity)
        return terms->falsity;
    term f = head_operand(terms, t->kind, term_open(terms, range, v));
    term bound =
        MUL(POW(NUMBER(10), NUMBER(100)), POW(ADD(terms->one, APPLY(ABS, v)), FRACTION(-9, 8)));
    term tame = AND(continuity_of(terms, f, moving), term_between(terms, 0, NEG(bound), f, bound));
    term inside = v->integer ? range
                             : term_range(terms, range->name, RANGE_OPEN_LOW | RANGE_OPEN_HIGH, lo,
                                          hi, range->arg[2]);
    return AND(domain_of_ends(terms, range), throughout(terms, inside, v, tame, false));
}

term analytic_throughout(struct terms *terms, term range, term v, term need, term moving)
{
    term lo = range->arg[0];
    term hi = range->arg[1];
    if (term_is_infinite(lo) || term_is_infinite(hi))
        return terms->falsity;
    term closed =
        term_range(terms, range->name, range->flags & RANGE_INTEGER, lo, hi, range->arg[2]);
    return AND(AND(smoothness_of(terms, lo, moving), smoothness_of(terms, hi, moving)),
               throughout(terms, closed, v, need, !v->integer));
}

/* A finite sum is as regular as its terms. An integral over a compact range is analytic if its
 * integrand is so in all the variables together. */
static term total_condition(struct terms *terms, term t, enum level level, term moving)
{
    term range = t->arg[0];
    if (t->loose || t->kind < TERM_INTEGRAL || t->kind > TERM_PRODUCT)
        return terms->falsity;
    bool endless = term_is_infinite(range->arg[0]) || term_is_infinite(range->arg[1]);
    /* The premises of a proof in format 1 stay as they were. */
    if (level == CONTINUOUS && endless && !(terms->document && terms->document->format == 1))
        return tail_continuity(terms, t, moving);
    term v = inner_variable(terms, range, moving);
    term f = head_operand(terms, t->kind, term_open(terms, range, v));
    if (t->kind == TERM_INTEGRAL)
        return analytic_throughout(terms, range, v, smoothness_of(terms, f, ADD(moving, v)),
                                   moving);
    if (term_moves(terms, range->arg[0], moving) || term_moves(terms, range->arg[1], moving))
        return terms->falsity;
    /* The derivative of a product divides by its factors. */
    term divides =
        t->kind == TERM_PRODUCT && level == SMOOTH ? UNEQUAL(f, terms->zero) : terms->truth;
    return analytic_throughout(terms, range, v, AND(condition(terms, f, level, moving), divides),
                               moving);
}

/* If only its ends move, an integral is continuous in them, and smooth where its integrand is. */
static term integral_condition(struct terms *terms, term t, enum level level, term moving)
{
    term range = t->arg[0];
    if (term_moves(terms, range->arg[2], moving) || range->arg[2]->kind != TERM_WHERE) {
        term bounded = level == CONTINUOUS ? integral_continuity(terms, t, moving) : terms->falsity;
        return bounded != terms->falsity ? bounded : total_condition(terms, t, level, moving);
    }
    term y = term_variable(terms, "end of an integral", false);
    if (t->loose || term_contains(t, y))
        return terms->falsity;
    term smooth =
        level == SMOOTH
            ? smoothness_of(terms, head_operand(terms, TERM_INTEGRAL, term_open(terms, range, y)),
                            y)
            : terms->truth;
    /* Two ends may meet at a pole, as those of the integral of 1/y from x to 2x do. */
    bool both_move =
        term_moves(terms, range->arg[0], moving) && term_moves(terms, range->arg[1], moving);
    term needs = AND(APPLY(DEFINED, t), both_move && level == CONTINUOUS
                                            ? UNEQUAL(range->arg[0], range->arg[1])
                                            : terms->truth);
    for (unsigned i = 0; i < 2; i++)
        if (term_moves(terms, range->arg[i], moving))
            needs = AND(needs, AND(condition(terms, range->arg[i], level, moving),
                                   term_replace(terms, smooth, y, range->arg[i])));
    return needs;
}

static term compute(struct terms *terms, term t, enum level level, term moving)
{
    term a = t->arg[0];
    if (t->kind >= TERM_SUP && t->kind <= TERM_EXISTS && a->kind != TERM_MATRIX) {
        if (level != HAS_VALUE)
            return t->kind == TERM_INTEGRAL ? integral_condition(terms, t, level, moving)
                                            : total_condition(terms, t, level, moving);
        if (term_is_proposition(t))
            return quantifier_domain(terms, t);
        /* A finite sum or product needs only its terms. */
        bool finite = (t->kind == TERM_SUM || t->kind == TERM_PRODUCT) &&
                      !(t->kinds & TERM_BIT(TERM_INFINITY));
        return finite ? domain_of_ranges(terms, a) : APPLY(DEFINED, t);
    }
    if (t->kind == TERM_DEFINED || t->kind == TERM_UNDEFINED)
        return terms->falsity; /* total, so only reached when it moves */
    if (t->kind == TERM_NAMED || t->kind == TERM_SEQUENCE)
        return level == HAS_VALUE ? APPLY(DEFINED, t) : terms->falsity;
    if (!t->arity)
        return terms->truth;

    term first = condition(terms, a, level, moving);
    term second = t->arity > 1 ? condition(terms, t->arg[1], level, moving) : terms->truth;
    switch (t->kind) {
    case TERM_IF:
        return AND(first,
                   AND(needed_where(terms, a, second),
                       needed_where(terms, NOT(a), condition(terms, t->arg[2], level, moving))));
    case TERM_AND:
        return AND(first, needed_where(terms, a, second));
    case TERM_OR:
        return AND(first, needed_where(terms, NOT(a), second));
    default:
        return AND(AND(first, second), own_condition(terms, t, level, moving));
    }
}

static term condition(struct terms *terms, term t, enum level level, term moving)
{
    if (level != HAS_VALUE && !term_moves(terms, t, moving))
        return domain_of(terms, t);
    if (level == HAS_VALUE && t->total)
        return terms->truth;
    uint64_t tag = (uintptr_t)moving + level;
    term known = terms_recall(terms, t, tag);
    return known ? known : terms_remember(terms, t, tag, compute(terms, t, level, moving));
}

term domain_of(struct terms *terms, term t)
{
    return condition(terms, t, HAS_VALUE, NULL);
}

term continuity_of(struct terms *terms, term t, term moving)
{
    return condition(terms, t, CONTINUOUS, moving);
}

term smoothness_of(struct terms *terms, term t, term moving)
{
    return condition(terms, t, SMOOTH, moving);
}

term domain_of_ranges(struct terms *terms, term ranges)
{
    term a = ranges->arg[0];
    if (ranges->kind == TERM_WHERE)
        return AND(domain_of(terms, a), needed_where(terms, a, domain_of(terms, ranges->arg[1])));
    return AND(domain_of_ends(terms, ranges),
               everywhere(terms, ranges, domain_of_ranges(terms, ranges->arg[2])));
}

term domain_needed(struct terms *terms, term p)
{
    term a = p->arg[0];
    if (p->total || !(p->kinds & TERM_BIT(TERM_FORALL)))
        return domain_of(terms, p);
    switch (p->kind) {
    case TERM_FORALL:
        return AND(domain_of_ends(terms, a),
                   everywhere(terms, a, domain_needed(terms, APPLY(FORALL, a->arg[2]))));
    case TERM_AND:
        return AND(domain_needed(terms, a),
                   needed_where(terms, a, domain_needed(terms, p->arg[1])));
    case TERM_OR:
        return AND(domain_of(terms, a),
                   needed_where(terms, NOT(a), domain_needed(terms, p->arg[1])));
    default:
        return domain_of(terms, p);
    }
}

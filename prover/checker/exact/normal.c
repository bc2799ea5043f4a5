#include "checker/exact/normal.h"

#include "checker/exact/expand.h"
#include "checker/exact/formula.h"
#include "checker/exact/power.h"
#include "checker/exact/trigonometry.h"
#include "checker/term/build.h"

#include <stdlib.h>

enum { LONGEST_GAMMA_SHIFT = 64, LARGEST_FACT = 200 };

unsigned comparison_signs(enum term_kind kind)
{
    static const unsigned signs[TERM_KINDS] = {[TERM_LESS] = MAY_BE_POSITIVE,
                                               [TERM_AT_MOST] = MAY_BE_POSITIVE | MAY_BE_ZERO,
                                               [TERM_EQUAL] = MAY_BE_ZERO,
                                               [TERM_UNEQUAL] = MAY_BE_POSITIVE | MAY_BE_NEGATIVE};
    return signs[kind];
}

unsigned signs_mirrored(unsigned signs)
{
    return (signs & MAY_BE_ZERO) | (signs & MAY_BE_NEGATIVE ? MAY_BE_POSITIVE : 0) |
           (signs & MAY_BE_POSITIVE ? MAY_BE_NEGATIVE : 0);
}

/* Converts between the signs of p and those of its monic form. */
static unsigned oriented(struct polynomial p, unsigned signs)
{
    return literal_sign(p.items->coefficient) < 0 ? signs_mirrored(signs) : signs;
}

/* The table holds the signs that are ruled out. */
static void read_facts(struct algebra *algebra)
{
    struct terms *terms = algebra->terms;
    struct table forms = algebra->forms; /* forms made meanwhile know less, so they are dropped */
    algebra->forms = (struct table){.arena = algebra->arena};
    algebra->facts_read = true;
    for (size_t i = 0; i < algebra->fact_count; i++) {
        term fact = algebra->facts[i];
        if (!term_is_comparison(fact) || fact->size > LARGEST_FACT)
            continue;
        struct polynomial p = normal_form(algebra, SUB(fact->arg[1], fact->arg[0]));
        if (!p.count)
            continue;
        term key = polynomial_term(algebra, polynomial_monic(algebra, p));
        size_t ruled_out = table_get(&algebra->fact_signs, key, 0).number |
                           (ANY_SIGN & ~oriented(p, comparison_signs(fact->kind)));
        if (!algebra->overflow)
            table_put(&algebra->fact_signs, key, 0, (union table_value){.number = ruled_out});
    }
    algebra->forms = forms;
}

unsigned normal_signs(struct algebra *algebra, struct polynomial p)
{
    term number = polynomial_number(algebra, p);
    if (number)
        return 1U << (literal_sign(number) + 1);
    bool outer = algebra->overflow;
    algebra->overflow = false;
    term key = polynomial_term(algebra, polynomial_monic(algebra, p));
    if (algebra->overflow)
        return ANY_SIGN;
    algebra->overflow = outer;
    unsigned signs = CALLS(key, EXP) ? MAY_BE_POSITIVE : algebra->signs(algebra, key);
    if (signs & (signs - 1)) {
        if (!algebra->facts_read)
            read_facts(algebra);
        signs &= ~(unsigned)table_get(&algebra->fact_signs, key, 0).number;
    }
    return signs ? oriented(p, signs)
                 : MAY_BE_POSITIVE; /* no sign, no point: any answer is right */
}

/* The same function by others, or NULL. */
static term definition(struct terms *terms, term t)
{
    term x = t->arg[0];
    switch (t->kind) {
    case TERM_NEG:
        return MUL(NUMBER(-1), x);
    case TERM_MIN:
    case TERM_MAX:
        return DIV(term_binary(terms, t->kind == TERM_MIN ? TERM_SUB : TERM_ADD, ADD(x, t->arg[1]),
                               APPLY(ABS, SUB(x, t->arg[1]))),
                   NUMBER(2));
    case TERM_BINOMIAL:
        return expand_binomial(terms, t);
    default:
        return t->function ? formula_at(terms, t->function->definition, t) : NULL;
    }
}

static struct polynomial odd_function(struct algebra *algebra, const struct function *function,
                                      struct polynomial p)
{
    struct terms *terms = algebra->terms;
    unsigned signs = function == FUNCTION(CBRT) ? normal_signs(algebra, p) : ANY_SIGN;
    bool one_sign = !(signs & MAY_BE_NEGATIVE) || !(signs & MAY_BE_POSITIVE);
    bool flip =
        one_sign ? signs & MAY_BE_NEGATIVE : p.count && literal_sign(p.items->coefficient) < 0;
    term sign = NUMBER(flip ? -1 : 1);
    p = polynomial_scale(algebra, p, sign);
    if (one_sign)
        return polynomial_scale(algebra, polynomial_power(algebra, p, FRACTION(1, 3)), sign);

    /* The acute angles pi/n whose sine or tangent has a rational square. */
    static const struct {
        enum function_name function;
        long above;
        unsigned long below;
        long n;
    } angles[] = {{FUNCTION_ASIN, 1, 4, 6}, {FUNCTION_ASIN, 1, 2, 4}, {FUNCTION_ASIN, 3, 4, 3},
                  {FUNCTION_ASIN, 1, 1, 2}, {FUNCTION_ATAN, 1, 3, 6}, {FUNCTION_ATAN, 1, 1, 4},
                  {FUNCTION_ATAN, 3, 1, 3}};
    term x = polynomial_term(algebra, p);
    for (size_t i = 0; !x->variables && i < sizeof angles / sizeof *angles; i++) {
        term root = CALL(SQRT, FRACTION(angles[i].above, angles[i].below));
        if (&function_table[angles[i].function] == function && normal_term(algebra, root) == x)
            return normal_form(algebra, MUL(sign, DIV(PI, NUMBER(angles[i].n))));
    }
    return polynomial_scale(algebra, polynomial_atom(algebra, term_call(terms, function, NULL, x)),
                            sign);
}

/* gamma(x + 1) = x gamma(x) brings the constant part of the argument into (0, 1]. */
static struct polynomial gamma_form(struct algebra *algebra, struct polynomial p)
{
    struct terms *terms = algebra->terms;
    term x = polynomial_term(algebra, p);
    term constant = polynomial_coefficient(algebra, p, NULL);
    long size = 0;
    if (x == FRACTION(1, 2))
        return normal_form(algebra, CALL(SQRT, PI));
    if (term_to_long(APPLY(FLOOR, constant), &size) && labs(size) <= LONGEST_GAMMA_SHIFT) {
        if (literal_sign(constant) <= 0)
            return normal_form(algebra, DIV(CALL(GAMMA, ADD(x, terms->one)), x));
        struct polynomial lower = normal_form(algebra, SUB(x, terms->one));
        if (mpq_cmp_ui(constant->number, 1, 1) > 0 && !(normal_signs(algebra, lower) & MAY_BE_ZERO))
            return polynomial_multiply(algebra, lower, gamma_form(algebra, lower));
    }
    return polynomial_atom(algebra, CALL(GAMMA, x));
}

/* Likewise psi_n(x + 1) = psi_n(x) + (-1)^n n!/x^(n + 1). */
static struct polynomial polygamma_form(struct algebra *algebra, term n, struct polynomial p)
{
    struct terms *terms = algebra->terms;
    term x = polynomial_term(algebra, p);
    term next = ADD(n, terms->one);
    term lower = SUB(x, terms->one);
    long size = 0;
    if (!term_to_long(APPLY(FLOOR, NEG(polynomial_coefficient(algebra, p, NULL))), &size) ||
        size == -1 || labs(size) > LONGEST_GAMMA_SHIFT ||
        (size < 0 && normal_signs(algebra, normal_form(algebra, lower)) & MAY_BE_ZERO))
        return polynomial_atom(algebra, term_call(terms, FUNCTION(POLYGAMMA), n, x));
    term step = DIV(MUL(POW(NUMBER(-1), n), CALL(GAMMA, next)), POW(size < 0 ? lower : x, next));
    term other = term_call(terms, FUNCTION(POLYGAMMA), n, size < 0 ? lower : ADD(x, terms->one));
    return normal_form(algebra, size < 0 ? ADD(other, step) : SUB(other, step));
}

static term range_called_t(struct terms *terms, term range, const term *arg)
{
    return term_range(terms, "t", range->flags, arg[0], arg[1], arg[2]);
}

/* So that the names of bound variables do not matter. */
static term nameless(struct terms *terms, term t)
{
    return expand_each(terms, t, &(struct replacement){TERM_RANGE, MEMO_NAMELESS, range_called_t});
}

static struct polynomial conditional_form(struct algebra *algebra, term t)
{
    struct terms *terms = algebra->terms;
    term condition = t->arg[0];
    if (term_is_comparison(condition)) {
        term gap = SUB(condition->arg[1], condition->arg[0]);
        unsigned signs = normal_signs(algebra, normal_form(algebra, gap));
        unsigned allowed = comparison_signs(condition->kind);
        if (!(signs & ~allowed) || !(signs & allowed))
            return normal_form(algebra, t->arg[signs & allowed ? 1 : 2]);
    }
    return polynomial_atom(algebra, nameless(terms, t));
}

/* Divides factor by factor, which keeps 1/(x + 1)^2 a power of 1/(x + 1). */
static struct polynomial quotient_form(struct algebra *algebra, struct polynomial a, term divisor)
{
    struct terms *terms = algebra->terms;
    term x = divisor->arg[0];
    term y = divisor->arg[1];
    if (divisor->kind == TERM_MUL)
        return polynomial_multiply(
            algebra, a, normal_form(algebra, MUL(DIV(terms->one, x), DIV(terms->one, y))));
    if (divisor->kind == TERM_POW && y->kind == TERM_NUMBER && literal_sign(y) > 0)
        return polynomial_multiply(algebra, a, normal_form(algebra, POW(x, NEG(y))));
    return polynomial_divide(algebra, a, normal_form(algebra, divisor));
}

static struct polynomial operation_form(struct algebra *algebra, term t)
{
    struct terms *terms = algebra->terms;
    struct polynomial a = normal_form(algebra, t->arg[0]);
    if (t->kind == TERM_DIV)
        return quotient_form(algebra, a, t->arg[1]);
    struct polynomial b = t->arity > 1 ? normal_form(algebra, t->arg[1]) : a;
    switch (t->kind) {
    case TERM_ADD:
        return polynomial_add(algebra, a, b);
    case TERM_SUB:
        return polynomial_subtract(algebra, a, b);
    case TERM_MUL:
        return polynomial_multiply(algebra, a, b);
    case TERM_POW:
        return polynomial_raise(algebra, a, b);
    case TERM_ABS:
        return polynomial_abs(algebra, a);
    default:
        if (CALLS(t, EXP) || CALLS(t, LOG))
            return (CALLS(t, EXP) ? polynomial_exp : polynomial_log)(algebra, a);
        if (CALLS(t, SIN) || CALLS(t, COS))
            return polynomial_wave(algebra, t->function, a);
        if (t->function && t->function->odd)
            return odd_function(algebra, t->function, a);
        if (CALLS(t, GAMMA))
            return gamma_form(algebra, a);
        if (CALLS(t, POLYGAMMA))
            return polygamma_form(algebra, t->arg[0], b);
        if (CALLS(t, XLOGX) && normal_signs(algebra, a) == MAY_BE_POSITIVE)
            return polynomial_multiply(algebra, a, polynomial_log(algebra, a));
        term arg[] = {polynomial_term(algebra, a), polynomial_term(algebra, b)};
        term same = term_remake(terms, t, arg);
        return same->kind == t->kind ? polynomial_atom(algebra, same) : normal_form(algebra, same);
    }
}

static struct polynomial new_form(struct algebra *algebra, term t)
{
    if (!t->arity || t->kind > TERM_IF)
        return polynomial_atom(algebra, nameless(algebra->terms, t));
    if (t->kind == TERM_IF)
        return conditional_form(algebra, t);
    term same = definition(algebra->terms, t);
    return same ? normal_form(algebra, same) : operation_form(algebra, t);
}

struct polynomial normal_form(struct algebra *algebra, term t)
{
    const struct polynomial *known = table_get(&algebra->forms, t, 0).pointer;
    if (known)
        return *known;
    /* Until its form is known, t is an atom, which is right and ends any cycle of laws. */
    struct polynomial *form = ARENA_NEW(algebra->arena, struct polynomial, 1);
    *form = polynomial_atom(algebra, t);
    table_put(&algebra->forms, t, 0, (union table_value){.pointer = form});
    if (algebra->terms->exhausted)
        return *form;

    bool outer_overflow = algebra->overflow;
    algebra->overflow = false;
    struct polynomial found = new_form(algebra, t);
    if (!algebra->overflow)
        *form = found;
    algebra->overflow = outer_overflow;
    return *form;
}

term normal_term(struct algebra *algebra, term t)
{
    return polynomial_term(algebra, normal_form(algebra, t));
}

bool normal_is_zero(struct algebra *algebra, term t)
{
    struct monomial content;
    algebra->overflow = false;
    struct polynomial p = polynomial_primitive(algebra, normal_form(algebra, t), &content);
    if (t->functions & (FUNCTION_BIT(SIN) | FUNCTION_BIT(COS) | FUNCTION_BIT(TAN)))
        p = polynomial_primitive(algebra, polynomial_linearise(algebra, p), &content);
    bool zero = !p.count && !algebra->overflow && !algebra->terms->exhausted;
    algebra->overflow = false;
    return zero;
}

#include "expressions.h"

#include "text/print.h"

#include <math.h>

static struct terms store;
struct terms *terms = &store;
term variable_x;

void expressions_open(void)
{
    terms_init(terms, NULL);
    variable_x = term_variable(terms, "x", false);
}

void expressions_close(void)
{
    terms_clear(terms);
    trial_clear();
}

void expressions_renew(void)
{
    expressions_close();
    expressions_open();
}

static term node(enum term_kind kind, term a, term b, term c)
{
    struct term *t = ARENA_NEW(&trial_arena, struct term, 1);
    *t = (struct term){.kind = kind, .arity = c ? 3 : b ? 2 : 1, .arg = {a, b, c}};
    return t;
}

term call_tree(const struct function *function, term x)
{
    struct term *t = (struct term *)(function->has_order ? node(TERM_CALL, terms->zero, x, NULL)
                                                         : node(TERM_CALL, x, NULL, NULL));
    t->function = function;
    return t;
}

static const struct function *random_function(void)
{
    static const enum function_name common[] = {FUNCTION_SQRT, FUNCTION_EXP, FUNCTION_LOG,
                                                FUNCTION_SIN, FUNCTION_COS};
    size_t count = 0;
    while (function_table[count].name)
        count++;
    const struct function *row =
        &function_table[random_below(2) ? ONE_OF(common) : random_below(count)];
    return *row->name == '$' ? random_function() : row;
}

static term random_number(void)
{
    static const unsigned long denominators[] = {1, 1, 1, 2, 2, 3, 4};
    long numerator = (long)random_below(9) - 3;
    return FRACTION(numerator, ONE_OF(denominators));
}

static const enum term_kind random_kinds[] = {
    TERM_ADD,      TERM_SUB, TERM_MUL, TERM_DIV,   TERM_POW,  TERM_MIN, TERM_MAX,
    TERM_BINOMIAL, TERM_NEG, TERM_ABS, TERM_FLOOR, TERM_CALL, TERM_IF};

bool is_random_kind(enum term_kind kind)
{
    for (size_t i = 0; i < COUNT(random_kinds); i++)
        if (random_kinds[i] == kind)
            return true;
    return false;
}

unsigned rounds_of_kind(enum term_kind kind, unsigned each)
{
    enum { ROUNDS_OF_CALLS = 30 };
    return kind == TERM_CALL ? ROUNDS_OF_CALLS * each : is_random_kind(kind) ? each : 0;
}

term random_tree_of(enum term_kind kind, unsigned depth)
{
    term a = random_tree(depth - 1);
    if (kind == TERM_CALL)
        return call_tree(random_function(), a);
    if (kind == TERM_NEG || kind == TERM_ABS || kind == TERM_FLOOR)
        return node(kind, a, NULL, NULL);
    term b = random_tree(depth - 1);
    switch (kind) {
    case TERM_POW:
        return node(kind, a, random_below(4) ? random_number() : b, NULL);
    case TERM_BINOMIAL:
        return node(kind, a, NUMBER((long)random_below(5) - 1), NULL);
    case TERM_IF: {
        static const enum term_kind orders[] = {TERM_LESS, TERM_AT_MOST, TERM_EQUAL, TERM_UNEQUAL};
        enum term_kind order = ONE_OF(orders);
        return node(kind, node(order, random_tree(depth / 2), random_number(), NULL), a, b);
    }
    default:
        return node(kind, a, b, NULL);
    }
}

term random_tree(unsigned depth)
{
    static const enum term_kind common[] = {TERM_ADD,  TERM_SUB,  TERM_MUL,  TERM_MUL,  TERM_DIV,
                                            TERM_POW,  TERM_POW,  TERM_ABS,  TERM_CALL, TERM_CALL,
                                            TERM_CALL, TERM_CALL, TERM_CALL, TERM_CALL, TERM_CALL};
    if (!depth || !random_below(8))
        return random_below(3) ? variable_x : random_below(6) ? random_number() : PI;
    return random_tree_of(random_below(3) ? ONE_OF(common) : ONE_OF(random_kinds), depth);
}

term tree_term(term tree)
{
    term arg[3] = {0};
    for (unsigned i = 0; i < tree->arity; i++)
        arg[i] = tree_term(tree->arg[i]);
    if (tree->function)
        return term_call(terms, tree->function, arg[1] ? arg[0] : NULL, arg[tree->arity - 1]);
    return tree->arity ? term_make(terms, tree->kind, arg[0], arg[1], arg[2]) : tree;
}

term axis_variable(size_t i)
{
    return term_variable(terms, TEXT("x%zu", i), false);
}

term spread_over(term tree, size_t axes)
{
    if (tree == variable_x) {
        term a = axis_variable(random_below(axes));
        term b = axis_variable(random_below(axes));
        return random_below(3) ? a : random_below(2) ? SUB(a, b) : MUL(a, b);
    }
    term arg[3] = {0};
    for (unsigned i = 0; i < tree->arity; i++)
        arg[i] = spread_over(tree->arg[i], axes);
    if (tree->function)
        return term_call(terms, tree->function, arg[1] ? arg[0] : NULL, arg[tree->arity - 1]);
    return tree->arity ? term_make(terms, tree->kind, arg[0], arg[1], arg[2]) : tree;
}

/* Few operations, whose rules are nearly exact, so that a slip in one is not lost in the width. */
static term plain_tree(unsigned depth)
{
    static const enum term_kind kinds[] = {TERM_ADD, TERM_ADD, TERM_SUB, TERM_MUL,
                                           TERM_MUL, TERM_MUL, TERM_POW, TERM_POW,
                                           TERM_DIV, TERM_MIN, TERM_MAX, TERM_CALL};
    if (!depth)
        return random_below(6) ? variable_x : number_of(random_point());
    struct term *t = ARENA_NEW(&trial_arena, struct term, 1);
    *t = (struct term){.kind = ONE_OF(kinds), .arg = {plain_tree(depth - 1)}};
    t->arg[1] = t->kind == TERM_POW ? NUMBER(2) : plain_tree((unsigned)random_below(depth));
    t->arity = 2;
    return t->kind == TERM_CALL ? call_tree(FUNCTION(SQRT), t->arg[0]) : t;
}

term random_term(unsigned depth, size_t axes)
{
    return spread_over(
        random_below(2) ? random_tree(depth) : plain_tree(depth - (unsigned)random_below(2)), axes);
}

double random_point(void)
{
    return random_below(2) ? ((double)random_below(13) - 6) / 2
                           : ((double)random_below(97) - 48) / 16;
}

struct range random_box(void)
{
    double lo = random_point();
    return (struct range){lo, lo + ldexp(1, 1 - (int)random_below(7))};
}

term number_of(double value)
{
    mpq_set_d(terms->scratch, value);
    return term_number(terms, terms->scratch);
}

const char *text_of(term t)
{
    return term_text(&trial_arena, t, SIZE_MAX / 4);
}

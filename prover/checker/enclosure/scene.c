#include "checker/enclosure/scene.h"

#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/exact/formula.h"
#include "checker/term/build.h"

/* Tags: a term's enclosure or a proposition's truth, and whether a term is not zero. */
enum { MEANING, NONZERO };

enum { MOST_ROOTS = 15 };

static slot recall(const struct table *table, term t, uint64_t tag)
{
    return (slot)table_get(table, t, tag).number;
}

static slot remember(struct table *table, term t, uint64_t tag, slot value)
{
    table_put(table, t, tag, (union table_value){.number = value});
    return value;
}

struct scene *scene_create(struct tape *tape, struct scene *fixed, term moving)
{
    struct scene *scene = ARENA_NEW(tape->arena, struct scene, 1);
    struct table none = {.arena = tape->arena};
    *scene = (struct scene){tape, fixed, moving, SLOT_ZERO, false, none, none, none};
    return scene;
}

static bool is_fixed(const struct scene *scene, term t)
{
    return scene->fixed && !term_moves(scene->tape->terms, t, scene->moving);
}

static slot power_value(struct scene *scene, term base, term exponent)
{
    struct tape *tape = scene->tape;
    slot x = scene_value(scene, base);
    long n = 0;
    /* Where it runs many times, a small power of a root is far quicker, and all but as tight. */
    if (tape->nodes[x].varies && exponent->kind == TERM_NUMBER &&
        mpz_cmp_ui(mpq_denref(exponent->number), 2) == 0 &&
        mpz_cmpabs_ui(mpq_numref(exponent->number), MOST_ROOTS) <= 0) {
        x = OP1(SQRT, x);
        n = mpz_get_si(mpq_numref(exponent->number));
    } else if (!term_to_long(exponent, &n) || n > INT32_MAX || n < -INT32_MAX) {
        return OP2(POW, x, scene_value(scene, exponent));
    }
    x = n < 0 ? OP2(DIV, SLOT_ONE, x) : x;
    n = n < 0 ? -n : n;
    return n == 0 ? SLOT_ONE : n == 1 ? x : OP2(POWER, x, (slot)n);
}

/* Squares and x log x are enclosed whole, which is tighter. */
static slot product_value(struct scene *scene, term a, term b)
{
    struct tape *tape = scene->tape;
    if (a == b)
        return SQUARED(scene_value(scene, a));
    slot product = OP2(MUL, scene_value(scene, a), scene_value(scene, b));
    bool negated = a->kind == TERM_NEG;
    if (!CALLS(b, LOG) || b->arg[0] != (negated ? a->arg[0] : a))
        return product;
    slot whole = OP1(XLOGX, scene_value(scene, b->arg[0]));
    return negated ? OP1(NEG, whole) : whole;
}

/* t - 1, without cancellation where t is 1 + u or 1 - u. */
static term less_one(struct terms *terms, term t)
{
    if ((t->kind == TERM_ADD || t->kind == TERM_SUB) && t->arg[0] == terms->one)
        return t->kind == TERM_ADD ? t->arg[1] : NEG(t->arg[1]);
    return t->kind == TERM_ADD && t->arg[1] == terms->one ? t->arg[0] : SUB(t, terms->one);
}

static slot conditional_value(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    slot then = scene_value(scene, t->arg[1]);
    slot otherwise = scene_value(scene, t->arg[2]);
    slot not_then = scene_sure(scene, term_not(tape->terms, t->arg[0]));
    return OP3(SELECT, scene_sure(scene, t->arg[0]), then,
               OP3(SELECT, not_then, otherwise, OP2(HULL, then, otherwise)));
}

_Static_assert(TERM_FLOOR - TERM_NEG == ARITH_FLOOR - ARITH_NEG && TERM_MAX - TERM_ADD == ARITH_MAX,
               "operations stand in one order among terms and in the arithmetic");

slot scene_call(struct scene *scene, term t, slot re, slot im)
{
    const struct function *row = t->function;
    if (!row->enclosure)
        return row->op && im == SLOT_ZERO ? tape_op(scene->tape, row->op, re, 0, 0) : SLOT_ANY;
    slot order = row->has_order ? scene_value(scene, t->arg[0]) : SLOT_ZERO;
    return tape_op(scene->tape, ARITH_SPECIAL + (unsigned)(row - function_table), re, im, order);
}

static slot natural_value(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    switch (t->kind) {
    case TERM_NUMBER:
    case TERM_GAUSS_NODE:
    case TERM_GAUSS_WEIGHT:
        return tape_constant(tape, t);
    case TERM_PI:
        return OP1(PI, 0);
    case TERM_MUL:
        return product_value(scene, t->arg[0], t->arg[1]);
    case TERM_POW:
        return power_value(scene, t->arg[0], t->arg[1]);
    case TERM_BINOMIAL:
        return scene_value(scene, expand_binomial(tape->terms, t));
    case TERM_CALL:
        return scene_call(scene, t, scene_value(scene, t->arg[t->arity - 1]), SLOT_ZERO);
    case TERM_IF:
        return conditional_value(scene, t);
    default:
        break;
    }
    if (t->kind >= TERM_NEG && t->kind <= TERM_FLOOR)
        return tape_op(tape, (enum arith_op)(ARITH_NEG + (t->kind - TERM_NEG)),
                       scene_value(scene, t->arg[0]), 0, 0);
    if (t->kind < TERM_ADD || t->kind > TERM_MAX)
        return SLOT_ANY; /* variables, integrals and the like are known only by their bounds */
    slot a = scene_value(scene, t->arg[0]);
    return tape_op(tape, (enum arith_op)(t->kind - TERM_ADD), a, scene_value(scene, t->arg[1]), 0);
}

slot scene_value(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    slot value = recall(&scene->slots, t, MEANING);
    if (value)
        return value;
    value = is_fixed(scene, t) ? scene_value(scene->fixed, t) : natural_value(scene, t);
    slot bound = recall(&scene->bounds, t, 0);
    return remember(&scene->slots, t, MEANING, bound ? OP2(MEET, value, bound) : value);
}

static slot nonzero(struct scene *scene, term t);

/* A sum of terms of one sign vanishes only if both do. */
static slot nonzero_sum(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    slot a = scene_value(scene, t->arg[0]);
    slot b = scene_value(scene, t->arg[1]);
    b = t->kind == TERM_SUB ? OP1(NEG, b) : b;
    slot one_sign =
        EITHER(OP2(AT_MOST, SLOT_ZERO, OP2(MIN, a, b)), OP2(AT_MOST, OP2(MAX, a, b), SLOT_ZERO));
    slot first = nonzero(scene, t->arg[0]);
    return BOTH(one_sign, EITHER(first, nonzero(scene, t->arg[1])));
}

static slot nonzero_call(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    struct terms *terms = tape->terms;
    term a = t->arg[0];
    if (CALLS(t, SIN))
        return BOTH(nonzero(scene, a), scene_sure(scene, AND(LESS(a, PI), LESS(NEG(PI), a))));
    if (CALLS(t, COS))
        return scene_sure(scene,
                          AND(LESS(a, DIV(PI, NUMBER(2))), LESS(DIV(NEG(PI), NUMBER(2)), a)));
    term factor = CALLS(t, LOG) ? less_one(terms, a) : formula_at(terms, t->function->vanishes, t);
    return factor ? nonzero(scene, factor) : SLOT_ZERO;
}

static slot nonzero_by_form(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    switch (t->kind) {
    case TERM_CALL:
        return nonzero_call(scene, t);
    case TERM_ADD:
    case TERM_SUB:
        return nonzero_sum(scene, t);
    case TERM_MUL:
    case TERM_MIN:
    case TERM_MAX:
        return BOTH(nonzero(scene, t->arg[0]), nonzero(scene, t->arg[1]));
    case TERM_NEG:
    case TERM_ABS:
    case TERM_DIV:
    case TERM_POW:
        return nonzero(scene, t->arg[0]);
    default:
        return SLOT_ZERO;
    }
}

/* Certain only if t is not zero where it has a value. This is how open ends are known. */
static slot nonzero(struct scene *scene, term t)
{
    struct tape *tape = scene->tape;
    if (t->kind == TERM_NUMBER)
        return literal_sign(t) ? SLOT_ONE : SLOT_ZERO;
    if (recall(&scene->facts, t, NONZERO))
        return SLOT_ONE;
    slot known = recall(&scene->slots, t, NONZERO);
    if (known)
        return known;
    remember(&scene->slots, t, NONZERO, SLOT_ZERO);
    slot by_form = is_fixed(scene, t) ? nonzero(scene->fixed, t) : nonzero_by_form(scene, t);
    return remember(&scene->slots, t, NONZERO,
                    EITHER(by_form, POSITIVE(OP1(ABS, scene_value(scene, t)))));
}

static slot sure_order(struct scene *scene, enum arith_op order, term a, term b)
{
    struct tape *tape = scene->tape;
    slot low = scene_value(scene, a);
    slot sure = tape_op(tape, order, low, scene_value(scene, b), 0);
    term gap = scene->bounds.count ? term_minus(tape->terms, b, a) : NULL;
    if (gap && recall(&scene->bounds, gap, 0))
        sure = EITHER(sure, tape_op(tape, order, SLOT_ZERO, scene_value(scene, gap), 0));
    return sure;
}

static slot sure_comparison(struct scene *scene, term p)
{
    struct tape *tape = scene->tape;
    term a = p->arg[0];
    term b = p->arg[1];
    /* floor(u) <= u < floor(u) + 1 */
    if (p->kind == TERM_AT_MOST
            ? a->kind == TERM_FLOOR && a->arg[0] == b
            : p->kind == TERM_LESS && b->kind == TERM_ADD && b->arg[1] == tape->terms->one &&
                  b->arg[0]->kind == TERM_FLOOR && b->arg[0]->arg[0] == a)
        return SLOT_ONE;
    if (p->kind == TERM_AT_MOST || p->kind == TERM_EQUAL) {
        slot up = a == b ? SLOT_ONE : sure_order(scene, ARITH_AT_MOST, a, b);
        return p->kind == TERM_AT_MOST || a == b ? up
                                                 : BOTH(up, sure_order(scene, ARITH_AT_MOST, b, a));
    }
    slot up = sure_order(scene, ARITH_LESS, a, b);
    slot apart = scene->narrowed ? nonzero(scene, term_minus(tape->terms, b, a)) : SLOT_ZERO;
    if (p->kind == TERM_LESS)
        return EITHER(up, BOTH(apart, sure_order(scene, ARITH_AT_MOST, a, b)));
    return EITHER(EITHER(up, apart), sure_order(scene, ARITH_LESS, b, a));
}

static slot sure_by_form(struct scene *scene, term p)
{
    struct tape *tape = scene->tape;
    if (term_is_comparison(p))
        return sure_comparison(scene, p);
    if (p->kind == TERM_AND || p->kind == TERM_OR) {
        slot left = scene_sure(scene, p->arg[0]);
        slot right = scene_sure(scene, p->arg[1]);
        return p->kind == TERM_AND ? BOTH(left, right) : EITHER(left, right);
    }
    return p->kind == TERM_TRUE ? SLOT_ONE : SLOT_ZERO;
}

slot scene_sure(struct scene *scene, term p)
{
    if (recall(&scene->facts, p, MEANING))
        return SLOT_ONE;
    slot known = recall(&scene->slots, p, MEANING);
    if (known)
        return known;
    return remember(&scene->slots, p, MEANING,
                    is_fixed(scene, p) ? scene_sure(scene->fixed, p) : sure_by_form(scene, p));
}

slot scene_holds(struct scene *scene, term p)
{
    struct tape *tape = scene->tape;
    slot defined = scene_sure(scene, domain_of(tape->terms, p));
    return EITHER(scene->empty, BOTH(defined, scene_sure(scene, p)));
}

void scene_narrow(struct scene *scene, term t, slot bound)
{
    struct tape *tape = scene->tape;
    if (t->kind == TERM_NUMBER)
        return;
    slot earlier = recall(&scene->bounds, t, 0);
    remember(&scene->bounds, t, 0, earlier ? OP2(MEET, earlier, bound) : bound);
    if (scene->slots.count)
        scene->slots = (struct table){.arena = tape->arena};
}

/* a <= b */
static void narrow_order(struct scene *scene, term a, term b)
{
    struct tape *tape = scene->tape;
    struct terms *terms = tape->terms;
    slot low = scene_value(scene, a);
    slot high = scene_value(scene, b);
    if (a->variables ||
        (a->kinds & (TERM_BIT(TERM_RANGE) | TERM_BIT(TERM_NAMED) | TERM_BIT(TERM_SEQUENCE) |
                     TERM_BIT(TERM_MATRIX) | TERM_BIT(TERM_LAW))))
        scene_narrow(scene, a, OP1(BELOW, a->integer ? OP1(FLOOR, high) : high));
    if (b->variables ||
        (b->kinds & (TERM_BIT(TERM_RANGE) | TERM_BIT(TERM_NAMED) | TERM_BIT(TERM_SEQUENCE) |
                     TERM_BIT(TERM_MATRIX) | TERM_BIT(TERM_LAW))))
        scene_narrow(scene, b, OP1(ABOVE, b->integer ? OP1(NEG, OP1(FLOOR, OP1(NEG, low))) : low));
    scene_narrow(scene, term_minus(terms, b, a), OP1(ABOVE, SLOT_ZERO));
    scene_narrow(scene, term_minus(terms, a, b), OP1(BELOW, SLOT_ZERO));
}

static void note_fact(struct scene *scene, term p)
{
    struct terms *terms = scene->tape->terms;
    if (recall(&scene->facts, p, MEANING))
        return;
    remember(&scene->facts, p, MEANING, SLOT_ONE);
    if (p->kind == TERM_AND) {
        note_fact(scene, p->arg[0]);
        note_fact(scene, p->arg[1]);
    } else if (p->kind == TERM_LESS || p->kind == TERM_UNEQUAL) {
        remember(&scene->facts, term_minus(terms, p->arg[0], p->arg[1]), NONZERO, SLOT_ONE);
        remember(&scene->facts, term_minus(terms, p->arg[1], p->arg[0]), NONZERO, SLOT_ONE);
    }
}

/* Bounds on variables go first, so that the other facts gain from them. */
static unsigned turn_of(term p)
{
    if (!term_is_comparison(p) || p->kind == TERM_UNEQUAL)
        return 2;
    term a = p->arg[0];
    term b = p->arg[1];
    return !((a->kind == TERM_VARIABLE && !b->variables) ||
             (b->kind == TERM_VARIABLE && !a->variables));
}

void scene_assume(struct scene *scene, const term *facts, size_t count)
{
    struct tape *tape = scene->tape;
    scene->narrowed = true;
    for (unsigned turn = 0; turn < 3; turn++)
        for (size_t i = 0; i < count; i++) {
            term p = facts[i];
            if (turn_of(p) != turn || is_fixed(scene, p))
                continue;
            scene->empty = EITHER(scene->empty, scene_sure(scene, term_not(tape->terms, p)));
            note_fact(scene, p);
            note_fact(scene, domain_of(tape->terms, p));
            if (turn < 2)
                narrow_order(scene, p->arg[0], p->arg[1]);
            if (p->kind == TERM_EQUAL)
                narrow_order(scene, p->arg[1], p->arg[0]);
            if (turn == 2)
                scene->slots = (struct table){.arena = tape->arena};
        }
}

#include "checker/enclosure/tape.h"

#include <stdlib.h>
#include <string.h>

unsigned tape_operand_count(uint32_t op)
{
    if (op <= ARITH_AT_MOST)
        return 2;
    return op <= ARITH_SELECT ? 3 : op < ARITH_PI;
}

static slot *place_of(const struct tape *tape, const struct tape_node *node)
{
    const struct instruction *code = &node->code;
    uint64_t hash =
        hash_mix(hash_mix((uintptr_t)node->constant, (uint64_t)code->op << 32 | code->a),
                 (uint64_t)code->b << 32 | code->c);
    for (;; hash++) {
        slot *place = &tape->index[hash & (2 * tape->capacity - 1)];
        const struct tape_node *other = &tape->nodes[*place];
        if (!*place ||
            (other->code.op == code->op && other->code.a == code->a && other->code.b == code->b &&
             other->code.c == code->c && other->constant == node->constant))
            return place;
    }
}

static void grow(struct tape *tape)
{
    tape->capacity = tape->capacity ? 4 * tape->capacity : 64;
    tape->nodes = reallocate(tape->nodes, tape->capacity, sizeof *tape->nodes);
    tape->index = reallocate(tape->index, 2 * tape->capacity, sizeof *tape->index);
    memset(tape->index, 0, 2 * tape->capacity * sizeof *tape->index);
    for (slot i = 1; i < tape->count; i++)
        *place_of(tape, &tape->nodes[i]) = i;
}

static slot append(struct tape *tape, struct tape_node node)
{
    if (tape->count == tape->capacity)
        grow(tape);
    slot *place = place_of(tape, &node);
    if (*place)
        return *place;
    if (tape->count % 4096 == 0 && terms_stopped(tape->terms))
        return SLOT_ANY;
    if (tape->count >= TAPE_MAX_LENGTH) {
        tape->terms->exhausted = stopped_by_memory;
        return SLOT_ANY;
    }
    node.code.out = *place = (slot)tape->count++;
    tape->nodes[*place] = node;
    return *place;
}

static void release(void *resource)
{
    struct tape *tape = resource;
    free(tape->nodes);
    free(tape->index);
}

struct tape *tape_create(struct terms *terms, struct arena *arena)
{
    struct tape *tape = ARENA_NEW(arena, struct tape, 1);
    *tape = (struct tape){.terms = terms, .arena = arena, .count = 1};
    grow(tape);
    arena_defer(arena, release, tape);
    tape->nodes[0] = (struct tape_node){0};
    tape_constant(tape, terms->zero);
    tape_constant(tape, terms->one);
    append(tape, (struct tape_node){.code.op = TAPE_INPUT}); /* never loaded, so the whole line */
    return tape;
}

slot tape_input(struct tape *tape)
{
    return append(tape, (struct tape_node){.code = {.op = TAPE_INPUT, .a = (slot)tape->count},
                                           .varies = true});
}

slot tape_constant(struct tape *tape, term constant)
{
    return append(tape, (struct tape_node){.code.op = TAPE_CONSTANT, .constant = constant});
}

/* An earlier slot that holds the result, or 0. */
static slot shortcut(struct tape *tape, enum arith_op op, slot a, slot b, slot c)
{
    switch (op) {
    case ARITH_ADD:
        return a == SLOT_ZERO ? b : b == SLOT_ZERO ? a : 0;
    case ARITH_SUB:
        return b == SLOT_ZERO ? a : a == SLOT_ZERO ? OP1(NEG, b) : 0;
    case ARITH_MUL:
        return a == SLOT_ZERO || b == SLOT_ONE ? a : b == SLOT_ZERO || a == SLOT_ONE ? b : 0;
    case ARITH_DIV:
        return a == SLOT_ZERO || b == SLOT_ONE ? a : 0;
    case ARITH_MUL_ADD:
        return a <= SLOT_ONE || b <= SLOT_ONE || c == SLOT_ZERO ? OP2(ADD, OP2(MUL, a, b), c) : 0;
    case ARITH_MEET:
        return a == SLOT_ANY ? b : b == SLOT_ANY || a == b ? a : 0;
    case ARITH_HULL:
        return a == b ? a : 0;
    case ARITH_SELECT:
        return a == SLOT_ONE || b == c ? b : a == SLOT_ZERO ? c : 0;
    case ARITH_POWER:
        return a <= SLOT_ONE ? a : 0;
    case ARITH_NEG:
        return a == SLOT_ZERO ? a : tape->nodes[a].code.op == op ? tape->nodes[a].code.a : 0;
    default:
        return 0;
    }
}

/* What `a` is the negative of, or 0. */
static slot negated(const struct tape *tape, slot a)
{
    return tape->nodes[a].code.op == ARITH_NEG ? tape->nodes[a].code.a : 0;
}

/* Moves a sign outward, until a sum takes it in. Rounding is symmetric, so no result changes. */
static slot without_sign(struct tape *tape, enum arith_op op, slot a, slot b)
{
    slot minus_a = negated(tape, a);
    slot minus_b = op <= ARITH_DIV ? negated(tape, b) : 0;
    switch (op) {
    case ARITH_ADD:
        return minus_b ? OP2(SUB, a, minus_b) : minus_a ? OP2(SUB, b, minus_a) : 0;
    case ARITH_SUB:
        return minus_b ? OP2(ADD, a, minus_b) : minus_a ? OP1(NEG, OP2(ADD, minus_a, b)) : 0;
    case ARITH_MUL:
    case ARITH_DIV:
        return minus_b   ? OP1(NEG, tape_op(tape, op, a, minus_b, 0))
               : minus_a ? OP1(NEG, tape_op(tape, op, minus_a, b, 0))
                         : 0;
    case ARITH_POWER:
        return minus_a && b % 2 == 0 ? OP2(POWER, minus_a, b) : 0;
    case ARITH_ABS:
        return minus_a ? OP1(ABS, minus_a) : 0;
    default:
        return 0;
    }
}

slot tape_op(struct tape *tape, enum arith_op op, slot a, slot b, slot c)
{
    slot known = shortcut(tape, op, a, b, c);
    known = known ? known : without_sign(tape, op, a, b);
    if (known)
        return known;
    bool swap = a > b && (op == ARITH_ADD || op == ARITH_MUL);
    struct tape_node node = {.code = {.op = op, .a = swap ? b : a, .b = swap ? a : b, .c = c}};
    slot operands[] = {a, b, c};
    for (unsigned i = 0; i < tape_operand_count(op); i++)
        node.varies |= tape->nodes[operands[i]].varies;
    return append(tape, node);
}

slot tape_and(struct tape *tape, slot a, slot b)
{
    if (a == SLOT_ZERO || b == SLOT_ONE || a == b)
        return a;
    return b == SLOT_ZERO || a == SLOT_ONE ? b : OP2(MIN, a, b);
}

slot tape_or(struct tape *tape, slot a, slot b)
{
    if (a == SLOT_ONE || b == SLOT_ZERO || a == b)
        return a;
    return b == SLOT_ONE || a == SLOT_ZERO ? b : OP2(MAX, a, b);
}

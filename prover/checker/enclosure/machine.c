#include "checker/enclosure/machine.h"

#include "checker/arith/gauss.h"

#include <stdlib.h>
#include <string.h>

enum { ONE_LIMB_PRECISION = 63, POLL_EVERY = 4096, LONGEST_RUN = 16384 };
enum { REGISTER_BYTES = 192, WORTH_ASKING = 1 << 22 };

static const uint32_t constant_done = UINT32_MAX;

static void release(void *resource)
{
    struct machine *machine = resource;
    machine->arithmetic->destroy(machine->registers);
    free(machine->stamps);
}

struct machine *machine_create(const struct tape *tape, struct arena *arena,
                               const struct arithmetic *fast, long precision)
{
    struct machine *machine = ARENA_NEW(arena, struct machine, 1);
    *machine = (struct machine){
        .tape = tape,
        .arithmetic = fast && precision == BASE_PRECISION ? fast : &arith_mpfi,
        .arena = arena,
        .deadline = &tape->terms->deadline,
        .precision = precision < ONE_LIMB_PRECISION ? ONE_LIMB_PRECISION : precision,
        .sequence = 1};
    bool precise = precision > BASE_PRECISION;
    machine->bits = machine->precision + (precise ? ARITH_LOOSE_BITS : 0);
    machine->registers = machine->arithmetic->create(machine->bits);
    if (precise && machine->bits <= ARITH_MAX_PRECISION)
        arith_mpfi_loosen(machine->registers);
    arena_defer(arena, release, machine);
    return machine;
}

void machine_loosen(struct machine *machine)
{
    if (machine->arithmetic == &arith_mpfi && machine->precision == ONE_LIMB_PRECISION)
        arith_mpfi_loosen(machine->registers);
}

void machine_begin(struct machine *machine)
{
    machine->sequence++;
}

static void load_constant(struct machine *machine, slot to, term constant)
{
    const struct arithmetic *arithmetic = machine->arithmetic;
    if (constant->kind == TERM_NUMBER) {
        arithmetic->load_rational(machine->registers, to, constant->number);
        return;
    }
    long n = 0;
    long i = 0;
    mpfi_t node;
    mpfi_t weight;
    mpfi_init2(node, machine->precision);
    mpfi_init2(weight, machine->precision);
    if (term_to_long(constant->arg[0], &n) && term_to_long(constant->arg[1], &i) &&
        gauss_legendre((unsigned)n, (unsigned)i, machine->precision, node, weight))
        for (unsigned lane = 0; lane < arithmetic->lanes; lane++)
            arithmetic->load_lane(machine->registers, to, lane,
                                  constant->kind == TERM_GAUSS_NODE ? node : weight);
    mpfi_clear(node);
    mpfi_clear(weight);
}

static bool out_of_time(const struct machine *machine, slot at)
{
    return (machine->precision > SLOW_PRECISION || at % POLL_EVERY == 0) &&
           terms_stopped(machine->tape->terms);
}

static void require(struct machine *machine, struct program *program, slot at)
{
    if (machine->stamps[at] >= machine->sequence)
        return;
    const struct tape_node *node = &machine->tape->nodes[at];
    const struct instruction *code = &node->code;
    machine->stamps[at] = node->varies ? machine->sequence : constant_done;
    slot operands[] = {code->a, code->b, code->c};
    for (unsigned i = 0; i < 3 && i < tape_operand_count(code->op); i++)
        require(machine, program, operands[i]);

    if (code->op == TAPE_CONSTANT)
        load_constant(machine, at, node->constant);
    else if (code->op != TAPE_INPUT && node->varies)
        ARENA_PUSH(machine->arena, program->code, program->count, *code);
    else if (code->op != TAPE_INPUT && !out_of_time(machine, at))
        machine->arithmetic->run(machine->registers, code, 1);
}

/* If the registers would not fit, the store is exhausted, and small ones serve from then on. */
static void fit_in_memory(struct machine *machine, size_t count)
{
    size_t bytes = count * (size_t)(machine->precision / 4 + REGISTER_BYTES);
    if (bytes < WORTH_ASKING || memory_allows(machine->deadline, bytes))
        return;
    machine->tape->terms->exhausted = stopped_by_memory;
    machine->arithmetic->destroy(machine->registers);
    machine->bits = machine->precision = ONE_LIMB_PRECISION;
    machine->registers = machine->arithmetic->create(machine->bits);
}

void machine_require(struct machine *machine, struct program *program, slot output)
{
    size_t size = machine->tape->count;
    if (size > machine->size) {
        fit_in_memory(machine, size - machine->size);
        machine->arithmetic->reserve(machine->registers, size);
        machine->stamps = reallocate(machine->stamps, size, sizeof *machine->stamps);
        memset(machine->stamps + machine->size, 0,
               (size - machine->size) * sizeof *machine->stamps);
        machine->size = size;
    }
    require(machine, program, output);
}

void machine_run(struct machine *machine, const struct program *program)
{
    size_t stride = machine->precision > SLOW_PRECISION ? 1 : LONGEST_RUN;
    for (size_t done = 0; done < program->count && !(done && deadline_passed(machine->deadline));
         done += stride)
        machine->arithmetic->run(machine->registers, program->code + done,
                                 program->count - done < stride ? program->count - done : stride);
}

void machine_load(struct machine *machine, slot input, const double *lo, const double *hi)
{
    if (input < machine->size) /* a later input serves no program yet */
        machine->arithmetic->load(machine->registers, input, lo, hi);
}

void machine_fill(struct machine *machine, slot input, double lo, double hi)
{
    struct lanes value;
    for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++) {
        value.lo[lane] = lo;
        value.hi[lane] = hi;
    }
    machine_load(machine, input, value.lo, value.hi);
}

void machine_read(const struct machine *machine, slot output, struct lanes *value)
{
    machine->arithmetic->read(machine->registers, output, value->lo, value->hi);
}

unsigned machine_certain(const struct machine *machine, slot truth)
{
    struct lanes value;
    machine_read(machine, truth, &value);
    unsigned certain = 0;
    for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++)
        certain |= (unsigned)(value.lo[lane] >= 1) << lane;
    return certain;
}

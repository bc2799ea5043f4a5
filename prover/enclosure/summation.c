#include "enclosure/summation.h"

#include "enclosure/parcel.h"
#include "exact/domain.h"
#include "exact/expand.h"
#include "term/substitute.h"

#include <stdlib.h>

/* Short runs keep the rounding errors of a running sum small. */
enum { RUN_LENGTH = 32 };
enum { MOST_SUMMANDS = 1 << 30, RUNS_IN_A_BLOCK = 512, BLOCKS_FOR_EACH_THREAD = 4 };

struct summation {
    struct machine *machine;
    struct program program;
    slot index, counts, sum, defined;
};

static struct summation *prepare(struct head_problem problem, const struct arithmetic *fast,
                                 struct arena *arena)
{
    struct region *region = problem.region;
    struct terms *terms = region->terms;
    struct tape *tape = tape_create(terms, arena);
    struct summation *s = ARENA_NEW(arena, struct summation, 1);
    s->machine = machine_create(tape, arena, fast, problem.precision);
    term k = term_variable(terms, "index of a sum", true);
    term f = head_operand(terms, TERM_SUM, term_open(terms, problem.head->arg[0], k));
    struct scene *scene = scene_create(tape, region_scene(region, tape), k);
    s->index = tape_input(tape);
    s->counts = tape_input(tape);
    s->sum = tape_input(tape);
    scene_narrow(scene, k, s->index);
    s->defined = scene_sure(scene, domain_of(terms, f));
    slot next = OP3(MUL_ADD, s->counts, scene_value(scene, f), s->sum);
    machine_require(s->machine, &s->program, s->defined);
    machine_require(s->machine, &s->program, next);
    ARENA_PUSH(tape->arena, s->program.code, s->program.count,
               ((struct instruction){.op = ARITH_COPY, .out = s->sum, .a = next}));
    return s;
}

/* Adds up to RUN_LENGTH terms in each lane, and moves `*first` past them. */
static bool add_run(struct summation *s, long *first, long last, mpfi_ptr part, mpfi_ptr total)
{
    struct machine *machine = s->machine;
    unsigned lanes = machine->arithmetic->lanes;
    machine_fill(machine, s->sum, 0, 0);
    for (unsigned i = 0; i < RUN_LENGTH && *first <= last; i++) {
        double index[ARITH_MAX_LANES];
        double counts[ARITH_MAX_LANES];
        for (unsigned lane = 0; lane < lanes; lane++, ++*first) {
            index[lane] = (double)(*first <= last ? *first : last);
            counts[lane] = *first <= last;
        }
        machine_load(machine, s->index, index, index);
        machine_load(machine, s->counts, counts, counts);
        machine_run(machine, &s->program);
        if (machine_certain(machine, s->defined) != (1U << lanes) - 1)
            return false;
    }
    for (unsigned lane = 0; lane < lanes; lane++) {
        machine->arithmetic->read_lane(machine->registers, s->sum, lane, part);
        if (!mpfi_bounded_p(part))
            return false;
        mpfi_add(total, total, part);
    }
    return !terms_stopped(machine->tape->terms);
}

/* The output is the block's sum, and is whole only if each term has a value and a bound. */
static bool add_block(void *bench, struct cursor input, struct spool *output)
{
    struct summation *s = bench;
    long first = (long)cursor_number(&input);
    long last = (long)cursor_number(&input);
    mpfi_t part;
    mpfi_t total;
    mpfi_init2(part, s->machine->precision);
    mpfi_init2(total, s->machine->precision + TOTAL_GUARD_BITS);
    mpfi_set_ui(total, 0);
    bool added = true;
    while (added && first <= last)
        added = add_run(s, &first, last, part, total);
    interval_pack(&output->tail, total);
    mpfi_clear(part);
    mpfi_clear(total);
    return added;
}

static void *make_summation(const struct order *order, struct crew *crew, struct arena *arena)
{
    (void)crew;
    return prepare(head_problem_unpack(cursor_of(order->description), order->deadline, arena),
                   order->fast, arena);
}

const struct craft summand_craft = {.make_bench = make_summation, .run = add_block};

static bool add_blocks(struct queue *queue, size_t window, long length, long first, long last,
                       mpfi_ptr total)
{
    mpfi_set_ui(total, 0);
    bool added = true;
    for (size_t under_way = 0; added && (first <= last || under_way); under_way--) {
        for (; first <= last && under_way < window; first += length, under_way++) {
            struct bytes block = {0};
            bytes_add_number(&block, (uint64_t)first);
            bytes_add_number(&block, (uint64_t)(last - first < length ? last : first + length - 1));
            queue_put(queue, block);
        }
        struct spool output;
        if ((added = queue_take(queue, &output)))
            interval_add_packed(total, spool_load(&output));
        spool_clear(&output);
    }
    return added;
}

bool summation_enclose(struct region *region, term sum, const struct arithmetic *fast,
                       struct crew *crew, long precision, mpfi_ptr total)
{
    term range = sum->arg[0];
    long first = 0;
    long last = 0;
    long weight = 1 + precision / 64 * (precision / 64);
    if (range->arg[2]->kind != TERM_WHERE || !term_to_long(range->arg[0], &first) ||
        !term_to_long(range->arg[1], &last) || (labs(first) | labs(last)) >> 52 ||
        last - first > MOST_SUMMANDS / weight)
        return false;
    struct arena scratch = {0};
    struct head_problem problem = {region, sum, precision};
    struct summation *s = prepare(problem, fast, &scratch);
    struct order order = {&summand_craft, s, .fast = fast, .deadline = region->terms->deadline};
    head_problem_pack(&order.description, problem);
    struct queue *queue = queue_open(crew, order);
    long lanes = s->machine->arithmetic->lanes;
    bool added =
        add_blocks(queue, BLOCKS_FOR_EACH_THREAD * crew_width(crew),
                   RUN_LENGTH * lanes * lanes * (1 + RUNS_IN_A_BLOCK / weight), first, last, total);
    queue_close(queue);
    arena_clear(&scratch);
    return added && mpfi_bounded_p(total);
}

#include "checker/enclosure/summation.h"

#include "checker/arith/special.h"
#include "checker/enclosure/tally.h"
#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

#include <stdlib.h>

/* Short runs keep the rounding errors of a running sum small. */
enum { RUN_LENGTH = 32 };
enum { MOST_SUMMANDS = 1 << 30 };

/* Makes inputs of the arithmetical functions of k, which a sieve gives far more quickly. */
static void use_sieves(struct summation *s, struct scene *scene, term k, term *f, term *domain)
{
    struct terms *terms = scene->tape->terms;
    struct arena *arena = scene->tape->arena;
    const term *ends = s->problem.head->arg[0]->arg;
    if (ends[1]->kind == TERM_NUMBER && AT_MOST(NUMBER(1L << SIEVE_BITS), ends[1]) == terms->truth)
        return;
    struct region *inside = region_assume(region_copy(s->problem.region, arena),
                                          AND(AT_MOST(terms->one, k), AT_MOST(ends[0], k)));
    term whole = *f;
    struct term_list calls = {0};
    term_collect(arena, &calls, whole, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count && s->sieved_count < MOST_SIEVES; i++) {
        term call = calls.items[i];
        /* An input always has a value, and `$defined` could tell if the call had none. */
        if (!call->function->exact || call->arity > 1 || call->arg[0] != k ||
            (!call->total && literal_sign(ends[0]) <= 0))
            continue;
        struct sieved *sieved = &s->sieved[s->sieved_count++];
        *sieved = (struct sieved){&call->function->enclosure->arithmetical, -SEGMENT_LENGTH,
                                  ARENA_NEW(arena, long, SEGMENT_LENGTH), tape_input(scene->tape)};
        term usual = term_replace(terms, whole, call, NUMBER(sieved->function->usual));
        if (region_shows(inside, EQUAL(usual, NUMBER(s->product)), BASE_PRECISION))
            s->support = sieved;
        term value = term_variable(terms, arena_format(arena, "sieved %zu", i), true);
        scene_narrow(scene, value, sieved->input);
        *f = term_replace(terms, *f, call, value);
        *domain = term_replace(terms, *domain, call, value);
    }
}

static void accumulate(struct summation *s, struct tape *tape, struct program *program, slot total,
                       slot member)
{
    slot next = tape_op(tape, s->product ? ARITH_MUL : ARITH_ADD, member, total, 0);
    machine_require(s->machine, program, next);
    ARENA_PUSH(tape->arena, program->code, program->count,
               ((struct instruction){.op = ARITH_COPY, .out = total, .a = next}));
}

struct summation *summation_create(struct head_problem problem, const struct arithmetic *fast,
                                   struct arena *arena)
{
    struct terms *terms = problem.region->terms;
    struct tape *tape = tape_create(terms, arena);
    struct summation *s = ARENA_NEW(arena, struct summation, 1);
    *s = (struct summation){problem, machine_create(tape, arena, fast, problem.precision),
                            .product = problem.head->kind == TERM_PRODUCT};
    machine_loosen(s->machine);
    term k = term_variable(terms, "index of a sum", true);
    term f = head_operand(terms, problem.head->kind, term_open(terms, problem.head->arg[0], k));
    term domain = domain_of(terms, f);
    struct scene *scene = region_scene(problem.region, tape);
    scene_narrow(scene, k, s->index = tape_input(tape));
    s->counts = tape_input(tape);
    s->sum = tape_input(tape);
    s->reach = tape_input(tape);
    use_sieves(s, scene, k, &f, &domain);
    slot nothing = s->product ? SLOT_ONE : SLOT_ZERO;
    slot member = s->member = OP3(SELECT, s->counts, scene_value(scene, f), nothing);
    slot perhaps = OP2(HULL, member, nothing);
    s->defined = scene_sure(scene, domain);
    machine_require(s->machine, &s->program, member);
    accumulate(s, tape, s->machine->arithmetic->lanes > 1 ? &s->program : &s->reaching, s->sum,
               member);
    machine_require(s->machine, &s->defining, s->defined);
    accumulate(s, tape, &s->reaching, s->reach, perhaps);
    return s;
}

/* Below 1, the indicator of the primes is 0, and the others are not asked for. */
static long sieved_at(struct sieved *sieved, long n)
{
    if (n >= 1 && (n < sieved->first || n >= sieved->first + SEGMENT_LENGTH))
        sieved->function->sieve(sieved->values, sieved->first = n);
    return n >= 1 ? sieved->values[n - sieved->first] : 0;
}

/* Loads the next terms that count, and moves `*first` past them. Returns how many there are. */
static unsigned load_terms(struct summation *s, long *first, long last)
{
    double rows[2 + MOST_SIEVES][ARITH_MAX_LANES];
    unsigned count = 0;
    long n = *first;
    for (; n <= last && count < s->machine->arithmetic->lanes; n++) {
        if (s->support && n >= 1 && sieved_at(s->support, n) == s->support->function->usual)
            continue;
        for (size_t i = 0; i < s->sieved_count; i++)
            rows[2 + i][count] = (double)sieved_at(&s->sieved[i], n);
        rows[0][count] = (double)n;
        rows[1][count++] = 1;
    }
    *first = n;
    for (size_t i = 0; count && i < 2 + s->sieved_count; i++) {
        for (unsigned lane = count; lane < s->machine->arithmetic->lanes; lane++)
            rows[i][lane] = i == 1 ? 0 : rows[i][0];
        slot input = i > 1 ? s->sieved[i - 2].input : i ? s->counts : s->index;
        machine_load(s->machine, input, rows[i], rows[i]);
    }
    return count;
}

void summation_join(const struct summation *s, mpfi_ptr total, mpfi_srcptr part)
{
    (s->product ? mpfi_mul : mpfi_add)(total, total, part);
}

/* Runs after the program of the terms. */
static bool has_values(struct summation *s)
{
    machine_run(s->machine, &s->defining);
    return machine_certain(s->machine, s->defined) == (1U << s->machine->arithmetic->lanes) - 1;
}

/* Often one enclosure shows that all the terms have values. */
static bool has_values_throughout(struct summation *s, long first, long last)
{
    if (s->sieved_count || last - first < RUN_LENGTH)
        return false;
    machine_fill(s->machine, s->index, (double)first, (double)last);
    machine_run(s->machine, &s->program);
    return has_values(s);
}

/* Adds up to RUN_LENGTH terms in each lane, and moves `*first` past them. */
static bool add_run(struct summation *s, long *first, long last, bool defined,
                    struct tally tallies[2])
{
    struct machine *machine = s->machine;
    unsigned lanes = machine->arithmetic->lanes;
    bool reaches = tallies[1].total;
    bool singly = lanes == 1 && !reaches;
    unsigned used = 0;
    machine_fill(machine, s->sum, s->product, s->product);
    machine_fill(machine, s->reach, s->product, s->product);
    for (unsigned i = 0, count = 0; i < RUN_LENGTH && (count = load_terms(s, first, last)); i++) {
        used = count > used ? count : used;
        machine_run(machine, &s->program);
        if (reaches)
            machine_run(machine, &s->reaching);
        if ((!defined && !has_values(s)) || (singly && !tally_take(tallies, s->member, 0)))
            return false;
    }
    for (unsigned i = 0; !singly && i < 1U + reaches; i++)
        for (unsigned lane = 0; lane < used; lane++)
            if (!tally_take(&tallies[i], i ? s->reach : s->sum, lane))
                return false;
    return !terms_stopped(machine->tape->terms);
}

bool summation_reach(struct summation *s, long first, long last, mpfi_ptr total, mpfi_ptr reach)
{
    struct tally tallies[2];
    tally_start(&tallies[0], s->machine, total, s->product);
    tally_start(&tallies[1], s->machine, reach, s->product);
    bool added = !s->sieved_count || last < 1L << SIEVE_BITS;
    bool defined = has_values_throughout(s, first, last);
    while (added && first <= last)
        added = add_run(s, &first, last, defined, tallies);
    tally_finish(&tallies[0]);
    tally_finish(&tallies[1]);
    return added && mpfi_bounded_p(total) && !terms_stopped(s->machine->tape->terms);
}

bool summation_add(struct summation *s, long first, long last, mpfi_ptr total)
{
    return summation_reach(s, first, last, total, NULL);
}

bool summation_ends(struct head_problem problem, long *first, long *last)
{
    term range = problem.head->arg[0];
    long weight = 1 + problem.precision / 64 * (problem.precision / 64);
    return range->arg[2]->kind == TERM_WHERE && term_to_long(range->arg[0], first) &&
           term_to_long(range->arg[1], last) && !((labs(*first) | labs(*last)) >> 52) &&
           *last - *first <= MOST_SUMMANDS / weight;
}

#include "fast/binary64/paths.h"

#include "checker/base/table.h"

#include <float.h>
#include <pthread.h>
#include <string.h>

/* Each result shows a machine that ignores the rounding mode or flushes subnormals to zero, or a
 * compiler that moved a negation across a rounding. */
static const struct probe {
    enum arith_op op;
    double a, b, result[2];
} probes[] = {
    {ARITH_ADD, 1, 0x1p-60, {1, 0x1.0000000000001p0}},
    {ARITH_SUB, 1, 0x1p-60, {0x1.fffffffffffffp-1, 1}},
    {ARITH_MUL,
     0x1.0000000000001p0,
     -0x1.0000000000001p0,
     {-0x1.0000000000003p0, -0x1.0000000000002p0}},
    {ARITH_DIV, 1, 3, {0x1.5555555555555p-2, 0x1.5555555555556p-2}},
    {ARITH_SQRT, 3, 0, {0x1.bb67ae8584caap0, 0x1.bb67ae8584cabp0}},
    {ARITH_FLOOR, -0.25, 0, {-1, -1}},
    {ARITH_MUL, DBL_MIN, 0x1.8p-52, {0x1p-1074, 0x1p-1073}},
    {ARITH_MUL, 0x1p-1074, 0x1p52, {DBL_MIN, DBL_MIN}},
};

static void load_point(const struct arithmetic *path, struct registers *registers, uint32_t to,
                       double value)
{
    double ends[ARITH_MAX_LANES];
    for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++)
        ends[lane] = value;
    path->load(registers, to, ends, ends);
}

/* A machine that flushes subnormals also compares them as zero. */
static uint64_t bits_of(double x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

static bool gives_known_bits(const struct arithmetic *path)
{
    bool passed = true;
    struct registers *registers = path->create(0);
    path->reserve(registers, 2);
    for (const struct probe *p = probes; p < probes + sizeof probes / sizeof *probes; p++) {
        double lo[ARITH_MAX_LANES];
        double hi[ARITH_MAX_LANES];
        load_point(path, registers, 0, p->a);
        load_point(path, registers, 1, p->b);
        path->run(registers, &(struct instruction){.op = p->op, .out = 0, .a = 0, .b = 1}, 1);
        path->read(registers, 0, lo, hi);
        for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++)
            passed = passed && bits_of(lo[lane]) == bits_of(p->result[0]) &&
                     bits_of(hi[lane]) == bits_of(p->result[1]);
    }
    path->destroy(registers);
    return passed;
}

/* Results that are inexact, that overflow and that underflow. */
static const double operands[][2] = {{0.7, 1e-3}, {800, 1e307}, {-800, 1e-310}};

enum { OPERANDS = sizeof operands / sizeof *operands };

struct outcomes {
    struct outcome {
        double lo[ARITH_MAX_LANES], hi[ARITH_MAX_LANES];
    } items[OPERANDS * ARITH_OPS];
    size_t count;
};

/* Leaves out what MPFR computes anyway, special functions, which are made of the others, and
 * ARITH_SELECT, which needs a truth value. */
static void run_every_operation(const struct arithmetic *arithmetic, struct outcomes *outcomes)
{
    struct registers *registers = arithmetic->create(DBL_MANT_DIG);
    arithmetic->reserve(registers, 3);
    outcomes->count = 0;
    for (size_t i = 0; i < OPERANDS; i++) {
        load_point(arithmetic, registers, 0, operands[i][0]);
        load_point(arithmetic, registers, 1, operands[i][1]);
        for (enum arith_op op = 0; op < ARITH_OPS; op++) {
            if (arith_is_slow(op) || arith_is_special(op) || op == ARITH_SELECT)
                continue;
            struct instruction step = {.op = op, .out = 2, .b = op == ARITH_POWER ? 3 : 1};
            struct outcome *outcome = &outcomes->items[outcomes->count++];
            arithmetic->run(registers, &step, 1);
            arithmetic->read(registers, 2, outcome->lo, outcome->hi);
        }
    }
    arithmetic->destroy(registers);
}

bool binary64_contains_mpfr(const struct arithmetic *path)
{
    struct outcomes fast;
    struct outcomes precise;
    run_every_operation(path, &fast);
    run_every_operation(&arith_mpfi, &precise);
    for (size_t i = 0; i < fast.count; i++)
        for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++)
            if (!(fast.items[i].lo[lane] <= precise.items[i].lo[0] &&
                  precise.items[i].hi[0] <= fast.items[i].hi[lane]))
                return false;
    return true;
}

uint64_t binary64_digest(const struct arithmetic *path)
{
    struct outcomes outcomes;
    run_every_operation(path, &outcomes);
    uint64_t digest = 0;
    for (size_t i = 0; i < outcomes.count; i++)
        for (unsigned lane = 0; lane < ARITH_MAX_LANES; lane++)
            digest = hash_mix(hash_mix(digest, bits_of(outcomes.items[i].lo[lane])),
                              bits_of(outcomes.items[i].hi[lane]));
    return digest;
}

/* Asking MPFR would add a fifth to the time of a small proof. */
bool binary64_passes_self_test(const struct arithmetic *path)
{
    return gives_known_bits(path) &&
           (binary64_digest(path) == BINARY64_SOUND_DIGEST || binary64_contains_mpfr(path));
}

static const struct arithmetic *supported(enum binary64_path path)
{
    const struct arithmetic *paths[BINARY64_PATHS] = {0};
    /* The error bounds do not hold with wider intermediate results. */
#if defined BINARY64_BUILT && FLT_EVAL_METHOD == 0
    paths[PATH_PORTABLE] = &binary64_portable;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        paths[PATH_AVX512] = &binary64_avx512;
    if (__builtin_cpu_supports("avx2"))
        paths[PATH_AVX2] = &binary64_avx2;
#endif
#endif
    return paths[path];
}

const struct arithmetic *binary64_path(enum binary64_path path)
{
    const struct arithmetic *candidate = supported(path);
    return candidate && binary64_passes_self_test(candidate) ? candidate : NULL;
}

static const struct arithmetic *fastest;

static void choose_fastest(void)
{
    for (unsigned path = 0; path < BINARY64_PATHS && !fastest; path++)
        fastest = binary64_path(path);
}

const struct arithmetic *arith_binary64(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_fastest);
    return fastest;
}

/* The test vectors of IEEE 1788, if they lie beside the project. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "samples.h"

enum field { NAME, X_LO, X_HI, Y_LO, Y_HI, LO, HI, DEFINED, FIELDS };

static const struct {
    const char *name;
    enum arith_op op;
} functions[] = {
    {"abs", ARITH_ABS},     {"acos", ARITH_ACOS},   {"acosh", ARITH_ACOSH}, {"add", ARITH_ADD},
    {"asin", ARITH_ASIN},   {"asinh", ARITH_ASINH}, {"atan", ARITH_ATAN},   {"atanh", ARITH_ATANH},
    {"cbrt", ARITH_CBRT},   {"cos", ARITH_COS},     {"cosh", ARITH_COSH},   {"div", ARITH_DIV},
    {"exp", ARITH_EXP},     {"expm1", ARITH_EXPM1}, {"floor", ARITH_FLOOR}, {"log", ARITH_LOG},
    {"log1p", ARITH_LOG1P}, {"max", ARITH_MAX},     {"min", ARITH_MIN},     {"mul", ARITH_MUL},
    {"neg", ARITH_NEG},     {"pow", ARITH_POW},     {"pown", ARITH_POW},    {"recip", ARITH_DIV},
    {"sin", ARITH_SIN},     {"sinh", ARITH_SINH},   {"sqr", ARITH_POWER},   {"sqrt", ARITH_SQRT},
    {"sub", ARITH_SUB},     {"tan", ARITH_TAN},     {"tanh", ARITH_TANH},
};

static struct range range_at(char *const *fields, enum field first)
{
    return (struct range){strtod(fields[first], NULL), strtod(fields[first + 1], NULL)};
}

/* False for ceil, log2 and log10, which are no operations of a back end. */
static bool parse_sample(struct sample *sample, char *const *fields)
{
    *sample = (struct sample){.operands = {range_at(fields, X_LO), range_at(fields, Y_LO)}, .n = 2};
    if (strcmp(fields[NAME], "recip") == 0) {
        sample->operands[1] = sample->operands[0];
        sample->operands[0] = (struct range){1, 1};
    }
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        sample->op = functions[i].op;
        if (strcmp(fields[NAME], functions[i].name) == 0)
            return true;
    }
    return false;
}

Test(ieee1788, mpfi_is_tightest_and_binary64_encloses)
{
    FILE *file = fopen(SOURCE_ROOT "/../shared/suites/ieee1788.tsv", "r");
    if (!file)
        cr_skip_test("the vectors are not there");
    char line[1024];
    unsigned rows = 0;
    while (fgets(line, sizeof line, file)) {
        char *fields[FIELDS];
        char *rest = line;
        for (int i = 0; i < FIELDS; i++)
            fields[i] = strsep(&rest, "\t");
        struct sample sample;
        if (!fields[DEFINED] || strcmp(fields[DEFINED], "all") != 0 ||
            !parse_sample(&sample, fields))
            continue;
        struct range expected = range_at(fields, LO);
        struct range precise = evaluate_range(&arith_mpfi, sample);
        struct range fast = evaluate_range(arith_binary64(), sample);
        cr_expect(precise.lo == expected.lo && precise.hi == expected.hi, "%s", describe(sample));
        cr_expect(fast.lo <= expected.lo && expected.hi <= fast.hi, "%s", describe(sample));
        rows++;
    }
    fclose(file);
    cr_log_info("%u rows", rows);
    cr_assert_gt(rows, 0);
}

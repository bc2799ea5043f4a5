/* Checking and proving, from a test. */
#pragma once

#include "arith/samples.h"
#include "cases.h"

#include <criterion/criterion.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ONE_OF(array) ((array)[random_below(COUNT(array))])
#define TEXT(...) arena_format(&trial_arena, __VA_ARGS__)

/* Holds what these functions return, until trial_clear. */
extern struct arena trial_arena;
void trial_clear(void);

const char *with_all_replaced(const char *text, const char *from, const char *to);

struct outcome trial_check(const char *certificate, const struct arithmetic *fast,
                           FILE *transcript);

struct search_result {
    struct finding finding;
    const char *proof; /* NULL if undecided */
};

/* Searches as `enclose eval` does, and asserts that MPFI accepts the proof, if there is one. */
struct search_result trial_search(const char *formula, double seconds);

/* Runs the built programs, as a user would. */
#pragma once

#include "support/folder.h"

#include <stdio.h>
#include <string.h>
#include <sys/types.h>

#include <criterion/criterion.h>
#include <jansson.h>

extern const char enclose_program[], checker_program[];

struct process {
    pid_t id;
    FILE *output; /* a pipe */
    FILE *errors;
};

struct run {
    int status; /* 128 plus the signal, if one ended it */
    const char *out, *err;
};

/* `words` ends with NULL. Standard input is empty. */
struct process process_start(const char *const *words);
/* Gives the output that has not been read yet. */
struct run process_finish(struct process process);

/* Waits until so many files match the pattern and have some contents. */
void await_files(const char *pattern, size_t count);

#define START(...) process_start((const char *const[]){__VA_ARGS__, NULL})
#define RUN(...) process_finish(START(__VA_ARGS__))
#define ENCLOSE(...) RUN(enclose_program, __VA_ARGS__)
#define CHECKER(...) RUN(checker_program, __VA_ARGS__)
/* In the script, $0 is enclose and $1 is enclose-check. */
#define SHELL(script) RUN("sh", "-c", script, enclose_program, checker_program)

/* Asserts the exit status, and hands the run on. */
#define EXITS(status, run) run_exits(status, run, __FILE__, __LINE__)
struct run run_exits(int status, struct run run, const char *file, int line);

#define ASSERT_HAS(text, part) assert_occurrence(true, text, part, __FILE__, __LINE__)
#define ASSERT_LACKS(text, part) assert_occurrence(false, text, part, __FILE__, __LINE__)
void assert_occurrence(bool expected, const char *text, const char *part, const char *file,
                       int line);

/* Standard output, which must be one JSON object. */
json_t *run_json(struct run run);
/* A text of the item `index` in a list of that object; "" if it is absent. */
const char *json_field(const json_t *object, const char *list, size_t index, const char *key);

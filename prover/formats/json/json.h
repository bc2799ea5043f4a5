/* Results for programs: one JSON object. */
#pragma once

#include "checker/kernel/finding.h"

#include <jansson.h>

json_t *results_create(void);
/* `path` is that of the statement's file, or NULL. */
void results_add_finding(json_t *results, const struct finding *finding, const char *path);
void results_add_answer(json_t *results, const char *answer, const struct finding *finding,
                        const char *path);
/* Adds a text to the latest result, unless it is NULL. */
void results_annotate(json_t *results, const char *key, const char *text);
void results_annotate_lines(json_t *results, const char *key, const char *const *lines,
                            size_t count);
/* Adds to the latest result one reading of one link of its formula. */
void results_add_link(json_t *results, const struct finding *finding);
void results_add_assumption(json_t *results, const struct statement *statement, const char *path);
void results_add_omitted(json_t *results, const struct statement *statement, const char *path);
void results_add_definition(json_t *results, const struct definition *definition, const char *path);
void results_set_failure(json_t *results, const char *key, const struct diagnostic *error);
void results_print(FILE *out, const json_t *results);

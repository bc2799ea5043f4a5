/* The steps of a proof with their enclosures, for a reader. Nothing here bears on a verdict. */
#pragma once

#include "enclosure/boxes.h"
#include "kernel/rules.h"

/* `outer` is the region of the step before, whose facts are not repeated. */
void transcript_step(FILE *out, size_t line, enum rule_name rule, const struct application *step,
                     const struct region *outer);
/* `data` is the box, then the leaf's weights or choices. */
void transcript_box(FILE *out, struct box_model *model, enum box_test test, size_t axis,
                    const double *data);
void transcript_cell(FILE *out, const struct tree_node *leaf, const double *box, size_t axes,
                     mpfi_srcptr total);
void transcript_interval(FILE *out, const char *label, mpfi_srcptr value);

/* Long tables, whose columns are trees of conditionals on the number of the row. */
#pragma once

#include "search/engine/search.h"

enum { SHORT_RANGE = 2000 };

/* The longest range of t that is worth writing out: a short one, or the rows of a table. */
long longest_expansion(struct terms *terms, term t);
/* Whether natural enclosures show the goal. It leaves nothing behind in the region. */
bool is_evident(struct goal goal);

/* Decides the statements of a document, several at a time, and lists them in order. */
#pragma once

#include "cli/options.h"
#include "output/listing.h"
#include "output/writer.h"

/* Returns an outcome for each statement. `arena` owns them and their proofs. */
const struct outcome *decide_document(const struct document *document,
                                      const struct options *options, struct listing *listing,
                                      struct arena *arena);

/* Whether this is a statement to decide, and --only does not leave it out. */
bool is_selected(const struct statement *statement, const struct options *options);

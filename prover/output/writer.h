/* Writes the certificate that kernel/certificate.h reads. */
#pragma once

#include "output/standing.h"

/* What a run has for one statement. Zero stands for an omitted statement or an assumption. */
struct outcome {
    enum standing standing;
    char *proof; /* NULL unless the statement is settled */
    const struct finding *finding;
};

/* There is one outcome for each statement. Errors stay in the stream. */
void certificate_write(FILE *out, const struct document *document, const struct outcome *outcomes);

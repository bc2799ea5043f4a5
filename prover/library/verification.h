/* Replays a whole certificate with MPFI. */
#pragma once

#include "kernel/certificate.h"
#include "kernel/finding.h"
#include "work/crew.h"

/* Set the first four as wanted, and zero the rest. */
struct verification {
    const struct document *claims; /* that the certificate must hold, with none omitted */
    FILE *transcript;
    const atomic_bool *cancelled;
    struct crew *crew;

    struct certificate certificate;
    struct finding *findings; /* one for each statement; zero for those passed over */
    struct arena arena;
};

extern const struct craft replay_craft;

/* The findings mean nothing unless this succeeds. verification_clear must follow either way. */
bool verification_run(struct verification *verification, FILE *file, const char *name,
                      struct diagnostic *error);
void verification_clear(struct verification *verification);

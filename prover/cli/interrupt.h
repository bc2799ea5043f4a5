/* Ctrl-C and SIGTERM, as requests to stop and say what is known. */
#pragma once

#include <stdatomic.h>

/* From now on, those signals set the flag that this returns. */
const atomic_bool *interrupt_watch(void);
/* The signal that came, or 0. */
int interrupt_signal(void);

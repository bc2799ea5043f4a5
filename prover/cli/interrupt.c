#include "cli/interrupt.h"

#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3 };

static atomic_bool requested;
static atomic_int received;

static void request_stop(int number)
{
    atomic_store(&received, number);
    if (!atomic_exchange(&requested, true))
        alarm(GRACE_SECONDS); /* ends the process if a library call never returns to the search */
}

const atomic_bool *interrupt_watch(void)
{
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &requested;
}

int interrupt_signal(void)
{
    return atomic_load(&received);
}

#include "base/deadline.h"

#include <time.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool deadline_passed(const struct deadline *deadline)
{
    return (deadline->cancelled && atomic_load(deadline->cancelled)) ||
           (deadline->at > 0 && clock_seconds() > deadline->at);
}

void wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    double end = clock_seconds() + seconds;
    time_t whole = (time_t)end;
    struct timespec until = {whole, (long)(1e9 * (end - (double)whole))};
    pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &until);
}

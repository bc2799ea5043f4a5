#include "library/isolation.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <mpfr.h>

enum { GUARD_BYTES = 1 << 20 };

struct call {
    void (*work)(void *);
    void *argument;
};

/* makecontext can pass only ints. */
static _Thread_local struct call pending_call;

static void *call_with_defaults(void *argument)
{
    const struct call *call = argument;
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); /* built in, so it cannot fail */
    locale_t locale = uselocale(plain);

    call->work(call->argument);

    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); /* or it would leak when the thread ends */
    uselocale(locale);
    freelocale(plain);
    fesetenv(&environment);
    return NULL;
}

/* A thread of its own is outside the caller's OpenMP team and MPFR settings, and takes its workers
 * with it when it ends, which keeps fork safe. */
int isolate_call(void (*work)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int cancellation = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation); /* it uses this frame */

    /* The new thread inherits the mask, so the caller's handlers never run on it. */
    sigset_t signals;
    sigset_t mask;
    sigfillset(&signals);
    pthread_sigmask(SIG_SETMASK, &signals, &mask);
    struct call call = {work, argument};
    pthread_t thread;
    int fault = pthread_create(&thread, &attributes, call_with_defaults, &call);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (!fault)
        pthread_join(thread, NULL);

    pthread_setcancelstate(cancellation, NULL);
    pthread_attr_destroy(&attributes);
    return fault;
}

static void make_pending_call(void)
{
    call_with_defaults(&pending_call);
}

static bool make_pending_call_on(void *stack)
{
    ucontext_t caller;
    ucontext_t callee;
    if (mprotect(stack, GUARD_BYTES, PROT_NONE) != 0 || getcontext(&callee) != 0)
        return false;
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    callee.uc_link = &caller;
    makecontext(&callee, make_pending_call, 0);
    return swapcontext(&caller, &callee) == 0;
}

/* OpenMP sizes stacks only for the whole process, so the worker moves to another stack. If there
 * is none to be had, it must still do its share, since the team waits for it. */
void isolate_worker(void (*work)(void *), void *argument)
{
    pending_call = (struct call){work, argument};
    void *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED || !make_pending_call_on(stack))
        make_pending_call();
    if (stack != MAP_FAILED)
        munmap(stack, STACK_BYTES);
}

/* Gives search and the kernel the thread that they assume, inside a program that is not ours: a
 * large stack, the default floating-point environment and the "C" locale. No setting of the
 * process or of the caller's thread changes. */
#pragma once

/* Address space only: a page costs memory when it is first touched. */
enum { STACK_BYTES = 256 << 20 };

/* Calls the work on a new thread, and waits for it. Returns errno, or 0. */
int isolate_call(void (*work)(void *), void *argument);
/* Calls the work on a thread that OpenMP started for such a call. */
void isolate_worker(void (*work)(void *), void *argument);

/* Room for recursion over the deepest terms. */
#pragma once

/* Calls the function and waits for it. */
void call_on_large_stack(void *(*function)(void *), void *argument);

/* Writes the hand-written proofs as certificates, into the folder given. */
#include "kernel/cases.h"

int main(int count, char **words)
{
    struct arena arena = {0};
    struct case_list cases = cases_read(&arena, "*");
    bool written = count == 2;
    for (size_t i = 0; written && i < cases.count; i++) {
        FILE *out = fopen(arena_format(&arena, "%s/%s", words[1], cases.items[i].place), "w");
        written = out && fputs(case_attempt(&arena, &cases.items[i]).certificate, out) >= 0;
        written = out && !fclose(out) && written;
    }
    arena_clear(&arena);
    return !written;
}

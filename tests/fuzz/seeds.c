/* Writes the hand-written proofs as certificates, into the folder given. */
#include "kernel/cases.h"

int main(int count, char **words)
{
    static const char *const files[] = {"sound.proofs", "forged-rules.proofs",
                                        "forged-enclosures.proofs", "forged-exact.proofs"};
    struct arena arena = {0};
    bool written = count == 2;
    for (size_t i = 0; written && i < sizeof files / sizeof *files; i++) {
        struct case_list cases = cases_read(&arena, files[i]);
        for (size_t j = 0; written && j < cases.count; j++) {
            FILE *out = fopen(arena_format(&arena, "%s/%s", words[1], cases.items[j].place), "w");
            written = out && fputs(case_attempt(&arena, &cases.items[j]).certificate, out) >= 0;
            written = out && !fclose(out) && written;
        }
    }
    arena_clear(&arena);
    return !written;
}

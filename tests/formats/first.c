/* The certificates in 1/ were written by version 0.1.0, and are never written again. */
#include "support/process.h"

#include <ctype.h>

TestSuite(first_format, .init = folder_enter, .fini = folder_leave);

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct {
    const char *name;
    int status;
} certificates[] = {{"calculus", 0},
                    {"functions", 0},
                    {"integrals", 0},
                    {"series", 0},
                    {"logic", 1}}; /* it has claims without a value */

static const char *path_of(size_t i)
{
    return arena_format(&test_arena, SOURCE_ROOT "/tests/formats/1/%s.cert", certificates[i].name);
}

static const char *verdict_of(const json_t *json, const char *name)
{
    for (size_t i = 0; i < json_array_size(json_object_get(json, "results")); i++)
        if (strcmp(json_field(json, "results", i, "name"), name) == 0)
            return json_field(json, "results", i, "verdict");
    return "missing";
}

Test(first_format, each_statement_keeps_its_verdict)
{
    size_t proofs = 0;
    for (size_t i = 0; i < COUNT(certificates); i++) {
        json_t *json = run_json(EXITS(certificates[i].status, CHECKER(path_of(i), "--json")));
        char *rest = file_read(path_of(i));
        cr_assert_str_eq(strsep(&rest, "\n"), "enclose certificate 1");
        for (; (rest = strstr(rest, "\nproof ")); proofs++) {
            rest += strlen("\nproof ");
            const char *name = strsep(&rest, "\n");
            const char *verdict = strsep(&rest, " \n");
            cr_expect_str_eq(verdict_of(json, name), verdict, "%s is %s, not %s", name,
                             verdict_of(json, name), verdict);
        }
    }
    cr_expect_eq(proofs, 134);
}

struct usage {
    const char *rules; /* with a space on both sides of each */
    bool box_letters[128], cell_letters[128];
};

static void note_letters(bool *letters, const char *tree)
{
    for (; *tree; tree += *tree == '(' ? strcspn(tree, ")") : 1)
        if (isalpha((unsigned char)*tree))
            letters[(unsigned char)*tree] = true;
}

static void note_usage(struct usage *usage, char *text)
{
    bool *letters = usage->cell_letters;
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        if (*line != ' ')
            continue;
        line += strspn(line, " ");
        const char *word = strsep(&line, " ");
        if (*word == ':') {
            note_letters(letters, line);
            continue;
        }
        bool boxes = strcmp(word, "boxes") == 0 || strcmp(word, "minimum") == 0;
        letters = boxes ? usage->box_letters : usage->cell_letters;
        if (!strstr(usage->rules, arena_format(&test_arena, " %s ", word)))
            usage->rules = arena_format(&test_arena, "%s%s ", usage->rules, word);
    }
}

/* The format also has `name` and `exponentials`, which that version's search never used. */
Test(first_format, they_use_every_rule_and_letter_that_was_ever_written)
{
    static const char *const rules[] = {
        "natural",    "both",       "left",           "right",     "unless",     "fix",
        "witness",    "have",       "cases",          "either",    "instance",   "obtain",
        "induct",     "resolve",    "rewrite",        "algebra",   "generalise", "substitute",
        "expand",     "logarithms", "squares",        "rising",    "falling",    "intermediate",
        "taylor",     "asymptotic", "boxes",          "minimum",   "attained",   "approached",
        "optimiser",  "lacks",      "vacant",         "split",     "reverse",    "inside",
        "iterate",    "shift",      "antiderivative", "compare",   "gap",        "quadrature",
        "discretise", "telescope",  "pair",           "maclaurin", "enumerate"};
    struct usage usage = {.rules = " "};
    for (size_t i = 0; i < COUNT(certificates); i++)
        note_usage(&usage, file_read(path_of(i)));
    for (size_t i = 0; i < COUNT(rules); i++)
        ASSERT_HAS(usage.rules, arena_format(&test_arena, " %s ", rules[i]));
    for (const char *letter = "snhmqcatwluiLUI"; *letter; letter++)
        cr_expect(usage.box_letters[(unsigned char)*letter], "no box has %c", *letter);
    for (const char *letter = "snmg"; *letter; letter++)
        cr_expect(usage.cell_letters[(unsigned char)*letter], "no cell has %c", *letter);
}

Test(first_format, a_series_is_not_known_to_be_continuous)
{
    file_write("a.cert",
               "enclose certificate 2\nfile \"\"\n"
               "| claim it: exists x in [0, 1]: sum(k in 0..oo: if k <= 0 then x else 0) = 1/2\n"
               "proof it\nproved\nintermediate x; 0\n"
               "split sum(k in 0..oo: if k <= 0 then 0 else 0); 0\n"
               "inside sum(k in 1..oo: if k <= 0 then 0 else 0); integer k; 0\nnatural 53\n"
               "telescope sum(k in 1..oo: 0); integer k; 0\nexpand 1\n"
               "split sum(k in 0..oo: if k <= 0 then 1 else 0); 0\n"
               "inside sum(k in 1..oo: if k <= 0 then 1 else 0); integer k; 0\nnatural 53\n"
               "telescope sum(k in 1..oo: 0); integer k; 0\nexpand 1\n"
               "fix integer k\ncases k <= 0\nnatural 53\nnatural 53\nqed\nend\n");
    EXITS(0, CHECKER("a.cert"));
    file_edit("a.cert", "certificate 2", "certificate 1");
    ASSERT_HAS(EXITS(1, CHECKER("a.cert")).err, "fix: the claim does not have this rule's form");
}

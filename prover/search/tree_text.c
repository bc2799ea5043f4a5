#include "search/tree_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_WIDTH = 90, LONGEST_NUMBER = 32 };

static char *write_natural(char *at, unsigned n)
{
    if (n >= 10)
        at = write_natural(at, n / 10);
    *at = (char)('0' + n % 10);
    return at + 1;
}

void tree_text_add(struct tree_text *tree, char letter, unsigned index, const double *numbers,
                   size_t count)
{
    size_t room = (count + 1) * LONGEST_NUMBER;
    if (tree->length + room > tree->capacity) {
        tree->capacity = 2 * tree->capacity + room;
        tree->text = reallocate(tree->text, tree->capacity, 1);
    }
    if (tree->length - tree->line_start >= LINE_WIDTH) {
        tree->text[tree->length++] = '\n';
        tree->line_start = tree->length;
    }
    char *at = tree->text + tree->length;
    *at++ = letter;
    if (index)
        at = write_natural(at, index);
    for (size_t i = 0; i < count; i++) {
        double x = numbers[i];
        *at++ = i ? ',' : '(';
        if (x >= 0 && x < 1e9 && x == floor(x))
            at = write_natural(at, (unsigned)x);
        else
            at += snprintf(at, LONGEST_NUMBER, "%a", x);
    }
    if (count)
        *at++ = ')';
    *at = 0;
    tree->length = (size_t)(at - tree->text);
}

const char *tree_text_finish(struct tree_text *tree, struct arena *arena)
{
    arena_defer(arena, free, tree->text);
    return tree->text;
}

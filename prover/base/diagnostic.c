#include "base/diagnostic.h"

#include <stdarg.h>
#include <string.h>

bool diagnose(struct diagnostic *diagnostic, const char *format, ...)
{
    /* A separate buffer lets the old message be an argument; its extra byte shows whether the cut
     * falls inside a character. */
    char text[sizeof diagnostic->message + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = strnlen(text, sizeof diagnostic->message - 1);
    while (length && (text[length] & 0xC0) == 0x80)
        length--;
    memcpy(diagnostic->message, text, length);
    diagnostic->message[length] = '\0';
    return false;
}

void diagnostic_print(FILE *out, const struct diagnostic *diagnostic, bool colour)
{
    const char *bold = colour ? "\033[1m" : "";
    const char *red = colour ? "\033[1;31m" : "";
    const char *green = colour ? "\033[1;32m" : "";
    const char *plain = colour ? "\033[0m" : "";
    if (*diagnostic->file) {
        (void)fprintf(out, "%s%s", bold, diagnostic->file);
        if (diagnostic->line)
            (void)fprintf(out, ":%zu", diagnostic->line);
        if (diagnostic->line && diagnostic->column)
            (void)fprintf(out, ":%zu", diagnostic->column);
        (void)fprintf(out, ":%s ", plain);
    }
    (void)fprintf(out, "%serror:%s %s\n", red, plain, diagnostic->message);
    if (*diagnostic->excerpt)
        (void)fprintf(out, "    %s\n    %*s%s^%s\n", diagnostic->excerpt, (int)diagnostic->caret,
                      "", green, plain);
    if (*diagnostic->hint)
        (void)fprintf(out, "%shint:%s %s\n", green, plain, diagnostic->hint);
}

/* Proves some claims with libenclose, prints the results, and checks the certificate.
 *
 *     cc example.c $(pkg-config --cflags --libs enclose) */
#include <enclose.h>
#include <stdio.h>

static const char claims[] = "let f(x) = x*exp(-x)\n"
                             "claim bounded: forall x in [0, 5]: f(x) <= 0.37\n"
                             "refute tighter: forall x in [0, 5]: f(x) <= 0.36\n"
                             "compute peak: max(x in [0, 5]: f(x)) within 1e-12\n";

static void print_result(const struct enclose_result *result)
{
    printf("%s: %s", result->name, result->verdict);
    if (result->lower && result->upper)
        printf(" [%s, %s]", result->lower, result->upper);
    for (size_t i = 0; i < result->witness_count; i++)
        printf(", %s = %s", result->witness[i].name, result->witness[i].value);
    putchar('\n');
}

int main(void)
{
    struct enclose *session = enclose_create();
    if (!session)
        return ENCLOSE_ERROR;
    enum enclose_status status = enclose_prove(session, claims);
    for (size_t i = 0; i < enclose_result_count(session); i++)
        print_result(enclose_result_at(session, i));

    if (status == ENCLOSE_AS_STATED)
        status = enclose_check(session, enclose_certificate(session), claims);
    if (status == ENCLOSE_AS_STATED)
        puts("The certificate is valid.");
    if (enclose_error(session))
        fprintf(stderr, "%s\n", enclose_error(session));
    enclose_destroy(session);
    return (int)status;
}

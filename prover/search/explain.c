#include "search/explain.h"

#include "kernel/decimal.h"

void explain_verdict(struct search *search, const struct proof *proof, bool in_detail,
                     struct arena *arena, struct finding *finding)
{
    (void)search, (void)proof, (void)in_detail, (void)arena, (void)finding;
}

void explain_undecided(struct search *search, const char *obstacle, struct proved_bounds bounds,
                       struct arena *arena, struct finding *finding)
{
    const char *limit = search->terms->exhausted;
    if (!obstacle && !limit)
        obstacle = "no method applies";
    finding->reason = arena_format(arena, "%s%s%s", limit ? limit : "", limit && obstacle ? "; " : "",
                                   obstacle ? obstacle : "");
    if (bounds.lo) {
        finding->lower = decimal_exact(arena, bounds.lo->number);
        finding->upper = decimal_exact(arena, bounds.hi->number);
    }
}

#include "search/integration_task.h"

#include "enclosure/parcel.h"
#include "term/pack.h"

struct integration_task integration_task(struct region *region, term integral,
                                         const struct arithmetic *fast, struct arena *arena)
{
    struct quadrature *q = ARENA_NEW(arena, struct quadrature, 1);
    return (struct integration_task){region, integral,
                                     quadrature_init(q, region, integral, arena) ? q : NULL, fast};
}

void integration_task_describe(const void *task, struct bytes *description)
{
    region_pack(description, ((const struct integration_task *)task)->region);
    terms_pack(description, &((const struct integration_task *)task)->integral, 1);
}

struct integration_task integration_task_of(const struct order *order, struct arena *arena)
{
    struct cursor description = cursor_of(order->description);
    struct region *region = region_unpack(&description, order->deadline, arena);
    return integration_task(region, terms_unpack(region->terms, &description).items[0], order->fast,
                            arena);
}

/* Encloses a long finite sum term by term, without writing it out. */
#pragma once

#include "enclosure/region.h"
#include "work/crew.h"

/* False unless the sum has one range, whose ends are integers below 2^52 in size and at most 2^30
 * apart (less at high precision), and each of its terms is shown to have a value and a bounded
 * enclosure throughout the region. */
bool summation_enclose(struct region *region, term sum, const struct arithmetic *fast,
                       struct crew *crew, long precision, mpfi_ptr total);

/* Its unit is a block of terms. */
extern const struct craft summand_craft;

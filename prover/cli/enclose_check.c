/* The checker, as a program with no search in it. */
#include "cli/command.h"
#include "cli/launch.h"
#include "enclosure/summation.h"
#include "kernel/tree_walk.h"
#include "library/verification.h"

static const struct craft *const crafts[] = {&replay_craft, &box_piece_craft, &cell_piece_craft,
                                             &summand_craft, NULL};

const struct repertoire repertoire = {.program = "enclose-check", crafts};

int main(int argc, char **argv)
{
    return (int)command_main(&check_command, "enclose-check", argc, argv, 0);
}

/* The checker, as a program with no search in it. */
#include "cli/command.h"

int main(int argc, char **argv)
{
    return (int)command_main(&check_command, "enclose-check", argc, argv);
}

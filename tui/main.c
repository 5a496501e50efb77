/* The koma program: the frontend, with the bundled maps and no rules in C. */
#include "tui/files/bundled.h"

int main(int argc, char **argv)
{
    return koma_main(&BUNDLED_GAME, argc, argv);
}

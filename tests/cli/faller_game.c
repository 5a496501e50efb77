/* A program built on koma_main, for game_test.c. The name of its file picks which game it is. */
#include <string.h>

#include "tests/support/faller.h"
#include "tui/koma_tui.h"

static const koma_bundled_map LEVELS[] = {{"second", FALLER_MAP "scene cellar\n|..\n"}, {0}};

static const koma_rules RIVAL_RULES = {.name = "rival", .models = FALLER_MODELS, .model_count = 1};

int main(int argc, char **argv)
{
    koma_game game = {.map = "koma-map 1\ntile .\nstatus \"no rules\"\nscene lawn\n|....\n"};
    if (strstr(argv[0], "/faller"))
        game = (koma_game){
            .map = FALLER_MAP, .rules = &FALLER_RULES, .version = "2.5", .maps = LEVELS};
    else if (strstr(argv[0], "/rival"))
        game = (koma_game){.map = FALLER_MAP, .rules = &RIVAL_RULES};
    return koma_main(&game, argc, argv);
}

/* A small map for several players, in which every kind of input leaves a trace. */
#ifndef KOMA_TESTS_DEN_H
#define KOMA_TESTS_DEN_H

/* `seats` is a string. `action` scores, `win` ends the game, and `slip` fails an assertion. */
#define DEN_MAP(seats)                                                                       \
    "koma-map 1\nplayers " seats "\ntile .\nvar joins\nvar best 0 keep\n"                    \
    "button win key=f\nbutton slip key=g\n"                                                  \
    "status \"{player.name} has {player.score} at {floor(player.x / 32)}; {count(player)} "  \
    "here.\"\n"                                                                              \
    "player ignore=player\nvar self.score\n"                                                 \
    "on join\nset joins += 1\nend\n"                                                         \
    "on press action\nset self.score += 1\nset best = max(best, self.score)\nend\n"          \
    "on press win\nfinish \"Won\"\nend\n"                                                    \
    "on press slip\nassert joins < 0\nend\n"                                                 \
    "scene den\n|............\n|............\n|............\n|............\nplayer at=0,0\n" \
    "actor moth at=6,2 circle=6 move=wander speed=1 label=\"m\"\n"                           \
    "on touch player\nset player.speed = random(2, 4)\nend\n"

#endif

/* Two exported players in one program, with every function in use. */

#include "game.h"
#include "other.h"

#define USE(name, random)                                                                     \
    (name##_start(&name), name##_play(&name, name##_choose(&name, 50, random)) +              \
                              name##_best(&name) + name##_status(&name) + name##_turn(&name) + \
                              name##_owner(&name, 0) + name##_next_move(&name, -1) +          \
                              name##_in_line(&name, 0) + name##_vanishing(&name, 1))

static volatile uint16_t noise;

int main(void) {
    game_game game;
    other_game other;
    int first = USE(game, noise);
    return first + USE(other, noise);
}

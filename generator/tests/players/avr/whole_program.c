/* The program whose size and speed are quoted. It shows each best move, and reads the one played. */

#include <avr/io.h>

#include "game.h"

__attribute__((OS_main)) int main(void) {
    game_game game;
    for (;;) {
        game_start(&game);
        do {
            GPIOR1 = (uint8_t)game_best(&game);
        } while (game_play(&game, GPIOR0) == 0);
    }
}

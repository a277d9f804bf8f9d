/* Prints the most cycles, to the next 64, that it takes to record a move and read the board back, as
 * a sketch does before it lights the LEDs. Each side's moves are the table's, which cost the most. */

#include <avr/io.h>
#include <stdio.h>

#include "game.h"

int main(void) {
    game_game game, copy;
    uint16_t most = 0;
    TCCR1B = 1 << CS11 | 1 << CS10;
    for (game_start(&game); game_status(&game) == GAME_PLAYING;) {
        /* Asked on a copy, the table leaves no note in the game. */
        copy = game;
        int move = game_best(&copy);
        TCNT1 = 0;
        game_play(&game, move);
        for (int cell = 0; cell < GAME_SQUARES; cell++) GPIOR2 = (uint8_t)game_owner(&game, cell);
        uint16_t ticks = TCNT1;
        if (ticks > most) most = ticks;
    }
    printf("%lu\n", 64UL * (most + 1UL));
    return 0;
}

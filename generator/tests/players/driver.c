/* Answers the requests that script.rs describes, with the player in game.h. */

#include <stdio.h>

#include "game.h"

enum { SET = -2 };

/* Two are enough for games that never go back. */
#ifndef DEPTHS
#define DEPTHS 128
#endif

static game_game stack[DEPTHS];

static void describe(const game_game *game) {
    printf(" %d %d %d", game_status(game), game_turn(game), game_proved(game));
    printf(" %d %d ", game_vanishing(game, GAME_X), game_vanishing(game, GAME_O));
    for (int cell = 0; cell < GAME_SQUARES; cell++) {
        printf("%d", game_owner(game, cell) + 4 * game_in_line(game, cell));
    }
    /* Just the listed moves must be taken. */
    int listed = game_next_move(game, -1);
    for (int move = -70; move < 64 * (GAME_SQUARES + 2); move++) {
        game_game copy = *game;
        if (game_play(&copy, move) < 0) continue;
        printf(move == listed ? " %d" : " unlisted %d", move);
#ifdef GAME_ILLEGAL
        printf("=%d", game_value(game, move));
#endif
        listed = game_next_move(game, move);
    }
    if (listed >= 0) printf(" refused %d", listed);
}

static int set_board(game_game *game) {
    uint8_t owners[GAME_SQUARES];
    int turn;
    if (scanf("%d ", &turn) != 1) return -1;
    for (int cell = 0; cell < GAME_SQUARES; cell++) owners[cell] = (uint8_t)(getchar() - '0');
    return game_set(game, owners, turn);
}

int main(void) {
    int depth, move, skill;
    long random;
    while (scanf("%d %d %d %ld", &depth, &move, &skill, &random) == 4) {
        game_game *game = &stack[depth % DEPTHS];
        if (depth == 0) {
            game_start(game);
        } else {
            *game = stack[(depth - 1) % DEPTHS];
            if ((move == SET ? set_board(game) : game_play(game, move)) < 0) printf("illegal ");
        }
        printf("%d", game_best(game));
        if (random >= 0) {
            printf(" %d", game_choose(game, (uint8_t)skill, (uint16_t)random));
            describe(game);
        }
        printf("\n");
    }
    return 0;
}

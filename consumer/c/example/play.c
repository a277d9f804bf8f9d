/* Plays one game on any table. Type a cell's name to move, or "go" to let the table move. */

#include <stdbool.h>
#include <string.h>

#include "console.h"
#include "oxo.h"

/* From `oxo export FILE --format c --symbol game`. */
extern const uint8_t game[];
extern const size_t game_len;

static void print(const char *text) {
    while (*text) console_put(*text++);
}

static void draw(const OxoView *view) {
    uint64_t cell = 1;
    for (int row = 0; row < view->rows; row++) {
        for (int column = 0; column < view->columns; column++, cell <<= 1) {
            bool leaving = (view->vanishing & cell) || view->lifted == row * view->columns + column;
            if (view->x & cell) print(leaving ? "x" : "X");
            else if (view->o & cell) print(leaving ? "o" : "O");
            else print(view->cells & cell ? "." : "#");
        }
        print("\n");
    }
}

/* Reads a line that is not blank, cut to `size` characters. Returns 0 at the end of the input. */
static size_t read_line(char *line, size_t size) {
    size_t length = 0;
    for (int character; (character = console_get()) >= 0;) {
        bool line_end = character == '\n' || character == '\r';
        if (line_end && length > 0) break;
        if (!line_end && length < size) line[length++] = (char)character;
    }
    return length;
}

static bool has_lifted(const OxoRound *round) {
    OxoView view;
    return oxo_view(round, &view) == OXO_OK && view.lifted != 255;
}

/* Plays the person's cell, if the line has one, and once their move is whole, the table's. */
static OxoError take_turn(const OxoTable *table, OxoRound *round, const char *line, size_t length) {
    uint8_t cell;
    OxoError error;
    if (length != 2 || memcmp(line, "go", 2) != 0) {
        if ((error = oxo_parse_cell(table, line, length, &cell))) return error;
        if ((error = oxo_play(round, cell)) || has_lifted(round)) return error;
    }
    do {
        if ((error = oxo_choose(round, OXO_PERFECT, 0, &cell))) {
            return error == OXO_GAME_OVER ? OXO_OK : error;
        }
        error = oxo_play(round, cell);
    } while (!error && has_lifted(round));
    return error;
}

int main(void) {
    OxoTable table;
    OxoRound round;
    OxoView view;
    if (oxo_open(&table, game, game_len) || oxo_start(&round, &table)) {
        print("the table is damaged\n");
        return 1;
    }
    while (oxo_view(&round, &view) == OXO_OK) {
        draw(&view);
        if (!view.legal) {
            print(view.status == OXO_X_WON   ? "X wins\n"
                  : view.status == OXO_O_WON ? "O wins\n"
                                             : "draw\n");
            break;
        }
        print("your move\n");
        char line[8];
        size_t length = read_line(line, sizeof line);
        if (length == 0) break;

        OxoRound next = round;
        switch (take_turn(&table, &next, line, length)) {
        case OXO_OK: round = next; break;
        case OXO_OTHER_SIDE: print("this table plays only the other side\n"); break;
        default: print("that move is not legal\n"); break;
        }
    }
    return 0;
}

/* Checks the results and errors that docs/c.md describes; skill.c covers oxo_choose_by_skill.
 * It is valid C++ too. Its argument is the directory of the shipped tables. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oxo.h"

#define CHECK(condition)                                                    \
    do {                                                                    \
        if (!(condition)) {                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                        \
        }                                                                   \
    } while (0)

enum { A1, B1, C1, A2, B2, C2, A3, B3, C3 };
#define BIT(cell) ((uint64_t)1 << (cell))

static const char *directory;

/* The open table. Its bytes start at an odd address, as any alignment must do. */
static uint64_t storage[4096];
static uint8_t *const bytes = (uint8_t *)storage + 1;
static size_t length;
static OxoTable table;

static void open_table(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.bin", directory, name);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    length = fread(bytes, 1, sizeof storage - 2, file);
    fclose(file);
    CHECK(oxo_open(&table, bytes, length) == OXO_OK);
}

/* The round after these moves, such as "b2 a1". */
static OxoRound after(const char *moves) {
    OxoRound round;
    CHECK(oxo_start(&round, &table) == OXO_OK);
    for (size_t at = 0; at < strlen(moves); at += 3) {
        uint8_t cell;
        CHECK(oxo_parse_cell(&table, moves + at, 2, &cell) == OXO_OK);
        CHECK(oxo_play(&round, cell) == OXO_OK);
    }
    return round;
}

static OxoView view_of(OxoRound round) {
    OxoView view;
    CHECK(oxo_view(&round, &view) == OXO_OK);
    return view;
}

/* Every move that a level makes, over all random numbers. */
static uint64_t choices(OxoRound round, OxoLevel level) {
    uint64_t cells = 0;
    for (uint32_t random = 0; random < 256; random++) {
        uint8_t cell;
        CHECK(oxo_choose(&round, level, random << 24, &cell) == OXO_OK);
        cells |= BIT(cell);
    }
    return cells;
}

static void null_pointers_are_refused(void) {
    open_table("tic-tac-toe-moves");
    OxoRound round = after("");
    OxoView view;
    uint8_t cell;
    CHECK(oxo_open(NULL, bytes, length) == OXO_NULL_POINTER);
    CHECK(oxo_open(&table, NULL, length) == OXO_NULL_POINTER);
    CHECK(oxo_start(NULL, &table) == OXO_NULL_POINTER);
    CHECK(oxo_start(&round, NULL) == OXO_NULL_POINTER);
    CHECK(oxo_play(NULL, A1) == OXO_NULL_POINTER);
    CHECK(oxo_choose(NULL, OXO_PERFECT, 0, &cell) == OXO_NULL_POINTER);
    CHECK(oxo_choose(&round, OXO_PERFECT, 0, NULL) == OXO_NULL_POINTER);
    CHECK(oxo_view(NULL, &view) == OXO_NULL_POINTER);
    CHECK(oxo_view(&round, NULL) == OXO_NULL_POINTER);
    CHECK(oxo_parse_cell(NULL, "a1", 2, &cell) == OXO_NULL_POINTER);
    CHECK(oxo_parse_cell(&table, NULL, 2, &cell) == OXO_NULL_POINTER);
    CHECK(oxo_parse_cell(&table, "a1", 2, NULL) == OXO_NULL_POINTER);
}

static void zeroed_state_is_refused(void) {
    static OxoTable unopened;
    static OxoRound unstarted;
    OxoView view;
    uint8_t cell;
    CHECK(oxo_start(&unstarted, &unopened) == OXO_UNINITIALISED);
    CHECK(oxo_parse_cell(&unopened, "a1", 2, &cell) == OXO_UNINITIALISED);
    CHECK(oxo_play(&unstarted, A1) == OXO_UNINITIALISED);
    CHECK(oxo_choose(&unstarted, OXO_EASY, 0, &cell) == OXO_UNINITIALISED);
    CHECK(oxo_view(&unstarted, &view) == OXO_UNINITIALISED);
}

static void every_cut_and_every_flipped_bit_is_refused(void) {
    enum { VERSION_BYTE = 3 };
    open_table("tactic-toe-moves");
    OxoTable before = table;
    for (size_t cut = 0; cut < length; cut++) CHECK(oxo_open(&table, bytes, cut) == OXO_BAD_TABLE);
    CHECK(oxo_open(&table, bytes, length + 1) == OXO_BAD_TABLE);
    for (size_t bit = 0; bit < 8 * length; bit++) {
        OxoError expected = bit / 8 == VERSION_BYTE ? OXO_UNSUPPORTED_TABLE : OXO_BAD_TABLE;
        bytes[bit / 8] ^= 1 << bit % 8;
        CHECK(oxo_open(&table, bytes, length) == expected);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    CHECK(memcmp(&before, &table, sizeof table) == 0);
}

static void illegal_moves_change_nothing(void) {
    open_table("tic-tac-toe-moves");
    OxoRound round = after("b2"), before = round, over = after("a1 a2 b1 b2 c1");
    uint8_t cell = 99;
    CHECK(oxo_play(&round, B2) == OXO_OCCUPIED);
    for (int off = 9; off < 256; off++) CHECK(oxo_play(&round, (uint8_t)off) == OXO_OFF_BOARD);
    CHECK(oxo_play(&over, C3) == OXO_GAME_OVER);
    CHECK(oxo_choose(&over, OXO_EASY, 0, &cell) == OXO_GAME_OVER);
    CHECK(oxo_choose(&over, OXO_PERFECT, 0, &cell) == OXO_GAME_OVER);
    CHECK(oxo_choose(&round, 3, 0, &cell) == OXO_BAD_LEVEL);
    CHECK(oxo_choose(&round, -1, 0, &cell) == OXO_BAD_LEVEL);
    CHECK(oxo_parse_cell(&table, "d1", 2, &cell) == OXO_OFF_BOARD);
    CHECK(oxo_parse_cell(&table, "11", 2, &cell) == OXO_NOT_A_CELL);
    CHECK(oxo_parse_cell(&table, "", 0, &cell) == OXO_NOT_A_CELL);
    CHECK(memcmp(&before, &round, sizeof round) == 0 && cell == 99);
}

static void the_view_shows_marks_and_results(void) {
    open_table("tactic-toe-moves");
    OxoView view = view_of(after("a1 b1 c1 b2 b3"));
    CHECK(view.columns == 3 && view.rows == 3 && view.cells == 0x1ff);
    CHECK(view.x == (BIT(A1) | BIT(C1) | BIT(B3)) && view.o == (BIT(B1) | BIT(B2)));
    CHECK(view.legal == (view.cells & ~view.x & ~view.o) && view.status == OXO_O_TO_MOVE);
    CHECK(view.vanishing == BIT(A1) && view.winning == 0);

    view = view_of(after("a1 a2 b1 b2 c3 c2"));
    CHECK(view.status == OXO_O_WON && view.winning == (BIT(A2) | BIT(B2) | BIT(C2)));
    CHECK(view.legal == 0 && view.vanishing == 0);

    open_table("tic-tac-toe-moves");
    CHECK(view_of(after("")).status == OXO_X_TO_MOVE);
    CHECK(view_of(after("a1 a2 b1 b2 c1")).status == OXO_X_WON);
    CHECK(view_of(after("a1 b1 c1 b2 b3 a3 a2 c2 c3")).status == OXO_DRAWN);
}

static void the_levels_differ(void) {
    open_table("tic-tac-toe-values");
    OxoRound threatened = after("a1 b2 b1"), corner = after("a1");
    CHECK(choices(after("a1 a2 b1 b2"), OXO_EASY) == BIT(C1));
    CHECK(choices(threatened, OXO_EASY) == view_of(threatened).legal);
    CHECK(choices(threatened, OXO_MEDIUM) == BIT(C1));
    CHECK(choices(corner, OXO_MEDIUM) == view_of(corner).legal);
    CHECK(choices(corner, OXO_PERFECT) == BIT(B2));
    CHECK(choices(after("b2"), OXO_PERFECT) == (BIT(A1) | BIT(C1) | BIT(A3) | BIT(C3)));
}

static void a_table_for_one_side_answers_only_its_own_games(void) {
    open_table("mnk-5-5-3-x");
    OxoRound followed = after(""), strayed = followed;
    uint8_t advised, cell;
    CHECK(oxo_choose(&followed, OXO_PERFECT, 0, &advised) == OXO_OK);
    CHECK(oxo_play(&followed, advised) == OXO_OK);
    CHECK(oxo_choose(&followed, OXO_PERFECT, 0, &cell) == OXO_OTHER_SIDE);
    CHECK(oxo_play(&strayed, advised == 0) == OXO_OK && oxo_play(&strayed, advised) == OXO_OK);
    CHECK(oxo_choose(&strayed, OXO_PERFECT, 0, &cell) == OXO_LEFT_TABLE);
}

static uint8_t is_proved(OxoRound round) {
    uint8_t proved;
    CHECK(oxo_proved(&round, &proved) == OXO_OK);
    return proved;
}

static void a_board_is_followed_or_set_up(void) {
    open_table("mnk-5-5-3-x");
    OxoRound round = after("");
    uint8_t first;
    CHECK(oxo_choose(&round, OXO_PERFECT, 0, &first) == OXO_OK);
    CHECK(oxo_set(&round, BIT(first), BIT(24), OXO_SIDE_X) == OXO_OK && is_proved(round));
    CHECK(oxo_set(&round, BIT(0), BIT(0), OXO_SIDE_X) == OXO_IMPOSSIBLE_BOARD);
    CHECK(oxo_set(&round, 0, 0, 2) == OXO_BAD_SIDE && is_proved(round));
    CHECK(oxo_set(&round, BIT(0) | BIT(4), BIT(20) | BIT(24), OXO_SIDE_X) == OXO_OK);
    CHECK(!is_proved(round) && view_of(round).x == (BIT(0) | BIT(4)));
    CHECK(oxo_start_against(&round, &table, OXO_SIDE_X) == OXO_OK && !is_proved(round));
}

static void a_table_of_values_rates_each_move(void) {
    open_table("tic-tac-toe-values");
    OxoRound round = after("a1 a2 b1 b2");
    int32_t value;
    CHECK(oxo_value(&round, C1, &value) == OXO_OK && value == 1);
    CHECK(oxo_value(&round, C2, &value) == OXO_OK && value == 0);
    CHECK(oxo_value(&round, C3, &value) == OXO_OK && value == -2);
    CHECK(oxo_value(&round, A1, &value) == OXO_OCCUPIED);
    open_table("tic-tac-toe-moves");
    round = after("");
    CHECK(oxo_value(&round, A1, &value) == OXO_NO_VALUES);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    directory = arguments[1];
    null_pointers_are_refused();
    zeroed_state_is_refused();
    every_cut_and_every_flipped_bit_is_refused();
    illegal_moves_change_nothing();
    the_view_shows_marks_and_results();
    the_levels_differ();
    a_table_for_one_side_answers_only_its_own_games();
    a_board_is_followed_or_set_up();
    a_table_of_values_rates_each_move();
    return 0;
}

/* ABOUT
 *
 *     #include "oxo.h" // this file
 *
 *     oxo_game game;
 *     oxo_start(&game);
 *     while (oxo_status(&game) == OXO_PLAYING) {
 *         int mine = oxo_turn(&game) == OXO_COMPUTER;
 *         int move = mine ? oxo_best(&game) : ask_person();
 *         if (oxo_play(&game, move) < 0) say("not that one");
 *         for (int cell = 0; cell < OXO_SQUARES; cell++)
 *             show(cell, oxo_owner(&game, cell));
 *     }
 *     announce(oxo_status(&game));
 *
 * A cell is row * OXO_COLUMNS + column, from 0 at the top left.
 * A move is the cell played, plus 64 * (1 + from) if a mark moves.
 * This is C99 and C++, with no allocation, global state or library call.
 * It is generated: export it again, and do not edit it.
 */

#ifndef OXO_H_INCLUDED
#define OXO_H_INCLUDED

#include <stdint.h>

/* SWITCHES: the exporter keeps only the code that a game needs. */
#define OXO_AVOID 0
#define OXO_GRAVITY 0
#define OXO_MOVING 0
#define OXO_SLIDING 0
#define OXO_VANISHING 0
#define OXO_BEFORE_MOVE 0
#define OXO_AFTER_CHECK 0
#define OXO_PLAIN 1
#define OXO_THREATS 1
#define OXO_VALUES 0
#define OXO_WEIGHTED 0
#define OXO_STRATEGY 0
#define OXO_MODELLED 0
#define OXO_FORCES_FIRST 0
#define OXO_ONE_SIDED 0
#define OXO_WIDE_HASH 0
#define OXO_SETS_OF_16 1
#define OXO_SETS_OF_64 0

enum { OXO_PLAYING, OXO_X, OXO_O, OXO_DRAWN };

#define OXO_COLUMNS 1
#define OXO_ROWS 1
#define OXO_SQUARES (OXO_COLUMNS * OXO_ROWS)
/* A side that the table can play. */
#define OXO_COMPUTER OXO_O

/* Cells as bits. */
#if OXO_SETS_OF_16
typedef uint16_t oxo_set;
#else
#if OXO_SETS_OF_64
typedef uint64_t oxo_set;
#else
typedef uint32_t oxo_set;
#endif
#endif

#define OXO_CELLS 0x1U
#if OXO_VANISHING
#define OXO_MARKS 1
#define OXO_AGES (2 * OXO_MARKS + 1)
#endif
#if OXO_MOVING
#define OXO_MARKS 1
#endif

/* A game so far. It is the caller's: copy it to be able to undo. */
typedef struct {
    oxo_set mover, other; /* the marks of the side to move, and the other side's */
    uint8_t turn;
    uint8_t line_made;
#if OXO_VANISHING
    uint8_t recent[OXO_AGES]; /* every mark's cell, newest first, then OXO_SQUARES */
#endif
#if OXO_ONE_SIDED
    uint8_t left_table; /* the table's side has played another move than the table's */
#endif
} oxo_game;

/* Empties the board, with X to move. */
static inline void oxo_start(oxo_game *game);
/* Plays a move for the side to move: 0, or negative and nothing changes. */
static inline int oxo_play(oxo_game *game, int move);
/* The table's move, or negative if it has none. */
static inline int oxo_best(const oxo_game *game);
/* A move of a skill from 0 to 100, or negative if the game is over. Give it 16 random bits. */
static inline int oxo_choose(const oxo_game *game, uint8_t skill, uint16_t random);
/* 0, OXO_X or OXO_O. */
static inline int oxo_owner(const oxo_game *game, int cell);
/* OXO_PLAYING, the winner, or OXO_DRAWN. */
static inline int oxo_status(const oxo_game *game);
/* The side to move. */
static inline int oxo_turn(const oxo_game *game);
/* The first legal move after this one, or negative. Start from -1. */
static inline int oxo_next_move(const oxo_game *game, int after);
/* Whether this cell is on a line that has ended the game. */
static inline int oxo_in_line(const oxo_game *game, int cell);
/* The cell of the mark that this side loses with its next move, or negative. */
static inline int oxo_vanishing(const oxo_game *game, int side);

/* The table ------------------------------------------------------------------------------------ */

#ifdef __AVR__
#include <avr/pgmspace.h>
#define OXO_FLASH PROGMEM
#define OXO_BYTE(place) pgm_read_byte(place)
/* For the few functions whose inlined copies would fill an Uno's flash. */
#define OXO_NOINLINE __attribute__((noinline, unused))
#if OXO_SETS_OF_16
#define OXO_SET(place) pgm_read_word(place)
#else
#if OXO_SETS_OF_64
#define OXO_HALF(place, half) ((oxo_set)pgm_read_dword((const uint8_t *)(place) + 4 * (half)))
#define OXO_SET(place) (OXO_HALF(place, 0) | OXO_HALF(place, 1) << 32)
#else
#define OXO_SET(place) pgm_read_dword(place)
#endif
#endif
#else
#define OXO_FLASH
#define OXO_BYTE(place) (*(place))
#define OXO_NOINLINE inline
#define OXO_SET(place) (*(place))
#endif

#define OXO_COUNT(array) (sizeof(array) / sizeof *(array))

static const oxo_set oxo_lines[] OXO_FLASH = {0x1U};

#if OXO_STRATEGY
/* Permutations of the squares, and a sequence of them that visits every symmetry. */
static const uint8_t oxo_permutations[] OXO_FLASH = {0};
static const uint8_t oxo_traversal[] OXO_FLASH = {0};
#define OXO_TRAVERSAL_STEPS 0U
#else
/* For each symmetry, where it sends each square. */
static const uint8_t oxo_images[] OXO_FLASH = {0};
#define OXO_IMAGES_END (oxo_images + sizeof oxo_images)
#endif
#if OXO_SLIDING

static const oxo_set oxo_neighbours[] OXO_FLASH = {0x0U};
#endif
#if OXO_WEIGHTED

static const int8_t oxo_weights[] OXO_FLASH = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
#endif
#if OXO_MODELLED

/* The model: the odd cells, each square's location class, and 16 weights for each input. */
#define OXO_ODD 0x0U
static const uint8_t oxo_classes[] OXO_FLASH = {0};
static const uint8_t oxo_model[] OXO_FLASH = {0, 0, 0, 0, 0, 0, 0, 0};
#endif

/* Two retrieval structures, which answer one-bit queries about a key: the gate filters the keys,
 * and the answers hold the data for those that pass. */
#define OXO_GATE_QUERIES 1
#define OXO_GATE_SEED 0
#define OXO_GATE_BYTES 1U
#define OXO_ANSWER_SEED 0
#define OXO_ANSWER_BYTES 1U
#if OXO_VALUES
#define OXO_DISTANCE_BITS 1
#endif
#if defined(__AVR__) && 0UL + OXO_GATE_BYTES + OXO_ANSWER_BYTES > 32767
#error "an AVR holds no table over 32,767 bytes: use a table of moves, or a 32-bit board"
#endif
static const uint8_t oxo_bytes[] OXO_FLASH = {0, 0};

/* Sets of cells -------------------------------------------------------------------------------- */

static inline oxo_set oxo_bit(uint8_t cell) {
    return cell < OXO_SQUARES ? (oxo_set)((oxo_set)1 << cell) : (oxo_set)0;
}

static inline oxo_set oxo_without_lowest(oxo_set cells) { return (oxo_set)(cells & (cells - 1U)); }

/* The lowest cell, or OXO_SQUARES if the set is empty. */
static inline uint8_t oxo_lowest(oxo_set cells) {
    uint8_t cell = 0;
    for (; cell < OXO_SQUARES && !(cells & 1U); cells >>= 1) cell++;
    return cell;
}

static inline uint8_t oxo_size(oxo_set cells) {
    uint8_t size = 0;
    for (; cells; cells = oxo_without_lowest(cells)) size++;
    return size;
}

/* The cells that would complete a line with these marks. */
static inline oxo_set oxo_gaps(oxo_set marks) {
    oxo_set gaps = 0;
    for (const oxo_set *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        oxo_set gap = (oxo_set)(OXO_SET(line) & ~marks);
        if (!oxo_without_lowest(gap)) gaps |= gap;
    }
    return gaps;
}

/* The cells of the lines that lie within these. */
static inline oxo_set oxo_lines_within(oxo_set cells) {
    oxo_set found = 0;
    for (const oxo_set *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        if (!(OXO_SET(line) & ~cells)) found |= OXO_SET(line);
    }
    return found;
}

#if OXO_GRAVITY
/* Every square above one of these. */
static OXO_NOINLINE oxo_set oxo_above(oxo_set cells) {
    oxo_set above = 0;
    while ((cells = (oxo_set)(cells >> 1 >> (OXO_COLUMNS - 1))) != 0) above |= cells;
    return above;
}

#if OXO_STRATEGY
/* The square right under each of these. */
static inline oxo_set oxo_under(oxo_set cells) { return (oxo_set)(cells << 1 << (OXO_COLUMNS - 1)); }

#endif
#else
#if OXO_STRATEGY
/* Without gravity, no square is above or under another. */
static inline oxo_set oxo_above(oxo_set cells) { return cells & 0U; }
static inline oxo_set oxo_under(oxo_set cells) { return cells & 0U; }

#endif
#endif
/* The rules ------------------------------------------------------------------------------------ */

static inline oxo_set oxo_empty(const oxo_game *game) {
    return (oxo_set)(OXO_CELLS & ~(game->mover | game->other));
}

#if OXO_MOVING
/* A move is two steps: a mark is lifted, which puts it in both sides' sets, and then put down. */
static inline oxo_set oxo_lifted(const oxo_game *game) { return game->mover & game->other; }

static inline oxo_set oxo_marks(const oxo_game *game, uint8_t own) {
    return own ? game->mover : (oxo_set)(game->other & ~game->mover);
}

/* Where a side's next mark could go from this cell, or from its hand at OXO_SQUARES. */
static inline oxo_set oxo_ends(const oxo_game *game, uint8_t own, uint8_t from) {
    oxo_set marks = oxo_marks(game, own);
    if (oxo_size(marks) < OXO_MARKS) return from == OXO_SQUARES ? oxo_empty(game) : (oxo_set)0;
    if (own && oxo_lifted(game)) marks = oxo_lifted(game);
    if (game->line_made || !(marks & oxo_bit(from))) return 0;
#if OXO_SLIDING
    return OXO_SET(oxo_neighbours + from) & oxo_empty(game);
#else
    return oxo_empty(game);
#endif
}

static inline oxo_set oxo_completing(const oxo_game *game, uint8_t own, uint8_t from) {
    oxo_set ends = oxo_ends(game, own, from);
    return ends ? ends & oxo_gaps((oxo_set)(oxo_marks(game, own) & ~oxo_bit(from))) : ends;
}

/* The step that takes a mark from this cell toward these, if there are any. */
static inline oxo_set oxo_step_to(const oxo_game *game, uint8_t from, oxo_set ends) {
    if (game->line_made) return 0;
    return ends && from < OXO_SQUARES && !oxo_lifted(game) ? oxo_bit(from) : ends;
}

static inline oxo_set oxo_legal(const oxo_game *game) {
    oxo_set steps = 0;
    for (uint8_t from = 0; from <= OXO_SQUARES; from++) {
        steps |= oxo_step_to(game, from, oxo_ends(game, 1, from));
    }
    return steps;
}

#else
#if OXO_VANISHING
/* A side's oldest mark if it is at its limit of marks, or else OXO_SQUARES. */
static inline uint8_t oxo_oldest(const oxo_game *game, uint8_t own) {
    return game->recent[2 * OXO_MARKS - 2 + own];
}

#endif
static inline oxo_set oxo_legal(const oxo_game *game) {
    oxo_set cells = oxo_empty(game);
    if (game->line_made) return 0;
#if OXO_BEFORE_MOVE
    cells |= oxo_bit(oxo_oldest(game, 1));
#endif
#if OXO_GRAVITY
    cells &= (oxo_set)~oxo_above(cells);
#endif
    return cells;
}

#endif
#if OXO_AVOID
/* The legal steps to cells that would not complete a line for the mover, or the other side. */
#else
/* The legal steps to cells that would complete a line for the mover, or the other side. */
#endif
static inline oxo_set oxo_wanted(const oxo_game *game, uint8_t own) {
#if OXO_MOVING
    oxo_set steps = 0, theirs = 0;
    for (uint8_t from = 0; from <= OXO_SQUARES && !own; from++) {
        theirs |= oxo_completing(game, 0, from);
    }
    for (uint8_t from = 0; from <= OXO_SQUARES; from++) {
        oxo_set cells = own ? oxo_completing(game, 1, from) : theirs;
#if OXO_AVOID
        cells = (oxo_set)~cells;
#endif
        steps |= oxo_step_to(game, from, oxo_ends(game, 1, from) & cells);
    }
    return steps;
#else
    oxo_set marks = own ? game->mover : game->other;
#if OXO_VANISHING
#if !OXO_AFTER_CHECK
    marks &= (oxo_set)~oxo_bit(oxo_oldest(game, own));
#endif
#endif
#if OXO_AVOID
    return (oxo_set)(oxo_legal(game) & ~oxo_gaps(marks));
#else
    return oxo_legal(game) & oxo_gaps(marks);
#endif
#endif
}

/* Plays a legal step. */
static inline void oxo_step(oxo_game *game, uint8_t cell) {
    oxo_set bit = oxo_bit(cell), marks = game->mover;
#if OXO_MOVING
    if (marks & bit) {
        game->other |= bit;
        return;
    }
#endif
#if OXO_AVOID
    game->line_made = !(oxo_wanted(game, 1) & bit);
#else
    game->line_made = (oxo_wanted(game, 1) & bit) != 0;
#endif
#if OXO_MOVING
    marks &= (oxo_set)~game->other;
    game->other = oxo_marks(game, 0);
#endif
#if OXO_VANISHING
    uint8_t kept = 2 * OXO_MARKS;
#if OXO_AFTER_CHECK
    if (game->line_made) kept++;
#endif
    for (uint8_t *age = game->recent; kept--; age++) {
        uint8_t older = *age;
        *age = cell;
        cell = older;
    }
    marks &= (oxo_set)~oxo_bit(cell);
#endif
    game->mover = game->other;
    game->other = marks | bit;
    game->turn ^= OXO_X ^ OXO_O;
}

/* The lookup ----------------------------------------------------------------------------------- */

#if defined(__AVR__) && !defined(__AVR_HAVE_MUL__)
/* On an AVR with no multiplier, taking one bit from all four bytes at a time is twice as fast as
 * the compiler's routine. */
static __attribute__((noinline, unused)) uint32_t oxo_times(uint32_t word, uint32_t factor) {
    uint32_t product = 0;
    for (uint8_t bits = 8; bits; bits--, word <<= 1) {
        __asm__("lsr %A1 \n brcc 1f \n add %A0,%A2 \n adc %B0,%B2 \n adc %C0,%C2 \n adc %D0,%D2 \n"
                "1: lsr %B1 \n brcc 2f \n add %B0,%A2 \n adc %C0,%B2 \n adc %D0,%C2 \n"
                "2: lsr %C1 \n brcc 3f \n add %C0,%A2 \n adc %D0,%B2 \n"
                "3: lsr %D1 \n brcc 4f \n add %D0,%A2 \n"
                "4:"
                : "+&r"(product), "+&r"(factor)
                : "r"(word));
    }
    return product;
}
#else
static inline uint32_t oxo_times(uint32_t word, uint32_t factor) { return word * factor; }
#endif

#if OXO_WIDE_HASH
typedef uint64_t oxo_hash;

static inline oxo_hash oxo_mix(oxo_hash word) {
    word *= 0x9e3779b97f4a7c15ULL;
    return word ^ word >> 32;
}

static inline oxo_hash oxo_digest(uint64_t first, uint64_t second) {
    return oxo_mix(oxo_mix(oxo_mix(first)) ^ second);
}
#else
typedef uint32_t oxo_hash;

static inline oxo_hash oxo_mix(oxo_hash word) {
    word = oxo_times(word, 0x9e3779b1UL);
    return word ^ word >> 16;
}
#endif

#if OXO_VANISHING
/* The symmetry under which the marks, newest first, have the lowest cells. */
static inline const uint8_t *oxo_orientation(const oxo_game *game) {
    const uint8_t *canon = oxo_images;
    for (const uint8_t *other = canon; other < OXO_IMAGES_END; other += OXO_SQUARES) {
        for (const uint8_t *mark = game->recent; *mark < OXO_SQUARES; mark++) {
            uint8_t least = OXO_BYTE(canon + *mark), image = OXO_BYTE(other + *mark);
            if (image < least) canon = other;
            if (image != least) break;
        }
    }
    return canon;
}

/* The hash of a 1 bit and then six bits for each mark. */
static inline oxo_hash oxo_key(const oxo_game *game, const uint8_t *canon) {
    uint32_t high = 0, low = 1;
    for (const uint8_t *mark = game->recent; *mark < OXO_SQUARES; mark++) {
        high = high << 6 | (uint8_t)(low >> 24) >> 2;
        low = low << 6 | OXO_BYTE(canon + *mark);
    }
#if OXO_WIDE_HASH
    return oxo_digest((uint64_t)high << 32 | low, 0);
#else
    return oxo_mix(oxo_mix(high) ^ low);
#endif
}
#else
#if OXO_PLAIN
/* The cells whose every line holds marks of both sides. They no longer matter. */
static inline oxo_set oxo_dead(const oxo_game *game) {
    oxo_set open = oxo_lines_within((oxo_set)~game->mover);
    return (oxo_set)(OXO_CELLS & ~(open | oxo_lines_within((oxo_set)~game->other)));
}

#endif
#if OXO_STRATEGY
/* A board reduced to what can still matter. Side 0 is the one that is choosing its move. */
typedef struct {
    oxo_set marks[2];
    oxo_set open; /* the empty cells that a game can still reach */
    oxo_set playable;
    oxo_set threats[2]; /* the open cells that would complete a line */
    oxo_set live[2];    /* the cells of the lines that can still be made, except through a threat */
} oxo_reduced;

/* Reduces the board after the mover takes the cell in `played`, which may be empty. */
static inline void oxo_reduce(oxo_reduced *board, const oxo_game *game, oxo_set played) {
    oxo_set empty = (oxo_set)(oxo_empty(game) & ~played);
    board->marks[0] = game->mover | played;
    board->marks[1] = game->other;
    board->open = empty;
    board->playable = (oxo_set)(empty & ~oxo_above(empty));
    /* No game gets past two threats on top of each other, or a cell that both sides threaten. */
    for (uint8_t side = 0; side < 2; side++) {
        oxo_set threats = board->threats[side] = oxo_gaps(board->marks[side]) & empty;
        board->open &= (oxo_set)~oxo_above(oxo_above(threats & oxo_under(threats)));
    }
    board->open &= (oxo_set)~oxo_above(board->threats[0] & board->threats[1]);
    for (uint8_t side = 0; side < 2; side++) {
        board->threats[side] &= board->open;
        board->live[side] =
            oxo_lines_within(board->marks[side] | (board->open ^ board->threats[side]));
    }
}

#endif
static inline oxo_set oxo_image(const uint8_t *symmetry, oxo_set cells) {
    oxo_set image = 0;
    for (; cells; cells >>= 1, symmetry++) {
        if (cells & 1U) image |= oxo_bit(OXO_BYTE(symmetry));
    }
    return image;
}

static inline oxo_hash oxo_hash_sets(oxo_set first, oxo_set second) {
#if OXO_WIDE_HASH
    return oxo_digest(first, second);
#else
#if OXO_SETS_OF_64
    oxo_hash hash = oxo_mix(oxo_mix((uint32_t)(second >> 32)) ^ (uint32_t)second);
    return oxo_mix(oxo_mix(hash ^ (uint32_t)(first >> 32)) ^ (uint32_t)first);
#else
    return oxo_mix(oxo_mix(oxo_mix(second)) ^ first);
#endif
#endif
}

#if OXO_STRATEGY
static inline const uint8_t *oxo_permutation(unsigned step) {
    return oxo_permutations + OXO_SQUARES * OXO_BYTE(oxo_traversal + step);
}

/* The hash of the position's key. `canon` receives the number of traversal steps to the
 * canonical orientation. A side's half of the key has its threats, and every mark except its live
 * ones. */
static inline oxo_hash oxo_key(const oxo_game *game, unsigned *canon) {
    oxo_reduced board;
    oxo_set sets[4], least[4], filled = game->mover | game->other;
    oxo_reduce(&board, game, 0);
    for (uint8_t side = 0; side < 2; side++) {
        least[side] = sets[side] = (oxo_set)((filled & ~board.live[side]) | board.threats[side]);
        least[2 + side] = sets[2 + side] = board.marks[side];
    }
    *canon = 0;
    for (unsigned step = 0; step != OXO_TRAVERSAL_STEPS; step++) {
        uint8_t set;
        for (set = 0; set < 4; set++) sets[set] = oxo_image(oxo_permutation(step), sets[set]);
        for (set = 0; set < 3 && sets[set] == least[set];) set++;
        if (sets[set] >= least[set]) continue;
        for (set = 0; set < 4; set++) least[set] = sets[set];
        *canon = step + 1;
    }
    return oxo_hash_sets(least[0], least[1]);
}
#else
/* The canonical orientation: the symmetry under which the marks have the smallest image. */
static inline const uint8_t *oxo_orientation(const oxo_game *game) {
#if OXO_PLAIN
    oxo_set dead = oxo_dead(game);
    oxo_set sets[] = {
        (oxo_set)(game->mover | dead), (oxo_set)(game->other | dead), game->mover, game->other,
    };
#else
    oxo_set sets[] = {game->mover, game->other};
#endif
    const uint8_t *canon = oxo_images;
    for (const uint8_t *other = canon; other < OXO_IMAGES_END; other += OXO_SQUARES) {
        for (const oxo_set *set = sets; other != canon && set < sets + OXO_COUNT(sets); set++) {
            oxo_set least = oxo_image(canon, *set), image = oxo_image(other, *set);
            if (image < least) canon = other;
            if (image != least) break;
        }
    }
    return canon;
}

/* The hash of the position's key, in the canonical orientation. */
static inline oxo_hash oxo_key(const oxo_game *game, const uint8_t *canon) {
#if OXO_PLAIN
    oxo_set dead = oxo_dead(game);
    return oxo_hash_sets(oxo_image(canon, game->mover | dead),
                         oxo_image(canon, game->other | dead));
#else
    return oxo_hash_sets(oxo_image(canon, game->mover), oxo_image(canon, game->other));
#endif
}
#endif
#endif

/* A query hashes to 16 bytes and a mask over them. The answer is the parity under the mask. */
static inline uint8_t oxo_ask(oxo_hash key, uint8_t of_gate, uint8_t query) {
    const uint8_t *byte = of_gate ? oxo_bytes : oxo_bytes + OXO_GATE_BYTES;
    uint8_t seed = (uint8_t)(of_gate ? OXO_GATE_SEED + 0U : OXO_ANSWER_SEED);
#if OXO_WIDE_HASH
    uint32_t size = of_gate ? OXO_GATE_BYTES + 0U : OXO_ANSWER_BYTES;
#else
    uint16_t size = (uint16_t)(of_gate ? OXO_GATE_BYTES + 0U : OXO_ANSWER_BYTES);
#endif
    uint8_t left = size < 16 ? (uint8_t)size : (uint8_t)16;
#if OXO_WIDE_HASH
    key = oxo_mix(oxo_mix(key ^ (256U * seed + query)));
    byte += (key >> 32) * (size - left + 1U) >> 32;
#else
    key = oxo_mix(oxo_mix(key ^ seed) ^ query);
    byte += oxo_times(key >> 16, (uint16_t)(size - left + 1U)) >> 16;
#endif
    uint8_t sum = key & 1U;
    for (uint32_t state = (uint32_t)key | 1U; left--; byte++) {
        state = oxo_times(state, 0x93d765ddUL);
        sum ^= (uint8_t)(OXO_BYTE(byte) & (uint8_t)(state >> 24));
    }
    sum ^= (uint8_t)(sum >> 4);
    sum ^= (uint8_t)(sum >> 2);
    return (sum ^ sum >> 1) & 1;
}

/* Whether the gate admits a key. If it does not, the table stores nothing for that key. */
static inline uint8_t oxo_admits(oxo_hash key) {
    uint8_t query = 0;
    while (query != OXO_GATE_QUERIES && oxo_ask(key, 1, query)) query++;
    return query == OXO_GATE_QUERIES;
}

#if OXO_VALUES
/* A value is 0 for a draw. Else it is OXO_WON less the plies to the end, negative for a loss. */
#define OXO_WON ((int32_t)100000)

static inline int32_t oxo_before_move(int32_t value) { return (value > 0) - (value < 0) - value; }

static inline int32_t oxo_value(const oxo_game *game) {
    int32_t plies = 0;
#if OXO_AVOID
    if (!oxo_legal(game)) return game->line_made ? OXO_WON : 0;
    if (!oxo_wanted(game, 1)) return 1 - OXO_WON;
#else
    if (!oxo_legal(game)) return game->line_made ? -OXO_WON : 0;
    if (oxo_wanted(game, 1)) return OXO_WON - 1;
#endif
#if OXO_THREATS
    if (oxo_without_lowest(oxo_wanted(game, 0))) return 2 - OXO_WON;
#endif
    oxo_hash key = oxo_key(game, oxo_orientation(game));
    if (!oxo_admits(key)) return 0;
    for (uint8_t bit = OXO_DISTANCE_BITS; bit--;) plies = 2 * plies + oxo_ask(key, 0, bit);
    if (!plies) return 0;
#if OXO_AVOID
    return plies & 1 ? plies - OXO_WON : OXO_WON - plies;
#else
    return plies & 1 ? OXO_WON - plies : plies - OXO_WON;
#endif
}

/* What a legal step is worth to the side that takes it. */
static inline int32_t oxo_worth(const oxo_game *game, uint8_t cell) {
    oxo_game next = *game;
    oxo_step(&next, cell);
#if OXO_MOVING
    if (oxo_lifted(&next)) {
        int32_t best = -OXO_WON;
        for (oxo_set ends = oxo_legal(&next); ends; ends = oxo_without_lowest(ends)) {
            oxo_game end = next;
            oxo_step(&end, oxo_lowest(ends));
            int32_t worth = oxo_before_move(oxo_value(&end));
            if (worth > best) best = worth;
        }
        return best;
    }
#endif
    return oxo_before_move(oxo_value(&next));
}

/* Every best step. */
static inline oxo_set oxo_table_steps(const oxo_game *game) {
    oxo_set steps = 0;
    int32_t best = -OXO_WON;
    for (oxo_set cells = oxo_legal(game); cells; cells = oxo_without_lowest(cells)) {
        int32_t worth = oxo_worth(game, oxo_lowest(cells));
        if (worth > best) steps = 0;
        if (worth < best) continue;
        steps |= oxo_bit(oxo_lowest(cells));
        best = worth;
    }
    return steps;
}
#else
/* The stored rank: how many of these moves to skip. The last move needs no query. */
static inline uint8_t oxo_rank(oxo_hash key, oxo_set cells) {
    uint8_t rank = 0;
    if (oxo_admits(key)) {
        oxo_set later = oxo_without_lowest(cells);
        for (; later && !oxo_ask(key, 0, rank); later = oxo_without_lowest(later)) rank++;
    }
    return rank;
}

#if OXO_STRATEGY
#if OXO_MODELLED
/* Adds an input's weights to the units. Even units add to a move's score, and odd ones subtract. */
static inline void oxo_add(int16_t *units, unsigned input) {
    const uint8_t *byte = oxo_model + 8 * (input % (sizeof oxo_model / 8));
    for (uint8_t unit = 0; unit < 16; unit = (uint8_t)(unit + 2), byte++) {
        units[unit] = (int16_t)(units[unit] + (OXO_BYTE(byte) & 15) - 8);
        units[unit + 1] = (int16_t)(units[unit + 1] + (OXO_BYTE(byte) >> 4) - 8);
    }
}

/* 4 if the cell is in the first of four sets, else 3 if it is in the second, and so on to 0. */
static inline unsigned oxo_grade(const oxo_set *sets, oxo_set bit) {
    unsigned grade = 4;
    while (grade && !(*sets++ & bit)) grade--;
    return grade;
}

static inline unsigned oxo_class_input(uint8_t cell) {
    return 490U + 8U * OXO_BYTE(oxo_classes + cell);
}

/* A line's empty cells, or none if the line is not live for this side. */
static OXO_NOINLINE oxo_set oxo_live_gaps(const oxo_reduced *board, oxo_set line, uint8_t side) {
    oxo_set gaps = (oxo_set)(line & ~board->marks[side]);
    return (gaps & board->threats[side]) || (gaps & ~board->open) ? (oxo_set)0 : gaps;
}

/* How promising a move is. The inputs are numbered as in oxo's description of its table format. */
static OXO_NOINLINE int32_t oxo_score(const oxo_game *game, uint8_t played) {
    oxo_reduced board;
    oxo_reduce(&board, game, oxo_bit(played));
#if OXO_GRAVITY
    oxo_set own = game->turn == OXO_X ? (oxo_set)OXO_ODD : (oxo_set) ~(oxo_set)OXO_ODD;
    oxo_set near = board.playable, higher = board.open ^ near;
    oxo_set depths[] = {
        oxo_above(board.threats[1]), oxo_above(board.threats[0]), oxo_above(higher), higher,
    };
#else
    oxo_set own = 0, near = 0, depths[] = {0, 0, 0, 0};
    for (const oxo_set *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        oxo_set mine = oxo_live_gaps(&board, OXO_SET(line), 0);
        oxo_set theirs = oxo_live_gaps(&board, OXO_SET(line), 1);
        if (oxo_size(mine) < 3) near |= mine;
        if (oxo_size(theirs) < 3) own |= theirs;
    }
    for (const oxo_set *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        oxo_set gaps = oxo_live_gaps(&board, OXO_SET(line), 0);
        if (oxo_size(gaps) < 3 || oxo_size((oxo_set)(gaps & ~near)) > 2) continue;
        for (uint8_t depth = 0; depth < 3; depth++) depths[depth] |= depths[depth + 1] & gaps;
        depths[3] |= gaps;
    }
#endif
    oxo_set levels[2][4] = {
        {board.threats[0], 0, 0, board.live[0]}, {board.threats[1], 0, 0, board.live[1]},
    };
    int16_t units[16];
    for (uint8_t unit = 0; unit < 16; unit++) units[unit] = 0;
    oxo_add(units, oxo_class_input(played) + 7);

    for (const oxo_set *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        for (uint8_t side = 0; side < 2; side++) {
            oxo_set gaps = oxo_live_gaps(&board, OXO_SET(line), side);
            if (!gaps || oxo_size(gaps) > 3) continue;
            unsigned input = 354U + 4U * oxo_size(gaps & own) + oxo_size(gaps & near);
            if (oxo_size(gaps) < 3) {
                oxo_set one = oxo_without_lowest(gaps), other = gaps ^ one;
                unsigned a = 2 * oxo_grade(depths, one) + ((own & one) != 0);
                unsigned b = 2 * oxo_grade(depths, other) + ((own & other) != 0);
                input = 298 + (a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a);
                if (gaps & oxo_under(gaps)) input = 353;
                levels[side][1] |= levels[side][2] & gaps;
                levels[side][2] |= gaps;
            }
            oxo_add(units, input + 120U * side);
        }
    }
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        oxo_set bit = oxo_bit(cell), under = oxo_under(bit) & board.open;
        if (!(board.open & bit)) continue;
        unsigned site = 2 * oxo_grade(depths, bit) + ((own & bit) != 0);
        oxo_add(units, 50 * oxo_grade(levels[0], bit) + 10 * oxo_grade(levels[1], bit) + site);
        if (near & bit) oxo_add(units, oxo_class_input(cell) + 6);
        for (uint8_t side = 0; side < 2; side++) {
            unsigned level = oxo_grade(levels[side], bit);
            if (level < 2) continue;
            oxo_add(units, oxo_class_input(cell) + 3U * side + level - 2);
            if (!under) continue;
            unsigned a = oxo_grade(levels[side], under), b = oxo_grade(levels[1 - side], under);
            oxo_add(units, 250 + 120U * side + 16 * (level - 2) + 4 * (a - !!a) + b - !!b);
        }
    }
    int32_t score = 0;
    for (uint8_t unit = 0; unit < 16; unit++) {
        if (units[unit] > 0) score += unit & 1 ? -units[unit] : units[unit];
    }
    return score;
}

#endif
/* The candidate moves, or the single one that the rules decide: it wins, blocks, leaves the
 * opponent no safe reply, or is the only one that does not lose at once. */
static OXO_NOINLINE oxo_set oxo_candidates(const oxo_game *game) {
    oxo_set safe = 0, cells = oxo_wanted(game, 1);
    if (!cells) cells = oxo_wanted(game, 0);
    if (cells) return cells ^ oxo_without_lowest(cells);
    for (cells = oxo_legal(game); cells; cells = oxo_without_lowest(cells)) {
        oxo_set bit = cells ^ oxo_without_lowest(cells);
        oxo_reduced board;
        oxo_reduce(&board, game, bit);
        if (board.playable & board.threats[1]) continue;
        oxo_set blocks = board.playable & board.threats[0];
        oxo_set replies = blocks ? blocks : board.playable;
        if (oxo_without_lowest(blocks) || !(replies & ~oxo_under(board.threats[0]))) return bit;
        safe |= bit;
    }
    return safe ? safe : oxo_bit(oxo_lowest(oxo_legal(game)));
}

/* The model's first move or, with `corrected`, the table's replacement for it. Ties go to the
 * lowest cell in the canonical orientation. */
static inline oxo_set oxo_guess(const oxo_game *game, uint8_t corrected) {
    oxo_set cells = oxo_candidates(game);
    if (!oxo_without_lowest(cells)) return cells;
    unsigned canon;
    oxo_hash key = oxo_key(game, &canon);
    uint8_t rank = corrected ? oxo_rank(key, cells) : (uint8_t)0;
#if OXO_FORCES_FIRST
    /* The moves that force a block come before all others. */
    oxo_set forcing = 0;
    for (oxo_set rest = cells; rest; rest = oxo_without_lowest(rest)) {
        oxo_set bit = rest ^ oxo_without_lowest(rest);
        if (oxo_gaps(game->mover | bit) & oxo_empty(game)) forcing |= bit;
    }
    if (rank < oxo_size(forcing)) {
        cells = forcing;
    } else {
        rank = (uint8_t)(rank - oxo_size(forcing));
        cells ^= forcing;
    }
#endif
    int32_t priorities[OXO_SQUARES];
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        uint8_t place = cell;
        if (!(cells & oxo_bit(cell))) continue;
        for (unsigned step = 0; step < canon; step++) {
            place = OXO_BYTE(oxo_permutation(step) + place);
        }
        priorities[cell] = 63 - place;
#if OXO_MODELLED
        priorities[cell] += 64 * oxo_score(game, cell);
#endif
    }
    for (;;) {
        uint8_t first = oxo_lowest(cells);
        for (uint8_t cell = first; cell < OXO_SQUARES; cell++) {
            if ((cells & oxo_bit(cell)) && priorities[cell] > priorities[first]) first = cell;
        }
        if (!rank--) return oxo_bit(first);
        cells ^= oxo_bit(first);
    }
}

/* The table's step, if it has one. */
static inline oxo_set oxo_table_steps(const oxo_game *game) {
    return game->turn == OXO_COMPUTER && !game->left_table ? oxo_guess(game, 1) : (oxo_set)0;
}
#else
#if OXO_WEIGHTED
#if OXO_PLAIN
/* A score above any weighted sum, for a move that makes two threats. */
#define OXO_FORK ((int32_t)1 << 20)

#endif
/* How promising a cell is, by the lines through it that are open to each side. */
static inline int32_t oxo_score(const oxo_game *game, oxo_set bit) {
    uint8_t counts[12] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    oxo_set threats[2] = {0, 0};
    int32_t score = 0;
    for (const oxo_set *place = oxo_lines; place < oxo_lines + OXO_COUNT(oxo_lines); place++) {
        oxo_set line = OXO_SET(place);
        if (!(line & bit)) continue;
        oxo_set rest = (oxo_set)(line & ~(game->mover | game->other | bit));
        uint8_t lacks = oxo_size(rest);
        lacks = lacks < 1 ? (uint8_t)1 : lacks > 4 ? (uint8_t)4 : lacks;
        for (uint8_t side = 0; side < 2; side++) {
            if (line & (side ? game->mover : game->other)) continue;
            counts[2 + 2 * lacks + side]++;
            if (lacks == 1) threats[side] |= rest;
        }
    }
#if OXO_PLAIN
    if (oxo_without_lowest(threats[0])) return OXO_FORK;
#endif
    counts[0] = oxo_without_lowest(threats[1]) != 0;
    counts[1] = (uint8_t)(1U * counts[4] * counts[6]);
    counts[2] = (uint8_t)(1U * counts[5] * counts[7]);
    counts[3] = (uint8_t)(1U * counts[6] * counts[6]);
    for (uint8_t feature = 0; feature < 12; feature++) {
        score += (int32_t)counts[feature] * (int8_t)OXO_BYTE(oxo_weights + feature);
    }
    return score;
}

/* The cell of this rank, by descending score and then by cell number in the canonical
 * orientation. */
static inline oxo_set oxo_by_score(
    const oxo_game *game, const uint8_t *canon, oxo_set cells, uint8_t rank
) {
    for (;;) {
        oxo_set first = 0;
        int32_t highest = 0;
        for (oxo_set rest = cells; rest; rest = oxo_without_lowest(rest)) {
            uint8_t cell = oxo_lowest(rest);
            int32_t priority = 64 * oxo_score(game, oxo_bit(cell)) + 63 - OXO_BYTE(canon + cell);
            if (first && priority < highest) continue;
            first = oxo_bit(cell);
            highest = priority;
        }
#if OXO_PLAIN
        if (highest >= 64 * OXO_FORK) return first;
#endif
        if (!rank--) return first;
        cells ^= first;
    }
}

#endif
/* The cell of this rank, by cell number in the canonical orientation. */
static inline oxo_set oxo_by_place(const uint8_t *canon, oxo_set cells, uint8_t rank) {
    for (uint8_t place = 0; place < OXO_SQUARES; place++) {
        const uint8_t *image = canon;
        for (oxo_set bit = 1; image < canon + OXO_SQUARES; bit = (oxo_set)(bit << 1), image++) {
            if (OXO_BYTE(image) == place && (cells & bit) && !rank--) return bit;
        }
    }
    return 0;
}

/* The best step, if there is one. The predictor ranks the steps, and the table gives the rank to
 * play. */
static inline oxo_set oxo_table_steps(const oxo_game *game) {
    oxo_set cells = oxo_wanted(game, 1);
#if OXO_ONE_SIDED
    if (game->turn != OXO_COMPUTER || game->left_table) return 0;
#endif
#if !OXO_AVOID
    if (cells) return cells ^ oxo_without_lowest(cells);
#endif
    if (game->line_made) return 0;
    const uint8_t *canon = oxo_orientation(game);
#if OXO_THREATS
    cells = oxo_wanted(game, 0);
    if (cells) return oxo_by_place(canon, cells, 0);
#endif
#if !OXO_AVOID
    cells = oxo_legal(game);
#endif
#if OXO_PLAIN
    cells &= (oxo_set)~oxo_dead(game);
    if (!cells) return oxo_by_place(canon, oxo_legal(game), 0);
#endif
#if OXO_AVOID
    if (!cells) return oxo_by_place(canon, oxo_legal(game), 0);
#endif
    uint8_t rank = oxo_rank(oxo_key(game, canon), cells);
#if OXO_WEIGHTED
    return oxo_by_score(game, canon, cells, rank);
#else
    return oxo_by_place(canon, cells, rank);
#endif
}
#endif
#endif

/* The steps to pick among at this skill. The lower the random `attention`, the more is
 * overlooked. */
static inline oxo_set oxo_skilled_steps(const oxo_game *game, uint8_t skill, uint8_t attention) {
    int lapse = skill < 100 ? 100 - skill : 0;
    oxo_set steps = 50 * attention >= lapse * (lapse + 28) ? oxo_table_steps(game) : (oxo_set)0;
#if OXO_STRATEGY
    if (!steps && 50 * attention >= lapse * (lapse + 28)) steps = oxo_guess(game, 0);
#endif
    if (steps) return steps;
    if (attention >= 5 * (lapse - 80)) steps = oxo_wanted(game, 1);
    if (attention >= 4 * (lapse - 50)) {
#if OXO_AVOID
        if (steps & oxo_wanted(game, 0)) steps &= oxo_wanted(game, 0);
#else
        if (!steps) steps = oxo_wanted(game, 0);
#endif
    }
    return steps ? steps : oxo_legal(game);
}

/* The interface -------------------------------------------------------------------------------- */

static inline void oxo_start(oxo_game *game) {
    game->mover = game->other = 0;
    game->turn = OXO_X;
    game->line_made = 0;
#if OXO_VANISHING
    for (uint8_t age = 0; age < OXO_AGES; age++) game->recent[age] = OXO_SQUARES;
#endif
#if OXO_ONE_SIDED
    game->left_table = 0;
#endif
}

/* Plays a step, if it is legal. */
static inline int oxo_try_step(oxo_game *game, int cell) {
    if (cell < 0 || cell >= OXO_SQUARES || !(oxo_legal(game) & oxo_bit((uint8_t)cell))) return -1;
#if OXO_ONE_SIDED
    if (game->turn == OXO_COMPUTER && oxo_lowest(oxo_table_steps(game)) != cell) {
        game->left_table = 1;
    }
#endif
    oxo_step(game, (uint8_t)cell);
    return 0;
}

static inline int oxo_play(oxo_game *game, int move) {
#if OXO_MOVING
    oxo_game next = *game;
    if (move >= 64 && (oxo_try_step(&next, move / 64 - 1) || !oxo_lifted(&next))) return -1;
    if (move < 0 || oxo_try_step(&next, move % 64) || oxo_lifted(&next)) return -1;
    *game = next;
    return 0;
#else
    return oxo_try_step(game, move);
#endif
}

static inline int oxo_best(const oxo_game *game) {
    uint8_t cell = oxo_lowest(oxo_table_steps(game));
#if OXO_MOVING
    if (game->mover & oxo_bit(cell)) {
        oxo_game half = *game;
        oxo_step(&half, cell);
        return 64 * (1 + cell) + oxo_lowest(oxo_table_steps(&half));
    }
#endif
    return cell < OXO_SQUARES ? cell : -1;
}

/* The low byte of `random` is the attention, and the high byte picks among the steps. */
static inline uint8_t oxo_choose_step(const oxo_game *game, uint8_t skill, uint16_t random) {
    oxo_set steps = oxo_skilled_steps(game, skill, (uint8_t)random);
    for (int skipped = (random >> 8) * oxo_size(steps) >> 8; skipped--;) {
        steps = oxo_without_lowest(steps);
    }
    return oxo_lowest(steps);
}

static inline int oxo_choose(const oxo_game *game, uint8_t skill, uint16_t random) {
    uint8_t cell = oxo_choose_step(game, skill, random);
#if OXO_MOVING
    if (game->mover & oxo_bit(cell)) {
        oxo_game half = *game;
        oxo_try_step(&half, cell);
        return 64 * (1 + cell) + oxo_choose_step(&half, skill, random);
    }
#endif
    return cell < OXO_SQUARES ? cell : -1;
}

static inline int oxo_turn(const oxo_game *game) { return game->turn; }

static inline int oxo_owner(const oxo_game *game, int cell) {
    oxo_set bit = cell >= 0 && cell < OXO_SQUARES ? oxo_bit((uint8_t)cell) : (oxo_set)0;
    return game->mover & bit ? game->turn : game->other & bit ? OXO_X + OXO_O - game->turn : 0;
}

static inline int oxo_status(const oxo_game *game) {
#if OXO_AVOID
    if (game->line_made) return game->turn;
#else
    if (game->line_made) return OXO_X + OXO_O - game->turn;
#endif
    return oxo_legal(game) ? OXO_PLAYING : OXO_DRAWN;
}

static inline int oxo_next_move(const oxo_game *game, int after) {
#if OXO_MOVING
    for (uint8_t origin = 0; origin <= OXO_SQUARES && !game->line_made; origin++) {
        oxo_set ends = oxo_ends(game, 1, (uint8_t)(origin ? origin - 1 : OXO_SQUARES));
        for (; ends; ends = oxo_without_lowest(ends)) {
            if (64 * origin + oxo_lowest(ends) > after) return 64 * origin + oxo_lowest(ends);
        }
    }
#else
    for (oxo_set cells = oxo_legal(game); cells; cells = oxo_without_lowest(cells)) {
        if (oxo_lowest(cells) > after) return oxo_lowest(cells);
    }
#endif
    return -1;
}

static inline int oxo_in_line(const oxo_game *game, int cell) {
    return oxo_owner(game, cell) && (oxo_lines_within(game->other) & oxo_bit((uint8_t)cell));
}

static inline int oxo_vanishing(const oxo_game *game, int side) {
#if OXO_VANISHING
    uint8_t cell = oxo_oldest(game, side == game->turn);
    return cell < OXO_SQUARES && oxo_legal(game) ? cell : -1;
#else
    (void)game;
    (void)side;
    return -1;
#endif
}

#endif

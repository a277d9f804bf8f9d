/* ABOUT
 *
 *     #include "oxo.h" // this file
 *
 *     oxo_game game;
 *     oxo_start(&game);
 *     while (oxo_status(&game) == OXO_PLAYING) {
 *         int mine = oxo_turn(&game) == OXO_COMPUTER;
 *         int move = mine ? oxo_choose(&game, 100, random_bits()) : ask_person();
 *         if (oxo_play(&game, move) < 0) say("not that one");
 *         for (int cell = 0; cell < OXO_SQUARES; cell++)
 *             show(cell, oxo_owner(&game, cell));
 *     }
 *     announce(oxo_status(&game));
 *
 * A cell is row * OXO_COLUMNS + column, from 0 at the top left.
 * A move is the cell played, plus 64 * (1 + from) if a mark moves.
#if OXO_FROM_START
#if !OXO_ENDLESS
 * Asking for a move makes a note in the game, so do not define a game as const or share one
 * between threads.
#endif
#endif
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
#define OXO_FROM_START 0
#define OXO_ENDLESS 0
#define OXO_WIDE_HASH 0
#define OXO_NARROW_HASH 1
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
typedef uint16_t oxo_mask;
#else
#if OXO_SETS_OF_64
typedef uint64_t oxo_mask;
#else
typedef uint32_t oxo_mask;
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
    oxo_mask mover, other; /* the marks of the side to move, and the other side's */
    uint8_t turn;
    uint8_t line_made;
#if OXO_VANISHING
    uint8_t recent[OXO_AGES]; /* every mark's cell, newest first, then OXO_SQUARES */
#endif
#if OXO_FROM_START
    uint8_t left_table; /* has the bit OXO_X or OXO_O if that side's guarantee is lost */
#if !OXO_ENDLESS
    /* A side's moves are compared with the table's only when the table is next asked for it. */
    uint8_t plies, history[OXO_SQUARES];
    uint8_t compared[2]; /* for X and O, the ply before which that has been done */
    oxo_mask advised;    /* the table's moves in this position, if it has been asked */
#endif
#else
#if OXO_GRAVITY
    uint8_t left_table; /* the board was set up, and may be one that no game reaches */
#endif
#endif
} oxo_game;

/* Empties the board, with X to move. */
static inline void oxo_start(oxo_game *game);
/* Plays a move for the side to move: 0, or negative and nothing changes. */
static inline int oxo_play(oxo_game *game, int move);
#if OXO_GRAVITY
/* Plays in a column, from 0. Returns the cell, or negative and nothing changes. */
static inline int oxo_drop(oxo_game *game, int column);
#endif
/* Takes over a board, with 0, OXO_X or OXO_O for each square: 0, or negative and nothing changes.
 * If it is at most two moves on from this game or a new one, those moves are played. */
static inline int oxo_set(oxo_game *game, const uint8_t owners[], int turn);
/* Whether the table's guarantee holds for the next move. */
static inline int oxo_proved(const oxo_game *game);
#if OXO_VALUES
/* For the mover, the plies to a win, minus the plies to a loss, 0 for a draw, or OXO_ILLEGAL. */
static inline int oxo_value(const oxo_game *game, int move);
#define OXO_ILLEGAL (-32767)
#endif
/* The table's move, or negative if it has none. It is always the same for one game. */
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
#define OXO_MASK(place) pgm_read_word(place)
#else
#if OXO_SETS_OF_64
#define OXO_HALF(place, half) ((oxo_mask)pgm_read_dword((const uint8_t *)(place) + 4 * (half)))
#define OXO_MASK(place) (OXO_HALF(place, 0) | OXO_HALF(place, 1) << 32)
#else
#define OXO_MASK(place) pgm_read_dword(place)
#endif
#endif
#else
#define OXO_FLASH
#define OXO_BYTE(place) (*(place))
#define OXO_NOINLINE inline
#define OXO_MASK(place) (*(place))
#endif

/* For the functions on sets, which are long if a set has 64 bits. */
#if OXO_SETS_OF_64
#define OXO_ON_SETS OXO_NOINLINE
#else
#define OXO_ON_SETS inline
#endif

#define OXO_COUNT(array) (sizeof(array) / sizeof *(array))

static const oxo_mask oxo_lines[] OXO_FLASH = {0x1U};

#if OXO_STRATEGY
/* Permutations of the squares, and a sequence of them that visits every symmetry. */
static const uint8_t oxo_permutations[] OXO_FLASH = {0};
static const uint8_t oxo_traversal[] OXO_FLASH = {0};
#define OXO_TRAVERSAL_STEPS 0U
/* The cells of each line in turn, with 128 added to its last. */
static const uint8_t oxo_line_cells[] OXO_FLASH = {128};
#define OXO_LINE_CELLS_END (oxo_line_cells + sizeof oxo_line_cells)

#endif
/* For each rotation and reflection, where it sends each square. */
static const uint8_t oxo_images[] OXO_FLASH = {0};
#define OXO_IMAGES_END (oxo_images + sizeof oxo_images)
#if OXO_SLIDING

static const oxo_mask oxo_neighbours[] OXO_FLASH = {0x0U};
#endif
#if OXO_WEIGHTED

static const int8_t oxo_weights[] OXO_FLASH = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
#endif
#if OXO_MODELLED

/* Each square's location class, with 128 added if it is odd, and 16 weights for each input. */
static const uint8_t oxo_classes[] OXO_FLASH = {0};
static const uint8_t oxo_model[] OXO_FLASH = {0, 0, 0, 0, 0, 0, 0, 0};
#endif

#if OXO_VALUES
#define OXO_DISTANCE_BITS 1

#endif
/* The bytes of the retrieval structures, which answer one-bit queries about a key. */
#define OXO_STORED_BYTES 2UL
#if defined(__AVR__) && OXO_STORED_BYTES > 32767
#error "an AVR holds no table over 32,767 bytes: export it with --max-bytes"
#endif
static const uint8_t oxo_bytes[] OXO_FLASH = {0, 0};

#ifdef __AVR__
typedef uint16_t oxo_offset;
#else
typedef uint32_t oxo_offset;
#endif

/* Where the weights are that rank the moves, and whether threatening moves come first. */
typedef struct {
    uint16_t start, size;
    uint8_t forces_first;
} oxo_ranker;

/* How the table plays one side. */
typedef struct {
    uint8_t cover; /* 0 not at all, 1 by guessing, or 2 with a guarantee */
    uint8_t has_wide_hash, gate_queries;
    /* The answers, and the gate, which filters the keys that have answers. */
    struct { oxo_offset start, size; uint8_t seed; } stored[2];
    oxo_ranker rankers[2]; /* for a guess, and for the table's move */
} oxo_side;

static const oxo_side oxo_sides[] = {{2, 0, 1, {{0, 1, 0}, {1, 1, 0}}, {{0, 0, 0}, {0, 0, 0}}}};
#if OXO_FROM_START
#define OXO_SIDE(game) (oxo_sides + ((game)->turn == OXO_O))
#else
#define OXO_SIDE(game) ((void)(game), oxo_sides)
#endif

/* Sets of cells -------------------------------------------------------------------------------- */

static OXO_ON_SETS oxo_mask oxo_bit(uint8_t cell) {
    return cell < OXO_SQUARES ? (oxo_mask)((oxo_mask)1 << cell) : (oxo_mask)0;
}

static inline oxo_mask oxo_without_lowest(oxo_mask cells) {
    return (oxo_mask)(cells & (cells - 1U));
}

/* The lowest cell, or OXO_SQUARES if the set is empty. */
static OXO_ON_SETS uint8_t oxo_lowest(oxo_mask cells) {
    uint8_t cell = 0;
    for (; cell < OXO_SQUARES && !(cells & 1U); cells >>= 1) cell++;
    return cell;
}

static OXO_ON_SETS uint8_t oxo_size(oxo_mask cells) {
    uint8_t size = 0;
    for (; cells; cells = oxo_without_lowest(cells)) size++;
    return size;
}

/* The cells that would complete a line with these marks. */
static inline oxo_mask oxo_gaps(oxo_mask marks) {
    oxo_mask gaps = 0;
    for (const oxo_mask *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        oxo_mask gap = (oxo_mask)(OXO_MASK(line) & ~marks);
        if (!oxo_without_lowest(gap)) gaps |= gap;
    }
    return gaps;
}

/* The cells of the lines that lie within these. */
static OXO_ON_SETS oxo_mask oxo_lines_within(oxo_mask cells) {
    oxo_mask found = 0;
    for (const oxo_mask *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        if (!(OXO_MASK(line) & ~cells)) found |= OXO_MASK(line);
    }
    return found;
}

#if OXO_GRAVITY
/* Every square above one of these. */
static OXO_NOINLINE oxo_mask oxo_above(oxo_mask cells) {
    oxo_mask above = 0;
    while ((cells = (oxo_mask)(cells >> 1 >> (OXO_COLUMNS - 1))) != 0) above |= cells;
    return above;
}

#endif
/* The rules ------------------------------------------------------------------------------------ */

static inline oxo_mask oxo_empty(const oxo_game *game) {
    return (oxo_mask)(OXO_CELLS & ~(game->mover | game->other));
}

#if OXO_MOVING
/* A move is two steps: a mark is lifted, which puts it in both sides' sets, and then put down. */
static inline oxo_mask oxo_lifted(const oxo_game *game) { return game->mover & game->other; }

static inline oxo_mask oxo_marks(const oxo_game *game, uint8_t own) {
    return own ? game->mover : (oxo_mask)(game->other & ~game->mover);
}

/* Where a side's next mark could go from this cell, or from its hand at OXO_SQUARES. */
static inline oxo_mask oxo_ends(const oxo_game *game, uint8_t own, uint8_t from) {
    oxo_mask marks = oxo_marks(game, own);
    if (oxo_size(marks) < OXO_MARKS) return from == OXO_SQUARES ? oxo_empty(game) : (oxo_mask)0;
    if (own && oxo_lifted(game)) marks = oxo_lifted(game);
    if (game->line_made || !(marks & oxo_bit(from))) return 0;
#if OXO_SLIDING
    return OXO_MASK(oxo_neighbours + from) & oxo_empty(game);
#else
    return oxo_empty(game);
#endif
}

static inline oxo_mask oxo_completing(const oxo_game *game, uint8_t own, uint8_t from) {
    oxo_mask ends = oxo_ends(game, own, from);
    return ends ? ends & oxo_gaps((oxo_mask)(oxo_marks(game, own) & ~oxo_bit(from))) : ends;
}

/* The step that takes a mark from this cell toward these, if there are any. */
static inline oxo_mask oxo_step_to(const oxo_game *game, uint8_t from, oxo_mask ends) {
    if (game->line_made) return 0;
    return ends && from < OXO_SQUARES && !oxo_lifted(game) ? oxo_bit(from) : ends;
}

static inline oxo_mask oxo_legal(const oxo_game *game) {
    oxo_mask steps = 0;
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
static OXO_ON_SETS oxo_mask oxo_legal(const oxo_game *game) {
    oxo_mask cells = oxo_empty(game);
    if (game->line_made) return 0;
#if OXO_BEFORE_MOVE
    cells |= oxo_bit(oxo_oldest(game, 1));
#endif
#if OXO_GRAVITY
    cells &= (oxo_mask)~oxo_above(cells);
#endif
    return cells;
}

#endif
#if OXO_AVOID
/* The legal steps to cells that would not complete a line for the mover, or the other side. */
#else
/* The legal steps to cells that would complete a line for the mover, or the other side. */
#endif
static inline oxo_mask oxo_wanted(const oxo_game *game, uint8_t own) {
#if OXO_MOVING
    oxo_mask steps = 0, theirs = 0;
    for (uint8_t from = 0; from <= OXO_SQUARES && !own; from++) {
        theirs |= oxo_completing(game, 0, from);
    }
    for (uint8_t from = 0; from <= OXO_SQUARES; from++) {
        oxo_mask cells = own ? oxo_completing(game, 1, from) : theirs;
#if OXO_AVOID
        cells = (oxo_mask)~cells;
#endif
        steps |= oxo_step_to(game, from, oxo_ends(game, 1, from) & cells);
    }
    return steps;
#else
    oxo_mask marks = own ? game->mover : game->other;
#if OXO_VANISHING
#if !OXO_AFTER_CHECK
    marks &= (oxo_mask)~oxo_bit(oxo_oldest(game, own));
#endif
#endif
#if OXO_AVOID
    return (oxo_mask)(oxo_legal(game) & ~oxo_gaps(marks));
#else
    return oxo_legal(game) & oxo_gaps(marks);
#endif
#endif
}

/* Plays a legal step. */
static inline void oxo_step(oxo_game *game, uint8_t cell) {
    oxo_mask bit = oxo_bit(cell), marks = game->mover;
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
    marks &= (oxo_mask)~game->other;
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
    marks &= (oxo_mask)~oxo_bit(cell);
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

static OXO_NOINLINE uint64_t oxo_mix_wide(uint64_t word) {
    word *= 0x9e3779b97f4a7c15ULL;
    return word ^ word >> 32;
}
#if OXO_NARROW_HASH
#define OXO_IS_WIDE(game) (OXO_SIDE(game)->has_wide_hash)
#else
#define OXO_IS_WIDE(game) ((void)(game), 1)
#endif
#else
typedef uint32_t oxo_hash;
#endif

static inline uint32_t oxo_mix(uint32_t word) {
    word = oxo_times(word, 0x9e3779b1UL);
    return word ^ word >> 16;
}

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
    if (OXO_IS_WIDE(game)) {
        return oxo_mix_wide(oxo_mix_wide(oxo_mix_wide((uint64_t)high << 32 | low)));
    }
#endif
    return oxo_mix(oxo_mix(high) ^ low);
}
#else
#if OXO_PLAIN
/* The cells whose every line holds marks of both sides. They no longer matter. */
static inline oxo_mask oxo_dead(const oxo_game *game) {
    oxo_mask open = oxo_lines_within((oxo_mask)~game->mover);
    return (oxo_mask)(OXO_CELLS & ~(open | oxo_lines_within((oxo_mask)~game->other)));
}

#endif
static OXO_ON_SETS oxo_mask oxo_image(const uint8_t *symmetry, oxo_mask cells) {
    oxo_mask image = 0;
    for (; cells; cells >>= 1, symmetry++) {
        if (cells & 1U) image |= oxo_bit(OXO_BYTE(symmetry));
    }
    return image;
}

static inline oxo_hash oxo_hash_sets(const oxo_game *game, oxo_mask first, oxo_mask second) {
#if OXO_WIDE_HASH
    if (OXO_IS_WIDE(game)) return oxo_mix_wide(oxo_mix_wide(oxo_mix_wide(first)) ^ second);
#else
    (void)game;
#endif
#if OXO_SETS_OF_64
    uint32_t hash = oxo_mix(oxo_mix((uint32_t)(second >> 32)) ^ (uint32_t)second);
    return oxo_mix(oxo_mix(hash ^ (uint32_t)(first >> 32)) ^ (uint32_t)first);
#else
    return oxo_mix(oxo_mix(oxo_mix(second)) ^ first);
#endif
}

#if !OXO_STRATEGY
/* The canonical orientation: the symmetry under which the marks have the smallest image. */
static inline const uint8_t *oxo_orientation(const oxo_game *game) {
#if OXO_PLAIN
    oxo_mask dead = oxo_dead(game);
    oxo_mask sets[] = {
        (oxo_mask)(game->mover | dead), (oxo_mask)(game->other | dead), game->mover, game->other,
    };
#else
    oxo_mask sets[] = {game->mover, game->other};
#endif
    const uint8_t *canon = oxo_images;
    for (const uint8_t *other = canon; other < OXO_IMAGES_END; other += OXO_SQUARES) {
        for (const oxo_mask *set = sets; other != canon && set < sets + OXO_COUNT(sets); set++) {
            oxo_mask least = oxo_image(canon, *set), image = oxo_image(other, *set);
            if (image < least) canon = other;
            if (image != least) break;
        }
    }
    return canon;
}

/* The hash of the position's key, in the canonical orientation. */
static inline oxo_hash oxo_key(const oxo_game *game, const uint8_t *canon) {
#if OXO_PLAIN
    oxo_mask dead = oxo_dead(game);
    return oxo_hash_sets(game, oxo_image(canon, game->mover | dead),
                         oxo_image(canon, game->other | dead));
#else
    return oxo_hash_sets(game, oxo_image(canon, game->mover), oxo_image(canon, game->other));
#endif
}
#endif
#endif

/* A query hashes to 16 bytes and a mask over them. The answer is the parity under the mask. */
static inline uint8_t oxo_ask(const oxo_game *game, oxo_hash key, uint8_t of_gate, uint8_t query) {
    const oxo_side *side = OXO_SIDE(game);
    const uint8_t *byte = oxo_bytes + (of_gate ? side->stored[1].start : side->stored[0].start);
    oxo_offset size = of_gate ? side->stored[1].size : side->stored[0].size;
    uint8_t seed = of_gate ? side->stored[1].seed : side->stored[0].seed;
    uint8_t left = size < 16 ? (uint8_t)size : (uint8_t)16;
#if OXO_WIDE_HASH
    if (OXO_IS_WIDE(game)) {
        key = oxo_mix_wide(oxo_mix_wide(key ^ (256U * seed + query)));
        byte += (key >> 32) * (size - left + 1U) >> 32;
    } else {
        key = oxo_mix(oxo_mix((uint32_t)key ^ seed) ^ query);
        byte += oxo_times((uint32_t)key >> 16, (uint16_t)(size - left + 1U)) >> 16;
    }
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
static inline uint8_t oxo_admits(const oxo_game *game, oxo_hash key) {
    uint8_t query = 0, queries = OXO_SIDE(game)->gate_queries;
    while (query != queries && oxo_ask(game, key, 1, query)) query++;
    return query == queries;
}

#if OXO_VALUES
/* A value is 0 for a draw. Else it is OXO_WON less the plies to the end, negative for a loss. */
#define OXO_WON ((int32_t)100000)

static inline int32_t oxo_before_move(int32_t value) { return (value > 0) - (value < 0) - value; }

static inline int32_t oxo_position_value(const oxo_game *game) {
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
    if (!oxo_admits(game, key)) return 0;
    for (uint8_t bit = OXO_DISTANCE_BITS; bit--;) plies = 2 * plies + oxo_ask(game, key, 0, bit);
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
        for (oxo_mask ends = oxo_legal(&next); ends; ends = oxo_without_lowest(ends)) {
            oxo_game end = next;
            oxo_step(&end, oxo_lowest(ends));
            int32_t worth = oxo_before_move(oxo_position_value(&end));
            if (worth > best) best = worth;
        }
        return best;
    }
#endif
    return oxo_before_move(oxo_position_value(&next));
}

/* Every best step. */
static inline oxo_mask oxo_table_steps(const oxo_game *game) {
    oxo_mask steps = 0;
    int32_t best = -OXO_WON;
    for (oxo_mask cells = oxo_legal(game); cells; cells = oxo_without_lowest(cells)) {
        int32_t worth = oxo_worth(game, oxo_lowest(cells));
        if (worth > best) steps = 0;
        if (worth < best) continue;
        steps |= oxo_bit(oxo_lowest(cells));
        best = worth;
    }
    return steps;
}
#else
/* The stored rank: how many of `count` moves to skip. The last move needs no query. */
static inline uint8_t oxo_rank(const oxo_game *game, oxo_hash key, uint8_t count) {
    uint8_t rank = 0;
    if (oxo_admits(game, key)) {
        while (--count && !oxo_ask(game, key, 0, rank)) rank++;
    }
    return rank;
}

#if OXO_STRATEGY
/* A model sees the board as an array of squares, which suits an 8-bit chip better than sets of 64
 * bits do. Side 0 is the one that is choosing its move. The terms are those of oxo's description
 * of its table format. */
typedef struct {
    uint8_t flags;
    uint8_t pairs[2]; /* for each side, its live lines through here that have two gaps, up to 2 */
    uint8_t site;
} oxo_square;

/* The first three flags are side 0's, and are doubled for side 1. */
enum { OXO_MARK = 1, OXO_THREAT = 4, OXO_LIVE = 16, OXO_OPEN = 64, OXO_PLAYABLE = 128 };

/* Finds the threats, and the open and playable cells, after side 0 has played on `played`, which
 * may be off the board. `marks` has each square's first flags. */
static OXO_NOINLINE void oxo_find_threats(oxo_square *board, const uint8_t *marks, uint8_t played) {
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        board[cell].flags = cell == played ? (uint8_t)OXO_MARK : marks[cell];
        board[cell].pairs[0] = board[cell].pairs[1] = board[cell].site = 0;
    }
    for (const uint8_t *next = oxo_line_cells; next < OXO_LINE_CELLS_END;) {
        uint8_t seen = 0, empty = 0, gap = 0, entry;
        do {
            entry = OXO_BYTE(next++);
            uint8_t flags = board[entry & 63].flags;
            seen |= flags;
            if (flags & OXO_OPEN) empty++, gap = entry & 63;
        } while (entry < 128);
        if (empty == 1 && !(seen & 2 * OXO_MARK)) board[gap].flags |= OXO_THREAT;
        if (empty == 1 && !(seen & OXO_MARK)) board[gap].flags |= 2 * OXO_THREAT;
    }
#if OXO_GRAVITY
    for (uint8_t column = 0; column < OXO_COLUMNS; column++) {
        uint8_t depth = 0, under = 0, is_closed = 0;
        for (int cell = OXO_SQUARES - 1 - column; cell >= 0; cell -= OXO_COLUMNS) {
            oxo_square *square = board + cell;
            if (is_closed) square->flags &= 3 * OXO_MARK;
            uint8_t threats = square->flags & 3 * OXO_THREAT;
            /* No game gets past a threat of both sides, or two on top of each other. */
            if (threats == 3 * OXO_THREAT || (threats & under)) is_closed = 1;
            under = threats;
            if (!(square->flags & OXO_OPEN)) continue;
            if (depth) square->flags ^= OXO_PLAYABLE;
            square->site = (uint8_t)(2 * depth);
            if (depth < 2) depth++;
            if (threats && depth < 4) depth = threats > OXO_THREAT ? 4 : 3;
        }
    }
#endif
}

static inline const uint8_t *oxo_next_line(const uint8_t *line) {
    while (OXO_BYTE(line) < 128) line++;
    return line + 1;
}

/* Lists a line's gaps and returns their number, or 0 if the line is not live for this side. */
static OXO_NOINLINE uint8_t oxo_live_gaps(
    const oxo_square *board, const uint8_t *line, uint8_t side, uint8_t *gaps
) {
    uint8_t count = 0, entry, own = side ? 2 * OXO_MARK : OXO_MARK;
    do {
        entry = OXO_BYTE(line++);
        uint8_t flags = board[entry & 63].flags;
        if (flags & own) continue;
        if ((flags & (OXO_OPEN | own * OXO_THREAT)) != OXO_OPEN) return 0;
        gaps[count++] = entry & 63;
    } while (entry < 128);
    return count;
}

/* After `oxo_find_threats`, marks the squares of each side's live lines, and counts the pairs. */
static OXO_NOINLINE void oxo_find_lines(oxo_square *board) {
    uint8_t gaps[OXO_SQUARES];
    for (const uint8_t *line = oxo_line_cells, *end; line < OXO_LINE_CELLS_END; line = end) {
        end = oxo_next_line(line);
        for (uint8_t side = 0; side < 2; side++) {
            uint8_t count = oxo_live_gaps(board, line, side, gaps);
            for (const uint8_t *entry = line; count && entry < end; entry++) {
                oxo_square *square = board + (OXO_BYTE(entry) & 63);
                square->flags |= side ? 2 * OXO_LIVE : OXO_LIVE;
                if (count == 2 && square->pairs[side] < 2) square->pairs[side]++;
            }
        }
    }
}

/* Whether an image of the four sets that `oxo_key` keeps is less than another. */
static inline uint8_t oxo_is_less(const uint8_t *image, const uint8_t *least) {
    for (uint8_t set = 1; set < 16; set = (uint8_t)(2 * set)) {
        for (uint8_t cell = OXO_SQUARES; cell--;) {
            if ((image[cell] ^ least[cell]) & set) return least[cell] & set;
        }
    }
    return 0;
}

/* The hash of the position's key. `canon` receives each square's canonical image. */
static OXO_NOINLINE oxo_hash oxo_key(
    const oxo_game *game, const oxo_square *board, uint8_t *canon
) {
    /* A bit for each of four sets. A side's half of the key has its threats, and every mark except
     * its live ones. The two sides' marks break ties. */
    uint8_t sets[OXO_SQUARES], places[OXO_SQUARES], image[OXO_SQUARES], least[OXO_SQUARES], cell;
    for (cell = 0; cell < OXO_SQUARES; cell++) {
        uint8_t flags = board[cell].flags, marks = flags & 3 * OXO_MARK;
        uint8_t halves = (uint8_t)(marks ? ~(flags / OXO_LIVE) : flags / OXO_THREAT) & 3;
        least[cell] = sets[cell] = (uint8_t)(halves + 4 * marks);
        canon[cell] = places[cell] = cell;
    }
    for (unsigned step = 0; step != OXO_TRAVERSAL_STEPS; step++) {
        const uint8_t *targets = oxo_permutations + OXO_SQUARES * OXO_BYTE(oxo_traversal + step);
        for (cell = 0; cell < OXO_SQUARES; cell++) image[cell] = 0;
        for (cell = 0; cell < OXO_SQUARES; cell++) {
            places[cell] = OXO_BYTE(targets + places[cell]);
            image[places[cell]] |= sets[cell];
        }
        if (!oxo_is_less(image, least)) continue;
        for (cell = 0; cell < OXO_SQUARES; cell++) {
            least[cell] = image[cell];
            canon[cell] = places[cell];
        }
    }
    oxo_mask key[] = {0, 0};
    for (uint8_t half = 0; half < 2; half++) {
        for (cell = OXO_SQUARES; cell--;) {
            key[half] = (oxo_mask)(key[half] << 1 | (least[cell] >> half & 1U));
        }
    }
    return oxo_hash_sets(game, key[0], key[1]);
}

#if OXO_MODELLED
/* A model's weights, and its sums so far. Even units add to the score, and odd ones subtract. */
typedef struct {
    const uint8_t *rows;
    unsigned size;
    int16_t units[16];
} oxo_network;

static OXO_NOINLINE void oxo_add(oxo_network *network, unsigned input) {
    for (input *= 8; input >= network->size;) input -= network->size;
    const uint8_t *byte = network->rows + input;
    for (int16_t *unit = network->units; unit < network->units + 16; unit += 2) {
        uint8_t weights = OXO_BYTE(byte++);
        unit[0] = (int16_t)(unit[0] + (weights & 15) - 8);
        unit[1] = (int16_t)(unit[1] + (weights >> 4) - 8);
    }
}

static OXO_NOINLINE uint8_t oxo_level(const oxo_square *square, uint8_t side) {
    uint8_t flags = (uint8_t)(square->flags >> side);
    if (flags & OXO_THREAT) return 4;
    return (uint8_t)(((flags & OXO_LIVE) != 0) + square->pairs[side]);
}

static inline uint8_t oxo_is_near(const oxo_square *square) {
#if OXO_GRAVITY
    return square->flags >= OXO_PLAYABLE;
#else
    return square->pairs[0] != 0;
#endif
}

static inline unsigned oxo_class_input(uint8_t cell) {
    return 490U + 8U * (OXO_BYTE(oxo_classes + cell) & 127U);
}

#if OXO_GRAVITY
/* Completes each square's site, which has its depth already. */
static inline void oxo_find_sites(oxo_square *board) {
    uint8_t has_started = 0;
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        has_started ^= (board[cell].flags & 3 * OXO_MARK) != 0;
    }
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        board[cell].site |= OXO_BYTE(oxo_classes + cell) >> 7 == has_started;
    }
}
#else
static inline void oxo_find_sites(oxo_square *board) {
    uint8_t gaps[OXO_SQUARES];
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) board[cell].site = board[cell].pairs[1] != 0;
    for (const uint8_t *line = oxo_line_cells; line < OXO_LINE_CELLS_END;) {
        uint8_t count = oxo_live_gaps(board, line, 0, gaps), distant = 0, gap;
        for (gap = 0; gap < count; gap++) distant = (uint8_t)(distant + !board[gaps[gap]].pairs[0]);
        for (gap = 0; gap < count && count > 2 && distant <= 2; gap++) {
            uint8_t *site = &board[gaps[gap]].site;
            if (*site < 8) *site = (uint8_t)(*site + 2);
        }
        line = oxo_next_line(line);
    }
}
#endif

/* Adds an input for each live line of this side that has two or three gaps. */
static OXO_NOINLINE void oxo_add_lines(
    oxo_network *network, const oxo_square *board, uint8_t side
) {
    uint8_t gaps[OXO_SQUARES];
    for (const uint8_t *line = oxo_line_cells; line < OXO_LINE_CELLS_END;) {
        uint8_t count = oxo_live_gaps(board, line, side, gaps);
        unsigned input = 354;
        line = oxo_next_line(line);
        if (count == 2) {
            uint8_t a = board[gaps[0]].site, b = board[gaps[1]].site;
            input = 298U + (uint8_t)(a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a);
#if OXO_GRAVITY
            if (gaps[1] - gaps[0] == OXO_COLUMNS) input = 353;
#endif
        } else if (count == 3) {
            while (count--) {
                const oxo_square *gap = board + gaps[count];
                input += 4U * (gap->site & 1U) + oxo_is_near(gap);
            }
        } else {
            continue;
        }
        oxo_add(network, input + 120U * side);
    }
}

/* Adds the inputs of an open cell. */
static inline void oxo_add_cell(oxo_network *network, const oxo_square *board, uint8_t cell) {
    const oxo_square *square = board + cell;
    unsigned location = oxo_class_input(cell);
    oxo_add(network, 50U * oxo_level(square, 0) + 10U * oxo_level(square, 1) + square->site);
    if (oxo_is_near(square)) oxo_add(network, location + 6);
    for (uint8_t side = 0; side < 2; side++) {
        uint8_t level = oxo_level(square, side);
        if (level < 2) continue;
        oxo_add(network, location + 3U * side + level - 2);
#if OXO_GRAVITY
        if (cell + OXO_COLUMNS >= OXO_SQUARES || !(square[OXO_COLUMNS].flags & OXO_OPEN)) continue;
        unsigned a = oxo_level(square + OXO_COLUMNS, side);
        unsigned b = oxo_level(square + OXO_COLUMNS, !side);
        oxo_add(network, 250 + 120U * side + 16U * (level - 2U) + 4 * (a - !!a) + b - !!b);
#endif
    }
}

/* How promising a move is, after `oxo_find_threats` has played it. */
static OXO_NOINLINE int32_t oxo_score(const oxo_ranker *ranker, oxo_square *board, uint8_t played) {
    oxo_network network;
    network.rows = oxo_model + ranker->start;
    network.size = ranker->size;
    if (!network.size) return 0;
    for (uint8_t unit = 0; unit < 16; unit++) network.units[unit] = 0;
    oxo_find_lines(board);
    oxo_find_sites(board);
    oxo_add(&network, oxo_class_input(played) + 7);
    for (uint8_t side = 0; side < 2; side++) oxo_add_lines(&network, board, side);
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        if (board[cell].flags & OXO_OPEN) oxo_add_cell(&network, board, cell);
    }
    int32_t score = 0;
    for (uint8_t unit = 0; unit < 16; unit++) {
        int16_t sum = network.units[unit];
        if (sum > 0) score += unit & 1 ? -sum : sum;
    }
    return score;
}

#endif
enum { OXO_UNSAFE, OXO_QUIET, OXO_FORCING, OXO_DECISIVE };

/* What a move does, after `oxo_find_threats` has played it. A decisive one leaves the opponent no
 * safe reply. */
static inline uint8_t oxo_effect(const oxo_square *board) {
    /* How many replies there are, and how many are not right under a threat of side 0: first among
     * the other replies, and then among the blocks. */
    uint8_t replies[] = {0, 0}, safe[] = {0, 0};
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        uint8_t flags = board[cell].flags, blocks = (flags & OXO_THREAT) != 0;
        if (flags < OXO_PLAYABLE) continue;
        if (flags & 2 * OXO_THREAT) return OXO_UNSAFE;
        replies[blocks]++;
#if OXO_GRAVITY
        if (cell >= OXO_COLUMNS && (board[cell - OXO_COLUMNS].flags & OXO_THREAT)) continue;
#endif
        safe[blocks]++;
    }
    if (replies[1] > 1 || !safe[replies[1]]) return OXO_DECISIVE;
    return replies[1] ? OXO_FORCING : OXO_QUIET;
}

/* The move that the rules decide, if they do. Otherwise the model's first move or, with
 * `corrected`, the table's replacement for it. Ties go to the lowest canonical cell. */
static OXO_NOINLINE uint8_t oxo_choose_cell(const oxo_game *game, uint8_t corrected) {
    const oxo_ranker *ranker = OXO_SIDE(game)->rankers + corrected;
    oxo_square board[OXO_SQUARES];
    uint8_t marks[OXO_SQUARES], canon[OXO_SQUARES], cells[OXO_SQUARES], count = 0, cell;
    int32_t priorities[OXO_SQUARES];
    for (cell = 0; cell < OXO_SQUARES; cell++) {
        int owner = oxo_owner(game, cell);
        marks[cell] = OXO_CELLS & oxo_bit(cell) ? OXO_OPEN | OXO_PLAYABLE : 0;
        if (owner) marks[cell] = owner == game->turn ? OXO_MARK : 2 * OXO_MARK;
    }
    oxo_find_threats(board, marks, OXO_SQUARES);
    for (uint8_t threat = OXO_THREAT; threat <= 2 * OXO_THREAT; threat = (uint8_t)(2 * threat)) {
        for (cell = 0; cell < OXO_SQUARES; cell++) {
            if (board[cell].flags >= OXO_PLAYABLE && (board[cell].flags & threat)) return cell;
        }
    }
    oxo_find_lines(board);
    oxo_hash key = oxo_key(game, board, canon);

    uint8_t first = OXO_SQUARES;
    for (cell = 0; cell < OXO_SQUARES; cell++) {
        if (!(oxo_legal(game) & oxo_bit(cell))) continue;
        if (first == OXO_SQUARES) first = cell;
        oxo_find_threats(board, marks, cell);
        uint8_t effect = oxo_effect(board);
        if (effect == OXO_DECISIVE) return cell;
        if (effect == OXO_UNSAFE) continue;
        int32_t priority = 63 - canon[cell];
        if (effect == OXO_FORCING && ranker->forces_first) priority += (int32_t)1 << 28;
#if OXO_MODELLED
        priority += 64 * oxo_score(ranker, board, cell);
#endif
        /* An insertion sort, the highest priority first. */
        uint8_t place = count++;
        for (; place && priorities[place - 1] < priority; place--) {
            priorities[place] = priorities[place - 1];
            cells[place] = cells[place - 1];
        }
        priorities[place] = priority;
        cells[place] = cell;
    }
    return count ? cells[corrected ? oxo_rank(game, key, count) : 0] : first;
}

static inline oxo_mask oxo_look_up(const oxo_game *game, uint8_t corrected) {
    return oxo_bit(game->line_made ? (uint8_t)OXO_SQUARES : oxo_choose_cell(game, corrected));
}
#else
#if OXO_WEIGHTED
#if OXO_PLAIN
/* A score above any weighted sum, for a move that makes two threats. */
#define OXO_FORK ((int32_t)1 << 20)

#endif
/* How promising a cell is, by the lines through it that are open to each side. */
static inline int32_t oxo_score(const oxo_game *game, oxo_mask bit) {
    uint8_t counts[12] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    oxo_mask threats[2] = {0, 0};
    const int8_t *weights = oxo_weights + OXO_SIDE(game)->rankers[1].start;
    int32_t score = 0;
    for (const oxo_mask *place = oxo_lines; place < oxo_lines + OXO_COUNT(oxo_lines); place++) {
        oxo_mask line = OXO_MASK(place);
        if (!(line & bit)) continue;
        oxo_mask rest = (oxo_mask)(line & ~(game->mover | game->other | bit));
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
        score += (int32_t)counts[feature] * (int8_t)OXO_BYTE(weights + feature);
    }
    return score;
}

/* The cell of this rank, by descending score and then by cell number in the canonical
 * orientation. */
static inline oxo_mask oxo_by_score(
    const oxo_game *game, const uint8_t *canon, oxo_mask cells, uint8_t rank
) {
    for (;;) {
        oxo_mask first = 0;
        int32_t highest = 0;
        for (oxo_mask rest = cells; rest; rest = oxo_without_lowest(rest)) {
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
static inline oxo_mask oxo_by_place(const uint8_t *canon, oxo_mask cells, uint8_t rank) {
    for (uint8_t place = 0; place < OXO_SQUARES; place++) {
        const uint8_t *image = canon;
        for (oxo_mask bit = 1; image < canon + OXO_SQUARES; bit = (oxo_mask)(bit << 1), image++) {
            if (OXO_BYTE(image) == place && (cells & bit) && !rank--) return bit;
        }
    }
    return 0;
}

/* The predictor's first step or, with `corrected`, the table's replacement for it. */
static inline oxo_mask oxo_look_up(const oxo_game *game, uint8_t corrected) {
    oxo_mask cells = oxo_wanted(game, 1);
#if !OXO_WEIGHTED
    if (!corrected) return 0;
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
    cells &= (oxo_mask)~oxo_dead(game);
    if (!cells) return oxo_by_place(canon, oxo_legal(game), 0);
#endif
#if OXO_AVOID
    if (!cells) return oxo_by_place(canon, oxo_legal(game), 0);
#endif
    uint8_t rank = 0;
    if (corrected) rank = oxo_rank(game, oxo_key(game, canon), oxo_size(cells));
#if OXO_WEIGHTED
    return oxo_by_score(game, canon, cells, rank);
#else
    return oxo_by_place(canon, cells, rank);
#endif
}
#endif

/* A step, if there is one, and its images under the symmetries that leave the position as it is. */
static OXO_ON_SETS oxo_mask oxo_with_images(const oxo_game *game, oxo_mask step) {
    oxo_mask steps = step;
    for (const uint8_t *image = oxo_images; step && (image += OXO_SQUARES) < OXO_IMAGES_END;) {
#if OXO_VANISHING
        const uint8_t *mark = game->recent;
        while (*mark < OXO_SQUARES && OXO_BYTE(image + *mark) == *mark) mark++;
        if (*mark < OXO_SQUARES) continue;
#else
        uint8_t cell = 0;
        for (; cell < OXO_SQUARES; cell++) {
            if (oxo_owner(game, cell) != oxo_owner(game, OXO_BYTE(image + cell))) break;
        }
        if (cell < OXO_SQUARES) continue;
#endif
#if OXO_MOVING
        if (oxo_image(image, oxo_lifted(game)) != oxo_lifted(game)) continue;
#endif
        steps |= oxo_bit(OXO_BYTE(image + oxo_lowest(step)));
    }
    return steps;
}

#if OXO_FROM_START
#if OXO_ENDLESS
static inline uint8_t oxo_follows(const oxo_game *game) { return !(game->left_table & game->turn); }
#else
/* The game, for a note that saves work later and changes no answer. */
static inline oxo_game *oxo_notes(const oxo_game *game) { return (oxo_game *)(uintptr_t)game; }

/* Whether the side to move has played only the table's moves. */
static inline uint8_t oxo_follows(const oxo_game *game) {
    oxo_game before = *game;
    uint8_t *compared = oxo_notes(game)->compared + (game->turn == OXO_O);
    for (uint8_t ply = game->plies; ply >= *compared + 2 && !(game->left_table & game->turn);) {
        before.other ^= oxo_bit(game->history[--ply]);
        oxo_mask played = oxo_bit(game->history[--ply]);
        before.mover ^= played;
        if (!(oxo_with_images(&before, oxo_look_up(&before, 1)) & played)) {
            oxo_notes(game)->left_table |= game->turn;
        }
    }
    *compared = game->plies;
    return !(game->left_table & game->turn);
}
#endif

/* The table's step, if it has one. */
static inline oxo_mask oxo_table_steps(const oxo_game *game) {
    uint8_t cover = OXO_SIDE(game)->cover;
    if (!cover || (cover == 2 && !oxo_proved(game))) return 0;
    oxo_mask step = oxo_look_up(game, cover == 2);
#if !OXO_ENDLESS
    if (cover == 2) oxo_notes(game)->advised = oxo_with_images(game, step);
#endif
    return step;
}
#else
static inline oxo_mask oxo_table_steps(const oxo_game *game) { return oxo_look_up(game, 1); }
#endif
#endif

/* The steps to pick among at this skill. The lower the random `attention`, the more is
 * overlooked. */
static inline oxo_mask oxo_skilled_steps(const oxo_game *game, uint8_t skill, uint8_t attention) {
    int lapse = skill < 100 ? 100 - skill : 0;
    oxo_mask steps = 0;
    if (50 * attention >= lapse * (lapse + 28)) {
        steps = oxo_table_steps(game);
#if OXO_FROM_START
        if (!steps) steps = oxo_look_up(game, 0);
#endif
#if !OXO_VALUES
        steps = oxo_with_images(game, steps);
#endif
    }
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
#if OXO_FROM_START
    game->left_table = 0;
#if !OXO_ENDLESS
    game->advised = game->plies = game->compared[0] = game->compared[1] = 0;
    for (uint8_t ply = 0; ply < OXO_SQUARES; ply++) game->history[ply] = 0;
#endif
#else
#if OXO_GRAVITY
    game->left_table = 0;
#endif
#endif
}

/* Plays a step, if it is legal. */
static inline int oxo_try_step(oxo_game *game, int cell) {
    if (cell < 0 || cell >= OXO_SQUARES || !(oxo_legal(game) & oxo_bit((uint8_t)cell))) return -1;
#if OXO_FROM_START
#if OXO_ENDLESS
    if (!(oxo_with_images(game, oxo_table_steps(game)) & oxo_bit((uint8_t)cell))) {
        game->left_table |= game->turn;
    }
#else
    game->history[game->plies++] = (uint8_t)cell;
    if (game->advised & oxo_bit((uint8_t)cell)) game->compared[game->turn == OXO_O] = game->plies;
    game->advised = 0;
#endif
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

#if OXO_GRAVITY
static inline int oxo_drop(oxo_game *game, int column) {
    if (column < 0 || column >= OXO_COLUMNS) return -1;
    oxo_mask legal = oxo_legal(game);
    uint8_t cell = (uint8_t)column;
    while (cell < OXO_SQUARES && !(legal & oxo_bit(cell))) cell = (uint8_t)(cell + OXO_COLUMNS);
    return oxo_try_step(game, cell) ? -1 : cell;
}

#endif
/* Plays the moves, at most two, that give X and O these marks. Returns whether there are any. */
static inline uint8_t oxo_play_to(oxo_game *game, const oxo_mask *marks, int turn) {
    for (uint8_t plies = 0;; plies++) {
        oxo_mask own = marks[game->turn == OXO_O], other = marks[game->turn == OXO_X];
        if (game->turn == turn && game->mover == own && game->other == other) return 1;
        oxo_game next;
        int move = -1;
        /* A side's marks change only on its own move. */
        do {
            move = oxo_next_move(game, move);
            if (move < 0 || plies == 2) return 0;
            next = *game;
        } while (!(own & oxo_bit(move & 63)) || oxo_play(&next, move) || next.other != own);
        *game = next;
    }
}

#if !OXO_VANISHING
/* Sets these marks up, and returns whether a game can have them. Either side may have started. */
static inline uint8_t oxo_set_up(oxo_game *game, const oxo_mask *marks, int turn) {
    oxo_start(game);
    game->turn = (uint8_t)turn;
    game->mover = marks[turn == OXO_O];
    game->other = marks[turn == OXO_X];
    int lead = oxo_size(game->other) - oxo_size(game->mover);
    /* One move ended the game, so all the lines run through its cell. */
    oxo_mask last = OXO_CELLS;
    for (const oxo_mask *line = oxo_lines; line < oxo_lines + OXO_COUNT(oxo_lines); line++) {
        if (OXO_MASK(line) & ~game->other) continue;
        last &= OXO_MASK(line);
        game->line_made = 1;
    }
#if OXO_MOVING
    if (oxo_size(game->other) > OXO_MARKS) return 0;
#endif
#if OXO_GRAVITY
    if (oxo_above(oxo_empty(game)) & (game->mover | game->other)) return 0;
    game->left_table = OXO_X | OXO_O;
#else
#if OXO_FROM_START
    game->left_table = OXO_X | OXO_O;
#endif
#endif
    return (lead == 0 || lead == 1) && last && !oxo_lines_within(game->mover);
}

#endif
static inline int oxo_set(oxo_game *game, const uint8_t owners[], int turn) {
    oxo_mask marks[] = {0, 0};
    for (uint8_t cell = 0; cell < OXO_SQUARES; cell++) {
        if (owners[cell] > OXO_O) return -1;
        if (owners[cell]) marks[owners[cell] == OXO_O] |= oxo_bit(cell);
    }
    if (turn != OXO_X && turn != OXO_O) return -1;
    if ((marks[0] | marks[1]) & ~(oxo_mask)OXO_CELLS) return -1;
    oxo_game next = *game;
    if (!oxo_play_to(&next, marks, turn)) {
        oxo_start(&next);
#if OXO_VANISHING
        /* A board does not show the marks' ages. */
        if (!oxo_play_to(&next, marks, turn)) return -1;
#else
        if (!oxo_play_to(&next, marks, turn) && !oxo_set_up(&next, marks, turn)) return -1;
#endif
    }
    *game = next;
    return 0;
}

static inline int oxo_proved(const oxo_game *game) {
#if OXO_FROM_START
    return oxo_legal(game) && OXO_SIDE(game)->cover == 2 && oxo_follows(game);
#else
#if OXO_GRAVITY
    return oxo_legal(game) && !game->left_table;
#else
    return oxo_legal(game) != 0;
#endif
#endif
}

#if OXO_VALUES
static inline int oxo_value(const oxo_game *game, int move) {
    oxo_game next = *game;
    if (oxo_play(&next, move)) return OXO_ILLEGAL;
    int32_t worth = oxo_before_move(oxo_position_value(&next));
    return (int)(worth > 0 ? OXO_WON - worth : worth < 0 ? -OXO_WON - worth : 0);
}

#endif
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
    oxo_mask steps = oxo_skilled_steps(game, skill, (uint8_t)random);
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
    oxo_mask bit = cell >= 0 && cell < OXO_SQUARES ? oxo_bit((uint8_t)cell) : (oxo_mask)0;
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
        oxo_mask ends = oxo_ends(game, 1, (uint8_t)(origin ? origin - 1 : OXO_SQUARES));
        for (; ends; ends = oxo_without_lowest(ends)) {
            if (64 * origin + oxo_lowest(ends) > after) return 64 * origin + oxo_lowest(ends);
        }
    }
#else
    for (oxo_mask cells = oxo_legal(game); cells; cells = oxo_without_lowest(cells)) {
        if (oxo_lowest(cells) > after) return oxo_lowest(cells);
    }
#endif
    return -1;
}

static inline int oxo_in_line(const oxo_game *game, int cell) {
    if (!game->line_made) return 0;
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

/* Answers script.rs's requests with the moves of whole_program.c, on a simulated ATtiny85.
 *
 * The chip has no room for a stack of games, so this keeps a stack of chips. It writes the deepest
 * stack and the slowest move to the file that its second argument names.
 */

#include "chip.h"

enum { MOVE_IN = 0x31, MOVE_OUT = 0x32, RAM_END = 0x25f, HERTZ = 8000000, DEPTHS = 128 };

typedef struct {
    uint8_t data[RAM_END + 1], flags[8];
    avr_flashaddr_t counter;
} Snapshot;

static int answered, answer;

static void take_answer(avr_t *chip, avr_io_addr_t address, uint8_t value, void *unused) {
    answered = 1;
    answer = (int8_t)value;
}

static void save(const avr_t *chip, Snapshot *snapshot) {
    memcpy(snapshot->data, chip->data, sizeof snapshot->data);
    memcpy(snapshot->flags, chip->sreg, sizeof snapshot->flags);
    snapshot->counter = chip->pc;
}

static void restore(avr_t *chip, const Snapshot *snapshot) {
    memcpy(chip->data, snapshot->data, sizeof snapshot->data);
    memcpy(chip->sreg, snapshot->flags, sizeof snapshot->flags);
    chip->pc = snapshot->counter;
}

int main(int count, char **arguments) {
    static Snapshot before[DEPTHS + 1];
    if (count != 3) fail("usage: attiny85 IMAGE FIGURES");
    avr_t *chip = load_chip("attiny85", arguments[1], HERTZ);
    avr_register_io_write(chip, MOVE_OUT, take_answer, NULL);
    save(chip, &before[0]);

    int depth, move, lowest = RAM_END;
    unsigned long slowest = 0;
    while (scanf("%d %d %*d %*d", &depth, &move) == 2) {
        if (depth < 0 || depth >= DEPTHS) fail("too deep");
        restore(chip, &before[depth]);
        chip->data[MOVE_IN] = (uint8_t)move;
        avr_cycle_count_t start = chip->cycle;
        for (answered = 0; !answered;) {
            if (avr_run(chip) != cpu_Running || chip->cycle - start > HERTZ) fail("no answer");
            int pointer = chip->data[R_SPL] | chip->data[R_SPH] << 8;
            if (pointer < lowest) lowest = pointer;
        }
        if (chip->cycle - start > slowest) slowest = chip->cycle - start;
        save(chip, &before[depth + 1]);
        fprintf(replies, "%d\n", answer);
    }
    FILE *figures = fopen(arguments[2], "w");
    if (!figures) fail("can't write the figures");
    fprintf(figures, "%d %lu\n", RAM_END - lowest, slowest);
    return fclose(figures);
}

/* Wires buttons and LEDs to a simulated Uno, on the pins that the sketch is exported with.
 *
 * The input is the rows and the columns, and then cells to press. At each -1 it waits for the
 * computer, and prints a digit for each cell: 1 if X's LED lights, plus 2 if O's does.
 */

#include "chip.h"

enum { HERTZ = 16000000, FIRST_PIN = 2, NONE = -1 };
/* A port's three registers. */
enum { INPUTS, DIRECTIONS, OUTPUTS };

static avr_t *chip;
static int rows, columns;
static char lit[65];

static uint8_t *port(int pin) { return chip->data + (pin < 8 ? 0x29 : pin < 14 ? 0x23 : 0x26); }

static uint8_t mask(int pin) { return 1 << (pin < 8 ? pin : pin < 14 ? pin - 8 : pin - 14); }

static int drives(int pin, int level) {
    return port(pin)[DIRECTIONS] & mask(pin) && !(port(pin)[OUTPUTS] & mask(pin)) == !level;
}

static void sense(int held) {
    for (int column = 0; column < columns; column++) {
        int button = FIRST_PIN + rows + column;
        port(button)[INPUTS] |= mask(button);
        for (int row = 0; row < rows; row++) {
            if (!drives(FIRST_PIN + row, 0)) continue;
            int cell = row * columns + column;
            if (cell == held) port(button)[INPUTS] &= ~mask(button);
            lit[cell] |= drives(button + columns, 1) + 2 * drives(button + 2 * columns, 1);
        }
    }
}

static void run(int milliseconds, int held) {
    memset(lit, '0', rows * columns);
    avr_cycle_count_t end = chip->cycle + milliseconds * (HERTZ / 1000);
    for (unsigned step = 0; chip->cycle < end; step++) {
        if (step % 256 == 0) sense(held);
        if (avr_run(chip) != cpu_Running) fail("the sketch stopped");
    }
}

int main(int count, char **arguments) {
    chip = load_chip("atmega328p", arguments[1], HERTZ);
    if (scanf("%d %d", &rows, &columns) != 2 || rows + 3 * columns > 18) fail("too few pins");
    for (int cell; scanf("%d", &cell) == 1;) {
        run(cell == NONE ? 650 : 80, NONE);
        /* A blinking LED is dark for 256 ms. */
        run(cell == NONE ? 300 : 40, cell);
        if (cell == NONE) fprintf(replies, "%s\n", lit);
    }
    return 0;
}

/* Runs a program that is linked with chip_stdio.c until it returns: atmega CHIP PROGRAM */

#include "chip.h"

enum { LETTER_IN = 0x3e, LETTER_OUT = 0x4a };

static uint8_t give(avr_t *chip, avr_io_addr_t address, void *unused) {
    int letter = getchar();
    return letter == EOF ? 0 : (uint8_t)letter;
}

static void take(avr_t *chip, avr_io_addr_t address, uint8_t letter, void *unused) {
    fputc(letter, replies);
}

int main(int count, char **arguments) {
    avr_t *chip = load_chip(arguments[1], arguments[2], 16000000);
    avr_register_io_read(chip, LETTER_IN, give, NULL);
    avr_register_io_write(chip, LETTER_OUT, take, NULL);
    while (avr_run(chip) == cpu_Running) continue;
    return chip->state != cpu_Done;
}

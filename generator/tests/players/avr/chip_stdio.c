/* Linked into a chip's program, this gives it the standard streams of atmega.c. */

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stdio.h>

static int put(char letter, FILE *stream) {
    (void)stream;
    GPIOR1 = letter;
    return 0;
}

static int get(FILE *stream) {
    (void)stream;
    uint8_t letter = GPIOR0;
    return letter ? letter : _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(put, get, _FDEV_SETUP_RW);

__attribute__((constructor)) static void open_console(void) { stdin = stdout = &console; }

/* A sleep that nothing can wake ends the simulation. */
__attribute__((destructor)) static void halt(void) {
    cli();
    sleep_mode();
}

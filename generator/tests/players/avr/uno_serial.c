/* Types the standard input into a sketch on a simulated Uno, and prints what it sends back. */

#include <simavr/avr_uart.h>

#include "chip.h"

enum { HERTZ = 16000000 };

static void take(avr_irq_t *wire, uint32_t letter, void *unused) { fputc((int)letter, replies); }

int main(int count, char **arguments) {
    avr_t *chip = load_chip("atmega328p", arguments[1], HERTZ);
    uint32_t no_echo_or_sleep = 0, uart = AVR_IOCTL_UART_GETIRQ('0');
    avr_ioctl(chip, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_register_notify(avr_io_getirq(chip, uart, UART_IRQ_OUTPUT), take, NULL);
    for (int letter = '\n'; letter != EOF;) {
        /* A board takes a fifth of a second to print, and a model's move longer. */
        avr_cycle_count_t end = chip->cycle + (letter == '\n' ? 2 * HERTZ : HERTZ / 100);
        while (chip->cycle < end) {
            if (avr_run(chip) != cpu_Running) fail("the sketch stopped");
        }
        letter = getchar();
        if (letter != EOF) avr_raise_irq(avr_io_getirq(chip, uart, UART_IRQ_INPUT), letter);
    }
    return 0;
}

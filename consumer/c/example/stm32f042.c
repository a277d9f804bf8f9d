/* Start-up for the STM32F042, and the console on USART2: 115200 8N1, TX on PA2 and RX on PA15, as
 * a Nucleo-F042K6 has them.
 * A project that has its vendor's start-up code and drivers needs neither this nor stm32f042.ld. */

#include <stdint.h>
#include <string.h>

#include "console.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define RCC_AHBENR REGISTER(0x40021014)
#define RCC_APB1ENR REGISTER(0x4002101c)
#define GPIOA_MODER REGISTER(0x48000000)
#define GPIOA_PUPDR REGISTER(0x4800000c)
#define GPIOA_AFRL REGISTER(0x48000020)
#define GPIOA_AFRH REGISTER(0x48000024)
#define USART2_CR1 REGISTER(0x40004400)
#define USART2_CR3 REGISTER(0x40004408)
#define USART2_BRR REGISTER(0x4000440c)
#define USART2_ISR REGISTER(0x4000441c)
#define USART2_RDR REGISTER(0x40004424)
#define USART2_TDR REGISTER(0x40004428)

enum { IOPAEN = 1 << 17, USART2EN = 1 << 17 };
enum { UE = 1 << 0, RE = 1 << 2, TE = 1 << 3, OVRDIS = 1 << 12, RXNE = 1 << 5, TXE = 1 << 7 };
enum { TX_PIN = 2, RX_PIN = 15, ALTERNATE_MODE = 2, PULL_UP = 1, USART2_FUNCTION = 1 };
enum { CLOCK_HZ = 8000000, BAUD = 115200 };

static void console_open(void) {
    RCC_AHBENR |= IOPAEN;
    RCC_APB1ENR |= USART2EN;
    GPIOA_AFRL |= USART2_FUNCTION << 4 * TX_PIN;
    GPIOA_AFRH |= USART2_FUNCTION << 4 * (RX_PIN - 8);
    GPIOA_PUPDR |= PULL_UP << 2 * RX_PIN; /* A floating input would read noise. */
    GPIOA_MODER |= ALTERNATE_MODE << 2 * TX_PIN | (uint32_t)ALTERNATE_MODE << 2 * RX_PIN;
    USART2_BRR = CLOCK_HZ / BAUD;
    USART2_CR3 = OVRDIS;
    USART2_CR1 = UE | RE | TE;
}

int console_get(void) {
    while (!(USART2_ISR & RXNE)) {}
    return (uint8_t)USART2_RDR;
}

void console_put(char character) {
    if (character == '\n') console_put('\r');
    while (!(USART2_ISR & TXE)) {}
    USART2_TDR = (uint8_t)character;
}

/* From stm32f042.ld. */
extern char data_start[], data_end[], data_in_flash[], bss_start[], bss_end[], stack_top[];

int main(void);

/* Plays one game after another. */
void reset(void) {
    memcpy(data_start, data_in_flash, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    console_open();
    while (main() == 0) {}
    for (;;) {}
}

static void halt(void) {
    for (;;) {}
}

__attribute__((used, section(".vectors"))) static const struct {
    char *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, halt, halt};

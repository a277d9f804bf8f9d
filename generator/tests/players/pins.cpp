/* Stands in for the Arduino core of a board that has no compiler here. It runs the buttons sketch,
 * which is given as SKETCH, for one scan, and prints each pin that the sketch sets up.
 */

#include <stdint.h>
#include <stdio.h>

enum { LOW, INPUT, INPUT_PULLUP, OUTPUT };

void pinMode(int pin, int) { printf("%d\n", pin); }
void digitalWrite(int, int) {}
int digitalRead(int) { return !LOW; }
unsigned long millis() { return 0; }
unsigned long micros() { return 0; }
void delayMicroseconds(int) {}
void randomSeed(unsigned long) {}
long random(long) { return 0; }

#include SKETCH

int main() {
    setup();
    loop();
}

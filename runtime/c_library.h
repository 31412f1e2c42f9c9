/* The library that generated programs call, for a C or C++ compiler: gcc -include c_library.h -x c PROGRAM.
   Define GETINT_READS_LINE for the BUAA editions. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

int getint(void) {
    int value = 0;
    scanf("%d", &value);
#ifdef GETINT_READS_LINE
    for (int next = 0; next != '\n' && next != EOF;) {
        next = getchar();
    }
#endif
    return value;
}

int getch(void) {
    return getchar();
}

float getfloat(void) {
    float value = 0;
    scanf("%f", &value);
    return value;
}

int getarray(int values[]) {
    const int count = getint();
    for (int index = 0; index < count; ++index) {
        values[index] = getint();
    }
    return count;
}

int getfarray(float values[]) {
    const int count = getint();
    for (int index = 0; index < count; ++index) {
        values[index] = getfloat();
    }
    return count;
}

int putint(int value) {
    printf("%d", value);
    return 0;
}

int putch(int character) {
    putchar(character);
    return 0;
}

void putfloat(float value) {
    printf("%a", value);
}

int putarray(int count, int values[]) {
    printf("%d:", count);
    for (int index = 0; index < count; ++index) {
        printf(" %d", values[index]);
    }
    return putch('\n');
}

void putfarray(int count, float values[]) {
    printf("%d:", count);
    for (int index = 0; index < count; ++index) {
        printf(" %a", values[index]);
    }
    putch('\n');
}

/* Writes a scanner's trace to the file that QUADC_TRACE names. Each record is a line:
 *
 *   M rule condition start end length   a match; its text follows. With yymore, the text begins before `start`
 *   E line condition                    an <<EOF>> rule
 *   N value length condition            the scanner returned a number; S is for a symbol's kind, T for an exception
 *   U symbol                            it called a function that is not linked
 *   L                                   it keeps returning tokens at the end of the input, and was stopped
 */
#include "trace.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CALLS_AT_END = 1000, MOST_ARGUMENTS = 32, OBJECT_BYTES = 1 << 16 };

int quadc_has_ended;
static int is_inner_call;
static int depth; /* above 1 while an action calls the scanner */
static int calls_at_end;

/* The file is buffered by lines, so a crash loses nothing. */
static FILE* trace(void) {
    static FILE* file;
    if (file == NULL) {
        file = fopen(getenv("QUADC_TRACE"), "w");
        setvbuf(file, NULL, _IOLBF, BUFSIZ);
    }
    return file;
}

int quadc_enter(void) {
    is_inner_call = !is_inner_call;
    depth += is_inner_call;
    return is_inner_call;
}

void quadc_match(int rule, int condition, long start, long end, const char* text, long length) {
    calls_at_end = 0;
    fprintf(trace(), "M %d %d %ld %ld %ld ", rule, condition, start, end, length);
    fwrite(text, 1, length, trace());
    fputc('\n', trace());
}

void quadc_at_end(int line, int condition) {
    if (++calls_at_end > MOST_CALLS_AT_END) {
        fputs("L\n", trace());
        exit(0);
    }
    fprintf(trace(), "E %d %d\n", line, condition);
}

void quadc_return(char kind, long value, long length, int condition) {
    if (--depth == 0) {
        quadc_has_ended = value <= 0;
        fprintf(trace(), "%c %ld %ld %d\n", kind, value, length, condition);
    }
}

/* Zeroed memory that stands for an object which the scanner is given. */
void* quadc_memory(int index) {
    static void* objects[MOST_ARGUMENTS];
    index %= MOST_ARGUMENTS;
    if (objects[index] == NULL) {
        objects[index] = calloc(1, OBJECT_BYTES);
    }
    return objects[index];
}

/* Such a function often makes a node of a tree, so it returns memory that its caller may write to. */
void* quadc_missing(const char* symbol) {
    fprintf(trace(), "U %s\n", symbol);
    return quadc_memory(MOST_ARGUMENTS - 1);
}

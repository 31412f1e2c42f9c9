/* The peer of the MiniMachine's run loop: a plain switch that makes the checks of Louden's simulator at every step.
   It runs the file that it is given, and prints what the program writes and then the number of steps. */
#include <stdio.h>
#include <string.h>

enum { WORDS = 1024, PC = 7 };
enum { HALT, OUT, ADD, SUB, MUL, DIV, LD, ST, LDA, LDC, JLT, JLE, JGT, JGE, JEQ, JNE, OPCODES };
static const char* const names[OPCODES] = {"HALT", "OUT", "ADD", "SUB", "MUL", "DIV", "LD",  "ST",
                                           "LDA",  "LDC", "JLT", "JLE", "JGT", "JGE", "JEQ", "JNE"};

/* In the form r,d(s), `second` is d and `third` is s. */
static struct Instruction { int opcode, r, second, third; } code[WORDS];
static int data[WORDS] = {WORDS - 1};
static int reg[8];

static void load(FILE* file) {
    char line[256], name[8];
    int location;
    struct Instruction read;
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "%d: %7s %d,%d%*c%d", &location, name, &read.r, &read.second, &read.third) == 5) {
            for (read.opcode = 0; read.opcode < OPCODES && strcmp(name, names[read.opcode]) != 0; ++read.opcode) {
            }
            code[location] = read;
        }
    }
}

/* Returns 0 after a halt or a fault. */
static int step(void) {
    const int location = reg[PC];
    if (location < 0 || location >= WORDS) {
        return 0;
    }
    reg[PC] = location + 1;
    const struct Instruction now = code[location];
    const int address = now.second + reg[now.third];
    switch (now.opcode) {
    case OUT: printf("%d\n", reg[now.r]); break;
    case ADD: reg[now.r] = reg[now.second] + reg[now.third]; break;
    case SUB: reg[now.r] = reg[now.second] - reg[now.third]; break;
    case MUL: reg[now.r] = reg[now.second] * reg[now.third]; break;
    case DIV:
        if (reg[now.third] == 0) {
            return 0;
        }
        reg[now.r] = reg[now.second] / reg[now.third];
        break;
    case LD:
        if (address < 0 || address >= WORDS) {
            return 0;
        }
        reg[now.r] = data[address];
        break;
    case ST:
        if (address < 0 || address >= WORDS) {
            return 0;
        }
        data[address] = reg[now.r];
        break;
    case LDA: reg[now.r] = address; break;
    case LDC: reg[now.r] = now.second; break;
    case JLT:
        if (reg[now.r] < 0)
            reg[PC] = address;
        break;
    case JLE:
        if (reg[now.r] <= 0)
            reg[PC] = address;
        break;
    case JGT:
        if (reg[now.r] > 0)
            reg[PC] = address;
        break;
    case JGE:
        if (reg[now.r] >= 0)
            reg[PC] = address;
        break;
    case JEQ:
        if (reg[now.r] == 0)
            reg[PC] = address;
        break;
    case JNE:
        if (reg[now.r] != 0)
            reg[PC] = address;
        break;
    default: return 0;
    }
    return 1;
}

int main(int count, char** words) {
    FILE* file = count == 2 ? fopen(words[1], "r") : NULL;
    if (file == NULL) {
        return 2;
    }
    load(file);
    long long steps = 1;
    while (step()) {
        ++steps;
    }
    printf("instructions: %lld\n", steps);
    return 0;
}

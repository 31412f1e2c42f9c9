"""Seeded MIPS programs for comparing quadc with MARS and SPIM. Each is valid at first, and is then mutated."""

import random
import re

from harness import ROOT

INPUT = "12\n-7\n2.5\nabc def\n 8 \n1e3\nxé\n"
REGISTERS = ["$t0", "$t1", "$t2", "$t3", "$9", "$zero"]
EDGES = [0, 1, -1, 5, 31, 32, -9, 32767, 32768, -32768, -32769, 65535, 65536, 0x12345678, -2**31, 2**31 - 1]
ADDRESSES = ["cells", "cells+8", "8($s1)", "($s1)", "cells($zero)", "cells+4($zero)", "-8($sp)", "0x10010008",
             "0x10010000($zero)", "32768($gp)", "-40000($sp)", "table + 8", "cells+1", "2($s1)"]

# The letters are those of src/machines/mips/instructions.def and operand.h.
OPERANDS = {
    "a": REGISTERS, "b": REGISTERS, "c": REGISTERS, "x": REGISTERS + EDGES, "w": EDGES, "h": [0, 1, 7, 31],
    "A": ["$f0", "$f2", "$f4"], "B": ["$f2", "$f4", "$f6"], "C": ["$f2", "$f4", "$f6"], "k": [0, 1, 7],
    "i": [-32768, -5, 0, 3, 9, 32767], "u": [0, 77, 65535], "m": ["0($s1)", "8($s1)", "-4($sp)"], "M": ADDRESSES,
    "l": ["ahead"], "r": ["2.5", "-0.1", "3.0e20"],
}

DATA = [".byte 1, -2, 'a'", ".half 3, -4", ".word 5:3", ".word cells, show", '.asciiz "a\\tb\\n"', '.ascii "xy" "z"',
        ".space 3", ".align 3", ".align 0", ".float 1.5, -2.0e3", ".double 0.1", ".byte 7", ".word 0x7f, 010",
        ".extern shared 8"]
MARS_DATA = ["7 8", '.asciiz "é\\\\"', '.asciiz "open', ".float 3, 1e-2, .5", ".double 2:2", ".half cells", ".word\n4",
             ".byte '\\n', '\\101', 200", ".data:", ".word SIZE_X", ".data 0x10010020", "addu $t0, $t0, $t0"]
MACROS = """.eqv SIZE_X 8
.eqv FIRST $t0
.macro bump(%reg, %by)
addiu %reg, %reg, %by
bgez %reg, over
negu %reg, %reg
over:
.end_macro
"""

CODE = [
    "li $v0, 5\nsyscall\nmove $t0, $v0", "li $v0, 6\nsyscall", "li $v0, 7\nsyscall",
    "li $v0, 12\nsyscall\nmove $t1, $v0", "la $a0, cells\nli $a1, 5\nli $v0, 8\nsyscall",
    "li $a0, 10\nli $v0, 9\nsyscall\nsw $t0, 8($v0)\nmove $t2, $v0", "mov.s $f12, $f2\nli $v0, 2\nsyscall",
    "mov.d $f12, $f4\nli $v0, 3\nsyscall", "la $a0, item\nli $v0, 4\nsyscall",
    "li $a0, 1\nla $a1, cells\nli $a2, 3\nli $v0, 15\nsyscall\nmove $t3, $v0", "la $t3, item", "li $a0, 3\nli $v0, 17",
    "lui $t3, 0x7fc0\nsw $t0, 0($t3)", "lui $t3, 0x7ffd\nsw $t0, 0($t3)\nlw $t0, -4($t3)",
    "lui $t3, 0x1040\nlw $t0, -4($t3)", "lui $t3, 0x1002\nlw $t0, -4($t3)", ".frame $sp, 0, $31", ".set noreorder",
]
MARS_CODE = ["bump(FIRST, -SIZE_X)", "bump $t1, 3", "lw $t2, SIZE_X($s1)", "sw $t0, -4($fp)\nlw $t1, -4($fp)", ".text:",
             "li $a0, 2\nli $a1, -5\nli $v0, 40\nsyscall\nli $a1, 1000\nli $v0, 42\nsyscall\nmove $t0, $a0",
             "move $a0, $t1\nli $v0, 34\nsyscall\nli $v0, 35\nsyscall\nli $v0, 36\nsyscall\nli $v0, 11\nsyscall",
             "la $ra, ahead\njalr $ra", "ADDU $t0, $t1, $t2", "b add\nadd: nop"]
SPIM_CODE = ["FOUR = 4\nlw $t0, FOUR($s1)", "li $t0, 1; li $t1, 2+3", "la $t0, table - 4",
             ".set noat\nli $at, 3\n.set at"]

WORDS = [":", "+", "-", "(", ")", ",", '"', "'", "#", "\n", "$", "$f1", "$f31", "$ra", "$at", "$32", "%reg", "cells",
         "table", "ahead", "main", "add", "b", "x:", "0", "-1", "+4", "3:2", "08", "0x1e", "1.5", "1e5", "4294967297",
         "-2147483649", "0xffffffff", "'a'", '"s"', ".data", ".text", ".word", ".byte", ".asciiz", ".globl", ".foo",
         ".align", ".space", ".end_macro", "SIZE_X", "bump", ";", "=", "@", "\\", "e", "."]

# Prints the registers and the data, so that any difference in them shows.
SHOW = "show: mfhi $s2\nmflo $s3\n"
SHOW += "".join(f"move $a0, {register}\njal number\n" for register in ["$t0", "$t1", "$t2", "$t3", "$s2", "$s3"])
SHOW += "".join(f"mfc1 $a0, $f{number}\njal number\n" for number in range(6))
SHOW += """li $s4, 28
again: lw $a0, 0($s1)
jal number
addiu $s1, $s1, 4
addiu $s4, $s4, -1
bgtz $s4, again
li $v0, 10
syscall
number: li $v0, 1
syscall
li $a0, 32
li $v0, 11
syscall
jr $ra
"""


def forms_in(file, pattern):
    rows = re.findall(pattern, (ROOT / "src/machines/mips" / file).read_text())
    return [(name, form) for name, forms in rows for form in forms.split("|")]


BASIC_FORMS = forms_in("instructions.def", r'QUADC_MIPS\(\w+, *"(.*?)", *"(.*?)"')
MARS_FORMS = forms_in("pseudo.cpp", r'\{"(.*?)", *"(.*?)"')
SPIM_FORMS = forms_in("spim_pseudo.cpp", r'\{"(.*?)", *"(.*?)"')


def statement(generator, is_mars):
    if generator.random() < 0.25:
        return generator.choice(CODE + (MARS_CODE if is_mars else SPIM_CODE))
    own, other = (MARS_FORMS, SPIM_FORMS) if is_mars else (SPIM_FORMS, MARS_FORMS)
    name, form = generator.choice(generator.choices([BASIC_FORMS, own, other], [10, 10, 1 if is_mars else 3])[0])
    return f"{name} {', '.join(str(generator.choice(OPERANDS[letter])) for letter in form)}"


def mutated(generator, text):
    """Deletes, replaces, inserts or repeats one token, or joins it to the one before."""
    pieces = re.findall(r"[\w$.%]+|.|\n", text)
    at = generator.choice([index for index, piece in enumerate(pieces) if piece != " "])
    word = generator.choice(WORDS)
    pieces[at] = generator.choice(["", word, word, f"{word} {pieces[at]}", f"{pieces[at]} {word}", pieces[at] + word,
                                   word + pieces[at], f"{pieces[at]} {pieces[at]}"])
    return "".join(pieces)


def program(seed, is_mars):
    generator = random.Random(seed)
    data = generator.choices(DATA + (MARS_DATA if is_mars else []), k=4)
    parts = [
        MACROS if is_mars else "",
        ".data\ncells: .word 1, -2, 3, 4\ntable: .double 2.5, -1.0e10\n.float 0.5, -7.5\n",
        "\n".join([*data[:2], "item:", *data[2:]]) + "\n",
        ".text\n.globl main\nmain: la $s1, cells\n",
        "".join(f"li $t{number}, {generator.choice(EDGES)}\n" for number in range(4)),
        "l.d $f4, 16($s1)\nl.d $f6, 24($s1)\nl.s $f2, 32($s1)\n",
        "".join(statement(generator, is_mars) + "\n" for _ in range(5)),
        "addiu $t0, $t0, 1\nahead:\n",
    ]
    for _ in range(generator.choice([0, 1, 1, 1, 2])):
        index = generator.choice([index for index in (0, 1, 2, 2, 2, 3, 6, 6, 6, 6, 7) if parts[index]])
        parts[index] = mutated(generator, parts[index])
    return "".join(parts) + SHOW

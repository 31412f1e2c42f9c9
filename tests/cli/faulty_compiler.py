"""A compiler for BUAA's 2025 SysY with one classic fault: faulty_compiler.py QUADC FAULT SOURCE OUTPUT.

It is quadc, with the fault planted in the source before it, or in the quadruples or the MIPS code after it.
"""

import os
import re
import sys

TOKEN = re.compile(r'//.*|/\*[\s\S]*?\*/|("[^"]*"|\w+|&&|\|\||[<>=!]=|\S)')


def closing_bracket(tokens, at):
    """The index of the bracket that closes the one at `at`."""
    depth = 0
    for index in range(at, len(tokens)):
        depth += (tokens[index] in "([{") - (tokens[index] in ")]}")
        if depth == 0:
            return index


def split_outside_brackets(tokens, separator):
    parts: list[list[str]] = [[]]
    at = 0
    while at < len(tokens):
        end = closing_bracket(tokens, at) + 1
        if tokens[at] == separator:
            parts.append([])
        else:
            parts[-1] += tokens[at:end]
        at = end
    return parts


def statement_end(tokens, at):
    if tokens[at] == "{":
        return closing_bracket(tokens, at) + 1
    if tokens[at] not in ("if", "for"):
        return tokens.index(";", at) + 1
    end = statement_end(tokens, closing_bracket(tokens, at + 1) + 1)
    return statement_end(tokens, end + 1) if tokens[at] == "if" and tokens[end] == "else" else end


def places_from_last(tokens, *keywords):
    return [at for at in reversed(range(len(tokens))) if tokens[at] in keywords]


def eager_and(tokens):
    def without_and(operand):
        factors = split_outside_brackets(operand, "&&")
        return " ".join(operand) if len(factors) == 1 else "+".join(f"!({' '.join(each)})" for each in factors) + "==0"

    for at in places_from_last(tokens, "if"):
        end = closing_bracket(tokens, at + 1)
        tokens[at + 2:end] = [" || ".join(map(without_and, split_outside_brackets(tokens[at + 2:end], "||")))]


def continue_skips_step(tokens):
    for at in places_from_last(tokens, "for"):
        header_end, end = closing_bracket(tokens, at + 1), statement_end(tokens, at)
        start, test, steps = split_outside_brackets(tokens[at + 2:header_end], ";")
        step_statements = [token for step in split_outside_brackets(steps, ",") for token in [*step, ";"]]
        tokens[at + 2:end] = [*start, ";", *test, ";", ")", "{", *tokens[header_end + 1:end], *step_statements, "}"]


def strict_comparison(tokens):
    tokens[:] = ["<" if token == "<=" else token for token in tokens]


def short_initialiser(tokens):
    """What a local array's list leaves out is whatever the stack held."""
    for at in places_from_last(tokens, "["):
        is_local = tokens[:at].count("{") > tokens[:at].count("}")
        if is_local and tokens[at + 1].isdigit() and tokens[at + 2:at + 5] == ["]", "=", "{"]:
            end = closing_bracket(tokens, at + 4)
            missing = int(tokens[at + 1]) - len(split_outside_brackets(tokens[at + 5:end], ","))
            tokens[end:end] = [",", "23130"] * missing if end > at + 5 else []


def division_as_shift(quads):
    def shift(match):
        divisor = int(match[2])
        return f"(>>, {match[1]}, {divisor.bit_length() - 1}," if divisor.bit_count() == 1 else match[0]

    return re.sub(r"\(/, ([^,]+), (\d+),", shift, quads)


def remainder_sign(quads):
    return re.sub(r"\(%, [^,]+, [^,]+, ([^,]+)\)",
                  r"\g<0> (<, \1, 0, is_below) (neg, \1, _, negated) (select, is_below, [negated, \1], \1)", quads)


def aliased_load(quads):
    """Within a block, a load from a parameter is reused unless a store through that very name came between."""
    lines: list[str] = []
    known: dict[tuple[str, ...], str] = {}
    for line in quads.splitlines():
        op, *operands = line.strip(" ()").split(", ")
        if op == "=[]" and operands[0][0] not in "@&" and operands[1].isdigit():
            element, copy = tuple(operands[:2]), f"loaded{len(lines)}"
            line = f"(=, {known[element]}, _, {operands[2]})" if element in known else line
            line += f" (=, {operands[2]}, _, {copy})"
            known[element] = copy
        elif op == "[]=":
            known = {element: copy for element, copy in known.items() if element[0] != operands[0]}
        elif op == "call" or not operands:
            known = {}
        lines.append(line)
    return "\n".join(lines)


def sequential_phis(quads):
    """A phi whose input is an earlier phi of its block gets that one's new value, and not its old one."""
    lines = []
    earlier: dict[str, dict[str, str]] = {}
    copied: dict[str, str] = {}

    def original(value):
        return original(copied[value]) if value in copied else value

    for line in quads.splitlines():
        if "function " in line:
            body = quads[quads.index(line):].split("\n}")[0]
            copied = {copy: value for value, copy in re.findall(r"\(=, (\S+), _, (\S+)\)", body)}
        if match := re.fullmatch(r"\s*\(phi(\S*), \[(.*)\], _, (\S+)\)", line):
            inputs = {block: original(value) for block, value in re.findall(r"(\w+): ([^,]+)", match[2])}
            inputs = {block: earlier[value][block] if value in earlier else value for block, value in inputs.items()}
            earlier[match[3]] = inputs
            line = f"(phi{match[1]}, [{', '.join(map(': '.join, inputs.items()))}], _, {match[3]})"
        else:
            earlier = {}
        lines.append(line)
    return "\n".join(lines)


def unrestored_register(code):
    return re.sub(r"\n *lw \$s0, \d+\(\$sp\)", "", code)


def misplaced_argument(code):
    """The first argument that goes on the stack is put in the place of the second."""
    return re.sub(r"(# \(call, @.*\n(?:    (?!jal|#).*\n)*?    sw \$\w+, )0\(\$sp\)", r"\g<1>4($sp)", code)


SOURCE_FAULTS = [eager_and, continue_skips_step, strict_comparison, short_initialiser]
QUADS_FAULTS = [division_as_shift, remainder_sign, aliased_load, sequential_phis]
MIPS_FAULTS = [unrestored_register, misplaced_argument]
FAULTS = {fault.__name__: fault for fault in SOURCE_FAULTS + QUADS_FAULTS + MIPS_FAULTS}


def target_of(name):
    return "quads" if FAULTS[name] in QUADS_FAULTS else "mips"


def run_quadc(quadc, text, *words):
    """What it writes on each stream. Importing subprocess would take longer than all the rest of this script."""
    with open("planted.sy", "w") as source:
        source.write(text)
    log = (os.POSIX_SPAWN_OPEN, 2, "planted.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    child = os.posix_spawn(quadc, [quadc, "planted.sy", *words, "-o", "planted.code"], os.environ, file_actions=[log])
    status = os.waitpid(child, 0)[1]
    with open("planted.log") as errors:
        if status != 0:
            sys.exit(errors.read())
        with open("planted.code") as code:
            return code.read(), errors.read()


def compile_with(quadc, name, text):
    fault, language, level = FAULTS[name], "buaa2025", ["-O1"] if FAULTS[name] in MIPS_FAULTS else []
    if fault in SOURCE_FAULTS:
        tokens = [token for token in TOKEN.findall(text) if token]
        fault(tokens)
        text, language = " ".join(tokens), "sysy"
    if fault is sequential_phis:
        level = ["--passes", "ssa", "--print-after", "ssa"]
    code, printed = run_quadc(quadc, text, "--lang", language, "--target", target_of(name), *level)
    if fault is sequential_phis:
        for function in re.finditer(r"(?ms)^((?:export )?function [^(]*\().*?^}", printed):
            code = re.sub(rf"(?ms)^{re.escape(function[1])}.*?^}}", lambda _: function[0], code)
    return code if fault in SOURCE_FAULTS else fault(code)


if __name__ == "__main__":
    with open(sys.argv[3]) as source, open(sys.argv[4], "w") as output:
        output.write(compile_with(sys.argv[1], sys.argv[2], source.read()))

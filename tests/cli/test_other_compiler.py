"""A correct compiler that settles each open point unlike quadc must pass the generated tests of each BUAA edition.

That compiler is g++ after a rewrite of the source. It has a signed char where the course allows one, puts garbage in
the elements that a local array's list leaves out, and writes a format's first text before it evaluates the arguments.
On x86 it also evaluates arguments from right to left. QUADC_OTHER_COMPILER_TESTS sets the programs for each edition.
"""

import os
import platform
import re
import subprocess

from harness import QuadcTest

COUNT = int(os.environ.get("QUADC_OTHER_COMPILER_TESTS", 20))
BATCH = 250
TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|("(?:\\.|[^"])*"|'(?:\\.|[^'])'|\w+|&&|\|\||[<>=!]=|\S)""")

LIBRARY = r"""
#include <stdio.h>
#include <string.h>
int getint() { char line[99] = ""; int value = 0; fgets(line, 99, stdin); sscanf(line, "%d", &value); return value; }
int get_int() { return getint(); }
char get_char() { return getchar(); }
void get_string(char* text, int room) { char line[99] = ""; fgets(line, 99, stdin); snprintf(text, room, "%s", line); }
void put_int(int value) { printf("%d", value); }
void put_char(char character) { putchar(character); }
void put_string(const char* text) { fputs(text, stdout); }
"""

# Each relies on one open point, and so shows that the two compilers do differ.
PROBES = ['int main() { int a[4] = {1}; printf("%d", a[3]); return 0; }',
          'int main() { char c = 200; printf("%d", c); return 0; }',
          'int f() { printf("b"); return 1; } int main() { printf("a%d", f()); return 0; }']
ORDER_PROBE = 'int g; int f() { g = g + 1; return g; } int main() { printf("%d %d", f(), f()); return 0; }'


def with_garbage_tails(tokens):
    result, depth, declared = [], 0, []
    missing = None
    for at, token in enumerate(tokens):
        if token in ("int", "char"):
            declared = tokens[at - 1:at + 1]
        is_plain_int = declared[-1:] == ["int"] and declared[0] not in ("const", "static")
        if token == "{" and depth > 0 and is_plain_int and tokens[at - 4] == "[" and tokens[at - 1] == "=":
            is_row = tokens[at - 5] != "]"
            missing, brackets = (int(tokens[at - 3]) - 1 if is_row else None), 0
        elif missing is not None:
            brackets += (token == "(") - (token == ")")
            missing -= token == "," and brackets == 0
            if token == "}":
                result += [",", "23130"] * missing
                missing = None
        depth += (token == "{") - (token == "}")
        result.append(token)
    return result


def rewritten(source, year):
    text = " ".join(with_garbage_tails([token for token in TOKEN.findall(source) if token]))
    if year == 2026:  # this edition promises that the arguments come first
        return text
    return re.sub(r'printf \( "([^"%]+)(?=%)', r'printf("\1"), printf("', text)


class OtherCompilerTest(QuadcTest):
    def outputs(self, programs, year):
        """Compiles the programs as one, with a namespace for each, and runs them in turn."""
        parts, calls = [LIBRARY], []
        for number, program in enumerate(programs):
            parts.append(f"namespace program{number} {{ {rewritten(program.read_text(encoding='utf-8'), year)} }}")
            name = program.relative_to(self.folder).with_suffix("")
            calls.append(f'freopen("{name}.in", "r", stdin); freopen("{name}.got", "w", stdout); '
                         f"program{number}::main();")
        self.write("all.cpp", "\n".join([*parts, "int main() {", *calls, "}"]))
        signedness = "-funsigned-char" if year == 2026 else "-fsigned-char"
        done = subprocess.run(["g++", "-w", signedness, "all.cpp", "-o", "all"], cwd=self.folder, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr[:2000])
        subprocess.run(["./all"], cwd=self.folder, check=True, timeout=300)
        return [program.with_suffix(".got").read_text() for program in programs]

    def test_it_differs_from_quadc_on_the_open_points(self):
        probes = PROBES + [ORDER_PROBE] * (platform.machine() == "x86_64")
        programs = [self.write(f"probe{number}.sy", probe) for number, probe in enumerate(probes)]
        for program in programs:
            program.with_suffix(".in").touch()
        for program, output in zip(programs, self.outputs(programs, 2024)):
            self.assertNotEqual(self.quadc("run", "--lang", "buaa2024", program).stdout, output, program.read_text())

    def test_it_passes_the_generated_tests(self):
        for year in (2023, 2024, 2025, 2026):
            unlike_c = ["--without", "char-arithmetic,long-strings"] * (year == 2026)
            self.quadc("generate", "--lang", f"buaa{year}", "--count", COUNT, "--size", 60, *unlike_c, "-o", year)
            programs = sorted((self.folder / str(year)).glob("*.sy"))
            self.assertEqual(len(programs), COUNT)
            for first in range(0, COUNT, BATCH):
                batch = programs[first:first + BATCH]
                for program, output in zip(batch, self.outputs(batch, year)):
                    self.assertEqual(output, program.with_suffix(".out").read_text(), program.name)

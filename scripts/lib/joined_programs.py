"""Joins many programs into one, because starting g++, qemu or lli takes longer than running a small program.

The joined program's `main` calls the `main` of each part in turn. After each part it calls `finish`, which prints END,
the part's exit status and END again, and then skips the input as far as the next END.
"""

import re
from pathlib import Path

END = b"\1"
PROGRAM_MARK = "@PROGRAM@"

CPP_CALL = "finish(@PROGRAM@::main());\n"
CPP_FINISH = """
void finish(int status) {
    putch(1); putint((status % 256 + 256) % 256); putch(1);
    int next = 0;
    while (next != 1 && next != -1) next = getch();
}
"""
CPP_DISPATCHER = "int main() {\nCALLS}\n"

RISCV_CALL = "    call @PROGRAM@main\n    call finish\n"
RISCV_DISPATCHER = """
    .text
finish:
    addi sp, sp, -16
    sw ra, 0(sp)
    andi a0, a0, 255
    sw a0, 8(sp)
    li a0, 1
    call putch
    lw a0, 8(sp)
    call putint
    li a0, 1
    call putch
1:  call getch
    addi a0, a0, -1
    bgtz a0, 1b
    lw ra, 0(sp)
    addi sp, sp, 16
    ret
    .globl main
main:
    addi sp, sp, -16
    sw ra, 0(sp)
CALLS
    lw ra, 0(sp)
    addi sp, sp, 16
    ret
"""

LLVM_CALL = "    %@PROGRAM@ = call i32 @@PROGRAM@main()\n    call void @finish(i32 %@PROGRAM@)\n"
LLVM_DECLARATIONS = {"declare void @putint(i32)", "declare void @putch(i32)", "declare i32 @getchar()"}
LLVM_DISPATCHER = """
define void @finish(i32 %status) {
    %low = and i32 %status, 255
    call void @putch(i32 1)
    call void @putint(i32 %low)
    call void @putch(i32 1)
    br label %skip
skip:
    %next = call i32 @getchar()
    %goes_on = icmp sgt i32 %next, 1
    br i1 %goes_on, label %skip, label %done
done:
    ret void
}
define i32 @main() {
CALLS
    ret i32 0
}
"""


def renamed(code: str, names: list[str], number: int, before: str) -> str:
    """Gives a program's own names a prefix. `before` is the pattern of what precedes a name."""
    pattern = before + "(?=(?:" + "|".join(map(re.escape, names)) + r")(?![\w.$]))"
    return re.sub(pattern, rf"\g<0>p{number}_", code)


def with_calls(dispatcher: str, call: str, count: int) -> str:
    return dispatcher.replace("CALLS", "".join(call.replace(PROGRAM_MARK, f"p{each}_") for each in range(count)))


def joined_riscv(programs: list[str]) -> str:
    parts = ["    .option norelax\n"]  # relaxing takes the linker quadratic time
    for number, program in enumerate(programs):
        code = "\n" + re.sub(r"\n *#.*", "", program).replace(".L", f".Lp{number}_")
        parts.append(renamed(code, re.findall(r"\n([A-Za-z_][\w.$]*):", code), number, r"[ \n(-]"))
    return "".join(parts) + with_calls(RISCV_DISPATCHER, RISCV_CALL, len(programs))


def joined_llvm(programs: list[str]) -> str:
    parts, declarations = [], set(LLVM_DECLARATIONS)
    for number, program in enumerate(programs):
        code = "\n" + program
        declarations.update(re.findall(r"\n(declare .*)", code))
        names = re.findall(r"\n(?:define [^@]*)?@([\w.$]+)", code)
        parts.append(renamed(re.sub(r"\ndeclare .*", "", code), names, number, "@"))
    return "\n".join([*declarations, *parts, with_calls(LLVM_DISPATCHER, LLVM_CALL, len(programs))])


def joined_cpp(sources: list[Path]) -> str:
    parts = [CPP_FINISH]
    for number, source in enumerate(sources):
        text = re.sub(r"(?m)^int (get|put)\w+\(.*\);$", "", source.read_text())
        parts.append(f'namespace p{number}_ {{\n#line 1 "{source.name}"\n{text}\n}}\n')
    return "".join(parts) + with_calls(CPP_DISPATCHER, CPP_CALL, len(sources))


def joined_inputs(inputs: list[bytes]) -> bytes:
    return b"".join(given + b"\n\n" + END for given in inputs)


def split_output(output: bytes) -> list[tuple[bytes, bytes]]:
    """What each part printed, and its exit status."""
    pieces = output.split(END)
    return list(zip(pieces[::2], pieces[1::2]))

"""Random sequences of RISC-V instructions, for comparing quadc's simulator with qemu. A seed decides the code.

Each trial loads its operands, executes one instruction, and stores the result and the floating-point flags. Half of the
operands are left over from earlier trials. At the end the program writes all that it has stored.
"""

import random
import struct

REGISTERS = ["zero", "t0", "t1", "t2", "a0", "a1", "a2", "a3", "a4", "a5", "t3", "t4"]
FLOATS = [f"ft{number}" for number in range(8)]
RECORD_BYTES = 16
SCRATCH_BYTES = 64

BINARY = "add sub sll slt sltu xor srl sra or and sgt sgtu mul mulh mulhsu mulhu div divu rem remu".split()
BINARY += "sh1add sh2add sh3add andn orn xnor min minu max maxu rol ror".split()
BINARY_64 = "addw subw sllw srlw sraw mulw divw divuw remw remuw add.uw sh1add.uw sh2add.uw sh3add.uw rolw rorw".split()
UNARY = "mv not neg seqz snez sltz sgtz clz ctz cpop sext.b sext.h zext.b zext.h orc.b rev8".split()
UNARY_64 = "negw sext.w zext.w clzw ctzw cpopw".split()
BRANCHES = "beq bne blt bge bltu bgeu bgt ble bgtu bleu".split()
ATOMICS = "swap add xor and or min max minu maxu".split()
REALS = [0.0, 0.5, 1.0, 1.5, 2.5, 3.0, 0.1, 2.0**31, 2.0**31 - 0.5, 2.0**32, 2.0**63, 2.0**64, 2.0**-126, 2.0**-149,
         2.0**127, float("inf"), float("nan")]


class Sequence:
    def __init__(self, seed: int, bits: int, trials: int) -> None:
        self.dice = random.Random(seed)
        self.bits = bits
        self.constants: list[int] = []
        kinds = [self.arithmetic] * 3 + [self.floating] * 4 + [self.immediate, self.access, self.branch, self.atomic]
        self.trials = [self.dice.choice(kinds)() for _ in range(trials)]

    def pick(self, everywhere: list[str], only_64: list[str]) -> str:
        return self.dice.choice(everywhere + (only_64 if self.bits == 64 else []))

    def number(self) -> int:
        dice = self.dice
        edge = dice.choice([1, -1]) * (1 << dice.choice([0, 5, 7, 11, 15, 31, 31, 32, 63])) + dice.randrange(-2, 3)
        anything = [dice.getrandbits(64), dice.getrandbits(dice.randrange(1, 64))]
        return dice.choice([edge, edge, *anything]) % (1 << self.bits)

    def source(self, lines: list[str]) -> str:
        register = self.dice.choice(REGISTERS)
        if register != "zero" and self.dice.random() < 0.7:
            lines.append(f"li {register}, {self.number():#x}")
        return register

    def real_bits(self, precision: str) -> int:
        dice = self.dice
        size, code = (32, "f") if precision == "s" else (64, "d")
        value = dice.choice([dice.choice(REALS), dice.uniform(0, 10), dice.randrange(40) / 4]) * dice.choice([1, -1])
        bits = int.from_bytes(struct.pack("<" + code, value), "little")
        signalling = 0x7F800001 if size == 32 else 0x7FF0000000000001
        bits = dice.choice([bits] * 4 + [bits + 1, bits - 1, dice.getrandbits(size), dice.getrandbits(20), signalling])
        return bits % (1 << size) | (0xFFFFFFFF << 32 if size == 32 else 0)

    def float_source(self, lines: list[str], precision: str) -> str:
        register = self.dice.choice(FLOATS)
        if self.dice.random() < 0.8:
            lines.append(f"fld {register}, constants + {8 * len(self.constants)}, t6")
            self.constants.append(self.real_bits(precision))
        return register

    def finish(self, lines: list[str], name: str, *operands: object, result: str = "") -> list[str]:
        """Adds an instruction whose result is its first operand, and stores that."""
        result = result or self.dice.choice(REGISTERS)
        store = "fsd" if result in FLOATS else "sd" if self.bits == 64 else "sw"
        return [*lines, f"{name} " + ", ".join([result, *map(str, operands)]), f"{store} {result}, 0(s1)"]

    def arithmetic(self) -> list[str]:
        lines: list[str] = []
        if self.dice.random() < 0.25:
            return self.finish(lines, self.pick(UNARY, UNARY_64), self.source(lines))
        return self.finish(lines, self.pick(BINARY, BINARY_64), self.source(lines), self.source(lines))

    def immediate(self) -> list[str]:
        lines: list[str] = []
        name = self.pick("addi slti sltiu xori ori andi slli srli srai rori lui".split(),
                         "addiw slliw srliw sraiw roriw slli.uw".split())
        if name == "lui":
            return self.finish(lines, name, self.number() % (1 << 20))
        if name[:2] in ("sr", "ro") or name.startswith("sll"):
            amount = self.dice.randrange(32 if name.endswith("iw") else self.bits)
        else:
            amount = (self.number() + 2048) % 4096 - 2048
        return self.finish(lines, name, self.source(lines), amount)

    def access(self) -> list[str]:
        lines: list[str] = []
        offset = self.dice.randrange(SCRATCH_BYTES - 16)
        store = self.pick(["sb", "sh", "sw", "fsw", "fsd"], ["sd"])
        stored = self.float_source(lines, "d") if store.startswith("f") else self.source(lines)
        lines.append(f"{store} {stored}, {offset}(s2)")
        load = self.pick("lb lbu lh lhu lw flw fld".split(), ["lwu", "ld"])
        return self.finish(lines, load, f"{offset + self.dice.randrange(3)}(s2)",
                           result=self.dice.choice(FLOATS) if load.startswith("f") else "")

    def branch(self) -> list[str]:
        lines: list[str] = []
        name = self.pick(BRANCHES, [])
        operands = [self.source(lines), self.source(lines)]
        if not name.endswith("u") and self.dice.random() < 0.3:
            name, operands = name + "z", operands[:1]
        return [*lines, f"{name} {', '.join(operands)}, 1f", "li t6, 1", "sw t6, 0(s1)", "1:"]

    def atomic(self) -> list[str]:
        lines: list[str] = []
        size = self.pick(["w"], ["d"])
        given = self.source(lines)
        if self.dice.random() < 0.2:
            lines += [f"lr.{size} t6, (s2)"] * self.dice.randrange(2)
            return self.finish(lines, f"sc.{size}", given, "(s2)")
        return self.finish(lines, f"amo{self.pick(ATOMICS, [])}.{size}{self.pick(['', '.aqrl'], [])}", given, "(s2)")

    def floating(self) -> list[str]:
        dice = self.dice
        lines = [f"fsrmi {dice.randrange(4)}"] if dice.random() < 0.1 else []
        precision = dice.choice("sd")
        mode = dice.choice([[], [], ["rne"], ["rtz"], ["rdn"], ["rup"]])
        integer = self.pick(["w", "wu"], ["l", "lu"])
        move = "w" if precision == "s" or self.bits == 32 else "d"
        result = dice.choice(FLOATS)

        def sources(count: int) -> list[str]:
            return [self.float_source(lines, precision) for _ in range(count)]

        kind = dice.choice("add sub mul div sqrt madd msub nmadd nmsub sgnj sgnjn sgnjx min max neg abs mv eq lt le gt "
                           "ge class to_integer to_integer from_integer resize bits_out bits_in".split())
        name = f"f{kind}.{precision}"
        if kind in ("eq", "lt", "le", "gt", "ge", "class"):
            return self.finish(lines, name, *sources(1 if kind == "class" else 2))
        if kind == "to_integer":
            return self.finish(lines, f"fcvt.{integer}.{precision}", *sources(1), *dice.choice([mode, mode, ["rmm"]]))
        if kind == "from_integer":
            mode = [] if precision == "d" and integer.startswith("w") else mode
            return self.finish(lines, f"fcvt.{precision}.{integer}", self.source(lines), *mode, result=result)
        if kind == "resize":
            name, mode = ("fcvt.d.s", []) if precision == "s" else ("fcvt.s.d", mode)
            return self.finish(lines, name, *sources(1), *mode, result=result)
        if kind == "bits_out":
            return self.finish(lines, f"fmv.x.{move}", *sources(1))
        if kind == "bits_in":
            return self.finish(lines, f"fmv.{move}.x", self.source(lines), result=result)
        count = 1 if kind in ("sqrt", "neg", "abs", "mv") else 3 if "madd" in kind or "msub" in kind else 2
        is_exact = kind.startswith("sgnj") or kind in ("min", "max", "neg", "abs", "mv")
        return self.finish(lines, name, *sources(count), *([] if is_exact else mode), result=result)

    def text(self) -> str:
        # No register or byte that a trial can read holds an address, since those differ between the two machines.
        lines = [f'.attribute arch, "rv{self.bits}gc_zba_zbb"', ".globl main", "main:", "lla s1, records",
                 "lla s2, scratch", *(f"li {register}, 1" for register in REGISTERS[1:])]
        for trial in self.trials:
            lines += [*trial, "fsflags t6, zero", "sw t6, 8(s1)", f"addi s1, s1, {RECORD_BYTES}"]
        size = RECORD_BYTES * len(self.trials)
        lines += ["li a0, 1", "lla a1, records", f"li a2, {size}", "li a7, 64", "ecall", "li a0, 0", "ret",
                  ".data", ".balign 8", "constants:", *(f".dword {bits:#x}" for bits in self.constants),
                  f"scratch: .zero {SCRATCH_BYTES}", ".bss", ".balign 8", f"records: .zero {size}"]
        return "\n".join(lines) + "\n"

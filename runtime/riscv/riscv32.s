# The parts of the library that are particular to RV32.

    .equ CLOCK_GETTIME, 403

# Stores the register arguments just below those on the stack, which makes one array of them all. SysY has no pointers,
# so format.sy returns here whenever it needs an argument as a string.
    .text
    .globl putf, printf
putf:
printf:
    addi sp, sp, -48
    sw ra, 0(sp)
    sw a0, 16(sp)
    sw a1, 20(sp)
    sw a2, 24(sp)
    sw a3, 28(sp)
    sw a4, 32(sp)
    sw a5, 36(sp)
    sw a6, 40(sp)
    sw a7, 44(sp)
    li a0, 1
    call quadc_format_begin
1:  lw a0, 16(sp)
    addi a1, sp, 16
    call quadc_format_resume
    bgez a0, 2f
    not a0, a0
    slli a0, a0, 2
    add a0, a0, sp
    lw a0, 16(a0)
    call quadc_format_string
    j 1b
2:  lw ra, 0(sp)
    addi sp, sp, 48
    ret

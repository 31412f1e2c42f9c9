# The parts of the library that are particular to RV64.

    .equ CLOCK_GETTIME, 113

# Stores the register arguments just below those on the stack, which makes one array of them all. SysY has no pointers,
# so format.sy returns here whenever it needs an argument as a string.
    .text
    .globl putf, printf
putf:
printf:
    addi sp, sp, -80
    sd ra, 0(sp)
    sd a0, 16(sp)
    sd a1, 24(sp)
    sd a2, 32(sp)
    sd a3, 40(sp)
    sd a4, 48(sp)
    sd a5, 56(sp)
    sd a6, 64(sp)
    sd a7, 72(sp)
    li a0, 2
    call quadc_format_begin
1:  ld a0, 16(sp)
    addi a1, sp, 16
    call quadc_format_resume
    bgez a0, 2f
    not a0, a0
    slli a0, a0, 2
    add a0, a0, sp
    ld a0, 16(a0)
    call quadc_format_string
    j 1b
2:  ld ra, 0(sp)
    addi sp, sp, 80
    ret

    .globl main
main:
    addi sp, sp, -16
    sd   ra, 8(sp)
    call getint
    addw a0, a0, a0
    call putint
    li   a0, 10
    call putch
    ld   ra, 8(sp)
    addi sp, sp, 16
    ret

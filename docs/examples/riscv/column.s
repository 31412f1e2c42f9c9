# Adds up one column of a matrix that has 1,000 rows of 256 words.
    .globl main
main:
    lla  t0, matrix
    li   t1, 1000
    li   a0, 0
again:
    lw   t2, 0(t0)
    addw a0, a0, t2
    addi t0, t0, 1024
    addi t1, t1, -1
    bnez t1, again
    ret

    .bss
matrix:
    .zero 1024000

# The functions of <string.h> that C compilers call of their own accord, for a loop that fills, copies or scans an
# array. quadc's own code calls none of them.

    .text
    .globl memset, memcpy, memmove, memcmp, bcmp, strlen
memset:
    add a2, a0, a2
    mv t0, a0
1:  beq t0, a2, 2f
    sb a1, 0(t0)
    addi t0, t0, 1
    j 1b
2:  ret

# Copies backwards if the destination is above the source, since the two may overlap.
memmove:
    bleu a0, a1, copy_forwards
    add t0, a0, a2
    add a1, a1, a2
1:  beq t0, a0, 2f
    addi a1, a1, -1
    addi t0, t0, -1
    lbu t1, 0(a1)
    sb t1, 0(t0)
    j 1b
2:  ret

memcpy:
copy_forwards:
    add a2, a0, a2
    mv t0, a0
1:  beq t0, a2, 2f
    lbu t1, 0(a1)
    sb t1, 0(t0)
    addi a1, a1, 1
    addi t0, t0, 1
    j 1b
2:  ret

memcmp:
bcmp:
    add a2, a0, a2
    mv t0, a0
    li a0, 0
1:  beq t0, a2, 2f
    lbu a0, 0(t0)
    lbu t1, 0(a1)
    addi a1, a1, 1
    addi t0, t0, 1
    sub a0, a0, t1
    beqz a0, 1b
2:  ret

strlen:
    mv t0, a0
1:  lbu t1, 0(t0)
    beqz t1, 2f
    addi t0, t0, 1
    j 1b
2:  sub a0, t0, a0
    ret

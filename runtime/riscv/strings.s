# The functions of <string.h> that C compilers call in place of a loop that fills, copies or scans an array.
# quadc's own code calls none of them.

    .text
    .globl memset, memcpy, memmove, memcmp, bcmp, strlen

# A compiler may clear every local array with memset, so its cost counts. If the address is a multiple of 4, this stores
# 32 bytes in each round, then words, and then the bytes that are left.
memset:
    add a2, a0, a2
    mv t0, a0
    andi t1, a0, 3
    bnez t1, 4f
    andi a1, a1, 255
    slli t1, a1, 8
    or a1, a1, t1
    slli t1, a1, 16
    or a1, a1, t1
    addi t1, t0, 32
    bltu a2, t1, 2f
    addi t1, a2, -32
1:  sw a1, 0(t0)
    sw a1, 4(t0)
    sw a1, 8(t0)
    sw a1, 12(t0)
    sw a1, 16(t0)
    sw a1, 20(t0)
    sw a1, 24(t0)
    sw a1, 28(t0)
    addi t0, t0, 32
    bgeu t1, t0, 1b
2:  andi t1, a2, -4
    beq t0, t1, 4f
3:  sw a1, 0(t0)
    addi t0, t0, 4
    bne t0, t1, 3b
4:  beq t0, a2, 5f
    sb a1, 0(t0)
    addi t0, t0, 1
    j 4b
5:  ret

# Copies backwards if the destination is above the source, since the two may overlap.
memmove:
    bleu a0, a1, copy_forwards
    add t0, a0, a2
    add a1, a1, a2
    or t1, a0, a1
    or t1, t1, a2
    andi t1, t1, 3
    beqz t1, 3f
1:  beq t0, a0, 2f
    addi a1, a1, -1
    addi t0, t0, -1
    lbu t1, 0(a1)
    sb t1, 0(t0)
    j 1b
2:  ret
3:  beq t0, a0, 2b                  # both addresses and the length are multiples of 4
    addi a1, a1, -4
    addi t0, t0, -4
    lw t1, 0(a1)
    sw t1, 0(t0)
    j 3b

# Copies words if both addresses are multiples of 4, and then the bytes that are left.
memcpy:
copy_forwards:
    add a2, a0, a2
    mv t0, a0
    or t1, a0, a1
    andi t1, t1, 3
    bnez t1, 2f
    andi t2, a2, -4
    beq t0, t2, 2f
1:  lw t1, 0(a1)
    sw t1, 0(t0)
    addi a1, a1, 4
    addi t0, t0, 4
    bne t0, t2, 1b
2:  beq t0, a2, 3f
    lbu t1, 0(a1)
    sb t1, 0(t0)
    addi a1, a1, 1
    addi t0, t0, 1
    j 2b
3:  ret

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

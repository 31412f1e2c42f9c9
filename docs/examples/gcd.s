    .data 0x10000000
g_lookahead: # -32768($gp)
    .word -2
    .text
    .globl main

main:
    addiu $sp, $sp, -4
# line 15: int a = getint();
    # (call, @getint, [], t1)
    jal f_getint
    move $t0, $v0
    # (=, t1, _, a)
    sw $t0, 0($sp)
# line 16: printf("%d\n", gcd(a, getint()));
    # (call, @getint, [], t2)
    jal f_getint
    move $t0, $v0
    # (call, @gcd, [a, t2], t3)
    lw $a0, 0($sp)
    move $a1, $t0
    jal f_gcd
    move $t0, $v0
    # (call, $putint, [t3], _)
    move $a0, $t0
    li $v0, 1
    syscall
    # (call, $putch, [10], _)
    li $a0, 10
    li $v0, 11
    syscall
# line 17: return 0;
    # (ret, 0, _, _)
    li $a0, 0
    li $v0, 17
    syscall

f_gcd:
    addiu $sp, $sp, -12
    sw $a0, 8($sp)
    sw $a1, 4($sp)
L0_B1:
# line 6: while (a != 0 && b != 0) {
    # (j!=, a, 0, L2)
    lw $t0, 8($sp)
    beq $t0, $zero, L0_B4
    # (j!=, b, 0, L3)
    lw $t0, 4($sp)
    beq $t0, $zero, L0_B4
# line 7: int rest = a % b;
    # (%, a, b, t1)
    lw $t0, 8($sp)
    lw $t1, 4($sp)
    div $t0, $t1
    mfhi $t0
    # (=, t1, _, rest)
    sw $t0, 0($sp)
# line 8: a = b;
    # (=, b, _, a)
    lw $t0, 4($sp)
    sw $t0, 8($sp)
# line 9: b = rest;
    # (=, rest, _, b)
    lw $t0, 0($sp)
    sw $t0, 4($sp)
# line 6: while (a != 0 && b != 0) {
    # (j, _, _, L1)
    j L0_B1
L0_B4:
# line 11: return a + b;
    # (+, a, b, t2)
    lw $t0, 8($sp)
    lw $t1, 4($sp)
    addu $t0, $t0, $t1
    # (ret, t2, _, _)
    move $v0, $t0
    addiu $sp, $sp, 12
    jr $ra

f_getint:
    addiu $sp, $sp, -8
    sw $ra, 0($sp)
    # (call, @skip_blanks, [], _)
    jal f_skip_blanks
    # (call, @read_sign, [], t1)
    jal f_read_sign
    move $t0, $v0
    # (call, @read_digits, [], t2)
    sw $t0, 4($sp)
    jal f_read_digits
    move $t0, $v0
    # (*, t1, t2, t3)
    lw $t1, 4($sp)
    mul $t0, $t1, $t0
    # (ret, t3, _, _)
    move $v0, $t0
    lw $ra, 0($sp)
    addiu $sp, $sp, 8
    jr $ra

f_skip_blanks:
    addiu $sp, $sp, -4
    sw $ra, 0($sp)
L6_B1:
    # (call, @peek, [], t1)
    jal f_peek
    move $t0, $v0
    # (j>=, t1, 0, L2)
    bltz $t0, L6_B4
    # (call, @peek, [], t2)
    jal f_peek
    move $t0, $v0
    # (j<=, t2, 32, L3)
    slti $t0, $t0, 33
    beq $t0, $zero, L6_B4
    # ([]=, @lookahead, 0, -2)
    li $t0, -2
    sw $t0, g_lookahead
    # (j, _, _, L1)
    j L6_B1
L6_B4:
    # (ret, _, _, _)
    lw $ra, 0($sp)
    addiu $sp, $sp, 4
    jr $ra

f_read_sign:
    addiu $sp, $sp, -8
    sw $ra, 0($sp)
    # (call, @peek, [], t1)
    jal f_peek
    move $t0, $v0
    # (=, t1, _, sign)
    sw $t0, 4($sp)
    # (j==, sign, 45, L2)
    li $t0, 45
    lw $t1, 4($sp)
    beq $t1, $t0, L7_B2
    # (j==, sign, 43, L2)
    li $t0, 43
    lw $t1, 4($sp)
    bne $t1, $t0, L7_B3
L7_B2:
    # ([]=, @lookahead, 0, -2)
    li $t0, -2
    sw $t0, g_lookahead
L7_B3:
    # (j==, sign, 45, L4)
    li $t0, 45
    lw $t1, 4($sp)
    bne $t1, $t0, L7_B5
    # (ret, -1, _, _)
    li $v0, -1
    lw $ra, 0($sp)
    addiu $sp, $sp, 8
    jr $ra
L7_B5:
    # (ret, 1, _, _)
    li $v0, 1
    lw $ra, 0($sp)
    addiu $sp, $sp, 8
    jr $ra

f_read_digits:
    addiu $sp, $sp, -8
    sw $ra, 0($sp)
    # (=, 0, _, value)
    li $t0, 0
    sw $t0, 4($sp)
L8_B1:
    # (call, @peek, [], t1)
    jal f_peek
    move $t0, $v0
    # (j>=, t1, 48, L2)
    slti $t0, $t0, 48
    bne $t0, $zero, L8_B4
    # (call, @peek, [], t2)
    jal f_peek
    move $t0, $v0
    # (j<=, t2, 57, L3)
    slti $t0, $t0, 58
    beq $t0, $zero, L8_B4
    # (*, value, 10, t3)
    li $t0, 10
    lw $t1, 4($sp)
    mul $t0, $t1, $t0
    # (=[], @lookahead, 0, t4)
    lw $t1, g_lookahead
    # (-, t4, 48, t5)
    addiu $t1, $t1, -48
    # (+, t3, t5, t6)
    addu $t0, $t0, $t1
    # (=, t6, _, value)
    sw $t0, 4($sp)
    # ([]=, @lookahead, 0, -2)
    li $t0, -2
    sw $t0, g_lookahead
    # (j, _, _, L1)
    j L8_B1
L8_B4:
    # (ret, value, _, _)
    lw $v0, 4($sp)
    lw $ra, 0($sp)
    addiu $sp, $sp, 8
    jr $ra

f_peek:
    # (=[], @lookahead, 0, t1)
    lw $t0, g_lookahead
    # (j==, t1, -2, L1)
    li $t1, -2
    bne $t0, $t1, L9_B2
    # (call, $getch, [], t2)
    li $v0, 12
    syscall
    move $t0, $v0
    # ([]=, @lookahead, 0, t2)
    sw $t0, g_lookahead
L9_B2:
    # (=[], @lookahead, 0, t3)
    lw $t0, g_lookahead
    # (ret, t3, _, _)
    move $v0, $t0
    jr $ra

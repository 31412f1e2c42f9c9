# Reads n and prints the sum of the first n squares.
.macro service(%number)
    li   $v0, %number
    syscall
.end_macro

.data
total:  .word 0
prefix: .asciiz "sum: "

.text
main:
    service(5)              # read n
    move $s0, $v0
again:
    blez $s0, done
    move $a0, $s0
    jal  square
    lw   $t0, total
    addu $t0, $t0, $v0
    sw   $t0, total
    subi $s0, $s0, 1
    j    again
done:
    la   $a0, prefix
    service(4)
    lw   $a0, total
    service(1)
    li   $a0, '\n'
    service(11)
    service(10)

square:
    mul  $v0, $a0, $a0
    jr   $ra

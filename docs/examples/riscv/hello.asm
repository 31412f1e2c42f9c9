    .data
text:   .string "hello\n"
    .text
    la a0, text
    li a7, 4
    ecall

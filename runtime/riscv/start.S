// The primitives of quadc's RISC-V library, for Linux on RV32 or RV64, with no C library beneath them.
// The rest is SysY: see services.sy and the folder above.

#define READ 63
#define WRITE 64
#define EXIT 93
#if __riscv_xlen == 64
#define CLOCK_GETTIME 113
#else
#define CLOCK_GETTIME 403
#endif
#define MONOTONIC_CLOCK 1
#define BUFFER_BYTES 65536

    .text
    .globl _start
_start:
    .option push
    .option norelax
    lla gp, __global_pointer$
    .option pop
    call main
    sw a0, exit_status, t0
    call flush
    li a0, 2                        // the timers report on standard error
    sw a0, output_stream, t0
    call quadc_timer_report
    call flush
    lw a0, exit_status
    li a7, EXIT
    ecall

// Writes out the buffer. Changes only a0, a1, a2, a7, t0 and t1.
flush:
    lla a1, output_buffer
    lw t1, output_count
1:  blez t1, 2f
    lw a0, output_stream
    mv a2, t1
    li a7, WRITE
    ecall
    add a1, a1, a0
    sub t1, t1, a0
    bgtz a0, 1b
2:  sw zero, output_count, t0
    ret

    .globl putch
putch:
    lw t1, output_count
    lla t0, output_buffer
    add t0, t0, t1
    sb a0, 0(t0)
    addi t1, t1, 1
    sw t1, output_count, t0
    li t0, BUFFER_BYTES
    beq t1, t0, flush
    ret

// The next byte of input, or -1. Shows what has been written before it waits.
    .globl quadc_read_byte
quadc_read_byte:
    lw t1, input_next
    lw a0, input_count
    blt t1, a0, 1f
    mv t2, ra
    call flush
    mv ra, t2
    li a0, 0
    lla a1, input_buffer
    li a2, BUFFER_BYTES
    li a7, READ
    ecall
    sw a0, input_count, t0
    li t1, 0
    blez a0, 2f
1:  lla t0, input_buffer
    add t0, t0, t1
    lbu a0, 0(t0)
    addi t1, t1, 1
    sw t1, input_next, t0
    ret
2:  li a0, -1
    ret

// Passes the line in a0, and the time, to the function in t2. Peking University's course uses the shorter names.
    .globl _sysy_starttime, _sysy_stoptime, starttime, stoptime
starttime:
    li a0, 0
_sysy_starttime:
    lla t2, quadc_timer_start
    j with_time
stoptime:
    li a0, 0
_sysy_stoptime:
    lla t2, quadc_timer_stop
with_time:
    mv t1, a0
    li a0, MONOTONIC_CLOCK
    lla a1, time_now
    li a7, CLOCK_GETTIME
    ecall
    mv a0, t1
    lw a2, 8(a1)
    lw a1, 0(a1)
    jr t2

#if __riscv_xlen == 64
// Stores the register arguments just below those on the stack, which makes one array of them all.
    .globl putf
putf:
    addi sp, sp, -64
    sd ra, 0(sp)
    sd a1, 8(sp)
    sd a2, 16(sp)
    sd a3, 24(sp)
    sd a4, 32(sp)
    sd a5, 40(sp)
    sd a6, 48(sp)
    sd a7, 56(sp)
    addi a1, sp, 8
    call quadc_put_formatted
    ld ra, 0(sp)
    addi sp, sp, 64
    ret
#endif

// quadc's own code calls neither of these, but other compilers' code may.
    .globl memset, memcpy
memset:
    add a2, a0, a2
    mv t0, a0
1:  beq t0, a2, 2f
    sb a1, 0(t0)
    addi t0, t0, 1
    j 1b
2:  ret

memcpy:
    add a2, a0, a2
    mv t0, a0
1:  beq t0, a2, 2f
    lbu t1, 0(a1)
    sb t1, 0(t0)
    addi a1, a1, 1
    addi t0, t0, 1
    j 1b
2:  ret

    .data
    .balign 8
time_now:       .zero 16
output_stream:  .word 1
output_count:   .word 0
input_next:     .word 0
input_count:    .word 0
exit_status:    .word 0

    .bss
output_buffer:  .zero BUFFER_BYTES
input_buffer:   .zero BUFFER_BYTES

# The primitives of quadc's RISC-V library, for Linux on RV32 or RV64, with no C library beneath them.
# The rest is SysY: see services.sy and the folder above. All the parts are joined into one file before it is assembled.

    .equ OPENAT, 56
    .equ CLOSE, 57
    .equ READ, 63
    .equ WRITE, 64
    .equ EXIT, 93
    .equ MONOTONIC_CLOCK, 1
    .equ WRITE_AT_END, 0x401        # O_WRONLY | O_APPEND
    .equ BUFFER_BYTES, 65536

    .text
    .globl _start, exit
_start:
    .option push
    .option norelax
    lla gp, __global_pointer$
    .option pop
    call main
exit:
    sw a0, exit_status, t0
    call flush
    li a0, 2                        # the timers report on standard error
    sw a0, output_stream, t0
    call quadc_timer_report
    call flush
    lw a0, exit_status
    li a7, EXIT
    ecall

# Writes out the buffer, and returns 0. Changes only a0, a1, a2, a7, t0 and t1.
flush:
    lla a1, quadc_output_buffer
    lw t1, quadc_output_count
    sw zero, quadc_output_count, t0
1:  blez t1, 2f
    lw a0, output_stream
    mv a2, t1
    li a7, WRITE
    ecall
    add a1, a1, a0
    sub t1, t1, a0
    bgtz a0, 1b
2:  li a0, 0
    ret

# Returns 0, as MiniDecaf's does.
    .globl putch
putch:
    lw t1, quadc_output_count
    lla t0, quadc_output_buffer
    add t0, t0, t1
    sb a0, 0(t0)
    addi t1, t1, 1
    sw t1, quadc_output_count, t0
    srli a0, t1, 16                 # not zero once there are BUFFER_BYTES
    bnez a0, flush
    ret

# The next byte of input, or -1. Shows what has been written before it waits.
    .globl quadc_read_byte
quadc_read_byte:
    lw t1, input_next
    lw a0, input_count
    blt t1, a0, 1f
    mv t2, ra
    call flush
    lla a1, input_buffer
    li a2, BUFFER_BYTES
    li a7, READ
    ecall
    sw a0, input_count, t0
    lla a1, input_log
    lbu t0, 0(a1)
    beqz t0, 3f
    call log_input
3:  mv ra, t2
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

# Appends the a0 bytes of the input buffer to the file that a1 names, and keeps a0. If the program crashes, quadc runs
# it again on its own simulator, and gives it that file as its input.
log_input:
    blez a0, 1f
    lw t1, bytes_logged
    li t0, MOST_LOGGED_BYTES
    bge t1, t0, 1f
    add t1, t1, a0
    sw t1, bytes_logged, t0
    li a0, -100                     # AT_FDCWD
    li a2, WRITE_AT_END
    li a7, OPENAT
    ecall
    mv t1, a0
    lla a1, input_buffer
    lw a2, input_count
    li a7, WRITE
    ecall
    mv a0, t1
    li a7, CLOSE
    ecall
    mv a0, a2
1:  ret

# Passes the line in a0, and the time, to the function in t2. Peking University's course uses the shorter names.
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

# Some distributions have gcc protect the stack. A function with an array then keeps a copy of the guard in its frame,
# and calls __stack_chk_fail if the copy has changed when it returns.
    .globl __stack_chk_fail, __stack_chk_guard
__stack_chk_fail:
    unimp
    .section .rodata
    .balign 8
__stack_chk_guard:      .dword 0x5f3a9c17e4b26d00

# quadc's simulator looks for the buffer, its count and the stream after that, to show output before it is flushed.
    .globl quadc_output_buffer, quadc_output_count
    .data
    .balign 8
time_now:               .zero 16
quadc_output_count:     .word 0
output_stream:          .word 1
input_next:             .word 0
input_count:            .word 0
bytes_logged:           .word 0
exit_status:            .word 0

    .bss
quadc_output_buffer:    .zero BUFFER_BYTES
input_buffer:           .zero BUFFER_BYTES

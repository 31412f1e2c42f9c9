; The library of the SysY contest, for `lli`. It is built on the C library. It also serves every other language whose
; getint leaves the rest of its line unread.
; A program may define any of these names itself, so they are weak and do not call each other.

@integer_format = private constant [3 x i8] c"%d\00"
@float_format = private constant [3 x i8] c"%a\00"
@string_format = private constant [3 x i8] c"%s\00"
@count_format = private constant [4 x i8] c"%d:\00"
@next_integer_format = private constant [4 x i8] c" %d\00"
@next_float_format = private constant [4 x i8] c" %a\00"

declare i32 @scanf(i8*, ...)
declare i32 @printf(i8*, ...)
declare i32 @getchar()
declare i32 @putchar(i32)

; Reads an int or a float, and gives its bits.
define private i32 @read_word([3 x i8]* %format) {
    %place = alloca i32
    store i32 0, i32* %place
    %text = bitcast [3 x i8]* %format to i8*
    call i32 (i8*, ...) @scanf(i8* %text, i32* %place)
    %word = load i32, i32* %place
    ret i32 %word
}

define private i32 @read_words([3 x i8]* %format, i32* %items) {
entry:
    %count = call i32 @read_word([3 x i8]* @integer_format)
    br label %test
test:
    %index = phi i32 [ 0, %entry ], [ %next, %read ]
    %goes_on = icmp slt i32 %index, %count
    br i1 %goes_on, label %read, label %done
read:
    %word = call i32 @read_word([3 x i8]* %format)
    %place = getelementptr i32, i32* %items, i32 %index
    store i32 %word, i32* %place
    %next = add i32 %index, 1
    br label %test
done:
    ret i32 %count
}

define private void @write_words(i32 %count, i32* %items, i1 %are_floats) {
entry:
    call i32 (i8*, ...) @printf(i8* bitcast ([4 x i8]* @count_format to i8*), i32 %count)
    br label %test
test:
    %index = phi i32 [ 0, %entry ], [ %next, %as_integer ], [ %next, %as_float ]
    %goes_on = icmp slt i32 %index, %count
    br i1 %goes_on, label %fetch, label %done
fetch:
    %place = getelementptr i32, i32* %items, i32 %index
    %word = load i32, i32* %place
    %next = add i32 %index, 1
    br i1 %are_floats, label %as_float, label %as_integer
as_integer:
    call i32 (i8*, ...) @printf(i8* bitcast ([4 x i8]* @next_integer_format to i8*), i32 %word)
    br label %test
as_float:
    %single = bitcast i32 %word to float
    %wide = fpext float %single to double
    call i32 (i8*, ...) @printf(i8* bitcast ([4 x i8]* @next_float_format to i8*), double %wide)
    br label %test
done:
    call i32 @putchar(i32 10)
    ret void
}

define weak i32 @getint() {
    %value = call i32 @read_word([3 x i8]* @integer_format)
    ret i32 %value
}

define weak i32 @getch() {
    %character = call i32 @getchar()
    ret i32 %character
}

define weak float @getfloat() {
    %word = call i32 @read_word([3 x i8]* @float_format)
    %value = bitcast i32 %word to float
    ret float %value
}

define weak i32 @getarray(i32* %items) {
    %count = call i32 @read_words([3 x i8]* @integer_format, i32* %items)
    ret i32 %count
}

define weak i32 @getfarray(i32* %items) {
    %count = call i32 @read_words([3 x i8]* @float_format, i32* %items)
    ret i32 %count
}

; These three return 0, as MiniDecaf's do. SysY ignores the result.

define weak i32 @putint(i32 %value) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @integer_format to i8*), i32 %value)
    ret i32 0
}

define weak i32 @putch(i32 %character) {
    call i32 @putchar(i32 %character)
    ret i32 0
}

define weak i32 @putarray(i32 %count, i32* %items) {
    call void @write_words(i32 %count, i32* %items, i1 false)
    ret i32 0
}

define weak void @putfloat(float %value) {
    %wide = fpext float %value to double
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @float_format to i8*), double %wide)
    ret void
}

define weak void @putfarray(i32 %count, i32* %items) {
    call void @write_words(i32 %count, i32* %items, i1 true)
    ret void
}

define weak void @putstr(i8* %text) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @string_format to i8*), i8* %text)
    ret void
}

; A `musttail` call passes on all the arguments, whatever the host's calling convention is.
define weak i32 @putf(i8* %format, ...) {
    %count = musttail call i32 (i8*, ...) @printf(i8* %format, ...)
    ret i32 %count
}

; C-Minus's input and output.

define weak i32 @input() {
    %value = call i32 @read_word([3 x i8]* @integer_format)
    ret i32 %value
}

define weak void @output(i32 %value) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @integer_format to i8*), i32 %value)
    call i32 @putchar(i32 10)
    ret void
}

@fixed_format = private constant [4 x i8] c"%f\0A\00"

define weak void @outputFloat(float %value) {
    %wide = fpext float %value to double
    call i32 (i8*, ...) @printf(i8* bitcast ([4 x i8]* @fixed_format to i8*), double %wide)
    ret void
}

; The timers do nothing here, as in quadc's own code for LLVM.

define weak void @_sysy_starttime(i32 %line) {
    ret void
}

define weak void @_sysy_stoptime(i32 %line) {
    ret void
}

define weak void @starttime() {
    ret void
}

define weak void @stoptime() {
    ret void
}

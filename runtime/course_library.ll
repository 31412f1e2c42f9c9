; The library of the BUAA course, for `lli`. It is built on the C library, which also supplies the course's getchar.
; A program may define any of these names itself, so they are weak and do not call each other.

@integer_format = private constant [3 x i8] c"%d\00"
@string_format = private constant [3 x i8] c"%s\00"

declare i32 @scanf(i8*, ...)
declare i32 @printf(i8*, ...)
declare i32 @getchar()
declare i32 @putchar(i32)

; Reads an integer, and drops the rest of its line.
define private i32 @read_number_line() {
entry:
    %place = alloca i32
    store i32 0, i32* %place
    call i32 (i8*, ...) @scanf(i8* bitcast ([3 x i8]* @integer_format to i8*), i32* %place)
    br label %skip
skip:
    %next = call i32 @getchar()
    switch i32 %next, label %skip [ i32 10, label %done
                                    i32 -1, label %done ]
done:
    %value = load i32, i32* %place
    ret i32 %value
}

define weak i32 @getint() {
    %value = call i32 @read_number_line()
    ret i32 %value
}

define weak void @putint(i32 %value) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @integer_format to i8*), i32 %value)
    ret void
}

define weak void @putch(i32 %character) {
    call i32 @putchar(i32 %character)
    ret void
}

define weak void @putstr(i8* %text) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @string_format to i8*), i8* %text)
    ret void
}

; The library of 2026 has other names, and get_string.

@stdin = external global i8*
declare i32 @ungetc(i32, i8*)

define weak i32 @get_int() {
    %value = call i32 @read_number_line()
    ret i32 %value
}

define weak i8 @get_char() {
    %word = call i32 @getchar()
    %byte = trunc i32 %word to i8
    ret i8 %byte
}

; Stores a byte at text[length] if that leaves room for the final zero, and returns the new length.
define private i32 @append(i8* %text, i32 %room, i32 %length, i8 %byte) {
entry:
    %longer = add i32 %length, 1
    %fits = icmp slt i32 %longer, %room
    br i1 %fits, label %store, label %full
store:
    %place = getelementptr i8, i8* %text, i32 %length
    store i8 %byte, i8* %place
    ret i32 %longer
full:
    ret i32 %length
}

; Takes a whole line, which ends at LF, CR LF, CR or the end of input.
define weak void @get_string(i8* %text, i32 %room) {
entry:
    br label %read
read:
    %length = phi i32 [ 0, %entry ], [ %longer, %keep ]
    %next = call i32 @getchar()
    switch i32 %next, label %keep [ i32 10, label %ended
                                    i32 -1, label %ended
                                    i32 13, label %after_return ]
keep:
    %byte = trunc i32 %next to i8
    %longer = call i32 @append(i8* %text, i32 %room, i32 %length, i8 %byte)
    br label %read
after_return:
    %following = call i32 @getchar()
    %is_newline = icmp eq i32 %following, 10
    br i1 %is_newline, label %ended, label %give_back
give_back:
    %input = load i8*, i8** @stdin
    call i32 @ungetc(i32 %following, i8* %input)
    br label %ended
ended:
    %whole = call i32 @append(i8* %text, i32 %room, i32 %length, i8 10)
    %has_room = icmp sgt i32 %room, 0
    br i1 %has_room, label %terminate, label %done
terminate:
    %end = getelementptr i8, i8* %text, i32 %whole
    store i8 0, i8* %end
    br label %done
done:
    ret void
}

define weak void @put_int(i32 %value) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @integer_format to i8*), i32 %value)
    ret void
}

define weak void @put_char(i8 %byte) {
    %word = zext i8 %byte to i32
    call i32 @putchar(i32 %word)
    ret void
}

define weak void @put_string(i8* %text) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @string_format to i8*), i8* %text)
    ret void
}

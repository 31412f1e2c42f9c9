; What `quadc run --target llvm` links with a program: the BUAA course's library, above the C library, whose getchar
; is the fifth function.

@integer_format = private constant [3 x i8] c"%d\00"
@string_format = private constant [3 x i8] c"%s\00"

declare i32 @scanf(i8*, ...)
declare i32 @printf(i8*, ...)
declare i32 @getchar()
declare i32 @putchar(i32)

; Reads an integer, and drops the rest of its line.
define i32 @getint() {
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

define void @putint(i32 %value) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @integer_format to i8*), i32 %value)
    ret void
}

define void @putch(i32 %character) {
    call i32 @putchar(i32 %character)
    ret void
}

define void @putstr(i8* %text) {
    call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @string_format to i8*), i8* %text)
    ret void
}

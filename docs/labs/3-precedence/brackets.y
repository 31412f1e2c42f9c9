/* Prints each line with brackets that show how it was parsed. The grammar is ambiguous. */
%{
#include <stdio.h>
#include <stdlib.h>
int yylex(void);
void yyerror(const char* message);
static char* text(const char* format, char* first, char* second, char* third);
%}

%define api.value.type {char*}
%token ID IF "if" THEN "then" ELSE "else"

%%

input
    : %empty
    | input stmt '\n'                       { puts($2); free($2); }
    ;

stmt
    : "if" expr "then" stmt                 { $$ = text("{if %s then %s}", $2, $4, NULL); }
    | "if" expr "then" stmt "else" stmt     { $$ = text("{if %s then %s else %s}", $2, $4, $6); }
    | expr
    ;

expr
    : expr '<' expr                         { $$ = text("(%s<%s)", $1, $3, NULL); }
    | expr '+' expr                         { $$ = text("(%s+%s)", $1, $3, NULL); }
    | expr '-' expr                         { $$ = text("(%s-%s)", $1, $3, NULL); }
    | expr '*' expr                         { $$ = text("(%s*%s)", $1, $3, NULL); }
    | expr '^' expr                         { $$ = text("(%s^%s)", $1, $3, NULL); }
    | '-' expr                              { $$ = text("(-%s)", $2, NULL, NULL); }
    | '(' expr ')'                          { $$ = $2; }
    | ID
    ;

%%

/* Makes a string from its parts, and frees them. */
static char* text(const char* format, char* first, char* second, char* third) {
    const size_t size = (size_t)snprintf(NULL, 0, format, first, second, third) + 1;
    char* result = malloc(size);
    snprintf(result, size, format, first, second, third);
    free(first);
    free(second);
    free(third);
    return result;
}

void yyerror(const char* message) {
    puts(message);
}

int main(void) {
    return yyparse();
}

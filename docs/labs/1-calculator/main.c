/* The two functions that a program made by Bison must supply for itself. */
#include <stdio.h>

int yyparse(void);

void yyerror(const char* message) {
    printf("%s\n", message);
}

int main(void) {
    return yyparse();
}

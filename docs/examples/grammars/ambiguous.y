/* Statements and expressions, written the obvious way. Two mistakes make all its conflicts. */
%token ID NUM IF "if" THEN "then" ELSE "else"
%%
stmt: "if" expr "then" stmt
    | "if" expr "then" stmt "else" stmt
    | ID '=' expr
    ;
expr: expr '+' expr
    | expr '-' expr
    | expr '*' expr
    | NUM
    | ID
    ;

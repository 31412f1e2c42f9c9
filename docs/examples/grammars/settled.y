/* The rules of ambiguous.y, with the declarations that settle its conflicts. */
%token ID NUM IF "if" THEN "then" ELSE "else"
%precedence "then"
%precedence "else"
%left '+' '-'
%left '*'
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

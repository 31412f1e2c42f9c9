/* The grammar of Own. Its actions call the builder, which .quadc/share/docs/builder.md describes. */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>
%expect 0

%code { constexpr Dialect settings[] = {{.name = "own", .suffixes = ".own"}}; }

%token INTEGER "integer"
%token PRINT "print"  SEMICOLON ";"

%nterm <stmts> statements
%nterm <stmt> body statement
%nterm <expr> exp

%%

program
    : body                                  { build.main_program(@$, $body); }
    ;

body
    : statements                            { $$ = build.block(@$, $statements); }
    ;

statements
    : %empty                                { $$ = {}; }
    | statements[list] statement            { $$ = build.append($list, $statement); }
    ;

statement
    : "print" exp ";"                       { $$ = build.write(@$, $exp); }
    ;

exp
    : INTEGER                               { $$ = build.integer(@INTEGER); }
    ;

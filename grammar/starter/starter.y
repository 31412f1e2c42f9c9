/* The grammar: it says how tokens form a program, and builds the syntax tree. quadc does the rest.
 *
 * Each action calls `build`, which the manual's page builder.md describes. $name is the value of a symbol and @name is
 * its place in the source; $$ and @$ are those of the left side. A rule with no action passes on its first value.
 */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */
%expect 0                           /* a conflict stops the build */

/* The settings. The manual's page own-language.md lists them all, in the order in which they must be written. */
%code {
constexpr Dialect settings[] = {
    {
        .name = "starter",
        .default_target = "mips",
        .features = c_features + Set{Feature::LeadingZeros},
        .helpers = "prelude.sy",
    },
};
}

/* The scanner returns a token by its name. The rules and the error messages use the alias in quotation marks. */
%token NAME "name"  INTEGER "integer"
%token VAR "var"  IF "if"  ELSE "else"  WHILE "while"  READ "read"  PRINT "print"
%token PLUS "+"  MINUS "-"  STAR "*"  SLASH "/"  EQ "=="  NE "!="  LT "<"  LE "<="  GT ">"  GE ">="
%token ASSIGN "="  LPAREN "("  RPAREN ")"  LBRACE "{"  RBRACE "}"  SEMICOLON ";"

/* Precedence, from the loosest operators to the tightest. */
%nonassoc "==" "!=" "<" "<=" ">" ">="
%left "+" "-"
%left "*" "/"
%precedence NEGATION

/* The kind of value that each nonterminal carries. */
%nterm <stmts> statements
%nterm <stmt> statement if_statement block
%nterm <declarators> declarators
%nterm <expr> exp variable

%%

program
    : statements                                    { build.main_program(@$, build.block(@$, $statements)); }
    ;

statements
    : %empty                                        { $$ = {}; }
    | statements[list] statement                    { $$ = build.append($list, $statement); }
    ;

statement
    : "var" declarators[list] ";"
        { $$ = build.declaration(@$, Storage::Plain, lang::int_type, $list); }
    | variable "=" exp ";"                          { $$ = build.evaluate(@$, build.assign(@$, $variable, $exp)); }
    | "read" variable ";"                           { $$ = build.read(@$, $variable); }
    | "print" exp ";"                               { $$ = build.write(@$, $exp); }
    | "while" exp block                             { $$ = build.while_loop(@$, $exp, $block); }
    | if_statement
    /* After a syntax error, this skips to the next statement, so that more errors can be reported. */
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

/* The builder takes a list, although here a declaration has only one name. */
declarators
    : NAME "=" exp                                  { $$ = build.append({}, build.declarator(@NAME, {}, $exp)); }
    ;

if_statement
    : "if" exp block                                { $$ = build.if_else(@$, $exp, $block, {}); }
    | "if" exp block[yes] "else" block[no]          { $$ = build.if_else(@$, $exp, $yes, $no); }
    | "if" exp block[yes] "else" if_statement[no]   { $$ = build.if_else(@$, $exp, $yes, $no); }
    ;

block
    : "{" statements "}"                            { $$ = build.block(@$, $statements); }
    ;

exp
    : INTEGER                                       { $$ = build.integer(@INTEGER); }
    | variable
    | "(" exp[inner] ")"                            { $$ = build.parenthesised(@$, $inner); }
    | "-" exp[operand] %prec NEGATION               { $$ = build.unary(@$, Unary::Negate, $operand); }
    | exp[a] "+"[op] exp[b]                         { $$ = build.binary($a, Binary::Add, @op, $b); }
    | exp[a] "-"[op] exp[b]                         { $$ = build.binary($a, Binary::Subtract, @op, $b); }
    | exp[a] "*"[op] exp[b]                         { $$ = build.binary($a, Binary::Multiply, @op, $b); }
    | exp[a] "/"[op] exp[b]                         { $$ = build.binary($a, Binary::Divide, @op, $b); }
    | exp[a] "=="[op] exp[b]                        { $$ = build.binary($a, Binary::Equal, @op, $b); }
    | exp[a] "!="[op] exp[b]                        { $$ = build.binary($a, Binary::NotEqual, @op, $b); }
    | exp[a] "<"[op] exp[b]                         { $$ = build.binary($a, Binary::Less, @op, $b); }
    | exp[a] "<="[op] exp[b]                        { $$ = build.binary($a, Binary::LessOrEqual, @op, $b); }
    | exp[a] ">"[op] exp[b]                         { $$ = build.binary($a, Binary::Greater, @op, $b); }
    | exp[a] ">="[op] exp[b]                        { $$ = build.binary($a, Binary::GreaterOrEqual, @op, $b); }
    ;

variable
    : NAME                                          { $$ = build.variable(@NAME); }
    ;

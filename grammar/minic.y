/* MiniC, which takes Louden's TINY too. This grammar is small, so it is a good one to edit first.
 *
 * Each action is a call to src/compiler/ast/builder.h, which can build more than MiniC uses. $name is a symbol's value
 * and @name its place in the source; $$ and @$ are those of the left side. A rule with no action passes on its first
 * value.
 *
 * There is no precedence declaration, and no conflict: the shape of the rules alone decides how a program is grouped.
 */

%require "3.8"
%language "c++"
%define api.namespace {quadc::syntax::minic}
%define parse.lac full              /* so that the parser knows exactly which tokens may come next */
%locations
%expect 0                           /* a conflict stops the build */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */

/* The settings, with one entry for each edition. The manual's page own-language.md describes them. */
%code {
constexpr Dialect settings[] = {
    {
        .name = "minic",
        .suffixes = ".min .tny",
        .default_target = "mm",
        .features = c_features + Set{Feature::LeadingZeros, Feature::OpenComments},
        .rules = {Rule::BooleanTests, Rule::ImplicitVariables},
        .advice = Advice::LikeTiny,
        .open_points = {OpenPoint::WideComparisons},
    },
};
}

/* A token's name is what `--emit tokens` prints, and its alias is how the rules and the error messages spell it. */

%token ID "name"  NUM "integer"

%token IF "if"  THEN "then"  ELSE "else"  END "end"  REPEAT "repeat"  UNTIL "until"  WHILE "while"  DO "do"
%token READ "read"  WRITE "write"  BREAK "break"  CONTINUE "continue"  GOTO "goto"  VOID "void"

%token PLUS "+"  MINUS "-"  TIMES "*"  OVER "/"  EQ "="  NE "<>"  LT "<"  LE "<="  GT ">"  GE ">="
%token ASSIGN ":="  COLON ":"  SEMI ";"  LPAREN "("  RPAREN ")"

%nterm <stmts> statements open_statements loop_statements open_loop_statements
%nterm <stmt> sequence statement plain_statement open_while loop_sequence
%nterm <expr> test exp sum term factor variable
%nterm <binary> comparison

%%

program
    : sequence                                      { build.main_program(@$, $sequence); }
    ;

/* Semicolons separate statements, and one may follow the last. */
sequence
    : statements optional_semicolon                 { $$ = build.sequence(@$, $statements); }
    | open_statements                               { $$ = build.sequence(@$, $open_statements); }
    ;

statements
    : statement                                     { $$ = build.append({}, $statement); }
    | statements[list] ";" statement                { $$ = build.append($list, $statement); }
    ;

statement
    : plain_statement
    | "do" statements "while" exp                   { $$ = build.do_while(@$, build.sequence(@2, $statements), $exp); }
    | "do" statements ";" "while" exp               { $$ = build.do_while(@$, build.sequence(@2, $statements), $exp); }
    ;

plain_statement
    : "if" test optional_then sequence[then] "end"  { $$ = build.if_else(@$, $test, $then, {}); }
    | "if" test optional_then sequence[then] "else" sequence[otherwise] "end"
                                                    { $$ = build.if_else(@$, $test, $then, $otherwise); }
    | "while" exp "do" sequence "end"               { $$ = build.while_loop(@$, $exp, $sequence); }
    | "repeat" sequence "until" exp                 { $$ = build.repeat_until(@$, $sequence, $exp); }
    | variable ":=" exp                             { $$ = build.evaluate(@$, build.assign(@$, $variable, $exp)); }
    | "read" variable                               { $$ = build.read(@$, $variable); }
    | "write" exp                                   { $$ = build.write(@$, $exp); }
    | "break"                                       { $$ = build.break_loop(@$); }
    | "continue"                                    { $$ = build.continue_loop(@$); }
    | "goto" ID                                     { $$ = build.go_to(@ID); }
    | "void"                                        { $$ = build.empty(@$); }
    | ID ":" statement                              { $$ = build.labelled(@$, @ID, $statement); }
    | error                                         { $$ = build.empty(@$); link.skip_statement(); yyclearin; yyerrok; }
    ;

/* After an error, skip_statement finds a token to go on with, and yyerrok lets Bison report the next error at once.
 * Recovering here, and not only at the next statement, keeps the "if" that a later "end" belongs to. */
test
    : exp
    | error                                         { $$ = build.constant(@$, 0);
                                                      link.skip_statement(); yyclearin; yyerrok; }
    ;

optional_then
    : %empty
    | "then"
    ;

optional_semicolon
    : %empty
    | ";"
    ;

/* Expressions, from the loosest operator to the tightest. Left recursion makes each group to the left. */

exp
    : sum
    | sum[left] comparison[op] sum[right]           { $$ = build.binary($left, $op, @op, $right); }
    ;

comparison
    : "="                                           { $$ = Binary::Equal; }
    | "<>"                                          { $$ = Binary::NotEqual; }
    | "<"                                           { $$ = Binary::Less; }
    | "<="                                          { $$ = Binary::LessOrEqual; }
    | ">"                                           { $$ = Binary::Greater; }
    | ">="                                          { $$ = Binary::GreaterOrEqual; }
    ;

sum
    : term
    | sum[left] "+"[op] term[right]                 { $$ = build.binary($left, Binary::Add, @op, $right); }
    | sum[left] "-"[op] term[right]                 { $$ = build.binary($left, Binary::Subtract, @op, $right); }
    ;

term
    : factor
    | term[left] "*"[op] factor[right]              { $$ = build.binary($left, Binary::Multiply, @op, $right); }
    | term[left] "/"[op] factor[right]              { $$ = build.binary($left, Binary::Divide, @op, $right); }
    ;

factor
    : NUM                                           { $$ = build.integer(@$); }
    | variable
    | "(" exp ")"                                   { $$ = build.parenthesised(@$, $exp); }
    | "-" factor[operand]                           { $$ = build.unary(@$, Unary::Negate, $operand); }
    ;

variable
    : ID                                            { $$ = build.variable(@$); }
    ;

/* The handout's `while` has neither "do" nor "end". Its body is all that remains of the enclosing sequence, so it can
 * only stand last in one. That body cannot begin with "do", which would make this the other `while`. */

open_while
    : "while" exp loop_sequence[body]               { $$ = build.while_loop(@$, $exp, $body); }
    | ID ":" open_while[loop]                       { $$ = build.labelled(@$, @ID, $loop); }
    ;

open_statements
    : open_while                                    { $$ = build.append({}, $open_while); }
    | statements[list] ";" open_while               { $$ = build.append($list, $open_while); }
    ;

loop_sequence
    : loop_statements[list] optional_semicolon      { $$ = build.sequence(@$, $list); }
    | open_loop_statements[list]                    { $$ = build.sequence(@$, $list); }
    ;

loop_statements
    : plain_statement                               { $$ = build.append({}, $plain_statement); }
    | loop_statements[list] ";" statement           { $$ = build.append($list, $statement); }
    ;

open_loop_statements
    : open_while                                    { $$ = build.append({}, $open_while); }
    | loop_statements[list] ";" open_while          { $$ = build.append($list, $open_while); }
    ;

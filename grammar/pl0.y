/* Wirth's PL/0, with both usual spellings of input and output: `? x` and `! x`, and `read(x)` and `write(x)`.
 *
 * Each action is a call to the builder. $name is a symbol's value and @name its place in the source; $$ and @$ are
 * those of the left side. A rule with no action passes on its first value.
 */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */
%expect 0                           /* a conflict stops the build */

/* The settings. The manual's page own-language.md describes them. */
%code {
constexpr Dialect settings[] = {
    {
        .name = "pl0",
        .suffixes = ".pl0",
        .default_target = "mm",
        .features = c_features + Set{Feature::LeadingZeros} - Set{Feature::WrappingLiterals},
        .rules = {Rule::BooleanTests, Rule::IgnoreCase},
    },
};
}

%token IDENT "name"  NUMBER "integer"

%token CONSTSYM "const"  VARSYM "var"  PROCSYM "procedure"  CALLSYM "call"  BEGINSYM "begin"  ENDSYM "end"
%token IFSYM "if"  THENSYM "then"  WHILESYM "while"  DOSYM "do"  ODDSYM "odd"  READSYM "read"  WRITESYM "write"

%token PLUS "+"  MINUS "-"  TIMES "*"  SLASH "/"  EQL "="  NEQ "#"  LSS "<"  LEQ "<="  GTR ">"  GEQ ">="
%token BECOMES ":="  QUERY "?"  BANG "!"  LPAREN "("  RPAREN ")"  COMMA ","  SEMICOLON ";"  PERIOD "."

%nterm <stmts> declarations statements reads writes
%nterm <stmt> constant_part variable_part procedure block statement
%nterm <declarators> constants variables
%nterm <declarator> constant
%nterm <expr> condition expression term factor variable
%nterm <binary> relation

%%

program
    : declarations statement "."                    { build.main_program(@$, $declarations, $statement); }
    ;

block
    : declarations statement                        { $$ = build.block(@$, build.append($declarations, $statement)); }
    ;

/* Declarations: constants, then variables, then procedures. */

declarations
    : constant_part[first] variable_part[second]    { $$ = build.append(build.append({}, $first), $second); }
    | declarations[list] procedure                  { $$ = build.append($list, $procedure); }
    ;

constant_part
    : %empty                                        { $$ = build.empty(@$); }
    | "const" constants ";"
        { $$ = build.declaration(@$, Storage::Constant, lang::int_type, $constants); }
    ;

constants
    : constant                                      { $$ = build.append({}, $constant); }
    | constants[list] "," constant                  { $$ = build.append($list, $constant); }
    ;

constant
    : IDENT "=" NUMBER                              { $$ = build.declarator(@IDENT, {}, build.integer(@NUMBER)); }
    ;

variable_part
    : %empty                                        { $$ = build.empty(@$); }
    | "var" variables ";"
        { $$ = build.declaration(@$, Storage::Plain, lang::int_type, $variables); }
    ;

variables
    : IDENT                                         { $$ = build.append({}, build.declarator(@IDENT, {}, {})); }
    | variables[list] "," IDENT                     { $$ = build.append($list, build.declarator(@IDENT, {}, {})); }
    ;

procedure
    : "procedure" IDENT ";" block ";"               { $$ = build.function(@$, lang::void_type, @IDENT, {}, $block); }
    ;

/* Statements */

statement
    : %empty                                        { $$ = build.empty(@$); }
    | variable ":=" expression[value]               { $$ = build.evaluate(@$, build.assign(@$, $variable, $value)); }
    | "call" IDENT                                  { $$ = build.evaluate(@$, build.call(@$, @IDENT, {})); }
    | "begin" statements "end"                      { $$ = build.sequence(@$, $statements); }
    | "if" condition "then" statement[body]         { $$ = build.if_else(@$, $condition, $body, {}); }
    | "while" condition "do" statement[body]        { $$ = build.while_loop(@$, $condition, $body); }
    | "?" variable                                  { $$ = build.read(@$, $variable); }
    | "!" expression                                { $$ = build.write(@$, $expression); }
    | "read" "(" reads ")"                          { $$ = build.sequence(@$, $reads); }
    | "write" "(" writes ")"                        { $$ = build.sequence(@$, $writes); }
    | error                                         { $$ = build.empty(@$); link.skip_statement(); yyclearin; yyerrok; }
    ;

statements
    : statement                                     { $$ = build.append({}, $statement); }
    | statements[list] ";" statement                { $$ = build.append($list, $statement); }
    ;

reads
    : variable                                      { $$ = build.append({}, build.read(@variable, $variable)); }
    | reads[list] "," variable                      { $$ = build.append($list, build.read(@variable, $variable)); }
    ;

writes
    : expression[value]                             { $$ = build.append({}, build.write(@value, $value)); }
    | writes[list] "," expression[value]            { $$ = build.append($list, build.write(@value, $value)); }
    ;

/* Conditions and expressions */

condition
    : expression[left] relation[op] expression[right]
                                                    { $$ = build.binary($left, $op, @op, $right); }
    | "odd"[op] expression
        {
            const ast::ExprId rest = build.binary($expression, Binary::Remainder, @op, build.constant(@op, 2));
            $$ = build.binary(rest, Binary::NotEqual, @op, build.constant(@op, 0));
        }
    ;

relation
    : "="                                           { $$ = Binary::Equal; }
    | "#"                                           { $$ = Binary::NotEqual; }
    | "<"                                           { $$ = Binary::Less; }
    | "<="                                          { $$ = Binary::LessOrEqual; }
    | ">"                                           { $$ = Binary::Greater; }
    | ">="                                          { $$ = Binary::GreaterOrEqual; }
    ;

/* Only the first term may have a sign. */
expression
    : term
    | "+" term                                      { $$ = build.unary(@$, Unary::Plus, $term); }
    | "-" term                                      { $$ = build.unary(@$, Unary::Negate, $term); }
    | expression[left] "+"[op] term[right]          { $$ = build.binary($left, Binary::Add, @op, $right); }
    | expression[left] "-"[op] term[right]          { $$ = build.binary($left, Binary::Subtract, @op, $right); }
    ;

term
    : factor
    | term[left] "*"[op] factor[right]              { $$ = build.binary($left, Binary::Multiply, @op, $right); }
    | term[left] "/"[op] factor[right]              { $$ = build.binary($left, Binary::Divide, @op, $right); }
    ;

factor
    : NUMBER                                        { $$ = build.integer(@$); }
    | variable
    | "(" expression ")"                            { $$ = build.parenthesised(@$, $expression); }
    ;

variable
    : IDENT                                         { $$ = build.variable(@$); }
    ;

/* MiniDecaf: one LALR(1) grammar for the current edition of Tsinghua's course and for that of 2020.
 *
 * It takes what either edition allows; the settings below say which keywords and features one of them has.
 * Where sysy.y has a nonterminal for each level of precedence, this grammar has one `binary` and declares the
 * levels, which is the other way to write it.
 *
 * Each action is a call to src/compiler/ast/builder.h. $name is a symbol's value and @name its place in the source; $$
 * and @$ are those of the left side. A rule with no action passes on its first value.
 */

%require "3.8"
%language "c++"
%define api.namespace {quadc::syntax::minidecaf}
%define parse.lac full              /* so that the parser knows exactly which tokens may come next */
%locations
%expect 0                           /* a conflict stops the build */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */

/* The settings, with one entry for each edition. The manual's page own-language.md describes them. */
%code {
using enum Feature;

constexpr Set<Feature> every_edition{OtherBases, ComparisonsAnywhere, NotAnywhere};

/* What the course leaves open, so that `run --check` refuses it. */
using enum OpenPoint;
constexpr Set<OpenPoint> always_open{LeadingZero, RepeatedPrototypes, ShortCircuits, InputCharacters};

constexpr Dialect settings[] = {
    {
        .name = "minidecaf",
        .default_target = "riscv32",
        .plain_words = "do",
        .features = every_edition + Set{ComputedGlobals, ArrayInitialisers, ArrayParameters, DeclarationLists},
        .library = Library::Prototyped,
        .advice = Advice::LikeC,
        .open_points = always_open + Set{GlobalExpressions, NestedLists, ParameterLengths},
    },
    {
        .name = "minidecaf2020",
        .default_target = "riscv32",
        .plain_words = "void",
        .features = every_edition + Set{Pointers},
        .library = Library::Prototyped,
        .advice = Advice::LikeC,
        .open_points = always_open,
    },
};
}

/* A token's name is what `--emit tokens` prints, and its alias is how the rules and the error messages spell it. */

%token NAME "name"  INTEGER "integer"

%token INT "int"  VOID "void"  IF "if"  ELSE "else"  FOR "for"  WHILE "while"  DO "do"
%token BREAK "break"  CONTINUE "continue"  RETURN "return"

%token PLUS "+"  MINUS "-"  STAR "*"  SLASH "/"  PERCENT "%"  NOT "!"  TILDE "~"  AMPERSAND "&"  AND "&&"  OR "||"
%token LT "<"  GT ">"  LE "<="  GE ">="  EQ "=="  NE "!="  ASSIGN "="  QUESTION "?"  COLON ":"
%token LPAREN "("  RPAREN ")"  LBRACKET "["  RBRACKET "]"  LBRACE "{"  RBRACE "}"  COMMA ","  SEMICOLON ";"

/* The dangling else. An "else" outranks the rule for an "if" without one, so it is shifted, and joins the nearest. */
%precedence WITHOUT_ELSE
%precedence "else"

/* The binary operators, from the loosest to the tightest. */
%left "||"
%left "&&"
%left "==" "!="
%left "<" ">" "<=" ">="
%left "+" "-"
%left "*" "/" "%"

/* Each <tag> is a member of the union Value, in src/compiler/syntax/bison_link.h. */
%nterm <stmts> definitions block_items
%nterm <stmt> definition function declaration block block_item statement expression_statement for_start for_step
%nterm <declarators> declarators parameters optional_parameters
%nterm <declarator> declarator parameter
%nterm <exprs> sizes some_sizes initialisers arguments optional_arguments
%nterm <expr> initialiser optional_expression expression conditional binary unary postfix
%nterm <type> type
%nterm <unary> unary_op

%%

program
    : definitions                                   { build.program($definitions); }
    ;

definitions
    : %empty                                        { $$ = {}; }
    | definitions[list] definition                  { $$ = build.append($list, $definition); }
    ;

definition
    : function
    | declaration
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

/* Declarations */

type
    : "int"                                         { $$ = lang::int_type; }
    | "void"                                        { $$ = lang::void_type; }
    | type[target] "*"                              { $$ = build.pointer_to(@$, $target); }
    ;

declaration
    : type declarators[names] ";"                   { $$ = build.declaration(@$, Storage::Plain, $type, $names); }
    ;

declarators
    : declarator                                    { $$ = build.append({}, $declarator); }
    | declarators[list] "," declarator              { $$ = build.append($list, $declarator); }
    ;

declarator
    : NAME sizes                                    { $$ = build.declarator(@NAME, $sizes, {}); }
    | NAME sizes "=" initialiser                    { $$ = build.declarator(@NAME, $sizes, $initialiser); }
    ;

sizes
    : %empty                                        { $$ = {}; }
    | some_sizes
    ;

some_sizes
    : "[" expression "]"                            { $$ = build.append_size({}, $expression); }
    | some_sizes[list] "[" expression "]"           { $$ = build.append_size($list, $expression); }
    ;

initialiser
    : expression
    | "{" "}"                                       { $$ = build.braces(@$, {}); }
    | "{" initialisers "}"                          { $$ = build.braces(@$, $initialisers); }
    ;

initialisers
    : initialiser                                   { $$ = build.append({}, $initialiser); }
    | initialisers[list] "," initialiser            { $$ = build.append($list, $initialiser); }
    ;

/* Functions */

function
    : type NAME "(" optional_parameters[list] ")" block
                                                    { $$ = build.function(@$, $type, @NAME, $list, $block); }
    | type NAME "(" optional_parameters[list] ")" ";"
                                                    { $$ = build.function(@$, $type, @NAME, $list, {}); }
    ;

optional_parameters
    : %empty                                        { $$ = {}; }
    | parameters
    ;

parameters
    : parameter                                     { $$ = build.append({}, $parameter); }
    | parameters[list] "," parameter                { $$ = build.append($list, $parameter); }
    ;

parameter
    : type                                          { $$ = build.parameter($type, {@type.end, @type.end}, {}); }
    | type NAME sizes                               { $$ = build.parameter($type, @NAME, $sizes); }
    | type NAME "[" "]" sizes                       { $$ = build.array_parameter($type, @NAME, $sizes); }
    ;

/* Statements */

block
    : "{" block_items "}"                           { $$ = build.block(@$, $block_items); }
    ;

block_items
    : %empty                                        { $$ = {}; }
    | block_items[list] block_item                  { $$ = build.append($list, $block_item); }
    ;

/* By itself, `error ";"` would discard every token up to a ";", even a "}". skip_statement stops at a brace too, and
 * then supplies the ";". Without yyerrok, Bison would report no error in the next three tokens. */
block_item
    : declaration
    | statement
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

statement
    : expression_statement
    | block
    | "if" "(" expression[test] ")" statement[then] %prec WITHOUT_ELSE
                                                    { $$ = build.if_else(@$, $test, $then, {}); }
    | "if" "(" expression[test] ")" statement[then] "else" statement[otherwise]
                                                    { $$ = build.if_else(@$, $test, $then, $otherwise); }
    | "while" "(" expression[test] ")" statement[body]
                                                    { $$ = build.while_loop(@$, $test, $body); }
    | "do" statement[body] "while" "(" expression[test] ")" ";"
                                                    { $$ = build.do_while(@$, $body, $test); }
    | "for" "(" for_start[start] optional_expression[test] ";" for_step[step] ")" statement[body]
                                                    { $$ = build.for_loop(@$, $start, $test, $step, $body); }
    | "break" ";"                                   { $$ = build.break_loop(@$); }
    | "continue" ";"                                { $$ = build.continue_loop(@$); }
    | "return" optional_expression[value] ";"       { $$ = build.return_value(@$, $value); }
    ;

expression_statement
    : expression ";"                                { $$ = build.evaluate(@$, $expression); }
    | ";"                                           { $$ = build.empty(@$); }
    ;

for_start
    : declaration
    | expression_statement
    ;

for_step
    : %empty                                        { $$ = {}; }
    | expression                                    { $$ = build.evaluate(@$, $expression); }
    ;

/* Expressions. Right recursion makes "=" and "?" group to the right. */

optional_expression
    : %empty                                        { $$ = {}; }
    | expression
    ;

expression
    : conditional
    | unary[target] "=" expression[value]           { $$ = build.assign(@$, $target, $value); }
    ;

conditional
    : binary
    | binary[test] "?" expression[yes] ":" conditional[no]
                                                    { $$ = build.conditional(@$, $test, $yes, $no); }
    ;

binary
    : unary
    | binary[left] "||"[op] binary[right]           { $$ = build.binary($left, Binary::Or, @op, $right); }
    | binary[left] "&&"[op] binary[right]           { $$ = build.binary($left, Binary::And, @op, $right); }
    | binary[left] "=="[op] binary[right]           { $$ = build.binary($left, Binary::Equal, @op, $right); }
    | binary[left] "!="[op] binary[right]           { $$ = build.binary($left, Binary::NotEqual, @op, $right); }
    | binary[left] "<"[op] binary[right]            { $$ = build.binary($left, Binary::Less, @op, $right); }
    | binary[left] ">"[op] binary[right]            { $$ = build.binary($left, Binary::Greater, @op, $right); }
    | binary[left] "<="[op] binary[right]           { $$ = build.binary($left, Binary::LessOrEqual, @op, $right); }
    | binary[left] ">="[op] binary[right]           { $$ = build.binary($left, Binary::GreaterOrEqual, @op, $right); }
    | binary[left] "+"[op] binary[right]            { $$ = build.binary($left, Binary::Add, @op, $right); }
    | binary[left] "-"[op] binary[right]            { $$ = build.binary($left, Binary::Subtract, @op, $right); }
    | binary[left] "*"[op] binary[right]            { $$ = build.binary($left, Binary::Multiply, @op, $right); }
    | binary[left] "/"[op] binary[right]            { $$ = build.binary($left, Binary::Divide, @op, $right); }
    | binary[left] "%"[op] binary[right]            { $$ = build.binary($left, Binary::Remainder, @op, $right); }
    ;

unary
    : postfix
    | unary_op unary[operand]                       { $$ = build.unary(@$, $unary_op, $operand); }
    | "(" type ")" unary[operand]                   { $$ = build.cast(@$, $type, $operand); }
    ;

unary_op
    : "-"                                           { $$ = Unary::Negate; }
    | "!"                                           { $$ = Unary::Not; }
    | "~"                                           { $$ = Unary::Complement; }
    | "&"                                           { $$ = Unary::AddressOf; }
    | "*"                                           { $$ = Unary::Dereference; }
    ;

postfix
    : INTEGER                                       { $$ = build.integer(@$); }
    | NAME                                          { $$ = build.variable(@$); }
    | NAME "(" optional_arguments[list] ")"         { $$ = build.call(@$, @NAME, $list); }
    | "(" expression ")"                            { $$ = build.parenthesised(@$, $expression); }
    | postfix[array] "[" expression[index] "]"      { $$ = build.index(@$, $array, $index); }
    ;

optional_arguments
    : %empty                                        { $$ = {}; }
    | arguments
    ;

arguments
    : expression                                    { $$ = build.append({}, $expression); }
    | arguments[list] "," expression                { $$ = build.append($list, $expression); }
    ;

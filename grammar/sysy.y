/* SysY: one LALR(1) grammar for the contest's language and for each edition of the BUAA course's.
 *
 * The nonterminals in CamelCase are the course's own, so the order in which they are reduced is its parser.txt. Those
 * in lower case stand for EBNF's [...] and {...}, and parse trees leave them out. The grammar takes what any edition
 * allows; the settings below say which keywords and features one edition has.
 *
 * Each action is a call to src/compiler/ast/builder.h, which can build more than SysY uses. $name is a symbol's value
 * and @name its place in the source; $$ and @$ are those of the left side. A rule with no action passes on its first
 * value.
 */

%require "3.8"
%language "c++"
%define api.namespace {quadc::syntax::sysy}
%define parse.lac full              /* so that the parser knows exactly which tokens may come next */
%locations
%expect 0                           /* a conflict stops the build */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */

/* The settings, with one entry for each edition. The manual's page own-language.md describes them. */
%code {
using enum Feature;
using enum Rule;

constexpr Set<Feature> every_edition{WrappingLiterals, ComputedSizes, ComputedGlobals, EmptyArrays,
                                     ArrayInitialisers, ArrayParameters, DeclarationLists};
constexpr Set<Rule> course_rules{FixedOrder, FinalReturn, CourseFormats, EveryUseReported};

/* What the definitions leave open, so that `run --check` refuses it. */
using enum OpenPoint;
constexpr Set<OpenPoint> always_open{LargeLiterals, Escapes, Conversions, OwnInitialiser, LibraryNames};
constexpr Set<OpenPoint> open_in_course =
    always_open + Set{ListTails, NotOutsideConditions, RepeatedSigns, FormatOrder, MainResult};

constexpr Dialect settings[] = {
    {
        .name = "sysy",
        .suffixes = ".sy .sysy .c .txt",
        .default_target = "riscv64",
        .plain_words = "main getint getchar switch case default",
        .features = c_features,
        .library = Library::Everything,
        .advice = Advice::LikeSysY,
    },
    {
        .name = "sysy2022",
        .default_target = "riscv64",
        .plain_words = "main getint getchar char for static printf switch case default",
        .features = every_edition + Set{Floats, OtherBases, EscapedQuotes},
        .library = Library::Contest,
        .advice = Advice::LikeSysY,
        .open_points = always_open + Set{LeastIntLiteral, ConstantElements, PassedConstants, InputCharacters},
    },
    {
        .name = "pku",
        .default_target = "riscv32",
        .plain_words = "main getint getchar float char for static printf switch case default",
        .features = every_edition + Set{OtherBases, ComparisonsAnywhere, NotAnywhere},
        .library = Library::ContestIntegers,
        .advice = Advice::LikeSysY,
        .open_points = {OpenPoint::LargeLiterals, OpenPoint::LeastIntLiteral, OpenPoint::ConstantElements,
                        OpenPoint::SignedNumbers},
    },
    {
        .name = "buaa2023",
        .default_target = "mips",
        .plain_words = "float while char getchar static switch case default",
        .features = every_edition + Set{NotAnywhere},
        .rules = course_rules + Set{PlainFormats, CompleteInitialisers},
        .library = Library::Course,
        .advice = Advice::LikeSysY,
        .most_dimensions = 2,
        .open_points = open_in_course + Set{IncompleteLists, ConstantElements},
        .course_year = 2023,
    },
    {
        .name = "buaa2024",
        .default_target = "mips",
        .plain_words = "float while static switch case default",
        .features = every_edition + Set{NotAnywhere, Characters, EscapedQuotes},
        .rules = course_rules,
        .library = Library::CourseWithCharacters,
        .advice = Advice::LikeSysY,
        .most_dimensions = 1,
        .open_points = open_in_course + Set{ConstantElements, FullStrings, CharacterRange, InputTargets,
                                            InputCharacters},
        .promised_escapes = "abtnvf\"'\\0",
        .course_year = 2024,
    },
    {
        .name = "buaa2025",
        .default_target = "mips",
        .plain_words = "float while char getchar getint switch case default",
        .features = every_edition + Set{NotAnywhere, AssignmentLists},
        .rules = course_rules,
        .library = Library::Course,
        .advice = Advice::LikeSysY,
        .most_dimensions = 1,
        .open_points = open_in_course,
        .course_year = 2025,
    },
    {
        .name = "buaa2026",
        .default_target = "mips",
        .plain_words = "float for getchar getint",
        .replaced_token = {"CHRCON", "CHARCON"},
        .features = every_edition + Set{NotAnywhere, Characters, Casts, ConstantArguments, CutStrings, GlobalStatics,
                                        StringFormats},
        .rules = course_rules + Set{ExactTypes},
        .library = Library::Course2026,
        .advice = Advice::LikeSysY,
        .most_dimensions = 1,
        .open_points = {OpenPoint::LargeLiterals, OpenPoint::Escapes, OpenPoint::Conversions, OpenPoint::OwnInitialiser,
                        OpenPoint::NotOutsideConditions, OpenPoint::RepeatedSigns, OpenPoint::LibraryNames,
                        OpenPoint::PassedConstants, OpenPoint::OuterStatics, OpenPoint::MixedTests,
                        OpenPoint::ComparisonTypes, OpenPoint::ListTails, OpenPoint::HighOutput,
                        OpenPoint::InputCharacters, OpenPoint::MainResult},
        .promised_escapes = "ntr0\\'",
        .course_year = 2026,
    },
};
}

/* A token's name is what lexer.txt prints, and its alias is how the rules and the error messages spell it. */

%token IDENFR "name"  INTCON "integer"  FLOATCON "float constant"  CHRCON "character"  STRCON "string"
%token CHARCON "character constant"   /* takes the place of CHRCON in 2026, when a character became a Number */

%token CONSTTK "const"  STATICTK "static"  INTTK "int"  FLOATTK "float"  CHARTK "char"  VOIDTK "void"
%token SWITCHTK "switch"  CASETK "case"  DEFAULTTK "default"  COLON ":"
%token IFTK "if"  ELSETK "else"  WHILETK "while"  FORTK "for"  BREAKTK "break"  CONTINUETK "continue"
%token RETURNTK "return"  MAINTK "main"  PRINTFTK "printf"  GETINTTK "getint"  GETCHARTK "getchar"

%token PLUS "+"  MINU "-"  MULT "*"  DIV "/"  MOD "%"  NOT "!"  AND "&&"  OR "||"
%token LSS "<"  GRE ">"  LEQ "<="  GEQ ">="  EQL "=="  NEQ "!="  ASSIGN "="
%token LPARENT "("  RPARENT ")"  LBRACK "["  RBRACK "]"  LBRACE "{"  RBRACE "}"  COMMA ","  SEMICN ";"

/* The dangling else. An "else" outranks the rule for an "if" without one, so it is shifted, and joins the nearest. */
%precedence WITHOUT_ELSE
%precedence "else"

/* Each <tag> is a member of the union Value, in src/compiler/syntax/bison_link.h. */
%nterm <stmts> definitions block_items assignments
%nterm <stmt> definition Decl ConstDecl VarDecl FuncDef MainFuncDef
%nterm <stmt> Block BlockItem Stmt ForStmt optional_for_stmt for_assignment
%nterm <stmts> case_stmts case_items
%nterm <stmt> CaseStmt case_item
%nterm <declarators> const_defs var_defs FuncFParams params optional_params
%nterm <declarator> ConstDef VarDef FuncFParam
%nterm <exprs> sizes const_init_vals init_vals FuncRParams arguments optional_arguments print_arguments
%nterm <expr> ConstInitVal InitVal assignment input argument optional_cond
%nterm <expr> Exp ConstExp Cond truth_value LOrExp LAndExp EqExp RelExp AddExp MulExp UnaryExp
%nterm <expr> PrimaryExp LVal indexed_name Number Character
%nterm <type> BType
%nterm <unary> UnaryOp
%nterm <binary> equality_op relation_op

%%

CompUnit
    : definitions                                   { build.program($definitions); }
    ;

definitions
    : definition                                    { $$ = build.append({}, $definition); }
    | definitions[list] definition                  { $$ = build.append($list, $definition); }
    ;

definition
    : Decl
    | FuncDef
    | MainFuncDef
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

/* Declarations */

Decl
    : ConstDecl
    | VarDecl
    ;

/* Also the course's FuncType: one token of lookahead cannot tell `int f;` from `int f()` at the end of `int`. */
BType
    : "int"                                         { $$ = lang::int_type; }
    | "float"                                       { $$ = lang::float_type; }
    | "char"                                        { $$ = lang::char_type; }
    | "void"                                        { $$ = lang::void_type; }
    ;

ConstDecl
    : "const" BType const_defs[names] ";"           { $$ = build.declaration(@$, Storage::Constant, $BType, $names); }
    ;

const_defs
    : ConstDef                                      { $$ = build.append({}, $ConstDef); }
    | const_defs[list] "," ConstDef                 { $$ = build.append($list, $ConstDef); }
    ;

ConstDef
    : IDENFR sizes "=" ConstInitVal[value]          { $$ = build.declarator(@IDENFR, $sizes, $value); }
    ;

ConstInitVal
    : ConstExp
    | STRCON                                        { $$ = build.string(@$); }
    | "{" "}"                                       { $$ = build.braces(@$, {}); }
    | "{" const_init_vals[items] "}"                { $$ = build.braces(@$, $items); }
    ;

const_init_vals
    : ConstInitVal                                  { $$ = build.append({}, $ConstInitVal); }
    | const_init_vals[list] "," ConstInitVal        { $$ = build.append($list, $ConstInitVal); }
    ;

VarDecl
    : BType var_defs[names] ";"                     { $$ = build.declaration(@$, Storage::Plain, $BType, $names); }
    | "static" BType var_defs[names] ";"            { $$ = build.declaration(@$, Storage::Static, $BType, $names); }
    ;

var_defs
    : VarDef                                        { $$ = build.append({}, $VarDef); }
    | var_defs[list] "," VarDef                     { $$ = build.append($list, $VarDef); }
    ;

VarDef
    : IDENFR sizes                                  { $$ = build.declarator(@IDENFR, $sizes, {}); }
    | IDENFR sizes "=" InitVal                      { $$ = build.declarator(@IDENFR, $sizes, $InitVal); }
    ;

InitVal
    : Exp
    | STRCON                                        { $$ = build.string(@$); }
    | "{" "}"                                       { $$ = build.braces(@$, {}); }
    | "{" init_vals[items] "}"                      { $$ = build.braces(@$, $items); }
    ;

init_vals
    : InitVal                                       { $$ = build.append({}, $InitVal); }
    | init_vals[list] "," InitVal                   { $$ = build.append($list, $InitVal); }
    ;

sizes
    : %empty                                        { $$ = {}; }
    | sizes[list] "[" ConstExp "]"                  { $$ = build.append_size($list, $ConstExp); }
    ;

/* Functions */

FuncDef
    : BType IDENFR "(" optional_params[params] ")" Block
                                                    { $$ = build.function(@$, $BType, @IDENFR, $params, $Block); }
    ;

MainFuncDef
    : "int" "main"[name] "(" ")" Block              { $$ = build.function(@$, lang::int_type, @name, {}, $Block); }
    ;

optional_params
    : %empty                                        { $$ = {}; }
    | FuncFParams
    ;

FuncFParams
    : params
    ;

params
    : FuncFParam                                    { $$ = build.append({}, $FuncFParam); }
    | params[list] "," FuncFParam                   { $$ = build.append($list, $FuncFParam); }
    ;

FuncFParam
    : BType IDENFR                                  { $$ = build.parameter($BType, @IDENFR, {}); }
    | BType IDENFR "[" "]" sizes                    { $$ = build.array_parameter($BType, @IDENFR, $sizes); }
    ;

/* Statements */

Block
    : "{" block_items "}"                           { $$ = build.block(@$, $block_items); }
    ;

block_items
    : %empty                                        { $$ = {}; }
    | block_items[list] BlockItem                   { $$ = build.append($list, $BlockItem); }
    ;

/* By itself, `error ";"` would discard every token up to a ";", even a "}". skip_statement stops at a brace too, and
 * then supplies the ";". Without yyerrok, Bison would report no error in the next three tokens. */
BlockItem
    : Decl
    | Stmt
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

Stmt
    : assignment ";"                                { $$ = build.evaluate(@$, $assignment); }
    | LVal "=" input ";"                            { $$ = build.evaluate(@$, build.assign(@$, $LVal, $input)); }
    | Exp ";"                                       { $$ = build.evaluate(@$, $Exp); }
    | ";"                                           { $$ = build.empty(@$); }
    | Block
    | "if" "(" Cond ")" Stmt[then] %prec WITHOUT_ELSE
                                                    { $$ = build.if_else(@$, $Cond, $then, {}); }
    | "if" "(" Cond ")" Stmt[then] "else" Stmt[otherwise]
                                                    { $$ = build.if_else(@$, $Cond, $then, $otherwise); }
    | "while" "(" Cond ")" Stmt[body]               { $$ = build.while_loop(@$, $Cond, $body); }
    | "for" "(" optional_for_stmt[start] ";" optional_cond[test] ";" optional_for_stmt[step] ")" Stmt[body]
                                                    { $$ = build.for_loop(@$, $start, $test, $step, $body); }
    | "switch" "(" Exp ")" "{" case_stmts "}"       { $$ = build.switch_statement(@$, $Exp, $case_stmts); }
    | "break" ";"                                   { $$ = build.break_loop(@$); }
    | "continue" ";"                                { $$ = build.continue_loop(@$); }
    | "return" ";"                                  { $$ = build.return_value(@$, {}); }
    | "return" Exp ";"                              { $$ = build.return_value(@$, $Exp); }
    | "printf" "(" STRCON print_arguments ")" ";"   { $$ = build.print(@$, @STRCON, $print_arguments); }
    ;

assignment
    : LVal "=" Exp                                  { $$ = build.assign(@$, $LVal, $Exp); }
    ;

input
    : "getint"[name] "(" ")"                        { $$ = build.call(@$, @name, {}); }
    | "getchar"[name] "(" ")"                       { $$ = build.call(@$, @name, {}); }
    ;

optional_for_stmt
    : %empty                                        { $$ = {}; }
    | ForStmt
    ;

ForStmt
    : assignments                                   { $$ = build.sequence(@$, $assignments); }
    ;

assignments
    : for_assignment                                { $$ = build.append({}, $for_assignment); }
    | assignments[list] "," for_assignment          { $$ = build.append($list, $for_assignment); }
    ;

for_assignment
    : assignment                                    { $$ = build.evaluate(@$, $assignment); }
    ;

case_stmts
    : %empty                                        { $$ = {}; }
    | case_stmts[list] CaseStmt                     { $$ = build.append($list, $CaseStmt); }
    ;

CaseStmt
    : "case" Number ":" case_items[items]           { $$ = build.arm(@$, build.append({}, $Number),
                                                                     build.sequence(@items, $items)); }
    | "default" ":" case_items[items]               { $$ = build.default_arm(@$, build.sequence(@items, $items)); }
    ;

case_items
    : %empty                                        { $$ = {}; }
    | case_items[list] case_item                    { $$ = build.append($list, $case_item); }
    ;

case_item
    : Stmt
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

print_arguments
    : %empty                                        { $$ = {}; }
    | print_arguments[list] "," Exp                 { $$ = build.append($list, $Exp); }
    ;

/* Expressions, from the loosest operator to the tightest. Left recursion makes each group to the left. */

optional_cond
    : %empty                                        { $$ = {}; }
    | Cond
    ;

Exp
    : AddExp
    | truth_value
    ;

ConstExp
    : AddExp
    | truth_value
    ;

/* The course stops at `Exp: AddExp`. Writing `Exp: LOrExp` instead would put four more levels over every sum in a
 * parse tree, so each looser level is allowed here only with its operator present. */
truth_value
    : LOrExp[left] "||"[op] LAndExp[right]          { $$ = build.binary($left, Binary::Or, @op, $right); }
    | LAndExp[left] "&&"[op] EqExp[right]           { $$ = build.binary($left, Binary::And, @op, $right); }
    | EqExp[left] equality_op[op] RelExp[right]     { $$ = build.binary($left, $op, @op, $right); }
    | RelExp[left] relation_op[op] AddExp[right]    { $$ = build.binary($left, $op, @op, $right); }
    ;

Cond
    : LOrExp
    ;

LOrExp
    : LAndExp
    | LOrExp[left] "||"[op] LAndExp[right]          { $$ = build.binary($left, Binary::Or, @op, $right); }
    ;

LAndExp
    : EqExp
    | LAndExp[left] "&&"[op] EqExp[right]           { $$ = build.binary($left, Binary::And, @op, $right); }
    ;

EqExp
    : RelExp
    | EqExp[left] equality_op[op] RelExp[right]     { $$ = build.binary($left, $op, @op, $right); }
    ;

equality_op
    : "=="                                          { $$ = Binary::Equal; }
    | "!="                                          { $$ = Binary::NotEqual; }
    ;

RelExp
    : AddExp
    | RelExp[left] relation_op[op] AddExp[right]    { $$ = build.binary($left, $op, @op, $right); }
    ;

relation_op
    : "<"                                           { $$ = Binary::Less; }
    | ">"                                           { $$ = Binary::Greater; }
    | "<="                                          { $$ = Binary::LessOrEqual; }
    | ">="                                          { $$ = Binary::GreaterOrEqual; }
    ;

AddExp
    : MulExp
    | AddExp[left] "+"[op] MulExp[right]            { $$ = build.binary($left, Binary::Add, @op, $right); }
    | AddExp[left] "-"[op] MulExp[right]            { $$ = build.binary($left, Binary::Subtract, @op, $right); }
    ;

MulExp
    : UnaryExp
    | MulExp[left] "*"[op] UnaryExp[right]          { $$ = build.binary($left, Binary::Multiply, @op, $right); }
    | MulExp[left] "/"[op] UnaryExp[right]          { $$ = build.binary($left, Binary::Divide, @op, $right); }
    | MulExp[left] "%"[op] UnaryExp[right]          { $$ = build.binary($left, Binary::Remainder, @op, $right); }
    ;

UnaryExp
    : PrimaryExp
    | IDENFR "(" optional_arguments[list] ")"       { $$ = build.call(@$, @IDENFR, $list); }
    | UnaryOp UnaryExp[operand]                     { $$ = build.unary(@$, $UnaryOp, $operand); }
    | "(" BType ")" UnaryExp[operand]               { $$ = build.cast(@$, $BType, $operand); }
    ;

UnaryOp
    : "+"                                           { $$ = Unary::Plus; }
    | "-"                                           { $$ = Unary::Negate; }
    | "!"                                           { $$ = Unary::Not; }
    ;

optional_arguments
    : %empty                                        { $$ = {}; }
    | FuncRParams
    ;

FuncRParams
    : arguments
    ;

arguments
    : argument                                      { $$ = build.append({}, $argument); }
    | arguments[list] "," argument                  { $$ = build.append($list, $argument); }
    ;

argument
    : Exp
    | STRCON                                        { $$ = build.string(@$); }
    ;

PrimaryExp
    : "(" Exp ")"                                   { $$ = build.parenthesised(@$, $Exp); }
    | LVal
    | Number
    | Character
    ;

LVal
    : indexed_name
    ;

indexed_name
    : IDENFR                                        { $$ = build.variable(@$); }
    | indexed_name[array] "[" Exp "]"               { $$ = build.index(@$, $array, $Exp); }
    ;

Number
    : INTCON                                        { $$ = build.integer(@$); }
    | FLOATCON                                      { $$ = build.real(@$); }
    | CHARCON                                       { $$ = build.character(@$); }
    ;

Character
    : CHRCON                                        { $$ = build.character(@$); }
    ;

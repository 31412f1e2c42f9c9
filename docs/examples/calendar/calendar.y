/* A very small language with two constructs that the built-in languages lack: records and `switch`.
 *
 *   quadc run --grammar calendar.y days.cal
 */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>
%expect 0

%code { constexpr Dialect settings[] = {{.name = "calendar", .suffixes = ".cal"}}; }

%token NAME "name"  INTEGER "integer"
%token INT "int"  RECORD "record"  SWITCH "switch"  CASE "case"  DEFAULT "default"  BREAK "break"
%token READ "read"  PRINT "print"
%token ASSIGN "="  PLUS "+"  DOT "."  COLON ":"  SEMICOLON ";"  LBRACE "{"  RBRACE "}"

%nterm <stmts> declarations statements arms
%nterm <stmt> declaration statement arm
%nterm <type> type
%nterm <expr> sum term variable

%%

program
    : declarations statements
        { build.main_program(@$, build.block(@$, build.concatenate($declarations, $statements))); }
    ;

declarations
    : %empty                                { $$ = {}; }
    | declarations[list] declaration        { $$ = build.append($list, $declaration); }
    ;

declaration
    : type NAME ";"
        { $$ = build.declaration(@$, Storage::Plain, $type, build.append({}, build.declarator(@NAME, {}, {}))); }
    ;

type
    : "int"                                 { $$ = lang::int_type; }
    | "record" "{" declarations "}"         { $$ = build.record_type(@$, $declarations); }
    ;

statements
    : %empty                                { $$ = {}; }
    | statements[list] statement            { $$ = build.append($list, $statement); }
    ;

statement
    : variable "=" sum ";"                  { $$ = build.evaluate(@$, build.assign(@$, $variable, $sum)); }
    | "read" variable ";"                   { $$ = build.read(@$, $variable); }
    | "print" sum ";"                       { $$ = build.write(@$, $sum); }
    | "switch" sum "{" arms "}"             { $$ = build.switch_statement(@$, $sum, $arms); }
    | "break" ";"                           { $$ = build.break_loop(@$); }
    ;

arms
    : %empty                                { $$ = {}; }
    | arms[list] arm                        { $$ = build.append($list, $arm); }
    ;

arm
    : "case" sum ":" statements[body]       { $$ = build.arm(@$, build.append({}, $sum), build.sequence(@$, $body)); }
    | "default" ":" statements[body]        { $$ = build.default_arm(@$, build.sequence(@$, $body)); }
    ;

sum
    : term
    | sum[left] "+"[op] term                { $$ = build.binary($left, Binary::Add, @op, $term); }
    ;

term
    : INTEGER                               { $$ = build.integer(@INTEGER); }
    | variable
    ;

variable
    : NAME                                  { $$ = build.variable(@NAME); }
    | variable[record] "." NAME             { $$ = build.field(@$, $record, @NAME); }
    ;

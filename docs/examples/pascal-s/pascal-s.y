/* Pascal-S, Wirth's subset of Pascal for teaching: records, arrays, nested procedures and `var` parameters.
 *
 * Each action is a call to the builder, which builder.md describes. $name is a symbol's value and @name its place in
 * the source. A rule with no action passes on its first value. quadc checks the names and the types.
 *
 * This grammar adds `forward`. It leaves out field widths, readln, eof, eoln, succ, pred, round and the mathematical
 * functions such as sin. As in C, `and` and `or` evaluate their right operand only if they need it. `ord` and `trunc`
 * are the same conversion, so each also takes the arguments of the other.
 */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */
%expect 0                           /* a conflict stops the build */

/* The settings. builder.md explains each feature and rule. */
%code {
constexpr Dialect settings[] = {
    {
        .name = "pascal-s",
        .suffixes = ".pas",
        .features = c_features - Set{Feature::WrappingLiterals} +
                    Set{Feature::Booleans, Feature::Casts, Feature::ArrayValues, Feature::ResultByName,
                        Feature::BareCalls, Feature::LeadingZeros},
        .rules = {Rule::BooleanTests, Rule::StrictConversions, Rule::DefinedPrototypes, Rule::IgnoreCase,
                  Rule::DoubledQuotes},
        .type_names = {.integer = "integer", .real = "real", .boolean = "boolean"},
    },
};
}

/* A keyword has the alias "integer", so a literal is an "integer constant". */
%token NAME "name"  NUMBER "integer constant"  REAL_NUMBER "float constant"  CHARACTER "character"  STRING "string"
%token OPEN_STRING "unclosed string"

%token AND "and"  ARRAY "array"  BEGIN_WORD "begin"  CASE "case"  CONST "const"  DIV "div"  DO "do"  DOWNTO "downto"
%token ELSE "else"  END "end"  FOR "for"  FORWARD "forward"  FUNCTION "function"  IF "if"  MOD "mod"  NOT "not"
%token OF "of"  OR "or"  PROCEDURE "procedure"  PROGRAM "program"  RECORD "record"  REPEAT "repeat"  THEN "then"
%token TO "to"  TYPE "type"  UNTIL "until"  VAR "var"  WHILE "while"

%token INTEGER "integer"  REAL "real"  BOOLEAN "boolean"  CHAR "char"  FALSE "false"  TRUE "true"
%token READ "read"  WRITE "write"  WRITELN "writeln"
%token ABS "abs"  SQR "sqr"  ODD "odd"  ORD "ord"  CHR "chr"  TRUNC "trunc"

%token PLUS "+"  MINUS "-"  TIMES "*"  SLASH "/"
%token EQUAL "="  NOT_EQUAL "<>"  LESS "<"  LESS_EQUAL "<="  GREATER ">"  GREATER_EQUAL ">="  BECOMES ":="
%token OPEN "("  CLOSE ")"  OPEN_INDEX "["  CLOSE_INDEX "]"  COMMA ","  COLON ":"  SEMICOLON ";"  PERIOD "."  RANGE ".."

/* The dangling else: "else" outranks "then", so it is shifted and joins the nearest "if". */
%precedence "then"
%precedence "else"

%nterm <stmts> declarations constant_part constants type_part types variable_part variables fields statements arms
%nterm <stmt> constant_definition type_definition typed_names routine body compound statement arm
%nterm <declarators> names parameters groups group
%nterm <type> type dimensions
%nterm <exprs> labels expressions targets
%nterm <expr> constant expression sum term factor literal variable indexed
%nterm <binary> direction relation adding multiplying
%nterm <unary> sign

%%

program
    : "program" NAME files ";" declarations compound "."
                                                    { build.main_program(@$, $declarations, $compound); }
    ;

/* The list in `program sort(input, output)` has no effect. */
files
    : %empty
    | "(" names ")"                                 { build.discard($names); }
    ;

/* Declarations: constants, then types, then variables, then procedures and functions. */

declarations
    : constant_part[a] type_part[b] variable_part[c]
                                                    { $$ = build.concatenate(build.concatenate($a, $b), $c); }
    | declarations[list] routine ";"                { $$ = build.append($list, $routine); }
    ;

constant_part
    : %empty                                        { $$ = {}; }
    | "const" constants                             { $$ = $constants; }
    ;

constants
    : constant_definition[item] ";"                 { $$ = build.append({}, $item); }
    | constants[list] constant_definition[item] ";" { $$ = build.append($list, $item); }
    ;

constant_definition
    : NAME "=" constant
        {
            const auto name = build.declarator(@NAME, {}, $constant);
            $$ = build.inferred_declaration(@$, Storage::Constant, build.append({}, name));
        }
    ;

constant
    : literal
    | NAME                                          { $$ = build.variable(@NAME); }
    | sign literal                                  { $$ = build.unary(@$, $sign, $literal); }
    | sign NAME                                     { $$ = build.unary(@$, $sign, build.variable(@NAME)); }
    ;

type_part
    : %empty                                        { $$ = {}; }
    | "type" types                                  { $$ = $types; }
    ;

types
    : type_definition[item] ";"                     { $$ = build.append({}, $item); }
    | types[list] type_definition[item] ";"         { $$ = build.append($list, $item); }
    ;

type_definition
    : NAME "=" type                                 { $$ = build.type_definition(@$, @NAME, $type); }
    ;

type
    : "integer"                                     { $$ = lang::int_type; }
    | "real"                                        { $$ = lang::float_type; }
    | "boolean"                                     { $$ = lang::bool_type; }
    | "char"                                        { $$ = lang::char_type; }
    | NAME                                          { $$ = build.named_type(@NAME); }
    | "array" "[" dimensions                        { $$ = $dimensions; }
    | "record" fields "end"                         { $$ = build.record_type(@$, $fields); }
    | "record" fields ";" "end"                     { $$ = build.record_type(@$, $fields); }
    ;

/* `array [1..2, 1..3] of t` means `array [1..2] of array [1..3] of t`. The rule is right recursive, because the type of
 * the elements must be built first. */
dimensions
    : constant[low] ".." constant[high] "]" "of" type[element]
                                                    { $$ = build.array_type(@$, $low, $high, $element); }
    | constant[low] ".." constant[high] "," dimensions[element]
                                                    { $$ = build.array_type(@$, $low, $high, $element); }
    ;

fields
    : typed_names                                   { $$ = build.append({}, $typed_names); }
    | fields[list] ";" typed_names                  { $$ = build.append($list, $typed_names); }
    ;

variable_part
    : %empty                                        { $$ = {}; }
    | "var" variables                               { $$ = $variables; }
    ;

variables
    : typed_names ";"                               { $$ = build.append({}, $typed_names); }
    | variables[list] typed_names ";"               { $$ = build.append($list, $typed_names); }
    ;

typed_names
    : names ":" type                                { $$ = build.declaration(@$, Storage::Plain, $type, $names); }
    ;

names
    : NAME                                          { $$ = build.append({}, build.declarator(@NAME, {}, {})); }
    | names[list] "," NAME                          { $$ = build.append($list, build.declarator(@NAME, {}, {})); }
    ;

/* Procedures and functions. One that is declared in a body can use the variables around it. */

routine
    : "procedure" NAME parameters ";" body
        { $$ = build.function(@$, lang::void_type, @NAME, $parameters, $body); }
    | "function" NAME parameters ":" type ";" body  { $$ = build.function(@$, $type, @NAME, $parameters, $body); }
    ;

body
    : declarations compound                         { $$ = build.block(@$, build.append($declarations, $compound)); }
    | "forward"                                     { $$ = {}; }
    ;

parameters
    : %empty                                        { $$ = {}; }
    | "(" groups ")"                                { $$ = $groups; }
    ;

groups
    : group
    | groups[list] ";" group                        { $$ = build.concatenate($list, $group); }
    ;

group
    : names ":" type                                { $$ = build.parameters($names, $type); }
    | "var" names ":" type                          { $$ = build.reference_parameters($names, $type); }
    ;

/* Statements */

compound
    : "begin" statements "end"                      { $$ = build.sequence(@$, $statements); }
    ;

statements
    : statement                                     { $$ = build.append({}, $statement); }
    | statements[list] ";" statement                { $$ = build.append($list, $statement); }
    ;

statement
    : %empty                                        { $$ = build.empty(@$); }
    | compound
    | variable ":=" expression[value]               { $$ = build.evaluate(@$, build.assign(@$, $variable, $value)); }
    | NAME                                          { $$ = build.evaluate(@$, build.call(@$, @NAME, {})); }
    | NAME "(" expressions ")"                      { $$ = build.evaluate(@$, build.call(@$, @NAME, $expressions)); }
    | "if" expression[test] "then" statement[yes]   { $$ = build.if_else(@$, $test, $yes, {}); }
    | "if" expression[test] "then" statement[yes] "else" statement[no]
                                                    { $$ = build.if_else(@$, $test, $yes, $no); }
    | "case" expression "of" arms "end"             { $$ = build.case_statement(@$, $expression, $arms); }
    | "case" expression "of" arms ";" "end"         { $$ = build.case_statement(@$, $expression, $arms); }
    | "while" expression[test] "do" statement[body] { $$ = build.while_loop(@$, $test, $body); }
    | "repeat" statements[body] "until" expression[test]
        { $$ = build.repeat_until(@$, build.sequence(@body, $body), $test); }
    | "for" NAME ":=" expression[first] direction expression[last] "do" statement[body]
        { $$ = build.counted_loop(@$, build.variable(@NAME), $first, $direction, $last, $body); }
    | "read" "(" targets ")"                        { $$ = build.input(@$, $targets); }
    | "write" "(" expressions ")"                   { $$ = build.output(@$, $expressions); }
    | "writeln" "(" expressions ")"                 { $$ = build.output_line(@$, $expressions); }
    | "writeln"                                     { $$ = build.output_line(@$, {}); }

    /* After a syntax error, this skips to the next statement, so that more errors can be reported. */
    | error                                         { $$ = build.empty(@$); link.skip_statement(); yyclearin; yyerrok; }
    ;

direction
    : "to"                                          { $$ = Binary::Add; }
    | "downto"                                      { $$ = Binary::Subtract; }
    ;

arms
    : arm                                           { $$ = build.append({}, $arm); }
    | arms[list] ";" arm                            { $$ = build.append($list, $arm); }
    ;

arm
    : labels ":" statement                          { $$ = build.arm(@$, $labels, $statement); }
    ;

labels
    : constant                                      { $$ = build.append({}, $constant); }
    | labels[list] "," constant                     { $$ = build.append($list, $constant); }
    ;

targets
    : variable                                      { $$ = build.append({}, $variable); }
    | targets[list] "," variable                    { $$ = build.append($list, $variable); }
    ;

/* Expressions, from the loosest operator to the tightest. */

expressions
    : expression                                    { $$ = build.append({}, $expression); }
    | expressions[list] "," expression              { $$ = build.append($list, $expression); }
    ;

expression
    : sum
    | sum[left] relation[op] sum[right]             { $$ = build.binary($left, $op, @op, $right); }
    ;

sum
    : term
    | sign term                                     { $$ = build.unary(@$, $sign, $term); }
    | sum[left] adding[op] term[right]              { $$ = build.binary($left, $op, @op, $right); }
    ;

term
    : factor
    | term[left] multiplying[op] factor[right]      { $$ = build.binary($left, $op, @op, $right); }
    ;

factor
    : literal
    | variable
    | NAME "(" expressions ")"                      { $$ = build.call(@$, @NAME, $expressions); }
    | "(" expression ")"                            { $$ = build.parenthesised(@$, $expression); }
    | "not" factor[operand]                         { $$ = build.unary(@$, Unary::Not, $operand); }
    | "ord" "(" expression ")"                      { $$ = build.cast(@$, lang::int_type, $expression); }
    | "trunc" "(" expression ")"                    { $$ = build.cast(@$, lang::int_type, $expression); }
    | "chr" "(" expression ")"                      { $$ = build.cast(@$, lang::char_type, $expression); }
    | "odd"[op] "(" expression ")"
        {
            const auto rest = build.binary($expression, Binary::Remainder, @op, build.constant(@op, 2));
            $$ = build.binary(rest, Binary::NotEqual, @op, build.constant(@op, 0));
        }

    /* These two need their argument more than once, so they evaluate it into a temporary. */
    | "sqr"[op] "(" expression ")"
        {
            const ast::Temporary x = build.temporary($expression);
            $$ = build.with(@$, x, build.binary(build.use(@$, x), Binary::Multiply, @op, build.use(@$, x)));
        }
    | "abs"[op] "(" expression ")"
        {
            const ast::Temporary x = build.temporary($expression);
            const auto negative = build.binary(build.use(@$, x), Binary::Less, @op, build.constant(@op, 0));
            const auto negated = build.unary(@$, Unary::Negate, build.use(@$, x));
            $$ = build.with(@$, x, build.conditional(@$, negative, negated, build.use(@$, x)));
        }
    ;

literal
    : NUMBER                                        { $$ = build.integer(@$); }
    | REAL_NUMBER                                   { $$ = build.real(@$); }
    | CHARACTER                                     { $$ = build.character(@$); }
    | STRING                                        { $$ = build.string(@$); }
    | OPEN_STRING
        {
            build.error(@$, "this string is not closed on its line");
            $$ = build.constant(@$, 0);
        }
    | "false"                                       { $$ = build.boolean(@$, false); }
    | "true"                                        { $$ = build.boolean(@$, true); }
    ;

/* A name alone may also be a constant, or a call of a function without arguments. quadc looks it up later. */
variable
    : NAME                                          { $$ = build.variable(@NAME); }
    | variable[record] "." NAME                     { $$ = build.field(@$, $record, @NAME); }
    | indexed "]"                                   { $$ = $indexed; }
    ;

/* a[i, j] means a[i][j]. */
indexed
    : variable[array] "[" expression                { $$ = build.index(@$, $array, $expression); }
    | indexed[array] "," expression                 { $$ = build.index(@$, $array, $expression); }
    ;

relation
    : "="                                           { $$ = Binary::Equal; }
    | "<>"                                          { $$ = Binary::NotEqual; }
    | "<"                                           { $$ = Binary::Less; }
    | "<="                                          { $$ = Binary::LessOrEqual; }
    | ">"                                           { $$ = Binary::Greater; }
    | ">="                                          { $$ = Binary::GreaterOrEqual; }
    ;

sign
    : "+"                                           { $$ = Unary::Plus; }
    | "-"                                           { $$ = Unary::Negate; }
    ;

adding
    : "+"                                           { $$ = Binary::Add; }
    | "-"                                           { $$ = Binary::Subtract; }
    | "or"                                          { $$ = Binary::Or; }
    ;

multiplying
    : "*"                                           { $$ = Binary::Multiply; }
    | "/"                                           { $$ = Binary::RealDivide; }
    | "div"                                         { $$ = Binary::IntegerDivide; }
    | "mod"                                         { $$ = Binary::Remainder; }
    | "and"                                         { $$ = Binary::And; }
    ;

/* Louden's C-Minus, with the `float` and `outputFloat` of USTC's course. The nonterminals are those of his book.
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
        .name = "cminus",
        .suffixes = ".cm .cminus",
        .default_target = "mm",
        .features = c_features + Set{Feature::LeadingZeros, Feature::VoidMain} -
                    Set{Feature::WrappingLiterals, Feature::EmptyArrays, Feature::Pointers},
        .library = Library::CMinus,
    },
};
}

%token ID "name"  NUM "integer"  REAL "float constant"

%token ELSE "else"  FLOAT "float"  IF "if"  INT "int"  RETURN "return"  VOID "void"  WHILE "while"

%token PLUS "+"  MINUS "-"  TIMES "*"  OVER "/"  LT "<"  LE "<="  GT ">"  GE ">="  EQ "=="  NE "!="  ASSIGN "="
%token SEMI ";"  COMMA ","  LPAREN "("  RPAREN ")"  LBRACKET "["  RBRACKET "]"  LBRACE "{"  RBRACE "}"

/* The dangling else. An "else" outranks the rule for an "if" without one, so it is shifted, and joins the nearest. */
%precedence WITHOUT_ELSE
%precedence "else"

%nterm <stmts> declaration_list local_declarations statement_list
%nterm <stmt> declaration var_declaration fun_declaration compound_stmt statement
%nterm <declarators> params param_list
%nterm <declarator> declarator param
%nterm <exprs> args arg_list
%nterm <expr> expression var simple_expression additive_expression term factor
%nterm <type> type_specifier
%nterm <binary> relop addop mulop

%%

program
    : declaration_list                              { build.program($declaration_list); }
    ;

/* Declarations */

declaration_list
    : declaration                                   { $$ = build.append({}, $declaration); }
    | declaration_list[list] declaration            { $$ = build.append($list, $declaration); }
    ;

declaration
    : var_declaration
    | fun_declaration
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

var_declaration
    : type_specifier[type] declarator ";"
        { $$ = build.declaration(@$, Storage::Plain, $type, build.append({}, $declarator)); }
    ;

declarator
    : ID                                            { $$ = build.declarator(@ID, {}, {}); }
    | ID "[" NUM "]"
        { $$ = build.declarator(@ID, build.append_size({}, build.integer(@NUM)), {}); }
    ;

type_specifier
    : "int"                                         { $$ = lang::int_type; }
    | "float"                                       { $$ = lang::float_type; }
    | "void"                                        { $$ = lang::void_type; }
    ;

fun_declaration
    : type_specifier[type] ID "(" params ")" compound_stmt[body]
                                                    { $$ = build.function(@$, $type, @ID, $params, $body); }
    ;

params
    : param_list
    | "void"                                        { $$ = {}; }
    ;

param_list
    : param                                         { $$ = build.append({}, $param); }
    | param_list[list] "," param                    { $$ = build.append($list, $param); }
    ;

param
    : type_specifier[type] ID                       { $$ = build.parameter($type, @ID, {}); }
    | type_specifier[type] ID "[" "]"               { $$ = build.array_parameter($type, @ID, {}); }
    ;

/* Statements */

compound_stmt
    : "{" local_declarations[locals] statement_list[body] "}"
                                                    { $$ = build.block(@$, build.concatenate($locals, $body)); }
    ;

local_declarations
    : %empty                                        { $$ = {}; }
    | local_declarations[list] var_declaration      { $$ = build.append($list, $var_declaration); }
    ;

statement_list
    : %empty                                        { $$ = {}; }
    | statement_list[list] statement                { $$ = build.append($list, $statement); }
    ;

statement
    : expression ";"                                { $$ = build.evaluate(@$, $expression); }
    | ";"                                           { $$ = build.empty(@$); }
    | compound_stmt
    | "if" "(" expression ")" statement[then] %prec WITHOUT_ELSE
                                                    { $$ = build.if_else(@$, $expression, $then, {}); }
    | "if" "(" expression ")" statement[then] "else" statement[otherwise]
                                                    { $$ = build.if_else(@$, $expression, $then, $otherwise); }
    | "while" "(" expression ")" statement[body]    { $$ = build.while_loop(@$, $expression, $body); }
    | "return" ";"                                  { $$ = build.return_value(@$, {}); }
    | "return" expression ";"                       { $$ = build.return_value(@$, $expression); }
    | error { link.skip_statement(); yyclearin; } ";"
                                                    { $$ = build.empty(@$); yyerrok; }
    ;

/* Expressions, from the loosest operator to the tightest. There is no unary minus. */

expression
    : var "=" expression[value]                     { $$ = build.assign(@$, $var, $value); }
    | simple_expression
    ;

var
    : ID                                            { $$ = build.variable(@ID); }
    | ID "[" expression "]"                         { $$ = build.index(@$, build.variable(@ID), $expression); }
    ;

simple_expression
    : additive_expression[left] relop additive_expression[right]
                                                    { $$ = build.binary($left, $relop, @relop, $right); }
    | additive_expression
    ;

additive_expression
    : additive_expression[left] addop term[right]   { $$ = build.binary($left, $addop, @addop, $right); }
    | term
    ;

term
    : term[left] mulop factor[right]                { $$ = build.binary($left, $mulop, @mulop, $right); }
    | factor
    ;

factor
    : "(" expression ")"                            { $$ = build.parenthesised(@$, $expression); }
    | var
    | ID "(" args ")"                               { $$ = build.call(@$, @ID, $args); }
    | NUM                                           { $$ = build.integer(@$); }
    | REAL                                          { $$ = build.real(@$); }
    ;

args
    : %empty                                        { $$ = {}; }
    | arg_list
    ;

arg_list
    : expression                                    { $$ = build.append({}, $expression); }
    | arg_list[list] "," expression                 { $$ = build.append($list, $expression); }
    ;

relop
    : "<="                                          { $$ = Binary::LessOrEqual; }
    | "<"                                           { $$ = Binary::Less; }
    | ">"                                           { $$ = Binary::Greater; }
    | ">="                                          { $$ = Binary::GreaterOrEqual; }
    | "=="                                          { $$ = Binary::Equal; }
    | "!="                                          { $$ = Binary::NotEqual; }
    ;

addop
    : "+"                                           { $$ = Binary::Add; }
    | "-"                                           { $$ = Binary::Subtract; }
    ;

mulop
    : "*"                                           { $$ = Binary::Multiply; }
    | "/"                                           { $$ = Binary::Divide; }
    ;

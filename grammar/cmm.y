/* C--, the language of Nanjing University's course. The rules are those of its handout, with the same names and the
 * same right-recursive lists, so this parser's steps give the tree that lab 1 prints.
 *
 * Each action is a call to the builder. $name is a symbol's value and @name its place in the source; $$ and @$ are
 * those of the left side. A rule with no action passes on its first value.
 *
 * There are no `error` rules. Rule::LeastCostRepair finds the later syntax errors from the parser's tables.
 */

%parse-param {BisonLink& link} {ast::Builder& build}
%destructor { } <*>                 /* so that Bison reports an action that forgets $$, or one of its values */
%expect 0                           /* a conflict stops the build */

/* The settings. The manual's page own-language.md describes them. */
%code {
constexpr Dialect settings[] = {
    {
        .name = "cmm",
        .suffixes = ".cmm",
        .default_target = "mips",
        .extensions = "bases exponents comments",
        .features = c_features + Set{Feature::ArrayValues, Feature::AnyArraySizes, Feature::StructuralRecords} -
                    Set{Feature::Characters, Feature::Pointers},
        .rules = {Rule::ExactTypes, Rule::SharedAggregates, Rule::ReservedTags, Rule::DefinedPrototypes,
                  Rule::EveryUseReported, Rule::LeastCostRepair},
        .library = Library::ReadWrite,
        .open_points = {OpenPoint::Rounding, OpenPoint::SharedNames, OpenPoint::LibraryNames, OpenPoint::LargeLiterals,
                        OpenPoint::BracketedTargets, OpenPoint::WholeAssignments, OpenPoint::OtherLayouts},
    },
};

namespace quadc::syntax::cmm {

/* The place of the name with which a VarDec or a FunDec begins. */
static Range name_in(Range place, ast::Builder& build) {
    const std::string_view text = build.text(place);
    const std::size_t length = std::min(text.find_first_of("[(/ \t\r\n\f\v"), text.size());
    return {place.begin, place.begin + static_cast<Offset>(length)};
}

/* One token stands for all six comparisons. */
static Binary comparison(std::string_view text) {
    using enum Binary;
    for (const Binary op : {Less, LessOrEqual, Greater, GreaterOrEqual, Equal}) {
        if (info(op).spelling == text) {
            return op;
        }
    }
    return NotEqual;
}

}
}

%token ID "name"  INT "integer"  FLOAT "float constant"

%token TYPE "int"  STRUCT "struct"  RETURN "return"  IF "if"  ELSE "else"  WHILE "while"

%token SEMI ";"  COMMA ","  ASSIGNOP "="  RELOP "<"  PLUS "+"  MINUS "-"  STAR "*"  DIV "/"  AND "&&"  OR "||"
%token DOT "."  NOT "!"  LP "("  RP ")"  LB "["  RB "]"  LC "{"  RC "}"

/* The dangling else. An "else" outranks the rule for an "if" without one, so it is shifted, and joins the nearest. */
%precedence WITHOUT_ELSE
%precedence "else"

/* The operators, from the loosest to the tightest. Unlike C, all comparisons are on one level. */
%right "="
%left "||"
%left "&&"
%left RELOP
%left "+" "-"
%left "*" "/"
%precedence "!"
%precedence "[" "."

%nterm <stmts> ExtDefList DefList StmtList
%nterm <stmt> ExtDef Def CompSt Stmt
%nterm <declarators> ExtDecList DecList FunDec VarList
%nterm <declarator> Dec ParamDec
%nterm <exprs> VarDec Args
%nterm <expr> Exp
%nterm <type> Specifier StructSpecifier

%%

Program
    : ExtDefList                            { build.program($ExtDefList); }
    ;

/* Definitions outside the functions */

ExtDefList
    : ExtDef ExtDefList[rest]               { $$ = build.concatenate(build.append({}, $ExtDef), $rest); }
    | %empty                                { $$ = {}; }
    ;

ExtDef
    : Specifier ExtDecList ";"              { $$ = build.declaration(@$, Storage::Plain, $Specifier, $ExtDecList); }
    | Specifier ";"                         { $$ = build.declaration(@$, Storage::Plain, $Specifier, {}); }
    | Specifier FunDec CompSt
        { $$ = build.function(@$, $Specifier, name_in(@FunDec, build), $FunDec, $CompSt); }
    | Specifier FunDec ";"
        { $$ = build.function(@$, $Specifier, name_in(@FunDec, build), $FunDec, {}); }
    ;

ExtDecList
    : VarDec
        { $$ = build.append({}, build.declarator(name_in(@VarDec, build), $VarDec, {})); }
    | VarDec "," ExtDecList[rest]
        { $$ = build.concatenate(build.append({}, build.declarator(name_in(@VarDec, build), $VarDec, {})), $rest); }
    ;

/* Types */

Specifier
    : TYPE                                  { $$ = build.text(@TYPE) == "int" ? lang::int_type : lang::float_type; }
    | StructSpecifier
    ;

StructSpecifier
    : "struct" OptTag "{" DefList "}"
        {
            const bool has_tag = @OptTag.begin != @OptTag.end;
            $$ = has_tag ? build.struct_type(@$, @OptTag, $DefList) : build.record_type(@$, $DefList);
        }
    | "struct" Tag                          { $$ = build.named_struct(@Tag); }
    ;

OptTag
    : ID
    | %empty
    ;

Tag
    : ID
    ;

/* Declarators. The value of a VarDec is its sizes, and that of a FunDec is its parameters. */

VarDec
    : ID                                    { $$ = {}; }
    | VarDec[sizes] "[" INT "]"             { $$ = build.append_size($sizes, build.integer(@INT)); }
    ;

FunDec
    : ID "(" VarList ")"                    { $$ = $VarList; }
    | ID "(" ")"                            { $$ = {}; }
    ;

VarList
    : ParamDec "," VarList[rest]            { $$ = build.concatenate(build.append({}, $ParamDec), $rest); }
    | ParamDec                              { $$ = build.append({}, $ParamDec); }
    ;

ParamDec
    : Specifier VarDec                      { $$ = build.parameter($Specifier, name_in(@VarDec, build), $VarDec); }
    ;

/* Statements */

CompSt
    : "{" DefList StmtList "}"              { $$ = build.block(@$, build.concatenate($DefList, $StmtList)); }
    ;

StmtList
    : Stmt StmtList[rest]                   { $$ = build.concatenate(build.append({}, $Stmt), $rest); }
    | %empty                                { $$ = {}; }
    ;

Stmt
    : Exp ";"                               { $$ = build.evaluate(@$, $Exp); }
    | CompSt
    | "return" Exp ";"                      { $$ = build.return_value(@$, $Exp); }
    | "if" "(" Exp ")" Stmt[then] %prec WITHOUT_ELSE
                                            { $$ = build.if_else(@$, $Exp, $then, {}); }
    | "if" "(" Exp ")" Stmt[then] "else" Stmt[otherwise]
                                            { $$ = build.if_else(@$, $Exp, $then, $otherwise); }
    | "while" "(" Exp ")" Stmt[body]        { $$ = build.while_loop(@$, $Exp, $body); }
    ;

/* Definitions in a block or a struct */

DefList
    : Def DefList[rest]                     { $$ = build.concatenate(build.append({}, $Def), $rest); }
    | %empty                                { $$ = {}; }
    ;

Def
    : Specifier DecList ";"                 { $$ = build.declaration(@$, Storage::Plain, $Specifier, $DecList); }
    ;

DecList
    : Dec                                   { $$ = build.append({}, $Dec); }
    | Dec "," DecList[rest]                 { $$ = build.concatenate(build.append({}, $Dec), $rest); }
    ;

Dec
    : VarDec                                { $$ = build.declarator(name_in(@VarDec, build), $VarDec, {}); }
    | VarDec "=" Exp                        { $$ = build.declarator(name_in(@VarDec, build), $VarDec, $Exp); }
    ;

/* Expressions */

Exp
    : Exp[left] "=" Exp[right]              { $$ = build.assign(@$, $left, $right); }
    | Exp[left] "&&"[op] Exp[right]         { $$ = build.binary($left, Binary::And, @op, $right); }
    | Exp[left] "||"[op] Exp[right]         { $$ = build.binary($left, Binary::Or, @op, $right); }
    | Exp[left] RELOP[op] Exp[right]        { $$ = build.binary($left, comparison(build.text(@op)), @op, $right); }
    | Exp[left] "+"[op] Exp[right]          { $$ = build.binary($left, Binary::Add, @op, $right); }
    | Exp[left] "-"[op] Exp[right]          { $$ = build.binary($left, Binary::Subtract, @op, $right); }
    | Exp[left] "*"[op] Exp[right]          { $$ = build.binary($left, Binary::Multiply, @op, $right); }
    | Exp[left] "/"[op] Exp[right]          { $$ = build.binary($left, Binary::Divide, @op, $right); }
    | "(" Exp[inner] ")"                    { $$ = build.parenthesised(@$, $inner); }
    | "-" Exp[operand] %prec "!"            { $$ = build.unary(@$, Unary::Negate, $operand); }
    | "!" Exp[operand]                      { $$ = build.unary(@$, Unary::Not, $operand); }
    | ID "(" Args ")"                       { $$ = build.call(@$, @ID, $Args); }
    | ID "(" ")"                            { $$ = build.call(@$, @ID, {}); }
    | Exp[array] "[" Exp[index] "]"         { $$ = build.index(@$, $array, $index); }
    | Exp[record] "." ID                    { $$ = build.field(@$, $record, @ID); }
    | ID                                    { $$ = build.variable(@ID); }
    | INT                                   { $$ = build.integer(@INT); }
    | FLOAT                                 { $$ = build.real(@FLOAT); }
    ;

Args
    : Exp "," Args[rest]                    { $$ = build.concatenate(build.append({}, $Exp), $rest); }
    | Exp                                   { $$ = build.append({}, $Exp); }
    ;

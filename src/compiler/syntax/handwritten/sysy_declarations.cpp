// Recursive descent over a SysY file, its declarations and its functions.
#include "syntax/handwritten/sysy_parser.h"

namespace quadc::syntax::handwritten::sysy {

void parse(TokenStream& tokens, ast::Builder& builder) {
    SysYParser(tokens, builder).comp_unit();
}

// CompUnit:    definitions
// definitions: definition | definitions definition
void SysYParser::comp_unit() {
    const Rule rule(*this, "CompUnit");
    StmtList list;
    do {
        try {
            list = build.append(list, definition());
        } catch (const SyntaxError&) {
            list = build.append(list, skip_statement());
        }
    } while (!at(end_token));
    build.program(rule.finish(list));
    expect_end();
}

// definition: Decl | FuncDef | MainFuncDef
// All three can begin with "int". What they share is read first, and handed to the one that it turns out to be.
StmtId SysYParser::definition() {
    const Rule rule(*this, "Decl");
    if (at({Const, Static})) {
        return decl();
    }
    const Token keyword = expect(starts_b_type);
    if (keyword.kind == Int && at(Main)) {
        return main_func_def(rule.start);
    }
    const TypeId type = b_type_of(rule.start, keyword);
    const Mark at_name = mark();
    const Range name = expect(Name).range;
    if (at(LeftParen)) {
        return func_def(rule.start, type, name);
    }
    return rule.finish(var_decl(rule.start, Storage::Plain, type, at_name, name));
}

// Decl: ConstDecl | VarDecl
StmtId SysYParser::decl() {
    const Rule rule(*this, "Decl");
    if (at(Const)) {
        return rule.finish(const_decl());
    }
    const Storage storage = accept(Static) ? Storage::Static : Storage::Plain;
    const TypeId type = b_type();
    const Mark at_name = mark();
    return rule.finish(var_decl(rule.start, storage, type, at_name, expect(Name).range));
}

TypeId SysYParser::b_type() {
    const Mark start = mark();
    return b_type_of(start, expect(starts_b_type));
}

// BType: "int" | "float" | "char" | "void"
TypeId SysYParser::b_type_of(Mark start, Token keyword) {
    reduce("BType", start);
    switch (keyword.kind) {
    case Int: return lang::int_type;
    case Float: return lang::float_type;
    case Char: return lang::char_type;
    default: return lang::void_type;
    }
}

// ConstDecl:  "const" BType const_defs ";"
// const_defs: ConstDef | const_defs "," ConstDef
StmtId SysYParser::const_decl() {
    const Rule rule(*this, "ConstDecl");
    expect(Const);
    const TypeId type = b_type();
    DeclaratorList list;
    do {
        list = build.append(list, const_def());
    } while (accept(Comma));
    expect(Semicolon);
    return rule.finish(build.declaration(rule.range(), Storage::Constant, type, list));
}

// ConstDef: IDENFR sizes "=" ConstInitVal
DeclaratorId SysYParser::const_def() {
    const Rule rule(*this, "ConstDef");
    const Range name = expect(Name).range;
    const ExprList lengths = sizes();
    expect(Assign);
    return rule.finish(build.declarator(name, lengths, init_val(Storage::Constant)));
}

// VarDecl:  BType var_defs ";" | "static" BType var_defs ";"
// var_defs: VarDef | var_defs "," VarDef
StmtId SysYParser::var_decl(Mark start, Storage storage, TypeId type, Mark at_first_name, Range first_name) {
    const Rule rule(*this, "VarDecl", start);
    DeclaratorList list = build.append({}, var_def(at_first_name, first_name));
    while (accept(Comma)) {
        const Mark at_name = mark();
        list = build.append(list, var_def(at_name, expect(Name).range));
    }
    expect(Semicolon);
    return rule.finish(build.declaration(rule.range(), storage, type, list));
}

// VarDef: IDENFR sizes | IDENFR sizes "=" InitVal
DeclaratorId SysYParser::var_def(Mark start, Range name) {
    const Rule rule(*this, "VarDef", start);
    const ExprList lengths = sizes();
    const ExprId value = accept(Assign) ? init_val(Storage::Plain) : ExprId();
    return rule.finish(build.declarator(name, lengths, value));
}

// InitVal:      Exp      | STRCON | "{" "}" | "{" init_vals "}"
// ConstInitVal: ConstExp | STRCON | "{" "}" | "{" const_init_vals "}"
ExprId SysYParser::init_val(Storage storage) {
    const bool is_constant = storage == Storage::Constant;
    const Rule rule(*this, is_constant ? "ConstInitVal" : "InitVal");
    if (at(StringConst)) {
        return rule.finish(build.string(take().range));
    }
    if (!accept(LeftBrace)) {
        return rule.finish(is_constant ? const_exp() : exp());
    }
    ExprList items;
    if (at(starts_exp + TokenSet{StringConst, LeftBrace})) {
        do {
            items = build.append(items, init_val(storage));
        } while (accept(Comma));
    }
    expect(RightBrace);
    return rule.finish(build.braces(rule.range(), items));
}

// sizes: %empty | sizes "[" ConstExp "]"
ExprList SysYParser::sizes() {
    ExprList list;
    while (accept(LeftBracket)) {
        list = build.append_size(list, const_exp());
        expect(RightBracket);
    }
    return list;
}

// FuncDef: BType IDENFR "(" optional_params ")" Block
StmtId SysYParser::func_def(Mark start, TypeId result, Range name) {
    const Rule rule(*this, "FuncDef", start);
    expect(LeftParen);
    const DeclaratorList params = at(starts_b_type) ? func_f_params() : DeclaratorList();
    expect(RightParen);
    const StmtId body = block();
    return rule.finish(build.function(rule.range(), result, name, params, body));
}

// MainFuncDef: "int" "main" "(" ")" Block
StmtId SysYParser::main_func_def(Mark start) {
    const Rule rule(*this, "MainFuncDef", start);
    const Range name = expect(Main).range;
    expect(LeftParen);
    expect(RightParen);
    const StmtId body = block();
    return rule.finish(build.function(rule.range(), lang::int_type, name, {}, body));
}

// FuncFParams: params
// params:      FuncFParam | params "," FuncFParam
DeclaratorList SysYParser::func_f_params() {
    const Rule rule(*this, "FuncFParams");
    DeclaratorList list;
    do {
        list = build.append(list, func_f_param());
    } while (accept(Comma));
    return rule.finish(list);
}

// FuncFParam: BType IDENFR | BType IDENFR "[" "]" sizes
DeclaratorId SysYParser::func_f_param() {
    const Rule rule(*this, "FuncFParam");
    const TypeId type = b_type();
    const Range name = expect(Name).range;
    if (!accept(LeftBracket)) {
        return rule.finish(build.parameter(type, name, {}));
    }
    expect(RightBracket);
    return rule.finish(build.array_parameter(type, name, sizes()));
}

} // namespace quadc::syntax::handwritten::sysy

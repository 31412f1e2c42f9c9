// Recursive descent over SysY's statements.
#include "syntax/handwritten/sysy_parser.h"

namespace quadc::syntax::handwritten::sysy {

// Block:       "{" block_items "}"
// block_items: %empty | block_items BlockItem
StmtId SysYParser::block() {
    const Rule rule(*this, "Block");
    expect(LeftBrace);
    StmtList items;
    while (!accept(RightBrace)) {
        items = build.append(items, block_item());
    }
    return rule.finish(build.block(rule.range(), items));
}

// BlockItem: Decl | Stmt | error ";"
StmtId SysYParser::block_item() {
    const Rule rule(*this, "BlockItem");
    try {
        return rule.finish(at(starts_decl) ? decl() : stmt());
    } catch (const SyntaxError&) {
        return skip_statement();
    }
}

// error ";"
StmtId SysYParser::skip_statement() {
    resume(Semicolon);
    return build.empty(take().range);
}

// Stmt: Block | those of the functions below, each of which finishes the Stmt itself
StmtId SysYParser::stmt() {
    const Rule rule(*this, "Stmt");
    if (!at({Name, LeftBrace, If, While, For, Switch, Break, Continue, Return, Printf})) {
        return expression_statement({mark()});
    }
    switch (next()) {
    case Name: return name_statement();
    case LeftBrace: return rule.finish(block());
    case If: return if_statement();
    case While: return while_statement();
    case For: return for_statement();
    case Switch: return switch_statement();
    case Printf: return printf_statement();
    default: return jump_statement();
    }
}

// Stmt:       assignment ";" | LVal "=" input ";" | Exp ";"
// assignment: LVal "=" Exp
// No fixed lookahead tells `a[i + 1] = 2;` from `a[i + 1] * 2;`. So the LVal is read first, and if no "=" follows it
// becomes the first operand of an expression. Nothing is read twice.
StmtId SysYParser::name_statement() {
    const Rule rule(*this, "Stmt");
    const Range name = expect(Name).range;
    if (at(LeftParen)) {
        return expression_statement({rule.start, call(rule.start, name)});
    }
    const ExprId target = l_val(rule.start, name);
    if (!accept(Assign)) {
        reduce("PrimaryExp", rule.start);
        reduce("UnaryExp", rule.start);
        return expression_statement({rule.start, target});
    }
    const bool is_input = at({Getint, Getchar});
    const ExprId value = is_input ? input() : exp();
    const Range without_semicolon = rule.range();
    expect(Semicolon);
    const ExprId assignment = build.assign(is_input ? rule.range() : without_semicolon, target, value);
    return rule.finish(build.evaluate(rule.range(), assignment));
}

// Stmt: Exp ";" | ";"
StmtId SysYParser::expression_statement(ReadAhead ahead) {
    const Rule rule(*this, "Stmt", ahead.start);
    const ExprId value = ahead.operand || at(starts_exp) ? exp(ahead) : ExprId();
    expect(Semicolon);
    return rule.finish(value ? build.evaluate(rule.range(), value) : build.empty(rule.range()));
}

// Stmt: "if" "(" Cond ")" Stmt | "if" "(" Cond ")" Stmt "else" Stmt
// Taking an "else" at once joins it to the nearest "if". A chain of them is a loop, so that it may be of any length.
StmtId SysYParser::if_statement() {
    const Rule rule(*this, "Stmt");
    std::vector<IfArm> arms;
    bool has_else = false;
    do {
        const Mark start = mark();
        const ExprId test = keyword_and_cond(If);
        arms.push_back({start, test, stmt()});
        has_else = accept(Else);
    } while (has_else && at(If));
    return finish_ifs("Stmt", arms, has_else ? stmt() : StmtId());
}

// Stmt: "while" "(" Cond ")" Stmt
StmtId SysYParser::while_statement() {
    const Rule rule(*this, "Stmt");
    const ExprId test = keyword_and_cond(While);
    const StmtId body = stmt();
    return rule.finish(build.while_loop(rule.range(), test, body));
}

// Stmt: "for" "(" optional_for_stmt ";" optional_cond ";" optional_for_stmt ")" Stmt
StmtId SysYParser::for_statement() {
    const Rule rule(*this, "Stmt");
    expect(For);
    expect(LeftParen);
    const StmtId start = at(Name) ? for_stmt() : StmtId();
    expect(Semicolon);
    const ExprId test = at(starts_exp) ? cond() : ExprId();
    expect(Semicolon);
    const StmtId step = at(Name) ? for_stmt() : StmtId();
    expect(RightParen);
    const StmtId body = stmt();
    return rule.finish(build.for_loop(rule.range(), start, test, step, body));
}

// Stmt:       "switch" "(" Exp ")" "{" case_stmts "}"
// case_stmts: %empty | case_stmts CaseStmt
StmtId SysYParser::switch_statement() {
    const Rule rule(*this, "Stmt");
    expect(Switch);
    expect(LeftParen);
    const ExprId value = exp();
    expect(RightParen);
    expect(LeftBrace);
    StmtList arms;
    while (at({Case, Default})) {
        arms = build.append(arms, case_stmt());
    }
    expect(RightBrace);
    return rule.finish(build.switch_statement(rule.range(), value, arms));
}

// CaseStmt:   "case" Number ":" case_items | "default" ":" case_items
// case_items: %empty | case_items case_item
StmtId SysYParser::case_stmt() {
    const Rule rule(*this, "CaseStmt");
    ExprList labels;
    if (take().kind == Case) {
        const Mark at_label = mark();
        labels = build.append(labels, number(at_label, expect(starts_number)));
    }
    expect(Colon);
    const Mark at_items = mark();
    StmtList items;
    while (!at({Case, Default, RightBrace})) {
        items = build.append(items, case_item());
    }
    const StmtId body = build.sequence(range_from(at_items), items);
    return rule.finish(labels.empty() ? build.default_arm(rule.range(), body) : build.arm(rule.range(), labels, body));
}

// case_item: Stmt | error ";"
StmtId SysYParser::case_item() {
    try {
        return stmt();
    } catch (const SyntaxError&) {
        return skip_statement();
    }
}

// Stmt: "break" ";" | "continue" ";" | "return" ";" | "return" Exp ";"
StmtId SysYParser::jump_statement() {
    const Rule rule(*this, "Stmt");
    const TokenKind keyword = take().kind;
    const ExprId value = keyword == Return && at(starts_exp) ? exp() : ExprId();
    expect(Semicolon);
    switch (keyword) {
    case Break: return rule.finish(build.break_loop(rule.range()));
    case Continue: return rule.finish(build.continue_loop(rule.range()));
    default: return rule.finish(build.return_value(rule.range(), value));
    }
}

// Stmt:            "printf" "(" STRCON print_arguments ")" ";"
// print_arguments: %empty | print_arguments "," Exp
StmtId SysYParser::printf_statement() {
    const Rule rule(*this, "Stmt");
    expect(Printf);
    expect(LeftParen);
    const Range format = expect(StringConst).range;
    ExprList arguments;
    while (accept(Comma)) {
        arguments = build.append(arguments, exp());
    }
    expect(RightParen);
    expect(Semicolon);
    return rule.finish(build.print(rule.range(), format, arguments));
}

// input: "getint" "(" ")" | "getchar" "(" ")"
ExprId SysYParser::input() {
    const Rule rule(*this, "input");
    const Range name = take().range;
    expect(LeftParen);
    expect(RightParen);
    return build.call(rule.range(), name, {});
}

// ForStmt:     assignments
// assignments: assignment | assignments "," assignment
StmtId SysYParser::for_stmt() {
    const Rule rule(*this, "ForStmt");
    StmtList list;
    do {
        const Mark start = mark();
        const ExprId target = l_val(start, expect(Name).range);
        expect(Assign);
        const ExprId value = exp();
        list = build.append(list, build.evaluate(range_from(start), build.assign(range_from(start), target, value)));
    } while (accept(Comma));
    return rule.finish(build.sequence(rule.range(), list));
}

ExprId SysYParser::keyword_and_cond(Kind keyword) {
    expect(keyword);
    expect(LeftParen);
    const ExprId test = cond();
    expect(RightParen);
    return test;
}

} // namespace quadc::syntax::handwritten::sysy

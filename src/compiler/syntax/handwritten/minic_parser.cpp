// The hand-written form of grammar/minic.y: one function for each nonterminal, with its rules above it.
//
// A sequence has no closing token of its own. Each is given `follow`, the tokens that may follow it where it stands,
// and expects a ";" wherever it sees none of them.
#include "syntax/handwritten/descent.h"
#include "syntax/handwritten/minic.h"

namespace quadc::syntax::handwritten::minic {
namespace {

constexpr TokenSet comparisons{Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual};
constexpr TokenSet starts_statement{If, While, Repeat, Do, Name, Read, Write, Break, Continue, Goto, Void};

/// Inside a `do`, where a `while` without its own "do" is the test, and so cannot be an open one.
constexpr TokenSet empty_follow{};

Binary operator_of(Token token) {
    switch (token.kind) {
    case Equal: return Binary::Equal;
    case NotEqual: return Binary::NotEqual;
    case Less: return Binary::Less;
    case LessEqual: return Binary::LessOrEqual;
    case Greater: return Binary::Greater;
    case GreaterEqual: return Binary::GreaterOrEqual;
    case Plus: return Binary::Add;
    case Minus: return Binary::Subtract;
    case Star: return Binary::Multiply;
    default: return Binary::Divide;
    }
}

/// Whether a `while` is a plain_statement or an open_while shows only after its test, so one function reads both.
struct Statement {
    StmtId id;
    bool is_open = false;
};

/// The grammar has the rules for a sequence twice, since the body of an open `while` cannot begin with "do".
struct SequenceRules {
    std::string_view sequence;
    std::string_view closed_list;
    std::string_view open_list;
    bool starts_plain;
};

constexpr SequenceRules any_sequence{"sequence", "statements", "open_statements", false};
constexpr SequenceRules loop_sequence{"loop_sequence", "loop_statements", "open_loop_statements", true};

class MiniCParser : public Descent {
public:
    using Descent::Descent;

    // program: sequence
    void program() {
        const Rule rule(*this, "program");
        const StmtId body = sequence(end_token);
        build.main_program(rule.range(), body);
        rule.finish();
        expect_end();
    }

private:
    // sequence:        statements optional_semicolon | open_statements
    // statements:      statement | statements ";" statement
    // open_statements: open_while | statements ";" open_while
    StmtId sequence(TokenSet follow, const SequenceRules& rules = any_sequence) {
        const Rule rule(*this, rules.sequence);
        Statement last = rules.starts_plain ? plain_statement(follow) : statement(follow);
        StmtList list = build.append({}, last.id);
        while (!last.is_open) {
            reduce(rules.closed_list, rule.start);
            if (optional_semicolon_ends(follow)) {
                return rule.finish(build.sequence(rule.range(), list));
            }
            last = statement(follow);
            list = build.append(list, last.id);
        }
        reduce(rules.open_list, rule.start);
        return rule.finish(build.sequence(rule.range(), list));
    }

    // optional_semicolon: %empty | ";"
    // The same ";" may turn out to separate two statements.
    bool optional_semicolon_ends(TokenSet follow) {
        const Rule rule(*this, "optional_semicolon");
        if (!at(follow)) {
            expect(Semicolon);
        }
        return at(follow) && rule.finish(true);
    }

    // statement: plain_statement | "do" statements "while" exp | "do" statements ";" "while" exp
    Statement statement(TokenSet follow) {
        const Rule rule(*this, "statement");
        const Statement read = accept(Do) ? Statement{do_statement(rule.start)} : plain_statement(follow);
        return read.is_open ? read : rule.finish(read);
    }

    // The rest of a "do". After a ";", `while exp` is its test unless another "do" follows.
    StmtId do_statement(Mark start) {
        const Rule body(*this, "statements");
        StmtList list = body.finish(build.append({}, statement(empty_follow).id));
        while (true) {
            const Range body_range = body.range();
            const bool is_separated = !at(While) && expect(Semicolon).kind == Semicolon;
            const Mark item = mark();
            if (!accept(While)) {
                list = body.finish(build.append(list, statement(empty_follow).id));
                continue;
            }
            const ExprId condition = exp();
            if (!is_separated || !at(Do)) {
                return build.do_while(range_from(start), build.sequence(body_range, list), condition);
            }
            list = build.append(list, while_statement(item, condition, empty_follow).id);
            reduce("statement", item);
            body.finish();
        }
    }

    // plain_statement: ... | error
    Statement plain_statement(TokenSet follow) {
        const Mark start = mark();
        try {
            return any_plain_statement(follow);
        } catch (const SyntaxError&) {
            resume(follow.empty() ? TokenSet{Semicolon, While} : follow + Semicolon);
            return {build.empty(range_from(start))};
        }
    }

    // plain_statement: "repeat" sequence "until" exp | "read" variable | "write" exp
    //                | "break" | "continue" | "goto" ID | "void" | those of the next three functions
    Statement any_plain_statement(TokenSet follow) {
        const Rule rule(*this, "plain_statement");
        const Token first = expect(starts_statement);
        switch (first.kind) {
        case If: return {if_statement(rule.start)};
        case While: return while_statement(rule.start, exp(), follow);
        case Name: return after_name(rule.start, first.range, follow);
        case Repeat: {
            const StmtId body = sequence(Until);
            expect(Until);
            const ExprId condition = exp();
            return {rule.finish(build.repeat_until(rule.range(), body, condition))};
        }
        case Read: {
            const Mark start = mark();
            const ExprId target = variable(start, expect(Name).range);
            return {rule.finish(build.read(rule.range(), target))};
        }
        case Write: {
            const ExprId value = exp();
            return {rule.finish(build.write(rule.range(), value))};
        }
        case Break: return {rule.finish(build.break_loop(first.range))};
        case Continue: return {rule.finish(build.continue_loop(first.range))};
        case Goto: return {rule.finish(build.go_to(expect(Name).range))};
        default: return {rule.finish(build.empty(first.range))};
        }
    }

    // plain_statement: "if" test optional_then sequence "end" | "if" test optional_then sequence "else" sequence "end"
    // optional_then:   %empty | "then"
    StmtId if_statement(Mark start) {
        const Rule rule(*this, "plain_statement", start);
        const ExprId condition = test();
        const Mark before_then = mark();
        accept(Then);
        reduce("optional_then", before_then);
        const StmtId then = sequence({Else, End});
        const StmtId otherwise = accept(Else) ? sequence(End) : StmtId();
        expect(End);
        return rule.finish(build.if_else(rule.range(), condition, then, otherwise));
    }

    // plain_statement: "while" exp "do" sequence "end"
    // open_while:      "while" exp loop_sequence
    Statement while_statement(Mark start, ExprId condition, TokenSet follow) {
        const bool is_open = !at(Do) && !follow.empty();
        const Rule rule(*this, is_open ? "open_while" : "plain_statement", start);
        StmtId body;
        if (is_open) {
            body = sequence(follow, loop_sequence);
        } else {
            expect(Do);
            body = sequence(End);
            expect(End);
        }
        return {rule.finish(build.while_loop(rule.range(), condition, body)), is_open};
    }

    // plain_statement: variable ":=" exp | ID ":" statement
    // open_while:      ID ":" open_while
    Statement after_name(Mark start, Range name, TokenSet follow) {
        const Rule rule(*this, "plain_statement", start);
        if (accept(Colon)) {
            const Statement inner = statement(follow);
            reduce(inner.is_open ? "open_while" : "plain_statement", start);
            return {build.labelled(rule.range(), name, inner.id), inner.is_open};
        }
        const ExprId target = variable(start, name);
        expect(Assign);
        const ExprId value = exp();
        return {rule.finish(build.evaluate(rule.range(), build.assign(rule.range(), target, value)))};
    }

    // test: exp | error
    ExprId test() {
        const Rule rule(*this, "test");
        try {
            return rule.finish(exp());
        } catch (const SyntaxError&) {
            resume(starts_statement + Then);
            return build.constant(rule.range(), 0);
        }
    }

    // exp:        sum | sum comparison sum
    // comparison: "=" | "<>" | "<" | "<=" | ">" | ">="
    ExprId exp() {
        const Rule rule(*this, "exp");
        const ExprId left = sum();
        if (!at(comparisons)) {
            return rule.finish(left);
        }
        const Mark comparison = mark();
        const Token op = take();
        reduce("comparison", comparison);
        return rule.finish(binary(left, op, sum()));
    }

    // sum: term | sum "+" term | sum "-" term
    ExprId sum() {
        const Rule rule(*this, "sum");
        ExprId left = rule.finish(term());
        while (at({Plus, Minus})) {
            const Token op = take();
            left = rule.finish(binary(left, op, term()));
        }
        return left;
    }

    // term: factor | term "*" factor | term "/" factor
    ExprId term() {
        const Rule rule(*this, "term");
        ExprId left = rule.finish(factor());
        while (at({Star, Slash})) {
            const Token op = take();
            left = rule.finish(binary(left, op, factor()));
        }
        return left;
    }

    // factor: NUM | variable | "(" exp ")" | "-" factor
    ExprId factor() {
        const Rule rule(*this, "factor");
        const Token first = expect({Number, Name, LeftParen, Minus});
        switch (first.kind) {
        case Number: return rule.finish(build.integer(first.range));
        case Name: return rule.finish(variable(rule.start, first.range));
        case LeftParen: {
            const ExprId inner = exp();
            expect(RightParen);
            return rule.finish(build.parenthesised(rule.range(), inner));
        }
        default: {
            const ExprId operand = factor();
            return rule.finish(build.unary(rule.range(), Unary::Negate, operand));
        }
        }
    }

    // variable: ID
    ExprId variable(Mark start, Range name) {
        reduce("variable", start);
        return build.variable(name);
    }

    ExprId binary(ExprId left, Token op, ExprId right) { return build.binary(left, operator_of(op), op.range, right); }
};

} // namespace

void parse(TokenStream& tokens, ast::Builder& builder) {
    try {
        MiniCParser(tokens, builder).program();
    } catch (const SyntaxError&) {
        throw ast::Abandoned();
    }
}

} // namespace quadc::syntax::handwritten::minic

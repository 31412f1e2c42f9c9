// Recursive descent over SysY's expressions: one function for each level of precedence.
//
// A left-recursive rule would call itself for ever, so `AddExp: MulExp | AddExp "+" MulExp` is read as
// MulExp {"+" MulExp}. Each round of the loop finishes one AddExp, which keeps the grammar's own tree.
#include "syntax/handwritten/sysy_parser.h"

namespace quadc::syntax::handwritten::sysy {
namespace {

constexpr TokenSet relation_ops{Less, Greater, LessEqual, GreaterEqual};
constexpr TokenSet equality_ops{Equal, NotEqual};

Binary meaning_of(TokenKind op) {
    switch (op) {
    case Or: return Binary::Or;
    case And: return Binary::And;
    case Equal: return Binary::Equal;
    case NotEqual: return Binary::NotEqual;
    case Less: return Binary::Less;
    case Greater: return Binary::Greater;
    case LessEqual: return Binary::LessOrEqual;
    case GreaterEqual: return Binary::GreaterOrEqual;
    case Plus: return Binary::Add;
    case Minus: return Binary::Subtract;
    case Star: return Binary::Multiply;
    case Slash: return Binary::Divide;
    default: return Binary::Remainder;
    }
}

constexpr TokenSet truth_ops = relation_ops + equality_ops + TokenSet{And, Or};

} // namespace

// Exp:      AddExp | truth_value
// ConstExp: AddExp | truth_value
ExprId SysYParser::exp(ReadAhead ahead, std::string_view name) {
    const Rule rule(*this, name, ahead.start);
    const ExprId sum = add_exp(ahead);
    return rule.finish(at(truth_ops) ? truth_value(rule.start, sum) : sum);
}

// truth_value: LOrExp "||" LAndExp | LAndExp "&&" EqExp | EqExp equality_op RelExp | RelExp relation_op AddExp
// Its first AddExp has been read, so this climbs from there through the looser levels, as far as operators lead it.
ExprId SysYParser::truth_value(Mark start, ExprId first) {
    struct Level {
        std::string_view name;
        TokenSet operators;
        ExprId (SysYParser::*operand)();
    };
    static constexpr std::array<Level, 4> levels{{{"RelExp", relation_ops, &SysYParser::add_exp},
                                                  {"EqExp", equality_ops, &SysYParser::rel_exp},
                                                  {"LAndExp", And, &SysYParser::eq_exp},
                                                  {"LOrExp", Or, &SysYParser::l_and_exp}}};
    const Rule rule(*this, "truth_value", start);
    ExprId left = first;
    for (const Level& level : levels) {
        while (at(truth_ops)) {
            reduce(level.name, start);
            if (!at(level.operators)) {
                break;
            }
            const Token op = take();
            left = binary(left, op, (this->*level.operand)());
        }
    }
    return left;
}

// Cond: LOrExp
ExprId SysYParser::cond() {
    const Rule rule(*this, "Cond");
    return rule.finish(l_or_exp());
}

// LOrExp: LAndExp | LOrExp "||" LAndExp
ExprId SysYParser::l_or_exp() {
    const Rule rule(*this, "LOrExp");
    ExprId left = rule.finish(l_and_exp());
    while (at(Or)) {
        const Token op = take();
        left = rule.finish(binary(left, op, l_and_exp()));
    }
    return left;
}

// LAndExp: EqExp | LAndExp "&&" EqExp
ExprId SysYParser::l_and_exp() {
    const Rule rule(*this, "LAndExp");
    ExprId left = rule.finish(eq_exp());
    while (at(And)) {
        const Token op = take();
        left = rule.finish(binary(left, op, eq_exp()));
    }
    return left;
}

// EqExp: RelExp | EqExp equality_op RelExp
ExprId SysYParser::eq_exp() {
    const Rule rule(*this, "EqExp");
    ExprId left = rule.finish(rel_exp());
    while (at(equality_ops)) {
        const Token op = take();
        left = rule.finish(binary(left, op, rel_exp()));
    }
    return left;
}

// RelExp: AddExp | RelExp relation_op AddExp
ExprId SysYParser::rel_exp() {
    const Rule rule(*this, "RelExp");
    ExprId left = rule.finish(add_exp());
    while (at(relation_ops)) {
        const Token op = take();
        left = rule.finish(binary(left, op, add_exp()));
    }
    return left;
}

// AddExp: MulExp | AddExp "+" MulExp | AddExp "-" MulExp
ExprId SysYParser::add_exp(ReadAhead ahead) {
    const Rule rule(*this, "AddExp", ahead.start);
    ExprId left = rule.finish(mul_exp(ahead));
    while (at({Plus, Minus})) {
        const Token op = take();
        left = rule.finish(binary(left, op, mul_exp({mark()})));
    }
    return left;
}

// MulExp: UnaryExp | MulExp "*" UnaryExp | MulExp "/" UnaryExp | MulExp "%" UnaryExp
ExprId SysYParser::mul_exp(ReadAhead ahead) {
    const Rule rule(*this, "MulExp", ahead.start);
    ExprId left = rule.finish(ahead.operand ? ahead.operand : unary_exp());
    while (at({Star, Slash, Percent})) {
        const Token op = take();
        left = rule.finish(binary(left, op, unary_exp()));
    }
    return left;
}

// UnaryExp: PrimaryExp | IDENFR "(" optional_arguments ")" | UnaryOp UnaryExp | "(" BType ")" UnaryExp
ExprId SysYParser::unary_exp() {
    const Rule rule(*this, "UnaryExp");
    if (at({Plus, Minus, Not})) {
        const Unary op = unary_op();
        const ExprId operand = unary_exp();
        return rule.finish(build.unary(rule.range(), op, operand));
    }
    const Token first = expect(starts_exp);
    if (first.kind == Name && at(LeftParen)) {
        return call(rule.start, first.range);
    }
    if (first.kind == LeftParen && at(starts_b_type)) {
        const TypeId type = b_type();
        expect(RightParen);
        const ExprId operand = unary_exp();
        return rule.finish(build.cast(rule.range(), type, operand));
    }
    return rule.finish(primary_exp(rule.start, first));
}

// UnaryOp: "+" | "-" | "!"
Unary SysYParser::unary_op() {
    const Rule rule(*this, "UnaryOp");
    const TokenKind op = rule.finish(take().kind);
    return op == Plus ? Unary::Plus : op == Minus ? Unary::Negate : Unary::Not;
}

// UnaryExp: IDENFR "(" optional_arguments ")"
ExprId SysYParser::call(Mark start, Range name) {
    const Rule rule(*this, "UnaryExp", start);
    expect(LeftParen);
    const ExprList arguments = at(starts_exp + StringConst) ? func_r_params() : ExprList();
    expect(RightParen);
    return rule.finish(build.call(rule.range(), name, arguments));
}

// FuncRParams: arguments
// arguments:   argument | arguments "," argument
// argument:    Exp | STRCON
ExprList SysYParser::func_r_params() {
    const Rule rule(*this, "FuncRParams");
    ExprList list;
    do {
        list = build.append(list, at(StringConst) ? build.string(take().range) : exp());
    } while (accept(Comma));
    return rule.finish(list);
}

// PrimaryExp: "(" Exp ")" | LVal | Number | Character
// Character:  CHRCON
ExprId SysYParser::primary_exp(Mark start, Token first) {
    const Rule rule(*this, "PrimaryExp", start);
    switch (first.kind) {
    case LeftParen: {
        const ExprId inner = exp();
        expect(RightParen);
        return rule.finish(build.parenthesised(rule.range(), inner));
    }
    case Name: return rule.finish(l_val(start, first.range));
    case CharConst: reduce("Character", start); return rule.finish(build.character(first.range));
    default: return rule.finish(number(start, first));
    }
}

// Number: INTCON | FLOATCON | CHARCON
ExprId SysYParser::number(Mark start, Token token) {
    reduce("Number", start);
    switch (token.kind) {
    case IntConst: return build.integer(token.range);
    case FloatConst: return build.real(token.range);
    default: return build.character(token.range);
    }
}

// LVal:         indexed_name
// indexed_name: IDENFR | indexed_name "[" Exp "]"
ExprId SysYParser::l_val(Mark start, Range name) {
    const Rule rule(*this, "LVal", start);
    ExprId value = build.variable(name);
    while (accept(LeftBracket)) {
        const ExprId index = exp();
        expect(RightBracket);
        value = build.index(rule.range(), value, index);
    }
    return rule.finish(value);
}

ExprId SysYParser::binary(ExprId left, Token op, ExprId right) {
    return build.binary(left, meaning_of(op.kind), op.range, right);
}

} // namespace quadc::syntax::handwritten::sysy

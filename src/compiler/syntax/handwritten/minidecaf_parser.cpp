// The hand-written form of grammar/minidecaf.y: one function for each nonterminal, with its rules above it.
// Where the grammar declares precedence, this parser climbs it, in `binary`.
#include "syntax/handwritten/descent.h"
#include "syntax/handwritten/minidecaf.h"

namespace quadc::syntax::handwritten::minidecaf {
namespace {

constexpr TokenSet starts_type{Int, Void};
constexpr TokenSet unary_operators{Minus, Not, Tilde, Ampersand, Star};
constexpr TokenSet starts_expression = unary_operators + TokenSet{Integer, Name, LeftParen};
constexpr TokenSet binary_operators{Or,           And,  Equal, NotEqual, Less,  Greater, LessEqual,
                                    GreaterEqual, Plus, Minus, Star,     Slash, Percent};

struct BinaryOperator {
    Binary meaning;
    int precedence; ///< the higher, the tighter
};

BinaryOperator binary_operator(TokenKind kind) {
    switch (kind) {
    case Or: return {Binary::Or, 1};
    case And: return {Binary::And, 2};
    case Equal: return {Binary::Equal, 3};
    case NotEqual: return {Binary::NotEqual, 3};
    case Less: return {Binary::Less, 4};
    case Greater: return {Binary::Greater, 4};
    case LessEqual: return {Binary::LessOrEqual, 4};
    case GreaterEqual: return {Binary::GreaterOrEqual, 4};
    case Plus: return {Binary::Add, 5};
    case Minus: return {Binary::Subtract, 5};
    case Star: return {Binary::Multiply, 6};
    case Slash: return {Binary::Divide, 6};
    default: return {Binary::Remainder, 6};
    }
}

class MiniDecafParser : public Descent {
public:
    using Descent::Descent;

    // program:     definitions
    // definitions: %empty | definitions definition
    void program() {
        const Rule rule(*this, "program");
        StmtList list;
        reduce("definitions", rule.start);
        while (!at(end_token)) {
            list = build.append(list, definition());
            reduce("definitions", rule.start);
        }
        build.program(rule.finish(list));
        expect_end();
    }

private:
    // definition: function | declaration | error ";"
    // Both begin with a type and a name, so those are read before the choice is made.
    StmtId definition() {
        const Rule rule(*this, "definition");
        try {
            const TypeId base = type();
            const Mark at_name = mark();
            const Range name = expect(Name).range;
            return rule.finish(at(LeftParen) ? function(rule.start, base, name)
                                             : declaration(rule.start, base, at_name, name));
        } catch (const SyntaxError&) {
            return skip_statement();
        }
    }

    StmtId skip_statement() {
        resume(Semicolon);
        return build.empty(take().range);
    }

    // Declarations

    // type: "int" | "void" | type "*"
    TypeId type() {
        const Rule rule(*this, "type");
        TypeId read = rule.finish(expect(starts_type).kind == Int ? lang::int_type : lang::void_type);
        while (accept(Star)) {
            read = rule.finish(build.pointer_to(rule.range(), read));
        }
        return read;
    }

    StmtId declaration() {
        const Mark start = mark();
        const TypeId base = type();
        const Mark at_name = mark();
        return declaration(start, base, at_name, expect(Name).range);
    }

    // declaration: type declarators ";"
    // declarators: declarator | declarators "," declarator
    StmtId declaration(Mark start, TypeId base, Mark at_first_name, Range first_name) {
        const Rule rule(*this, "declaration", start);
        DeclaratorList list = build.append({}, declarator(at_first_name, first_name));
        reduce("declarators", at_first_name);
        while (accept(Comma)) {
            const Mark at_name = mark();
            list = build.append(list, declarator(at_name, expect(Name).range));
            reduce("declarators", at_first_name);
        }
        expect(Semicolon);
        return rule.finish(build.declaration(rule.range(), Storage::Plain, base, list));
    }

    // declarator: NAME sizes | NAME sizes "=" initialiser
    DeclaratorId declarator(Mark start, Range name) {
        const Rule rule(*this, "declarator", start);
        const ExprList lengths = sizes();
        const ExprId value = accept(Assign) ? initialiser() : ExprId();
        return rule.finish(build.declarator(name, lengths, value));
    }

    // sizes: %empty | some_sizes
    ExprList sizes() {
        const Rule rule(*this, "sizes");
        return rule.finish(accept(LeftBracket) ? some_sizes(rule.start) : ExprList());
    }

    // some_sizes: "[" expression "]" | some_sizes "[" expression "]"
    // The first "[" has been read.
    ExprList some_sizes(Mark start) {
        const Rule rule(*this, "some_sizes", start);
        ExprList list;
        do {
            list = build.append_size(list, expression());
            expect(RightBracket);
            rule.finish();
        } while (accept(LeftBracket));
        return list;
    }

    // initialiser: expression | "{" "}" | "{" initialisers "}"
    ExprId initialiser() {
        const Rule rule(*this, "initialiser");
        if (!accept(LeftBrace)) {
            return rule.finish(expression());
        }
        const ExprList items = at(starts_expression + LeftBrace) ? initialisers() : ExprList();
        expect(RightBrace);
        return rule.finish(build.braces(rule.range(), items));
    }

    // initialisers: initialiser | initialisers "," initialiser
    ExprList initialisers() {
        const Rule rule(*this, "initialisers");
        ExprList list;
        do {
            list = rule.finish(build.append(list, initialiser()));
        } while (accept(Comma));
        return list;
    }

    // Functions

    // function:            type NAME "(" optional_parameters ")" block | type NAME "(" optional_parameters ")" ";"
    // optional_parameters: %empty | parameters
    StmtId function(Mark start, TypeId result, Range name) {
        const Rule rule(*this, "function", start);
        expect(LeftParen);
        const Mark inside = mark();
        const DeclaratorList list = at(starts_type) ? parameters() : DeclaratorList();
        reduce("optional_parameters", inside);
        expect(RightParen);
        StmtId body;
        if (at(LeftBrace)) {
            body = block();
        } else {
            expect(Semicolon);
        }
        return rule.finish(build.function(rule.range(), result, name, list, body));
    }

    // parameters: parameter | parameters "," parameter
    DeclaratorList parameters() {
        const Rule rule(*this, "parameters");
        DeclaratorList list;
        do {
            list = rule.finish(build.append(list, parameter()));
        } while (accept(Comma));
        return list;
    }

    // parameter: type | type NAME sizes | type NAME "[" "]" sizes
    DeclaratorId parameter() {
        const Rule rule(*this, "parameter");
        const TypeId base = type();
        if (!at(Name)) {
            return rule.finish(build.parameter(base, {rule.range().end, rule.range().end}, {}));
        }
        const Range name = take().range;
        const Mark after_name = mark();
        const bool is_array = accept(LeftBracket);
        if (is_array && !at(starts_expression)) {
            expect(RightBracket);
            return rule.finish(build.array_parameter(base, name, sizes()));
        }
        const ExprList lengths = is_array ? some_sizes(after_name) : ExprList();
        reduce("sizes", after_name);
        return rule.finish(build.parameter(base, name, lengths));
    }

    // Statements

    // block:       "{" block_items "}"
    // block_items: %empty | block_items block_item
    StmtId block() {
        const Rule rule(*this, "block");
        expect(LeftBrace);
        const Mark inside = mark();
        StmtList list;
        reduce("block_items", inside);
        while (!accept(RightBrace)) {
            list = build.append(list, block_item());
            reduce("block_items", inside);
        }
        return rule.finish(build.block(rule.range(), list));
    }

    // block_item: declaration | statement | error ";"
    StmtId block_item() {
        const Rule rule(*this, "block_item");
        try {
            return rule.finish(at(starts_type) ? declaration() : statement());
        } catch (const SyntaxError&) {
            return skip_statement();
        }
    }

    // statement: expression_statement | block | those of the next five functions
    StmtId statement() {
        const Rule rule(*this, "statement");
        if (!at({LeftBrace, If, While, Do, For, Break, Continue, Return})) {
            return rule.finish(expression_statement());
        }
        switch (next()) {
        case LeftBrace: return rule.finish(block());
        case If: return if_statement();
        case While: return while_statement();
        case Do: return do_statement();
        case For: return for_statement();
        default: return jump_statement();
        }
    }

    // statement: "if" "(" expression ")" statement | "if" "(" expression ")" statement "else" statement
    // Taking an "else" at once joins it to the nearest "if". A chain of them is a loop, so that it may be of any
    // length.
    StmtId if_statement() {
        const Rule rule(*this, "statement");
        std::vector<IfArm> arms;
        bool has_else = false;
        do {
            const Mark start = mark();
            const ExprId test = keyword_and_test(If);
            arms.push_back({start, test, statement()});
            has_else = accept(Else);
        } while (has_else && at(If));
        return finish_ifs("statement", arms, has_else ? statement() : StmtId());
    }

    // statement: "while" "(" expression ")" statement
    StmtId while_statement() {
        const Rule rule(*this, "statement");
        const ExprId test = keyword_and_test(While);
        const StmtId body = statement();
        return rule.finish(build.while_loop(rule.range(), test, body));
    }

    // statement: "do" statement "while" "(" expression ")" ";"
    StmtId do_statement() {
        const Rule rule(*this, "statement");
        expect(Do);
        const StmtId body = statement();
        const ExprId test = keyword_and_test(While);
        expect(Semicolon);
        return rule.finish(build.do_while(rule.range(), body, test));
    }

    // statement: "for" "(" for_start optional_expression ";" for_step ")" statement
    // for_start: declaration | expression_statement
    StmtId for_statement() {
        const Rule rule(*this, "statement");
        expect(For);
        expect(LeftParen);
        const Mark inside = mark();
        const StmtId start = at(starts_type) ? declaration() : expression_statement();
        reduce("for_start", inside);
        const ExprId test = optional_expression();
        expect(Semicolon);
        const StmtId step = for_step();
        expect(RightParen);
        const StmtId body = statement();
        return rule.finish(build.for_loop(rule.range(), start, test, step, body));
    }

    // statement: "break" ";" | "continue" ";" | "return" optional_expression ";"
    StmtId jump_statement() {
        const Rule rule(*this, "statement");
        const TokenKind keyword = take().kind;
        const ExprId value = keyword == Return ? optional_expression() : ExprId();
        expect(Semicolon);
        if (keyword == Return) {
            return rule.finish(build.return_value(rule.range(), value));
        }
        return rule.finish(keyword == Break ? build.break_loop(rule.range()) : build.continue_loop(rule.range()));
    }

    ExprId keyword_and_test(Kind keyword) {
        expect(keyword);
        expect(LeftParen);
        const ExprId test = expression();
        expect(RightParen);
        return test;
    }

    // expression_statement: expression ";" | ";"
    StmtId expression_statement() {
        const Rule rule(*this, "expression_statement");
        const ExprId value = at(starts_expression) ? expression() : ExprId();
        expect(Semicolon);
        return rule.finish(value ? build.evaluate(rule.range(), value) : build.empty(rule.range()));
    }

    // for_step: %empty | expression
    StmtId for_step() {
        const Rule rule(*this, "for_step");
        const ExprId value = at(starts_expression) ? expression() : ExprId();
        return rule.finish(value ? build.evaluate(rule.range(), value) : StmtId());
    }

    // Expressions

    // optional_expression: %empty | expression
    ExprId optional_expression() {
        const Rule rule(*this, "optional_expression");
        return rule.finish(at(starts_expression) ? expression() : ExprId());
    }

    // expression: conditional | unary "=" expression
    // Both begin with a unary, so that is read before the choice is made.
    ExprId expression() {
        const Rule rule(*this, "expression");
        const ExprId first = unary();
        if (!accept(Assign)) {
            return rule.finish(conditional(rule.start, first));
        }
        const ExprId value = expression();
        return rule.finish(build.assign(rule.range(), first, value));
    }

    // conditional: binary | binary "?" expression ":" conditional
    ExprId conditional(Mark start, ExprId first) {
        const Rule rule(*this, "conditional", start);
        const ExprId test = binary(start, first, 0);
        if (!accept(Question)) {
            return rule.finish(test);
        }
        const ExprId yes = expression();
        expect(Colon);
        const Mark after_colon = mark();
        const ExprId no = conditional(after_colon, unary());
        return rule.finish(build.conditional(rule.range(), test, yes, no));
    }

    // binary: unary | binary "||" binary | binary "&&" binary | ... | binary "%" binary
    // Precedence climbing: takes only operators tighter than `floor`, so equal ones are left to group to the left.
    ExprId binary(Mark start, ExprId first, int floor) {
        const Rule rule(*this, "binary", start);
        ExprId left = rule.finish(first);
        while (at(binary_operators) && binary_operator(next()).precedence > floor) {
            const Token op = take();
            const auto [meaning, precedence] = binary_operator(op.kind);
            const Mark after_operator = mark();
            const ExprId right = binary(after_operator, unary(), precedence);
            left = rule.finish(build.binary(left, meaning, op.range, right));
        }
        return left;
    }

    // unary: postfix | unary_op unary | "(" type ")" unary
    ExprId unary() {
        const Rule rule(*this, "unary");
        if (at(unary_operators)) {
            const Unary op = unary_op();
            const ExprId operand = unary();
            return rule.finish(build.unary(rule.range(), op, operand));
        }
        const Token first = expect({Integer, Name, LeftParen});
        if (first.kind != LeftParen || !at(starts_type)) {
            return rule.finish(postfix(rule.start, first));
        }
        const TypeId wanted = type();
        expect(RightParen);
        const ExprId operand = unary();
        return rule.finish(build.cast(rule.range(), wanted, operand));
    }

    // unary_op: "-" | "!" | "~" | "&" | "*"
    Unary unary_op() {
        const Rule rule(*this, "unary_op");
        switch (rule.finish(take().kind)) {
        case Minus: return Unary::Negate;
        case Not: return Unary::Not;
        case Tilde: return Unary::Complement;
        case Ampersand: return Unary::AddressOf;
        default: return Unary::Dereference;
        }
    }

    // postfix: INTEGER | NAME | NAME "(" optional_arguments ")" | "(" expression ")" | postfix "[" expression "]"
    ExprId postfix(Mark start, Token first) {
        const Rule rule(*this, "postfix", start);
        ExprId value;
        if (first.kind == Integer) {
            value = build.integer(first.range);
        } else if (first.kind == LeftParen) {
            const ExprId inner = expression();
            expect(RightParen);
            value = build.parenthesised(rule.range(), inner);
        } else if (accept(LeftParen)) {
            const ExprList list = optional_arguments();
            expect(RightParen);
            value = build.call(rule.range(), first.range, list);
        } else {
            value = build.variable(first.range);
        }
        rule.finish();
        while (accept(LeftBracket)) {
            const ExprId index = expression();
            expect(RightBracket);
            value = rule.finish(build.index(rule.range(), value, index));
        }
        return value;
    }

    // optional_arguments: %empty | arguments
    // arguments:          expression | arguments "," expression
    ExprList optional_arguments() {
        const Rule rule(*this, "optional_arguments");
        ExprList list;
        for (bool has_more = at(starts_expression); has_more; has_more = accept(Comma)) {
            list = build.append(list, expression());
            reduce("arguments", rule.start);
        }
        return rule.finish(list);
    }
};

} // namespace

void parse(TokenStream& tokens, ast::Builder& builder) {
    MiniDecafParser(tokens, builder).program();
}

} // namespace quadc::syntax::handwritten::minidecaf

// The hand-written form of grammar/sysy.y: one function for each nonterminal, with its rules above it where it is
// defined. The grammar's helpers in lower case stand for EBNF's [...] and {...}, and are an `if` or a loop here.
#pragma once

#include "syntax/handwritten/descent.h"
#include "syntax/handwritten/sysy.h"

namespace quadc::syntax::handwritten::sysy {

constexpr TokenSet starts_b_type{Int, Float, Char, Void};
constexpr TokenSet starts_decl = starts_b_type + TokenSet{Const, Static};
constexpr TokenSet starts_number{IntConst, FloatConst, CharNumber};
constexpr TokenSet starts_exp = starts_number + TokenSet{Name, CharConst, LeftParen, Plus, Minus, Not};

class SysYParser : public Descent {
public:
    using Descent::Descent;

    void comp_unit();

private:
    /// The start of an expression, and its first UnaryExp if a statement had to read that to know what it was.
    struct ReadAhead {
        Mark start;
        ExprId operand{};
    };

    // In sysy_declarations.cpp.
    StmtId definition();
    StmtId decl();
    TypeId b_type();
    TypeId b_type_of(Mark start, Token keyword);
    StmtId const_decl();
    DeclaratorId const_def();
    StmtId var_decl(Mark start, Storage storage, TypeId type, Mark at_first_name, Range first_name);
    DeclaratorId var_def(Mark start, Range name);
    ExprId init_val(Storage storage);
    ExprList sizes();
    StmtId func_def(Mark start, TypeId result, Range name);
    StmtId main_func_def(Mark start);
    DeclaratorList func_f_params();
    DeclaratorId func_f_param();

    // In sysy_statements.cpp.
    StmtId block();
    StmtId block_item();
    StmtId skip_statement();
    StmtId stmt();
    StmtId name_statement();
    StmtId expression_statement(ReadAhead ahead);
    StmtId if_statement();
    StmtId while_statement();
    StmtId for_statement();
    StmtId switch_statement();
    StmtId case_stmt();
    StmtId case_item();
    StmtId jump_statement();
    StmtId printf_statement();
    ExprId input();
    StmtId for_stmt();
    ExprId keyword_and_cond(Kind keyword);

    // In sysy_expressions.cpp.
    ExprId exp() { return exp({mark()}); }
    ExprId exp(ReadAhead ahead, std::string_view name = "Exp");
    ExprId const_exp() { return exp({mark()}, "ConstExp"); }
    ExprId truth_value(Mark start, ExprId first);
    ExprId cond();
    ExprId l_or_exp();
    ExprId l_and_exp();
    ExprId eq_exp();
    ExprId rel_exp();
    ExprId add_exp() { return add_exp({mark()}); }
    ExprId add_exp(ReadAhead ahead);
    ExprId mul_exp(ReadAhead ahead);
    ExprId unary_exp();
    Unary unary_op();
    ExprId call(Mark start, Range name);
    ExprList func_r_params();
    ExprId primary_exp(Mark start, Token first);
    ExprId number(Mark start, Token token);
    ExprId l_val(Mark start, Range name);
    ExprId binary(ExprId left, Token op, ExprId right);
};

} // namespace quadc::syntax::handwritten::sysy

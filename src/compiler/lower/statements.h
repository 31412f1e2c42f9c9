// Translates the statements of one function after another.
#pragma once

#include "lower/expressions.h"

namespace quadc::lower {

class StatementLowerer {
public:
    StatementLowerer(Program& program, Journal* journal)
        : program_(program), tree_(program.tree), journal_(journal), code_(journal), checks_(program, code_),
          activation_(program, code_, checks_), expressions_(program, code_, checks_, activation_) {}

    /// Adds a function that has a body to the module, and then the functions that are nested in it.
    void define(const ast::Function& function);

    /// After the last function.
    void finish() { checks_.announce_globals(); }

private:
    struct OpenLoop {
        JumpList breaks;
        JumpList continues;
    };

    struct Label {
        std::optional<QuadNumber> target;
        JumpList waiting; ///< the gotos that came before it
    };

    // statements.cpp. Each returns the statement's next list: its jumps to whatever follows it.
    JumpList statement(const ast::Stmt& stmt);
    JumpList translate(const ast::Block& block, Range range);
    JumpList translate(const ast::If& first, Range range);
    JumpList translate(const ast::Loop& loop, Range range);
    JumpList translate(const ast::Break& node, Range range);
    JumpList translate(const ast::Continue& node, Range range);
    JumpList translate(const ast::Return& node, Range range);
    JumpList translate(const ast::Labelled& labelled, Range range);
    JumpList translate(const ast::Goto& jump, Range range);
    JumpList translate(const ast::Evaluate& evaluate, Range range);
    JumpList translate(const ast::Read& read, Range range);
    JumpList translate(const ast::Write& write, Range range);
    JumpList translate(const ast::Empty&, Range) { return {}; }
    JumpList translate(const ast::Function& function, Range range);
    JumpList test_first(const ast::Loop& loop, Range range);
    JumpList test_last(const ast::Loop& loop);
    JumpList loop_body(ast::StmtId body, OpenLoop& lists);
    JumpList translate(const ast::Declaration& declaration, Range range);
    JumpList translate(const ast::Input& input, Range range);
    JumpList translate(const ast::Output& output, Range range);
    void define_one(const ast::Function& function);
    void start_implicit_variables();
    void leave(Operand value);
    void read_into(const Expr& target, ir::Routine routine, Range range);
    JumpList translate(const ast::CountedLoop& loop, Range range);

    // switches.cpp
    JumpList translate(const ast::Switch& choice, Range range);
    JumpList translate(const ast::Arm& arm, Range) { return statement(tree_[arm.body]); }
    std::vector<JumpList> test_labels(const ast::Switch& choice, JumpList& no_match);

    Program& program_;
    const ast::Tree& tree_;
    Journal* journal_;
    Code code_;
    Checks checks_;
    Activation activation_;
    ExpressionLowerer expressions_;
    const Symbol* function_ = nullptr;
    std::vector<const ast::Function*> waiting_; ///< the functions of the present definition, from the outside in
    JumpList* breaks_ = nullptr;                ///< of the innermost loop or `switch`
    JumpList* continues_ = nullptr;
    std::unordered_map<lang::NameId, Label> labels_;
};

} // namespace quadc::lower

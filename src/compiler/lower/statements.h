// Translates the statements of one function after another.
#pragma once

#include "lower/expressions.h"

namespace quadc::lower {

class StatementLowerer {
public:
    StatementLowerer(Program& program, Journal* journal)
        : program_(program), tree_(program.tree), journal_(journal), code_(journal), checks_(program, code_),
          expressions_(program, code_, checks_) {}

    /// Adds a function that has a body to the module.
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
    JumpList translate(const ast::Function&, Range) { return {}; } // analysis allows none inside another
    JumpList test_first(const ast::Loop& loop, Range range);
    JumpList test_last(const ast::Loop& loop);
    JumpList loop_body(const ast::Loop& loop, OpenLoop& lists);

    // variables.cpp
    JumpList translate(const ast::Declaration& declaration, Range range);
    void receive_parameters(ast::DeclaratorList parameters);
    void start_implicit_variables();
    bool needs_memory(const Symbol& symbol) const;
    void allocate(SymbolId id);
    void initialise_array(const ast::Declarator& declarator);
    void clear_cells(const Place& array, std::int64_t from, std::int64_t to);

    Program& program_;
    const ast::Tree& tree_;
    Journal* journal_;
    Code code_;
    Checks checks_;
    ExpressionLowerer expressions_;
    OpenLoop* innermost_loop_ = nullptr;
    std::unordered_map<lang::NameId, Label> labels_;
};

} // namespace quadc::lower

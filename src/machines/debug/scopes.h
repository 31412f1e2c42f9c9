// Which function a place in the source belongs to, and which variables are visible there.
#pragma once

#include "ast/tree.h"

#include <vector>

namespace quadc::machines::debug {

class Scopes {
public:
    explicit Scopes(const ast::Tree& tree);

    struct Function {
        lang::SymbolId symbol;
        Offset heading = 0; ///< the position of the code that enters it
        Range range{};
        std::vector<lang::SymbolId> parameters{};
    };

    /// The innermost one, or null.
    const Function* function_at(Offset position) const;
    const Function* function_named(std::string_view name) const;

    /// The variables and constants that a name can mean at a place, in the order of their declarations. At no_offset,
    /// they are the globals.
    std::vector<lang::SymbolId> visible_at(Offset position) const;

private:
    struct Variable {
        lang::SymbolId symbol;
        Range extent; ///< from its declaration to the end of its scope
        bool is_global = false;
    };

    std::vector<Range> collect_scopes();
    void collect_variables(std::vector<Range> scopes);

    const ast::Tree& tree_;
    std::vector<Function> functions_;
    std::vector<Variable> variables_; ///< in the order of the source
};

} // namespace quadc::machines::debug

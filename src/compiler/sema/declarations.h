// Enters variables, parameters, functions and the library in the symbol table (Dragon book, section 6.3).
#pragma once

#include "sema/expressions.h"

#include <optional>

namespace quadc::sema {

class DeclarationChecker {
public:
    DeclarationChecker(Context& context, ExpressionChecker& expressions)
        : context_(context), tree_(context.tree), diagnostics_(context.diagnostics), expressions_(expressions) {}

    /// Declares the functions that the dialect may call without a prototype.
    void declare_library();

    void declare_variables(const ast::Declaration& declaration, Range range);

    /// Declares the function, opens its scope, and declares its parameters there.
    const Symbol& open_function(const ast::Function& function);

    /// At the end of the program: a function that has only a prototype may be one of the library's.
    void bind_prototypes();

private:
    struct DeclaredType {
        TypeId type;
        bool is_faulty = false; ///< a size had an error, and 1 stands in for it
    };

    DeclaredType type_of(const ast::Declarator& declarator);
    TypeId base_type(const ast::Declarator& declarator);
    std::optional<std::int32_t> length_of(Expr& size);
    TypeId declare_parameter(ast::Declarator& parameter, bool needs_name);
    std::vector<TypeId> parameters_of(const lang::LibraryFunction& function);

    Context& context_;
    ast::Tree& tree_;
    Diagnostics& diagnostics_;
    ExpressionChecker& expressions_;
    std::vector<SymbolId> prototypes_;
};

} // namespace quadc::sema

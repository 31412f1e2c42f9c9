// Enters variables, parameters, functions and the library in the symbol table (Dragon book, section 6.3).
#pragma once

#include "sema/types.h"

namespace quadc::sema {

class DeclarationChecker {
public:
    DeclarationChecker(Context& context, ExpressionChecker& expressions)
        : context_(context), tree_(context.tree), diagnostics_(context.diagnostics), expressions_(expressions),
          types_(context, expressions) {}

    /// Declares the functions that the dialect may call without a prototype.
    void declare_library();

    void declare_variables(const ast::Declaration& declaration, Range range);

    /// Declares a name that takes the type of its initialiser. It is not in scope within that initialiser.
    void declare_inferred(ast::Declarator& declarator, ast::Storage storage);

    /// Declares the function, makes it the present one, opens its scope, and declares its parameters there.
    void open_function(const ast::Function& function);

    /// At the end of the program: a function that has only a prototype may be one of the library's.
    void bind_prototypes();

private:
    void finish_type_name(const ast::Declarator& declarator);
    bool agrees_with(const Symbol& declared, TypeId result, const std::vector<TypeId>& parameters) const;
    void separate_from(SymbolId earlier, Symbol fresh, const ast::Function& function);
    void declare_result(SymbolId function);
    TypeId declare_parameter(ast::Declarator& parameter, bool needs_name);
    std::vector<TypeId> parameters_of(const lang::LibraryFunction& function);

    Context& context_;
    ast::Tree& tree_;
    Diagnostics& diagnostics_;
    ExpressionChecker& expressions_;
    TypeResolver types_;
    std::vector<SymbolId> prototypes_;
};

} // namespace quadc::sema

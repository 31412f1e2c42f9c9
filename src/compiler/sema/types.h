// Turns the types that a program writes into entries of lang::Types (Dragon book, sections 6.3.3 to 6.3.6).
#pragma once

#include "sema/expressions.h"

#include <optional>

namespace quadc::sema {

struct DeclaredType {
    TypeId type;
    bool is_faulty = false; ///< a size had an error, and 1 stands in for it
};

/// Each function gives error_type for a type that has an error.
class TypeResolver {
public:
    TypeResolver(Context& context, ExpressionChecker& expressions)
        : context_(context), tree_(context.tree), types_(context.tree.types), diagnostics_(context.diagnostics),
          expressions_(expressions) {}

    /// A written type is resolved once, so all the names of one declaration share one record type.
    TypeId resolve(TypeId type);

    /// Resolves the declarator's `base`, and returns it.
    TypeId base_type(ast::Declarator& declarator);

    /// The base type with the declarator's sizes.
    DeclaredType type_of(ast::Declarator& declarator);

private:
    TypeId named(const ast::WrittenType& written);
    TypeId array(const ast::WrittenType& written);
    TypeId record(const ast::WrittenType& written);
    TypeId pointer(const ast::WrittenType& written);
    void add_fields(TypeId record, const ast::Stmt& declaration);
    std::optional<std::int32_t> bound(Expr& expr);
    std::optional<std::int32_t> length_of(Expr& size);
    bool fits(TypeId element, std::int64_t count) const;
    bool check_size(TypeId element, std::int64_t count, Range range, std::string_view name);

    Context& context_;
    ast::Tree& tree_;
    lang::Types& types_;
    Diagnostics& diagnostics_;
    ExpressionChecker& expressions_;
};

} // namespace quadc::sema

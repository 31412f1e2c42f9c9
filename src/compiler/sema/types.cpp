// Looks up type names, evaluates sizes and bounds, and lays out records.
#include "sema/types.h"

#include "sema/constants.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::sema {

using lang::error_type;

TypeId TypeResolver::resolve(TypeId type) {
    if (!ast::is_written(type)) {
        return type;
    }
    ast::WrittenType& written = tree_.written_types[type];
    if (!written.resolved) {
        switch (written.kind) {
        case ast::WrittenType::Kind::Name: written.resolved = named(written); break;
        case ast::WrittenType::Kind::Array: written.resolved = array(written); break;
        case ast::WrittenType::Kind::Record: written.resolved = record(written); break;
        case ast::WrittenType::Kind::Pointer: written.resolved = pointer(written); break;
        }
    }
    return written.resolved;
}

TypeId TypeResolver::named(const ast::WrittenType& written) {
    const SymbolId id = context_.look_up(written.name, written.range);
    if (!id) {
        return error_type;
    }
    const Symbol& symbol = tree_[id];
    if (symbol.kind != SymbolKind::Type) {
        context_.show_declaration(diagnostics_.error(written.range, messages::not_a_type, context_.name_of(symbol)),
                                  symbol);
        return error_type;
    }
    return symbol.is_faulty ? error_type : symbol.type;
}

TypeId TypeResolver::array(const ast::WrittenType& written) {
    const std::optional<std::int32_t> low = bound(tree_[written.low]);
    const std::optional<std::int32_t> high = bound(tree_[written.high]);
    const TypeId element = resolve(written.element);
    if (!low || !high || element == error_type) {
        return error_type;
    }
    const std::int64_t length = std::int64_t{*high} - *low + 1;
    if (element == lang::void_type) {
        diagnostics_.error(written.range, messages::bad_element);
    } else if (length < 1) {
        diagnostics_.error(written.range, messages::empty_bounds, *low, *high);
    } else if (check_size(element, length, written.range, "array")) {
        return types_.array_of(element, static_cast<std::int32_t>(length), *low);
    }
    return error_type;
}

std::optional<std::int32_t> TypeResolver::bound(Expr& expr) {
    expressions_.ordinal(expr);
    const std::optional<ir::Operand> value = constant_value(context_, expr, "an array's bound");
    return value ? std::optional(value->int_value()) : std::nullopt;
}

/// A tag is declared after the fields, so a record cannot contain itself.
TypeId TypeResolver::record(const ast::WrittenType& written) {
    const std::string tag(written.name ? tree_.names[written.name] : "");
    const TypeId type = types_.add_record(tag);
    for (const ast::Stmt& item : tree_.statements.in(written.fields)) {
        if (item.as<ast::Declaration>() != nullptr) {
            add_fields(type, item);
        }
    }
    const auto is_within_limit = [&](const lang::Field& field) { return fits(field.type, 1); };
    if (std::ranges::all_of(types_.record(type).fields, is_within_limit)) {
        check_size(type, 1, written.range, types_.name(type));
    }
    context_.equivalence.representative(type); // now, so that no later comparison recurses through a chain of records
    if (written.name) {
        context_.declare({written.name, SymbolKind::Type, type, written.range});
    }
    return type;
}

void TypeResolver::add_fields(TypeId record, const ast::Stmt& declaration) {
    const auto& [storage, declarators, written] = *declaration.as<ast::Declaration>();
    if (storage != ast::Storage::Plain || !written) {
        diagnostics_.error(declaration.range, messages::not_a_field);
        return;
    }
    resolve(written);
    for (ast::Declarator& field : tree_.declarators.in(declarators)) {
        const std::string_view name = tree_.names[field.name];
        if (!types_.add_field(record, field.name, type_of(field).type)) {
            diagnostics_.error(field.range, messages::repeated_field, name);
        } else if (field.initialiser) {
            diagnostics_.error(field.range, messages::no_initialiser_here, name, "a field");
        }
    }
}

/// A record may have an address for each element type, and a pointer can hold only one.
TypeId TypeResolver::pointer(const ast::WrittenType& written) {
    const TypeId target = resolve(written.element);
    if (types_.is_aggregate(target)) {
        diagnostics_.error(written.range, messages::bad_pointer, context_.describe(target));
        return error_type;
    }
    return target == error_type ? target : types_.pointer_to(target);
}

TypeId TypeResolver::base_type(ast::Declarator& declarator) {
    declarator.base = resolve(declarator.base);
    const bool is_refused = types_.is_pointer(declarator.base) &&
                            !context_.demand(Feature::Pointers, declarator.range, messages::no_pointers);
    return is_refused ? error_type : declarator.base;
}

DeclaredType TypeResolver::type_of(ast::Declarator& declarator) {
    const std::string_view name = declarator.name ? tree_.names[declarator.name] : "a parameter";
    DeclaredType declared{base_type(declarator)};
    if (declared.type == lang::void_type) {
        diagnostics_.error(declarator.range, declarator.name ? messages::void_variable : messages::void_list, name);
        declared.type = error_type;
    }
    std::vector<std::int32_t> lengths;
    if (declarator.omits_length) {
        lengths.push_back(lang::unknown_length);
    }
    for (Expr& size : tree_.expressions.in(declarator.sizes)) {
        const std::optional<std::int32_t> length = length_of(size);
        lengths.push_back(length.value_or(1));
        declared.is_faulty = declared.is_faulty || !length;
    }
    if (declared.type == error_type) {
        return {error_type, true};
    }
    if (std::ssize(lengths) > context_.dialect.most_dimensions) {
        diagnostics_.error(declarator.range, messages::many_dimensions, context_.dialect.name,
                           counted(context_.dialect.most_dimensions, "dimension"));
    }
    for (auto length = lengths.rbegin(); length != lengths.rend(); ++length) {
        if (fits(declared.type, 1)) { // or else that has been reported
            check_size(declared.type, *length, declarator.range, name);
        }
        declared.type = types_.array_of(declared.type, *length);
    }
    return declared;
}

/// Whether that many elements are within the limit on an object's size.
bool TypeResolver::fits(TypeId element, std::int64_t count) const {
    std::int64_t bytes = 0;
    for (const ir::Type cell : types_.elements(element)) {
        bytes += types_[element].layout.cells[cell] * ir::nominal_size(cell);
    }
    return count <= INT32_MAX && bytes <= limits::object_bytes && count * bytes <= limits::object_bytes;
}

bool TypeResolver::check_size(TypeId element, std::int64_t count, Range range, std::string_view name) {
    if (!fits(element, count)) {
        diagnostics_.error(range, messages::huge_array, name, limits::object_bytes >> 30);
    }
    return fits(element, count);
}

std::optional<std::int32_t> TypeResolver::length_of(Expr& size) {
    const TypeId type = expressions_.value(size);
    if (type != lang::int_type && (type != lang::char_type || context_.dialect.demands(Rule::ExactTypes))) {
        if (type != error_type) {
            diagnostics_.error(size.range, messages::bad_size, context_.describe(type));
        }
        return std::nullopt;
    }
    if (size.as<ast::Literal>() == nullptr &&
        !context_.demand(Feature::ComputedSizes, size.range, messages::no_computed_sizes)) {
        return std::nullopt;
    }
    const std::optional<ir::Operand> length = constant_value(context_, size, "an array's size");
    const int least = context_.dialect.allows(Feature::EmptyArrays) ? 0 : 1;
    if (length && length->int_value() < least) {
        diagnostics_.error(size.range, messages::small_size, least, length->int_value());
        return std::nullopt;
    }
    return length ? std::optional(length->int_value()) : std::nullopt;
}

} // namespace quadc::sema

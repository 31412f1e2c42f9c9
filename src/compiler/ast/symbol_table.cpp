// Prints the symbol table.
#include "ast/print.h"

#include "support/json.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::ast {
namespace {

/// In the order of lang::SymbolKind.
constexpr std::array<std::string_view, 6> symbol_kind_names{"variable", "parameter", "static",
                                                            "constant", "function",  "type"};

std::string type_text(const Tree& tree, const lang::Symbol& symbol) {
    if (symbol.kind == lang::SymbolKind::Type && tree.types.is_record(symbol.type)) {
        const auto field_text = [&](const lang::Field& field) {
            return fmt::format("{}: {}", tree.names[field.name], tree.types.name(field.type));
        };
        return "record {" + joined(tree.types.record(symbol.type).fields, ", ", field_text) + "}";
    }
    if (symbol.kind != lang::SymbolKind::Function) {
        return tree.types.name(symbol.type) + (symbol.is_reference ? "&" : "");
    }
    const std::string parameters = joined(symbol.parameters, ", ", [&](TypeId type) { return tree.types.name(type); });
    return fmt::format("{}({})", tree.types.name(symbol.type), parameters);
}

std::string value_text(const lang::Symbol& symbol) {
    if (!symbol.is_permanent() || !lang::is_arithmetic(symbol.type)) {
        return "";
    }
    return symbol.values.empty() ? "0" : number_text(symbol.values.front().value);
}

} // namespace

std::vector<const lang::Symbol*> declared_symbols(const Tree& tree) {
    std::vector<const lang::Symbol*> symbols;
    for (const SymbolId id : IdRange<SymbolId>{tree.symbols.size()}) {
        if (tree[id].scope != lang::outside_scope) {
            symbols.push_back(&tree[id]);
        }
    }
    std::ranges::stable_sort(symbols, {}, &lang::Symbol::scope);
    return symbols;
}

std::string print_symbols(const Tree& tree, const Source& source, Format format) {
    constexpr std::string_view row = "{:>5} {:>5}  {:<16} {:<10} {}{}{}\n";
    std::string text = fmt::format(row, "scope", "line", "name", "kind", "type", "", "");
    Json list = Json::array();
    for (const lang::Symbol* symbol : declared_symbols(tree)) {
        const std::string_view name = tree.names[symbol->name];
        const std::string_view kind = symbol_kind_names[static_cast<std::size_t>(symbol->kind)];
        const std::string type = type_text(tree, *symbol);
        const std::string value = value_text(*symbol);
        const int line = source.line_of(symbol->range.begin);
        if (format == Format::Json) {
            list.push_back({{"name", name},
                            {"kind", kind},
                            {"type", type},
                            {"scope", symbol->scope},
                            {"line", line},
                            {"begin", symbol->range.begin},
                            {"end", symbol->range.end},
                            {"value", value.empty() ? Json() : Json(value)}});
        } else {
            text += fmt::format(row, symbol->scope, line, name, kind, type, value.empty() ? "" : " = ", value);
        }
    }
    return format == Format::Json ? json_text({{"symbols", std::move(list)}}) : text;
}

} // namespace quadc::ast

// Works out the scopes from the ranges of the statements that open them, since the symbol table does not keep them.
#include "machines/debug/scopes.h"

#include <algorithm>
#include <map>

namespace quadc::machines::debug {
namespace {

bool covers(Range range, Offset position) {
    return position >= range.begin && position < range.end;
}

bool opens_scope(const ast::Stmt& statement) {
    const auto* block = statement.as<ast::Block>();
    const auto* loop = statement.as<ast::Loop>();
    return (block != nullptr && block->is_scope) || (loop != nullptr && loop->start) ||
           statement.as<ast::Arm>() != nullptr;
}

} // namespace

Scopes::Scopes(const ast::Tree& tree) : tree_(tree) {
    collect_variables(collect_scopes());
}

std::vector<Range> Scopes::collect_scopes() {
    std::vector<Range> scopes;
    for (std::size_t index = 0; index < tree_.statements.size(); ++index) {
        const ast::Stmt& statement = tree_[ast::StmtId(ast::first_statement_id + index)];
        if (const auto* definition = statement.as<ast::Function>(); definition != nullptr && definition->body) {
            const ast::Declarator& heading = tree_[definition->heading];
            const Range body = tree_[definition->body].range;
            Function function{heading.symbol,
                              heading.range.begin,
                              {std::min(heading.range.begin, body.begin), std::max(statement.range.end, body.end)}};
            for (const ast::Declarator& parameter : tree_.declarators.in(definition->parameters)) {
                function.parameters.push_back(parameter.symbol);
            }
            scopes.push_back(function.range);
            functions_.push_back(std::move(function));
        } else if (opens_scope(statement)) {
            scopes.push_back(statement.range);
        }
    }
    return scopes;
}

/// One sweep over the source, with a stack of the scopes that are open.
void Scopes::collect_variables(std::vector<Range> scopes) {
    for (const lang::SymbolId id : IdRange<lang::SymbolId>{tree_.symbols.size()}) {
        const lang::Symbol& symbol = tree_[id];
        const bool has_value = symbol.kind != lang::SymbolKind::Function && symbol.kind != lang::SymbolKind::Type;
        const bool is_in_prototype = symbol.owner && !tree_[symbol.owner].is_defined;
        if (has_value && symbol.name && symbol.scope != lang::outside_scope && !is_in_prototype) {
            variables_.push_back({id, symbol.range, symbol.scope == lang::global_scope});
        }
    }
    std::ranges::stable_sort(variables_, {}, [](const Variable& variable) { return variable.extent.begin; });
    std::ranges::sort(scopes, [](Range a, Range b) { return a.begin != b.begin ? a.begin < b.begin : a.end > b.end; });
    std::vector<Range> open;
    auto next = scopes.begin();
    for (Variable& variable : variables_) {
        for (; next != scopes.end() && next->begin <= variable.extent.begin; ++next) {
            open.push_back(*next);
        }
        while (!open.empty() && !covers(open.back(), variable.extent.begin)) {
            open.pop_back();
        }
        variable.extent.end = open.empty() ? variable.extent.begin : open.back().end;
    }
}

const Scopes::Function* Scopes::function_at(Offset position) const {
    const Function* innermost = nullptr;
    const auto length = [](const Function& function) { return function.range.end - function.range.begin; };
    for (const Function& function : functions_) {
        if (covers(function.range, position) && (innermost == nullptr || length(function) < length(*innermost))) {
            innermost = &function;
        }
    }
    return innermost;
}

const Scopes::Function* Scopes::function_named(std::string_view name) const {
    const auto found = std::ranges::find_if(
        functions_, [&](const Function& function) { return tree_.names[tree_[function.symbol].name] == name; });
    return found != functions_.end() ? &*found : nullptr;
}

std::vector<lang::SymbolId> Scopes::visible_at(Offset position) const {
    std::map<lang::NameId, lang::SymbolId> meanings;
    for (const Variable& variable : variables_) {
        if (variable.is_global) {
            meanings.try_emplace(tree_[variable.symbol].name, variable.symbol);
        } else if (covers(variable.extent, position)) {
            meanings[tree_[variable.symbol].name] = variable.symbol;
        }
    }
    std::vector<lang::SymbolId> visible;
    for (const Variable& variable : variables_) {
        const auto meaning = meanings.find(tree_[variable.symbol].name);
        if (meaning != meanings.end() && meaning->second == variable.symbol) {
            visible.push_back(variable.symbol);
        }
    }
    return visible;
}

} // namespace quadc::machines::debug

// Adds globals, strings and the declarations of functions to the module.
#include "lower/program.h"

#include "ir/link.h"

namespace quadc::lower {

Program::Program(const ast::Tree& tree, const Source& source, const lang::Dialect& dialect, const Options& options)
    : tree(tree), source(source), dialect(dialect), is_checked(options.is_checked), locations(tree.symbols.size()) {
    if (options.prelude != nullptr) {
        import_helpers(*options.prelude);
    }
}

void Program::import_helpers(const ir::Module& prelude) {
    ir::Importer importer(module, prelude, [](const ir::Function&) { return false; });
    for (const SymbolId id : locations.ids()) {
        if (tree[id].is_helper) {
            locations[id] = importer.import(prelude.find_defined(tree.names[tree[id].name]));
        }
    }
}

/// The checks need a spare cell after each object. Otherwise only an empty one gets it, to have an address of its own.
ir::Object Program::object_for(const Symbol& symbol) const {
    const std::int64_t cells = tree.types[symbol.type].cells;
    return {std::string(tree.names[symbol.name]), tree.types.in_memory(symbol.type),
            is_checked || cells == 0 ? cells + 1 : cells};
}

void Program::define_permanent(SymbolId id) {
    const Symbol& symbol = tree[id];
    const bool is_constant = symbol.kind == lang::SymbolKind::Constant;
    if (is_constant && !tree.types.is_array(symbol.type)) {
        locations[id] =
            symbol.values.empty() ? Operand::zero(tree.types.in_register(symbol.type)) : symbol.values[0].value;
    } else {
        locations[id] = module.globals.add({object_for(symbol), is_constant, symbol.values});
    }
}

ir::FunctionId Program::function(SymbolId id) {
    if (locations[id].is_none()) {
        const Symbol& symbol = tree[id];
        ir::Function declaration{std::string(tree.names[symbol.name]), tree.types.in_register(symbol.type),
                                 symbol.range.begin};
        for (const TypeId parameter : symbol.parameters) {
            declaration.parameters.push_back(declaration.add_temp(tree.types.in_register(parameter)));
        }
        locations[id] = module.functions.add(std::move(declaration));
    }
    return locations[id].function();
}

ir::FunctionId Program::routine(ir::Routine routine) {
    ir::FunctionId& id = routines_[static_cast<std::size_t>(routine)];
    if (!id) {
        id = module.declare(routine);
    }
    return id;
}

Operand Program::string(const std::string& text) {
    ir::GlobalId& id = strings_[text];
    if (!id) {
        id = module.add_string(text);
    }
    return id;
}

} // namespace quadc::lower

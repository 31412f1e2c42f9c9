// Adds globals, strings and the declarations of functions to the module.
#include "lower/program.h"

#include "ir/link.h"
#include "support/text.h"

namespace quadc::lower {
namespace {

/// A grammar may allow any characters in a name, but quadruples and assembly do not. The printers make names unique.
std::string plain_name(std::string_view name) {
    std::string plain(name);
    const auto is_letter = [](char byte) { return (byte | ' ') >= 'a' && (byte | ' ') <= 'z'; };
    for (char& byte : plain) {
        byte = is_letter(byte) || is_digit(byte) || byte == '.' ? byte : '_';
    }
    return is_letter(plain.front()) || plain.front() == '_' ? plain : "_" + plain;
}

} // namespace

std::string part_name(std::string_view name, lang::Elements elements, ir::Type element) {
    return elements.size() == 1 ? plain_name(name) : plain_name(name).append(".").append(ir::name_of(element));
}

Program::Program(const ast::Tree& tree, const Source& source, const lang::Dialect& dialect, const Options& options)
    : tree(tree), source(source), dialect(dialect), is_checked(options.is_checked), frames(tree, is_checked),
      locations(tree.symbols.size()), functions_(tree.symbols.size()) {
    if (options.prelude != nullptr) {
        import_helpers(*options.prelude);
    }
}

void Program::import_helpers(const ir::Module& prelude) {
    ir::Importer importer(module, prelude, [](const ir::Function&) { return false; });
    for (const SymbolId id : functions_.ids()) {
        if (tree[id].is_helper) {
            functions_[id] = importer.import(prelude.find_defined(tree.names[tree[id].name]));
        }
    }
}

/// The checks need a spare cell after each object. Otherwise only an empty one gets it, to have an address of its own.
ir::Object Program::object_for(std::string_view name, const lang::Layout& layout, ir::Type element) const {
    const std::int64_t cells = layout.cells[element];
    return {part_name(name, layout.elements, element), element, is_checked || cells == 0 ? cells + 1 : cells};
}

/// Every target starts at `main`, so the entry point has that name, and no other function has it.
std::string Program::name_of(const Symbol& symbol) const {
    std::string name = plain_name(tree.names[symbol.name]);
    if (symbol.kind != lang::SymbolKind::Function) {
        return name;
    }
    if (symbol.owner) {
        return plain_name(tree.names[tree[symbol.owner].name]) + "." + name;
    }
    return symbol.is_entry ? "main" : name == "main" ? "main.1" : name;
}

ir::Type Program::result_of(const Symbol& function) const {
    if (function.is_entry && function.type == lang::void_type) {
        return ir::Type::I32;
    }
    return tree.types.is_aggregate(function.type) ? ir::Type::Void : tree.types.in_register(function.type);
}

bool Program::needs_memory(const Symbol& symbol) const {
    return tree.types.is_aggregate(symbol.type) || symbol.is_address_taken || symbol.is_captured || is_checked;
}

void Program::define_permanent(SymbolId id) {
    const Symbol& symbol = tree[id];
    const lang::Types& types = tree.types;
    const bool is_constant = symbol.kind == lang::SymbolKind::Constant;
    if (is_constant && !types.is_aggregate(symbol.type)) {
        locations[id][types.in_memory(symbol.type)] =
            symbol.values.empty() ? Operand::zero(types.in_register(symbol.type)) : symbol.values[0].value;
        return;
    }
    const lang::Layout& layout = types[symbol.type].layout;
    for (const ir::Type element : layout.elements) {
        locations[id][element] =
            module.globals.add({object_for(tree.names[symbol.name], layout, element), is_constant});
    }
    for (const auto [number, value] : symbol.values) {
        const lang::Component cell = types.scalar_at(symbol.type, number);
        const ir::Type element = types.in_memory(cell.type);
        module.globals[locations[id][element].global()].initial.push_back(
            {static_cast<std::uint32_t>(cell.offsets[element]), value});
    }
}

ir::FunctionId Program::function(SymbolId id) {
    if (functions_[id]) {
        return functions_[id];
    }
    const Symbol& symbol = tree[id];
    ir::Function declaration{name_of(symbol), result_of(symbol), symbol.range.begin};
    const auto add_parameters = [&](ir::Type type, int count) {
        for (int added = 0; added < count; ++added) {
            declaration.parameters.push_back(declaration.add_temp(type));
        }
    };
    add_parameters(ir::Type::Ptr, frames.layout(symbol.owner).elements.size());
    add_parameters(ir::Type::Ptr, tree.types.is_aggregate(symbol.type) ? tree.types.elements(symbol.type).size() : 0);
    for (const TypeId parameter : symbol.parameters) {
        add_parameters(tree.types.in_register(parameter), tree.types.elements(parameter).size());
    }
    return functions_[id] = module.functions.add(std::move(declaration));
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

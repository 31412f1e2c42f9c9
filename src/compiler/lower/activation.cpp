// Receives parameters, allocates variables, follows access links, and loads, stores and copies.
#include "lower/activation.h"

#include <algorithm>

namespace quadc::lower {
namespace {

Places places_at(const Addresses& addresses, lang::Elements elements, const lang::CellCounts& offsets = {}) {
    Places places;
    for (const ir::Type element : elements) {
        places[element] = {addresses[element], cell_number(offsets[element]), element};
    }
    return places;
}

} // namespace

void Activation::enter(SymbolId function, ast::DeclaratorList parameters) {
    const Symbol& symbol = tree_[function];
    const lang::Elements parent_frame = program_.frames.layout(symbol.owner).elements;
    function_ = function;
    link_ = receive_addresses(parent_frame, "link");
    frame_ = add_objects("frame", program_.frames.layout(function));
    program_.locations[function] = frame_;
    if (symbol.saves_link) {
        save(function, link_, parent_frame);
    }
    if (symbol.result && is_indirect(tree_[symbol.result], types_)) {
        receive(symbol.result);
    } else if (symbol.result) {
        allocate(symbol.result);
    }
    for (const ast::Declarator& parameter : tree_.declarators.in(parameters)) {
        receive(parameter.symbol);
    }
}

Addresses Activation::receive_addresses(lang::Elements elements, std::string_view name) {
    ir::Function& function = code_.function();
    Addresses addresses;
    for (const ir::Type element : elements) {
        function.parameters.push_back(function.add_variable(ir::Type::Ptr, part_name(name, elements, element)));
        addresses[element] = function.parameters.back();
    }
    return addresses;
}

void Activation::receive(SymbolId parameter) {
    const Symbol& symbol = tree_[parameter];
    if (is_indirect(symbol, types_)) {
        program_.locations[parameter] = receive_addresses(types_.elements(symbol.type), tree_.names[symbol.name]);
        if (symbol.is_captured) {
            save(parameter, program_.locations[parameter], types_.elements(symbol.type));
        }
        return;
    }
    ir::Function& function = code_.function();
    const ir::TempId received = function.add_variable(types_.in_register(symbol.type), program_.name_of(symbol));
    function.parameters.push_back(received);
    if (program_.needs_memory(symbol)) {
        allocate(parameter);
        store(place_of(parameter), received);
    } else {
        program_.locations[parameter][types_.in_memory(symbol.type)] = received;
    }
}

void Activation::allocate(SymbolId variable) {
    const Symbol& symbol = tree_[variable];
    Addresses& location = program_.locations[variable];
    if (!program_.needs_memory(symbol)) {
        location[types_.in_memory(symbol.type)] =
            code_.function().add_variable(types_.in_register(symbol.type), program_.name_of(symbol));
        return;
    }
    if (!symbol.is_captured) {
        location = add_objects(tree_.names[symbol.name], types_[symbol.type].layout);
    }
    announce(places_of(variable, types_.elements(symbol.type)), symbol.type);
}

Places Activation::allocate_unnamed(TypeId type, std::string_view purpose) {
    const Places places = places_at(add_objects(purpose, types_[type].layout), types_.elements(type));
    announce(places, type);
    return places;
}

Addresses Activation::add_objects(std::string_view name, const lang::Layout& layout) {
    Addresses addresses;
    for (const ir::Type element : layout.elements) {
        addresses[element] = code_.function().locals.add(program_.object_for(name, layout, element));
    }
    return addresses;
}

/// Tells the run-time checks of a new variable.
void Activation::announce(const Places& places, TypeId type) {
    if (program_.is_checked) {
        for (const ir::Type element : types_.elements(type)) {
            checks_.local(address(places[element]), element, types_[type].layout.cells[element]);
        }
    }
}

Places Activation::places_of(SymbolId variable, lang::Elements wanted) {
    const Symbol& symbol = tree_[variable];
    if (symbol.is_captured && !is_indirect(symbol, types_)) {
        return places_in_frame(variable, wanted);
    }
    if (symbol.is_captured && symbol.owner != function_ && !wanted.empty()) {
        const Operand pointers = frame_of(symbol.owner, lang::Elements(ir::Type::Ptr))[ir::Type::Ptr];
        return places_at(saved(variable, pointers, wanted), wanted);
    }
    Places places = places_at(program_.locations[variable], wanted);
    if (!wanted.empty() && has_no_address(variable)) {
        places[*wanted] = place_of(variable);
    }
    return places;
}

bool Activation::has_no_address(SymbolId variable) const {
    const Symbol& symbol = tree_[variable];
    if (symbol.is_captured || symbol.is_reference || types_.is_aggregate(symbol.type)) {
        return false;
    }
    const Operand base = program_.locations[variable][*types_.elements(symbol.type)];
    return !base.is_global() && !base.is_local();
}

/// The run-time checks find a variable's extent from the base of an access, so for them the base is its own address.
Places Activation::places_in_frame(SymbolId variable, lang::Elements wanted) {
    Places places = places_at(frame_of(tree_[variable].owner, wanted), wanted, program_.frames.offsets(variable));
    if (program_.is_checked) {
        for (const ir::Type element : wanted) {
            places[element] = {address(places[element]), Operand::integer(0), element};
        }
    }
    return places;
}

Place Activation::place_of(SymbolId scalar) {
    const TypeId type = tree_[scalar].type;
    const lang::Elements element = types_.elements(type);
    if (has_no_address(scalar)) {
        return {program_.locations[scalar][*element], {}, types_.in_register(type)};
    }
    return places_of(scalar, element)[*element];
}

/// The frame of the present function or of one around it. Each level beyond the parent costs a load.
Addresses Activation::frame_of(SymbolId function, lang::Elements wanted) {
    if (function == function_ || wanted.empty()) {
        return frame_;
    }
    Addresses frame = link_;
    for (SymbolId reached = tree_[function_].owner; reached != function; reached = tree_[reached].owner) {
        const bool is_last = tree_[reached].owner == function;
        frame = saved(reached, frame[ir::Type::Ptr], is_last ? wanted : lang::Elements(ir::Type::Ptr));
    }
    return frame;
}

std::vector<Operand> Activation::link_for(SymbolId callee) {
    const SymbolId parent = tree_[callee].owner;
    const lang::Elements elements = program_.frames.layout(parent).elements;
    const Addresses frame = frame_of(parent, elements);
    std::vector<Operand> link;
    for (const ir::Type element : elements) {
        link.push_back(frame[element]);
    }
    return link;
}

/// The program cannot misuse these cells, so they need no run-time checks.
void Activation::save(SymbolId symbol, const Addresses& addresses, lang::Elements elements) {
    for (const ir::Type element : elements) {
        const Operand cell = cell_number(program_.frames.offsets(symbol)[element]);
        code_.emit({Op::Store, ir::Type::Ptr, frame_[ir::Type::Ptr], cell, addresses[element]});
    }
}

Addresses Activation::saved(SymbolId symbol, Operand frame_pointers, lang::Elements wanted) {
    Addresses addresses;
    for (const ir::Type element : wanted) {
        const Operand cell = cell_number(program_.frames.offsets(symbol)[element]);
        addresses[element] = code_.compute({Op::Load, ir::Type::Ptr, frame_pointers, cell});
    }
    return addresses;
}

Operand Activation::load(const Place& place) {
    if (!place.is_in_memory()) {
        return place.base;
    }
    checks_.access(Check::Read, place.base, place.index, place.element);
    return code_.compute({Op::Load, place.element, place.base, place.index});
}

void Activation::store(const Place& place, Operand value) {
    if (place.is_in_memory()) {
        checks_.access(Check::Write, place.base, place.index, place.element);
        code_.emit({Op::Store, place.element, place.base, place.index, value});
    } else {
        code_.emit({Op::Copy, place.element, value, {}, place.base});
    }
}

Operand Activation::address(const Place& place) {
    return place.index.is_int(0) ? place.base : code_.compute({Op::Address, place.element, place.base, place.index});
}

/// Equivalent types can differ in size, and then the copy ends where either of them does.
void Activation::copy(const Places& to, TypeId type, const Places& from, TypeId source_type) {
    for (const ir::Type element : types_.elements(type)) {
        const std::int64_t count =
            std::min(types_[type].layout.cells[element], types_[source_type].layout.cells[element]);
        if (count > 0) {
            copy_cells(to[element], from[element], count);
        }
    }
}

/// A few cells get a load and a store each, and many get a loop.
void Activation::copy_cells(const Place& to, const Place& from, std::int64_t count) {
    constexpr std::int64_t longest_unrolled = 8;
    if (program_.is_checked) {
        checks_.copy(address(to), address(from), to.element, count);
    }
    const auto copy_cell = [&](Operand offset) {
        const Operand value = code_.compute({Op::Load, to.element, from.base, code_.sum(from.index, offset)});
        code_.emit({Op::Store, to.element, to.base, code_.sum(to.index, offset), value});
    };
    code_.for_each_cell(0, count, longest_unrolled, copy_cell);
}

} // namespace quadc::lower

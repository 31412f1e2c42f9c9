// Where the variables are while one function runs: in temporaries, in its activation record, in the activation record
// of an enclosing function, or in static storage (Dragon book, sections 7.2 and 7.3).
#pragma once

#include "lower/checks.h"

namespace quadc::lower {

/// Where a scalar is kept, or where an array begins.
struct Place {
    Operand base;    ///< an address, or the temporary that is the variable
    Operand index{}; ///< counts cells; nothing for a temporary
    ir::Type element = ir::Type::I32;

    bool is_in_memory() const { return !index.is_none(); }
};

/// An aggregate has a place for each of its element types: see lang/layout.h.
using Places = lang::PerElement<Place>;

class Activation {
public:
    Activation(Program& program, Code& code, Checks& checks)
        : program_(program), tree_(program.tree), types_(program.tree.types), code_(code), checks_(checks) {}

    /// Emits the start of a function. Its parameters are the access link, the addresses for an aggregate result, and
    /// then those of the source.
    void enter(SymbolId function, ast::DeclaratorList parameters);

    /// Gives a local variable its storage, where its declaration is reached.
    void allocate(SymbolId variable);

    /// Storage for an aggregate that has no name.
    Places allocate_unnamed(TypeId type, std::string_view purpose);

    /// Only the places for the wanted element types are filled in.
    Places places_of(SymbolId variable, lang::Elements wanted);
    Place place_of(SymbolId scalar);

    /// Whether a variable is a scalar that a temporary or a number stands for, as most variables are.
    bool has_no_address(SymbolId variable) const;

    /// The access link that a call of the function must pass, which is empty unless it is nested.
    std::vector<Operand> link_for(SymbolId callee);

    Operand load(const Place& place);
    void store(const Place& place, Operand value);
    Operand address(const Place& place);

    /// Copies a whole aggregate. Its cells need not have values.
    void copy(const Places& to, TypeId type, const Places& from, TypeId source_type);

private:
    Addresses receive_addresses(lang::Elements elements, std::string_view name);
    void receive(SymbolId parameter);
    void save(SymbolId symbol, const Addresses& addresses, lang::Elements elements);
    Addresses saved(SymbolId symbol, Operand frame_pointers, lang::Elements wanted);
    Places places_in_frame(SymbolId variable, lang::Elements wanted);
    Addresses frame_of(SymbolId function, lang::Elements wanted);
    Addresses add_objects(std::string_view name, const lang::Layout& layout);
    void announce(const Places& places, TypeId type);
    void copy_cells(const Place& to, const Place& from, std::int64_t count);

    Program& program_;
    const ast::Tree& tree_;
    const lang::Types& types_;
    Code& code_;
    Checks& checks_;
    SymbolId function_;
    Addresses frame_;
    Addresses link_;
};

} // namespace quadc::lower

// The source's variables in a running program: finds them by name, and reads them from the machine's memory.
// It needs code that no pass has changed, in which each variable stays in one place.
#pragma once

#include "compiler/debug_info.h"
#include "machines/debug/breakpoints.h"
#include "machines/debug/call_stack.h"
#include "machines/debug/scopes.h"

namespace quadc::machines::debug {

/// Thrown with a sentence that says why a variable cannot be shown.
struct Unavailable {
    std::string reason;
};

/// A `depth` is an index into the call stack's activations. Names are looked up where that activation stands.
class Variables {
public:
    Variables(const compiler::DebugInfo& info, const Subject& subject, const Listing& listing, const CallStack& stack)
        : info_(info), types_(info.tree.types), scopes_(info.tree), subject_(subject), listing_(listing),
          stack_(stack) {}

    /// Whether the expression begins with the name of a variable that is visible.
    bool knows(std::string_view expression, std::size_t depth) const;

    /// An expression is a variable with any indices and fields after it, such as "grid[i][2]" or "today.month".
    /// Both throw Unavailable.
    std::string show(std::string_view expression, std::size_t depth) const;
    Watch watch(std::string_view expression, std::size_t depth) const;

    /// A line for each visible variable.
    std::string show_all(std::size_t depth) const;

    /// As in "gcd(a = 12, b = 8)". Nothing if the activation is not of one of the source's functions.
    std::optional<std::string> show_call(std::size_t depth) const;

    /// The first instruction of the function of that name at which its parameters have their values.
    std::optional<std::size_t> body_of(std::string_view function) const;

private:
    /// A variable, or a part of one. As in the quadruples, it has an address for each of its element types.
    struct Object {
        lang::TypeId type;
        lang::PerElement<Address> addresses{};
        std::optional<std::int32_t> constant{}; ///< the bits of a constant that is not in memory
        std::optional<std::size_t> depth{};     ///< of the activation whose frame holds it
    };

    Offset position_at(std::size_t depth) const;
    lang::SymbolId find(std::string_view name, std::size_t depth) const;
    std::size_t depth_of_owner(lang::SymbolId variable, std::size_t depth) const;
    Object locate(lang::SymbolId variable, std::size_t depth) const;
    const codegen::Storage* storage_of(const lower::Home& home, ir::Operand base) const;
    Object evaluate(std::string_view& text, std::size_t depth, int nesting) const;
    Object evaluate_whole(std::string_view expression, std::size_t depth) const;
    std::int64_t read_index(std::string_view& text, std::size_t depth, int nesting) const;
    Object element_of(const Object& array, std::int64_t index) const;
    Object field_of(const Object& record, const lang::Field& field) const;

    Address size_of(ir::Type element) const;
    std::int32_t read(Address address, ir::Type element) const;
    std::int32_t read(const Object& scalar) const;
    std::string show_scalar(lang::TypeId type, std::int32_t bits) const;
    std::string show(const Object& object, int& room) const;
    std::string show_variable(lang::SymbolId variable, std::size_t depth, int room) const;

    const compiler::DebugInfo& info_;
    const lang::Types& types_;
    Scopes scopes_;
    const Subject& subject_;
    const Listing& listing_;
    const CallStack& stack_;
};

} // namespace quadc::machines::debug

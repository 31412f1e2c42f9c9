// Fills the sections of an Object in the order of the source, and defines labels at the place that has been reached.
#pragma once

#include "machines/riscv/object.h"

#include <map>
#include <string>
#include <vector>

namespace quadc::machines::riscv {

class ObjectBuilder {
public:
    ObjectBuilder(Width width, Diagnostics& diagnostics);

    Object& object() { return object_; }
    const Section& section() const { return object_.sections[current_]; }

    /// Switches to a section. The kind matters only if the section is new.
    void enter(const std::string& name, Section::Kind kind, bool is_mergeable = false);
    void enter_previous() { enter(previous_); }
    void push_section() { saved_.push_back(current_); }
    bool pop_section();

    void define(SymbolName name, Range range);

    /// Defines a label for ".", the current place.
    SymbolName define_here();

    /// `left - right`, if both are labels that are already defined in one section of data.
    std::optional<std::int64_t> distance(SymbolName left, SymbolName right) const;

    void emit(Statement statement, const Expression& hole = {});

    /// The labels just before the padding move past it if `moves_labels` is set. Code is never padded.
    void align(std::uint64_t boundary, bool moves_labels, Range place);
    void add_data(std::string bytes, std::uint64_t repeats, Range place);
    void add_hole(const Expression& expression, std::size_t size);

    /// The label of the entry of the global offset table that holds an address.
    Expression table_entry(const Expression& address, std::size_t size);

private:
    void enter(std::size_t index);
    std::size_t find_section(const std::string& name, Section::Kind kind, bool is_mergeable);
    Section& data_section(Range place);
    bool reserve(Section& section, std::uint64_t bytes, Range place);

    Diagnostics& diagnostics_;
    Object object_;
    std::map<std::string, std::size_t> sections_by_name_;
    std::size_t current_ = 0;
    std::size_t previous_ = 0;
    std::vector<std::size_t> saved_;
    std::vector<Symbol*> unplaced_; ///< the labels of what comes next
    std::unordered_map<SymbolName, SymbolName, SymbolName::Hash> table_entries_;
    std::uint32_t unnamed_labels_ = 0;
    std::uint64_t data_bytes_ = 0;
    std::uint64_t most_data_bytes_;
};

} // namespace quadc::machines::riscv

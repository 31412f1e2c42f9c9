// Keeps the current section and its location counter.
#include "machines/riscv/object_builder.h"

#include "machines/riscv/messages.h"

#include <algorithm>
#include <utility>

namespace quadc::machines::riscv {
namespace {

/// The data must stay below 2 GiB, and on RV32 the stack must too. Only what a program touches counts against its
/// memory.
constexpr std::uint64_t data_limit(Width width) {
    return std::uint64_t{width == Width::Bits64 ? 1760U : 1200U} << 20;
}

} // namespace

ObjectBuilder::ObjectBuilder(Width width, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), object_(diagnostics), most_data_bytes_(data_limit(width)) {
    find_section(".text", Section::Kind::Code, false);
    find_section(".data", Section::Kind::Data, false);
    find_section(".bss", Section::Kind::Zeros, false);
}

std::size_t ObjectBuilder::find_section(const std::string& name, Section::Kind kind, bool is_mergeable) {
    const auto [entry, is_new] = sections_by_name_.try_emplace(name, object_.sections.size());
    if (is_new) {
        object_.sections.push_back({name, kind, is_mergeable});
    }
    return entry->second;
}

void ObjectBuilder::enter(const std::string& name, Section::Kind kind, bool is_mergeable) {
    enter(find_section(name, kind, is_mergeable));
}

void ObjectBuilder::enter(std::size_t index) {
    previous_ = std::exchange(current_, index);
    unplaced_.clear();
}

bool ObjectBuilder::pop_section() {
    if (saved_.empty()) {
        return false;
    }
    enter(saved_.back());
    saved_.pop_back();
    return true;
}

void ObjectBuilder::define(SymbolName name, Range range) {
    const std::uint64_t offset = section().kind == Section::Kind::Code ? section().code.size() : section().size;
    unplaced_.push_back(object_.symbols.define(name, range, {current_, offset}));
}

SymbolName ObjectBuilder::define_here() {
    const SymbolName name{".", ++unnamed_labels_};
    define(name, {});
    return name;
}

std::optional<std::int64_t> ObjectBuilder::distance(SymbolName left, SymbolName right) const {
    const Symbol* to = object_.symbols.find(left);
    const Symbol* from = object_.symbols.find(right);
    if (to == nullptr || from == nullptr || to->alias || from->alias || to->section != from->section ||
        object_.sections[to->section].kind == Section::Kind::Code) {
        return std::nullopt;
    }
    return to->offset - from->offset;
}

void ObjectBuilder::emit(Statement statement, const Expression& hole) {
    if (statement.relocation != Relocation::None) {
        statement.expression = object_.expressions.size();
        object_.expressions.push_back(hole);
    }
    object_.sections[current_].code.push_back(statement);
    unplaced_.clear();
}

/// Instructions are not kept as bytes, so data that stands among them, such as a jump table, goes to a section of its
/// own. Its labels go with it.
Section& ObjectBuilder::data_section(Range place) {
    if (section().kind != Section::Kind::Code) {
        return object_.sections[current_];
    }
    const std::size_t index = find_section("data in " + section().name, Section::Kind::ReadOnly, false);
    Section& data = object_.sections[index];
    std::vector<Statement>& code = object_.sections[current_].code;
    if (code.empty() || code.back().instruction.op != Op::Data) {
        code.push_back({{Op::Data}, place});
        data.alignment = sizeof(std::uint64_t);
        data.size += (0 - data.size) % data.alignment;
    }
    for (Symbol* label : unplaced_) {
        *label = {index, data.size};
    }
    return data;
}

bool ObjectBuilder::reserve(Section& section, std::uint64_t bytes, Range place) {
    if (bytes > most_data_bytes_ - data_bytes_) {
        diagnostics_.error(place, messages::data_past_limit, most_data_bytes_ >> 20);
        return false;
    }
    data_bytes_ += bytes;
    section.size += bytes;
    return true;
}

void ObjectBuilder::align(std::uint64_t boundary, bool moves_labels, Range place) {
    Section& here = object_.sections[current_];
    if (here.kind == Section::Kind::Code) {
        return;
    }
    data_bytes_ = std::min(data_bytes_ + (boundary > here.alignment ? boundary : 0), most_data_bytes_);
    here.alignment = std::max(here.alignment, boundary);
    reserve(here, (0 - here.size) % boundary, place);
    for (Symbol* label : unplaced_) {
        label->offset = moves_labels ? here.size : label->offset;
    }
    unplaced_.resize(moves_labels ? unplaced_.size() : 0);
}

void ObjectBuilder::add_data(std::string bytes, std::uint64_t repeats, Range place) {
    Section& data = data_section(place);
    unplaced_.clear();
    const bool holds_zeros = data.kind == Section::Kind::Zeros || data.kind == Section::Kind::SmallZeros;
    if (holds_zeros && bytes.find_first_not_of('\0') != std::string::npos) {
        diagnostics_.error(place, messages::data_in_zeros, data.name);
    }
    const std::uint64_t offset = data.size;
    if (reserve(data, std::min(repeats, most_data_bytes_ + 1) * bytes.size(), place)) {
        data.data.add(offset, std::move(bytes), repeats);
    }
}

void ObjectBuilder::add_hole(const Expression& expression, std::size_t size) {
    Section& data = data_section(expression.range);
    unplaced_.clear();
    data.holes.push_back({data.data.add_hole(data.size), size, expression});
    reserve(data, size, expression.range);
}

Expression ObjectBuilder::table_entry(const Expression& address, std::size_t size) {
    const auto [entry, is_new] = table_entries_.try_emplace(address.added);
    if (is_new || address.constant != 0) {
        const std::size_t index = find_section(".got", Section::Kind::Table, false);
        Section& table = object_.sections[index];
        const SymbolName label{".", ++unnamed_labels_};
        object_.symbols.define(label, {}, {index, table.size});
        table.holes.push_back({table.data.add_hole(table.size), size, address});
        table.alignment = size;
        reserve(table, size, address.range);
        entry->second = label;
    }
    const Expression result{.range = address.range, .added = entry->second};
    if (address.constant != 0) {
        table_entries_.erase(entry); // only the entry for a symbol by itself is used again
    }
    return result;
}

} // namespace quadc::machines::riscv

// Lays out code and data, and fills the holes that labels leave.
#include "machines/mips/object_code.h"

#include "machines/mips/messages.h"
#include "support/limits.h"

#include <algorithm>

namespace quadc::machines::mips {
namespace {

/// Each stretch of data that begins at a new address may touch two more pages than its size needs.
constexpr std::uint64_t bytes_lost_by_moving = 1 << 17;

Word part_of(Word whole, Part part) {
    switch (part) {
    case Part::Target: return (whole - text_base) / 4;
    case Part::High: return whole >> 16;
    case Part::Low: return whole & 0xffff;
    case Part::HighOfSum: return (whole + 0x8000) >> 16;
    case Part::LowSigned: return static_cast<std::int16_t>(whole);
    default: return whole;
    }
}

} // namespace

void ObjectCode::emit(Instruction instruction) {
    program_.code.push_back(instruction);
    program_.map.places.push_back(place_);
}

void ObjectCode::emit(Instruction instruction, Part part, const Operand& whole) {
    if (whole.kind == Operand::Kind::Label) {
        holes_.push_back({part, instruction_count(), whole});
    }
    instruction.value = part_of(whole.value, part);
    emit(instruction);
}

void ObjectCode::define_in_code(const Operand& label) {
    define(label, address_of(instruction_count()));
}

void ObjectCode::move_data_to(Word address) {
    data_bytes_ += address != data_address_ ? bytes_lost_by_moving : 0;
    data_address_ = address;
    unplaced_.clear();
}

bool ObjectCode::reserve_data(std::uint64_t bytes, Range place) {
    if (data_bytes_ + bytes > memory_bytes || data_address_ + bytes >= kernel_base) {
        diagnostics_.error(place, messages::too_much_data);
        return false;
    }
    data_bytes_ += bytes;
    data_address_ += bytes;
    // Data that is put far above the heap does not move it.
    if (data_address_ < heap_base + memory_bytes) {
        program_.heap_start = std::max(program_.heap_start, (data_address_ + 7) & ~Word{7});
    }
    return true;
}

void ObjectCode::align_data(Word boundary, Range place) {
    const Word padding = (0 - data_address_) % boundary;
    if (padding > 0 && reserve_data(padding, place)) {
        for (Word* label : unplaced_) {
            *label = data_address_;
        }
    }
}

void ObjectCode::add_data(std::string bytes, Word repeats, Range place) {
    const Word address = data_address_;
    if (!reserve_data(std::uint64_t{repeats} * bytes.size(), place) || address == data_address_) {
        return;
    }
    unplaced_.clear();
    program_.data.add(address, std::move(bytes), repeats);
}

void ObjectCode::add_address(const Operand& label) {
    holes_.push_back({Part::WholeInData, program_.data.add_hole(data_address_), label});
    add_data(bytes_of(0, sizeof(Word)), 1, label.range);
}

void ObjectCode::fill(const Hole& hole) {
    const Word* found = labels_.find({hole.label.text, hole.label.scope});
    if (found == nullptr) {
        labels_.report_unknown(hole.label.text, hole.label.range);
        return;
    }
    const Word address = *found + hole.label.value;
    if (hole.part == Part::Target && address >= data_segment_base) {
        diagnostics_.error(hole.label.range, messages::label_of_data, hole.label.text);
    } else if (hole.part == Part::WholeInData) {
        program_.data.fill(hole.index, bytes_of(address, sizeof(Word)));
    } else {
        program_.code[hole.index].value = part_of(address, hole.part);
    }
}

/// A function begins at the program's start, at `main`, at a .globl label and wherever `jal` leads.
void ObjectCode::find_functions() {
    std::map<std::size_t, std::string_view> entries{{0, "(start)"}};
    const auto enter = [&](std::string_view name) {
        const auto found = program_.labels.find(name);
        if (found != program_.labels.end() && found->second < data_segment_base) {
            entries[part_of(found->second, Part::Target)] = name;
        }
    };
    std::ranges::for_each(globals_, enter);
    enter("main");
    for (const Hole& hole : holes_) {
        if (hole.part == Part::Target && program_.code[hole.index].op == Op::Jal) {
            enter(hole.label.text);
        }
    }
    for (const auto& [first, name] : entries) {
        program_.map.functions.push_back({std::string(name), first});
    }
}

Program ObjectCode::finish() {
    set_place({});
    emit({Op::End});
    for (const auto& [name, definition] : labels_.all()) {
        if (name.scope == 0) {
            program_.labels.emplace(name.text, definition.value);
        }
    }
    // After an error a label may be missing only because its line was not read.
    const bool is_whole = !diagnostics_.has_errors();
    for (const Hole& hole : holes_) {
        if (is_whole && diagnostics_.error_count() <= limits::errors_shown) {
            fill(hole);
        }
    }
    find_functions();
    return std::move(program_);
}

} // namespace quadc::machines::mips

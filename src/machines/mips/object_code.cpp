// Lays out code and data, and fills the holes that labels leave.
#include "machines/mips/object_code.h"

#include "machines/mips/messages.h"
#include "support/limits.h"
#include "support/text.h"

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

std::string bytes_of(Word value, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; value >>= 8) {
        bytes += static_cast<char>(value);
    }
    return bytes;
}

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

ObjectCode::Definition* ObjectCode::define(const Operand& label, Word address) {
    const auto [entry, is_new] = labels_.try_emplace({label.text, label.scope}, Definition{address, label.range});
    if (!is_new) {
        diagnostics_.error(label.range, messages::duplicate_label, label.text)
            .note(entry->second.range, messages::first_definition);
    }
    return &entry->second;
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
        for (Definition* label : unplaced_) {
            label->address = data_address_;
        }
    }
}

void ObjectCode::add_data(std::string bytes, Word repeats, Range place) {
    const Word address = data_address_;
    if (!reserve_data(std::uint64_t{repeats} * bytes.size(), place) || address == data_address_) {
        return;
    }
    unplaced_.clear();
    if (bytes.find_first_not_of('\0') == std::string::npos) {
        return;
    }
    DataRun* last = program_.data.empty() ? nullptr : &program_.data.back();
    if (repeats == 1 && last != nullptr && last->repeats == 1 && last->address + last->bytes.size() == address) {
        last->bytes += bytes;
    } else {
        program_.data.push_back({address, std::move(bytes), repeats});
    }
}

void ObjectCode::add_address(const Operand& label) {
    holes_.push_back({Part::WholeInData, program_.data.size(), label});
    program_.data.push_back({data_address_, ""});
    add_data(bytes_of(0, sizeof(Word)), 1, label.range);
}

void ObjectCode::fill(const Hole& hole) {
    const auto found = labels_.find({hole.label.text, hole.label.scope});
    if (found == labels_.end()) {
        report_unknown(hole.label);
        return;
    }
    const Word address = found->second.address + hole.label.value;
    if (hole.part == Part::Target && address >= data_segment_base) {
        diagnostics_.error(hole.label.range, messages::label_of_data, hole.label.text);
    } else if (hole.part == Part::WholeInData) {
        program_.data[hole.index].bytes = bytes_of(address, sizeof(Word));
    } else {
        program_.code[hole.index].value = part_of(address, hole.part);
    }
}

void ObjectCode::report_unknown(const Operand& label) {
    // An instruction may have two holes for one label.
    if (diagnostics_.has_errors() && diagnostics_.all().back().range == label.range) {
        return;
    }
    diagnostics_.error(label.range, label.text.starts_with('%') ? messages::unknown_parameter : messages::unknown_label,
                       label.text, did_you_mean(label.text, keys_of(program_.labels)));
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
    for (const auto& [name, definition] : labels_) {
        if (name.scope == 0) {
            program_.labels.emplace(name.text, definition.address);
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

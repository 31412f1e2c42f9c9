// Lays out code and data, and fills the holes that labels leave.
#include "machines/mips/object_code.h"

#include "machines/mips/messages.h"
#include "support/limits.h"

#include <algorithm>
#include <set>
#include <utility>

namespace quadc::machines::mips {
namespace {

/// In instructions. SPIM keeps only 16 bits of a branch's distance in bytes.
constexpr std::int64_t spim_branch_reach = 1 << 13;

Word part_of(Word whole, Part part) {
    switch (part) {
    case Part::Target:
    case Part::NamedTarget: return (whole - text_base) / 4;
    case Part::High: return whole >> 16;
    case Part::Low: return whole & 0xffff;
    case Part::HighOfSum: return (whole + 0x8000) >> 16;
    case Part::LowSigned: return static_cast<std::int16_t>(whole);
    default: return whole;
    }
}

} // namespace

ObjectCode::ObjectCode(Dialect dialect, Diagnostics& diagnostics)
    : dialect_(dialect), diagnostics_(diagnostics), regions_(regions_of(dialect.system)), labels_(diagnostics) {
    program_.system = dialect.system;
    if (dialect.system == MipsSystem::Spim) {
        program_.heap_start = data_segment_base + spim_first_data_bytes;
    }
}

bool ObjectCode::begin_instruction(Range place) {
    const std::size_t most = most_instructions(dialect_.system);
    const std::size_t index = part_of(text_address_, Part::Target);
    if (has_refused_code_) {
        return false;
    }
    if (index >= most && index == instruction_count()) {
        diagnostics_.error(place, messages::code_too_long, name_of(dialect_.system), most);
    } else if (index >= most || text_address_ % 4 != 0) {
        diagnostics_.error(place, messages::code_outside, text_address_, name_of(dialect_.system));
    } else if (index < instruction_count()) {
        diagnostics_.error(place, messages::code_out_of_order);
    } else {
        program_.code.resize(index, {Op::End});
        program_.map.places.resize(index);
        place_ = place;
        return true;
    }
    has_refused_code_ = true;
    return false;
}

void ObjectCode::emit(Instruction instruction) {
    text_address_ += 4;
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

void ObjectCode::define_in_code(const Operand& label, bool is_spelt_like_instruction) {
    define(label, text_address_);
    if (dialect_.system == MipsSystem::Mars) {
        has_awkward_name_.try_emplace(text_address_, is_spelt_like_instruction && label.scope == 0);
    }
}

void ObjectCode::define_external(const Operand& label, Word size) {
    if (externals_.try_emplace(label.text, next_external_).second) {
        next_external_ += size;
    }
}

std::optional<Word> ObjectCode::find(const Operand& label) const {
    if (const Word* address = labels_.find({label.text, label.scope})) {
        return *address;
    }
    const auto external = externals_.find(label.text);
    return external != externals_.end() ? std::optional(external->second) : std::nullopt;
}

/// The remainder has the sign of the address, as in Java.
void ObjectCode::align_data(Word boundary) {
    const std::int32_t remainder = as_signed(data_address_) % as_signed(boundary);
    if (remainder == 0) {
        return;
    }
    const Word unaligned = data_address_;
    skip_data(boundary - remainder);
    while (auto label = data_labels_.extract(unaligned)) {
        label.key() = *label.mapped() = data_address_;
        data_labels_.insert(std::move(label));
    }
}

void ObjectCode::skip_data(Word bytes) {
    data_address_ += bytes;
    // MARS lets large data overlap its heap. Data that is put far above the heap does not move it.
    if (!dialect_.is_strict() && data_address_ < heap_base + memory_bytes) {
        program_.heap_start = std::max(program_.heap_start, (data_address_ + 7) & ~Word{7});
    }
}

/// As in both simulators, an address is checked only when something is stored there.
bool ObjectCode::has_room_for_data(std::uint64_t bytes, Range place) {
    const std::uint64_t end = data_address_ + bytes;
    const bool is_inside = std::ranges::any_of(
        regions_, [&](const Memory::Region& region) { return data_address_ >= region.first && end <= region.end; });
    const auto page_of = [](std::uint64_t address) { return address / Memory::page_bytes; };
    const bool shares_page = page_of(data_address_) == page_of(last_data_end_ - 1);
    data_pages_ += page_of(end - 1) - page_of(data_address_) + (shares_page ? 0 : 1);
    last_data_end_ = end;
    if (is_inside && data_pages_ <= memory_bytes / Memory::page_bytes) {
        return true;
    }
    if (std::exchange(has_refused_data_, true)) {
        return false;
    }
    if (is_inside) {
        diagnostics_.error(place, messages::too_much_data);
    } else {
        diagnostics_.error(place, messages::data_outside, name_of(dialect_.system), regions_[data_region].first,
                           regions_[data_region].end - 1);
    }
    return false;
}

void ObjectCode::add_data(const std::string& bytes, Word repeats, Range place) {
    const std::uint64_t size = std::uint64_t{repeats} * bytes.size();
    if (size == 0 || !has_room_for_data(size, place)) {
        return;
    }
    if (data_address_ < highest_data_end_) {
        program_.data.overwrite(data_address_, bytes, repeats);
    } else {
        program_.data.add(data_address_, bytes, repeats);
    }
    highest_data_end_ = std::max(highest_data_end_, data_address_ + size);
    skip_data(size);
}

/// MARS looks the label up before it aligns the data, which may move that very label. SPIM backpatches a later label as
/// a whole word, so it does nothing if that word is misaligned.
void ObjectCode::add_address(const Operand& label, Word size, Word boundary) {
    const std::optional<Word> before = find(label);
    align_data(boundary);
    const std::optional<Word> known = dialect_.system == MipsSystem::Mars ? before
                                      : dialect_.is_strict()              ? find(label)
                                                                          : std::nullopt;
    const Word address = data_address_;
    add_data(bytes_of(known.value_or(0), size), 1, label.range);
    if (dialect_.system == MipsSystem::Spim) {
        size = address % sizeof(Word) == 0 ? sizeof(Word) : 0;
    }
    if (!known) {
        holes_.push_back({Part::WholeInData, address, label, size});
    }
}

void ObjectCode::fill(const Hole& hole) {
    const std::optional<Word> found = find(hole.label);
    if (!found && hole.label.range == Range{}) {
        diagnostics_.error({}, messages::no_main);
    } else if (!found) {
        labels_.report_unknown(hole.label.text, hole.label.range);
    } else if (hole.part == Part::NamedTarget && has_awkward_name_[*found]) {
        diagnostics_.warning(hole.label.range, messages::lost_branch);
        program_.code[hole.index] = {Op::Nop};
    } else if (hole.part == Part::Target || hole.part == Part::NamedTarget) {
        fill_target(hole, *found);
    } else if (hole.part == Part::WholeInData) {
        program_.data.overwrite(hole.index, bytes_of(*found + hole.label.value, hole.size), 1);
    } else {
        program_.code[hole.index].value = part_of(*found + hole.label.value, hole.part);
    }
}

/// A branch to an address without code is an error only if it is taken. So it leads to an Op::Stray, which faults.
void ObjectCode::fill_target(const Hole& hole, Word address) {
    const Op op = program_.code[hole.index].op;
    const bool is_jump = op == Op::J || op == Op::Jal;
    const std::size_t index = part_of(address, Part::Target);
    const std::int64_t distance = static_cast<std::int64_t>(index) - static_cast<std::int64_t>(hole.index);
    const bool is_too_far = dialect_.system == MipsSystem::Spim && !is_jump &&
                            (distance >= spim_branch_reach || distance < -spim_branch_reach);
    if (is_jump && address >= data_segment_base) {
        diagnostics_.error(hole.label.range, messages::label_of_data, hole.label.text);
    } else if (address % 4 == 0 && index <= program_.end && !is_too_far) {
        program_.code[hole.index].value = index;
    } else {
        program_.code[hole.index].value = instruction_count();
        place_ = program_.map.places[hole.index];
        emit({.op = Op::Stray, .value = address});
    }
}

void ObjectCode::check_globals() {
    std::set<std::pair<std::string_view, std::uint32_t>> seen;
    for (const Operand& label : globals_) {
        const bool is_external = externals_.contains(label.text);
        const bool is_repeated = !seen.emplace(label.text, label.scope).second;
        if (!dialect_.is_spim() && (is_repeated || is_external)) {
            diagnostics_.error(label.range, messages::second_global, label.text);
        } else if (!find(label)) {
            diagnostics_.error(label.range, messages::undefined_global, label.text);
        }
    }
}

/// A function begins at the program's start, at `main`, at a .globl label and wherever `jal` leads.
void ObjectCode::find_functions() {
    std::map<std::size_t, std::string_view> entries{{0, "(start)"}};
    const auto enter = [&](std::string_view name) {
        const auto found = program_.labels.find(name);
        if (found != program_.labels.end() && found->second <= address_of(program_.end) && found->second >= text_base) {
            entries[part_of(found->second, Part::Target)] = name;
        }
    };
    for (const Operand& label : globals_) {
        enter(label.text);
    }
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
    if (!has_refused_code_ && instruction_count() > most_instructions(dialect_.system)) {
        diagnostics_.error(place_, messages::code_too_long, name_of(dialect_.system),
                           most_instructions(dialect_.system));
    }
    place_ = {};
    program_.end = instruction_count();
    emit({Op::End});
    for (const auto& [name, definition] : labels_.all()) {
        if (name.scope == 0) {
            program_.labels.emplace(name.text, definition.value);
        }
    }
    for (const auto& [name, address] : externals_) {
        program_.labels.emplace(name, address);
    }
    // After an error a label may be missing only because its line was not read.
    const bool is_whole = !diagnostics_.has_errors();
    for (const Hole& hole : holes_) {
        if (is_whole && diagnostics_.error_count() <= limits::errors_shown) {
            fill(hole);
        }
    }
    if (is_whole && dialect_.is_strict()) {
        check_globals();
    }
    find_functions();
    return std::move(program_);
}

} // namespace quadc::machines::mips

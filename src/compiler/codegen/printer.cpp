// The part of printing that every target shares.
#include "codegen/printer.h"

#include "support/failure.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

/// In bytes. A longer source line or quadruple is cut short in its comment.
constexpr std::size_t longest_comment = 100;

bool is_plain(char byte) {
    return byte >= ' ' && byte <= '~';
}

/// Appends text in a form that is safe in a comment: it has no control characters and, if `wants_ascii`, no others
/// beyond ASCII.
void append_comment(TextBuffer& line, std::string_view text, bool wants_ascii) {
    if (std::ranges::all_of(text, is_plain)) {
        line.append(text);
        return;
    }
    std::string single_spaced(text); // a tab would grow to four spaces, and the classic TM reads only short lines
    std::ranges::replace(single_spaced, '\t', ' ');
    for (const char byte : printable(single_spaced)) {
        if (is_plain(byte) || !wants_ascii) {
            line.append(byte);
        } else if (starts_character(byte)) {
            line.append('?');
        }
    }
}

/// Whether the block needs a jump to reach that successor. Of a Branch's two, one can always be left to fall through.
bool is_jumped_to(const Block& block, BlockId successor, BlockId following) {
    return successor != following || !block.table.empty() || block.targets[0] == block.targets[1];
}

} // namespace

Printer::Printer(const ir::Module& module, Description machine, const Syntax& syntax, const Source* source, Trace trace)
    : module_(module), machine_(std::move(machine)), syntax_(syntax), source_(source), names_(module),
      buffer_([this](const Hole& hole, std::int64_t value) { fill(hole, value); }, std::move(trace)) {
    constexpr std::size_t lines_for_quad = 5; // its instructions and its comments
    buffer_.reserve(lines_for_quad * module_.quad_count());
}

void Printer::record_globals(StorageMap& storage) const {
    storage = {.int_size = machine_.int_size, .pointer_size = machine_.word_size};
    storage.register_names.assign(syntax_.registers.begin(), syntax_.registers.end());
    storage.frames.resize(module_.functions.size());
    for (const ir::GlobalId id : module_.globals.ids()) {
        storage.globals.add(storage_of(id));
    }
}

StorageMap::Frame Printer::record_frame() {
    StorageMap::Frame frame{.size = frame_->size()};
    for (const SlotId id : function_->slots.ids()) {
        const Slot& slot = function_->slots[id];
        const std::optional<Storage> place = slot_storage(id);
        frame.slots.push_back(place);
        if (place && slot.role == Slot::Role::Object) {
            frame.locals[ir::LocalId(id.index())] = *place;
        } else if (place && slot.owner) {
            frame.temps[ir::TempId(slot.owner.index() - physical_count)] = *place;
        }
    }
    return frame;
}

std::optional<Storage> Printer::slot_storage(SlotId slot) {
    if (!frame_->has_offset(slot)) {
        return std::nullopt;
    }
    return Storage{Storage::Base::Frame, frame_->offset_of(slot) - frame_->size()};
}

void Printer::print_function(const Function& function) {
    const ir::Function& quads = module_.functions[function.id];
    function_ = &function;
    frame_.emplace(function, machine_);
    frame_size_ = buffer_.add_label("the frame size of " + names_.functions[function.id]);
    if (source_ != nullptr) {
        quad_printer_.emplace(module_, names_, quads);
    }
    last_origin_ = {};
    last_line_ = {};
    name_blocks();

    buffer_.set_position(quads.position);
    begin_function();
    for (std::size_t index = 0; index < function.order.size(); ++index) {
        print_block(function.order[index], index + 1 < function.order.size() ? function.order[index + 1] : BlockId());
    }
    if (frame_->size() + machine_.word_size * static_cast<std::int64_t>(quads.parameters.size()) > largest_frame) {
        throw InputError(
            fmt::format("the local arrays of '{}' need more than {} MiB of stack", quads.name, largest_frame >> 20));
    }
    buffer_.define(frame_size_, frame_->size());
    buffer_.set_position(no_offset);
    end_function();
    buffer_.forget_labels_from(frame_size_);
}

void Printer::name_blocks() {
    const std::vector<BlockId>& order = function_->order;
    labels_ = IdVector<BlockId, LabelId>(function_->blocks.size());
    const std::string stem = fmt::format("{}{}_B", syntax_.label_prefix, function_->id.index());
    for (std::size_t index = 0; index < order.size(); ++index) {
        const Block& block = function_->blocks[order[index]];
        for (const BlockId successor : block.successors()) {
            if (!labels_[successor] &&
                is_jumped_to(block, successor, index + 1 < order.size() ? order[index + 1] : BlockId())) {
                labels_[successor] = buffer_.add_label(stem + std::to_string(successor.index()));
            }
        }
    }
}

void Printer::start_line(std::string_view beginning) {
    line_.truncate(0);
    line_.append(beginning);
}

void Printer::print_label(std::string_view name) {
    start_line(name);
    line_.append(':');
    print_line(line_.view());
}

void Printer::print_block(BlockId id, BlockId following) {
    if (labels_[id]) {
        print_label(buffer_.name_of(labels_[id]));
        buffer_.define(labels_[id], buffer_.address());
    }
    const Block& block = function_->blocks[id];
    for (const Instruction& instruction : block.code) {
        if (instruction.kind == Kind::Nothing || (instruction.kind == Kind::Jump && block.targets[0] == following)) {
            continue;
        }
        if (instruction.origin != last_origin_ && instruction.origin.block) {
            print_comments(instruction.origin);
        }
        if (instruction.kind == Kind::Jump || instruction.kind == Kind::Branch) {
            print_exits(block, following);
        } else if (instruction.kind == Kind::Enter || instruction.kind == Kind::Leave || instruction.slot) {
            print_with_frame(instruction);
        } else {
            print_instruction(instruction);
        }
    }
    if (!block.table.empty()) {
        print_table_of(block);
    }
}

void Printer::print_table_of(const Block& block) {
    std::vector<LabelId> entries(block.table.size());
    std::ranges::transform(block.table, entries.begin(), [&](BlockId entry) { return labels_[entry]; });
    print_table(table_name(block.code.back().immediate), entries);
}

void Printer::print_table(std::string_view name, std::span<const LabelId> entries) {
    print_label(name);
    for (const LabelId entry : entries) {
        buffer_.refer({{.kind = Kind::Jump}, entry, syntax_.jump_length});
    }
}

std::string Printer::table_name(std::int32_t number) const {
    return fmt::format("{}{}_T{}", syntax_.label_prefix, function_->id.index(), number);
}

void Printer::print_comments(Origin origin) {
    const ir::Block& block = module_.functions[function_->id].blocks[origin.block];
    const ir::Quad& quad = block.quads[origin.index];
    last_origin_ = origin;
    buffer_.set_position(quad.position);
    if (source_ == nullptr) {
        return;
    }
    if (quad.position != no_offset && (quad.position < last_line_.begin || quad.position >= last_line_.end)) {
        print_source_line(quad.position);
    }
    print_quad(quad, block);
}

void Printer::print_source_line(Offset position) {
    const int number = source_->line_of(position);
    const std::string_view whole = source_->line_text(number);
    last_line_ = {source_->line_start(number), source_->line_start(number) + static_cast<Offset>(whole.size()) + 1};
    const std::string_view text = trimmed(whole);
    start_line(syntax_.comment);
    line_.append(" line ");
    line_.append_number(number);
    line_.append(": ");
    append_comment(line_, text.substr(0, longest_comment), syntax_.is_ascii);
    const std::string_view safe = line_.view();
    const bool joins_next_line = safe.ends_with('\\') || safe.ends_with("?\?/"); // as the C preprocessor sees it
    if (text.size() > longest_comment || joins_next_line) {
        line_.append("...");
    }
    print_line(line_.view());
}

void Printer::print_quad(const ir::Quad& quad, const ir::Block& block) {
    start_line(syntax_.indent);
    line_.append(syntax_.comment);
    line_.append(' ');
    const std::size_t longest_line = line_.size() + longest_comment;
    quad_printer_->append_quad(line_, quad, &block);
    if (line_.size() > longest_line) {
        line_.truncate(longest_line);
        line_.append("...");
    }
    print_line(line_.view());
}

void Printer::print_with_frame(Instruction instruction) {
    if (!instruction.slot || function_->slots[instruction.slot].role == Slot::Role::Incoming) {
        buffer_.refer({instruction, frame_size_, syntax_.frame_length});
        return;
    }
    instruction.immediate = static_cast<std::int32_t>(instruction.immediate + frame_->offset_of(instruction.slot));
    print_instruction(instruction);
}

void Printer::print_exits(const Block& block, BlockId following) {
    BlockId otherwise = block.targets[0];
    if (block.successor_count() == 2) {
        Instruction branch = block.code.back();
        const bool is_inverted = block.targets[0] == following;
        branch.relation = is_inverted ? ir::negated(branch.relation) : branch.relation;
        buffer_.refer({branch, labels_[block.targets[is_inverted ? 1 : 0]], syntax_.branch_length});
        otherwise = block.targets[is_inverted ? 0 : 1];
    }
    if (otherwise != following) {
        buffer_.refer({{.kind = Kind::Jump}, labels_[otherwise], syntax_.jump_length});
    }
}

void Printer::fill(const Hole& hole, std::int64_t value) {
    if (hole.label != frame_size_) {
        print_jump(hole, value);
    } else if (hole.instruction.slot) {
        Instruction load = hole.instruction;
        load.immediate = static_cast<std::int32_t>(value + function_->slots[load.slot].offset);
        print_instruction(load);
    } else if (value != 0) {
        print_stack_change(static_cast<std::int32_t>(hole.instruction.kind == Kind::Enter ? -value : value));
    }
}

void Printer::print(std::string_view pattern, const Instruction& instruction, int length, LabelId label) {
    start_line(syntax_.indent);
    for (std::size_t next = 0; next < pattern.size(); ++next) {
        if (pattern[next] == '\n') {
            print_line(line_.view());
            start_line(syntax_.indent);
        } else if (pattern[next] != '%') {
            line_.append(pattern[next]);
        } else if (const char escape = pattern[++next]; escape == 'd') {
            line_.append(name_of(instruction.result));
        } else if (escape >= '1' && escape <= '3') {
            line_.append(name_of(instruction.sources[escape - '1']));
        } else if (escape == 'i') {
            line_.append_number(instruction.immediate);
        } else if (escape == 'l') {
            line_.append(buffer_.name_of(label));
        } else if (escape == 't') {
            line_.append(table_name(instruction.immediate));
        } else {
            expand(line_, escape, instruction);
        }
    }
    buffer_.add_line(line_.view(), length);
}

} // namespace quadc::codegen

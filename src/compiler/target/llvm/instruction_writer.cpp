// Values and the labels that split long blocks are numbered in one series, so no two have the same name.
#include "target/llvm/instruction_writer.h"

#include "support/text.h"

namespace quadc::target::llvm {

void InstructionWriter::add_statement(const std::string& text) {
    assembly_.add_line("    " + text, position_);
    ++block_length_;
}

std::string InstructionWriter::new_name() {
    return "%v" + std::to_string(++name_count_);
}

void InstructionWriter::open_block(const std::string& label) {
    assembly_.add_line(label + ":");
    block_length_ = 0;
}

void InstructionWriter::jump(const std::string& label) {
    statement("br label %{}", label);
}

void InstructionWriter::branch(const std::string& condition, const std::string& if_true, const std::string& if_false) {
    statement("br i1 {}, label %{}, label %{}", condition, if_true, if_false);
}

void InstructionWriter::split_long_block() {
    constexpr int longest_block = 300;
    if (block_length_ > longest_block) {
        const std::string label = "more" + std::to_string(++name_count_);
        jump(label);
        open_block(label);
    }
}

void InstructionWriter::begin_quad(const ir::Quad& quad) {
    split_long_block();
    position_ = quad.position;
    if (source_ != nullptr && position_ != no_offset && source_->line_of(position_) != line_) {
        line_ = source_->line_of(position_);
        const std::string text = printable(trimmed(source_->line_text(line_)).substr(0, 100));
        assembly_.add_line(fmt::format("    ; {}: {}", line_, text), position_);
    }
}

} // namespace quadc::target::llvm

// Writes the lines of one LLVM function: its labels, its instructions, and comments that show the source lines.
#pragma once

#include "ir/quad.h"
#include "support/source.h"
#include "target/target.h"

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace quadc::target::llvm {

class InstructionWriter {
public:
    /// Without a source, there are no comments.
    InstructionWriter(Assembly& assembly, const Source* source, Offset position)
        : assembly_(assembly), source_(source), position_(position) {}

    template <typename... Arguments>
    void statement(std::string_view pattern, const Arguments&... arguments) {
        add_statement(fmt::vformat(pattern, fmt::make_format_args(arguments...)));
    }

    /// Writes an instruction that has a value, and returns the value's name.
    template <typename... Arguments>
    std::string compute(std::string_view pattern, const Arguments&... arguments) {
        std::string name = new_name();
        statement("{} = {}", name, fmt::vformat(pattern, fmt::make_format_args(arguments...)));
        return name;
    }

    std::string new_name();
    void open_block(const std::string& label);
    void jump(const std::string& label);
    void branch(const std::string& condition, const std::string& if_true, const std::string& if_false);

    /// Goes on in a new block if the open one is long, because lli takes minutes over one very long block.
    void split_long_block();

    /// The coming instructions belong to this quadruple. They may start in a new block.
    void begin_quad(const ir::Quad& quad);

private:
    void add_statement(const std::string& text);

    Assembly& assembly_;
    const Source* source_;
    Offset position_;
    int line_ = 0;
    int name_count_ = 0;
    int block_length_ = 0;
};

} // namespace quadc::target::llvm

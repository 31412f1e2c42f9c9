// Prints quadruples. The text reads back as the same program: see reader.h, and docs/quadruples.md for the format.
#pragma once

#include "ir/module.h"
#include "ir/names.h"
#include "support/format.h"

namespace quadc::ir {

/// Prints the parts of one function, which must not change meanwhile.
class FunctionPrinter {
public:
    FunctionPrinter(const Module& module, const ModuleNames& module_names, const Function& function);

    /// Appends "(op, arg1, arg2, result)". A jump shows the first of its block's targets, or its Label.
    void append_quad(TextBuffer& out, const Quad& quad, const Block* block = nullptr) const;
    std::string quad_text(const Quad& quad, const Block* block = nullptr) const;
    std::string operand_text(Operand operand) const;

    /// The line that opens the function, without its brace.
    std::string heading() const;

    /// One line for each quadruple, and a second for a Branch, which is printed with the jump to its other target.
    std::vector<std::string> lines(const Quad& quad, const Block& block) const;

    /// The whole function, with the source lines as comments if `source` is given.
    std::string text(const Source* source = nullptr) const;

private:
    void append_operand(TextBuffer& out, Operand operand) const;
    std::string_view unique_name() const;
    std::string declarations() const;

    const Module& module_;
    const ModuleNames& module_names_;
    const Function& function_;
    FunctionNames names_;
};

/// "L" and the block's number.
std::string label_of(BlockId block);

/// The line that declares a global.
std::string global_text(const Global& global, std::string_view name);

std::string print(const Module& module, const Source* source = nullptr);

/// The blocks, quadruples and edges of every function, with source lines.
std::string print_json(const Module& module, const Source& source);

/// The flow graphs, in any format.
std::string print_flow_graphs(const Module& module, const Source& source, Format format);

} // namespace quadc::ir

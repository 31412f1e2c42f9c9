// Code emission. It prints allocated machine code through the code buffer: the walk over the basic blocks, their
// labels, the comments and the holes. A target derives from Printer and spells the instructions.
//
// A branch gets its short form only if its target is in range by the buffer's addresses. Those count every instruction
// and every hole at its greatest length, so the true distance is never greater.
#pragma once

#include "codegen/code_buffer.h"
#include "codegen/frame.h"
#include "codegen/storage.h"
#include "ir/printer.h"

#include <fmt/format.h>

namespace quadc::codegen {

struct Syntax {
    std::string_view comment = "#";
    std::string_view indent = "    ";
    std::string_view label_prefix = ".L";
    bool is_ascii = false; ///< even in comments
    std::array<std::string_view, physical_count> registers{};

    /// The most machine instructions in a Jump, in a Branch, and in an instruction that needs the frame's size.
    int jump_length = 1;
    int branch_length = 1;
    int frame_length = 1;
};

class Printer {
public:
    /// With a source, the code carries its lines and the quadruples as comments.
    Printer(const ir::Module& module, Description machine, const Syntax& syntax, const Source* source, Trace trace);
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    virtual ~Printer() = default;

    /// Throws InputError if the function's frame is too large.
    void print_function(const Function& function);

    /// May give away the text that has been printed so far.
    virtual void hand_over(const TextSink& sink) { buffer_.hand_over(sink); }

    /// The text that has not been given away.
    virtual Assembly finish() { return buffer_.finish(); }

    /// Starts a map of where the code keeps each object and variable.
    void record_globals(StorageMap& storage) const;

    /// That map's entry for the function that has just been printed.
    StorageMap::Frame record_frame();

protected:
    virtual void begin_function() = 0;
    virtual void end_function() {}

    /// Prints any instruction but a Jump, a Branch, an Enter or a Leave. If it has a slot, then `immediate` has become
    /// its whole offset from the stack pointer; an incoming argument's comes through a hole.
    virtual void print_instruction(const Instruction& instruction) = 0;

    /// Prints a Jump or a Branch to the hole's label, or whatever the target itself passed to `refer`.
    virtual void print_jump(const Hole& hole, std::int64_t target) = 0;

    /// Prints an Enter, for which `change` is minus the frame's size, or a Leave. Nothing is asked for a size of 0.
    virtual void print_stack_change(std::int32_t change) = 0;

    /// Prints an Enter, a Leave or an instruction with a slot through the calls above, for a frame on the stack.
    virtual void print_with_frame(Instruction instruction);

    /// Prints the label of a block that something jumps to.
    virtual void print_label(std::string_view name);

    /// Prints a table, which comes straight after its TableJump. Unless the target differs, each entry is a Jump.
    virtual void print_table(std::string_view name, std::span<const LabelId> entries);

    /// Where a global lies, and where a slot of the function that has just been printed lies, if it has a place.
    virtual Storage storage_of(ir::GlobalId global) const = 0;
    virtual std::optional<Storage> slot_storage(SlotId slot);

    /// Appends the text of an escape that `print` does not know.
    virtual void expand(TextBuffer& line, char escape, const Instruction& instruction) = 0;

    /// Prints a pattern's lines, indented, as `length` machine instructions. Its escapes are %d for the result,
    /// %1 to %3 for the sources, %i for the immediate, %l for `label`, %t for the name of the jump table whose number
    /// is the immediate, and the target's own.
    void print(std::string_view pattern, const Instruction& instruction, int length = 1, LabelId label = {});
    void print(const Opcode& opcode, const Instruction& instruction) {
        print(opcode.pattern, instruction, opcode.length);
    }

    /// Prints a line that holds no instruction, as it is.
    void print_line(std::string_view text) { buffer_.add_line(text, 0); }

    std::string_view name_of(Register reg) const { return syntax_.registers[reg.index()]; }
    const Syntax& syntax() const { return syntax_; }
    CodeBuffer& buffer() { return buffer_; }
    const ir::Module& module() const { return module_; }
    const ir::ModuleNames& names() const { return names_; }
    const Description& machine() const { return machine_; }
    const Function& function() const { return *function_; }

private:
    void name_blocks();
    void print_block(BlockId id, BlockId following);
    void print_comments(Origin origin);
    void start_line(std::string_view beginning);
    void print_source_line(Offset position);
    void print_quad(const ir::Quad& quad, const ir::Block& block);
    void print_exits(const Block& block, BlockId following);
    void print_table_of(const Block& block);
    std::string table_name(std::int32_t number) const;
    void fill(const Hole& hole, std::int64_t value);

    const ir::Module& module_;
    const Description machine_;
    const Syntax syntax_;
    const Source* source_;
    const ir::ModuleNames names_;
    CodeBuffer buffer_;
    TextBuffer line_; ///< the one that is being made

    const Function* function_ = nullptr;
    std::optional<ir::FunctionPrinter> quad_printer_;
    std::optional<FrameLayout> frame_;
    LabelId frame_size_;
    IdVector<BlockId, LabelId> labels_;
    Origin last_origin_;
    Range last_line_;
};

} // namespace quadc::codegen

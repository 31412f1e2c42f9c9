// Prints MiniMachine code in the layout of Louden's compiler. The format has no labels, so a jump forward and a call of
// a later function leave holes that are filled with real addresses.
#pragma once

#include "codegen/printer.h"
#include "target/mm/instructions.h"
#include "target/mm/memory_map.h"
#include "target/target.h"

namespace quadc::target::mm {

class Printer final : public codegen::Printer {
public:
    Printer(const ir::Module& module, const codegen::Description& machine, MemoryMap memory,
            const CodeOptions& options);

    /// Sets up the stack and the globals. `main` must be printed next.
    void print_prelude();

    /// Keeps the text, because its first line is known only at the end.
    void hand_over(const codegen::TextSink&) override {}

    /// The whole text, which asks for larger memories if the classic ones will not do.
    codegen::Assembly finish() override;

private:
    void begin_function() override;
    void print_with_frame(Instruction instruction) override;
    void print_instruction(const Instruction& instruction) override;
    void print_jump(const codegen::Hole& hole, std::int64_t target) override;
    void print_stack_change(std::int32_t change) override;
    void print_label(std::string_view name) override;
    codegen::Storage storage_of(ir::GlobalId global) const override;
    std::optional<codegen::Storage> slot_storage(codegen::SlotId slot) override;
    void expand(TextBuffer& line, char escape, const Instruction& instruction) override;

    void print_code(std::string_view pattern, const Instruction& instruction = {});
    void print_initial_values();
    void print_call(Kind kind, ir::FunctionId callee);
    void print_return(const Instruction& instruction);
    bool serves_plain_halt(const Instruction& instruction) const;
    void place_fixed_frame();
    void measure_stacked_frame();

    const MemoryMap memory_;
    const bool is_textbook_;
    IdVector<ir::FunctionId, codegen::LabelId> entries_;
    std::int64_t data_words_;                                ///< the globals and one frame of each function so far
    IdVector<codegen::SlotId, std::int64_t> slot_addresses_; ///< of a frame that stays in one place
    bool has_empty_frame_ = false;
};

} // namespace quadc::target::mm

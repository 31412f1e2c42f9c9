// A program as it is being assembled. Each use of a label leaves a hole, and `finish` backpatches them all, so that
// one pass over the source is enough: no instruction's length depends on where a label lies.
#pragma once

#include "machines/common/symbols.h"
#include "machines/mips/operand.h"
#include "machines/mips/program.h"
#include "support/diagnostics.h"

#include <vector>

namespace quadc::machines::mips {

/// What an instruction takes from an address or a constant.
enum class Part : std::uint8_t {
    Target,     ///< the index of the instruction there
    High,       ///< the upper half, to go with Low
    Low,        ///< the lower half, for `ori`
    HighOfSum,  ///< the upper half, to go with LowSigned
    LowSigned,  ///< the lower half, for an offset, which is sign-extended
    WholeInData ///< all of it, for .word
};

class ObjectCode {
public:
    explicit ObjectCode(Diagnostics& diagnostics) : diagnostics_(diagnostics), labels_(diagnostics) {}

    /// The instructions that follow come from this place.
    void set_place(Range place) { place_ = place; }
    std::size_t instruction_count() const { return program_.code.size(); }
    void emit(Instruction instruction);

    /// Emits an instruction whose value is a part of a label's address or of an integer.
    void emit(Instruction instruction, Part part, const Operand& whole);

    void define_in_code(const Operand& label);
    void define_in_data(const Operand& label) { unplaced_.push_back(define(label, data_address_)); }
    void define_at(const Operand& label, Word address) { define(label, address); }
    void mark_global(const Operand& label) { globals_.push_back(label.text); }

    void move_data_to(Word address);

    /// Labels that stand just before the padding move past it.
    void align_data(Word boundary, Range place);
    void add_data(std::string bytes, Word repeats, Range place);
    void add_address(const Operand& label);

    Program finish();

private:
    struct Hole {
        Part part;
        std::size_t index; ///< of an instruction, or of a hole in the data
        Operand label;
    };

    Word* define(const Operand& label, Word address) {
        return labels_.define({label.text, label.scope}, label.range, address);
    }
    bool reserve_data(std::uint64_t bytes, Range place);
    void fill(const Hole& hole);
    void find_functions();

    Diagnostics& diagnostics_;
    Program program_;
    Range place_;
    Word data_address_ = static_data_base;
    std::uint64_t data_bytes_ = 0;
    SymbolTable<Word> labels_;
    std::vector<Word*> unplaced_; ///< labels of data that has not come yet
    std::vector<Hole> holes_;
    std::vector<std::string_view> globals_;
};

} // namespace quadc::machines::mips

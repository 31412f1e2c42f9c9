// A program as it is being assembled. Each use of a label leaves a hole, and `finish` backpatches them all, so that
// one pass over the source is enough: no instruction's length depends on where a label lies.
#pragma once

#include "machines/common/symbols.h"
#include "machines/mips/dialect.h"
#include "machines/mips/operand.h"
#include "machines/mips/program.h"
#include "support/diagnostics.h"

#include <map>
#include <optional>
#include <vector>

namespace quadc::machines::mips {

/// What an instruction takes from an address or a constant.
enum class Part : std::uint8_t {
    Target,      ///< the index of the instruction there
    NamedTarget, ///< the same for `b`, which MARS expands with the name of the first label at that address
    High,        ///< the upper half, to go with Low
    Low,         ///< the lower half, for `ori`
    HighOfSum,   ///< the upper half, to go with LowSigned
    LowSigned,   ///< the lower half, for an offset, which is sign-extended
    WholeInData  ///< as much of it as a .word, .half or .byte holds
};

class ObjectCode {
public:
    ObjectCode(Dialect dialect, Diagnostics& diagnostics);

    Dialect dialect() const { return dialect_; }
    Diagnostics& diagnostics() { return diagnostics_; }

    /// The instructions that follow come from this place. Returns false, after an error, if they have no room.
    bool begin_instruction(Range place);
    std::size_t instruction_count() const { return program_.code.size(); }
    void emit(Instruction instruction);

    /// Emits an instruction whose value is a part of a label's address or of an integer.
    void emit(Instruction instruction, Part part, const Operand& whole);

    void define_in_code(const Operand& label, bool is_spelt_like_instruction = false);
    void define_in_data(const Operand& label) { data_labels_.emplace(data_address_, define(label, data_address_)); }

    /// Carries out .extern: reserves memory for the label below the ordinary data, once. If the file also defines the
    /// label, that definition is used.
    void define_external(const Operand& label, Word size);
    void mark_global(const Operand& label) { globals_.push_back(label); }

    /// The address of a label that has been defined so far.
    std::optional<Word> find(const Operand& label) const;

    void move_text_to(Word address) { text_address_ = address; }
    void move_data_to(Word address) { data_address_ = address; }

    /// Labels at the start of the padding move to its end, unless `pin_labels` has been called since they were defined.
    void align_data(Word boundary);
    void pin_labels() { data_labels_.clear(); }

    void skip_data(Word bytes);
    void add_data(const std::string& bytes, Word repeats, Range place);

    /// The first `size` bytes of a label's address, aligned to `boundary`.
    void add_address(const Operand& label, Word size, Word boundary);

    Program finish();

private:
    struct Hole {
        Part part;
        std::size_t index; ///< of an instruction, or the address of a hole in the data
        Operand label;
        Word size = 0; ///< of a hole in the data
    };

    Word* define(const Operand& label, Word address) {
        return labels_.define({label.text, label.scope}, label.range, address);
    }
    bool has_room_for_data(std::uint64_t bytes, Range place);
    void fill(const Hole& hole);
    void fill_target(const Hole& hole, Word address);
    void check_globals();
    void find_functions();

    const Dialect dialect_;
    Diagnostics& diagnostics_;
    Program program_;
    Range place_;
    Word text_address_ = text_base;
    bool has_refused_code_ = false;

    const std::vector<Memory::Region> regions_;
    Word data_address_ = static_data_base;
    std::uint64_t last_data_end_ = 0;
    std::uint64_t highest_data_end_ = 0;
    std::uint64_t data_pages_ = 0;
    bool has_refused_data_ = false;

    SymbolTable<Word> labels_;
    std::multimap<Word, Word*> data_labels_; ///< by address
    std::map<Word, bool> has_awkward_name_;  ///< whether the first label of an address is spelt like an instruction
    std::map<std::string_view, Word> externals_;
    Word next_external_ = data_segment_base;
    std::vector<Hole> holes_;
    std::vector<Operand> globals_;
};

} // namespace quadc::machines::mips

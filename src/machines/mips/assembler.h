// Assembles MIPS code as MARS does. grammar/code/mips.y finds the statements, and the Assembler gives them their
// meaning.
#pragma once

#include "machines/mips/object_code.h"
#include "machines/mips/pseudo.h"

#include <optional>

namespace quadc::machines::mips {

/// Gives nothing if it has reported an error.
std::optional<Program> assemble(const Source& source, Diagnostics& diagnostics);

class Assembler {
public:
    explicit Assembler(Diagnostics& diagnostics);

    void label(const Operand& name);

    /// A line's operands come first, one by one, and then what is to be done with them.
    void operand(const Operand& operand) { operands_.push_back(operand); }
    void base(const Operand& base_register);
    void statement(const Operand& name);
    void more_values();
    void end_line() { operands_.clear(); }

    void report_unknown_register(const Operand& name);
    Program finish() { return code_.finish(); }
    Diagnostics& diagnostics() { return diagnostics_; }

private:
    /// One way to write an instruction: either `basic` or `pseudo` is set.
    struct Form {
        std::string_view operands;
        const OpInfo* basic;
        const Pseudo* pseudo;
    };

    void instruction(const Operand& name, const std::vector<Form>& forms);
    void emit_basic(Op op, std::string_view form);
    void report_unknown_instruction(const Operand& name);
    void report_bad_operands(const Operand& name, const std::vector<Form>& forms);

    // These are in directives.cpp. A directive's handler returns false if the operands do not suit it.
    struct Directive;
    static std::span<const Directive> directives();
    void directive(const Operand& name);
    void apply(const Directive& directive, Range place);
    bool enter_text();
    bool enter_data();
    bool add_numbers();
    bool add_strings();
    bool add_space();
    bool align();
    bool declare_globals();
    bool declare_external();
    bool ignore();

    Diagnostics& diagnostics_;
    ObjectCode code_;
    std::unordered_map<std::string_view, std::vector<Form>> forms_;
    std::vector<Operand> operands_;

    bool is_in_data_ = false;
    bool aligns_data_ = true;
    const Directive* open_list_ = nullptr; ///< the latest directive, if further lines may add values to it
    Word next_external_ = data_segment_base;
};

/// Defined in grammar/code/mips.l.
void parse(const Source& source, Assembler& assembler);

} // namespace quadc::machines::mips

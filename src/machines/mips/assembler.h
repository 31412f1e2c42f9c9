// Assembles MIPS code as MARS or SPIM does. grammar/code/mips.y finds the statements, and the Assembler gives them
// their meaning.
#pragma once

#include "machines/mips/forms.h"
#include "machines/mips/object_code.h"

#include <optional>

namespace quadc::machines::mips {

/// Returns nothing if it has reported an error. With MipsSystem::Either, it tries MARS's syntax and then SPIM's. If
/// both fail, it reports the errors for MARS's syntax.
std::optional<Program> assemble(const Source& source, MipsSystem system, Diagnostics& diagnostics);

class Assembler {
public:
    Assembler(Dialect dialect, Diagnostics& diagnostics);

    void label(const Operand& name);

    /// The parser passes a line's operands first, one by one, and then the instruction or directive.
    void operand(const Operand& operand) { operands_.push_back(operand); }
    void base(const Operand& base_register);
    void statement(const Operand& name);
    void more_values();
    void end_line() { operands_.clear(); }

    void report_unknown_register(const Operand& name);
    Program finish() { return code_.finish(); }
    Diagnostics& diagnostics() { return diagnostics_; }

    // What the LineReader needs to know.
    Dialect dialect() const { return dialect_; }
    bool is_in_data() const { return is_in_data_; }
    bool may_name_at() const { return may_name_at_; }
    bool is_instruction(std::string_view name) const { return find_forms(name) != nullptr; }
    bool is_directive(std::string_view name) const { return find_directive(name) != nullptr; }
    std::string suggest_directive(std::string_view name) const;

    /// Whether it is a directive that only describes the code, such as .frame, and that SPIM ignores too.
    static bool is_note(std::string_view name);

private:
    void add_start_up_code();
    const std::vector<Form>* find_forms(std::string_view name) const;
    void instruction(const Operand& name, const std::vector<Form>& forms);
    void emit_basic(Op op, std::string_view form);
    void report_unknown_instruction(const Operand& name);
    void report_bad_operands(const Operand& name, const std::vector<Form>& forms);

    // These are in directives.cpp. A directive's handler returns false if the operands do not suit it.
    struct Directive;
    static std::span<const Directive> directives();
    const Directive* find_directive(std::string_view name) const;
    void directive(const Operand& name);
    void apply(const Directive& directive, Range place);
    bool enter_text();
    bool enter_data();
    bool add_integers();
    bool add_reals();
    bool add_strings();
    bool add_space();
    bool align();
    bool declare_globals();
    bool declare_external();
    bool declare_common();
    bool set_option();
    bool refuse();
    bool ignore();
    bool has_valid_repeats() const;
    Word boundary() const;

    const Dialect dialect_;
    Diagnostics& diagnostics_;
    const Forms& forms_;
    ObjectCode code_;
    std::vector<Operand> operands_;

    bool is_in_data_ = false;
    bool aligns_data_ = true;
    bool may_name_at_ = false;
    bool follows_label_ = false;           ///< no statement has come since the latest label
    const Directive* directive_ = nullptr; ///< the one that is being carried out
    Range directive_place_;
    const Directive* open_list_ = nullptr; ///< in MARS's syntax, a line with only values continues this directive
};

/// Defined in grammar/code/mips.l.
void parse(const Source& source, Assembler& assembler);

} // namespace quadc::machines::mips

// Assembles RISC-V code as the GNU assembler does, or as RARS does. grammar/code/riscv.y finds the statements, and the
// Assembler gives them their meaning.
#pragma once

#include "machines/riscv/architecture.h"
#include "machines/riscv/forms.h"
#include "machines/riscv/object_builder.h"
#include "machines/riscv/operand.h"

#include <span>
#include <unordered_map>
#include <vector>

namespace quadc::machines::riscv {

/// The tool for which a file is written.
enum class Style : std::uint8_t { Gnu, Rars };

/// A file is for RARS if it uses RARS's own system calls or macros, or has no entry point that the GNU tools could use.
Style style_of(const Source& source);

/// The object refers to the source's text and to the diagnostics. It is complete only if no error is reported.
/// The file starts with the named architecture, or with the usual one if the name is empty.
Object assemble(const Source& source, Width width, Style style, Diagnostics& diagnostics,
                std::string_view architecture = {});

class Assembler {
public:
    Assembler(Width width, Style style, std::string_view architecture, Diagnostics& diagnostics);

    // Expressions. These are in expressions.cpp.
    Operand name(Operand token);
    Operand numbered_label(Operand token);
    Operand unary(char sign, Operand operand, Range range);
    Operand binary(const Operand& left, char sign, const Operand& right);
    Operand part(const Operand& modifier, Operand whole, Range range);
    Operand parenthesised(Operand inside, Range range);
    Operand based(Operand offset, const Operand& base, Range range);
    Operand repeated(Operand value, const Operand& count);

    void label(const Operand& name);
    void assign(const Operand& name, const Operand& value);

    /// The parser passes a line's operands first, one by one, and then the instruction or directive.
    void operand(const Operand& operand) { operands_.push_back(operand); }
    void statement(const Operand& name);
    void more_values();
    void end_line() { operands_.clear(); }

    /// A directive whose operands are not expressions, such as `.section`. The token has the whole statement.
    void setting(const Operand& token);

    Object finish() { return std::move(builder_.object()); }
    Diagnostics& diagnostics() { return diagnostics_; }

private:
    /// What `.option` changes.
    struct Options {
        Architecture architecture;
        bool may_relax;
        bool is_position_independent;
    };

    Width width() const { return options_.architecture.width(); }
    std::size_t word_size() const { return width() == Width::Bits64 ? 8 : 4; }
    std::int64_t constant_of(const Operand& operand);

    void instruction(const Operand& name, std::span<const Form> forms);
    bool is_available(const Form& form) const;
    void expand(const Form& form, Instruction instruction);
    void emit(Instruction instruction, Relocation relocation = Relocation::None, const Expression& hole = {});
    void emit_single(const Form& form, Instruction instruction);
    void emit_pair(Instruction instruction, Relocation high, const Expression& address);
    void load_constant(Register to, std::int64_t value);
    void report_unknown_instruction(const Operand& name);
    void report_unsuited(const Operand& name, std::span<const Form> forms);

    // These are in directives.cpp. A directive's handler returns false if the operands do not suit it.
    struct Directive;
    static std::span<const Directive> directives();
    void directive(const Operand& name);
    void apply(const Directive& directive, Range place);
    bool enter_section();
    bool move_to(const Operand& address);
    bool leave_section();
    bool add_integers();
    bool add_reals();
    bool add_strings();
    bool add_space();
    bool fill();
    bool align();
    bool declare_globals();
    bool declare_locals();
    bool declare_common();
    bool declare_type();
    bool declare_size();
    bool set_symbol();
    bool ignore();
    bool ignore_if_unused();

    // These are in settings.cpp.
    void enter_named_section(std::span<const std::string_view> words, Range place);
    bool set_option(std::span<const std::string_view> words, Range place);
    void set_architecture(std::string_view name, Range place);

    Diagnostics& diagnostics_;
    Style style_;
    Options options_;
    std::vector<Options> saved_options_;
    ObjectBuilder builder_;
    std::vector<Operand> operands_;
    Range place_;                          ///< of the statement's name
    const Directive* directive_ = nullptr; ///< the latest one
    std::size_t instruction_count_ = 0;
    std::unordered_map<std::string_view, std::int64_t> constants_;
    std::unordered_map<std::string_view, std::uint32_t> numbered_labels_; ///< how often each has been defined
    std::set<std::string_view> locals_;
};

} // namespace quadc::machines::riscv

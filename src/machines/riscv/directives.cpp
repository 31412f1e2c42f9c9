// The directives that define data and symbols. RARS aligns a number to its size, and the GNU assembler does not.
#include "machines/riscv/assembler.h"

#include "machines/riscv/messages.h"
#include "support/text.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <iterator>

namespace quadc::machines::riscv {

struct Assembler::Directive {
    std::string_view names; ///< with spaces between
    bool (Assembler::*handler)();
    std::string_view takes;
    std::size_t size = 0; ///< of each number, or of the zero after each string
};

namespace {

constexpr std::int64_t most_alignment_bits = 16;

/// Why a directive of the GNU assembler is refused, or null for any other name.
const Message* reason_to_refuse(std::string_view name) {
    if (is_listed(".macro .endm .irp .irpc .if .ifdef .ifndef .else .endif .include .incbin", name)) {
        return &messages::no_preprocessing;
    }
    if (name == ".rept" || name == ".endr") {
        return &messages::no_other_repetition;
    }
    return name == ".insn" ? &messages::no_encodings : nullptr;
}

bool is_alignment(const Operand& operand) {
    return operand.is_within(1, std::int64_t{1} << most_alignment_bits) &&
           std::has_single_bit(static_cast<std::uint64_t>(operand.value.constant));
}

/// Whether an operand's text is a real number. It may look like an integer or a name: 010 is ten, and not octal.
bool spells_real(const Operand& number) {
    if (!number.is_plain()) {
        return number.kind == Operand::Kind::Real;
    }
    return number.is_constant() ? !number.text.empty() && std::ranges::all_of(number.text, is_digit)
                                : is_listed("inf infinity nan", lower_case(number.text));
}

/// The number is read at its own precision, since rounding twice may give another value.
std::uint64_t real_bits(const Operand& number, std::size_t size) {
    const std::string text = spells_real(number) ? (number.is_negated ? "-" : "") + std::string(number.text)
                                                 : std::to_string(number.value.constant);
    return size == sizeof(float) ? std::bit_cast<std::uint32_t>(std::strtof(text.c_str(), nullptr))
                                 : std::bit_cast<std::uint64_t>(std::strtod(text.c_str(), nullptr));
}

} // namespace

std::span<const Assembler::Directive> Assembler::directives() {
    static constexpr auto table = std::to_array<Directive>({
        {".word .long .int .4byte", &Assembler::add_integers, "integers and labels", 4},
        {".dword .quad .8byte", &Assembler::add_integers, "integers and labels", 8},
        {".half .short .hword .2byte", &Assembler::add_integers, "integers", 2},
        {".byte", &Assembler::add_integers, "integers", 1},
        {".float .single", &Assembler::add_reals, "numbers", 4},
        {".double", &Assembler::add_reals, "numbers", 8},
        {".ascii", &Assembler::add_strings, "strings", 0},
        {".string .asciz .asciiz", &Assembler::add_strings, "strings", 1},
        {".zero .space .skip", &Assembler::add_space, "a number of bytes, and perhaps their value"},
        {".fill", &Assembler::fill, "a count, a size up to 8 and a value"},
        {".align .p2align", &Assembler::align, "a number from 0 to 16"},
        {".balign", &Assembler::align, "a power of two up to 65536", 1},
        {".text", &Assembler::enter_section, "no operands"},
        {".data", &Assembler::enter_section, "no operands"},
        {".bss", &Assembler::enter_section, "no operands"},
        {".previous", &Assembler::leave_section, "no operands"},
        {".popsection", &Assembler::leave_section, "no operands, and follows a .pushsection"},
        {".globl .global .weak", &Assembler::declare_globals, "labels"},
        {".local", &Assembler::declare_locals, "labels"},
        {".comm", &Assembler::declare_common, "a label, a number of bytes, and perhaps an alignment"},
        {".lcomm", &Assembler::declare_common, "a label and a number of bytes"},
        {".extern", &Assembler::declare_common, "a label, and on RARS a number of bytes"},
        {".type", &Assembler::declare_type, "a label and a type"},
        {".size", &Assembler::declare_size, "a label and a size"},
        {".set .equ .equiv .eqv", &Assembler::set_symbol, "a name and a value"},
        {".hidden .protected .internal .addrsig .addrsig_sym .end", &Assembler::ignore, ""},
        {".uleb128 .sleb128", &Assembler::ignore_if_unused, ""},
    });
    return table;
}

void Assembler::directive(const Operand& name) {
    const std::string word = lower_case(name.text);
    const auto found =
        std::ranges::find_if(directives(), [&](const Directive& row) { return is_listed(row.names, word); });
    if (found != directives().end()) {
        apply(*found, name.range());
    } else if (const Message* reason = reason_to_refuse(word)) {
        diagnostics_.error(name.range(), messages::unsupported, word, reason->pattern);
    } else {
        std::vector<std::string_view> known{".section", ".option", ".attribute"};
        for (const Directive& row : directives()) {
            std::ranges::copy(split(row.names, ' '), std::back_inserter(known));
        }
        diagnostics_.error(name.range(), messages::unknown_directive, name.text, did_you_mean(word, known));
    }
}

void Assembler::more_values() {
    const bool takes_list = directive_ != nullptr && (directive_->handler == &Assembler::add_integers ||
                                                      directive_->handler == &Assembler::add_reals ||
                                                      directive_->handler == &Assembler::add_strings);
    if (takes_list) {
        apply(*directive_, operands_.front().range());
    } else {
        diagnostics_.error(operands_.front().range(), messages::value_without_directive);
    }
}

void Assembler::apply(const Directive& directive, Range place) {
    directive_ = &directive;
    place_ = place;
    if (!(this->*directive.handler)()) {
        diagnostics_.error(place, messages::directive_takes, "this directive", directive.takes);
    }
}

bool Assembler::enter_section() {
    using enum Section::Kind;
    const std::string name(directive_->names);
    builder_.enter(name, name == ".text" ? Code : name == ".data" ? Data : Zeros);
    return operands_.empty() || (style_ == Style::Rars && operands_.size() == 1 && move_to(operands_[0]));
}

/// On RARS, `.data` and `.text` may give an address. Here the data may move only forwards, and the code not at all.
bool Assembler::move_to(const Operand& address) {
    const Section& section = builder_.section();
    const bool is_data = section.kind == Section::Kind::Data;
    const auto here =
        static_cast<std::int64_t>(is_data ? rars_static_data + section.size : address_of(section.code.size()));
    if (!address.is_within(here, is_data ? INT32_MAX : here)) {
        diagnostics_.error(address.range(), messages::unsupported_address, here, is_data ? " or a higher one" : "");
    } else if (is_data) {
        builder_.add_data(bytes_of(0, 1), address.value.constant - here, address.range());
    }
    return true;
}

bool Assembler::leave_section() {
    if (directive_->names == ".popsection") {
        return builder_.pop_section() && operands_.empty();
    }
    builder_.enter_previous();
    return operands_.empty();
}

bool Assembler::add_integers() {
    const std::size_t size = directive_->size;
    std::int64_t offset = 0;
    for (Operand& number : operands_) {
        if (number.kind == Operand::Kind::Missing) {
            number = {.kind = Operand::Kind::Expression, .value = {place_}}; // as in ".word 1, 2,", which ends with a 0
        }
        if (!number.is_plain() || (number.repeats && !number.is_constant())) {
            return false;
        }
        // "." was taken at the start of the line, and means the place of this value.
        Expression& value = number.value;
        value.constant += (value.added.text == "." ? offset : 0) - (value.subtracted.text == "." ? offset : 0);
        offset += static_cast<std::int64_t>(size);
        if (style_ == Style::Rars) {
            builder_.align(size, true, number.range());
        }
        if (number.is_constant()) {
            builder_.add_data(bytes_of(value.constant, size), number.repeats.value_or(1), number.range());
        } else {
            builder_.add_hole(value, size);
        }
    }
    return true;
}

bool Assembler::add_reals() {
    const std::size_t size = directive_->size;
    for (const Operand& number : operands_) {
        if (!spells_real(number) && !number.is_constant()) {
            return false;
        }
        if (style_ == Style::Rars) {
            builder_.align(size, true, number.range());
        }
        // The GNU assembler's NaN has every bit of its fraction set.
        const std::uint64_t fraction = lower_case(number.text) == "nan" ? UINT64_MAX >> (65 - 8 * size) : 0;
        builder_.add_data(bytes_of(real_bits(number, size) | fraction, size), number.repeats.value_or(1),
                          number.range());
    }
    return true;
}

bool Assembler::add_strings() {
    for (const Operand& string : operands_) {
        if (string.kind != Operand::Kind::String) {
            return false;
        }
        builder_.add_data(string_value(string.text) + bytes_of(0, directive_->size), 1, string.range());
    }
    return true;
}

bool Assembler::add_space() {
    if (operands_.empty() || operands_.size() > 2 ||
        !operands_[0].is_within(style_ == Style::Gnu ? INT64_MIN : 0, INT64_MAX)) {
        return false;
    }
    const std::int64_t count = std::max<std::int64_t>(operands_[0].value.constant, 0); // as in the GNU assembler
    const std::int64_t byte = operands_.size() == 2 ? constant_of(operands_[1]) : 0;
    builder_.add_data(bytes_of(byte, 1), count, operands_[0].range());
    return true;
}

bool Assembler::fill() {
    const std::size_t count = operands_.size();
    if (count == 0 || count > 3 || !operands_[0].is_within(0, INT64_MAX) ||
        (count > 1 && !operands_[1].is_within(0, 8))) {
        return false;
    }
    // The GNU assembler takes only 32 bits of the value.
    const auto value = static_cast<std::uint32_t>(count > 2 ? constant_of(operands_[2]) : 0);
    builder_.add_data(bytes_of(value, count > 1 ? operands_[1].value.constant : 1), operands_[0].value.constant,
                      place_);
    return true;
}

bool Assembler::align() {
    const bool counts_bytes = directive_->size == 1;
    if (operands_.empty() ||
        !(counts_bytes ? is_alignment(operands_[0]) : operands_[0].is_within(0, most_alignment_bits))) {
        return false;
    }
    const std::int64_t number = operands_[0].value.constant;
    builder_.align(counts_bytes ? number : std::int64_t{1} << number, style_ == Style::Rars, place_);
    return true;
}

bool Assembler::declare_globals() {
    for (const Operand& label : operands_) {
        builder_.object().globals.insert(label.name());
    }
    return !operands_.empty() && !builder_.object().globals.contains("");
}

bool Assembler::declare_locals() {
    for (const Operand& label : operands_) {
        locals_.insert(label.name());
    }
    return !operands_.empty();
}

bool Assembler::declare_common() {
    const std::size_t count = operands_.size();
    if (directive_->names == ".extern" && (style_ == Style::Gnu || count == 1)) {
        return true;
    }
    if (count < 2 || count > 3 || operands_[0].name().empty() || !operands_[1].is_within(0, INT64_MAX) ||
        (count == 3 && !is_alignment(operands_[2]))) {
        return false;
    }
    const std::string_view name = operands_[0].name();
    const auto size = static_cast<std::uint64_t>(operands_[1].value.constant);
    builder_.push_section();
    builder_.enter("COMMON", Section::Kind::Zeros);
    builder_.align(count == 3 ? operands_[2].value.constant : std::bit_ceil(std::min<std::uint64_t>(size, 16)), false,
                   place_);
    builder_.define({name}, operands_[0].range());
    builder_.add_data(bytes_of(0, 1), size, operands_[1].range());
    builder_.pop_section();
    builder_.object().sizes[name] = size;
    if (directive_->names == ".comm" && !locals_.contains(name)) {
        builder_.object().globals.insert(name);
    }
    return true;
}

bool Assembler::declare_type() {
    if (operands_.size() == 2 && operands_[1].name().ends_with("function")) {
        builder_.object().functions.insert(operands_[0].name());
    }
    return operands_.size() == 2;
}

bool Assembler::declare_size() {
    if (operands_.size() == 2 && operands_[1].is_constant()) {
        builder_.object().sizes[operands_[0].name()] = operands_[1].value.constant;
    }
    return operands_.size() == 2;
}

bool Assembler::set_symbol() {
    if (operands_.size() != 2 || operands_[0].name().empty()) {
        return false;
    }
    assign(operands_[0], operands_[1]);
    return true;
}

bool Assembler::ignore() {
    return true;
}

bool Assembler::ignore_if_unused() {
    if (builder_.section().kind != Section::Kind::Unused) {
        diagnostics_.error(place_, messages::unsupported, "LEB128 data", messages::only_for_debuggers.pattern);
    }
    return true;
}

} // namespace quadc::machines::riscv

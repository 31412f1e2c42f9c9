// The assembler's directives. As in MARS, a number is aligned to its size unless `.align 0` has said otherwise, and
// `.space` is not aligned at all.
#include "machines/mips/assembler.h"

#include "machines/mips/messages.h"
#include "support/text.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace quadc::machines::mips {

struct Assembler::Directive {
    enum class Use : std::uint8_t { Anywhere, InData, ListInData };

    std::string_view name;
    bool (Assembler::*handler)();
    std::string_view takes;
    Use use = Use::Anywhere;
    Word size = 0; ///< of each number, or of the zero after each string
};

namespace {

constexpr Word most_alignment_bits = 16;

/// Why a directive of MARS's is refused, or null for any other name.
const Message* reason_to_refuse(std::string_view name) {
    if (name == ".ktext" || name == ".kdata") {
        return &messages::no_kernel;
    }
    return name == ".double" ? &messages::no_doubles : name == ".include" ? &messages::one_file : nullptr;
}

Word float_bits(const Operand& number) {
    const double value = number.kind == Operand::Kind::Real ? std::strtod(std::string(number.text).c_str(), nullptr)
                                                            : as_signed(number.value);
    return std::bit_cast<Word>(static_cast<float>(value));
}

} // namespace

std::span<const Assembler::Directive> Assembler::directives() {
    using Use = Directive::Use;
    static constexpr auto table = std::to_array<Directive>({
        {".text", &Assembler::enter_text, "no address but the next instruction's"},
        {".data", &Assembler::enter_data, "nothing, or an address from 0x10000000 to 0x7fffffff"},
        {".word", &Assembler::add_numbers, "integers and labels", Use::ListInData, 4},
        {".half", &Assembler::add_numbers, "integers", Use::ListInData, 2},
        {".byte", &Assembler::add_numbers, "integers", Use::ListInData, 1},
        {".float", &Assembler::add_numbers, "numbers", Use::ListInData, 4},
        {".ascii", &Assembler::add_strings, "strings", Use::ListInData, 0},
        {".asciiz", &Assembler::add_strings, "strings", Use::ListInData, 1},
        {".space", &Assembler::add_space, "a number of bytes", Use::InData},
        {".align", &Assembler::align, "a number from 0 to 16", Use::InData},
        {".globl", &Assembler::declare_globals, "labels"},
        {".global", &Assembler::declare_globals, "labels"},
        {".extern", &Assembler::declare_external, "a label and a number of bytes, up to 65536 in all"},
        {".set", &Assembler::ignore, ""},
        {".ent", &Assembler::ignore, ""},
        {".end", &Assembler::ignore, ""},
    });
    return table;
}

void Assembler::directive(const Operand& name) {
    const std::string word = lower_case(name.text);
    const auto found = std::ranges::find(directives(), word, &Directive::name);
    if (found != directives().end()) {
        apply(*found, name.range);
    } else if (const Message* reason = reason_to_refuse(word)) {
        diagnostics_.error(name.range, messages::unsupported, word, reason->pattern);
    } else {
        const std::vector<std::string_view> known = names_of(directives(), &Directive::name);
        diagnostics_.error(name.range, messages::unknown_directive, name.text, did_you_mean(word, known));
    }
}

void Assembler::more_values() {
    if (open_list_ != nullptr) {
        apply(*open_list_, operands_.front().range);
    } else {
        diagnostics_.error(operands_.front().range, messages::value_without_directive);
    }
}

void Assembler::apply(const Directive& directive, Range place) {
    if (directive.use != Directive::Use::Anywhere && !is_in_data_) {
        diagnostics_.error(place, messages::data_in_code);
        return;
    }
    open_list_ = directive.use == Directive::Use::ListInData ? &directive : nullptr;
    const bool has_base = !operands_.empty() && operands_.back().base;
    if (has_base || !(this->*directive.handler)()) {
        diagnostics_.error(place, messages::directive_takes, directive.name, directive.takes);
    }
}

bool Assembler::enter_text() {
    is_in_data_ = false;
    open_list_ = nullptr;
    return operands_.empty() || (suits(operands_, "w") && operands_[0].value == address_of(code_.instruction_count()));
}

bool Assembler::enter_data() {
    is_in_data_ = true;
    aligns_data_ = true;
    if (suits(operands_, "w") && operands_[0].value >= data_segment_base && operands_[0].value < kernel_base) {
        code_.move_data_to(operands_[0].value);
        return true;
    }
    return operands_.empty();
}

bool Assembler::add_numbers() {
    const Word size = open_list_->size;
    const bool is_float = open_list_->name == ".float";
    for (const Operand& number : operands_) {
        code_.align_data(aligns_data_ ? size : 1, number.range);
        if (number.kind == Operand::Kind::Integer || (is_float && number.kind == Operand::Kind::Real)) {
            code_.add_data(bytes_of(is_float ? float_bits(number) : number.value, size), number.repeats.value_or(1),
                           number.range);
        } else if (number.kind == Operand::Kind::Label && open_list_->name == ".word") {
            code_.add_address(number);
        } else {
            return false;
        }
    }
    return true;
}

bool Assembler::add_strings() {
    for (const Operand& string : operands_) {
        if (string.kind != Operand::Kind::String) {
            return false;
        }
        code_.add_data(string_value(string.text) + bytes_of(0, open_list_->size), 1, string.range);
    }
    return true;
}

bool Assembler::add_space() {
    if (!suits(operands_, "w") || as_signed(operands_[0].value) < 0) {
        return false;
    }
    code_.add_data(bytes_of(0, 1), operands_[0].value, operands_[0].range);
    return true;
}

bool Assembler::align() {
    if (!suits(operands_, "w") || operands_[0].value > most_alignment_bits) {
        return false;
    }
    aligns_data_ = aligns_data_ && operands_[0].value != 0;
    code_.align_data(Word{1} << operands_[0].value, operands_[0].range);
    return true;
}

bool Assembler::declare_globals() {
    for (const Operand& label : operands_) {
        code_.mark_global(label);
    }
    return !operands_.empty() && suits(operands_, std::string(operands_.size(), 'l'));
}

bool Assembler::declare_external() {
    if (!suits(operands_, "lw") || operands_[1].value > static_data_base - next_external_) {
        return false;
    }
    code_.define_at(operands_[0], next_external_);
    next_external_ += operands_[1].value;
    return true;
}

bool Assembler::ignore() {
    return true;
}

} // namespace quadc::machines::mips

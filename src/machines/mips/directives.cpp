// The assembler's directives. In both simulators, a number is aligned to its size unless `.align 0` has said otherwise,
// and `.space` is not aligned at all.
#include "machines/mips/assembler.h"

#include "machines/common/services.h"
#include "machines/mips/literals.h"
#include "machines/mips/messages.h"
#include "support/text.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace quadc::machines::mips {

struct Assembler::Directive {
    enum class Use : std::uint8_t { Anywhere, InData, ListInData };

    std::string_view name;
    std::optional<Syntax> only_in;
    bool (Assembler::*handler)();
    std::string_view takes; ///< in words; for `refuse` it is the reason, and for `ignore` the forms of the operands
    Use use = Use::Anywhere;
    Word size = 0; ///< of each number, or of the zero after each string
};

namespace {

/// SPIM puts a variable of at most this size near $gp.
constexpr Word spim_small_data_bytes = 8;

bool is_count(std::span<const Operand> operands, std::string_view form) {
    return suits(operands, form) && as_signed(operands.back().value) >= 0;
}

/// MARS reads an integer's text again as a real number, so there "010" is ten and "0x10" is an error.
std::optional<double> real_value(const Operand& number, Dialect dialect) {
    if (number.kind == Operand::Kind::Real) {
        return number.real;
    }
    if (number.kind != Operand::Kind::Integer || dialect.is_spim()) {
        return std::nullopt;
    }
    const std::optional<double> spelt = java_real<double>(number.text);
    return spelt || (dialect.is_strict() && !number.text.starts_with('\'')) ? spelt : as_signed(number.value);
}

} // namespace

std::span<const Assembler::Directive> Assembler::directives() {
    using enum Directive::Use;
    constexpr std::optional<Syntax> both;
    constexpr std::optional<Syntax> mars = Syntax::Mars;
    constexpr std::optional<Syntax> spim = Syntax::Spim;
    static constexpr auto table = std::to_array<Directive>({
        {".text", both, &Assembler::enter_text, "nothing, or an address"},
        {".data", both, &Assembler::enter_data, "nothing, or an address"},
        {".rdata", spim, &Assembler::enter_data, "nothing, or an address"},
        {".sdata", spim, &Assembler::enter_data, "nothing, or an address"},
        {".word", both, &Assembler::add_integers, "integers and labels, or 'integer:count'", ListInData, 4},
        {".half", both, &Assembler::add_integers, "integers and labels, or 'integer:count'", ListInData, 2},
        {".byte", both, &Assembler::add_integers, "integers and labels, or 'integer:count'", ListInData, 1},
        {".float", both, &Assembler::add_reals, "decimal numbers, such as 2.0", ListInData, 4},
        {".double", both, &Assembler::add_reals, "decimal numbers, such as 2.0", ListInData, 8},
        {".ascii", both, &Assembler::add_strings, "strings", ListInData, 0},
        {".asciiz", both, &Assembler::add_strings, "strings", ListInData, 1},
        {".space", both, &Assembler::add_space, "a number of bytes", InData},
        {".align", mars, &Assembler::align, "an exponent of 2", InData},
        {".align", spim, &Assembler::align, "an exponent of 2"},
        {".globl", mars, &Assembler::declare_globals, "labels"},
        {".globl", spim, &Assembler::declare_globals, "one label"},
        {".extern", both, &Assembler::declare_external, "a label and a number of bytes"},
        {".comm", spim, &Assembler::declare_common, "a label and a number of bytes"},
        {".lcomm", spim, &Assembler::declare_common, "a label and a number of bytes"},
        {".set", both, &Assembler::set_option, "a name"},

        {".ktext", both, &Assembler::refuse, messages::no_kernel.pattern},
        {".kdata", both, &Assembler::refuse, messages::no_kernel.pattern},
        {".include", mars, &Assembler::refuse, messages::one_file.pattern},

        // The MacroExpander carries these out.
        {".eqv", mars, &Assembler::ignore, ""},
        {".macro", mars, &Assembler::ignore, ""},
        {".end_macro", mars, &Assembler::ignore, ""},

        {".ent", spim, &Assembler::ignore, "l|lw"},
        {".end", spim, &Assembler::ignore, "|l"},
        {".frame", spim, &Assembler::ignore, "awa"},
        {".mask", spim, &Assembler::ignore, "ww"},
        {".fmask", spim, &Assembler::ignore, "ww"},
        {".file", spim, &Assembler::ignore, "ws"},
        {".loc", spim, &Assembler::ignore, "ww"},
        {".option", spim, &Assembler::ignore, "l"},
        {".verstamp", spim, &Assembler::ignore, "ww"},
        {".livereg", spim, &Assembler::ignore, "ww"},
    });
    return table;
}

/// MARS ignores the case of a directive's name, and SPIM does not.
const Assembler::Directive* Assembler::find_directive(std::string_view name) const {
    if (!name.starts_with('.')) {
        return nullptr;
    }
    const std::string word = dialect_.is_spim() ? std::string(name) : lower_case(name);
    const auto found = std::ranges::find_if(directives(), [&](const Directive& directive) {
        return directive.name == word && directive.only_in.value_or(dialect_.syntax) == dialect_.syntax;
    });
    return found != directives().end() ? &*found : nullptr;
}

bool Assembler::is_note(std::string_view name) {
    return name == ".set" || name == ".global" || std::ranges::any_of(directives(), [&](const Directive& directive) {
               return directive.name == name && directive.handler == &Assembler::ignore;
           });
}

std::string Assembler::suggest_directive(std::string_view name) const {
    std::vector<std::string_view> known = names_of(directives(), &Directive::name);
    if (std::ranges::count(known, name) > 0) {
        return "";
    }
    std::erase_if(known, [&](std::string_view other) { return !is_directive(other); });
    return did_you_mean(name, known);
}

void Assembler::directive(const Operand& name) {
    if (const Directive* found = find_directive(name.text)) {
        apply(*found, name.range);
    } else {
        diagnostics_.error(name.range, messages::unknown_directive, name.text,
                           suggest_directive(lower_case(name.text)));
    }
}

void Assembler::more_values() {
    if (is_in_data_ && open_list_ != nullptr) {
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
    directive_ = &directive;
    directive_place_ = place;
    const bool is_list = directive.use == Directive::Use::ListInData;
    if (is_list && !dialect_.is_spim()) {
        open_list_ = &directive;
    }
    const bool has_base = !operands_.empty() && operands_.back().base;
    if (has_base || (is_list && !has_valid_repeats()) || !(this->*directive.handler)()) {
        const bool lists_forms = directive.handler == &Assembler::ignore;
        diagnostics_.error(place, messages::directive_takes, directive.name,
                           lists_forms ? joined(split(directive.takes, '|'), " or ", describe_form)
                                       : std::string(directive.takes));
    }
}

/// SPIM needs at least one value, and repeats any string but only the first integer. MARS repeats numbers.
bool Assembler::has_valid_repeats() const {
    const auto is_valid = [&](const Operand& value) {
        if (!value.repeats) {
            return true;
        }
        if (dialect_.is_spim()) {
            return as_signed(*value.repeats) >= 0 &&
                   (value.kind == Operand::Kind::String ||
                    (value.kind == Operand::Kind::Integer && &value == operands_.data()));
        }
        return value.kind != Operand::Kind::String && as_signed(*value.repeats) >= (dialect_.is_strict() ? 1 : 0);
    };
    return std::ranges::all_of(operands_, is_valid) && !(dialect_.is_spim() && operands_.empty());
}

Word Assembler::boundary() const {
    return aligns_data_ ? directive_->size : 1;
}

bool Assembler::enter_text() {
    is_in_data_ = false;
    if (suits(operands_, "w")) {
        code_.move_text_to(operands_[0].value);
        return true;
    }
    return operands_.empty();
}

bool Assembler::enter_data() {
    is_in_data_ = true;
    aligns_data_ = true;
    if (suits(operands_, "w")) {
        code_.move_data_to(operands_[0].value);
        return true;
    }
    return operands_.empty();
}

bool Assembler::add_integers() {
    const Word size = directive_->size;
    for (const Operand& number : operands_) {
        if (number.kind == Operand::Kind::Label) {
            code_.add_address(number, size, boundary());
            continue;
        }
        if (number.kind != Operand::Kind::Integer) {
            return false;
        }
        const std::int64_t limit = std::int64_t{1} << (8 * size - 1);
        if (dialect_.system == MipsSystem::Mars &&
            (as_signed(number.value) < -limit || as_signed(number.value) >= limit)) {
            diagnostics_.warning(number.range, messages::wide_value, as_signed(number.value),
                                 size == 1 ? "a signed byte" : "a signed halfword", "MARS");
        }
        code_.align_data(boundary());
        code_.add_data(bytes_of(number.value, size), number.repeats.value_or(1), number.range);
    }
    return true;
}

bool Assembler::add_reals() {
    const bool is_single = directive_->size == sizeof(float);
    for (const Operand& number : operands_) {
        const std::optional<double> value = real_value(number, dialect_);
        if (!value) {
            return false;
        }
        if (is_single && dialect_.system == MipsSystem::Mars && std::abs(*value) > std::numeric_limits<float>::max()) {
            diagnostics_.error(number.range, messages::wide_float);
        }
        const std::uint64_t bits =
            is_single ? std::bit_cast<Word>(static_cast<float>(*value)) : std::bit_cast<std::uint64_t>(*value);
        code_.align_data(boundary());
        code_.add_data(bytes_of(bits, directive_->size), number.repeats.value_or(1), number.range);
    }
    return true;
}

bool Assembler::add_strings() {
    for (const Operand& string : operands_) {
        if (string.kind != Operand::Kind::String) {
            return false;
        }
        const std::optional<std::string> bytes =
            dialect_.is_spim() ? spim_string_value(string.text) : string_value(string.text, dialect_.is_strict());
        if (bytes) {
            code_.add_data(*bytes + bytes_of(0, directive_->size), string.repeats.value_or(1), string.range);
        } else {
            diagnostics_.error(string.range, messages::spim_escape);
        }
    }
    return true;
}

bool Assembler::add_space() {
    if (!is_count(operands_, "w")) {
        return false;
    }
    code_.skip_data(operands_[0].value);
    return true;
}

/// MARS works out the power in floating point, so from 2^31 on it gets the greatest integer.
bool Assembler::align() {
    constexpr Word greatest_exponent = 30;
    if (!is_count(operands_, "w")) {
        return false;
    }
    const Word exponent = operands_[0].value;
    if (!is_in_data_ && follows_label_ && exponent != 0 && dialect_.is_strict()) {
        diagnostics_.error(directive_place_, messages::label_before_align);
    }
    aligns_data_ = aligns_data_ && exponent != 0;
    code_.align_data(exponent <= greatest_exponent ? Word{1} << exponent : INT32_MAX);
    return true;
}

bool Assembler::declare_globals() {
    for (const Operand& label : operands_) {
        code_.mark_global(label);
    }
    return !operands_.empty() && suits(operands_, std::string(dialect_.is_spim() ? 1 : operands_.size(), 'l'));
}

bool Assembler::declare_external() {
    if (!is_count(operands_, "lw")) {
        return false;
    }
    const Word size = operands_[1].value;
    if (!dialect_.is_spim() || (size > 0 && size <= spim_small_data_bytes)) {
        code_.define_external(operands_[0], size);
    } else {
        code_.mark_global(operands_[0]);
    }
    return true;
}

bool Assembler::declare_common() {
    if (!is_count(operands_, "lw")) {
        return false;
    }
    const Word size = operands_[1].value;
    const bool is_local = directive_->name == ".lcomm";
    if (is_local && size > 0 && size <= spim_small_data_bytes) {
        code_.define_external(operands_[0], size);
        return true;
    }
    code_.align_data(is_local ? 1 : sizeof(Word));
    code_.define_in_data(operands_[0]);
    code_.skip_data(size);
    return true;
}

bool Assembler::set_option() {
    if (!suits(operands_, "l")) {
        return false;
    }
    may_name_at_ = operands_[0].text == "noat" || (may_name_at_ && operands_[0].text != "at");
    return true;
}

bool Assembler::refuse() {
    diagnostics_.error(directive_place_, messages::unsupported, directive_->name, directive_->takes);
    return true;
}

bool Assembler::ignore() {
    return std::ranges::any_of(split(directive_->takes, '|'),
                               [&](std::string_view form) { return suits(operands_, form); });
}

} // namespace quadc::machines::mips

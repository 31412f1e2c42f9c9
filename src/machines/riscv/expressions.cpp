// Evaluates expressions as they are parsed. What depends on a label is left as `label - label + constant`.
#include "machines/riscv/assembler.h"

#include "machines/riscv/messages.h"
#include "support/text.h"

#include <utility>

namespace quadc::machines::riscv {
namespace {

Operand computed(const Expression& value) {
    return {.kind = Operand::Kind::Expression, .value = value};
}

Expression negated(Expression value) {
    std::swap(value.added, value.subtracted);
    value.constant = static_cast<std::int64_t>(0 - static_cast<std::uint64_t>(value.constant));
    return value;
}

/// Arithmetic wraps. The characters `<` and `>` stand for the shift operators.
std::uint64_t apply_operator(std::uint64_t left, char sign, std::uint64_t right) {
    const auto dividend = static_cast<std::int64_t>(left);
    const auto divisor = static_cast<std::int64_t>(right);
    switch (sign) {
    case '+': return left + right;
    case '*': return left * right;
    case '/': return divisor == -1 ? 0 - left : dividend / divisor;
    case '%': return divisor == -1 ? 0 : dividend % divisor;
    case '<': return right < 64 ? left << right : 0;
    case '>': return right < 64 ? left >> right : 0;
    case '&': return left & right;
    case '|': return left | right;
    default: return left ^ right;
    }
}

} // namespace

std::int64_t Assembler::constant_of(const Operand& operand) {
    if (!operand.is_constant()) {
        diagnostics_.error(operand.range(), messages::not_constant);
        return 1;
    }
    return operand.value.constant;
}

Operand Assembler::name(Operand token) {
    std::string_view text = token.name();
    text.remove_suffix(text.ends_with("@plt") ? std::string_view("@plt").size() : 0); // all is linked statically
    if (const auto constant = constants_.find(text); constant != constants_.end()) {
        token.value.constant = constant->second;
    } else if (token.text == ".") {
        token.value.added = builder_.define_here();
    } else {
        token.value.added.text = text;
    }
    return token;
}

/// "1b" is the latest label "1:", and "1f" is the next one.
Operand Assembler::numbered_label(Operand token) {
    const std::string_view number = token.text.substr(0, token.text.size() - 1);
    return computed(
        {.range = token.range(), .added = {number, numbered_labels_[number] + (token.text.ends_with('f') ? 1 : 0)}});
}

Operand Assembler::unary(char sign, Operand operand, Range range) {
    operand.value.range = range;
    if (operand.kind == Operand::Kind::Real || sign == '+') {
        operand.is_negated = operand.is_negated != (sign == '-');
        return operand;
    }
    if (sign == '~' || !operand.is_plain()) {
        return computed({range, ~constant_of(operand)});
    }
    Operand result = computed(negated(operand.value));
    result.text = operand.text; // as a real number, -0 is not 0
    result.is_negated = !operand.is_negated;
    return result;
}

Operand Assembler::binary(const Operand& left, char sign, const Operand& right) {
    const Range range{left.range().begin, right.range().end};
    if ((sign != '+' && sign != '-') || !left.is_plain() || !right.is_plain()) {
        const std::int64_t first = constant_of(left);
        const std::int64_t second = constant_of(right);
        if ((sign == '/' || sign == '%') && second == 0) {
            diagnostics_.error(range, messages::zero_divisor);
            return computed({range});
        }
        return computed({range, static_cast<std::int64_t>(apply_operator(first, sign, second))});
    }
    const Expression term = sign == '-' ? negated(right.value) : right.value;
    const auto either = [&](SymbolName first, SymbolName second) {
        if (!first.text.empty() && !second.text.empty()) {
            diagnostics_.error(range, messages::not_constant);
        }
        return first.text.empty() ? second : first;
    };
    const Expression sum{range, static_cast<std::int64_t>(apply_operator(left.value.constant, '+', term.constant)),
                         either(left.value.added, term.added), either(left.value.subtracted, term.subtracted)};
    // In a list of values, "." differs from one value to the next, so it is left for `add_integers`.
    const bool is_in_list = !operands_.empty() && sum.subtracted.text == ".";
    const std::optional<std::int64_t> distance =
        is_in_list ? std::nullopt : builder_.distance(sum.added, sum.subtracted);
    return computed(
        distance ? Expression{range, static_cast<std::int64_t>(apply_operator(sum.constant, '+', *distance))} : sum);
}

Operand Assembler::part(const Operand& modifier, Operand whole, Range range) {
    const auto relocation = static_cast<Relocation>(modifier.value.constant);
    if (relocation == Relocation::None) {
        diagnostics_.error(modifier.range(), messages::unsupported, modifier.text, messages::no_threads.pattern);
    } else if (!whole.is_plain() || !whole.value.subtracted.text.empty()) {
        diagnostics_.error(whole.range(), messages::not_constant);
    } else if (whole.is_constant() && (relocation == Relocation::High || relocation == Relocation::Low)) {
        const std::int64_t value = whole.value.constant;
        return computed({range, relocation == Relocation::High ? upper_part(value) : lower_part(value)});
    }
    whole = computed(whole.value);
    whole.relocation = relocation;
    return whole;
}

Operand Assembler::parenthesised(Operand inside, Range range) {
    inside.is_parenthesised = true;
    inside.value.range = range;
    return inside;
}

Operand Assembler::based(Operand offset, const Operand& base, Range range) {
    if (!find_register(base.text)) {
        diagnostics_.error(base.range(), messages::unknown_register, base.text,
                           did_you_mean(base.text, register_names));
    }
    offset.base = find_register(base.text) ? base.text : register_names[reg::zero];
    offset.value.range = range;
    return offset;
}

Operand Assembler::repeated(Operand value, const Operand& count) {
    value.repeats = constant_of(count);
    return value;
}

} // namespace quadc::machines::riscv

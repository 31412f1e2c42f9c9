// Unpacks Flex's compressed tables: the base, default, next and check arrays of the dragon book's section 3.9.8.
#include "lab/flex/dfa.h"

#include "lab/common/c_code.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace quadc::lab::grammar {
namespace {

// Flex marks entries of yy_acclist with these bits.
constexpr std::size_t varying_context_bit = 0x2000;
constexpr std::size_t head_end_bit = 0x4000;

using Numbers = std::vector<std::size_t>;

Numbers numbers_in(std::string_view text) {
    Numbers numbers;
    for (const char* at = text.data(); at < text.data() + text.size(); ++at) {
        if (is_digit(*at)) {
            at = std::from_chars(at, text.data() + text.size(), numbers.emplace_back()).ptr;
        }
    }
    return numbers;
}

/// The numbers between `opening` and the next `closing`.
Numbers numbers_after(std::string_view text, std::string_view opening, char closing) {
    const std::size_t start = text.find(opening);
    if (start == not_found) {
        return {};
    }
    text.remove_prefix(start + opening.size());
    return numbers_in(text.substr(0, text.find(closing)));
}

Numbers c_array(std::string_view output, std::string_view name) {
    for (const std::string_view type : {"int32_t", "YY_CHAR", "yy_state_type"}) {
        if (const Numbers numbers = numbers_after(output, fmt::format("{} {}[", type, name), '}'); !numbers.empty()) {
            return {numbers.begin() + 1, numbers.end()}; // the first number is the array's size
        }
    }
    throw InternalError(fmt::format("Flex's output has no table {}", name));
}

void read_transitions(std::string_view output, Dfa& dfa) {
    const Numbers classes = c_array(output, "yy_ec");
    const Numbers base = c_array(output, "yy_base");
    const Numbers fallback = c_array(output, "yy_def");
    const Numbers next = c_array(output, "yy_nxt");
    const Numbers check = c_array(output, "yy_chk");
    const std::size_t jam = numbers_after(output, "yy_is_jam = (yy_current_state == ", ')').at(0);

    // A zero byte also marks the end of Flex's buffer, so its transitions are kept apart.
    std::ranges::copy(classes, dfa.classes.begin());
    const Numbers zero_class = numbers_after(output, "yy_ec[YY_SC_TO_UI(*yy_cp)] : ", ')');
    const Numbers on_zero = zero_class.empty() ? c_array(output, "yy_NUL_trans") : Numbers();
    dfa.classes[0] = zero_class.empty() ? 0 : zero_class.front();

    dfa.states.resize(jam);
    for (std::size_t state = 1; state < jam; ++state) {
        std::vector<DfaStateId>& targets = dfa.states[DfaStateId(state)].next;
        targets.push_back(on_zero.empty() || on_zero.at(state) == 0 ? DfaStateId() : DfaStateId(on_zero[state]));
        for (std::size_t column = 1; column <= *std::ranges::max_element(dfa.classes); ++column) {
            std::size_t owner = state;
            while (check.at(base.at(owner) + column) != owner) {
                owner = fallback.at(owner);
            }
            const std::size_t target = next.at(base[owner] + column);
            targets.push_back(target == jam ? DfaStateId() : DfaStateId(target));
        }
    }
}

void read_accepted_rules(std::string_view output, Dfa& dfa) {
    const Numbers list = c_array(output, "yy_acclist");
    const Numbers starts = c_array(output, "yy_accept");
    for (const DfaStateId state : dfa.states.ids()) {
        for (std::size_t index = starts.at(state.index()); index > 0 && index < starts.at(state.index() + 1); ++index) {
            const PatternId rule((list.at(index) & ~(varying_context_bit | head_end_bit)) - 1);
            if (!dfa.contexts.contains(rule)) {
                continue; // the rule for the end of the buffer
            }
            if ((list[index] & varying_context_bit) != 0) {
                dfa.contexts[rule].kind = TrailingContext::Varying;
            }
            const bool is_head_end = (list[index] & head_end_bit) != 0;
            (is_head_end ? dfa.states[state].head_ends : dfa.states[state].accepted).push_back(rule);
        }
    }
}

/// Where one side of r/s has a fixed length, Flex trims the match with a line of code before the action.
void read_fixed_contexts(std::string_view output, Dfa& dfa) {
    dfa.contexts.resize(numbers_after(output, "#define YY_NUM_RULES ", '\n').at(0));
    for (const PatternId rule : dfa.contexts.ids()) {
        output.remove_prefix(std::min(output.find(fmt::format("case {}:\n", rule.index() + 1)), output.size()));
        const std::string_view setup = output.substr(0, output.find("YY_RULE_SETUP"));
        if (const Numbers head = numbers_after(setup, "= yy_cp = yy_bp + ", ';'); !head.empty()) {
            dfa.contexts[rule] = {TrailingContext::FixedHead, head.front()};
        } else if (const Numbers tail = numbers_after(setup, "= yy_cp -= ", ';'); !tail.empty()) {
            dfa.contexts[rule] = {TrailingContext::FixedTail, tail.front()};
        }
    }
}

} // namespace

Dfa read_dfa(std::string_view flex_output) {
    Dfa dfa;
    read_transitions(flex_output, dfa);
    read_fixed_contexts(flex_output, dfa);
    read_accepted_rules(flex_output, dfa);
    return dfa;
}

} // namespace quadc::lab::grammar

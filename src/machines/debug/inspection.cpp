// The commands that show and watch variables, and that show the call stack. A name means a variable of the source if
// there is one, and otherwise a register or a label.
#include "machines/debug/debugger.h"

#include "machines/debug/variables.h"
#include "support/text.h"

#include <fmt/format.h>

#include <functional>

namespace quadc::machines::debug {
namespace {

/// Of a deeper stack, so many frames are shown at each end.
constexpr std::size_t frames_at_each_end = 10;

constexpr std::string_view needs_plain_code = "Variables are known only in a source file that is debugged at -O0.";

} // namespace

/// The chosen activation, or else the innermost that has a source line. A run at full speed does not follow the calls,
/// so after one the program is run again.
std::size_t Debugger::current_depth() {
    if (!stack_.is_known()) {
        replay(machine_.steps(), true);
    }
    const std::vector<Activation>& activations = stack_.activations();
    std::size_t depth = activations.size() - 1;
    while (depth > 0 && listing_.source_line(activations[depth].instruction) == 0) {
        --depth;
    }
    return selected_depth_.value_or(depth);
}

/// For a register, or for the data word at an address. Throws Unavailable for an address inside a word.
std::optional<Watch> Debugger::machine_watch(std::string_view word) const {
    const auto in_decimal = [](std::int64_t value) { return std::to_string(value); };
    if (const Probe probe = subject_.register_probe(word)) {
        return Watch{probe, in_decimal};
    }
    if (const Probe probe = subject_.float_register_probe(word)) {
        return Watch{probe, [this](std::int64_t bits) { return subject_.show_float(bits); }};
    }
    if (names_program_counter(word)) {
        const auto in_hexadecimal = [](std::int64_t value) { return fmt::format("{:#010x}", value); };
        const auto read = [this] { return program_counter(); };
        const bool addresses_bytes = subject_.code_space().step > 1;
        return addresses_bytes ? Watch{read, in_hexadecimal} : Watch{read, in_decimal};
    }
    const std::optional<Address> address = parse_address(word);
    const Space data = subject_.data_space();
    if (!address || !data.contains(*address - *address % data.step)) {
        return std::nullopt;
    }
    if (const Address byte = *address % data.step; byte != 0) {
        throw Unavailable{fmt::format("it is byte {} of the word at {:#x}; give that address", byte, *address - byte)};
    }
    return Watch{[this, place = *address] { return subject_.data_word(place); }, in_decimal};
}

std::string Debugger::why_unknown(std::string_view expression) const {
    if (variables_) {
        return fmt::format("No variable '{}' is visible here.", expression.substr(0, expression.find_first_of("[.")));
    }
    return listing_.source != nullptr ? std::string(needs_plain_code) : "Give a data word's address or a register.";
}

void Debugger::print(Words words) {
    if (words.empty()) {
        toggle_count();
        return;
    }
    const std::string expression = joined(words, "", std::identity());
    try {
        if (variables_ && variables_->knows(expression, current_depth())) {
            dialogue_.say(fmt::format("{} = {}", expression, variables_->show(expression, current_depth())));
        } else if (const std::optional<Watch> watch = machine_watch(expression)) {
            dialogue_.say(fmt::format("{} = {}", expression, watch->show(watch->read().value_or(0))));
        } else {
            dialogue_.say("Print what? " + why_unknown(expression));
        }
    } catch (const Unavailable& problem) {
        dialogue_.say(fmt::format("Cannot show {}: {}.", expression, problem.reason));
    }
}

void Debugger::print_all(Words /*words*/) {
    const std::string lines = variables_ ? variables_->show_all(current_depth()) : std::string(needs_plain_code);
    dialogue_.say(lines.empty() ? "No variables are visible here." : lines);
}

void Debugger::set_watchpoint(Words words) {
    if (words.empty()) {
        dialogue_.say(breakpoints_.list());
        return;
    }
    const std::string expression = joined(words, "", std::identity());
    try {
        if (variables_ && variables_->knows(expression, current_depth())) {
            dialogue_.say(breakpoints_.add_watchpoint(expression, variables_->watch(expression, current_depth())));
        } else if (const std::optional<Watch> watch = machine_watch(expression)) {
            dialogue_.say(breakpoints_.add_watchpoint(expression, *watch));
        } else {
            dialogue_.say("Watch what? " + why_unknown(expression));
        }
    } catch (const Unavailable& problem) {
        dialogue_.say(fmt::format("Cannot watch {}: {}.", expression, problem.reason));
    }
}

std::string Debugger::describe_frame(std::size_t depth) const {
    const std::size_t instruction = stack_.activations()[depth].instruction;
    const std::string label = listing_.function_name(instruction);
    const std::optional<std::string> call = variables_ ? variables_->show_call(depth) : std::nullopt;
    const int line = listing_.written_line(instruction);
    return fmt::format("#{} {}{}", stack_.activations().size() - 1 - depth, printable(call.value_or(label)),
                       line > 0 ? fmt::format(" at line {}", line) : "");
}

/// Frames are numbered from the innermost, which is 0.
void Debugger::show_frames(Words words) {
    current_depth();
    const std::size_t count = stack_.activations().size();
    if (!words.empty()) {
        const std::optional<std::size_t> number = number_in<std::size_t>(words[0]);
        const bool exists = number && *number < count;
        selected_depth_ = exists ? count - 1 - *number : selected_depth_;
        dialogue_.say(exists ? describe_frame(count - 1 - *number) : "Frame number?");
        return;
    }
    for (std::size_t number = 0; number < count; ++number) {
        if (number == frames_at_each_end && count > 2 * frames_at_each_end + 1) {
            dialogue_.say(fmt::format("... {} more frames", count - 2 * frames_at_each_end));
            number = count - frames_at_each_end;
        }
        dialogue_.say(describe_frame(count - 1 - number));
    }
}

} // namespace quadc::machines::debug

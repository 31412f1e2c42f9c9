// Renders a fault as a diagnostic, followed by the call stack. Repeated recursive calls share one row.
#include "machines/fault_report.h"

#include "support/diagnostics.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines {
namespace {

constexpr Message fault_at_instruction{"{} (at {})"};
constexpr std::size_t most_stack_rows = 12;

std::string describe_activation(const Listing& listing, std::size_t instruction) {
    const std::string name = printable(listing.function_name(instruction));
    const int line = listing.written_line(instruction);
    return line > 0 ? fmt::format("{} at {}:{}", name, listing.written().name(), line) : name;
}

/// `stack` has the instruction that each activation stands at, the innermost first.
std::string describe_call_stack(const Listing& listing, std::span<const std::size_t> stack, std::uint64_t forgotten) {
    std::string text = "call stack, innermost first:\n";
    for (std::size_t row = 0; row < most_stack_rows && !stack.empty(); ++row) {
        const auto repeats = static_cast<std::size_t>(
            std::ranges::find_if(stack, [&](std::size_t each) { return each != stack.front(); }) - stack.begin());
        text += "  " + describe_activation(listing, stack.front());
        text += repeats > 1 ? fmt::format(" ({} times)\n", repeats) : "\n";
        stack = stack.subspan(repeats);
    }
    const std::uint64_t more = stack.size() + forgotten;
    return more > 0 ? text + fmt::format("  and {} more\n", more) : text;
}

} // namespace

std::string fault_report(const Machine& machine, const Listing& listing, const Stop& stop) {
    Callers callers = machine.callers();
    std::vector<std::size_t>& stack = callers.instructions;
    const bool has_callers = !stack.empty();
    stack.insert(stack.begin(), stop.instruction);
    const auto is_written = [&](std::size_t each) { return listing.written_line(each) > 0; };
    if (has_callers && callers.forgotten == 0 && !is_written(stack.back())) {
        stack.pop_back(); // the library's call of main
    }
    const std::string call_stack = stack.size() > 1 ? describe_call_stack(listing, stack, callers.forgotten) : "";

    const std::string instruction = machine.describe(stop.instruction);
    const auto shown = std::ranges::find_if(stack, is_written);
    if (shown == stack.end()) {
        return fmt::format("{}: error: {}\n{}", listing.written().name(),
                           fault_at_instruction.with(stop.message, instruction), call_stack);
    }
    const Offset position = listing.source_position(*shown);
    Diagnostics diagnostics;
    diagnostics.error(position != no_offset ? point_at(position) : listing.map.places[*shown], fault_at_instruction,
                      stop.message, instruction);
    return render(diagnostics, listing.written()) + call_stack;
}

} // namespace quadc::machines

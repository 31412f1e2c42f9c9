// Reads commands, and carries out those that list code and data or set stops.
// Only a command's first letter matters.
#include "machines/debug/debugger.h"

#include "machines/debug/variables.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines::debug {

struct Debugger::Command {
    std::string_view usage; ///< its first letter is the command
    void (Debugger::*action)(Words words);
    std::string_view help;
};

std::span<const Debugger::Command> Debugger::commands() {
    static constexpr auto table = std::to_array<Command>({
        {"s(tep [n]", &Debugger::step, "Run n instructions, or one"},
        {"g(o", &Debugger::go, "Run until a halt, a fault, a breakpoint or a watchpoint"},
        {"n(ext", &Debugger::next_line, "Run to the start of another source line"},
        {"u(ndo [n]", &Debugger::step_back, "Step back n instructions, or one"},
        {"e(arlier", &Debugger::earlier_line, "Run backwards to the latest start of a source line"},
        {"v", &Debugger::go_back, "Run backwards to a breakpoint, a watchpoint or the start"},
        {"r(egs", &Debugger::show_registers, "Show the registers"},
        {"i(Mem [b [n]]", &Debugger::list_instructions, "List n instructions from address b"},
        {"d(Mem [b [n]]", &Debugger::list_data, "List n data words from address b"},
        {"l(ist [line]", &Debugger::list_source, "List the source around a line, or where the program stands"},
        {"b(reak [a]", &Debugger::set_breakpoint, "Stop at an address, a label or 'line N'; alone, list the stops"},
        {"w(atch [a]", &Debugger::set_watchpoint, "Stop when a variable, a data word or a register changes"},
        {"x [n]", &Debugger::remove_breakpoint, "Remove breakpoint or watchpoint n, or all of them"},
        {"t(race", &Debugger::toggle_trace, "Turn on or off the showing of each instruction as it runs"},
        {"p(rint [v]", &Debugger::print, "Show a variable; alone, turn on or off the count after 'go'"},
        {"a(ll", &Debugger::print_all, "Show all the variables that are visible"},
        {"f(rames [n]", &Debugger::show_frames, "Show the call stack, or choose frame n for 'p', 'a' and 'w'"},
        {"c(lear", &Debugger::clear, "Reset the registers and data, to run the program again"},
        {"h(elp", &Debugger::help, "Show this list"},
        {"q(uit", &Debugger::quit, "Leave"},
    });
    return table;
}

std::optional<std::int64_t> parse_decimal(std::string_view word) {
    return number_in<std::int64_t>(word.substr(word.starts_with('+') ? 1 : 0));
}

Debugger::Debugger(Subject& subject, const Listing& listing, User user, const DebugOptions& options,
                   const compiler::DebugInfo* info)
    : subject_(subject), machine_(subject.machine()), listing_(listing), dialogue_(std::move(user), options.input),
      most_steps_(options.max_steps > 0 ? options.max_steps : UINT64_MAX), stack_(subject, listing_),
      next_listed_instruction_(subject.code_space().start), next_listed_data_(subject.data_space().start) {
    if (info != nullptr) {
        variables_ = std::make_unique<Variables>(*info, subject_, listing_, stack_);
    }
}

Debugger::~Debugger() = default;

void Debugger::converse() {
    dialogue_.say(fmt::format("{}  simulation (enter h for help)...", subject_.name()));
    while (!has_quit_) {
        execute(printable(dialogue_.ask("Enter command: ").value_or("quit")));
    }
    dialogue_.say("Simulation done.");
}

void Debugger::execute(std::string_view line) {
    std::vector<std::string_view> words = split(line, ' ');
    std::erase(words, "");
    if (words.empty()) {
        return;
    }
    for (const Command& command : commands()) {
        if (command.usage[0] == words[0][0]) {
            (this->*command.action)(Words(words).subspan(1));
            return;
        }
    }
    dialogue_.say(fmt::format("Command {} unknown.", printable(words[0].substr(0, 1))));
}

void Debugger::help(Words /*words*/) {
    dialogue_.say("Commands are:");
    for (const Command& command : commands()) {
        dialogue_.say(fmt::format("   {:15}{}", command.usage, command.help));
    }
}

void Debugger::quit(Words /*words*/) {
    has_quit_ = true;
}

void Debugger::toggle_trace(Words /*words*/) {
    is_tracing_ = !is_tracing_;
    dialogue_.say(is_tracing_ ? "Tracing now on." : "Tracing now off.");
}

void Debugger::toggle_count() {
    is_counting_ = !is_counting_;
    dialogue_.say(fmt::format("Printing instruction count now {}.", is_counting_ ? "on" : "off"));
}

void Debugger::show_registers(Words /*words*/) {
    dialogue_.say(subject_.show_registers());
}

void Debugger::show_instruction(std::size_t index) {
    constexpr std::size_t longest_excerpt = 80;
    const Space code = subject_.code_space();
    if (!code.contains(code.address_of(index))) {
        return;
    }
    const std::string text = subject_.show_instruction(index);
    const int line = listing_.source != nullptr || subject_.has_symbolic_code() ? listing_.written_line(index) : 0;
    if (line == 0) {
        dialogue_.say(text);
        return;
    }
    const std::string excerpt = printable(trimmed(listing_.written().line_text(line)).substr(0, longest_excerpt));
    dialogue_.say(fmt::format("{:{}} {:4} | {}", text, subject_.has_symbolic_code() ? 42 : 26, line, excerpt));
}

/// "$pc" always does, and "pc" does unless the program has a label of that name.
bool Debugger::names_program_counter(std::string_view word) const {
    return word == "$pc" || (word == "pc" && !subject_.parse_address(word));
}

std::optional<Address> Debugger::parse_base_address(std::string_view word) const {
    return names_program_counter(word) ? program_counter() : subject_.parse_address(word);
}

/// Reads an address that may have an offset: "total+4", "$sp-8" or "-8($sp)".
std::optional<Address> Debugger::parse_address(std::string_view word) const {
    if (const std::optional<Address> plain = parse_base_address(word)) {
        return plain;
    }
    const std::size_t open = word.find('(');
    const bool is_operand = open != std::string_view::npos && word.ends_with(')');
    const std::size_t sign = std::min(word.find_last_of("+-"), word.size());
    const std::optional<Address> base =
        parse_base_address(is_operand ? word.substr(open + 1, word.size() - open - 2) : word.substr(0, sign));
    std::string_view offset = is_operand ? word.substr(0, open) : word.substr(sign);
    const bool is_negative = offset.starts_with('-');
    offset.remove_prefix(is_negative || offset.starts_with('+') ? 1 : 0);
    const std::optional<std::uint32_t> distance = is_operand && open == 0 ? 0
                                                  : offset.starts_with("0x")
                                                      ? number_in<std::uint32_t>(offset.substr(2), 16)
                                                      : number_in<std::uint32_t>(offset);
    if (!base || !distance) {
        return std::nullopt;
    }
    return is_negative ? *base - *distance : *base + *distance;
}

/// Reads the "[b [n]]" of a listing: moves `first` to b, and gives n.
std::optional<std::int64_t> Debugger::read_extent(Words words, Address& first) const {
    const std::optional<Address> address = words.empty() ? first : parse_address(words[0]);
    if (!address || words.size() > 2) {
        return std::nullopt;
    }
    first = *address;
    return words.size() == 2 ? parse_decimal(words[1]) : 1;
}

void Debugger::list_instructions(Words words) {
    const Space code = subject_.code_space();
    const std::optional<std::int64_t> count = read_extent(words, next_listed_instruction_);
    if (!count) {
        dialogue_.say("Instruction locations?");
    }
    for (std::int64_t left = count.value_or(0); left > 0 && code.contains(next_listed_instruction_); --left) {
        show_instruction(code.index_of(next_listed_instruction_));
        next_listed_instruction_ += code.step;
    }
}

void Debugger::list_data(Words words) {
    const Space data = subject_.data_space();
    const std::optional<std::int64_t> count = read_extent(words, next_listed_data_);
    if (!count || next_listed_data_ % data.step != 0) {
        dialogue_.say("Data locations?");
    }
    for (std::int64_t left = count.value_or(0); left > 0 && data.contains(next_listed_data_); --left) {
        dialogue_.say(subject_.show_data(next_listed_data_));
        next_listed_data_ += data.step;
    }
}

void Debugger::list_source(Words words) {
    constexpr int reach = 5;
    const Source& written = listing_.written();
    const int current = listing_.written_line(machine_.next_instruction());
    const std::optional<std::int64_t> middle = words.empty() ? current : parse_decimal(words[0]);
    if (!middle || *middle < 0 || *middle > written.line_count()) {
        dialogue_.say("Line number?");
        return;
    }
    const int last = std::min<int>(*middle + reach, written.line_count());
    for (int line = std::max<int>(*middle - reach, 1); line <= last; ++line) {
        const std::string text = printable(written.line_text(line));
        dialogue_.say(fmt::format("{:2}{:4} | {}", line == current ? "=>" : "", line, text));
    }
}

void Debugger::set_breakpoint(Words words) {
    const Space code = subject_.code_space();
    const std::optional<Address> address = words.size() == 1 ? parse_address(words[0]) : std::nullopt;
    const std::optional<std::size_t> body =
        words.size() == 1 && variables_ ? variables_->body_of(words[0]) : std::nullopt;
    if (words.empty()) {
        dialogue_.say(breakpoints_.list());
    } else if (body) {
        dialogue_.say(breakpoints_.add_breakpoint(std::string(words[0]), {*body}));
    } else if (address && code.contains(*address)) {
        dialogue_.say(breakpoints_.add_breakpoint(std::string(words[0]), {code.index_of(*address)}));
    } else if (words.size() == 2 && words[0].starts_with('l') && parse_decimal(words[1]) > 0) {
        break_at_line(*parse_decimal(words[1]));
    } else {
        dialogue_.say("Breakpoint location? Give an instruction's address, a label or 'line N'.");
    }
}

/// A line without code stands for the next one that has some. A line's code may be in several pieces, as a loop's
/// test is when it has been copied; each gets a breakpoint.
void Debugger::break_at_line(std::int64_t line) {
    int nearest_line = INT32_MAX;
    std::vector<std::size_t> starts;
    for (std::size_t index = 0; index < listing_.map.places.size(); ++index) {
        const int here = listing_.written_line(index);
        if (here >= line && here < nearest_line) {
            nearest_line = here;
            starts.clear();
        }
        if (here == nearest_line && (starts.empty() || listing_.written_line(index - 1) != here)) {
            starts.push_back(index);
        }
    }
    dialogue_.say(starts.empty() ? fmt::format("There is no code from line {} on.", line)
                                 : breakpoints_.add_breakpoint(fmt::format("line {}", nearest_line), starts));
}

void Debugger::remove_breakpoint(Words words) {
    if (words.empty()) {
        breakpoints_.clear();
    } else if (!breakpoints_.remove(parse_decimal(words[0]).value_or(0))) {
        dialogue_.say("Breakpoint or watchpoint number?");
    }
}

} // namespace quadc::machines::debug

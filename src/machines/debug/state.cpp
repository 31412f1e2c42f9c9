// The state of the debugged program as JSON, for scripts and for the workbench. docs/debugger.md lists the keys.
#include "machines/debug/debugger.h"

#include "machines/debug/variables.h"
#include "support/console.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::machines::debug {
namespace {

constexpr std::size_t most_output_kept = std::size_t{256} << 10;
constexpr std::size_t most_frames_kept = 100;
constexpr Address words_kept = 64;

/// The machines show their registers as "name: value", several to a line.
Json registers_json(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    Json registers = Json::array();
    for (std::size_t index = 0; index + 1 < words.size(); ++index) {
        if (const std::string_view word = words[index]; word.ends_with(':')) {
            registers.push_back({{"name", word.substr(0, word.size() - 1)}, {"value", words[index + 1]}});
        }
    }
    return registers;
}

Json memory_json(const Subject& subject, Address first) {
    const Space data = subject.data_space();
    Json words = Json::array();
    for (Address address = first; address < first + words_kept * data.step; address += data.step) {
        if (data.contains(address)) {
            words.push_back({{"address", address}, {"value", subject.data_word(address)}});
        }
    }
    return words;
}

Json code_json(const Listing& listing) {
    Json lines = Json::array();
    for (int line = 1; line <= listing.code.line_count(); ++line) {
        const auto index = static_cast<std::size_t>(line - 1);
        const Offset position = index < listing.positions.size() ? listing.positions[index] : no_offset;
        lines.push_back(
            {{"text", listing.code.line_text(line)}, {"offset", position != no_offset ? Json(position) : Json()}});
    }
    return lines;
}

} // namespace

/// The program is run again from its start, since the dialogue mixes its output with the debugger's.
std::string Debugger::state_json(const std::string& input) {
    const std::uint64_t steps = machine_.steps();
    Console console(input);
    ConsoleTerminal terminal(console);
    restart_silently();
    Stop stop;
    while (machine_.steps() < steps && stop.reason == Stop::Reason::Paused) {
        stop = machine_.run(1, terminal);
        stack_.follow_step(stop);
    }

    const std::size_t depth = current_depth();
    const std::size_t frame_count = stack_.activations().size();
    Json frames = Json::array();
    for (std::size_t number = 0; number < std::min(frame_count, most_frames_kept); ++number) {
        frames.push_back(describe_frame(frame_count - 1 - number));
    }
    const bool has_halted = stop.reason == Stop::Reason::Halted;
    const bool is_paused = stop.reason == Stop::Reason::Paused;
    const std::size_t instruction = is_paused ? machine_.next_instruction() : stop.instruction;
    const int line = listing_.written_line(instruction);
    const Address stack_pointer = subject_.stack_pointer();
    return json_text({
        {"step", machine_.steps()},
        {"status", has_halted ? Json(stop.status) : Json()},
        {"fault", is_paused || has_halted ? Json() : Json(stop.message)},
        {"output", console.output().substr(0, most_output_kept)},
        {"output_bytes", console.output().size()},
        {"line", line != 0 ? line : listing_.written_line(stack_.activations()[depth].instruction)},
        {"code_line", listing_.code_line(instruction)},
        {"code", code_json(listing_)},
        {"registers", registers_json(subject_.show_registers())},
        {"frames", frames},
        {"frame_count", frame_count},
        {"frame", frame_count - 1 - depth},
        {"variables", variables_ ? Json(variables_->show_all(depth)) : Json()},
        {"stack_pointer", stack_pointer},
        {"stack", memory_json(subject_, stack_pointer)},
        {"data", memory_json(subject_, next_listed_data_)},
    });
}

} // namespace quadc::machines::debug

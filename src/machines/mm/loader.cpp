// Checks each line of MiniMachine code. When a location is given twice, the later line wins.
#include "machines/mm/loader.h"

#include "machines/mm/messages.h"
#include "support/text.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace quadc::machines::mm {
namespace {

/// Louden's simulator compares only the first four letters of an opcode, and some files rely on that.
constexpr std::size_t significant_letters = 4;

/// The first `count` words of a text, with empty ones for those that it lacks.
std::vector<std::string_view> first_words(std::string_view text, std::size_t count) {
    std::vector<std::string_view> words;
    while (words.size() < count) {
        text = trimmed(text);
        words.push_back(text.substr(0, text.find_first_of(" \t")));
        text.remove_prefix(words.back().size());
    }
    return words;
}

bool is_numeral(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace

std::int64_t value_of_sum(std::string_view text) {
    constexpr std::int64_t too_large = std::int64_t{1} << 36;
    std::int64_t sum = 0;
    std::int64_t term = 0;
    int sign = 1;
    bool has_digits = false;
    for (const char character : text) {
        if (is_digit(character)) {
            term = term * 10 + (character - '0');
            has_digits = true;
            if (term >= too_large) {
                return too_large;
            }
            continue;
        }
        if (has_digits) {
            sum += sign * term;
            term = 0;
            sign = 1;
            has_digits = false;
        }
        sign = character == '-' ? -sign : sign;
    }
    return sum + sign * term;
}

void Loader::comment(Range range) {
    const std::vector<std::string_view> words = first_words(source_.text(range).substr(1), 4);
    const bool is_leading = program_.code.empty();
    if (is_leading && words[0] == "memory" && is_numeral(words[1]) && is_numeral(words[2])) {
        set_memory_sizes(range, value_of_sum(words[1]), value_of_sum(words[2]));
    } else if (words[0] == "function" && words[2].empty()) {
        announced_function_ = words[1];
    }
}

void Loader::set_memory_sizes(Range range, std::int64_t code_words, std::int64_t data_words) {
    if (code_words < 1 || code_words > most_code_words || data_words < 1 || data_words > most_data_words) {
        diagnostics_.error(range, messages::bad_memory_size, most_code_words, most_data_words);
        return;
    }
    program_.code_words = code_words;
    program_.data_words = data_words;
}

void Loader::instruction(Number location, Range opcode_range, const std::array<Number, 3>& operands,
                         Notation notation) {
    if (location.value < 0 || location.value >= program_.code_words) {
        diagnostics_.error(location.range, messages::bad_location, program_.code_words - 1,
                           location.value > 0 ? messages::ask_for_memory.pattern : "");
        return;
    }
    const std::optional<Opcode> opcode = find_opcode(opcode_range);
    if (!opcode) {
        return;
    }
    Instruction instruction{*opcode, checked_register(operands[0])};
    if (takes_address(*opcode)) {
        instruction.d = checked_displacement(operands[1]);
        instruction.s = checked_register(operands[2]);
    } else if (notation == Notation::Commas) {
        instruction.s = checked_register(operands[1]);
        instruction.t = checked_register(operands[2]);
    } else {
        diagnostics_.error(opcode_range, messages::needs_registers, name(*opcode), name(*opcode));
    }

    const auto index = static_cast<std::size_t>(location.value);
    program_.code.resize(std::max(program_.code.size(), index + 1));
    program_.map.places.resize(program_.code.size());
    program_.code[index] = instruction;
    program_.map.places[index] = opcode_range;
    if (!announced_function_.empty()) {
        functions_[index] = std::exchange(announced_function_, {});
    }
}

std::optional<Opcode> Loader::find_opcode(Range range) {
    const std::string_view word = source_.text(range);
    const auto* found = std::ranges::find(opcode_names, word.substr(0, significant_letters));
    if (found != opcode_names.end()) {
        return static_cast<Opcode>(found - opcode_names.begin());
    }
    std::string capitals(word.substr(0, 2 * significant_letters));
    std::ranges::transform(capitals, capitals.begin(), [](unsigned char letter) { return std::toupper(letter); });
    diagnostics_.error(range, messages::unknown_opcode, word.substr(0, capitals.size()),
                       did_you_mean(capitals, opcode_names));
    return std::nullopt;
}

std::uint8_t Loader::checked_register(Number number) {
    if (number.value < 0 || number.value >= register_count) {
        diagnostics_.error(number.range, messages::bad_register);
    }
    return static_cast<std::uint8_t>(number.value);
}

std::int32_t Loader::checked_displacement(Number number) {
    if (number.value < INT32_MIN || number.value > UINT32_MAX) {
        diagnostics_.error(number.range, messages::bad_displacement);
    }
    return static_cast<std::int32_t>(number.value);
}

Program Loader::finish() {
    for (const auto& [first, function] : functions_) {
        program_.map.functions.push_back({std::string(function), first});
    }
    return std::move(program_);
}

std::optional<Program> load(const Source& source, Diagnostics& diagnostics) {
    Loader loader(source, diagnostics);
    parse(source, loader);
    return diagnostics.has_errors() ? std::nullopt : std::optional(loader.finish());
}

} // namespace quadc::machines::mm

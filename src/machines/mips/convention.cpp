// Keeps a shadow stack of the calls under way, with the registers that each must preserve.
#include "machines/mips/convention.h"

#include "machines/mips/memory.h"
#include "machines/mips/messages.h"

#include <fmt/core.h>

#include <algorithm>

namespace quadc::machines::mips {
namespace {

/// A program may use `jal` as a plain jump, and never return. Past this depth the oldest calls are forgotten.
constexpr std::size_t most_calls = 1 << 20;

std::string function_at(std::size_t entry, const CodeMap& map) {
    const auto found = std::ranges::find(map.functions, entry, &CodeMap::Function::first);
    return found != map.functions.end() ? found->name : fmt::format("{:#010x}", address_of(entry));
}

/// Nothing runs after `main` but the exit, so compilers rightly save nothing in it. Many give it a prefix.
bool is_main(std::string_view name) {
    return name == "main" || name.ends_with("_main") || name.ends_with(".main");
}

} // namespace

void ConventionChecker::call(std::size_t callee, std::size_t return_to, const Registers& registers) {
    if (calls_.size() == most_calls) {
        calls_.erase(calls_.begin(), calls_.begin() + most_calls / 2);
    }
    Call call{static_cast<Word>(callee), static_cast<Word>(return_to), {}};
    std::ranges::transform(preserved, call.values.begin(), [&](Register saved) { return registers[saved]; });
    calls_.push_back(call);
}

void ConventionChecker::jump(std::size_t target, const Registers& registers, const CodeMap& map) {
    if (calls_.empty() || calls_.back().return_to != target) {
        return;
    }
    const Call call = calls_.back();
    calls_.pop_back();
    for (std::size_t index = 0; index < preserved.size(); ++index) {
        const Register saved = preserved[index];
        if (registers[saved] == call.values[index]) {
            continue;
        }
        const std::string callee = function_at(call.callee, map);
        if (calls_.empty() && is_main(callee)) {
            return;
        }
        throw Fault{messages::not_restored.with(callee, register_names[saved], call.values[index], registers[saved]),
                    true};
    }
}

} // namespace quadc::machines::mips

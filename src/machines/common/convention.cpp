// Keeps a shadow stack of the calls under way, with the registers that each must preserve.
#include "machines/common/convention.h"

#include "machines/common/fault.h"
#include "machines/common/messages.h"

#include <algorithm>
#include <string>

namespace quadc::machines {
namespace {

/// A program may use a call as a plain jump, and never return. Past this depth the oldest calls are forgotten.
constexpr std::size_t most_calls = 1 << 20;

std::string function_at(std::size_t entry, const CodeMap& map) {
    const auto found = std::ranges::find(map.functions, entry, &CodeMap::Function::first);
    return found != map.functions.end() ? found->name : "(unnamed)";
}

/// Nothing runs after `main` but the exit, so compilers rightly save nothing in it. Many give it a prefix.
bool is_main(std::string_view name) {
    return name == "main" || name.ends_with("_main") || name.ends_with(".main");
}

} // namespace

template <typename Value>
void ConventionChecker<Value>::call(std::size_t callee, std::size_t return_to, std::span<const Value> registers) {
    if (calls_.size() == most_calls) {
        calls_.erase(calls_.begin(), calls_.begin() + most_calls / 2);
        values_.erase(values_.begin(), values_.begin() + values_.size() / 2);
    }
    calls_.push_back({static_cast<std::uint32_t>(callee), static_cast<std::uint32_t>(return_to)});
    for (const std::uint8_t saved : preserved_) {
        values_.push_back(registers[saved]);
    }
}

template <typename Value>
void ConventionChecker<Value>::jump(std::size_t target, std::span<const Value> registers, const CodeMap& map) {
    if (calls_.empty() || calls_.back().return_to != target) {
        return;
    }
    const std::size_t first = values_.size() - preserved_.size();
    for (std::size_t index = 0; index < preserved_.size(); ++index) {
        const std::uint8_t saved = preserved_[index];
        const Value before = values_[first + index];
        if (registers[saved] == before) {
            continue;
        }
        const std::string callee = function_at(calls_.back().callee, map);
        if (calls_.size() == 1 && is_main(callee)) {
            break;
        }
        throw Fault{messages::not_restored.with(callee, names_[saved], before, registers[saved]), true};
    }
    calls_.pop_back();
    values_.resize(first);
}

template class ConventionChecker<std::uint32_t>;
template class ConventionChecker<std::uint64_t>;

} // namespace quadc::machines

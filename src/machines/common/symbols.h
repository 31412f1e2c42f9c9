// An assembler's symbol table. What it keeps about a label, the `Value`, is the assembler's own choice.
#pragma once

#include "machines/common/messages.h"
#include "support/diagnostics.h"
#include "support/text.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quadc::machines {

struct SymbolName {
    std::string_view text;
    std::uint32_t scope = 0; ///< tells apart the copies of a local label, such as one in a macro; otherwise 0

    bool operator==(const SymbolName&) const = default;

    struct Hash {
        std::size_t operator()(const SymbolName& name) const {
            return std::hash<std::string_view>()(name.text) + name.scope;
        }
    };
};

template <typename Value>
class SymbolTable {
public:
    struct Definition {
        Value value;
        Range range;
    };

    explicit SymbolTable(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// A second definition of a name is reported, and the first one stays. The result is valid as long as the table is.
    Value* define(SymbolName name, Range range, Value value) {
        const auto [entry, is_new] = definitions_.try_emplace(name, Definition{std::move(value), range});
        if (!is_new) {
            diagnostics_.error(range, messages::duplicate_label, name.text)
                .note(entry->second.range, messages::first_definition);
        }
        return &entry->second.value;
    }

    const Value* find(SymbolName name) const {
        const auto found = definitions_.find(name);
        return found != definitions_.end() ? &found->second.value : nullptr;
    }

    /// Reports a use of a name that has no definition, and suggests a similar name.
    void report_unknown(std::string_view name, Range use) const {
        // One operand may stand for two instructions, each with its own use of the label.
        if (diagnostics_.has_errors() && diagnostics_.all().back().range == use) {
            return;
        }
        std::vector<std::string_view> known;
        for (const auto& [other, definition] : definitions_) {
            if (other.scope == 0) {
                known.push_back(other.text);
            }
        }
        std::ranges::sort(known);
        diagnostics_.error(use, name.starts_with('%') ? messages::unknown_parameter : messages::unknown_label, name,
                           did_you_mean(name, known));
    }

    /// In no particular order.
    const auto& all() const { return definitions_; }

private:
    Diagnostics& diagnostics_;
    std::unordered_map<SymbolName, Definition, SymbolName::Hash> definitions_;
};

} // namespace quadc::machines

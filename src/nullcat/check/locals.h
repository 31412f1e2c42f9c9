// The local variables in scope, as a block-structured symbol table: each name has a stack of its declarations.
#pragma once

#include "nullcat/check/bound.h"

#include <unordered_map>

namespace quadc::nullcat {

class LocalScopes {
public:
    void open() { scope_starts_.push_back(names_.size()); }

    void close() {
        for (; names_.size() > scope_starts_.back(); names_.pop_back()) {
            declarations_[names_.back()].pop_back();
        }
        scope_starts_.pop_back();
    }

    /// Gives the local that has the name in the innermost scope already, if there is one.
    const Local* declare(const Local* local) {
        std::vector<Declaration>& stack = declarations_[local->name];
        if (!stack.empty() && stack.back().depth == scope_starts_.size()) {
            return stack.back().local;
        }
        stack.push_back({local, scope_starts_.size()});
        names_.push_back(local->name);
        return nullptr;
    }

    const Local* find(std::string_view name) const {
        const auto found = declarations_.find(name);
        return found == declarations_.end() || found->second.empty() ? nullptr : found->second.back().local;
    }

    const std::vector<std::string_view>& names() const { return names_; }

private:
    struct Declaration {
        const Local* local;
        std::size_t depth;
    };

    std::unordered_map<std::string_view, std::vector<Declaration>> declarations_;
    std::vector<std::string_view> names_;
    std::vector<std::size_t> scope_starts_;
};

} // namespace quadc::nullcat

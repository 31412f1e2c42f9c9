// The symbol table (Dragon book, section 2.7): what each name means at the point that analysis has reached.
//
// There is one entry for each name, so a look-up takes one step however deep the blocks nest. A declaration that hides
// another notes what it hid, and closing its scope puts that back.
#pragma once

#include "lang/symbol.h"

#include <utility>
#include <vector>

namespace quadc::sema {

class Scopes {
public:
    explicit Scopes(std::size_t name_count) : visible_(name_count) {}

    void open() { open_.push_back({++opened_, hidden_.size()}); }

    void close() {
        for (; hidden_.size() > open_.back().first_hidden; hidden_.pop_back()) {
            visible_[hidden_.back().name] = hidden_.back().symbol;
        }
        open_.pop_back();
    }

    /// The number of the innermost scope.
    int current() const { return open_.empty() ? lang::outside_scope : open_.back().number; }

    /// No id if the name stands for nothing.
    lang::SymbolId find(lang::NameId name) const { return visible_[name]; }

    /// Until the innermost scope closes.
    void bind(lang::NameId name, lang::SymbolId symbol) {
        hidden_.push_back({name, std::exchange(visible_[name], symbol)});
    }

    void bind_permanently(lang::NameId name, lang::SymbolId symbol) { visible_[name] = symbol; }

private:
    struct Scope {
        int number;
        std::size_t first_hidden;
    };

    struct Hidden {
        lang::NameId name;
        lang::SymbolId symbol;
    };

    IdVector<lang::NameId, lang::SymbolId> visible_;
    std::vector<Scope> open_;
    std::vector<Hidden> hidden_;
    int opened_ = lang::outside_scope;
};

} // namespace quadc::sema

// The macros that a scanner defines, so that a `return` or BEGIN inside one is not missed.
#pragma once

#include "lab/common/c_code.h"

#include <map>

namespace quadc::lab::grammar {

class Macros {
public:
    /// Takes the words of a #define or #undef line, and keeps them.
    void note(const Words& directive, bool is_conditional);

    bool defines(std::string_view name) const { return macros_.contains(name); }

    /// True if which body the macro has depends on #if, or on the place of its use. Such a macro is not expanded.
    bool is_uncertain(std::string_view name) const { return defines(name) && macros_.at(name).is_uncertain; }

    /// The words with every macro replaced by its body, except those that give a token's number a name.
    Words expand(const Words& words, int depth = 0) const;

private:
    struct Macro {
        bool takes_arguments = false;
        Words parameters;
        Words body;
        bool is_uncertain = false;
    };

    std::map<std::string_view, Macro> macros_;
};

} // namespace quadc::lab::grammar

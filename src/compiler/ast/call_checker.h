// Checks the arguments of each call of the builder, so that a mistake in a grammar cannot give a wrong tree.
//
// The rule is that every node and every list is used exactly once. The checker keeps those that have been made and not
// yet used. They are made and used in nearly the order of the parser's stack, so a search from the top is short.
#pragma once

#include "ast/handles.h"
#include "lang/operators.h"
#include "support/failure.h"
#include "support/range.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::ast {

struct Tree;

/// Where the builder was called. Bison writes `#line`, so for an action this is a line of the .y file.
struct Site {
    const char* file;
    int line;
};

/// As a default argument, this gives the place of the call. It is std::source_location::current, which clang 14 lacks.
constexpr Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return {file, line};
}

/// The grammar is at fault, and not the program. `what()` is "FILE:LINE: text", or only the text if the line is 0.
struct Misuse : InputError {
    Misuse(Site site, const std::string& problem);

    std::string file;
    int line;
    std::string text;
};

/// One argument of a call, with the name that builder.h gives it.
struct Argument {
    /// The first four are in the order of their ids.
    enum class Kind : std::uint8_t { Expression, Statement, Declarator, Type, Place, Unary, Binary, Storage };
    enum class Presence : std::uint8_t { Required, Optional };

    template <typename Tag>
    Argument(const char* name, Id<Tag> id, Presence presence = Presence::Required)
        : name(name), kind(kind_of(id)), presence(presence), first(id.index()) {}

    template <typename Key>
    Argument(const char* name, List<Key> list, Presence presence = Presence::Optional)
        : name(name), kind(kind_of(Key())), presence(presence), is_list(true), first(list.first.index()),
          last(list.last.index()) {}

    Argument(const char* name, Range range) : name(name), kind(Kind::Place), first(range.begin), last(range.end) {}
    Argument(const char* name, lang::Unary op) : name(name), kind(Kind::Unary), first(static_cast<int>(op)) {}
    Argument(const char* name, lang::Binary op) : name(name), kind(Kind::Binary), first(static_cast<int>(op)) {}
    Argument(const char* name, Storage storage) : name(name), kind(Kind::Storage), first(static_cast<int>(storage)) {}

    static Kind kind_of(ExprId) { return Kind::Expression; }
    static Kind kind_of(StmtId) { return Kind::Statement; }
    static Kind kind_of(DeclaratorId) { return Kind::Declarator; }
    static Kind kind_of(TypeId) { return Kind::Type; }

    bool is_node() const { return kind == Kind::Expression || kind == Kind::Statement || kind == Kind::Declarator; }

    bool is_same(const Argument& other) const {
        return first == other.first && kind == other.kind && last == other.last && is_list == other.is_list;
    }

    const char* name;
    Kind kind;
    Presence presence = Presence::Required;
    bool is_list = false;
    std::uint32_t first;
    std::uint32_t last = 0;
};

/// Every check that fails throws Misuse.
class CallChecker {
public:
    CallChecker(const Tree& tree, std::size_t source_size) : tree_(tree), source_size_(source_size) {}

    /// Starts a call: checks its arguments, and notes that its nodes and lists are now used. The last argument was made
    /// last, so it is taken first. Then, if an action has lost a value, that value is on top when its absence is found.
    void begin(Site site, std::initializer_list<Argument> arguments, const char* function = __builtin_FUNCTION()) {
        function_ = function;
        site_ = site;
        for (const Argument* argument = arguments.end(); argument != arguments.begin();) {
            check(*--argument);
        }
    }

    /// Notes that the present call has made a node or a list, and returns that.
    template <typename Value>
    Value made(Value value) {
        if (Argument(function_, value).first != absent) {
            unused_.emplace_back(function_, value, site_);
        }
        return value;
    }

    /// For a further rule of the present call. `problem` continues a sentence that begins with the argument's name.
    void demand(bool holds, const char* argument, const char* problem) const {
        if (!holds) {
            refuse(argument, problem);
        }
    }

    bool is_unused(DeclaratorId declarator) const;

    /// At the end of a parse, nothing may be left over.
    void finish() const;

private:
    struct Unused {
        template <typename Value>
        Unused(const char* function, Value value, Site site) : value(function, value), site(site) {}

        Argument value; ///< whose name is that of the function that made it
        Site site;
    };

    static constexpr std::uint32_t absent = ExprId().index();

    /// Nearly every argument is a place, or the value that was made last.
    void check(const Argument& argument) {
        if (argument.kind == Argument::Kind::Place) {
            demand(std::max(argument.first, argument.last) <= source_size_, argument.name,
                   "is not a place in the source");
        } else if (argument.is_node() && !unused_.empty() && argument.is_same(unused_.back().value)) {
            unused_.pop_back();
        } else {
            check_other(argument);
        }
    }

    void check_other(const Argument& argument);
    bool take(const Argument& argument);
    std::string problem_with(const Argument& argument) const;
    [[noreturn]] void refuse(const char* argument, std::string_view problem) const;

    const Tree& tree_;
    std::size_t source_size_;
    const char* function_ = "";
    Site site_{"", 0};
    std::vector<Unused> unused_;
};

} // namespace quadc::ast

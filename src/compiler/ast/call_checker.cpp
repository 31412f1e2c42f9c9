// Finds each argument among the unused values, and explains what went wrong if it is not there.
#include "ast/call_checker.h"

#include "ast/tree.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::ast {
namespace {

using ArgumentKind = Argument::Kind;

std::string noun_for(ArgumentKind kind, bool is_list) {
    constexpr std::array<std::string_view, 4> nouns{"expression", "statement", "declarator", "type"};
    const std::string_view noun = nouns[static_cast<std::size_t>(kind)];
    return is_list ? fmt::format("a list of {}s", noun)
                   : fmt::format("{} {}", kind == ArgumentKind::Expression ? "an" : "a", noun);
}

bool names_a_node(const Tree& tree, std::uint32_t id) {
    return tree.expressions.contains(ExprId(id)) || tree.statements.contains(StmtId(id)) ||
           tree.declarators.contains(DeclaratorId(id)) || tree.written_types.contains(TypeId(id));
}

} // namespace

Misuse::Misuse(Site site, const std::string& problem)
    : InputError(site.line == 0 ? problem : fmt::format("{}:{}: {}", site.file, site.line, problem)), file(site.file),
      line(site.line), text(problem) {}

void CallChecker::check_other(const Argument& argument) {
    constexpr const char* no_operator = "is not an operator; the action that makes it may lack '$$ ='";
    const std::uint32_t value = argument.first;
    switch (argument.kind) {
    case ArgumentKind::Unary: demand(value < lang::unary_spellings.size(), argument.name, no_operator); return;
    case ArgumentKind::Binary: demand(value < lang::binary_table.size(), argument.name, no_operator); return;
    case ArgumentKind::Storage:
        demand(value <= static_cast<std::uint32_t>(Storage::TypeName), argument.name, "is not a value of Storage");
        return;
    default: break;
    }
    const bool is_absent = value == absent && (!argument.is_list || argument.last == absent);
    if (is_absent ? argument.presence == Argument::Presence::Optional : take(argument)) {
        return;
    }
    const TypeId type(value);
    const bool is_type = tree_.written_types.contains(type) || (tree_.types.contains(type) && type != lang::error_type);
    if (argument.kind != ArgumentKind::Type || !is_type) { // a type may be used any number of times
        refuse(argument.name, problem_with(argument));
    }
}

bool CallChecker::take(const Argument& argument) {
    if (argument.kind == ArgumentKind::Type && !is_written(TypeId(argument.first))) {
        return false;
    }
    for (auto entry = unused_.end(); entry != unused_.begin();) {
        if (argument.is_same((--entry)->value)) {
            unused_.erase(entry);
            return true;
        }
    }
    return false;
}

std::string CallChecker::problem_with(const Argument& argument) const {
    const std::string wanted = noun_for(argument.kind, argument.is_list);
    const std::string suspect =
        unused_.empty() ? "an action may lack '$$ ='"
                        : fmt::format("an action may lack '$$ =' (the last unused value is from build.{} on line {})",
                                      unused_.back().value.name, unused_.back().site.line);
    if (!names_a_node(tree_, argument.first) || argument.kind == ArgumentKind::Type) {
        return fmt::format("must be {}, but it has no such value; {}", wanted, suspect);
    }
    const auto kind = static_cast<ArgumentKind>(argument.first / ids_of_one_kind);
    const auto entry = std::ranges::find(unused_, argument.first, [](const Unused& it) { return it.value.first; });
    const bool is_list = entry != unused_.end() ? entry->value.is_list : argument.is_list;
    if (kind != argument.kind || is_list != argument.is_list) {
        return fmt::format("must be {}, but it is {}; a <tag> may be wrong, or {}", wanted, noun_for(kind, is_list),
                           suspect);
    }
    return fmt::format("is used twice, but {} can have only one place in the tree; use build.temporary for a value "
                       "that is needed again, or else {}",
                       wanted, suspect);
}

bool CallChecker::is_unused(DeclaratorId declarator) const {
    return std::any_of(unused_.rbegin(), unused_.rend(), [&](const Unused& entry) {
        return entry.value.first == declarator.index() && !entry.value.is_list;
    });
}

void CallChecker::finish() const {
    if (!unused_.empty()) {
        const auto& [value, site] = unused_.front();
        throw Misuse(site, fmt::format("build.{} made {} that never became part of the program; an action may lack "
                                       "'$$ =', or must pass the value to build.discard",
                                       value.name, noun_for(value.kind, value.is_list)));
    }
}

void CallChecker::refuse(const char* argument, std::string_view problem) const {
    throw Misuse(site_, fmt::format("build.{}: the argument '{}' {}", function_, argument, problem));
}

} // namespace quadc::ast

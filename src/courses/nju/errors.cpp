// Most kinds of diagnostic have one type. A few have several, and then the node at which they stand decides: a name
// that is not declared is error 1, 2 or 17, according to whether it is a variable, a function or a tag.
#include "courses/nju/errors.h"

#include "ast/messages.h"
#include "sema/analyse.h"
#include "sema/messages.h"
#include "support/failure.h"
#include "syntax/languages.h"
#include "syntax/messages.h"
#include "syntax/parse.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace quadc::courses::nju {
namespace {

constexpr Message no_declarations{"a function cannot be declared without its body"};
constexpr Message shared_scope{"'{}' is already the name of a variable, and all variables share one scope"};

struct Parsed {
    std::optional<ast::Tree> tree;
    std::vector<Error> errors;
};

void sort_by_place(std::vector<Error>& errors) {
    std::ranges::stable_sort(errors, {}, [](const Error& error) { return error.diagnostic.range.begin; });
}

/// Outside all braces, only a function's declaration has a ";" after a ")".
void refuse_declarations(const Source& source, const lang::Dialect& dialect, std::vector<Error>& errors) {
    Diagnostics ignored;
    int depth = 0;
    std::string_view previous;
    for (const syntax::Token token : syntax::scan(source, dialect, *syntax::language_of(dialect).generated, ignored)) {
        const std::string_view text = source.text(token.range);
        depth = std::max(depth + (text == "{" ? 1 : text == "}" ? -1 : 0), 0);
        if (std::exchange(previous, text) == ")" && text == ";" && depth == 0) {
            errors.push_back({"B", {Severity::Error, &no_declarations, token.range, no_declarations.with()}});
        }
    }
}

Parsed parse_without(const Source& source, const lang::Dialect& dialect, Without without) {
    Diagnostics diagnostics;
    Parsed parsed{syntax::parse(source, dialect, *syntax::language_of(dialect).generated, diagnostics), {}};
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        const Message* kind = diagnostic.kind;
        if (kind == &ast::messages::too_deep || kind == &syntax::messages::rest_unchecked) {
            throw InputError(
                fmt::format("{}:{}: {}", source.name(), source.line_of(diagnostic.range.begin), diagnostic.text));
        }
        // The course takes a malformed number as B in every test, but as A only in most.
        if (diagnostic.severity == Severity::Error && kind != &ast::messages::float_too_large) {
            const bool is_lexical = kind == &syntax::messages::stray || kind == &syntax::messages::open_comment;
            parsed.errors.push_back({is_lexical ? "A" : "B", diagnostic});
        }
    }
    if (without.contains(Requirement::Declarations)) {
        refuse_declarations(source, dialect, parsed.errors);
    }
    sort_by_place(parsed.errors);
    return parsed;
}

/// Gives the semantic diagnostics of an analysed tree their numbers.
class Numbering {
public:
    explicit Numbering(const ast::Tree& tree) {
        for (const ast::CalleeId id : tree.callees.ids()) {
            roles_[key_of(tree[id].range)] = Role::Callee;
        }
        for (const lang::TypeId id : tree.written_types.ids()) {
            roles_[key_of(tree.written_types[id].range)] = Role::Struct;
        }
        for (const ast::StmtId id : tree.statements.ids()) {
            if (const auto* exit = tree[id].as<ast::Return>()) {
                returned_.insert(key_of(tree[exit->value].range));
            } else if (const auto* function = tree[id].as<ast::Function>()) {
                note_function(tree, *function);
            }
        }
    }

    /// 0 for what the course does not count as an error, such as a program without `main`.
    int number_of(const Diagnostic& diagnostic) const {
        using namespace sema::messages;
        static const std::map<const Message*, int> plain{
            {&function_as_value, 1}, {&type_as_value, 1},     {&not_assignable, 6},     {&bad_operand, 7},
            {&bad_operands, 7},      {&bad_test, 7},          {&argument_count, 9},     {&argument_type, 9},
            {&not_an_array, 10},     {&too_many_indices, 10}, {&not_a_function, 11},    {&bad_index, 12},
            {&not_a_record, 13},     {&no_such_field, 14},    {&repeated_field, 15},    {&no_initialiser_here, 15},
            {&not_a_type, 17},       {&never_defined, 18},    {&conflicting_types, 19},
        };
        const Role role = role_at(diagnostic.range);
        if (diagnostic.kind == &undeclared) {
            return role == Role::Callee ? 2 : role == Role::Struct ? 17 : 1;
        }
        if (diagnostic.kind == &redeclared) {
            return role == Role::Function ? 4 : role == Role::Struct ? 16 : role == Role::DeclaredParameter ? 0 : 3;
        }
        if (diagnostic.kind == &wrong_type || diagnostic.kind == &other_record) {
            return returned_.contains(key_of(diagnostic.range)) ? 8 : 5;
        }
        const auto found = plain.find(diagnostic.kind);
        return found == plain.end() ? 0 : found->second;
    }

    /// The parameters of a function's declaration enter no scope.
    bool is_variable(const lang::Symbol& symbol) const {
        const bool has_kind = symbol.kind == lang::SymbolKind::Variable || symbol.kind == lang::SymbolKind::Parameter;
        return has_kind && role_at(symbol.range) == Role::Other;
    }

private:
    enum class Role : std::uint8_t { Other, Callee, Struct, Function, DeclaredParameter };

    static std::uint64_t key_of(Range range) { return std::uint64_t{range.begin} << 32 | range.end; }

    Role role_at(Range range) const {
        const auto found = roles_.find(key_of(range));
        return found == roles_.end() ? Role::Other : found->second;
    }

    void note_function(const ast::Tree& tree, const ast::Function& function) {
        roles_[key_of(tree[function.heading].range)] = Role::Function;
        for (const ast::Declarator& parameter : tree.declarators.in(function.parameters)) {
            roles_[key_of(parameter.range)] = function.body ? Role::Other : Role::DeclaredParameter;
        }
    }

    std::unordered_map<std::uint64_t, Role> roles_;
    std::set<std::uint64_t> returned_;
};

/// After a clash the first meaning of a name stays in force, so a use in the second is only a consequence.
void drop_uses_of_second_meanings(const Source& source, std::vector<Error>& errors) {
    using namespace sema::messages;
    const std::set<const Message*> misuses{&type_as_value, &function_as_value, &not_a_type, &not_a_function};
    std::set<std::string_view> clashing;
    std::vector<Error> kept;
    for (Error& error : errors) {
        const Diagnostic& diagnostic = error.diagnostic;
        if (diagnostic.kind == &redeclared) { // a struct's place is all its text, so the other place has the name
            clashing.insert({source.text(diagnostic.range), source.text(diagnostic.notes.front().range)});
        }
        if (!misuses.contains(diagnostic.kind) || !clashing.contains(source.text(diagnostic.range))) {
            kept.push_back(std::move(error));
        }
    }
    errors = std::move(kept);
}

/// Without requirement 2.2, a variable's name is taken from its definition to the end of the file.
void merge_scopes(const ast::Tree& tree, const Numbering& numbering, const Source& source, std::vector<Error>& errors) {
    std::unordered_map<std::string_view, Range> first_places;
    for (const lang::SymbolId id : tree.symbols.ids()) {
        const lang::Symbol& symbol = tree[id];
        if (!numbering.is_variable(symbol)) {
            continue;
        }
        const std::string_view name = tree.names[symbol.name];
        if (const auto [first, is_new] = first_places.emplace(name, symbol.range); !is_new) {
            errors.push_back({"3", {Severity::Error, &shared_scope, symbol.range, shared_scope.with(name)}});
            errors.back().diagnostic.note(first->second, sema::messages::first_declared_here, name);
        }
    }
    std::erase_if(errors, [&](const Error& error) {
        const auto first = first_places.find(source.text(error.diagnostic.range));
        return error.type == "1" && first != first_places.end() && first->second.begin < error.diagnostic.range.begin;
    });
}

} // namespace

std::vector<Error> syntax_errors(const Source& source, Without without) {
    // Declarations belong to lab 2, so lab 1 takes them whatever a group is assigned there.
    return parse_without(source, dialect_without(without), without - Without{Requirement::Declarations}).errors;
}

std::vector<Error> all_errors(const Source& source, Without without) {
    const lang::Dialect dialect = dialect_without(without);
    auto [tree, errors] = parse_without(source, dialect, without);
    if (!errors.empty() || !tree) {
        return errors;
    }
    Diagnostics diagnostics;
    sema::analyse(*tree, dialect, diagnostics);
    const Numbering numbering(*tree);
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (const int number = numbering.number_of(diagnostic)) {
            errors.push_back({std::to_string(number), diagnostic});
        }
    }
    drop_uses_of_second_meanings(source, errors);
    if (without.contains(Requirement::Scopes)) {
        merge_scopes(*tree, numbering, source, errors);
    }
    sort_by_place(errors);
    return errors;
}

std::string print_errors(const std::vector<Error>& errors, const Source& source) {
    std::string text;
    std::set<std::pair<int, std::string_view>> printed;
    for (const auto& [type, diagnostic] : errors) {
        const int line = source.line_of(diagnostic.range.begin);
        if (printed.emplace(line, type).second) {
            text += fmt::format("Error type {} at Line {}: {}.\n", type, line, diagnostic.text);
        }
    }
    return text;
}

} // namespace quadc::courses::nju

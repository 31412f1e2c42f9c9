// Quadruples as they are written, before any name is looked up: what grammar/quads.y hands to the reader.
#pragma once

#include "ir/quad.h"
#include "support/diagnostics.h"
#include "support/text.h"

#include <optional>
#include <vector>

namespace quadc::ir::text {

struct Word {
    enum Kind : std::uint8_t { Nothing, Name, Global, External, Local, Integer, Float, String, List };

    Kind kind = Nothing;
    Range range{};
};

struct Item {
    Word key;
    Word value;
};

struct Argument {
    Word word;
    std::vector<Item> items{}; ///< of a list
};

struct Line {
    Range operation;
    Argument arg1;
    Argument arg2;
    Argument result;
};

struct Label {
    Range name;
    std::size_t line; ///< the one that follows it
};

struct Declaration {
    Type type = Type::Void;
    Range name{};
    Range count{}; ///< of an object
};

struct Body {
    std::vector<Declaration> locals;
    std::vector<Declaration> variables;
    std::vector<Label> labels;
    std::vector<Line> lines;
};

struct GlobalText {
    Declaration declaration;
    bool is_constant;
    Argument initialiser;
};

struct FunctionText {
    Declaration declaration;
    std::vector<Declaration> parameters;
    bool is_exported = false;
    bool is_ssa = false;
    std::optional<Body> body{};
};

struct Unit {
    std::vector<GlobalText> globals;
    std::vector<FunctionText> functions;
};

/// The list with one more element, for the grammar's left-recursive rules.
template <typename Element>
std::vector<Element> with(std::vector<Element> list, std::type_identity_t<Element> element) {
    list.push_back(std::move(element));
    return list;
}

/// Where the scanner is.
struct Cursor {
    const Source& source;
    Range token{};

    std::string describe_stray() const {
        return "unexpected " + quadc::describe_stray(source.text().substr(token.begin)).description;
    }
};

/// Gives nothing after the first syntax error. Defined in grammar/quads.l.
std::optional<Unit> parse(const Source& source, Diagnostics& diagnostics);

} // namespace quadc::ir::text

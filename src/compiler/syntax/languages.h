// The table of languages. It starts with the pairs that the build finds in grammar/, and a user's pair can join them.
#pragma once

#include "ir/module.h"
#include "support/diagnostics.h"
#include "syntax/reader.h"

#include <filesystem>
#include <list>
#include <optional>
#include <vector>

namespace quadc::syntax {

/// The reader of a language of intermediate code, which gives quadruples without a syntax tree.
struct CodeReader {
    /// A module that the verifier accepts, or nothing and at least one error.
    std::optional<ir::Module> (*read)(const Source& source, Diagnostics& diagnostics) = nullptr;

    /// The operations for which the language leaves overflow, or a shift count outside 0 to 31, undefined.
    /// `run --check` stops at those.
    std::vector<ir::Op> partial_ops{};

    /// The warnings about what the language's own tools accept only by accident. `run --check` makes them errors.
    std::vector<const Message*> doubts{};
};

/// The ways of reading one grammar's programs. What a language lacks is null.
struct Language {
    std::string name;
    const Reader* generated = nullptr;
    const Reader* handwritten = nullptr;
    CodeReader code_reader{};

    /// Empty for a built-in language.
    std::filesystem::path loaded_from{};

    bool is_code() const { return code_reader.read != nullptr; }

    /// Its .y file. The .l file is beside it.
    std::filesystem::path grammar_file() const;
};

/// The dialects that users may name. A dialect hides a later one that has the same name or suffix.
const std::list<lang::Dialect>& dialects();

/// Null if there is none. Also finds "library", the unlisted dialect in which runtime/ and the helpers are written.
const lang::Dialect* find_dialect(std::string_view name);

/// The default dialect for a suffix such as ".sy", or null.
const lang::Dialect* dialect_for_suffix(std::string_view suffix);

const Language& language_of(const lang::Dialect& dialect);

/// Puts a language and its dialects at the front of the table. Call it before any thread starts to compile.
void add_language(Language language, std::span<const lang::Dialect> settings);

/// Puts a language of intermediate code at the end of the table. Call it before any thread starts to compile.
void add_code_language(lang::Dialect settings, CodeReader reader);

/// Gives every language the hand-written parser that `find` has for its name.
void replace_handwritten(const Reader* (*find)(std::string_view name));

} // namespace quadc::syntax

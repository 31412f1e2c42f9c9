// The table of languages. It starts with the pairs that the build finds in grammar/, and a user's pair can join them.
#pragma once

#include "ir/module.h"
#include "support/diagnostics.h"
#include "syntax/reader.h"

#include <filesystem>
#include <list>
#include <optional>

namespace quadc::syntax {

/// The ways of reading one grammar's programs. What a language lacks is null.
struct Language {
    std::string name;
    const Reader* generated = nullptr;
    const Reader* handwritten = nullptr;

    /// For intermediate code, which is read into quadruples without a syntax tree.
    std::optional<ir::Module> (*read_code)(const Source& source, Diagnostics& diagnostics) = nullptr;

    /// Empty for a built-in language.
    std::filesystem::path loaded_from{};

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

/// Gives every language the hand-written parser that `find` has for its name.
void replace_handwritten(const Reader* (*find)(std::string_view name));

} // namespace quadc::syntax

// Reads a .y file for what Bison's report leaves out, and makes the copy of it that Bison is given.
#pragma once

#include "lab/grammar/grammar.h"
#include "support/source.h"

namespace quadc::lab::grammar {

/// What an action does to error recovery.
struct WrittenAction {
    bool ends_recovery = false;
    bool drops_token = false;
};

/// One alternative, with its symbols as they are spelled in the file.
struct WrittenRule {
    std::string_view left;
    std::vector<std::string_view> right{};
    int line = 0;
    std::vector<WrittenAction> actions{}; ///< those in mid-rule, and then any final one
};

struct BisonFile {
    /// The file with blanks in place of all but its symbols, types, precedences and rules. Of an action, only the
    /// braces and the references such as $1 remain, so that Bison can still object to them.
    std::string copy;
    std::vector<WrittenRule> rules;
    std::string_view start;                                   ///< the symbol after %start, if there is one
    std::map<std::string_view, std::string_view> identifiers; ///< of tokens, by alias
    ParserSettings settings;
};

/// Accepts any text: it is for Bison to find fault with the copy. The views in the result are of the source.
BisonFile read_bison_file(const Source& source);

} // namespace quadc::lab::grammar

// Compares Bison's parser for any grammar with a parser that is a separate program, such as a student's own.
//
// The program reads a text on standard input. It exits with 0 to accept the text, and with another status to refuse it.
#pragma once

#include "lab/parse/parse.h"
#include "support/files.h"
#include "support/process.h"

#include <optional>

namespace quadc::lab::compare {

struct Disagreement {
    std::string text;
    std::string bisons_errors; ///< empty if Bison's parser accepts the text
    std::string other_verdict; ///< "accepts it", "refuses it", "crashes" or the like
    std::string other_errors;
};

struct OutsideSearch {
    std::uint64_t tried = 0;
    std::optional<Disagreement> found{}; ///< shortened until no more tokens can be removed
};

class OutsideComparison {
public:
    /// With no scanner, tokens are found by the grammar's conventions. Both must outlive this.
    OutsideComparison(const grammar::Grammar& grammar, const grammar::Scanner* scanner, CommandLine command);

    /// Throws UsageError if the command cannot be run.
    std::optional<Disagreement> compare(const Source& input) const;

    /// Tries a shortest sentence through each rule, and then random ones, some with errors, up to `count` different
    /// texts. The same seed tries the same texts.
    OutsideSearch search(std::uint64_t count, std::uint64_t seed) const;

private:
    const grammar::Grammar& grammar_;
    const grammar::Scanner* scanner_;
    grammar::Moves moves_;
    grammar::Conventions conventions_;
    CommandLine command_;
};

/// Compiles the grammar's recursive-descent parser into the folder, and returns the command that runs it.
CommandLine build_descent_parser(const grammar::Grammar& grammar, const TemporaryDirectory& folder);

/// What each of the two parsers does.
std::string describe(const Disagreement& disagreement);

} // namespace quadc::lab::compare

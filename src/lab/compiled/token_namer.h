// A compiled scanner returns numbers, and the reports show names. A number gets a name only if one name clearly has it.
#pragma once

#include "lab/compiled/program.h"
#include "lab/flex/scanner.h"
#include "lab/grammar/grammar.h"

#include <set>
#include <string>
#include <vector>

namespace quadc::lab::grammar {

/// What is known about the program that wrote a trace.
struct TraceContext {
    const Scanner& scanner;
    const FlexFile& file;
    const TracedProgram& program;
    const Grammar* grammar = nullptr; ///< if there is one, to name its tokens
};

class TokenNamer {
public:
    /// The context must outlive the namer.
    explicit TokenNamer(const TraceContext& context);

    /// For the kind of a symbol that one of Bison's token constructors made.
    std::string name_of_kind(long kind) const;

    /// For a number that a rule returned, when its match began with `first_byte`.
    std::string name_of(long value, const ScanRule& rule, char first_byte) const;

private:
    std::vector<Constant> constants_with(long value) const;

    const TraceContext& context_;
    std::set<std::string> token_enumerations_; ///< those from which some rule returns a name directly
};

} // namespace quadc::lab::grammar

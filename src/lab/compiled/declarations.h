// What quadc must know about a scanner's C code in order to call it, and to give names to the numbers that it returns.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::grammar {

struct Parameter {
    std::string declaration; ///< as in "YYSTYPE * value"
    std::string name;        ///< empty if it has none
};

/// An enumerator, or a macro or constant whose value is a number.
struct Constant {
    std::string name;
    std::string enumeration; ///< the tag of its enum, or for one with no tag its first enumerator; else empty
};

struct Declarations {
    std::string function; ///< the scanner's, as YY_DECL has it: "yylex" or "Lexer::next"
    std::vector<Parameter> parameters;
    std::multimap<long, Constant> constants; ///< by value; none is from a system header or from Flex
    std::set<std::string> functions;         ///< every name that is followed by a parenthesis
};

/// Takes the output of `cc -E -dD`.
Declarations read_declarations(std::string_view preprocessed);

} // namespace quadc::lab::grammar

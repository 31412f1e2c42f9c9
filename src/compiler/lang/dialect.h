// The languages that `--lang` names. A dialect is a row of data: a grammar, and what is allowed within it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace quadc::lang {

/// Which pair in grammar/ reads the language. The first three build the same syntax tree.
enum class Grammar : std::uint8_t { SysY, MiniDecaf, MiniC, Quads, NullCat };

/// What only some dialects allow.
enum class Feature : std::uint8_t {
    Floats,
    Characters,
    OtherBases,          ///< octal and hexadecimal literals
    WrappingLiterals,    ///< a literal of 2^31 or more, taken modulo 2^32
    EscapedQuotes,       ///< \" inside a string
    ComparisonsAnywhere, ///< comparisons, && and || outside the top of a condition
    NotAnywhere,         ///< ! outside a condition
    AssignmentLists,     ///< several assignments in one part of a `for` header
    ComputedSizes,       ///< an array size that is not a literal
    ComputedGlobals,     ///< a global's initialiser that is not a literal
    EmptyArrays,
    ArrayInitialisers,
    ArrayParameters,
    DeclarationLists, ///< several names in one declaration
    Pointers,
    ConstantArguments, ///< a constant array or a string as any function's argument
    LeadingZeros,      ///< a number that begins with 0 is decimal all the same
    Casts,             ///< casts between numbers and Booleans, which Pointers allows too
    Booleans,          ///< under BooleanTests, Booleans may be compared, and messages call them by that name
    ArrayValues,       ///< a whole array is assigned, passed and returned by copying, as a record is
    BareCalls,         ///< the name of a function, without brackets, is a call with no arguments
    ResultByName,      ///< a function gives its result by assigning to its own name
    VoidMain,          ///< the entry point may have no result
};

/// What only some dialects demand.
enum class Rule : std::uint8_t {
    Main,                 ///< the entry point is defined, as `int main()`
    FixedOrder,           ///< globals, then functions, then `main`
    FinalReturn,          ///< a function with a result ends in a `return` statement
    CompleteInitialisers, ///< a list gives every element
    PlainFormats,         ///< a format holds only the course's characters, %d and \n
    CourseFormats,        ///< any % that begins no conversion of the course's is plain text
    EveryUseReported,     ///< an undeclared name is an error each time, not once in a function
    BooleanTests,         ///< a comparison is no integer, and only a comparison is a test
    ImplicitVariables,    ///< a variable is declared by its first use, and starts at zero
    StrictConversions,    ///< the only implicit conversion is from int to float, and a char is no number
    IgnoreCase,           ///< names that differ only in the case of ASCII letters are the same
    DoubledQuotes,        ///< a string has no escapes, and a quotation mark inside it is written twice
    DefinedPrototypes,    ///< every prototype has a definition in the same file
};

/// Which functions need no definition: see library.h.
enum class Library : std::uint8_t {
    None,
    Contest,
    Course,
    CourseWithCharacters,
    Everything,
    Prototyped,
    Runtime,
    CMinus
};

/// A set of one enumeration's values.
template <typename Member>
class Set {
public:
    constexpr Set(std::initializer_list<Member> members = {}) {
        for (const Member member : members) {
            bits_ |= 1U << static_cast<int>(member);
        }
    }

    constexpr bool contains(Member member) const { return (bits_ >> static_cast<int>(member) & 1U) != 0; }

    constexpr Set operator+(Set other) const {
        other.bits_ |= bits_;
        return other;
    }

private:
    std::uint32_t bits_ = 0;
};

struct Dialect {
    std::string_view name;
    Grammar grammar;
    std::string_view default_target;
    std::string_view suffixes{};    ///< of the files that it is the default for, with spaces between
    std::string_view plain_words{}; ///< the grammar's keywords that are ordinary names here, with spaces between
    Set<Feature> features{};
    Set<Rule> rules{};
    Library library = Library::None;
    int most_dimensions = INT32_MAX;
    int course_year = 0;                   ///< of a BUAA edition
    std::string_view entry_point = "main"; ///< unless the grammar calls Builder::main_program

    bool allows(Feature feature) const { return features.contains(feature); }
    bool demands(Rule rule) const { return rules.contains(rule); }
};

/// The dialects that users may name.
std::span<const Dialect> dialects();

/// Null if there is none. Also finds "library", the unlisted dialect in which runtime/ and the prelude are written.
const Dialect* find_dialect(std::string_view name);

/// The default dialect for a suffix such as ".sy", or null.
const Dialect* dialect_for_suffix(std::string_view suffix);

} // namespace quadc::lang

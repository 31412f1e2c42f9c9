// The settings of a language: what is allowed within its grammar, and how its programs are compiled. Each .y file
// states one Dialect for each edition of its language. docs/own-language.md describes them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "lang/basic_types.h"

namespace quadc::lang {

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
    AnyArraySizes,     ///< arrays have the same type whatever their sizes; a copy ends where either array does
    StructuralRecords, ///< records have the same type if their fields' types are the same, in order
    ArrayValues,       ///< a whole array is assigned, passed and returned by copying, as a record is
    BareCalls,         ///< the name of a function, without brackets, is a call with no arguments
    ResultByName,      ///< a function gives its result by assigning to its own name
    VoidMain,          ///< the entry point may have no result
    OpenComments,      ///< a comment that the file does not close is only a warning
    CutStrings,        ///< a string that is too long for the array that it initialises is cut to fit
    GlobalStatics,     ///< `static` outside a function, where it changes nothing
    StringFormats,     ///< %s in a format prints an array of characters
};

/// What only some dialects demand.
enum class Rule : std::uint8_t {
    FixedOrder,           ///< globals, then functions, then `main`
    FinalReturn,          ///< a function with a result ends in a `return` statement
    CompleteInitialisers, ///< a list gives every element
    PlainFormats,         ///< a format holds only the course's characters, %d and \n
    CourseFormats,        ///< any % that begins no conversion of the course's is plain text
    EveryUseReported,     ///< an undeclared name is an error each time, not once in a function
    BooleanTests,         ///< a comparison is no integer, and only a comparison is a test
    ImplicitVariables,    ///< a variable is declared by its first use, and starts at zero
    StrictConversions,    ///< the only implicit conversion is from int to float, and a char is no number
    SharedAggregates,     ///< arrays and records are always passed by reference
    ReservedTags,         ///< a struct's tag is a name like a variable's, and neither may hide the other
    LeastCostRepair,      ///< syntax errors are found by syntax/least_cost_repair.cpp, and not by `error` rules
    IgnoreCase,           ///< names that differ only in the case of ASCII letters are the same
    DoubledQuotes,        ///< a string has no escapes, and a quotation mark inside it is written twice
    DefinedPrototypes,    ///< every prototype has a definition in the same file
    ExactTypes,           ///< nothing is converted implicitly, so arithmetic on chars gives a char, modulo 256
};

/// Behaviour that quadc defines, but that some language leaves undefined. `run --check` refuses these.
enum class OpenPoint : std::uint8_t {
    // Those that show in the text: see sema/open_points.cpp.
    LargeLiterals,        ///< a literal above 2147483647
    LeastIntLiteral,      ///< the one exception, -2147483648
    LeadingZero,          ///< a literal that begins with 0
    Escapes,              ///< an escape that is not among `promised_escapes`; in a format, any but \n
    Conversions,          ///< %%, %a or a precision in a format
    FullStrings,          ///< a string that leaves no room in its array for the final zero
    IncompleteLists,      ///< a list that leaves out values, or the braces of a row
    NestedLists,          ///< a list within a list
    OwnInitialiser,       ///< a name in its own initialiser
    ConstantElements,     ///< an element of a constant array in a constant expression
    GlobalExpressions,    ///< a global's initialiser that is not a literal
    NotOutsideConditions, ///< ! outside a condition
    RepeatedSigns,        ///< the same unary operator twice in a row
    InputTargets,         ///< a number that is read into a char, or a character into an int
    LibraryNames,         ///< a declaration with the name of a library function
    PassedConstants,      ///< a constant array as an argument
    RepeatedPrototypes,   ///< a prototype of a function that is declared already
    ParameterLengths,     ///< an array of another length than its parameter states
    OuterStatics,         ///< `static` outside a function
    MixedTests,           ///< && or || between an int and a char
    ComparisonTypes,      ///< the result of comparing two chars, as an operand of another comparison
    SharedNames,          ///< a function and something else that have one name, in any scopes
    BracketedTargets,     ///< `(a) = 1`
    WholeAssignments,     ///< an assignment of a whole array or record
    OtherLayouts,         ///< an argument whose type is equivalent to its parameter's, but has other inner sizes

    // Those that show as the program runs: see lower/checks.h.
    ListTails,       ///< the elements that a local array's list leaves out, unless they are constants or chars
    CharacterRange,  ///< a char outside 0 to 127, which is stored or printed
    HighOutput,      ///< a char above 127, which may be stored but not printed
    InputCharacters, ///< reading a character past the end of the input, or one that is not ASCII
    FormatOrder,     ///< an argument that prints, where the format has text before its first conversion
    MainResult,      ///< any result of `main` but 0
    SignedNumbers,   ///< reading a number that begins with +, or printing -2147483648
    ShortCircuits,   ///< whether && and || skip their right operand
    Rounding,        ///< a division whose quotient is negative and not exact
    WideComparisons, ///< an ordering of two numbers whose difference overflows
};

/// Which functions need no definition: see library.h.
enum class Library : std::uint8_t {
    None,
    Contest,
    ContestIntegers,
    Course,
    CourseWithCharacters,
    Everything,
    Prototyped,
    Runtime,
    ReadWrite,
    CMinus,
    Course2026,
};

/// Which advice is added to a syntax error: see syntax/common_mistakes.cpp.
enum class Advice : std::uint8_t { General, LikeC, LikeSysY, LikeTiny };

/// A set of one enumeration's values.
template <typename Member>
class Set {
public:
    constexpr Set(std::initializer_list<Member> members = {}) {
        for (const Member member : members) {
            bits_ |= std::uint64_t{1} << static_cast<int>(member);
        }
    }

    constexpr bool contains(Member member) const { return (bits_ >> static_cast<int>(member) & 1U) != 0; }

    constexpr Set operator+(Set other) const {
        other.bits_ |= bits_;
        return other;
    }

    constexpr Set operator-(Set other) const {
        other.bits_ = bits_ & ~other.bits_;
        return other;
    }

private:
    std::uint64_t bits_ = 0;
};

/// What C allows. A dialect may allow what its grammar cannot say, so that an edit to the rules alone can add it.
constexpr Set<Feature> c_features = [] {
    using enum Feature;
    return Set{Floats,          Characters,       OtherBases,    WrappingLiterals, EscapedQuotes, ComparisonsAnywhere,
               NotAnywhere,     AssignmentLists,  ComputedSizes, ComputedGlobals,  EmptyArrays,   ArrayInitialisers,
               ArrayParameters, DeclarationLists, Pointers};
}();

/// Two of a grammar's tokens, by their names. Where the scanner returns the first, the parser is given the second.
struct ReplacedToken {
    std::string_view scanned{};
    std::string_view parsed{};
};

struct Dialect {
    std::string_view name{};     ///< what `--lang` takes, and what messages call the language
    std::string_view suffixes{}; ///< of the files that it is the default for, with spaces between
    std::string_view default_target = "mips";
    std::string_view entry_point = "main"; ///< unless the grammar calls Builder::main_program
    std::string_view plain_words{};        ///< the grammar's keywords that are ordinary names here, with spaces between
    std::string_view extensions{};         ///< optional parts that the scanner asks about by name, with spaces between
    ReplacedToken replaced_token{};
    Set<Feature> features = c_features;
    Set<Rule> rules{};
    Library library = Library::None;
    std::string_view helpers{}; ///< the SysY file for Builder::helper, relative to the grammar; by default prelude.sy
    Advice advice = Advice::General;
    TypeNames type_names{};
    int most_dimensions = INT32_MAX;
    Set<OpenPoint> open_points{};
    std::string_view promised_escapes{}; ///< the characters that may follow a backslash, under OpenPoint::Escapes
    int course_year = 0;                 ///< of a BUAA edition
    std::string_view grammar{};          ///< the name of its syntax::Language, which quadc fills in

    bool has_extension(std::string_view extension) const;
    bool allows(Feature feature) const { return features.contains(feature); }
    bool demands(Rule rule) const { return rules.contains(rule); }
    bool leaves_open(OpenPoint point) const { return open_points.contains(point); }
};

} // namespace quadc::lang

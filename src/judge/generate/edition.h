// What the generator may write in each language. It keeps its own table, taken from the languages' definitions and
// not from the front end, so that a mistake in either shows up as a disagreement.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace quadc::judge::generate {

enum class Feature : std::uint8_t {
    // Those that a user can switch, in the order of `feature_names`.
    Arrays,
    Matrices,
    Functions,
    Recursion,
    ShortCircuit, ///< the operators `&&` and `||`
    Shadowing,
    Float,
    Char,
    Static,
    Pointers,
    Goto,
    Input,
    Output,
    BeyondC, ///< what is SysY but not C: named constants in sizes and global initialisers, `{}`, and C's library names
    Comments,
    OddLayout, ///< tabs, missing and extra blanks, and line breaks anywhere
    OddNames,  ///< names like labels, mnemonics, keywords and library functions
    Switch,
    Structs,
    CharArithmetic, ///< operators on two chars give a char, and wrap
    LongStrings,    ///< a string is cut to the length of its array

    // Those that are fixed by the edition, or by the step that a course has reached.
    Unary,
    Arithmetic,
    Variables,
    Blocks,
    Branches,
    For,
    While,
    DoWhile,
    Break, ///< and `continue`
    Globals,
    Const,
    Void,
    Prototypes,
    ArrayParameters,
    Remainder,
    Printf,
    UnaryPlus,
    Complement,         ///< `~`, and `!` in any expression
    Choose,             ///< `?:`
    AssignmentValues,   ///< an assignment is an expression
    Lists,              ///< arrays may have initialisers
    ShortLists,         ///< an initialiser may leave elements out
    ZeroTails,          ///< those elements are zero even in a local array of int
    CommaSteps,         ///< several assignments in the header of a `for`
    OtherRadixes,       ///< octal and hexadecimal literals
    Exponents,          ///< in a float literal; for a language in which floats are checked but never run
    StructuralEquality, ///< structs whose fields have the same types are of one type
    ValueTests,         ///< comparisons, `!`, `&&` and `||` in any expression
    SkippedOperands,    ///< `&&` and `||` are promised to short-circuit
    LeastInt,           ///< -2147483648 may occur as a value
    StrictTypes,        ///< `int` and `char` mix only through casts
    InputAnywhere,      ///< `getint()` is an expression, and not a statement of its own
    ContestLibrary,     ///< `putint`, `getch`, `putarray` and the like
    CarriageReturns,    ///< lines may end in CRLF, and comments may hold any character
    FormatError,        ///< error a is a bad character in a format
    LoneOperatorError,  ///< error a is a lone `&` or `|`
};

inline constexpr auto feature_names = std::to_array<std::string_view>(
    {"arrays",   "matrices",   "functions", "recursion", "short-circuit", "shadowing",       "float",
     "char",     "static",     "pointers",  "goto",      "input",         "output",          "beyond-c",
     "comments", "odd-layout", "odd-names", "switch",    "structs",       "char-arithmetic", "long-strings"});

class Features {
public:
    constexpr Features(std::initializer_list<Feature> features = {}) {
        for (const Feature feature : features) {
            bits_ |= bit(feature);
        }
    }

    constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }
    constexpr bool includes(Features other) const { return (other.bits_ & ~bits_) == 0; }
    constexpr bool excludes(Features other) const { return (other.bits_ & bits_) == 0; }
    constexpr Features operator+(Features other) const { return Features(bits_ | other.bits_); }
    constexpr Features operator-(Features other) const { return Features(bits_ & ~other.bits_); }

private:
    constexpr explicit Features(std::uint64_t bits) : bits_(bits) {}
    static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << static_cast<int>(feature); }

    std::uint64_t bits_ = 0;
};

enum class Family : std::uint8_t { SysY, Buaa, MiniDecaf, MiniC, Cmm };

/// One of a course's optional requirements, which `--without` takes by its number.
struct Requirement {
    std::string_view number;
    Features features;
};

struct Edition {
    std::string_view name; ///< as `--lang` takes it
    std::string_view suffix;
    Family family;
    Features features;
    Features on_request{};             ///< those of `features` that are used only if `--with` names them
    std::span<const Features> steps{}; ///< if the course builds its language step by step, what each step adds
    std::span<const Requirement> requirements{};
    int usual_size = 150;

    /// Whether the expected output ends with a line for the exit status.
    bool records_status() const { return family == Family::SysY || family == Family::MiniDecaf; }

    /// What the course adds after that step, counting from 1.
    Features features_after(std::size_t step) const;
};

std::span<const Edition> all_editions();

/// Null if programs cannot be generated in that language.
const Edition* find_edition(std::string_view name);

} // namespace quadc::judge::generate

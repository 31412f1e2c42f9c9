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
    ShortCircuit,
    Shadowing,
    Float,
    Char,
    Static,
    Pointers,
    Goto,
    Input,
    Output,
    BeyondC, ///< what is SysY and C++ but not C: named constants in sizes and global initialisers, and `{}`

    // Those that are fixed by the edition.
    For,
    While,
    DoWhile,
    Const,
    Void,
    Remainder,
    Printf,
    UnaryPlus,
    Lists,             ///< arrays may have initialisers
    ShortLists,        ///< an initialiser may leave elements out
    CommaSteps,        ///< several assignments in the header of a `for`
    OtherRadixes,      ///< octal and hexadecimal literals
    ValueTests,        ///< comparisons, `!`, `&&` and `||` in any expression
    InputAnywhere,     ///< `getint()` is an expression, and not a statement of its own
    ContestLibrary,    ///< `putint`, `getch`, `putarray` and the like
    FormatError,       ///< error a is a bad character in a format
    LoneOperatorError, ///< error a is a lone `&` or `|`
};

inline constexpr std::array<std::string_view, 14> feature_names{
    "arrays", "matrices", "functions", "recursion", "short-circuit", "shadowing", "float",
    "char",   "static",   "pointers",  "goto",      "input",         "output",    "beyond-c"};

class Features {
public:
    constexpr Features(std::initializer_list<Feature> features = {}) {
        for (const Feature feature : features) {
            bits_ |= bit(feature);
        }
    }

    constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }
    constexpr bool includes(Features other) const { return (other.bits_ & ~bits_) == 0; }
    constexpr Features operator+(Features other) const { return Features(bits_ | other.bits_); }
    constexpr Features operator-(Features other) const { return Features(bits_ & ~other.bits_); }

private:
    constexpr explicit Features(std::uint32_t bits) : bits_(bits) {}
    static constexpr std::uint32_t bit(Feature feature) { return 1U << static_cast<int>(feature); }

    std::uint32_t bits_ = 0;
};

enum class Family : std::uint8_t { SysY, Buaa, MiniDecaf, MiniC };

struct Edition {
    std::string_view name; ///< as `--lang` takes it
    std::string_view suffix;
    Family family;
    Features features;

    /// Whether the expected output ends with a line for the exit status.
    bool records_status() const { return family == Family::SysY || family == Family::MiniDecaf; }
};

std::span<const Edition> all_editions();

/// Null if programs cannot be generated in that language.
const Edition* find_edition(std::string_view name);

} // namespace quadc::judge::generate

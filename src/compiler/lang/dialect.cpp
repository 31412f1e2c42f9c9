// The table of dialects.
#include "lang/dialect.h"

#include "support/text.h"

#include <algorithm>
#include <array>

namespace quadc::lang {
namespace {

using enum Feature;
using enum Rule;

// A dialect allows what its grammar cannot say at all, such as SysY's pointers, so that an edit to grammar/ can add it.
constexpr Set<Feature> every_sysy{WrappingLiterals,  ComputedSizes,   ComputedGlobals,  EmptyArrays,
                                  ArrayInitialisers, ArrayParameters, DeclarationLists, Pointers};
constexpr Set<Feature> any_sysy =
    every_sysy + Set{Floats, Characters, OtherBases, EscapedQuotes, NotAnywhere, AssignmentLists, ComparisonsAnywhere};
constexpr Set<Feature> every_minidecaf{OtherBases, ComparisonsAnywhere, NotAnywhere};
constexpr Set<Rule> every_buaa{Main, FixedOrder, FinalReturn, CourseFormats, EveryUseReported};

constexpr std::array dialect_table{
    Dialect{.name = "sysy",
            .grammar = Grammar::SysY,
            .default_target = "riscv64",
            .suffixes = ".sy .sysy .c .txt",
            .plain_words = "main getint getchar",
            .features = any_sysy,
            .rules = {Main},
            .library = Library::Everything},
    Dialect{.name = "sysy2022",
            .grammar = Grammar::SysY,
            .default_target = "riscv64",
            .plain_words = "main getint getchar char for static printf",
            .features = every_sysy + Set{Floats, OtherBases, EscapedQuotes},
            .rules = {Main},
            .library = Library::Contest},
    Dialect{.name = "buaa2023",
            .grammar = Grammar::SysY,
            .default_target = "mips",
            .plain_words = "float while char getchar static",
            .features = every_sysy + Set{NotAnywhere},
            .rules = every_buaa + Set{PlainFormats, CompleteInitialisers},
            .library = Library::Course,
            .most_dimensions = 2,
            .course_year = 2023},
    Dialect{.name = "buaa2024",
            .grammar = Grammar::SysY,
            .default_target = "mips",
            .plain_words = "float while static",
            .features = every_sysy + Set{NotAnywhere, Characters, EscapedQuotes},
            .rules = every_buaa,
            .library = Library::CourseWithCharacters,
            .most_dimensions = 1,
            .course_year = 2024},
    Dialect{.name = "buaa2025",
            .grammar = Grammar::SysY,
            .default_target = "mips",
            .plain_words = "float while char getchar getint",
            .features = every_sysy + Set{NotAnywhere, AssignmentLists},
            .rules = every_buaa,
            .library = Library::Course,
            .most_dimensions = 1,
            .course_year = 2025},
    Dialect{.name = "minidecaf",
            .grammar = Grammar::MiniDecaf,
            .default_target = "riscv32",
            .plain_words = "do",
            .features = every_minidecaf + Set{ComputedGlobals, ArrayInitialisers, ArrayParameters, DeclarationLists},
            .rules = {Main},
            .library = Library::Prototyped},
    Dialect{.name = "minidecaf2020",
            .grammar = Grammar::MiniDecaf,
            .default_target = "riscv32",
            .plain_words = "void",
            .features = every_minidecaf + Set{Pointers},
            .rules = {Main},
            .library = Library::Prototyped},
    Dialect{.name = "minic",
            .grammar = Grammar::MiniC,
            .default_target = "mm",
            .suffixes = ".min .tny",
            .features = any_sysy + Set{LeadingZeros},
            .rules = {BooleanTests, ImplicitVariables}},
    Dialect{.name = "quads", .grammar = Grammar::Quads, .default_target = "riscv64", .suffixes = ".quads"},
    Dialect{.name = "nullcat", .grammar = Grammar::NullCat, .default_target = "jvm", .suffixes = ".sb .nullcat"},
};

constexpr Dialect library_dialect{.name = "library",
                                  .grammar = Grammar::SysY,
                                  .default_target = "quads",
                                  .plain_words = "main getint getchar",
                                  .features = any_sysy + Set{ConstantArguments},
                                  .library = Library::Runtime};

} // namespace

std::span<const Dialect> dialects() {
    return dialect_table;
}

const Dialect* find_dialect(std::string_view name) {
    for (const Dialect& dialect : dialect_table) {
        if (dialect.name == name) {
            return &dialect;
        }
    }
    return name == library_dialect.name ? &library_dialect : nullptr;
}

const Dialect* dialect_for_suffix(std::string_view suffix) {
    for (const Dialect& dialect : dialect_table) {
        if (!suffix.empty() && std::ranges::count(split(dialect.suffixes, ' '), suffix) > 0) {
            return &dialect;
        }
    }
    return nullptr;
}

} // namespace quadc::lang

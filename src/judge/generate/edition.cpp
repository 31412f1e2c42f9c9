// The table of editions.
#include "judge/generate/edition.h"

#include <algorithm>

namespace quadc::judge::generate {
namespace {

constexpr auto make_editions() {
    using enum Feature;
    const Features like_c{Arrays, Functions, Recursion, ShortCircuit, Shadowing, Remainder};
    const Features any_sysy = like_c + Features{Const, Void, Lists, UnaryPlus, Input, Output, BeyondC};
    const Features contest =
        any_sysy + Features{Matrices, Float, While, ShortLists, OtherRadixes, InputAnywhere, ContestLibrary};
    const Features buaa = any_sysy + Features{For, Printf};
    const Features decaf = like_c + Features{Matrices, For, While, ValueTests};
    return std::array{
        Edition{"sysy", ".sy", Family::SysY, contest + Features{For, Printf, Char, Static, CommaSteps, ValueTests}},
        Edition{"sysy2022", ".sy", Family::SysY, contest},
        Edition{"buaa2023", ".sy", Family::Buaa, buaa + Features{Matrices, FormatError}},
        Edition{"buaa2024", ".sy", Family::Buaa, buaa + Features{Char, ShortLists, LoneOperatorError}},
        Edition{"buaa2025", ".sy", Family::Buaa,
                buaa + Features{Static, ShortLists, CommaSteps, InputAnywhere, LoneOperatorError}},
        Edition{"minidecaf", ".c", Family::MiniDecaf,
                decaf + Features{Lists, ShortLists, Input, Output, InputAnywhere, ContestLibrary}},
        Edition{"minidecaf2020", ".c", Family::MiniDecaf, decaf + Features{Pointers, DoWhile}},
        Edition{"minic", ".min", Family::MiniC, {While, DoWhile, Goto, Input, Output}},
    };
}

constexpr auto edition_table = make_editions();

} // namespace

std::span<const Edition> all_editions() {
    return edition_table;
}

const Edition* find_edition(std::string_view name) {
    const auto* found = std::ranges::find(edition_table, name, &Edition::name);
    return found == edition_table.end() ? nullptr : found;
}

} // namespace quadc::judge::generate

// Each edition is a set of features. A course that builds its language in steps also lists what each step adds.
#include "judge/generate/edition.h"

#include <algorithm>

namespace quadc::judge::generate {
namespace {

constexpr std::array<Features, 12> decaf_steps(bool is_2020) {
    using enum Feature;
    const Features blocks{Blocks, Shadowing};
    const Features branches{Branches, Choose};
    return {Features{},
            {Unary, Complement},
            {Arithmetic},
            {ValueTests, ShortCircuit},
            {Variables, AssignmentValues},
            is_2020 ? branches : blocks,
            is_2020 ? blocks : branches,
            {For, While, DoWhile, Break},
            {Functions, Recursion, Prototypes, Input, Output},
            {Globals},
            is_2020 ? Features{Pointers} : Features{Arrays, Matrices},
            is_2020 ? Features{Arrays, Matrices} : Features{ArrayParameters, Lists}};
}

constexpr std::array<Features, 9> make_peking_levels() {
    using enum Feature;
    return {Features{},
            {},
            {Unary, Arithmetic, ValueTests, ShortCircuit},
            {Variables, Const},
            {Blocks, Shadowing},
            {Branches, SkippedOperands},
            {While, Break},
            {Functions, Recursion, Globals, Input, Output},
            {Arrays, Matrices, ArrayParameters}};
}

constexpr auto current_decaf_steps = decaf_steps(false);
constexpr auto decaf_steps_of_2020 = decaf_steps(true);
constexpr auto peking_levels = make_peking_levels();

constexpr std::array nanjing_requirements{
    Requirement{"1.1", {Feature::OtherRadixes}}, Requirement{"1.2", {Feature::Exponents}},
    Requirement{"1.3", {Feature::Comments}},     Requirement{"2.1", {Feature::Prototypes}},
    Requirement{"2.2", {Feature::Shadowing}},    Requirement{"2.3", {Feature::StructuralEquality}},
    Requirement{"3.1", {Feature::Structs}},      Requirement{"3.2", {Feature::Matrices, Feature::ArrayParameters}}};

constexpr auto make_editions() {
    using enum Feature;
    const Features any{Unary,   Arithmetic, Variables, Blocks,    Branches,
                       Globals, LeastInt,   Comments,  OddLayout, OddNames};
    const Features like_c =
        any + Features{Arrays, ArrayParameters, Functions, Recursion, ShortCircuit, Shadowing, Remainder, Break};
    const Features any_sysy =
        like_c + Features{Const, Void, Lists, UnaryPlus, Input, Output, BeyondC, SkippedOperands, CarriageReturns};
    const Features contest =
        any_sysy + Features{Matrices, Float, While, ShortLists, ZeroTails, OtherRadixes, InputAnywhere, ContestLibrary};
    const Features buaa = any_sysy + Features{For, Printf};
    const Features buaa2025 = buaa + Features{Static, ShortLists, CommaSteps, InputAnywhere, LoneOperatorError};
    const Features buaa2026 =
        buaa2025 - Features{For} + Features{While, Switch, Char, StrictTypes, CharArithmetic, LongStrings};
    const Features decaf = like_c + Features{Matrices, For, While, ValueTests, Complement, Choose, AssignmentValues};
    const Features decaf_now =
        decaf + Features{Lists, ShortLists, ZeroTails, Input, Output, InputAnywhere, ContestLibrary};
    const Features tiny = any + Features{DoWhile, Input, Output};
    const Features cmm = like_c - Features{Globals, Break, LeastInt} +
                         Features{Matrices, Structs, While, ValueTests, AssignmentValues, SkippedOperands} +
                         Features{Input, Output, InputAnywhere, CarriageReturns} +
                         Features{OtherRadixes, Exponents, Prototypes, StructuralEquality};
    const Features not_c{BeyondC};
    return std::array{
        Edition{"sysy", ".sy", Family::SysY, contest + Features{For, Printf, Char, Static, CommaSteps, ValueTests},
                not_c},
        Edition{"sysy2022", ".sy", Family::SysY, contest, not_c},
        Edition{"buaa2023", ".sy", Family::Buaa, buaa + Features{Matrices, FormatError}, not_c},
        Edition{"buaa2024", ".sy", Family::Buaa, buaa + Features{Char, ShortLists, LoneOperatorError}, not_c},
        Edition{"buaa2025", ".sy", Family::Buaa, buaa2025, not_c},
        Edition{"buaa2026", ".sy", Family::Buaa, buaa2026, not_c},
        // The course's library cannot print the least int.
        Edition{"pku", ".c", Family::SysY, contest - Features{Float, LeastInt} + Features{ValueTests}, not_c,
                peking_levels},
        Edition{"minidecaf", ".c", Family::MiniDecaf, decaf_now, {Input, Output, Comments}, current_decaf_steps},
        Edition{"minidecaf2020",
                ".c",
                Family::MiniDecaf,
                decaf - Features{Comments} + Features{Pointers, DoWhile, Prototypes},
                {},
                decaf_steps_of_2020},
        Edition{"minic", ".min", Family::MiniC, tiny + Features{While, Break, Goto, CarriageReturns}, {}, {}, {}, 50},
        Edition{"tiny", ".tny", Family::MiniC, tiny, {}, {}, {}, 30},
        Edition{"cmm", ".cmm", Family::Cmm, cmm, {}, {}, nanjing_requirements},
    };
}

constexpr auto edition_table = make_editions();

} // namespace

Features Edition::features_after(std::size_t step) const {
    Features later;
    for (const Features added : steps.subspan(step)) {
        later = later + added;
    }
    return later;
}

std::span<const Edition> all_editions() {
    return edition_table;
}

const Edition* find_edition(std::string_view name) {
    const auto* found = std::ranges::find(edition_table, name, &Edition::name);
    return found == edition_table.end() ? nullptr : found;
}

} // namespace quadc::judge::generate

// The table of labs.
#include "lab/course/labs.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/source.h"
#include "support/text.h"

#include <fmt/format.h>

#include <array>

namespace quadc::lab::course {
namespace {

constexpr std::array all_labs{
    Lab{1, "1-calculator", 1, 2, "./calc"},
    Lab{2, "2-scanners", 1, 1, "./tokens"},
    Lab{3, "3-precedence", 2, 2, "./brackets"},
    Lab{4, "4-operator", 2, 1, R"(build/quadc run "$1")", "grammar/minic.l grammar/minic.y grammar/prelude.sy"},
    Lab{5, "5-statement", 3, 2, R"(build/quadc run "$1")", "grammar/sysy.l grammar/sysy.y grammar/sysy.map"},
    Lab{6, "6-recovery", 3, 1, "./recover"},
    Lab{7, "7-ll-and-lr", 3, 1, "quadc grammar parse ll.y --method ll1 - >/dev/null && echo yes || echo no"},
    Lab{8, "8-both-parsers", 4, 2, R"(build/quadc compare "$1" >&2 && build/quadc run --parser handwritten "$1")",
        "grammar/minic.l grammar/minic.y include/syntax/handwritten/minic_parser.cpp "
        "include/syntax/handwritten/minic_tokens.def"},
    Lab{9, "9-backpatching", 4, 1, R"(sh .quadc/share/docs/labs/9-backpatching/mark.sh "$1")"},
    Lab{10, "10-own-language", 4, 3, R"(quadc run --grammar own.y "$1")"},
};

} // namespace

std::filesystem::path Lab::folder() const {
    return resource_path("docs/labs") / folder_name;
}

std::string Lab::title() const {
    const Source sheet = Source::load(folder() / sheet_name);
    const std::string_view heading = sheet.line_text(1); // "# Lab 1: A calculator"
    return std::string(trimmed(heading.substr(heading.find(':') + 1)));
}

std::span<const Lab> labs() {
    return all_labs;
}

const Lab& find_lab(std::string_view number) {
    for (const Lab& lab : all_labs) {
        if (std::to_string(lab.number) == number) {
            return lab;
        }
    }
    throw UsageError(fmt::format("there is no lab '{}'; they are numbered 1 to {}, as `quadc lab list` shows",
                                 printable(number), all_labs.size()));
}

} // namespace quadc::lab::course

// The table of sections. It decides which of them a program has, and which are too large for a page.
#include "lab/explain/explain.h"

#include "compiler/compile.h"
#include "compiler/front_end.h"
#include "lab/explain/sections.h"
#include "support/json.h"
#include "support/lists.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace quadc::lab::explain {
namespace {

// A token costs some 700 bytes in the steps and the parse tree, and as much again in the other views.
constexpr std::size_t most_tokens_for_steps = 25'000;
constexpr std::size_t most_tokens_for_stages = 60'000;
constexpr std::size_t most_source_bytes = 1 << 20;

enum class Needs : std::uint8_t { Tokens, Quadruples };

struct Section {
    std::string_view name;
    void (*add)(PageData&, Compilation&);
    Needs needs;
    std::size_t most_tokens;
};

constexpr std::array section_table{
    Section{"tree", add_parse_tree, Needs::Tokens, most_tokens_for_steps},
    Section{"ast", add_typed_tree, Needs::Tokens, most_tokens_for_stages},
    Section{"parse", add_parse_steps, Needs::Tokens, most_tokens_for_steps},
    Section{"quads", add_quadruples, Needs::Quadruples, most_tokens_for_stages},
    Section{"backpatching", add_backpatching, Needs::Quadruples, most_tokens_for_steps},
    Section{"passes", add_passes, Needs::Quadruples, most_tokens_for_steps},
    Section{"machines", add_machine_code, Needs::Quadruples, most_tokens_for_stages},
    Section{"analyses", add_analyses, Needs::Quadruples, most_tokens_for_steps},
    Section{"heat", add_heat, Needs::Quadruples, SIZE_MAX},
};

/// Adds the tokens if they fit, and says what does not fit. Returns the program's size in tokens.
std::size_t add_tokens_and_measure(PageData& data, const Compilation& compilation, bool has_tokens) {
    // In intermediate code, each quadruple counts as the few tokens that would give it in a source program.
    constexpr std::size_t tokens_in_quadruple = 3;
    const Request& request = compilation.request;
    if (request.source.text().size() > most_source_bytes) {
        data.leave_out("Every stage, and the source after its first MiB: the file is too large for a page.");
        return SIZE_MAX;
    }
    Diagnostics ignored;
    const auto tokens =
        has_tokens ? compiler::scan(request.source, request.options, ignored) : std::vector<syntax::Token>();
    const std::size_t quadruples = compilation.lowered ? compilation.lowered->quad_count() : 0;
    const std::size_t size = has_tokens ? tokens.size() : quadruples * tokens_in_quadruple;
    if (size > most_tokens_for_stages) {
        data.leave_out(
            fmt::format("Every stage: the program has {} tokens, and the limit is {}.", size, most_tokens_for_stages));
        return size;
    }
    if (size > most_tokens_for_steps) {
        data.leave_out(fmt::format("The parse tree, the steps of parsing and backpatching, the passes and the data "
                                   "flow: the program has {} tokens, and the limit for these is {}.",
                                   size, most_tokens_for_steps));
    }
    if (has_tokens) {
        const syntax::Vocabulary& vocabulary = compiler::reader_for(request.options).vocabulary;
        data.add("tokens", syntax::print(tokens, vocabulary, request.source, Format::Json));
    }
    return size;
}

} // namespace

const ir::Module& Compilation::optimised() {
    if (!optimised_) {
        optimised_ = compiler::optimise(*lowered, request.options);
    }
    return *optimised_;
}

std::vector<std::string> all_sections() {
    return transformed(section_table, [](const Section& section) { return std::string(section.name); });
}

std::string data_for(const Request& request, std::span<const std::string> sections, Diagnostics& diagnostics) {
    // Each machine's own pane says if that machine lacks something which the program uses.
    compiler::Options for_any_target = request.options;
    for_any_target.target = compiler::quads_target;
    Compilation compilation(request, compiler::read_program(request.source, for_any_target, diagnostics));

    PageData data;
    data.add("sections", json_text(std::vector(sections.begin(), sections.end())));
    add_source(data, request.source, most_source_bytes);
    add_diagnostics(data, request.source, diagnostics);
    const bool has_tokens = !syntax::language_of(*syntax::find_dialect(request.options.language)).is_code();
    const std::size_t size = add_tokens_and_measure(data, compilation, has_tokens);
    for (const Section& section : section_table) {
        const bool is_possible = section.needs == Needs::Tokens ? has_tokens : compilation.lowered.has_value();
        if (is_possible && size <= section.most_tokens && std::ranges::count(sections, section.name) > 0) {
            section.add(data, compilation);
        }
    }
    return data.text();
}

} // namespace quadc::lab::explain

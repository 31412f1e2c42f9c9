// Decides how much a page can hold, gathers that, and puts it into the page.
#include "lab/explain/explain.h"

#include "compiler/compile.h"
#include "compiler/front_end.h"
#include "lab/explain/sections.h"
#include "syntax/languages.h"

#include <fmt/format.h>

namespace quadc::lab::explain {
namespace {

/// The files of page/, which the build joins.
constexpr std::string_view empty_page =
#include "explain_page.inc"
    ;

constexpr std::string_view data_element = R"(<script id="data" type="application/json">)";

// A token costs some 700 bytes in the steps and the parse tree, and as much again in the other views.
constexpr std::size_t most_tokens_for_steps = 25'000;
constexpr std::size_t most_tokens_for_stages = 60'000;
constexpr std::size_t most_source_bytes = 1 << 20;

/// Intermediate code has no stage before the quadruples.
bool is_intermediate_code(const Request& request) {
    return syntax::language_of(*syntax::find_dialect(request.options.language)).is_code();
}

/// For intermediate code, each quadruple counts as the few tokens that would give it in a source program.
std::size_t count_tokens(const Request& request, const std::optional<ir::Module>& module) {
    constexpr std::size_t tokens_in_quadruple = 3;
    if (is_intermediate_code(request)) {
        return module ? module->quad_count() * tokens_in_quadruple : 0;
    }
    Diagnostics ignored;
    return compiler::scan(request.source, request.options, ignored).size();
}

void add_stages(PageData& data, const Request& request, const std::optional<ir::Module>& module, bool with_steps) {
    if (!is_intermediate_code(request)) {
        add_front_stages(data, request);
        if (with_steps) {
            add_parse(data, request);
        }
    }
    if (module) {
        add_code(data, request, *module);
    }
    if (module && with_steps) {
        add_backpatching(data, request);
        add_passes(data, request, *module);
    }
}

} // namespace

std::string page_for(const Request& request, Diagnostics& diagnostics) {
    compiler::Options anywhere = request.options;
    anywhere.target = compiler::quads_target;
    const std::optional<ir::Module> module = compiler::read_program(request.source, anywhere, diagnostics);

    PageData data;
    add_source(data, request.source, most_source_bytes, diagnostics);
    const std::size_t tokens = count_tokens(request, module);
    if (request.source.text().size() > most_source_bytes) {
        data.leave_out("Every stage, and all of the source but its first MiB: the file is too large for a page.");
    } else if (tokens > most_tokens_for_stages) {
        data.leave_out(fmt::format("Every stage: the program has {} tokens, and a page holds those of {}.", tokens,
                                   most_tokens_for_stages));
    } else {
        add_stages(data, request, module, tokens <= most_tokens_for_steps);
        if (tokens > most_tokens_for_steps) {
            data.leave_out(fmt::format("The parse tree, the steps of parsing and backpatching, and the passes: the "
                                       "program has {} tokens, and a page holds those of {}.",
                                       tokens, most_tokens_for_steps));
        }
    }
    if (module && request.input) {
        add_heat(data, request, *module);
    }
    return std::string(empty_page).insert(empty_page.find(data_element) + data_element.size(), data.text());
}

} // namespace quadc::lab::explain

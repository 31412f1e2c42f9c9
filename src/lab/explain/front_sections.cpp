// The sections from the source to the typed tree. A stage that gave a result is shown even if it also found errors.
#include "ast/print.h"
#include "compiler/front_end.h"
#include "lab/explain/sections.h"
#include "support/json.h"
#include "support/lists.h"
#include "syntax/languages.h"
#include "syntax/parse_events.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace quadc::lab::explain {
namespace {

/// Errors come first, so that warnings cannot crowd them out of a list that is cut short.
std::vector<const Diagnostic*> by_importance(const Diagnostics& diagnostics) {
    auto sorted = transformed(diagnostics.all(), [](const Diagnostic& found) { return &found; });
    std::ranges::stable_sort(sorted, {},
                             [](const Diagnostic* found) { return std::pair(found->severity, found->range.begin); });
    return sorted;
}

/// A parse takes about a dozen steps for each token, but they have few different texts. So each text is stored once,
/// and a step is six numbers.
class StepTable {
public:
    std::vector<std::int64_t> steps_of(const syntax::ParseLog& log, const syntax::Vocabulary& vocabulary,
                                       const Source& source) {
        std::vector<std::int64_t> numbers;
        for_each_event(log, vocabulary, source, [&](const syntax::ParseEvent& event) {
            numbers.insert(numbers.end(), {number_of(std::string(event.action)), number_of(event.what), event.position,
                                           std::ssize(event.stack),
                                           number_of(event.stack.empty() ? "" : event.stack.back()), event.state});
        });
        return numbers;
    }

    const std::vector<std::string>& texts() const { return texts_; }

private:
    std::int64_t number_of(const std::string& text) {
        const auto [entry, is_new] = numbers_.try_emplace(text, std::ssize(texts_));
        if (is_new) {
            texts_.push_back(text);
        }
        return entry->second;
    }

    std::vector<std::string> texts_;
    std::unordered_map<std::string, std::int64_t> numbers_;
};

} // namespace

void add_source(PageData& data, const Source& source, std::size_t bytes) {
    // Places are byte offsets, and a file need not be UTF-8. So the page gets the bytes, and decodes each piece.
    const std::string_view text = source.text().substr(0, bytes);
    std::vector<Offset> line_starts;
    for (int line = 1; line <= source.line_count() && source.line_start(line) <= text.size(); ++line) {
        line_starts.push_back(source.line_start(line));
    }
    data.add("source", json_text({{"name", source.name()},
                                  {"bytes", std::vector<std::uint8_t>(text.begin(), text.end())},
                                  {"line_starts", line_starts}}));
}

void add_diagnostics(PageData& data, const Source& source, const Diagnostics& diagnostics) {
    constexpr std::size_t most_diagnostics = 1'000;
    std::vector<const Diagnostic*> shown = by_importance(diagnostics);
    if (shown.size() > most_diagnostics) {
        data.leave_out(fmt::format("{} more errors and warnings, after the first {}.", shown.size() - most_diagnostics,
                                   most_diagnostics));
        shown.resize(most_diagnostics);
    }
    Json list = Json::array();
    const auto add = [&](std::string_view kind, Range range, const std::string& text) {
        list.push_back({{"kind", kind},
                        {"text", text},
                        {"line", source.line_of(range.begin)},
                        {"begin", range.begin},
                        {"end", range.end}});
    };
    for (const Diagnostic* found : shown) {
        add(found->severity == Severity::Error ? "error" : "warning", found->range, found->text);
        for (const Note& note : found->notes) {
            add("note", note.range, note.text);
        }
    }
    data.add("diagnostics", json_text(list));
    data.add("error_count", std::to_string(diagnostics.error_count()));
    data.add("advice", json_text(diagnostics.advice()));
}

void add_parse_tree(PageData& data, Compilation& compilation) {
    const Request& request = compilation.request;
    Diagnostics ignored;
    syntax::ParseLog log;
    if (compiler::parse(request.source, request.options, ignored, &log)) {
        const syntax::Vocabulary& vocabulary = compiler::reader_for(request.options).vocabulary;
        data.add("tree", print(parse_tree(log, vocabulary, request.source), request.source, Format::Json));
    }
}

void add_typed_tree(PageData& data, Compilation& compilation) {
    const Request& request = compilation.request;
    Diagnostics ignored;
    if (std::optional<compiler::Program> program = compiler::parse(request.source, request.options, ignored)) {
        compiler::analyse(*program, request.source, request.options, ignored);
        data.add("ast", print(ast::outline_of(program->tree), request.source, Format::Json));
        data.add("symbols", ast::print_symbols(program->tree, request.source, Format::Json));
    }
}

void add_parse_steps(PageData& data, Compilation& compilation) {
    const Request& request = compilation.request;
    StepTable table;
    const auto steps_with = [&](compiler::ParserKind parser) {
        compiler::Options options = request.options;
        options.parser = parser;
        Diagnostics ignored;
        syntax::ParseLog log;
        compiler::parse(request.source, options, ignored, &log);
        return table.steps_of(log, compiler::reader_for(options).vocabulary, request.source);
    };
    const std::vector<std::int64_t> generated = steps_with(compiler::ParserKind::Generated);
    const bool has_second = syntax::language_of(*syntax::find_dialect(request.options.language)).handwritten != nullptr;
    const auto handwritten = has_second ? steps_with(compiler::ParserKind::Handwritten) : std::vector<std::int64_t>();
    data.add("parse", json_text({{"generated", generated}, {"handwritten", handwritten}, {"texts", table.texts()}}));
}

} // namespace quadc::lab::explain

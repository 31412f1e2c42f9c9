// The page's data from the source to the typed tree. Each stage is shown if it gave anything, errors or not.
#include "ast/print.h"
#include "compiler/front_end.h"
#include "lab/explain/sections.h"
#include "support/json.h"
#include "support/limits.h"
#include "syntax/languages.h"
#include "syntax/parse_events.h"

#include <unordered_map>

namespace quadc::lab::explain {
namespace {

Json diagnostics_json(const Diagnostics& diagnostics, const Source& source) {
    Json list = Json::array();
    const auto add = [&](std::string_view kind, Range range, const std::string& text) {
        list.push_back({{"kind", kind},
                        {"text", text},
                        {"line", source.line_of(range.begin)},
                        {"begin", range.begin},
                        {"end", range.end}});
    };
    for (const Diagnostic& found :
         std::span(diagnostics.all()).first(std::min(diagnostics.all().size(), limits::errors_shown))) {
        add(found.severity == Severity::Error ? "error" : "warning", found.range, found.text);
        for (const Note& note : found.notes) {
            add("note", note.range, note.text);
        }
    }
    return list;
}

/// A parse has a dozen steps to a token, and few different texts. So each text stands once, and a step is numbers.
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

void add_source(PageData& data, const Source& source, std::size_t bytes, const Diagnostics& diagnostics) {
    // Places are byte offsets, and a file need not be UTF-8. So the page gets the bytes, and decodes each piece.
    const std::string_view text = source.text().substr(0, bytes);
    std::vector<Offset> line_starts;
    for (int line = 1; line <= source.line_count() && source.line_start(line) <= text.size(); ++line) {
        line_starts.push_back(source.line_start(line));
    }
    data.add("source", json_text({{"name", source.name()},
                                  {"bytes", std::vector<std::uint8_t>(text.begin(), text.end())},
                                  {"line_starts", line_starts}}));
    data.add("diagnostics", json_text(diagnostics_json(diagnostics, source)));
}

void add_front_stages(PageData& data, const Request& request) {
    Diagnostics scanning;
    const std::vector<syntax::Token> tokens = compiler::scan(request.source, request.options, scanning);
    const syntax::Vocabulary& vocabulary = compiler::reader_for(request.options).vocabulary;
    data.add("tokens", syntax::print(tokens, vocabulary, request.source, Format::Json));

    Diagnostics parsing;
    if (std::optional<compiler::Program> program = compiler::parse(request.source, request.options, parsing)) {
        compiler::analyse(*program, request.source, request.options, parsing);
        data.add("ast", print(ast::outline_of(program->tree), request.source, Format::Json));
        data.add("symbols", ast::print_symbols(program->tree, request.source, Format::Json));
    }
}

void add_parse(PageData& data, const Request& request) {
    StepTable table;
    const auto steps_with = [&](compiler::ParserKind parser) {
        compiler::Options options = request.options;
        options.parser = parser;
        Diagnostics ignored;
        const syntax::Vocabulary& vocabulary = compiler::reader_for(options).vocabulary;
        syntax::ParseLog log;
        if (compiler::parse(request.source, options, ignored, &log) && parser == request.options.parser) {
            data.add("tree", print(parse_tree(log, vocabulary, request.source), request.source, Format::Json));
        }
        return table.steps_of(log, vocabulary, request.source);
    };
    const std::vector<std::int64_t> generated = steps_with(compiler::ParserKind::Generated);
    const bool has_second = syntax::language_of(*syntax::find_dialect(request.options.language)).handwritten != nullptr;
    const auto handwritten = has_second ? steps_with(compiler::ParserKind::Handwritten) : std::vector<std::int64_t>();
    data.add("parse", json_text({{"generated", generated}, {"handwritten", handwritten}, {"texts", table.texts()}}));
}

} // namespace quadc::lab::explain

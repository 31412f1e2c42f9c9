// Each stage's result becomes a list of items in the order of reading, so one search finds the first that differs.
#include "lab/compare/difference.h"

#include "ast/print.h"
#include "support/text.h"
#include "syntax/parse.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::compare {
namespace {

constexpr Message parsers_part{"the two parsers part at this {}"};

struct Item {
    std::string label;
    Range range;
    std::size_t children = 0;

    bool operator==(const Item&) const = default;
};

using Items = std::vector<Item>;

Items token_items(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader) {
    Diagnostics ignored; // parsing reports them again
    Items items;
    for (const syntax::Token& token : syntax::scan(source, dialect, reader, ignored)) {
        items.push_back({std::string(reader.vocabulary[token.kind].name), token.range});
    }
    return items;
}

/// In postorder, which is the order in which a parser finishes them. A tree may be too deep for recursion.
Items node_items(const Outline& tree) {
    Items items;
    for (std::vector<OutlineId> work{tree.root}; !work.empty();) {
        const OutlineNode& node = tree.nodes[work.back()];
        work.pop_back();
        items.push_back(
            {node.detail.empty() ? node.label : node.label + " " + node.detail, node.range, node.children.size()});
        work.insert(work.end(), node.children.begin(), node.children.end());
    }
    std::ranges::reverse(items);
    return items;
}

std::string view_of(const Items& items, Items::const_iterator item, const Source& source) {
    constexpr std::size_t longest = 60;
    if (item == items.end()) {
        return "nothing more";
    }
    const std::string_view text = source.text(item->range);
    return fmt::format("{}, over '{}{}'", printable(item->label), printable(text.substr(0, longest)),
                       text.size() > longest ? "..." : "");
}

std::optional<Difference> first_mismatch(std::string_view what, const Items& generated, const Items& handwritten,
                                         const Source& source) {
    const auto [one, other] = std::ranges::mismatch(generated, handwritten);
    if (one == generated.end() && other == handwritten.end()) {
        return std::nullopt;
    }
    return Difference{what, (other != handwritten.end() ? other : one)->range, view_of(generated, one, source),
                      view_of(handwritten, other, source)};
}

struct Reading {
    syntax::ParseLog log;
    std::optional<ast::Tree> tree;
    Offset error_place = no_offset;
    std::string error = "no error";
};

Reading read_with(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader) {
    Reading reading;
    Diagnostics diagnostics;
    reading.tree = syntax::parse(source, dialect, reader, diagnostics, &reading.log);
    for (const Diagnostic& found : diagnostics.all()) {
        if (found.severity == Severity::Error && found.range.begin < reading.error_place) {
            reading.error_place = found.range.begin;
            reading.error = fmt::format("line {}: {}", source.line_of(found.range.begin), found.text);
        }
    }
    return reading;
}

std::optional<Difference> compare_readings(const Reading& generated, const Reading& handwritten, const Source& source,
                                           const Twins& twins) {
    if (generated.error_place != handwritten.error_place || generated.error != handwritten.error) {
        const Offset place = std::min(generated.error_place, handwritten.error_place);
        return Difference{"error", {place, place}, generated.error, handwritten.error};
    }
    if (!generated.tree || !handwritten.tree) {
        return std::nullopt; // each recovers in its own way
    }
    const auto parse_tree_items = [&](const Reading& reading, const syntax::Reader& reader) {
        return node_items(parse_tree(reading.log, reader.vocabulary, source));
    };
    if (auto found = first_mismatch("node of the parse tree", parse_tree_items(generated, twins.generated),
                                    parse_tree_items(handwritten, twins.handwritten), source)) {
        return found;
    }
    return first_mismatch("node of the syntax tree", node_items(ast::outline_of(*generated.tree)),
                          node_items(ast::outline_of(*handwritten.tree)), source);
}

/// The twin's calls as it took or refused the first token that ends at the offset or after it.
std::vector<std::string_view> calls_at(const syntax::ParseLog& log, Offset offset) {
    const auto token = std::ranges::find_if(log.steps(), [&](const syntax::ParseStep& step) {
        return step.kind == syntax::ParseStep::Kind::Error ||
               (step.kind == syntax::ParseStep::Kind::Shift && step.token.range.end >= offset);
    });
    std::vector<std::string_view> stack;
    for (const syntax::CallStep& call : log.calls()) {
        if (call.step > static_cast<std::size_t>(token - log.steps().begin())) {
            break;
        }
        call.is_return() ? stack.pop_back() : stack.push_back(call.function);
    }
    return stack;
}

} // namespace

Twins twins_of(const lang::Dialect& dialect) {
    return {dialect, syntax::generated_reader(dialect.grammar), syntax::handwritten_reader(dialect.grammar)};
}

std::optional<Difference> first_difference(const Source& source, const Twins& twins) {
    const Reading generated = read_with(source, twins.dialect, twins.generated);
    const Reading handwritten = read_with(source, twins.dialect, twins.handwritten);
    std::optional<Difference> found = first_mismatch("token", token_items(source, twins.dialect, twins.generated),
                                                     token_items(source, twins.dialect, twins.handwritten), source);
    if (found) {
        found->calls = {"match"};
    } else if ((found = compare_readings(generated, handwritten, source, twins))) {
        found->calls = calls_at(handwritten.log, std::max(found->place.end, found->place.begin + 1));
    }
    if (found) {
        found->is_read_by_one = generated.error_place == no_offset || handwritten.error_place == no_offset;
    }
    return found;
}

std::string describe(const Difference& difference, const Source& source) {
    constexpr std::size_t calls_shown = 4;
    Diagnostics diagnostics;
    diagnostics.error(difference.place, parsers_part, difference.what);
    std::string out = fmt::format("{}  generated:    {}\n  hand-written: {}\n", render(diagnostics, source),
                                  difference.generated, difference.handwritten);
    if (!difference.calls.empty()) {
        const std::vector innermost(difference.calls.rbegin(), difference.calls.rend());
        out += fmt::format("  the twin was in {}()\n",
                           fmt::join(std::span(innermost).first(std::min(calls_shown, innermost.size())), "(), from "));
    }
    return out;
}

} // namespace quadc::lab::compare

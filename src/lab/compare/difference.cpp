// Each stage's result becomes a list of items in the order of reading, so one search finds the first that differs.
#include "lab/compare/difference.h"

#include "ast/print.h"
#include "support/text.h"
#include "syntax/parse.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace quadc::lab::compare {
namespace {

constexpr Message parsers_differ{"the two parsers differ at this {}"};

/// A parse tree has about ten nodes for each token, so an item is small: equal labels share one string.
struct Item {
    const std::string* label;
    Range range;
    std::uint32_t children = 0;

    bool operator==(const Item&) const = default;
};

using Items = std::deque<Item>;

class Labels {
public:
    const std::string* intern(std::string_view label) {
        const auto found = labels_.find(label);
        return &*(found != labels_.end() ? found : labels_.emplace(label).first);
    }

private:
    std::set<std::string, std::less<>> labels_;
};

Items token_items(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader, Labels& labels) {
    Diagnostics ignored; // parsing reports them again
    Items items;
    for (const syntax::Token& token : syntax::scan(source, dialect, reader, ignored)) {
        items.push_back({labels.intern(reader.vocabulary[token.kind].name), token.range});
    }
    return items;
}

/// The nodes of syntax::parse_tree in postorder, which is the order of the steps, without building the tree.
Items parse_tree_items(const syntax::ParseLog& log, const syntax::Vocabulary& vocabulary, Labels& labels) {
    struct Symbol {
        Offset begin;
        std::uint32_t nodes; ///< a hidden helper stands for all its children
    };
    const auto is_capitalised = [](std::string_view name) {
        return !name.empty() && name.front() >= 'A' && name.front() <= 'Z';
    };
    const bool hides_helpers = !log.steps().empty() && is_capitalised(log.steps().back().nonterminal);
    Items items;
    std::vector<Symbol> stack;
    Offset position = 0;
    for (const syntax::ParseStep& step : log.steps()) {
        if (step.kind == syntax::ParseStep::Kind::Shift) {
            items.push_back({labels.intern(vocabulary[step.token.kind].name), step.token.range});
            stack.push_back({step.token.range.begin, 1});
            position = step.token.range.end;
            continue;
        }
        Symbol reduced{position, 0};
        for (int count = 0; count < step.count; ++count, stack.pop_back()) {
            reduced = {stack.back().nodes > 0 ? stack.back().begin : reduced.begin, reduced.nodes + stack.back().nodes};
        }
        if (!hides_helpers || is_capitalised(step.nonterminal)) {
            items.push_back({labels.intern(step.nonterminal), {reduced.begin, position}, reduced.nodes});
            reduced.nodes = 1;
        }
        stack.push_back(reduced);
    }
    return items;
}

/// In postorder, which is the order in which a parser finishes them. A tree may be too deep for recursion.
Items syntax_tree_items(const Outline& tree, Labels& labels) {
    Items items;
    for (std::vector<OutlineId> work{tree.root}; !work.empty();) {
        const OutlineNode& node = tree.nodes[work.back()];
        work.pop_back();
        items.push_front({labels.intern(node.detail.empty() ? node.label : node.label + " " + node.detail), node.range,
                          static_cast<std::uint32_t>(node.children.size())});
        work.insert(work.end(), node.children.begin(), node.children.end());
    }
    return items;
}

std::string view_of(const Items& items, const Items::const_iterator& item, const Source& source) {
    constexpr std::size_t longest = 60;
    if (item == items.end()) {
        return "nothing more";
    }
    const std::string_view text = source.text(item->range);
    return fmt::format("{}, over '{}{}'", printable(*item->label), printable(text.substr(0, longest)),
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
    std::optional<ast::Tree> tree;
    Items parse_tree;
    Offset error_place = no_offset;
    std::string error = "no error";
};

/// The log is far larger than what is made of it, so it is not kept.
Reading read_with(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader, Labels& labels) {
    Reading reading;
    Diagnostics diagnostics;
    syntax::ParseLog log;
    reading.tree = syntax::parse(source, dialect, reader, diagnostics, &log);
    if (reading.tree) {
        reading.parse_tree = parse_tree_items(log, reader.vocabulary, labels);
    }
    for (const Diagnostic& found : diagnostics.all()) {
        if (found.severity == Severity::Error && found.range.begin < reading.error_place) {
            reading.error_place = found.range.begin;
            reading.error = fmt::format("line {}: {}", source.line_of(found.range.begin), found.text);
        }
    }
    return reading;
}

std::optional<Difference> compare_readings(Reading& generated, Reading& handwritten, const Source& source,
                                           Labels& labels) {
    if (generated.error_place != handwritten.error_place || generated.error != handwritten.error) {
        const Offset place = std::min(generated.error_place, handwritten.error_place);
        return Difference{"error", {place, place}, generated.error, handwritten.error};
    }
    if (!generated.tree || !handwritten.tree) {
        return std::nullopt; // each recovers in its own way
    }
    if (auto found = first_mismatch("node of the parse tree", std::exchange(generated.parse_tree, {}),
                                    std::exchange(handwritten.parse_tree, {}), source)) {
        return found;
    }
    const Items generated_nodes = syntax_tree_items(ast::outline_of(*generated.tree), labels);
    return first_mismatch("node of the syntax tree", generated_nodes,
                          syntax_tree_items(ast::outline_of(*handwritten.tree), labels), source);
}

/// The hand-written parser's calls as it took or refused the first token that ends at the offset or after it.
std::vector<std::string_view> calls_at(const Source& source, const BothParsers& parsers, Offset offset) {
    Diagnostics ignored;
    syntax::ParseLog log;
    syntax::parse(source, parsers.dialect, parsers.handwritten, ignored, &log);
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

BothParsers parsers_of(const lang::Dialect& dialect) {
    return {dialect, syntax::generated_reader(dialect.grammar), syntax::handwritten_reader(dialect.grammar)};
}

std::optional<Difference> first_difference(const Source& source, const BothParsers& parsers) {
    Labels labels;
    // The hand-written parser's log is the larger, so it is made while nothing else is held.
    Reading handwritten = read_with(source, parsers.dialect, parsers.handwritten, labels);
    Reading generated = read_with(source, parsers.dialect, parsers.generated, labels);
    std::optional<Difference> found =
        first_mismatch("token", token_items(source, parsers.dialect, parsers.generated, labels),
                       token_items(source, parsers.dialect, parsers.handwritten, labels), source);
    if (found) {
        found->calls = {"match"};
    } else if ((found = compare_readings(generated, handwritten, source, labels))) {
        found->calls = calls_at(source, parsers, std::max(found->place.end, found->place.begin + 1));
    }
    if (found) {
        found->is_read_by_one = generated.error_place == no_offset || handwritten.error_place == no_offset;
    }
    return found;
}

std::string describe(const Difference& difference, const Source& source) {
    constexpr std::size_t calls_shown = 4;
    Diagnostics diagnostics;
    diagnostics.error(difference.place, parsers_differ, difference.what);
    std::string out = fmt::format("{}  generated:    {}\n  hand-written: {}\n", render(diagnostics, source),
                                  difference.generated, difference.handwritten);
    if (!difference.calls.empty()) {
        const std::vector innermost(difference.calls.rbegin(), difference.calls.rend());
        out += fmt::format("  the hand-written parser was in {}()\n",
                           fmt::join(std::span(innermost).first(std::min(calls_shown, innermost.size())), "(), from "));
    }
    return out;
}

} // namespace quadc::lab::compare

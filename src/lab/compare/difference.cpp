// Each stage's result becomes a list of items in the order of reading, so one search finds the first that differs.
#include "lab/compare/difference.h"

#include "ast/print.h"
#include "support/text.h"
#include "syntax/languages.h"
#include "syntax/parse.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace quadc::lab::compare {
namespace {

constexpr Message parsers_differ{"the two parsers differ at this {}"};

using LabelId = Id<struct ItemLabelTag>;

/// A parse tree has several nodes for each token, so an item is small.
struct Item {
    LabelId label;
    Range range;
    std::uint32_t children = 0;

    bool operator==(const Item&) const = default;
};

using Items = std::deque<Item>;

class Labels {
public:
    LabelId intern(std::string_view label) {
        const auto found = ids_.find(label);
        return found != ids_.end() ? found->second : ids_[std::string(label)] = texts_.add(std::string(label));
    }

    const std::string& operator[](LabelId label) const { return texts_[label]; }

private:
    std::map<std::string, LabelId, std::less<>> ids_;
    IdVector<LabelId, std::string> texts_;
};

Items token_items(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader, Labels& labels) {
    Diagnostics ignored; // parsing reports them again
    Items items;
    for (const syntax::Token& token : syntax::scan(source, dialect, reader, ignored)) {
        items.push_back({labels.intern(reader.vocabulary[token.kind].name), token.range});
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

std::string view_of(const Items& items, const Items::const_iterator& item, const Source& source, const Labels& labels) {
    constexpr std::size_t longest = 60;
    if (item == items.end()) {
        return "nothing more";
    }
    const std::string_view text = source.text(item->range);
    return fmt::format("{}, over '{}{}'", printable(labels[item->label]), printable(text.substr(0, longest)),
                       text.size() > longest ? "..." : "");
}

std::optional<Difference> first_mismatch(std::string_view what, const Items& generated, const Items& handwritten,
                                         const Source& source, const Labels& labels) {
    const auto [one, other] = std::ranges::mismatch(generated, handwritten);
    if (one == generated.end() && other == handwritten.end()) {
        return std::nullopt;
    }
    return Difference{what, (other != handwritten.end() ? other : one)->range, view_of(generated, one, source, labels),
                      view_of(handwritten, other, source, labels)};
}

void follow_parse(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader,
                  syntax::StepListener listener) {
    Diagnostics ignored;
    syntax::ParseLog log(std::move(listener));
    syntax::parse(source, dialect, reader, ignored, &log);
}

struct Reading {
    const syntax::Reader& reader;
    std::optional<Items> syntax_tree{}; ///< far smaller than the tree itself
    std::string_view start_symbol{};
    Offset error_place = no_offset;
    std::string error = "no error";
};

Reading read_with(const Source& source, const lang::Dialect& dialect, const syntax::Reader& reader, Labels& labels) {
    Reading reading{reader};
    Diagnostics diagnostics;
    syntax::ParseLog log({[&](const syntax::ParseStep& step) { reading.start_symbol = step.nonterminal; }});
    if (const std::optional<ast::Tree> tree = syntax::parse(source, dialect, reader, diagnostics, &log)) {
        reading.syntax_tree = syntax_tree_items(ast::outline_of(*tree), labels);
    }
    for (const Diagnostic& found : diagnostics.all()) {
        if (found.severity == Severity::Error && found.range.begin < reading.error_place) {
            reading.error_place = found.range.begin;
            reading.error = fmt::format("line {}: {}", source.line_of(found.range.begin), found.text);
        }
    }
    return reading;
}

/// Parses again, since the start symbol decides which nodes there are, and is the last thing that a parse tells.
Items parse_tree_items(const Source& source, const lang::Dialect& dialect, const Reading& reading, Labels& labels) {
    std::optional<syntax::ParseNodeMaker> maker;
    Items items;
    const auto on_start = [&] {
        maker.emplace(reading.reader.vocabulary, reading.start_symbol);
        items.clear();
    };
    const auto on_step = [&](const syntax::ParseStep& step) {
        if (const std::optional<syntax::ParseNode> node = maker->take(step)) {
            items.push_back({labels.intern(node->label), node->range, node->children});
        }
    };
    follow_parse(source, dialect, reading.reader, {.on_step = on_step, .on_start = on_start});
    return items;
}

std::optional<Difference> compare_readings(const Reading& generated, const Reading& handwritten, const Source& source,
                                           const lang::Dialect& dialect, Labels& labels) {
    if (generated.error_place != handwritten.error_place || generated.error != handwritten.error) {
        const Offset place = std::min(generated.error_place, handwritten.error_place);
        return Difference{"error", {place, place}, generated.error, handwritten.error};
    }
    if (!generated.syntax_tree || !handwritten.syntax_tree) {
        return std::nullopt; // each recovers in its own way
    }
    if (auto found = first_mismatch("node of the parse tree", parse_tree_items(source, dialect, generated, labels),
                                    parse_tree_items(source, dialect, handwritten, labels), source, labels)) {
        return found;
    }
    return first_mismatch("node of the syntax tree", *generated.syntax_tree, *handwritten.syntax_tree, source, labels);
}

/// The hand-written parser's calls as it took or refused the first token that ends at the offset or after it.
std::vector<std::string_view> calls_at(const Source& source, const BothParsers& parsers, Offset offset) {
    std::vector<std::string_view> stack;
    bool is_there = false;
    const auto on_step = [&](const syntax::ParseStep& step) {
        is_there = is_there || (step.kind == syntax::ParseStep::Kind::Shift && step.token.range.end >= offset);
    };
    const auto on_call = [&](const syntax::CallStep& call) {
        if (!is_there) {
            call.is_return() ? stack.pop_back() : stack.push_back(call.function);
        }
    };
    const auto on_start = [&] {
        stack.clear();
        is_there = false;
    };
    follow_parse(source, parsers.dialect, parsers.handwritten, {on_step, on_call, on_start}); // a log ends at an error
    return stack;
}

} // namespace

BothParsers parsers_of(const lang::Dialect& dialect) {
    return {dialect, *syntax::language_of(dialect).generated, *syntax::language_of(dialect).handwritten};
}

std::optional<Difference> first_difference(const Source& source, const BothParsers& parsers) {
    Labels labels;
    const Reading generated = read_with(source, parsers.dialect, parsers.generated, labels);
    const Reading handwritten = read_with(source, parsers.dialect, parsers.handwritten, labels);
    std::optional<Difference> found =
        first_mismatch("token", token_items(source, parsers.dialect, parsers.generated, labels),
                       token_items(source, parsers.dialect, parsers.handwritten, labels), source, labels);
    if (found) {
        found->calls = {"match"};
    } else if ((found = compare_readings(generated, handwritten, source, parsers.dialect, labels))) {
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

// What the table-driven parsers share: leaves, syntax errors and the table of steps.
#include "lab/parse/parse.h"

#include "lab/parse/messages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quadc::lab::grammar {
namespace {

std::string spoken_name(const Grammar& grammar, SymbolId token) {
    return token == end_token && grammar.name(token).starts_with('$') ? "end of input" : grammar.name(token);
}

} // namespace

OutlineNode ParseJob::leaf(const Token& token) const {
    const std::string& name = grammar.name(token.symbol);
    const std::string_view text = input.text(token.range);
    const bool is_quoted = name.front() == '"' || name.front() == '\'';
    const bool name_is_text = is_quoted ? unquoted(name) == text : grammar.is_textbook && name == text;
    return {name, name_is_text ? "" : std::string(text), token.range};
}

void ParseJob::report_unexpected(const Token& token, const TokenSet& expected) const {
    std::string wanted;
    for (const SymbolId symbol : expected) {
        wanted += wanted.empty() ? ", expected " : symbol == *expected.rbegin() ? " or " : ", ";
        wanted += spoken_name(grammar, symbol);
    }
    if (!token.fault) {
        diagnostics.error(token.range, messages::syntax_error, spoken_name(grammar, token.symbol), wanted);
    } else {
        diagnostics.add(*token.fault).text += wanted.empty() ? "" : ";" + wanted.substr(1);
    }
}

void ParseJob::record(const std::vector<std::string>& top_of_stack, std::size_t next_token, ParseStep step) const {
    constexpr std::size_t tokens_shown = 8;
    std::string ahead;
    for (std::size_t index = next_token; index < std::min(tokens.size(), next_token + tokens_shown); ++index) {
        const std::string_view text = input.text(tokens[index].range);
        const bool is_plain = text.size() < 12 && text.find_first_of("\n\r\t ") == not_found;
        ahead += tokens[index].symbol == end_token ? "$" : (is_plain ? std::string(text) : excerpt(text)) + " ";
    }
    ahead += next_token + tokens_shown < tokens.size() ? "..." : "";
    step.stack = fmt::format("{}", fmt::join(top_of_stack, " "));
    step.input = std::move(ahead);
    step.token = tokens[next_token].symbol ? grammar.name(tokens[next_token].symbol) : "";
    step.token_range = tokens[next_token].range;
    steps->push_back(std::move(step));
}

} // namespace quadc::lab::grammar

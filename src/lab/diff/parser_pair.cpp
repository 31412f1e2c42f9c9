// Matches two grammars' tokens by name, and steps their LR parsers together.
#include "lab/diff/parser_pair.h"

#include "lab/common/c_code.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// A token is the same if it keeps its name or its text, as when '+' becomes PLUS "+". The textbook's notation has no
/// quotes, so beside such a grammar a name counts as a text, in either case.
SymbolId counterpart(const Symbol& symbol, const Grammar& other, bool names_are_texts) {
    const auto text_of = [&](const Symbol& token) {
        if (is_quoted(token.name)) {
            return unquoted(token.name);
        }
        return names_are_texts ? lower_case(token.name) : "";
    };
    SymbolId same_text;
    for (const SymbolId token : other.tokens()) {
        if (!symbol.identifier.empty() && other.symbols[token].identifier == symbol.identifier) {
            return token;
        }
        if (token > error_token && !text_of(symbol).empty() && text_of(other.symbols[token]) == text_of(symbol)) {
            same_text = token;
        }
    }
    return same_text;
}

} // namespace

std::string PairState::key() const {
    // Only the order of the starts matters, so each is replaced by its rank.
    std::vector<std::uint32_t> starts{length};
    for (const std::vector<Entry>& stack : stacks) {
        for (const Entry& entry : stack) {
            starts.push_back(entry.start);
        }
    }
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());

    const bool are_both_alive = is_alive(0) && is_alive(1);
    std::string bytes;
    for (std::size_t side = 0; side < 2; ++side) {
        bytes += static_cast<char>(2 * stacks[side].size() + (are_both_alive && has_own_phrase[side] ? 1 : 0));
        for (const Entry& entry : stacks[side]) {
            bytes += static_cast<char>(entry.state.index());
            bytes += static_cast<char>(entry.state.index() >> 8);
            bytes += static_cast<char>(std::ranges::lower_bound(starts, entry.start) - starts.begin());
        }
    }
    return bytes;
}

ParserPair::ParserPair(const Grammar& older, const Grammar& newer)
    : grammars_{&older, &newer}, moves_{Moves(older), Moves(newer)} {
    tokens_.add({end_token, end_token});
    TokenSet matched{end_token, error_token};
    for (const SymbolId token : older.tokens()) {
        if (token > error_token) {
            const SymbolId other = counterpart(older.symbols[token], newer, older.is_textbook != newer.is_textbook);
            tokens_.add({token, matched.insert(other).second ? other : SymbolId()});
        }
    }
    for (const SymbolId token : newer.tokens()) {
        if (!matched.contains(token)) {
            tokens_.add({SymbolId(), token});
        }
    }
}

SharedSentence ParserPair::shared(std::size_t side, const Sentence& sentence) const {
    SharedSentence result;
    for (const SymbolId symbol : sentence) {
        const auto found = std::ranges::find(tokens_, symbol, [&](const SharedToken& token) { return token[side]; });
        if (found != tokens_.end()) {
            result.emplace_back(found - tokens_.begin());
        }
    }
    return result;
}

bool ParserPair::may_take(const PairState& state, SharedTokenId token) const {
    const auto has_move = [&](std::size_t side) {
        return state.is_alive(side) &&
               moves_[side].on(state.stacks[side].back().state, tokens_[token][side]).kind != Move::Error;
    };
    return has_move(0) || has_move(1);
}

void ParserPair::feed_side(std::size_t side, PairState& state, SymbolId token, std::vector<Phrase>& phrases) const {
    std::vector<PairState::Entry>& stack = state.stacks[side];
    const Moves& moves = moves_[side];
    for (std::size_t steps = moves.most_idle_steps() + stack.size(); !stack.empty() && steps > 0; --steps) {
        const Move move = moves.on(stack.back().state, token);
        if (move.kind == Move::Shift) {
            stack.push_back({move.state, state.length});
            return;
        }
        if (move.kind == Move::Error) {
            break;
        }
        const Rule& rule = grammar(side).rules[move.rule];
        const std::size_t kept = stack.size() - rule.right.size();
        const std::uint32_t start = rule.right.empty() ? state.length : stack[kept].start;
        const auto starts_inside = [&](PairState::Entry part) {
            return part.start > start && part.start < state.length;
        };
        if (std::ranges::any_of(std::span(stack).subspan(kept), starts_inside)) {
            phrases.emplace_back(start, state.length);
        }
        stack.resize(kept);
        stack.push_back({moves.on(stack.back().state, rule.left).state, start});
    }
    stack.clear();
}

void ParserPair::feed(PairState& state, SharedTokenId token, Phrases& phrases) const {
    const std::array<std::size_t, 2> known{phrases[0].size(), phrases[1].size()};
    for (std::size_t side = 0; side < 2; ++side) {
        feed_side(side, state, tokens_[token][side], phrases[side]);
    }
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Phrase& phrase : std::span(phrases[side]).subspan(known[side])) {
            state.has_own_phrase[side] |= std::ranges::count(phrases[1 - side], phrase) == 0;
        }
    }
    ++state.length;
}

} // namespace quadc::lab::grammar

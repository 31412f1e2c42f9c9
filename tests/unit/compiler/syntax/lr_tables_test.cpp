// The LR algorithm, on tables written by hand for the grammar   1. S: "(" S ")"   2. S: %empty
#include "syntax/lr_tables.h"

#include "catch.h"

namespace quadc::syntax {
namespace {

constexpr TokenKind opening = 3;
constexpr TokenKind closing = 4;

// The states: 0 at the start, 1 after "(", 2 after a whole S, 3 after "(" S, 4 after "(" S ")", 5 after the end.
const LrTables bracket_tables = LrTables::of(
    [](int state, TokenKind lookahead) {
        switch (state) {
        case 0:
        case 1: return lookahead == opening ? 1 : -2;
        case 2: return lookahead == end_token ? 5 : 0;
        case 3: return lookahead == closing ? 4 : 0;
        default: return -1;
        }
    },
    [](int rule) { return rule == 1 ? 3 : 0; }, [](int state, int /*rule*/) { return state == 0 ? 2 : 3; });

std::vector<TokenKind> accepted_after(const std::vector<int>& stack) {
    std::vector<TokenKind> kinds;
    for (const TokenKind kind : {end_token, opening, closing}) {
        if (bracket_tables.accepts([&](std::size_t depth) { return stack.at(stack.size() - 1 - depth); }, kind)) {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

} // namespace

TEST_CASE("a token is accepted only if the reductions that it causes lead to its shift") {
    CHECK(accepted_after({0}) == std::vector{end_token, opening});
    CHECK(accepted_after({0, 1}) == std::vector{opening, closing});
    CHECK(accepted_after({0, 1, 3, 4}) == std::vector{end_token});
    CHECK(accepted_after({0, 1, 1, 3, 4}) == std::vector{closing});
}

} // namespace quadc::syntax

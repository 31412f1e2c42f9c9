// Walks an action's statements, and keeps apart what always happens from what happens under a condition.
#include "lab/flex/action.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace quadc::lab::grammar {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

bool has_run(const Words& words, std::initializer_list<std::string_view> run) {
    return std::search(words.begin(), words.end(), run.begin(), run.end()) != words.end();
}

struct Returned {
    Outcome outcome = Outcome::Skip;
    std::string token{};

    bool operator==(const Returned&) const = default;
};

Returned returned_token(std::string_view name) {
    if (is_one_of(name, {"0", "EOF", "YY_NULL"}) || name.ends_with("YYEOF")) {
        return {Outcome::End};
    }
    if (name.ends_with("YYerror")) {
        return {Outcome::Error};
    }
    const std::string character = name.starts_with('\'') ? unquoted(name) : "";
    return {Outcome::Token, character.size() == 1 ? character_literal(character.front()) : std::string(name)};
}

/// The operands of an expression that could be a token. Among a call's arguments, only constants are.
std::set<std::string_view> candidates_in(const Words& expression) {
    std::set<std::string_view> constants;
    std::string_view last_operand;
    bool has_call = false;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const std::string_view word = expression[at];
        const std::string_view next = at + 1 < expression.size() ? expression[at + 1] : "";
        if (is_letter(word.front()) && is_one_of(next, {"(", "[", "{"})) {
            has_call = true;
        } else if ((is_word_character(word.front()) || word.front() == '\'') && !is_one_of(next, {"::", ">", "="})) {
            last_operand = word;
            if (word.front() == '\'' || (is_letter(word.front()) && lower_case(word) != word && word != "NULL")) {
                constants.insert(word);
            }
        }
    }
    // Beside a name in capitals, one such as Kind::Real is a value and not the token.
    const auto has_lower_case = [](std::string_view word) {
        return is_letter(word.front()) && word.find_first_of("abcdefghijklmnopqrstuvwxyz") != not_found;
    };
    if (!std::ranges::all_of(constants, has_lower_case)) {
        std::erase_if(constants, has_lower_case);
    }
    return has_call || last_operand.empty() ? constants : std::set{last_operand};
}

/// `yylval->NUM = 1` does not make NUM a variable.
bool is_variable(std::string_view name, const Words& action) {
    return has_run(action, {name, "="}) && !has_run(action, {".", name, "="}) && !has_run(action, {"->", name, "="});
}

Returned read_returned(const Words& expression, const Words& whole_action) {
    if (has_run(expression, {"?"})) {
        return {Outcome::Unknown};
    }
    for (const std::string_view word : expression) {
        if (word.starts_with("make_") && !is_one_of(word, {"make_shared", "make_unique", "make_pair", "make_token"})) {
            return returned_token(word.substr(5));
        }
    }
    if (has_run(expression, {"yytext", "[", "0", "]"}) || has_run(expression, {"*", "yytext"})) {
        return {Outcome::Character};
    }
    if (has_run(expression, {"-", "1"}) && expression.size() == 2) {
        return {Outcome::End}; // Bison takes any negative number for the end
    }
    const std::set<std::string_view> candidates = candidates_in(expression);
    if (candidates.size() != 1 || is_variable(*candidates.begin(), whole_action) || has_run(expression, {"+"})) {
        return {Outcome::Unknown};
    }
    return returned_token(*candidates.begin());
}

class ActionReader {
public:
    explicit ActionReader(Words words) : words_(std::move(words)) {}

    ScanAction read() && {
        read_statements(0, words_.size(), false);
        // A way out that only reports an error does not change what the rule is for.
        std::erase(maybe_returned_, Returned{Outcome::Error});
        std::erase(maybe_returned_, returned_);
        if (!maybe_returned_.empty()) {
            action_.doubt = "what it returns depends on a condition";
            returned_ = returned_.outcome == Outcome::Skip ? maybe_returned_.back() : returned_;
        } else if (returned_.outcome == Outcome::Unknown) {
            action_.doubt = "it computes the token that it returns";
        }
        action_.outcome = returned_.outcome;
        action_.token = returned_.token;
        return std::move(action_);
    }

private:
    std::string_view word(std::size_t at) const { return at < words_.size() ? words_[at] : ""; }

    void read_statements(std::size_t at, std::size_t end, bool is_conditional) {
        while (at < end && returned_.outcome == Outcome::Skip) {
            at = read_statement(at, end, is_conditional);
        }
    }

    /// Returns the place after the statement.
    std::size_t read_statement(std::size_t at, std::size_t end, bool is_conditional) {
        while (at < end && is_one_of(word(at), {"if", "while", "for", "switch", "catch", "else", "do", "try", "%"})) {
            is_conditional = is_conditional || !is_one_of(word(at), {"do", "try", "%"});
            const std::size_t last = word(at + 1) == "(" ? closing_bracket(words_, at + 1) : at;
            read_calls(at, last, true);
            at = last + 1;
        }
        if (word(at) == "{") {
            const std::size_t last = closing_bracket(words_, at);
            read_statements(at + 1, last, is_conditional);
            return last + 1;
        }
        std::size_t last = at;
        while (last < end && word(last) != ";") {
            last = (word(last) == "(" || word(last) == "{" ? closing_bracket(words_, last) : last) + 1;
        }
        read_calls(at, std::min(last, end), is_conditional);
        return last + 1;
    }

    void read_calls(std::size_t begin, std::size_t end, bool is_conditional) {
        for (std::size_t at = begin; at < end; ++at) {
            const bool is_member = at > 0 && is_one_of(word(at - 1), {".", "->"});
            const bool is_call = word(at + 1) == "(" && !is_member;
            if (word(at) == "return") {
                note_return(read_returned(slice(words_, at + 1, end), words_), is_conditional);
            } else if (word(at) == "throw" || (is_call && is_one_of(word(at), {"exit", "abort", "YY_FATAL_ERROR"}))) {
                note_return({Outcome::Error}, is_conditional);
            } else if (word(at) == "yyterminate") {
                note_return({Outcome::End}, is_conditional);
            } else if (is_one_of(word(at), {"printf", "fprintf", "puts", "putchar", "cout", "cerr", "ECHO"}) ||
                       (word(at + 1) == "(" && lower_case(word(at)).find("error") != not_found)) {
                action_.prints = true;
            } else if (word(at) == "REJECT" || (is_call && is_one_of(word(at), {"input", "yyinput", "unput"}))) {
                action_.doubt = fmt::format("it uses {}", word(at));
            } else if (note_control(at) && is_conditional) {
                action_.doubt = fmt::format("its {} depends on a condition", word(at));
            }
        }
    }

    void note_return(const Returned& returned, bool is_conditional) {
        (is_conditional ? maybe_returned_.emplace_back() : returned_) = returned;
    }

    /// True if the word is one of Flex's ways to steer the scanner.
    bool note_control(std::size_t at) {
        const std::string_view operand = word(at + (word(at + 1) == "(" ? 2 : 1));
        if (word(at) == "BEGIN" || word(at) == "yy_push_state") {
            action_.changes.push_back({word(at) == "BEGIN" ? ConditionChange::Begin : ConditionChange::Push,
                                       std::string(operand == "0" ? "INITIAL" : operand)});
        } else if (word(at) == "yy_pop_state") {
            action_.changes.push_back({ConditionChange::Pop});
        } else if (word(at) == "yymore") {
            action_.joins_next = true;
        } else if (word(at) == "yyless" && word(at + 3) == ")" && is_digit(operand.front())) {
            std::from_chars(operand.data(), operand.data() + operand.size(), action_.kept_length.emplace());
        } else if (word(at) == "yyless") {
            action_.doubt = "it computes the length for yyless";
        } else {
            return false;
        }
        return true;
    }

    Words words_;
    ScanAction action_;
    Returned returned_;
    std::vector<Returned> maybe_returned_;
};

} // namespace

ScanAction read_action(std::string_view code, const Macros& macros) {
    return ActionReader(macros.expand(c_words(code))).read();
}

} // namespace quadc::lab::grammar

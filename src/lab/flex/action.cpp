// Walks an action's statements up to the one that leaves it. Only a few forms of `return`, BEGIN and yyless are
// understood, and only where they stand under no condition. Any other way to affect the scan makes the action
// uncertain.
#include "lab/flex/action.h"

#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

bool has_run(const Words& words, std::initializer_list<std::string_view> run) {
    return std::search(words.begin(), words.end(), run.begin(), run.end()) != words.end();
}

/// An expression without the parentheses around it, and without casts that keep a token's value.
Words unwrapped(Words words) {
    const auto is_type_word = [](std::string_view word) { return is_listed("int unsigned long", word); };
    while (words.size() > 2) {
        const std::size_t close = closing_bracket(words, 0);
        const Words inside = slice(words, 1, close);
        const bool is_cast = std::ranges::all_of(inside, is_type_word) || inside == Words{"unsigned", "char"};
        if (words[0] == "static_cast") {
            words = slice(words, std::ranges::find(words, "(") - words.begin(), words.size());
        } else if (words[0] == "(" && close + 1 == words.size()) {
            words = inside;
        } else if (words[0] == "(" && is_cast) {
            words = slice(words, close + 1, words.size());
        } else {
            break;
        }
    }
    return words;
}

/// True for a name such as SAVE_TOKEN, which by C's custom is a macro.
bool is_in_capitals(std::string_view word) {
    return is_letter(word.front()) && std::ranges::none_of(word, [](char byte) { return byte >= 'a' && byte <= 'z'; });
}

/// Where a statement stands in its action.
struct Nesting {
    bool is_conditional = false;
    bool in_loop = false; ///< or in a switch; a `break` there does not leave the action
};

class ActionReader {
public:
    ActionReader(Words words, const Definitions& definitions) : words_(std::move(words)), definitions_(definitions) {}

    ScanAction read() && {
        read_statements(0, words_.size(), {});
        if (!action_.doubt.empty()) {
            return {.outcome = Outcome::Unknown, .doubt = action_.doubt};
        }
        return std::move(action_);
    }

private:
    std::string_view word(std::size_t at) const { return word_at(words_, at); }
    bool is_over() const { return has_left_ || !action_.doubt.empty(); }

    void doubt(std::string reason) {
        if (action_.doubt.empty()) {
            action_.doubt = std::move(reason);
        }
    }

    void read_statements(std::size_t at, std::size_t end, Nesting nesting) {
        while (at < end && !is_over()) {
            at = read_statement(at, end, nesting);
        }
    }

    /// Returns the place after the statement.
    std::size_t read_statement(std::size_t at, std::size_t end, Nesting nesting) {
        while (at < end && is_listed("if while for switch catch else do try %", word(at))) {
            // A macro's `do { ... } while (0)` runs once.
            const std::size_t after = closing_bracket(words_, at + 1) + 1;
            const bool runs_once = word(at) == "do" && slice(words_, after, after + 4) == Words{"while", "(", "0", ")"};
            const bool has_break = runs_once && (has_run(slice(words_, at, after), {"break"}) ||
                                                 has_run(slice(words_, at, after), {"continue"}));
            nesting.is_conditional |= (!runs_once || has_break) && word(at) != "%";
            nesting.in_loop |= is_listed("while for switch do", word(at));
            const std::size_t last = word(at + 1) == "(" ? after - 1 : at;
            read_words(at, last, {true, nesting.in_loop});
            at = last + 1;
        }
        if (word(at) == "{") {
            const std::size_t last = closing_bracket(words_, at);
            read_statements(at + 1, last, nesting);
            return last + 1;
        }
        std::size_t last = at;
        while (last < end && word(last) != ";") {
            last = (word(last) == "(" || word(last) == "{" ? closing_bracket(words_, last) : last) + 1;
        }
        if (at < end && is_unseen_macro(at, last)) {
            doubt(fmt::format("{} looks like a macro, and its definition was not found", word(at)));
        }
        read_words(at, std::min(last, end), nesting);
        return last + 1;
    }

    /// A statement that is a bare name, or a call of a name in capitals, may hide a `return`.
    bool is_unseen_macro(std::size_t at, std::size_t end) const {
        const std::string_view name = word(at);
        const bool has_shape = at + 1 == end || (word(at + 1) == "(" && is_in_capitals(name));
        return has_shape && is_letter(name.front()) && !is_control(words_, at) && !definitions_.has_function(name) &&
               !definitions_.macros().defines(name) && !is_listed("ECHO return break continue", name);
    }

    void read_words(std::size_t begin, std::size_t end, Nesting nesting) {
        for (std::size_t at = begin; at < end && action_.doubt.empty(); ++at) {
            const std::string_view name = word(at);
            nesting.is_conditional |= name == "?" || (word(at + 1) == name && (name == "&" || name == "|"));
            const bool is_jump =
                is_listed("return goto", name) || (is_listed("break continue", name) && !nesting.in_loop);
            if ((is_jump || is_control(words_, at)) && nesting.is_conditional && is_understood(name)) {
                doubt(fmt::format("its {} depends on a condition", name));
            } else if (is_jump || is_control(words_, at)) {
                read_control(at, end);
            } else if (is_letter(name.front())) {
                read_name(at);
            }
        }
    }

    static bool is_understood(std::string_view control) {
        return is_listed("return break continue throw exit abort YY_FATAL_ERROR yyterminate BEGIN yy_push_state "
                         "yy_pop_state yymore yyless",
                         control);
    }

    void read_name(std::size_t at) {
        const std::string_view name = word(at);
        const std::string_view control = definitions_.control_used_by(name);
        if (action_.outcome == Outcome::Error) {
            return; // the operand of `throw` cannot change that
        }
        if (!control.empty() && definitions_.macros().is_uncertain(name)) {
            doubt(fmt::format("the macro {} has more than one meaning, or is defined under #if", name));
        } else if (definitions_.is_unseen(control)) {
            doubt(fmt::format("it calls {}, which calls {}, whose definition was not found", name, control));
        } else if (!control.empty()) {
            doubt(fmt::format("it calls {}, which uses {}", name, control));
        } else if (!definitions_.unseen_callee(words_, at).empty()) {
            doubt(fmt::format("it calls {}, whose definition was not found", name));
        } else if (is_listed("printf fprintf puts putchar cout cerr ECHO", name) ||
                   (word(at + 1) == "(" && lower_case(name).find("error") != not_found)) {
            action_.prints = true;
        }
    }

    void read_control(std::size_t at, std::size_t end) {
        const std::string_view name = word(at);
        const std::size_t last = word(at + 1) == "(" && name != "return" ? closing_bracket(words_, at + 1) + 1 : end;
        Words operand = unwrapped(slice(words_, at + 1, last));
        if (!is_understood(name)) {
            doubt(fmt::format("it uses {}", name));
        } else if (name == "BEGIN" || name == "yy_push_state") {
            // A reentrant scanner passes itself after the condition.
            operand = slice(operand, 0, std::ranges::find(operand, ",") - operand.begin());
            const std::string condition = fmt::format("{}", fmt::join(operand, " "));
            action_.changes.push_back({name == "BEGIN" ? ConditionChange::Begin : ConditionChange::Push,
                                       condition == "0" ? "INITIAL" : condition});
        } else if (name == "yy_pop_state") {
            action_.changes.push_back({ConditionChange::Pop});
        } else if (name == "yymore") {
            action_.joins_next = true;
        } else if (name == "yyless") {
            action_.kept_length = operand.size() == 1 ? number_in<std::size_t>(operand.front()) : std::nullopt;
            doubt(action_.kept_length ? "" : "it computes the length for yyless");
        } else {
            leave(name, operand);
        }
    }

    void leave(std::string_view how, const Words& operand) {
        has_left_ = true;
        action_.exits = is_listed("exit abort YY_FATAL_ERROR", how);
        if (how == "return") {
            read_returned(operand);
        } else if (how == "yyterminate" || (how == "exit" && operand == Words{"0"})) {
            action_.outcome = Outcome::End;
        } else if (action_.exits || how == "throw") {
            action_.outcome = Outcome::Error;
        }
    }

    void read_returned(const Words& expression) {
        std::size_t last = 0; // of the parts of a name such as yy::parser::token::PLUS
        while (last + 2 < expression.size() && expression[last + 1] == "::") {
            last += 2;
        }
        const std::string_view name = expression.empty() ? ";" : expression[last];
        const bool is_alone =
            last + 1 == expression.size() && (is_word_character(name.front()) || name.front() == '\'');
        const bool is_variable = definitions_.macros().defines(name) || (last == 0 && definitions_.is_variable(name));
        if (is_alone && !is_variable) {
            return_token(name);
        } else if (last > 0 && name.starts_with("make_") && expression.front() != "std" &&
                   closing_bracket(expression, last + 1) + 1 == expression.size()) {
            return_token(name.substr(5)); // one of Bison's token constructors
        } else if (expression == Words{"-", "1"}) {
            action_.outcome = Outcome::End; // Bison takes any negative number for the end
        } else if (is_first_character(expression)) {
            action_.outcome = Outcome::Character;
        } else {
            doubt("it computes the token that it returns");
        }
    }

    bool is_first_character(const Words& expression) const {
        bool is_changed = has_run(words_, {"*", "yytext", "="});
        for (std::size_t at = 0; at < words_.size(); ++at) {
            if (word(at) == "yytext" && word(at + 1) == "[") {
                const std::size_t after = closing_bracket(words_, at + 1) + 1;
                const std::size_t sign = is_listed("+ - | & ^", word(after)) ? after + 1 : after;
                is_changed |= word(sign) == "=" && word(sign + 1) != "=";
            }
        }
        return !is_changed && (expression == Words{"yytext", "[", "0", "]"} || expression == Words{"*", "yytext"});
    }

    void return_token(std::string_view name) {
        if (is_listed("0 EOF YY_NULL '\\0'", name) || name.ends_with("YYEOF")) {
            action_.outcome = Outcome::End;
        } else if (name.ends_with("YYerror")) {
            action_.outcome = Outcome::Error;
        } else {
            const std::string character = name.starts_with('\'') ? unquoted(name) : "";
            action_.outcome = Outcome::Token;
            action_.token = character.size() == 1 ? character_literal(character.front()) : std::string(name);
        }
    }

    Words words_;
    const Definitions& definitions_;
    ScanAction action_;
    bool has_left_ = false;
};

} // namespace

ScanAction read_action(std::string_view code, const Definitions& definitions) {
    constexpr std::size_t most_words = 10'000; // this also limits how deep the reader recurses
    const Words words = c_words(code);
    if (words.size() > most_words) {
        return {.outcome = Outcome::Unknown, .doubt = "it is too long to read"};
    }
    if (const auto mark = std::ranges::find(words, "#"); mark != words.end() && mark + 1 != words.end()) {
        return {.outcome = Outcome::Unknown, .doubt = fmt::format("it has the directive #{}", mark[1])};
    }
    return ActionReader(definitions.macros().expand(words), definitions).read();
}

} // namespace quadc::lab::grammar

// Expands .eqv names and macros. A few lines can expand to any size, so the total is limited.
#include "machines/common/macros.h"

#include "machines/common/messages.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>
#include <span>
#include <utility>

namespace quadc::machines {
namespace {

constexpr std::size_t most_added_tokens = 1 << 22;
constexpr int deepest_expansion = 200;

} // namespace

bool MacroExpander::can_be_defined(const Token& token) const {
    return is_name(token) && !(is_strict() && (token.text.starts_with('%') || rules_.is_reserved(token.text)));
}

/// The index of a line's first token after its labels.
std::size_t MacroExpander::after_labels(const Line& line) const {
    std::size_t index = 0;
    while (is_name(line[index]) && line[index + 1].kind == kinds_.colon) {
        index += 2;
    }
    return index;
}

bool MacroExpander::has_directive(const Line& line, std::string_view directive) const {
    const std::string_view word = line[after_labels(line)].text;
    return word.starts_with('.') && lower_case(word) == directive;
}

/// The parameters or arguments that follow a macro's name, with or without parentheses.
MacroExpander::Line MacroExpander::list_after(const Line& line, std::size_t name) const {
    std::span<const Token> list = std::span(line).subspan(name + 1, line.size() - name - 2);
    if (list.size() >= 2 && list.front().kind == kinds_.open && list.back().kind == kinds_.close) {
        list = list.subspan(1, list.size() - 2);
    }
    Line items(list.begin(), list.end());
    std::erase_if(items, [&](const Token& token) { return token.kind == kinds_.comma; });
    return items;
}

Token MacroExpander::next() {
    while (next_ready_ == ready_.size()) {
        ready_.clear();
        next_ready_ = 0;
        if (!read_line(line_)) {
            return end_;
        }
        take_line(line_);
    }
    return ready_[next_ready_++];
}

/// Reads a line and replaces the names that .eqv has defined. Returns false at the end of the file.
bool MacroExpander::read_line(Line& line) {
    line.clear();
    while (!has_given_up_ && (line.empty() || line.back().kind != kinds_.newline)) {
        Token token = scan_();
        token.is_joined = !line.empty() && line.back().range.end == token.range.begin;
        if (token.kind == kinds_.end) {
            end_ = token;
            if (line.empty()) {
                return false;
            }
            token.kind = kinds_.newline;
        }
        line.push_back(token);
    }
    if (!has_given_up_ && !has_directive(line, ".eqv")) {
        replace_equivalents(line);
    }
    return !has_given_up_;
}

void MacroExpander::replace_equivalents(Line& line) {
    if (!equivalents_.empty()) {
        for (const Token& token : std::exchange(line, {})) {
            append_replaced(line, token, 0);
        }
    }
}

/// What a name stands for may have names of its own, which are looked up only now.
void MacroExpander::append_replaced(Line& line, const Token& token, int depth) {
    const auto found = is_name(token) ? equivalents_.find(token.text) : equivalents_.end();
    if (found == equivalents_.end() || !may_add(found->second.size() - (depth == 0 ? 1 : 0), token.range, depth)) {
        line.push_back(token);
        return;
    }
    for (const Token& part : found->second) {
        Token replacement = part;
        replacement.range = token.range;
        replacement.is_joined = &part == found->second.data() ? token.is_joined : part.is_joined;
        append_replaced(line, replacement, depth + 1);
    }
}

/// Removes a line's labels, and gives them as a line of their own.
MacroExpander::Line MacroExpander::take_labels(Line& line) const {
    const auto first = line.begin() + static_cast<std::ptrdiff_t>(after_labels(line));
    Line labels(line.begin(), first);
    labels.push_back(line.back());
    line.erase(line.begin(), first);
    return labels;
}

void MacroExpander::take_line(Line& line) {
    const bool is_equivalent = has_directive(line, ".eqv");
    const std::size_t tokens = line.size() - (line.back().text.starts_with('#') ? 0 : 1);
    if (is_equivalent && rules_.ignores_short_eqv && tokens < 3) {
        diagnostics_.warning(line[0].range, messages::bad_eqv);
    } else if (is_equivalent || has_directive(line, ".macro")) {
        Line labels = take_labels(line);
        emit(labels, 0);
        is_equivalent ? define_equivalent(line) : define_macro(line);
    } else if (has_directive(line, ".end_macro")) {
        diagnostics_.error(line[0].range, messages::stray_end_macro);
    } else {
        emit(line, 0);
    }
}

void MacroExpander::define_equivalent(const Line& line) {
    if (line.size() < 4 || !can_be_defined(line[1]) || line[line.size() - 2].kind == kinds_.comma ||
        std::ranges::count(line, line[1].text, &Token::text) > 1) {
        diagnostics_.error(line[0].range, messages::bad_eqv);
        return;
    }
    const Line meaning(line.begin() + (line[2].kind == kinds_.comma ? 3 : 2), line.end() - 1);
    Line& known = equivalents_[line[1].text];
    if (is_strict() && !known.empty() && !std::ranges::equal(known, meaning, {}, &Token::text, &Token::text)) {
        diagnostics_.error(line[1].range, messages::second_eqv, line[1].text);
    }
    known = meaning;
}

void MacroExpander::define_macro(const Line& header) {
    Macro macro;
    bool is_well_formed = can_be_defined(header[1]);
    for (const Token& parameter : is_well_formed ? list_after(header, 1) : Line()) {
        const std::string_view name = parameter.text;
        if (parameter.kind != kinds_.open && parameter.kind != kinds_.close) {
            is_well_formed = is_well_formed && is_name(parameter) && (name.starts_with('%') || name.starts_with('$'));
            macro.parameters.push_back(name);
        }
    }
    if (!is_well_formed) {
        diagnostics_.error(header[0].range, messages::bad_macro);
    }
    for (Line line; read_line(line);) {
        const std::size_t first = after_labels(line);
        for (std::size_t label = 0; label < first; label += 2) {
            if (!line[label].text.starts_with('.') || !is_strict() || !rules_.is_reserved(line[label].text)) {
                macro.labels.insert(line[label].text);
            }
        }
        if (has_directive(line, ".end_macro")) {
            if (is_strict() && line.size() > 2) {
                diagnostics_.error(line[first].range, messages::crowded_end_macro);
            }
            macro.body.push_back(take_labels(line));
            macros_[header[1].text].insert_or_assign(macro.parameters.size(), macro);
            return;
        }
        if (has_directive(line, ".macro")) {
            diagnostics_.error(line[first].range, messages::nested_macro);
        } else if (has_directive(line, ".eqv")) {
            macro.body.push_back(take_labels(line));
            define_equivalent(line);
        } else {
            macro.body.push_back(line);
        }
    }
    diagnostics_.error(header[0].range, messages::open_macro);
}

/// Passes a line on to the parser, or if it calls a macro, the lines that it stands for.
void MacroExpander::emit(Line& line, int depth) {
    if (rules_.revise) {
        rules_.revise(line);
    }
    const std::size_t first = after_labels(line);
    const Token& call = line[first];
    const auto overloads = is_name(call) ? macros_.find(call.text) : macros_.end();
    if (overloads == macros_.end()) {
        ready_.insert(ready_.end(), line.begin(), line.end());
        return;
    }
    ready_.insert(ready_.end(), line.begin(), line.begin() + static_cast<std::ptrdiff_t>(first));
    ready_.push_back(line.back());

    const Line arguments = list_after(line, first);
    const auto macro = overloads->second.find(arguments.size());
    if (macro == overloads->second.end()) {
        diagnostics_.error(call.range, messages::macro_arguments, call.text);
    } else if (macro->second.is_expanding) {
        diagnostics_.error(call.range, messages::recursive_macro, call.text);
    } else {
        expand(macro->second, call, arguments, depth + 1);
    }
}

/// MARS substitutes in the line's text. It goes from the last token to the first, and each time replaces the first
/// text that matches. So the result is wrong if a parameter's or label's name also occurs inside an earlier token.
void MacroExpander::check_as_text(const Macro& macro, const Line& line, Range call) {
    for (auto token = line.begin(); token != line.end(); ++token) {
        const bool is_parameter = std::ranges::count(macro.parameters, token->text) > 0;
        if (!is_parameter && is_name(*token) && (token->text.starts_with('%') || token->text.starts_with('$'))) {
            diagnostics_.error(call, messages::unknown_parameter, token->text);
        } else if (is_parameter || macro.labels.contains(token->text)) {
            const auto earlier = std::find_if(line.begin(), token, [&](const Token& other) {
                return other.text.find(token->text) != std::string_view::npos &&
                       !(is_parameter && other.text == token->text);
            });
            if (earlier != token) {
                diagnostics_.error(call, messages::spoilt_substitution, token->text, earlier->text);
            }
        }
    }
}

void MacroExpander::expand(Macro& macro, const Token& call, const Line& arguments, int depth) {
    const std::uint32_t scope = ++expansions_;
    macro.is_expanding = true;
    for (Line line : macro.body) {
        if (!may_add(line.size(), call.range, depth)) {
            break;
        }
        if (is_strict()) {
            check_as_text(macro, line, call.range);
        }
        for (Token& token : line) {
            const auto parameter = std::ranges::find(macro.parameters, token.text);
            if (parameter != macro.parameters.end()) {
                const bool is_joined = token.is_joined;
                token = arguments[parameter - macro.parameters.begin()];
                token.is_joined = is_joined;
                continue;
            }
            token.range = call.range;
            token.scope = macro.labels.contains(token.text) ? scope : 0;
        }
        replace_equivalents(line); // those that were defined after the macro
        emit(line, depth);
    }
    macro.is_expanding = false;
}

bool MacroExpander::may_add(std::size_t tokens, Range place, int depth) {
    tokens_added_ += tokens;
    if (!has_given_up_ && (tokens_added_ > most_added_tokens || depth > deepest_expansion)) {
        diagnostics_.error(place, messages::too_much_expansion, most_added_tokens, deepest_expansion);
        has_given_up_ = true;
    }
    has_given_up_ = has_given_up_ || diagnostics_.error_count() > limits::errors_shown;
    return !has_given_up_;
}

} // namespace quadc::machines

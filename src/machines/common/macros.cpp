// Expands .eqv names and macros. A few lines can expand to any size, so the total is limited.
#include "machines/common/macros.h"

#include "machines/common/messages.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace quadc::machines {
namespace {

constexpr std::size_t most_added_tokens = 1 << 22;
constexpr int deepest_expansion = 200;

} // namespace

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
    while (!has_given_up_) {
        Token token = scan_();
        if (token.kind == kinds_.end) {
            end_ = token;
            token.kind = kinds_.newline;
            line.push_back(token);
            return line.size() > 1;
        }
        const bool is_being_defined = line.size() == 1 && lower_case(line[0].text) == ".eqv";
        const auto found = is_name(token) && !is_being_defined ? equivalents_.find(token.text) : equivalents_.end();
        if (found == equivalents_.end()) {
            line.push_back(token);
        } else if (may_add(found->second.size() - 1, token.range, 0)) {
            for (Token replacement : found->second) {
                replacement.range = token.range;
                line.push_back(replacement);
            }
        }
        if (token.kind == kinds_.newline) {
            return true;
        }
    }
    return false;
}

void MacroExpander::take_line(Line& line) {
    if (has_directive(line, ".eqv")) {
        define_equivalent(line);
    } else if (has_directive(line, ".macro")) {
        define_macro(line);
    } else if (has_directive(line, ".end_macro")) {
        diagnostics_.error(line[0].range, messages::stray_end_macro);
    } else {
        emit(line, 0);
    }
}

void MacroExpander::define_equivalent(const Line& line) {
    if (line.size() < 4 || !is_name(line[1]) || line[line.size() - 2].kind == kinds_.comma) {
        diagnostics_.error(line[0].range, messages::bad_eqv);
        return;
    }
    equivalents_[line[1].text].assign(line.begin() + (line[2].kind == kinds_.comma ? 3 : 2), line.end() - 1);
}

void MacroExpander::define_macro(const Line& header) {
    Macro macro;
    bool is_well_formed = is_name(header[1]);
    for (const Token& parameter : is_well_formed ? list_after(header, 1) : Line()) {
        const std::string_view name = parameter.text;
        is_well_formed = is_well_formed && is_name(parameter) && (name.starts_with('%') || name.starts_with('$'));
        macro.parameters.push_back(name);
    }
    if (!is_well_formed) {
        diagnostics_.error(header[0].range, messages::bad_macro);
    }
    for (Line line; read_line(line);) {
        const std::size_t first = after_labels(line);
        for (std::size_t label = 0; label < first; label += 2) {
            macro.labels.insert(line[label].text);
        }
        if (has_directive(line, ".end_macro")) {
            line.erase(line.begin() + static_cast<std::ptrdiff_t>(first), line.end() - 1);
            macro.body.push_back(line);
            macros_[header[1].text].try_emplace(macro.parameters.size(), macro);
            return;
        }
        if (has_directive(line, ".macro")) {
            diagnostics_.error(line[first].range, messages::nested_macro);
        } else if (has_directive(line, ".eqv")) {
            define_equivalent(line);
        } else {
            macro.body.push_back(line);
        }
    }
    diagnostics_.error(header[0].range, messages::open_macro);
}

/// Passes a line on to the parser, or if it calls a macro, the lines that it stands for.
void MacroExpander::emit(const Line& line, int depth) {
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

void MacroExpander::expand(Macro& macro, const Token& call, const Line& arguments, int depth) {
    const std::uint32_t scope = ++expansions_;
    macro.is_expanding = true;
    for (Line line : macro.body) {
        if (!may_add(line.size(), call.range, depth)) {
            break;
        }
        for (Token& token : line) {
            const auto parameter = std::ranges::find(macro.parameters, token.text);
            if (parameter != macro.parameters.end()) {
                token = arguments[parameter - macro.parameters.begin()];
                continue;
            }
            token.range = call.range;
            token.scope = macro.labels.contains(token.text) ? scope : 0;
        }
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

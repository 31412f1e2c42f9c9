// Flex's input is laid out by lines: what a line begins with says what it is.
#include "lab/flex/flex_file.h"

#include "lab/common/c_code.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// The options that do not change what a pattern matches. One that is not listed is copied, without any value.
constexpr std::string_view ignored_options =
    "7bit 8bit align always-interactive array backup batch bison-bridge bison-locations c++ debug default ecs "
    "extra-type fast full header header-file input interactive line main meta-ecs never-interactive outfile "
    "perf-report pointer prefix read reentrant reject stack stdinit stdout tables-file tables-verify unistd unput "
    "verbose warn yyalloc yyclass yyfree yylineno yymore yyrealloc yywrap";

bool is_ignored_option(std::string_view option) {
    while (option.starts_with("no")) {
        option.remove_prefix(2);
    }
    return option.starts_with("yy_") || option.starts_with("yyget_") || option.starts_with("yyset_") ||
           is_listed(ignored_options, option);
}

std::vector<std::string> names_in(std::string_view text) {
    std::vector<std::string> names;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = end_of_word(text, at, "-+*");
        if (end > at) {
            names.emplace_back(text.substr(at, end - at));
        }
        at = end > at ? end : text[at] == '"' ? end_of_quoted(text, at) : at + 1;
    }
    return names;
}

std::size_t end_of_class(std::string_view text, std::size_t at) {
    at += text.substr(at, 2) == "[^" ? 2 : 1;
    for (bool is_first = true; at < text.size() && text[at] != '\n'; is_first = false) {
        if (text[at] == ']' && !is_first) {
            return at + 1;
        }
        const std::size_t name_end = text.substr(at, 2) == "[:" ? end_of_word(text, at + 2, "^") : text.size();
        at = text.substr(name_end, 2) == ":]" ? name_end + 2 : at + (text[at] == '\\' ? 2 : 1);
    }
    return std::min(at, text.size());
}

/// The end of an action: the first line end outside braces and comments. not_found if there is none.
std::size_t end_of_action(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "%{") {
        const std::size_t end = text.find("%}", at);
        return end == not_found ? not_found : end_of_line(text, end);
    }
    while (at < text.size() && text[at] != '\n') {
        if (text[at] == '{') {
            at = end_of_block(text, at);
        } else if (text[at] == '"' || text[at] == '\'') {
            at = end_of_quoted(text, at);
        } else {
            at = std::max(end_of_comment(text, at), at + 1);
        }
    }
    return at;
}

class FlexFileReader {
public:
    explicit FlexFileReader(const Source& source) {
        for (int number = 1; number <= source.line_count(); ++number) {
            text_.append(source.line_text(number)).push_back('\n'); // however the file ends its lines
        }
    }

    FlexFile read() && {
        while (at_ < text_.size() && !line().starts_with("%%")) {
            read_definition();
        }
        file_.rules_begin = at_;
        if (at_ < text_.size()) {
            finish_line("%%");
        }
        in_rules_ = true;
        while (at_ < text_.size() && !line().starts_with("%%")) {
            read_among_rules();
        }
        file_.rules_end = at_;
        file_.epilogue = rest().substr(line().size());
        file_.text = text_;
        for (std::size_t index = file_.rules.size(); index-- > 1;) {
            if (file_.rules[index - 1].code == "|") {
                file_.rules[index - 1].code = file_.rules[index].code;
            }
        }
        return std::move(file_);
    }

private:
    std::string_view rest() const { return std::string_view(text_).substr(at_); }
    std::string_view line() const { return rest().substr(0, rest().find('\n')); }

    /// Moves to `end`, and copies only the line ends on the way.
    void skip_to(std::size_t end) {
        for (; at_ < std::min(end, text_.size()); ++at_) {
            if (text_[at_] == '\n') {
                file_.copy += '\n';
                ++line_number_;
            }
        }
    }

    void finish_line(std::string_view copied = "") {
        file_.copy += copied;
        skip_to(end_of_line(text_, at_) + 1);
    }

    void copy_next(std::size_t count) {
        const std::string_view piece = rest().substr(0, count);
        file_.copy += piece;
        line_number_ += static_cast<int>(std::ranges::count(piece, '\n'));
        at_ += piece.size();
    }

    /// Passes code that ends at `end`. Of code that never ends, the opening is copied for Flex to complain of.
    void skip_code(std::size_t end, std::string_view opening) {
        std::string_view code = rest().substr(0, end - at_);
        code.remove_prefix(code.starts_with('%') ? code.find('{') + 1 : 0);
        (in_rules_ && file_.rules.empty() ? file_.entry_code : file_.preamble).append(code).push_back('\n');
        file_.copy += end == not_found ? opening : "";
        skip_to(end);
        finish_line();
    }

    void skip_blanks() {
        while (at_ < text_.size() && text_[at_] != '\n' && is_blank(text_[at_])) {
            ++at_;
        }
    }

    void read_definition() {
        if (line().starts_with("%{")) {
            skip_code(text_.find("\n%}", at_), "%{");
        } else if (line().starts_with("%top")) {
            skip_code(end_of_block(text_, at_), "%top{");
        } else if (line().starts_with("/*")) {
            skip_code(end_of_comment(text_, at_), "/*");
        } else if (line().starts_with('%') && !line().starts_with("%}")) {
            finish_line(read_directive());
        } else if (line().empty() || is_blank(line().front()) || line().starts_with("%}")) {
            skip_code(end_of_line(text_, at_), "");
        } else {
            const std::size_t name_end = end_of_word(line(), 0, "-");
            file_.named_patterns.emplace(line().substr(0, name_end), trimmed(line().substr(name_end)));
            finish_line(line().starts_with("#line") ? "" : line());
        }
    }

    /// Returns what to copy.
    std::string read_directive() {
        std::string copied(line().substr(0, end_of_word(line(), 1)));
        const std::string directive = lower_case(copied);
        const bool names_conditions = directive.starts_with("%s") || directive.starts_with("%x");
        for (const std::string& name : names_in(line().substr(copied.size()))) {
            if (names_conditions) {
                file_.conditions.push_back(name);
            }
            if (directive == "%option") {
                file_.options.insert(lower_case(name));
            }
            if (directive != "%option" || !is_ignored_option(name)) {
                copied += " " + name;
            }
        }
        for (const std::string_view word : c_words(line().substr(1))) {
            if (!is_word_character(word.front()) && word.find_first_of("\"=-+") != 0) {
                return copied + " " + word.front(); // for Flex to object to
            }
        }
        return copied == "%option" || copied == "%array" || copied == "%pointer" ? "" : copied;
    }

    void read_among_rules() {
        // Before the first rule, an indented line is code. After it, only a comment is.
        const bool is_prolog = file_.rules.empty() && scopes_.empty() && is_blank(text_[at_]);
        const bool is_indented = is_blank(text_[at_]);
        skip_blanks();
        if (line().starts_with("%{")) {
            const std::size_t end = text_.find("%}", at_);
            skip_code(end, "x {");
        } else if (is_indented && line().starts_with("/*")) {
            skip_code(end_of_comment(text_, at_), "x {");
        } else if (is_prolog || line().empty()) {
            skip_code(end_of_line(text_, at_), "");
        } else if (line().starts_with('}') && !scopes_.empty()) {
            scopes_.pop_back();
            finish_line("}");
        } else {
            read_rule();
        }
    }

    void read_rule() {
        FlexRule rule{"", "", {}, line_number_};
        if (line().starts_with('<') && !line().starts_with("<<EOF>>") && line().find('>') != not_found) {
            const std::string_view list = line().substr(0, line().find('>') + 1);
            rule.conditions = names_in(list);
            copy_next(list.size());
            // The brace that opens a scope may stand on a later line. One before a name begins a pattern.
            const std::size_t next = std::min(rest().find_first_not_of(" \t\n"), rest().size());
            if (rest().substr(next, 1) == "{" && end_of_word(rest(), next + 1) == next + 1) {
                scopes_.push_back(rule.conditions);
                copy_next(next + 1);
                return;
            }
        }
        for (const std::vector<std::string>& scope : scopes_) {
            rule.conditions.insert(rule.conditions.end(), scope.begin(), scope.end());
        }
        rule.pattern = rest().substr(0, pattern_length(rest()));
        copy_next(rule.pattern.size());
        skip_blanks();

        const std::size_t end = end_of_action(text_, at_);
        rule.code = line().starts_with('|') ? "|" : trimmed(rest().substr(0, end - at_));
        rule.code_start = rule.code == "|" ? 0 : at_;
        file_.copy += end == not_found ? " {" : rule.code == "|" ? " |" : " ;";
        skip_to(end);
        finish_line();
        file_.rules.push_back(std::move(rule));
    }

    std::string text_;
    std::size_t at_ = 0;
    int line_number_ = 1;
    bool in_rules_ = false;
    std::vector<std::vector<std::string>> scopes_;
    FlexFile file_;
};

} // namespace

std::size_t pattern_length(std::string_view text) {
    int depth = 0;
    int free_depth = 0; // the depth of a (?x: or (?# group, inside which blanks do not end the pattern
    std::size_t at = 0;
    while (at < text.size() && (free_depth > 0 || !is_blank(text[at]))) {
        if (text[at] == '(') {
            const bool has_flags = text.substr(at, 2) == "(?";
            const std::string_view flags = has_flags ? text.substr(at, end_of_word(text, at + 2, "#") - at) : "";
            ++depth;
            free_depth = free_depth == 0 && flags.find_first_of("x#") != not_found ? depth : free_depth;
        } else if (text[at] == ')') {
            free_depth = depth-- == free_depth ? 0 : free_depth;
        }
        switch (text[at]) {
        case '"': at = end_of_quoted(text, at); break;
        case '[': at = end_of_class(text, at); break;
        case '\\': at += 2; break;
        default: ++at;
        }
    }
    return std::min(at, text.size());
}

std::string expand_names(std::string pattern, const NamedPatterns& definitions) {
    int names_left = 300;
    for (std::size_t at = 0; at < pattern.size();) {
        const std::size_t end = pattern[at] == '{' ? pattern.find('}', at) : not_found;
        const auto found =
            end == not_found ? definitions.end() : definitions.find(pattern.substr(at + 1, end - at - 1));
        if (found != definitions.end() && names_left-- > 0) {
            pattern.replace(at, end + 1 - at, "(" + found->second + ")");
        }
        switch (pattern[at]) {
        case '"': at = end_of_quoted(pattern, at); break;
        case '[': at = end_of_class(pattern, at); break;
        case '\\': at += 2; break;
        default: ++at;
        }
    }
    return pattern;
}

FlexFile read_flex_file(const Source& source) {
    return FlexFileReader(source).read();
}

} // namespace quadc::lab::grammar

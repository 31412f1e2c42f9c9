// The course's marking notes list the accepted answers for each of its tests. The schemes made here follow the rules
// that those lists have in common.
#include "courses/nju/scheme.h"

#include "courses/nju/marking.h"
#include "support/text.h"
#include "syntax/languages.h"
#include "syntax/messages.h"
#include "syntax/parse.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace quadc::courses::nju {
namespace {

class SchemeWriter {
public:
    SchemeWriter(const Source& source, Without without) : source_(source), without_(without) {
        const lang::Dialect dialect = dialect_without(without);
        Diagnostics ignored;
        tokens_ = syntax::scan(source, dialect, *syntax::language_of(dialect).generated, ignored);
    }

    std::string write(const std::vector<Error>& errors, int lab) {
        if (lab == 2) {
            allow_other_readings();
        }
        const int first_comment = line_of_refused_comment();
        for (const Error& error : errors) {
            if (error.type != "A" && error.type != "B") {
                add_semantic(error);
            } else if (line_at(error.diagnostic.range) < first_comment) {
                add_syntactic(error);
            }
        }
        if (first_comment <= source_.line_count()) { // a compiler may make anything of the text after it
            scheme_ += marking_rule(true, either_type(first_comment, first_comment));
            scheme_ += marking_rule(false, either_type(first_comment, source_.line_count()));
        }
        allow_consequences();
        return scheme_;
    }

private:
    int line_at(Range range) const { return source_.line_of(range.begin); }

    std::size_t token_index(Range range) const {
        const auto begin_of = [](syntax::Token token) { return token.range.begin; };
        return std::ranges::lower_bound(tokens_, range.begin, {}, begin_of) - tokens_.begin();
    }

    static std::vector<Report> either_type(int first_line, int last_line) {
        std::vector<Report> reports;
        for (int line = first_line; line <= last_line; ++line) {
            reports.insert(reports.end(), {{"A", line}, {"B", line}});
        }
        return reports;
    }

    int line_of_refused_comment() const {
        const std::size_t start = std::min(source_.text().find("//"), source_.text().find("/*"));
        const bool is_refused = without_.contains(Requirement::Comments) && start != std::string_view::npos;
        return is_refused ? source_.line_of(static_cast<Offset>(start)) : INT32_MAX;
    }

    /// Whether a scanner could well take the text at that place for one malformed number, or for a stray "*/".
    bool may_be_lexical(Range place) const {
        const std::string_view text = source_.text();
        const auto is_in_number = [&](std::size_t at) {
            const bool is_sign = (text[at] == '+' || text[at] == '-') && at > 0 && std::tolower(text[at - 1]) == 'e';
            return std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_' || text[at] == '.' ||
                   is_sign;
        };
        std::size_t start = place.begin;
        while (start > 0 && is_in_number(start - 1)) {
            --start;
        }
        const std::string_view word = text.substr(start);
        const bool is_glued = start < place.begin && is_digit(word.front());
        const std::string_view around = text.substr(place.begin - std::min<Offset>(place.begin, 1), 3);
        return is_glued || word.starts_with('.') || around.find("*/") != std::string_view::npos;
    }

    void add_syntactic(const Error& error) {
        const Diagnostic& diagnostic = error.diagnostic;
        const int line = line_at(diagnostic.range);
        std::vector<Report> choices{{error.type, line}};
        if (diagnostic.kind == &syntax::messages::open_comment) {
            choices = either_type(line, source_.line_count());
        } else if (error.type == "A") {
            scheme_ += marking_rule(false, {{"B", line}});
        } else if (diagnostic.kind != &syntax::messages::unexpected || may_be_lexical(diagnostic.range)) {
            choices.push_back({"A", line});
        }
        // Something may be missing from the end of the line before.
        const std::size_t index = token_index(diagnostic.range);
        if (diagnostic.kind == &syntax::messages::unexpected && index > 0) {
            const Range previous = tokens_[index - 1].range;
            const bool is_finished = is_listed("; { }", source_.text(previous)) && index < tokens_.size();
            if (!is_finished && line_at(previous) < line) {
                choices.push_back({"B", line_at(previous)});
            }
        }
        scheme_ += marking_rule(true, choices);
    }

    void add_semantic(const Error& error) {
        const Diagnostic& diagnostic = error.diagnostic;
        const int line = line_at(diagnostic.range);
        const std::string_view name = source_.text(diagnostic.range);
        std::vector<Report> choices{{error.type, line}};
        if (is_listed("3 4 16 19", error.type) && !diagnostic.notes.empty()) { // a clash may be put on either name
            choices.push_back({error.type, line_at(diagnostic.notes.front().range)});
        } else if (error.type == "15" || error.type == "18") {
            add_other_declarations(choices, error.type, name, line);
        }
        scheme_ += marking_rule(!is_optional(error), choices);
        faulty_lines_.insert(line);
        if (is_listed("3 4 15 16 17 19", error.type)) {
            faulty_definitions_.insert(line);
        }
    }

    std::string_view token_text(std::size_t index) const {
        return index < tokens_.size() ? source_.text(tokens_[index].range) : "";
    }

    /// Whether the course does not say that this is an error: a clash of a variable with a function, an undefined
    /// struct that declares nothing, and a tag that is used after its block.
    bool is_optional(const Error& error) const {
        const std::size_t index = token_index(error.diagnostic.range);
        if ((error.type == "3" || error.type == "4") && !error.diagnostic.notes.empty()) {
            const std::size_t other = token_index(error.diagnostic.notes.front().range);
            return (token_text(index + 1) == "(") != (token_text(other + 1) == "(");
        }
        const auto closed = first_closed_.find(token_text(index));
        return error.type == "17" &&
               (token_text(index + 1) == ";" || (closed != first_closed_.end() && closed->second < index));
    }

    /// Notes where each struct's definition ends, and allows the errors that another reading of the handout would give.
    void allow_other_readings() {
        std::vector<std::string_view> open_tags;
        std::set<std::string_view> functions;
        for (std::size_t index = 1; index < tokens_.size(); ++index) {
            const std::string_view text = token_text(index);
            const int line = line_at(tokens_[index].range);
            const bool is_called = token_text(index + 1) == "(";
            if (text == "{") {
                open_tags.push_back(token_text(index - 2) == "struct" ? token_text(index - 1) : "");
            } else if (text == "}" && !open_tags.empty()) {
                first_closed_.emplace(open_tags.back(), index);
                open_tags.pop_back();
            } else if (is_called && open_tags.empty()) {
                functions.insert(text);
            } else if (is_called && (text == "read" || text == "write") && !functions.contains(text)) {
                scheme_ += marking_rule(false, {{"2", line}});
                faulty_lines_.insert(line);
            } else if (!is_called && functions.contains(text) && is_declared(index)) {
                scheme_ += marking_rule(false, {{"3", line}});
            } else if (text == "=" && token_text(index - 1) == ")") {
                scheme_ += marking_rule(false, {{"6", line}});
            }
        }
    }

    /// The field of that name before a repeated one, or the later declarations of a function.
    void add_other_declarations(std::vector<Report>& choices, const std::string& type, std::string_view name,
                                int line) {
        if (declarations_.empty()) {
            find_declarations();
        }
        const std::vector<int>& lines = declarations_[name];
        const auto own = std::ranges::lower_bound(lines, line);
        if (type == "15" && own != lines.begin()) {
            choices.push_back({type, own[-1]});
        }
        for (auto later = own; type == "18" && later != lines.end(); ++later) {
            choices.push_back({type, *later});
        }
    }

    /// A name is being declared if a type or a comma is before it.
    bool is_declared(std::size_t index) const {
        return token_text(index - 2) == "struct" || is_listed("int float } ,", token_text(index - 1));
    }

    void find_declarations() {
        for (std::size_t index = 1; index < tokens_.size(); ++index) {
            if (is_declared(index)) {
                declarations_[source_.text(tokens_[index].range)].push_back(line_at(tokens_[index].range));
            }
        }
    }

    /// An error may be followed by others on its line, and on each line that uses a name from a faulty definition.
    void allow_consequences() {
        std::set<std::string_view> faulty_names;
        std::set<int> using_lines;
        for (const syntax::Token token : tokens_) {
            const std::string_view text = source_.text(token.range);
            const bool is_name = (std::isalpha(static_cast<unsigned char>(text.front())) != 0 || text.front() == '_') &&
                                 !is_listed("int float struct return if else while", text);
            if (faulty_names.contains(text)) {
                using_lines.insert(line_at(token.range));
            } else if (is_name && faulty_definitions_.contains(line_at(token.range))) {
                faulty_names.insert(text);
            }
        }
        allow_on(faulty_lines_, "5 7 8 9 10 12 13");
        allow_on(using_lines, "1 2 5 7 8 9 10 11 12 13 14 17");
    }

    void allow_on(const std::set<int>& lines, std::string_view types) {
        for (const int line : lines) {
            std::vector<Report> choices;
            for (const std::string_view type : split(types, ' ')) {
                choices.push_back({std::string(type), line});
            }
            scheme_ += marking_rule(false, choices);
        }
    }

    const Source& source_;
    Without without_;
    std::vector<syntax::Token> tokens_;
    std::map<std::string_view, std::vector<int>> declarations_;
    std::map<std::string_view, std::size_t> first_closed_; ///< for each tag, the index of the "}" of its definition
    std::set<int> faulty_lines_;
    std::set<int> faulty_definitions_;
    std::string scheme_;
};

} // namespace

std::string marking_scheme(const std::vector<Error>& errors, const Source& source, int lab, Without without) {
    return SchemeWriter(source, without).write(errors, lab);
}

} // namespace quadc::courses::nju

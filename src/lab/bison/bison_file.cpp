// The copy starts blank, and a lexeme is put back at its own line and column only if it is known to be needed.
#include "lab/bison/bison_file.h"

#include "lab/bison/bison_lexemes.h"
#include "lab/common/c_code.h"
#include "support/text.h"

#include <algorithm>
#include <charconv>

namespace quadc::lab::grammar {
namespace {

/// The directives that are copied with their operands.
constexpr std::string_view kept_directives = "%token %term %nterm %type %left %right %nonassoc %binary %precedence "
                                             "%union %default-prec %no-default-prec";

/// The directives that do not bear on the tables. One in neither list is copied alone, for Bison to name.
constexpr std::string_view dropped_directives =
    "%code %debug %define %defines %destructor %error-verbose %expect %expect-rr %file-prefix %fixed-output-files "
    "%glr-parser %header %initial-action %language %lex-param %locations %name-prefix %no-lines "
    "%nondeterministic-parser %output %param %parse-param %printer %pure-parser %require %skeleton %token-table "
    "%verbose %yacc";

/// The directives that stand inside a rule.
constexpr std::string_view rule_directives = "%empty %prec %dprec %merge %expect %expect-rr %?";

/// The end of $$, $2, $name, $[name] or $<type>2, or of the like with @.
std::size_t end_of_reference(std::string_view code, std::size_t at) {
    ++at;
    if (code.substr(at, 1) == "<") {
        at = std::min(code.find_first_of(">\n}", at), code.size() - 1) + 1;
    }
    const std::string_view next = code.substr(at, 1);
    if (next == "[") {
        return std::min(end_of_word(code, at + 1, ".-") + 1, code.size());
    }
    return next == "$" ? at + 1 : end_of_word(code, at + (next == "-" ? 1 : 0));
}

class BisonFileReader {
public:
    explicit BisonFileReader(const Source& source) : source_(source), lexemes_(bison_lexemes(source.text())) {
        for (const char byte : source.text()) {
            file_.copy += byte == '\n' || byte == '\t' ? byte : ' ';
        }
    }

    BisonFile read() && {
        while (next_ < lexemes_.size()) {
            if (in_rules_ && starts_rule(next_)) {
                read_rule_head();
            } else if (peek().kind == LexemeKind::Directive && !(in_rule_ && is_listed(rule_directives, peek().text))) {
                read_declaration();
            } else if (in_rules_ && !file_.rules.empty()) {
                read_rule_part();
            } else {
                in_rules_ = in_rules_ || peek().kind == LexemeKind::Separator;
                keep(take());
            }
        }
        return std::move(file_);
    }

private:
    Lexeme at(std::size_t index) const {
        return index < lexemes_.size() ? lexemes_[index] : Lexeme{LexemeKind::Separator, ""};
    }
    Lexeme peek() const { return at(next_); }
    Lexeme take() { return at(next_++); }
    std::size_t offset_of(std::string_view text) const { return text.data() - source_.text().data(); }
    int line_of(const Lexeme& lexeme) const { return source_.line_of(offset_of(lexeme.text)); }

    void put_back(std::string_view text) {
        if (!text.empty()) {
            file_.copy.replace(offset_of(text), text.size(), text);
        }
    }

    void keep(const Lexeme& lexeme) {
        if (lexeme.kind == LexemeKind::Code) {
            put_back(lexeme.text.substr(0, 1));
            put_back(lexeme.text.substr(lexeme.text.size() - 1));
        } else if (lexeme.kind != LexemeKind::Prologue) {
            put_back(lexeme.text);
        }
    }

    bool starts_rule(std::size_t index) const {
        const std::size_t colon = index + (at(index + 1).kind == LexemeKind::Reference ? 2 : 1);
        return at(index).kind == LexemeKind::Name && at(colon).text == ":";
    }

    bool ends_declaration() const {
        const LexemeKind kind = peek().kind;
        const bool is_stray = kind == LexemeKind::Other && !is_listed("= ( ) ,", peek().text);
        return is_stray || kind == LexemeKind::Directive || kind == LexemeKind::Separator ||
               kind == LexemeKind::Prologue || starts_rule(next_);
    }

    void read_declaration() {
        in_rule_ = false;
        std::vector<Lexeme> parts{take()};
        while (!ends_declaration()) {
            parts.push_back(take());
        }
        std::string directive(parts.front().text);
        std::ranges::replace(directive, '_', '-');
        const std::size_t kept = note_declaration(directive, parts);
        for (std::size_t index = 0; index < kept; ++index) {
            keep(parts[index]);
        }
        if (kept == 0 && peek().text == ";") {
            take();
        }
    }

    /// Returns how many of the declaration's lexemes belong in the copy.
    std::size_t note_declaration(std::string_view directive, const std::vector<Lexeme>& parts) {
        ParserSettings& settings = file_.settings;
        if (directive == "%token" || directive == "%term") {
            note_aliases(parts);
        } else if (directive == "%glr-parser") {
            settings.is_glr = true;
        } else if (directive == "%expect" || directive == "%expect-rr") {
            const std::string_view count = parts.back().text;
            int& expected = directive == "%expect" ? settings.expected_shift_reduce : settings.expected_reduce_reduce;
            return std::from_chars(count.data(), count.data() + count.size(), expected).ec == std::errc() ? 0 : 1;
        } else if (directive == "%define" && parts.size() >= 2) {
            return note_definition(parts[1].text, parts.back()) ? parts.size() : 0;
        } else if (directive == "%start") {
            file_.start = parts.size() > 1 ? parts[1].text : "";
            return std::min<std::size_t>(parts.size(), 2);
        }
        if (is_listed(kept_directives, directive)) {
            return parts.size();
        }
        return is_listed(dropped_directives, directive) ? 0 : 1;
    }

    void note_aliases(const std::vector<Lexeme>& parts) {
        std::string_view identifier;
        for (const Lexeme& part : parts) {
            if (part.kind == LexemeKind::Name && part.text != "_") { // _("text") is an alias to be translated
                identifier = part.text;
            } else if (part.text.starts_with('\'')) {
                identifier = part.text;
            } else if (part.text.starts_with('"') && !identifier.empty()) {
                file_.identifiers.emplace(part.text, identifier);
            }
        }
    }

    /// True for a variable that decides the tables.
    bool note_definition(std::string_view variable, const Lexeme& value) {
        const bool is_wrapped = value.kind != LexemeKind::Name && value.text.size() >= 2;
        const std::string_view text = trimmed(is_wrapped ? value.text.substr(1, value.text.size() - 2) : value.text);
        if (variable == "parse.lac") {
            file_.settings.corrects_lookahead = text == "full";
        } else if (variable == "api.token.prefix") {
            file_.settings.token_prefix = text;
        } else if (variable == "api.namespace") {
            file_.settings.name_space = text;
        } else if (variable == "lr.type") {
            file_.settings.table_kind = text;
        }
        return variable.starts_with("lr.");
    }

    void read_rule_head() {
        const std::string_view left = peek().text;
        while (peek().text != ":") {
            keep(take());
        }
        begin_alternative(left, take());
    }

    void begin_alternative(std::string_view left, const Lexeme& opener) {
        keep(opener);
        const bool has_symbol = peek().kind == LexemeKind::Name || peek().kind == LexemeKind::Literal;
        const bool has_start = (has_symbol && !starts_rule(next_)) || peek().text == "%empty";
        file_.rules.push_back({.left = left, .line = line_of(has_start ? peek() : opener)});
        in_rule_ = true;
    }

    void read_rule_part() {
        const Lexeme lexeme = take();
        if (lexeme.text == "|") {
            begin_alternative(file_.rules.back().left, lexeme);
        } else if (lexeme.kind == LexemeKind::Code) {
            read_action(lexeme);
        } else if (lexeme.text == "%prec") {
            keep(lexeme);
            keep(take());
        } else if (lexeme.kind == LexemeKind::Directive && lexeme.text != "%empty") {
            next_ += lexeme.text == "%?" ? 0 : 1; // these and their operands guide only a GLR parser
        } else {
            keep(lexeme);
            in_rule_ = in_rule_ && lexeme.text != ";";
            if (lexeme.kind == LexemeKind::Name || lexeme.kind == LexemeKind::Literal) {
                file_.rules.back().right.push_back(lexeme.text);
            }
        }
    }

    void read_action(const Lexeme& action) {
        keep(action);
        const std::string_view code = action.text;
        WrittenAction& written = file_.rules.back().actions.emplace_back();
        for (const std::string_view word : c_words(code)) {
            const std::size_t start = word.data() - code.data();
            if (word == "$" || word == "@") {
                put_back(code.substr(start, end_of_reference(code, start) - start));
            }
            written.ends_recovery |= word == "yyerrok";
            written.drops_token |= word == "yyclearin";
        }
    }

    const Source& source_;
    std::vector<Lexeme> lexemes_;
    std::size_t next_ = 0;
    bool in_rules_ = false; ///< after the first %%
    bool in_rule_ = false;  ///< between a rule's ':' and its ';'
    BisonFile file_;
};

} // namespace

BisonFile read_bison_file(const Source& source) {
    return BisonFileReader(source).read();
}

} // namespace quadc::lab::grammar

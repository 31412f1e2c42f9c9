// A line is a nonterminal, an arrow and alternatives, or it begins with | and continues the line before.
// A symbol is a word with any primes, a <name>, a quoted text, a bracket, or a run of other punctuation.
#include "lab/textbook/bnf.h"

#include "lab/common/c_code.h"
#include "support/diagnostics.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

namespace bnf_messages {
constexpr Message not_utf8{"this is not UTF-8; save the file as UTF-8"};
constexpr Message stray{"unexpected {}"};
constexpr Message no_left_side{"a rule begins with a nonterminal and an arrow, as in E -> E + T"};
constexpr Message second_arrow{"begin each rule on its own line; if this arrow is a terminal, put it in quotes"};
constexpr Message open_quote{"this quoted terminal is empty or is not closed"};
constexpr Message end_marker{"$ marks the end of the input, and quadc adds it; for a terminal, write '$'"};
constexpr Message like_empty{"{0} looks like ε; write ε for the empty string, or '{0}' for a terminal"};
constexpr Message missing_blanks{
    "{0} has a nonterminal inside it; put a blank between symbols, or write '{0}' for a terminal"};
} // namespace bnf_messages

constexpr std::string_view arrows = "-> → ⟶ ::= -->";
constexpr std::string_view primes = "' ’ ′";
constexpr std::string_view empty_marks = "ε ϵ ɛ Ɛ ℇ 𝜀 𝜖 λ epsilon %empty";
constexpr std::string_view empty_look_alikes = "∈ ∊ є Є € eps EPS EPSILON Epsilon";
constexpr std::string_view single_marks = "()[]{},;";

/// The length of the one of the listed marks that the text begins with, or 0.
std::size_t mark_length(std::string_view marks, std::string_view text) {
    for (const std::string_view mark : split(marks, ' ')) {
        if (text.starts_with(mark)) {
            return mark.size();
        }
    }
    return 0;
}

/// Letters of any script count. Arrows and mathematical signs such as ∧ and × do not.
std::size_t letter_length(std::string_view text) {
    const std::optional<CodePoint> point = text.empty() ? std::nullopt : first_code_point(text);
    if (!point || point->length == 1) {
        return point && is_word_character(text.front()) ? 1 : 0;
    }
    const char32_t value = point->value;
    const bool is_sign = value < 0xC0 || value == 0xD7 || value == 0xF7 || (value >= 0x2000 && value <= 0x303F);
    return is_sign || value >= 0xFE00 ? 0 : point->length;
}

struct BnfWord {
    enum Kind : std::uint8_t { Name, Sign, Quoted, Arrow, Bar };

    Kind kind;
    std::string text;
    Range range{};
};

class BnfReader {
public:
    explicit BnfReader(const Source& source) : source_(source) {}

    Productions read() && {
        std::vector<std::vector<BnfWord>> lines;
        for (int line = 1; line <= source_.line_count(); ++line) {
            const std::vector<BnfWord>& words = lines.emplace_back(words_of_line(line));
            if (words.size() >= 2 && words[0].kind == BnfWord::Name && words[1].kind == BnfWord::Arrow &&
                places_.emplace(words[0].text, productions_.size()).second) {
                productions_.push_back({words[0].text});
            }
        }
        for (std::size_t index = 0; index < lines.size(); ++index) {
            read_line(lines[index], static_cast<int>(index + 1));
        }
        if (productions_.empty()) {
            throw InputError(source_.name() + " has no rule; write rules such as E -> E + T | T");
        }
        return std::move(productions_);
    }

private:
    template <typename... Arguments>
    [[noreturn]] void fail(Range range, const Message& message, const Arguments&... arguments) const {
        Diagnostics diagnostics;
        diagnostics.error(range, message, arguments...);
        report(diagnostics, source_);
        throw InputError(source_.name() + " is not a grammar in the textbook's notation");
    }

    std::vector<BnfWord> words_of_line(int line) {
        std::vector<BnfWord> words;
        rest_ = source_.line_text(line);
        while (!(rest_ = trimmed(rest_)).empty() && !rest_.starts_with("//")) {
            const Offset begin = here();
            words.push_back(next_word());
            words.back().range = {begin, here()};
        }
        return words;
    }

    Offset here() const { return static_cast<Offset>(rest_.data() - source_.text().data()); }

    std::string take(std::size_t length) {
        std::string taken(rest_.substr(0, length));
        rest_.remove_prefix(length);
        return taken;
    }

    BnfWord next_word() {
        if (const std::size_t length = mark_length(arrows, rest_); length > 0) {
            return {BnfWord::Arrow, take(length)};
        }
        if (rest_.starts_with('|')) {
            return rest_.starts_with("||") ? BnfWord{BnfWord::Sign, take(2)} : BnfWord{BnfWord::Bar, take(1)};
        }
        if (rest_.starts_with('\'') || rest_.starts_with('"')) {
            const std::size_t length = end_of_quoted(rest_, 0);
            if (length < 3 || rest_[length - 1] != rest_.front()) {
                fail({here(), here() + 1}, bnf_messages::open_quote);
            }
            return {BnfWord::Quoted, unquoted(take(length))};
        }
        if (const std::size_t length = name_length(); length > 0) {
            std::string name = take(length);
            while (const std::size_t prime = mark_length(primes, rest_)) {
                rest_.remove_prefix(prime);
                name += '\'';
            }
            return {BnfWord::Name, name};
        }
        return {BnfWord::Sign, take(sign_length())};
    }

    /// The length of a word, or of a name in angle brackets such as <if statement>.
    std::size_t name_length() const {
        const bool is_bracketed = rest_.starts_with('<') && letter_length(rest_.substr(1)) > 0;
        std::size_t length = is_bracketed || rest_.starts_with("%empty") ? 1 : 0;
        while (length < rest_.size()) {
            const bool is_filler = is_bracketed && (rest_[length] == ' ' || rest_[length] == '-');
            const std::size_t more = is_filler ? 1 : letter_length(rest_.substr(length));
            if (more == 0) {
                break;
            }
            length += more;
        }
        if (!is_bracketed) {
            return length;
        }
        return rest_.substr(length).starts_with('>') && rest_[length - 1] != ' ' ? length + 1 : 0;
    }

    std::size_t sign_length() const {
        const std::optional<CodePoint> point = first_code_point(rest_);
        if (!point) {
            fail({here(), here() + 1}, bnf_messages::not_utf8);
        }
        if (point->length > 1 || point->value < ' ' || point->value == 0x7F) {
            const StrayCharacter stray = describe_stray(rest_);
            if (point->length == 1 || stray.look_alike != 0) {
                fail({here(), static_cast<Offset>(here() + stray.length)}, bnf_messages::stray, stray.description);
            }
            return point->length;
        }
        if (single_marks.find(rest_.front()) != not_found) {
            return 1;
        }
        // A < before a letter begins a name, as in <sum>+<term>.
        const auto begins_name = [&](std::size_t at) {
            return rest_[at] == '<' && letter_length(rest_.substr(at + 1));
        };
        std::size_t length = 1;
        while (length < rest_.size() && std::string_view("!#%&*+-./:<=>?@\\^~").find(rest_[length]) != not_found &&
               !begins_name(length)) {
            ++length;
        }
        return length;
    }

    void read_line(std::span<const BnfWord> words, int line) {
        if (words.empty()) {
            return;
        }
        if (words.size() >= 2 && words[0].kind == BnfWord::Name && words[1].kind == BnfWord::Arrow) {
            current_ = &productions_[places_.at(words[0].text)];
            current_->alternatives.push_back({{}, line});
            words = words.subspan(2);
        } else if (words[0].kind != BnfWord::Bar || current_ == nullptr) {
            fail(words[0].range, bnf_messages::no_left_side);
        }
        check_look_alikes(words);
        for (const BnfWord& word : words) {
            if (word.kind == BnfWord::Arrow) {
                fail(word.range, bnf_messages::second_arrow);
            } else if (word.kind == BnfWord::Bar) {
                current_->alternatives.push_back({{}, line});
            } else if (word.kind == BnfWord::Quoted) {
                current_->alternatives.back().symbols.push_back(terminal_name(word.text));
            } else if (places_.contains(word.text) || !is_listed(empty_marks, word.text)) {
                check_bare(word);
                current_->alternatives.back().symbols.push_back(word.text);
            }
        }
    }

    /// Text that is copied from slides often has ∈ for ε. Between other symbols, it is an operator.
    void check_look_alikes(std::span<const BnfWord> words) const {
        for (std::size_t at = 0; at < words.size(); ++at) {
            const BnfWord& word = words[at];
            const bool is_alone = (at == 0 || words[at - 1].kind == BnfWord::Bar) &&
                                  (at + 1 == words.size() || words[at + 1].kind == BnfWord::Bar);
            if (is_alone && word.kind != BnfWord::Quoted && is_listed(empty_look_alikes, word.text) &&
                !places_.contains(word.text)) {
                fail(word.range, bnf_messages::like_empty, word.text);
            }
        }
    }

    /// True for a word such as aSb or TE', whose capitals are all nonterminals.
    bool lacks_blanks(const std::string& word) const {
        bool has_nonterminal = false;
        for (const char byte : word) {
            if (byte >= 'A' && byte <= 'Z') {
                if (!places_.contains({byte})) {
                    return false;
                }
                has_nonterminal = true;
            }
        }
        return has_nonterminal && !places_.contains(word) && word.size() > 1 && !word.ends_with('>') &&
               word.find_first_not_of('\'', 1) != not_found;
    }

    void check_bare(const BnfWord& word) const {
        if (word.text == "$") {
            fail(word.range, bnf_messages::end_marker);
        }
        if (lacks_blanks(word.text)) {
            fail(word.range, bnf_messages::missing_blanks, word.text);
        }
    }

    /// A quoted terminal keeps its quotes only if it would mean something else without them.
    std::string terminal_name(const std::string& text) const {
        const bool is_word = std::ranges::all_of(text, is_word_character);
        const bool is_sign = text.find_first_not_of("!#%&*+-./:<=>?@\\^~") == not_found || text == "||" ||
                             (text.size() == 1 && single_marks.find(text) != not_found);
        const bool is_special = places_.contains(text) || lacks_blanks(text) || is_listed(empty_marks, text) ||
                                is_listed(empty_look_alikes, text) || mark_length(arrows, text) > 0 ||
                                text.starts_with("//");
        if ((is_word || is_sign) && !is_special) {
            return text;
        }
        return text.size() == 1 ? character_literal(text.front()) : c_quoted(text);
    }

    const Source& source_;
    std::string_view rest_; ///< of the line in hand
    Productions productions_;
    std::map<std::string, std::size_t> places_; ///< of each nonterminal among the productions
    Production* current_ = nullptr;
};

} // namespace

Productions read_bnf(const Source& source) {
    return BnfReader(source).read();
}

} // namespace quadc::lab::grammar

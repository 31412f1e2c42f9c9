// A recursive-descent parser for regular expressions.
#include "lab/regex/pattern.h"

#include "lab/common/c_code.h"
#include "support/diagnostics.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <cctype>
#include <map>

namespace quadc::lab::regex {
namespace {

namespace messages {
constexpr Message not_closed{"this {} is not closed"};
constexpr Message not_opened{"this ) has no matching ("};
constexpr Message nothing_to_repeat{"there is nothing before this {0} to repeat; for the character, write \\{0}"};
constexpr Message bad_count{"a count is written {{3}}, {{3,}} or {{3,5}}, with the smaller number first"};
constexpr Message blank{"a blank would end a pattern in Flex; remove it, or write \" \" for the character"};
constexpr Message context{
    "{0} looks at the text around a match, which only a scanner can do; for the character, write \\{0}"};
constexpr Message last_backslash{"nothing follows this backslash"};
constexpr Message bad_range{"this range runs backwards"};
constexpr Message unknown_class{"there is no class [:{}:]"};
constexpr Message empty_class{"this class has no character"};
constexpr Message wide_character{"a class holds single bytes; write a character that is not ASCII as an alternative"};
constexpr Message look_alike{"unexpected {}, or put it in quotes"};
} // namespace messages

std::size_t byte_value(char byte) {
    return static_cast<unsigned char>(byte);
}

class PatternReader {
public:
    explicit PatternReader(const Source& source) : source_(source), text_(source.text()) {}

    Pattern read() {
        Pattern pattern = read_union();
        if (at_ < text_.size()) {
            fail(at_, messages::not_opened);
        }
        return pattern;
    }

private:
    template <typename... Arguments>
    [[noreturn]] void fail(Offset place, const Message& message, const Arguments&... arguments) const {
        Diagnostics diagnostics;
        diagnostics.error({place, place + 1}, message, arguments...);
        report(diagnostics, source_);
        throw InputError("this is not a regular expression");
    }

    std::string_view rest() const { return text_.substr(at_); }
    bool is_next(std::string_view bytes) const {
        return at_ < text_.size() && bytes.find(text_[at_]) != grammar::not_found;
    }

    bool accept(std::string_view mark) {
        const bool is_there = rest().starts_with(mark);
        at_ += is_there ? mark.size() : 0;
        return is_there;
    }

    /// union: concatenation | union '|' concatenation
    Pattern read_union() {
        const Offset begin = at_;
        Pattern pattern = read_concatenation();
        while (accept("|")) {
            Pattern both{Pattern::Union};
            both.parts.push_back(std::move(pattern));
            both.parts.push_back(read_concatenation());
            both.range = {begin, at_};
            pattern = std::move(both);
        }
        return pattern;
    }

    /// concatenation: ε | concatenation repetition
    Pattern read_concatenation() {
        const Offset begin = at_;
        std::vector<Pattern> parts;
        while (at_ < text_.size() && !is_next("|)")) {
            parts.push_back(read_repetition());
        }
        return concatenation(std::move(parts), begin);
    }

    Pattern concatenation(std::vector<Pattern> parts, Offset begin) const {
        if (parts.size() == 1) {
            return std::move(parts.front());
        }
        const Pattern::Kind kind = parts.empty() ? Pattern::Empty : Pattern::Concatenation;
        return {kind, {begin, at_}, {}, std::move(parts)};
    }

    /// repetition: atom | repetition '*' | repetition '+' | repetition '?' | repetition '{' count '}'
    Pattern read_repetition() {
        const Offset begin = at_;
        Pattern pattern = read_atom();
        while (is_next("*+?{")) {
            Pattern repeated{Pattern::Repetition};
            if (accept("+")) {
                repeated.least = 1;
            } else if (accept("?")) {
                repeated.most = 1;
            } else if (!accept("*")) {
                read_count(repeated);
            }
            repeated.range = {begin, at_};
            repeated.parts.push_back(std::move(pattern));
            pattern = std::move(repeated);
        }
        return pattern;
    }

    void read_count(Pattern& repeated) {
        const std::size_t close = rest().find('}');
        const std::vector<std::string_view> bounds = split(rest().substr(1, close - 1), ',');
        const std::optional<std::size_t> least = number_in<std::size_t>(bounds.front());
        repeated.most = number_in<std::size_t>(bounds.back());
        if (close == grammar::not_found || bounds.size() > 2 || !least ||
            (!bounds.back().empty() && (!repeated.most || *repeated.most < *least))) {
            fail(at_, messages::bad_count);
        }
        repeated.least = *least;
        at_ += close + 1;
    }

    Pattern read_atom() {
        const Offset begin = at_;
        if (is_next("*+?{")) {
            fail(at_, messages::nothing_to_repeat, text_[at_]);
        }
        if (is_next("/") || (at_ == 0 && is_next("^")) || rest() == "$") {
            fail(at_, messages::context, text_[at_]);
        }
        if (is_blank(text_[at_])) {
            fail(at_, messages::blank);
        }
        if (accept("ε") || accept("ϵ")) {
            return {Pattern::Empty, {begin, at_}};
        }
        if (accept(".")) {
            return {Pattern::Bytes, {begin, at_}, ByteSet().set().reset('\n')};
        }
        if (accept("(")) {
            Pattern inner = read_union();
            expect(")", begin);
            return inner;
        }
        if (accept("[")) {
            return read_class(begin);
        }
        return accept("\"") ? read_quoted(begin) : read_character();
    }

    void expect(std::string_view closing, Offset opening) {
        if (!accept(closing)) {
            fail(opening, messages::not_closed, text_[opening]);
        }
    }

    Pattern read_quoted(Offset begin) {
        std::vector<Pattern> parts;
        while (at_ < text_.size() && !is_next("\"")) {
            parts.push_back(read_one_byte());
        }
        expect("\"", begin);
        return concatenation(std::move(parts), begin);
    }

    /// A character of several bytes is repeated as a whole.
    Pattern read_character() {
        const Offset begin = at_;
        if (const StrayCharacter stray = describe_stray(rest()); stray.length > 1 && stray.look_alike != 0) {
            fail(at_, messages::look_alike, stray.description);
        }
        std::vector<Pattern> parts;
        do {
            parts.push_back(read_one_byte());
        } while (at_ < text_.size() && !starts_character(text_[at_]));
        return concatenation(std::move(parts), begin);
    }

    Pattern read_one_byte() {
        const Offset begin = at_;
        const std::size_t byte = read_byte();
        return {Pattern::Bytes, {begin, at_}, ByteSet().set(byte)};
    }

    std::size_t read_byte() {
        if (!accept("\\")) {
            return byte_value(text_[at_++]);
        }
        if (rest().empty()) {
            fail(at_ - 1, messages::last_backslash);
        }
        std::string_view after = rest();
        const char byte = grammar::take_escape(after);
        at_ = static_cast<Offset>(text_.size() - after.size());
        return byte_value(byte);
    }

    Pattern read_class(Offset begin) {
        const bool is_negated = accept("^");
        ByteSet bytes;
        for (bool is_first = true; at_ < text_.size() && (is_first || !is_next("]")); is_first = false) {
            bytes |= rest().starts_with("[:") && rest().find(":]", 2) != grammar::not_found ? read_named_class()
                                                                                            : read_range();
        }
        expect("]", begin);
        if (is_negated && bytes.flip().none()) {
            fail(begin, messages::empty_class);
        }
        return {Pattern::Bytes, {begin, at_}, bytes};
    }

    ByteSet read_range() {
        const Offset begin = at_;
        const auto read_end = [&] {
            if (byte_value(text_[at_]) >= 0x80) {
                fail(at_, messages::wide_character);
            }
            return read_byte();
        };
        const std::size_t first = read_end();
        const bool is_range = rest().size() > 1 && !rest().starts_with("-]") && accept("-");
        const std::size_t last = is_range ? read_end() : first;
        if (last < first) {
            fail(begin, messages::bad_range);
        }
        ByteSet bytes;
        for (std::size_t byte = first; byte <= last; ++byte) {
            bytes.set(byte);
        }
        return bytes;
    }

    ByteSet read_named_class() {
        static const std::map<std::string_view, int (*)(int)> classes{
            {"alnum", isalnum}, {"alpha", isalpha}, {"blank", isblank}, {"cntrl", iscntrl},
            {"digit", isdigit}, {"graph", isgraph}, {"lower", islower}, {"print", isprint},
            {"punct", ispunct}, {"space", isspace}, {"upper", isupper}, {"xdigit", isxdigit}};
        const std::string_view name = rest().substr(2, rest().find(":]", 2) - 2);
        if (!classes.contains(name)) {
            fail(at_, messages::unknown_class, printable(name));
        }
        at_ += name.size() + 4;
        ByteSet bytes;
        for (int byte = 0; byte < 0x80; ++byte) {
            bytes[byte] = classes.at(name)(byte) != 0;
        }
        return bytes;
    }

    const Source& source_;
    std::string_view text_;
    Offset at_ = 0;
};

} // namespace

Pattern read_pattern(const Source& source) {
    if (source.text().size() > longest_pattern) {
        throw InputError(fmt::format("the pattern is past the limit of {} bytes", longest_pattern));
    }
    return PatternReader(source).read();
}

} // namespace quadc::lab::regex

// Most mistakes are rows of a table. A row is passed over once an edit to the grammar has made its text a token.
#include "syntax/common_mistakes.h"

#include "support/text.h"
#include "syntax/messages.h"
#include "syntax/wording.h"

#include <array>
#include <cctype>

namespace quadc::syntax {
namespace {

using enum lang::Advice;

constexpr lang::Set<lang::Advice> like_c{LikeSysY, LikeC};
constexpr lang::Set<lang::Advice> every_grammar{General, LikeSysY, LikeC, LikeTiny};

/// Text that another language has. It may touch the place of the error on either side.
struct Foreign {
    lang::Set<lang::Advice> languages;
    std::string_view spellings; ///< with spaces between
    Message advice;             ///< its argument is the spelling
};

constexpr std::array foreign_table{
    Foreign{every_grammar, "++ -- += -= *= /= %=", {"there is no operator '{}', so write the assignment out in full"}},
    Foreign{like_c, "#", {"there is no preprocessor, and the library needs no #include"}},
    Foreign{like_c, "<< >>", {"there is no operator '{}', for shifts or for streams"}},
    Foreign{like_c, "<>", {"'not equal' is written '!='"}},
    Foreign{like_c, "===", {"'equal' is written '=='"}},
    Foreign{every_grammar, "=< =>", {"write '<=' or '>='"}},
    Foreign{{LikeSysY}, "?", {"there is no operator '?:', so use 'if'"}},
    Foreign{{LikeTiny}, "==", {"'equal' is written '='"}},
    Foreign{{LikeTiny}, "!=", {"'not equal' is written '<>'"}},
    Foreign{{LikeTiny}, "// /*", {"a comment is written '{{ ... }}'"}},
    Foreign{{LikeTiny}, "&& ||", {"a test is one comparison, so put one 'if' inside another"}},
    Foreign{{LikeTiny}, ",", {"'read' and 'write' take one item each"}},
    Foreign{{LikeTiny}, "\" '", {"there are no strings, and 'write' prints a number"}},
    Foreign{{LikeTiny}, "%", {"the remainder is 'a - a / b * b'"}},
};

/// A token out of place. An empty field matches anything.
struct Misplaced {
    lang::Set<lang::Advice> languages;
    std::string_view expected; ///< how the description begins
    std::string_view previous;
    std::string_view found; ///< with spaces between
    Message advice;
};

constexpr std::array misplaced_table{
    Misplaced{like_c, "", "void", ")", {"an empty list of parameters is written '()'"}},
    Misplaced{like_c, "'{'", ")", ";", {"there are no prototypes, so define a function above its first call"}},
    Misplaced{{LikeC}, "an expression", "(", "int float char", {"there are no casts"}},
    Misplaced{{LikeSysY}, "a statement or", "", "int char const static", {"this needs a block of its own"}},
    Misplaced{{LikeSysY}, "", "case", "", {"a label is a plain number or character, with no sign"}},
    Misplaced{{LikeSysY}, "a name", "(", "int float char", {"a variable is declared before its 'for'"}},
    Misplaced{like_c, "a name", ",", "int float char", {"a declaration has its type once, at its start"}},
    Misplaced{like_c, "a name", "", "[", {"an array's size comes after its name: 'int a[2]'"}},
    Misplaced{{LikeSysY}, "a name", "", "*", {"there are no pointers; an array is passed as 'int a[]'"}},
    Misplaced{like_c, "')'", "", "=", {"an assignment is a statement of its own, and '==' compares"}},
    Misplaced{{LikeSysY}, "';'", "", "=", {"a statement assigns once, to a variable or an element"}},
    Misplaced{like_c, "']' or", "", ",", {"each index has its own brackets: 'a[i][j]'"}},
    Misplaced{like_c, "an expression", "[", "]", {"only the first size of a parameter can be left out"}},
    Misplaced{like_c, "an expression", "=", "{", {"only a declaration can have a list of values"}},
    Misplaced{like_c, "an expression", ",", "} )", {"no ',' follows the last item"}},
    Misplaced{{LikeSysY}, "'=' or '['", "", ";", {"a value is missing"}},
    Misplaced{{LikeSysY}, "an expression", "", "getint getchar", {"input is a statement of its own: 'x = getint();'"}},
    Misplaced{like_c, "a statement", "", "else", {"its 'if' has ended, at a stray ';' or because braces are missing"}},
    Misplaced{like_c, "a statement", ")", "&& ||", {"the whole condition goes in one pair of parentheses"}},
    Misplaced{{LikeSysY}, "']'", "[", "", {"the first size of a parameter is left out: 'int a[]'"}},
    Misplaced{{LikeTiny}, "':='", "", "=", {"an assignment is written ':='"}},
    Misplaced{{LikeTiny}, "'then'", "", ":=", {"'equal' is written '='"}},
    Misplaced{{LikeTiny}, "'then'", "", "< <= > >= = <>", {"a test is one comparison"}},
};

/// The keywords of C and Pascal that are most often missed.
constexpr std::string_view foreign_words =
    "and begin bool case char const do double elif endif float for goto int long "
    "not or short static string struct switch typedef unsigned using var while";

bool is(Token token, std::string_view alias, const ScanJob& job) {
    return job.vocabulary[token.kind].alias == alias;
}

/// Looks for a spelling that begins at `first`, at `last` or between.
std::string foreign_hint(Offset first, Offset last, const ScanJob& job) {
    for (const Foreign& mistake : foreign_table) {
        for (const std::string_view spelling : split(mistake.spellings, ' ')) {
            const std::string_view around = job.source.text().substr(first, last - first + spelling.size());
            if (mistake.languages.contains(job.dialect.advice) && around.find(spelling) != std::string_view::npos &&
                job.vocabulary.find(spelling) == no_token) {
                return "; " + mistake.advice.with(spelling);
            }
        }
    }
    return "";
}

std::string misplaced_hint(const ErrorContext& context) {
    const Source& source = context.job.source;
    for (const Misplaced& mistake : misplaced_table) {
        if (mistake.languages.contains(context.job.dialect.advice) && context.expected.starts_with(mistake.expected) &&
            (mistake.previous.empty() || mistake.previous == source.text(context.previous.range)) &&
            (mistake.found.empty() || is_listed(mistake.found, source.text(context.current.range)))) {
            return "; " + mistake.advice.with();
        }
    }
    return "";
}

std::vector<std::string_view> keywords(const ScanJob& job) {
    std::vector<std::string_view> words;
    for (const auto& [name, alias] : std::span(job.vocabulary.tokens).subspan(invalid_token + 1)) {
        const bool is_description = is_listed("name character string", alias) ||
                                    alias == integer_alias(job.vocabulary) || alias.ends_with(" constant");
        if (std::isalpha(static_cast<unsigned char>(alias.front())) != 0 && !is_description &&
            !is_listed(job.dialect.plain_words, alias)) {
            words.push_back(alias);
        }
    }
    return words;
}

std::string absent_keyword_hint(Token token, const ScanJob& job) {
    const std::string_view word = job.source.text(token.range);
    const bool is_absent = is(token, "name", job) && is_listed(foreign_words, word);
    return is_absent ? messages::no_such_keyword.with(job.dialect.name, word) : "";
}

/// For a name that stands where only a keyword would make sense.
std::string keyword_hint(Token token, const ScanJob& job) {
    constexpr std::size_t longest_keyword = 16;
    if (std::string hint = absent_keyword_hint(token, job); !hint.empty() || !is(token, "name", job)) {
        return hint;
    }
    const std::string word = lower_case(job.source.text(token.range).substr(0, longest_keyword));
    const std::vector<std::string_view> known = keywords(job);
    const std::optional<std::string_view> meant = nearest(word, known);
    if (meant == job.source.text(token.range)) {
        return messages::unscanned_keyword.with(*meant);
    }
    // Any short name is near some keyword.
    const bool is_likely = meant && (*meant == word || word.size() > 3);
    return is_likely ? messages::mistyped_keyword.with(job.source.text(token.range), *meant) : "";
}

bool shares_line(const ErrorContext& context) {
    return context.job.source.line_of(context.previous.range.begin) ==
           context.job.source.line_of(context.current.range.begin);
}

/// A statement that begins `word other` or `word (...) {` was meant to begin with a keyword.
std::string leading_word_hint(const ErrorContext& context) {
    const bool opens_block = is(context.current, "{", context.job);
    if (context.leading.range == context.previous.range) {
        return opens_block || shares_line(context) ? keyword_hint(context.leading, context.job) : "";
    }
    if (!trimmed(context.job.source.text({context.leading.range.end, context.current.range.end})).starts_with('(')) {
        return "";
    }
    return opens_block ? keyword_hint(context.leading, context.job) : absent_keyword_hint(context.leading, context.job);
}

std::string first_given(std::initializer_list<std::string> hints) {
    const auto* found = std::ranges::find_if_not(hints, &std::string::empty);
    return found == hints.end() ? "" : *found;
}

std::string suffix_hint(const ErrorContext& context) {
    const bool is_number = is(context.previous, integer_alias(context.job.vocabulary), context.job) ||
                           is(context.previous, "float constant", context.job);
    const bool touches = context.previous.range.end == context.current.range.begin;
    if (is_number && touches && is(context.current, "name", context.job)) {
        return messages::no_suffix.with();
    }
    return is_number && touches && is(context.current, "(", context.job) ? messages::no_implied_product.with() : "";
}

} // namespace

std::string hint_for_unexpected(const ErrorContext& context) {
    const ScanJob& job = context.job;
    // `i++;` fails only at the `;`, since `i + +` could go on, and `i += 1` at the `=`.
    const Offset here = context.current.range.begin;
    const Offset first = here - std::min<Offset>(here, 2);
    const std::string_view found = job.source.text(context.current.range);
    const bool is_reserved = context.expected == "a name" && std::ranges::count(keywords(job), found) > 0;
    const bool is_at_top = context.expected == messages::a_definition;
    return first_given({
        foreign_hint(first, here, job),
        is(context.current, "=", job) && context.leading.range == context.previous.range ? ""
                                                                                         : leading_word_hint(context),
        misplaced_hint(context),
        is_reserved ? messages::keyword_as_name.with() : "",
        absent_keyword_hint(context.current, job),
        job.dialect.advice == LikeTiny ? absent_keyword_hint(context.previous, job) : "",
        is_at_top && is(context.current, "name", job) ? messages::no_outer_statement.with() : "",
    });
}

std::string hint_for_missing(const ErrorContext& context) {
    const ScanJob& job = context.job;
    const bool is_like_c = like_c.contains(job.dialect.advice);
    const bool is_type = is_listed("int float char const", job.vocabulary[context.current.kind].alias);
    if (context.expected == "a statement" && is_type) {
        return messages::no_bare_declaration.with();
    }
    if (!shares_line(context)) {
        return is(context.current, "{", job) ? leading_word_hint(context) : "";
    }
    const bool heads_function = is_like_c && is(context.previous, "name", job) && is(context.current, "(", job);
    return first_given({
        leading_word_hint(context),
        foreign_hint(context.current.range.begin, context.current.range.begin, job), // as for `for (;; ++i)`
        absent_keyword_hint(context.previous, job),
        absent_keyword_hint(context.current, job),
        heads_function ? messages::no_inner_function.with() : "",
        is(context.previous, "(", job) && is_type ? messages::no_type_in_call.with() : "",
        suffix_hint(context),
    });
}

std::string hint_for_stray(Range stray, const ScanJob& job) {
    return foreign_hint(stray.begin, stray.begin, job);
}

} // namespace quadc::syntax

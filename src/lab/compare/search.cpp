// Valid sentences find a rule that the hand-written parser lacks. Mutated ones find a rule that only it has, since it
// then reads further than the generated parser before it reports an error.
#include "lab/compare/search.h"

#include "lab/bison/load.h"
#include "lab/compare/shorten.h"
#include "lab/parse/languages.h"
#include "lab/parse/spelling.h"
#include "support/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::compare {
namespace {

using Words = std::vector<std::string>;

/// Pieces that join with their neighbours into other tokens, or into none, to try the scanners.
constexpr std::array fragments{"\n", "\n", "0",  "0x", "1.", ".", "e", "e-", "p", "f",  "_",    "'", "\"",
                               "\\", "/*", "*/", "//", "{",  "}", "&", "|",  "#", "；", "\xA3", "\r"};

Source text_of(const Words& words) {
    return {"example", fmt::format("{}\n", fmt::join(words, " "))};
}

class DifferenceSearch {
public:
    DifferenceSearch(const BothParsers& parsers, std::uint64_t seed)
        : parsers_(parsers), grammar_(grammar::load_grammar(load(".y"))), maker_(grammar_), random_(seed),
          spellings_(grammar::spellings_of(grammar_, grammar::load_scanner(load(".l")))) {
        for (const grammar::SymbolId token : grammar_.tokens()) {
            if (token != grammar::end_token && token != grammar::error_token) {
                all_words_.push_back(spellings_[token]);
            }
        }
        for (const syntax::TokenName& token : parsers.handwritten.vocabulary.tokens) {
            all_words_.emplace_back(token.alias);
        }
    }

    /// Shortest first.
    std::vector<Words> through_each_rule() {
        return transformed(maker_.shortest_through_each_rule(),
                           [&](const auto& sentence) { return spelled(sentence); });
    }

    Words random_text() {
        constexpr std::size_t most_tokens = 60;
        Words words = spelled(maker_.random(random_, 1 + below(most_tokens)));
        for (std::size_t edits = below(3); edits > 0; --edits) {
            mutate(words);
        }
        return words;
    }

    bool differs(const Words& words) const { return first_difference(text_of(words), parsers_).has_value(); }

    /// If one of the parsers accepts the text, one of them also accepts the shortened text.
    Words shortest_form(const Words& words) const {
        bool is_read_by_one = first_difference(text_of(words), parsers_)->is_read_by_one;
        return shortened(words, [&](const Words& fewer) {
            const std::optional<Difference> found = first_difference(text_of(fewer), parsers_);
            if (!found || (is_read_by_one && !found->is_read_by_one)) {
                return false;
            }
            is_read_by_one = found->is_read_by_one;
            return true;
        });
    }

private:
    Source load(std::string_view suffix) const {
        return Source::load(grammar::scanner_file(parsers_.dialect).replace_extension(suffix));
    }

    std::size_t below(std::size_t limit) { return random_() % limit; }

    Words spelled(const grammar::Sentence& sentence) const {
        return transformed(sentence, [&](grammar::SymbolId token) { return spellings_[token]; });
    }

    void mutate(Words& words) {
        const auto place = words.begin() + below(words.size() + 1);
        const std::string& word = all_words_[below(all_words_.size())];
        switch (place == words.end() ? 0 : below(5)) {
        case 0: words.insert(place, word); break;
        case 1: *place = word; break;
        case 2: words.erase(place); break;
        case 3: *place += "\n"; break;
        default:
            for (std::size_t pieces = 1 + below(3); pieces > 0; --pieces) {
                *place += fragments[below(fragments.size())];
            }
        }
    }

    const BothParsers& parsers_;
    const grammar::Grammar grammar_;
    grammar::SentenceMaker maker_;
    std::mt19937_64 random_;
    const grammar::Spellings spellings_;
    Words all_words_; ///< the tokens of both parsers
};

} // namespace

SearchOutcome search_for_difference(const BothParsers& parsers, std::uint64_t count, std::uint64_t seed) {
    DifferenceSearch search(parsers, seed);
    const std::vector<Words> first = search.through_each_rule();
    for (std::uint64_t tried = 0; tried < count; ++tried) {
        const Words words = tried < first.size() ? first[tried] : search.random_text();
        if (search.differs(words)) {
            return {tried + 1, std::string(text_of(search.shortest_form(words)).text())};
        }
    }
    return {count};
}

} // namespace quadc::lab::compare

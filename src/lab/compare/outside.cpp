// Valid sentences find a rule that the other parser lacks, and mutated ones find a check that it does not make.
#include "lab/compare/outside.h"

#include "lab/common/deadline.h"
#include "lab/compare/shorten.h"
#include "lab/rewrite/descent.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::compare {
namespace {

constexpr double seconds_for_each_text = 5;

/// The texts of a search, as lists of tokens.
class SentenceSupply {
public:
    SentenceSupply(const grammar::Grammar& grammar, std::uint64_t seed)
        : maker_(grammar), random_(seed), tokens_(grammar.used_tokens()), first_(maker_.shortest_through_each_rule()) {
        std::erase_if(tokens_, [](grammar::SymbolId token) { return token <= grammar::error_token; });
        first_.emplace_back();
    }

    grammar::Sentence next() {
        constexpr std::size_t most_tokens = 30;
        if (given_ < first_.size()) {
            return first_[given_++];
        }
        grammar::Sentence sentence =
            below(4) == 0 ? first_[below(first_.size())] : maker_.random(random_, 1 + below(most_tokens));
        std::erase(sentence, grammar::error_token);
        for (std::size_t edits = tokens_.empty() ? 0 : below(3); edits > 0; --edits) {
            mutate(sentence);
        }
        return sentence;
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    void mutate(grammar::Sentence& sentence) {
        const auto place = sentence.begin() + static_cast<std::ptrdiff_t>(below(sentence.size() + 1));
        const grammar::SymbolId token = tokens_[below(tokens_.size())];
        switch (place == sentence.end() ? 0 : below(4)) {
        case 0: sentence.insert(place, token); break;
        case 1: *place = token; break;
        case 2: sentence.erase(place); break;
        default: sentence.erase(place, sentence.end());
        }
    }

    grammar::SentenceMaker maker_;
    std::mt19937_64 random_;
    grammar::Symbols tokens_;
    std::vector<grammar::Sentence> first_;
    std::size_t given_ = 0;
};

/// Nothing for a plain refusal. A shell reports a signal as a status above 128.
std::optional<std::string> failure_of(const ProcessResult& result) {
    if (result.ending == Ending::TimedOut) {
        return fmt::format("does not finish within {} seconds", seconds_for_each_text);
    }
    if (result.ending == Ending::TooMuchOutput) {
        return "prints without end";
    }
    constexpr int last_signal = 31;
    const bool has_crashed =
        result.ending == Ending::Signalled || (result.status > 128 && result.status <= 128 + last_signal);
    return has_crashed ? std::optional<std::string>("crashes") : std::nullopt;
}

std::string indented_lines(std::string_view text) {
    constexpr std::size_t most_lines = 5;
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase(lines, "");
    lines.resize(std::min(lines.size(), most_lines));
    return joined(lines, "", [](std::string_view line) { return "  " + printable(line.substr(0, 200)) + "\n"; });
}

} // namespace

OutsideComparison::OutsideComparison(const grammar::Grammar& grammar, const grammar::Scanner* scanner,
                                     CommandLine command)
    : grammar_(grammar), scanner_(scanner), moves_(grammar), conventions_(conventions_of(grammar)),
      command_(std::move(command)) {}

std::optional<Disagreement> OutsideComparison::compare(const Source& input) const {
    Diagnostics diagnostics;
    const grammar::Tokens tokens =
        scanner_ == nullptr ? tokenize(conventions_, input)
                            : tokenize(grammar_, *scanner_, scan(*scanner_, input.text()), input, diagnostics);
    const bool is_accepted =
        parse_lr({grammar_, input, tokens, diagnostics, nullptr, false}, moves_).root && !diagnostics.has_errors();

    const ProcessResult result = run_captured(command_, {.input = std::string(input.text()),
                                                         .seconds = seconds_for_each_text,
                                                         .output_bytes = std::uint64_t{16} << 20});
    if (result.status == 126 || result.status == 127) {
        throw UsageError(fmt::format("the command cannot be run: {}", printable(trimmed(result.errors))));
    }
    const std::optional<std::string> failure = failure_of(result);
    if (!failure && result.succeeded() == is_accepted) {
        return std::nullopt;
    }
    return Disagreement{std::string(input.text()), is_accepted ? "" : render(diagnostics, input),
                        failure.value_or(is_accepted ? "refuses it" : "accepts it"), result.errors};
}

OutsideSearch OutsideComparison::search(std::uint64_t count, std::uint64_t seed) const {
    const grammar::Spellings spellings =
        scanner_ == nullptr ? spellings_of(grammar_) : spellings_of(grammar_, *scanner_);
    // A text ends with a line end, as a typed one does, unless that would be one more token.
    const std::string ending = std::ranges::count(spellings, "\n") > 0 ? "" : "\n";
    const auto compare_on = [&](const grammar::Sentence& sentence) {
        return compare(Source("example", spell(sentence, spellings) + ending));
    };
    SentenceSupply supply(grammar_, seed);
    std::set<grammar::Sentence> tried;
    // A small language runs out of new texts.
    constexpr int most_repeats = 1000;
    for (int repeats = 0; tried.size() < count && repeats < most_repeats;) {
        const auto [sentence, is_new] = tried.insert(supply.next());
        repeats = is_new ? 0 : repeats + 1;
        if (const std::optional<Disagreement> found = is_new ? compare_on(*sentence) : std::nullopt) {
            const grammar::Deadline deadline(30); // each try is slow if the other parser does not finish
            return {tried.size(), compare_on(shortened(*sentence, [&](const grammar::Sentence& fewer) {
                                      return !deadline.has_passed() && compare_on(fewer).has_value();
                                  })).value_or(*found)};
        }
    }
    return {tried.size()};
}

CommandLine build_descent_parser(const grammar::Grammar& grammar, const TemporaryDirectory& folder) {
    try {
        write_file(folder.path() / "parser.cpp", descent_parser(grammar));
    } catch (const InputError& error) {
        throw InputError(fmt::format(
            "{}\nnote: without --command, the second parser is a recursive-descent parser made from the grammar; "
            "to compare with a parser of your own, add --command ./my_parser\n"
            "note: to run only Bison's parser on a file, use `quadc grammar parse`",
            error.what()));
    }
    const ProcessResult result =
        run_captured({require({"c++", "g++"}), "-o", "parser", "parser.cpp"}, {.directory = folder.path()});
    if (!result.succeeded()) {
        throw InternalError("the recursive-descent parser does not compile:\n" + result.errors);
    }
    return {folder.path() / "parser"};
}

std::string describe(const Disagreement& disagreement) {
    return fmt::format("Bison's parser {} it.\n{}The other parser {}.\n{}",
                       disagreement.bisons_errors.empty() ? "accepts" : "refuses",
                       indented_lines(disagreement.bisons_errors), disagreement.other_verdict,
                       indented_lines(disagreement.other_errors));
}

} // namespace quadc::lab::compare

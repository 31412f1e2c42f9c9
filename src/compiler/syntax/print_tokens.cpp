// Prints tokens.
#include "support/json.h"
#include "support/text.h"
#include "syntax/parse.h"

#include <fmt/format.h>

namespace quadc::syntax {
namespace {

/// Counts columns from the token before, since counting each from the start of a very long line is quadratic.
std::vector<LineColumn> places_of(const std::vector<Token>& tokens, const Source& source) {
    std::vector<LineColumn> places;
    LineColumn place;
    Offset counted = 0;
    for (const Token& token : tokens) {
        if (const int line = source.line_of(token.range.begin); line != place.line) {
            place = {line, 1};
            counted = source.line_start(line);
        }
        place.column +=
            static_cast<int>(std::ranges::count_if(source.text({counted, token.range.begin}), starts_character));
        counted = token.range.begin;
        places.push_back(place);
    }
    return places;
}

} // namespace

std::string print(const std::vector<Token>& tokens, const Vocabulary& vocabulary, const Source& source, Format format,
                  int name_width) {
    const std::vector<LineColumn> places = places_of(tokens, source);
    std::string text;
    Json list = Json::array();
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const auto [kind, range] = tokens[index];
        const auto [line, column] = places[index];
        const std::string spelling = text_of(tokens[index], vocabulary, source);
        if (format == Format::Json) {
            list.push_back({{"kind", vocabulary[kind].name},
                            {"text", spelling},
                            {"line", line},
                            {"column", column},
                            {"begin", range.begin},
                            {"end", range.end}});
        } else {
            text += fmt::format("{:<8} {:<{}} {}\n", fmt::format("{}:{}", line, column), vocabulary[kind].name,
                                name_width, printable(spelling));
        }
    }
    return format == Format::Json ? json_text({{"tokens", std::move(list)}}) : text;
}

} // namespace quadc::syntax

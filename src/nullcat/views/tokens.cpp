// Lists tokens, one to a line or as JSON.
#include "nullcat/syntax/tokens.h"
#include "nullcat/views/views.h"
#include "support/json.h"
#include "support/text.h"

namespace quadc::nullcat {

std::string print_tokens(std::span<const Token> tokens, const Source& source, Format format) {
    std::string text;
    Json list = Json::array();
    LineColumn place;
    Offset counted = 0; // columns are counted on from the token before, so that a long line is read only once
    for (const auto [kind, range] : tokens) {
        if (const int line = source.line_of(range.begin); line != place.line) {
            place = {line, 1};
            counted = source.line_start(line);
        }
        place.column += static_cast<int>(std::ranges::count_if(source.text({counted, range.begin}), starts_character));
        counted = range.begin;
        const std::string_view spelling = token_text({kind, range}, source);
        if (format == Format::Json) {
            list.push_back({{"kind", token_name(kind)},
                            {"text", spelling},
                            {"line", place.line},
                            {"column", place.column},
                            {"begin", range.begin},
                            {"end", range.end}});
        } else {
            text += fmt::format("{:<8} {:<17} {}\n", fmt::format("{}:{}", place.line, place.column), token_name(kind),
                                printable(spelling));
        }
    }
    return format == Format::Json ? json_text({{"tokens", std::move(list)}}) : text;
}

} // namespace quadc::nullcat

// A filter between the scanner and the parser. It applies the rules of MARS or SPIM that a grammar cannot express. For
// example, MARS ignores the rest of some lines, and SPIM adds up numbers as it reads them.
#pragma once

#include "machines/common/macros.h"
#include "machines/mips/assembler.h"

#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

namespace quadc::machines::mips {

/// Makes the token the integer or real number that MARS reads from the text. Returns false if there is none.
bool read_number(Token& token, std::string_view text);

class LineReader {
public:
    LineReader(std::function<Token()> scan, Assembler& assembler);

    /// Every line ends with a newline, the last too. A line is read only after the one before it has been assembled.
    Token next();

private:
    using Line = std::vector<Token>;

    bool read_line();
    bool is_identifier(const Token& token) const;
    bool is_label_at(std::size_t index) const;
    void drop_from(std::size_t index);

    /// Reports an error, and leaves the line empty.
    template <typename... Arguments>
    void refuse(Range place, const Message& message, const Arguments&... arguments) {
        diagnostics_.error(place, message, arguments...);
        drop_from(0);
    }

    // In mars_lines.cpp.
    void join_signs(Line& line);
    void revise_for_mars();
    bool drop_what_mars_ignores(std::size_t head);
    void check_for_mars(std::size_t head);

    // In spim_lines.cpp.
    void revise_for_spim();
    void fold_sums(std::size_t head);
    void check_for_spim(std::size_t head);

    std::function<Token()> scan_;
    Assembler& assembler_;
    Diagnostics& diagnostics_;
    const Dialect dialect_;
    std::optional<MacroExpander> macros_; ///< SPIM has none

    Line line_;
    std::size_t next_ = 0;
    Token end_;
    std::deque<std::string> joined_texts_; ///< of the numbers that have been given their signs
    std::set<std::string_view> warned_of_;
    std::unordered_map<std::string_view, std::uint64_t> constants_; ///< SPIM's "name = value"
};

} // namespace quadc::machines::mips

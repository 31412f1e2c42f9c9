// A filter between the scanner and the parser. In a file for RARS, it expands macros and inserts missing commas, which
// are optional there. So one grammar serves both the GNU style and RARS's.
#pragma once

#include "machines/common/macros.h"
#include "machines/riscv/assembler.h"
#include "machines/riscv/repetition.h"

#include <functional>
#include <vector>

namespace quadc::machines::riscv {

using Scan = std::function<Token()>;

/// Calls `use` with a function that gives the source's tokens one by one. Defined in grammar/code/riscv.l.
void with_scanner(const Source& source, Diagnostics& diagnostics, const std::function<void(const Scan&)>& use);

class TokenStream {
public:
    TokenStream(const Scan& scan, Style style, Diagnostics& diagnostics);

    /// Every line ends with a newline, the last too.
    Token next();

private:
    void read_rars_line();

    Style style_;
    MacroExpander macros_;
    Repeater repeater_;
    std::vector<Token> line_;
    std::size_t next_in_line_ = 0;
};

} // namespace quadc::machines::riscv

// The scanner that Flex generates from grammar/nullcat.l.
#pragma once

#include "syntax/token.h"

#include <string_view>

namespace quadc::nullcat {

/// Its kind is one of the tokens of grammar/nullcat.y.
using syntax::Token;

class Scanner {
public:
    explicit Scanner(std::string_view text);
    ~Scanner();
    Scanner(const Scanner&) = delete;
    Scanner& operator=(const Scanner&) = delete;

    Token next();

private:
    void* flex_ = nullptr;
    Range range_;
};

} // namespace quadc::nullcat

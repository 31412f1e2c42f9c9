// The scanner that Flex generates from grammar/nullcat.l.
#pragma once

#include "support/source.h"

#include <string_view>

namespace quadc::nullcat {

struct Token {
    int kind = 0; ///< one of the tokens of grammar/nullcat.y; 0 is the end of the file
    Range range{};
};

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

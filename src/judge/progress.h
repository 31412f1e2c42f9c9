// Shows on standard error how many cases have been judged.
#pragma once

#include <cstddef>

namespace quadc::judge {

class Progress {
public:
    explicit Progress(std::size_t total) : total_(total) {}
    void count(bool has_failed);

private:
    std::size_t total_;
    std::size_t done_ = 0;
    std::size_t failed_ = 0;
};

} // namespace quadc::judge

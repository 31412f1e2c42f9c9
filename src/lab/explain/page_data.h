// The views' data: one JSON object, whose members page/program_text.js describes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::explain {

class PageData {
public:
    /// Takes JSON text, such as `--emit` prints, and keeps it safe to stand inside a script element.
    void add(std::string_view member, std::string_view json);

    /// Tells the reader of something that the page lacks, and why.
    void leave_out(std::string explanation) { left_out_.push_back(std::move(explanation)); }

    std::string text() const;

private:
    std::string members_;
    std::vector<std::string> left_out_;
};

} // namespace quadc::lab::explain

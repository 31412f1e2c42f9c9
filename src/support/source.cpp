// Loads source text and maps offsets to lines. LF, CRLF and a lone CR each end a line.
#include "support/source.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc {

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text_.starts_with(byte_order_mark)) {
        text_.erase(0, byte_order_mark.size());
    }
    line_starts_.push_back(0);
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        line_starts_.push_back(static_cast<Offset>(at + 1));
    }
    const auto line_feeds = std::ssize(line_starts_);
    for (std::size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
        if (text_[at + 1] != '\n') {
            line_starts_.push_back(static_cast<Offset>(at + 1));
        }
    }
    std::ranges::inplace_merge(line_starts_, line_starts_.begin() + line_feeds);
}

Source Source::load(const std::filesystem::path& path) {
    const std::string name = path == "-" ? "<stdin>" : path.string();
    std::string text = read_file(path, limits::source_bytes + 1);
    if (text.size() > limits::source_bytes) {
        throw InputError(fmt::format("{} is larger than the limit of {} MiB", name, limits::source_bytes >> 20));
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError(fmt::format("{} is saved as UTF-16; save it as UTF-8", name));
    }
    return {name, std::move(text)};
}

int Source::line_of(Offset offset) const {
    return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

LineColumn Source::locate(Offset offset) const {
    const int line = line_of(offset);
    const std::string_view before = text({line_start(line), offset});
    return {line, 1 + static_cast<int>(std::ranges::count_if(before, starts_character))};
}

std::string_view Source::line_text(int line) const {
    const Offset end = line < line_count() ? line_start(line + 1) : static_cast<Offset>(text_.size());
    std::string_view whole = text({line_start(line), end});
    while (whole.ends_with('\n') || whole.ends_with('\r')) {
        whole.remove_suffix(1);
    }
    return whole;
}

} // namespace quadc

// The rules of a Flex scanner may be anybody's, so each token is checked before a parser sees it.
#include "syntax/flex_scanner.h"

#include "support/failure.h"
#include "support/limits.h"
#include "support/source.h"

#include <fmt/format.h>

namespace quadc::syntax {
namespace {

class FlexScanner final : public Scanner {
public:
    FlexScanner(const ScanJob& scan_job, const FlexFunctions& flex) : Scanner(scan_job), flex_(flex) {
        // Flex writes in its buffer, and wants two zero bytes after the text.
        buffer_.reserve(job.source.text().size() + 2);
        buffer_.append(job.source.text()).append(2, '\0');
        scanned_text = {buffer_.data(), job.source.text().size()};
        flex_.create(this, &state_);
        flex_.read_from(buffer_.data(), buffer_.size(), state_);
    }
    ~FlexScanner() override { flex_.destroy(state_); }
    FlexScanner(const FlexScanner&) = delete;
    FlexScanner& operator=(const FlexScanner&) = delete;

private:
    TokenKind match() override {
        const TokenKind kind = flex_.match(state_);
        if (kind < 0 || kind >= job.vocabulary.size()) {
            fail_in_scanner(
                fmt::format("a rule returns {}, which is no token; return a name such as token::PLUS", kind));
        }
        const bool is_empty = kind != end_token && last_match().begin == last_match().end;
        empty_tokens_ = is_empty ? empty_tokens_ + 1 : 0;
        if (empty_tokens_ > limits::nesting) {
            fail_in_scanner("it returns tokens without reading any text; an <<EOF>> rule must return token::YYEOF");
        }
        return kind;
    }

    FlexFunctions flex_;
    std::string buffer_;
    void* state_ = nullptr;
    int empty_tokens_ = 0; ///< in a row
};

} // namespace

std::unique_ptr<Scanner> make_flex_scanner(const ScanJob& job, const FlexFunctions& flex) {
    return std::make_unique<FlexScanner>(job, flex);
}

void fail_in_scanner(std::string_view problem) {
    throw InputError(fmt::format("the scanner in the .l file has failed: {}", problem));
}

} // namespace quadc::syntax

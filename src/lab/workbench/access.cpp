// All the checks use only a request's headers, so a refused body is never read.
#include "lab/workbench/access.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <cstdint>

namespace quadc::lab::workbench {
namespace {

constexpr std::size_t token_bytes = 16;
constexpr std::uint64_t most_request_bytes = std::uint64_t{8} << 20;

/// The time taken does not tell how much of a guess is right.
bool equal_in_constant_time(std::string_view secret, std::string_view guess) {
    unsigned difference = secret.size() == guess.size() ? 0 : 1;
    for (std::size_t index = 0; index < secret.size() && index < guess.size(); ++index) {
        difference |= static_cast<unsigned char>(secret[index] ^ guess[index]);
    }
    return difference == 0;
}

} // namespace

Access::Access() {
    for (const char byte : read_file("/dev/urandom", token_bytes)) {
        token_ += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    }
    if (token_.size() != 2 * token_bytes) {
        throw UsageError("/dev/urandom gives no random bytes");
    }
}

void Access::set_port(int port) {
    host_ = fmt::format("{}:{}", loopback_address, port);
}

std::string Access::address() const {
    return fmt::format("http://{}/?token={}", host_, token_);
}

std::optional<HttpResponse> Access::screen(const HttpRequest& request) const {
    const bool is_from_elsewhere = request.headers.contains("origin") && request.header("origin") != "http://" + host_;
    if (request.header("host") != host_ || is_from_elsewhere ||
        !equal_in_constant_time(token_, request.parameter("token"))) {
        return HttpResponse{403, "Open the whole address that quadc serve printed, with its token.\n"};
    }
    // The size of a body that is compressed, or sent in chunks, is not known until it has been read.
    const bool states_length = request.headers.contains("content-length");
    if (request.headers.contains("transfer-encoding") || request.headers.contains("content-encoding") ||
        (!states_length && request.method != "GET")) {
        return HttpResponse{411, "A request must state its length.\n"};
    }
    if (states_length &&
        number_in<std::uint64_t>(request.header("content-length")).value_or(UINT64_MAX) > most_request_bytes) {
        return HttpResponse{413, fmt::format("A request may have at most {} MiB.\n", most_request_bytes >> 20)};
    }
    return std::nullopt;
}

std::map<std::string, std::string> Access::protective_headers() {
    return {
        {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                                    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
    };
}

} // namespace quadc::lab::workbench

// An HTTP server on the loopback address, in terms that need no library's header.
//
// The server is a shared library of its own, which only `quadc serve` loads. A packaged cpp-httplib brings OpenSSL with
// it, and linking that into quadc would make every other command start more slowly.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace quadc::lab::workbench {

constexpr const char* loopback_address = "127.0.0.1";

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query{};
    std::map<std::string, std::string> headers{}; ///< by names in lower case; repeated ones are joined with commas
    std::string body{};

    /// Both give an empty string if there is none.
    std::string parameter(const std::string& name) const { return query.contains(name) ? query.at(name) : ""; }
    std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

struct HttpResponse {
    int status = 200;
    std::string body{};
    std::string type = "text/plain; charset=utf-8";
    std::map<std::string, std::string> headers{};
};

/// `screen` and `answer` are called from several threads, and must not throw.
struct HttpService {
    int port = 0; ///< 0 for any that is free
    std::map<std::string, std::string> common_headers{};
    std::function<void(int port)> on_listening{};

    /// Sees each request before its body is read, and may refuse it.
    std::function<std::optional<HttpResponse>(const HttpRequest& request)> screen{};
    std::function<HttpResponse(const HttpRequest& request)> answer{};
};

/// The library's only function. It returns only if it cannot listen.
extern "C" void quadc_serve_http(const HttpService& service);

} // namespace quadc::lab::workbench

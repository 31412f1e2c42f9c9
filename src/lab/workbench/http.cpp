// The only file that knows cpp-httplib. It keeps to what version 0.11 and the later ones have in common.
#include "lab/workbench/http.h"

#include <fcntl.h>
#include <httplib.h>
#include <sys/socket.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <utility>

namespace quadc::lab::workbench {
namespace {

/// A browser opens six connections to one server, and a user may have several tabs.
constexpr std::size_t connection_threads = 24;

HttpRequest plain_request(const httplib::Request& request) {
    HttpRequest plain{request.method, request.path, {request.params.begin(), request.params.end()}, {}, request.body};
    for (const auto& header : request.headers) {
        std::string name = header.first;
        std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
        if (const auto [entry, is_first] = plain.headers.try_emplace(name, header.second); !is_first) {
            entry->second += "," + header.second;
        }
    }
    return plain;
}

void fill_response(HttpResponse plain, httplib::Response& response) {
    response.status = plain.status;
    for (const auto& [name, value] : plain.headers) {
        response.set_header(name, value);
    }
    if (plain.body.empty()) {
        return;
    }
    // httplib would compress a plain body, which within one computer takes far longer than sending it.
    const auto body = std::make_shared<std::string>(std::move(plain.body));
    response.set_content_provider(body->size(), plain.type,
                                  [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                      return sink.write(body->data() + offset, length);
                                  });
}

/// In place of httplib's options, which would let a second server share the port.
void prepare_listening_socket(int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

} // namespace

void quadc_serve_http(const HttpService& service) {
    using Handled = httplib::Server::HandlerResponse;
    httplib::Server server;
    server.new_task_queue = [] { return new httplib::ThreadPool(connection_threads); };
    server.set_socket_options(prepare_listening_socket);
    server.set_tcp_nodelay(true);
    server.set_keep_alive_max_count(1); // so that the unread body of a refused request is never taken for a request
    server.set_default_headers({service.common_headers.begin(), service.common_headers.end()});
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        std::optional<HttpResponse> refusal = service.screen(plain_request(request));
        if (refusal) {
            fill_response(std::move(*refusal), response);
        }
        return refusal ? Handled::Handled : Handled::Unhandled;
    });
    const httplib::Server::Handler answer = [&](const httplib::Request& request, httplib::Response& response) {
        fill_response(service.answer(plain_request(request)), response);
    };
    server.Get(".*", answer);
    server.Post(".*", answer);

    int port = service.port;
    if (port == 0) {
        port = server.bind_to_any_port(loopback_address);
    } else if (!server.bind_to_port(loopback_address, port)) {
        return;
    }
    if (port > 0) {
        service.on_listening(port);
        server.listen_after_bind();
    }
}

} // namespace quadc::lab::workbench

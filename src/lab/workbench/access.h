// Who may use the workbench. A grammar's actions are C++ that gets run, so only the user who started it may.
//
// Other users of the computer can reach the port, and the token keeps them out. Other web pages can reach it through
// the owner's browser, and the checks of Host and Origin keep them out too. The token is never put in a cookie, since a
// browser sends cookies to every port of a host.
#pragma once

#include "lab/workbench/http.h"

#include <map>
#include <optional>
#include <string>

namespace quadc::lab::workbench {

class Access {
public:
    /// Draws a new token.
    Access();

    void set_port(int port);
    const std::string& token() const { return token_; }

    /// The address to open, with the token.
    std::string address() const;

    /// The refusal of a request that is not the owner's, or is too large.
    std::optional<HttpResponse> screen(const HttpRequest& request) const;

    /// The headers that keep the page from loading anything from elsewhere, and from telling others its address.
    static std::map<std::string, std::string> protective_headers();

private:
    std::string token_;
    std::string host_;
};

} // namespace quadc::lab::workbench

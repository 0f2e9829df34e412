#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/web/api.hpp"

namespace orbital {

/// Serves the page and `api` until the process ends. Port 0 takes any free one, and `on_ready` is
/// told which.
void serve(Api& api, const std::string& host, int port,
           const std::function<void(int port)>& on_ready);

/// Returns the reason, if any, to refuse a request with these `Host` and `Origin` headers.
/// `own_name` is the address or name that the server listens on.
std::optional<std::string> foreign_request(const std::string& host,
                                           const std::optional<std::string>& origin,
                                           const std::string& own_name);

bool is_loopback(const std::string& name);

}  // namespace orbital

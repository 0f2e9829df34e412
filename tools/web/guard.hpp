#pragma once

#include <optional>
#include <string>

namespace orbital {

/// Returns the reason, if any, to refuse a request with these `Host` and `Origin` headers.
/// `own_name` is the address or name that the server listens on.
std::optional<std::string> foreign_request(const std::string& host,
                                           const std::optional<std::string>& origin,
                                           const std::string& own_name);

bool is_loopback(const std::string& name);

}  // namespace orbital

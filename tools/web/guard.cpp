#include <arpa/inet.h>

#include "core/support/text.hpp"
#include "tools/web/server.hpp"

namespace orbital {
namespace {

bool is_address(int family, const std::string& text) {
  in6_addr parsed{};
  return ::inet_pton(family, text.c_str(), &parsed) == 1;
}

/// The port is left out, since a tunnel may change it.
std::string name_in(const std::string& host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

/// Another site can point its own name at this machine, but it cannot own an address.
bool is_own(const std::string& name, const std::string& own_name) {
  const bool has_brackets = name.starts_with('[') && name.ends_with(']');
  return name == "localhost" || name == lower_case(own_name) || is_address(AF_INET, name) ||
         (has_brackets && is_address(AF_INET6, name.substr(1, name.size() - 2)));
}

}  // namespace

std::optional<std::string> foreign_request(const std::string& host,
                                           const std::optional<std::string>& origin,
                                           const std::string& own_name) {
  if (!is_own(name_in(lower_case(host)), own_name)) {
    return "this server does not answer to the host " + quote(host) + "; use its address";
  }
  if (origin && lower_case(*origin) != "http://" + lower_case(host)) {
    return "this server answers only its own page, not one from " + quote(*origin);
  }
  return std::nullopt;
}

bool is_loopback(const std::string& name) {
  return name == "localhost" || name == "::1" ||
         (name.starts_with("127.") && is_address(AF_INET, name));
}

}  // namespace orbital

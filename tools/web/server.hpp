#pragma once

#include <functional>
#include <string>

#include "tools/web/api.hpp"

namespace orbital {

/// Serves the page and `api` until the process ends. Port 0 takes any free one, and `on_ready` is
/// told which.
void serve(Api& api, const std::string& host, int port,
           const std::function<void(int port)>& on_ready);

}  // namespace orbital

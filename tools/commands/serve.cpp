#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/web/server.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

ExitStatus serve_command(Arguments& arguments) {
  std::vector<std::string> names;
  int port = 8080;
  std::string host = "127.0.0.1";
  std::optional<std::string> runs;
  Compute compute;
  arguments.describe("serve --port 8080");
  arguments.list("MODEL", names, "More runs or checkpoints to offer");
  arguments.integer("--port", port, {0, UINT16_MAX}, "The port (default 8080; 0 takes a free one)");
  arguments.text("--host", "ADDRESS", host,
                 "Where to listen (default 127.0.0.1: this machine only)");
  arguments.text("--runs", "DIR", runs, "The folder of runs to offer (default runs)");
  declare_compute(arguments, compute);
  const bool json = parse_with_json(arguments);

  std::vector<PlayerSpec> models;
  models.reserve(names.size());
  for (const std::string& name : names) models.push_back(resolve_model(name, nullptr, compute));
  if (std::error_code ignored; runs && !std::filesystem::is_directory(*runs, ignored)) {
    throw InputError("--runs " + quote(*runs) + " is not a folder");
  }
  Api api(Catalogue(runs.value_or("runs"), std::move(models), compute), compute);

  serve(api, host, port, [&](int bound) {
    if (!is_loopback(host))
      warn("whoever can reach this address can use the server: it has no login");
    const bool is_ipv6 = host.find(':') != std::string::npos;
    const std::string url = fmt::format("http://{}:{}/", is_ipv6 ? "[" + host + "]" : host, bound);
    print_line(json ? json_line({{"url", url}})
                    : "Open " + url + " in a browser. Ctrl-C stops the server.");
  });
  return Done;
}

}  // namespace orbital

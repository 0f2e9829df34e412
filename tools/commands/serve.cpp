#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/web/guard.hpp"
#include "tools/web/server.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {
namespace {

class Serve final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Play and analyse in a web browser, and read the runs' reports",
                       "serve --port 8080");
    arguments.positional("MODEL", Arguments::Count::Any, "More runs or checkpoints to offer",
                         [this](const std::string& value) { models_.push_back(value); });
    arguments.integer("--port", port_, {0, UINT16_MAX},
                      "The port (default 8080; 0 takes a free one)");
    arguments.text("--host", "ADDRESS", host_,
                   "Where to listen (default 127.0.0.1: this machine only)");
    arguments.text("--runs", "DIR", runs_, "The folder of runs to offer (default runs)");
    declare_compute(arguments, compute_);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    std::vector<PlayerSpec> models;
    models.reserve(models_.size());
    for (const std::string& name : models_)
      models.push_back(resolve_model(name, nullptr, compute_));
    if (std::error_code ignored; runs_ && !std::filesystem::is_directory(*runs_, ignored)) {
      throw InputError("--runs " + quote(*runs_) + " is not a folder");
    }
    Api api(Catalogue(runs_.value_or("runs"), std::move(models), compute_), compute_);

    serve(api, host_, port_, [this](int port) {
      if (!is_loopback(host_))
        warn("whoever can reach this address can use the server: it has no login");
      const bool is_ipv6 = host_.find(':') != std::string::npos;
      const std::string url =
          fmt::format("http://{}:{}/", is_ipv6 ? "[" + host_ + "]" : host_, port);
      print_line(json_ ? json_line({{"url", url}})
                       : "Open " + url + " in a browser. Ctrl-C stops the server.");
    });
    return Done;
  }

 private:
  std::vector<std::string> models_;
  int port_ = 8080;
  std::string host_ = "127.0.0.1";
  std::optional<std::string> runs_;
  Compute compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer serve_command() { return std::make_unique<Serve>(); }

}  // namespace orbital

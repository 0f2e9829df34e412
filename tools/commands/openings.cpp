#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "training/choose_openings.hpp"

namespace orbital {
namespace {

class OpeningsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Write different openings whose result is most in doubt",
                       "openings runs/neutron --count 200 --out book.jsonl");
    arguments.positional(
        "PLAYER", Arguments::Count::Optional,
        "The model that judges them, or mcts (default: best, if the game has a model)",
        Arguments::store_in(request_.judge));
    arguments.integer("--count", request_.count, {1, 1'000'000}, "How many (default 100)");
    arguments.text("--out", "FILE", request_.out, "Write them here, not to standard output");
    declare_position(arguments, request_.position);
    declare_compute(arguments, request_.compute);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    if (json_ && !request_.out)
      throw InputError("--json and the openings would both print: give --out a file");
    return print_result(choose_openings(request_), json_, [](const OpeningsResult& result) {
      return result.file
                 ? fmt::format("wrote {} openings to {}\n", result.count, printable(*result.file))
                 : result.lines;
    });
  }

 private:
  OpeningsRequest request_;
  bool json_ = false;
};

}  // namespace

CommandPointer openings_command() { return std::make_unique<OpeningsCommand>(); }

}  // namespace orbital

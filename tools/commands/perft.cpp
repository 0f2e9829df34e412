#include "core/checks/perft.hpp"

#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

class Perft final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Count the sequences of legal steps", "perft --game neutron --depth 6");
    arguments.integer("--depth", depth_, {1, 64}, "The longest sequences to count (required)");
    declare_position(arguments, position_);
    declare_threads(arguments, threads_);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    if (!depth_) throw InputError("perft needs --depth N, such as --depth 4");
    const State state = position_.state();
    const std::vector<std::uint64_t> nodes = perft(state, *depth_, threads_);
    TextTable table({"depth", "sequences"}, ">>");
    for (int i = 0; i < *depth_; ++i) table.add({std::to_string(i + 1), std::to_string(nodes[i])});
    print(json_
              ? json_line(
                    {{"game", state.game().name()}, {"position", state.text()}, {"nodes", nodes}}) +
                    '\n'
              : table.str());
    return Done;
  }

 private:
  std::optional<int> depth_;
  PositionRequest position_;
  int threads_ = available_threads();
  bool json_ = false;
};

}  // namespace

CommandPointer perft_command() { return std::make_unique<Perft>(); }

}  // namespace orbital

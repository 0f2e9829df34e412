#include "core/checks/perft.hpp"

#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {

ExitStatus perft_command(Arguments& arguments) {
  std::optional<int> depth;
  PositionRequest position;
  int threads = available_threads();
  arguments.describe("perft --game neutron --depth 6");
  arguments.integer("--depth", depth, {1, 64}, "The longest sequences to count (required)");
  declare_position(arguments, position);
  declare_threads(arguments, threads);
  const bool json = parse_with_json(arguments);

  if (!depth) throw InputError("perft needs --depth N, such as --depth 4");
  const State state = position.state();
  const std::vector<std::uint64_t> nodes = perft(state, *depth, threads);
  TextTable table({"depth", "sequences"}, ">>");
  for (int i = 0; i < *depth; ++i) table.add({std::to_string(i + 1), std::to_string(nodes[i])});
  print(json ? json_line(
                   {{"game", state.game().name()}, {"position", state.text()}, {"nodes", nodes}}) +
                   '\n'
             : table.str());
  return Done;
}

}  // namespace orbital

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "training/choose_openings.hpp"

namespace orbital {

ExitStatus openings_command(Arguments& arguments) {
  OpeningsRequest request;
  arguments.describe("openings runs/neutron --count 200 --out book.jsonl");
  arguments.optional(
      "PLAYER", request.judge,
      "The model that judges them, or mcts (default: best, if the game has a model)");
  arguments.integer("--count", request.count, {1, 1'000'000}, "How many (default 100)");
  arguments.text("--out", "FILE", request.out, "Write them here, not to standard output");
  declare_position(arguments, request.position);
  declare_compute(arguments, request.compute);
  const bool json = parse_with_json(arguments);

  if (json && !request.out)
    throw InputError("--json and the openings would both print: give --out a file");
  return print_result(choose_openings(request), json, [](const OpeningsResult& result) {
    return result.file
               ? fmt::format("wrote {} openings to {}\n", result.count, printable(*result.file))
               : result.lines;
  });
}

}  // namespace orbital

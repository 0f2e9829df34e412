#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/model_files.hpp"

namespace orbital {
namespace {

std::string model_view(const Json& model) {
  const auto text_of = [](const Json& value) {
    return value.is_string() ? value.get<std::string>() : json_line(value);
  };
  std::string text;
  for (const auto& [key, value] : model.items()) {
    if (key != "layers") text += fmt::format("{:<17} {}\n", key, printable(text_of(value)));
  }
  if (!model.contains("layers")) return text;
  TextTable table({"layer", "channels", "parameters", "computes"}, "<>><");
  for (const Json& layer : model["layers"])
    table.add({layer["name"], text_of(layer["channels"]), text_of(layer["parameters"]),
               layer["computes"]});
  return text + '\n' + table.str();
}

}  // namespace

ExitStatus inspect_command(Arguments& arguments) {
  ModelRequest request;
  arguments.describe("inspect runs/neutron");
  arguments.required("PLAYER", request.player, "A run, a checkpoint or best");
  declare_game(arguments, request.game_name);
  declare_compute(arguments, request.compute);
  const bool json = parse_with_json(arguments);

  const Json model = inspect_model(request);
  print(json ? json_line(model) + '\n' : model_view(model));
  return Done;
}

}  // namespace orbital

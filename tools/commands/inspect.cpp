#include <fmt/format.h>

#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/arena/best_model.hpp"

namespace orbital {
namespace {

std::string operation_of(const Architecture& architecture, const Layer& layer) {
  const auto name = [&](int tensor) {
    return tensor == 0 ? "input" : architecture.layers()[tensor - 1].name;
  };
  const std::array<std::string, 3> kinds{fmt::format("conv{0}x{0}", layer.kernel), "dense", "pool"};
  std::string text = fmt::format("{}({})", kinds[static_cast<int>(layer.kind)], name(layer.input));
  if (layer.add) text += " + " + name(*layer.add);
  if (layer.squared) return fmt::format("clamp({}, 0, {})^2", text, kSquaredClip);
  return layer.relu ? "relu(" + text + ")" : text;
}

class Inspect final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Describe a model", "inspect runs/neutron");
    arguments.positional("PLAYER", Arguments::Count::One, "A run, a checkpoint or best",
                         Arguments::store_in(player_));
    position_.declare_game(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const PlayerSpec spec = named_model(player_, position_.game_or(nullptr), compute_);
    const Model& model = *spec.model;
    const Architecture& architecture = model.architecture;
    const Layout& layout = architecture.layout();
    Json json{{"file", spec.model_file.empty() ? Json() : Json(spec.model_file.string())},
              {"game", model.game->name()},
              {"encoding_version", model.game->info().encoding_version},
              {"kind", network_kind_names()[static_cast<int>(model.size.kind)]},
              {"blocks", model.size.blocks},
              {"channels", model.size.channels},
              {"pooling", model.size.pooling},
              {"activation", activation_names()[static_cast<int>(model.size.activation)]},
              {"parameters", architecture.parameter_count()},
              {"multiply_adds", architecture.multiply_adds()},
              {"int8_error", json_number(model.quantisation.error)},
              {"input_shape", {layout.plane_count(), layout.rows, layout.columns}},
              {"input_planes", layout.planes},
              {"actions", layout.actions()}};
    std::string text;
    for (const auto& [key, value] : json.items()) {
      text +=
          fmt::format("{:<17} {}\n", key,
                      printable(value.is_string() ? value.get<std::string>() : json_line(value)));
    }

    TextTable table({"layer", "channels", "parameters", "computes"}, "<>><");
    for (int i = 0; i < architecture.layer_count(); ++i) {
      const Layer& layer = architecture.layers()[i];
      const std::size_t parameters = architecture.slot(i).end - architecture.slot(i).weights;
      const std::string operation = operation_of(architecture, layer);
      json["layers"].push_back({{"name", layer.name},
                                {"channels", layer.channels},
                                {"parameters", parameters},
                                {"computes", operation}});
      table.add(
          {layer.name, std::to_string(layer.channels), std::to_string(parameters), operation});
    }
    print(json_ ? json_line(json) + '\n' : text + '\n' + table.str());
    return Done;
  }

 private:
  std::string player_;
  PositionOptions position_;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace orbital

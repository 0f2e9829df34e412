#include "training/check_device.hpp"

#include <algorithm>

#include "core/registry.hpp"
#include "core/support/machine.hpp"
#include "nn/inference/inference.hpp"
#include "training/run/build_stamp.hpp"

namespace orbital {
namespace {

Json speeds_json(const Throughput& speeds) {
  return {{"evaluations_per_second", speeds.evaluations_each_second},
          {"learned_per_second", speeds.learned_each_second}};
}

}  // namespace

bool DeviceCheck::passes() const {
  return std::ranges::all_of(comparisons, &DeviceComparison::passes);
}

Json DeviceCheck::json() const {
  Json json{{"passed", passes()}};
  for (const auto& [key, value] : setting) json[key] = value;
  for (const DeviceComparison& comparison : comparisons) {
    Json entry{{"kind", network_kind_names()[static_cast<int>(comparison.network.kind)]},
               {"passed", comparison.passes()},
               {"error", comparison.error.empty() ? Json() : Json(comparison.error)},
               {"on_cpu", speeds_json(comparison.on_cpu)},
               {"on_device", speeds_json(comparison.on_device)}};
    for (const Deviation& deviation : comparison.deviations)
      entry[deviation.what] = {{"error", deviation.found}, {"allowed", deviation.allowed}};
    json["networks"].push_back(entry);
  }
  return json;
}

DeviceCheck check_device(const DeviceCheckRequest& request) {
  const Game& game = find_game(request.game);
  DeviceCheck check{{{"device", request.compute.device},
                     {"version", build_stamp().version},
                     {"commit", build_stamp().commit},
                     {"libtorch", torch_inference().version},
                     {"libtorch_build", torch_inference().build()},
                     {"cpu", cpu_name()},
                     {"game", game.name()}}};
  constexpr Activation kSquared = Activation::Squared;
  for (const NetworkSize& network : {NetworkSize{NetworkKind::Conv, 2, 32, 2, kSquared},
                                     {NetworkKind::Depthwise, 2, 32, 2, kSquared, 1},
                                     {NetworkKind::Dense, 2, 128, 0, kSquared, 1, true}}) {
    check.comparisons.push_back(
        compare_with_cpu(game, network, {}, request.compute, request.seconds));
  }
  return check;
}

}  // namespace orbital

#include "training/data/recorded_games.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/record.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

float weight_of(const Json& number) {
  if (number.is_number() && number.get<double>() >= 0 && number.get<double>() < 1e30)
    return number.get<float>();
  throw InputError("a target must be a number from 0 up, not " + quote(json_line(number)));
}

/// So visit counts serve as well as probabilities.
void normalise(std::span<float> weights) {
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  if (total == 0) throw InputError("a target is all zero");
  for (float& weight : weights) weight /= total;
}

std::size_t place_of(const ActionList& legal, Action action) {
  return std::ranges::find(legal, action) - legal.begin();
}

StepTargets read_targets(const Json& entry, const State& state) {
  const Json* policy = find_field(entry, "policy");
  if (policy == nullptr || !policy->is_object())
    throw InputError(R"(a target needs a "policy" by step)");
  const ActionList legal = state.legal_actions();
  StepTargets targets{std::vector<float>(legal.size()), std::nullopt};
  int next = 0;
  for (const auto& [name, weight] : policy->items()) {
    // Orbital writes them in this order, which spares a look at every other step.
    const bool is_next = next < legal.size() && state.step_name(legal[next]) == name;
    targets.policy[is_next ? next++ : place_of(legal, parse_step(state, name))] = weight_of(weight);
  }
  normalise(targets.policy);
  if (const Json* wdl = find_field(entry, "wdl")) {
    if (!wdl->is_array() || wdl->size() != 3) throw InputError(R"("wdl" must be three numbers)");
    std::array shares{weight_of((*wdl)[0]), weight_of((*wdl)[1]), weight_of((*wdl)[2])};
    normalise(shares);
    targets.value = for_white({shares[0], shares[1], shares[2]}, state.to_move());
  }
  return targets;
}

StepTargets step_as_target(const State& state, Action played) {
  const ActionList legal = state.legal_actions();
  StepTargets targets{std::vector<float>(legal.size()), std::nullopt};
  targets.policy.at(place_of(legal, played)) = 1;
  return targets;
}

}  // namespace

SelfPlayGame game_to_learn(const Json& record, const Game* fallback) {
  SelfPlayGame game{read_state(record, fallback), {}};
  game.adjudicated = recorded_result(record, game.state);
  const int steps = game.state.steps();
  if (steps == 0) throw InputError("the game has no steps");
  const Json* targets = find_field(record, "targets");
  if (targets != nullptr && (!targets->is_array() || std::ssize(*targets) != steps)) {
    throw InputError(fmt::format(R"("targets" needs an entry for each of the {} steps)", steps));
  }
  // Nobody chose the steps of a tournament's opening.
  const Json* match = find_field(record, "tournament");
  const Json* opening =
      match != nullptr && match->is_object() ? find_field(*match, "opening_steps") : nullptr;
  const std::int64_t given =
      opening != nullptr && opening->is_number_integer() ? opening->get<std::int64_t>() : 0;

  const std::vector<Action> actions = played_actions(game.state);
  game.state.rewind(0);
  game.targets.resize(steps);
  for (int step = 0; step < steps; game.state.play(actions[step++])) {
    if (step < given || (targets != nullptr && (*targets)[step].is_null())) continue;
    try {
      game.targets[step] = targets != nullptr ? read_targets((*targets)[step], game.state)
                                              : step_as_target(game.state, actions[step]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("step {}: {}", step + 1, error.what()));
    }
  }
  return game;
}

}  // namespace orbital

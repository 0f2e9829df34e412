#include "training/loop/memory_limit.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "training/config/automatic.hpp"
#include "training/data/samples.hpp"

namespace orbital {
namespace {

/// Counts the weights, the optimiser's two moments, and their copies in the checkpoint and state.
constexpr double kParameterCopies = 12;

struct Need {
  double bytes;
  const char* keys;
};

}  // namespace

void expect_fits_in_memory(const Config& config, int threads, std::uint64_t free_bytes) {
  const Game& game = find_game(config.game);
  const Architecture network = residual_network(game, config.network);
  double activations = 0;
  for (int tensor = 0; tensor <= network.layer_count(); ++tensor) {
    activations += network.shape(tensor).size();
  }
  const GameSize size = size_of_random_games(game);
  const double sample = Samples(game.layout()).bytes_each(size.legal_steps);
  const auto parameters = static_cast<double>(network.parameter_count());
  // A generation is held three times while its games are merged and written.
  const std::array<Need, 4> needs{{
      {sizeof(float) * parameters * (kParameterCopies + 3.0 * threads),
       "network.blocks or network.channels"},
      {sizeof(float) * activations * 2 * config.learner.batch_size, "learner.batch_size"},
      {sample * config.replay_window, "replay.window"},
      {3 * sample * size.steps * config.selfplay.games / (1 - config.selfplay.restarts),
       "selfplay.games"},
  }};
  double total = 0;
  for (const Need& need : needs) total += need.bytes;
  if (total <= static_cast<double>(free_bytes)) return;
  constexpr double kGigabyte = 1e9;
  throw InputError(
      fmt::format("this config needs about {:.1f} GB of memory, but {:.1f} GB is free; lower {}",
                  total / kGigabyte, static_cast<double>(free_bytes) / kGigabyte,
                  std::ranges::max(needs, {}, &Need::bytes).keys));
}

}  // namespace orbital

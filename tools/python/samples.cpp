// These bindings give Python training samples as arrays.

#include "nn/checkpoint.hpp"
#include "tools/python/bindings.hpp"
#include "training/data/replay.hpp"
#include "training/play_itself.hpp"
#include "training/run/run_paths.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital::python {
namespace {

/// `groups` has a number for each sample, and becomes the column `group_name`.
py::dict arrays_of(const Samples& samples, const Game& game, const char* group_name,
                   const std::vector<std::int32_t>& groups) {
  const Layout& layout = game.layout();
  const auto count = static_cast<py::ssize_t>(samples.size());
  const py::ssize_t actions = layout.actions();
  const auto zeros = [](const auto& shape) {
    return Floats(py::module_::import("numpy").attr("zeros")(shape, "float32"));
  };
  Floats observation = zeros(observations_shape(layout, count));
  Floats policy = zeros(std::array{count, actions});
  Floats wdl = zeros(std::array<py::ssize_t, 2>{count, 3});
  Floats margin = zeros(std::array<py::ssize_t, 2>{count, layout.has_margin() ? 1 : 0});
  py::array_t<bool> mask({count, actions});
  long_call([&] {
    std::vector<float> legal;
    for (py::ssize_t i = 0; i < count; ++i) {
      const auto row = [&](Floats& array) {
        return std::span(array.mutable_data() + i * (array.size() / count), array.size() / count);
      };
      legal.assign(actions, 0);
      write_row(samples, i, game.symmetries()[0],
                {row(observation), legal, row(policy), row(wdl), row(margin)});
      std::ranges::transform(legal, mask.mutable_data() + i * actions,
                             [](float mark) { return mark > 0; });
    }
  });
  py::dict all(py::arg("observation") = observation, py::arg("legal_action_mask") = mask,
               py::arg("policy") = policy, py::arg("wdl") = wdl);
  if (layout.has_margin())
    all["margin"] = margin.attr("reshape")(count) * py::float_(layout.margin_range);
  all[group_name] = py::array_t<std::int32_t>(count, groups.data());
  return all;
}

py::dict self_play_arrays(const PlayerChoice& player, const Game& game, std::int64_t games,
                          std::int64_t seed, std::optional<int> threads, std::int64_t memory_mb,
                          int opening_steps, double explore, double lambda) {
  const Compute compute{seed, threads.value_or(available_threads()), "cpu", memory_mb};
  SampledGames played{Samples(game.layout())};
  long_call([&] {
    played = sample_games(player, game,
                          {.games = games, .opening_steps = opening_steps, .explore = explore},
                          lambda, compute);
  });

  std::vector<std::int32_t> numbers;
  std::int64_t simulations = 0;
  for (std::int32_t number = 0; const GameFacts& facts : played.games) {
    numbers.insert(numbers.end(), facts.samples, number++);
    simulations += facts.simulations;
  }
  py::dict all = arrays_of(played.samples, game, "game", numbers);
  return py::dict(py::arg("arrays") = all, py::arg("simulations") = simulations);
}

py::dict run_arrays(const std::string& folder) {
  const RunPaths run(folder);
  const std::vector<int> generations = run.samples().generations();
  if (generations.empty()) throw InputError(quote(folder) + " is no run with samples");
  const Game& game = *peek_checkpoint(run.best()).game;
  Samples all(game.layout());
  std::vector<std::int32_t> numbers;
  long_call([&] {
    for (const int generation : generations) {
      const Samples part =
          Samples::from_bytes(read_file(run.samples()[generation], SIZE_MAX / 2), game.layout());
      all.append(part, 0, part.size());
      numbers.resize(all.size(), generation);
    }
  });
  return arrays_of(all, game, "generation", numbers);
}

}  // namespace

void bind_samples(py::module_& module) {
  module.def("self_play", self_play_arrays);
  module.def("run_samples", run_arrays);
}

}  // namespace orbital::python

// These bindings give Python training samples as arrays.

#include "nn/checkpoint.hpp"
#include "tools/python/bindings.hpp"
#include "training/play_itself.hpp"
#include "training/run/run_paths.hpp"

namespace orbital::python {
namespace {

/// A column is one of the arrays, with a row for each sample.
template <class Number>
class Column {
 public:
  /// The array starts with zeros. `shape` is that of one row.
  Column(py::dict& all, const char* name, py::ssize_t rows, std::vector<py::ssize_t> shape = {}) {
    for (const py::ssize_t extent : shape) width_ *= extent;
    shape.insert(shape.begin(), rows);
    py::array_t<Number> array =
        py::module_::import("numpy").attr("zeros")(shape, py::dtype::of<Number>());
    data_ = array.mutable_data();
    all[name] = array;
  }

  std::span<Number> operator[](std::size_t row) const { return {data_ + row * width_, width_}; }

 private:
  std::size_t width_ = 1;
  Number* data_;
};

/// `groups` has a number for each sample.
py::dict unturned_arrays(const Samples& samples, const Game& game, const char* group_name,
                         const std::vector<int>& groups) {
  std::vector<DrawnSample> rows(samples.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i] = {&samples, i, game.symmetries().data(), groups[i]};
  return sample_arrays(game, rows, group_name);
}

py::dict self_play_arrays(const PlayerChoice& player, const Game& game, const py::list& overrides,
                          std::int64_t seed, std::optional<int> threads, std::int64_t memory_mb) {
  const Compute compute{seed, threads.value_or(available_threads()), "cpu", memory_mb};
  std::vector<Override> keys;
  for (const py::handle given : overrides) add_overrides(given, keys);
  SampledGames played{Samples(game.layout())};
  long_call([&] { played = sample_games(player, game, keys, compute); });

  std::vector<int> numbers;
  std::int64_t simulations = 0;
  for (int number = 0; const GameFacts& facts : played.games) {
    numbers.insert(numbers.end(), facts.samples, number++);
    simulations += facts.simulations;
  }
  py::dict all = unturned_arrays(played.samples, game, "game", numbers);
  return py::dict(py::arg("arrays") = all, py::arg("simulations") = simulations);
}

py::dict run_arrays(const std::string& folder) {
  const RunPaths run(folder);
  const std::vector<int> generations = run.samples().generations();
  if (generations.empty()) throw InputError(quote(folder) + " is no run with samples");
  const Game& game = *peek_checkpoint(run.best()).game;
  Samples all(game.layout());
  std::vector<int> numbers;
  long_call([&] {
    for (const int generation : generations) {
      const Samples part =
          Samples::from_bytes(read_file(run.samples()[generation], SIZE_MAX / 2), game.layout());
      all.append(part, 0, part.size());
      numbers.resize(all.size(), generation);
    }
  });
  return unturned_arrays(all, game, "generation", numbers);
}

}  // namespace

py::dict sample_arrays(const Game& game, std::span<const DrawnSample> rows,
                       const char* group_name) {
  const Layout& layout = game.layout();
  const py::ssize_t count = std::ssize(rows);
  py::dict all;
  const Column<float> observation(all, "observation", count,
                                  {layout.plane_count(), layout.rows, layout.columns});
  const Column<bool> mask(all, "legal_action_mask", count, {layout.actions()});
  const Column<float> policy(all, "policy", count, {layout.actions()});
  const Column<float> wdl(all, "wdl", count, {3});
  const Column<float> margin(all, "margin", count);
  const Column<float> cells(all, "cells", count,
                            {layout.cell_target_count(), layout.rows, layout.columns});
  const Column<float> result(all, "result", count);
  const Column<float> search_wdl(all, "search_wdl", count, {3});
  const Column<float> step_values(all, "q", count, {layout.actions()});
  const Column<std::int32_t> action(all, "action", count);
  const Column<std::int32_t> step(all, "step", count);
  const Column<std::int32_t> to_move(all, "to_move", count);
  const Column<std::int32_t> group(all, group_name, count);

  std::vector<float> legal(layout.actions());
  Example example;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [samples, index, symmetry, number] = rows[i];
    write_example(rows[i], example);
    example.write({observation[i], legal, policy[i], wdl[i],
                   margin[i].first(layout.has_margin() ? 1 : 0), cells[i]});
    margin[i][0] *= static_cast<float>(layout.margin_range);
    std::ranges::fill(step_values[i], NAN);
    for (std::size_t choice = 0; const Samples::Choice each : samples->choices(index)) {
      mask[i][symmetry->actions[each.action]] = true;
      step_values[i][symmetry->actions[each.action]] = samples->step_value(index, choice++);
    }
    const Samples::Origin& origin = samples->origin(index);
    const auto [win, draw, loss] = origin.search_wdl;
    std::ranges::copy(std::array{win, draw, loss}, search_wdl[i].begin());
    result[i][0] = origin.result;
    action[i][0] = origin.action < 0 ? -1 : symmetry->actions[origin.action];
    step[i][0] = origin.step;
    to_move[i][0] = origin.to_move;
    group[i][0] = number;
  }
  if (!layout.has_margin()) all.attr("pop")("margin");
  if (layout.cell_target_count() == 0) all.attr("pop")("cells");
  return all;
}

void bind_samples(py::module_& module) {
  module.def("self_play", self_play_arrays);
  module.def("run_samples", run_arrays);
}

}  // namespace orbital::python

// orbital/player.py builds on these bindings.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/notation.hpp"
#include "core/support/output_file.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/ties.hpp"
#include "tools/python/bindings.hpp"
#include "training/analyse.hpp"
#include "training/players/player_name.hpp"

namespace orbital::python {
namespace {

/// Without a game, `best` stays a name.
PlayerChoice named_player(const std::string& text, const Game* game) {
  PlayerChoice choice = text;
  long_call([&] {
    if (game == nullptr && PlayerName(text).kind == "best") return check_player_name(text);
    const PlayerSpec spec = resolve(text, game, {});
    if (game != nullptr && spec.model()) expect_fits(*spec.model(), *game);
    choice = spec;
  });
  return choice;
}

/// Returns a model's checkpoint, name and options, with no file name, or None for another player.
py::object as_checkpoint(const PlayerSpec& spec) {
  if (!spec.model()) return py::none();
  return py::make_tuple(py::bytes(checkpoint_bytes(*spec.model())), spec.name, spec.settings);
}

PlayerSpec checkpoint_player(const std::string& checkpoint, const std::string& name,
                             const std::string& options) {
  // A comma follows each option, even the last.
  PlayerSpec spec =
      network_player(PlayerName("model:" + options.substr(0, options.rfind(','))),
                     OwnNetwork{std::make_shared<Model>(parse_checkpoint(checkpoint, name))});
  spec.name = name;

  return spec;
}

/// `text` is a name, and after a colon a model's options.
PlayerSpec function_player(const Game& game, const py::object& function, const std::string& text,
                           int batch, bool is_cached) {
  PlayerSpec spec =
      network_player(PlayerName(text),
                     ForeignNetwork{&game, function_evaluators(game, function, batch), is_cached});
  if (spec.search().backend) throw InputError("a function has no backend=");

  return spec;
}

ForeignNetwork& function_of(PlayerSpec& spec) {
  return std::get<ForeignNetwork>(std::get<TreeSearch>(spec.kind).evaluator);
}

/// Three decimals leave out the noise of another order of summing.
std::string answers_in_fixed_positions(const ForeignNetwork& network) {
  std::vector<float> answers;
  long_call([&] { answers = fixed_answers(*network.game, network.evaluators); });
  return fmt::format(" {:.3f}", fmt::join(answers, " "));
}

/// Lets a file of games tell a function from one with other weights.
PlayerSpec identified(PlayerSpec spec) {
  if (!spec.is<ForeignNetwork>()) return spec;
  ForeignNetwork& network = function_of(spec);
  network.answers_checksum = fmt::format("{:016x}", checksum(answers_in_fixed_positions(network)));

  return spec;
}

/// A cache would repeat the first answer of a function that has randomness.
PlayerSpec cached_unless_random(PlayerSpec spec) {
  ForeignNetwork& network = function_of(spec);
  const std::string first = answers_in_fixed_positions(network);
  network.is_cached = answers_in_fixed_positions(network) == first;
  return spec;
}

/// A session keeps a player's weights, tree or process from one position to the next.
class Session {
 public:
  Session(PlayerChoice player, const Game& game, int threads)
      : choice_(std::move(player)), game_(game), threads_(threads) {}

  using Limit = std::optional<std::int64_t>;
  /// Holds the tree's depth, the lines, the only steps, the simulations and the milliseconds.
  using Question = std::tuple<int, int, std::vector<std::string>, Limit, Limit>;

  py::object analyse(const State& given, const Question& question) {
    const State state = of_own_game(given);
    Analysis analysis;
    alone([&] {
      if (std::exchange(question_, question) != question || !analyst_) {
        const auto& [tree_depth, lines, only, simulations, milliseconds] = question;
        PlayerSpec spec = ready();
        set_limits(spec, simulations, milliseconds);
        analyst_ = analyst_factory(spec, game_, Compute().resources(1), 1,
                                   {tree_depth, lines, only})(threads_);
      }
      analysis = analyst_(state);
    });
    return from_json(AnalyseResult{state, analysis}.json());
  }

  Action step(const State& given, std::uint64_t seed) {
    const State state = of_own_game(given);
    expect_decision(state);
    Action action = 0;
    alone([&] {
      if (!player_) player_ = player_factory(ready(), game_, Compute().resources(1))();
      player_->new_game(seed);
      action = player_->choose(state);
    });
    return action;
  }

 private:
  State of_own_game(const State& state) const {
    if (&state.game() != &game_)
      throw InputError("the state is of " + state.game().name() + ", not of " + game_.name());
    return state;
  }

  PlayerSpec ready() {
    PlayerSpec spec = resolve(choice_, &game_, {});
    // The function's weights may change between two calls.
    if (spec.is<ForeignNetwork>()) function_of(spec).is_cached = false;
    choice_ = spec;
    return spec;
  }

  void alone(const std::function<void()>& work) {
    if (is_busy_.exchange(true))
      throw InputError("this player is thinking already; give each thread a player of its own");
    try {
      long_call(work);
    } catch (...) {
      analyst_ = nullptr;
      player_.reset();
      is_busy_ = false;
      throw;
    }
    is_busy_ = false;
  }

  PlayerChoice choice_;
  const Game& game_;
  int threads_;
  std::atomic<bool> is_busy_ = false;
  Analyst analyst_;
  Question question_;
  std::unique_ptr<Player> player_;
};

const Model& model_of(const PlayerSpec& spec) {
  if (!spec.model()) throw InputError(quote(spec.name) + " has no weights that Orbital holds");
  return *spec.model();
}

const Model& layers_of(const PlayerSpec& spec) {
  expect_layers(model_of(spec), "access to the weights");
  return model_of(spec);
}

py::dict weights(const PlayerSpec& spec) {
  const Model& model = layers_of(spec);
  py::dict all;
  for (const NamedTensor& tensor : model.architecture.tensors())
    all[tensor.name.c_str()] = Floats(tensor.shape, &model.parameters[tensor.first]);
  return all;
}

PlayerSpec with_weights(PlayerSpec spec, const NamedArrays& given) {
  auto model = std::make_shared<Model>(layers_of(spec));
  set_parameters(*model, given);
  long_call([&] { calibrate_on_random_games(*model, 1, available_threads()); });
  std::get<TreeSearch>(spec.kind).evaluator = OwnNetwork{model};
  return spec;
}

Json pattern_plan(const Architecture& network) {
  const Patterns& patterns = network.patterns();
  const PatternIndex& index = network.pattern_index();
  if (index.rows() == 0) return nullptr;
  return {{"planes", patterns.planes},
          {"symmetries", patterns.group.size()},
          {"cells", index.cells()},
          {"first_rows", index.spread_first_rows(patterns.group.size())},
          {"channel_sources", patterns.group.sources(patterns.channels)}};
}

py::object architecture(const PlayerSpec& spec) {
  const Architecture& network = layers_of(spec).architecture;
  return from_json({{"layers", layers_json(network)},
                    {"patterns", pattern_plan(network)},
                    {"squared_clip", kSquaredClip},
                    {"policy", network.policy()},
                    {"value", network.value()},
                    {"margin", or_null(network.heads().margin)},
                    {"cells", or_null(network.heads().cells)},
                    {"wraps", network.layout().wraps}});
}

}  // namespace

void set_parameters(Model& model, const NamedArrays& given) {
  NamedArrays left = given;
  for (const auto& [name, shape, first, end] : model.architecture.tensors()) {
    if (left.erase(name) == 0) throw InputError("the weights lack " + name);
    const Floats values = floats_of(given.at(name), name);
    expect_shape(values, {shape.begin(), shape.end()}, name);
    const std::span<const float> all(values.data(), values.size());
    if (!std::ranges::all_of(all, [](float value) { return std::isfinite(value); }))
      throw InputError(name + " has a NaN or an infinity");
    std::ranges::copy(all, &model.parameters[first]);
  }
  if (!left.empty()) throw InputError("the network has no tensor " + quote(left.begin()->first));
}

void bind_players(py::module_& module) {
  py::class_<PlayerSpec>(module, "PlayerSpec", made_by_orbital())
      .def("name", [](const PlayerSpec& self) { return self.name; })
      .def(
          "game", [](const PlayerSpec& self) { return self.own_game(); },
          py::return_value_policy::reference)
      .def("as_checkpoint", as_checkpoint)
      .def("identified", identified)
      .def("cached_unless_random", cached_unless_random)
      .def("weights", weights)
      .def("with_weights", with_weights)
      .def("architecture", architecture)
      .def("tied_parameters",
           [](const PlayerSpec& spec) { return tied_parameters(layers_of(spec)); })
      .def("save", [](const PlayerSpec& self, const std::string& file) {
        long_call([&] { OutputFile(file).replace(checkpoint_bytes(model_of(self))); });
      });
  py::class_<Session>(module, "Session")
      .def(py::init<PlayerChoice, const Game&, int>())
      .def("analyse",
           [](Session& self, const State& state, const Session::Question& question) {
             return self.analyse(state, question);
           })
      .def("step", [](Session& self, const State& state, std::uint64_t seed) {
        return self.step(state, seed);
      });
  module.def("named_player", named_player);
  module.def("player_name", [](const std::string& text) { return name_of(PlayerChoice(text)); });
  module.def("checkpoint_player", checkpoint_player);
  module.def("function_player", function_player);
}

}  // namespace orbital::python

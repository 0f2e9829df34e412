// Games and states follow the names of OpenSpiel.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/notation.hpp"
#include "core/position_line.hpp"
#include "core/records/json_record.hpp"
#include "core/registry.hpp"
#include "core/views/board_view.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

constexpr int kChancePlayer = -1;
constexpr int kTerminalPlayer = -4;

std::vector<Action> sorted_actions(const State& state) {
  const ActionList legal = state.legal_actions();
  std::vector<Action> actions(legal.begin(), legal.end());
  std::ranges::sort(actions);
  return actions;
}

Action legal_action(const State& state, const py::object& action) {
  if (PyIndex_Check(action.ptr()) == 0)
    throw InputError("an action is a whole number, not " + shown(action) +
                     "; string_to_action reads a step's name");
  const py::ssize_t number = PyNumber_AsSsize_t(action.ptr(), nullptr);
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  expect_unfinished(state);
  for (const Action legal : state.legal_actions()) {
    if (legal == number) return legal;
  }
  throw InputError(fmt::format("action {} is not legal in '{}'; the legal ones are {}", number,
                               state.text(), sorted_actions(state)));
}

int current_player(const State& state) {
  if (state.is_chance()) return kChancePlayer;
  return state.finished() ? kTerminalPlayer : index_of(state.to_move());
}

void expect_mover(const State& state, std::optional<int> player) {
  if (player && *player != current_player(state))
    throw InputError(fmt::format("player {} is not the one to move", *player));
}

std::vector<std::pair<Action, double>> chance_outcomes(const State& state) {
  if (!state.is_chance()) throw InputError("chance does not make the next step");
  std::vector<std::pair<Action, double>> outcomes;
  for (const Action action : sorted_actions(state))
    outcomes.emplace_back(action, state.probability(action));
  return outcomes;
}

std::array<double, 2> returns(const State& state) {
  if (!state.finished()) return {0, 0};
  return {1.0 * state.result()->value_for(Side::White),
          1.0 * state.result()->value_for(Side::Black)};
}

Floats observation(const State& state, std::optional<int> player) {
  if (!state.finished() && (!state.is_chance() || player != index_of(state.to_move())))
    expect_mover(state, player);
  Floats flat(state.game().layout().inputs());
  write_observation(state.encoding().words().data(), state.game().layout(), flat.mutable_data());
  return flat;
}

State child(State state, const py::object& action) {
  state.play(legal_action(state, action));
  return state;
}

py::tuple pickled(const State& state) {
  return py::make_tuple(py::module_::import("orbital").attr("state_of"),
                        py::make_tuple(from_json(record_json({state}))));
}

/// A `Symmetry` gives each index's image. NumPy's indexing needs each image's source.
py::list symmetries(const Game& game) {
  const Layout& layout = game.layout();
  py::list all;
  for (const Symmetry& symmetry : game.symmetries()) {
    py::array_t<std::int64_t> observation(layout.inputs());
    py::array_t<std::int64_t> actions(layout.actions());
    const int cells = layout.cells();
    for (int i = 0; i < layout.inputs(); ++i)
      observation.mutable_at(symmetry.planes[i / cells] * cells + symmetry.cells[i % cells]) = i;
    for (int i = 0; i < layout.actions(); ++i) actions.mutable_at(symmetry.actions[i]) = i;
    all.append(py::module_::import("orbital.games").attr("Symmetry")(observation, actions));
  }
  return all;
}

void bind_state(py::class_<State>& state) {
  using py::arg;
  const auto copy = [](const State& self) { return self; };
  const auto step_name = [](const State& self, const py::object& action) {
    return self.step_name(legal_action(self, action));
  };
  state
      .def(
          "get_game", [](const State& self) { return &self.game(); },
          py::return_value_policy::reference)
      .def("current_player", current_player,
           "0 for White, 1 for Black, -1 for chance, and -4 once the game is over.")
      .def("is_terminal", [](const State& self) { return self.finished(); })
      .def("is_chance_node", [](const State& self) { return self.is_chance(); })
      .def("chance_outcomes", chance_outcomes, "Each of chance's actions, with its probability.")
      .def("returns", returns, "1, 0 or -1 for White and for Black.")
      .def(
          "player_return",
          [](const State& self, std::size_t player) { return returns(self).at(player); },
          arg("player"))
      .def("rewards", returns, "As returns: only the end of a game rewards.")
      .def(
          "legal_actions",
          [](const State& self, std::optional<int> player) {
            return player.value_or(current_player(self)) == current_player(self)
                       ? sorted_actions(self)
                       : std::vector<Action>();
          },
          arg("player") = py::none(), "In rising order. There are none for the player who waits.")
      .def("legal_actions_mask",
           [](const State& self) {
             std::vector<int> mask(self.game().layout().actions());
             for (const Action action : self.legal_actions()) {
               mask.resize(std::max<std::size_t>(mask.size(), action + 1));
               mask[action] = 1;
             }
             return mask;
           })
      .def(
          "apply_action",
          [](State& self, const py::object& action) { self.play(legal_action(self, action)); },
          arg("action"), "Makes a step. An illegal one raises ValueError.")
      .def(
          "undo_action",
          [](State& self, const py::args&) {
            if (self.steps() == 0) throw InputError("there is no step to undo");
            self.undo();
          },
          "Takes the last step back.")
      .def("child", child, arg("action"), "The state after a step. This one stays as it is.")
      .def("clone", copy)
      .def("history", [](const State& self) { return played_actions(self); })
      .def("move_number", [](const State& self) { return self.steps(); })
      .def("action_to_string", step_name, arg("action"), "The name of a legal step.")
      .def(
          "action_to_string",
          [=](const State& self, int player, const py::object& action) {
            expect_mover(self, player);
            return step_name(self, action);
          },
          arg("player"), arg("action"))
      .def(
          "string_to_action",
          [](const State& self, const std::string& name) { return parse_step(self, name); },
          arg("name"), "The legal action of that name.")
      .def(
          "string_to_action",
          [](const State& self, int player, const std::string& name) {
            expect_mover(self, player);
            return parse_step(self, name);
          },
          arg("player"), arg("name"))
      .def("observation_tensor", observation, arg("player") = py::none(),
           "The network's input, flat, as the mover sees the game.")
      .def(
          "drawing", [](const State& self) { return self.drawing(); }, "The board as text.")
      .def(
          "record", [](const State& self) { return from_json(record_json({self})); },
          "The game so far, as a record.")
      .def("__str__", [](const State& self) { return self.text(); })
      .def("__repr__",
           [](const State& self) {
             return "<State " + self.game().name() + " '" + self.text() + "'>";
           })
      .def("__copy__", copy)
      .def("__reduce__", pickled)
      .def("_repr_svg_", [](const State& self) {
        return py::module_::import("orbital.drawing").attr("svg")(from_json(board_view(self)));
      });
}

}  // namespace

void bind_games(py::module_& module) {
  using py::arg;
  // Games live as long as the process, so no state can outlive its game.
  py::class_<Game, std::unique_ptr<Game, py::nodelete>> game(module, "Game", made_by_orbital(),
                                                             "A game with its options set.");
  py::class_<State> state(module, "State", made_by_orbital(),
                          "A game in progress. str(state) is its position's text.");
  bind_state(state);
  game.def(
          "new_initial_state",
          [](const Game& self, const std::optional<std::string>& position) {
            return position ? State(self, *position) : State(self);
          },
          arg("position") = py::none(), "The start, or the position of that text.")
      .def("num_players", [](const Game&) { return 2; })
      .def("has_chance", [](const Game& self) { return self.has_chance(); })
      .def("min_utility", [](const Game&) { return -1.0; })
      .def("max_utility", [](const Game&) { return 1.0; })
      .def("utility_sum", [](const Game&) { return 0.0; })
      .def(
          "get_type",
          [](const Game& self) {
            return py::module_::import("orbital._openspiel")
                .attr("game_type")(self.name(), self.has_chance());
          },
          "OpenSpiel's GameType. It needs the package open_spiel.")
      .def("symmetries", symmetries,
           "For each, the indices that turn a flat observation, and those that turn a policy.")
      .def("num_distinct_actions", [](const Game& self) { return self.layout().actions(); })
      .def(
          "observation_tensor_shape",
          [](const Game& self) {
            return std::array{self.layout().plane_count(), self.layout().rows,
                              self.layout().columns};
          },
          "[planes, rows, columns]")
      .def("observation_tensor_size", [](const Game& self) { return self.layout().inputs(); })
      .def("plane_names", [](const Game& self) { return self.layout().planes; })
      .def("__str__", [](const Game& self) { return self.name(); })
      .def("__repr__", [](const Game& self) { return "<Game " + self.name() + ">"; })
      .def("__deepcopy__", [](const py::object& self, const py::object& /*memo*/) { return self; })
      .def("__reduce__", [](const Game& self) {
        return py::make_tuple(py::module_::import("orbital").attr("load_game"),
                              py::make_tuple(self.name()));
      });

  module.def(
      "find_game", [](const std::string& name) { return &find_game(name); },
      py::return_value_policy::reference);
  module.def("read_state",
             [](const std::string& line) { return read_state(parse_json(line), nullptr); });
  module.def(
      "registered_names",
      [] {
        std::vector<std::string> names;
        for (const GameInfo& info : registered_games()) names.push_back(info.name);
        return names;
      },
      "The names of all games.");
}

}  // namespace orbital::python

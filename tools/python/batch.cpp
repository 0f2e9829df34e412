// A batch steps many games at once, and follows the names of pgx.

#include <variant>

#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "core/notation.hpp"
#include "core/playout.hpp"
#include "core/support/machine.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

/// A game is saved as its steps if it has a history, and else as its position's text.
using SavedGame = std::variant<std::string, std::vector<Action>>;

/// Games that need no history are bare positions side by side. A `State` is a hundred times as
/// large, and thousands of those do not fit the cache.
class Games {
 public:
  Games(const Game& game, std::size_t count)
      : game_(game), words_(game.position_words()), next_(words_) {
    const HistoryRules& history = game.history_rules();
    if (history.repetition != Repetition::Ignored || history.max_turns > 0 ||
        game.reads_earlier_boards()) {
      states_.assign(count, State(game));
    } else {
      positions_.resize(count * words_);
    }
  }

  /// Each roll takes the next number from here.
  std::uint64_t dice = 0;

  /// Plays `action`, or without one starts again. It then rolls until a player is to step, and
  /// describes that position.
  Game::Status advance(std::size_t number, std::optional<Action> action, ActionList& legal,
                       Encoding& encoding) {
    for (;;) {
      const Game::Status status = play(number, action, legal, encoding);
      const Game::Word* position =
          states_.empty() ? &positions_[number * words_] : states_[number].words().data();
      if (!game_.is_chance(position, status)) return status;
      action = draw_outcome(game_, position, legal, Random(dice++).uniform());
    }
  }

  Game::Status play(std::size_t number, std::optional<Action> action, ActionList& legal,
                    Encoding& encoding) {
    if (!states_.empty()) {
      State& state = states_[number];
      action ? state.play(*action) : state.rewind(0);
      return describe(state, legal, encoding);
    }
    const Game::Word* position = &positions_[number * words_];
    if (!action) game_.start(next_.data());
    const Game::Status status =
        action ? game_.play(position, *action, next_.data()) : game_.status(next_.data());
    take_next(number, status, legal, encoding);
    return status;
  }

  SavedGame saved(std::size_t number) {
    if (!states_.empty()) return played_actions(states_[number]);
    std::string written = text(number);
    game_.parse(PositionText::read(written), next_.data());
    if (!std::equal(next_.begin(), next_.end(), &positions_[number * words_]))
      throw InputError("'" + written + "' does not come back from its text; run `orbital check`");
    return written;
  }

  /// Works like `advance`, but turns a game at its start into the saved one.
  Game::Status restore(std::size_t number, const SavedGame& saved, ActionList& legal,
                       Encoding& encoding) {
    const auto expect_same_rules = [&](bool holds) {
      if (!holds) throw InputError("the batch was saved under other rules of " + game_.name());
    };
    expect_same_rules(std::holds_alternative<std::string>(saved) == states_.empty());
    if (!states_.empty()) {
      State& state = states_[number];
      state.rewind(0);
      for (const Action action : std::get<std::vector<Action>>(saved)) {
        expect_same_rules(state.legal_actions().contains(action));
        state.play(action);
      }
      return describe(state, legal, encoding);
    }
    game_.parse(PositionText::read(std::get<std::string>(saved)), next_.data());
    const Game::Status status = game_.status(next_.data());
    take_next(number, status, legal, encoding);
    return status;
  }

  const Game& game() const { return game_; }

  std::string text(std::size_t number) const {
    return states_.empty() ? game_.format(&positions_[number * words_]).str()
                           : states_[number].text();
  }

 private:
  static Game::Status describe(const State& state, ActionList& legal, Encoding& encoding) {
    state.legal_actions(legal);
    state.encode(encoding);
    return {state.to_move(), state.result()};
  }

  void take_next(std::size_t number, const Game::Status& status, ActionList& legal,
                 Encoding& encoding) {
    Game::Word* position = &positions_[number * words_];
    std::ranges::copy(next_, position);
    legal.clear();
    if (!status.result) game_.legal_actions(position, legal);
    encoding.reset(game_.layout().plane_count(), game_.layout().cells());
    game_.encode(position, History(), encoding);
  }

  const Game& game_;
  std::size_t words_;
  std::vector<State> states_;
  std::vector<Game::Word> positions_;
  std::vector<Game::Word> next_;
};

std::size_t checked_size(const Game& game, std::int64_t size) {
  const Layout& layout = game.layout();
  const double frames = 2.0 * game.history_rules().max_turns + layout.cells();
  const double bytes = 2 * sizeof(State) + frames * 8 * (game.position_words() + 3) +
                       layout.actions() + 4 * layout.inputs();
  const auto most = static_cast<std::int64_t>(
      static_cast<double>(free_memory().value_or(std::uint64_t{1} << 34)) / bytes);
  if (size >= 1 && size <= most) return size;
  throw InputError(fmt::format("a batch of {} has room for 1 to {} games here, not {}", game.name(),
                               most, size));
}

class Batch {
 public:
  Batch(const Game& game, std::int64_t size, std::uint64_t seed)
      : layout_(game.layout()),
        actions_(layout_.actions()),
        words_each_(Encoding::words_for(layout_.plane_count(), layout_.cells())),
        games_(game, checked_size(game, size)),
        words_(size * words_each_),
        masks_(size * actions_),
        facts_(size) {
    long_call([&] { expect_playable(game); });
    games_.dice = dice_seed(seed);
    for (std::size_t i = 0; i < facts_.size(); ++i) advance(i, std::nullopt);
  }

  void step(const py::object& given, bool restarts, std::optional<std::uint64_t> seed) {
    const py::array array = py::array::ensure(given);
    if (!array || (array.dtype().kind() != 'i' && array.dtype().kind() != 'u'))
      throw InputError("the actions must be whole numbers, not " + shown(given));
    expect_shape(array, {size()}, "the actions");
    const py::array_t<std::int64_t, py::array::c_style | py::array::forcecast> numbers(array);
    const std::vector<std::int64_t> actions(numbers.data(), numbers.data() + size());
    for (std::size_t i = 0; i < actions.size(); ++i) {
      if (facts_[i].is_over ||
          (actions[i] >= 0 && actions[i] < actions_ && masks_[i * actions_ + actions[i]] != 0))
        continue;
      throw InputError(fmt::format("action {} is not legal in game {}, '{}'; no game has moved",
                                   actions[i], i, games_.text(i)));
    }
    if (seed) games_.dice = dice_seed(*seed);
    for (std::size_t i = 0; i < actions.size(); ++i) {
      if (facts_[i].is_over && !restarts) continue;
      advance(i, facts_[i].is_over ? std::nullopt : std::optional<Action>(actions[i]));
    }
  }

  py::tuple pickled() {
    std::vector<SavedGame> saved;
    saved.reserve(facts_.size());
    for (std::size_t i = 0; i < facts_.size(); ++i) saved.push_back(games_.saved(i));
    return py::make_tuple(
        py::module_::import("orbital.games").attr("batch_of"),
        py::make_tuple(py::cast(&games_.game(), py::return_value_policy::reference), saved,
                       games_.dice));
  }

  /// The batch must be new, and `saved` must have an entry for each of its games.
  void restore(const std::vector<SavedGame>& saved, std::uint64_t dice) {
    games_.dice = dice;
    for (std::size_t i = 0; i < facts_.size(); ++i)
      store(i, games_.restore(i, saved.at(i), legal_, encoding_));
  }

  py::ssize_t size() const { return std::ssize(facts_); }

  std::string position(py::ssize_t index) const {
    if (index < 0 || index >= size())
      throw InputError(fmt::format("the batch has no game {}", index));
    return games_.text(index);
  }

  Floats observation() const {
    Floats all(observations_shape(layout_, size()));
    float* out = all.mutable_data();
    for (py::ssize_t i = 0; i < size(); ++i)
      write_observation(&words_[i * words_each_], layout_, out + i * layout_.inputs());
    return all;
  }

  py::array legal_action_mask() const {
    return {py::dtype::of<bool>(), {size(), actions_}, masks_.data()};
  }

  template <class Number, class Read>
  py::array_t<Number> column(Read read) const {
    py::array_t<Number> values(size());
    std::ranges::transform(facts_, values.mutable_data(), read);
    return values;
  }

  Floats rewards() const {
    Floats values({size(), py::ssize_t{2}});
    float* out = values.mutable_data();
    for (const Facts& facts : facts_) {
      *out++ = facts.for_white;
      *out++ = -facts.for_white;
    }
    return values;
  }

  struct Facts {
    std::uint8_t mover = 0;
    bool is_over = false;
    std::int16_t for_white = 0;
  };

 private:
  void advance(std::size_t game, std::optional<Action> step) {
    store(game, games_.advance(game, step, legal_, encoding_));
  }

  /// Keeps what `legal_` and `encoding_` say of a game.
  void store(std::size_t game, const Game::Status& status) {
    const auto& [mover, result] = status;
    std::ranges::copy(encoding_.words(), &words_[game * words_each_]);
    facts_[game] = {static_cast<std::uint8_t>(mover), result.has_value(),
                    static_cast<std::int16_t>(result ? result->value_for(Side::White) : 0)};
    // As in pgx, every action is legal in a finished game, so that a softmax over them is defined.
    std::uint8_t* mask = &masks_[game * actions_];
    std::fill_n(mask, actions_, result ? 1 : 0);
    for (const Action action : legal_) {
      if (action >= actions_)
        throw InputError("the game has an action beyond its layout; run `orbital check`");
      mask[action] = 1;
    }
  }

  const Layout& layout_;
  py::ssize_t actions_;
  std::size_t words_each_;
  Games games_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint8_t> masks_;
  std::vector<Facts> facts_;
  ActionList legal_;
  Encoding encoding_;
};

}  // namespace

void bind_batch(py::module_& module) {
  using py::arg;
  py::class_<Batch>(
      module, "Batch",
      "Many games that step together. Each array is a new copy, with a row for each game.")
      .def(py::init<const Game&, std::int64_t, std::uint64_t>(), arg("game"), arg("size"),
           arg("seed") = 1)
      .def(
          "step",
          [](Batch& self, const py::object& actions, bool restarts,
             std::optional<std::uint64_t> seed) { self.step(actions, restarts, seed); },
          arg("actions"), py::kw_only(), arg("restart") = true, arg("seed") = py::none(),
          "Makes a step in each game. A finished one ignores its action, and starts again if "
          "`restart`. A `seed` gives the dice a new one.")
      .def_property_readonly(
          "observation", [](const Batch& self) { return self.observation(); },
          "float32 [n, planes, rows, columns], as each mover sees the game.")
      .def_property_readonly(
          "legal_action_mask", [](const Batch& self) { return self.legal_action_mask(); },
          "bool [n, actions]; all true in a finished game.")
      .def_property_readonly(
          "current_player",
          [](const Batch& self) { return self.column<std::int32_t>(&Batch::Facts::mover); },
          "int32 [n]: 0 is White.")
      .def_property_readonly(
          "terminated", [](const Batch& self) { return self.column<bool>(&Batch::Facts::is_over); },
          "bool [n]")
      .def_property_readonly(
          "rewards", [](const Batch& self) { return self.rewards(); },
          "float32 [n, 2], for White and for Black.")
      .def("__reduce__", [](Batch& self) { return self.pickled(); })
      .def("__copy__", [](const Batch& self) { return self; })
      .def("_restore", [](Batch& self, const std::vector<SavedGame>& saved,
                          std::uint64_t dice) { self.restore(saved, dice); })
      .def("__len__", [](const Batch& self) { return self.size(); })
      .def(
          "position", [](const Batch& self, py::ssize_t index) { return self.position(index); },
          arg("index"), "One game's position, as text.");
}

}  // namespace orbital::python

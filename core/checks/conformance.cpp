#include "core/checks/conformance.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/state.hpp"
#include "core/support/call.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

enum Check { Text, Steps, Encodings, Symmetries, Endings };

constexpr int kLongestGame = 50'000;
constexpr std::size_t kMostRemembered = 200'000;

/// What a check throws. Any other exception from the game's own code counts against it too.
struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> explanation, Arguments&&... arguments) {
  if (!holds) throw Broken(fmt::format(explanation, std::forward<Arguments>(arguments)...));
}

/// The legal actions by the position alone, as the network must tell them: repetition aside.
std::vector<Action> sorted_actions(const State& state) {
  std::vector<Action> actions;
  for (const Action action : state.actions_without_history()) actions.push_back(action);
  std::ranges::sort(actions);
  return actions;
}

template <class Index>
bool is_permutation_of(std::vector<Index> images, int count) {
  std::ranges::sort(images);
  for (int i = 0; i < std::ssize(images); ++i) {
    if (images[i] != i) return false;
  }
  return std::ssize(images) == count;
}

void check_text(const State& state) {
  const State read(state.game(), state.text());
  require(read.text() == state.text(), "read back, the text becomes '{}'", read.text());
  require(
      read.hash() == state.hash(),
      "read back, the text gives another Position: does it hold something that the text omits?");
  require(!state.drawing().empty(), "the drawing is empty");
}

void check_steps(const State& state) {
  const int action_count = state.game().layout().actions();
  std::set<Action> actions;
  std::set<std::string> names;
  for (const Action action : state.legal_actions()) {
    require(action < action_count, "action {} is outside the layout's {} policy indices", action,
            action_count);
    const std::string name = state.step_name(action);
    require(actions.insert(action).second, "action {} ({}) is listed twice", action, name);
    require(split_words(name, ",") == std::vector{name},
            "action {} is named {}, but a name is one word without commas", action, quote(name));
    require(names.insert(plain_step(name)).second,
            "two steps are named {}, letter case and dash aside", quote(name));
  }
}

void check_ending(const State& state) {
  require(state.steps() < kLongestGame,
          "a random game goes on after {} steps: give it history_rules() with max_turns, and make "
          "sure that turns end",
          kLongestGame);
  if (!state.finished()) {
    const Action first_ending = state.first_ending_action();
    State trial = state;
    for (const Action action : state.legal_actions()) {
      require(action >= first_ending || !trial.result_after(action),
              "action {} ends the game, but is below first_ending_action()", action);
    }
    require(!state.legal_actions().empty(), "there is no legal step, but no result either");
    return;
  }
  const Result& result = *state.result();
  require(!result.reason.empty(), "the result has no reason");
  const double margin = state.margin().value_or(0);
  require(std::isfinite(margin) && margin * result.value_for(Side::White) >= 0,
          "white_margin() is {}, which does not favour the winner", margin);
  for (const Side viewer : {Side::White, Side::Black}) state.cell_targets(viewer);
  require(result.winner ? result.points > 0 : result.points == 0,
          "a win scores at least 1 point and a draw 0, but this result has {}", result.points);
}

/// `image` has been reached by the images of the steps that reached `state`.
void check_image(const State& state, const State& image, int number) {
  const Symmetry& symmetry = state.game().symmetries()[number];
  const std::string where =
      fmt::format("under symmetry {} the same steps lead to '{}'", number, image.text());
  require(state.result() == image.result() && state.to_move() == image.to_move(),
          "{}, which has another result or mover", where);
  if (state.finished()) {
    Encoding moved = state.cell_targets(Side::White);
    std::ranges::fill(moved.words(), 0);
    state.cell_targets(Side::White).for_each_mark([&](int plane, int cell) {
      moved.mark(plane, symmetry.cells[cell]);
    });
    require(moved == image.cell_targets(Side::White) && state.margin() == image.margin(),
            "{}, which has another margin or other cell targets", where);
    return;
  }
  require(symmetry.apply(state.encoding()) == image.encoding(),
          "{}, whose encoding is not the image of this one", where);
  const ActionList legal = state.legal_actions();
  const ActionList image_legal = image.legal_actions();
  require(legal.size() == image_legal.size(), "{}, which has {} legal steps instead of {}", where,
          image_legal.size(), legal.size());
  for (const Action action : legal) {
    require(image_legal.contains(symmetry.actions[action]), "{}, where the image of {} is illegal",
            where, state.step_name(action));
  }
}

/// Where a symmetry takes the start position: to itself, or else to its board with the cells moved.
State image_of_start(const Game& game, const Symmetry& symmetry) {
  State start(game);
  if (start.finished() || symmetry.apply(start.encoding()) == start.encoding()) return start;
  const PositionText text = start.position_text();
  PositionText image = text;
  const std::size_t rows = game.layout().rows;
  const std::size_t columns = game.layout().columns;
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    const std::size_t to = symmetry.cells[cell];
    image.rows.at(rows - 1 - to / columns).at(to % columns) =
        text.rows.at(rows - 1 - cell / columns).at(cell % columns);
  }
  return {game, image.str()};
}

class Checker {
 public:
  explicit Checker(const Game& game) : game_(game) {}

  void play_game(Random random, int symmetry_number) {
    State state(game_);
    State image(game_);
    const Symmetry& symmetry = game_.symmetries()[symmetry_number];
    for (;;) {
      ++report_.positions;
      run(Text, state, [&] { check_text(state); });
      // Play cannot go on without sound steps and endings.
      if (!run(Steps, state, [&] { check_steps(state); })) return;
      if (!run(Endings, state, [&] { check_ending(state); })) return;
      const bool encodes = run(Encodings, state, [&] { check_encoding(state); });
      const bool mirrors = encodes && run(Symmetries, state, [&] {
                             if (state.steps() == 0) {
                               check_permutations(symmetry_number);
                               image = image_of_start(game_, symmetry);
                             }
                             check_image(state, image, symmetry_number);
                           });
      if (state.finished()) return;
      const Action action = random.pick(state.legal_actions());
      if (!run(Steps, state, [&] { state.play(action); })) return;
      if (mirrors) run(Symmetries, state, [&] { image.play(symmetry.actions[action]); });
    }
  }

  ConformanceReport report() const { return report_; }

 private:
  /// Whether the check has held so far. One that has failed is not run again.
  template <class Body>
  bool run(Check check, const State& state, Body body) {
    throw_if_cancelled();
    if (failed_.contains(check)) return false;
    try {
      body();
      return true;

    } catch (const std::exception& error) {
      failed_.insert(check);
      report_.violations.push_back(
          {conformance_checks()[check], error.what(), state.text(), played_step_names(state)});
      return false;
    }
  }

  void check_permutations(int number) const {
    const Symmetry& symmetry = game_.symmetries()[number];
    const Layout& layout = game_.layout();
    require(is_permutation_of(symmetry.cells, layout.cells()) &&
                is_permutation_of(symmetry.planes, layout.plane_count()) &&
                is_permutation_of(symmetry.actions, layout.actions()),
            "symmetry {} must name every cell, plane and action exactly once", number);
  }

  void check_encoding(const State& state) {
    if (state.finished()) return;
    const Encoding encoding = state.encoding();
    if (seen_.size() == kMostRemembered) seen_.clear();
    const std::vector<std::uint64_t> key(encoding.words().begin(), encoding.words().end());
    const std::vector<Action> actions = sorted_actions(state);
    const Seen& first = seen_.try_emplace(key, Seen{state.text(), actions}).first->second;
    require(first.actions == actions,
            "'{}' has the same encoding, but other legal steps: the network cannot tell them apart",
            first.position);
  }

  struct Seen {
    std::string position;
    std::vector<Action> actions;
  };

  const Game& game_;
  ConformanceReport report_;
  std::set<Check> failed_;
  std::map<std::vector<std::uint64_t>, Seen> seen_;
};

}  // namespace

const std::vector<std::string>& conformance_checks() {
  static const std::vector<std::string> names{"text", "steps", "encoding", "symmetries", "endings"};
  return names;
}

ConformanceReport check_conformance(const Game& game, int games, std::uint64_t seed) {
  Checker checker(game);
  const int symmetries = static_cast<int>(game.symmetries().size());
  // The identity is worth a game only where it is the only symmetry.
  for (int i = 0; i < std::max(games, symmetries); ++i) {
    checker.play_game(Random(derive_seed(seed, i)), symmetries == 1 ? 0 : 1 + i % (symmetries - 1));
  }
  return checker.report();
}

}  // namespace orbital

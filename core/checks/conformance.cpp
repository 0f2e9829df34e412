#include "core/checks/conformance.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/playout.hpp"
#include "core/support/call.hpp"
#include "core/support/input_error.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

enum Check { Text, Steps, Encodings, Symmetries, Endings, Chances };

constexpr int kLongestGame = 50'000;
constexpr std::size_t kMostRemembered = 200'000;
/// Only this many other phases are tried in a position, as Go has one for each cell of a ko.
constexpr std::size_t kPhasesTried = 3;
constexpr int kGamesBeforePlay = 4;

/// A check before play covers only what players and runs rely on.
enum class Purpose { Report, Play };

/// A failed check throws this. Any other exception from the game's code also fails the check.
struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> explanation, Arguments&&... arguments) {
  if (!holds) throw Broken(fmt::format(explanation, std::forward<Arguments>(arguments)...));
}

/// Ignores rules of repetition, since a network sees only the position. Chance leaves it no choice.
std::vector<Action> sorted_actions(const State& state) {
  std::vector<Action> actions;
  if (state.is_chance()) return actions;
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
  // `check_ending` judges a position without steps.
  if (state.finished() || state.actions_without_history().empty()) return;
  std::set<Action> actions;
  std::set<std::string> names;
  for (const Action action : state.legal_actions()) {
    const std::string name = state.step_name(action);
    require(actions.insert(action).second, "action {} ({}) is listed twice", action, name);
    require(split_words(name, ",") == std::vector{name},
            "action {} is named {}, but a name is one word without commas", action, quote(name));
    require(names.insert(plain_step(name)).second,
            "two steps are named {}, letter case and dash aside", quote(name));
  }
}

void check_chances(const State& state) {
  if (!state.is_chance()) return;
  double total = 0;
  for (const Action outcome : state.legal_actions()) {
    const double probability = state.probability(outcome);
    require(probability > 0 && probability <= 1,
            "{} has the probability {}, but each listed outcome needs one above 0, up to 1",
            state.step_name(outcome), probability);
    total += probability;
  }
  require(std::abs(total - 1) < 1e-6, "the probabilities sum to {}, not to 1", total);
}

/// A symmetry moves the board, and leaves the dice as they are.
Action image_of_step(const State& state, const Symmetry& symmetry, Action action) {
  return state.is_chance() ? action : symmetry.actions[action];
}

/// Tries steps on `state`, and takes them back.
void check_ending(State& state) {
  require(state.steps() < kLongestGame,
          "a random game goes on after {} steps: give it history_rules() with max_turns, and make "
          "sure that the side to move changes",
          kLongestGame);
  if (!state.finished()) {
    const Action first_ending = state.first_ending_action();
    for (const Action action : state.legal_actions()) {
      require(action >= first_ending || !state.result_after(action),
              "action {} ends the game, but is below first_ending_action()", action);
    }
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

/// `image` must have been reached by the symmetric images of the steps that reached `state`.
void check_image(const State& state, const State& image, int number) {
  const Symmetry& symmetry = state.game().symmetries()[number];
  const std::string where =
      fmt::format("under symmetry {} the same steps lead to '{}'", number, image.text());
  require(state.result() == image.result() && state.to_move() == image.to_move() &&
              state.is_chance() == image.is_chance(),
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
    require(image_legal.contains(image_of_step(state, symmetry, action)),
            "{}, where the image of {} is illegal", where, state.step_name(action));
  }
}

/// A symmetry maps the start to itself, or else to the same board with its cells permuted.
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

/// Holds a position's network input, and the legal steps that the network chooses among.
struct NetworkView {
  Encoding encoding;
  std::vector<Action> actions;
};

/// Returns nothing if the game is over there, or refuses the text. A board may make no sense in a
/// phase that it never has, so any exception counts as a refusal.
std::optional<NetworkView> network_view(const Game& game, const PositionText& text) {
  try {
    const State state(game, text.str());
    if (state.finished()) return std::nullopt;
    return NetworkView{state.encoding(), sorted_actions(state)};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

Violation violation_at(const State& state, Check check, const std::string& explanation) {
  Violation violation{conformance_checks()[check], explanation, "", {}};
  try {
    violation.position = state.text();
    violation.moves = played_step_names(state);
  } catch (const std::exception& error) {
    if (error.what() != explanation)
      violation.explanation += fmt::format("; showing the position fails too: {}", error.what());
  }
  return violation;
}

/// The exceptions of a host, such as Python, are of neither standard family.
bool is_from_host(const std::exception& error) {
  return dynamic_cast<const std::runtime_error*>(&error) == nullptr &&
         dynamic_cast<const std::logic_error*>(&error) == nullptr;
}

class Checker {
 public:
  Checker(const Game& game, Purpose purpose) : game_(game), purpose_(purpose) {}

  ConformanceReport play_games(int games, std::uint64_t seed) {
    const int symmetries = static_cast<int>(game_.symmetries().size());
    std::optional<State> longest;
    bool has_turns = false;
    // The identity is worth a game only where it is the only symmetry.
    for (int i = 0; i < std::max(games, symmetries); ++i) {
      State state(game_);
      play_game(state, Random(derive_seed(seed, i)),
                symmetries == 1 ? 0 : 1 + i % (symmetries - 1));
      has_turns = has_turns || state.turns() > 0;
      if (!longest || state.steps() > longest->steps()) longest = std::move(state);
    }
    // The last step of a game need not pass the turn on.
    if (!failed_.contains(Steps)) {
      run(Endings, *longest, [&] {
        require(has_turns || longest->steps() < 2,
                "the side to move never changes: play() must pass the turn to the opponent");
      });
    }
    return report_;
  }

 private:
  void play_game(State& state, Random random, int symmetry_number) {
    State image = state;
    const Symmetry& symmetry = game_.symmetries()[symmetry_number];
    for (;;) {
      ++report_.positions;
      if (purpose_ == Purpose::Report) run(Text, state, [&] { check_text(state); });
      // Play cannot go on without sound steps and endings.
      if (!run(Steps, state, [&] { check_steps(state); })) return;
      if (!run(Chances, state, [&] { check_chances(state); })) return;
      if (!run(Endings, state, [&] { check_ending(state); })) return;
      const bool encodes = purpose_ == Purpose::Play || run(Encodings, state, [&] {
                             check_encoding(state);
                             check_other_phases(state);
                           });
      const bool mirrors = encodes && run(Symmetries, state, [&] {
                             if (state.steps() == 0) {
                               check_permutations(symmetry_number);
                               image = image_of_start(game_, symmetry);
                             }
                             check_image(state, image, symmetry_number);
                           });
      if (state.finished()) return;
      if (!run(Steps, state, [&] { state.play(random_step(state, random)); })) return;
      const Action action = state.action_at(state.steps() - 1);
      if (mirrors)
        run(Symmetries, state, [&] { image.play(image_of_step(image, symmetry, action)); });
    }
  }

  /// Returns whether the check has held so far. A check that has failed is not run again.
  template <class Body>
  bool run(Check check, const State& state, Body body) {
    throw_if_cancelled();
    if (failed_.contains(check)) return false;
    try {
      body();
      return true;
    } catch (const std::exception& error) {
      throw_if_cancelled();
      if (purpose_ == Purpose::Play && is_from_host(error)) throw;
      failed_.insert(check);
      report_.violations.push_back(violation_at(state, check, error.what()));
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

  /// Random games seldom bring the same board in two phases, so such pairs are made from text.
  void check_other_phases(const State& state) {
    if (state.finished() || failed_.contains(Text)) return;
    PositionText text = state.position_text();
    const std::string own_phase = text.phase;
    if (std::ranges::count(phases_, own_phase) == 0) phases_.push_back(own_phase);
    if (phases_.size() == 1) return;
    // Both positions are read from text, so that neither has a history.
    const std::optional<NetworkView> own = network_view(game_, text);
    for (std::size_t i = 0; own && i < std::min(phases_.size(), kPhasesTried); ++i) {
      text.phase = phases_[next_phase_++ % phases_.size()];
      if (text.phase == own_phase) continue;
      const std::optional<NetworkView> other = network_view(game_, text);
      require(!other || other->encoding != own->encoding || other->actions == own->actions,
              "in the phase {} it has the same encoding, but other legal steps: give the phase a "
              "plane",
              quote(text.phase));
    }
  }

  struct Seen {
    std::string position;
    std::vector<Action> actions;
  };

  const Game& game_;
  Purpose purpose_;
  ConformanceReport report_;
  std::vector<std::string> phases_;
  std::size_t next_phase_ = 0;
  std::set<Check> failed_;
  std::map<std::vector<std::uint64_t>, Seen> seen_;
};

}  // namespace

const std::vector<std::string>& conformance_checks() {
  static const std::vector<std::string> names{"text",       "steps",   "encoding",
                                              "symmetries", "endings", "chances"};
  return names;
}

ConformanceReport check_conformance(const Game& game, int games, std::uint64_t seed) {
  return Checker(game, Purpose::Report).play_games(games, seed);
}

void expect_playable(const Game& game) {
  static std::mutex mutex;
  // The name tells a game from an earlier one at the same address.
  static std::set<std::pair<const Game*, std::string>> passed;
  if (const std::scoped_lock lock(mutex); passed.contains({&game, game.name()})) return;
  // The lock is released during the check, since rules in Python wait for the GIL.
  const ConformanceReport report = Checker(game, Purpose::Play).play_games(kGamesBeforePlay, 1);
  if (!report.violations.empty()) {
    const Violation& first = report.violations.front();
    throw InputError(fmt::format(
        "the rules of {0} fail the check of {1} in '{2}': {3}\n`orbital check {0}` tells more",
        game.name(), first.check, first.position, first.explanation));
  }
  const std::scoped_lock lock(mutex);
  passed.emplace(&game, game.name());
}

}  // namespace orbital

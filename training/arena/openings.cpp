#include "training/arena/openings.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "core/playout.hpp"
#include "core/records/record_files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"
#include "search/players/baselines.hpp"

namespace orbital {
namespace {

constexpr int kLongestOpening = 30;
constexpr int kProofTurns = 3;
constexpr int kRecordTurns = 4;

std::vector<Opening> openings_of_length(State state, int turns, int count, Random random) {
  const int first_step = state.steps();
  const int last_turn = state.turns() + turns;
  std::vector<Opening> openings;
  std::unordered_set<std::uint64_t> seen;
  // A long run of failures means that few openings of this length are left to find.
  for (int failures = 0; failures < 200 && std::ssize(openings) < count; ++failures) {
    state.rewind(first_step);
    while (!state.finished() && state.turns() < last_turn) {
      state.play(random_step(state, random));
    }
    if (state.finished() || !seen.insert(state.hash()).second) continue;
    if (forced_outcome(state, kProofTurns) != 0) continue;
    openings.push_back(Opening::of(state));
    failures = 0;
  }
  return openings;
}

/// Returns the opening of a game that has ended, on the board or by resignation or forfeit.
State first_turns(const State& game) {
  const int steps = game.steps() - (game.finished() ? 1 : 0);
  State opening = game;
  opening.rewind(0);
  while (opening.turns() < kRecordTurns && opening.steps() < steps) {
    opening.play(game.action_at(opening.steps()));
  }
  return opening;
}

/// Reads an opening from each line. A finished game, such as a record, gives its first turns.

std::vector<Opening> read_openings(const std::string& file, const Game& game) {
  std::vector<Opening> openings;
  const auto add = [&](GameRecord record) {
    State& state = record.state;
    if (!can_play(state.game(), game)) {
      throw InputError(fmt::format("the opening is of {}, but the games are of {}",
                                   state.game().name(), game.name()));
    }
    if (record.result() && state.steps() > 0) {
      warn(fmt::format("{} holds finished games; their first {} turns serve as openings",
                       quote(file), kRecordTurns));
      state = first_turns(state);
    }
    const State opening = replayed_in(game, state);
    if (opening.finished()) throw InputError("the game is over in this opening");
    openings.push_back(Opening::of(opening));
    return true;
  };
  read_records(LineReader(file), {&game, add});

  if (openings.empty()) throw InputError(quote(file) + " holds no opening");
  return openings;
}

}  // namespace

std::string name_of(OpeningKind kind) {
  return std::array{"doubt", "random", "file"}[static_cast<int>(kind)];
}

OpeningSource opening_source(const std::string& text, const Game& game) {
  for (const OpeningKind kind : {OpeningKind::Doubt, OpeningKind::Random}) {
    if (lower_case(text) == name_of(kind) && !std::filesystem::is_regular_file(text)) return {kind};
  }
  return {OpeningKind::File, read_openings(text, game)};
}

std::vector<Opening> random_openings(const State& start, int count, std::uint64_t seed) {
  std::vector<Opening> most{Opening::of(start)};
  for (int turns = 1; turns <= kLongestOpening && std::ssize(most) < count; ++turns) {
    std::vector<Opening> found =
        openings_of_length(start, turns, count, Random(derive_seed(seed, turns)));
    if (found.size() > most.size()) most = std::move(found);
  }
  return most;
}

}  // namespace orbital

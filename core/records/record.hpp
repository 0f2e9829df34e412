#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/records/game_tree.hpp"
#include "core/state.hpp"
#include "core/value.hpp"

namespace orbital {

/// A tournament notes these facts in each record, so that only comparable games are rated together.
struct TournamentFacts {
  /// Each covers a side's options and weights. A text that a record lacks is empty.
  std::array<std::string, 2> player_checksums{};
  std::string opening_kind{};
  /// Covers the rules, and the position and steps that all openings start from.
  std::string start_checksum{};
  /// Covers the openings of a file, in the order of play.
  std::string book_checksum{};
  /// The opening is the game's first steps, which neither player chose.
  std::optional<int> opening_steps{};
};

/// Holds a search's policy and value for the position before a step.
struct SearchTarget {
  /// Has a probability for each legal step, in their order.
  std::vector<float> policy;
  /// A forced step has no value.
  std::optional<MoverWdl> wdl{};
};

/// Every file format reads and writes a game as this record.
struct GameRecord {
  /// Holds the start, and every step of the main line.
  State state;
  /// White's name comes first.
  std::array<std::string, 2> players{};
  /// A verdict is a result that the board does not show: a resignation, forfeit or agreed count.
  std::optional<Result> verdict{};
  std::optional<double> verdict_margin{};
  std::optional<TournamentFacts> tournament{};
  /// There is one for each step, or none at all.
  std::vector<std::optional<SearchTarget>> targets{};
  /// Holds the variations, comments and properties. It is empty for a game that has only its steps.
  GameTree tree{};

  std::optional<Result> result() const { return verdict ? verdict : state.result(); }
  /// Returns the winner's lead, if the game was counted.
  std::optional<double> margin() const;
  bool is_forfeit() const { return verdict && verdict->reason == "forfeit"; }

  /// Takes a result that was written down or conceded as the verdict, unless the board shows it.
  void set_result(const Result& given, std::optional<double> given_margin = std::nullopt);

  /// Returns the state to play on from, without a last step whose result contradicts the verdict.
  State last_position() const;
};

}  // namespace orbital

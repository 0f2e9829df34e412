#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/state.hpp"
#include "core/value.hpp"

namespace orbital {

/// What a tournament notes of each game, so that only games of one contest make a table.
struct TournamentFacts {
  /// Of each side's options and weights. These texts are empty in records that lack them.
  std::array<std::string, 2> player_checksums{};
  std::string opening_kind{};
  /// Of the rules, and of the position and steps that all openings start from.
  std::string start_checksum{};
  /// Of a file's openings, in the order of play.
  std::string book_checksum{};
  /// So many of the game's first steps are its opening, which neither player chose.
  std::optional<int> opening_steps{};
};

/// What a search made of the position before a step.
struct SearchTarget {
  /// A probability for each legal step, in their order.
  std::vector<float> policy;
  /// Nothing where the step was forced.
  std::optional<MoverWdl> wdl{};
};

/// One game, whichever file it came from or goes to.
struct GameRecord {
  /// The start, and every step since.
  State state;
  /// White's name, then Black's.
  std::array<std::string, 2> players{};
  /// A result that the board does not show: a resignation, a forfeit, or the players' own count.
  std::optional<Result> verdict{};
  std::optional<double> verdict_margin{};
  std::optional<TournamentFacts> tournament{};
  /// Empty, or one for each step.
  std::vector<std::optional<SearchTarget>> targets{};

  std::optional<Result> result() const { return verdict ? verdict : state.result(); }
  /// The winner's lead, if the game was counted.
  std::optional<double> margin() const;
  bool is_forfeit() const { return verdict && verdict->reason == "forfeit"; }

  /// Takes a result that was written down or conceded as the verdict, unless the board shows it.
  void set_result(const Result& given, std::optional<double> given_margin = std::nullopt);

  /// The state to go on from. A last step that gives another result than the verdict is left out.
  State last_position() const;
};

}  // namespace orbital

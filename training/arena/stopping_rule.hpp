#pragma once

#include "tools/cli/command.hpp"
#include "training/arena/sprt.hpp"
#include "training/arena/standings.hpp"

namespace orbital {

/// `--sprt` and `--match`: the ways in which a tournament of two ends before its last game.
class EarlyEnd {
 public:
  void declare(Arguments& arguments);
  void check(std::size_t players) const;

  bool is_wanted() const { return sprt_ || match_points_; }
  /// A match is over long before its limit, and more openings would only make them longer.
  std::int64_t most_openings() const {
    return match_points_ ? std::min(2 * *match_points_, kMostOpenings) : kMostOpenings;
  }

  void add(const Standings& standings, const GameRecord& game);
  bool has_come(const Standings& standings) const;
  /// Adds the outcome to `json`, and returns it in words.
  std::string verdict(const Standings& standings, Json& json) const;

 private:
  std::optional<Sprt> sprt_;
  std::optional<std::int64_t> match_points_;
  std::array<std::int64_t, 2> points_{};
};

}  // namespace orbital

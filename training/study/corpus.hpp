#pragma once

#include <cstdio>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/records/record.hpp"
#include "training/data/samples.hpp"

namespace orbital {

/// Turns a record into training targets for `game`: the search's if the record has them, and else
/// the steps that were played. Throws an InputError if the record has nothing to teach.
SelfPlayGame game_to_learn(GameRecord record, const Game& game);

/// Keeps recorded games as chunks of samples in a temporary file, so that memory stays bounded.
class Corpus {
 public:
  Corpus(const Game& game, float lambda);

  /// One game in twenty is held out, whole, with every copy of it.
  void add(SelfPlayGame game);
  /// Call it after the last game.
  void finish();

  const Game& game() const { return *game_; }
  std::int64_t games() const { return games_; }
  std::int64_t held_out_games() const { return held_out_games_; }
  /// Returns the fraction of the games that the more successful colour won.
  double one_sidedness() const {
    return static_cast<double>(std::max(wins_[0], wins_[1])) / static_cast<double>(games_);
  }
  /// Counts the positions that are not held out.
  std::size_t positions() const { return positions_; }
  const Samples& held_out() const { return held_out_; }

  std::size_t chunks() const { return chunk_ends_.size(); }
  Samples chunk(std::size_t number) const;

 private:
  void write_chunk();

  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  const Game* game_;
  float lambda_;
  std::unique_ptr<std::FILE, Close> file_;
  std::vector<long> chunk_ends_;
  Samples unwritten_;
  Samples held_out_;
  std::set<std::uint64_t> held_out_fingerprints_;
  std::int64_t games_ = 0;
  std::array<std::int64_t, 2> wins_{};
  std::int64_t held_out_games_ = 0;
  std::size_t positions_ = 0;
};

}  // namespace orbital

#pragma once

#include "core/support/output_file.hpp"
#include "training/arena/ratings.hpp"
#include "training/arena/standings.hpp"

namespace orbital {

/// Holds the players of a tournament or of a set of records, with their games and ratings.
struct RatingTable {
  const Game* game = nullptr;
  Standings standings;
  /// The first-move advantage is that of the side which moves first in the game.
  Ratings ratings;

  /// Both formats list the players in the order they were entered.
  Json json() const;
  std::string csv() const;
};

struct TableRequest {
  /// The anchor is rated 0. Without one, ratings average 0.
  std::optional<std::string> anchor{};
  std::optional<std::string> csv_file{};
};

/// Checks a table's request before long work, and carries it out afterwards.
class TableMaker {
 public:
  /// `in_use` are the job's other files.
  TableMaker(const TableRequest& request, const std::vector<std::string>& names,
             const std::vector<Path>& in_use);

  RatingTable make(const Game& game, const Standings& standings) const;

 private:
  std::optional<int> anchor_;
  std::unique_ptr<OutputFile> csv_;
};

}  // namespace orbital

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/records/record.hpp"
#include "core/support/files.hpp"
#include "core/support/output_file.hpp"
#include "search/players/analysis.hpp"

namespace orbital {

/// Lets a person play against a player, on standard input and output.
class TerminalGame {
 public:
  TerminalGame(State start, Side person, std::unique_ptr<Player> player, std::string player_name,
               Analyst adviser);

  /// Keeps the game's record in `file` from now on, after the records that are there already.
  void save_to(const Path& file);
  /// Returns when the game or the input ends, or the person leaves.
  void play();

 private:
  void reply();
  /// Returns false if the person leaves.
  bool handle_line(const std::string& line);
  void take_steps(const std::vector<std::string>& names);
  void undo();
  void save() const;
  GameRecord record() const;
  void say_goodbye() const;
  std::optional<Result> result() const { return conceded_ ? conceded_ : state_.result(); }

  State state_;
  int first_step_;
  Side person_;
  std::unique_ptr<Player> player_;
  std::string player_name_;
  Analyst adviser_;
  /// A resignation or a forfeit sets this result.
  std::optional<Result> conceded_;
  std::unique_ptr<OutputFile> file_;
};

}  // namespace orbital

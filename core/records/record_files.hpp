// One reader takes every file of games: SGF, PGN, WTHOR, JSON records and lists of steps.

#pragma once

#include <functional>
#include <variant>

#include "core/records/record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"

namespace orbital {

/// Judges by the file's name alone.
bool is_sgf(const std::string& file);

/// A game that has been found in a file, but not yet played through.
struct WrittenGame {
  /// Errors cite it as "FILE, line N" or "FILE, game N".
  std::string place;
  /// Text is a JSON record or a list of steps.
  std::variant<GameTree, std::string> content;

  /// Names the players, the result and the event, as far as they are known.
  std::string title() const;
  /// `fallback` serves if the content names no game, and a list of steps begins at `position`.
  /// Throws an InputError with the cause, which does not name the place.
  GameRecord record(const Game* fallback, const std::optional<std::string>& position = {}) const;
};

using OnFault = std::function<void(const std::string& fault)>;

[[noreturn]] inline void refuse_fault(const std::string& fault) { throw InputError(fault); }

/// Tells whether the input is read line by line. Call it before anything is read.
bool has_a_game_each_line(LineReader& input);

/// Gives `visit` each game until it returns false. `on_fault` receives the place and cause of what
/// cannot be read. After broken syntax in SGF or PGN, no further game can be found.
void find_games(LineReader&& input, const std::function<bool(const WrittenGame&)>& visit,
                const OnFault& on_fault = refuse_fault);

struct RecordReading {
  /// Serves for records that name no game. `visit` may set it as it goes.
  const Game* game = nullptr;
  /// Receives each game, and returns whether to go on.
  std::function<bool(GameRecord)> visit;
  /// Receives the place and cause of any InputError from the file or from `visit`. If it returns,
  /// reading goes on with the next game.
  OnFault on_fault = refuse_fault;
};

void read_records(LineReader&& input, const RecordReading& reading);

/// Reads one game, counted from 1. Throws an InputError if the input has fewer.
GameRecord read_record(LineReader&& input, const Game* fallback, std::int64_t number = 1);

/// Throws an InputError unless the format of `file` can hold games that begin as `start` did.
void expect_recordable(const std::string& file, const State& start);

/// Formats a record in the format that the name `file` implies. Only SGF's comments break the line.
std::string record_line(const std::string& file, const GameRecord& record);

}  // namespace orbital

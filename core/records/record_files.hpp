// Files of games: SGF, or lines that each hold a JSON record or a list of steps.

#pragma once

#include <functional>

#include "core/records/record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"

namespace orbital {

/// Whether a file's name says that it holds SGF.
bool is_sgf(const std::string& file);

struct RecordReading {
  /// The game of records that name none. `visit` may set it as it goes.
  const Game* game = nullptr;
  /// Is given each game, and returns whether to go on.
  std::function<bool(GameRecord)> visit;
  /// Is given the place and cause of any InputError, of the file or of `visit`. If it returns, the
  /// next game follows.
  std::function<void(const std::string& fault)> on_fault = [](const std::string& fault) {
    throw InputError(fault);
  };
};

/// The one way to read games, in any of the formats.
void read_records(LineReader&& input, const RecordReading& reading);

/// Throws an InputError if there is none.
GameRecord first_record(LineReader&& input, const Game* fallback);

/// Throws an InputError unless the format of `file` can hold games that begin as `start` did.
void expect_recordable(const std::string& file, const State& start);

/// A record as a line of `file`.
std::string record_line(const std::string& file, const GameRecord& record);

}  // namespace orbital

// A file of games holds SGF, or lines that are each a JSON record or a list of steps.

#pragma once

#include <functional>

#include "core/records/record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"

namespace orbital {

/// Judges by the file's name alone.
bool is_sgf(const std::string& file);

struct RecordReading {
  /// Serves for records that name no game. `visit` may set it as it goes.
  const Game* game = nullptr;
  /// Receives each game, and returns whether to go on.
  std::function<bool(GameRecord)> visit;
  /// Receives the place and cause of any InputError from the file or from `visit`. If it returns,
  /// reading goes on with the next game.
  std::function<void(const std::string& fault)> on_fault = [](const std::string& fault) {
    throw InputError(fault);
  };
};

void read_records(LineReader&& input, const RecordReading& reading);

/// Throws an InputError if the input holds no game.
GameRecord first_record(LineReader&& input, const Game* fallback);

/// Throws an InputError unless the format of `file` can hold games that begin as `start` did.
void expect_recordable(const std::string& file, const State& start);

/// Formats a record in the format that the name `file` implies.
std::string record_line(const std::string& file, const GameRecord& record);

}  // namespace orbital

#include "training/batch.hpp"

#include "core/position_line.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/log.hpp"

namespace orbital {

void BatchOption::declare(Arguments& arguments) {
  arguments.text(
      "--batch", "FILE", file,
      R"(Answer each JSON line {"id", "game", "position", "moves"}; - is standard input)");
}

ExitStatus BatchOption::run(const PositionOptions& position, const Game* fallback, int threads,
                            const std::function<Json(const State&, int worker)>& answer) const {
  if (position.is_given()) {
    throw InputError(
        "--batch takes positions from its lines; leave out --position, --record and --moves");
  }
  const Game* game = position.game_or(fallback);
  LineReader reader(*file);
  std::mutex reading;
  std::int64_t lines_read = 0;
  std::atomic<bool> is_cancelled = false;
  std::atomic<std::int64_t> bad_lines = 0;
  InOrder<std::string> answers(print_line);

  const auto answer_line = [&](const LineReader::Line& line, int worker) {
    Json reply{{"id", nullptr}};
    try {
      const Json request = parse_json_line(line.text);
      if (const Json* id = find_field(request, "id")) reply["id"] = *id;
      reply.update(answer(read_state(request, game), worker));
    } catch (const InputError& error) {
      reply["error"] = line.place + ": " + error.what();
      ++bad_lines;
    }
    return json_line(reply);
  };
  const auto work = [&](int worker) {
    while (!is_cancelled) {
      std::unique_lock lock(reading);
      std::optional<LineReader::Line> line;
      try {
        line = reader.next();
      } catch (const InputError& error) {
        ++bad_lines;
        answers.put(lines_read++, json_line({{"id", nullptr}, {"error", error.what()}}));
        continue;
      }
      if (!line) return;
      const std::int64_t number = lines_read++;
      lock.unlock();
      answers.put(number, answer_line(*line, worker));
    }
  };
  run_workers(threads, work, [&] { is_cancelled = true; });
  if (bad_lines == 0) return Done;
  note("error: " + std::to_string(bad_lines) + " of " + std::to_string(lines_read) +
       " lines were refused; their answers give the cause");
  return BadInput;
}

}  // namespace orbital

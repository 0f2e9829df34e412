#include "training/batch.hpp"

#include "core/position_line.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/parallel.hpp"

namespace orbital {

BatchResult answer_batch(const BatchRequest& batch, const PositionRequest& position,
                         const Game* fallback, int threads,
                         const std::function<Json(const State&, int worker)>& answer) {
  if (position.is_given()) {
    throw InputError(
        "--batch takes positions from its lines; leave out --position, --record and --moves");
  }
  const Game* game = position.game_or(fallback);
  LineReader reader(batch.file);
  std::mutex reading;
  std::int64_t lines_read = 0;
  std::atomic<bool> is_cancelled = false;
  std::atomic<std::int64_t> bad_lines = 0;
  InOrder<Json> answers(batch.on_answer);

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
    return reply;
  };
  const auto work = [&](int worker) {
    while (!is_cancelled) {
      std::unique_lock lock(reading);
      std::optional<LineReader::Line> line;
      try {
        line = reader.next();
      } catch (const InputError& error) {
        ++bad_lines;
        answers.put(lines_read++, {{"id", nullptr}, {"error", error.what()}});
        continue;
      }
      if (!line) return;
      const std::int64_t number = lines_read++;
      lock.unlock();
      answers.put(number, answer_line(*line, worker));
    }
  };
  run_workers(threads, work, [&] { is_cancelled = true; });
  return {lines_read, bad_lines};
}

}  // namespace orbital

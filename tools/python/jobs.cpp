#include <fmt/format.h>

#include "core/plugins/plugin.hpp"
#include "core/records/json_record.hpp"
#include "core/records/record_files.hpp"
#include "core/support/call.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "core/support/progress.hpp"
#include "core/support/text.hpp"
#include "nn/inference/device_name.hpp"
#include "tools/python/bindings.hpp"
#include "training/learn.hpp"
#include "training/report/run_report.hpp"
#include "training/run/run_identity.hpp"
#include "training/run_experiment.hpp"
#include "training/tournament.hpp"
#include "training/train.hpp"

namespace orbital::python {
namespace {

/// Fills a request's fields from keyword arguments. None leaves a field as it is.
class Keywords {
 public:
  explicit Keywords(const py::dict& given) : left_(given.attr("copy")()) {}

  /// Removes a keyword, and returns its value unless that is None.
  std::optional<py::object> take(const char* name) {
    known_.emplace_back(name);
    py::object value = left_.attr("pop")(name, py::none());
    return value.is_none() ? std::nullopt : std::optional(std::move(value));
  }

  void flag(const char* name, bool& target) {
    if (const auto value = take(name)) target = read_bool(name, text_in(*value));
  }
  template <class Text>
  void text(const char* name, Text& target) {
    if (const auto value = take(name)) target = text_in(*value);
  }
  template <class Integer>
  void integer(const char* name, Integer& target, IntegerRange range) {
    if (const auto value = take(name))
      target = read_integer(name, text_in(*value), range.low, range.high);
  }

  /// Refuses any keyword that was not taken.
  void finish() const {
    if (left_.empty()) return;
    const auto name = left_.begin()->first.cast<std::string>();
    throw InputError(fmt::format("unknown option {}; {}", quote(name), suggestion(name, known_)));
  }

  /// Accepts a string, a path, a game or a number.
  static std::string text_in(const py::handle& value) {
    return py::module_::import("orbital._values").attr("word")(value).cast<std::string>();
  }

 private:
  py::dict left_;
  std::vector<std::string> known_;
};

void take_overrides(Keywords& options, std::vector<Override>& overrides) {
  if (const auto given = options.take("overrides")) add_overrides(*given, overrides);
  if (const auto minutes = options.take("minutes"))
    overrides.emplace_back("minutes", Keywords::text_in(*minutes));
}

/// Takes the options that every job has, runs `job` without the GIL, and returns its result.
template <class Request>
py::object run_job(Request& request, Keywords& options, const std::function<Json()>& job) {
  Compute& compute = request.compute;
  options.integer("seed", compute.given_seed, Compute::kSeeds);
  options.integer("threads", compute.threads, Compute::kThreads);
  options.integer("memory", compute.memory_mb, Compute::kMegabytes);
  options.text("device", compute.device);
  options.text("out", request.out);
  std::optional<std::string> plugin;
  options.text("plugin", plugin);
  std::string character_set = kUtf8;
  options.text("encoding", character_set);
  options.finish();

  Json result;
  long_call([&] {
    const InputEncoding encoding(character_set);
    if (plugin) load_plugin(*plugin);
    compute.device = checked_device(compute.device);
    request.on_progress = progress_bar();
    result = job();
  });
  return from_json(result);
}

py::object run_training_job(RunRequest& request, Keywords& options,
                            const std::function<Json()>& job) {
  for (const py::handle word : py::module_::import("sys").attr("orig_argv"))
    request.command.push_back(word.attr("encode")("utf-8", "replace").cast<std::string>());
  options.flag("allow_programs", request.allows_programs);
  return run_job(request, options, [&] {
    try {
      return job();
    } catch (const FolderTaken& refusal) {
      throw InputError(std::string(refusal.what()) + "\nto start anew, give another out=");
    }
  });
}

py::object train_job(const std::string& config, const std::optional<PlayerChoice>& init,
                     const py::object& learner, const py::object& on_generation,
                     const py::dict& keywords) {
  TrainRequest request;
  request.learner = user_learner(learner);
  request.config = config;
  request.init = init;
  request.on_generation = [&](const Json& metrics) {
    note(generation_view(metrics));
    if (!on_generation.is_none()) on_callers_thread([&] { on_generation(from_json(metrics)); });
  };
  Keywords options(keywords);
  take_overrides(options, request.overrides);
  options.flag("accept_new_rules", request.accepts_new_rules);
  return run_training_job(request, options, [&] {
    const std::optional<TrainResult> result = train(request);
    return result ? result->json() : Json::object();
  });
}

/// Each of the `variants` is a name, its overrides and its learner.
py::object experiment_job(
    const std::string& file,
    const std::vector<std::tuple<std::string, py::object, py::object>>& variants,
    const py::dict& keywords) {
  ExperimentRequest request;
  request.file = file;
  for (const auto& [name, overrides, learner] : variants) {
    request.variants.push_back({name, {}, user_learner(learner)});
    add_overrides(overrides, request.variants.back().overrides);
  }
  Keywords options(keywords);
  return run_training_job(request, options, [&] { return run_experiment(request).json(); });
}

py::object learn_job(const std::vector<std::string>& files, const std::optional<PlayerChoice>& init,
                     const py::object& learner, const py::dict& keywords) {
  LearnRequest request{
      .files = {files.begin(), files.end()}, .init = init, .learner = user_learner(learner)};
  Keywords options(keywords);
  take_overrides(options, request.overrides);
  options.text("game", request.game_name);
  return run_job(request, options, [&] { return learn(request).json(); });
}

py::object tournament_job(const std::vector<PlayerChoice>& players, const py::dict& keywords) {
  TournamentRequest request{.players = players};
  Keywords options(keywords);
  options.text("game", request.position.game_name);
  options.text("position", request.position.position);
  options.text("moves", request.position.moves);
  options.text("record", request.position.record);
  options.integer("number", request.position.number, PositionRequest::kNumbers);
  options.integer("games", request.games, TournamentRequest::kGames);
  options.flag("gauntlet", request.is_gauntlet);
  options.text("openings", request.openings);
  options.flag("shuffle", request.shuffles);
  options.flag("resume", request.resumes);
  if (const auto bounds = options.take("sprt"))
    request.sprt = parse_sprt(Keywords::text_in(*bounds));
  options.integer("match", request.match_points, TournamentRequest::kMatchPoints);
  options.text("anchor", request.table.anchor);
  options.text("csv", request.table.csv_file);
  return run_job(request, options, [&] { return tournament(request).json(); });
}

py::object read_games(const std::string& file, const Game* game, const std::string& character_set) {
  Json records = Json::array();
  long_call([&] {
    const InputEncoding encoding(character_set);
    read_records(LineReader(file), {game, [&](const GameRecord& record) {
                                      throw_if_cancelled();
                                      records.push_back(record_json(record));
                                      return true;
                                    }});
  });
  return from_json(records);
}

void write_games(const std::string& file, const std::vector<std::string>& records) {
  long_call([&] {
    std::string text;
    for (const std::string& line : records) {
      const GameRecord record = record_from_json(parse_json(line), nullptr);
      expect_recordable(file, record.state);
      text.append(record_line(file, record)) += '\n';
    }
    text_output(file)->replace(text);
  });
}

}  // namespace

void add_overrides(const py::handle& given, std::vector<Override>& overrides,
                   const std::string& section) {
  if (!py::hasattr(given, "items"))
    throw InputError("overrides must be a dictionary, not " + shown(given));
  for (const py::handle item : given.attr("items")()) {
    const std::string key = section + Keywords::text_in(item[py::int_(0)]);
    const py::object value = item[py::int_(1)];
    if (py::hasattr(value, "items")) {
      add_overrides(value, overrides, key + ".");
    } else {
      overrides.emplace_back(key, Keywords::text_in(value));
    }
  }
}

void bind_jobs(py::module_& module) {
  module.def("train", train_job);
  module.def("experiment", experiment_job);
  module.def("learn", learn_job);
  module.def("read_games", read_games);
  module.def("write_games", write_games);
  module.def("tournament", tournament_job);
}

}  // namespace orbital::python

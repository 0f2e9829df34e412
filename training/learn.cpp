#include "training/learn.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/call.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "nn/checkpoint.hpp"
#include "training/config/automatic.hpp"
#include "training/run/run_paths.hpp"
#include "training/study/corpus.hpp"

namespace orbital {
namespace {

constexpr std::size_t kFaultsShown = 20;
constexpr std::array<std::string_view, 5> kExtensions{".jsonl", ".sgf", ".pgn", ".wtb", ".txt"};

/// Input of which most cannot be read is likely in another format, and the rest of it misread.
struct ReadCounts {
  std::int64_t read = 0;
  std::int64_t unreadable = 0;

  void expect_mostly_read(const std::string& source) const {
    if (unreadable <= std::max<std::int64_t>(1, read)) return;
    throw InputError(fmt::format("{} of the {} games in {} cannot be read, so nothing is learned",
                                 unreadable, unreadable + read, source));
  }
};

bool is_learned_by(const std::string& key) {
  return key != "cpu_minutes" && key != "network.growth" && !key.starts_with("selfplay.") &&
         !key.starts_with("evaluation.") && !key.starts_with("checkpoints.");
}

/// A folder stands for its files of games, in the order of their names.
std::vector<Path> files_of(const Path& path) {
  if (!is_directory(path)) return {path};
  std::vector<Path> files;
  for (const Path& file : std::filesystem::recursive_directory_iterator(path)) {
    const std::string extension = lower_case(file.extension().string());
    const bool holds_games = std::ranges::count(kExtensions, extension) > 0;
    if (holds_games && is_regular_file(file) && !file.filename().string().starts_with('.'))
      files.push_back(file);
  }
  if (files.empty())
    throw InputError(quote(path.string()) + " holds no .jsonl, .sgf, .pgn, .wtb or .txt file");
  std::ranges::sort(files);
  return files;
}

/// Returns the requested game, or null. Wrong keys are refused before any file is read.
const Game* requested_game(const LearnRequest& request) {
  Config given;
  const std::set<std::string> keys = apply_overrides(given, request.overrides);
  if (request.learner) expect_keys_apply(*request.learner, keys, request.init.has_value());
  for (const std::string& key : keys) {
    if (!is_learned_by(key)) throw InputError(key + " has no effect on `learn`");
    if (request.init && key.starts_with("network."))
      throw InputError(key + " cannot change the network of --init");
  }
  if (request.game_name && !given.game.empty()) throw InputError("give either --game or game=");
  const std::string name = request.game_name.value_or(given.game);
  return name.empty() ? nullptr : &find_game(name);
}

Config learning_config(const LearnRequest& request, const Game& game) {
  Config config = config_for(game);
  apply_overrides(config, request.overrides, request.compute.given_seed);
  expect_playable(game);
  // The work follows from the number of games, and the budget is only a limit.
  const BudgetSettings limit = std::exchange(config.budget, {.generations = 1});
  config = with_choices(config, 1);
  config.budget = limit;
  return config;
}

/// Also prepares the user's learner, if there is one.
Model first_model(const LearnRequest& request, const Config& config, const Game& game) {
  std::optional<Model> model;
  if (request.learner) model = request.learner->begin(config, request.compute);
  if (request.init) {
    model = *resolve_model(*request.init, &game, request.compute).model();
    expect_layers(*model, "--init");
  }
  if (!model) model = random_model(game, config.network, config.seed, Initial::ForTraining);
  model->game = &game;
  if (request.learner) request.learner->restore(*model, "", true);
  return std::move(*model);
}

/// Counts the games that it skips in `result`.
Corpus read_corpus(const LearnRequest& request, const std::vector<Path>& files,
                   LearnResult& result) {
  std::optional<Corpus> corpus;
  RecordReading reading{requested_game(request), {}};
  ReadCounts in_file;
  // A game that was read may still be of no use, as a forfeit is.
  bool is_learning = false;
  reading.visit = [&](GameRecord record) {
    throw_if_cancelled();
    ++in_file.read;
    is_learning = true;
    const Game& played = record.state.game();
    if (reading.game == nullptr) reading.game = &played;
    if (!corpus)
      corpus.emplace(*reading.game,
                     static_cast<float>(learning_config(request, *reading.game).learner.lambda));
    corpus->add(game_to_learn(std::move(record), *reading.game));
    is_learning = false;
    if (&played != reading.game)
      warn(fmt::format(
          "games of {} are played again as {}, and teach a result only if they reach the end",
          played.name(), reading.game->name()));
    return true;
  };
  reading.on_fault = [&](const std::string& fault) {
    throw_if_cancelled();
    if (!std::exchange(is_learning, false)) ++in_file.unreadable;
    if (++result.skipped > kFaultsShown)
      return note_once("further games are skipped, and only counted");
    note("skipped " + result.faults.emplace_back(fault.substr(0, fault.find('\n'))));
  };
  for (const Path& file : files) {
    if (file != "-") open_to_read(file);
  }
  ReadCounts in_all;
  for (const Path& file : files) {
    in_file = {};
    read_records(LineReader(file), reading);
    in_file.expect_mostly_read(quote(file.string()));
    in_all = {in_all.read + in_file.read, in_all.unreadable + in_file.unreadable};
  }
  in_all.expect_mostly_read("these files");
  if (corpus) corpus->finish();
  if (corpus && corpus->positions() > 0) return std::move(*corpus);
  throw InputError(fmt::format("there is no game to learn from; {} were skipped", result.skipped));
}

}  // namespace

Json LearnResult::json() const {
  return {{"run", folder},
          {"game", game},
          {"games", games},
          {"skipped", skipped},
          {"faults", faults},
          {"positions", positions},
          {"held_out_games", held_out_games},
          {"held_out_accuracy", held_out ? Json(held_out->accuracy) : Json()},
          {"held_out_policy_loss", held_out ? Json(held_out->policy_loss) : Json()},
          {"held_out_value_loss", held_out ? or_null(held_out->value_loss) : Json()},
          {"passes", passes},
          {"seconds", seconds},
          {"cpu_seconds", cpu_seconds}};
}

LearnResult learn(const LearnRequest& request) {
  const Stopwatch clock;
  std::vector<Path> files;
  for (const Path& path : request.files)
    std::ranges::move(files_of(path), std::back_inserter(files));
  if (files.empty())
    throw InputError(
        "name the files of games, as in `orbital learn games.jsonl --out runs/learned`");
  if (!request.out) throw InputError("--out DIR is needed, for the model");
  const RunPaths paths(*request.out);
  if (exists(paths.config()))
    throw InputError(quote(*request.out) + " holds a training run; choose another --out");
  if (exists(paths.folder()) && !is_directory(paths.folder()))
    throw InputError("--out " + quote(*request.out) + " is not a folder");

  LearnResult result{*request.out};
  const Corpus corpus = read_corpus(request, files, result);
  const Game& game = corpus.game();
  const Config config = learning_config(request, game);
  expect_trainable(config);
  Model model = first_model(request, config, game);
  create_directories(paths.folder());
  OutputFile output(paths.best(), files);
  note(fmt::format("learning from {} positions of {}", corpus.positions(), game.name()));
  if (corpus.games() >= 100 && corpus.one_sidedness() > 0.9) {
    warn(
        fmt::format("one colour won {:.1f}% of these games, so they say little of who is winning; "
                    "`orbital tournament A A --openings random --out FILE` plays more varied ones",
                    100 * corpus.one_sidedness()));
  }
  torch_inference();  // Loading LibTorch is no part of the learning's time.
  const double began = process_cpu_seconds();
  result.passes = imitate(model, corpus, config, request.compute, request.learner.get(), clock,
                          request.on_progress);
  result.cpu_seconds = process_cpu_seconds() - began;
  output.replace(checkpoint_bytes(model));
  result.game = game.name();
  result.games = corpus.games();
  result.positions = corpus.positions() + corpus.held_out().size();
  result.held_out_games = corpus.held_out_games();
  if (corpus.held_out().size() > 0)
    result.held_out = held_out_fit(model, corpus.held_out(), request.compute);
  result.seconds = clock.seconds();
  return result;
}

}  // namespace orbital

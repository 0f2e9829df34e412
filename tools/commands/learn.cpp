#include <fmt/format.h>

#include "core/position_line.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/call.hpp"
#include "core/support/output_file.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/arena/best_model.hpp"
#include "training/config/automatic.hpp"
#include "training/config/config_file.hpp"
#include "training/data/recorded_games.hpp"
#include "training/run/run_paths.hpp"
#include "training/study/imitation.hpp"

namespace orbital {
namespace {

constexpr std::size_t kFaultsShown = 20;

bool is_learned_by(const std::string& key) {
  return key != "cpu_minutes" && key != "network.growth" && !key.starts_with("selfplay.") &&
         !key.starts_with("evaluation.");
}

/// A folder stands for its files of games, in the order of their names.
std::vector<Path> files_of(const Path& path) {
  if (!is_directory(path)) return {path};
  std::vector<Path> files;
  for (const Path& file : std::filesystem::recursive_directory_iterator(path)) {
    const std::string extension = lower_case(file.extension().string());
    const bool holds_games = extension == ".sgf" || extension == ".jsonl" || extension == ".txt";
    if (holds_games && is_regular_file(file) && !file.filename().string().starts_with('.'))
      files.push_back(file);
  }
  if (files.empty()) throw InputError(quote(path.string()) + " holds no .jsonl, .sgf or .txt file");
  std::ranges::sort(files);
  return files;
}

class Learn final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Train a model on recorded games", "learn games.jsonl network.blocks=4 --out runs/learned",
        "The keys are those of `train`, but for selfplay, evaluation, network.growth and "
        "cpu_minutes. generations counts\npasses over the games.\n");
    arguments.positional("FILE", Arguments::Count::Any,
                         "Records, SGF, lines of steps, or folders of these; and KEY=VALUE",
                         [this](const std::string& word) { take(word); });
    arguments.text("--out", "DIR", folder_, "The model's folder");
    arguments.text("--init", "PLAYER", init_, "Start from this model's weights");
    arguments.option("--minutes", "M", "Take at most this long", [this](const std::string& value) {
      overrides_.push_back("minutes=" + value);
    });
    position_.declare_game(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const Stopwatch clock;
    if (files_.empty())
      throw InputError(
          "name the files of games, as in `orbital learn games.jsonl --out runs/learned`");
    if (!folder_) throw InputError("--out DIR is needed, for the model");
    if (compute_.given_seed) overrides_.push_back("seed=" + std::to_string(*compute_.given_seed));
    const RunPaths paths(*folder_);
    if (exists(paths.config()))
      throw InputError(quote(*folder_) + " holds a training run; choose another --out");
    if (exists(paths.folder()) && !is_directory(paths.folder()))
      throw InputError("--out " + quote(*folder_) + " is not a folder");

    read_games();
    const Game& game = corpus_->game();
    expect_trainable(config_);
    Model model = init_ ? *named_model(*init_, &game, compute_).model
                        : random_model(game, config_.network, config_.seed, Initial::ForTraining);
    model.game = &game;
    create_directories(paths.folder());
    OutputFile output(paths.best(), files_);
    note(fmt::format("learning from {} positions of {}", corpus_->positions(), game.name()));
    if (corpus_->games() >= 100 && corpus_->one_sidedness() > 0.9) {
      warn("one colour won " + percent(corpus_->one_sidedness()) +
           " of these games, so they say little of who is winning; `orbital tournament A A "
           "--openings random --out FILE` plays more varied ones");
    }
    ProgressBar bar;
    const Imitation learned =
        imitate(std::move(model), *corpus_, config_, compute_.resources(compute_.threads), clock,
                [&](double done) { bar.update(done, "learning"); });
    output.replace(checkpoint_bytes(learned.model));
    report(learned, clock.seconds());
    return Done;
  }

 private:
  void take(const std::string& word) {
    if (std::error_code ignored;
        word.find('=') != std::string::npos && !std::filesystem::exists(word, ignored)) {
      overrides_.push_back(word);
    } else {
      std::ranges::move(files_of(word), std::back_inserter(files_));
    }
  }

  /// It is known before any file is read, so a wrong key costs no time.
  const Game* named_game() const {
    Config given;
    for (const std::string& key : apply_overrides(given, overrides_)) {
      if (!is_learned_by(key)) throw InputError(key + " has no effect on `learn`");
      if (init_ && key.starts_with("network."))
        throw InputError(key + " cannot change the network of --init");
    }
    if (position_.game_name && !given.game.empty()) throw InputError("give either --game or game=");
    return position_.game_or(given.game.empty() ? nullptr : &find_game(given.game));
  }

  void read_games() {
    const Game* named = named_game();
    if (named != nullptr) begin_corpus(*named);
    for (const Path& file : files_) {
      if (file != "-") open_to_read(file);
    }
    RecordReading reading{named, {}, [this](const std::string& fault) { skip(fault); }};
    reading.visit = [&](GameRecord record) {
      throw_if_cancelled();
      if (!corpus_) begin_corpus(*(reading.game = &record.state.game()));
      const Game& played = record.state.game();
      corpus_->add(game_to_learn(std::move(record), *reading.game));
      if (&played != reading.game)
        warn(fmt::format(
            "games of {} are played again as {}, and teach a result only if they reach the end",
            played.name(), reading.game->name()));
      return true;
    };
    for (const Path& file : files_) read_records(LineReader(file), reading);

    if (corpus_) corpus_->finish();
    if (!corpus_ || corpus_->positions() == 0)
      throw InputError(fmt::format("there is no game to learn from; {} were skipped", skipped_));
  }

  void begin_corpus(const Game& game) {
    config_ = config_for(game);
    apply_overrides(config_, overrides_);
    // Its work follows from the games, and the budget is only a limit.
    const BudgetSettings limit = std::exchange(config_.budget, {.generations = 1});
    config_ = with_choices(config_, 1);
    config_.budget = limit;
    corpus_.emplace(game, static_cast<float>(config_.learner.lambda));
  }

  void skip(const std::string& fault) {
    throw_if_cancelled();
    if (++skipped_ > kFaultsShown) return note_once("further games are skipped, and only counted");
    faults_.push_back(fault.substr(0, fault.find('\n')));
    note("skipped " + faults_.back());
  }

  void report(const Imitation& learned, double seconds) const {
    const std::optional<double> accuracy = learned.held_out_accuracy;
    const std::size_t positions = corpus_->positions() + corpus_->held_out().size();
    if (json_) {
      print_line(json_line({{"run", *folder_},
                            {"game", corpus_->game().name()},
                            {"games", corpus_->games()},
                            {"skipped", skipped_},
                            {"faults", faults_},
                            {"positions", positions},
                            {"held_out_games", corpus_->held_out_games()},
                            {"held_out_accuracy", accuracy ? Json(*accuracy) : Json()},
                            {"passes", learned.passes},
                            {"seconds", seconds}}));
      return;
    }
    print_line(fmt::format(
        "{} games and {} positions, {} games skipped; {:.1f} passes in {}. The model is {}",
        corpus_->games(), positions, skipped_, learned.passes, clock_time(seconds),
        printable(*folder_)));
    print_line(
        accuracy ? fmt::format(
                       "In {} held-out games, its first choice is the record's in {} of positions.",
                       corpus_->held_out_games(), percent(*accuracy))
                 : "There were too few games to hold any out.");
  }

  std::vector<Path> files_;
  std::vector<std::string> overrides_;
  std::optional<std::string> folder_;
  std::optional<std::string> init_;
  PositionOptions position_;
  ComputeOptions compute_;
  bool json_ = false;

  Config config_;
  std::optional<Corpus> corpus_;
  std::size_t skipped_ = 0;
  std::vector<std::string> faults_;
};

}  // namespace

CommandPointer learn_command() { return std::make_unique<Learn>(); }

}  // namespace orbital

#include "training/config/automatic.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/playout.hpp"
#include "core/registry.hpp"
#include "core/state.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kTrialGames = 32;
/// The rules scale from a reference run of ten minutes on two cores.
constexpr double kReferenceCpuMinutes = 20;
constexpr int kMostPatternPlanes = 3;
constexpr double kLongGame = 40;
constexpr double kMostGames = 262'144;

/// These settings suit the reference run.
struct ReferenceSettings {
  double blocks;
  double channels;
  double batch;
  double positions_each_generation;
  double window;
  double rate;
};
constexpr ReferenceSettings kDense{2.6, 144, 2048, 100'000, 2'000'000, 0.007};
constexpr ReferenceSettings kDepthwise{6.5, 32, 192, 20'000, 700'000, 0.012};
constexpr ReferenceSettings kLight{4, 32, 256, 16'000, 500'000, 0.006};

int multiple_of(int step, double value, double low, double high) {
  return step * static_cast<int>(std::lround(std::clamp(value, low, high) / step));
}

double two_digits(double value) { return std::stod(fmt::format("{:.2g}", value)); }

/// Counts the first planes, up to `most`, of which no two mark one cell.
int count_exclusive(const State& state, int most) {
  std::vector<bool> is_marked(state.game().layout().cells());
  state.encoding().for_each_mark([&](int plane, int cell) {
    if (is_marked[cell]) most = std::min(most, plane);
    is_marked[cell] = true;
  });
  return most;
}

/// Where actions belong to cells, and many exist or many are legal, patterns recur across the
/// board. A dense layer would have to learn them in every place.
bool suits_convolutions(const Layout& layout, const GameSize& size) {
  return !layout.action_planes.empty() && layout.cells() >= 36 &&
         (size.legal_steps >= 12 || layout.board_actions() >= 400);
}

/// No choice reads a given key except the game, the budget and `network.kind`, so configs that
/// differ in one other key give runs that differ only in that key.
class Chooser {
 public:
  Chooser(Config config, int cores, Processor processor)
      : config_(std::move(config)),
        game_(find_game(config_.game)),
        size_(size_of_random_games(game_)),
        is_long_(size_.steps >= kLongGame),
        has_gpu_(processor == Processor::Gpu) {
    // A budget of generations ignores the cores, so that the run is the same on any machine.
    const auto [unit, amount] = config_.budget.limit();
    if (unit == "generations") return;
    cores_ = cores;
    work_ = amount * (unit == "minutes" ? cores : 1) / kReferenceCpuMinutes;
  }

  Config choose() && {
    choose_network();
    choose_play();
    choose_learner();
    if (game_.has_chance()) choose_for_chance();
    if (has_gpu_) fill_gpu();
    choose_evaluation();
    config_.automatic.clear();
    return std::move(config_);
  }

 private:
  bool is_open(const char* key) const { return config_.automatic.contains(key); }
  template <class Value>
  void offer(const char* key, Value& member, std::type_identity_t<Value> value) const {
    if (is_open(key)) member = value;
  }

  bool is_dense() const { return config_.network.kind == NetworkKind::Dense; }
  const ReferenceSettings& reference() const {
    if (is_dense()) return kDense;
    return config_.network.kind == NetworkKind::Depthwise ? kDepthwise : kLight;
  }

  /// The number of weights grows with the square root of the work, as does the number of positions.
  /// With a GPU, the threads' searches set the pace, and a larger network costs little.
  double network_scale() const { return std::pow(work_, 1.0 / 6) * (has_gpu_ ? 2 : 1); }

  /// A dense width holds whole sets of channels for eight symmetries.
  int own_channels() const {
    const double channels = reference().channels * network_scale();
    return is_dense() ? multiple_of(64, channels, 128, 1024) : multiple_of(16, channels, 32, 256);
  }

  void choose_network() {
    NetworkSize& network = config_.network;
    const bool convolves = suits_convolutions(game_.layout(), size_);
    // Depthwise filters and patterns save multiplications, of which a GPU has enough.
    const NetworkKind convolutional = has_gpu_ ? NetworkKind::Conv : NetworkKind::Depthwise;
    offer("network.kind", network.kind, convolves ? convolutional : NetworkKind::Dense);
    offer("network.pooling", network.pooling, is_dense() ? 0 : 2);
    offer("network.patterns", network.patterns,
          has_gpu_ ? 0 : std::min(size_.exclusive_planes, kMostPatternPlanes));
    offer("network.symmetric", network.ties_symmetries, is_dense());
    offer("network.activation", network.activation, Activation::Squared);
    offer("network.blocks", network.blocks,
          multiple_of(1, reference().blocks * network_scale(), is_dense() ? 1 : 3, 20));
    offer("network.channels", network.channels, own_channels());
  }

  void choose_play() {
    SelfPlaySettings& play = config_.selfplay;
    const double games = reference().positions_each_generation * std::sqrt(work_) /
                         std::clamp(size_.steps, 24.0, 100.0);
    offer("selfplay.games", play.games,
          multiple_of(32, games, std::min(32.0 * cores_, kMostGames), kMostGames));
    offer("selfplay.sims", play.sims, is_long_ ? 16 : 32);
    // Convolutions are costly, so search is saved for the likeliest steps and undecided games. The
    // saving pays where a lead lasts until it is counted, but not where one step can end the game.
    const bool saves_search = is_long_ && !is_dense() && game_.layout().has_margin();
    offer("selfplay.considered", play.considered, saves_search ? 8 : 16);
    offer("selfplay.decided_share", play.decided_share, saves_search ? 0.25 : 1);
    offer("selfplay.restarts", play.restarts, is_long_ ? 0 : 0.5);
    offer("selfplay.value_scale", play.value_scale, is_long_ ? 0.5 : 0.3);
    // Good play in a short game keeps to a few lines. In a long one, a random step spoils many.
    offer("selfplay.opening_steps", play.opening_steps, multiple_of(1, 340 / size_.steps, 6, 30));
    offer("selfplay.explore", play.explore,
          two_digits(std::clamp(18 / (size_.steps * size_.steps), 0.008, 0.15)));
    offer("replay.window", config_.replay_window,
          multiple_of(10'000, reference().window * std::pow(work_, 0.75), 1e5, 1e7));
  }

  void choose_learner() {
    LearnerSettings& learner = config_.learner;
    const double rows_for_all_cores = std::min(16'384, cores_ * (is_dense() ? 128 : 32));
    const int batch = multiple_of(is_dense() ? 256 : 64, reference().batch * std::pow(work_, 0.25),
                                  std::max(rows_for_all_cores, reference().batch / 4), 16'384);
    offer("learner.batch_size", learner.batch_size, batch);
    const double rate = reference().rate * reference().channels / own_channels();
    offer("learner.learning_rate", learner.learning_rate, two_digits(std::max(rate, 0.002)));
    offer("learner.weight_decay", learner.weight_decay, is_dense() ? 0.1 : 0.05);
    offer("learner.value_weight", learner.value_weight, 1);
    offer("learner.reuse", learner.reuse, is_dense() && !is_long_ ? 2 : 1.5);
    offer("learner.lambda", learner.lambda, two_digits(std::clamp(1 - 6 / size_.steps, 0.8, 0.94)));
  }

  /// With the luck taken out, value targets have little noise, and each must be met to a fraction
  /// of a percent. Many fresh positions then teach more than a deep search or the policy does.
  void choose_for_chance() {
    const double positions = 0.5 * reference().positions_each_generation * std::sqrt(work_);
    SelfPlaySettings& play = config_.selfplay;
    offer(
        "selfplay.games", play.games,
        multiple_of(32, positions / size_.steps, std::min(32.0 * cores_, kMostGames), kMostGames));
    offer("selfplay.sims", play.sims, multiple_of(1, 1.5 * size_.legal_steps, 4, 32));
    offer("selfplay.restarts", play.restarts, 0);
    offer("replay.window", config_.replay_window, multiple_of(10'000, 4 * positions, 5e4, 1e7));
    LearnerSettings& learner = config_.learner;
    offer("learner.batch_size", learner.batch_size, learner.batch_size / 2);
    offer("learner.reuse", learner.reuse, 0.6);
    offer("learner.value_weight", learner.value_weight, 100);
    offer("learner.lambda", learner.lambda,
          two_digits(std::clamp(1 - 20 / size_.steps, 0.7, 0.97)));
  }

  /// A GPU is busy only with a few full batches of games under way, and with many rows an update.
  void fill_gpu() {
    offer("selfplay.games", config_.selfplay.games, std::max(config_.selfplay.games, 4096));
    offer("learner.batch_size", config_.learner.batch_size,
          std::max(config_.learner.batch_size, is_dense() ? 4096 : 1024));
    // The window has to outlast a generation of so many games.
    offer("replay.window", config_.replay_window,
          std::max<int>(config_.replay_window, multiple_of(10'000, 16'384 * size_.steps, 0, 1e7)));
  }

  /// A run that is short, or may be, needs a larger share to be evaluated more than twice.
  void choose_evaluation() {
    const double share = config_.budget.generations > 0 ? 0.1 : 0.03 / std::sqrt(work_);
    offer("evaluation.share", config_.evaluation.share, two_digits(std::clamp(share, 0.03, 0.1)));
  }

  Config config_;
  const Game& game_;
  GameSize size_;
  bool is_long_;
  bool has_gpu_;
  int cores_ = 1;
  /// The work is the budget as a multiple of the reference run's.
  double work_ = 1;
};

}  // namespace

GameSize size_of_random_games(const Game& game) {
  GameSize total{.exclusive_planes = game.layout().plane_count()};
  Random random(0);
  State state(game);
  double decisions = 0;
  for (int i = 0; i < kTrialGames; ++i) {
    state.rewind(0);
    play_out(state, random, [&](const ActionList& legal) {
      decisions += state.is_chance() ? 0 : 1;
      total.legal_steps += state.is_chance() ? 0 : legal.size();
      total.exclusive_planes = count_exclusive(state, total.exclusive_planes);
    });
    total.steps += state.steps();
  }
  return {total.steps / kTrialGames, total.legal_steps / std::max(1.0, decisions),
          total.exclusive_planes};
}

Config with_choices(Config config, int cores, Processor processor) {
  return config.automatic.empty() ? config : Chooser(std::move(config), cores, processor).choose();
}

std::string describe_choices(const Config& asked, const Config& chosen) {
  std::vector<std::string> choices;
  for (const ConfigKey& key : config_keys()) {
    if (asked.automatic.contains(key.name)) choices.push_back(key.name + "=" + key.get(chosen));
  }
  return "auto: " + join(choices, " ");
}

}  // namespace orbital

// Principal variation search to the end of the game (Marsland 1983, "Relative efficiency of
// alpha-beta implementations"). Unlike `Prover`, it finds the exact margin and a step that keeps
// it.

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "core/support/zeroed_array.hpp"
#include "search/solver/bare_position.hpp"
#include "search/solver/solver.hpp"

namespace orbital {
namespace {

/// A score is the outcome times `kWin`, plus the margin in `kMarginUnits` parts of its range.
constexpr int kWin = 1 << 26;
constexpr double kMarginUnits = 1 << 20;
constexpr int kInfinite = 2 * kWin;
/// It gives up on a longer line, which bounds the stack.
constexpr int kLongestLine = 128;
/// With fewer positions below a node, the table and the ordering cost more than they save.
constexpr float kEffortWorthOrdering = 20;
/// A step with few replies is quick to solve, so twice as many count this much against it.
constexpr float kCostOfReplies = 12;
constexpr std::int64_t kPositionsEachPoll = 2048;

class EndgameSearch final : public EndgameSolver {
 public:
  EndgameSearch(const Game& game, std::size_t bytes)
      : game_(game),
        words_(game.position_words()),
        highest_(game.layout().has_margin() ? kInfinite : kWin),
        entries_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Entry), 1))) {}

  Attempt solve(const State& state, std::int64_t most_positions,
                const std::function<bool()>& should_stop) override {
    if (!table_) table_.emplace(entries_);
    levels_.resize(std::max<std::size_t>(levels_.size(), state.steps() + kLongestLine + 2));
    last_step_ = state.steps() + kLongestLine;
    positions_ = 0;
    most_positions_ = most_positions;
    next_poll_ = std::min(most_positions, kPositionsEachPoll);
    should_stop_ = &should_stop;
    is_stopped_ = false;
    const Found found =
        search({state.words().data(), state.to_move()}, -highest_, highest_, state.steps());
    if (is_stopped_) return {std::nullopt, positions_};
    const auto outcome = static_cast<int>(std::lround(static_cast<double>(found.score) / kWin));
    const auto margin = static_cast<float>((found.score - outcome * kWin) / kMarginUnits);
    return {Solution{found.best, outcome, margin}, positions_};
  }

  void forget() override {
    table_.reset();
    levels_.clear();
  }

 private:
  struct Found {
    int score = -kInfinite;
    Action best = 0;
  };
  struct Entry {
    std::uint64_t key;
    int lower;
    int upper;
    Action best;  ///< It reaches `lower`.
  };
  struct Place {
    const Game::Word* position;
    Side mover;
    Action action = 0;
    float promise = 0;
  };
  /// Holds the working space for one step number of the game.
  struct Level {
    std::vector<Game::Word> positions;
    std::vector<Place> children;
    /// The usual number of positions below a node here says how much care a node is worth.
    float effort = 5 * kEffortWorthOrdering;
  };

  int final_score(const Game::Word* end, const Result& result, Side side) const {
    const Layout& layout = game_.layout();
    const double margin = layout.has_margin() ? *game_.margin(end) / layout.margin_range : 0;
    const auto units = static_cast<int>(std::lrint(margin * kMarginUnits));
    return kWin * result.value_for(side) + (side == Side::White ? units : -units);
  }

  int score_for(Side parent, const Place& child, int alpha, int beta, int step) {
    return child.mover == parent ? search(child, alpha, beta, step).score
                                 : -search(child, -beta, -alpha, step).score;
  }

  /// A score outside the window is only a bound. Nothing is valid once the search has stopped.
  Found search(const Place& node, int alpha, int beta, int step) {
    if (positions_ >= next_poll_) {
      next_poll_ = std::min(most_positions_, positions_ + kPositionsEachPoll);
      is_stopped_ = positions_ >= most_positions_ || (*should_stop_)();
    }
    is_stopped_ = is_stopped_ || step == last_step_;
    if (is_stopped_) return {};
    const std::int64_t before = positions_;
    float& effort = levels_[step].effort;
    const Found found = effort >= kEffortWorthOrdering ? search_with_table(node, alpha, beta, step)
                                                       : try_in_turn(node, alpha, beta, step);
    if (!is_stopped_) effort += (static_cast<float>(positions_ - before) - effort) / 32;
    return found;
  }

  Game::Word* room(int step, int positions) {
    std::vector<Game::Word>& words = levels_[step].positions;
    words.resize(std::max(words.size(), static_cast<std::size_t>(positions) * words_));
    return words.data();
  }

  Found try_in_turn(const Place& node, int alpha, int beta, int step) {
    ActionList legal;
    game_.legal_actions(node.position, legal);
    Game::Word* next = room(step, 1);
    Found found;
    for (int i = 0; i < legal.size() && found.score < beta && !is_stopped_; ++i) {
      ++positions_;
      const Game::Status status = game_.play(node.position, legal[i], next);
      const int score = status.result ? final_score(next, *status.result, node.mover)
                                      : score_for(node.mover, {next, status.mover},
                                                  std::max(alpha, found.score), beta, step + 1);
      if (score > found.score) found = {score, legal[i]};
    }
    return found;
  }

  Found search_with_table(const Place& node, int alpha, int beta, int step) {
    const std::uint64_t key = position_key({node.position, std::size_t(words_)}).bits;
    Entry& slot = (*table_)[key & (entries_ - 1)];
    Entry known = slot.key == key ? slot : Entry{key, -kInfinite, kInfinite, 0};
    if (known.lower >= beta || known.lower == known.upper) return {known.lower, known.best};
    if (known.upper <= alpha && alpha > -highest_) return {known.upper};

    const Found found = try_best_first(node, alpha, beta, step, known);
    if (is_stopped_) return {};
    if (found.score > alpha) known = {key, found.score, known.upper, found.best};
    if (found.score < beta) known.upper = found.score;
    slot = known;
    return found;
  }

  Found try_best_first(const Place& node, int alpha, int beta, int step, const Entry& known) {
    Found found = list_children(node, step);
    std::vector<Place>& children = levels_[step].children;
    if (children.size() > 1 && found.score < beta) order(children, node.mover, known);
    for (std::size_t i = 0; i < children.size() && found.score < beta && !is_stopped_; ++i) {
      const int floor = std::max(alpha, found.score);
      int score = score_for(node.mover, children[i], floor, i == 0 ? beta : floor + 1, step + 1);
      if (i > 0 && score > floor && score < beta)
        score = score_for(node.mover, children[i], score - 1, beta, step + 1);
      if (score > found.score) found = {score, children[i].action};
    }
    return found;
  }

  /// Lists the positions in which the game goes on, and returns the best step that ends it.
  Found list_children(const Place& node, int step) {
    ActionList legal;
    game_.legal_actions(node.position, legal);
    positions_ += legal.size();
    std::vector<Place>& children = levels_[step].children;
    children.clear();
    Game::Word* next = room(step, legal.size());
    Found ending;
    for (const Action action : legal) {
      const Game::Status status = game_.play(node.position, action, next);
      if (!status.result) {
        children.push_back({std::exchange(next, next + words_), status.mover, action});
      } else if (const int score = final_score(next, *status.result, node.mover);
                 score > ending.score) {
        ending = {score, action};
      }
    }
    return ending;
  }

  void order(std::vector<Place>& children, Side mover, const Entry& known) const {
    for (Place& child : children) {
      ActionList replies;
      game_.legal_actions(child.position, replies);
      const float for_its_mover = static_cast<float>(game_.heuristic(child.position)) +
                                  kCostOfReplies * std::log2(static_cast<float>(replies.size()));
      child.promise = child.mover == mover ? for_its_mover : -for_its_mover;
      if (known.lower > -kInfinite && child.action == known.best) child.promise = INFINITY;
    }
    std::ranges::sort(children, std::greater(),
                      [](const Place& child) { return std::pair(child.promise, child.action); });
  }

  const Game& game_;
  int words_;
  /// No score is higher, so a window that ends here is complete.
  int highest_;
  std::size_t entries_;
  std::optional<ZeroedArray<Entry>> table_;
  std::vector<Level> levels_;
  int last_step_ = 0;
  std::int64_t positions_ = 0;
  std::int64_t most_positions_ = 0;
  std::int64_t next_poll_ = 0;
  const std::function<bool()>* should_stop_ = nullptr;
  bool is_stopped_ = false;
};

}  // namespace

EndgameSolverFactory endgame_solvers(const Game& game) {
  if (game.has_history_rules() || game.has_chance()) return {};
  return [&game](std::size_t bytes) { return std::make_unique<EndgameSearch>(game, bytes); };
}

}  // namespace orbital

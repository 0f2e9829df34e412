#include "search/solver/general/expected_values.hpp"

#include <algorithm>
#include <cmath>

#include "search/solver/bare_position.hpp"
#include "search/solver/kinds.hpp"

namespace orbital {
namespace {

constexpr std::uint32_t kFreeSlot = UINT32_MAX;
constexpr std::size_t kFewestSlots = 1024;
/// Sweeps end when no bound moves by more than this.
constexpr double kSmallestChange = 1e-11;
/// Bounds that are further apart give no value. Steps that are closer count as equally good.
constexpr double kWidestGap = 1e-7;

class ExpectationSolver final : public Solver {
 public:
  explicit ExpectationSolver(const SolverLimits& limits) : limits_(limits) {}

  std::vector<StepOutcome> outcomes(const State& given) override {
    Allowance allowance(limits_);
    State state = given;
    std::vector<StepOutcome> settled;
    for (const Action action : given.legal_actions()) {
      state.play(action);
      const std::optional<double> outcome = value_for(given.to_move(), state, allowance);
      state.undo();
      // The other steps reach nearly the same positions, and would fail as slowly.
      if (!outcome) break;
      settled.push_back({action, *outcome});
    }
    return settled;
  }

  double value(const State& state) override {
    Allowance allowance(limits_);
    if (const auto found = value_for(state.to_move(), state, allowance)) return *found;
    throw Unsolved(state);
  }

  // A random choice among equals leaves any circle sooner or later.
  Action best_step(const State& state, Random& random) override {
    std::vector<StepOutcome> steps = outcomes(state);
    const std::optional<double> best = value_of(state, steps);
    if (!best) throw Unsolved(state);
    std::erase_if(steps,
                  [&](const StepOutcome& step) { return step.outcome < *best - kWidestGap; });
    return random.pick(steps).action;
  }

 private:
  std::optional<double> value_for(Side side, const State& state, Allowance& allowance) {
    if (state.finished()) return state.result()->value_for(side);
    if (!values_) values_.emplace(state.game(), limits_.memory_bytes);
    const std::optional<double> for_white = values_->for_white(state, allowance);
    if (!for_white) return std::nullopt;
    return std::round((side == Side::White ? *for_white : -*for_white) * 1e8) / 1e8 + 0.0;
  }

  SolverLimits limits_;
  std::optional<ExpectedValues> values_;
};

}  // namespace

ExpectedValues::ExpectedValues(const Game& game, std::size_t memory_bytes)
    : game_(&game),
      memory_bytes_(memory_bytes),
      key_words_(game.position_words() + (game.history_rules().max_turns > 0 ? 1 : 0)),
      slots_(kFewestSlots, kFreeSlot) {}

std::optional<double> ExpectedValues::for_white(const State& state, Allowance& allowance) {
  BarePosition key(state.words().begin(), state.words().end());
  key.resize(key_words_, state.turns_left());
  for (;;) {
    const bool has_earlier_positions = first_new_ > 0;
    const Id root = find_or_add(key);
    bool is_solved = false;
    try {
      is_solved = root < first_new_ || (explore(allowance) && solve_from(root, allowance));
    } catch (...) {
      clear();
      throw;
    }
    if (is_solved) {
      const auto [low, high] = bounds_[root];
      return high - low < kWidestGap ? std::optional((low + high) / 2) : std::nullopt;
    }
    clear();
    if (!has_earlier_positions || allowance.is_spent()) return std::nullopt;
  }
}

void ExpectedValues::clear() { *this = ExpectedValues(*game_, memory_bytes_); }

std::span<const Game::Word> ExpectedValues::key_of(Id id) const {
  return std::span(keys_).subspan(id * key_words_, key_words_);
}

ExpectedValues::Id& ExpectedValues::slot_of(std::span<const Game::Word> key) {
  for (std::uint64_t place = position_key(key).bits;; ++place) {
    Id& slot = slots_[place & (slots_.size() - 1)];
    if (slot == kFreeSlot || std::ranges::equal(key_of(slot), key)) return slot;
  }
}

ExpectedValues::Id ExpectedValues::find_or_add(std::span<const Game::Word> key) {
  const auto count = static_cast<Id>(bounds_.size());
  if (std::size_t{2} * count > slots_.size()) {
    slots_.assign(2 * slots_.size(), kFreeSlot);
    for (Id id = 0; id < count; ++id) slot_of(key_of(id)) = id;
  }
  Id& slot = slot_of(key);
  if (slot != kFreeSlot) return slot;
  keys_.insert(keys_.end(), key.begin(), key.end());
  bounds_.emplace_back();
  return slot = count;
}

/// Counts the room that `solve_from` will need too, and that of the largest list while it grows.
std::size_t ExpectedValues::bytes() const {
  constexpr std::size_t kBytesToSolve = 4 * sizeof(Id) + sizeof(std::size_t);
  const std::size_t of_steps = steps_.size() * sizeof(Step);
  const std::size_t of_bounds = bounds_.size() * sizeof(Bounds);
  return keys_.size() * sizeof(Game::Word) + slots_.size() * sizeof(Id) + kinds_.size() +
         of_bounds + of_steps + std::max({of_steps, of_bounds, step_ends_.size() * kBytesToSolve}) +
         step_ends_.size() * sizeof(std::size_t);
}

bool ExpectedValues::explore(Allowance& allowance) {
  constexpr int kPositionsBetweenChecks = 256;
  for (Id id = first_new_; id < bounds_.size(); ++id) {
    expand(id);
    step_ends_.push_back(steps_.size());
    if (id % kPositionsBetweenChecks != 0) continue;
    allowance.spend(kPositionsBetweenChecks);
    if (allowance.is_spent() || bytes() > memory_bytes_ || bounds_.size() > kFreeSlot / 4)
      return false;
  }
  return true;
}

void ExpectedValues::expand(Id id) {
  const BarePosition key(key_of(id).begin(), key_of(id).end());
  const bool counts_turns = game_->history_rules().max_turns > 0;
  const Game::Status status = game_->status(key.data());
  if (status.result || (counts_turns && key.back() == 0)) {
    const std::optional<Side> winner =
        status.result ? status.result->winner : game_->leader(key.data());
    const double value = Result{winner, ""}.value_for(Side::White);
    bounds_[id] = {value, value};
    kinds_.push_back(Kind::Solved);
    return;
  }
  const Kind chooser = status.mover == Side::White ? Kind::WhiteChooses : Kind::BlackChooses;
  const bool is_chance = game_->is_chance(key.data(), status);
  kinds_.push_back(is_chance ? Kind::Chance : chooser);
  ActionList legal;
  game_->legal_actions(key.data(), legal);
  BarePosition next = key;
  for (const Action action : legal) {
    const Side mover = game_->play(key.data(), action, next.data()).mover;
    if (counts_turns) next.back() = key.back() - (mover != status.mover ? 1 : 0);
    const double probability = is_chance ? game_->probability(key.data(), action) : 0;
    const auto known = std::ranges::find(probabilities_, probability) - probabilities_.begin();
    if (known == std::ssize(probabilities_)) probabilities_.push_back(probability);
    steps_.push_back({find_or_add(next), static_cast<std::uint32_t>(known)});
  }
}

std::span<const ExpectedValues::Step> ExpectedValues::steps_of(Id id) const {
  const std::size_t first = id == first_new_ ? 0 : step_ends_[id - first_new_ - 1];
  return std::span(steps_).subspan(first, step_ends_[id - first_new_] - first);
}

// Tarjan 1972, "Depth-first search and linear graph algorithms", gives the positions that can reach
// each other, after all that they lead to. Each such component is iterated by itself.
bool ExpectedValues::solve_from(Id root, const Allowance& allowance) {
  struct Visit {
    Id id;
    Id number;
    std::uint32_t next_step;
  };
  // Holds for each position the lowest number that it reaches, or 0 until it is visited.
  std::vector<Id> lowest(bounds_.size() - first_new_);
  std::vector<Id> unsolved;
  std::vector<Visit> path;
  const auto enter = [&](Id id) {
    unsolved.push_back(id);
    path.push_back({id, lowest[id - first_new_] = static_cast<Id>(unsolved.size()), 0});
  };
  for (enter(root); !path.empty();) {
    Visit& visit = path.back();
    Id& own_lowest = lowest[visit.id - first_new_];
    if (const std::span<const Step> steps = steps_of(visit.id); visit.next_step < steps.size()) {
      const Id target = steps[visit.next_step].target;
      const bool is_open = kinds_[target] != Kind::Solved;
      if (is_open && lowest[target - first_new_] == 0) {
        enter(target);
        continue;
      }
      if (is_open) own_lowest = std::min(own_lowest, lowest[target - first_new_]);
      ++visit.next_step;
      continue;
    }
    if (own_lowest == visit.number) {
      if (!iterate(std::span(unsolved).subspan(visit.number - 1), allowance)) return false;
      unsolved.resize(visit.number - 1);
    }
    path.pop_back();
  }
  first_new_ = static_cast<Id>(bounds_.size());
  steps_ = std::vector<Step>();
  step_ends_ = std::vector<std::size_t>();
  return true;
}

// Haddad and Monmege 2018, "Interval iteration algorithm for MDPs and IMDPs": bounds from both
// sides show when a value is right, which one sequence that slows down does not.
bool ExpectedValues::iterate(std::span<const Id> component, const Allowance& allowance) {
  for (double change = 1; change > kSmallestChange;) {
    if (component.size() > 1 && allowance.is_out_of_time()) return false;
    change = 0;
    for (std::size_t i = component.size(); i-- > 0;) {
      if (kinds_[component[i]] == Kind::Solved) break;
      const Bounds before = std::exchange(bounds_[component[i]], backed_up(component[i]));
      const Bounds& after = bounds_[component[i]];
      change = std::max({change, after.low - before.low, before.high - after.high});
    }
  }
  for (const Id id : component) kinds_[id] = Kind::Solved;
  return true;
}

ExpectedValues::Bounds ExpectedValues::backed_up(Id id) const {
  const Kind kind = kinds_[id];
  const double start = kind == Kind::WhiteChooses ? -1 : 1;
  Bounds found = kind == Kind::Chance ? Bounds{0, 0} : Bounds{start, start};
  double total = 0;
  for (const Step step : steps_of(id)) {
    const auto [low, high] = bounds_[step.target];
    if (kind == Kind::WhiteChooses) {
      found = {std::max(found.low, low), std::max(found.high, high)};
    } else if (kind == Kind::BlackChooses) {
      found = {std::min(found.low, low), std::min(found.high, high)};
    } else {
      const double probability = probabilities_[step.probability];
      found = {found.low + probability * low, found.high + probability * high};
      total += probability;
    }
  }
  return kind == Kind::Chance ? Bounds{found.low / total, found.high / total} : found;
}

std::unique_ptr<Solver> make_expectation_solver(const SolverLimits& limits) {
  return std::make_unique<ExpectationSolver>(limits);
}

}  // namespace orbital

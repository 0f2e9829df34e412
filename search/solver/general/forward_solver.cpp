#include "core/support/parallel.hpp"
#include "search/solver/general/prover.hpp"
#include "search/solver/kinds.hpp"
#include "search/solver/step_bounds.hpp"

namespace orbital {
namespace {

/// Fewer positions than this do not repay more threads.
constexpr std::int64_t kSharedPositions = 100'000;
/// Of a round's positions, one in so many goes to looking for a short proof.
constexpr std::int64_t kShortProofPart = 16;

/// A table takes time to clear, so it is no larger than the limits can fill.
std::size_t table_bytes(const SolverLimits& limits) {
  constexpr double kPositionsEachSecond = 4e6;
  constexpr double kBytesEachPosition = 2;
  const double positions = limits.positions
                               ? static_cast<double>(*limits.positions)
                               : *limits.seconds * limits.threads * kPositionsEachSecond;
  return static_cast<std::size_t>(
      std::min(static_cast<double>(limits.memory_bytes), kBytesEachPosition * positions));
}

class ForwardSolver final : public BoundsSolver {
 public:
  using BoundsSolver::BoundsSolver;

  void forget() override { knowledge_.reset(); }

 private:
  /// Every step is progress, and the rounds find a win at once before any other.
  void settle(const State& state, std::vector<StepBounds>& steps, Wanted wanted) override {
    if (!knowledge_) knowledge_ = std::make_unique<Prover::Knowledge>(table_bytes(limits_));
    Allowance allowance(limits_);
    std::vector<Prover> provers(limits_.threads, Prover(state, *knowledge_, allowance));
    settle_in_rounds(
        steps, wanted, allowance, [&](Action action, int goal, std::int64_t positions) {
          // A search to the end can get lost in a game that a few steps decide.
          const std::int64_t end = allowance.spent() + positions / kShortProofPart;
          std::optional<bool> reaches = provers[0].prove({action, goal, 0, end});
          for (int depth = 2; !reaches && allowance.spent() < end && !allowance.is_spent() &&
                              depth < Prover::kDeepest;
               depth += 2) {
            reaches = provers[0].prove({action, goal, depth, end});
          }
          if (reaches || positions == 0) return reaches;
          return prove_together(
              std::span(provers).first(positions < kSharedPositions ? 1 : provers.size()),
              {action, goal, Prover::kDeepest, allowance.spent() + positions});
        });
  }

  static std::optional<bool> prove_together(std::span<Prover> provers, Prover::Question question) {
    std::atomic<bool> is_answered = false;
    if (provers.size() > 1) question.is_answered = &is_answered;
    std::optional<bool> answer;
    run_workers(
        static_cast<int>(provers.size()),
        [&](int worker) {
          const std::optional<bool> reaches = provers[worker].prove(question);
          if (reaches && !is_answered.exchange(true)) answer = reaches;
        },
        [&] { is_answered = true; });
    return answer;
  }

  std::unique_ptr<Prover::Knowledge> knowledge_;
};

}  // namespace

std::unique_ptr<Solver> make_forward_solver(const SolverLimits& limits) {
  return std::make_unique<ForwardSolver>(limits);
}

}  // namespace orbital

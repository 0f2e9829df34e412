#include "core/checks/perft.hpp"

#include <mutex>
#include <span>

#include "core/support/call.hpp"
#include "core/support/parallel.hpp"

namespace orbital {
namespace {

void count(State& state, std::span<std::uint64_t> nodes) {
  const ActionList legal = state.legal_actions();
  nodes.front() += legal.size();
  if (nodes.size() == 1) return;
  throw_if_cancelled();
  for (const Action action : legal) {
    state.play(action);
    count(state, nodes.subspan(1));
    state.undo();
  }
}

}  // namespace

std::vector<std::uint64_t> perft(const State& state, int depth, int threads) {
  const ActionList legal = state.legal_actions();
  std::vector<std::uint64_t> nodes(depth);
  nodes.at(0) = legal.size();
  std::mutex adding;
  run_jobs(depth > 1 ? legal.size() : 0, threads, [&](std::int64_t first_step, int /*worker*/) {
    State next = state;
    next.play(legal[static_cast<int>(first_step)]);
    std::vector<std::uint64_t> below(depth - 1);
    count(next, below);
    const std::scoped_lock lock(adding);
    for (int i = 1; i < depth; ++i) nodes[i] += below[i - 1];
  });
  return nodes;
}

}  // namespace orbital

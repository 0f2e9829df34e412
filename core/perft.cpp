#include "core/perft.hpp"

#include <span>

namespace orbital {
namespace {

void count(State& state, std::span<std::uint64_t> nodes) {
  const ActionList legal = state.legal_actions();
  nodes.front() += legal.size();
  if (nodes.size() == 1) return;
  for (const Action action : legal) {
    state.play(action);
    count(state, nodes.subspan(1));
    state.undo();
  }
}

}  // namespace

std::vector<std::uint64_t> perft(State state, int depth) {
  std::vector<std::uint64_t> nodes(depth);
  if (depth > 0) count(state, nodes);
  return nodes;
}

}  // namespace orbital

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/state.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// Holds White's expected result, with best play, for every position that earlier questions could
/// reach. It finds them by value iteration, through the game contract alone.
class ExpectedValues {
 public:
  ExpectedValues(const Game& game, std::size_t memory_bytes);

  /// Returns nothing if the reachable positions exceed the memory or the allowance, or if the value
  /// depends on how endless play is counted.
  std::optional<double> for_white(const State& state, Allowance& allowance);

 private:
  using Id = std::uint32_t;
  enum class Kind : std::uint8_t { Solved, WhiteChooses, BlackChooses, Chance };

  /// The two bounds count endless play as White's loss and as his win.
  struct Bounds {
    double low = -1;
    double high = 1;
  };
  struct Step {
    Id target;
    /// It indexes `probabilities_`, of which a game has few.
    std::uint32_t probability;
  };

  std::span<const Game::Word> key_of(Id id) const;
  Id& slot_of(std::span<const Game::Word> key);
  Id find_or_add(std::span<const Game::Word> key);
  void clear();
  std::size_t bytes() const;
  bool explore(Allowance& allowance);
  void expand(Id id);
  std::span<const Step> steps_of(Id id) const;
  bool solve_from(Id root, const Allowance& allowance);
  bool iterate(std::span<const Id> component, const Allowance& allowance);
  Bounds backed_up(Id id) const;

  const Game* game_;
  std::size_t memory_bytes_;
  /// A key is a position, followed by the turns left if the game limits them.
  std::size_t key_words_;
  std::vector<Game::Word> keys_;
  std::vector<Id> slots_;
  std::vector<Kind> kinds_;
  std::vector<Bounds> bounds_;

  /// Only the positions from `first_new_` on have steps, and only until they are solved.
  Id first_new_ = 0;
  std::vector<std::size_t> step_ends_;
  std::vector<Step> steps_;
  std::vector<double> probabilities_;
};

}  // namespace orbital

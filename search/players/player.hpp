#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <variant>

#include "core/state.hpp"
#include "core/support/log.hpp"
#include "core/support/random.hpp"

namespace orbital {

struct Query;

/// Anything that chooses steps. One object plays one game at a time, on one thread.
class Player {
 public:
  virtual ~Player() = default;

  /// Forgets the last game. From here on, the seed and the states it is shown decide its choices.
  virtual void new_game(std::uint64_t seed) { random_ = Random(seed); }
  /// A legal action of a state that is not finished.
  virtual Action choose(const State& state) = 0;
  /// As `choose`, but it may return a query instead, to be asked again once that is answered. So
  /// one call of a costly network can serve many games.
  virtual std::variant<Action, Query*> choose_or_query(const State& state) { return choose(state); }
  /// Answers the queries of this player, and of others from the same factory.
  virtual void answer(std::span<Query* const> /*queries*/) {}

  /// The simulations made since this player was created.
  virtual std::int64_t simulations() const { return 0; }

 protected:
  Random& random() { return random_; }

 private:
  Random random_;
};

using PlayerFactory = std::function<std::unique_ptr<Player>()>;

/// Thrown by a player that cannot go on, such as an outside engine that crashed. It loses the game.
class Forfeit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// The game's result. It warns of the cause.
  virtual Result concede_to(Side winner) const {
    warn(std::string(what()) + "; it forfeits the game");
    return Result::win(winner, "forfeit");
  }
};

/// Thrown by a player that gives up, which is no fault.
class Resignation final : public Forfeit {
 public:
  using Forfeit::Forfeit;

  Result concede_to(Side winner) const override { return Result::win(winner, "resigned"); }
};

}  // namespace orbital

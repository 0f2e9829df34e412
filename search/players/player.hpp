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

/// A player chooses steps. One object plays one game at a time, on one thread.
class Player {
 public:
  virtual ~Player() = default;

  /// Forgets the last game. From here on, the seed and the states it is shown decide its choices.
  virtual void new_game(std::uint64_t seed) { random_ = Random(seed); }
  /// Returns a legal action. The state must not be finished, nor chance's to step in.
  virtual Action choose(const State& state) = 0;
  /// Works like `choose`, but may return a query instead, and must be called again once the query
  /// is answered. One call of a costly network can thus serve many games.
  virtual std::variant<Action, Query*> choose_or_query(const State& state) { return choose(state); }
  /// Tells whether the player would rather resign than make the step that it has just chosen.
  virtual bool gives_up() const { return false; }
  /// Counts the simulations made since this player was created.
  virtual std::int64_t simulations() const { return 0; }

 protected:
  Random& random() { return random_; }

 private:
  Random random_;
};

using PlayerFactory = std::function<std::unique_ptr<Player>()>;

/// A player that cannot go on, such as an engine that crashed, throws this and loses the game.
class Forfeit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Warns of the cause, and returns the game's result.
  virtual Result concede_to(Side winner) const {
    warn(std::string(what()) + "; it forfeits the game");
    return Result::win(winner, "forfeit");
  }
};

/// A player that gives up throws this, and no warning is shown.
class Resignation final : public Forfeit {
 public:
  using Forfeit::Forfeit;

  Result concede_to(Side winner) const override { return Result::win(winner, "resigned"); }
};

}  // namespace orbital

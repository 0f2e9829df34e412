#include "training/arena/game_under_way.hpp"

#include "core/support/call.hpp"

namespace orbital {

GameUnderWay::GameUnderWay(State start, Player& white, Player& black, std::uint64_t seed,
                           std::uint64_t dice_seed)
    : game_{std::move(start), {}}, players_{&white, &black}, dice_(dice_seed) {
  white.new_game(derive_seed(seed, Side::White));
  black.new_game(derive_seed(seed, Side::Black));
}

Query* GameUnderWay::advance() {
  while (!game_.state.finished()) {
    throw_if_cancelled();
    if (game_.state.is_chance()) {
      game_.state.play(dice_.roll(game_.state));
      continue;
    }
    Player& player = *players_[index_of(to_move())];
    const std::int64_t before = player.simulations();
    try {
      const std::variant<Action, Query*> choice = player.choose_or_query(game_.state);
      if (std::holds_alternative<Query*>(choice)) return std::get<Query*>(choice);
      if (player.gives_up()) throw Resignation("the player resigns");
      game_.state.play(std::get<Action>(choice));
    } catch (const Forfeit& forfeit) {
      throw_if_cancelled();  // Cancelling also ends the wait for an outside engine.
      game_.result = forfeit.concede_to(opponent(to_move()));
      return nullptr;
    }
    game_.simulations += player.simulations() - before;
  }
  game_.result = *game_.state.result();
  return nullptr;
}

}  // namespace orbital

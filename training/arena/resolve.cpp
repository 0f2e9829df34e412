#include "training/arena/resolve.hpp"

#include "core/checks/conformance.hpp"
#include "core/support/input_error.hpp"
#include "training/players/player_name.hpp"

namespace orbital {

const Game* own_game(const PlayerChoice& player) {
  if (const auto* made = std::get_if<PlayerSpec>(&player)) return made->own_game();
  check_player_name(std::get<std::string>(player));
  const PlayerName name(std::get<std::string>(player));
  return name.path.empty() ? nullptr : peek_checkpoint(checkpoint_file(name.path)).game;
}

const Game* first_own_game(const std::vector<PlayerChoice>& players) {
  const Game* known = nullptr;
  for (const PlayerChoice& player : players) {
    if (const Game* own = own_game(player); known == nullptr) known = own;
  }
  return known;
}

std::string name_of(const PlayerChoice& player) {
  const auto* text = std::get_if<std::string>(&player);
  return text != nullptr ? PlayerName(*text).given_name.value_or(*text)
                         : std::get<PlayerSpec>(player).name;
}

PlayerSpec resolve(const PlayerChoice& player, const Game* game, const Compute& compute) {
  if (game != nullptr) expect_playable(*game);
  const auto fitted = [&](PlayerSpec spec) {
    return game != nullptr ? on_board_of(*game, std::move(spec)) : spec;
  };
  if (const auto* made = std::get_if<PlayerSpec>(&player)) return fitted(*made);
  const PlayerName name(std::get<std::string>(player));
  if (name.kind != "best") return fitted(read_player(name, game));
  check_player_name(name.text);
  if (game == nullptr) throw InputError("`best` needs a game: add --game");
  return network_player(name, *find_best_model("runs", *game, compute).as<OwnNetwork>());
}

PlayerSpec resolve_model(const PlayerChoice& player, const Game* game, const Compute& compute) {
  PlayerSpec spec = resolve(player, game, compute);
  if (!spec.model())
    throw InputError(quote(spec.name) + " has no network; name a run, a checkpoint or `best`");
  if (game != nullptr) expect_fits(*spec.model(), *game);
  return spec;
}

}  // namespace orbital

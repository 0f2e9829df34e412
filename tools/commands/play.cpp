#include "tools/cli/common_options.hpp"
#include "tools/terminal/terminal_game.hpp"
#include "training/arena/resolve.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

class Play final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Play a game in the terminal",
                       "play --game neutron --side black --out games.jsonl", players_help());
    arguments.positional("PLAYER", Arguments::Count::Optional, "Your opponent (default best)",
                         Arguments::store_in(player_));
    arguments.option(
        "--side", "white|black", "Your side (default: the one that moves first)",
        [this](const std::string& value) {
          side_ = static_cast<Side>(read_choice("--side", value, {"white", "black", "w", "b"}) % 2);
        });
    arguments.text("--out", "FILE", file_,
                   "Add the game's record to this file, and keep it up to date");
    declare_position(arguments, position_);
    declare_compute(arguments, compute_);
  }

  ExitStatus run() override {
    const State start = position_.unfinished_state(own_game(player_));
    const PlayerSpec spec = resolve(player_, &start.game(), compute_);

    const Resources each = compute_.resources(1, 2);
    std::unique_ptr<Player> player = player_factory(spec, start.game(), each)();
    player->new_game(compute_.seed());
    TerminalGame game(
        start, side_.value_or(first_mover(start.game())), std::move(player), spec.name,
        analyst_factory(adviser(spec), start.game(), each, compute_.seed())(compute_.threads));
    if (file_) game.save_to(*file_);
    game.play();
    return Done;
  }

 private:
  /// Hints should be good however weak the opponent is set.
  static PlayerSpec adviser(const PlayerSpec& opponent) {
    PlayerSpec spec = opponent.model() ? opponent : rollout_player();
    spec.search()->simulations = 10'000;

    return spec;
  }

  std::string player_ = "best";
  std::optional<Side> side_;
  std::optional<std::string> file_;
  PositionRequest position_;
  Compute compute_;
};

}  // namespace

CommandPointer play_command() { return std::make_unique<Play>(); }

}  // namespace orbital

#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/protocols/ugi_engine.hpp"

namespace orbital {
namespace {

class EngineCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Speak the Universal Game Interface on standard input and output",
                       "engine runs/neutron", players_help());
    arguments.positional("PLAYER", Arguments::Count::Optional, "Who plays (default best)",
                         Arguments::store_in(player_));
    position_.declare_game(arguments);
    compute_.declare(arguments);
  }

  ExitStatus run() override {
    const PlayerSpec player = parse_player(player_);
    Engine engine(player, position_.game_or(player.own_game()), compute_);
    LineReader input("-");
    for (;;) {
      try {
        const auto line = input.next();
        if (!line || !engine.handle(line->text)) return Done;
      } catch (const InputError& error) {
        Engine::inform(error.what());
      }
    }
  }

 private:
  std::string player_ = "best";
  PositionOptions position_;
  ComputeOptions compute_;
};

}  // namespace

CommandPointer engine_command() { return std::make_unique<EngineCommand>(); }

}  // namespace orbital

#pragma once

#include <string>

#include "training/config/config.hpp"

namespace orbital {

/// A game's size is averaged over a few games of random steps.
struct GameSize {
  double steps = 0;
  double legal_steps = 0;
  /// No two of so many first planes ever marked one cell, as is true of kinds of piece.
  int exclusive_planes = 0;
};

GameSize size_of_random_games(const Game& game);

/// Says what runs the network.
enum class Processor { Cpu, Gpu };

inline Processor processor_of(const std::string& device) {
  return device == "cpu" ? Processor::Cpu : Processor::Gpu;
}

/// Fills in each `auto` key by the rules of docs/configuration.md. `cores` counts all ranks.
Config with_choices(Config config, int cores, Processor processor = Processor::Cpu);

/// Tells the user which values `chosen` has where `asked` has `auto`.
std::string describe_choices(const Config& asked, const Config& chosen);

}  // namespace orbital

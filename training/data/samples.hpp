#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/state.hpp"
#include "core/value.hpp"

namespace orbital {

/// What the search made of one position.
struct StepTargets {
  /// One for each legal action, in their order. Empty for a random or a hurried step.
  std::vector<float> policy;
  /// Nothing where the step was forced, and so not searched.
  std::optional<WhiteWdl> value;
  /// The value is exact, or a random step was played: later steps cannot improve it.
  bool is_final = false;
  /// White's, beside `value`, as in `State::margin_share`.
  std::optional<float> margin{};
};

struct SelfPlayGame {
  State state;
  /// One for each step since the start state.
  std::vector<StepTargets> targets;
  std::int64_t simulations = 0;
  /// The result of a recorded game that the board did not decide. If it is set, it holds even in a
  /// finished state, whose margin and cells are then not learned.
  std::optional<Result> adjudicated{};
  /// Other ways on from its positions. The steps that they share with it have no targets.
  std::vector<SelfPlayGame> restarts{};
};

/// Positions to learn from, packed: about a hundred bytes each in Neutron.
class Samples {
 public:
  /// A legal action, and its share of the policy target in 65,535ths.
  struct Choice {
    Action action;
    std::uint16_t share;
  };

  explicit Samples(const Layout& layout)
      : planes_(layout.plane_count()),
        cells_(layout.cells()),
        target_planes_(layout.cell_target_count()),
        margins_each_(layout.has_margin() ? 1 : 0) {}

  std::size_t size() const { return values_.size(); }
  /// What a sample with so many legal steps takes in memory.
  double bytes_each(double choices) const {
    return static_cast<double>(fixed_bytes_each() + extra_bytes_each()) + choices * sizeof(Choice);
  }
  Encoding input(std::size_t index) const;
  std::span<const Choice> choices(std::size_t index) const;
  MoverWdl value(std::size_t index) const { return values_[index]; }
  /// The mover's, in a game that has one. NaN if the game was not played out.
  float margin(std::size_t index) const { return margins_[index]; }
  /// In a game that has cell targets: whether it was played out, so that they are known.
  bool has_cell_targets(std::size_t index) const { return has_targets_[index] != 0; }
  Encoding cell_targets(std::size_t index) const;

  /// Adds every searched position with a choice, of a game and its restarts. A value target is the
  /// search's value, moved by `lambda` towards the next position's target, and so in the end
  /// towards the result. So is a margin's. With no result, the target is all zero, which teaches
  /// nothing.
  void add_game(SelfPlayGame game, float lambda);
  /// Adds `count` of another's samples, from its sample `first` on.
  void append(const Samples& other, std::size_t first, std::size_t count);

  /// Versioned, compressed and checksummed: see docs/formats.md.
  std::string to_bytes() const;
  /// Throws an InputError if the bytes are damaged, or of another layout.
  static Samples from_bytes(std::string_view bytes, const Layout& layout);

 private:
  std::size_t words_each() const { return Encoding::words_for(planes_, cells_); }

  std::size_t fixed_bytes_each() const {
    return (words_each() + 1) * sizeof(std::uint64_t) + sizeof(MoverWdl);
  }

  std::size_t target_words_each() const { return Encoding::words_for(target_planes_, cells_); }
  std::size_t flags_each() const { return target_planes_ > 0 ? 1 : 0; }
  std::size_t extra_bytes_each() const {
    return target_words_each() * sizeof(std::uint64_t) + margins_each_ * sizeof(float) +
           flags_each();
  }

  int planes_;
  int cells_;
  int target_planes_;
  std::size_t margins_each_;
  std::vector<std::uint64_t> words_;
  std::vector<MoverWdl> values_;
  std::vector<std::uint64_t> choice_ends_;
  std::vector<Choice> choices_;
  std::vector<float> margins_;
  std::vector<std::uint64_t> target_words_;
  std::vector<std::uint8_t> has_targets_;
};

}  // namespace orbital

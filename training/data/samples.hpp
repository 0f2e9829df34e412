#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "core/state.hpp"
#include "core/value.hpp"
#include "nn/learning/batch.hpp"

namespace orbital {

/// Holds the search's results for one position.
struct StepTargets {
  /// Follows the order of the legal actions. It is empty after a random step or a reduced search.
  std::vector<float> policy;
  /// A forced step is not searched, and has no value.
  std::optional<WhiteWdl> value;
  /// Later steps cannot improve a value that is exact, or that a random step follows.
  bool is_final = false;
  /// The margin is White's, as in `State::margin_share`.
  std::optional<float> margin{};
  /// Follows `policy`, with the mover's value of each step that was searched, and else NaN.
  std::vector<float> step_values{};
  /// In a game of chance, this is the search's value of the step that was made.
  std::optional<WhiteWdl> played_value{};
};

struct SelfPlayGame {
  State state;
  /// There is one entry for each step since the start state.
  std::vector<StepTargets> targets;
  std::int64_t simulations = 0;
  /// A recorded game may have a result that the board did not decide. That result holds even in a
  /// finished state, whose margin and cells are then not learned.
  std::optional<Result> adjudicated{};
  /// A restart branches off from this game, and has no targets for the steps that they share.
  std::vector<SelfPlayGame> restarts{};
};

/// Packs the positions to learn from, at about a hundred bytes each in Neutron.
class Samples {
 public:
  using Choice = PackedChoice;

  /// Holds the raw material of a sample's targets, for the mover. What is unknown is NaN or -1.
  struct Origin {
    static constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();

    float result = kUnknown;
    MoverWdl search_wdl{kUnknown, kUnknown, kUnknown};
    std::int32_t action = -1;
    /// Counts the steps of the game before this one.
    std::int32_t step = -1;
    std::int32_t to_move = -1;
  };

  explicit Samples(const Layout& layout)
      : planes_(layout.plane_count()),
        cells_(layout.cells()),
        target_planes_(layout.cell_target_count()),
        margins_each_(layout.has_margin() ? 1 : 0) {}

  std::size_t size() const { return values_.size(); }
  /// Returns the memory that a sample with `choices` legal steps takes.
  double bytes_each(double choices) const {
    return static_cast<double>(fixed_bytes_each() + extra_bytes_each() + sizeof(Origin)) +
           choices * (sizeof(Choice) + sizeof(std::int16_t));
  }
  Encoding input(std::size_t index) const;
  std::span<const Choice> choices(std::size_t index) const;
  MoverWdl value(std::size_t index) const { return values_[index]; }
  const Origin& origin(std::size_t index) const { return origins_[index]; }
  /// Returns the search's value of one of a sample's choices, or NaN if it did not search it.
  float step_value(std::size_t index, std::size_t choice) const;
  /// Returns the mover's margin, or NaN if the game has none or was not played out.
  float margin(std::size_t index) const {
    return margins_.empty() ? Origin::kUnknown : margins_[index];
  }
  /// In a game that has cell targets, they are known only if it was played out.
  bool has_cell_targets(std::size_t index) const {
    return flags_each() > 0 && has_targets_[index] != 0;
  }
  Encoding cell_targets(std::size_t index) const;
  PackedExamples packed() const {
    return {words_, values_, choice_ends_, choices_, margins_, target_words_, has_targets_};
  }

  /// Adds every searched position with a choice or a roll, from a game and its restarts. A value or
  /// margin target is the search's, moved by `lambda` towards the next position's target, and so in
  /// the end towards the result. With no result, the target is all zero, which teaches nothing.
  void add_game(SelfPlayGame game, float lambda);
  /// Adds `count` of another's samples, from its sample `first` on.
  void append(const Samples& other, std::size_t first, std::size_t count);

  /// The bytes are versioned, compressed and checksummed: see docs/formats.md.
  std::string to_bytes() const;
  /// Throws an InputError if the bytes are damaged, or of another layout.
  static Samples from_bytes(std::string_view bytes, const Layout& layout);

 private:
  std::size_t first_choice(std::size_t index) const {
    return index == 0 ? 0 : choice_ends_[index - 1];
  }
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
  std::vector<Origin> origins_;
  /// Follows `choices_`, in 32,767ths.
  std::vector<std::int16_t> step_values_;
};

}  // namespace orbital

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace orbital {

enum class Side : std::uint8_t { White, Black };

constexpr Side opponent(Side side) { return side == Side::White ? Side::Black : Side::White; }
constexpr int index_of(Side side) { return static_cast<int>(side); }
constexpr std::string_view name_of(Side side) { return side == Side::White ? "white" : "black"; }

struct Result {
  std::optional<Side> winner;
  std::string_view reason;  ///< Must be a string literal.
  int points = 0;

  static constexpr Result win(Side side, std::string_view reason, int points = 1) {
    return {side, reason, points};
  }
  static constexpr Result draw(std::string_view reason) { return {std::nullopt, reason, 0}; }

  /// Gives 1, 0 or -1 as `side` won, drew or lost.
  constexpr int value_for(Side side) const {
    if (!winner) return 0;
    return *winner == side ? 1 : -1;
  }
  bool operator==(const Result&) const = default;
};

/// A step is one decision, and an action is its index in the policy. Its meaning depends on the
/// position.
using Action = std::uint16_t;

/// Holds a position's legal steps without allocating.
class ActionList {
 public:
  static constexpr int kCapacity = 512;

  void add(int action) {
    if (size_ == kCapacity) throw std::length_error("a position has more than 512 legal steps");
    actions_[size_++] = static_cast<Action>(action);
  }
  void clear() { size_ = 0; }
  template <class Predicate>
  void remove_if(Predicate unwanted) {
    Action* first = actions_.data();
    size_ = static_cast<int>(std::remove_if(first, first + size_, unwanted) - first);
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool contains(Action action) const { return std::find(begin(), end(), action) != end(); }
  Action operator[](int index) const { return actions_[index]; }
  const Action* begin() const { return actions_.data(); }
  const Action* end() const { return actions_.data() + size_; }

 private:
  int size_ = 0;
  std::array<Action, kCapacity> actions_;
};

}  // namespace orbital

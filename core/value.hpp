#pragma once

#include "core/basics.hpp"

namespace orbital {

/// Holds win, draw and loss probabilities. The tag keeps White's apart from the mover's: a player
/// may make two steps in a row, so depth does not tell whose they are.
template <class Whose>
struct Wdl {
  float win = 0;
  float draw = 0;
  float loss = 0;

  /// Runs from -1 for a certain loss to 1 for a certain win.
  float value() const { return win - loss; }

  friend Wdl operator+(Wdl a, Wdl b) { return {a.win + b.win, a.draw + b.draw, a.loss + b.loss}; }
  friend Wdl operator*(float weight, Wdl a) {
    return {weight * a.win, weight * a.draw, weight * a.loss};
  }
  bool operator==(const Wdl&) const = default;

  /// `outcome` is 1, 0 or -1.
  static Wdl certain(int outcome) {
    return {outcome > 0 ? 1.0F : 0.0F, outcome == 0 ? 1.0F : 0.0F, outcome < 0 ? 1.0F : 0.0F};
  }
};

using WhiteWdl = Wdl<struct ForWhite>;
using MoverWdl = Wdl<struct ForMover>;

inline WhiteWdl for_white(MoverWdl wdl, Side mover) {
  if (mover == Side::White) return {wdl.win, wdl.draw, wdl.loss};
  return {wdl.loss, wdl.draw, wdl.win};
}

inline MoverWdl for_mover(WhiteWdl wdl, Side mover) {
  if (mover == Side::White) return {wdl.win, wdl.draw, wdl.loss};
  return {wdl.loss, wdl.draw, wdl.win};
}

/// Turns White's margin into `side`'s, and back.
inline float signed_for(Side side, float margin) { return side == Side::White ? margin : -margin; }

inline WhiteWdl for_white(const Result& result) {
  return WhiteWdl::certain(result.value_for(Side::White));
}

}  // namespace orbital

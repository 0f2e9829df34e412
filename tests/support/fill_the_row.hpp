#pragma once

#include <stdexcept>

#include "core/game_rules.hpp"

namespace orbital {

/// Players fill a row of four cells, and White wins when it is full. `fault` breaks one thing.
class FillTheRow {
 public:
  struct Position {
    std::uint8_t filled = 0;
    Side mover = Side::White;
  };

  static GameInfo info() { return {"fill", "", {Option::text("fault", {"none"}, "")}}; }
  explicit FillTheRow(const GameOptions& options) : fault_(options.text("fault")) {}

  static Layout layout() { return {1, 4, false, {"filled"}, {"fill"}}; }
  std::vector<Symmetry> symmetries() const {
    Symmetry mirror = flip_symmetry(layout(), {.columns = true});
    if (fault_ == "actions_not_mirrored") mirror.actions = Symmetry::identity(layout()).actions;
    if (fault_ == "no_permutation") mirror.cells[0] = mirror.cells[1];
    return {mirror};
  }
  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  Position parse(const PositionText& text) const {
    return {static_cast<std::uint8_t>(text.cells_of('x')),
            fault_ == "side_lost" ? Side::White : text.side};
  }
  PositionText format(const Position& position) const {
    if (fault_ == "no_text") throw std::out_of_range("unwritten");
    PositionText text = PositionText::empty(1, 4, position.mover, "fill");
    text.place('x', position.filled);
    return text;
  }
  std::optional<Result> result(const Position& position) const {
    if (position.filled != 15 || fault_ == "no_result") return std::nullopt;
    return Result::win(Side::White, "full", fault_ == "no_points" ? 0 : 1);
  }
  void legal_actions(const Position& position, ActionList& legal) const {
    for_each_cell(15 & ~position.filled, [&](int cell) { legal.add(cell); });
    if (fault_ == "action_outside") legal.add(4);
  }
  void play(Position& position, Action action) const {
    if (fault_ != "endless") position.filled |= cell_bit(action);
    if (fault_ != "one_side") position.mover = opponent(position.mover);
  }
  std::string step_name(const Position& /*position*/, Action action) const {
    return fault_ == "same_names" ? "x" : cell_name(action, 4);
  }
  void encode(const Position& position, Encoding& encoding) const {
    if (fault_ != "blind") encoding.mark_all(fault_ == "plane_outside" ? 1 : 0, position.filled);
  }

 private:
  std::string fault_;
};

}  // namespace orbital

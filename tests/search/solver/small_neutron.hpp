#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include "core/game_rules.hpp"

namespace orbital {

/// Neutron or Bobail on any board up to 5x5, with a pawn a column. It is written for plainness, and
/// shares nothing with the solver or with the real game.
template <bool kBobail>
class SmallNeutron {
 public:
  struct Position {
    std::array<char, 25> board{};
    Side mover = Side::White;
    std::uint8_t pawn_phase = 0;
  };

  static GameInfo info() {
    return {kBobail ? "bobail" : "neutron",
            "a small board",
            {Option::integer("columns", 3, 2, 5, ""), Option::integer("rows", 4, 3, 5, ""),
             Option::choice("full_row", {"loses", "strict", "invade", "allowed"}, ""),
             Option::max_turns()}};
  }

  static GameOffers offers() { return {.solver = info().name}; }

  explicit SmallNeutron(const GameOptions& options)
      : rows_(options.integer("rows")),
        columns_(options.integer("columns")),
        cells_(rows_ * columns_),
        max_turns_(options.integer("max_turns")),
        strict_(options.text("full_row") == "strict"),
        invade_(options.text("full_row") == "invade"),
        full_row_loses_(strict_ || options.text("full_row") == "loses") {}

  Layout layout() const {
    return {.rows = rows_,
            .columns = columns_,
            .planes = {"unused"},
            .action_planes = {"n", "ne", "e", "se", "s", "sw", "w", "nw"}};
  }
  HistoryRules history_rules() const { return {Repetition::EndsGame, max_turns_}; }
  static void encode(const Position& /*position*/, Encoding& /*encoding*/) {}
  static Side to_move(const Position& position) { return position.mover; }

  Position start() const {
    Position position{.pawn_phase = 1};
    std::fill_n(position.board.begin(), cells_, '.');
    std::fill_n(position.board.begin(), columns_, 'w');
    std::fill_n(position.board.begin() + cells_ - columns_, columns_, 'b');
    position.board[rows_ / 2 * columns_ + columns_ / 2] = 'n';
    return position;
  }

  Position parse(const PositionText& text) const {
    Position position{.mover = text.side, .pawn_phase = text.phase == "pawn"};
    for (int cell = 0; cell < cells_; ++cell) {
      position.board[cell] = text.rows[rows_ - 1 - cell / columns_][cell % columns_];
    }
    return position;
  }

  PositionText format(const Position& position) const {
    PositionText text = PositionText::empty(rows_, columns_, position.mover,
                                            position.pawn_phase != 0 ? "pawn" : "neutron");
    for (int cell = 0; cell < cells_; ++cell) {
      text.rows[rows_ - 1 - cell / columns_][cell % columns_] = position.board[cell];
    }
    return text;
  }

  std::optional<Result> result(const Position& position) const {
    const Side mover = position.mover;
    const Side other = opponent(mover);
    for (const Side owner : {mover, other}) {
      const int neutrons = on_home_row(position, owner, 'n');
      const bool invaded =
          neutrons + on_home_row(position, owner, pawn_of(opponent(owner))) == columns_;
      const bool shut_in =
          neutrons == 1 && on_home_row(position, owner, pawn_of(owner)) == columns_ - 1;
      if ((invade_ && invaded) || (strict_ && shut_in)) {
        return Result::win(opponent(owner), "full_row", 2);
      }
    }
    if (on_home_row(position, mover, 'n') == 1) return Result::win(mover, "home");
    if (on_home_row(position, other, 'n') == 1) return Result::win(other, "forced_home", 2);
    if (full_row_loses_ && position.pawn_phase == 0 &&
        on_home_row(position, other, pawn_of(other)) == columns_) {
      return Result::win(mover, "full_row", 2);
    }
    ActionList legal;
    legal_actions(position, legal);
    if (legal.empty()) return Result::win(other, "blocked", 2);
    return std::nullopt;
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    const char piece = position.pawn_phase != 0 ? pawn_of(position.mover) : 'n';
    for (int from = 0; from < cells_; ++from) {
      for (int d = 0; d < 8 && position.board[from] == piece; ++d) {
        const int action = d * cells_ + from;
        if (destination(position, action) != from) legal.add(action);
      }
    }
  }

  void play(Position& position, Action action) const {
    std::swap(position.board[action % cells_], position.board[destination(position, action)]);
    if (position.pawn_phase != 0) position.mover = opponent(position.mover);
    position.pawn_phase ^= 1;
  }

  std::string step_name(const Position& position, Action action) const {
    return cell_name(action % cells_, columns_) + "-" +
           cell_name(destination(position, action), columns_);
  }

 private:
  static char pawn_of(Side side) { return side == Side::White ? 'w' : 'b'; }

  int on_home_row(const Position& position, Side owner, char piece) const {
    const char* row = &position.board[owner == Side::White ? 0 : cells_ - columns_];
    return static_cast<int>(std::count(row, row + columns_, piece));
  }

  int destination(const Position& position, int action) const {
    const Direction direction = kDirections[action / cells_];
    for (int cell = action % cells_;;) {
      const int row = cell / columns_ + direction.row;
      const int column = cell % columns_ + direction.column;
      if (row < 0 || row >= rows_ || column < 0 || column >= columns_) return cell;
      if (position.board[row * columns_ + column] != '.') return cell;
      cell = row * columns_ + column;
      if (kBobail && position.pawn_phase == 0) return cell;
    }
  }

  int rows_;
  int columns_;
  int cells_;
  int max_turns_;
  bool strict_;
  bool invade_;
  bool full_row_loses_;
};

/// `name` is `neutron` or `bobail`. Without options, it has 3 columns, 4 rows and `full_row=loses`.
inline std::unique_ptr<Game> small_game(const std::string& name, const std::string& options = "") {
  const GameType type =
      name == "bobail" ? game_type<SmallNeutron<true>>() : game_type<SmallNeutron<false>>();
  return type.create(type.info, GameOptions(type.info, options));
}

}  // namespace orbital

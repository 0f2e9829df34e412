// Connect Four. See docs/games/connect4.md.

#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "connect4";

constexpr int kNorth = 0;
/// The first four of `kDirections` lie on four different lines.
constexpr int kLines = 4;

enum Plane { OwnPieces, EnemyPieces, Playable, OwnThreats, EnemyThreats, EvenCellsLeft };

/// Finding lines takes half the time on a grid that the compiler knows.
constexpr BitGrid kStandardGrid(6, 7);

[[gnu::always_inline]] inline bool has_four_on(const BitGrid& grid, Bitboard pieces) {
  Bitboard fours = 0;
#pragma GCC unroll 4
  for (int d = 0; d < kLines; ++d) {
    const Bitboard pairs = pieces & grid.shift(pieces, d);
    fours |= pairs & grid.shift(grid.shift(pairs, d), d);
  }
  return fours != 0;
}

/// Finds the cells that would make four in a line with `pieces`.
[[gnu::always_inline]] inline Bitboard completing_on(const BitGrid& grid, Bitboard pieces) {
  Bitboard cells = 0;
#pragma GCC unroll 4
  for (int d = 0; d < kLines; ++d) {
    const Bitboard one_before = grid.shift(pieces, d);
    const Bitboard two_before = grid.shift(one_before & pieces, d);
    const Bitboard one_after = grid.shift_back(pieces, d);
    const Bitboard two_after = grid.shift_back(one_after & pieces, d);
    cells |= grid.shift(two_before & pieces, d) | (two_before & one_after) |
             (one_before & two_after) | grid.shift_back(two_after & pieces, d);
  }
  return cells;
}

/// An action is the cell where the piece lands.
class ConnectFourRules {
 public:
  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;
    Side mover = Side::White;
    std::array<std::uint8_t, 7> padding{};
  };

  static GameInfo info() {
    Option width = Option::integer("width", 7, 4, 9, "columns");
    Option height = Option::integer("height", 6, 4, 9, "rows; width x (height + 1) is at most 64");
    height.values.back() = "8";  // No taller board fits the default width.
    return {kName, "four in a line, with gravity", {std::move(width), std::move(height)}};
  }

  explicit ConnectFourRules(const GameOptions& options)
      : width_(options.integer("width")),
        height_(checked_height(options)),
        grid_(height_, width_) {}

  Layout layout() const {
    return {.rows = height_,
            .columns = width_,
            .planes = {"own pieces", "enemy pieces", "playable cells", "own threats",
                       "enemy threats", "even number of cells left"},
            .action_planes = {"drop"}};
  }
  std::vector<Symmetry> symmetries() const { return {flip_symmetry(layout(), {.columns = true})}; }

  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(height_, width_, "wb");
    text.phase_among({"drop"});
    Position position{text.cells_of('w'), text.cells_of('b'), text.side};
    if (text.side == Side::Black) std::swap(position.own, position.enemy);
    const Bitboard floating = (position.own | position.enemy) & ~supported(position);
    if (floating != 0) {
      throw InputError(
          fmt::format("a piece floats in column {}", std::countr_zero(floating) % width_ + 1));
    }
    if (has_four(position.own) && has_four(position.enemy)) {
      throw InputError("both colours have four in a line");
    }
    return position;
  }

  PositionText format(const Position& position) const {
    PositionText text = PositionText::empty(height_, width_, position.mover, "drop");
    text.place(name_of(position.mover).front(), position.own);
    text.place(name_of(opponent(position.mover)).front(), position.enemy);
    return text;
  }

  std::optional<Result> result(const Position& position) const {
    if (has_four(position.enemy)) return Result::win(opponent(position.mover), "four");
    if (has_four(position.own)) return Result::win(position.mover, "four");
    if (empty_cells(position) == 0) return Result::draw("full");
    return std::nullopt;
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    for_each_cell(playable(position), [&](int cell) { legal.add(cell); });
  }
  static void play(Position& position, Action action) {
    position.own = std::exchange(position.enemy, position.own | cell_bit(action));
    position.mover = opponent(position.mover);
  }
  std::string step_name(const Position& /*position*/, Action action) const {
    return std::to_string(action % width_ + 1);
  }

  void encode(const Position& position, Encoding& encoding) const {
    const Bitboard empty = empty_cells(position);
    encoding.mark_all(OwnPieces, position.own);
    encoding.mark_all(EnemyPieces, position.enemy);
    encoding.mark_all(Playable, playable(position));
    encoding.mark_all(OwnThreats, completing(position.own) & empty);
    encoding.mark_all(EnemyThreats, completing(position.enemy) & empty);
    if (std::popcount(empty) % 2 == 0) encoding.fill(EvenCellsLeft);
  }

  int heuristic(const Position& position) const {
    const auto worth = [&](Bitboard pieces) {
      int central = 0;
      for (int row = 0; row < height_; ++row) {
        central += has_cell(pieces, row * width_ + width_ / 2) ? 1 : 0;
      }
      return 4 * std::popcount(completing(pieces) & empty_cells(position)) + central;
    };
    return worth(position.own) - worth(position.enemy);
  }

 protected:
  static int checked_height(const GameOptions& options) {
    const int width = options.integer("width");
    const int height = options.integer("height");
    if (width * (height + 1) > 64) {
      throw InputError(fmt::format("connect4: width x (height + 1) must be at most 64, not {} x {}",
                                   width, height + 1));
    }
    return height;
  }

  Bitboard empty_cells(const Position& position) const {
    return grid_.all() & ~(position.own | position.enemy);
  }
  Bitboard supported(const Position& position) const {
    return grid_.shift(position.own | position.enemy, kNorth) | first_bits(width_);
  }
  Bitboard playable(const Position& position) const {
    return supported(position) & empty_cells(position);
  }

  bool is_standard() const { return width_ == 7 && height_ == 6; }
  bool has_four(Bitboard pieces) const {
    return is_standard() ? has_four_on(kStandardGrid, pieces) : has_four_on(grid_, pieces);
  }
  Bitboard completing(Bitboard pieces) const {
    return is_standard() ? completing_on(kStandardGrid, pieces) : completing_on(grid_, pieces);
  }

  int width_;
  int height_;
  BitGrid grid_;
};

constexpr const char* kRulesText =
    R"(Take turns to drop a disc into a column. It falls to the lowest empty cell.

The first with **four in a line** wins: across, up or diagonally. A full board is a draw.)";

struct ConnectFour : ConnectFourRules {
  using ConnectFourRules::ConnectFourRules;

  static GameOffers offers() {
    return {.rules = kRulesText,
            .solver = "connect4",
            .picture_steps = "2 3 3 4 4 5 4 5 5 7 5",
            .picture_caption = "White wins on a diagonal.",
            .surface = Surface::Plain};
  }

  Remarks remarks(const Position& position) const {
    Remarks made{.task = "Drop a disc."};
    for (const Bitboard pieces : {position.own, position.enemy}) {
      for_each_cell(pieces & completing(pieces),
                    [&](int cell) { made.cells.push_back(cell_name(cell, width_)); });
    }
    made.ending = made.cells.empty() ? "the board is full" : "four in a line";
    return made;
  }

  std::string drawing(const Position& position) const {
    return format(position).drawing("123456789");
  }
};

}  // namespace

GameType connect4_game() { return game_type<ConnectFour>(); }

}  // namespace orbital

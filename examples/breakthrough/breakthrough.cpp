// Breakthrough, by Dan Troyka. A pawn moves forward, straight or diagonally, and captures only
// diagonally. The first to reach the far row wins; a player with no pawn left loses.

#include <orbital.hpp>

namespace {

using namespace orbital;

/// A pawn moves north-west, north or north-east, as `kDirections` numbers them.
constexpr std::array kWays{7, 0, 1};
constexpr int kStraight = 1;

class BreakthroughRules {
 public:
  /// Holds the board as the mover sees it: he always moves up.
  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;
    Side mover = Side::White;
    std::array<std::uint8_t, 7> padding{};
  };

  static GameInfo info() {
    return {"breakthrough",
            "race a pawn to the far row",
            {Option::integer("size", 6, 4, 8, "the side of the board")}};
  }

  explicit BreakthroughRules(const GameOptions& options)
      : size_(options.integer("size")), grid_(size_, size_) {}

  Layout layout() const {
    return {.rows = size_,
            .columns = size_,
            .planes = {"own pawns", "enemy pawns"},
            .action_planes = {"left", "straight", "right"}};
  }

  /// The mirror swaps the planes "left" and "right".
  std::vector<Symmetry> symmetries() const {
    const Symmetry mirror = flip_symmetry(layout(), {.columns = true});
    return {Symmetry::of_cells(layout(), mirror.cells, {2, 1, 0})};
  }

  Position start() const { return {first_bits(2 * size_), flipped(first_bits(2 * size_))}; }
  static Side to_move(const Position& position) { return position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(size_, size_, "wb");
    text.phase_among({"move"});
    const Position for_white{text.cells_of('w'), text.cells_of('b')};
    return text.side == Side::White ? for_white : turned(for_white);
  }

  PositionText format(const Position& position) const {
    const Position for_white = position.mover == Side::White ? position : turned(position);
    PositionText text = PositionText::empty(size_, size_, position.mover, "move");
    text.place('w', for_white.own);
    text.place('b', for_white.enemy);
    return text;
  }

  std::optional<Result> result(const Position& position) const {
    const Bitboard home = first_bits(size_);
    if ((position.enemy & home) != 0) return Result::win(opponent(position.mover), "far_row");
    if ((position.own & flipped(home)) != 0) return Result::win(position.mover, "far_row");
    if (position.own == 0) return Result::win(opponent(position.mover), "no_pawns");
    return std::nullopt;
  }

  /// An action is `way * cells + from`.
  void legal_actions(const Position& position, ActionList& legal) const {
    for (int way = 0; way < 3; ++way) {
      const Bitboard barred = position.own | (way == kStraight ? position.enemy : 0);
      for_each_cell(position.own & grid_.shift_back(~barred, kWays[way]),
                    [&](int from) { legal.add(way * cells() + from); });
    }
  }

  void play(Position& position, Action action) const {
    position.own ^= origin(action) | target(action);
    position.enemy &= ~target(action);
    position = turned(position);
  }

  std::string step_name(const Position& position, Action action) const {
    const auto name = [&](Bitboard cell) {
      return cell_name(std::countr_zero(position.mover == Side::White ? cell : flipped(cell)),
                       size_);
    };
    return name(origin(action)) + "-" + name(target(action));
  }

  static void encode(const Position& position, Encoding& encoding) {
    encoding.mark_all(0, position.own);
    encoding.mark_all(1, position.enemy);
  }

  static int heuristic(const Position& position) {
    return std::popcount(position.own) - std::popcount(position.enemy);
  }

 protected:
  int cells() const { return size_ * size_; }
  Bitboard origin(Action action) const { return cell_bit(action % cells()); }
  Bitboard target(Action action) const {
    return grid_.shift(origin(action), kWays[action / cells()]);
  }

  Bitboard flipped(Bitboard pawns) const {
    Bitboard image = 0;
    for (int row = 0; row < size_; ++row, pawns >>= size_)
      image = (image << size_) | (pawns & first_bits(size_));
    return image;
  }
  Position turned(const Position& position) const {
    return {flipped(position.enemy), flipped(position.own), opponent(position.mover)};
  }

  int size_;
  BitGrid grid_;
};

/// Adds to the rules how the game is shown to people.
struct Breakthrough : BreakthroughRules {
  using BreakthroughRules::BreakthroughRules;

  GameOffers offers() const {
    return {.rules =
                "Move a pawn one row forward, straight or diagonally. It captures only "
                "diagonally.\n\nThe first to reach the far row **wins**. A player with no pawn "
                "left loses.",
            .homes = std::string(size_, 'B').append(cells() - 2 * size_, '.').append(size_, 'W')};
  }
};

}  // namespace

ORBITAL_GAME(Breakthrough)

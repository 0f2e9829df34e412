// Othello. See docs/games/othello.md.

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "othello";

enum Plane { OwnDiscs, EnemyDiscs, OwnSteps, EnemySteps, EmptyCells, EvenCellsLeft };

/// Cell 0 is at the bottom left, as in every game, though Othello's players call that a8.
class OthelloRules {
 public:
  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;
    Side mover = Side::Black;
    std::array<std::uint8_t, 7> padding{};
  };

  static GameInfo info() {
    return {kName,
            "turn your opponent's discs, and end with the most",
            {Option::choice("size", {"8", "6", "4"}, "the side of the board")}};
  }

  explicit OthelloRules(const GameOptions& options)
      : size_(options.integer("size")), grid_(size_, size_) {}

  Layout layout() const {
    return {.rows = size_,
            .columns = size_,
            .planes = {"own discs", "enemy discs", "own steps", "enemy steps", "empty cells",
                       "even number of cells left"},
            .action_planes = {"place"},
            .extra_actions = {"pass"},
            .cell_targets = {"own disc"}};
  }
  std::vector<Symmetry> symmetries() const { return square_symmetries(layout()); }

  Position start() const {
    const int low = (size_ / 2 - 1) * (size_ + 1);
    return {cell_bit(low) | cell_bit(low + size_ + 1), cell_bit(low + 1) | cell_bit(low + size_)};
  }
  static Side to_move(const Position& position) { return position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(size_, size_, "wb");
    text.phase_among({"play"});
    Position position{text.cells_of('w'), text.cells_of('b'), text.side};
    if (text.side == Side::Black) std::swap(position.own, position.enemy);
    return position;
  }

  PositionText format(const Position& position) const {
    PositionText text = PositionText::empty(size_, size_, position.mover, "play");
    text.place(name_of(position.mover).front(), position.own);
    text.place(name_of(opponent(position.mover)).front(), position.enemy);
    return text;
  }

  std::optional<Result> result(const Position& position) const {
    if (placements(position.own, position.enemy) != 0 ||
        placements(position.enemy, position.own) != 0)
      return std::nullopt;
    const double margin = white_margin(position);
    return margin == 0 ? Result::draw("discs")
                       : Result::win(margin > 0 ? Side::White : Side::Black, "discs");
  }

  /// The empty cells count for the leader.
  double white_margin(const Position& position) const {
    const int lead = std::popcount(position.own) - std::popcount(position.enemy);
    const int empty = lead == 0 ? 0 : std::popcount(empty_cells(position));
    return (position.mover == Side::White ? 1 : -1) * (lead + (lead > 0 ? empty : -empty));
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    for_each_cell(placements(position.own, position.enemy), [&](int cell) { legal.add(cell); });
    if (legal.empty()) legal.add(pass());
  }

  void play(Position& position, Action action) const {
    const Bitboard placed = action == pass() ? 0 : cell_bit(action);
    Bitboard turned = 0;
    for_each_line(placed, position.enemy, [&](Bitboard line, Bitboard beyond) {
      turned |= (beyond & position.own) != 0 ? line : 0;
    });
    position = {position.enemy & ~turned, position.own | placed | turned, opponent(position.mover)};
  }

  std::string step_name(const Position& /*position*/, Action action) const {
    return action == pass()
               ? "pass"
               : cell_name((size_ - 1 - action / size_) * size_ + action % size_, size_);
  }

  void encode(const Position& position, Encoding& encoding) const {
    encoding.mark_all(OwnDiscs, position.own);
    encoding.mark_all(EnemyDiscs, position.enemy);
    encoding.mark_all(OwnSteps, placements(position.own, position.enemy));
    encoding.mark_all(EnemySteps, placements(position.enemy, position.own));
    encoding.mark_all(EmptyCells, empty_cells(position));
    if (std::popcount(empty_cells(position)) % 2 == 0) encoding.fill(EvenCellsLeft);
  }

  static void encode_cell_targets(const Position& end, Side viewer, Encoding& targets) {
    targets.mark_all(0, viewer == end.mover ? end.own : end.enemy);
  }

  int heuristic(const Position& position) const {
    const Bitboard corners =
        cell_bit(0) | cell_bit(size_ - 1) | cell_bit(pass() - size_) | cell_bit(pass() - 1);
    const auto worth = [&](Bitboard own, Bitboard enemy) {
      return 10 * std::popcount(own & corners) + std::popcount(placements(own, enemy));
    };
    return worth(position.own, position.enemy) - worth(position.enemy, position.own);
  }

 protected:
  int pass() const { return size_ * size_; }
  Bitboard empty_cells(const Position& position) const {
    return grid_.all() & ~(position.own | position.enemy);
  }

  /// For each direction, calls `visit` with the runs of `discs` that begin beside `from`, and with
  /// those runs moved on by a cell.
  template <int kSize, class Visit>
  static void for_each_line_on(Bitboard from, Bitboard discs, Visit visit) {
    constexpr Bitboard kLeftEdge = first_bits(kSize * kSize) / first_bits(kSize);
    // A run that is not vertical cannot lie on a side edge, so none wraps round it.
    const Bitboard inner = discs & ~(kLeftEdge | kLeftEdge << (kSize - 1));
    const auto follow = [&](Bitboard open, auto shifted) {
      const Bitboard pairs = open & shifted(open, 1);
      Bitboard line = open & shifted(from, 1);
      line |= open & shifted(line, 1);
      line |= pairs & shifted(line, 2);
      line |= pairs & shifted(line, 2);
      visit(line, shifted(line, 1));
    };
#pragma GCC unroll 4
    for (const int offset : {1, kSize - 1, kSize, kSize + 1}) {
      const Bitboard open = offset == kSize ? discs : inner;
      follow(open, [=](Bitboard cells, int far) { return cells << (far * offset); });
      follow(open, [=](Bitboard cells, int far) { return cells >> (far * offset); });
    }
  }

  /// Dispatches on the size, because constant shifts are much quicker.
  template <class Visit>
  void for_each_line(Bitboard from, Bitboard discs, Visit visit) const {
    if (size_ == 8) return for_each_line_on<8>(from, discs, visit);
    size_ == 6 ? for_each_line_on<6>(from, discs, visit) : for_each_line_on<4>(from, discs, visit);
  }

  Bitboard placements(Bitboard own, Bitboard enemy) const {
    Bitboard ends = 0;
    for_each_line(own, enemy, [&](Bitboard /*line*/, Bitboard beyond) { ends |= beyond; });
    return ends & grid_.all() & ~(own | enemy);
  }

  int size_;
  BitGrid grid_;
};

constexpr const char* kRulesText =
    R"(Place a disc so that a straight line of your opponent's discs lies between it and another of yours. All such lines turn to your colour.

If you cannot turn any disc, you pass. When neither can, **the one with more discs wins**.)";

struct Othello : OthelloRules {
  using OthelloRules::OthelloRules;

  GameOffers offers() const {
    GameOffers made{.rules = kRulesText,
                    .has_transcripts = true,
                    .sgf_number = 2,
                    .picture_steps = "f5 d6 c3 d3 c4 f4",
                    .picture_caption = "White's disc on f4 has turned the marked ones.",
                    .surface = Surface::Plain,
                    .has_ownership = true};
    for (int cell = 0; cell < size_ * size_; ++cell)
      made.cell_names.push_back(cell_name(cell, size_));
    return made;
  }

  Remarks remarks(const Position& position) const {
    const bool white_moves = position.mover == Side::White;
    const int own = std::popcount(position.own);
    const int enemy = std::popcount(position.enemy);
    return {.standing = fmt::format("Discs: Black {}, White {}.", white_moves ? enemy : own,
                                    white_moves ? own : enemy),
            .task = placements(position.own, position.enemy) == 0
                        ? "No disc can be turned, so pass."
                        : "Place a disc.",
            .ending = "neither can move",
            .count = fmt::format("{} to {} in discs", std::max(own, enemy), std::min(own, enemy))};
  }

  std::string drawing(const Position& position) const {
    std::string drawn = std::string("    a b c d e f g h").substr(0, 3 + 2 * size_) + '\n';
    int rank = 0;
    for (const std::string& row : format(position).rows)
      drawn += fmt::format("{:>2}  {}\n", ++rank, fmt::join(row, " "));
    return drawn;
  }
};

}  // namespace

GameType othello_game() { return game_type<Othello>(); }

}  // namespace orbital

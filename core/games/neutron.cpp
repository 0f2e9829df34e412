// Neutron, and Bobail, in which the neutral piece moves one cell. See docs/games/neutron.md.

#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "neutron";

enum class FullRow { Loses, Strict, Invade, Allowed };
enum class Phase : std::uint16_t { Neutron, Pawn };
enum Plane { OwnPawns, EnemyPawns, TheNeutron, NeutronLandings, PawnPhase };

FullRow full_row_named(const std::string& name) {
  if (name == "loses") return FullRow::Loses;
  if (name == "strict") return FullRow::Strict;
  return name == "invade" ? FullRow::Invade : FullRow::Allowed;
}

/// An action is `direction * cells + from`, as the mover sees the board.
template <bool kBobail>
class NeutronRules {
 public:
  /// Holds the board as the mover sees it: his home row is row 0.
  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;
    std::int32_t neutron = 0;
    Phase phase = Phase::Pawn;
    Side mover = Side::White;
    std::uint8_t padding = 0;
  };

  static GameInfo info() {
    std::vector<std::string> full_row{"loses", "strict", "invade", "allowed"};
    if (kBobail) std::rotate(full_row.begin(), full_row.end() - 1, full_row.end());
    return {kBobail ? "bobail" : kName,
            kBobail ? "Neutron in which the neutral piece moves exactly one cell"
                    : "slide the neutron to your home row (Robert A. Kraus, 1978)",
            {Option::choice("size", {"5", "7"}, "the side of the board, and each player's pawns"),
             Option::choice("full_row", full_row, "what a home row full of pawns means"),
             Option::max_turns()}};
  }

  explicit NeutronRules(const GameOptions& options)
      : size_(options.integer("size")),
        cells_(size_ * size_),
        max_turns_(options.integer("max_turns")),
        full_row_(full_row_named(options.text("full_row"))),
        grid_(size_, size_),
        own_home_(first_bits(size_)),
        enemy_home_(own_home_ << (cells_ - size_)) {
    for (int cell = 0; cell < cells_; ++cell) {
      touching_[cell] = grid_.around(cell_bit(cell));
      for (int d = 0; d < 8; ++d) steps_[d * cells_ + cell] = {cell, d};
    }
  }

  Layout layout() const {
    return {.rows = size_,
            .columns = size_,
            .planes = {"own pawns", "enemy pawns", "neutron", "neutron landings", "pawn phase"},
            .action_planes = direction_names()};
  }
  std::vector<Symmetry> symmetries() const {
    return {flip_symmetry(layout(), {.columns = true}, true)};
  }
  HistoryRules history_rules() const { return {Repetition::EndsGame, max_turns_}; }

  Position start() const { return {.own = own_home_, .enemy = enemy_home_, .neutron = cells_ / 2}; }
  static Side to_move(const Position& position) { return position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(size_, size_, "wbn");
    const auto phase = static_cast<Phase>(text.phase_among({"neutron", "pawn"}));
    const auto count = [&](char piece) { return std::popcount(text.cells_of(piece)); };
    if (count('n') != 1 || count('w') != size_ || count('b') != size_) {
      throw InputError(fmt::format("it needs 1 n, {0} w and {0} b, but has {1} n, {2} w and {3} b",
                                   size_, count('n'), count('w'), count('b')));
    }
    Position position{text.cells_of('w'), text.cells_of('b'), std::countr_zero(text.cells_of('n')),
                      phase};
    if (text.side == Side::Black) turn_board(position);
    if (full_row_ == FullRow::Invade && mover_invaded(position) && enemy_invaded(position)) {
      throw InputError("both players have filled the other's home row");
    }
    return position;
  }

  PositionText format(Position position) const {
    PositionText text = PositionText::empty(size_, size_, position.mover,
                                            position.phase == Phase::Pawn ? "pawn" : "neutron");
    if (position.mover == Side::Black) turn_board(position);
    text.place('w', position.own);
    text.place('b', position.enemy);
    text.place('n', cell_bit(position.neutron));
    return text;
  }

  std::optional<Result> result(const Position& position) const {
    const Side mover = position.mover;
    const Bitboard neutron = cell_bit(position.neutron);
    if (const std::optional<Side> winner = early_full_row_winner(position)) {
      return Result::win(*winner, "full_row", 2);
    }
    if ((neutron & own_home_) != 0) return Result::win(mover, "home");
    if ((neutron & enemy_home_) != 0) return Result::win(opponent(mover), "forced_home", 2);
    const bool full_row_loses = full_row_ == FullRow::Loses || full_row_ == FullRow::Strict;
    if (full_row_loses && position.phase == Phase::Neutron && position.enemy == enemy_home_) {
      return Result::win(mover, "full_row", 2);
    }
    if (is_blocked(position)) return Result::win(opponent(mover), "blocked", 2);
    return std::nullopt;
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    const Bitboard empty = empty_cells(position);
    for (int d = 0; d < 8; ++d) {
      for_each_cell(pieces_to_move(position) & grid_.shift_back(empty, d),
                    [&](int from) { legal.add(d * cells_ + from); });
    }
  }

  void play(Position& position, Action action) const {
    const int to = destination(position, action);
    if (position.phase == Phase::Neutron) {
      position.neutron = to;
      position.phase = Phase::Pawn;
    } else {
      position.own ^= cell_bit(steps_[action].from) | cell_bit(to);
      position.phase = Phase::Neutron;
      turn_board(position);
    }
  }

  /// Most positions are clearly more than a step from every ending.
  Action first_ending_action(const Position& position) const {
    const Bitboard empty = empty_cells(position);
    const auto is_nearly_full = [&](Bitboard row) {
      return std::popcount(row & ~position.own) <= 1;
    };
    const bool may_end = position.phase == Phase::Neutron
                             ? (neutron_landings(position) & (own_home_ | enemy_home_)) != 0 ||
                                   std::popcount(grid_.around(position.own) & empty) <= 1
                             : is_nearly_full(own_home_) || is_nearly_full(enemy_home_) ||
                                   std::popcount(touching_[position.neutron] & empty) <= 1;
    return may_end ? 0 : static_cast<Action>(8 * cells_);
  }

  std::string step_name(const Position& position, Action action) const {
    const auto name = [&](int cell) {
      return cell_name(position.mover == Side::White ? cell : flipped_cell(cell), size_);
    };
    return name(steps_[action].from) + "-" + name(destination(position, action));
  }

  void encode(const Position& position, Encoding& encoding) const {
    encoding.mark_all(OwnPawns, position.own);
    encoding.mark_all(EnemyPawns, position.enemy);
    encoding.mark(TheNeutron, position.neutron);
    encoding.mark_all(NeutronLandings, neutron_landings(position));
    if (position.phase == Phase::Pawn) encoding.fill(PawnPhase);
  }

  /// Favours a neutron near home, room on the home row, and landings for whoever moves the neutron
  /// next.
  int heuristic(const Position& position) const {
    const int nearness = size_ / 2 - position.neutron / size_;
    const int freedom = std::popcount(neutron_landings(position));
    const int room =
        std::popcount(position.enemy & enemy_home_) - std::popcount(position.own & own_home_);
    return 4 * nearness + 2 * room + (position.phase == Phase::Neutron ? freedom : -freedom);
  }

 protected:
  static constexpr int kMaxCells = 49;

  struct Step {
    int from = 0;
    int direction = 0;
  };

  Bitboard empty_cells(const Position& position) const {
    return grid_.all() & ~(position.own | position.enemy | cell_bit(position.neutron));
  }
  static Bitboard pieces_to_move(const Position& position) {
    return position.phase == Phase::Neutron ? cell_bit(position.neutron) : position.own;
  }

  bool is_blocked(const Position& position) const {
    const Bitboard empty = empty_cells(position);
    for (Bitboard pieces = pieces_to_move(position); pieces != 0; pieces &= pieces - 1) {
      if ((touching_[std::countr_zero(pieces)] & empty) != 0) return false;
    }
    return true;
  }

  /// Gives the cell where a piece stops, or 0 if it cannot move. Wasted shifts cost less than
  /// branches that depend on the board.
  Bitboard slide(Bitboard piece, int direction, Bitboard empty, bool one_cell) const {
    Bitboard path = grid_.shift(piece, direction) & empty;
    if (one_cell) return path;
    for (int length = 2; length < size_; ++length) path |= grid_.shift(path, direction) & empty;
    return path & ~grid_.shift_back(path, direction);
  }

  int destination(const Position& position, Action action) const {
    const Step step = steps_[action];
    return std::countr_zero(slide(cell_bit(step.from), step.direction, empty_cells(position),
                                  kBobail && position.phase == Phase::Neutron));
  }

  Bitboard neutron_landings(const Position& position) const {
    const Bitboard empty = empty_cells(position);
    Bitboard landings = 0;
    for (int d = 0; d < 8; ++d) landings |= slide(cell_bit(position.neutron), d, empty, kBobail);
    return landings;
  }

  static bool fills(Bitboard pawns, const Position& position, Bitboard row) {
    return ((pawns | cell_bit(position.neutron)) & row) == row;
  }
  bool mover_invaded(const Position& position) const {
    return fills(position.own, position, enemy_home_);
  }
  bool enemy_invaded(const Position& position) const {
    return fills(position.enemy, position, own_home_);
  }

  /// The endings of `strict` and `invade` come before all others.
  std::optional<Side> early_full_row_winner(const Position& position) const {
    const Bitboard neutron = cell_bit(position.neutron);
    if (full_row_ == FullRow::Invade) {
      if (mover_invaded(position)) return position.mover;
      if (enemy_invaded(position)) return opponent(position.mover);
    } else if (full_row_ == FullRow::Strict) {
      if ((neutron & own_home_) != 0 && fills(position.own, position, own_home_)) {
        return opponent(position.mover);
      }
      if ((neutron & enemy_home_) != 0 && fills(position.enemy, position, enemy_home_)) {
        return position.mover;
      }
    }
    return std::nullopt;
  }

  Bitboard flipped(Bitboard cells) const {
    Bitboard image = 0;
    for (int row = 0; row < size_; ++row, cells >>= size_) {
      image = (image << size_) | (cells & own_home_);
    }
    return image;
  }
  int flipped_cell(int cell) const { return std::countr_zero(flipped(cell_bit(cell))); }

  /// Shows the board from the other player's side.
  void turn_board(Position& position) const {
    position.own = flipped(std::exchange(position.enemy, flipped(position.own)));
    position.neutron = flipped_cell(position.neutron);
    position.mover = opponent(position.mover);
  }

  int size_;
  int cells_;
  int max_turns_;
  FullRow full_row_;
  BitGrid grid_;
  Bitboard own_home_;
  Bitboard enemy_home_;
  std::array<Bitboard, kMaxCells> touching_{};
  std::array<Step, 8 * kMaxCells> steps_{};
};

constexpr const char* kRulesText =
    R"(Bring the red {0} to **your own home row**, where your pawns start, and you win. Bring it to the other home row, and you lose.

- On your turn, move the {0}, and then one of your pawns. White's first turn is a pawn only.
- A pawn slides straight or diagonally, as far as it can. {1} Nothing is captured.
- If you cannot move, you lose.{2}

It is a draw when a position comes up for the third time, or after {3} turns.)";
/// `FullRow` indexes these.
constexpr std::array kFullRowTexts{
    "\n- If you end a turn with all your pawns on your home row, you lose.",
    "\n- If you end a turn with all your pawns on your home row, you lose. So you do if the red "
    "piece fills its last cell.",
    "\n- You also win by filling the other home row with your pawns. The red piece may fill one "
    "cell of it.",
    ""};

template <bool kBobail>
struct Neutron : NeutronRules<kBobail> {
  using Rules = NeutronRules<kBobail>;
  using Rules::info, Rules::result;
  using Rules::Rules;
  using typename Rules::Position;

  GameOffers offers() const {
    return {.rules = fmt::format(kRulesText, info().name,
                                 kBobail ? "The bobail moves one cell." : "So does the neutron.",
                                 kFullRowTexts[static_cast<int>(full_row_)], max_turns_),
            .homes = std::string(size_, 'B').append(cells_ - 2 * size_, '.').append(size_, 'W'),
            .solver = size_ == 5 ? info().name : "",
            .picture_steps = kBobail ? "a1-a4 c3-c4 c5-a3 c4-c5" : "a1-a4 c3-a1",
            .picture_caption =
                kBobail ? "Black left a gap at home. White moved the bobail into it, and so lost."
                        : "White left a gap at home. Black slid the neutron into it, and so lost."};
  }

  Remarks remarks(const Position& position) const {
    Remarks made{.task = position.phase == Phase::Pawn ? "Move a pawn."
                                                       : "Move the " + info().name + "."};
    const std::optional<Result> end = result(position);
    if (!end) return made;
    const char* winner = end->winner == Side::White ? "White" : "Black";
    const char* loser = end->winner == Side::White ? "Black" : "White";
    if (end->reason == "blocked") {
      made.ending = fmt::format("{} cannot move", loser);
    } else if (end->reason == "full_row") {
      made.ending = fmt::format("{}'s home row is full", loser);
    } else {
      made.ending = fmt::format("the {} is on {}'s home row", info().name, winner);
      made.cells = {cell_name(
          position.mover == Side::White ? position.neutron : flipped_cell(position.neutron),
          size_)};
    }
    return made;
  }

 private:
  using Rules::size_, Rules::cells_, Rules::max_turns_, Rules::full_row_, Rules::flipped_cell;
};

}  // namespace

GameType neutron_game() { return game_type<Neutron<false>>(); }
GameType bobail_game() { return game_type<Neutron<true>>(); }

}  // namespace orbital

// Atoms. See docs/games/atoms.md.

#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr int kSize = 8;
constexpr int kCells = kSize * kSize;
constexpr int kAtomsEach = 11;
constexpr int kDropPlane = 8;
constexpr BitGrid kGrid(kSize, kSize);

enum class Phase : std::uint8_t { Drop, Move };

enum Plane {
  OwnAtoms,
  EnemyAtoms,
  TouchesOne,
  TouchesTwo,
  TouchesThree,
  TouchesMore,
  Unheld,
  HeldOnce,
  CanMove,
  DropPhase,
  DropsLeftBits,  // Five planes, lowest bit first.
};

/// A small number for every cell at once: one bitboard for each binary digit.
struct Counts {
  std::array<Bitboard, 4> digits{};

  void add_one(Bitboard cells) {
    for (Bitboard& digit : digits) cells &= std::exchange(digit, digit ^ cells);
  }
  Bitboard equal_to(int count) const {
    Bitboard cells = ~Bitboard{0};
    for (int i = 0; i < 4; ++i) cells &= has_cell(count, i) ? digits[i] : ~digits[i];
    return cells;
  }
};

/// How many of `atoms` touch each cell.
Counts touches(Bitboard atoms) {
  Counts counts;
#pragma GCC unroll 8
  for (int d = 0; d < 8; ++d) counts.add_one(kGrid.shift(atoms, d));
  return counts;
}

/// An action is `direction * 64 + from` for a move, and `8 * 64 + cell` for a drop.
class Atoms {
 public:
  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;
    Side mover = Side::White;
    Phase phase = Phase::Drop;
    std::array<std::uint8_t, 6> padding{};

    Bitboard atoms() const { return own | enemy; }
  };

  static GameInfo info() {
    return {"atoms",
            "keep your valence, and make the last atoms vanish (Robert A. Kraus)",
            {Option::choice("sacrifice", {"false", "true"},
                            "an atom may move away from all others, and is removed"),
             Option::choice("repetition", {"forbidden", "draw"},
                            "what the third occurrence of a position means"),
             Option::choice("stability", {"adjacent", "molecule"},
                            "an atom needs an enemy next to it, or only in its group"),
             Option::max_turns()}};
  }

  explicit Atoms(const GameOptions& options)
      : sacrifice_(options.flag("sacrifice")),
        molecules_(options.text("stability") == "molecule"),
        history_{
            options.text("repetition") == "draw" ? Repetition::EndsGame : Repetition::Forbidden,
            options.integer("max_turns")} {}

  static Layout layout() {
    return {
        .rows = kSize,
        .columns = kSize,
        .planes = {"own atoms", "enemy atoms", "touches 1", "touches 2", "touches 3",
                   "touches 4 or more", "atoms touching no enemy", "atoms touching one enemy",
                   "atoms that can move", "drop phase", "drops left, bit 0", "drops left, bit 1",
                   "drops left, bit 2", "drops left, bit 3", "drops left, bit 4"},
        .action_planes = {"n", "ne", "e", "se", "s", "sw", "w", "nw", "drop"}};
  }
  static std::vector<Symmetry> symmetries() { return square_symmetries(layout(), true); }
  HistoryRules history_rules() const { return history_; }

  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(kSize, kSize, "wb");
    const auto phase = static_cast<Phase>(text.phase_among({"drop", "move"}));
    Position position{text.cells_of('w'), text.cells_of('b'), text.side, phase};
    const int white = std::popcount(position.own);
    const int black = std::popcount(position.enemy);
    const std::string counts = fmt::format("but there are {} w and {} b", white, black);
    if (white > kAtomsEach || black > kAtomsEach) {
      throw InputError("each colour has at most 11 atoms, " + counts);
    }
    if (phase == Phase::Drop && text.side == Side::White &&
        (white != black || white == kAtomsEach)) {
      throw InputError("when White drops, the counts are equal and at most 10, " + counts);
    }
    if (phase == Phase::Drop && text.side == Side::Black && white != black + 1) {
      throw InputError("when Black drops, White has one atom more, " + counts);
    }
    if (text.side == Side::Black) std::swap(position.own, position.enemy);
    if (phase == Phase::Move) remove_unstable(position);
    return position;
  }

  static PositionText format(const Position& position) {
    PositionText text = PositionText::empty(kSize, kSize, position.mover,
                                            position.phase == Phase::Drop ? "drop" : "move");
    const bool white_moves = position.mover == Side::White;
    text.place(white_moves ? 'w' : 'b', position.own);
    text.place(white_moves ? 'b' : 'w', position.enemy);
    return text;
  }

  static std::string drawing(const Position& position) {
    std::string drawn = format(position).drawing();
    if (position.phase == Phase::Move) return drawn;
    const int left = drops_left(position);
    return drawn + fmt::format("left to drop: white {}, black {}\n", left / 2, (left + 1) / 2);
  }

  std::optional<Result> result(const Position& position) const {
    const Bitboard atoms = position.atoms();
    const Side other = opponent(position.mover);
    if (position.phase == Phase::Move) {
      if (atoms == 0) return Result::win(other, "emptied");
      if (!sacrifice_ && std::popcount(atoms) == 2) return Result::draw("two_atoms");
    }
    const Counts counts = touches(atoms);
    const Bitboard choices = position.phase == Phase::Drop ? drop_cells(atoms, counts)
                                                           : position.own & movable(atoms, counts);
    if (choices == 0) return Result::win(other, "blocked");
    return std::nullopt;
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    const Bitboard atoms = position.atoms();
    const Counts counts = touches(atoms);
    const auto add = [&](int plane, Bitboard cells) {
      for_each_cell(cells, [&](int cell) { legal.add(plane * kCells + cell); });
    };
    if (position.phase == Phase::Drop) {
      add(kDropPlane, drop_cells(atoms, counts));
      return;
    }
    const std::array<Bitboard, 8> movers = movers_by_direction(atoms, counts);
    for (int d = 0; d < 8; ++d) add(d, position.own & movers[d]);
  }

  void play(Position& position, Action action) const {
    const int cell = action % kCells;
    position.own ^= cell_bit(cell);
    if (position.phase == Phase::Move) {
      position.own |= cell_bit(cell + kGrid.offset(action / kCells));
    } else if (drops_left(position) == 0) {
      position.phase = Phase::Move;
    }
    if (position.phase == Phase::Move) remove_unstable(position);
    std::swap(position.own, position.enemy);
    position.mover = opponent(position.mover);
  }

  static std::string step_name(const Position& position, Action action) {
    const int cell = action % kCells;
    if (position.phase == Phase::Drop) return cell_name(cell, kSize);
    return cell_name(cell, kSize) + "-" + cell_name(cell + kGrid.offset(action / kCells), kSize);
  }

  void encode(const Position& position, Encoding& encoding) const {
    const Counts counts = touches(position.atoms());
    const Counts by_own = touches(position.own);
    const Counts by_enemy = touches(position.enemy);
    const auto held_by = [&](int enemies) {
      return (position.own & by_enemy.equal_to(enemies)) |
             (position.enemy & by_own.equal_to(enemies));
    };
    encoding.mark_all(OwnAtoms, position.own);
    encoding.mark_all(EnemyAtoms, position.enemy);
    encoding.mark_all(TouchesOne, counts.equal_to(1));
    encoding.mark_all(TouchesTwo, counts.equal_to(2));
    encoding.mark_all(TouchesThree, counts.equal_to(3));
    encoding.mark_all(TouchesMore, counts.digits[2] | counts.digits[3]);
    encoding.mark_all(Unheld, held_by(0));
    encoding.mark_all(HeldOnce, held_by(1));
    encoding.mark_all(CanMove, movable(position.atoms(), counts));
    if (position.phase == Phase::Drop) {
      encoding.fill(DropPhase);
      for_each_cell(drops_left(position), [&](int bit) { encoding.fill(DropsLeftBits + bit); });
    }
  }

  /// Atoms, then moves: a player who runs out of either is blocked.
  int heuristic(const Position& position) const {
    int worth = 4 * (std::popcount(position.own) - std::popcount(position.enemy));
    for (const Bitboard movers : movers_by_direction(position.atoms(), touches(position.atoms()))) {
      worth += std::popcount(movers & position.own) - std::popcount(movers & position.enemy);
    }
    return worth;
  }

 private:
  static int drops_left(const Position& position) {
    return 2 * kAtomsEach - std::popcount(position.atoms());
  }
  static Bitboard drop_cells(Bitboard atoms, const Counts& counts) {
    return atoms == 0 ? kGrid.all() : counts.equal_to(1) & ~atoms;
  }

  /// The atoms, of either colour, that can move in each direction. The target counts the atom
  /// itself among its touches, so it must have one more than the atom has.
  std::array<Bitboard, 8> movers_by_direction(Bitboard atoms, const Counts& counts) const {
    Counts needed = counts;
    needed.add_one(kGrid.all());
    const Bitboard lonely = sacrifice_ ? counts.equal_to(1) : 0;
    std::array<Bitboard, 8> movers;
#pragma GCC unroll 8
    for (int d = 0; d < 8; ++d) {
      Bitboard differs = 0;
      for (int i = 0; i < 4; ++i) {
        differs |= counts.digits[i] ^ std::rotl(needed.digits[i], kGrid.offset(d));
      }
      movers[d] = atoms & kGrid.shift_back(~atoms & (~differs | lonely), d);
    }
    return movers;
  }

  Bitboard movable(Bitboard atoms, const Counts& counts) const {
    Bitboard any = 0;
    for (const Bitboard movers : movers_by_direction(atoms, counts)) any |= movers;
    return any;
  }

  /// One pass is enough: an unstable atom holds no enemy in place.
  void remove_unstable(Position& position) const {
    Bitboard stable = (position.own & kGrid.around(position.enemy)) |
                      (position.enemy & kGrid.around(position.own));
    for (Bitboard joined = stable; molecules_ && joined != 0; stable |= joined) {
      joined = kGrid.around(joined) & position.atoms() & ~stable;
    }
    position.own &= stable;
    position.enemy &= stable;
  }

  bool sacrifice_;
  bool molecules_;
  HistoryRules history_;
};

}  // namespace

GameType atoms_game() { return game_type<Atoms>(); }

}  // namespace orbital

// Atoms. See docs/games/atoms.md.

#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "atoms";

constexpr int kSize = 8;
constexpr int kCells = kSize * kSize;
constexpr int kAtomsEach = 11;
constexpr int kDropPlane = 8;
constexpr std::array kFewTurns{4, 16, 64};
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
  DropsLeftBits,  // It takes five planes, lowest bit first.
  OwnTargets = DropsLeftBits + 5,
  EnemyTargets,
  CanMoveTwoWays,
  CanMoveSafely,
  CanMoveSafelyTwoWays,
  CanTrade,
  CanCapture,
  CaptureTargets,
  Threatened,
  SafeMoves,
  RemovingMoves = SafeMoves + 8,
  Repeated = RemovingMoves + 8,
  RepeatingAtoms,
  RepeatingTargets,
  ThirdTimeAtoms,
  ThirdTimeTargets,
  FewTurnsLeft,
};

/// Holds a small count for every cell, as one bitboard for each binary digit.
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

Counts touches(Bitboard atoms) {
  Counts counts;
#pragma GCC unroll 8
  for (int d = 0; d < 8; ++d) counts.add_one(kGrid.shift(atoms, d));
  return counts;
}

/// An action is `direction * 64 + from` for a move, and `8 * 64 + cell` for a drop.
class AtomsRules {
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
    return {kName,
            "keep your valence, and make the last atoms vanish (Robert A. Kraus)",
            {Option::choice("sacrifice", {"false", "true"},
                            "an atom may move away from all others, and is removed"),
             Option::choice("repetition", {"forbidden", "draw"},
                            "what the third occurrence of a position means"),
             Option::choice("stability", {"adjacent", "molecule"},
                            "an atom needs an enemy next to it, or only in its group"),
             Option::max_turns()}};
  }

  explicit AtomsRules(const GameOptions& options)
      : sacrifice_(options.flag("sacrifice")),
        molecules_(options.text("stability") == "molecule"),
        history_{
            options.text("repetition") == "draw" ? Repetition::EndsGame : Repetition::Forbidden,
            options.integer("max_turns")} {}

  static Layout layout() {
    const std::vector<std::string> directions = direction_names();
    Layout made{.rows = kSize,
                .columns = kSize,
                .planes = {"own atoms",
                           "enemy atoms",
                           "touches 1",
                           "touches 2",
                           "touches 3",
                           "touches 4 or more",
                           "atoms touching no enemy",
                           "atoms touching one enemy",
                           "atoms that can move",
                           "drop phase",
                           "drops left, bit 0",
                           "drops left, bit 1",
                           "drops left, bit 2",
                           "drops left, bit 3",
                           "drops left, bit 4",
                           "ends of own safe moves",
                           "ends of enemy safe moves",
                           "atoms with two moves",
                           "atoms with a safe move",
                           "atoms with two safe moves",
                           "atoms that can trade",
                           "atoms that can capture",
                           "ends of captures",
                           "atoms that can be captured"},
                .action_planes = directions};
    made.action_planes.emplace_back("drop");
    for (const char* kind : {"safe move ", "removing move "}) {
      for (const std::string& direction : directions) made.planes.push_back(kind + direction);
    }
    made.planes.insert(made.planes.end(),
                       {"position seen before", "atoms that can repeat", "ends of repeating moves",
                        "atoms that would repeat twice", "ends of moves that would repeat twice"});
    for (const int turns : kFewTurns)
      made.planes.push_back("at most " + std::to_string(turns) + " turns left");
    return made;
  }

  static std::vector<Symmetry> symmetries() {
    std::vector<Symmetry> all = square_symmetries(layout(), true);
    for (Symmetry& symmetry : all) {
      for (int d = 0; d < 8; ++d) {
        const int image = symmetry.actions[d * kCells] / kCells;
        symmetry.planes[SafeMoves + d] = SafeMoves + image;
        symmetry.planes[RemovingMoves + d] = RemovingMoves + image;
      }
    }
    return all;
  }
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
    text.place(name_of(position.mover).front(), position.own);
    text.place(name_of(opponent(position.mover)).front(), position.enemy);
    return text;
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

  void encode(const Position& position, const History& history, Encoding& encoding) const {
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
    encode_moves(position, counts, held_by(1), encoding);
    if (position.phase == Phase::Drop) {
      encoding.fill(DropPhase);
      for_each_cell(drops_left(position), [&](int bit) { encoding.fill(DropsLeftBits + bit); });
    } else {
      encode_repetitions(position, counts, history, encoding);
    }
    for (int level = 0; level < std::ssize(kFewTurns); ++level) {
      if (history.turns_left() <= kFewTurns[level]) encoding.fill(FewTurnsLeft + level);
    }
  }

  /// Counts atoms and moves, since a player who runs out of either is blocked.
  int heuristic(const Position& position) const {
    int worth = 4 * (std::popcount(position.own) - std::popcount(position.enemy));
    for (const Bitboard movers : movers_by_direction(position.atoms(), touches(position.atoms()))) {
      worth += std::popcount(movers & position.own) - std::popcount(movers & position.enemy);
    }
    return worth;
  }

 protected:
  static int drops_left(const Position& position) {
    return 2 * kAtomsEach - std::popcount(position.atoms());
  }
  static Bitboard drop_cells(Bitboard atoms, const Counts& counts) {
    return atoms == 0 ? kGrid.all() : counts.equal_to(1) & ~atoms;
  }

  /// The target cell touches the mover too, so its count must be one more than the atom's.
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

  /// Marks what each side's moves would do, which a small network cannot work out. After a safe
  /// move the atom still touches an enemy. A removing move makes an enemy vanish.
  void encode_moves(const Position& position, const Counts& counts, Bitboard held_once,
                    Encoding& encoding) const {
    const std::array<Bitboard, 8> movers = movers_by_direction(position.atoms(), counts);
    const Bitboard near_own = kGrid.around(position.own);
    const Bitboard near_enemy = kGrid.around(position.enemy);
    // A holder is the only opposing neighbour of the atom in that direction.
    std::array<Bitboard, 8> holders;
#pragma GCC unroll 8
    for (int d = 0; d < 8; ++d) {
      holders[d] = (position.own & kGrid.shift_back(held_once & position.enemy, d)) |
                   (position.enemy & kGrid.shift_back(held_once & position.own, d));
    }
    std::array<Bitboard, Repeated> marks{};
#pragma GCC unroll 8
    for (int d = 0; d < 8; ++d) {
      const Bitboard safe = movers[d] & ((position.own & kGrid.shift_back(near_enemy, d)) |
                                         (position.enemy & kGrid.shift_back(near_own, d)));
      Bitboard removers = 0;
      // A diagonal move leaves five neighbours behind, and a straight one three.
#pragma GCC unroll 5
      for (int turn = 3 - d % 2; turn <= 5 + d % 2; ++turn) {
        const int behind = (d + turn) % 8;
        removers |= movers[d] & holders[behind];
        marks[Threatened] |= kGrid.shift(safe & holders[behind], behind);
      }
      marks[CanMoveTwoWays] |= marks[CanMove] & movers[d];
      marks[CanMove] |= movers[d];
      marks[CanMoveSafelyTwoWays] |= marks[CanMoveSafely] & safe;
      marks[CanMoveSafely] |= safe;
      marks[OwnTargets] |= kGrid.shift(safe & position.own, d);
      marks[EnemyTargets] |= kGrid.shift(safe & position.enemy, d);
      marks[CanTrade] |= removers & ~safe;
      marks[CanCapture] |= removers & safe;
      marks[CaptureTargets] |= kGrid.shift(removers & safe, d);
      marks[SafeMoves + d] = safe;
      marks[RemovingMoves + d] = removers;
    }
    encoding.mark_all(CanMove, marks[CanMove]);
    for (int plane = OwnTargets; plane < Repeated; ++plane) encoding.mark_all(plane, marks[plane]);
  }

  /// Good players shuffle back and forth, and the one who first runs out of new positions suffers.
  void encode_repetitions(const Position& position, const Counts& counts, const History& history,
                          Encoding& encoding) const {
    if (history.occurrences() > 1) encoding.fill(Repeated);
    const std::array<Bitboard, 8> movers = movers_by_direction(position.atoms(), counts);
    for (int d = 0; d < 8; ++d) {
      for_each_cell(position.own & movers[d], [&](int cell) {
        const int seen = history.occurrences_after(static_cast<Action>(d * kCells + cell));
        if (seen == 0) return;
        encoding.mark(seen == 1 ? RepeatingAtoms : ThirdTimeAtoms, cell);
        encoding.mark(seen == 1 ? RepeatingTargets : ThirdTimeTargets, cell + kGrid.offset(d));
      });
    }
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

constexpr const char* kRulesText =
    R"(First take turns to **drop** 11 atoms each. After the first, each must touch exactly one atom. Diagonal neighbours touch too.

Then take turns to **move** an atom one cell, to where it touches as many atoms as before.{}

- After the last drop, and after each move, every atom {} **vanishes**.
- You win if your move empties the board, or if your opponent cannot move.
- {}

It is a draw {}after {} turns.)";

struct Atoms : AtomsRules {
  using AtomsRules::AtomsRules;

  GameOffers offers() const {
    return {.rules = fmt::format(
                kRulesText, sacrifice_ ? " It may also move away from all others." : "",
                molecules_ ? "whose whole group is of one colour" : "that touches no enemy",
                history_.repetition == Repetition::Forbidden
                    ? "You may not bring up a position for the third time."
                    : "A position that comes up for the third time is a draw.",
                sacrifice_ ? "" : "when two atoms are left, or ", history_.max_turns),
            .picture_steps = "d4 e5 f5 c3 b3 g6 d6",
            .picture_caption = "Each new atom has touched exactly one other."};
  }

  Remarks remarks(const Position& position) const {
    const bool white_moves = position.mover == Side::White;
    const int white = std::popcount(white_moves ? position.own : position.enemy);
    const int black = std::popcount(position.atoms()) - white;
    Remarks made{fmt::format("Atoms: White {}, Black {}.", white, black),
                 "Move an atom to a next cell where it touches as many atoms as now.",
                 white_moves ? "White cannot move" : "Black cannot move"};
    if (position.phase == Phase::Drop) {
      made.standing =
          fmt::format("Drops left: White {}, Black {}.", kAtomsEach - white, kAtomsEach - black);
      made.task =
          position.atoms() == 0 ? "Drop an atom." : "Drop an atom beside exactly one other.";
    } else if (position.atoms() == 0) {
      made.ending = "the last atoms vanished";
    } else if (!sacrifice_ && white + black == 2) {
      made.ending = "only two atoms are left";
    }
    return made;
  }

  static std::string drawing(const Position& position) {
    std::string drawn = format(position).drawing();
    if (position.phase == Phase::Move) return drawn;
    const int left = drops_left(position);
    return drawn + fmt::format("left to drop: white {}, black {}\n", left / 2, (left + 1) / 2);
  }
};

}  // namespace

GameType atoms_game() { return game_type<Atoms>(); }

}  // namespace orbital

// The Royal Game of Ur, by Irving Finkel's rules. See docs/games/ur.md.

#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "ur";

constexpr int kRows = 3;
constexpr int kColumns = 8;
constexpr int kMostPieces = 7;
constexpr int kHighestRoll = 4;
constexpr std::array kWaysToRoll{1, 4, 6, 4, 1};

// A place counts along a side's path: 0 is the hand, 1 to 14 are cells, and 15 is off the board.
constexpr int kOff = 15;
constexpr int kSafeRosette = 8;
constexpr Bitboard kRosettes = cell_bit(4) | cell_bit(kSafeRosette) | cell_bit(14);
constexpr Bitboard kSharedPlaces = first_bits(8) << 5;
/// Gives White's cell for each place. The hand and the way off take the two cells that are absent.
constexpr std::array kPath{4, 3, 2, 1, 0, 8, 9, 10, 11, 12, 13, 14, 15, 7, 6, 5};

enum Plane {
  OwnPieces,
  EnemyPieces,
  Hands,
  BorneOff,
  Roll,
  Origins,
  Targets,
  Captures,
  Threatened,
  Threats
};

class UrRules {
 public:
  /// Holds the places of the mover's pieces, and of the opponent's on its own path.
  struct Position {
    std::uint16_t own = 0;
    std::uint16_t enemy = 0;
    std::uint8_t own_hand = 0;
    std::uint8_t enemy_hand = 0;
    /// It is 0 until the mover has a roll to play.
    std::uint8_t roll = 0;
    Side mover = Side::White;
  };

  static GameInfo info() {
    return {kName,
            "race your pieces along the path, by the dice",
            {Option::integer("pieces", kMostPieces, 1, kMostPieces, "the pieces of each side")}};
  }

  explicit UrRules(const GameOptions& options) : pieces_(options.integer("pieces")) {}

  static Layout layout() {
    return {.rows = kRows,
            .columns = kColumns,
            .planes = {"own pieces", "enemy pieces", "hands", "borne off", "roll", "origins",
                       "targets", "captures", "threatened", "threats"},
            .action_planes = {"move from"}};
  }

  Position start() const {
    const auto hand = static_cast<std::uint8_t>(pieces_);
    return {.own_hand = hand, .enemy_hand = hand};
  }
  static Side to_move(const Position& position) { return position.mover; }
  static bool is_chance(const Position& position) { return position.roll == 0; }
  static double probability(const Position& /*position*/, Action roll) {
    return kWaysToRoll[roll] / 16.0;
  }

  Position parse(const PositionText& text) const {
    text.expect_board(shape(), "wb");
    const std::vector<int> hands = text.counter("hand", 2, pieces_);
    Position position{places_in(text, Side::White), places_in(text, Side::Black),
                      static_cast<std::uint8_t>(hands[0]), static_cast<std::uint8_t>(hands[1])};
    if (std::max(own_left(position), enemy_left(position)) > pieces_)
      throw InputError(fmt::format("a side has more than {} pieces", pieces_));
    if (own_left(position) + enemy_left(position) == 0)
      throw InputError("both sides have borne off all");
    if (text.side == Side::Black) pass_turn(position);
    position.roll = text.phase_among({"roll", "move:1", "move:2", "move:3", "move:4"});
    if (position.roll > 0 && origins(position) == 0)
      throw InputError(fmt::format("no piece can move {}", position.roll));
    return position;
  }

  static PositionText format(Position position) {
    PositionText text{shape(), position.mover,
                      position.roll == 0 ? "roll" : fmt::format("move:{}", position.roll)};
    if (position.mover == Side::Black) pass_turn(position);
    text.place('w', cells_of(position.own, Side::White));
    text.place('b', cells_of(position.enemy, Side::Black));
    text.counters = {{"hand", {position.own_hand, position.enemy_hand}}};
    return text;
  }

  static std::optional<Result> result(const Position& position) {
    if (position.enemy == 0 && position.enemy_hand == 0)
      return Result::win(opponent(position.mover), "borne_off");
    if (position.own == 0 && position.own_hand == 0)
      return Result::win(position.mover, "borne_off");
    return std::nullopt;
  }

  /// A move's action is the cell that it leaves, as the mover sees the board.
  static void legal_actions(const Position& position, ActionList& legal) {
    if (!is_chance(position))
      return for_each_cell(origins(position), [&](int place) { legal.add(kPath[place]); });
    for (int roll = 0; roll <= kHighestRoll; ++roll) legal.add(roll);
  }

  static void play(Position& position, Action action) {
    if (is_chance(position)) {
      position.roll = action;
      if (action == 0 || origins(position) == 0) pass_turn(position);
      return;
    }
    const int from = place_of(action);
    const Bitboard target = cell_bit(from + std::exchange(position.roll, 0));
    position.own_hand -= from == 0 ? 1 : 0;
    position.own = (position.own & ~cell_bit(from)) | (target & ~cell_bit(kOff));
    if ((position.enemy & target & kSharedPlaces) != 0) {
      position.enemy ^= target;
      ++position.enemy_hand;
    }
    if ((target & kRosettes) == 0) pass_turn(position);
  }

  static std::string step_name(const Position& position, Action action) {
    if (is_chance(position)) return fmt::format("r{}", action);
    const auto name = [&](int place) {
      return place == kOff ? "off" : cell_name(cell_of(place, position.mover), kColumns);
    };
    const int from = place_of(action);
    return (from == 0 ? "" : name(from) + "-") + name(from + position.roll);
  }

  /// The mover's own cells are always in the bottom row.
  static void encode(const Position& position, Encoding& encoding) {
    const auto mark_counts = [&](Plane plane, int own, int enemy) {
      encoding.mark_all(plane, first_bits(own) | first_bits(enemy) << 2 * kColumns);
    };
    const auto mark_own = [&](Plane plane, Bitboard places) {
      encoding.mark_all(plane, cells_of(places, Side::White));
    };
    mark_own(OwnPieces, position.own);
    encoding.mark_all(EnemyPieces, cells_of(position.enemy, Side::Black));
    mark_counts(Hands, position.own_hand, position.enemy_hand);
    mark_counts(BorneOff, kMostPieces - own_left(position), kMostPieces - enemy_left(position));
    encoding.mark(Roll, position.roll);
    mark_own(Threatened, in_reach(position.enemy, position.own));
    mark_own(Threats, in_reach(position.own, position.enemy));
    if (is_chance(position)) return;
    const Bitboard targets = origins(position) << position.roll;
    mark_own(Origins, origins(position));
    mark_own(Targets, targets);
    mark_own(Captures, targets & position.enemy & kSharedPlaces);
  }

  /// Counts the places by which the mover is ahead.
  static int heuristic(const Position& position) {
    int lead = kOff * (position.enemy_hand - position.own_hand);
    for_each_cell(position.own, [&](int place) { lead -= kOff - place; });
    for_each_cell(position.enemy, [&](int place) { lead += kOff - place; });
    return lead;
  }

 protected:
  static std::vector<std::string> shape() { return {"....##..", "........", "....##.."}; }
  static int own_left(const Position& position) {
    return position.own_hand + std::popcount(position.own);
  }
  static int enemy_left(const Position& position) {
    return position.enemy_hand + std::popcount(position.enemy);
  }

  static void pass_turn(Position& position) {
    position = {position.enemy,          position.own, position.enemy_hand, position.own_hand, 0,
                opponent(position.mover)};
  }

  static Bitboard origins(const Position& position) {
    const Bitboard barred = position.own | (position.enemy & cell_bit(kSafeRosette));
    const Bitboard pieces = position.own | (position.own_hand > 0 ? 1 : 0);
    return pieces & (first_bits(kOff + 1) & ~barred) >> position.roll;
  }

  /// Finds the `prey` that some roll lets one of the `hunters` capture.
  static Bitboard in_reach(Bitboard hunters, Bitboard prey) {
    return (hunters << 1 | hunters << 2 | hunters << 3 | hunters << 4) & prey & kSharedPlaces &
           ~cell_bit(kSafeRosette);
  }

  static int place_of(Action action) {
    return static_cast<int>(std::ranges::find(kPath, action) - kPath.begin());
  }
  static int cell_of(int place, Side side) {
    return kPath[place] + (side == Side::Black && kPath[place] < kColumns ? 2 * kColumns : 0);
  }
  static Bitboard cells_of(Bitboard places, Side side) {
    Bitboard cells = 0;
    for_each_cell(places, [&](int place) { cells |= cell_bit(cell_of(place, side)); });
    return cells;
  }

  static std::uint16_t places_in(const PositionText& text, Side side) {
    const Bitboard cells = text.cells_of(name_of(side).front());
    std::uint16_t places = 0;
    for (int place = 1; place < kOff; ++place) {
      if ((cells & cell_bit(cell_of(place, side))) != 0) places |= cell_bit(place);
    }
    if (cells_of(places, side) != cells)
      throw InputError(fmt::format("a {} piece is off its path", name_of(side)));
    return places;
  }

  int pieces_;
};

constexpr const char* kRulesText =
    R"(Race your {} pieces along your path: from d to a in your own row, from a to h in the middle one, then h and g in your own, and off.

Roll four two-sided dice, and move one piece that far. You must move if you can, and need the exact roll to bear off.

- A piece that lands on an opponent's sends it back to the hand.
- On a **rosette** you roll again, and on the middle one you cannot be captured.

**The first to bear off all pieces wins.**)";

struct Ur : UrRules {
  using UrRules::UrRules;

  GameOffers offers() const {
    return {.rules = fmt::format(kRulesText, pieces_),
            .homes = "BBBB..BB........WWWW..WW",
            .picture_steps = "r3 b1 r4 a3 r1 a3-a2 r2 b1-a2",
            .picture_caption = "White has captured on a2, and Black's piece is back in the hand.",
            .surface = Surface::Plain,
            .marked_cells = {"a1", "a3", "d2", "g1", "g3"}};
  }

  Remarks remarks(Position position) const {
    const std::string task =
        is_chance(position) ? "Roll the dice." : fmt::format("Move a piece by {}.", position.roll);
    if (position.mover == Side::Black) pass_turn(position);
    return {.standing = fmt::format("Borne off: White {}, Black {}.", pieces_ - own_left(position),
                                    pieces_ - enemy_left(position)),
            .task = task,
            .ending = "the last piece is borne off"};
  }
};

}  // namespace

GameType ur_game() { return game_type<Ur>(); }

}  // namespace orbital

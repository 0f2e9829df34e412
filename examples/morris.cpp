// Nine Men's Morris, whose board is no grid: it has absent cells, lines, and pieces in hand.
//
//   orbital serve --plugin morris.cpp

#include <orbital.hpp>

namespace {

using namespace orbital;

constexpr int kSize = 7;
constexpr int kCells = kSize * kSize;
constexpr int kPieces = 9;
/// With so few pieces a player may move to any point, and with fewer he has lost.
constexpr int kFlyingPieces = 3;

/// Three pieces on one of these lines are a mill.
constexpr std::array<std::string_view, 16> kLines{
    "a1-g1", "b2-f2", "c3-e3", "a4-c4", "e4-g4", "c5-e5", "b6-f6", "a7-g7",
    "a1-a7", "b2-b6", "c3-c5", "d1-d3", "d5-d7", "e3-e5", "f2-f6", "g1-g7"};

std::vector<std::string> shape() {
  return {".##.##.", "#.#.#.#", "##...##", "...#...", "##...##", "#.#.#.#", ".##.##."};
}

/// An action is `plane * kCells + cell`. A piece slides from its cell, in one of four ways. A
/// flight goes to its cell, and its plane says which of the three pieces flies.
enum ActionPlane { PlaceOrTake, Slides, Flights = Slides + 4 };

class Morris {
 public:
  struct Position {
    Bitboard own = 0;
    Bitboard enemy = 0;
    std::uint8_t own_hand = kPieces;
    std::uint8_t enemy_hand = kPieces;
    /// The mover has closed a mill, and takes a piece.
    std::uint8_t takes = 0;
    Side mover = Side::White;
    std::array<std::uint8_t, 4> padding{};
  };

  static GameInfo info() {
    return {"morris", "close mills to take your opponent's pieces", {Option::max_turns()}};
  }

  explicit Morris(const GameOptions& options) : max_turns_(options.integer("max_turns")) {
    for (const std::string_view line : kLines) {
      const int first = (line[1] - '1') * kSize + line[0] - 'a';
      const int last = (line[4] - '1') * kSize + line[3] - 'a';
      const int middle = (first + last) / 2;
      const int forward = line[1] == line[4] ? 0 : 2;
      for (const auto& [from, to] : {std::pair{first, middle}, {middle, last}}) {
        neighbours_[from][forward] = cell_bit(to);
        neighbours_[to][forward + 1] = cell_bit(from);
      }
      points_ |= mills_.emplace_back(cell_bit(first) | cell_bit(middle) | cell_bit(last));
    }
  }

  static Layout layout() {
    return {.rows = kSize,
            .columns = kSize,
            .planes = {"own pieces", "enemy pieces", "own hand", "enemy hand", "takes"},
            .action_planes = {"place or take", "right", "left", "up", "down", "fly first",
                              "fly second", "fly third"}};
  }
  HistoryRules history_rules() const { return {Repetition::EndsGame, max_turns_}; }

  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }

  static Position parse(const PositionText& text) {
    text.expect_board(shape(), "wb");
    const std::vector<int> hands = text.counter("hand", 2, kPieces);
    Position position{text.cells_of('w'), text.cells_of('b'), static_cast<std::uint8_t>(hands[0]),
                      static_cast<std::uint8_t>(hands[1])};
    if (text.side == Side::Black) pass_turn(position);
    position.takes = text.phase_among({"move", "take"});
    return position;
  }

  static PositionText format(Position position) {
    PositionText text{shape(), position.mover, position.takes != 0 ? "take" : "move"};
    if (position.mover == Side::Black) pass_turn(position);
    text.place('w', position.own);
    text.place('b', position.enemy);
    text.counters = {{"hand", {position.own_hand, position.enemy_hand}}};
    return text;
  }

  std::optional<Result> result(const Position& position) const {
    if (position.own_hand + std::popcount(position.own) < kFlyingPieces)
      return Result::win(opponent(position.mover), "two_pieces");
    ActionList legal;
    legal_actions(position, legal);
    if (legal.empty()) return Result::win(opponent(position.mover), "blocked");
    return std::nullopt;
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    const auto add = [&](int plane, Bitboard cells) {
      for_each_cell(cells, [&](int cell) { legal.add(plane * kCells + cell); });
    };
    const Bitboard empty = points_ & ~(position.own | position.enemy);
    if (position.takes != 0) {
      const Bitboard loose = position.enemy & ~in_mills(position.enemy);
      add(PlaceOrTake, loose != 0 ? loose : position.enemy);
    } else if (position.own_hand > 0) {
      add(PlaceOrTake, empty);
    } else if (std::popcount(position.own) == kFlyingPieces) {
      for (int piece = 0; piece < kFlyingPieces; ++piece) add(Flights + piece, empty);
    } else {
      for_each_cell(position.own, [&](int from) {
        for (int way = 0; way < 4; ++way) {
          if ((neighbours_[from][way] & empty) != 0) add(Slides + way, cell_bit(from));
        }
      });
    }
  }

  void play(Position& position, Action action) const {
    const auto [from, to] = ends_of(position, action);
    if (position.takes != 0) {
      position.enemy ^= to;
      return pass_turn(position);
    }
    position.own ^= from | to;
    position.own_hand -= from == 0 ? 1 : 0;
    position.takes = (in_mills(position.own) & to) != 0 && position.enemy != 0 ? 1 : 0;
    if (position.takes == 0) pass_turn(position);
  }

  std::string step_name(const Position& position, Action action) const {
    const auto name = [](Bitboard cell) { return cell_name(std::countr_zero(cell), kSize); };
    const auto [from, to] = ends_of(position, action);
    if (position.takes != 0) return "x" + name(to);
    return from == 0 ? name(to) : name(from) + "-" + name(to);
  }

  static void encode(const Position& position, Encoding& encoding) {
    encoding.mark_all(0, position.own);
    encoding.mark_all(1, position.enemy);
    encoding.mark_count(2, position.own_hand);
    encoding.mark_count(3, position.enemy_hand);
    if (position.takes != 0) encoding.fill(4);
  }

  static int heuristic(const Position& position) {
    return position.own_hand + std::popcount(position.own) - position.enemy_hand -
           std::popcount(position.enemy);
  }

  static GameOffers offers() {
    return {.rules =
                "Place your nine pieces, then slide them along the lines. With three left, you may "
                "move anywhere.\n\n"
                "Three in a line are a **mill**, and take an opponent's piece that is in none, if "
                "there is one. "
                "Whoever has two pieces left, or cannot move, loses.",
            .picture_steps = "a1 b2 d1 d2 g1 xd2",
            .picture_caption = "White's mill has taken the piece on d2.",
            .surface = Surface::Lines,
            .lines = {kLines.begin(), kLines.end()}};
  }

  static Remarks remarks(const Position& position) {
    if (position.takes != 0) return {.task = "Take a piece."};
    return {.task = position.own_hand > 0 ? "Place a piece." : "Move a piece."};
  }

 private:
  static void pass_turn(Position& position) {
    position = {position.enemy,          position.own, position.enemy_hand, position.own_hand, 0,
                opponent(position.mover)};
  }

  Bitboard in_mills(Bitboard pieces) const {
    Bitboard found = 0;
    for (const Bitboard mill : mills_) found |= (pieces & mill) == mill ? mill : 0;
    return found;
  }

  /// A piece that is placed or taken comes from no cell.
  std::pair<Bitboard, Bitboard> ends_of(const Position& position, Action action) const {
    const int plane = action / kCells;
    const int cell = action % kCells;
    if (plane == PlaceOrTake) return {0, cell_bit(cell)};
    if (plane < Flights) return {cell_bit(cell), neighbours_[cell][plane - Slides]};
    Bitboard pieces = position.own;
    for (int skipped = Flights; skipped < plane; ++skipped) pieces &= pieces - 1;
    return {cell_bit(std::countr_zero(pieces)), cell_bit(cell)};
  }

  int max_turns_;
  Bitboard points_ = 0;
  std::vector<Bitboard> mills_;
  std::array<std::array<Bitboard, 4>, kCells> neighbours_{};
};

}  // namespace

ORBITAL_GAME(Morris)

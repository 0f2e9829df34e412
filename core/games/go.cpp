// Go, with area scoring and positional superko. See docs/games/go.md.

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/games/built_in.hpp"
#include "core/games/go_board.hpp"

namespace orbital {
namespace {

constexpr const char* kName = "go";

constexpr std::string_view kColumns = "abcdefghjklmnopqrst";
constexpr int kNoKo = -1;
/// Groups with 1, 2 and 3 liberties each have a plane.
constexpr int kLibertyPlanes = 3;

enum Plane {
  OwnStones,
  EnemyStones,
  OwnLiberties,
  EnemyLiberties = OwnLiberties + kLibertyPlanes,
  OpenPoints = EnemyLiberties + kLibertyPlanes,
  Captures,
  Escapes,
  OwnArea,
  EnemyArea,
  OwnSelfAtaris,
  EnemySelfAtaris,
  LadderStones,
  LadderStarts,
  WhiteMoves,
  Passed,
  MoverLeads,
};

GameInfo go_info() {
  return {kName,
          "surround the larger area",
          {Option::integer("size", 9, 5, 19, "the side of the board"),
           Option::text("komi", {"7.5", "0", "30"}, "what White adds to his area, in halves"),
           Option::text("max_turns", {"auto", "1", "50"},
                        "the game is counted after this many turns; auto is 3 x size x size")}};
}

double read_komi(const GameOptions& options) {
  const double komi = options.number("komi", -1000, 1000);
  if (2 * komi != std::floor(2 * komi))
    throw InputError("go: komi must be in halves, not " + quote(options.text("komi")));
  return komi;
}

template <int Words>
class GoRules {
  using Points = WideBitboard<Words>;
  using Stones = typename GoBoard<Words>::Stones;
  using Groups = typename GoBoard<Words>::Groups;

 public:
  struct Position : Stones {
    /// Hashes only the stones (Zobrist 1970, "A new hashing method with application for game
    /// playing").
    std::uint64_t key = 0;
    std::int16_t ko = kNoKo;
    Side mover = Side::Black;
    std::uint8_t passes = 0;
    std::array<std::uint8_t, 4> padding{};
  };

  static GameInfo info() { return go_info(); }

  explicit GoRules(const GameOptions& options)
      : size_(options.integer("size")),
        komi_(read_komi(options)),
        max_turns_(options.text("max_turns") == "auto" ? 3 * size_ * size_
                                                       : options.integer("max_turns", 1, 10'000)),
        board_(size_) {}

  Layout layout() const {
    return {.rows = size_,
            .columns = size_,
            .planes = {"own stones",
                       "enemy stones",
                       "own 1 liberty",
                       "own 2 liberties",
                       "own 3 liberties",
                       "enemy 1 liberty",
                       "enemy 2 liberties",
                       "enemy 3 liberties",
                       "open points",
                       "captures",
                       "escapes",
                       "own area",
                       "enemy area",
                       "own self-ataris",
                       "enemy self-ataris",
                       "stones in ladders",
                       "ladder starts",
                       "white moves",
                       "passed",
                       "mover leads"},
            .action_planes = {"place"},
            .extra_actions = {"pass"},
            .cell_targets = {"own area"}};
  }
  std::vector<Symmetry> symmetries() const { return square_symmetries(layout()); }
  HistoryRules history_rules() const { return {Repetition::Ignored, max_turns_}; }
  Action first_ending_action() const { return pass(); }

  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  static std::uint64_t board_key(const Position& position) { return position.key; }

  Position parse(const PositionText& text) const {
    text.expect_board(size_, size_, "wb");
    Position position{{Points::read(text, 'w'), Points::read(text, 'b')}};
    position.key = key_of(position.own, Side::White) ^ key_of(position.enemy, Side::Black);
    position.mover = text.side;
    if (text.side == Side::Black) std::swap(position.own, position.enemy);
    const Points empty = board_.empty(position);
    for (const Points& stones : {position.own, position.enemy}) {
      const Points dead = board_.without_liberties(stones, empty);
      if (dead.any())
        throw InputError("the group at " + point_name(dead.first()) + " has no liberty");
    }
    if (!text.phase.starts_with("ko:")) {
      position.passes = text.phase_among({"play", "passed", "ended", "ko:POINT"});
      return position;
    }
    empty.for_each([&](int point) {
      position.ko = text.phase.substr(3) == point_name(point) ? point : position.ko;
    });
    if (position.ko == kNoKo)
      throw InputError("the ko must be an empty point, not " + quote(text.phase.substr(3)));
    return position;
  }

  PositionText format(const Position& position) const {
    const std::string phase = position.ko == kNoKo
                                  ? std::array{"play", "passed", "ended"}[position.passes]
                                  : "ko:" + point_name(position.ko);
    PositionText text = PositionText::empty(size_, size_, position.mover, phase);
    position.own.place(text, name_of(position.mover).front());
    position.enemy.place(text, name_of(opponent(position.mover)).front());
    return text;
  }

  double white_margin(const Position& position) const {
    return margin_of(position, board_.areas(position));
  }

  std::optional<Side> leader(const Position& position) const {
    const double margin = white_margin(position);
    return margin == 0 ? std::nullopt : std::optional(margin > 0 ? Side::White : Side::Black);
  }

  std::optional<Result> result(const Position& position) const {
    if (position.passes < 2) return std::nullopt;
    const std::optional<Side> winner = leader(position);
    return winner ? Result::win(*winner, "passes") : Result::draw("passes");
  }

  void legal_actions(const Position& position, ActionList& legal) const {
    legal_actions(position, {}, legal);
  }

  void legal_actions(const Position& position, const EarlierBoards& earlier,
                     ActionList& legal) const {
    const Groups own = board_.own_groups(position);
    const Groups enemy = board_.own_groups(position.swapped());
    open_points(position, own, enemy).for_each([&](int point) {
      std::uint64_t key = position.key ^ key_of(point, position.mover);
      if (enemy.last_liberties.has(point))
        key ^= key_of(board_.captured_by(point, position), opponent(position.mover));
      if (!earlier.contains(key)) legal.add(point);
    });
    legal.add(pass());
  }

  void play(Position& position, Action action) const {
    position.ko = kNoKo;
    position.passes = action == pass() ? position.passes + 1 : 0;
    if (action != pass()) {
      const Points captured = board_.captured_by(action, position);
      if (captured.count() == 1 && board_.is_surrounded(action, position.enemy))
        position.ko = captured.first();
      position.own |= Points::of(action);
      position.enemy &= ~captured;
      position.key ^= key_of(action, position.mover) ^ key_of(captured, opponent(position.mover));
    }
    std::swap(position.own, position.enemy);
    position.mover = opponent(position.mover);
  }

  std::string step_name(const Position& /*position*/, Action action) const {
    return action == pass() ? "pass" : point_name(action);
  }

  void encode(const Position& position, Encoding& encoding) const {
    const Groups own = board_.own_groups(position);
    const Groups enemy = board_.own_groups(position.swapped());
    position.own.mark(encoding, OwnStones);
    position.enemy.mark(encoding, EnemyStones);
    for (int i = 0; i < kLibertyPlanes; ++i) {
      own.by_liberties[i].mark(encoding, OwnLiberties + i);
      enemy.by_liberties[i].mark(encoding, EnemyLiberties + i);
    }
    open_points(position, own, enemy).mark(encoding, OpenPoints);
    enemy.last_liberties.mark(encoding, Captures);
    own.last_liberties.mark(encoding, Escapes);
    const Stones areas = board_.areas(position);
    areas.own.mark(encoding, OwnArea);
    areas.enemy.mark(encoding, EnemyArea);
    board_.self_ataris(position, own, enemy).mark(encoding, OwnSelfAtaris);
    board_.self_ataris(position.swapped(), enemy, own).mark(encoding, EnemySelfAtaris);
    const auto ladders = board_.ladders(position, own, enemy);
    ladders.stones.mark(encoding, LadderStones);
    ladders.starts.mark(encoding, LadderStarts);
    if (position.mover == Side::White) encoding.fill(WhiteMoves);
    if (position.passes > 0) encoding.fill(Passed);
    if (sign_of(position.mover) * margin_of(position, areas) > 0) encoding.fill(MoverLeads);
  }

  void encode_cell_targets(const Position& end, Side viewer, Encoding& targets) const {
    const Stones areas = board_.areas(end);
    (viewer == end.mover ? areas.own : areas.enemy).mark(targets, 0);
  }

  int heuristic(const Position& position) const {
    return static_cast<int>(2 * sign_of(position.mover) * white_margin(position));
  }

 protected:
  static int sign_of(Side side) { return side == Side::White ? 1 : -1; }
  static std::uint64_t key_of(int point, Side side) {
    return feature_key(2 * point + index_of(side));
  }
  static std::uint64_t key_of(const Points& stones, Side side) {
    std::uint64_t key = 0;
    stones.for_each([&](int point) { key ^= key_of(point, side); });
    return key;
  }

  Action pass() const { return size_ * size_; }
  std::string point_name(int point) const {
    return fmt::format("{}{}", kColumns[point % size_], point / size_ + 1);
  }
  Points open_points(const Position& position, const Groups& own, const Groups& enemy) const {
    const Points open = board_.open_points(position, own, enemy);
    return position.ko == kNoKo ? open : open & ~Points::of(position.ko);
  }

  double margin_of(const Position& position, const Stones& areas) const {
    return sign_of(position.mover) * (areas.own.count() - areas.enemy.count()) + komi_;
  }

  int size_;
  double komi_;
  int max_turns_;
  GoBoard<Words> board_;
};

constexpr const char* kRulesText = R"(Take turns to place a stone where lines cross, or pass.

- Stones of one colour that touch along the lines form a group. A group with no empty point beside it is **captured**.
- You may not leave your own group without such a point, nor bring back an earlier board.

Two passes in a row end the game, as do {} turns. Each player counts their stones, and the empty points that only they surround. White adds {}, and **the larger count wins**.

On this page, stones that could not escape capture are marked as dead at the end, and taken off before the count.)";

template <int Words>
struct Go : GoRules<Words> {
  using Rules = GoRules<Words>;
  using Rules::Rules;
  using typename Rules::Position;

  GameOffers offers() const {
    GameOffers made{.rules = fmt::format(kRulesText, this->max_turns_, this->komi_),
                    .sgf_number = 1,
                    .picture_steps = "d5 e5 e6 f6 f5 g5 e4",
                    .picture_caption = "Black's stone on e4 has captured the one on e5.",
                    .surface = Surface::Lines,
                    .has_ownership = true};
    for (int row = this->size_ - 1; row >= 0; --row) {
      for (int column = 0; column < this->size_; ++column)
        made.cell_names.push_back(this->point_name(row * this->size_ + column));
    }
    return made;
  }

  Remarks remarks(const Position& position) const {
    auto areas = this->board_.areas(position);
    if (position.mover == Side::White) areas = areas.swapped();
    Remarks made{
        fmt::format("Area: Black {}, White {} {} {}.", areas.own.count(), areas.enemy.count(),
                    this->komi_ < 0 ? '-' : '+', std::abs(this->komi_)),
        position.passes == 1 ? "Another pass ends the game." : "Place a stone, or pass.",
        "both passed, and the board is counted"};
    const auto open = this->open_points(position, this->board_.own_groups(position),
                                        this->board_.own_groups(position.swapped()));
    (this->board_.empty(position) & ~open).for_each([&](int point) {
      made.refusals[this->point_name(point)] =
          point == position.ko ? "This is a ko: play elsewhere before you take back."
                               : "That would be suicide: the stone's group would have no liberty.";
    });
    return made;
  }

  std::string drawing(const Position& position) const {
    return this->format(position).drawing(kColumns);
  }
};

}  // namespace

GameType go_game() {
  return {go_info(), [](const GameInfo& info, const GameOptions& options) {
            const bool is_small = options.integer("size") <= 11;
            return (is_small ? game_type<Go<2>>() : game_type<Go<6>>()).create(info, options);
          }};
}

}  // namespace orbital

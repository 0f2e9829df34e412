// A game that uses every name in docs/adding-a-game.md of Orbital 0.2. It must compile as it stands
// with each later release, so it is never edited.

#include <orbital.hpp>

namespace {

using namespace orbital;
using Cells = WideBitboard<1>;

constexpr BitGrid kGrid(2, 2);
static_assert(kGrid.all() == first_bits(4) && kGrid.around(cell_bit(0)) == 14 &&
              has_cell(kGrid.shift(1, 0), 2) && kGrid.shift_back(4, 0) == 1);
constexpr WideGrid<2> kWide(9, 9);
constexpr WideBitboard<2> kCorner = WideBitboard<2>::of(80);
static_assert(kWide.beside(kCorner).count() == 2 && kWide.shift(kCorner, 4).first() == 71 &&
              kWide.flood(kCorner, kWide.all()) == kWide.all() && kCorner.has(80) &&
              !(kCorner & ~kCorner).any() && ((kCorner >> 1) << 1 | kCorner) == kCorner);
static_assert(Repetition::Ignored != Repetition::EndsGame);

/// Players claim the cells of a square in turn. Then one passes, and more cells win.
struct Claim {
  struct Position {
    std::uint16_t white = 0;
    std::uint16_t black = 0;
    Side mover = Side::White;
    std::uint8_t has_passed = 0;
  };

  static GameInfo info() {
    return {.name = "claim",
            .summary = "claim the most cells",
            .options = {Option::integer("size", 3, 2, 4, "of the square"),
                        Option::choice("double", {"false", "true"}, "a win scores two points"),
                        Option::text("komi", {"0", "0.5"}, "for Black"),
                        Option::text("turned", {"1", "0"}, "whether turns are symmetries"),
                        Option::max_turns()},
            .encoding_version = 2};
  }
  explicit Claim(const GameOptions& options)
      : size(options.integer("size")),
        is_double(options.flag("double")),
        komi(options.number("komi", 0, 9)),
        is_turned(options.integer("turned", 0, 1) == 1),
        turns(options.integer("max_turns")) {
    if (options.text("komi") == "9") throw InputError("the komi " + quote("9") + " is too high");
  }

  Layout layout() const {
    return {.rows = size,
            .columns = size,
            .wraps = false,
            .planes = {"white", "black", "open", "last turn"},
            .action_planes = {"claim"},
            .extra_actions = {"pass"},
            .cell_targets = {"own"},
            .margin_range = 20};
  }
  std::vector<Symmetry> symmetries() const {
    if (is_turned) return square_symmetries(layout());
    const Symmetry mirror = flip_symmetry(layout(), {.columns = true});
    Symmetry copy = Symmetry::of_cells(layout(), mirror.cells, {0});
    copy.planes = mirror.planes;
    copy.actions = mirror.actions;
    return {copy, flip_symmetry(layout(), {.rows = true}, false),
            flip_symmetry(layout(), {.transpose = true})};
  }
  HistoryRules history_rules() const {
    return {.repetition = Repetition::Forbidden, .max_turns = turns};
  }

  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  Bitboard open(const Position& position) const {
    return first_bits(size * size) & ~(position.white | position.black);
  }
  Action first_ending_action() const { return size * size; }
  void legal_actions(const Position& position, ActionList& legal) const {
    for_each_cell(open(position), [&](int cell) { legal.add(cell); });
    if (legal.empty()) legal.add(size * size);
  }
  static std::uint64_t board_key(const Position& position) {
    std::uint64_t key = 0;
    for_each_cell(position.white | position.black, [&](int cell) { key ^= feature_key(cell); });
    return key;
  }
  void legal_actions(const Position& position, const EarlierBoards& earlier,
                     ActionList& legal) const {
    if (earlier.contains(board_key(position))) legal_actions(position, legal);
  }
  void play(Position& position, Action action) const {
    if (action == size * size) {
      position.has_passed = 1;
    } else {
      (position.mover == Side::White ? position.white : position.black) |= cell_bit(action);
    }
    position.mover = opponent(position.mover);
  }
  std::string step_name(const Position& /*position*/, Action action) const {
    return action == size * size ? "pass" : cell_name(action, size);
  }

  static Cells wide(Bitboard cells) {
    Cells all;
    for_each_cell(cells, [&](int cell) { all |= Cells::of(cell); });
    return all;
  }
  double white_margin(const Position& position) const {
    return wide(position.white).count() - wide(position.black).count() - komi;
  }
  std::optional<Side> leader(const Position& position) const {
    if (white_margin(position) == 0) return std::nullopt;
    return white_margin(position) > 0 ? Side::White : Side::Black;
  }
  std::optional<Result> result(const Position& position) const {
    if (position.has_passed == 0) return std::nullopt;
    const std::optional<Side> winner = leader(position);
    if (!winner) return Result::draw("even");
    return is_double ? Result::win(*winner, "more", 2) : Result::win(*winner, "more");
  }
  int heuristic(const Position& position) const { return leader(position) == position.mover; }

  Position parse(const PositionText& text) const {
    text.expect_board(size, size, "wb");
    Position position{static_cast<std::uint16_t>(text.cells_of('w')), 0, text.side,
                      static_cast<std::uint8_t>(text.phase_among({"claim", "over"}))};
    Cells::read(text, 'b').for_each([&](int cell) { position.black |= cell_bit(cell); });
    return position;
  }
  PositionText format(const Position& position) const {
    PositionText text = PositionText::empty(size, size, position.mover, "claim");
    if (position.has_passed != 0) text.phase = "over";
    text.place('w', position.white);
    wide(position.black).place(text, 'b');
    return text;
  }
  std::string drawing(const Position& position) const {
    std::string picture;
    for (const std::string& row : format(position).rows) picture += row + '\n';
    return picture;
  }

  void encode(const Position& position, int turns_left, Encoding& encoding) const {
    encoding.mark_all(0, position.white);
    wide(position.black).mark(encoding, 1);
    for_each_cell(open(position), [&](int cell) { encoding.mark(2, cell); });
    if (turns_left == 1) encoding.fill(3);
  }
  static void encode_cell_targets(const Position& end, Side viewer, Encoding& targets) {
    targets.mark_all(0, viewer == Side::White ? end.white : end.black);
  }

  static Remarks remarks(const Position& /*position*/) {
    return {.standing = "Cells count.", .task = "Claim one.", .ending = "more", .cells = {"a1"}};
  }
  static GameOffers offers() {
    return {.rules = "Claim the **most** cells.",
            .homes = "W.B",
            .has_rings = false,
            .turning_steps = {},
            .cell_names = {},
            .has_transcripts = true,
            .picture_steps = "a1 b2",
            .picture_caption = "b2 lies to the " + direction_names()[1] + " of a1.",
            .surface = Surface::Plain};
  }

  int size;
  bool is_double;
  double komi;
  bool is_turned;
  int turns;
};

/// The least that a game needs: one step to the north, which wins.
struct Stride {
  struct Position {
    Side mover = Side::White;
  };

  static GameInfo info() { return {"stride", "one step", {}}; }
  static Layout layout() {
    return {.rows = 1, .columns = 1, .planes = {"all"}, .action_planes = direction_names()};
  }
  static std::vector<Symmetry> symmetries() {
    return {flip_symmetry(layout(), {.columns = true}, true)};
  }
  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  static void legal_actions(const Position& /*position*/, ActionList& legal) { legal.add(0); }
  static void play(Position& position, Action /*action*/) { position.mover = Side::Black; }
  static std::optional<Result> result(const Position& position) {
    if (position.mover == Side::White) return std::nullopt;
    return Result::win(Side::White, "there");
  }
  static std::string step_name(const Position& /*position*/, Action /*action*/) { return "n"; }
  static Position parse(const PositionText& text) { return {text.side}; }
  static PositionText format(const Position& position) {
    return PositionText::empty(1, 1, position.mover, "move");
  }
  static void encode(const Position& /*position*/, Encoding& encoding) { encoding.fill(0); }
};

/// What a `main` of one's own would do.
[[maybe_unused]] int own_main(int argc, char** argv) {
  register_game<Claim>();
  return run_program(argc, argv);
}

}  // namespace

ORBITAL_GAME(Claim, Stride)

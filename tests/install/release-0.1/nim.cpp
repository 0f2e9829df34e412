// A game that uses every name that <orbital.hpp> gave in Orbital 0.1. It must compile as it stands
// with each later release, so it is never edited.

#include <orbital.hpp>

namespace {

using namespace orbital;

/// Players take a piece in turn from a board of 2 x 2, and whoever takes the last wins.
struct Nim {
  struct Position {
    std::uint8_t pieces = first_bits(4);
    Side mover = Side::White;
  };

  static GameInfo info() {
    return {"nim",
            "take the last piece",
            {Option::choice("loud", {"false", "true"}, "a flag"),
             Option::integer("points", 1, 1, 3, "for a win"),
             Option::text("word", {"a", "b"}, "any text"), Option::max_turns()},
            1};
  }
  explicit Nim(const GameOptions& options)
      : points(options.integer("points")), turns(options.integer("max_turns")) {}

  static Layout layout() { return {2, 2, false, {"pieces", "last turn"}, {"take"}, {}}; }
  static std::vector<Symmetry> symmetries() { return square_symmetries(layout(), false); }
  HistoryRules history_rules() const { return {Repetition::EndsGame, turns}; }
  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  static std::optional<Side> leader(const Position& /*position*/) { return std::nullopt; }
  static int heuristic(const Position& position) { return index_of(position.mover); }

  static Position parse(const PositionText& text) {
    text.expect_board(2, 2, "n");
    if (text.phase_among({"take", "other"}) != 0) throw InputError("the phase is take");
    return {static_cast<std::uint8_t>(text.cells_of('n')), text.side};
  }
  static PositionText format(const Position& position) {
    PositionText text = PositionText::empty(2, 2, position.mover, "take");
    text.place('n', position.pieces);
    return text;
  }
  static std::string drawing(const Position& position) { return format(position).drawing("xy"); }
  std::optional<Result> result(const Position& position) const {
    if (position.pieces != 0) return std::nullopt;
    return Result::win(opponent(position.mover), "last", points);
  }
  static void legal_actions(const Position& position, ActionList& legal) {
    for_each_cell(position.pieces, [&](int cell) { legal.add(cell); });
  }
  static void play(Position& position, Action action) {
    position.pieces ^= cell_bit(action);
    position.mover = opponent(position.mover);
  }
  static std::string step_name(const Position& /*position*/, Action action) {
    return cell_name(action, 2);
  }
  static void encode(const Position& position, int turns_left, Encoding& encoding) {
    encoding.mark_all(0, position.pieces, 0);
    if (turns_left == 1) encoding.fill(1);
  }

  int points;
  int turns;
};

static_assert(GameRules<Nim>);
static_assert(ActionList::kCapacity >= 512 && Encoding::kMaxWords >= 128 &&
              Encoding::words_for(2, 65) == 4);
static_assert(name_of(Side::Black) == "black" && has_cell(Bitboard{2}, 1));
static_assert(Result::draw("full") == Result{std::nullopt, "full", 0} &&
              Result::draw("").value_for(Side::White) == 0);
static_assert(kDirections[2].column == Direction{0, 1}.column && kDirections[0].row == 1);
static_assert(Repetition::Ignored != Repetition::Forbidden &&
              Option::Kind::Choice != Option::Kind::Text);
constexpr BitGrid kGrid(2, 2);
static_assert(kGrid.all() == 15 && kGrid.offset(0) == 2 && kGrid.around(1) == 14 &&
              kGrid.shift_back(kGrid.shift(1, 0), 0) == 1);

bool lists_work() {
  ActionList list;
  Nim::legal_actions({}, list);
  list.remove_if([](Action action) { return action == 0; });
  const bool is_right =
      list.size() == 3 && list.contains(list[0]) && list.end() - list.begin() == 3;
  list.clear();
  return is_right && list.empty();
}

bool symmetries_work() {
  const Layout layout = Nim::layout();
  Encoding encoding;
  encoding.reset(layout.plane_count(), layout.cells());
  encoding.mark(0, 0);
  const Symmetry flip =
      flip_symmetry(layout, GridFlip{.columns = true, .rows = false, .transpose = false}, false);
  int marked = 0;
  flip.apply(encoding).for_each_mark([&](int /*plane*/, int cell) { marked = cell; });
  const auto [cells, planes, actions] = Symmetry::of_cells(layout, flip.cells, {0});
  return marked == 1 && actions == flip.actions && planes == flip.planes && cells[0] == 1 &&
         Symmetry::identity(layout).apply(encoding) == encoding && encoding.words().size() == 2 &&
         layout.inputs() == 8 && layout.actions() == layout.board_actions() && !layout.wraps &&
         layout.extra_actions.empty() && layout.action_planes.size() == 1 &&
         layout.rows == layout.columns;
}

bool games_work() {
  const GameType type = game_type<Nim>();
  const GameOptions options(type.info, "loud=true");
  const std::unique_ptr<Game> game = type.create(type.info, options);
  const GameAdapter<Nim> adapter(type.info, options, Nim(options));
  std::vector<Game::Word> position(game->position_words());
  std::vector<Game::Word> next = position;
  game->start(position.data());
  const auto [mover, result] = game->play(position.data(), 0, next.data());
  const PositionText text = PositionText::read(game->format(next.data()).str());
  game->parse(text, position.data());
  ActionList legal;
  game->legal_actions(next.data(), legal);
  Encoding encoding;
  encoding.reset(2, 4);
  game->encode(next.data(), 9, encoding);
  const Game::Status status = game->status(next.data());
  const Option& option = game->info().options[1];
  return position == next && mover == status.mover && !result && !status.result &&
         text.rows.size() == 2 && text.phase == "take" && game->options().flag("loud") &&
         options.text("word") == "a" && game->name() == options.full_name() &&
         adapter.layout() == game->layout() && game->symmetries().size() == 8 &&
         game->history_rules().max_turns == 200 &&
         game->history_rules().repetition == Repetition::EndsGame && !game->leader(next.data()) &&
         game->heuristic(next.data()) == 1 && !game->drawing(next.data()).empty() &&
         game->step_name(next.data(), legal[0]) == "b1" && option.key == "points" &&
         !option.help.empty() && option.kind == Option::Kind::Integer && option.values[0] == "1" &&
         option.low < option.high && type.info.encoding_version == 1 && !type.info.summary.empty();
}

}  // namespace

int main(int argc, char** argv) {
  if (!lists_work() || !symmetries_work() || !games_work()) return 1;
  register_game<Nim>();
  GameType twin = game_type<Nim>();
  twin.info.name = "twin";
  register_game(twin);
  return run_program(argc, argv);
}

// This file adapts rules that are written in Python. orbital/rules.py checks all their answers.

#include "core/registry.hpp"
#include "core/support/text.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

struct Shape {
  int rows = 0;
  int columns = 0;
  std::string pieces;
  std::vector<std::string> phases;
  int actions = 0;
  int max_turns = 0;
  GameOffers offers;
  /// Each has its name and its largest value.
  std::vector<std::pair<std::string, int>> counters;
  bool has_chance = false;

  int bytes() const { return rows * columns + 2 + static_cast<int>(counters.size()); }

  Layout layout() const {
    Layout made{.rows = rows, .columns = columns, .planes = {}, .action_planes = {}};
    for (const char piece : pieces) made.planes.emplace_back(1, piece);
    made.planes.emplace_back("black moves");
    made.planes.insert(made.planes.end(), phases.begin(), phases.end());
    for (const auto& [name, most] : counters) {
      made.planes.push_back(name);
      for (int bit = 1; bit <= most; bit *= 2)
        made.planes.push_back(name + " & " + std::to_string(bit));
    }
    while (made.actions() + made.cells() <= actions)
      made.action_planes.push_back(std::to_string(made.actions()));
    while (made.actions() < actions) made.extra_actions.push_back(std::to_string(made.actions()));
    return made;
  }
};

/// A position's bytes are a letter for each cell, top row first, then the mover, the phase and the
/// counters.
class PythonGame final : public Game {
 public:
  PythonGame(const GameInfo& info, const GameOptions& options, const Shape& shape, py::handle rules)
      : Game(info, options, shape.layout(), {}, {Repetition::Ignored, shape.max_turns},
             (shape.bytes() + 7) / 8),
        shape_(shape),
        cells_(shape.rows * shape.columns),
        rules_(rules) {
    if (shape.has_chance) allow_chance();
  }

  void start(Word* position) const override { store(ask<std::string>("start"), position); }

  void parse(const PositionText& text, Word* position) const override {
    start(position);
    const PositionText first = format(position);
    text.expect_board(first.rows, shape_.pieces);
    std::string bytes = join(text.rows, "") + static_cast<char>(text.side) +
                        static_cast<char>(text.phase_among(shape_.phases));
    std::map<std::string, int> taken;
    for (const auto& [name, most] : shape_.counters) {
      const auto count =
          std::ranges::count(shape_.counters, name, &std::pair<std::string, int>::first);
      bytes += static_cast<char>(text.counter(name, static_cast<int>(count), most)[taken[name]++]);
    }
    store(bytes, position);
  }

  PositionText format(const Word* position) const override {
    PositionText text{{}, mover(position), shape_.phases[phase(position)]};
    for (int row = 0; row < shape_.rows; ++row)
      text.rows.emplace_back(bytes_of(position).substr(row * shape_.columns, shape_.columns));
    for (int index = 0; const auto& [name, most] : shape_.counters) {
      const auto known = std::ranges::find(text.counters, name, &Counter::name);
      (known != text.counters.end() ? *known : text.counters.emplace_back(Counter{name, {}}))
          .values.push_back(counter(position, index++));
    }
    return text;
  }

  std::string drawing(const Word* position) const override {
    return format(position).drawing(shape_.offers);
  }

  Status status(const Word* position) const override {
    const auto outcome = ask<std::optional<int>>("result", bytes_of(position));
    if (!outcome) return {mover(position), std::nullopt};
    return {mover(position), *outcome == 0
                                 ? Result::draw("rules")
                                 : Result::win(*outcome > 0 ? Side::White : Side::Black, "rules")};
  }

  void legal_actions(const Word* position, ActionList& legal) const override {
    for (const int action : ask<std::vector<int>>("legal_actions", bytes_of(position)))
      legal.add(action);
  }

  Status play(const Word* position, Action action, Word* next) const override {
    store(ask<std::string>("play", bytes_of(position), action), next);
    return status(next);
  }

  bool awaits_roll(const Word* position) const override { return !chances(position).empty(); }

  double probability(const Word* position, Action outcome) const override {
    return chances(position).at(outcome);
  }

  std::string step_name(const Word* position, Action action) const override {
    return ask<std::string>("step_name", bytes_of(position), action);
  }

  void encode(const Word* position, const History& /*history*/, Encoding& encoding) const override {
    const bool black_moves = mover(position) == Side::Black;
    for (int cell = 0; cell < cells_; ++cell) {
      const std::size_t plane = shape_.pieces.find(bytes_of(position)[cell]);
      if (plane != std::string::npos)
        encoding.mark(black_moves ? other_colour(plane) : plane, cell);
    }
    const int first = static_cast<int>(shape_.pieces.size());
    if (black_moves) encoding.fill(first);
    encoding.fill(first + 1 + phase(position));
    // A counter has a plane that shows its size, and one for each of its bits.
    int plane = first + 1 + static_cast<int>(shape_.phases.size());
    for (int index = 0; const auto& [name, most] : shape_.counters) {
      const int value = counter(position, index++);
      encoding.mark_count(plane++, value * std::min(cells_, most) / most);
      for (int bit = 1; bit <= most; bit *= 2)
        encoding.mark_count(plane++, (value & bit) != 0 ? cells_ : 0);
    }
  }

  std::optional<Side> leader(const Word* /*position*/) const override { return std::nullopt; }
  int heuristic(const Word* /*position*/) const override { return 0; }
  GameOffers offers() const override { return shape_.offers; }

 private:
  template <class Answer, class... Given>
  Answer ask(const char* method, Given... given) const {
    const py::gil_scoped_acquire held;
    return rules_.attr(method)(given...).template cast<Answer>();
  }

  /// Colours are swapped for Black, so that the planes of `w` and `W` hold the mover's pieces.
  std::size_t other_colour(std::size_t plane) const {
    const std::size_t colour = std::string_view("wbWB").find(shape_.pieces[plane]);
    const std::size_t other =
        colour == std::string_view::npos ? colour : shape_.pieces.find("bwBW"[colour]);
    return other == std::string::npos ? plane : other;
  }

  std::string_view bytes_of(const Word* position) const {
    return {reinterpret_cast<const char*>(position), static_cast<std::size_t>(shape_.bytes())};
  }
  Side mover(const Word* position) const { return static_cast<Side>(bytes_of(position)[cells_]); }
  int phase(const Word* position) const { return bytes_of(position)[cells_ + 1]; }

  int counter(const Word* position, int index) const {
    return bytes_of(position)[cells_ + 2 + index];
  }
  std::map<int, double> chances(const Word* position) const {
    return ask<std::map<int, double>>("chances", bytes_of(position));
  }

  void store(const std::string& bytes, Word* position) const {
    std::fill_n(position, position_words(), 0);
    bytes.copy(reinterpret_cast<char*>(position), shape_.bytes());
  }

  Shape shape_;
  int cells_;
  py::handle rules_;
};

void add_python_game(const py::object& checked) {
  const py::object rules = checked.attr("rules");
  const auto number = [&](const char* name) { return rules.attr(name).cast<int>(); };
  const auto text = [](const py::object& value) { return value.cast<std::string>(); };
  const auto words = [&](const char* name) {
    return rules.attr(name).cast<std::vector<std::string>>();
  };
  const Shape shape{number("rows"),
                    number("columns"),
                    text(rules.attr("pieces")),
                    words("phases"),
                    number("actions"),
                    number("max_turns"),
                    {.rules = text(checked.attr("text")),
                     .surface = words("lines").empty() ? Surface::Chequered : Surface::Lines,
                     .marked_cells = words("marked_cells"),
                     .lines = words("lines")},
                    rules.attr("counters").cast<std::vector<std::pair<std::string, int>>>(),
                    checked.attr("has_chance").cast<bool>()};
  const GameInfo info{text(rules.attr("name")), "a game written in Python"};
  // The reference is never released, since games outlive the interpreter.
  const GameMaker create = [shape, kept = checked.inc_ref()](const GameInfo& own,
                                                             const GameOptions& options) {
    return std::make_unique<PythonGame>(own, options, shape, kept);
  };
  create(info, GameOptions(info, ""));  // A layout that is too large is refused now.
  add_loaded_game(info, create,
                  {text(checked.attr("source")), checked.attr("checksum").cast<std::uint64_t>()});
}

}  // namespace

void bind_python_games(py::module_& module) { module.def("add_python_game", add_python_game); }

}  // namespace orbital::python

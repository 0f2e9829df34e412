#pragma once

#include <concepts>
#include <cstring>
#include <memory>
#include <type_traits>

#include "core/game.hpp"
#include "core/support/input_error.hpp"

namespace orbital {

/// A game's struct must have the members that this concept lists. `orbital check` tests what a
/// compiler cannot. docs/adding-a-game.md gives the signatures of the optional members:
///
/// - Chance: `is_chance` and `probability`.
/// - History: `history_rules`, `leader`, `board_key`, and `legal_actions` with `EarlierBoards`.
/// - Learning: `symmetries`, `white_margin`, `encode_cell_targets`, and `encode` with a `History`.
/// - Search: `heuristic` and `first_ending_action`.
/// - Presentation: `offers`, `remarks` and `drawing`.
template <class Rules>
concept GameRules = requires(const Rules rules, const typename Rules::Position position,
                             typename Rules::Position changed, const PositionText text,
                             Action action, ActionList legal, Encoding encoding) {
  { Rules::info() } -> std::same_as<GameInfo>;
  { rules.layout() } -> std::same_as<Layout>;
  { rules.start() } -> std::same_as<typename Rules::Position>;
  // Throws an InputError that gives the cause.
  { rules.parse(text) } -> std::same_as<typename Rules::Position>;
  { rules.format(position) } -> std::same_as<PositionText>;
  { rules.to_move(position) } -> std::same_as<Side>;
  // Reads no history. A position without a result has a legal step.
  { rules.result(position) } -> std::same_as<std::optional<Result>>;
  // Adds to an empty list. This, `play` and `encode` do not allocate.
  rules.legal_actions(position, legal);
  rules.play(changed, action);
  { rules.step_name(position, action) } -> std::same_as<std::string>;
  // Marks cleared planes, as the mover sees the game. Equal encodings mean equal legal actions.
  requires requires { rules.encode(position, encoding); } ||
               requires { rules.encode(position, 0, encoding); };
  requires std::constructible_from<Rules, const GameOptions&> || std::default_initializable<Rules>;
};

/// Gives a `GameRules` struct the virtual interface, so that the search compiles once.
template <GameRules Rules>
class GameAdapter final : public Game {
  using Position = typename Rules::Position;
  static_assert(std::has_unique_object_representations_v<Position>,
                "Positions are compared and hashed as bytes: hold only integers, enums and arrays "
                "of them, and fill any padding with a member");
  static constexpr int kWords = (sizeof(Position) + sizeof(Word) - 1) / sizeof(Word);

  static constexpr bool kReadsEarlierBoards =
      requires(const Rules rules, const Position position, const EarlierBoards earlier,
               ActionList legal) { rules.legal_actions(position, earlier, legal); };

  static constexpr bool kHasChance =
      requires(const Rules rules, const Position position) { rules.is_chance(position); };
  static_assert(
      kHasChance == requires(const Rules rules, const Position position, Action outcome) {
        rules.probability(position, outcome);
      }, "A game of chance needs both is_chance(position) and probability(position, outcome)");

  static constexpr bool kHasMargin =
      requires(const Rules rules, const Position position) { rules.white_margin(position); };
  static constexpr bool kHasCellTargets =
      requires(const Rules rules, const Position end, Encoding targets) {
        rules.encode_cell_targets(end, Side::White, targets);
      };

 public:
  GameAdapter(const GameInfo& info, const GameOptions& options, const Rules& rules)
      : Game(info, options, layout_of(rules), symmetries_of(rules), history_rules_of(rules),
             kWords),
        rules_(rules) {
    if (kReadsEarlierBoards) read_earlier_boards();
    if (kHasChance) allow_chance();
  }

  void start(Word* position) const override { store(rules_.start(), position); }
  void parse(const PositionText& text, Word* position) const override {
    store(rules_.parse(text), position);
  }
  PositionText format(const Word* position) const override { return rules_.format(load(position)); }
  Status status(const Word* position) const override { return status_of(load(position)); }
  void legal_actions(const Word* position, ActionList& legal) const override {
    rules_.legal_actions(load(position), legal);
  }
  Status play(const Word* position, Action action, Word* next) const override {
    Position changed = load(position);
    rules_.play(changed, action);
    store(changed, next);
    return status_of(changed);
  }
  std::string step_name(const Word* position, Action action) const override {
    return rules_.step_name(load(position), action);
  }

  void encode(const Word* position, [[maybe_unused]] const History& history,
              Encoding& encoding) const override {
    if constexpr (requires { rules_.encode(load(position), history, encoding); }) {
      rules_.encode(load(position), history, encoding);
    } else if constexpr (requires { rules_.encode(load(position), 0, encoding); }) {
      rules_.encode(load(position), history.turns_left(), encoding);
    } else {
      rules_.encode(load(position), encoding);
    }
  }
  std::string drawing(const Word* position) const override {
    if constexpr (requires { rules_.drawing(load(position)); }) {
      return rules_.drawing(load(position));
    }
    return format(position).drawing(offers());
  }
  std::optional<Side> leader([[maybe_unused]] const Word* position) const override {
    if constexpr (requires { rules_.leader(load(position)); }) return rules_.leader(load(position));
    return std::nullopt;
  }
  int heuristic([[maybe_unused]] const Word* position) const override {
    if constexpr (requires { rules_.heuristic(load(position)); }) {
      return rules_.heuristic(load(position));
    }
    return 0;
  }

  std::optional<double> margin([[maybe_unused]] const Word* position) const override {
    if constexpr (kHasMargin) return rules_.white_margin(load(position));
    return std::nullopt;
  }

  void encode_cell_targets([[maybe_unused]] const Word* end, [[maybe_unused]] Side viewer,
                           [[maybe_unused]] Encoding& targets) const override {
    if constexpr (kHasCellTargets) rules_.encode_cell_targets(load(end), viewer, targets);
  }

  double probability([[maybe_unused]] const Word* position,
                     [[maybe_unused]] Action outcome) const override {
    if constexpr (kHasChance) return rules_.probability(load(position), outcome);
    return 0;
  }

  std::uint64_t board_key([[maybe_unused]] const Word* position) const override {
    if constexpr (kReadsEarlierBoards) return rules_.board_key(load(position));
    return 0;
  }

  void legal_actions_after(const Word* position, [[maybe_unused]] const EarlierBoards& earlier,
                           ActionList& legal) const override {
    if constexpr (kReadsEarlierBoards) {
      rules_.legal_actions(load(position), earlier, legal);
    } else {
      legal_actions(position, legal);
    }
  }

  Action first_ending_action([[maybe_unused]] const Word* position) const override {
    if constexpr (requires { rules_.first_ending_action(load(position)); })
      return rules_.first_ending_action(load(position));
    if constexpr (requires { rules_.first_ending_action(); }) return rules_.first_ending_action();
    return 0;
  }

  GameOffers offers() const override {
    if constexpr (requires {
                    { rules_.offers() } -> std::same_as<GameOffers>;
                  })
      return rules_.offers();
    return {};
  }
  Remarks remarks([[maybe_unused]] const Word* position) const override {
    if constexpr (requires {
                    { rules_.remarks(load(position)) } -> std::same_as<Remarks>;
                  })
      return rules_.remarks(load(position));
    return {};
  }

 private:
  static Layout layout_of(const Rules& rules) {
    Layout layout = rules.layout();
    if (kHasMargin && !layout.has_margin()) layout.margin_range = layout.cells();
    if (kHasMargin != layout.has_margin() || kHasCellTargets == layout.cell_targets.empty()) {
      throw InputError(Rules::info().name +
                       ": a layout's margin_range goes with white_margin(), and its cell_targets "
                       "with encode_cell_targets()");
    }
    return layout;
  }
  static std::vector<Symmetry> symmetries_of([[maybe_unused]] const Rules& rules) {
    if constexpr (requires { rules.symmetries(); }) return rules.symmetries();
    return {};
  }
  static HistoryRules history_rules_of([[maybe_unused]] const Rules& rules) {
    if constexpr (requires { rules.history_rules(); }) return rules.history_rules();
    return {};
  }
  static Position load(const Word* words) {
    Position position;
    std::memcpy(static_cast<void*>(&position), words, sizeof(Position));
    return position;
  }
  static void store(const Position& position, Word* words) {
    words[kWords - 1] = 0;
    std::memcpy(words, &position, sizeof(Position));
  }
  Status status_of(const Position& position) const {
    return {rules_.to_move(position), rules_.result(position)};
  }
  bool awaits_roll([[maybe_unused]] const Word* position) const override {
    if constexpr (kHasChance) return rules_.is_chance(load(position));
    return false;
  }

  Rules rules_;
};

/// Makes a game once its options are chosen.
struct GameType {
  GameInfo info;
  std::unique_ptr<Game> (*create)(const GameInfo&, const GameOptions&) = nullptr;
};

template <GameRules Rules>
GameType game_type() {
  return {Rules::info(), [](const GameInfo& info, const GameOptions& options) {
            std::unique_ptr<Game> game;
            if constexpr (std::constructible_from<Rules, const GameOptions&>) {
              game = std::make_unique<GameAdapter<Rules>>(info, options, Rules(options));
            } else {
              game = std::make_unique<GameAdapter<Rules>>(info, options, Rules{});
            }
            return game;
          }};
}

template <GameRules... Rules>
std::vector<GameType> game_types() {
  return {game_type<Rules>()...};
}

/// Makes a game known to every command. Its name must be new, and in lower case.
void register_game(GameType type);

template <GameRules Rules>
void register_game() {
  register_game(game_type<Rules>());
}

}  // namespace orbital

#include "core/state.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// Only faulty rules pass these limits. Without them, a search would overflow its stack or hang.
constexpr int kMostStepsInTurn = 1000;
constexpr int kMostStepsInGame = 50'000;

/// Room for a whole game whose turns have two steps, or that fills its board. Longer ones grow it.
int usual_frames(const Game& game) {
  return std::max(2 * game.history_rules().max_turns, game.layout().cells()) + 3;
}

void expect_sound(const ActionList& legal, const State& state) {
  const int actions = state.is_chance() ? ActionList::kCapacity : state.game().layout().actions();
  if (!legal.empty() && std::ranges::max(legal) < actions) return;
  if (!legal.empty() && state.is_chance())
    throw InputError(
        fmt::format("in '{}', an outcome of chance is not below {}", state.text(), actions));
  throw InputError(
      fmt::format("in '{}' of {}, {}", state.text(), state.game().name(),
                  legal.empty() ? "there is no legal step, but no result either"
                                : fmt::format("action {} is outside the layout's {} policy indices",
                                              std::ranges::max(legal), actions)));
}

}  // namespace

State::State(const Game& game) : game_(&game), words_(game.position_words()) {
  make_room(usual_frames(game));
  game.start(position(0));
  begin_history();
}

State::State(const Game& game, std::string_view written)
    : game_(&game), words_(game.position_words()) {
  make_room(usual_frames(game));
  try {
    const PositionText text = PositionText::read(written);
    game.parse(text, position(0));
    if (!text.counters.empty()) text.expect_counters_of(game.format(position(0)));
  } catch (const InputError& error) {
    throw InputError("invalid " + game.name() + " position " + quote(written) + ": " +
                     error.what());
  }
  begin_history();
}

void State::make_room(int frame_count) {
  frames_.resize(frame_count);
  if (game_->reads_earlier_boards()) boards_.make_room(frame_count);
  positions_.resize(static_cast<std::size_t>(frame_count) * words_);
}

void State::begin_history() {
  const Game::Status status = game_->status(position(0));
  frames_[0] = {.hash = hash_of(position(0)),
                .mover = status.mover,
                .occurrence = 1,
                .is_chance = game_->is_chance(position(0), status)};
  ++turn_starts_[hash() % turn_starts_.size()];
  result_ = status.result;
  if (game_->reads_earlier_boards()) boards_.push(game_->board_key(position(0)));
}

std::uint64_t State::hash_of(const Game::Word* words) const {
  std::uint64_t hash = 0;
  for (int i = 0; i < words_; ++i) hash = std::rotl((hash ^ words[i]) * kGoldenRatio, 29);
  return scramble(hash);
}

std::uint64_t State::key() const {
  std::uint64_t key = kGoldenRatio;
  for (const Game::Word word : words()) key = scramble(key ^ word);
  return key;
}

int State::occurrences(const Game::Word* words, std::uint64_t hash) const {
  if (turn_starts_[hash % turn_starts_.size()] == 0) return 0;
  for (int step = std::min(steps_, last_counted_step_); step >= 0; --step) {
    const Frame& frame = frames_[step];
    if (frame.hash == hash && frame.occurrence > 0 &&
        std::equal(words, words + words_, position(step))) {
      return frame.occurrence;
    }
  }
  return 0;
}

int State::occurrences_after(Action action) const {
  Game::Word* next = &positions_[(steps_ + 1) * words_];
  const bool ends_turn = game_->play(position(steps_), action, next).mover != to_move();
  return ends_turn ? occurrences(next, hash_of(next)) : 0;
}

std::vector<std::span<const Game::Word>> State::repeated_positions() const {
  std::vector<std::span<const Game::Word>> repeated;
  for (int step = std::min(steps_, last_counted_step_);
       std::ssize(repeated) < positions_seen_twice_; --step) {
    if (frames_[step].occurrence == 2) repeated.push_back(words_at(step));
  }
  return repeated;
}

bool State::continues(const State& earlier) const {
  if (game_ != earlier.game_ || steps_ < earlier.steps_) return false;
  return std::equal(position(0), position(0) + (earlier.steps_ + 1) * words_, earlier.position(0));
}

void State::legal_actions(ActionList& legal) const {
  legal.clear();
  if (result_) return;
  game_->legal_actions_after(position(steps_), boards_, legal);
  if (!game_->is_trusted()) expect_sound(legal, *this);
  if (positions_seen_twice_ > 0 && game_->history_rules().repetition == Repetition::Forbidden) {
    legal.remove_if([this](Action action) { return repeats_twice(action); });
  }
}

ActionList State::legal_actions() const {
  ActionList legal;
  legal_actions(legal);
  return legal;
}

void State::policy_actions(ActionList& actions) const {
  if (!is_chance()) return legal_actions(actions);
  actions.clear();
  actions.add(0);
}

ActionList State::actions_without_history() const {
  ActionList actions;
  game_->legal_actions(position(steps_), actions);
  return actions;
}

void State::expect_progress(bool ends_turn) const {
  if (!ends_turn && frames_[steps_ - kMostStepsInTurn].turns == turns()) {
    throw InputError(fmt::format(
        "a turn of {} has passed {} steps: its `play` must change the side to move at some time",
        game_->name(), kMostStepsInTurn));
  }
  if (steps_ >= kMostStepsInGame) {
    throw InputError(fmt::format(
        "a game of {} has passed {} steps: it needs history_rules() with a max_turns that ends it "
        "sooner",
        game_->name(), kMostStepsInGame));
  }
}

void State::play(Action action) {
  if (steps_ + 3 > std::ssize(frames_)) make_room(2 * steps_ + 3);
  const Frame& before = frames_[steps_];
  Game::Word* next = position(steps_ + 1);
  const Game::Status status = game_->play(position(steps_), action, next);
  const bool ends_turn = status.mover != before.mover;
  if (steps_ >= kMostStepsInTurn && !status.result) [[unlikely]]
    expect_progress(ends_turn);
  Frame frame{hash_of(next),
              before.turns + (ends_turn ? 1 : 0),
              action,
              status.mover,
              0,
              game_->is_chance(next, status)};
  if (ends_turn && game_->history_rules().repetition != Repetition::Ignored) {
    frame.occurrence = static_cast<std::uint8_t>(occurrences(next, frame.hash) + 1);
    if (steps_ < last_counted_step_) {
      ++turn_starts_[frame.hash % turn_starts_.size()];
      if (frame.occurrence == 2) ++positions_seen_twice_;
    }
  }
  frames_[++steps_] = frame;
  if (game_->reads_earlier_boards()) boards_.push(game_->board_key(next));
  result_ = status.result;
  if (!result_) result_ = result_by_history();
}

Result State::result_if_stopped(std::string_view reason) const {
  const std::optional<Side> leader = game_->leader(position(steps_));
  return leader ? Result::win(*leader, reason) : Result::draw(reason);
}

std::optional<Result> State::result_by_history() const {
  const HistoryRules& rules = game_->history_rules();
  if (rules.repetition == Repetition::Forbidden && positions_seen_twice_ > 0) {
    ActionList steps;
    game_->legal_actions_after(position(steps_), boards_, steps);
    if (std::ranges::all_of(steps, [this](Action action) { return repeats_twice(action); })) {
      return Result::win(opponent(to_move()), "blocked");
    }
  }
  if (frames_[steps_].occurrence == 3) return result_if_stopped("repetition");
  if (rules.max_turns > 0 && turns() >= rules.max_turns) return result_if_stopped("turn_limit");
  return std::nullopt;
}

void State::undo() {
  const Frame& frame = frames_[steps_--];
  if (frame.occurrence > 0 && steps_ < last_counted_step_) {
    --turn_starts_[frame.hash % turn_starts_.size()];
    if (frame.occurrence == 2) --positions_seen_twice_;
  }
  if (game_->reads_earlier_boards()) boards_.pop();
  result_.reset();
}

void State::rewind(int step_count) {
  while (steps_ > step_count) undo();
}

std::optional<Result> State::result_after(Action action) {
  play(action);
  const std::optional<Result> after = result_;
  undo();
  return after;
}

void State::encode(Encoding& encoding) const {
  encoding.reset(game_->layout().plane_count(), game_->layout().cells());
  game_->encode(position(steps_), History(*this), encoding);
}

float State::margin_share() const {
  const Layout& layout = game_->layout();
  return layout.has_margin() ? static_cast<float>(*margin() / layout.margin_range) : 0;
}

Encoding State::cell_targets(Side viewer) const {
  Encoding targets;
  targets.reset(game_->layout().cell_target_count(), game_->layout().cells());
  game_->encode_cell_targets(position(steps_), viewer, targets);
  return targets;
}

Encoding State::encoding() const {
  Encoding encoded;
  encode(encoded);
  return encoded;
}

History::History(const State& state) : turns_left_(state.turns_left()), state_(&state) {}

int History::occurrences() const {
  return state_ != nullptr ? state_->frames_[state_->steps_].occurrence : 1;
}

int History::occurrences_after(Action action) const {
  return state_ != nullptr ? state_->occurrences_after(action) : 0;
}

const std::uint64_t* History::earlier_words(int steps) const {
  const bool is_known = state_ != nullptr && steps >= 0 && steps <= state_->steps_;
  return is_known ? state_->position(state_->steps_ - steps) : nullptr;
}

}  // namespace orbital

#include "training/study/corpus.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/input_error.hpp"
#include "training/arena/summary.hpp"

namespace orbital {
namespace {

/// Under other options, such as another komi, the record's result and values do not hold. Its steps
/// are played again, and only an end on the board then gives a result.
GameRecord under_other_options(GameRecord record, const Game& game) {
  const Game& played = record.state.game();
  if (!can_play(played, game))
    throw InputError(fmt::format("it is a game of {}, not {}", played.name(), game.name()));
  GameRecord replayed{replayed_in(game, record.last_position())};
  replayed.tournament = std::move(record.tournament);
  return replayed;
}

StepTargets played_step_as_target(const State& state, Action played) {
  const ActionList legal = state.legal_actions();
  StepTargets targets{std::vector<float>(legal.size()), std::nullopt};
  targets.policy.at(std::ranges::find(legal, played) - legal.begin()) = 1;
  return targets;
}

constexpr std::size_t kChunkPositions = 8192;
constexpr std::uint64_t kHeldOutOneIn = 20;
/// This many positions measure the accuracy to half a percentage point.
constexpr std::size_t kMostHeldOut = 50'000;

void expect(bool succeeded) {
  if (!succeeded)
    throw std::system_error(errno, std::generic_category(),
                            "cannot keep the games in a temporary file");
}

}  // namespace

SelfPlayGame game_to_learn(GameRecord record, const Game& game) {
  if (record.is_forfeit()) throw InputError("the game was forfeited");
  if (&record.state.game() != &game) record = under_other_options(std::move(record), game);
  const int steps = record.state.steps();
  if (steps == 0) throw InputError("the game has no steps");
  const int opening = record.tournament ? record.tournament->opening_steps.value_or(0) : 0;

  SelfPlayGame learned{record.state, std::vector<StepTargets>(steps)};
  learned.adjudicated = record.verdict;
  State& state = record.state;
  for (int step = steps - 1; step >= opening; --step) {
    const Action played = state.action_at(step);
    state.undo();
    if (record.targets.empty()) {
      learned.targets[step] = played_step_as_target(state, played);
    } else if (std::optional<SearchTarget>& target = record.targets[step]) {
      learned.targets[step].policy = std::move(target->policy);
      if (target->wdl) learned.targets[step].value = for_white(*target->wdl, state.to_move());
    }
  }
  return learned;
}

Corpus::Corpus(const Game& game, float lambda)
    : game_(&game),
      lambda_(lambda),
      file_(std::tmpfile()),
      unwritten_(game.layout()),
      held_out_(game.layout()) {
  expect(file_ != nullptr);
}

void Corpus::add(SelfPlayGame game) {
  const std::uint64_t hash = fingerprint(game.state);
  if (hash % kHeldOutOneIn == 0 && held_out_.size() < kMostHeldOut)
    held_out_fingerprints_.insert(hash);
  ++games_;
  const std::optional<Result> result = game.adjudicated ? game.adjudicated : game.state.result();
  if (result && result->winner) ++wins_[index_of(*result->winner)];
  if (held_out_fingerprints_.contains(hash)) {
    ++held_out_games_;
    if (held_out_.size() < kMostHeldOut) held_out_.add_game(std::move(game), lambda_);
    return;
  }
  unwritten_.add_game(std::move(game), lambda_);
  if (unwritten_.size() >= kChunkPositions) write_chunk();
}

void Corpus::finish() {
  if (positions_ + unwritten_.size() == 0) {
    std::swap(unwritten_, held_out_);
    held_out_games_ = 0;
  }
  if (unwritten_.size() > 0) write_chunk();
  expect(std::fflush(file_.get()) == 0);
}

void Corpus::write_chunk() {
  positions_ += unwritten_.size();
  const std::string bytes = std::exchange(unwritten_, Samples(game_->layout())).to_bytes();
  expect(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
  chunk_ends_.push_back(std::ftell(file_.get()));
}

Samples Corpus::chunk(std::size_t number) const {
  const long start = number == 0 ? 0 : chunk_ends_[number - 1];
  std::string bytes(chunk_ends_[number] - start, 0);
  expect(std::fseek(file_.get(), start, SEEK_SET) == 0 &&
         std::fread(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
  return Samples::from_bytes(bytes, game_->layout());
}

}  // namespace orbital

#include "training/study/corpus.hpp"

#include <system_error>
#include <utility>

#include "training/arena/summary.hpp"

namespace orbital {
namespace {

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

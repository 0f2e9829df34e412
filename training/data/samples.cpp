#include "training/data/samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include <zstd.h>

#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/random.hpp"

namespace orbital {
namespace {

constexpr std::int16_t kNotSearched = INT16_MIN;

struct Header {
  std::array<char, 8> magic{'O', 'R', 'B', 'S', 'A', 'M', 'P', 'L'};
  /// Version 2 appends margins and cell targets, version 3 whether the cell targets are known, and
  /// version 4 puts before them the origins and the steps' values.
  std::uint64_t version = 4;
  std::uint64_t words_each = 0;
  std::uint64_t samples = 0;
  std::uint64_t choices = 0;
  /// Covers the compressed bytes that follow, and is seeded with the two counts.
  std::uint64_t checksum = 0;

  std::uint64_t checksum_of(std::string_view body) const {
    return orbital::checksum(body, derive_seed(samples, choices));
  }
};

template <class Item>
void put(std::string& bytes, const std::vector<Item>& items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
}

template <class Item>
void take(std::string_view& bytes, std::vector<Item>& items, std::size_t count) {
  items.resize(count);
  std::copy_n(bytes.begin(), count * sizeof(Item), reinterpret_cast<char*>(items.data()));
  bytes.remove_prefix(count * sizeof(Item));
}

template <class Item>
void extend(std::vector<Item>& items, const std::vector<Item>& more, std::size_t first,
            std::size_t end) {
  items.insert(items.end(), more.data() + first, more.data() + end);
}

Encoding unpack(const std::vector<std::uint64_t>& words, std::size_t index, int planes, int cells) {
  Encoding encoding;
  encoding.reset(planes, cells);
  const std::size_t count = encoding.words().size();
  std::copy_n(words.data() + index * count, count, encoding.words().begin());
  return encoding;
}

void pack(std::vector<std::uint64_t>& words, const Encoding& encoding) {
  words.insert(words.end(), encoding.words().begin(), encoding.words().end());
}

std::int16_t packed_value(const StepTargets& step, int choice) {
  if (step.step_values.empty() || std::isnan(step.step_values[choice])) return kNotSearched;
  return static_cast<std::int16_t>(
      std::rint(std::clamp(step.step_values[choice], -1.0F, 1.0F) * INT16_MAX));
}

Samples::Origin origin_of(const State& state, Action played, const StepTargets& step,
                          const std::optional<Result>& result) {
  Samples::Origin origin{.action = state.is_chance() ? -1 : played,
                         .step = state.steps(),
                         .to_move = index_of(state.to_move())};
  if (result) origin.result = static_cast<float>(result->value_for(state.to_move()));
  if (step.value) origin.search_wdl = for_mover(*step.value, state.to_move());
  return origin;
}

// The target is the lambda-return of Sutton 1988, "Learning to predict by the methods of temporal
// differences": target(t) = (1 - lambda) value(t) + lambda target(t + 1). With chance, it gains
// lambda (value(t) - played value(t)), which takes out the luck of a roll and the cost of an
// exploring step (Veness, Lanctot and Bowling 2011, "Variance reduction in Monte-Carlo tree
// search").
WhiteWdl value_target(const StepTargets& step, const WhiteWdl& next, float lambda) {
  if (!step.value) return next;
  if (step.is_final) return *step.value;
  const WhiteWdl target = (1 - lambda) * *step.value + lambda * next;
  return step.played_value ? target + lambda * (*step.value + -1.0F * *step.played_value) : target;
}

/// Taking the luck out of a target can push it a little beyond 0 or 1.
MoverWdl as_probabilities(MoverWdl wdl) {
  if (std::min({wdl.win, wdl.draw, wdl.loss}) >= 0) return wdl;
  wdl = {std::max(wdl.win, 0.0F), std::max(wdl.draw, 0.0F), std::max(wdl.loss, 0.0F)};
  return (1 / (wdl.win + wdl.draw + wdl.loss)) * wdl;
}

}  // namespace

float Samples::step_value(std::size_t index, std::size_t choice) const {
  const std::int16_t packed = step_values_[first_choice(index) + choice];
  return packed == kNotSearched ? Origin::kUnknown : static_cast<float>(packed) / INT16_MAX;
}

Encoding Samples::input(std::size_t index) const { return unpack(words_, index, planes_, cells_); }

Encoding Samples::cell_targets(std::size_t index) const {
  return unpack(target_words_, index, target_planes_, cells_);
}

std::span<const Samples::Choice> Samples::choices(std::size_t index) const {
  const std::size_t first = first_choice(index);
  return std::span(choices_).subspan(first, choice_ends_[index] - first);
}

void Samples::add_game(SelfPlayGame game, float lambda) {
  State& state = game.state;
  const std::optional<Result> result = game.adjudicated ? game.adjudicated : state.result();
  const bool is_played_out = state.finished() && !game.adjudicated;
  WhiteWdl target = result ? for_white(*result) : WhiteWdl{};
  float margin = is_played_out ? state.margin_share() : std::numeric_limits<float>::quiet_NaN();
  const std::array end{state.cell_targets(Side::White), state.cell_targets(Side::Black)};
  for (; !game.targets.empty(); game.targets.pop_back()) {
    StepTargets& step = game.targets.back();
    const Action played = state.action_at(state.steps() - 1);
    state.undo();
    target = value_target(step, target, lambda);
    if (step.margin && is_played_out)
      margin = step.is_final ? *step.margin : (1 - lambda) * *step.margin + lambda * margin;
    ActionList legal;
    state.policy_actions(legal);
    if (step.policy.size() < 2) continue;
    if (state.is_chance()) {
      step.policy = {1};
      step.step_values.clear();
    }
    // The counts can differ only if the rules depend on more than the position.
    if (std::ssize(step.policy) != legal.size())
      throw InputError("the legal steps of a position have changed");
    pack(words_, state.encoding());
    pack(target_words_, end[index_of(state.to_move())]);
    if (flags_each() > 0) has_targets_.push_back(is_played_out ? 1 : 0);
    if (margins_each_ > 0) margins_.push_back(signed_for(state.to_move(), margin));
    values_.push_back(as_probabilities(for_mover(target, state.to_move())));
    origins_.push_back(origin_of(state, played, step, result));
    for (int i = 0; i < legal.size(); ++i) {
      step_values_.push_back(packed_value(step, i));
      choices_.push_back(
          {legal[i], static_cast<std::uint16_t>(std::rint(step.policy[i] * UINT16_MAX))});
    }
    choice_ends_.push_back(choices_.size());
  }
  for (SelfPlayGame& restart : game.restarts) add_game(std::move(restart), lambda);
}

void Samples::append(const Samples& other, std::size_t first, std::size_t count) {
  if (count == 0) return;
  const std::size_t end = first + count;
  for (std::size_t i = first; i < end; ++i) {
    choice_ends_.push_back(choices_.size() + other.choice_ends_[i] - other.first_choice(first));
  }
  extend(words_, other.words_, first * words_each(), end * words_each());
  extend(values_, other.values_, first, end);
  extend(margins_, other.margins_, first * margins_each_, end * margins_each_);
  extend(target_words_, other.target_words_, first * target_words_each(),
         end * target_words_each());
  extend(has_targets_, other.has_targets_, first * flags_each(), end * flags_each());
  extend(origins_, other.origins_, first, end);
  extend(choices_, other.choices_, other.first_choice(first), other.first_choice(end));
  extend(step_values_, other.step_values_, other.first_choice(first), other.first_choice(end));
}

std::string Samples::to_bytes() const {
  std::string plain;
  put(plain, words_);
  put(plain, values_);
  put(plain, choice_ends_);
  put(plain, choices_);
  put(plain, origins_);
  put(plain, step_values_);
  put(plain, margins_);
  put(plain, target_words_);
  put(plain, has_targets_);
  std::string body(ZSTD_compressBound(plain.size()), 0);
  const std::size_t length = ZSTD_compress(body.data(), body.size(), plain.data(), plain.size(), 1);
  if (ZSTD_isError(length) != 0) throw std::runtime_error(ZSTD_getErrorName(length));
  body.resize(length);
  Header header{.words_each = words_each(), .samples = size(), .choices = choices_.size()};
  header.checksum = header.checksum_of(body);
  return std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + body;
}

Samples Samples::from_bytes(std::string_view bytes, const Layout& layout) {
  Samples samples(layout);
  Header header;
  if (bytes.size() < sizeof(header)) throw InputError("the samples are cut short");
  std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof(header));
  bytes.remove_prefix(sizeof(header));
  if (header.magic != Header{}.magic || header.version < 1 || header.version > Header{}.version) {
    throw InputError("the samples are not of a version that this Orbital reads");
  }
  if (header.checksum != header.checksum_of(bytes) || header.words_each > samples.words_each()) {
    throw InputError("the samples are damaged, or of another game");
  }
  // Planes that the game gained after the file was written stay empty.
  const std::size_t missing_words = samples.words_each() - header.words_each;
  const std::size_t origins = header.version >= 4 ? header.samples : 0;
  const std::size_t step_values = header.version >= 4 ? header.choices : 0;
  const std::size_t first_part =
      header.samples * (samples.fixed_bytes_each() - missing_words * sizeof(std::uint64_t)) +
      header.choices * sizeof(Choice) + origins * sizeof(Origin) +
      step_values * sizeof(std::int16_t);
  // Targets that the game gained after the file was written stay zero, as no head learns them.
  std::string plain(first_part + header.samples * samples.extra_bytes_each(), 0);
  const std::size_t flags = header.samples * samples.flags_each();
  const std::size_t length =
      ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
  if (length != first_part && length != plain.size() - (header.version == 2 ? flags : 0)) {
    throw InputError("the samples cannot be unpacked");
  }
  std::string_view rest = plain;
  samples.words_.resize(header.samples * samples.words_each());
  for (std::size_t i = 0, size = header.words_each * sizeof(std::uint64_t); i < header.samples;
       ++i) {
    std::memcpy(&samples.words_[i * samples.words_each()], rest.data(), size);
    rest.remove_prefix(size);
  }
  take(rest, samples.values_, header.samples);
  take(rest, samples.choice_ends_, header.samples);
  take(rest, samples.choices_, header.choices);
  take(rest, samples.origins_, origins);
  take(rest, samples.step_values_, step_values);
  samples.origins_.resize(header.samples);
  samples.step_values_.resize(header.choices, kNotSearched);
  take(rest, samples.margins_, header.samples * samples.margins_each_);
  take(rest, samples.target_words_, header.samples * samples.target_words_each());
  take(rest, samples.has_targets_, flags);
  // In version 2, only a margin of NaN marked a game that was not played out.
  for (std::size_t i = 0; i < flags && header.version == 2 && length != first_part; ++i)
    samples.has_targets_[i] = samples.margins_.empty() || !std::isnan(samples.margin(i)) ? 1 : 0;
  return samples;
}

}  // namespace orbital

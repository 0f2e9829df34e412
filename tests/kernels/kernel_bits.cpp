// Prints the int8 kernel in use, and a checksum of its logits for each checkpoint that is named and
// for some random networks. Every kernel on every machine must print the same checksums.

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/state.hpp"
#include "core/support/random.hpp"
#include "nn/checkpoint.hpp"
#include "nn/inference/int8/backend.hpp"

namespace orbital {
namespace {

void print_bits(const Model& model) {
  const std::unique_ptr<Backend> backend = int8::backends(model, int8::chosen_kernel())();
  Random random(1);
  State state(*model.game);
  Logits logits;
  std::uint64_t sum = 0;
  const auto add_to_sum = [&](std::span<const Encoding* const> batch) {
    backend->forward(batch, logits);
    for (const std::vector<float>* part : {&logits.policy, &logits.value, &logits.margin}) {
      sum = checksum({reinterpret_cast<const char*>(part->data()), part->size() * sizeof(float)},
                     sum);
    }
  };
  std::vector<Encoding> inputs(24);
  std::vector<const Encoding*> all;
  for (Encoding& input : inputs) {
    state.encode(input);
    add_to_sum({&all.emplace_back(&input), 1});
    state.play(random.pick(state.legal_actions()));
    if (state.finished()) state.rewind(0);
  }
  // Dense layers take a batch in tiles, and what is left over one by one.
  add_to_sum(std::span(all).first(7));
  fmt::print("{} {}x{} {:016x}\n", model.game->name(), model.size.blocks, model.size.channels, sum);
}

/// Its scales are such that some activations reach the top of their range.
Model scaled_random_model(const char* game, const NetworkSize& size) {
  Model model = random_model(find_game(game), size, 1, Initial::FullSize);
  for (int tensor = 0; tensor <= model.architecture.layer_count(); ++tensor) {
    model.quantisation.scales.emplace_back(model.architecture.shape(tensor).channels,
                                           tensor == 0 ? 1 : 0.015F);
  }
  model.quantisation.has_short_sums = size.activation == Activation::Squared;
  return model;
}

}  // namespace
}  // namespace orbital

int main(int count, char** arguments) try {
  using namespace orbital;
  fmt::print("{}\n", int8::chosen_kernel().name);
  for (const char* file : std::span(arguments, count).subspan(1)) print_bits(load_checkpoint(file));
  for (const char* game : {"neutron", "gadis", "go:size=7"}) {
    for (const NetworkSize size : {NetworkSize{NetworkKind::Conv, 2, 20, 2},
                                   {NetworkKind::Light, 1, 112},
                                   {NetworkKind::Light, 2, 32, 2, Activation::Squared},
                                   {NetworkKind::Dense, 2, 80, 0, Activation::Squared},
                                   {NetworkKind::Depthwise, 2, 48, 2, Activation::Squared, 1},
                                   {NetworkKind::Dense, 1, 144, 0, Activation::Squared, 1, true},
                                   {NetworkKind::Dense, 2, 230}}) {
      print_bits(scaled_random_model(game, size));
    }
  }
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}

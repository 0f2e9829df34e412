#include "training/loop/user_learner.hpp"

#include <fmt/format.h>

#include "core/support/input_error.hpp"

namespace orbital {

void expect_keys_apply(const UserLearner& learner, const std::set<std::string>& keys,
                       bool has_init) {
  if (has_init && learner.has_network())
    throw InputError("init is for the built-in network; load your weights into your own");
  static const std::multimap<std::string, std::string> replaced{
      {"network", "network."},
      {"network", "selfplay.backend"},
      {"network", "learner.margin_weight"},
      {"network", "learner.cell_weight"},
      {"loss", "learner.value_weight"},
      {"optimizer", "learner.learning_rate"},
      {"optimizer", "learner.weight_decay"}};
  const std::map<std::string, std::string> parts = learner.parts();
  for (const auto& [part, start] : replaced) {
    const auto key = keys.lower_bound(start);
    if (parts.contains(part) && key != keys.end() && key->starts_with(start))
      throw InputError(fmt::format("{} has no effect beside your own {}", *key, part));
  }
}

}  // namespace orbital

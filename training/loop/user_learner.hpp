#pragma once

#include <map>
#include <set>
#include <span>

#include "core/support/json.hpp"
#include "training/config/config.hpp"
#include "training/data/replay.hpp"
#include "training/players/resources.hpp"

namespace orbital {

struct UserStep {
  LearnerStep losses;
  /// Holds the parts of the user's own loss, by their names.
  std::map<std::string, double> named_losses;
  double learning_rate = 0;
};

/// Takes the place of the built-in learner when a user gives a network, a loss or an optimiser.
class UserLearner {
 public:
  virtual ~UserLearner() = default;

  /// Names those of `network`, `loss` and `optimizer` that the user gave.
  virtual std::map<std::string, std::string> parts() const = 0;
  bool has_network() const { return parts().contains("network"); }

  /// Prepares a new run. Returns the user's network as it is now, if there is one.
  virtual std::optional<Model> begin(const Config& config, const Compute& compute) = 0;
  /// Goes on from `model`, with the `state` that was saved beside it, or with a new optimiser if
  /// that is empty. Throws an InputError if they are another learner's.
  virtual void restore(const Model& model, const std::string& state, bool allows_new_loss) = 0;

  /// Makes one update at `schedule` times the peak rate. Throws if the loss is not finite.
  virtual UserStep step(std::span<const DrawnSample> batch, double schedule,
                        std::uint64_t seed) = 0;
  /// A model of layers is not yet calibrated.
  virtual Model model() = 0;
  virtual std::string state() = 0;

  virtual std::string device() const = 0;
  /// Off the CPU, self-play asks the network itself through these, and not its checkpoint.
  virtual EvaluatorFactory evaluators() = 0;
};

/// Throws an InputError if one of the `keys`, or `--init`, would have no effect with `learner`.
void expect_keys_apply(const UserLearner& learner, const std::set<std::string>& keys,
                       bool has_init);

}  // namespace orbital

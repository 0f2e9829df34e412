// The numbers here come from PyTorch in float64: its autograd, clip_grad_norm_ and AdamW, and for
// Muon the published quintic, applied four times to the singular values of the Nesterov momentum.

#include <cmath>
#include <limits>

#include "nn/learning/learner.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

class OptimiserSteps : public testing::Test {
 protected:
  /// Two inputs, three hidden units, two actions and the value.
  static Model tiny_model() {
    using enum Layer::Kind;
    const Architecture architecture({1, 2, false, {"in"}, {"out"}},
                                    {{"hidden", Dense, 0, 3},
                                     {"policy", Dense, 1, 2, 1, std::nullopt, false},
                                     {"value", Dense, 1, 3, 1, std::nullopt, false}},
                                    {2}, 3);
    return {nullptr, {}, architecture, {0.5F,  -0.2F, 0.3F,  0.8F, -0.4F, 0.6F, 0.3F, 0.2F,
                                        0.5F,  0.2F,  -0.5F, 0.7F, -0.3F, 0.4F, 0.1F, 0.1F,
                                        -0.1F, 0.6F,  -0.1F, 0.2F, -0.2F, 0.3F, 0.5F, 0.1F,
                                        0.4F,  -0.6F, 0,     0.2F, -0.2F}};
  }

  /// Both steps' gradients are longer than 2, and so are clipped.
  LearnerStep step() {
    const auto fill = [](int row, Example& out) {
      out = row == 0 ? Example{{0}, {{0, 0.9F}, {1, 0.1F}}, {1, 0, 0}}
                     : Example{{1}, {{0, 0.2F}, {1, 0.8F}}, {0, 0.25F, 0.75F}};
    };
    return learner->step({fill}, 0.1);
  }

  void expect_parameters(int first, const std::vector<float>& expected) const {
    const std::vector<float> all = learner->parameters();
    EXPECT_THAT(std::vector(&all[first], &all[first + expected.size()]),
                testing::Pointwise(testing::FloatNear(2e-5F), expected));
  }

  std::unique_ptr<Learner> learner = torch_learner(
      tiny_model(), {},
      {.batch_size = 2, .weight_decay = 0.1, .value_weight = 3, .precision = Precision::Float32});
};

TEST_F(OptimiserSteps, MuonMovesTheHiddenWeights) {
  const LearnerStep losses = step();
  EXPECT_NEAR(losses.policy_loss, 0.655405, 1e-5);
  EXPECT_NEAR(losses.value_loss, 1.257219, 1e-5);
  expect_parameters(0, {0.51821F, -0.1976F, 0.27985F, 0.8011F, -0.3921F, 0.56398F});
  step();
  expect_parameters(0, {0.54193F, -0.201F, 0.26216F, 0.80885F, -0.38694F, 0.5291F});
}

TEST_F(OptimiserSteps, AdamWMovesBiasesAndOutputs) {
  step();
  expect_parameters(6, {0.397F, 0.098F, 0.395F, 0.298F, -0.595F, 0.593F, -0.397F, 0.496F, 0.199F});
  step();
  expect_parameters(6, {0.49158F, 0.08841F, 0.2921F, 0.39478F, -0.68716F, 0.48709F, -0.49279F,
                        0.58915F, 0.29699F});
}

TEST_F(OptimiserSteps, AMomentumWithoutAGradientNeverBecomesSubnormal) {
  const auto first_input_only = [](int /*row*/, Example& out) {
    out = {{0}, {{0, 0.9F}, {1, 0.1F}}, {1, 0, 0}};
  };
  step();
  for (int i = 0; i < 1000; ++i) learner->step({first_input_only}, 0.001);
  const auto is_subnormal = [](float number) { return std::fpclassify(number) == FP_SUBNORMAL; };
  EXPECT_EQ(std::ranges::count_if(learner->optimiser_state().mean, is_subnormal), 0);
  const volatile float smallest = std::numeric_limits<float>::min();
  EXPECT_TRUE(is_subnormal(smallest / 2)) << "the caller's arithmetic has changed";
}

}  // namespace
}  // namespace orbital

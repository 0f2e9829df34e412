#include "nn/learning/cpu/loss.hpp"

#include <utility>

#include <Eigen/Core>

namespace orbital::cpu {
namespace {

Eigen::Map<Eigen::ArrayXf> as_array(std::vector<float>& numbers) {
  return {numbers.data(), std::ssize(numbers)};
}

}  // namespace

Loss::Loss(LearnerOptions options, double unit)
    : options_(std::move(options)), scale_(static_cast<float>(unit / options_.batch_size)) {}

void Loss::add(const Example& example, const Heads& heads, LearnerStep& losses) {
  const double share = 1.0 / options_.batch_size;
  const auto add_term = [&](const Head& head, std::size_t index, float target) {
    terms_.push_back({head.values[head.places[index]], target, &head.gradient[head.places[index]]});
  };
  for (const Example::Choice choice : example.choices) {
    std::size_t index = choice.action;
    auto head = heads.policy.begin();
    for (; index >= head->places.size(); ++head) index -= head->places.size();
    add_term(*head, index, choice.share);
  }
  losses.policy_loss += share * cross_entropy(1);
  add_term(heads.value, 0, example.wdl.win);
  add_term(heads.value, 1, example.wdl.draw);
  add_term(heads.value, 2, example.wdl.loss);
  losses.value_loss += share * cross_entropy(options_.value_weight);
  if (!heads.margin.places.empty() && !std::isnan(example.margin)) {
    const float error = *heads.margin.values - example.margin;
    *heads.margin.gradient = 2 * error * scale_ * static_cast<float>(options_.margin_weight);
    losses.margin_loss += share * error * error;
  }
  if (!heads.cells.places.empty() && example.has_cell_targets)
    losses.cell_loss += share * cell_loss(example, heads.cells);
}

float Loss::cross_entropy(double weight) {
  if (terms_.empty()) return 0;
  const float highest = std::ranges::max(terms_, {}, &Term::logit).logit;
  float total = 0;
  float targets = 0;
  float loss = 0;
  for (Term& term : terms_) {
    loss -= term.target * (term.logit - highest);
    total += term.logit = std::exp(term.logit - highest);
    targets += term.target;
  }
  const float scale = scale_ * static_cast<float>(weight);
  const float factor = targets / total;
  for (const Term& term : terms_) *term.slope = scale * (factor * term.logit - term.target);
  terms_.clear();
  return loss + targets * std::log(total);
}

float Loss::cell_loss(const Example& example, const Head& cells) {
  // The arrays are filled up to whole vectors with logits that have no loss.
  constexpr float kCertain = 30;
  const std::size_t count = cells.places.size();
  logits_.assign((count + 3) / 4 * 4, -kCertain);
  chances_.resize(logits_.size());
  for (std::size_t i = 0; i < count; ++i) logits_[i] = cells.values[cells.places[i]];
  // With its sign turned, a marked cell's logit is that of being wrong, as an unmarked cell's is.
  for (const int mark : example.cell_marks) logits_[mark] = -logits_[mark];
  as_array(chances_) = 1 / (1 + as_array(logits_).min(kCertain).exp());
  const float scale = scale_ * static_cast<float>(options_.cell_weight) / static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i)
    cells.gradient[cells.places[i]] = scale * (1 - chances_[i]);
  for (const int mark : example.cell_marks) cells.gradient[cells.places[mark]] *= -1;
  return -as_array(chances_).log().sum() / static_cast<float>(count);
}

}  // namespace orbital::cpu

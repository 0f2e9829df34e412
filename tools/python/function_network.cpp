#include <cmath>

#include <fmt/format.h>

#include "core/playout.hpp"
#include "core/support/random.hpp"
#include "nn/inference/outputs.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

/// One tree gives a batch at most this many leaves, since more would be chosen too blindly.
constexpr int kMostLeaves = 16;
/// Half precision can miss a sum of 1 by nearly this much.
constexpr float kSumTolerance = 0.02F;

/// A PyTorch tensor may need a gradient, lie on a GPU, or have a type that NumPy lacks.
Floats answer_of(py::object value, const std::string& what) {
  if (py::hasattr(value, "detach"))
    value = value.attr("detach")().attr("float")().attr("cpu")().attr("numpy")();
  return floats_of(value, what);
}

void take_policy(const float* logits, Query& query) {
  bool has_choice = false;
  for (int i = 0; i < query.legal.size(); ++i) {
    const float logit = query.priors[i] = logits[query.legal[i]];
    if (std::isnan(logit) || logit == INFINITY) {
      throw InputError(
          fmt::format("the function's policy logit is {} for the legal action {} in '{}'",
                      std::isnan(logit) ? "NaN" : "infinite", query.legal[i], query.state->text()));
    }
    has_choice = has_choice || std::isfinite(logit);
  }
  if (!has_choice)
    throw InputError("the function's policy logits are -inf for every legal action in '" +
                     query.state->text() + "'");
  softmax(std::span(query.priors).first(query.legal.size()));
}

void take_wdl(const float* wdl, Query& query) {
  const float sum = wdl[0] + wdl[1] + wdl[2];
  if (std::isnan(sum))
    throw InputError("the function's wdl has a NaN in '" + query.state->text() + "'");
  if (std::min({wdl[0], wdl[1], wdl[2]}) < 0 || std::abs(sum - 1) > kSumTolerance) {
    throw InputError(
        fmt::format("the function's wdl must be probabilities that sum to 1, as from a softmax, "
                    "not [{}, {}, {}]",
                    wdl[0], wdl[1], wdl[2]));
  }
  query.wdl = (1 / sum) * MoverWdl{wdl[0], wdl[1], wdl[2]};
  query.margin = 0;
}

class FunctionEvaluator final : public Evaluator {
 public:
  FunctionEvaluator(const Layout& layout, std::shared_ptr<py::object> function, int batch)
      : layout_(layout), function_(std::move(function)), batch_(batch) {}

  void evaluate(std::span<Query* const> queries) override {
    for (std::size_t first = 0; first < queries.size(); first += batch_) {
      answer(queries.subspan(first, std::min<std::size_t>(batch_, queries.size() - first)));
    }
  }

  Batching batching() const override { return {batch_, std::min(batch_, kMostLeaves)}; }

 private:
  /// Only the call itself is on Python's thread, which can then go on to the next batch.
  void answer(std::span<Query* const> queries) {
    const py::ssize_t count = std::ssize(queries);
    auto inputs = std::make_unique<std::vector<float>>(count * layout_.inputs());
    for (py::ssize_t i = 0; i < count; ++i)
      write_observation(queries[i]->input.words().data(), layout_,
                        inputs->data() + i * layout_.inputs());
    on_callers_thread([&] {
      const float* data = inputs->data();
      const py::capsule owner(inputs.release(),
                              [](void* last) { delete static_cast<std::vector<float>*>(last); });
      call(Floats(observations_shape(layout_, count), data, owner));
    });
    for (py::ssize_t i = 0; i < count; ++i) {
      take_policy(&policy_[i * layout_.actions()], *queries[i]);
      take_wdl(&wdl_[i * 3], *queries[i]);
    }
  }

  void call(const Floats& observations) {
    const py::ssize_t count = observations.shape(0);
    const py::object answer = (*function_)(observations);
    if (!(py::isinstance<py::tuple>(answer) || py::isinstance<py::list>(answer)) ||
        py::len(answer) != 2) {
      throw InputError("the function must return two arrays, policy_logits and wdl, not " +
                       shown(answer));
    }
    const Floats policy = answer_of(answer[py::int_(0)], "the function's policy_logits");
    const Floats wdl = answer_of(answer[py::int_(1)], "the function's wdl");
    expect_shape(policy, {count, layout_.actions()}, "the function's policy_logits");
    expect_shape(wdl, {count, 3}, "the function's wdl");
    policy_.assign(policy.data(), policy.data() + policy.size());
    wdl_.assign(wdl.data(), wdl.data() + wdl.size());
  }

  const Layout& layout_;
  std::shared_ptr<py::object> function_;
  int batch_;
  std::vector<float> policy_;
  std::vector<float> wdl_;
};

}  // namespace

std::vector<float> fixed_answers(const Game& game, const EvaluatorFactory& evaluators) {
  constexpr std::size_t kPositions = 16;
  std::vector<State> states;
  Random random(1);
  for (State state(game); states.size() < kPositions && !state.finished();) {
    states.push_back(state);
    state.play(random_step(state, random));
    if (state.finished()) state.rewind(0);
  }
  std::vector<Query> queries(states.size());
  std::vector<Query*> batch;
  for (std::size_t i = 0; i < states.size(); ++i) {
    queries[i].ask(states[i]);
    batch.push_back(&queries[i]);
  }
  evaluators()->evaluate(batch);
  std::vector<float> answers;
  for (const Query& query : queries) {
    answers.insert(answers.end(), {query.wdl.win, query.wdl.loss});
    answers.insert(answers.end(), query.priors.begin(), query.priors.begin() + query.legal.size());
  }
  return answers;
}

EvaluatorFactory function_evaluators(const Game& game, const py::object& function, int batch) {
  return [&game, shared = shared_object(function), batch] {
    return std::make_unique<FunctionEvaluator>(game.layout(), shared, batch);
  };
}

}  // namespace orbital::python

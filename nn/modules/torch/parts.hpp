#pragma once

#include "nn/modules.hpp"

namespace orbital {

std::unique_ptr<Learner> torch_learner(const Model& model, const OptimiserState& state,
                                       const LearnerOptions& options);
std::string torchscript_export(const Model& model);

}  // namespace orbital

#pragma once

#include <atomic>

/// Linking the stand-in gives LibTorch the devices `stand_in:0` and `stand_in:1`. They compute with
/// the CPU's kernels, but keep a GPU's rules: the host cannot read their memory, and no operation
/// takes tensors from two places.
namespace orbital::stand_in {

struct Traffic {
  int copies_in = 0;
  int copies_out = 0;
  /// Counts the times that a host would have had to wait for a GPU.
  int waits = 0;
  long bytes_in = 0;
  long operations = 0;
};

/// Returns the traffic since the last call.
Traffic take_traffic();

/// The next tensor that is made for the device lands on the CPU instead.
extern std::atomic<bool> misplaces_next_tensor;
/// The results of convolutions, or of their gradients, get the wrong sign.
extern std::atomic<bool> miscomputes_outputs;
extern std::atomic<bool> miscomputes_gradients;

}  // namespace orbital::stand_in

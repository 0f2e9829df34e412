#include "nn/inference/device_name.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "nn/inference/inference.hpp"

namespace orbital {
namespace {

std::int64_t rank_on_this_machine() {
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"}) {
    if (const char* rank = std::getenv(name)) return read_integer(name, rank, 0, INT32_MAX);
  }
  return 0;
}

}  // namespace

std::string checked_device(const std::string& device) {
  std::string name = lower_case(device);
  if (name == "cpu") return name;
  const std::string kind = name.substr(0, name.find(':'));
  const std::optional<int> count = torch_inference().device_count(kind);
  if (!count && kind != "cuda")
    throw InputError("--device must be cpu, cuda or cuda:N, not " + quote(device));
  std::optional<std::int64_t> number;
  if (kind != name) number = read_integer("the N of cuda:N", name.substr(kind.size() + 1), 0, 63);
  if (!count) {
    throw InputError(
        "--device cuda: this LibTorch is built without CUDA\n"
        "build with `ORBITAL_DEPS=cuda ./run`, or with pip beside a PyTorch that has CUDA; or use "
        "--device cpu");
  }
  if (*count == 0) {
    throw InputError(
        "--device cuda: this LibTorch has CUDA, but finds no GPU\n"
        "see that `nvidia-smi` lists one and that CUDA_VISIBLE_DEVICES does not hide it, or use "
        "--device cpu");
  }
  if (number >= count)
    throw InputError(fmt::format("--device {}: there are only {} GPU(s)", name, *count));
  return fmt::format("{}:{}", kind, number ? *number : rank_on_this_machine() % *count);
}

}  // namespace orbital

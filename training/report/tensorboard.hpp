#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace orbital {

std::string tensorboard_header();

/// Returns one record of an event file, to append after the header.
std::string tensorboard_scalars(std::int64_t step, double seconds,
                                const std::map<std::string, double>& scalars);

}  // namespace orbital

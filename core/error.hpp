#pragma once

#include "core/support/input_error.hpp"

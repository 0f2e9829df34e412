// Opens a file for the page, and saves what the page has made of it. See docs/browser.md.

#pragma once

#include "core/records/record.hpp"
#include "core/support/files.hpp"
#include "core/support/json.hpp"

namespace orbital {

inline constexpr std::size_t kLargestOpenedFile = 16 * kMegabyte;

/// The request's `text` holds the file's bytes. `game` serves if the file names none.
Json open_game(const Json& request, const Game& game);

/// `main_line` is the request's position, with its steps.
Json save_game(const Json& request, const State& main_line);

}  // namespace orbital

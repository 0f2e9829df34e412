// The syntax of the Smart Game Format, FF[4]. It knows no game.

#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace orbital {

/// The values of each property, without their escapes.
using SgfNode = std::map<std::string, std::vector<std::string>>;

/// Visits the main line of each game in a collection, until `visit` returns false. Text comes as
/// UTF-8, whatever the file's `CA`. Throws an InputError that names the line.
void for_each_sgf_game(const std::string& bytes,
                       const std::function<bool(const std::vector<SgfNode>&)>& visit);

/// `NAME[text]`, on one line.
std::string sgf_property(const std::string& name, const std::string& text);

}  // namespace orbital

#pragma once

#include "training/arena/doubt.hpp"
#include "training/cluster/team.hpp"

namespace orbital {

/// Every rank draws candidates for its share of a rating's openings.
Shortlists shared_shortlists(Team& team, const Task& task, int threads);

/// Does a follower's part of `shared_shortlists`.
Json answer_openings(const Task& task, RankShare share, int threads);

}  // namespace orbital

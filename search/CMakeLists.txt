orbital_folder(search EXCLUDE "^solver/")
target_link_libraries(orbital_search PUBLIC orbital_core)

orbital_folder(solver EXCLUDE "^(mcts|players)/")
target_link_libraries(orbital_solver PUBLIC orbital_core)

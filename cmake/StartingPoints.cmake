# Installs each built-in game's source as a plugin named my_GAME, for an author to change.
set(starting_points ${PROJECT_BINARY_DIR}/games)

function(orbital_starting_point name rules)
  set(source ${PROJECT_SOURCE_DIR}/core/games/${name}.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REPLACE "\"core/games/built_in.hpp\"" "<orbital.hpp>" text "${text}")
  string(REPLACE "\"core/games/" "\"" text "${text}")
  string(REPLACE "kName = \"" "kName = \"my_" text "${text}")
  # A special solver knows only the original's rules.
  string(REGEX REPLACE "\\.solver = [^,}]*" ".solver = \"\"" text "${text}")
  string(REGEX REPLACE "\nGameType ${name}_game\\(\\).*"
         "\n}  // namespace orbital\n\nORBITAL_GAME(orbital::${rules})\n" text "${text}")
  file(WRITE ${starting_points}/my_${name}.cpp "${text}")
endfunction()

orbital_starting_point(neutron Neutron<false>)
orbital_starting_point(atoms Atoms)
orbital_starting_point(gadis Gadis)
orbital_starting_point(connect4 ConnectFour)
orbital_starting_point(othello Othello)
orbital_starting_point(go Go<6>)
orbital_starting_point(ur Ur)
configure_file(core/games/go_board.hpp ${starting_points} COPYONLY)
install(DIRECTORY ${starting_points} DESTINATION ${manual}/examples)

game: neutron

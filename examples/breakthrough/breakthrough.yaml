game: breakthrough
minutes: 2

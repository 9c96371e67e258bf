game: openspiel:tic_tac_toe

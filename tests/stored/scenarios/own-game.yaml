game: ./my_game.py

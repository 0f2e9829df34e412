import tempfile
import unittest
from pathlib import Path

import orbital


class FilesOfGames(unittest.TestCase):
    def test_a_game_is_read_and_written_whole(self):
        with tempfile.TemporaryDirectory() as folder:
            given, saved = Path(folder, "given.sgf"), Path(folder, "saved.sgf")
            given.write_bytes("(;SZ[9]PB[José]XY[z];B[ee]C[hm](;W[cc])(;W[gg]))".encode("cp1252"))
            with self.assertRaisesRegex(ValueError, "not UTF-8"):
                orbital.read_games(given)
            [game] = orbital.read_games(given, encoding="cp1252")
            self.assertEqual(orbital.state_of(game).move_number(), 2)
            game["tree"].append({"parent": 1, "step": "a1", "comment": "mine"})
            orbital.write_games(saved, [game])
            self.assertIn(
                "PB[José]XY[z];B[ee]C[hm](;W[cc])(;W[gg])(;W[ai]C[mine]))", saved.read_text("utf-8")
            )

"""How a game is stored: its tokens, its piles and the structs that hold them."""
